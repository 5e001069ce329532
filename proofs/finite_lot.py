"""Drawing without replacement: the tail, and confidence limits from it.

A lot has N examples, D of them wrong. X counts the wrong ones among m drawn at random, so that
P(X = i) = C(D, i) C(N − D, m − i)/C(N, m) for max(0, m + D − N) ≤ i ≤ min(m, D). Write H(k; m, D) = P(X ≤ k).

Statement
    (a) The law of X is unchanged if m and D are exchanged, and P(X ≥ k) = H(m − k; m, N − D).
        So H(k; 2k + 1, N/2) = ½.
    (b) H(k; m, D) rises with k, and rises neither with m nor with D.
    (c) r(i) = P(X = i − 1)/P(X = i) = i (N − D − m + i)/((D − i + 1)(m − i + 1)) rises with i. So if r(i) < 1,
        P(X < i) ≤ P(X = i) r(i)/(1 − r(i)).
    (d) Let 0 < t < 1, and let U(k) be the greatest D with H(k; m, D) > t. Then U(k) ≥ k, and P(D > U(X)) ≤ t for every
        D. The lower limit is N less the upper limit on the right examples.

Argument
    (a) Write the three coefficients as factorials. The right examples drawn number m − X. With m = 2k + 1 and D = N/2
        this gives P(X ≥ k + 1) = P(X ≤ k).
    (b) Put the lot in a random order, and draw the first m. One more draw loses no wrong example, and neither does
        making one more example wrong.
    (c) The numerator rises and the denominator falls, both being positive. So the terms below i shrink at least as fast
        as a geometric series of ratio r(i).
    (d) H(k; m, k) = 1. By (b), D > U(k) exactly when H(k; m, D) ≤ t. Those k run from the least up to some k₀, or there
        are none, so their probability is H(k₀; m, D) ≤ t.

Not checked by machine
    The coupling in (b), and (d).

Used by
    rigorous/binomial/hypergeometric.py and rigorous/plans/demonstration.py.
"""

from fractions import Fraction
from math import comb

from sympy import binomial, symbols

from rigorous.symbolic.checks import Check, Identity, Instances


def _tail(k: int, m: int, wrong: int, lot: int) -> Fraction:
    return Fraction(sum(comb(wrong, i) * comb(lot - wrong, m - i) for i in range(min(k, m) + 1)), comb(lot, m))


def checks() -> list[Check]:
    i, m, wrong, lot = symbols("i m D N", positive=True, integer=True)
    mass = binomial(wrong, i) * binomial(lot - wrong, m - i)
    ratio = i * (lot - wrong - m + i) / ((wrong - i + 1) * (m - i + 1))
    cases = [(k, m, wrong, 7) for k in range(4) for m in range(7) for wrong in range(7)]
    return [
        Identity("the ratio of two terms", mass.subs(i, i - 1) / mass, ratio),
        Instances("m and D exchanged", cases, lambda k, m, d, n: (_tail(k, m, d, n), _tail(k, d, m, n))),
        Instances("falls with m", cases, lambda k, m, d, n: (_tail(k, m + 1, d, n), _tail(k, m, d, n)), equal=False),
    ]
