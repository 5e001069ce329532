"""One shape for results, whatever held them: named columns of text cells, some rows at a time."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from itertools import chain

from ..errors import InputError
from ..inputs import quote
from .numbers import NEVER_CALCULATED, UNCALCULATED, Marks
from .source import NAME_THE_ENCODING, undecoded

KEY = "(key)"  # the column of the keys under which records stand
INDEX = "(index)"  # that of a pandas index with no name

_NAMES_SHOWN = 20


class Batch:
    """Some rows. `column(i)` gives their stripped cells, with a missing one empty; `place(row)` is as "line 7"."""

    def __init__(self, size: int, column: Callable[[int], list[str]], place: Callable[[int], str]) -> None:
        self.size, self.place, self._column = size, place, column
        self._columns: dict[int, list[str]] = {}

    def column(self, index: int) -> list[str]:
        if index not in self._columns:
            self._columns[index] = self._column(index)
        return self._columns[index]

    def used(self, index: int, name: str) -> list[str]:
        """A column that the result depends on. This is the one place that refuses a cell which could not be read."""
        cells = self.column(index)
        if undecoded(text := "".join(cells)) or UNCALCULATED in text:
            for row, cell in enumerate(cells):
                if undecoded(cell) or cell == UNCALCULATED:
                    cause = NAME_THE_ENCODING if undecoded(cell) else NEVER_CALCULATED
                    raise InputError(f"{self.place(row)}: {quote(name) if name else 'the value'} {cause}")
        return cells

    def only(self, rows: Sequence[int]) -> "Batch":
        if len(rows) == self.size:
            return self
        place = self.place  # which is kept when the cells are not
        return Batch(len(rows), lambda i: list(map(self.column(i).__getitem__, rows)), lambda row: place(rows[row]))


@dataclass
class Table:
    names: Sequence[str]  # [""] for bare values
    batches: Iterator[Batch]  # to be read once
    marks: Marks = "plain"
    hidden: AbstractSet[str] = frozenset()  # the places of the rows that a sheet does not show

    # What the log of a known tool says about itself.
    aliases: Mapping[str, str] = field(default_factory=dict)  # other names of columns
    ids: Sequence[str] = ()  # the columns that identify an example
    tries: bool = False  # the rows of one id are to be averaged
    bounded: Sequence[str] = ()  # names of scores that may lie between 0 and 1
    model: str | None = None
    scores: Sequence[str] = ()
    cluster_column: str | None = None
    average_over: str | None = None  # the column of the groups, where the tool gives them equal weights
    metric: str | None = None  # such as "pass@3", over the rows of each id

    def position(self, name: str) -> int:
        found = matches(self.aliases.get(name, name), self.names)
        if len(found) > 1:
            raise InputError(f"{len(found)} columns are called {quote(name)}")
        if not found:
            raise no_column(name, self.names)
        return found[0]

    def has(self, names: Sequence[str]) -> bool:
        return all(matches(name, self.names) for name in names)

    def first(self) -> Batch:
        """The first rows, which are still to be read afterwards."""
        for batch in self.batches:
            if batch.size:
                self.batches = chain([batch], self.batches)
                return batch
        raise InputError("there are no results")

    def rows(self, names: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
        """Each row's place, and its cells in these columns."""
        columns = list(map(self.position, names))
        for batch in self.batches:
            cells = [batch.used(index, self.names[index]) for index in columns]
            for row in range(batch.size):
                yield batch.place(row), [column[row] for column in cells]


def matches(name: str, names: Sequence[str]) -> list[int]:
    """Where the name stands as written; failing that, without regard to letter case and to spaces or underscores."""
    return [index for index, other in enumerate(names) if other == name] or [
        index for index, other in enumerate(names) if folded(other) == folded(name)
    ]


def folded(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def words_of(name: str) -> list[str]:
    """The words of `taskId`, `task_id` or `Task ID`."""
    return re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def are_serial(cells: Sequence[str]) -> bool:
    """Whether they differ only in their digits, as `q7` and `q12` do."""
    return len({re.sub("[0-9]+", "0", cell) for cell in cells}) == 1 and any(map(str.isdigit, cells[0]))


def listed(names: Sequence[str]) -> str:
    shown = [quote(name) for name in names if name]
    return ", ".join(shown[:_NAMES_SHOWN]) + (", ..." if len(shown) > _NAMES_SHOWN else "")


def no_column(name: str, names: Sequence[str]) -> InputError:
    if not any(names):
        return InputError(f"there is no column {quote(name)}: the values have no names")
    if not name.isascii() and any(map(undecoded, names)):
        return InputError(f"there is no column {quote(name)}: the header {NAME_THE_ENCODING}")
    several = "; repeat the option to name several" if "," in name else ""
    near = sorted(names, key=lambda other: folded(name) not in folded(other))
    return InputError(f"there is no column {quote(name)}, only {listed(near)}{several}")
