"""Limits on the difference between two models on one test set, the verdict, and McNemar's test.

Models A and B have values in a range of width w on each of m i.i.d. examples. The differences dᵢ, A's value less B's,
lie in [−w, w] and have the mean Δ. With K as in gaffke_inequality, put
    K⁺(ν) = K(w − ν, d₁ − ν, …, d_m − ν),    K⁻(ν) = K(w + ν, ν − d₁, …, ν − d_m).
U and L are Gaffke's upper and lower limits at the risk t < ½. The values are losses; for scores, exchange A and B.
A is named better if K⁺(0) ≤ t, and B if K⁻(0) ≤ t. A margin 0 ≤ D < w is passed if K⁻(−D) ≤ t.

Statement
    (a) The event E⁺ that K⁺(Δ) ≤ t has probability at most t, and so has its mirror image E⁻. Outside E⁺, Δ ≤ U, and
        Δ < 0 if A is named. Outside E⁻, Δ ≥ L, Δ > 0 if B is named, and Δ > −D if the margin is passed.
    (b) A is named exactly when U ≤ 0, B exactly when L ≥ 0, and never both. The margin is passed exactly when L ≥ −D.
        So a limit of exactly 0 names a model.
    (c) The limits, the verdict and the margin all hold with probability at least 1 − δ: with both sides at t = δ/2;
        with the side of L alone at t = δ; and, for a pair and an order picked in any way among N models that were
        fixed in advance, at t = δ/(N(N − 1)).
    (d) Under 0-1 loss let only A be wrong on b examples, only B on c, and n = b + c. Then K⁺(0) = F(b; n, ½) and
        K⁻(0) = F(c; n, ½). With McNemar's p = min(1, 2 F(min(b, c); n, ½)), A is named exactly when b < c and p ≤ 2t,
        and B exactly when c < b and p ≤ 2t.

Argument
    (a) The dᵢ are i.i.d., however the two models depend on each other, so gaffke_inequality (a) bounds P(E⁺). K rises
        with each entry, so K⁺ does not rise with ν. Outside E⁺, then, K⁺(ν) ≤ t implies Δ < ν; and Δ ≤ U by the
        definition of U. The rest is the mirror image.
    (b) The equivalences are gaffke_inequality (b), at ν = 0 and, mirrored, at D < w. With S = Σ dᵢEᵢ,
        K⁺(0) + K⁻(0) ≥ P(S ≥ 0) + P(S ≤ 0) ≥ 1 > 2t.
    (c) A union of the events in (a). E⁺ of the pair (A, B) is E⁻ of (B, A), so N models have N(N − 1) events in all.
    (d) Zeros do not count, so K⁺(0) is the chance that a sum of b + 1 exponentials is at least a sum of c others: that
        of two Poisson processes of equal rate, the second has c arrivals before the first has b + 1. Each arrival is
        the first's with chance ½, independently, and the event is that at most b of the first n are. If b ≥ c then
        F(b; n, ½) ≥ ½ > t, by symmetry. If b < c then F(b; n, ½) ≤ t exactly when p ≤ 2t, since 2t < 1.

Not checked by machine
    The unions of events. The finite checks are of (d) and of the inequality in (b), by the race recursion.

Used by
    rigorous/intervals/paired.py.
"""

from fractions import Fraction
from itertools import combinations_with_replacement

from rigorous.symbolic.checks import Check, Instances

from ._binomial import lower


def _race(entries: tuple[int, ...]) -> Fraction:
    behind = [-entry for entry in entries if entry < 0]
    row = [Fraction(1)] + [Fraction(0)] * len(behind)
    for a in (entry for entry in entries if entry > 0):
        for j, b in enumerate(behind, 1):
            row[j] = (a * row[j - 1] + b * row[j]) / (a + b)
    return row[-1]


def checks() -> list[Check]:
    counts, half = [(b, c) for b in range(8) for c in range(8)], Fraction(1, 2)
    samples = list(combinations_with_replacement(range(-2, 3), 4))
    return [
        Instances(
            "K at 0 is McNemar's tail",
            counts,
            lambda b, c: (_race((1,) * (b + 1) + (0,) + (-1,) * c), lower(b, b + c, half)),
        ),
        Instances(
            "the larger count has a tail of at least one half",
            counts,
            lambda b, c: (half, lower(max(b, c), b + c, half)),
            equal=False,
        ),
        Instances(
            "the two statistics add up to at least 1",
            samples,
            lambda *d: (1, _race((2, *d)) + _race((2, *(-x for x in d)))),
            equal=False,
        ),
    ]
