"""One shape for results, whatever held them: named columns of text cells, some rows at a time."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from ..errors import InputError
from ..inputs import quote
from .numbers import Marks
from .source import NAME_THE_ENCODING, undecoded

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

    def only(self, rows: Sequence[int]) -> "Batch":
        if len(rows) == self.size:
            return self
        return Batch(len(rows), lambda i: list(map(self.column(i).__getitem__, rows)), lambda r: self.place(rows[r]))


@dataclass
class Table:
    names: Sequence[str]  # [""] for bare values
    batches: Iterator[Batch]  # to be read once
    marks: Marks = "plain"
    warnings: list[str] = field(default_factory=list)  # whole once every batch is read
    written_by_hand: bool = False  # rows of text or of a sheet, among which a summary may stand
    title: str = ""  # of bare values, such as the name of a pandas series

    # What the log of a known tool says about itself.
    aliases: Mapping[str, str] = field(default_factory=dict)  # other names of columns
    ids: Sequence[str] = ()  # the columns that identify an example
    tries: bool = False  # the rows of one id are to be averaged
    bounded: Sequence[str] = ()  # names of scores that may lie between 0 and 1
    unscored: bool = False  # the tool leaves out a row that has no score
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
            for row in range(batch.size):
                yield batch.place(row), [batch.column(index)[row] for index in columns]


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
