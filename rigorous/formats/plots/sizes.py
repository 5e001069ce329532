"""The least sample size against ε, beside Hoeffding's and the normal approximation's."""

import math
from collections.abc import Sequence
from fractions import Fraction

from ...binomial.normal import deviate, log_of
from ...holdout.sizes import Cell
from ...holdout.statement import Statement
from ...inputs import exact_text
from ..wording import probability_of
from . import canvas


def textbook_sizes(cell: Cell, statement: Statement) -> tuple[int, int]:
    """Hoeffding's size and the normal approximation's at the widest variance, in floats: they are only drawn."""
    tail = statement.share(cell.delta) / statement.sides
    p = Fraction(1, 2) if statement.error_range is None else sorted([*statement.error_range, Fraction(1, 2)])[1]
    hoeffding, normal = -log_of(tail) / 2, deviate(tail) ** 2 * p * (1 - p)
    return max(1, math.ceil(hoeffding / cell.epsilon**2)), max(1, math.ceil(normal / cell.epsilon**2))


def draw(cells: Sequence[Cell], statement: Statement) -> "canvas.Figure":
    from matplotlib.ticker import LogLocator, NullFormatter

    cells = sorted(cells, key=lambda cell: cell.epsilon)
    canvas.require_margin_below_one(cells[-1].epsilon)
    epsilons, least = [float(cell.epsilon) for cell in cells], [cell.least for cell in cells]
    hoeffding, normal = zip(*(textbook_sizes(cell, statement) for cell in cells), strict=True)
    figure = canvas.new_figure()
    figure.set_figheight(5)
    axes, ratios = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    for sizes, line, colour, label in (
        (least, "o-", canvas.BLUE, "least m, proved"),
        (hoeffding, "s--", canvas.GREEN, "Hoeffding's bound"),
        (normal, "x:", canvas.RED, "normal approximation (no guarantee)"),
    ):
        axes.loglog(epsilons, sizes, line, color=colour, markersize=3, label=label)
        ratios.plot(epsilons, [a / b for a, b in zip(sizes, least, strict=True)], line, color=colour, markersize=3)
    if 4 <= epsilons[-1] / epsilons[0] <= 1000:
        ratios.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        ratios.xaxis.set_major_formatter("{x:g}")
        ratios.xaxis.set_minor_formatter(NullFormatter())
    ratios.set(xlabel="margin ε", ylabel="ratio to the least m")
    title = f"Sample sizes for {probability_of(statement, 'ε')} < {exact_text(cells[0].delta)}"
    canvas.finish(axes, title + canvas.range_of(statement.error_range), "", "test examples m")
    return figure
