"""A tail bound for sums of bounded variables at one mean, by comparison with the binomial law.

Notation: that of binomial_facts.py; B ~ Bin(m, p), and S(h; m, p) = E(h − B)₊.

Statement
    Let X₁, …, X_m be independent, with values in [0, 1] and mean p, and let T be their sum.
    (1) E φ(T) ≤ E φ(B) for every convex φ.
    (2) P(T ≤ s) ≤ S(h; m, p)/(h − s) for all real s < h.
    (3) For an integer h with 0 < h < m,
            S(h; m, p) = h F(h−1; m, p) − mp F(h−2; m−1, p) = (h − mp) F(h−1; m, p) + hq b(h; m, p).
        For h ≤ 0, for h ≥ m, and for p = 0 or 1, it is (h − mp)₊.
    (4) For an integer h, S(h; m, p) is convex in p and does not rise with p. So for a fixed s and h, the bound (2)
        at p is also a bound at every greater mean.
    (5) For 0 < p < 1 and 0 ≤ s < mp, the least bound (2) is at the first integer h > s with E(B | B ≤ h) ≥ s, and
        that h is at most m. Here E(B | B ≤ h) = mp − (m − h)p b(h; m, p)/F(h; m, p).
    (6) For 0 < s < mp that least bound is at most inf_{t > 0} E e^(t(s − B)) = exp(−m KL(s/m, p)), which is
        Hoeffding's bound. At s = 0 both are q^m.

Argument
    (1) A convex function lies under its chord: φ(y + x) ≤ (1 − x) φ(y) + x φ(y + 1) for x in [0, 1]. Put x = X_i, let
        y be the sum of the others, and take the mean over X_i. So E φ does not fall when X_i is replaced by an
        independent Bernoulli variable of mean p. Replace each in turn.
    (2) The function (h − y)₊/(h − s) is convex, non-negative, and at least 1 for y ≤ s. Apply (1).
    (3) The first form follows from i b(i; m, p) = mp b(i−1; m−1, p). For the second,
        (mp − i) b(i) = (i+1)q b(i+1) − iq b(i), which telescopes over i < h to hq b(h). In the remaining cases
        h − B has one sign.
    (4) The Bernstein polynomial E φ(B) has derivatives m E Δφ(Bin(m−1, p)) and m(m−1) E Δ²φ(Bin(m−2, p)), with Δ the
        forward difference. For φ(i) = (h − i)₊ the first differences are 0 or −1, and the second 0 or 1.
    (5) S is linear in h between integers, with slope F(⌊h⌋). So the derivative of the bound in h has the sign of
        F(⌊h⌋)(h − s) − S(h) = E(B − s; B ≤ ⌊h⌋), that is, of E(B | B ≤ ⌊h⌋) − s. This rises with ⌊h⌋, is at most 0 for
        ⌊h⌋ ≤ s, and is positive from m on. The closed form is the telescoped sum of (3).
    (6) With h = s + 1/t the function of (2) is (1 + t(s − y))₊ ≤ e^(t(s − y)). The infimum of e^(ts)(q + p e^−t)^m
        is at e^−t = sq/((m − s)p). At s = 0, take h = 1.

Not checked by machine
    The induction in (1), the telescoping, and the steps from signs of derivatives to monotonicity and convexity.

Used by
    rigorous/binomial/shortfall.py.
"""

from fractions import Fraction
from itertools import product

from sympy import symbols

from rigorous.symbolic.checks import Check, Identity, Instances

from ._binomial import kernel, lower, mass


def shortfall(h: int, m: int, p: Fraction) -> Fraction:
    return sum(((h - i) * mass(i, m, p) for i in range(h)), Fraction(0))


def _on_three_points(h: int, m: int) -> tuple[Fraction, Fraction]:
    """E(h − T)₊ for variables uniform on {0, 1/4, 1}, and the binomial's."""
    sums = [sum(sample, Fraction(0)) for sample in product([Fraction(0), Fraction(1, 4), Fraction(1)], repeat=m)]
    return sum((h - total for total in sums if total < h), Fraction(0)) / len(sums), shortfall(h, m, Fraction(5, 12))


def checks() -> list[Check]:
    i, m, p, q = symbols("i m p q", positive=True)
    cases = [(h, m, Fraction(2, 7)) for m in range(2, 7) for h in range(1, m)]
    step, term = Fraction(1, 9), kernel(i, m, p, q)
    return [
        Instances("convex order", [(h, m) for m in (2, 3, 4) for h in range(1, m)], _on_three_points, equal=False),
        Identity("a term times its index", i, m * p * kernel(i - 1, m - 1, p, q) / term),
        Identity(
            "the telescoping term",
            m * p - i,
            ((i + 1) * (1 - p) * kernel(i + 1, m, p) / kernel(i, m, p) - i * (1 - p)),
        ),
        Instances(
            "shortfall from two tails",
            cases,
            lambda h, m, p: (shortfall(h, m, p), h * lower(h - 1, m, p) - m * p * lower(h - 2, m - 1, p)),
        ),
        Instances(
            "shortfall from a tail and a mass",
            cases,
            lambda h, m, p: (shortfall(h, m, p), (h - m * p) * lower(h - 1, m, p) + h * (1 - p) * mass(h, m, p)),
        ),
        Instances(
            "convex in p",
            cases,
            lambda h, m, p: (2 * shortfall(h, m, p), shortfall(h, m, p - step) + shortfall(h, m, p + step)),
            equal=False,
        ),
        Instances("falls in p", cases, lambda h, m, p: (shortfall(h, m, p + step), shortfall(h, m, p)), equal=False),
    ]
