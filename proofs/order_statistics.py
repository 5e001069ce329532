"""Limits on a median from order statistics, for any law.

Let X₁, …, X_m be i.i.d., and let μ be any median: P(X ≤ μ) ≥ ½ and P(X ≥ μ) ≥ ½. Notation: that of binomial_facts.py.
For 0 < t < 1, let r be the greatest integer with F(r − 1; m, ½) ≤ t. Then 0 ≤ r ≤ m.

Statement
    (a) If r ≥ 1, the r-th least value is above μ with probability at most t. The r-th greatest is the mirror image.
    (b) r ≥ 1 exactly when 2^−m ≤ t. Otherwise an end of a known range is a limit, as every median lies in the range.
    (c) The limits move outward as t falls.

Argument
    (a) The r-th least value is above μ exactly when at most r − 1 values are at most μ. Their number is binomial, with
        a chance p ≥ ½, ties or not. F(r − 1; m, p) does not rise with p.
    (b) F(0; m, ½) = 2^−m.
    (c) r does not rise as t falls.

Not checked by machine
    The argument of (a). The finite check is of its result, on laws with ties.

Used by
    rigorous/intervals/quantile.py.
"""

from fractions import Fraction
from itertools import product

from rigorous.symbolic.checks import Check, Instances

from ._binomial import lower


def _miss(faces: tuple[int, ...], median: int, r: int, m: int) -> tuple[Fraction, Fraction]:
    misses = sum(sorted(sample)[r - 1] > median for sample in product(faces, repeat=m))
    return Fraction(misses, len(faces) ** m), lower(r - 1, m, Fraction(1, 2))


def checks() -> list[Check]:
    laws = [((0, 2), 0), ((0, 2), 1), ((0, 2), 2), ((0, 1, 2), 1), ((0, 1, 1, 2), 1)]
    cases = [(*law, r, m) for law in laws for m in (1, 4, 5) for r in range(1, m + 1)]
    return [Instances("the chance that the r-th least value is above a median", cases, _miss, equal=False)]
