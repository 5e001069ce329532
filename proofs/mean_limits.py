"""Confidence limits on the mean of bounded values: convex order, KL, Hoeffding's, and the worst-case ε.

Let X₁, …, X_m be i.i.d. in [0, 1], with mean p and sum T, and let 0 < t < 1. Notation: that of convex_order.py,
and KL(x, p) = x log(x/p) + (1 − x) log((1 − x)/(1 − p)). Every limit is 1 at a sum of m. For a sum s < m:
    the convex-order limit is the u with S(h; m, u)/(h − s) = t, for an integer h in (s, m] that may depend on s;
    the KL limit is the u > s/m with exp(−m KL(s/m, u)) = t;
    Hoeffding's limit is the lesser of 1 and s/m + √(log(1/t)/(2m)).

Statement
    (a) As u goes from s/m to 1, either bound falls strictly from at least 1 to 0. So the first two limits exist, and
        for u in that range, limit − u has the sign of bound − t. At s = 0 and h = 1 both bounds are F(0; m, u). At
        h = m the convex-order limit is 1 − t(1 − s/m).
    (b) Each limit U has P(p > U(T)) ≤ t.
    (c) 1 − U, with U taken for the values 1 − X, is a lower limit. Values in [A, B] are (X − A)/(B − A) rescaled.
        With t = δ/(sides · N), the limits of N models all hold at once with probability at least 1 − δ.
    (d) For 0-1 values, let ε be the infimum of least_epsilon.py for "> ε". Then T/m ± ε are limits too.

Argument
    (a) S(h; m, u) ≥ h − mu by Jensen's inequality, and S(h; m, 1) = 0. S is the sum of F(j; m, u) over 0 ≤ j < h, and
        each of those falls strictly. KL(x, u) is 0 at u = x, has slope (u − x)/(u(1 − u)) in u, and is unbounded.
        S(m; m, u) = m(1 − u).
    (b) Let G(s) = P(T ≤ s), and let D be the set of s with G(s) ≤ t. It is a half-line, and P(T ∈ D), the supremum of
        G on it, is at most t. So it is enough that p > U(s) implies G(s) ≤ t. By (a) the bound at p is then below t,
        and by convex_order (2) and (6) G(s) is at most that bound. For Hoeffding's limit, KL(x, p) ≥ 2(p − x)² for
        p ≥ x, because u(1 − u) ≤ ¼ in the slope. So it is at least the KL limit.
    (c) The maps are affine. Add the 2N or N bounds.
    (d) The infimum itself holds, and the event that fails is |p − T/m| > ε, or p − T/m > ε with one side. For a
        score and one side, apply it to 1 − X.

Not checked by machine
    Jensen's inequality, and the argument of (b).

Used by
    rigorous/intervals/ceilings.py and rigorous/intervals/methods.py.
"""

from fractions import Fraction

from sympy import diff, log, symbols

from rigorous.symbolic.checks import Check, Identity, Instances

from ._binomial import lower, mass


def _shortfall(h: int, m: int, p: Fraction) -> Fraction:
    return sum(((h - i) * mass(i, m, p) for i in range(h)), Fraction(0))


def checks() -> list[Check]:
    x, u = symbols("x u", positive=True)
    kl = x * log(x / u) + (1 - x) * log((1 - x) / (1 - u))
    cases = [(h, 6, Fraction(2, 7)) for h in range(1, 7)]
    return [
        Identity("KL at the mean", kl.subs(u, x), 0),
        Identity("slope of KL", diff(kl, u), (u - x) / (u * (1 - u))),
        Identity("u(1 − u) is ¼ less a square", 4 * u * (1 - u), 1 - (2 * u - 1) ** 2),
        Instances(
            "the shortfall as a sum of tails",
            cases,
            lambda h, m, p: (_shortfall(h, m, p), sum(lower(j, m, p) for j in range(h))),
        ),
        Instances("Jensen's inequality", cases, lambda h, m, p: (h - m * p, _shortfall(h, m, p)), equal=False),
    ]
