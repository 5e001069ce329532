"""Limits that allow a test to stop early.

Statement
    (a) Planned looks. If limits miss with probability at most δ/K at each of K sizes fixed in advance, then with
        probability at least 1 − δ they miss at none, and so not at the one where the test stops.
    (b) Any time. Let kₙ count the errors among the first n of i.i.d. examples with true error p, and put
        g(k, n, p) = (n + 1) b(k; n, p). For 0 < δ < 1, the probability that g(kₙ, n, p) ≤ δ for some n is at most δ.
    (c) g(k, n, k/n) ≥ 1, and g falls strictly as p moves from k/n towards 0 or 1. So the p with g ≥ δ form an interval
        [l(k), u(k)] around k/n, with l(k) = 1 − u(n − k) and u(n) = 1. At k = 0, g = (n + 1) F(0; n, p).
    (d) u(k) does not fall as k rises.

Argument
    (a) The union bound.
    (b) At p = 0 or 1, g = n + 1 with probability 1. Otherwise let Q be the law of the results when the error is itself
        drawn uniformly from [0, 1]. By the beta integral, a sequence with k errors in n has Q-probability
        1/((n + 1) C(n, k)), which is its true probability over g. The sequences at which g ≤ δ for the first time are
        disjoint events, and each has a true probability of at most δ times its Q-probability. Add them up. (This is
        Ville's inequality, for this one martingale.)
    (c) k is a mode of Bin(n, k/n), so its mass is at least 1/(n + 1). The derivative of log g in p is
        (k − np)/(p(1 − p)).
    (d) If u(k) ≤ (k + 1)/n, use u(k + 1) ≥ (k + 1)/n. Otherwise b(k + 1; n, p) ≥ b(k; n, p) at p = u(k).

Not checked by machine
    The sum over the first crossings in (b). The tests add up every path on small cases.

Used by
    rigorous/intervals/ceilings.py and rigorous/intervals/methods.py.
"""

from fractions import Fraction
from math import comb

from sympy import diff, log, symbols

from rigorous.symbolic.checks import Check, Identity, Instances

from ._binomial import mass


def _mixture(k: int, n: int) -> Fraction:
    return Fraction(1, (n + 1) * comb(n, k))


def checks() -> list[Check]:
    k, n, p = symbols("k n p", positive=True)
    counts = [(k, n) for n in range(1, 9) for k in range(n + 1)]
    return [
        Instances("Q is a law", counts, lambda k, n: (_mixture(k, n + 1) + _mixture(k + 1, n + 1), _mixture(k, n))),
        Instances("g ≥ 1 at k/n", counts, lambda k, n: (1, (n + 1) * mass(k, n, Fraction(k, n))), equal=False),
        Identity("the slope of log g", diff(k * log(p) + (n - k) * log(1 - p), p), (k - n * p) / (p * (1 - p))),
    ]
