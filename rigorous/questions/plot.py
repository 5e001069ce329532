"""The figure of a result."""

import os
from typing import TYPE_CHECKING

from .. import caps
from ..errors import InputError
from ..formats.plots import canvas
from ..formats.result import Result
from ..inputs import Number, rational
from .coverage import CoverageResult, RuleLike
from .results import ResultsTable

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot(
    result: Result,
    output: str | os.PathLike[str] | None = None,
    *,
    rule: RuleLike | None = None,
    size: tuple[Number, Number] | None = None,
) -> "Figure":
    """Draw a result. It needs matplotlib.

    Args:
        result: What `least_delta`, `sample_size` or `size_table` returned for 0-1 loss, or what
            `compare_models`, `results_table`, `demonstration_size`, `worst_coverage` or `fourier_constants` returned.
        output: A .pdf, .svg or .png file to save the figure in.
        rule: A coverage result does not keep a file or a function, so give that again here.
        size: The width and the height, in inches.

    Returns:
        A matplotlib `Figure`.

    Assumes:
        What the result does. Curves are drawn in floats and prove nothing; every marked value is the result's own.

    Raises:
        InputError: The result has no plot, the file cannot be written, or matplotlib is missing.

    Example:
        >>> from rigorous import sample_size
        >>> plot(sample_size(epsilon=0.2, delta=0.1)).axes[0].get_xlabel()
        'test examples m'
    """
    canvas.check_ready(output)
    if not isinstance(result, Result):
        raise InputError(f"there is no plot of a {type(result).__name__}")
    inches = None if size is None else _inches(size)
    with canvas.style():
        if isinstance(result, ResultsTable):
            figure = result._figure(inches)
        else:
            figure = result._figure(rule) if isinstance(result, CoverageResult) else result._figure()
        if inches is not None:
            figure.set_size_inches(inches)
        if output is not None:
            canvas.save(figure, output)
    return figure


def _inches(size: object) -> tuple[float, float]:
    sides = [rational(side, "size") for side in size] if isinstance(size, tuple | list) else []
    if len(sides) != 2 or not all(1 <= side <= caps.MAX_PLOT_INCHES for side in sides):
        raise InputError(f"`size` is a width and a height, each from 1 to {caps.MAX_PLOT_INCHES} inches")
    return float(sides[0]), float(sides[1])
