"""The chance of passing a test against the true error."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ...inputs import exact_text
from ...plans.demonstration import Model
from . import canvas

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_POINTS = 200


def draw(errors: int, m: int, population: int | None, marks: Sequence[tuple[Fraction, Fraction, str]]) -> "Figure":
    """Each mark is a true error, a chance of passing, and on which side of that chance the test is proved to be."""
    # A test that misses its target still shows its whole fall, which is centred near (errors + 1)/m.
    reach = min(Fraction(1), max(Fraction(2 * errors + 2, m), max(p for p, _, _ in marks) * Fraction(3, 2)))
    if population is None:
        rates = sorted({reach * step / _POINTS for step in range(_POINTS + 1)} | {p for p, _, _ in marks})
    else:
        last = min(population, int(reach * population) + 1)
        rates = [Fraction(wrong, population) for wrong in canvas.spread(0, last, _POINTS)]
    chances = [float(Model(p, population).passing(errors, m).ball(canvas.CURVE_BITS)) for p in rates]

    figure = canvas.new_figure()
    axes = figure.subplots()
    line = "-" if len(rates) >= _POINTS else "o:"  # a small population has few true errors
    axes.plot(list(map(float, rates)), chances, line, color=canvas.BLUE, markersize=3)
    for (p, chance, side), colour, marker in zip(marks, (canvas.RED, canvas.GREEN), "v^", strict=False):
        label = f"p = {exact_text(p)} passes with {side} {exact_text(chance)}"
        axes.plot([float(p)], [float(chance)], marker, color=colour, label=label, clip_on=False)
    axes.set(xlim=(0, None), ylim=(0, 1.02))
    drawn = "" if population is None else f", drawn from {population},"
    title = f"A test of {m} examples{drawn} that allows {errors} error{'' if errors == 1 else 's'}"
    canvas.finish(axes, title, "true error p", "P(the model passes)")
    return figure
