"""Limits on the area under the ROC curve (proofs/auc.py).

The observed value is the statistic of Mann and Whitney (1947). As Hoeffding (1963) notes, it is an average of means of
independent pairs, so the convex-order limit applies. Very unequal classes are taken in two stages instead.
"""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from ..arithmetic.enclosure import Enclosure
from .estimate import UNIT, Estimate, Span, enclosure_of, ends
from .mean import Mean, Method
from .sample import Sample
from .splits import furthest, split_risks

_UNEQUAL = 3  # from this ratio of the classes' sizes on, two stages are narrower as a rule
_SECOND_STAGE_VARIANCE = 4  # per example, over the first stage's: convex order takes no account of a small spread
_FIRST_STAGE_DIGITS = 12  # the first stage is rounded outward to so many places, whatever digits are asked for


class Auc(Estimate):
    """The chance that a positive example scores above a negative one, with a tie as one half.

    Each class is given as the count of each score. An empty class says nothing, and the observed value is then ½.
    """

    def __init__(self, positives: Mapping[int, int], negatives: Mapping[int, int]) -> None:
        sizes = sum(positives.values()), sum(negatives.values())
        self._smaller, self._larger = sorted(sizes)
        self.m, self.span, self.centre, self.method = sum(sizes), UNIT, Fraction(1, 2), "auc"
        if self._smaller:
            few_positives = sizes[0] <= sizes[1]
            own, other = (positives, negatives) if few_positives else (negatives, positives)
            self._placements = Mean(_placements(own, other, few_positives), Method())
            self.centre = self._placements.centre

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        if not self._smaller:
            return Enclosure.of_rational(self.span[::side][1], digits)
        if self._larger < _UNEQUAL * self._smaller:
            return _convex_order(self.centre, self._smaller).limit(side, risk, digits)

        @cache
        def first_stage(own_risk: Fraction) -> Estimate:
            outer = ends(self._placements.limit(side, own_risk, _FIRST_STAGE_DIGITS))[::side][1]
            grid = side * 10**_FIRST_STAGE_DIGITS
            return _convex_order(Fraction(math.ceil(outer * grid), grid), self._larger)

        def both_stages(first: Fraction, second: Fraction) -> Span:
            return ends(first_stage(first).limit(side, second, digits))

        risks = split_risks(Fraction(_SECOND_STAGE_VARIANCE * self._smaller, self._larger), risk)
        return enclosure_of(*furthest(both_stages, risks, side), digits)


def _placements(own: Mapping[int, int], other: Mapping[int, int], are_positives: bool) -> Sample:
    """For each example of one class, the share of its pairs with the other class that are in the right order."""
    doubled, beaten = Counter[int](), 0
    for score in sorted(own.keys() | other.keys(), reverse=not are_positives):
        tied = other.get(score, 0)
        if score in own:
            doubled[2 * beaten + tied] += own[score]
        beaten += tied
    return Sample.of(doubled, 2 * beaten)


def _convex_order(mean: Fraction, m: int) -> Estimate:
    """That limit looks at the mean alone, so m equal values stand for any m values."""
    return Mean(Sample({mean.numerator: m}, mean.denominator), Method("convex-order"))
