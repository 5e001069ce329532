"""The least sizes of tests, by the error rate to show, the errors allowed and the confidence."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from .. import caps, inputs
from ..certificates.lists import Item, list_certificate
from ..formats.report import Grid, Report
from ..formats.result import Result
from ..formats.wording import assumptions, counted, percentage
from ..inputs import Number, exact_text
from ..parallel import Progress, Workers, run_all
from ..plans.demonstration import Model, least_demonstration
from .planning import with_shared_docs
from .table import Axis, check_cells, counts_in, risks_in


@dataclass(frozen=True)
class PlanCell:
    """With at most `errors` errors, `least` examples or more show a true error below `max_error`, at the risk δ."""

    max_error: Fraction
    errors: int
    delta: Fraction
    least: int


@dataclass(frozen=True, kw_only=True)
class PlanTable(Result):
    """The sizes of `demonstration_size`. The other attributes echo the arguments.

    Attributes:
        cells: A `PlanCell` for each entry, row by row: δ changes slowest, and the errors fastest.
    """

    max_error: tuple[Fraction, ...]
    errors: tuple[int, ...]
    delta: tuple[Fraction, ...]
    models: int
    cells: tuple[PlanCell, ...]

    def _report(self) -> Report:
        several, rows = len(self.delta) > 1, dict[str, list[str]]()
        for cell in self.cells:
            label = _percent(cell.max_error) + (f" at {_percent(1 - cell.delta)}" if several else "")
            rows.setdefault(label, [label]).append(str(cell.least))
        corner = "error rate at confidence \\ errors" if several else "error rate \\ errors"
        confidence = "" if several else f", with confidence {_percent(1 - self.delta[0])}"
        models = "" if self.models == 1 else f", for {counted(self.models, 'model')}"
        listed = [[exact_text(value) for value in (*astuple(cell), self.models)] for cell in self.cells]
        return Report(
            headline=f"Least sizes of a test that shows an error rate{confidence}{models}",
            claim="Each entry is the least $m$ at which a test with at most so many errors shows a true error below "
            "the row's rate. Every larger $m$ does too. Fix the errors allowed before the test.",
            assumptions=assumptions("zero-one", self.models),
            grid=Grid([corner, *map(str, self.errors)], list(rows.values())),
            data=Grid(["max_error", "errors", "delta", "least", "models"], listed),
        )

    def _rows(self) -> Sequence[PlanCell]:
        return self.cells

    def certificate(self) -> dict[str, Any]:
        terms = {"kind": "demonstrate", "models": self.models, "loss": "zero-one"}
        name = "max_error = {max_error}, errors = {errors}, delta = {delta}"
        return list_certificate([Item(name.format(**cell), terms | cell) for cell in self.to_dict()["cells"]])


def _percent(share: Fraction) -> str:
    return f"{figures}%" if (figures := percentage(share)) else exact_text(share)


@with_shared_docs
def plan_table(
    max_error: Axis,
    errors: Axis = 0,
    delta: Axis = None,
    *,
    confidence: Axis = None,
    models: Number = 1,
    jobs: Number | None = 1,
    executor: Workers | None = None,
    progress: Progress | None = None,
) -> PlanTable:
    """The least size of a test that shows each error rate, for each count of errors allowed and each confidence.

    Args:
        max_error: The error rates: a number, an iterable, "1%,5%" or "start:stop:step" with stop included.
        errors: The errors that the test allows, likewise.
        delta: Likewise, the allowed probabilities δ of passing a model whose true error is `max_error` or more.
        confidence: In place of `delta`: each δ is 1 − confidence. It is 95% by default.
        models: How many models the guarantee covers at once. δ is split between them.
        {workers}

    Returns:
        A `PlanTable`.

    {assumes and raises}

    Example:
        >>> [cell.least for cell in plan_table(max_error="1%,5%,10%").cells]
        [299, 59, 29]
    """
    rates, counts = inputs.number_list(max_error, "max_error", inputs.open_probability), counts_in(errors, "errors", 0)
    deltas = risks_in(delta, confidence) or (inputs.USUAL_RISK,)
    inputs.risk_of_test(*((max(deltas), None) if confidence is None else (None, 1 - max(deltas))))
    check_cells(rates, counts, deltas)
    models = inputs.count(models, "models", 1, caps.MAX_MODELS)
    cells = run_all(partial(_cell, models), list(product(deltas, rates, counts)), jobs, executor, progress)
    return PlanTable(max_error=rates, errors=counts, delta=deltas, models=models, cells=tuple(cells))


def _cell(models: int, place: tuple[Fraction, Fraction, int]) -> PlanCell:
    delta, rate, errors = place
    return PlanCell(rate, errors, delta, least_demonstration(errors, Model(rate), delta / models))
