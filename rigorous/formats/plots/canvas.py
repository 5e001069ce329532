"""What the plots share: matplotlib on demand, one style, and saving."""

import io
import math
import os
import textwrap
from collections.abc import Iterable
from contextlib import AbstractContextManager
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flint import arb

from ...arithmetic.enclosure import Enclosure, round_down
from ...arithmetic.precision import working_precision
from ...errors import InputError
from ...files import check_writable, write_atomically
from ...holdout.statement import Statement
from ...inputs import exact_text
from ..wording import probability_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Figure  # for the annotations of other modules too

BLUE, RED, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#666666"  # distinct to colour-blind readers too
LABEL_DIGITS = 6
CURVE_BITS = 24

# Without a date or a random salt, the same plot is the same bytes.
_METADATA: dict[str, dict[str, None]] = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}, ".png": {}}
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.2,
    "legend.frameon": False,
    "text.usetex": False,  # the labels are Unicode
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "svg.hashsalt": "rigorous",
}


def check_ready(output: str | os.PathLike[str] | None) -> None:
    """Refuse before the work is done, if the plot could not be drawn or saved."""
    if output is not None:
        if not isinstance(output, str | os.PathLike) or Path(output).suffix.lower() not in _METADATA:
            raise InputError(f"a plot's file must end in .pdf, .svg or .png, not {output}")
        check_writable(output)
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise InputError("plots need matplotlib (the extra 'plot'): pip install matplotlib") from error


def require_margin_below_one(epsilon: Fraction) -> None:
    if epsilon >= 1:
        raise InputError("epsilon must be below 1 for a plot: from 1 on, nothing can fail")


def style() -> AbstractContextManager[None]:
    import matplotlib

    return matplotlib.rc_context(_STYLE)


def new_figure() -> "Figure":
    from matplotlib.figure import Figure  # not pyplot, which wants a display and keeps every figure

    return Figure(figsize=(6.4, 3.8), layout="constrained")


def finish(axes: "Axes", title: str, x: str, y: str) -> None:
    """Title and labels, with the legend below, where it hides nothing."""
    axes.set(title="\n".join(textwrap.wrap(drawable(title), 76, max_lines=3)), xlabel=x, ylabel=y)
    axes.title.set_parse_math(False)  # it may hold a file's name
    handles, labels = axes.get_legend_handles_labels()
    columns = 2 if max(map(len, labels)) < 42 else 1
    axes.figure.legend(handles, labels, loc="outside lower center", ncols=columns)


def drawable(text: str) -> str:
    """A character that the font lacks is shown by its code, as in LaTeX."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font = get_font(findfont(FontProperties()))
    return "".join(letter if font.get_char_index(ord(letter)) else f"[U+{ord(letter):04X}]" for letter in text)


def range_of(error_range: tuple[Fraction, Fraction] | None) -> str:
    """The end of a title."""
    return "" if error_range is None else f", p in [{', '.join(map(exact_text, error_range))}]"


def near(p: Enclosure, error_range: tuple[Fraction, Fraction] | None) -> str:
    """Where a mark is, with digits enough to tell it from 1 and to place it in a narrow range."""
    low, high = error_range or (0, 1)
    scales = [scale for scale in (high - low, 1 - Fraction(p.lower)) if scale]
    digits = max([4, *(4 + p.lower.adjusted() - round_down(scale, 1).adjusted() for scale in scales)])
    return f"near p = {float(p.lower):.{min(digits, 15)}g}"


def height_of(statement: Statement, capped: bool) -> str:
    """What is drawn. The union bound is cut off at 1."""
    probability = probability_of(statement, "ε")
    return f"min(1, {probability})" if capped and statement.models > 1 else probability


def save(figure: "Figure", output: str | os.PathLike[str]) -> None:
    suffix, data = Path(output).suffix.lower(), io.BytesIO()
    figure.savefig(data, format=suffix[1:], dpi=150, metadata=_METADATA[suffix])
    write_atomically(output, data.getvalue())


def spread(first: int, last: int, most: int) -> list[int]:
    """Every whole number from first to last, or `most` of them, evenly spaced."""
    if last - first < most:
        return list(range(first, last + 1))
    return [first + (last - first) * step // (most - 1) for step in range(most)]


class Unit:
    """A power of ten in which probabilities near `typical` are drawn, since floats stop at 1e-308."""

    def __init__(self, typical: Decimal) -> None:
        self._exponent = typical.adjusted() if typical and typical.adjusted() < -4 else 0

    def __call__(self, value: arb | Decimal) -> float:
        with working_precision(128):
            number = value if isinstance(value, arb) else arb(str(value))
            return float(number / arb(10) ** self._exponent)

    def label(self, name: str) -> str:
        return f"{name} / 1e{self._exponent}" if self._exponent else name


def spans_decades(values: Iterable[float]) -> bool:
    heights = list(values)
    return min(heights) > 0 and math.log10(max(heights)) - math.log10(min(heights)) > 1.5
