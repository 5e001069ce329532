"""Limits on the mean of i.i.d. bounded values, by each method that can be named.

The default is that of Gaffke (2005), which on 0-1 values is that of Clopper and Pearson (1934).
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Literal, TypeAlias

from .. import caps, checker, inputs
from ..arithmetic.enclosure import GUARD_DIGITS, Enclosure
from ..arithmetic.precision import bits_for, ladder
from ..binomial.inverse import pinned
from ..errors import InputError, UndecidedError
from ..gaffke import statistic as gaffke
from ..holdout.infimum import infimum
from ..holdout.statement import Statement
from ..plans.demonstration import most_wrong
from . import ceilings
from .anytime import Mixture
from .budget import Budget
from .ceilings import Ceiling, Scaled
from .estimate import UPPER, CertifiedClaim, Estimate
from .sample import Sample

LimitMethod: TypeAlias = Literal[
    "exact", "clopper-pearson", "convex-order", "kl", "bernstein", "empirical-bernstein", "paper", "hoeffding", "gaffke"
]

METHODS = ("exact", "convex-order", "kl", "bernstein", "paper", "hoeffding", "gaffke")
FOR_ZERO_ONE_ALONE = ("exact", "paper")
_FULL_NAMES = {"clopper-pearson": "exact", "empirical-bernstein": "bernstein"}
_CEILINGS = {
    "convex-order": ceilings.convex_order,
    "kl": ceilings.kl,
    "bernstein": ceilings.bernstein,
    "hoeffding": ceilings.hoeffding,
}


@dataclass(frozen=True)
class Method:
    """How limits on a mean are set, and how the examples were drawn. It is fixed before the results are seen."""

    name: str | None = None  # None is the default
    sides: int = 2
    looks: int | None = None
    anytime: bool = False
    population: int | None = None

    @classmethod
    def read(
        cls, name: object, sides: object, looks: object = None, anytime: object = False, population: object = None
    ) -> "Method":
        found = cls(
            None if name is None else inputs.choice(_FULL_NAMES.get(str(name), name), "method", METHODS),
            inputs.choice(sides, "sides", (1, 2)),
            None if looks is None else inputs.count(looks, "looks", 1, caps.MAX_LOOKS),
            inputs.flag(anytime, "anytime"),
            inputs.population(population, None),
        )
        if found.anytime and (found.looks or found.population):
            raise InputError(f"give either `anytime` or `{'looks' if found.looks else 'population'}`, not both")
        if found.own_method and not found.is_default:
            raise InputError(f"`{found.own_method}` has a method of its own, so leave out `method` and `compare`")
        return found

    @property
    def is_default(self) -> bool:
        return self.name in (None, "exact", "gaffke")

    @property
    def own_method(self) -> str | None:
        """The option, if any, that takes the place of a method."""
        return "anytime" if self.anytime else "population" if self.population else None

    def budget(self, delta: Fraction) -> Budget:
        return Budget(delta, self.sides).among(self.looks or 1)

    def require_any_values(self) -> None:
        """Refuse what is for 0-1 results alone."""
        if self.population:
            raise InputError("`population` is for results that are 0 or 1")
        if self.name in FOR_ZERO_ONE_ALONE:
            others = " or ".join(name for name in METHODS if name not in FOR_ZERO_ONE_ALONE)
            raise InputError(f"method {self.name} needs 0-1 loss; for a bounded one use {others}")


class Mean(Estimate):
    """The mean of the law from which the sample was drawn. `zero_one` says that its values can only be 0 or 1."""

    def __init__(self, sample: Sample, how: Method, zero_one: bool = False) -> None:
        if not zero_one:
            how.require_any_values()
        inputs.population(how.population, sample.m)
        self.sample, self._how, self._zero_one = sample, how, zero_one
        self.m, self.span, self.centre = sample.m, sample.span, sample.mean
        self.method = "mixture" if how.anytime else how.name or ("exact" if zero_one else "gaffke")
        self._is_gaffke = how.is_default and not how.own_method
        self._mixture = cache(lambda side: Mixture(sample, *sample.span[::-side]))

    def __reduce__(self) -> tuple[object, ...]:
        return Mean, (self.sample, self._how, self._zero_one)

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        start, end = self.span[::side]
        if self._is_gaffke:
            find = gaffke.upper_limit if side == UPPER else gaffke.lower_limit
            return find(self.sample.values_for(side), end, risk, digits)
        scaled, how = Scaled(self.sample, start, end), self._how
        if how.population:
            most = Fraction(most_wrong(int(scaled.total), self.m, how.population, risk, strict=True), how.population)
            return Enclosure.of_rational(start + (end - start) * most, digits)
        if how.anytime:
            return enclose(partial(self._mixture(side).ceiling, Fraction(1), risk), start, end, digits)
        if self.method == "paper":
            return enclose(partial(_plus_epsilon, scaled, risk, how.sides), start, end, digits)
        return enclose(partial(_CEILINGS[self.method], scaled, risk), start, end, digits)

    def reach(self, side: int, value: Fraction, risk: Fraction) -> int:
        start, end = self.span[::side]
        if self._how.anytime:
            return -self._mixture(side).order((value - end) / (start - end), risk)
        if not self._is_gaffke or side * (value - end) >= 0:
            return super().reach(side, value, risk)
        find = gaffke.upper_statistic if side == UPPER else gaffke.lower_statistic
        return find(self.sample.values_for(side), end, value).compare(risk)

    def excludes(self, side: int, value: Fraction, risk: Fraction) -> bool:
        """Gaffke's statistic is a p-value, so a limit at `value` itself suffices, except at the span's end."""
        if not self._is_gaffke or value == self.span[::side][1]:
            return super().excludes(side, value, risk)
        return self.reach(side, value, risk) <= 0

    def test(self, value: Fraction) -> Callable[[Fraction], bool]:
        if not self._is_gaffke or value >= self.span[1]:
            return super().test(value)
        return gaffke.Rejection(gaffke.upper_statistic(self.sample.values_for(UPPER), self.span[1], value))

    def claims(self, low: Enclosure, high: Enclosure, budget: Budget) -> list[CertifiedClaim]:
        if not self._is_gaffke or len(self.sample.counts) > checker.MAX_SAMPLE:
            return []
        shared = {"delta": budget.delta, "sides": budget.sides, "models": budget.shares, "low": low, "high": high}
        if self._zero_one:
            return [{"kind": "bound", "errors": int(self.sample.total), "m": self.m, "loss": "zero-one", **shared}]
        values, counts = zip(*self.sample.values.items(), strict=True)
        return [{"kind": "gaffke", "values": values, "counts": counts, "range": self.span, "loss": "bounded", **shared}]


def _plus_epsilon(scaled: Scaled, risk: Fraction, sides: int, bits: int) -> Ceiling:
    """Jaworski's margin covers both sides at once, if both are wanted."""
    margin = _epsilon(scaled.m, risk * sides, Statement(sides=sides), bits * 3 // 10 - 2).epsilon
    return ceilings.plus_epsilon(scaled, margin)


# Both sides of every column use the same ε.
_epsilon = lru_cache(maxsize=4)(infimum)


def enclose(ceiling: Callable[[int], Ceiling], start: Fraction, end: Fraction, digits: int) -> Enclosure:
    """Enclose start + (end − start) · limit. With end < start, a limit on 1 − X becomes a lower limit on X.

    Where the digits cannot be pinned, as for a limit such as 10^−1000000, the enclosure is wider.
    """
    first_bits = bits_for(max(12, digits))
    for bits in ladder(first_bits, 4 * first_bits):
        found = ceiling(bits)
        low, high = sorted(start + (end - start) * p for p in (found.low, found.high))
        if low < 0 < high and found.side is not None:  # no precision pins the digits of a limit that is exactly 0
            with suppress(UndecidedError):
                if found.side(start / (start - end)) == 0:
                    return Enclosure.of_rational(0, digits)
        if (high - low) * 10 ** (digits + GUARD_DIGITS + 1) > min(abs(low), abs(high)):
            continue
        if low == high:
            return Enclosure.of_rational(low, digits)
        if found.side is not None:
            with suppress(UndecidedError):
                return pinned((low, high), digits, _rescaled(found.side, start, end))
        if Enclosure.between(low, high, digits).spans_at_most(1):
            break
    return Enclosure.between(low, high, digits)


def _rescaled(side: Callable[[Fraction], int], start: Fraction, end: Fraction) -> Callable[[Fraction], int]:
    return lambda value: side((value - start) / (end - start)) * (1 if end > start else -1)
