"""Is one model better than another on the same test set?"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from .. import inputs
from ..arithmetic.enclosure import Enclosure, round_up
from ..certificates.intervals import certificate_of, tally_fields
from ..errors import InputError
from ..formats.basis import Basis, sentences
from ..formats.estimates import Places
from ..formats.plots import intervals
from ..formats.report import Grid, Report, unmarked, verbatim, with_warnings
from ..formats.wording import confidence_of, counted, percentage
from ..inputs import Number, exact_text, quote
from ..intervals.estimate import LOWER, UPPER, Estimate, Interval, Span
from ..intervals.mean import Mean, Method
from ..intervals.paired import mcnemar
from ..metrics.mean import PlainMean
from ..metrics.metric import Metric, size_of
from ..parallel import Progress
from ..readers.table import listed, matches
from ..scores import Column, Group
from .contestants import line_up
from .gates import Gated, judged, margin_of, sides_for
from .pipeline import Terms, basis_of, direction_of, groups_of, measure_one, named_claims, of_counts, require_claims
from .reading import Reading, Request, given_options, lists_reading_options

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Comparison(Gated, Basis):
    """A's true value less B's is in [low.lower, high.upper] with confidence 1 − δ. It is false if its gate failed.

    Attributes:
        low, high: The limits, in the direction of the input: errors and losses, or scores. With one side, the limit on
            how much better B can be is the end of the range.
        difference: The observed difference.
        m, m_b: The number of examples; and that of B, if the two models' examples are not known to be the same.
        a, b: The models' names.
        better: The name of the model that is shown to be better, or None.
        p_value: The exact two-sided McNemar value, for 0-1 results; else None.
        p_threshold: A model is named exactly when `p_value` is at most this and, with one side, B did better.
        only_a_wrong, only_b_wrong: For 0-1 results, the examples on which the models disagree.
        passes: Whether B is shown to be no more than `margin` worse than A.
        refuted: Whether B is shown to be more than `margin` worse. If neither holds, the claim is not yet shown.
        values, counts: The distinct differences and their counts, if they are within the limits of a certificate.
    """

    low: Enclosure
    high: Enclosure
    difference: Enclosure
    m: int
    m_b: int | None = None
    a: str
    b: str
    better: str | None
    p_value: Enclosure | None
    p_threshold: Fraction | None = None
    only_a_wrong: int | None = None
    only_b_wrong: int | None = None
    margin: Fraction | None = None
    values: tuple[Fraction, ...] | None = None
    counts: tuple[int, ...] | None = None

    def _report(self) -> Report:
        (a, b), places = self._names(), self._places()
        worded = places.in_a_sentence()  # the macro keeps its unit, which a manuscript writes out
        unit = " percentage points" if worded.factor > 1 else ""
        observed = f"${worded.nearest(self.difference)}${unit}"
        limits = self._between(worded) + unit
        subject = f"{'average ' if self.averaged else ''}{self.quantity} of {a} less that of {b}"
        examples = counted(self.m, "example") if self.m_b is None else f"${self.m}$ and ${self.m_b}$ examples"
        examples += self._which_examples()
        picked = f", for a pair picked among ${exact_text(self.models)}$ models" if self.models > 2 else ""
        method = f"{picked}, by {self._method_name()}"
        if self.method == "separate":
            method += ", as there is no paired method for this"
        method += "." if self.method == "separate" or self.separate_sets else " on the paired differences."
        verdict = self._verdict() if self.passes is None else f"{self._outcome()}: {self._within()}"
        gate = "" if self.passes is None else f"At the same confidence, {self._within()}."
        direction = "a direction of the test that was fixed too" if self.sides == 1 and self.models <= 2 else ""
        return Report(
            headline=f"{verdict}, at confidence {confidence_of(self.delta)}",
            claim=sentences(
                f"On {examples}, the {subject} was {observed}.",
                f"The true difference is {limits} with {self._confidence()}{method} So {self._verdict()}.",
                *(gate, self._mcnemar(), self._explained()),
            ),
            basis="\n".join(
                [
                    f"The true {subject} is {limits} (observed: ${worded.nearest(self.difference)}$).",
                    sentences(f"From {examples}{method}", self._explained()),
                    *filter(None, [self._mcnemar()]),
                ]
            ),
            assumptions=self._assumptions("the models" if self.models > 2 else "both models", direction),
            warnings=self._warnings(),
            data=with_warnings(self._row(), self.warnings),
            values=self._macros(places),
        )

    def certificate(self) -> dict[str, Any]:
        """The claim is that of Gaffke's limits on the differences. The verdict and the gate can be read from them."""
        require_claims(self)
        return certificate_of(self._claims, self.delta)

    def _macros(self, places: Places) -> dict[str, str]:
        values = self._limit_macros(self.low, self.high, self.m)
        values["Estimate"] = (
            f"{places.nearest(self.difference)}\N{NO-BREAK SPACE}{places.interval(self.low, self.high)}"
        )
        if self.p_value is not None:
            values |= {"PValue": self._p(), "OnlyAWrong": str(self.only_a_wrong), "OnlyBWrong": str(self.only_b_wrong)}
        return values

    def _row(self) -> Grid:
        cells = {"a": verbatim(self.a), "b": verbatim(self.b), "m": str(self.m)}
        cells |= {"low": self.low.down(), "high": self.high.up(), "better": verbatim(self.better or "")}
        cells |= {"p_value": self.p_value.up() if self.p_value else ""}
        cells |= {} if self.passes is None else {"passes": str(self.passes).lower()}
        return Grid(list(cells), [list(cells.values())])

    def _names(self) -> tuple[str, str]:
        """A small "a" would read as the article."""
        return ("A", "B") if (self.a, self.b) == ("a", "b") else (verbatim(self.a), verbatim(self.b))

    def _signed_margin(self) -> Fraction:
        """The difference at which B is worse by the margin."""
        return (self.margin or Fraction(0)) * (1 if self.higher_is_better else -1)

    def _places(self) -> Places:
        stated = self.high if self.higher_is_better else self.low
        ends = (self.low, self.high) if self.sides == 2 else sorted((stated, self.difference), key=lambda e: e.lower)
        places = Places.showing([(ends[0], ends[1])], self._width(), self.percent, self._shown_digits)
        return places.keeping_sides(
            self.low if self.sides == 2 else stated,
            self.high if self.sides == 2 else stated,
            (Fraction(0), self._signed_margin()),
        )

    def _between(self, places: Places) -> str:
        if self.sides == 2:
            return f"between ${places.down(self.low)}$ and ${places.up(self.high)}$"
        return f"at most ${places.up(self.high)}$" if self.higher_is_better else f"at least ${places.down(self.low)}$"

    def _verdict(self) -> str:
        a, b = self._names()
        if self.better is not None:
            return f"{a} is better than {b}" if self.better == self.a else f"{b} is better than {a}"
        return "the data do not show " + (
            f"which of {a} and {b} is better" if self.sides == 2 else f"that {b} is better than {a}"
        )

    def _within(self) -> str:
        assert self.margin is not None
        points = percentage(self.margin) if self.percent else None
        size = (
            f"${points}$ percentage point{'' if points == '1' else 's'}" if points else f"${exact_text(self.margin)}$"
        )
        a, b = self._names()
        if self.refuted:
            return f"{b} is more than {size} worse than {a}" + (" (a separate claim)" if self.sides == 1 else "")
        return f"{'' if self.passes else 'the data do not show that '}{b} is no more than {size} worse than {a}"

    def _p(self) -> str:
        """Rounded up, to two digits or as many as keep it on its side of the threshold."""
        assert self.p_value is not None and self.p_threshold is not None
        upper, most = self.p_value.upper, self.digits + 2
        same = (n for n in range(2, most) if (round_up(upper, n) <= self.p_threshold) == (upper <= self.p_threshold))
        return self.p_value.up(next(same, most))

    def _mcnemar(self) -> str:
        if self.p_threshold is None:
            return ""
        (a, b), rule = self._names(), f"$p ≤ {exact_text(self.p_threshold)}$"
        rule = f"a model is named when {rule}" if self.sides == 2 else f"{b} is named when it did better and {rule}"
        return (
            f"Only {a} was wrong on {counted(self.only_a_wrong or 0, 'example')} and only "
            f"{b} on ${self.only_b_wrong}$: the exact two-sided McNemar test gives $p = {self._p()}$, "
            f"and {rule}."
        )

    def _figure(self) -> "Figure":
        places, report = self._places(), self._report()
        value, low, high = (
            float(end) * places.factor for end in (self.difference.lower, self.low.lower, self.high.upper)
        )
        open_end = 0 if self.sides == 2 else -1 if self.higher_is_better else 1
        stated = [places.interval(self.low, self.high), f"(≥ {places.down(self.low)})", f"(≤ {places.up(self.high)})"]
        bar = intervals.Bar("", value, low, high, f"{places.nearest(self.difference)} {stated[open_end]}", True)
        (a, b), unit = self._names(), " (percentage points)" if places.factor > 1 else ""
        quantity = f"average {self.quantity}" if self.averaged else self.quantity
        axis = unmarked(f"{quantity} of {a} less that of {b}{unit}, on {counted(self.m, 'example')}")
        title = unmarked(report.headline)
        return intervals.difference(bar, title, axis, self._signed_margin() * places.factor, open_end, self.warnings)


@lists_reading_options
def compare_models(
    data: Any = None,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    metric: str | None = None,
    only_a_wrong: Number | None = None,
    only_b_wrong: Number | None = None,
    sides: int | None = None,
    models: Number | None = None,
    margin: Number | None = None,
    pair: Sequence[str] | None = None,
    method: Literal["gaffke"] = "gaffke",
    digits: Number | None = None,
    looks: Number | None = None,
    anytime: bool = False,
    progress: Progress | None = None,
    **reading: "Unpack[Reading]",
) -> Comparison:
    """Confidence limits on the difference between two models on one test set, and which is better.

    Give `m` and the two counts, or one result for each example and model. A is the first model, and B the second.
    The limits are those of Gaffke (2005) on the paired differences. On 0-1 results, the verdict is that of the exact
    test of McNemar (1947). A metric with no paired method, such as AUC, is compared through separate intervals.

    Args:
        data: A file or a table with both models, or a list of two files, which are joined by id.
        delta: The allowed probability δ that the limits or the verdict are wrong.
        confidence: In place of `delta`: δ = 1 − confidence. It is 95% by default.
        metric: What to measure, if not the plain mean: "accuracy", "error", "precision", "recall", "f1", "macro-f1",
            "balanced-accuracy", "auc", "mae", "rmse", "median", or "pass@K" or "pass^K" with a number for K.
        only_a_wrong, only_b_wrong: In place of data: on how many examples that model alone was wrong.
        sides: 2, or 1 to ask only whether B is better, and how much worse it can be. With `margin` the default is 1.
        models: Among how many models the pair was picked; by default, all that the data hold.
        margin: A gate: `passes` says whether B is shown to be no more than this much worse than A.
        pair: The names of A and B, where the data hold more models or have them in another order.
        method: "gaffke".
        digits: How many significant digits to pin and to show. By default 12 are pinned, and a few shown.
        looks: The limits hold at each of this many sizes that were planned in advance, so the test may stop at any.
        anytime: The limits hold at every m at once, so the test may stop whenever it likes.
        progress: Called with the number of bytes read and the number in all.

    Returns:
        A `Comparison`.

    Assumes:
        The test examples are i.i.d., their number is fixed in advance, and the models are chosen without them.
        The sides and the range are chosen before the results are seen; with one side, so is which model is B.

    Raises:
        InputError: An argument or a file is not valid, the ids do not match, or a limit is passed (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> found = compare_models(m=719, only_a_wrong=5, only_b_wrong=17)
        >>> found.better, found.low.down(3), found.high.up(3), found.p_value.up(3)
        ('a', '-0.0318', '-0.00277', '0.0170')
    """
    how = Method.read(inputs.choice(method, "method", ["gaffke"]), sides_for(sides, margin is not None), looks, anytime)
    terms, has_counts = Terms.read(delta, confidence, how, models, digits), (only_a_wrong, only_b_wrong) != (None, None)
    if data is None and (has_counts or reading.get("truth") is None):
        for name in [
            *given_options({**reading, "m": None}),
            *(["pair"] if pair else []),
            *(["metric"] if metric else []),
        ]:
            raise InputError(f"`{name}` is for per-example results, not for counts")
        request, measured = Request(), of_counts(False, how)
        groups: dict[Group, dict[str, Column]] = {None: _from_counts(reading.get("m"), only_a_wrong, only_b_wrong)}
    elif has_counts:
        raise InputError("give either results, or `only_a_wrong` and `only_b_wrong`, not both")
    else:
        request = Request.of(data, reading).with_a_model_per_file()
        measured = measure_one(request, metric, how, True, progress)
        names = _the_pair(pair, list(measured.scores.columns))
        groups = {group: {name: own[name] for name in names} for group, own in groups_of(measured.scores).items()}

    # The other models in the data were there to be picked, unless the user says how many were.
    models, gap = max(2, terms.tried or len(measured.scores.columns)), _margin(margin, measured.span)
    budget, worse = terms.budget.for_a_pair(models), UPPER if direction_of(measured) else LOWER
    if 2 * budget.risk >= 1:
        raise InputError("with one side the confidence must be above 50%, or a model that did no better could be named")
    contestants = line_up(measured, groups, request, required=True)
    (a, b), difference = contestants.names, contestants.differences()(0, 1)
    found = Interval.of(difference, budget, terms.digits, worse)
    # B is better if A's lead is shown to be below 0. With one side, nothing else is asked.
    candidates = ((b, worse), (a, -worse))[: how.sides]
    claim_name = {"name": f"{a} or {b}"} if difference.method == "separate" else {"name": f"{a} less {b}", "about": ""}
    return Comparison(
        low=found.low,
        high=found.high,
        difference=found.observed,
        m=size_of(contestants.columns[0]),
        m_b=size_of(contestants.columns[1]) if contestants.basis != "paired" else None,
        separate_sets=contestants.basis == "separate sets" or None,
        a=a,
        b=b,
        better=next((name for name, side in candidates if difference.excludes(side, Fraction(0), budget.risk)), None),
        margin=gap,
        _claims=named_claims([(claim_name, found)], measured),
        **tally_fields(found.claims),
        **_mcnemar_fields(measured, difference, budget.risk, terms.digits),
        **({} if gap is None else judged(difference, [(worse, worse * gap)], budget.risk)),
        **basis_of([measured], difference.method, terms, models, request),
    )


def _mcnemar_fields(metric: Metric, difference: Estimate, risk: Fraction, digits: int) -> dict[str, Any]:
    is_plain = isinstance(metric, PlainMean) and metric.zero_one and not metric.scores.cluster_column
    if not is_plain or not isinstance(difference, Mean) or metric.how.anytime or metric.scores.average:
        return {"p_value": None}
    a_is_wrong, tally = -1 if metric.higher_is_better else 1, difference.sample.counts
    counts = {"only_a_wrong": tally.get(a_is_wrong, 0), "only_b_wrong": tally.get(-a_is_wrong, 0)}
    return {"p_value": mcnemar(**counts, digits=digits), "p_threshold": 2 * risk, **counts}


def _margin(given: object, span: Span | None) -> Fraction | None:
    margin = None if given is None else margin_of(given, "margin", span)
    if margin is not None and (margin < 0 or (span is not None and margin >= span[1] - span[0])):
        below = "" if span is None else f" and below {exact_text(span[1] - span[0])}"
        raise InputError(f"`margin` must be at least 0{below}, not {quote(given)}")
    return margin


def _from_counts(m: object, only_a_wrong: object, only_b_wrong: object) -> dict[str, Column]:
    if m is None or only_a_wrong is None or only_b_wrong is None:
        raise InputError("give `m`, `only_a_wrong` and `only_b_wrong`, or the results of both models")
    m = inputs.count(m, "m")
    only_a, only_b = inputs.count(only_a_wrong, "`only_a_wrong`", 0), inputs.count(only_b_wrong, "`only_b_wrong`", 0)
    if only_a + only_b > m:
        raise InputError(f"the models cannot disagree on {only_a + only_b} of {m} examples")
    # Whether they were both right or both wrong on the others makes no difference.
    counts = [only_a, only_b, m - only_a - only_b]
    return {"a": Column([1, 0, 0], counts=counts, lined_up=True), "b": Column([0, 1, 0], counts=counts, lined_up=True)}


def _the_pair(pair: object, names: list[str]) -> list[str]:
    if pair is not None:
        if isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2:
            raise InputError(f"`pair` must be the names of two models, not {quote(pair)}")
        places = [matches(str(name), names) for name in pair]
        if any(len(place) != 1 for place in places) or places[0] == places[1]:
            raise InputError(f"`pair` must name two of the models {listed(names)}")
        return [names[place[0]] for place in places]
    if len(names) > 2:
        raise InputError(f"there are {len(names)} models, {listed(names)}; choose two with `pair=(A, B)`")
    if len(names) < 2:
        raise InputError("there is only one model; name two columns or `model_column`, or give a file for each model")
    return names
