"""Each entry of a table, with what its row, its column and the titles say of it. A list is a grid of one column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

from ...errors import InputError
from ...inputs import quote
from ..printed.grid import Cell, Printed, Row
from ..printed.tables import Content, latex_tables, markdown_tables, text_cell, text_rows
from ..sizes.cells import check_unscaled, claims_nothing
from .words import ENDS, Fact, fact, words_of

_FIGURES = re.compile(r"(?=.*[0-9])(?:[-−–—\[\]()\s,;.%*†0-9/eE+'’]|to|at|\^\w)+")
_PERCENT = re.compile(r"(?<![0-9])(?<![0-9] )%|(?i:per ?cent)")


class Entry(NamedTuple):
    line: int
    text: str
    holds: str  # the name at the head of its column, if any
    facts: list[Fact]  # a later one overrules an earlier one; a value that nothing names has the name ""


@dataclass
class Block:
    """Rows under one header. Each row comes with the facts of the titles above it."""

    header: list[Row] = field(default_factory=list)
    rows: list[tuple[Row, list[Fact]]] = field(default_factory=list)


@dataclass
class Column:
    names: list[str] = field(default_factory=list)  # of its cells, which may hold two, as in "5% at 95%"
    facts: list[Fact] = field(default_factory=list)


@dataclass
class Layout:
    blocks: list[Block] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    percent: set[str] = field(default_factory=set)  # names that are headed "(%)"
    unused: list[str] = field(default_factory=list)  # headings

    @property
    def headings(self) -> str:
        """With the labels of rows that name themselves."""
        heads = [cell.text for block in self.blocks for row in block.header for cell in row.cells]
        labels = [row.cells[0].text for block in self.blocks for row, _ in block.rows]
        return "; ".join(text for text in dict.fromkeys(heads + labels) if not _is_value(text))

    def add(self, table: Printed) -> None:
        self.prose.append(table.caption)
        rows = [row for row in table.rows if row.says_something]
        indent = min((next(at for at, cell in enumerate(row.cells) if cell.text) for row in rows), default=0)
        block, titled = Block(), _agreed(words_of(table.caption).facts)
        for row in _upright([row._replace(cells=row.cells[indent:]) for row in rows]):
            first, filled = row.cells[0].text, [text for text in row.texts if text] or [""]
            if len(filled) == 1 and not (_is_value(filled[0]) and block.header) and (first or block.rows):
                self.prose.append(filled[0])
                titled = list({own.slot: own for own in (*titled, *_agreed(words_of(filled[0]).facts))}.values())
            elif block.header and _is_row(row, block):
                if not block.rows:
                    self.blocks.append(block)
                block.rows.append((row, titled))
            else:
                block = Block() if block.rows else block
                block.header.append(row)

    def entries(self, answers: Sequence[str]) -> Iterator[Entry]:
        """`answers` name the columns of a list that hold its entries."""
        noted = _agreed([own for text in self.prose for own in words_of(text).facts])
        for block in self.blocks:
            columns = self._columns(block, answers)
            is_entry = [bool(own.facts) or any(name in answers for name in own.names) for own in columns]
            labels = [at for at, own in enumerate(columns) if own.names and not is_entry[at]]
            for at, other in pairwise(labels):
                if columns[at].names == columns[other].names != [""]:
                    raise InputError(f"line {block.header[-1].line}: two columns could be {columns[at].names[0]}")
            above: dict[int, list[Fact]] = {}  # a label that is left blank repeats the one above it
            for row, titled in block.rows:
                if any(row.texts[len(columns) :]):
                    raise InputError(f"line {row.line}: the row has more cells than the header")
                texts = [cell.text for cell in row.cells] + [""] * len(columns)
                above |= {at: _label(texts[at], columns[at].names, row.line) for at in labels if texts[at]}
                for at, column in enumerate(columns):
                    if is_entry[at] and texts[at] and not claims_nothing(texts[at]):
                        # Where lists stand side by side, the nearest labels on the left count.
                        nearest = sorted(above, key=lambda label: (label < at, -abs(label - at)))
                        facts = [*noted, *titled, *(own for label in nearest for own in above[label]), *column.facts]
                        yield Entry(row.line, texts[at], "".join(column.names[:1]), facts)

    def _columns(self, block: Block, answers: Sequence[str]) -> list[Column]:
        if _is_value(block.header[-1].cells[0].text):
            raise InputError(f"line {block.header[-1].line}: no header stands above this row; tabs may part its cells")
        columns, across, spanning = list[Column](), "", [""] * len(block.header)
        for at in range(max(len(row.cells) for row in block.header)):
            column, pending, texts = (
                Column(),
                "",
                [row.cells[at].text if row.cells[at:] else "" for row in block.header],
            )
            for level, (text, row) in enumerate(zip(texts, block.header, strict=True)):
                if level + 1 < len(texts) and any(texts):  # only LaTeX and xlsx say how far a heading spans
                    text = spanning[level] = text or ("" if any(texts[:level]) else spanning[level])
                check_unscaled(text, row.line)
                own, *corner = re.split(r"\\|(?<![0-9])/", text, maxsplit=1)
                across = self._name("".join(corner)) or across
                words, name = words_of(own), self._name(own)
                column.facts += words.facts
                if _is_value(own) and words.numbers:
                    named = across or ("" if any(pending in other.names for other in columns) else pending)
                    column.facts.append(fact(named, own))
                    column.names = [end for end in column.names if end in answers]
                elif name:
                    if at == 0 and pending and not across:  # a corner of two lines names the columns first
                        across = pending
                    column.names = words.names if " at " in own and len(words.names) == 2 else [name]
                    pending = "" if name in answers else name
            if not column.names and not column.facts:
                if at == 0:
                    column.names = [""]
                elif not re.fullmatch(r"\D+", "".join(texts)) and any(
                    _is_value(text) for row, _ in block.rows for text in row.texts[at : at + 1]
                ):
                    raise InputError(f"line {block.header[-1].line}: column {at + 1} has no heading that can be read")
                else:
                    self.unused += filter(None, texts[-1:])
            columns.append(column)
        return columns

    def _name(self, heading: str) -> str:
        name = words_of(heading).name
        if _PERCENT.search(heading):
            self.percent.update(ENDS if name in ENDS else {"c": ["confidence"], "r": ["reliability"]}.get(name, [name]))
        return name


def _upright(rows: list[Row]) -> list[Row]:
    """A list that runs across, with a name at the start of each row, is turned to run down."""
    wide = [row for row in rows if sum(map(bool, row.texts)) > 1]
    heads = [words_of(row.texts[0]) for row in wide]
    if len(wide) < 2 or not all(head.names and _is_value(row.texts[1]) for head, row in zip(heads, wide, strict=True)):
        return rows
    columns = zip_longest(*(row.cells for row in wide), fillvalue=Cell(""))
    return [*(row for row in rows if sum(map(bool, row.texts)) < 2), *(Row(wide[0].line, list(own)) for own in columns)]


def _agreed(facts: Sequence[Fact]) -> list[Fact]:
    """Text that gives a quantity in two ways settles nothing."""
    distinct = list(dict.fromkeys(facts))
    names = Counter(own.name for own in distinct)
    return [own for own in distinct if names[own.name] == 1]


def _is_value(text: str) -> bool:
    return bool(_FIGURES.fullmatch(text)) or claims_nothing(text)


def _is_row(row: Row, block: Block) -> bool:
    """A grid's header holds numbers too, but its corner is a name or empty."""
    first = row.cells[0].text
    if not first:
        return bool(block.rows) and row.texts != block.header[-1].texts and any(map(_is_value, row.texts))
    words = words_of(first)
    return _is_value(first) or (any(map(_is_value, row.texts)) and bool(words.facts or not words.names))


def _label(text: str, names: list[str], line: int) -> list[Fact]:
    words = words_of(text)
    if words.facts and not words.numbers:
        return words.facts
    if len(names) == 1 and (_is_value(text) or names != [""]):
        return [fact(names[0], text)]
    if len(words.numbers) != len(names) or not _is_value(text):
        raise InputError(f"line {line}: {quote(text)} is not a row's label that can be read")
    return list(map(fact, names, words.numbers))


def layout_of(content: Content) -> Layout:
    layout, text = Layout(), content.text
    if content.json is not None:
        tables = [_json_table(content.json)]
    elif content.sheet is not None:
        tables = [content.sheet]
    else:
        tables = latex_tables(text) or markdown_tables(text) or [Printed(_spaced_rows(text) or text_rows(text))]
    for table in tables:
        layout.add(table)
    return layout


def _spaced_rows(text: Sequence[str]) -> list[Row]:
    """Text from a terminal or a PDF, if spaces part most of its rows. There a blank cell would shift the others."""
    figures = [re.sub(r"\[.*?\]|\(.*?\)", "0", line) for line in text if _is_value(line.strip())]
    spaced = [line for line in figures if not re.search(r"[,;\t]", line) or re.search(r"[0-9%] {2,}[0-9]", line)]
    if 2 * len(spaced) <= len(figures):
        return []
    rows = []
    for number, line in enumerate(map(str.strip, text), 1):
        cells = re.split(r"\s{2,}", line)
        if len(cells) == 1 and all(_is_value(word) or words_of(word).names for word in line.split()):
            cells = re.findall(r"\[.*?\]|\(.*?\)|\S+(?: ?\\ \S+| %)?", line)
        rows.append(Row(number, list(map(text_cell, cells))))
    width = max(len(row.cells) for row in rows)
    wide = [row for row in rows if len(row.cells) > 1]
    if wide and len(wide[0].cells) == width - 1:  # no corner
        wide[0].cells.insert(0, Cell(""))
    if ragged := [row.line for row in wide if len(row.cells) < width]:
        raise InputError(f"line {ragged[0]}: the row is ragged; write - for no entry, or part the cells with tabs")
    return rows


def _json_table(values: list[Any]) -> Printed:
    """What `table` writes, or a list of records. Of an enclosure, the outer end is the limit."""
    document = values[0] if len(values) == 1 and isinstance(values[0], dict) and "cells" in values[0] else {}
    records = document.get("cells", values)
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError('the JSON has no list of "cells"')
    shared = {key: document[key] for key in ("delta", "sides", "models") if key in document}
    keys = list(dict.fromkeys(key for record in (*records, shared) for key in record))
    rows = [Row(0, list(map(Cell, keys)))]
    for number, record in enumerate(records, 1):
        own = ((key, record.get(key, shared.get(key))) for key in keys)
        ends = (v.get("lower" if key == "low" else "upper") if isinstance(v, dict) else v for key, v in own)
        rows.append(Row(number, [Cell("" if value is None else str(value)) for value in ends]))
    return Printed(rows)
