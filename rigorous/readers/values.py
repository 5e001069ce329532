"""Columns of results, as labels or as integers over a denominator. None stands for a missing result."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from flint import fmpq

from .. import caps
from ..arithmetic.balls import to_fmpq
from ..errors import InputError, LimitError
from ..inputs import exact_text, quote
from .cells import MISSING, decimal_numerators, value_of
from .labels import label_of, loose_key
from .numbers import Marks
from .selection import Selection
from .table import Batch, Table

_KINDS_KEPT = 4096  # of cells. Most files have few, which are read once each.
_POINTS, _SHARES = 100, 5  # in a range that reaches the first, 30% is 30; in one that ends by the second, it is 0.3
_COUNT_IT = "`missing='wrong'` counts that as a failure, and `missing='skip'` leaves the example out"


def _read_each(table: Table, batch: Batch, index: int, read: Callable[[str], Any]) -> dict[str, Any]:
    found = {}
    for cell in dict.fromkeys(batch.used(index, table.names[index])):
        try:
            found[cell] = read(cell)
        except InputError as error:
            name, place = table.names[index], batch.place(batch.column(index).index(cell))
            raise type(error)(f"{place}: {quote(name) if name else 'the value'} {str(error).strip()}") from None
    return found


def items_of(cell: str) -> list[str]:
    """The values in a list such as `[1, 0]`. Any other cell is one value."""
    if cell[:1] == "[" and cell[-1] == "]":
        return [item.strip("'\"") for item in re.split(r"\s*,\s*|\s+", cell[1:-1].strip())]
    return [cell]


class Labels:
    def __init__(self, selection: Selection, is_truth: bool) -> None:
        self.outcomes: list[Any] = []
        self._words, self._known = dict(selection.values), dict[str, str | None]()
        self._marks: Marks = "plain"
        self._may_lack = selection.missing == "skip" or (selection.missing == "wrong" and not is_truth)
        self._advice = "`missing='skip'` leaves the example out" if is_truth else _COUNT_IT

    def add(self, table: Table, batch: Batch, index: int) -> None:
        if table.marks != self._marks or len(self._known) > _KINDS_KEPT:
            self._known, self._marks = {}, table.marks
        if not self._known.keys() >= set(batch.column(index)):
            self._known |= _read_each(table, batch, index, self._read)
        self.outcomes += map(self._known.__getitem__, batch.column(index))

    def _read(self, cell: str) -> str | None:
        label = self._words.get(cell, cell)
        if label not in MISSING or self._words.get(label) == label:
            return label_of(label, self._marks)
        if not self._may_lack:
            named = f" ({label}); if it is a label, say `values={f'{label}={label}'!r}`" if label else ""
            raise InputError(f"is missing{named}; {self._advice}")
        return None


class Numbers:
    """Refuses values outside the span, if there is one, and with `zero_one` those between 0 and 1."""

    def __init__(self, selection: Selection, span: tuple[Fraction, Fraction] | None, zero_one: bool) -> None:
        self.outcomes: list[Any] = []
        self.denominator, self.has_lists, self.zero_one = 1, False, zero_one
        self.total = 0  # of the outcomes
        self._selection, self._span = selection, span
        self._ends = span and (to_fmpq(span[0]), to_fmpq(span[1]))
        self._words = {loose_key(word): number for word, number in selection.values}
        self._known: dict[str, int | None] = {}
        self._marks: Marks = "plain"

    def add(self, table: Table, batch: Batch, index: int) -> None:
        if table.marks != self._marks or len(self._known) > _KINDS_KEPT:
            self._known, self._marks = {}, table.marks
        cells = batch.column(index)
        try:
            found = list(map(self._known.__getitem__, cells))
        except KeyError:
            found = self._decimals(cells) or self._one_by_one(table, batch, index)
        self.outcomes += found
        self.total += sum(filter(None, found))

    def widen(self, denominator: int) -> None:
        """Make the denominator a multiple of this one."""
        factor = math.lcm(self.denominator, denominator) // self.denominator
        bits = (self.denominator * factor).bit_length()
        if bits > caps.MAX_SUM_BITS or bits * len(self.outcomes) > caps.MAX_DISTINCT_BITS:
            raise LimitError(f"the values' common denominator needs {bits} bits, which is too many; write decimals")
        if factor > 1:
            self.outcomes = [outcome and outcome * factor for outcome in self.outcomes]
            self.denominator, self.total, self._known = self.denominator * factor, self.total * factor, {}

    def _decimals(self, cells: list[str]) -> list[int | None]:
        """A million distinct decimals need a quicker way than the general one. Empty where it does not apply."""
        if self.zero_one or self._words or not (found := decimal_numerators(cells, self._marks)):
            return []
        numerators, denominator = found
        least, most = (end * denominator for end in self._span) if self._span else (0, math.inf)
        if (least > 0 and min(numerators) < least) or max(numerators) > most:
            return []
        self.widen(denominator)
        factor = self.denominator // denominator
        return [*numerators] if factor == 1 else [numerator * factor for numerator in numerators]

    def _one_by_one(self, table: Table, batch: Batch, index: int) -> list[int | None]:
        read = self._mean if any(table.names) else self._single  # bare lists are more likely rows of a matrix
        values = _read_each(table, batch, index, read)
        self.widen(math.lcm(*{int(value.q) for value in values.values() if value is not None}))
        for cell, value in values.items():
            self._known[cell] = None if value is None else int(value.p) * (self.denominator // int(value.q))
        return list(map(self._known.__getitem__, batch.column(index)))

    def _mean(self, cell: str) -> fmpq | None:
        items = items_of(cell)
        if len(items) == 1:
            return self._single(items[0])
        self.has_lists = True
        values = list(map(self._single, items))
        if any(value is None for value in values):
            raise InputError(f"is {quote(cell)}, a list in which a value is missing")
        return sum(filter(None, values), fmpq(0)) / len(values)

    def _single(self, cell: str) -> fmpq | None:
        word = self._words.get(loose_key(label_of(cell, self._marks))) if self._words else None
        if (cell if word is None else word) in MISSING or (word is None and cell == "None"):
            if self._selection.missing is None:
                raise InputError(f"is missing ({cell}); {_COUNT_IT}" if cell else f"is missing; {_COUNT_IT}")
            return None
        try:
            value = value_of(cell, self._marks) if word is None else value_of(word, "plain")
        except InputError as error:
            if not cell[0].isalpha():
                raise
            raise type(error)(f"{error}; say what words stand for, as in `values='C=1,I=0'`") from None
        if self._ends and cell.endswith("%") and word is None and self._ends[1] > _SHARES:
            if self._ends[1] < _POINTS:
                raise InputError(f"is {quote(cell)}, which in this range may be {value * 100} or {value}; drop the %")
            value *= 100
        if self._span and self._ends and not self._ends[0] <= value <= self._ends[1]:
            raise InputError(
                f"is {quote(cell)}, outside [{', '.join(map(exact_text, self._span))}]; if it stands for a missing "
                f"result, say `values={f'{cell}=NA'!r}`; otherwise give the possible values with `range=(A, B)`"
            )
        if self.zero_one and value.q != 1:
            raise InputError(f"is {quote(cell)}, neither 0 nor 1; for values between them use `loss='bounded'`")
        return value
