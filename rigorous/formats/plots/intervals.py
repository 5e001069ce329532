"""Limits as bars: a forest plot of models and groups, and the difference between two models."""

import math
import textwrap
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from ... import caps
from ...errors import LimitError
from . import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PAGE = 6.4, 8.5  # inches, as are the following
_ROW, _PANEL_HEAD, _MARGINS = 0.16, 0.3, 1.1
_NOTED_PANEL, _BARE_PANEL = 2.6, 1.3  # the least width of a panel with its figures, and with only its ranks
_LONGEST_NAME, _LETTERS_AN_INCH = 40, 14


class Bar(NamedTuple):
    name: str
    value: float
    low: float
    high: float
    note: str
    stressed: bool
    ranks: str = ""


class Panel(NamedTuple):
    group: str
    axis: str  # panels with one label share their axis
    bars: Sequence[Bar]


def forest(
    panels: Sequence[Panel],
    models: Sequence[str],
    title: str,
    warnings: Sequence[str],
    size: tuple[float, float] | None,
) -> "Figure":
    """The fewest columns of panels that fit the size, or else a page. Stressed bars are of models that may be first."""
    from matplotlib.lines import Line2D

    if (count := sum(len(panel.bars) for panel in panels)) > caps.MAX_PLOT_CELLS:
        raise LimitError(f"a plot holds up to {caps.MAX_PLOT_CELLS} cells, not {count}; choose some with `where`")
    (width, height), tall = size or _PAGE, len(models) * _ROW + _PANEL_HEAD
    tall += _PANEL_HEAD if len({panel.axis for panel in panels}) > 1 else 0
    columns = math.ceil(len(panels) / max(1, int((height - _MARGINS) / tall)))
    if columns * _BARE_PANEL > width:  # too many for one page, so the figure grows in both directions
        columns = max(int(width / _BARE_PANEL), 1, min(len(panels), round(math.sqrt(len(panels) * tall / _BARE_PANEL))))
    rows, width = math.ceil(len(panels) / columns), width if size else max(width, columns * _BARE_PANEL)
    figure, first_with = canvas.new_figure(), dict[str, "Axes"]()
    figure.set_size_inches(width, rows * tall + _MARGINS)
    for place, panel in enumerate(panels):
        axes = figure.add_subplot(rows, columns, place + 1, sharex=first_with.get(panel.axis))
        first_with.setdefault(panel.axis, axes)
        noted = width / columns >= _NOTED_PANEL
        bars = [bar._replace(note=f"{bar.note}  {bar.ranks}" if noted else bar.ranks) for bar in panel.bars]
        _bars(axes, bars, models)
        axes.set_title(_name(panel.group), loc="left", fontsize=8, fontweight="bold", pad=2, parse_math=False)
        is_lowest = place + columns >= len(panels) or panels[place + columns].axis != panel.axis
        axes.tick_params(labelleft=place % columns == 0, labelbottom=is_lowest, labelsize=8)
        if is_lowest:
            axes.set_xlabel(canvas.drawable(panel.axis), fontsize=8, parse_math=False)
    kinds = (("may be first", canvas.BLUE, canvas.BLUE), ("shown not to be first", canvas.GREY, "white"))
    keys = [Line2D([], [], color=colour, marker="o", mfc=face, label=label) for label, colour, face in kinds]
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    _title(figure, title, warnings)
    return figure


def difference(
    bar: Bar, title: str, x: str, margin: Fraction | None, open_end: int, warnings: Sequence[str]
) -> "Figure":
    """`open_end` is −1 or 1 if the limit on that side is only the end of the range, and runs off the plot."""
    figure = canvas.new_figure()
    figure.set_size_inches(6.4, 2.2)
    axes = figure.subplots()
    marks = [
        0.0,
        bar.value,
        float(margin or 0),
        *(end for side, end in ((-1, bar.low), (1, bar.high)) if side != open_end),
    ]
    pad = (max(marks) - min(marks)) / 6 or 1
    left, right = min(marks) - pad, max(marks) + pad
    _bars(axes, [bar._replace(low=max(bar.low, left), high=min(bar.high, right))], [bar.name])
    if open_end:
        end = min(bar.high, right) if open_end > 0 else max(bar.low, left)
        axes.plot(
            [end], [0], ">" if open_end > 0 else "<", color=canvas.BLUE if bar.stressed else canvas.GREY, clip_on=False
        )
    axes.axvline(0, color="black", linewidth=0.8, label="no difference")
    if margin:
        axes.axvline(float(margin), color=canvas.RED, linestyle="--", label="margin")
    axes.set(xlim=(left, right), yticks=[])
    axes.set_xlabel(textwrap.fill(canvas.drawable(x), 90), parse_math=False)
    figure.legend(loc="outside lower center", ncols=2)
    _title(figure, title, warnings)
    return figure


def _bars(axes: "Axes", bars: Sequence[Bar], names: Sequence[str]) -> None:
    rows = {name: row for row, name in enumerate(names)}
    for bar in bars:
        row, colour = rows[bar.name], canvas.BLUE if bar.stressed else canvas.GREY
        axes.plot([bar.low, bar.high], [row, row], color=colour, solid_capstyle="butt")
        axes.plot([bar.value], [row], "o", color=colour, mfc=colour if bar.stressed else "white", markersize=4)
        axes.text(1.02, row, bar.note, transform=axes.get_yaxis_transform(), va="center", fontsize=7)
    axes.set_yticks(range(len(names)), list(map(_name, names)), parse_math=False)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x", color="#e4e4e4", linewidth=0.6)


def _name(text: str) -> str:
    return "\n".join(textwrap.wrap(canvas.drawable(text), _LONGEST_NAME, break_on_hyphens=False))


def _title(figure: "Figure", title: str, warnings: Sequence[str]) -> None:
    sentences = [title, *(f"Warning: {warning}" for warning in warnings)]
    letters = max(20, int(_LETTERS_AN_INCH * figure.get_figwidth()))
    lines = [line for text in sentences for line in textwrap.wrap(canvas.drawable(text), letters)]
    figure.set_figheight(figure.get_figheight() + 0.16 * (len(lines) - 1))
    figure.suptitle("\n".join(lines), fontsize=9, parse_math=False)
