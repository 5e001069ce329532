"""The four kinds of claim in a table of results (proofs/worst_pairing.py).

A verdict other than `depends` holds whether each figure was rounded or truncated.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

from .. import caps
from ..arithmetic.enclosure import Enclosure, round_up
from ..formats.report import verbatim
from ..intervals.estimate import LOWER, UPPER, Span, ends
from ..intervals.mean import Mean, Method
from ..intervals.pairings import Lead, PrintedRate, settling_size
from ..intervals.sample import Sample
from ..readers.printed.figures import YARDSTICK, Digits, Figure
from ..readers.printed.layout import Heading
from ..readers.printed.results import Benchmark

Verdict: TypeAlias = Literal["supported", "unsupported", "depends", "impossible"]
Finding: TypeAlias = tuple[Verdict, str]

_DIGITS = 8


@dataclass
class Column:
    """A benchmark that was given its m. `runs` is None unless the user has said."""

    benchmark: Benchmark
    m: int
    runs: int | None
    delta: Fraction

    def __post_init__(self) -> None:
        self.rates, self.figures = self.benchmark.rates, self.benchmark.figures
        said = self.benchmark.may_be_means if self.runs is None else self.runs > 1
        # One figure that no single run gives casts doubt on the others.
        self.graded = said or not all(rate.counts(self.m) for rate in self.rates.values() if rate.value <= 1)

    def value(self, model: Heading) -> Finding:
        rate, runs, text = self.rates[model], self.runs or 1, self.figures[model].text
        counts, trials = rate.counts(self.m * runs), self.m * runs
        if rate.value > 1:
            return "impossible", f"{text} is above 100%."
        if counts:
            how = "" if rate.counts(trials, truncated=False) else ", if it was truncated"
            return "supported", f"{counts[0]} of {trials} gives {text}{how}."
        if self.runs is None and self.benchmark.may_be_means:
            return "depends", f"No single run on {self.m} examples gives {text}. Ask how many runs it is the mean of."
        what = f"mean of {runs} runs" if runs > 1 else "single run"
        return "impossible", (
            f"No {what} on {self.m} examples gives {text}, rounded or truncated. "
            "It may be a mean of more runs, or come from a test set of another size."
        )

    def _totals(self, model: Heading, truncated: bool) -> Span:
        """The least and the greatest number of right answers."""
        rate = self.rates[model]
        if self.graded:
            least, most = (end * self.m for end in rate.span(truncated))
        else:
            counts = rate.counts(self.m, truncated) or rate.counts(self.m)
            least, most = Fraction(counts[0]), Fraction(counts[-1])
        return (least, most) if self.benchmark.higher_is_better else (self.m - most, self.m - least)

    def _lead(self, model: Heading, rival: Heading, closest: bool = True, truncated: bool = True) -> Lead:
        ours, theirs = self._totals(model, truncated), self._totals(rival, truncated)
        return (
            Lead(min(ours), max(theirs), self.m, self.graded)
            if closest
            else Lead(max(ours), min(theirs), self.m, self.graded)
        )

    def accuracy(self, model: Heading) -> Fraction:
        return self.rates[model].value if self.benchmark.higher_is_better else 1 - self.rates[model].value

    def best(self, model: Heading, tried: int) -> Finding:
        """Each of the models could have come first, so each has an equal share of δ."""
        rivals = [own for own in self.rates if own != model]
        count = max(tried, len(self.rates) + len(self.benchmark.unread))
        if any(rate.value > 1 for rate in self.rates.values()):
            return "depends", "A figure of this column is above 100%. Ask for the right one."
        risk, top = self.delta / count, max(rivals, key=self.accuracy)
        # The test is monotone in the rival's total, so the strongest rival decides.
        strongest, surest = (max(rivals, key=lambda own: self._totals(own, True)[end]) for end in (1, 0))
        if self._lead(model, surest, closest=False).never_shown(risk):
            if self.benchmark.bold_ties and self.figures[model].bold and self.figures[top].bold:
                return "depends", f"Bold marks a tie with {self._versus(model, top)}. Ask for the test behind it."
            if self.accuracy(top) <= self.accuracy(model):
                reason = f"The lead over {self._versus(model, surest)} is too small to be shown on {self.m} examples"
                return "unsupported", f"{reason}, however they pair up.{self._settled(model, top, risk)}"
            if (self.figures[top].bold and top.block != model.block) or YARDSTICK.search(top.full):
                return (
                    "depends",
                    f"{verbatim(top.name)} is ahead, but may not be a rival. Ask which models this one is the best of.",
                )
            return (
                "unsupported",
                f"It is behind {self._versus(model, top)}. Bold may mark something other than the best.",
            )
        if not self._lead(model, strongest).always_shown(risk):
            return "depends", (
                f"Whether it beats {self._versus(model, strongest)} depends on which examples each got right. "
                f"Ask for the results on each example.{self._settled(model, top, risk)}"
            )
        for unread, text in self.benchmark.unread.items():
            return (
                "depends",
                f"It beats the others, but {verbatim(unread.name)} has {verbatim(text)}. Ask for that figure.",
            )
        rounded, cut = (
            _p_text(
                max((self._lead(model, own, truncated=how) for own in rivals), key=lambda lead: lead.behind).worst_p(),
                count,
            )
            for how in (False, True)
        )
        p = f"${rounded}$" + ("" if rounded == cut else f" (${cut}$ if figures may be truncated)")
        others = self._versus(model, top) + (" and every other model" if len(rivals) > 1 else "")
        return "supported", f"It beats {others} however the examples pair up: {p}, allowing for a pick among {count}."

    def _versus(self, model: Heading, rival: Heading) -> str:
        return f"{verbatim(rival.name)} ({self.figures[model].text} against {self.figures[rival].text})"

    def _settled(self, model: Heading, rival: Heading, risk: Fraction) -> str:
        size = settling_size(self.accuracy(model), self.accuracy(rival), self.m, self.graded, risk, caps.MAX_M)
        return f" Exactly these rates on {size} examples would settle it." if size else ""

    def margin(self, model: Heading, is_margin: bool) -> Finding:
        """Against two-sided limits. `is_margin` is False where brackets could hold something else."""
        rate, text = self.rates[model], self.figures[model].margin or ""
        written = Digits.of(text)
        least, most = PrintedRate(written.value * rate.scale, written.unit * rate.scale, rate.scale).span()
        low, high = rate.span()
        is_mean = not rate.counts(self.m) or (self.benchmark.means if self.runs is None else self.runs > 1)
        demand = f"the $±{round_up(self._needed(rate, False) / rate.scale, 3):f}$ that {self.m} examples demand"
        if is_margin and least >= self._needed(rate, is_mean):
            return "supported", f"$±{text}$ covers {demand}."
        if not is_margin:
            return "depends", f"Ask what the {text} beside the figure is; as a margin, compare it with {demand}."
        if most**2 * self.m >= min(low * (1 - low), high * (1 - high)):
            return (
                "depends",
                f"$±{text}$ is a standard error or more, but may not cover {demand}. Ask what it stands for.",
            )
        return "unsupported", (
            f"$±{text}$ is narrower than {demand}. A spread over seeds measures something else: "
            "how runs differ, and not how test sets do."
        )

    def _needed(self, rate: PrintedRate, is_mean: bool) -> Fraction:
        low, high = rate.span()
        around = range(math.floor(low * self.m), math.ceil(high * self.m) + 1)
        counts = around if is_mean else rate.counts(self.m) or around
        lower = _limit(counts[0], self.m, LOWER, is_mean, self.delta)
        return max(rate.value - lower, _limit(counts[-1], self.m, UPPER, is_mean, self.delta) - rate.value)


@lru_cache(maxsize=1024)
def _limit(count: int, m: int, side: int, graded: bool, delta: Fraction) -> Fraction:
    how = Method(name="convex-order") if graded else Method()
    return ends(Mean(Sample.of_count(count, m), how, True).limit(side, delta / 2, _DIGITS))[::side][1]


def _p_text(p: Enclosure, times: int) -> str:
    return "p < 0.001" if p.upper * times * 1000 < 1 else f"p ≤ {round_up(Fraction(p.upper) * times, 2)}"


def average(own: Benchmark, model: Heading, benchmarks: Sequence[Benchmark]) -> Finding | None:
    """Whether the figure is a mean of the model's other figures. None if there are not two of them."""
    figure = own.figures[model]
    parts = [other for other in benchmarks if not other.is_average]
    low, high = _span(figure)
    means = [
        (name, cells)
        for name, some in _averaged(own, benchmarks)
        if len(cells := [x for x in some if model in x.figures]) > 1
    ]
    for name, cells in means:
        for how, weights in (("", [1] * len(cells)), (", weighted by their examples", [x.m or 0 for x in cells])):
            if all(weights):
                least, most = (
                    sum(w * _span(x.figures[model])[end] for w, x in zip(weights, cells, strict=True)) / sum(weights)
                    for end in (0, 1)
                )
                if least <= high and low <= most:
                    return "supported", f"{figure.text} agrees with the mean of {name}{how}."
    if not means:
        return None
    printed = [x.figures[model] for x in means[0][1]]
    mean = sum(x.digits.value for x in printed) / len(printed)
    said = (
        f"The mean of {means[0][0]} is {float(mean):.{len(str(figure.digits.unit.denominator))}f}, not {figure.text}."
    )
    spans = [_span(x.figures[model]) for x in parts if model in x.figures]
    if (
        len(spans) < len(parts)
        or len({x.figures[model].digits.value > 1 for x in (own, *parts)}) > 1
        or any(x.whole for x in printed)
    ):
        return "depends", f"{said} Some cells are missing or on another scale: ask what it averages."
    if "overall" in own.heading.full.casefold():
        return "depends", f"{said} An overall score need not be a mean: ask how it was made."
    if high < min(spans)[0] or low > max(end for _, end in spans):
        return "impossible", f"{said} No weights on these cells give it; it may cover results that are not shown."
    if not all(x.m for x in parts):
        return "depends", f"{said} Ask how the cells were weighted."
    return "unsupported", f"{said} Nor do the numbers of examples give it, as weights; other weights may."


def _span(figure: Figure) -> Span:
    return figure.digits.value - figure.digits.unit / 2, figure.digits.value + figure.digits.unit


def _averaged(own: Benchmark, benchmarks: Sequence[Benchmark]) -> Iterator[tuple[str, list[Benchmark]]]:
    """What an average may be of, with the likeliest first."""
    parts, before = [x for x in benchmarks if not x.is_average], list[Benchmark]()
    for other in benchmarks[: benchmarks.index(own)]:
        before = [] if other.is_average else [*before, other]
    if shared := {*own.heading.parts}.intersection(part for x in parts for part in x.heading.parts):
        yield "the cells under its heading", [x for x in parts if shared <= {*x.heading.parts}]
    yield "its cells", parts
    yield "the cells before it", before
    yield "the cells that may be rates", [x for x in parts if x.may_be_a_rate]
    yield "the other averages", [x for x in benchmarks if x.is_average and x is not own]
