"""Exact limits for each pair of a size and a count of errors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from .. import caps, inputs
from ..arithmetic.enclosure import Enclosure
from ..certificates.assembly import claim_of
from ..certificates.lists import Item, list_certificate
from ..errors import InputError
from ..formats.report import Grid, Report
from ..formats.result import Result
from ..formats.wording import assumptions, confidence_of, counted
from ..inputs import Number, exact_text
from ..parallel import Progress, Workers, run_all
from .bound import error_bound
from .planning import with_shared_docs
from .table import Axis, check_cells, counts_in

_SHOWN_DIGITS = 3  # of the smallest upper limit


@dataclass(frozen=True)
class LimitCell:
    """After `errors` errors in `m` examples, the true error is in [low.lower, high.upper]."""

    m: int
    errors: int
    low: Enclosure
    high: Enclosure


@dataclass(frozen=True, kw_only=True)
class LimitTable(Result):
    """Clopper and Pearson's limits. The other attributes echo the arguments.

    Attributes:
        cells: A `LimitCell` for each pair with errors ≤ m, row by row: m changes slowest.
    """

    m: tuple[int, ...]
    errors: tuple[int, ...]
    delta: Fraction
    sides: int
    models: int
    cells: tuple[LimitCell, ...]
    digits: int | None = None

    def _report(self) -> Report:
        confidence, both, shown = confidence_of(self.delta), self.sides == 2, {}
        places = _SHOWN_DIGITS - 1 - min(cell.high.upper.adjusted() for cell in self.cells)
        for cell in self.cells:
            low, high = cell.low.down(), cell.high.up()
            if self.digits is None:  # the same decimals throughout, so that the columns line up
                units = math.floor(Fraction(low) * 10**places), math.ceil(Fraction(high) * 10**places)
                low, high = (format(Decimal(f"{count}e-{places}"), "f") for count in units)
            shown[cell.m, cell.errors] = f"[{low}, {high}]" if both else high
        terms = {"delta": exact_text(self.delta), "sides": str(self.sides), "models": str(self.models)}
        listed = [[str(c.m), str(c.errors), c.low.down(), c.high.up(), *terms.values()] for c in self.cells]
        name = "Exact two-sided limits" if both else "Exact one-sided upper limits"
        models = "" if self.models == 1 else f", for {counted(self.models, 'model')}"
        return Report(
            headline=f"{name} on the true error, with confidence {confidence}{models}",
            claim=f"After so many errors in $m$ examples, the true error is {'within' if both else 'at most'} the "
            f"entry, with confidence {confidence}. The limits are Clopper and Pearson's, rounded outward.",
            assumptions=assumptions("zero-one", self.models),
            grid=Grid(
                ["$m$ \\ errors", *map(str, self.errors)],
                [[str(m), *(shown.get((m, errors), "-") for errors in self.errors)] for m in self.m],
            ),
            data=Grid(["m", "errors", "low", "high", *terms], listed),
        )

    def _rows(self) -> Sequence[LimitCell]:
        return self.cells

    def certificate(self) -> dict[str, Any]:
        table: dict[str, Any] = self.to_dict() | {"loss": "zero-one"}
        terms = claim_of("bound", table, ("delta", "sides", "models", "loss"))
        return list_certificate([Item(f"m = {c['m']}, errors = {c['errors']}", terms | c) for c in table["cells"]])


@with_shared_docs
def limit_table(
    m: Axis,
    errors: Axis,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    sides: int = 2,
    models: Number = 1,
    digits: Number | None = None,
    jobs: Number | None = 1,
    executor: Workers | None = None,
    progress: Progress | None = None,
) -> LimitTable:
    """The limits of `error_bound` (Clopper and Pearson, 1934) for each m and each count of errors.

    Args:
        m: The rows: a number, an iterable, "20,50" or "start:stop:step" with stop included.
        errors: The columns, likewise.
        delta: The allowed probability δ that the limits miss the true error.
        confidence: In place of `delta`: δ = 1 − confidence. It is 95% by default.
        sides: 2 for both limits, or 1 for the upper one.
        models: How many models are tried on one test set. δ is split between them.
        digits: How many significant digits to pin and to show. By default 12 are pinned, and a few shown.
        {workers}

    Returns:
        A `LimitTable`.

    {assumes and raises}

    Example:
        >>> [cell.high.up(3) for cell in limit_table(m="20,100", errors=4).cells]
        ['0.437', '0.0993']
    """
    sizes, counts = counts_in(m, "m", 1), counts_in(errors, "errors", 0)
    check_cells(sizes, counts)
    if not (pairs := [(size, count) for size in sizes for count in counts if count <= size]):
        raise InputError("every count of errors is above every m")
    terms: dict[str, Any] = {
        "delta": inputs.risk_of_test(delta, confidence),
        "sides": inputs.choice(sides, "sides", (1, 2)),
        "models": inputs.count(models, "models", 1, caps.MAX_MODELS),
        "digits": None if digits is None else inputs.digit_count(digits),
    }
    cells = run_all(partial(_cell, terms), pairs, jobs, executor, progress)
    return LimitTable(m=sizes, errors=counts, cells=tuple(cells), **terms)


def _cell(terms: dict[str, Any], pair: tuple[int, int]) -> LimitCell:
    bound = error_bound(m=pair[0], errors=pair[1], **terms)
    return LimitCell(*pair, bound.low, bound.high)
