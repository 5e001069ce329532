"""The three bounds with which the checker covers a range [A, B] of p.

Notation as in worst_case.py. Let G(a, b, c) = F(a; a + b, (a + c)/(a + b)), which is 0 for a < 0. Write
(m, c, A, B) for the question at size m with ε = c/m, for p in [A, B].

Statement
    (a) Counts. For 1 ≤ c ≤ b, G rises with a and with b. So for c ≥ 1 and first ≤ k ≤ last,
        h(k) ≤ G(last, m − first, c) + G(m − first − w, last + w, w − c), without the second term if there is one side.
    (b) Sizes. Let m₁ ≤ m ≤ m₂. If m₁ε ≥ 1 and (m₂, m₁ε, Am₁/m₂, B) holds, then m holds. If Am₂/m₁ ≤ B and
        (m₁, max(1, m₂ε), Am₂/m₁, B) fails, then m fails.
    (c) Let v = min(1/4, B + ε, 1 − A + ε). Every m > 2v log(2/δ)/ε² holds.

Argument
    Both (a) and (b) rest on the inequality of Anderson and Samuels, which is the case c ≥ 1 of two_sides_scale (a):
    at a fixed mean s, P(X ≤ k) for k ≤ s − 1 and P(X ≥ l) for l ≥ s + 1 do not fall as the number of trials rises.
    (a) A larger a or b adds trials at the same mean, and h(k) = G(k, m − k, c) + G(m − k − w, k + w, w − c).
    (b) At a fixed mean and a margin c ≥ 1, failure does not become less likely as the size rises, or as c falls.
    (c) Let x = p ∓ ε lie in (0, 1), and let D(x) = x log(x/p) + (1 − x) log((1 − x)/(1 − p)). On the tail beyond mx,
        b(i; m, p)/b(i; m, x) is at most its value at i = mx, which is exp(−mD(x)). So that bounds the tail, by
        continuity at x = 0 and 1 too; past these the tail is empty. D and D′ vanish at p, and D″ = 1/(x(1 − x)) is at
        least 1/v, so D ≥ ε²/(2v). At p = 0 and 1 nothing fails.

Not checked by machine
    The argument of (c). Coq proves (a) as Binomial.AndersonSamuels.G_rises and Holdout.Blocks.h_as_G, (b) as
    Checkers.Sizes.all_hold_sound and all_fail_sound, and a weaker (c) as Holdout.Blocks.failure_eventually.

Used by
    rigorous/checker.py.
"""

from fractions import Fraction
from itertools import product

import sympy

from rigorous.symbolic.checks import Check, Identity, Instances

from ._binomial import both_tails, lower


def _g(a: int, b: int, c: Fraction) -> Fraction:
    return lower(a, a + b, (a + c) / (a + b))


def checks() -> list[Check]:
    x, p = sympy.symbols("x p", positive=True)
    divergence = x * sympy.log(x / p) + (1 - x) * sympy.log((1 - x) / (1 - p))
    margins = [Fraction(1), Fraction(4, 3), Fraction(5, 2)]
    cases = list(product(range(5), range(3, 8), margins))
    return [
        Instances("G rises with a", cases, lambda a, b, c: (_g(a, b, c), _g(a + 1, b, c)), equal=False),
        Instances("G rises with b", cases, lambda a, b, c: (_g(a, b, c), _g(a, b + 1, c)), equal=False),
        Instances(
            "h is a sum of two G",
            [(a, b, c, int(2 * c) + 1) for a, b, c in cases],
            lambda a, b, c, w: (both_tails(a, w, a + b, c), _g(a, b, c) + _g(b - w, a + w, w - c)),
        ),
        Identity("the curvature of D", sympy.diff(divergence, x, 2), 1 / (x * (1 - x))),
    ]
