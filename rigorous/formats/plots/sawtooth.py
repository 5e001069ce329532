"""The worst-case δ against m, around the least sample size."""

import math

from ...arithmetic.enclosure import Enclosure, round_up
from ...holdout.sizes import Cell
from ...holdout.statement import Statement
from ...holdout.worst_case import decide, supremum
from ...inputs import exact_text
from . import canvas

_MOST_SIZES = 300


def sizes_around(cell: Cell, safe_from: int) -> list[int]:
    """Two teeth to each side. Where not every size is drawn, those at the ends of each tooth are."""
    tooth = 1 / (2 * cell.epsilon)
    margin = max(6, math.ceil(2 * tooth))
    first, last = max(1, cell.least - margin), safe_from + margin - 1
    teeth = canvas.spread(math.floor(first / tooth), math.ceil(last / tooth), _MOST_SIZES // 10)
    edges = [cell.least, safe_from, *(math.floor(index * tooth) for index in teeth)]
    beside = {edge + step for edge in edges for step in (-1, 0, 1) if first <= edge + step <= last}
    return sorted(beside.union(canvas.spread(first, last, _MOST_SIZES)))


def _holds(m: int, worst: Enclosure, cell: Cell, statement: Statement) -> bool:
    if worst.lower <= cell.delta <= worst.upper:
        return decide(m, cell.epsilon, cell.delta, statement).holds
    return worst.upper < cell.delta


def draw(cell: Cell, safe_from: int, statement: Statement) -> "canvas.Figure":
    canvas.require_margin_below_one(cell.epsilon)
    target = round_up(cell.delta, 30)
    figure, unit, sizes = canvas.new_figure(), canvas.Unit(target), sizes_around(cell, safe_from)
    axes = figure.subplots()
    origin = cell.least if cell.least >= 10**7 else 0  # long sizes would crowd the axis, and outrun floats
    digits = 4 + len(str(cell.least))
    worst = {m: supremum(m, cell.epsilon, statement, digits).delta for m in sizes}
    heights = {m: unit(worst[m].upper) for m in sizes}
    holds = {m: _holds(m, worst[m], cell, statement) for m in sizes}

    axes.plot([m - origin for m in sizes], list(heights.values()), color=canvas.GREY, linewidth=0.5)
    for wanted, marker, colour, label in ((True, "o", canvas.BLUE, "holds"), (False, "x", canvas.RED, "fails")):
        chosen = [m for m in sizes if holds[m] == wanted]
        points = [m - origin for m in chosen], [heights[m] for m in chosen]
        axes.plot(*points, marker, color=colour, markersize=2.5 if wanted else 3.5, markeredgewidth=0.8, label=label)
    axes.axhline(unit(target), color="black", linewidth=0.8)
    axes.axvline(cell.least - origin, color=canvas.GREEN, linestyle="--", label=f"least m = {cell.least}")
    axes.axvline(safe_from - origin, color="black", linestyle=":", label=f"safe from m = {safe_from}")
    axes.locator_params("x", integer=True)
    axes.ticklabel_format(useOffset=False, style="plain")
    if canvas.spans_decades(heights.values()):
        axes.set_yscale("log")
    title = f"Which test sets give ε = {exact_text(cell.epsilon)} with δ = {exact_text(cell.delta)}"
    x = f"test examples m − {origin}" if origin else "test examples m"
    y = unit.label(f"worst {canvas.height_of(statement, any(value.upper == 1 for value in worst.values()))}")
    canvas.finish(axes, title + canvas.range_of(statement.error_range), x, y)
    return figure
