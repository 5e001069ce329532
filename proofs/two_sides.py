"""Bounds for every loss in [0, 1] with two sides, and with mε < 1.

The proofs are model-derived. Coq checks them in proofs/coq/TwoSides, where TwoSidesStatements.v has the statements.
No novelty is claimed for (1); Harper's work on Hamming graphs looks related, and was not read.

Notation: X₁, …, X_m are independent in [0, 1], with one mean μ and the sum S. Put c = mε > 0, and w = ⌊2c⌋ + 1 for
"> ε" or ⌈2c⌉ for "≥ ε". For N ~ Bin(m, p), F(k; p) = P(N ≤ k) and G(l; p) = P(N ≥ l). B(c) is the one-sided supremum
under 0-1 loss. S fails below with probability α and above with α′, and β bounds both; for c ≥ 1 we may take B(c), by
gaffke_reduction.py.

Statement
    (1) Let f be a nondecreasing function of m independent coordinates, with values in 0, 1, …, that moves by at most 1
        when one coordinate changes. If 0 < P(f = 0) < 1 and g is nondecreasing, then some k < m and p have
        F(k; p) = P(f = 0) and E g(f) ≤ E g((N − k)₊). In Coq: Isoperimetry.isoperimetry.
    (2) If β′ ≥ 0 and each 0 ≤ k ≤ m − w has a p with F(k; p) ≤ β and G(k + w; p) ≤ β′, then α + α′ ≤ β + β′.
        For c ≥ 1, p = (k + c)/m gives α + α′ ≤ B(c) + B(w − c). In Coq: BothTails.two_sides and two_margins.
    (3) Let α ≥ a > 0 and θ ≥ 0, and let F(k; p_k) ≤ a for each k < m. With N ~ Bin(m, p_k),
            α′ ≤ R(a) = max_k [G(k + w; p_k) + θ (E(N − k)₊ − c)].
        If steps from a to at most δ − R(a) lead from δ/2 to beyond β, then α + α′ < δ.
        In Coq: BothTails.other_tail and climbing.
    (4) For c ≤ 1, α ≤ 1 − c (1 − B(1)). For m ≤ 2 and c < 1, the supremum of α is (1 − ε)^m.
        In Coq: SmallMargin.small_margin and small_sample.
    (5) With m = 44 and "> 1/8", α + α′ < 1/10. In Coq: LastCell.last_cell.
    (6) If a triple holds with m = last and c = first · ε, it holds with ε for every m in [first, last].
        In Coq, for the tests that use it: Blocks.block_test_sound.
    That 0-1 loss is the worst for every m and ε is a conjecture. It gives the sizes of all of Table 2: Table.table_2.

Argument
    (1) Two values of each coordinate suffice. A best f is then symmetric, and equal weights are best.
    (2) Apply (1) to the number of unit steps from the lower edge of the window up to S. Failure below is f = 0, and
        failure above implies f ≥ w. So α = F(k; p) and α′ ≤ G(k + w; p) for one k and p. Their sum falls and then rises
        in p, so it is greatest at the given p or at the mirror image of that for m − w − k.
    (3) Take g(j) = 1[j ≥ w] + θj, and use E f ≥ c. By reflection α ≥ α′, so α + α′ ≥ δ would put α above every step.
        One p serves all k in [first, last]: F is greatest at `last`, and the bracket at `first`.
    (4) For a fixed sample, (1 − K)/c does not rise with μ, where K is Gaffke's statistic. At c = 1, K ≤ B(1).
    (5) A law that failed so often would be close to 0-1 loss and yet have E f ≥ c + 0.0575, with which (3) succeeds.
    (6) Add last − m examples that are the constant μ. That leaves S − mμ as it is, and mε ≥ first · ε.

Not checked by machine
    Coq's theorems are for finite laws, and AllLaws/TwoSides.v lifts the bounds on failure to all laws. (6) in general
    and the last sentence of (3) are the lines above. The checks here are a second guard.

Used by
    rigorous/bounded/two_sides.py, other_tail.py and sizes.py, and rigorous/checker.py.
"""

from fractions import Fraction
from itertools import combinations_with_replacement
from math import ceil, floor

from rigorous.symbolic.checks import Check, Instances

from ._binomial import lower
from .gaffke_reduction import statistic


def _one_tail(m: int, c: Fraction) -> Fraction:
    return max((lower(k, m, (k + c) / m) for k in range(ceil(m - c))), default=Fraction(0))


def _two_margins(m: int, c: Fraction) -> tuple[Fraction, Fraction]:
    w = floor(2 * c) + 1
    both = (lower(k, m, (k + c) / m) + 1 - lower(min(m, k + w - 1), m, (k + c) / m) for k in range(ceil(m - c)))
    return max(both), _one_tail(m, c) + _one_tail(m, w - c)


def _small_margin(m: int, c: Fraction) -> tuple[Fraction, Fraction]:
    samples = combinations_with_replacement([Fraction(i, 5) for i in range(6)], m)
    return max(statistic(x, c / m) for x in samples), 1 - c * (1 - _one_tail(m, Fraction(1)))


def checks() -> list[Check]:
    wide = [(m, Fraction(n, 4)) for m in (3, 6, 9) for n in range(4, 2 * m)]
    narrow = [(m, Fraction(n, 4)) for m in (2, 3, 4) for n in (1, 2, 3)]
    return [
        Instances("0-1 loss is within B(c) + B(w − c)", wide, _two_margins, equal=False),
        Instances("the statistic on a grid is within the bound for c < 1", narrow, _small_margin, equal=False),
    ]
