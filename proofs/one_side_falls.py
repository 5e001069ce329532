"""With one side, the supremum never rises with m.

Let g_m(k) = F(k; m, ε + k/m), and let S(m) be its maximum over 0 ≤ k < m(1 − ε), as in worst_case.py.

Statement
    Let 0 < ε < 1, m ≥ 1 and μ = (1 − ε)/2.
    (a) One step down. Let 0 ≤ k < (m + 1)(1 − ε) and θ = k/(m + 1). Put k′ = k if θ ≤ μ, and k′ = k − 1 if θ > μ.
        Then 0 ≤ k′ < m(1 − ε), and g_{m+1}(k) ≤ g_m(k′).
    (b) S(m + 1) ≤ S(m). So once an m holds with one side, every larger m does. And if m holds with one side at
        δ/2, every m′ ≥ m holds with two sides at δ.

Argument
    (a) By binomial_facts (1) and (2), g_m(k′) − g_{m+1}(k) is b(k; m, p) times a bracket, at p = ε + θ. The bracket's
        sign comes down to that of p(1 − p) − θ(1 − θ) = 2ε(μ − θ), which is why k′ changes at μ.
    (b) Apply (a) to the k at which g_{m+1} is greatest. With two sides, failure is the union of the one-sided failure
        and its mirror image, and each has probability below δ/2.

Not checked by machine
    The step to two sides. Coq proves the rest, as Holdout.OneSideFalls.peak_under_earlier_peak and one_side_falls.

Used by
    rigorous/holdout/sizes.py.
"""

import math
from fractions import Fraction

from sympy import diff, symbols

from rigorous.symbolic.checks import AtMost, Check, Identity, Instances

from ._binomial import kernel, lower


def _supremum(m: int, epsilon: Fraction) -> Fraction:
    return max(lower(k, m, epsilon + Fraction(k, m)) for k in range(math.ceil(m * (1 - epsilon))))


def _step_down(k: int, m: int, epsilon: Fraction) -> tuple[Fraction, Fraction]:
    theta = Fraction(k, m + 1)
    kept = k if 2 * theta <= 1 - epsilon else k - 1
    return lower(k, m + 1, epsilon + theta), lower(kept, m, epsilon + Fraction(kept, m))


def checks() -> list[Check]:
    k, m, epsilon, p, q, tau = symbols("k m epsilon p q tau", positive=True)
    theta = k / (m + 1)
    shifted = epsilon + theta
    small = [(m, Fraction(a, 60)) for m in range(1, 12) for a in (1, 2, 5, 12, 30, 50)]
    return [
        Identity("the two cases", shifted * (1 - shifted) - theta * (1 - theta), epsilon * (1 - shifted - theta)),
        Identity("the cases part at μ", 1 - shifted - theta, 2 * ((1 - epsilon) / 2 - theta)),
        Identity("upper end", epsilon + k / m, shifted + theta / m),
        Identity("lower end", epsilon + (k - 1) / m, shifted - (1 - theta) / m),
        Identity("length at ε = 0", (m + 1) * (k / m - theta), k / m),
        Identity("first mass", kernel(k, m - 1, p, q) / kernel(k, m, p, q), (m - k) / (m * q)),
        Identity("second mass", kernel(k - 1, m - 1, p, q) / kernel(k, m, p, q), k / (m * p)),
        AtMost("1 + τ/p falls as p rises", diff(1 + tau / p, p), 0),
        AtMost("1 − τ/q falls as q falls", 0, diff(1 - tau / q, q)),
        Identity("first base of y's end value", 1 - (1 - theta) / (m * theta), (1 - 1 / k) * (1 + 1 / m)),
        Identity("second base of y's end value", 1 + (1 - theta) / (m * (1 - theta)), 1 + 1 / m),
        Identity("the last step", (1 - theta) * k / m * m / (m + 1), theta * (1 - theta)),
        Instances(
            "one step down",
            [(k, m, epsilon) for m, epsilon in small for k in range(math.ceil((m + 1) * (1 - epsilon)))],
            _step_down,
            equal=False,
        ),
        Instances(
            "S(m + 1) ≤ S(m)",
            small,
            lambda m, epsilon: (_supremum(m + 1, epsilon), _supremum(m, epsilon)),
            equal=False,
        ),
    ]
