"""Limits for a model from its results on each example."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import starmap
from typing import TYPE_CHECKING, Any

from .. import inputs
from ..arithmetic.enclosure import Enclosure
from ..certificates.intervals import tally_fields
from ..formats.estimates import in_full
from ..formats.report import Report, verbatim
from ..formats.wording import counted
from ..inputs import Number
from ..intervals.estimate import Estimate, Interval
from ..intervals.mean import LimitMethod, Method
from ..metrics.mean import PlainMean
from ..metrics.metric import size_of
from ..parallel import Progress
from .gates import Gates, has_one_limit, sides_for
from .one_model import MethodLimits, OneModel, every_method, gate_fields, interval_of
from .pipeline import Terms, basis_of, direction_of, groups_of, measure_one, named_claims
from .reading import Reading, Request, lists_reading_options

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class ColumnLimits:
    """The limits of one model.

    Attributes:
        low, high: The limits on its true value.
        mean: Its observed value.
        name: Its name, if it has one.
        count: How many of its values are 1, for a plain mean of 0-1 results.
    """

    low: Enclosure
    high: Enclosure
    mean: Enclosure
    name: str | None = None
    count: int | None = None


@dataclass(frozen=True, kw_only=True)
class MeanBound(OneModel):
    """The true value is in [low.lower, high.upper] with confidence 1 − δ. It is false if a gate was not passed.

    Attributes:
        low, high: The limits for `column`. With one side, `low` of a loss or `high` of a score is the end of the range.
        mean: The observed value of `column`.
        m: The number of examples.
        rows: The number of rows used: more than m where they were averaged by id.
        columns: A `ColumnLimits` for each model. They all hold at once.
        column: The name of the model that did best.
        comparison: A `MethodLimits` for each method, if `compare` was given.
        passes: Whether the limits of `column` prove every gate, if one was given.
        refuted: Whether the data show a gate's claim to be false. If neither holds, the claim is not yet shown.
        values, counts: The distinct values of `column` and their counts, where Gaffke's limits can have a certificate.
    """

    mean: Enclosure
    rows: int
    columns: tuple[ColumnLimits, ...]
    column: str | None = None
    truth: str | None = None
    id_column: tuple[str, ...] | None = None
    values: tuple[Fraction, ...] | None = None
    counts: tuple[int, ...] | None = None

    def _report(self) -> Report:
        subject = f"true {'average ' if self.averaged else ''}{self.quantity}" + (
            "" if self.column is None else f" ({verbatim(self.column)})"
        )
        examples = counted(self.m, "example") + self._which_examples()
        count = next(column.count for column in self.columns if column.name == self.column)
        if count is None:
            seen = examples
        else:
            noun = {"accuracy": "correct answer", "error": "error"}.get(self.metric, "one")
            seen = f"{counted(count, noun)} in {examples}"
        shown, full = [], []
        for own in self.columns:
            name, figures = verbatim(own.name or ""), self._figures(own.low, own.high, own.mean)
            shown.append(([name, figures.nearest(own.mean)], figures.down(own.low), figures.up(own.high)))
            full.append(([name, in_full(own.mean)], own.low.down(), own.high.up()))
        grid, data = self._grid(["column", "observed"], shown), self._grid(["column", "observed"], full)
        if len(self.columns) == 1:
            return self._one_report(subject, seen, self.mean, None, data)
        best = f"It did best of the ${len(self.columns)}$ columns, whose limits all hold at once."
        return self._one_report(subject, seen, self.mean, grid, data, best)

    def _rows(self) -> Sequence[ColumnLimits | MethodLimits]:
        return self.comparison or self.columns


@lists_reading_options
def mean_bound(
    data: Any = None,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    metric: str | None = None,
    method: LimitMethod | None = None,
    compare: bool = False,
    sides: int | None = None,
    models: Number | None = None,
    digits: Number | None = None,
    max_error: Number | None = None,
    min_score: Number | None = None,
    plus_minus: Number | None = None,
    looks: Number | None = None,
    anytime: bool = False,
    population: Number | None = None,
    progress: Progress | None = None,
    **reading: "Unpack[Reading]",
) -> MeanBound:
    """Confidence limits on a model's true mean, or on another metric, from one result for each test example.

    The default method is that of Gaffke (2005), which on 0-1 results is that of Clopper and Pearson (1934). Several
    columns are several models, and δ is split between them. The values never choose the method.

    Args:
        data: A sequence, an array, a data frame, a dict of columns, a file, or a list of files that are the parts of
            one test set.
        delta: The allowed probability δ that the limits miss the true value.
        confidence: In place of `delta`: δ = 1 − confidence. It is 95% by default.
        metric: What to measure, if not the plain mean: "accuracy", "error", "precision", "recall", "f1", "macro-f1",
            "balanced-accuracy", "auc", "mae", "rmse", "median", or "pass@K" or "pass^K" with a number for K.
        method: "gaffke", "convex-order", "kl", "bernstein" or "hoeffding"; for 0-1 results also "exact" or "paper".
        compare: Add the limits of every method.
        sides: 2 for both limits, or 1 for that on the bad side. The default is 2, but 1 for a gate on one limit.
        models: How many models were tried in all, if more than are given.
        digits: How many significant digits to pin and to show. By default 12 are pinned, and a few shown.
        max_error: A gate: `passes` says whether the limits prove a true error or loss of at most this.
        min_score: A gate for a true accuracy or score of at least this.
        plus_minus: A gate for both limits lying within this distance of the observed value.
        looks: The limits hold at each of this many sizes that were planned in advance, so the test may stop at any.
        anytime: The limits hold at every m at once, so the test may stop whenever it likes.
        population: For 0-1 results: the examples were drawn at random, without replacement, from this many.
        progress: Called with the number of bytes read and the number in all.

    Returns:
        A `MeanBound`.

    Assumes:
        The test examples are i.i.d., their number is fixed in advance, and the models are chosen without them.
        The method and the range are chosen before the results are seen. With `looks` or `anytime`, m need not be
        fixed, and the examples must come in an order that is blind to their results.

    Raises:
        InputError: An argument or the file is not valid, or is past a limit (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> mean_bound([0, 0, 1, 0] * 25, sides=1).high.up(3)
        '0.332'
        >>> mean_bound([0.5, 0, 0.25, 0.25] * 25, sides=1, loss="bounded").high.up(3)
        '0.289'
    """
    request, compare = Request.of(data, reading), inputs.flag(compare, "compare")
    how = Method.read(
        method, sides_for(sides, has_one_limit(max_error, min_score, plus_minus)), looks, anytime, population
    )
    terms = Terms.read(delta, confidence, how, models, digits)
    terms.model_count(len(request.selection.columns))  # before a long read
    measured = measure_one(request, metric, how, False, progress)
    gates, scores = Gates.read(max_error, min_score, plus_minus, measured.span), measured.scores

    groups = groups_of(scores).values()
    columns = {name: [own[name] for own in groups] for name in scores.columns}
    estimates = {name: measured.estimate(own) for name, own in columns.items()}
    pick = max if len(estimates) > 1 and direction_of(measured) else min
    best, models = pick(estimates, key=lambda name: estimates[name].centre), terms.model_count(len(estimates))
    budget = terms.budget.among(models)
    found = {name: interval_of(estimate, measured, budget, terms.digits) for name, estimate in estimates.items()}
    is_count = isinstance(measured, PlainMean) and scores.zero_one and not scores.average

    def limits_of(name: str, own: Interval) -> ColumnLimits:
        count = int(estimates[name].centre * size_of(columns[name])) if is_count else None
        return ColumnLimits(low=own.low, high=own.high, mean=own.observed, name=name or None, count=count)

    def estimate_by(other: Method) -> Estimate:
        return type(measured)(measured.name, scores, other).estimate(columns[best])

    return MeanBound(
        low=found[best].low,
        high=found[best].high,
        mean=found[best].observed,
        m=size_of(columns[best]),
        rows=scores.rows,
        columns=tuple(starmap(limits_of, found.items())),
        column=best or None,
        truth=request.selection.truth,
        id_column=request.selection.id_columns or None,
        comparison=every_method(estimate_by, measured, terms, budget) if compare else None,
        _claims=named_claims([({"name": name}, own) for name, own in found.items()], measured),
        **(tally_fields(found[best].claims) if measured.name in ("mean", "accuracy", "error") else {}),
        **gate_fields(gates, measured, estimates[best], budget),
        **basis_of([measured], estimates[best].method, terms, models, request),
    )
