"""Exact values with their counts, and the range in which any value must lie."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul

from .. import caps
from ..gaffke.statistic import Values
from .estimate import UNIT, UPPER, Span


@dataclass(frozen=True)
class Sample:
    """`counts[n]` examples have the value n / `denominator`. Every count is positive."""

    counts: Mapping[int, int]
    denominator: int = 1
    span: Span = UNIT

    @classmethod
    def of(cls, counts: Mapping[int, int], denominator: int = 1, span: Span = UNIT) -> "Sample":
        """The same, where a count may be 0."""
        return cls({value: count for value, count in counts.items() if count}, denominator, span)

    @classmethod
    def of_values(cls, counts: Mapping[Fraction, int], span: Span = UNIT) -> "Sample":
        common = math.lcm(*(value.denominator for value in counts))
        return cls.of({value.numerator * (common // value.denominator): n for value, n in counts.items()}, common, span)

    @classmethod
    def of_count(cls, ones: int, m: int) -> "Sample":
        return cls.of({1: ones, 0: m - ones})

    @cached_property
    def m(self) -> int:
        return sum(self.counts.values())

    @cached_property
    def total(self) -> Fraction:
        return Fraction(sum(map(mul, self.counts, self.counts.values())), self.denominator)

    @property
    def mean(self) -> Fraction:
        return self.total / self.m

    @cached_property
    def variance(self) -> Fraction:
        """The unbiased one; 0 for a single value."""
        squares = Fraction(sum(value * value * count for value, count in self.counts.items()), self.denominator**2)
        return (squares - self.total * self.mean) / max(1, self.m - 1)

    @cached_property
    def values(self) -> Values:
        return Values.over(self.counts, self.denominator)

    def values_for(self, side: int) -> Values:
        """Too many distinct values are rounded towards that side, which can only move Gaffke's limit outward."""
        bits = len(self.counts) * self.denominator.bit_length()
        if len(self.counts) <= caps.MAX_DISTINCT and bits <= caps.MAX_DISTINCT_BITS:
            return self.values
        # The steps divide the span, so that no value is rounded past its end.
        least, steps = self.span[0], caps.ROUNDED_STEPS
        step = (self.span[1] - least) / steps
        scale = math.lcm(least.denominator, step.denominator)
        start, stride = int(least * scale), int(step * scale)
        rounded = Counter[int]()
        for value, count in self.counts.items():
            place, rest = divmod(value * scale - start * self.denominator, stride * self.denominator)
            rounded[start + stride * (place + 1 if rest and side == UPPER else place)] += count
        return Values.over(rounded, scale)
