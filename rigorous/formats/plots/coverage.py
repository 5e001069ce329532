"""A rule's coverage against the true error."""

import random
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from ...arithmetic.balls import to_fmpq
from ...arithmetic.enclosure import Enclosure, round_down
from ...arithmetic.precision import working_precision
from ...coverage.search import Counts
from ...inputs import exact_text
from ..report import unmarked, verbatim
from . import canvas

_MOST_PIECES = 2100  # of more, a sample is drawn as dots

Interval = tuple[float, float]


def pieces(intervals: Sequence[Interval], spans: Iterable[Interval], steps: int) -> Iterator[Interval]:
    """Points (p, coverage) along each span that has no limit inside, with the one-sided values at its ends."""
    import numpy

    lows, highs = numpy.array(intervals).T
    for left, right in spans:
        covers = numpy.concatenate([[False], (lows <= left) & (right <= highs), [False]])
        counts = Counts(len(intervals) - 1, tuple(numpy.flatnonzero(numpy.diff(covers)).tolist()))
        for p in numpy.linspace(left, right, steps + 1).tolist():
            with working_precision(64):
                value = float(counts.probability(to_fmpq(Fraction(p)), canvas.CURVE_BITS))
            yield p, value


def draw(
    limits: Sequence[tuple[Enclosure, Enclosure]],
    rule: str,
    sides: int,
    delta: Fraction | None,
    error_range: tuple[Fraction, Fraction] | None,
    coverage: Enclosure,
    worst_p: Enclosure,
) -> "canvas.Figure":
    intervals = [(float(low.lower), float(high.upper)) for low, high in limits]
    first, last = map(float, error_range or (0, 1))
    cuts = sorted({first, last, *(end for interval in intervals for end in interval if first < end < last)})
    count, worst = len(cuts) - 1, float(worst_p.lower)
    # Even steps would beat against the jumps, and show a pattern that is not there.
    chosen = set(random.Random(0).sample(range(count), min(count, _MOST_PIECES)))
    for centre in (0, bisect_left(cuts, worst), count):  # the coverage swings most at the ends
        chosen.update(range(max(0, centre - 20), min(count, centre + 20)))
    spans = [(cuts[index], cuts[index + 1]) for index in sorted(chosen)]
    curve = list(pieces(intervals, spans, 1 + 600 // (count + 1)))

    figure = canvas.new_figure()
    axes = figure.subplots()
    line, label = ("-", "coverage") if len(spans) == count else (".", "coverage, at some of its jumps")
    points = [p for p, _ in curve], [value for _, value in curve]
    axes.plot(*points, line, color=canvas.BLUE, linewidth=0.7, markersize=1.5, label=label)
    if delta is not None:
        label = f"confidence 1 − {exact_text(delta)}"
        axes.axhline(float(1 - delta), color="black", linewidth=0.8, linestyle="--", label=label)
    nines = -round_down(1 - Fraction(coverage.lower), 1).adjusted() - 1
    bound = coverage.down(max(canvas.LABEL_DIGITS, nines + 3))
    label = f"worst case: at least {bound}, {canvas.near(worst_p, error_range)}"
    axes.plot([worst], [float(coverage.lower)], "o", color=canvas.RED, markersize=5, label=label)
    axes.ticklabel_format(useOffset=False)
    kind = "two sides" if sides == 2 else "upper limit"
    title = f"Coverage with m = {len(limits) - 1}: {unmarked(verbatim(rule))}, {kind}"
    canvas.finish(axes, title + canvas.range_of(error_range), "true error p", "P(the limits hold p)")
    return figure
