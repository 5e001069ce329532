"""What each column of a block holds, by its headings. A list is a grid of one column."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ...errors import InputError
from ..numbers import Marks, is_number, read_number
from .blocks import Block
from .kinds import Kind
from .lines import Line
from .words import ENDS, OPTIONS, Fact, check_unscaled, fact, is_figure, is_value, is_whole, slot_of, words_of

_PERCENT = re.compile(r"(?<![0-9])(?<![0-9] )%|(?i:per ?cent)")


@dataclass
class Column:
    """Of entries, of labels, or with no names and no facts of nothing. An axis that nothing names has the name ""."""

    names: list[str] = field(default_factory=list)  # of its cells, which may hold two, as in "5% at 95%"
    facts: list[Fact] = field(default_factory=list)
    is_entry: bool = False


class Axes:
    """Reads the headers of one table, and keeps what they say of all of it."""

    def __init__(self, kind: Kind, marks: Marks) -> None:
        self.kind, self.marks = kind, marks
        self.percent = set[str]()  # names that are headed "(%)"
        self.guessed: dict[str, None] = {}  # the names that were given to axes without one
        self.unsure_of_order = False  # `δ/ε` may mean either order, where `δ \ ε` is a picture of the table
        self.unused: dict[str, None] = {}  # headings

    def columns(self, block: Block, titled: Iterable[Fact]) -> list[Column]:
        first = block.rows[0].cells
        if block.header:
            columns = self._headed(block)
        elif self.kind.is_full and len(first) > 2 and not is_whole(first[1]):
            columns = [Column([""]), Column([""]), Column(["m"], is_entry=True)]
        else:
            raise InputError("no header stands above this row")
        self._name_the_rest(columns, block, titled)
        return columns

    def name_of(self, heading: str) -> str:
        words = self.kind.words(heading)
        if sign := _PERCENT.search(heading):  # it belongs to the last name before it, if there is one
            before = [name for name in self.kind.words(heading[: sign.start()]).names if name != "m"]
            names = before[-1:] or ([words.name] if words.name else [own.name for own in words.facts])
            self.percent.update(ENDS if words.name in ENDS else (fact(name, "").name for name in names))
        return words.name

    def _headed(self, block: Block) -> list[Column]:
        headings = _headings(block.header)
        for line in block.header:
            for text in line.cells:
                check_unscaled(text)
        is_grid = any(is_value(text) for texts in headings[1:] for text in texts)
        down, across = self._corner(headings[0]) if is_grid else ([], "")
        columns = [Column(down) if is_grid else self._column(headings[0], "", set())]
        labels = set(columns[0].names)
        for texts in headings[1:]:
            columns.append(self._column(texts, across, labels))
            labels.update(columns[-1].names)
        self._settle_unknown(columns, [" ".join(texts).strip() for texts in headings], block, is_grid)
        _refuse_doubles(columns)
        return columns

    def _corner(self, texts: Sequence[str]) -> tuple[list[str], str]:
        """The names of a grid's rows, and of its columns. A corner of two lines names the columns first."""
        *above, last = list(filter(None, texts)) or [""]
        left, *right = re.split(r"\\|(?<![0-9+])/", last)
        if len(right) > 1:
            raise InputError("cannot tell what the rows and columns are; write rows \\ columns in the corner")
        down, across = self.name_of(left), self.name_of("".join(right))
        names = [name for name in self.kind.words(left).names if name not in ("m", "c", "r")]
        if len(names) == 2 and " at " in left:
            return names, across
        if len(names) == 2 and not right:
            down, across = reversed(names) if re.search(r"(?i)\bcol(umn)?s?\b.*\brows?\b", last) else names
        self.unsure_of_order |= bool(down and across) and "\\" not in last
        others = [name for name in map(self.name_of, above) if name not in ("", down, *self.kind.answers)]
        return ["" if down in self.kind.answers else down], across or "".join(others[-1:])

    def _column(self, texts: Sequence[str], across: str, labels: set[str]) -> Column:
        """From its headings, top down. A bare value takes the name in the corner, or else the one above it."""
        column, above = Column(), ""
        for text in filter(None, texts):
            words, name = self.kind.words(text), self.name_of(text)
            column.facts += words.facts
            if is_figure(text) and words.numbers:
                column.facts.append(fact(across or ("" if above in labels else above), text))
            elif not words.facts and re.search(r"= ?\S{0,5}$" if name else "=|^[.0-9]", text):
                return Column()  # a value with a slip in it
            if name:
                column.names, column.is_entry = [name], name in self.kind.answers
                above = above if column.is_entry else name
            elif column.facts and not column.is_entry:
                column.names, column.is_entry = [], True
        return column

    def _settle_unknown(self, columns: list[Column], headings: Sequence[str], block: Block, is_grid: bool) -> None:
        if "claimed" in headings:  # an audit's own CSV, where these two are no claims
            for at in (at for at, text in enumerate(headings) if text in ("least", "safe_from")):
                columns[at] = Column()
        unknown = [at for at, own in enumerate(columns) if own == Column()]
        if not any(own.is_entry for own in columns):
            spare = [at for at in unknown if headings[at] and not words_of(headings[at]).names]
            if len(spare) != 1 or not self.kind.is_full:
                raise InputError(f"no column holds the {self.kind.name}; head the columns {self.kind.columns}")
            columns[spare[0]] = Column(["m"], is_entry=True)
            unknown.remove(spare[0])
        for at in unknown:
            may_be_a_value = is_grid and (self.kind.is_full or re.search("[=0-9]", headings[at]))
            if at == 0:
                columns[0].names = [""]
            elif (may_be_a_value or not headings[at]) and any(is_figure(row.cell(at)) for row in block.rows):
                raise InputError(f"column {at + 1} has no heading that can be read")
            elif headings[at]:
                self.unused[headings[at]] = None

    def _name_the_rest(self, columns: Sequence[Column], block: Block, titled: Iterable[Fact]) -> None:
        """Axes without a name are guessed. A first column that is not needed, such as an index, is left out."""
        first, across = columns[0], [own for column in columns for own in column.facts if own.name not in OPTIONS]
        down = self.kind.words(block.rows[0].cells[0]).facts  # where the labels name themselves
        corner, name_across = first.names[0] if first.names else "", ""
        if corner and across and corner in {own.name for own in across}:
            first.names = [""]
        elif corner and across and down and fact(corner, down[0].value).slot != down[0].slot:
            first.names, name_across = [""], corner
        cells = ((own, block.rows[0].cell(at)) for at, own in enumerate(columns) if not own.is_entry)
        labels = [fact(name, cell).name for own, cell in cells for name in own.names]
        known = set(map(slot_of, [name_across, *labels, *(own.name for own in (*titled, *down, *across))]))
        is_needed = bool(across) or not block.header or not known >= set(self.kind.needs)
        for at, column in enumerate(columns):
            if column.names == [""] and not (at == 0 and down):
                column.names = [self._guess([row.cell(at) for row in block.rows], known)] if is_needed else []
        if unnamed := [own.value for own in across if not own.name]:
            name_across = name_across or self._guess(unnamed, known)
            for column in columns:
                column.facts = [own if own.name else fact(name_across, own.value) for own in column.facts]

    def _guess(self, texts: Sequence[str], known: set[str]) -> str:
        name = self.kind.guess([read_number(text, "a label", self.marks) for text in texts if is_number(text)], known)
        if slot_of(name) in known:
            raise InputError("cannot tell what the rows and columns are; write rows \\ columns in the corner")
        known.add(slot_of(name))
        self.guessed[name] = None
        return name


def _refuse_doubles(columns: Sequence[Column]) -> None:
    """A quantity may head a second column only where lists stand side by side."""
    lists = [set[str]()]
    last = max(at for at, own in enumerate(columns) if own.is_entry)
    for at, column in enumerate(columns):
        if at and column.is_entry and column == columns[at - 1]:
            raise InputError(f"several columns could be {[*column.names, 'the same entries'][0]}")
        if column.is_entry and at < last:
            lists.append(set())
        for slot in () if column.is_entry else filter(None, map(slot_of, column.names)):
            if slot in lists[-1] or (at > last and slot in lists[0]):
                raise InputError(f"two columns could be {slot}")
            lists[-1].add(slot)


def _headings(header: Sequence[Line]) -> list[list[str]]:
    """Each column's, top down. Above the lowest line, a heading spans the blank cells on its right."""
    columns = [[line.cell(at) for line in header] for at in range(max(len(line.cells) for line in header))]
    for left, column in pairwise(columns[1:]):
        blank = next((depth for depth, text in enumerate(column) if text), 0)
        column[:blank] = left[:blank]
    return columns
