"""The paper's Lemma 3.3: where its condition comes from, and that the lemma is true without it.

Let c = mε > 0 and T(p) = F(k; m, p) + P(Bin(m, p) ≥ l). Let I be the p in [0, 1] with k + c ≤ mp ≤ k + 1 + c
and l − 1 − c ≤ mp ≤ l − c.

Statement
    (a) For m ≥ 2, pⁱ(1 − p)^(m−i) is convex where |p − i/m| ≥ d(i) and concave where |p − i/m| ≤ d(i), with
        d(i)² = i(m − i)/(m²(m − 1)).
    (b) d(i) ≤ 1/(2√(m − 1)), with equality at i = m/2. This is at most ε exactly when 1/(4ε²) + 1 ≤ m.
    (c) If 1/(4ε²) + 1 ≤ m, then T is convex on I.
    (d) If 0 ≤ k and l ≤ m, then T is convex on I for every m and ε. If c ≥ 1, which the condition implies, a
        tail may also be empty.

Argument
    (a) The second derivative is p^(i−2) (1 − p)^(m−i−2) m (m − 1) ((p − i/m)² − d(i)²).
    (b) i(m − i) = m²/4 − (i − m/2)².
    (c) On I, each i ≤ k and each i ≥ l has |p − i/m| ≥ ε ≥ d(i). A sum of convex functions is convex.
    (d) Let I have more than one point, so that k < m and l > 0. Let c ≥ 1. By binomial_facts (1) and (3), the
        lower tail's derivative −m b(k; m−1, p) rises for p ≥ k/(m − 1), and on I, p ≥ (k + 1)/m ≥ k/(m − 1).
        (For k = 0 it never falls.) The upper tail is the mirror image, and an empty tail is 0.

        Let c < 1. Since k < l, T = 1 − Σ b(i; m, p) over k < i < l. Each such i has 0 < i < m, so
        d(i) ≥ 1/m, and on I it has |p − i/m| ≤ c/m < 1/m. By (a), each term is concave.

    The exception is real: for k = −1 and l = 1, T = 1 − (1 − p)^m is concave. It is monotone, though, and
    worst_case.py needs no more than that.

Not checked by machine
    The step from the sign of a second derivative to convexity, and the sums over i. `rigorous verify` also checks
    (c) and (d) in exact rationals for small m.

Used by
    rigorous/holdout/statement.py, whose predicate is (b), and the verdicts on Lemmas 3.3 and 3.4.
"""

from fractions import Fraction

from sympy import diff, symbols

from rigorous.holdout.statement import meets_convexity_condition
from rigorous.symbolic import convexity
from rigorous.symbolic.checks import AtMost, Check, Identity, Instances
from rigorous.symbolic.convexity import derivation, epsilon, i, m, mass, p


def _predicate_and_derivation(size: int, margin: Fraction) -> tuple[int, int]:
    least_m = derivation().least_m.subs(epsilon, margin)
    return int(meets_convexity_condition(size, margin)), int(bool(least_m <= size))


def _unconditional_checks() -> list[Check]:
    """The steps by which the sum of two tails is convex without the condition."""
    below, above = symbols("below above", nonnegative=True)
    more = symbols("more", positive=True)
    inner = {i: 1 + below, m: 2 + below + above}
    return [
        Identity(
            "b(i; m − 1, p) falls past p = i/(m − 1)",
            diff(mass(i, m - 1), p) / mass(i, m - 1),
            (i - (m - 1) * p) / (p * (1 - p)),
        ),
        AtMost("i/(m − 1) ≤ (i + 1)/m for i < m", more / (more + above), (more + 1) / (more + above + 1)),
        AtMost("d ≥ 1/m for 0 < i < m", 1, (m**2 * derivation().squared_distance).subs(inner)),
        AtMost("the condition implies mε ≥ 1", 1, (epsilon * derivation().least_m)),
    ]


def checks() -> list[Check]:
    cases = [(size, Fraction(1, n)) for size in (1, 2, 4, 5, 25, 26) for n in (1, 2, 4, 10)]
    return [
        *convexity.condition_checks(),
        *convexity.monotonicity_checks(),
        *_unconditional_checks(),
        Instances("the predicate that `delta` reports is the derived condition", cases, _predicate_and_derivation),
    ]
