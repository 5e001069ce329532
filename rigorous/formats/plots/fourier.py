"""The two Fourier envelopes around the step θ."""

from fractions import Fraction

from ... import caps
from ...arithmetic.enclosure import Enclosure
from ...errors import LimitError
from ...inputs import exact_text
from ...laws.trapezoid import partial_sum
from . import canvas

_STEPS = 600


def draw(lambda_: Fraction, terms: int, alpha: Fraction, beta: Enclosure) -> "canvas.Figure":
    if terms > caps.MAX_PLOT_TERMS:
        raise LimitError(f"a plot takes at most {caps.MAX_PLOT_TERMS} terms, not {terms}")
    reach = min(Fraction(1), 2 * (alpha + lambda_) + Fraction(3, terms + 1))
    first, last = -reach, min(reach, 1 - 2 * alpha)  # the envelope is proved on [−1, 1 − 2α]
    points = sorted({Fraction(0), *(first + (last - first) * step / _STEPS for step in range(_STEPS + 1))})
    series = partial_sum(lambda_, terms, [x + alpha for x in points])
    xs, upper = list(map(float, points)), [float(f) / 2 + 0.5 + float(beta.upper) for f in series]

    figure = canvas.new_figure()
    figure.set_figheight(5)
    axes, near = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    for panel in (axes, near):
        panel.plot([-float(reach), 0, 0, float(reach)], [0, 0, 1, 1], color="black", linewidth=0.8, label="the step θ")
        panel.plot(xs, upper, color=canvas.BLUE, label="above: ½ f(x + α) + ½ + β")
        # f is odd, so the lower envelope is the upper one turned about (0, ½).
        lower = [-x for x in xs], [1 - y for y in upper]
        panel.plot(*lower, color=canvas.RED, linestyle="--", label="below: ½ f(x − α) + ½ − β")
    margin = max(2.5 * float(beta.upper), 1e-12)
    near.set(xlabel="x", ylabel="near 1", ylim=(1 - margin, 1 + margin))
    near.ticklabel_format(useOffset=False)
    given = f"λ = {exact_text(lambda_)}, N = {terms}, α = {exact_text(alpha)}"
    canvas.finish(axes, f"Envelopes for {given}, β = {beta.up(canvas.LABEL_DIGITS)}", "", "")
    return figure
