"""Two models on one test set: Gaffke's limits and tests on their differences (proofs/paired_difference.py)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq

from ..arithmetic.enclosure import Enclosure
from ..arithmetic.quantity import enclose_probability
from ..binomial.tail import Tail
from ..gaffke.statistic import Statistic, Values, lower_limit, lower_statistic, upper_limit, upper_statistic


def pair_risk(delta: Fraction, sides: int, models: int) -> Fraction:
    """The risk of each one-sided test. A pair that is picked among several models may be any ordered pair."""
    return delta / (sides if models <= 2 else models * (models - 1))


def values_of(column: Iterable[fmpq]) -> Values:
    grouped: dict[int, dict[int, int]] = {}
    for (denominator, numerator), count in Counter((int(value.q), int(value.p)) for value in column).items():
        grouped.setdefault(denominator, {})[numerator] = count
    return Values.by_denominator(grouped)


def mean_of(values: Values) -> Fraction:
    return Fraction(values.points.total, values.denominator * values.m)


@dataclass(frozen=True)
class Differences:
    """A's value less B's on each example. They lie in [−width, width]."""

    values: Values
    width: Fraction
    higher_is_better: bool

    @classmethod
    def of_counts(cls, m: int, only_a_wrong: int, only_b_wrong: int) -> "Differences":
        counts = {1: only_a_wrong, -1: only_b_wrong, 0: m - only_a_wrong - only_b_wrong}
        return cls(Values.of(counts), Fraction(1), False)

    @classmethod
    def of_columns(cls, a: Iterable[fmpq], b: Iterable[fmpq], width: Fraction, higher_is_better: bool) -> "Differences":
        return cls(values_of(x - y for x, y in zip(a, b, strict=True)), width, higher_is_better)

    @property
    def mean(self) -> Fraction:
        return mean_of(self.values)

    def limits(self, risk: Fraction, sides: int, digits: int) -> tuple[Enclosure, Enclosure]:
        """One side gives the limit on how much worse B can be, and the end of the range for the other."""
        low, high = Enclosure.of_rational(-self.width, digits), Enclosure.of_rational(self.width, digits)
        if sides == 2 or not self.higher_is_better:
            low = lower_limit(self.values, -self.width, risk, digits)
        if sides == 2 or self.higher_is_better:
            high = upper_limit(self.values, self.width, risk, digits)
        return low, high

    def shows_b_within(self, margin: Fraction, risk: Fraction) -> bool:
        """Whether the test rejects "B is worse than A by `margin` or more", for 0 ≤ margin < width."""
        return self._statistic(self.higher_is_better, margin).compare(risk) <= 0

    def better(self, risk: Fraction, sides: int) -> int | None:
        """0 for A and 1 for B, if either is shown to be better. The risk is below ½, and one side tests B alone."""
        if self.shows_b_within(Fraction(0), risk):
            return 1
        return 0 if sides == 2 and self._statistic(not self.higher_is_better, Fraction(0)).compare(risk) <= 0 else None

    def only_wrong(self) -> tuple[int, int]:
        """For 0-1 results: on how many examples only A is wrong, and only B."""
        counts, a_is_wrong = dict(self.values.items()), Fraction(-1 if self.higher_is_better else 1)
        return counts.get(a_is_wrong, 0), counts.get(-a_is_wrong, 0)

    def _statistic(self, upper: bool, distance: Fraction) -> Statistic:
        if upper:
            return upper_statistic(self.values, self.width, distance)
        return lower_statistic(self.values, -self.width, -distance)


def mcnemar(only_a_wrong: int, only_b_wrong: int, digits: int) -> Enclosure:
    """The exact two-sided p-value."""
    if abs(only_a_wrong - only_b_wrong) <= 1:
        return Enclosure.of_rational(1, digits)
    tail = Tail(min(only_a_wrong, only_b_wrong), only_a_wrong + only_b_wrong, Fraction(1, 2))
    return enclose_probability(tail, digits, times=2)
