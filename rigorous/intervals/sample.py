"""All that the methods need to know about m values in [0, 1], summed exactly as they come."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from operator import mul

from flint import fmpq

from .. import limits
from ..arithmetic.balls import to_fraction
from ..errors import LimitError
from ..gaffke.statistic import Values


@dataclass(frozen=True)
class Sample:
    m: int
    total: Fraction
    variance: Fraction  # the unbiased one; 0 for a single value
    distinct: Callable[[], Values] | None = None  # on the values' own scale, where they were kept

    @classmethod
    def of_sums(cls, m: int, total: Fraction, squares: Fraction) -> "Sample":
        return cls(m, total, (squares - total * total / m) / max(1, m - 1))

    @classmethod
    def of_count(cls, count: int, m: int) -> "Sample":
        return cls.of_sums(m, Fraction(count), Fraction(count))

    @property
    def mean(self) -> Fraction:
        return self.total / self.m

    def mirrored(self) -> "Sample":
        """The sample of 1 − X."""
        return Sample(self.m, self.m - self.total, self.variance)


class Tally:
    def __init__(self, distinct: bool = False) -> None:
        """With `distinct`, each distinct value is kept with its count, until there are too many."""
        self._kept: dict[int, dict[int, int]] | None = {} if distinct else None
        self.m, self._additions, self._total, self._squares = 0, 0, fmpq(0), fmpq(0)

    def add_all(self, numerators: list[int], denominator: int) -> None:
        """Many values over one denominator, much faster than one by one."""
        if self._kept is not None:
            for numerator in numerators:
                self.add(fmpq(numerator, denominator))
            return
        self.m += len(numerators)
        self._total += fmpq(sum(numerators), denominator)
        self._squares += fmpq(sum(map(mul, numerators, numerators)), denominator**2)

    def add(self, value: fmpq, times: int = 1) -> None:
        weighted = value if times == 1 else value * times
        self.m += times
        self._additions += 1
        self._total += weighted
        self._squares += weighted * value
        if self._kept is not None and times:
            group, numerator = self._kept.setdefault(int(value.q), {}), int(value.p)
            group[numerator] = group.get(numerator, 0) + times
        if not self._additions % 16:
            check_sum(self._total)
            check_sum(self._squares)
            if not self._additions % 2**16:
                self._drop_if_too_many()

    def _drop_if_too_many(self) -> None:
        if self._kept is not None and sum(map(len, self._kept.values())) > limits.MAX_DISTINCT:
            self._kept = None

    def sample(self, span: tuple[Fraction, Fraction]) -> Sample:
        """The values, rescaled from `span` to [0, 1]."""
        least, width = span[0], span[1] - span[0]
        raw = Sample.of_sums(self.m, to_fraction(self._total), to_fraction(self._squares))
        self._drop_if_too_many()
        kept = self._kept
        distinct = None if kept is None else cache(lambda: Values.by_denominator(kept))
        return Sample(self.m, (raw.total - self.m * least) / width, raw.variance / width**2, distinct)


def check_sum(total: fmpq) -> None:
    if total.height_bits() > limits.MAX_SUM_BITS:
        raise LimitError(f"the exact sum of the values needs more than {limits.MAX_SUM_BITS} bits; write decimals")
