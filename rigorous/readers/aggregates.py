"""Rows that sum up examples, and are none themselves. Floats suffice, as they only lead to a question."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from ..errors import InputError
from ..inputs import quote
from .cells import is_value, value_of
from .names import noun_of, role_of, suggests_higher
from .numbers import Marks
from .selection import INDEPENDENT
from .table import KEY, Batch, Table, are_serial, matches

_AT_THE_END = 8  # rows, as for a mean, a deviation and quartiles
_TASKS = 60  # rows; more that have names are examples
_LABEL_COLUMNS = 3  # the first that are not results
_SUMMARY_WORDS = {
    spelt(word) + colon
    for word in ("total", "totals", "subtotal", "grand total", "sum", "mean", "average", "avg", "overall", "summary")
    for spelt in (str.lower, str.upper, str.title, str.capitalize)
    for colon in ("", ":")
}
_DIGIT = re.compile("[0-9]")


def _float(cell: str, marks: Marks) -> float:
    try:
        return float(value_of(cell, marks))
    except (InputError, OverflowError):
        return math.nan


def check_not_aggregates(
    table: Table, first: Batch, column: int | None, unused: Sequence[int], span: tuple[Fraction, Fraction]
) -> None:
    """Refuse a table of tallies or of means. `column` holds the values, unless the results are labels."""
    roles = {table.names[index]: role_of(table.names[index]) for index in unused}
    if any(role in ("other id", "question") and name != KEY for name, role in roles.items()) and first.size > 1:
        return
    has_id = "id" in roles.values() and first.size > 1
    values = [] if column is None else [_float(cell, table.marks) for cell in first.column(column)]
    graded = any(span[0] < value < span[1] for value in values)
    name = "" if column is None else table.names[column]
    signs = ["has one value alone"] if first.size == 1 else []
    for index in unused:
        other, cells = table.names[index], first.column(index)
        if roles[other] == "count" and _are_counts(table, first, index):
            if not any(value % 1 > 0 for value in values) and (first.size <= _TASKS or not has_id):
                cause = f"{quote(other)} seems to say how many examples each row stands for"
                raise InputError(f"{cause}; if so, give `count_column={other!r}`; {INDEPENDENT}")
            signs.append(f"stands beside {quote(other)}")
        names_rows = roles[other] == "part" or (
            other in (KEY, "name") and len(cells) <= _TASKS and not are_serial(cells)
        )
        if roles[other] == "spread" or (names_rows and len(set(cells)) == len(cells)):
            signs.append(f"stands beside {quote(other)}")
    if noun_of(name) in ("acc", "accuracy") and suggests_higher(name) and KEY not in roles:
        signs.append("holds fractions")
    if graded and name and len(signs) >= (2 if has_id else 1):
        raise InputError(
            f"{quote(name)} {signs[0]}, so a row seems to be an aggregate of many examples; give the file that has a "
            f"row for each example, or the counts as `errors` and `m`; {INDEPENDENT}"
        )


def _are_counts(table: Table, first: Batch, index: int) -> bool:
    """A table of tallies has each combination of its other cells once. And `n` may only number the rows."""
    counts = [_float(cell, table.marks) for cell in first.column(index)]
    if any(count % 1 != 0 for count in counts) or max(counts) <= 1:
        return False
    if len(counts) > 1 and counts == [counts[0] + step for step in range(len(counts))]:
        return False
    others = [first.column(at) for at, name in enumerate(table.names) if at != index and role_of(name) != "id"]
    return len(set(zip(*others, strict=True))) == first.size


class Summaries:
    """Refuses a row that shows two of three signs.

    Its label is a word such as `Total`; its label is blank or has no digit, where the others have one; its value is
    the mean or the sum of the others.
    """

    def __init__(self, table: Table, first: Batch, column: int | None, results: Sequence[int]) -> None:
        self._table, self._column = table, column
        order = dict.fromkeys([*matches(KEY, table.names), *range(len(table.names))])
        self._labels = [index for index in order if index not in results][:_LABEL_COLUMNS]
        self._usual = {}  # the shape of most labels, in the columns where that is not a blank
        for index in self._labels:
            shapes = list(map(_shape, first.column(index)[:100]))
            self._usual[index] = next((one for one in ("digits", "word") if 2 * shapes.count(one) >= len(shapes)), "")

    def check(self, batch: Batch, total: Fraction, count: int) -> None:
        """`total` is the sum of the values in the `count` earlier rows."""
        for index in self._labels:
            cells, usual = batch.column(index), self._usual[index]
            rows = {0, *range(batch.size)[-_AT_THE_END:]}
            if index == self._labels[0] and not _SUMMARY_WORDS.isdisjoint(cells):  # as a subtotal
                rows = set(range(batch.size))
            odd = [row for row in sorted(rows) if usual and _shape(cells[row]) not in (usual, "digits")]
            named = [row for row in rows if cells[row] in _SUMMARY_WORDS]
            if usual != "digits" and len(named) > 1:  # a label, such as the rating "average"
                continue
            for row in sorted({*odd, *named})[: 2 * _AT_THE_END]:
                both = row in odd and row in named
                if both or self._holds_summary(batch, row, {*odd, *named}, total, count, 1 if row in named else 2):
                    name = self._table.names[index]
                    leave_out = f", or leave it out with `where={f'{name}!={cells[row]}'!r}`" if name else ""
                    cause = f"{batch.place(row)} looks like a summary of the other rows"
                    raise InputError(f"{cause}; remove it{leave_out}; {INDEPENDENT}")

    def check_last(self, batch: Batch, total: Fraction, count: int) -> None:
        """Where rows have no label, a summary is the last, and it takes more digits to tell it from chance."""
        if self._labels or self._column is None:
            return
        *others, last = [_float(cell, self._table.marks) for cell in batch.column(self._column)]
        figures = 1 if set(others) <= {0, 1} and 0 < last < 1 else 3
        if len({*others}) > 1 and self._holds_summary(batch, batch.size - 1, {batch.size - 1}, total, count, figures):
            cause = f"{batch.place(batch.size - 1)} looks like a summary of the other rows"
            raise InputError(f"{cause}; remove it; {INDEPENDENT}")

    def _holds_summary(self, batch: Batch, row: int, odd: set[int], total: Fraction, count: int, figures: int) -> bool:
        """Whether the row's value has that many significant figures, and is the others' mean or sum to its digits."""
        if self._column is None:
            return False
        cells, marks = batch.column(self._column), self._table.marks
        if not is_value(cells[row], marks):
            return False
        known = {cell: _float(cell, marks) for cell in set(cells)}
        others = [known[cell] for place, cell in enumerate(cells) if place not in odd and not math.isnan(known[cell])]
        whole, count, value = float(total) + sum(others), count + len(others), known[cells[row]]
        if value in (0, 1):  # any example may have such a value
            return figures == 1 and row == batch.size - 1 and count > 1 and whole == value
        if len(re.sub("[^0-9]", "", cells[row]).strip("0")) < figures:
            return False
        places = len(re.sub("[^0-9]", "", re.split("[.,]", cells[row] + ".")[1]))
        places += 2 if cells[row].endswith("%") else 0
        slack = max(1e-9 * abs(value), 0.51 * 10.0**-places if places > 1 else 0)  # 0.5 is taken to be exact
        return count > 1 and len(set(others)) > 1 and min(abs(whole - value), abs(whole / count - value)) <= slack


def _shape(cell: str) -> str:
    return "" if not cell else "digits" if cell.isdigit() or _DIGIT.search(cell) else "word"
