"""A printed table of results as rows and columns with names. Which of them are the models is not yet known."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ... import caps
from ...errors import InputError, LimitError
from ...inputs import quote
from ..numbers import NEVER_CALCULATED, UNCALCULATED
from ..source import NAME_THE_ENCODING, undecoded
from .figures import BENCHMARKS, EXAMPLES, MISSING, MODELS, OTHER_METRIC, SETTING, SPREAD, figure_in, name_in
from .grid import Cell, Printed, Row


class Heading(NamedTuple):
    name: str
    parts: tuple[str, ...]  # every label that it stands under
    block: int = 0  # rules and section titles part the rows into blocks

    @property
    def full(self) -> str:
        return " ".join(self.parts)


class Layout(NamedTuple):
    cells: dict[tuple[Heading, Heading], Cell]  # by row and column
    corner: str  # what heads the rows' names
    caption: str
    sizes: dict[tuple[Heading, Heading], str]  # the number of examples, where a row gives its own


def has_figures(row: Row) -> bool:
    return any(map(figure_in, row.cells[1:]))


def layout_of(table: Printed) -> Layout:
    rows = _with_margins(_even_rows(table))
    start = next((at for at, row in enumerate(rows) if any(row.texts[1:]) and not _is_title(row, rows)), 0)
    end = next((at for at in range(start + 1, len(rows)) if _is_data(rows[at])), len(rows))
    columns = list(zip(*(row.cells for row in rows[end:] if has_figures(row)), strict=True))
    numeric = [at for at, cells in enumerate(columns) if at and _holds_numbers(cells)]
    if not numeric or any(re.match(r"[0-9]*[.,][0-9]+$", text) for text in rows[start].texts):
        raise InputError(f"line {rows[start].line}: the table needs a header of names, with rows of figures under it")
    header = [rows[start]]
    for row in rows[start + 1 : end]:
        if _continues(header, row, numeric[0]):
            header.append(row)
    parts = _column_parts(header)
    heads = [own[-1] if own else "" for own in parts]
    for at in numeric:
        if not parts[at]:
            raise InputError(f"column {at + 1} holds figures, but has no heading in line {header[-1].line}")
    spreads = [at for at in numeric[1:] if SPREAD.fullmatch(heads[at]) or columns[at - 1][0].text == "±"]
    stated = [at for at in numeric if _counts_examples(heads[at], [cell.text for cell in columns[at]])]
    results = [at for at in numeric if not (at in spreads or at in stated or SETTING.fullmatch(heads[at]))]
    first = min(results, default=0)
    labels = [at for at, head in enumerate(heads) if at < first or (at not in numeric and "metric" in head.lower())]
    blank = [at for at, own in enumerate(columns) if at > first and heads[at] and not _filled(own)]
    results = sorted(results + blank)

    headers = [row.texts for row in header]
    body = _labelled([row for row in rows[start:] if row.texts not in headers], labels, results)
    by_model, by_benchmark = ([at for at in labels if words.search(heads[at])] for words in (MODELS, BENCHMARKS))
    # A long table names both the model and the benchmark in each row.
    long = by_benchmark[-1:] if by_model and by_benchmark and by_model != by_benchmark else []
    main = (by_model or by_benchmark)[-1:]
    cells, sizes = {}, {}
    for (row, own, _), heading in zip(body, _row_headings(body, main, long), strict=True):
        for at, after in pairwise([*results, len(heads)]):
            names = (*(own[place] for place in long), *parts[at])
            if (key := (heading, Heading(" ".join(names), names))) in cells:
                raise InputError(f"line {header[-1].line}: two columns are called {quote(key[1].name)}; rename one")
            margins = [f" ± {row.cells[place].text}" for place in spreads if at < place < after]
            cells[key] = row.cells[at]._replace(text=row.cells[at].text + "".join(margins[:1]))
            if stated:
                sizes[key] = row.cells[stated[0]].text
    around = [" ".join(row.texts) for row in rows if row not in header and _is_title(row, rows)]
    corner = " ".join(heads[at] for at in main or labels)
    return Layout(cells, corner, " ".join([table.caption, *around]), sizes)


def _even_rows(table: Printed) -> list[Row]:
    width = max(len(row.cells) for row in table.rows)
    if width * len(table.rows) > caps.MAX_TABLE_CELLS:
        raise LimitError(f"the table has more than {caps.MAX_TABLE_CELLS} cells")
    for row in table.rows:
        if UNCALCULATED in row.texts or undecoded("".join(row.texts)):
            raise InputError(f"line {row.line} {NEVER_CALCULATED if UNCALCULATED in row.texts else NAME_THE_ENCODING}")
    rows = [row._replace(cells=row.cells + [Cell("")] * (width - len(row.cells))) for row in table.rows]
    # The names go to the left, if figures stand there.
    columns = list(zip(*(row.cells for row in rows), strict=True))
    names = next((at for at, own in enumerate(columns) if MODELS.fullmatch(own[0].text)), 0)
    if any("." in cell.text and figure_in(cell) for own in columns[:names] for cell in own):
        return [row._replace(cells=[row.cells[names], *row.cells[:names], *row.cells[names + 1 :]]) for row in rows]
    return rows


def _with_margins(rows: Sequence[Row]) -> list[Row]:
    """A line of `±0.5` or `(0.5)` with no name of its own belongs to the figures above it."""
    joined: list[Row] = []
    for row in rows:
        texts = list(filter(None, row.texts))
        if (
            joined
            and has_figures(joined[-1])
            and all(re.fullmatch(r"\(?± ?[0-9.,%]+\)?|\([0-9.,%]+\)", x) for x in texts)
        ):
            pairs = zip(joined[-1].cells, row.texts, strict=True)
            joined[-1] = joined[-1]._replace(cells=[own._replace(text=f"{own.text} {x}".strip()) for own, x in pairs])
        else:
            joined.append(row)
    return joined


def _counts_examples(heading: str, texts: Sequence[str]) -> bool:
    """A total that repeats is no sum of scores."""
    named = EXAMPLES.fullmatch(heading) or (heading.casefold() == "total" and len(set(texts)) < len(texts))
    return bool(named) and not any("." in text for text in texts)


def _is_title(row: Row, rows: Sequence[Row]) -> bool:
    """One text, which starts as far left as any."""
    filled = [at for at, text in enumerate(row.texts) if text]
    return len(filled) == 1 and not any(any(other.texts[: filled[0]]) for other in rows)


def _is_data(row: Row) -> bool:
    """Whole numbers with no label, such as years or shots, are headings."""
    return has_figures(row) and (bool(row.texts[0]) or not "".join(row.texts).isdigit())


def _filled(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if not MISSING.fullmatch(cell.text)]


def _holds_numbers(cells: Sequence[Cell]) -> bool:
    numbers = sum(bool(figure_in(cell) or re.match(r"[-+−]?[0-9][0-9.,/ ]*$", cell.text)) for cell in cells)
    return 2 * numbers >= len(_filled(cells)) > 0 or any(cell.bold and figure_in(cell) for cell in cells)


def _continues(header: Sequence[Row], row: Row, first_result: int) -> bool:
    """Whether a row under the header belongs to it. Otherwise it is a section's title, or it describes the models."""
    label, rest = row.texts[:first_result], [text for text in row.texts[first_result:] if not MISSING.fullmatch(text)]
    spans_all = len(row.cells) > first_result + 1 and all(cell.spanned for cell in row.cells[first_result + 1 :])
    if not rest or (spans_all and row.ruled):
        return False
    return (
        not any(own and above.texts[at] for at, own in enumerate(label) for above in header)
        or any(cell.spanned for cell in header[-1].cells[first_result:])
        or any(map(OTHER_METRIC.search, rest))
        or bool(re.search("(?i)metric|model|method", " ".join(label)))
    )


def _column_parts(header: Sequence[Row]) -> list[tuple[str, ...]]:
    """Where nothing can span, as in CSV, a heading over repeated ones is followed by empty cells."""
    levels = [[name_in(cell.text) for cell in row.cells] for row in header]
    if not any(cell.spanned for row in header for cell in row.cells):
        for level in levels[:-1]:
            for at in range(2, len(level)):
                if not level[at] and levels[-1][at] and levels[-1].count(levels[-1][at]) > 1:
                    level[at] = level[at - 1]
    return [tuple(dict.fromkeys(filter(None, column))) for column in zip(*levels, strict=True)]


_SECTION = -1  # stands for a column, among a row's labels
_Body = list[tuple[Row, dict[int, str], int]]  # each row with its labels and its block


def _labelled(rows: Sequence[Row], labels: Sequence[int], results: Sequence[int]) -> _Body:
    """An empty label to the left of a filled one repeats the label above."""
    body: _Body = []
    above, block = {_SECTION: ""}, 0
    for row in rows:
        if row.ruled:
            above, block = {_SECTION: above[_SECTION]}, block + 1
        texts, cells = list(filter(None, row.texts)), [row.cells[at] for at in results]
        if len(texts) == 1 and not has_figures(row):
            above, block = {_SECTION: name_in(texts[0])}, block + 1
        elif cells == _filled(cells) and all(cell.text[0].isalpha() for cell in cells):
            if body:  # above the figures, such a row describes the models
                raise InputError(f"line {row.line} looks like the header of a second table; give one at a time")
        else:
            own = {at: name_in(row.cells[at].text) for at in labels}
            first = next((at for at in labels if row.cells[at].text), 0)
            own |= {at: above.get(at, "") for at in labels if at < first}
            above = {_SECTION: above[_SECTION], **own}
            body.append((row, above, block))
    if not body:
        raise InputError("the table has no rows of figures")
    return body


def _row_headings(body: _Body, main: list[int], long: list[int]) -> list[Heading]:
    """A name has as many of the labels as it takes to tell the rows apart."""

    def keys(columns: Sequence[int]) -> list[tuple[str, ...]]:
        return [tuple(own[at] for at in sorted(columns)) for _, own, _ in body]

    others = [at for at in body[0][1] if at != _SECTION and at not in long]
    others.sort(key=lambda at: all(own[at].isdigit() for _, own, _ in body))  # a rank or an index is the last resort
    used = list(main)
    for at in [*others, _SECTION]:
        if not all(map(any, keys(used))) or len(set(keys([*used, at, *long]))) > len(set(keys([*used, *long]))):
            used = list({*used, at})
    times, headings, first = Counter(keys([*used, *long])), [], dict[str, Heading]()
    for number, ((_, own, block), key, whole) in enumerate(zip(body, keys(used), keys([*used, *long]), strict=True), 1):
        name = " ".join(filter(None, [*key, "" if times[whole] == 1 and any(key) else f"(row {number})"]))
        heading = Heading(name, tuple(text for at, text in own.items() if text and at not in long), block)
        headings.append(first.setdefault(name, heading) if long else heading)
    return headings
