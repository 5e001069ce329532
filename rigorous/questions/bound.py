"""Limits on the true error from a count of errors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from .. import inputs
from ..arithmetic.enclosure import Enclosure
from ..errors import InputError
from ..formats.estimates import in_full
from ..formats.report import Report
from ..formats.wording import counted
from ..inputs import Number
from ..intervals.estimate import UNIT
from ..intervals.mean import LimitMethod, Method
from ..intervals.published import Rounded, as_written, counts_for
from .gates import Gates, has_one_limit, sides_for
from .one_model import MethodLimits, OneModel, every_method, gate_fields, interval_of
from .pipeline import Terms, basis_of, named_claims, of_counts
from .reading import Request


@dataclass(frozen=True, kw_only=True)
class ErrorBound(OneModel):
    """The true error is in [low.lower, high.upper] with confidence 1 − δ. The other attributes echo the arguments.

    Given `correct` or `accuracy`, the limits are on the true accuracy. The result is false if a gate was not passed.

    Attributes:
        low: The lower limit. With one side it is exactly 0 for an error.
        high: The upper limit. With one side it is exactly 1 for an accuracy.
        errors: The number of errors; the greatest that fits, given `accuracy`.
        correct_range: The least and the greatest number of correct answers that round to `accuracy`.
        comparison: A `MethodLimits` for each method, if `compare` was given.
        passes: Whether the limits prove every gate, if one was given.
        refuted: Whether the data show a gate's claim to be false. If neither holds, the claim is not yet shown.
    """

    errors: int
    correct: int | None = None
    accuracy: Fraction | None = None
    correct_range: tuple[int, int] | None = None

    def _report(self) -> Report:
        least, most = self.correct_range or (self.m - self.errors,) * 2
        rate = Fraction(most if self.higher_is_better else self.errors, self.m)
        centre = Enclosure.of_rational(rate if self.accuracy is None else self.accuracy, self.digits)
        seen = counted(most, "correct answer") if self.higher_is_better else counted(self.errors, "error")
        if least < most:
            seen = f"any count from ${least}$ to {seen}"
        data = self._grid(["m", "observed"], [([str(self.m), in_full(centre)], self.low.down(), self.high.up())])
        report = self._one_report(
            f"true {self.quantity}", f"{seen} in {counted(self.m, 'example')}", centre, None, data
        )
        return replace(report, values={**report.values, "Errors": str(self.errors)}) if least == most else report

    def _rows(self) -> Sequence[MethodLimits]:
        return self.comparison or [MethodLimits(self.method, self.low, self.high)]


def error_bound(
    errors: Number | None = None,
    m: Number | None = None,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    sides: int | None = None,
    models: Number = 1,
    method: LimitMethod | None = None,
    compare: bool = False,
    digits: Number | None = None,
    correct: Number | None = None,
    accuracy: Number | None = None,
    max_error: Number | None = None,
    min_score: Number | None = None,
    plus_minus: Number | None = None,
    looks: Number | None = None,
    anytime: bool = False,
    population: Number | None = None,
) -> ErrorBound:
    """Confidence limits on the true error, from a count of errors on a test set.

    The default method is that of Clopper and Pearson (1934).

    Args:
        errors: How many examples were wrong.
        m: The number of test examples.
        delta: The allowed probability δ that the limits miss the true error.
        confidence: In place of `delta`: δ = 1 − confidence. It is 95% by default.
        sides: 2 for both limits, or 1 for that on the bad side. The default is 2, but 1 for a gate on one limit.
        models: How many models were tried on these examples. δ is split between them.
        method: "exact" (the default, Clopper and Pearson's), "convex-order", "kl", "bernstein", "paper" or "hoeffding".
            "gaffke" gives the same limits as "exact".
        compare: Add the limits of every method.
        digits: How many significant digits to pin and to show. By default 12 are pinned, and a few shown.
        correct: In place of `errors`: how many examples were right. The limits are then on the accuracy.
        accuracy: Likewise, a published figure such as "86.4%". The limits cover every count that rounds to it.
        max_error: A gate: `passes` says whether the limits prove a true error of at most this.
        min_score: A gate for a true accuracy of at least this.
        plus_minus: A gate for both limits lying within this distance of the observed value.
        looks: The limits hold at each of this many sizes that were planned in advance, so the test may stop at any.
        anytime: The limits hold at every m at once, so the test may stop whenever it likes.
        population: The examples were drawn at random, without replacement, from this many.

    Returns:
        An `ErrorBound`.

    Assumes:
        The test examples are i.i.d., their number is fixed in advance, and the models are chosen without them.
        The method is chosen before the results are seen. With `looks` or `anytime`, m need not be fixed,
        and the examples must come in an order that is blind to their results.

    Raises:
        InputError: An argument is not valid, or is past a limit (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> error_bound(errors=312, m=10_000, delta=0.05, sides=1, models=50).high.up(3)
        '0.0370'
    """
    gates, compare = Gates.read(max_error, min_score, plus_minus, UNIT, accuracy), inputs.flag(compare, "compare")
    how = Method.read(
        method, sides_for(sides, has_one_limit(max_error, min_score, plus_minus)), looks, anytime, population
    )
    terms = Terms.read(delta, confidence, how, models, digits)
    if m is None or sum(given is not None for given in (errors, correct, accuracy)) != 1:
        raise InputError("give `m`, and exactly one of `errors`, `correct` and `accuracy`")
    m, metric = inputs.count(m, "m"), of_counts(errors is None, how)
    if accuracy is None:
        name, given = ("errors", errors) if correct is None else ("correct", correct)
        if (count := inputs.count(given, name, 0)) > m:
            raise InputError(f"{name} must be at most m = {m}, not {count}")
        rate, counts = Fraction(count, m), range(count, count + 1)
    elif compare or not how.is_default:
        raise InputError("`accuracy` takes the exact method alone; for another, or to compare them, give `correct`")
    else:
        rate, unit = as_written(accuracy)
        counts = counts_for(rate, unit, m, str(accuracy).strip())

    estimate_by, models = partial(Rounded, rate, counts, m), terms.model_count(1)
    estimate, budget = estimate_by(how), terms.budget.among(models)
    found = interval_of(estimate, metric, budget, terms.digits)
    return ErrorBound(
        low=found.low,
        high=found.high,
        m=m,
        errors=m - counts[0] if errors is None else counts[0],
        correct=None if correct is None else counts[0],
        accuracy=None if accuracy is None else rate,
        correct_range=None if accuracy is None else (counts[0], counts[-1]),
        comparison=every_method(estimate_by, metric, terms, budget) if compare else None,
        _claims=named_claims([({}, found)], metric),
        **gate_fields(gates, metric, estimate, budget),
        **basis_of([metric], estimate.method, terms, models, Request()),
    )
