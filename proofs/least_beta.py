"""The least β is the maximum of one function on [0, ½], and a cell of it is bounded in two ways.

Notation: that of trapezoid_series.py, with g = f_{λ,N} and 0 < α ≤ ½. θ(x) is 1 for x ≥ 0, and 0 otherwise. β is valid
if θ(x) ≤ ½ g(x + α) + ½ + β for every x in [−1, 1 − 2α].

Statement
    (a) The least valid β is the maximum over [0, ½] of G(y), which is (|g(y)| − 1)/2 for y < α and |1 − g(y)|/2 for
        y ≥ α. In particular, β ≥ 0 and |g| ≤ 1 + 2β everywhere.
    (b) On a cell [a, b] without α inside, G ≤ max(G(a), G(b)) + M(b − a)²/16, where M bounds |g″|.
    (c) If |R| ≤ r on such a cell, then G ≤ (f_λ(b) − 1 + r)/2 before α, and G ≤ (1 − f_λ(a) + r)/2 from α on.
    (d) max(0, 1 − α/λ)/2 + 1/(2π²λ(N + 1)) is valid.
    (e) If α ≤ λ, no β below R(λ)/2 is valid, with N or fewer terms. trapezoid_series (g) bounds R(λ) from below.

Argument
    (a) Put y = x + α, and fold the condition onto [0, ½]: g is odd, and g(1 − y) = g(y). Since |g| − 1 ≤ |1 − g|, G
        does not jump down at α, so its supremum is attained.
    (b) G is the greater of two functions ±g/2 + constant, and each lies within M(b − a)²/16 of its chord.
    (c) On [0, ½], f_λ(y) = min(y, λ)/λ rises and lies in [0, 1]. If α = ½, no cell starts at α; but f_λ(½) = 1, so
        G(½) ≤ r/2, which is the first bound on the cell that ends there.
    (d) By (c) and trapezoid_series (c).
    (e) G(λ) = |R(λ)|/2, and by trapezoid_series (g) fewer terms do not lower R(λ).

Not checked by machine
    (c), and the form of (a) and (b) in terms of G. Coq proves them in terms of g, in proofs/coq/Fourier: (a) is
    Waves.covers_step_iff_bands and covers_step_bounds_wave, and (b) is Calculus.bulge. (d) is
    Series.closed_form_is_valid.

Used by
    rigorous/laws/envelope.py.
"""

from sympy import diff, pi, sin, symbols

from rigorous.symbolic.checks import AtMost, Check, Identity


def checks() -> list[Check]:
    k = symbols("k", integer=True)
    y, a, b, curvature = symbols("y a b M", real=True)
    wave = sin(pi * (2 * k + 1) * y)
    return [
        Identity("g is odd", wave.subs(y, -y), -wave),
        Identity("g is even about ½", wave.subs(y, 1 - y).expand(), wave.expand()),
        Identity("the parabola outweighs g″/2", diff(-curvature * (y - a) * (b - y) / 4, y, 2), curvature / 2),
        AtMost("the parabola's height", (y - a) * (b - y), (b - a) ** 2 / 4),
    ]
