"""Limits on the area under the ROC curve (proofs/auc.py).

The observed value is the statistic of Mann and Whitney (1947). As Hoeffding (1963) notes, it is an average of means of
independent pairs, so the convex-order limit applies. Very unequal classes are taken in two stages instead.
"""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from ..arithmetic.enclosure import Enclosure
from ..arithmetic.quantity import compare
from ..binomial.shortfall import HingeBound, best_hinge
from .estimate import UNIT, UPPER, Estimate, Span, ends
from .mean import Mean, Method
from .sample import Sample
from .splits import Risks, SplitRisk

_UNEQUAL = 3  # from this ratio of the classes' sizes on, two stages are narrower as a rule
_SECOND_STAGE_VARIANCE = 4  # per example, over the first stage's: convex order takes no account of a small spread
_FIRST_STAGE_DIGITS = 12  # the first stage is rounded outward to so many places, whatever digits are asked for


class Auc(SplitRisk):
    """The chance that a positive example scores above a negative one, with a tie as one half.

    Each class is given as the count of each score. An empty class says nothing, and the observed value is then ½.
    """

    def __init__(self, positives: Mapping[int, int], negatives: Mapping[int, int]) -> None:
        sizes = sum(positives.values()), sum(negatives.values())
        self._smaller, self._larger = sorted(sizes)
        self.m, self.span, self.centre, self.method = sum(sizes), UNIT, Fraction(1, 2), "auc"
        self._in_two_stages = 0 < _UNEQUAL * self._smaller <= self._larger
        if self._smaller:
            few_positives = sizes[0] <= sizes[1]
            own, other = (positives, negatives) if few_positives else (negatives, positives)
            self._placements = Mean(_placements(own, other, few_positives), Method())
            self.centre = self._placements.centre
            self.variance_ratio = Fraction(_SECOND_STAGE_VARIANCE * self._smaller, self._larger)

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        if self._in_two_stages:
            return super().limit(side, risk, digits)
        if self._smaller:
            return _convex_order(self.centre, self._smaller, side, risk, digits)
        return Enclosure.of_rational(self.span[::side][1], digits)

    def reach(self, side: int, value: Fraction, risk: Fraction) -> int:
        return (SplitRisk if self._in_two_stages else Estimate).reach(self, side, value, risk)

    def pair_limit(self, side: int, risks: Risks, digits: int) -> tuple[Fraction, Span]:
        first = _outward(ends(self._placements.limit(side, risks[0], _FIRST_STAGE_DIGITS))[::side][1], side)
        return first, ends(_convex_order(first, self._larger, side, risks[1], digits))

    def pair_excludes(self, side: int, risks: Risks, first: Fraction, value: Fraction) -> bool:
        mean, p = (end if side == UPPER else 1 - end for end in (_outward(first, side), value))
        if not (0 <= mean < p <= 1 and self._placements.excludes(side, first, risks[0])):
            return False
        n = self._larger
        return compare(HingeBound(n * mean, n, p, best_hinge(n * mean, n, p)), risks[1]) <= 0


def _placements(own: Mapping[int, int], other: Mapping[int, int], are_positives: bool) -> Sample:
    """For each example of one class, the share of its pairs with the other class that are in the right order."""
    doubled, beaten = Counter[int](), 0
    for score in sorted(own.keys() | other.keys(), reverse=not are_positives):
        tied = other.get(score, 0)
        if score in own:
            doubled[2 * beaten + tied] += own[score]
        beaten += tied
    return Sample.of(doubled, 2 * beaten)


def _outward(value: Fraction, side: int) -> Fraction:
    grid = side * 10**_FIRST_STAGE_DIGITS
    return Fraction(math.ceil(value * grid), grid)


def _convex_order(mean: Fraction, m: int, side: int, risk: Fraction, digits: int) -> Enclosure:
    """That limit looks at the mean alone, so m equal values stand for any m values."""
    return Mean(Sample({mean.numerator: m}, mean.denominator), Method("convex-order")).limit(side, risk, digits)
