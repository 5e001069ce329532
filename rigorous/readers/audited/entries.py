"""Each entry of a table, with what its row, its column and the titles say of it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ... import caps
from ...errors import InputError, LimitError
from ...inputs import quote
from ..numbers import is_number, marks_of, read_number
from ..source import prefixed
from .axes import Axes, Column
from .blocks import Block, Layout
from .kinds import Kind
from .lines import Line
from .words import OPTIONS, Fact, check_unscaled, fact, is_figure, is_value

Facts = dict[str, Fact]  # by slot
Regroup = Callable[[Sequence[str], Sequence[Facts]], list[str]]  # joins a row's words into a cell for each entry


class Entry(NamedTuple):
    line: int
    text: str
    holds: str  # the name at the head of its column, if any
    facts: Facts


class Table(Axes):
    """A layout, read as a table of one kind."""

    def __init__(self, layout: Layout, kind: Kind) -> None:
        cells = {cell for block in layout.blocks for line in (*block.header, *block.rows) for cell in line.cells}
        numbers = ([cell] if is_number(cell) else re.findall(r"[0-9]*[.,][0-9.,]*[0-9]", cell) for cell in cells)
        super().__init__(kind, marks_of(number for own in numbers for number in own))
        self.layout = layout

    def entries(self, regroup: Regroup | None = None) -> Iterator[Entry]:
        """Blank ones too. A label that is left blank repeats the one above it."""
        titled, count, above = self._agreed(self.layout.prose), 0, dict[int, list[Fact]]()
        header, columns = None, list[Column]()
        for block in self.layout.blocks:
            titled = list(_by_slot(titled, *(self._agreed([title]) for title in block.titles)).values())
            if block.header is not header:
                header, columns, above = block.header, self._checked_columns(block, titled), {}
            if (count := count + sum(own.is_entry for own in columns) * len(block.rows)) > 2 * caps.MAX_TABLE_CELLS:
                raise LimitError(f"the table has more than {caps.MAX_TABLE_CELLS} cells")
            for row in block.rows:
                with prefixed(f"line {row.number}: "):
                    for at, column in enumerate(columns):
                        if column.names and not column.is_entry and row.cell(at):
                            above[at] = [*column.facts, *self._label(row, at, column.names)]
                    found = self._row(row, columns, _by_slot(titled, *reversed(above.values())), above, regroup)
                yield from found

    def value(self, own: Fact) -> Fraction:
        value = read_number(own.value, own.name, self.marks)
        return value / 100 if own.name in self.percent and "%" not in own.value else value

    def share(self, own: Fact) -> Fraction:
        """δ or an error rate, given as itself or as its complement."""
        value = self.value(own)
        if not 0 < value < 1:
            hint = f" (did you mean {own.value}%?)" if 1 <= value < 100 and "%" not in own.value else ""
            raise InputError(f"{own.name} must lie strictly between 0 and 1, not {quote(own.value)}{hint}")
        return value if own.name == own.slot else 1 - value

    def _checked_columns(self, block: Block, titled: Sequence[Fact]) -> list[Column]:
        with prefixed(f"line {block.line}: "):
            columns = self.columns(block, titled)
            for own in (own for column in columns for own in column.facts):
                if own.slot == "delta" and self.kind.is_full:
                    self.share(own)  # so that the message names the header's line
        return columns

    def _row(
        self, row: Line, columns: Sequence[Column], facts: Facts, labels: dict[int, list[Fact]], regroup: Regroup | None
    ) -> list[Entry]:
        found = {}
        for at, column in enumerate(columns):  # where lists stand side by side, the nearest labels on the left count
            facts = facts | _by_slot(labels.get(at, []))
            if column.is_entry:
                found[at] = facts | _by_slot(column.facts)
        if regroup and row.spaced and len(found) == len(columns) - (start := min(found)) and len(row.cells) > start:
            row = row._replace(cells=row.cells[:start] + regroup(row.cells[start:], list(found.values())))
        if any(row.cells[len(columns) :]):
            raise InputError("the row is ragged: it has more cells than the header")
        # Where spaces part the cells, or a table leaves none blank, a short row has lost one.
        if any(row.spaced or (self.kind.is_full and own != Column()) for own in columns[len(row.cells) :]):
            raise InputError("the row is ragged: it has fewer cells than the header")
        return [Entry(row.number, row.cell(at), "".join(columns[at].names), own) for at, own in found.items()]

    def _agreed(self, texts: Iterable[str]) -> list[Fact]:
        """Text that gives a quantity in two ways settles nothing."""
        read = (text for text in texts if not self.kind.is_full or ("=" in text and is_value(text)))
        facts = dict.fromkeys(own for text in read for own in self.kind.words(text).facts)
        names = Counter(own.name for own in facts)
        return [own for own in facts if names[own.name] == 1]

    def _label(self, row: Line, at: int, names: Sequence[str]) -> Sequence[Fact]:
        text = row.cells[at]
        if len(names) == 1 and (is_figure(text) or names[0] in OPTIONS):
            return [fact(names[0], text)]
        words = self.kind.words(text)
        if words.facts and not words.numbers:
            check_unscaled(text if "=" in text else "")
            self.name_of(text)  # it may be in percent
            if names[0] and not any(fact(names[0], own.value) == own for own in words.facts):
                raise InputError(f"{quote(text)} is headed {names[0]}, but names something else")
            return words.facts
        if len(words.numbers) != len(names) or not is_figure(text):
            raise InputError(f"{quote(row.text)} looks like a row, but {quote(text)} is no number")
        return list(map(fact, names, words.numbers))


def _by_slot(*sources: Iterable[Fact]) -> Facts:
    """A later fact overrules an earlier one."""
    return {own.slot: own for facts in sources for own in facts}
