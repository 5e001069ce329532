"""The probability of failure against the true error."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from flint import arb

from ...arithmetic.enclosure import Enclosure
from ...binomial.tail import Tail
from ...holdout.points import point_at
from ...holdout.profile import Failure
from ...holdout.statement import Statement
from ...inputs import exact_text
from . import canvas

_MOST_TEETH = 150  # more would run together, so the band that they fill is drawn


def pieces(
    m: int, epsilon: Fraction, statement: Statement, low: Fraction, high: Fraction, steps: int
) -> Iterator[list[tuple[Fraction, arb]]]:
    """Points (p, P(failure)) on each piece of [low, high] between two jumps, with the limits at its ends.

    Each jump is a piece too: where both tails jump at once, the value there is neither of its limits.
    """
    c = m * epsilon
    cuts = {low, high}
    for shift in (c, -c)[: statement.sides]:
        cuts |= {(k + shift) / m for k in range(math.ceil(m * low - shift), math.floor(m * high - shift) + 1)}
    for left, right in pairwise(sorted(2 * list(cuts))):
        _, below, above, _ = point_at(m, epsilon, statement, (left + right) / 2)
        points = sorted({left + (right - left) * step / steps for step in range(steps + 1)})
        yield [(p, Failure(Tail(below, m, p), Tail.upper(above, m, p)).ball(canvas.CURVE_BITS)) for p in points]


def draw(m: int, epsilon: Fraction, statement: Statement, delta: Enclosure, worst_p: Enclosure) -> "canvas.Figure":
    canvas.require_margin_below_one(epsilon)
    figure, unit = canvas.new_figure(), canvas.Unit(delta.upper)
    axes = figure.subplots()
    low, high = statement.error_range or (Fraction(0), Fraction(1))
    teeth = m * (high - low)

    def height(value: arb) -> float:
        return min(unit(value) * statement.models, unit(arb(1)))

    if teeth <= _MOST_TEETH:
        steps = max(3, 200 // math.ceil(teeth + 1))
        curve = [point for piece in pieces(m, epsilon, statement, low, high, steps) for point in piece]
        axes.plot([float(p) for p, _ in curve], [height(y) for _, y in curve], color=canvas.BLUE, linewidth=0.8)
    else:
        tooth, worst = Fraction(1, m), Fraction(worst_p.lower)
        starts = {low + (high - tooth - low) * step / 200 for step in range(201)}
        # A peak can be narrower than the steps, and with two sides it has a mirror image.
        offsets = [Fraction(0), *(Fraction(side, 2**power) for side in (-1, 1) for power in range(7, 16))]
        starts |= {peak + offset - tooth / 2 for peak in (worst, 1 - worst) for offset in offsets}
        at = sorted({min(max(low, p), high - tooth) for p in starts})
        bands = [[height(y) for piece in pieces(m, epsilon, statement, p, p + tooth, 1) for _, y in piece] for p in at]
        middles = [float(p + tooth / 2) for p in at]
        label = "range within each tooth, of width 1/m"
        axes.fill_between(middles, list(map(min, bands)), list(map(max, bands)), color=canvas.BLUE, label=label)
    top = unit(delta.upper)
    axes.axhline(top, color=canvas.RED, linestyle=":", linewidth=0.8)
    label = f"worst case: δ ≤ {delta.up(canvas.LABEL_DIGITS)} {canvas.near(worst_p, statement.error_range)}"
    axes.plot([float(worst_p.lower)], [top], "o", color=canvas.RED, markersize=5, label=label, clip_on=False)
    axes.ticklabel_format(useOffset=False)
    axes.set_ylim(0, 1.08 * top or 1)
    title = f"Probability of failure with m = {exact_text(m)}, ε = {exact_text(epsilon)}"
    y = unit.label(canvas.height_of(statement, delta.upper == 1))
    canvas.finish(axes, title + canvas.range_of(statement.error_range), "true error p", y)
    return figure
