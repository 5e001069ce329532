"""Limits on the difference of two F1 scores, from one test set.

The examples (y, a, b) in {0, 1}³ are i.i.d.: the truth, and the predictions of A and B. So the classes' sizes are
random. F_A = E[2ya]/E[y + a], or 0 if that is 0/0; F_B likewise; and f̄ is their average. Put D = y + (a + b)/2,
N(f) = (2y − f)(a − b) and Δ(f) = E N(f)/E D. K is that of gaffke_inequality.py. K(f, r) is K of the sample's entries
N(f) − rD and one more, the greatest such entry over all eight cells. R(f) is the least r in [−1, 1] with
K(f, r) ≤ 0.9t, or 1 if there is none.

Statement
    (a) If E D > 0, then F_A − F_B = Δ(f̄).
    (b) Let Clopper and Pearson's limits for TP successes in TP + FP + FN trials be mapped by J ↦ 2J/(1 + J); no trials
        give 0 and 1. These are limits on F1 at the same risk.
    (c) K(f, r) does not rise with r. For r < 1 it is continuous, and falls strictly where it is below 1. So R(f) − r
        has the sign of K(f, r) − 0.9t for −1 < r < 1.
    (d) For a fixed f and E D > 0, P(R(f) < min(1, Δ(f))) ≤ 0.9t.
    (e) Average the two models' limits (b) at risk t/40, and round outward to multiples of 1/128. The greatest R(f) over
        the multiples in that range is an upper limit on F_A − F_B at risk t. It does not fall as t falls. For the lower
        limit, exchange the models.

Argument
    (a) Let d_A = E[y + a]. Then E[2ya] = F_A d_A, also if d_A = 0, and E[a − b] = d_A − d_B. So
        E N(f̄) = (F_A − f̄) d_A − (F_B − f̄) d_B = (F_A − F_B)(d_A + d_B)/2.
    (b) Given which examples have y = 1 or a = 1, TP is binomial with the chance J = P(ya = 1)/P(y + a > 0). As
        E[y + a] = P(ya = 1) + P(y + a > 0), F1 is 2J/(1 + J), which rises with J.
    (c) D ≥ 0, so no entry rises with r; apply gaffke_inequality (b). The entries of the cells (1, 1, 0) and (0, 0, 1)
        total 2 − 2r. So for r < 1 the added entry is positive, its cell has D > 0, and it falls strictly. With a
        positive entry, Σ S_i E_i has a density that is positive on both sides of 0, unless K = 1.
    (d) At r = Δ(f) the entries are i.i.d. with the mean 0, and at most the added one. By gaffke_inequality (a),
        K(f, Δ(f)) ≤ 0.9t has probability at most 0.9t. If R(f) is below both 1 and Δ(f), that event occurs, by (c).
    (e) If E D = 0, every entry of the sample is 0, K is 1, and the limit is 1. Otherwise Δ is affine, so one of the
        multiples next to f̄ has Δ(f) ≥ Δ(f̄). That f is not random. It is in the range unless one of four limits misses,
        which has probability at most t/10. Add (d), where min(1, Δ(f)) ≥ F_A − F_B. As t falls, each R(f) rises and the
        range grows: the limits (b) are rounded outward to the next decimal of a fixed length, which keeps their order.

Not checked by machine
    The conditioning in (b), the density in (c), and the union in (e).

Used by
    rigorous/intervals/f1_difference.py.
"""

from collections.abc import Callable
from itertools import product

from sympy import Rational, symbols

from rigorous.symbolic.checks import Check, Expression, Identity


def checks() -> list[Check]:
    f, r = symbols("f r", real=True)
    law = dict(zip(product((0, 1), repeat=3), symbols("p0:8", positive=True), strict=True))

    def mean(of: Callable[[int, int, int], Expression]) -> Expression:
        return sum(chance * of(*cell) for cell, chance in law.items())

    def entry(y: int, a: int, b: int) -> Expression:
        return (2 * y - f) * (a - b) - r * (y + Rational(a + b, 2))

    first = mean(lambda y, a, b: 2 * y * a) / mean(lambda y, a, b: y + a)
    second = mean(lambda y, a, b: 2 * y * b) / mean(lambda y, a, b: y + b)
    jaccard = mean(lambda y, a, b: y * a) / mean(lambda y, a, b: max(y, a))
    return [
        Identity("the entries have the mean 0", mean(entry).subs({f: (first + second) / 2, r: first - second}), 0),
        Identity("F1 from the binomial's chance", first, 2 * jaccard / (1 + jaccard)),
        Identity("two entries that total 2 − 2r", entry(1, 1, 0) + entry(0, 0, 1), 2 - 2 * r),
    ]
