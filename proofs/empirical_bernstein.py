"""The empirical Bernstein limit.

The bound is known as Theorem 4 of A. Maurer and M. Pontil, "Empirical Bernstein Bounds and Sample Variance
Penalization", arXiv:0907.3740. It is proved here in full, and nothing rests on that paper.

Let X₁, …, X_m be i.i.d. in [0, 1] with m ≥ 2, mean p and variance σ². Let X̄ be their average, V their unbiased
sample variance, 0 < t < 1 and L = log(2/t).

Statement
    (a) P(p − X̄ > σ √(2L/m) + L/(3m)) ≤ t/2.
    (b) P(σ > √V + √(2L/(m − 1))) ≤ t/2.
    (c) P(p > X̄ + √(2VL/m) + 7L/(3(m − 1))) ≤ t.

Argument
    If σ = 0 none of the events can happen, so let σ > 0.
    (a) Y = p − X has mean 0 and |Y| ≤ 1, so E Y^j ≤ σ² for j ≥ 2. As j! ≥ 2 · 3^(j−2), the series of the exponential
        gives E exp(λY) ≤ exp(σ²λ²/(2(1 − λ/3))) for 0 < λ < 3. Define u > 0 by L/m = σ²u²/2, so that the threshold
        is e = σ²(u + u²/6). At λ = u/(1 + u/3), Markov's inequality gives
        exp(−m(λe − σ²λ²/(2(1 − λ/3)))) = exp(−L).
    (b) H = (X₁ − X₂)²/2 lies in [0, ½] and has mean σ², so E H² ≤ σ²/2. For y ≥ 0, exp(−y) ≤ 1 − y + y²/2. Hence
        E exp(λ(σ² − H)) ≤ exp(λ²σ²/4) for λ ≥ 0. Let n = ⌊m/2⌋, and let W be the average of H over the n disjoint
        pairs (X₁, X₂), (X₃, X₄), …, which are independent. V is the average of H over all pairs, and so the average
        of W over all orders of the sample. By Jensen's inequality,
            E exp(nλ(σ² − V)) ≤ E exp(nλ(σ² − W)) ≤ exp(nλ²σ²/4).
        Put c = √(L/n) and λ = 2c/σ. Markov's inequality gives P(σ² − V ≥ cσ) ≤ exp(−nc²) = exp(−L). If
        σ > √V + c, then σ² − V ≥ σ(σ − √V) > cσ. And c ≤ √(2L/(m − 1)), since n ≥ (m − 1)/2.
    (c) Outside both events, p − X̄ ≤ √(2VL/m) + 2L/√(m(m − 1)) + L/(3m), and the last two terms add up to at most
        7L/(3(m − 1)).

Not checked by machine
    The two bounds on the exponential, Markov's and Jensen's inequalities, and the induction for j!.

Used by
    rigorous/intervals/ceilings.py.
"""

from fractions import Fraction
from itertools import permutations

from sympy import symbols

from rigorous.symbolic.checks import AtMost, Check, Identity, Instances


def _variance_two_ways(*values: Fraction) -> tuple[Fraction, Fraction]:
    m, orders = len(values), list(permutations(values))
    mean = sum(values, Fraction(0)) / m
    halves = [(order[2 * i] - order[2 * i + 1]) ** 2 / 2 for order in orders for i in range(m // 2)]
    return sum(((x - mean) ** 2 for x in values), Fraction(0)) / (m - 1), sum(halves, Fraction(0)) / len(halves)


def checks() -> list[Check]:
    sigma, u, c, root, room, rest = symbols("sigma u c root room rest", positive=True)
    first, second, large = u / (1 + u / 3), 2 * c / sigma, root + c + room
    samples = [tuple(Fraction(i * i % 7, 7) for i in range(m)) for m in range(2, 6)]
    return [
        Identity(
            "the exponent in (a)",
            first * sigma**2 * (u + u**2 / 6) - sigma**2 * first**2 / (2 * (1 - first / 3)),
            sigma**2 * u**2 / 2,
        ),
        AtMost("λ < 3", first, 3),
        Instances("V as an average over orders", samples, _variance_two_ways),
        Identity("the exponent in (b)", second * c * sigma - second**2 * sigma**2 / 4, c**2),
        AtMost("from σ to σ², for σ = √V + c + room", c * large, large**2 - root**2),
        AtMost("the cross term squared, for m = rest + 1", 4 / ((rest + 1) * rest), (2 / rest) ** 2),
        AtMost("the constant", 2 / rest + 1 / (3 * (rest + 1)), 7 / (3 * rest)),
    ]
