"""Is one model better than another on the same test set?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from .. import checker, inputs, limits
from ..arithmetic.enclosure import Enclosure, round_up
from ..certificates.assembly import assemble, claim_of
from ..errors import InputError, LimitError
from ..formats.estimates import Places
from ..formats.plots import intervals
from ..formats.report import Grid, Report, unmarked, verbatim, with_warnings
from ..formats.result import Result
from ..formats.wording import confidence_of, counted, mistaken_confidence, percentage
from ..inputs import Loss, Number, exact_text, quote
from ..intervals.paired import Differences, mcnemar, pair_risk
from ..parallel import Progress
from ..readers.examples import read_examples
from ..readers.pairing import NO_IDS
from ..readers.pairing import aligned_values as aligned
from ..readers.selection import Names, Selection, select
from ..readers.source import announced, is_file
from ..readers.table import listed, matches

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, kw_only=True)
class Comparison(Result):
    """A's true mean less B's is in [low.lower, high.upper] with confidence 1 − δ. Other attributes echo the arguments.

    Attributes:
        low, high: The limits, in the direction of the input: errors and losses, or scores. With one side, the limit on
            how much better B can be is the end of the range.
        difference: The observed difference.
        m: The number of examples.
        a, b: The models' names.
        better: The name of the model that is shown to be better, or None.
        p_value: The exact two-sided McNemar value, for 0-1 results; else None.
        p_threshold: A model is named exactly when `p_value` is at most this and, with one side, B did better.
        only_a_wrong, only_b_wrong: For 0-1 results, the examples on which the models disagree.
        passes: Whether B is shown to be no more than `margin` worse than A.
        values, counts: The distinct differences and their counts, if they are within the limits of a certificate.
        warnings: A sentence for each doubt about what was read.
    """

    low: Enclosure
    high: Enclosure
    difference: Enclosure
    m: int
    a: str
    b: str
    better: str | None
    p_value: Enclosure | None
    p_threshold: Fraction | None = None
    only_a_wrong: int | None = None
    only_b_wrong: int | None = None
    margin: Fraction | None = None
    passes: bool | None = None
    delta: Fraction
    sides: int
    models: int
    digits: int
    method: str = "gaffke"
    loss: Loss
    range: tuple[Fraction, Fraction]
    higher_is_better: bool
    values: tuple[Fraction, ...] | None = None
    counts: tuple[int, ...] | None = None
    where: tuple[str, ...] | None = None
    warnings: tuple[str, ...] = ()

    def _report(self) -> Report:
        a, b, places, confidence = *self._names(), self._places(), confidence_of(self.delta)
        worded = places.in_a_sentence()  # the macro keeps its unit, which a manuscript writes out
        unit = " percentage points" * (worded.factor > 1)
        short = self._between(worded.down(self.low), worded.up(self.high)) + unit
        chosen = f" where {verbatim(' and '.join(self.where))}" if self.where else ""
        picked = f", for a pair picked among ${exact_text(self.models)}$ models" if self.models > 2 else ""
        claim = (
            f"On {counted(self.m, 'example')}{chosen}, the {self._quantity()} of {a} less that of {b} was "
            f"${worded.nearest(self.difference)}${unit}. The true difference is {short} with confidence "
            f"{confidence}{picked}, by Gaffke's method on the paired differences. "
            f"So {self._verdict()}.{self._gate()}{self._mcnemar()}"
        )
        values = {"Low": self.low.down(), "High": self.high.up(), "M": str(self.m), "Delta": exact_text(self.delta)}
        estimate = f"{places.nearest(self.difference)}\N{NO-BREAK SPACE}{places.interval(self.low, self.high)}"
        values["Estimate"] = estimate
        if self.p_value is not None:
            values |= {"PValue": self._p(), "OnlyAWrong": str(self.only_a_wrong), "OnlyBWrong": str(self.only_b_wrong)}
        results = (
            "0-1 results" if self.loss == "zero-one" else f"values in $[{', '.join(map(exact_text, self.range))}]$"
        )
        fixed = "$m$ and the direction of the test" if self.sides == 1 and self.models <= 2 else "$m$"
        gate = "" if self.passes is None else "passed: " if self.passes else "not passed: "
        return Report(
            headline=f"{gate}{self._verdict() if self.passes is None else self._within()}, at confidence {confidence}",
            claim=claim,
            assumptions=f"Assumes {results}, i.i.d. test examples, {fixed} fixed in advance, and "
            f"{'the' if self.models > 2 else 'both'} models chosen without the test set.",
            warnings=[*map(verbatim, self.warnings), *mistaken_confidence(self.delta)],
            notes=[f"In full, the difference is {self._between(self.low.down(), self.high.up())}."],
            data=with_warnings(self._row(), self.warnings),
            values=values,
        )

    def certificate(self) -> dict[str, Any]:
        """The claim is that of Gaffke's limits on the differences. The verdict and the gate can be read from them."""
        if self.values is None:
            raise LimitError(f"no certificate for these {self.m} differences: the checker handles {checker.SAMPLES}")
        width = self.range[1] - self.range[0]
        shares = self.delta / self.sides / pair_risk(self.delta, self.sides, self.models)
        fields = self.to_dict() | {"range": [exact_text(-width), exact_text(width)], "models": int(shares)}
        names = "values", "counts", "range", "delta", "sides", "models", "loss", "low", "high"
        return assemble(claim_of("gaffke", fields | {"loss": "bounded"}, names), dict)

    def _row(self) -> Grid:
        cells = {"a": verbatim(self.a), "b": verbatim(self.b), "m": str(self.m)}
        cells |= {"low": self.low.down(), "high": self.high.up(), "better": verbatim(self.better or "")}
        cells |= {"p_value": self.p_value.up() if self.p_value else ""}
        cells |= {} if self.passes is None else {"passes": str(self.passes).lower()}
        return Grid(list(cells), [list(cells.values())])

    def _names(self) -> tuple[str, str]:
        """A small "a" would read as the article."""
        return ("A", "B") if (self.a, self.b) == ("a", "b") else (verbatim(self.a), verbatim(self.b))

    def _quantity(self) -> str:
        if self.loss == "zero-one":
            return "accuracy" if self.higher_is_better else "error"
        return "mean score" if self.higher_is_better else "mean loss"

    def _signed_margin(self) -> Fraction:
        """The difference at which B is worse by the margin."""
        return (self.margin or Fraction(0)) * (1 if self.higher_is_better else -1)

    def _places(self) -> Places:
        stated = self.high if self.higher_is_better else self.low
        ends = (self.low, self.high) if self.sides == 2 else sorted((stated, self.difference), key=lambda e: e.lower)
        places = Places.showing([(ends[0], ends[1])], self.range[1] - self.range[0], self.loss == "zero-one")
        return places.keeping_sides(self.low, self.high, (Fraction(0), self._signed_margin()))

    def _between(self, low: str, high: str) -> str:
        if self.sides == 2:
            return f"between ${low}$ and ${high}$"
        return f"at most ${high}$" if self.higher_is_better else f"at least ${low}$"

    def _verdict(self) -> str:
        a, b = self._names()
        if self.better is not None:
            return f"{a} is better than {b}" if self.better == self.a else f"{b} is better than {a}"
        return "the data do not show " + (
            f"which of {a} and {b} is better" if self.sides == 2 else f"that {b} is better than {a}"
        )

    def _within(self) -> str:
        assert self.margin is not None
        points = percentage(self.margin) if self.loss == "zero-one" else None
        size = f"${points}$ percentage point{'s' * (points != '1')}" if points else f"${exact_text(self.margin)}$"
        a, b = self._names()
        shown = "" if self.passes else "the data do not show that "
        return f"{shown}{b} is no more than {size} worse than {a}"

    def _gate(self) -> str:
        return "" if self.passes is None else f" At the same confidence, {self._within()}."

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
            f" Only {a} was wrong on {counted(self.only_a_wrong or 0, 'example')} and only "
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
        (a, b), unit = self._names(), " (percentage points)" * (places.factor > 1)
        axis = unmarked(f"{self._quantity()} of {a} less that of {b}{unit}, on {counted(self.m, 'example')}")
        title = unmarked(report.headline)
        return intervals.difference(bar, title, axis, self._signed_margin() * places.factor, open_end, self.warnings)


def compare_models(
    data: Any = None,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    m: Number | None = None,
    only_a_wrong: Number | None = None,
    only_b_wrong: Number | None = None,
    sides: int = 2,
    models: Number = 2,
    margin: Number | None = None,
    loss_column: Names = None,
    score_column: Names = None,
    truth: Any = None,
    prediction: Any = None,
    higher_is_better: bool = False,
    model_column: str | None = None,
    model_per_file: bool = False,
    pair: Sequence[str] | None = None,
    where: Names | Mapping[str, object] = None,
    id_column: Names = None,
    values: Names | Mapping[Any, object] = None,
    missing: Literal["wrong"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    rows: str | None = None,
    loss: Loss | None = None,
    range: tuple[Number, Number] | None = None,
    method: Literal["gaffke"] = "gaffke",
    digits: Number = 12,
    progress: Progress | None = None,
) -> Comparison:
    """Confidence limits on the difference between two models on one test set, and which is better.

    Give the three counts, or one result for each example and model. A is the first model, and B the second.

    Args:
        data: A file or a table with both models, or a list of two files, which are joined by id.
        delta: The allowed probability δ that the limits or the verdict are wrong.
        confidence: In place of `delta`: δ = 1 − confidence.
        m: The number of test examples. With data: how many there should be.
        only_a_wrong, only_b_wrong: In place of data: on how many examples that model alone was wrong.
        sides: 2, or 1 to ask only whether B is better, and how much worse it can be.
        models: Among how many models the pair was picked.
        margin: Also test that B is no more than this much worse than A.
        loss_column, score_column, truth, prediction, higher_is_better: The results, as for `mean_bound`.
        model_column: In a long table, the column that names each row's model.
        model_per_file: Each file is a model. Several files imply it, unless `model_column` is given.
        pair: The names of A and B, where the data hold more models or have them in another order.
        where, id_column, values, missing, sheet, encoding, rows, loss, range: How to read, as for `mean_bound`.
        method: "gaffke".
        digits: How many significant digits to pin.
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
        >>> found = compare_models(m=719, only_a_wrong=5, only_b_wrong=17, delta=0.05)
        >>> found.better, found.low.down(3), found.high.up(3), found.p_value.up(3)
        ('a', '-0.0318', '-0.00277', '0.0170')
    """
    delta, sides = inputs.risk(delta, confidence), inputs.choice(sides, "sides", (1, 2))
    models, digits = max(2, inputs.count(models, "models", 1, limits.MAX_MODELS)), inputs.digit_count(digits)
    inputs.choice(method, "method", ["gaffke"])
    if 2 * (risk := pair_risk(delta, sides, models)) >= 1:
        raise InputError("with one side the confidence must be above 50%, or a model that did no better could be named")
    reading: dict[str, Any] = {
        **{"loss_column": loss_column, "score_column": score_column, "truth": truth, "prediction": prediction},
        **{"higher_is_better": higher_is_better, "model_column": model_column, "model_per_file": model_per_file},
        **{"where": where, "id_column": id_column, "values": values, "missing": missing, "range": range},
        **{"sheet": sheet, "encoding": encoding, "rows": rows, "loss": loss},
    }
    if data is None and (only_a_wrong is not None or only_b_wrong is not None or truth is None):
        selection, gap = Selection(), _margin(margin, Fraction(1))
        found = _from_counts(m, only_a_wrong, only_b_wrong, {**reading, "pair": pair})
    elif only_a_wrong is not None or only_b_wrong is not None:
        raise InputError("give either results, or `only_a_wrong` and `only_b_wrong`, not both")
    else:
        data, selection = select(data, m=m, **reading)
        gap = _margin(margin, selection.span[1] - selection.span[0])
        found = _from_results(data, selection, pair, loss == "bounded" or range is not None, progress)

    differences, counts = found.differences, {}
    (low, high), winner = differences.limits(risk, sides, digits), differences.better(risk, sides)
    if found.zero_one:
        counts = dict(zip(("only_a_wrong", "only_b_wrong"), differences.only_wrong(), strict=True))
    tally = _tally(differences)
    return Comparison(
        low=low,
        high=high,
        difference=Enclosure.of_rational(differences.mean, digits),
        m=differences.values.m,
        a=found.names[0],
        b=found.names[1],
        better=None if winner is None else found.names[winner],
        p_value=mcnemar(**counts, digits=digits) if counts else None,
        p_threshold=2 * risk if counts else None,
        only_a_wrong=counts.get("only_a_wrong"),
        only_b_wrong=counts.get("only_b_wrong"),
        margin=gap,
        passes=None if gap is None else differences.shows_b_within(gap, risk),
        delta=delta,
        sides=sides,
        models=models,
        digits=digits,
        loss="zero-one" if found.zero_one else "bounded",
        range=selection.span,
        higher_is_better=selection.higher_is_better,
        values=tuple(tally) or None,
        counts=tuple(tally.values()) or None,
        where=tuple(map(str, selection.where)) or None,
        warnings=announced(found.warnings),
    )


@dataclass(frozen=True)
class _Pair:
    names: Sequence[str]
    differences: Differences
    zero_one: bool
    warnings: list[str]


def _tally(differences: Differences) -> dict[Fraction, int]:
    """Empty, unless the checker would take it."""
    tally, width = dict(islice(differences.values.items(), checker.MAX_SAMPLE + 1)), differences.width
    return tally if checker.is_checkable(list(tally), list(tally.values()), -width, width) else {}


def _margin(given: object, width: Fraction) -> Fraction | None:
    if width != 1 and isinstance(given, str) and "%" in given:
        raise InputError(f"`margin` is in the units of the values, which span {exact_text(width)}; write it without %")
    margin = None if given is None else inputs.rational(given, "margin")
    if margin is not None and not 0 <= margin < width:
        hint = f" (did you mean {exact_text(margin)}%?)" if width == 1 and 1 <= margin < 100 else ""
        raise InputError(f"`margin` must be at least 0 and below {exact_text(width)}, not {quote(given)}{hint}")
    return margin


def _from_counts(m: object, only_a_wrong: object, only_b_wrong: object, reading: Mapping[str, Any]) -> _Pair:
    if m is None or only_a_wrong is None or only_b_wrong is None:
        raise InputError("give `m`, `only_a_wrong` and `only_b_wrong`, or the results of both models")
    for name, value in reading.items():
        if value is not None and value is not False and not (isinstance(value, tuple) and not value):
            raise InputError(f"`{name}` is for per-example results, not for counts")
    m, b, c = (
        inputs.count(m, "m"),
        inputs.count(only_a_wrong, "`only_a_wrong`", 0),
        inputs.count(only_b_wrong, "`only_b_wrong`", 0),
    )
    if b + c > m:
        raise InputError(f"the models cannot disagree on {b + c} of {m} examples")
    return _Pair(("a", "b"), Differences.of_counts(m, b, c), True, [])


def _from_results(data: Any, selection: Selection, pair: Any, bounded: bool, progress: Progress | None) -> _Pair:
    if pair is not None and (isinstance(pair, str) or not isinstance(pair, Sequence) or len(pair) != 2):
        raise InputError(f"`pair` must be the names of two models, not {quote(pair)}")
    if isinstance(data, list | tuple) and len(data) > 1 and all(map(is_file, data)) and selection.model_column is None:
        selection = replace(selection, model_per_file=True)
    found = read_examples(data, selection, progress)
    names = list(found.values)
    if pair is not None:
        places = [matches(str(name), names) for name in pair]
        if any(len(place) != 1 for place in places) or places[0] == places[1]:
            raise InputError(f"`pair` must name two of the models {listed(names)}")
        names = [names[place[0]] for place in places]
    if len(names) > 2:
        raise InputError(f"there are {len(names)} models, {listed(names)}; choose two with `pair=(A, B)`")
    if len(names) < 2:
        raise InputError("there is only one model; name two columns or `model_column`, or give a file for each model")
    if not found.has_ids:
        raise InputError(f"{NO_IDS}; name the column that identifies an example with `id_column`")
    a, b = aligned({name: found.values[name][None] for name in names})
    # An id column that only joins the rows leaves 0-1 results as they are.
    zero_one = not bounded and all(value.q == 1 for value in (*a, *b))
    width = selection.span[1] - selection.span[0]
    return _Pair(names, Differences.of_columns(a, b, width, selection.higher_is_better), zero_one, found.warnings)
