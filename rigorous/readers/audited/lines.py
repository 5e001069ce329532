"""A table's text cut into cells, by whatever parts its numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from ...errors import InputError
from ..printed.grid import THIN, Row
from ..printed.tables import Content, latex_tables, text_cell, text_rows
from ..rows import piped_cells, trial_rows
from .words import NAME, claims_nothing, is_figure, is_value, words_of

_SAMPLE_LINES = 300
_CORNER_WORDS = 6  # more words before a number are a title
_LEVEL = r"((?<![0-9.,])[5-9][0-9](?:[.,][0-9]+)? ?%) (?i:C\.?[IL]\.?|conf(?:idence|\.)?(?: level| interval)?)(?![a-z])"
_WORD = re.compile(r"\[.*?\]|[^ ]+")


class Line(NamedTuple):
    number: int
    cells: list[str]
    spaced: bool = False  # only spaces part the cells, so that those of a row may be groups of digits

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)


def lines_of(content: Content) -> list[Line]:
    """The lines that hold anything, with no markup."""
    if content.sheet is not None:
        return list(_lines(content.sheet.rows))
    lines = []
    for table in latex_tables(content.text):
        own = list(_lines(table.rows))
        lines += [Line(own[0].number, [table.caption]), *own] if own and table.caption else own
    if any(_are_values(line.filled) for line in lines):  # a formula beside a plain table can have & and \\ too
        return lines
    text = [line.replace("\\,", THIN) for line in content.text]
    sample = [line for line in text if re.search("[0-9]", line)][:_SAMPLE_LINES]
    delimiter = max("|\t;, ", key=lambda mark: sum(_are_values(_trial_cells(line, mark)) for line in sample))
    if delimiter == " ":
        numbered = ((number, line) for number, line in enumerate(text, 1) if any(map(str.isalnum, line)))
        return [Line(number, _spaced_cells(line), spaced=True) for number, line in numbered]
    lines = list(_lines(text_rows(text, delimiter)))
    if delimiter == "," and not any(sum(map(is_figure, line.strip().split(", "))) > 1 for line in sample):
        # Where the rows have no space after a comma, a line that has one after each is a sentence.
        sentences = {
            at for at, line in enumerate(text, 1) if re.match("[^,]*[0-9]", line) and not re.search(",[^ ]", line)
        }
        return [Line(own.number, [", ".join(own.cells)]) if own.number in sentences else own for own in lines]
    return lines


def _lines(rows: Iterable[Row]) -> Iterator[Line]:
    for row in rows:
        if row.says_something:  # a cell that spans rows stands in each; one that spans columns, in the first
            texts = [cell.text for cell in row.cells]
            repeats = [at > 0 and cell.spanned and cell.text == texts[at - 1] for at, cell in enumerate(row.cells)]
            yield Line(row.line, ["" if repeat else text for text, repeat in zip(texts, repeats, strict=True)])


def _trial_cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return _spaced_cells(line)
    cells = piped_cells(line) if delimiter == "|" else chain.from_iterable(trial_rows([line], delimiter))
    return [text_cell(cell.strip(' "')).text for cell in cells if cell.strip()]


def _are_values(cells: Sequence[str]) -> bool:
    """Whether this looks like a row. A cut at the wrong mark leaves a first cell 0, or cells of several numbers."""
    values = sum(is_value(cell) and not re.search(r"^[^\[(]*[0-9%](?:[;\t]| +[0-9]*[.,])", cell) for cell in cells)
    if len(cells) > 1 and cells[0] == "0" and re.match(r"[0-9]+[ %;\t]+[0-9]", cells[1]):
        return False
    return values >= 2 and 2 * values > len(cells)


def _spaced_cells(line: str) -> list[str]:
    """Wide gaps part cells. So do single spaces before the values at the end of a piece, but for groups of digits."""
    line = re.sub(r"\s", lambda space: {THIN: THIN, "\t": "  "}.get(space[0], " "), text_cell(line).text)
    line = re.sub(r"(?<=[0-9]) ?\([0-9 .,]+\)", lambda found: found[0].lstrip().replace(" ", THIN), line)
    if len(re.findall(_LEVEL, line)) > 1:  # a title has one
        line = re.sub(_LEVEL, r"confidence=\1", line)
    line = re.sub(r"1 [-−–] (?=[δα]|delta|alpha)", "1−", line)
    line = re.sub(r" ?(=) ?|(±|\+/-) |(?<=[0-9]) (%)", r"\1\2\3", line)
    pieces, cells = re.split(" {2,}", line), list[str]()
    for piece in pieces:
        words = _WORD.findall(piece)
        start = len(words)
        while start and is_value(words[start - 1]):
            start -= 1
        corner, values = " ".join(words[:start]), words[start:]
        if corner:
            is_named = words_of(corner).names and not words_of(corner).numbers
            splits = start <= _CORNER_WORDS and (is_named or len(values) > 1) and all(map(is_figure, pieces[1:]))
        else:
            splits = len(pieces) == 1 or not (is_one_size(words) or any(map(claims_nothing, words[1:-1])))
        cells += filter(None, [corner, *values]) if splits else [piece]
    return cells


def is_one_size(words: Sequence[str]) -> bool:
    return len(words) == 1 or bool(re.fullmatch(r"[1-9][0-9]{0,2}( [0-9]{3})+(\([^()]*\))?", " ".join(words)))


def cut_at_names(header: Line) -> Line:
    """`Margin of error Sample size` as two cells."""
    text, starts, last = header.text, [0], None
    if re.search("[02-9]| (for|by|and) ", text):  # a title may name quantities too
        return header
    for found in NAME.finditer(text.replace("_", " ")):
        if last not in (None, found.lastgroup):
            starts.append(text.rfind(" ", 0, found.start()) + 1)
        last = found.lastgroup
    ends = [*starts[1:], len(text)]
    return header._replace(
        cells=[text[start:end].strip() for start, end in zip(starts, ends, strict=True) if end > start]
    )


def json_records(values: list[Any]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """What `table` and `audit` write, or a list of records: the keys beside the cells, and the cells."""
    document = _lowered(values[0]) if len(values) == 1 else {}
    records: Any = document.get("cells", values)
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError('the JSON has no list of "cells"')
    return document if "cells" in document else {}, list(map(_lowered, records))


def _lowered(record: Any) -> dict[str, Any]:
    lowered = {key.strip().lower(): value for key, value in record.items()} if isinstance(record, dict) else {}
    if lowered and len(lowered) < len(record):
        raise InputError("the JSON gives a key twice in one object")
    return lowered


def json_lines(values: list[Any]) -> list[Line]:
    """A header, and a line for each record. Of an enclosure, the outer end is the limit."""
    document, records = json_records(values)
    shared: dict[str, Any] = {key: document[key] for key in ("delta", "sides", "models") if key in document}
    keys = list(dict.fromkeys(chain(*records, shared)))
    lines = [Line(0, keys)]
    for number, record in enumerate(records, 1):
        own = ((key, record.get(key, shared.get(key))) for key in keys)
        ends = (v.get("lower" if key == "low" else "upper") if isinstance(v, dict) else v for key, v in own)
        lines.append(Line(number, ["" if value is None else str(value) for value in ends]))
    return lines
