"""The supremum of the failure probability over p in [A, B].

Notation as in worst_case.py, and ε ≥ 0. Let f(p) = P(failure), and let K(A, B) be the k with A ≤ p_k < B.

Statement
    (a) The supremum S of f over [A, B] is the greatest of f(A), f(B), the h(k) for k in K(A, B), and with two
        sides the h(k) for k in K(1 − B, 1 − A). These last belong to the points 1 − p_k.
    (b) S is attained if it equals f(A) or f(B), if failure is "≥ ε", or if w = 1 and one of the K is not empty.
        Otherwise it is not. A triple holds exactly when S < δ, or S = δ and S is not attained.
    (c) With two sides f(p) = f(1 − p). So a range that holds [0, ½] or [½, 1] asks the same as [0, 1].
    (d) The steps of h are as in step_bounds.py for c = 0 too, with one side and k ≥ 1.

Argument
    (a) Cut [A, B] at the points of worst_case (b). On each piece f is the polynomial T there, whose supremum is a limit
        at an end. Each such limit is at most a value that is listed.
    (b) For "≥ ε" each value listed is a value of f. If w = 1, f is 1 from just past p_k to (k + ½)/m. Let failure
        be "> ε" and S exceed f(A) and f(B), so that S > 0. Inside a piece T is below its larger end limit unless
        it is constant, that is 0 or 1; T = 1 needs w = 1, and a piece that starts at a p_k or at A. At a cut
        inside the range, f is below one of its limits by a positive mass.
    (c) The map p → 1 − p, X → m − X keeps the law and the failure.
    (d) That argument uses only s = k + c > 0, but for its part (d), which concerns two tails.

Not checked by machine
    Whether S is attained, and (d). Coq proves (a) as Checkers.Peaks.candidates_at_most, the test for holding in (b)
    as candidates_below, and the symmetry in (c) as Holdout.Failure.failure_mirror. The finite check compares (a) with
    the definition for "≥ ε".

Used by
    rigorous/holdout/points.py and rigorous/holdout/worst_case.py.
"""

import math
from fractions import Fraction

from rigorous.symbolic.checks import Check, Instances

from ._binomial import both_tails, mass


def _definition_and_formula(m: int, c: Fraction, low: int, high: int) -> tuple[Fraction, Fraction]:
    """For means from low/3 to high/3, on a grid that holds every cut."""
    means = [Fraction(i, 6) for i in range(2 * low, 2 * high + 1)]
    values = [sum((mass(x, m, s / m) for x in range(m + 1) if abs(x - s) >= c), Fraction(0)) for s in means]
    spans = (means[0], means[-1]), (m - means[-1], m - means[0])
    cuts = [k for k in range(m) if any(a <= k + c < b for a, b in spans)]
    return max(values), max([values[0], values[-1], *(both_tails(k, math.ceil(2 * c), m, c) for k in cuts)])


def checks() -> list[Check]:
    cases = [
        (4, Fraction(sixths, 6), low, high)
        for sixths in (2, 4, 6, 7, 9, 14)
        for low in range(0, 13, 2)
        for high in range(low, 13)
    ]
    return [Instances("the ends and the two families give the worst case", cases, _definition_and_formula)]
