"""Limits on the true error from a count of errors, and the words that `mean_bound` shares with it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, TypeVar

from .. import inputs
from ..arithmetic.enclosure import Enclosure, round_down, round_up
from ..certificates.assembly import assemble, check_countable, claim_of, no_certificate
from ..errors import InputError
from ..formats.report import Grid, Report
from ..formats.result import Result
from ..formats.wording import assumptions, confidence_of, counted, drawn_from, mistaken_confidence
from ..inputs import Number, decimal_text, exact_text
from ..intervals.methods import METHODS, UNIT, LimitMethod, LimitOptions, MethodLimits, comparison, limits_of
from ..intervals.published import as_written, counts_for
from ..intervals.sample import Sample
from .gates import Gates

_METHODS = {
    "exact": "the Clopper–Pearson method",
    "convex-order": "the convex-order bound",
    "kl": "Hoeffding's KL bound",
    "bernstein": "the empirical Bernstein bound",
    "paper": "the worst-case bound of Jaworski",
    "hoeffding": "Hoeffding's inequality",
    "gaffke": "Gaffke's method",
}
_USUAL_DIGITS = 12
_LEAST_IN_PERCENT = Decimal("1e-8")

Limits = TypeVar("Limits", bound="MeanLimits")


@dataclass(frozen=True, kw_only=True)
class MeanLimits(Gates, LimitOptions, Result):
    """What limits from a count and from a file have in common."""

    low: Enclosure
    high: Enclosure
    m: int
    comparison: tuple[MethodLimits, ...] | None = None
    passes: bool | None = None

    def _is_score(self) -> bool:
        raise NotImplementedError

    def _centre(self) -> Enclosure:
        """The observed mean, or the published one."""
        raise NotImplementedError

    def _stated(self) -> tuple[bool, bool]:
        """Whether the lower limit and the upper limit were asked for."""
        return self.sides == 2 or self._is_score(), self.sides == 2 or not self._is_score()

    def _judged(self: Limits, gates: Gates, span: tuple[Fraction, Fraction] = UNIT) -> Limits:
        gates._check_gates(span, self.loss == "zero-one", self._is_score(), self.sides)
        verdicts = gates._verdicts(self.low, self.high, self._centre(), self._is_score())
        return replace(self, **asdict(gates), passes=all(proved for _, proved in verdicts)) if verdicts else self

    def _finished(self, report: Report) -> Report:
        """With the observed value, the verdict on each gate, and the name of a sharper method."""
        centre = self._centre()
        seen = observed(centre, self._in_percent())
        verdicts = self._verdicts(self.low, self.high, centre, self._is_score())
        judged = [
            f"{'Passed: with that confidence, this proves' if proved else 'Not passed: this does not prove'} {claim}."
            for claim, proved in verdicts
        ]
        sharper = self.loss == "bounded" and self.method != "gaffke" and self.comparison is None
        return replace(
            report,
            headline=f"{report.headline} (observed: ${seen}$)" + ("; gate not passed" if self.passes is False else ""),
            claim=" ".join([report.claim, *judged]),
            notes=[
                *report.notes,
                *["The sharper method is --method gaffke; choose it before you see its limits."] * sharper,
            ],
        )

    def to_latex(self, macros: str | None = None) -> str:
        """A sentence or a table, with the limits rounded outward to a few digits; or macros, with every digit."""
        return Result.to_latex(_readable(self) if macros is None and self.digits == _USUAL_DIGITS else self, macros)

    def render(self, format: str) -> str:
        """The result as "text", "json", "latex", "csv" or "markdown"."""
        return self.to_latex() if format == "latex" else super().render(format)

    def _count_certificate(self, errors: int) -> dict[str, Any]:
        """The claim is about the error, so limits on the accuracy are taken from 1, exactly."""
        if self.method not in ("exact", "gaffke"):
            raise no_certificate(f"the method {self.method}")
        check_countable(min(errors, self.m - errors), "errors")
        fields = self._claim_fields() | {"errors": errors}
        if self._is_score():
            fields |= {"low": _complement(self.high), "high": _complement(self.low)}
        names = "errors", "m", "delta", "sides", "models", "loss", "low", "high"
        return assemble(claim_of("bound", fields, names), dict)

    def _between(self, low: str, high: str) -> str:
        lower, upper = self._stated()
        if lower and upper:
            return f"between ${low}$ and ${high}$"
        return f"at least ${low}$" if lower else f"at most ${high}$"

    def _full_limits(self) -> str:
        limits = self._between(self.low.down(), self.high.up())
        method = "Ville's inequality" if self.anytime else "the hypergeometric tail" if self.population else None
        when = " at every $m$ at once" if self.anytime else " over all the looks" if self.looks else ""
        return f"{limits} with confidence {confidence_of(self.delta)}{when}, by {method or _METHODS[self.method]}"

    def _sample(self) -> str:
        return drawn_from(self.population, self.looks, self.anytime)

    def _claim_fields(self) -> dict[str, Any]:
        """A certificate's `models` is the number of ways in which δ is split, so it counts the looks too."""
        require_plain_sample(self.anytime, self.population)
        return self.to_dict() | {"models": self._shares}

    def _in_percent(self) -> bool:
        """The headline gives rates as percentages, unless one of them would need an exponent."""
        shown = self.low.lower, self.high.upper, self._centre().lower
        return self.loss == "zero-one" and not any(0 < rate < _LEAST_IN_PERCENT for rate in shown)

    def _short_limits(self, mean: Fraction) -> str:
        """Three digits, or as many as show the distance from the observed mean to two."""
        ends, percent = [], self._in_percent()
        for end, outward in ((self.low.lower, round_down), (self.high.upper, round_up)):
            gap = round_down(abs(Fraction(end) - mean), 1)
            digits = min(self.digits, max(3, end.adjusted() - gap.adjusted() + 2 if gap else 3))
            sign, figures, exponent = outward(end, digits).as_tuple()
            shown = Decimal((sign, figures, int(exponent) + 2 * percent))
            ends.append((decimal_text(shown) if end else "0") + "%" * percent)
        return self._between(*ends)

    def _grid(self, header: list[str], rows: Sequence[tuple[list[str], Enclosure, Enclosure]]) -> Grid:
        lower, upper = self._stated()
        return Grid(
            header + ["low"] * lower + ["high"] * upper,
            [cells + [low.down()] * lower + [high.up()] * upper for cells, low, high in rows],
        )

    def _comparison(self) -> Grid | None:
        if self.comparison is None:
            return None
        return self._grid(["method"], [([found.method], found.low, found.high) for found in self.comparison])

    def _cautions(self) -> list[str]:
        warnings = mistaken_confidence(self.delta)
        if self.comparison is not None:
            warnings.append("Each row holds for a method chosen in advance. The best of several rows need not hold.")
            shown = {found.method for found in self.comparison}
            absent = [method for method in METHODS[self.loss] if method not in shown]
            warnings += [f"Method {method} was left undecided." for method in absent if method != "gaffke"]
            if "gaffke" in absent:  # it may be past a limit, or newer than a stored result
                warnings.append("Method gaffke has no row here. Asked for alone, it gives its limits or says why not.")
        return warnings

    def _values(self) -> dict[str, str]:
        return {"Low": self.low.down(), "High": self.high.up(), "M": str(self.m), "Delta": exact_text(self.delta)}


def observed(mean: Enclosure, percent: bool = False, digits: int = 6) -> str:
    """An observed mean, which is no bound, rounded to nearest. A percentage has four digits."""
    value = mean.lower.as_integer_ratio() if mean.exact is None else mean.exact.as_integer_ratio()
    top, bottom, digits = value[0] * (100 if percent else 1), value[1], 4 if percent else digits
    # Only an accuracy that is exactly 100% may look so.
    while (shown := Context(digits).divide(top, bottom)) == 100 and percent and top != 100 * bottom:
        digits += 1
    return decimal_text(shown) + "%" * percent


def require_plain_sample(anytime: object, population: object) -> None:
    if anytime or population is not None:
        raise no_certificate("limits that hold at any time" if anytime else "a finite population")


def _readable(limits: Any) -> Any:
    """The same, printing three digits of each limit, or as many as show the distance between the two."""
    width = round_down(Fraction(limits.high.upper) - Fraction(limits.low.lower), 1)
    changes: dict[str, Any] = {}
    for name in ("low", "high"):
        end = getattr(limits, name)
        changes[name] = replace(end, digits=min(end.digits, max(3, end.upper.adjusted() - width.adjusted() + 2)))
    for name in ("comparison", "columns"):
        if getattr(limits, name, None):
            changes[name] = tuple(map(_readable, getattr(limits, name)))
    return replace(limits, **changes)


def _complement(value: Enclosure) -> dict[str, str]:
    ends = {"lower": exact_text(1 - Fraction(value.upper)), "upper": exact_text(1 - Fraction(value.lower))}
    return ends if value.exact is None else {**ends, "exact": str(1 - value.exact)}


@dataclass(frozen=True, kw_only=True)
class ErrorBound(MeanLimits):
    """The true error is in [low.lower, high.upper] with confidence 1 − δ. The other attributes echo the arguments.

    Given `correct` or `accuracy`, the limits are on the true accuracy.

    Attributes:
        low: The lower limit. With one side it is exactly 0 for an error.
        high: The upper limit. With one side it is exactly 1 for an accuracy.
        errors: The number of errors; the greatest that fits, given `accuracy`.
        correct_range: The least and the greatest number of correct answers that round to `accuracy`.
        comparison: A `MethodLimits` for each method, if `compare` was given.
        passes: Whether the limits prove every gate, if one was given.
    """

    errors: int
    correct: int | None = None
    accuracy: Fraction | None = None
    correct_range: tuple[int, int] | None = None

    def _is_score(self) -> bool:
        return self.correct is not None or self.accuracy is not None

    def _observed_rate(self) -> Fraction:
        if self.accuracy is not None:
            return self.accuracy
        return Fraction(self.errors if self.correct is None else self.correct, self.m)

    def _centre(self) -> Enclosure:
        return Enclosure.of_rational(self._observed_rate(), self.digits)

    def _report(self) -> Report:
        short = self._short_limits(self._observed_rate())
        subject = "true accuracy" if self._is_score() else "true error"
        least, most = self.correct_range or (self.m - self.errors,) * 2
        seen = counted(most, "correct answer") if self._is_score() else counted(self.errors, "error")
        if least < most:
            seen = f"any count from ${least}$ to {seen}"
        cells = [str(self.m), observed(self._centre(), digits=self.digits)]
        report = Report(
            headline=f"{subject} {short}, with confidence {confidence_of(self.delta)}",
            claim=f"Given {seen} in {counted(self.m, 'example')}, the {subject} is {self._full_limits()}.",
            assumptions=assumptions("zero-one", self.models, sample=self._sample()),
            warnings=self._cautions(),
            grid=self._comparison(),
            data=self._comparison() or self._grid(["m", "observed"], [(cells, self.low, self.high)]),
            values={**self._values(), **({"Errors": str(self.errors)} if least == most else {})},
        )
        return self._finished(report)

    def _rows(self) -> Sequence[MethodLimits]:
        return self.comparison or [MethodLimits(self.method, self.low, self.high)]

    def certificate(self) -> dict[str, Any]:
        if self.correct_range is not None and self.correct_range[0] < self.correct_range[1]:
            raise no_certificate("an accuracy that several counts round to; give `correct`")
        return self._count_certificate(self.errors)


def error_bound(
    errors: Number | None = None,
    m: Number | None = None,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    sides: int = 2,
    models: Number = 1,
    method: LimitMethod | None = None,
    compare: bool = False,
    digits: Number = 12,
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

    Args:
        errors: How many examples were wrong.
        m: The number of test examples.
        delta: The allowed probability δ that the limits miss the true error.
        confidence: In place of `delta`: δ = 1 − confidence.
        sides: 2 for both limits, or 1 for the upper limit alone.
        models: How many models were tried on these examples. δ is split between them.
        method: "exact" (the default, Clopper and Pearson's), "convex-order", "kl", "bernstein", "paper" or "hoeffding".
            "gaffke" gives the same limits as "exact".
        compare: Add the limits of every method.
        digits: How many significant digits to pin.
        correct: In place of `errors`: how many examples were right. The limits are then on the accuracy.
        accuracy: Likewise, a published figure such as "86.4%". The limits cover every count that rounds to it.
        max_error: A gate: `passes` says whether the limits prove a true error or mean loss of at most this.
        min_score: A gate for a true accuracy or mean score of at least this.
        plus_minus: A gate for both limits lying within this distance of the observed value.
        looks: The limits hold at each of this many sizes that were planned in advance, so the test may stop at any.
        anytime: For 0-1 results: the limits hold at every m at once, so the test may stop whenever it likes.
        population: For 0-1 results: the examples were drawn at random, without replacement, from this many.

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
    options = LimitOptions.parse(inputs.risk(delta, confidence), sides, models, "zero-one", method, digits)
    gates, compare = Gates.read(max_error, min_score, plus_minus), inputs.flag(compare, "compare")
    options = options.sampled(looks, anytime, population, compare)
    if m is None or sum(given is not None for given in (errors, correct, accuracy)) != 1:
        raise InputError("give `m`, and exactly one of `errors`, `correct` and `accuracy`")
    m = inputs.count(m, "m")
    if accuracy is not None:
        return _from_accuracy(accuracy, m, options, compare)._judged(gates)
    is_score, name = (False, "errors") if correct is None else (True, "correct")
    count = inputs.count(correct if is_score else errors, name, 0)
    if count > m:
        raise InputError(f"{name} must be at most m = {m}, not {count}")
    sample = Sample.of_count(count, m)
    found = limits_of(sample, options, options.method, UNIT, is_score)
    return ErrorBound(
        low=found.low,
        high=found.high,
        errors=m - count if is_score else count,
        correct=count if is_score else None,
        m=m,
        comparison=comparison(sample, options, UNIT, is_score) if compare else None,
        **options.options(),
    )._judged(gates)


def _from_accuracy(given: Number, m: int, options: LimitOptions, compare: bool) -> ErrorBound:
    """Both limits rise with the count, however the sample was drawn, so the two extreme counts cover the others."""
    if compare or options.method not in ("exact", "gaffke"):
        raise InputError("`accuracy` takes the exact method alone; for another, or to compare them, give `correct`")
    accuracy, unit = as_written(given)
    counts = counts_for(accuracy, unit, m, str(given).strip())
    least, most = counts[0], counts[-1]
    low, high = (limits_of(Sample.of_count(count, m), options, "exact", UNIT, True) for count in (least, most))
    return ErrorBound(
        low=low.low,
        high=high.high,
        errors=m - least,
        accuracy=accuracy,
        correct_range=(least, most),
        m=m,
        **options.options(),
    )
