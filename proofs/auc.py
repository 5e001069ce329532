"""Limits on the area under the ROC curve, at every sample size and with ties.

The examples are i.i.d., or i.i.d. within each class. Condition on the labels. The smaller class has the scores
X₁, …, X_m and the larger Y₁, …, Y_n, with 1 ≤ m ≤ n. Let k(x, y) be 1, ½ or 0 as the positive one of the two is
greater, equal or less. The true value is θ = E k(X, Y), and the observed value A is the mean of k over all mn pairs.
C(x, n, t) is the least convex-order limit of mean_limits.py, over all hinges, for n values with the mean x at risk t.

Statement
    (a) C(x, n, t) does not fall as x rises or as t falls.
    (b) P(θ > C(A, m, t)) ≤ t.
    (c) Let P_i be the mean of k(X_i, Y_l) over l, and G(s) Gaffke's upper limit on P₁, …, P_m in [0, 1] at risk s.
        With the risks of splits.py, the greatest C(G(s_j), n, t_j) is an upper limit on θ at risk t. It stays one if G
        is rounded up, or another hinge is taken.
    (d) Lower limits are the mirror image. A choice between (b) and (c) by m and n keeps the risk, as do the limits 0
        and 1 for an empty class. Every limit moves outward as t falls.

Argument
    (a) The bound S(h; n, u)/(h − nx) falls with u and rises with x, and a greater x leaves fewer hinges. At x = 1 the
        limit is 1.
    (b) For a one-to-one π from 1, …, m into 1, …, n, let T_π = Σ k(X_i, Y_π(i)). Its terms are i.i.d. in [0, 1] with
        the mean θ. Each pair occurs in a share 1/n of the maps, so mA is the average of the T_π. By Jensen's inequality
        and convex_order (1), E φ(mA) ≤ E φ(Bin(m, θ)) for every convex φ. The argument of mean_limits (b) uses no more.
    (c) Let g(y) = E k(X, y), and let θ′ be the mean of g(Y₁), …, g(Y_n). Those are i.i.d. in [0, 1] with the mean θ. So
        B_j = {θ > C(θ′, n, t_j)} depends on the larger class alone, and has probability at most t_j. Given that class,
        the P_i are i.i.d. in [0, 1] with the mean θ′. So A_j = {θ′ > G(s_j)} has probability at most s_j then, by
        gaffke_inequality (c). Apply splits (b). Where neither occurs, θ ≤ C(θ′, n, t_j) ≤ C(G(s_j), n, t_j), by (a).
    (d) Replace k by 1 − k. Each bound holds given the labels, and so without that condition. The last claim is (a) and
        splits (e); rounding up to a fixed grid keeps the order of the G(s). The hinge that the code takes is only
        proposed, so its limit might be beyond the least. That does no harm to Holm's method: what it excludes at some
        risk, the least limit excludes at that risk and every greater one.

Not checked by machine
    The conditioning, and Jensen's inequality. The finite checks are of the average over maps, and of the convex order.

Used by
    rigorous/intervals/auc.py.
"""

from fractions import Fraction
from itertools import permutations, product

from rigorous.symbolic.checks import Check, Instances

from .convex_order import shortfall

Scores = tuple[int, ...]


def _score(x: int, y: int) -> Fraction:
    return Fraction((x > y) + (x >= y), 2)


def _area(xs: Scores, ys: Scores) -> Fraction:
    return sum((_score(x, y) for x in xs for y in ys), Fraction(0)) / (len(xs) * len(ys))


def _over_maps(xs: Scores, ys: Scores) -> tuple[Fraction, Fraction]:
    totals = [sum(map(_score, xs, chosen), Fraction(0)) for chosen in permutations(ys, len(xs))]
    return sum(totals, Fraction(0)) / len(totals), len(xs) * _area(xs, ys)


def _hinges(h: int, m: int, n: int) -> tuple[Fraction, Fraction]:
    """E(h − mA)₊ for X uniform on {0, 2, 3} and Y on {1, 2}, and the binomial's."""
    areas = [_area(xs, ys) for xs in product((0, 2, 3), repeat=m) for ys in product((1, 2), repeat=n)]
    observed = sum((max(h - m * area, Fraction(0)) for area in areas), Fraction(0)) / len(areas)
    return observed, shortfall(h, m, _area((0, 2, 3), (1, 2)))


def checks() -> list[Check]:
    samples = list(product(product(range(3), repeat=2), product(range(3), repeat=3)))
    sizes = [(h, m, n) for m, n in ((2, 2), (2, 4), (3, 3)) for h in range(1, m)]
    return [
        Instances("the area is an average over maps", samples, _over_maps),
        Instances("convex order", sizes, _hinges, equal=False),
    ]
