"""What two published figures on one test set show, whichever examples each model got right.

Two models score xᵢ and yᵢ in [0, 1] on the same m i.i.d. examples, with totals X and Y, and d = X − Y. Put
b = min(m − X, Y), c = b + d and n = b + c. The hypothesis is that the first model's true mean is at most the second's.

Statement
    (a) Let the scores be 0 or 1, and d ≥ 1. McNemar's one-sided p-value lies between 2⁻ᵈ and P = F(b; n, ½), and some
        pairing gives each end. So P, taken as 1 if d ≤ 0, is a p-value.
    (b) For any scores and d > 0, Q = (n/2b)ᵇ (n/2c)ᶜ is a p-value, where the first factor is 1 at b = 0. It is at least
        1/max W, for the W of best_bet (a) with Zᵢ = xᵢ − yᵢ. Under every pairing, 1/max W ≥ e⁻ᵈ. For whole X and Y,
        Q ≥ P and e⁻ᵈ ≤ 2⁻ᵈ. So Q in place of P, and e⁻ᵈ in place of 2⁻ᵈ, are safe whatever the scores are.
        Also Q ≤ exp(−d²/2n), which is at most 2⁻ʲ if d² ≥ 2jn.
    (c) P and Q do not fall as X falls or Y rises. So if each total is only known to lie in a range, the closest totals
        give a p-value, and the farthest bound the best pairing.
    (d) Among K models that are fixed in advance, call one the best if its p-value against every other is at most δ/K.
        The chance that a model is called the best, and is not strictly so, is at most δ.
    (e) In rank_ranges (e), P or Q at the closest totals may take the place of the paired p-value.
    (f) A figure v whose last digit is worth u was rounded from [v − u/2, v + u/2], or truncated from [v, v + u). A mean
        of R runs on m examples is a multiple of 1/(mR). A weighted mean of figures lies between that of their lower
        ends and that of their upper ends.

Argument
    (a) If the second model alone is right k times, then 0 ≤ k ≤ b, and each such k occurs. The p-value is P(S ≥ d) for
        a simple random walk S of 2k + d steps. Two more steps add [P(S = d − 2) − P(S = d)]/4, which is not negative,
        as |d − 2| ≤ d. So it rises with k, from 2⁻ᵈ at k = 0. What is never less than a p-value is one.
    (b) The logarithm is concave, so for 0 ≤ λ < 1, log(1 + λZ) ≥ Z⁺ log(1 + λ) + Z⁻ log(1 − λ). Each Zᵢ⁻ is at most
        1 − xᵢ and at most yᵢ, so s = ΣZ⁻ ≤ b. Then W ≥ (1 + λ)ᵈ (1 − λ²)ˢ ≥ (1 + λ)ᶜ (1 − λ)ᵇ, which is 1/Q at
        λ = d/n, by continuity if that is 1. Use best_bet (a). Also W ≤ exp(λd) ≤ eᵈ. Q ≥ P is Chernoff's bound.
        −log Q is n times the divergence of b/n from ½, so Pinsker's inequality gives the last claim.
    (c) b = min(m − X, Y) does not fall, and c = min(X, m − Y) does not rise. F(b; b + c, ½) is the chance that a fair
        coin shows c heads before b + 1 tails, which rises with b and falls with c. 1/Q is the greatest value of
        (1 + λ)ᶜ (1 − λ)ᵇ, which falls with b and rises with c.
    (d) For each model that is not strictly the best, fix another that is at least as good. To be called the best it
        must reject that one true hypothesis, which has a chance of at most δ/K. Add over the models.
    (e) rank_ranges (c) needs only p-values. If the test sets are independent and of one size, pair them in order.
    (f) By definition.

Not checked by machine
    All but the finite checks of (a) and of Q ≥ P. The tests enumerate pairings and readings.

Used by
    rigorous/intervals/pairings.py, rigorous/intervals/published.py and rigorous/questions/verdicts.py.
"""

from fractions import Fraction
from math import comb

from rigorous.symbolic.checks import Check, Instances


def _p(lost: int, won: int) -> Fraction:
    return Fraction(sum(comb(lost + won, k) for k in range(lost + 1)), 2 ** (lost + won))


def _pairings(m: int, x: int, y: int) -> list[Fraction]:
    return [_p(y - both, x - both) for both in range(max(0, x + y - m), y + 1)]


def _worst(m: int, x: int, y: int) -> tuple[Fraction, Fraction]:
    return max(_pairings(m, x, y)), _p(min(m - x, y), min(x, m - y))


def _chernoff(b: int, c: int) -> Fraction:
    return Fraction((b + c) ** (b + c), (2 * b) ** b * (2 * c) ** c)


def checks() -> list[Check]:
    totals = [(m, x, y) for m in range(1, 13) for x in range(m + 1) for y in range(x)]
    counts = [(b, c) for c in range(1, 20) for b in range(c)]
    return [
        Instances("the best pairing", totals, lambda m, x, y: (min(_pairings(m, x, y)), Fraction(1, 2 ** (x - y)))),
        Instances("the worst pairing", totals, _worst),
        Instances("P is at most Q", counts, lambda b, c: (_p(b, c), _chernoff(b, c)), equal=False),
    ]
