"""What every method of setting limits can do, and the one step from there to an interval."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

from ..arithmetic.enclosure import Enclosure
from ..errors import UndecidedError
from .budget import Budget

LOWER, UPPER = -1, 1  # the two sides
UNIT = (Fraction(0), Fraction(1))
_DIGITS_TO_DECIDE = (12, 40, 200)

Span: TypeAlias = tuple[Fraction, Fraction]  # the least and the greatest value possible
CertifiedClaim: TypeAlias = dict[str, Any]  # as in a certificate, but with exact numbers in place of their text


class Estimate(ABC):
    """An unknown true value, with the data that bear on it.

    Attributes:
        m: The number of examples.
        span: Where the true value is known to lie.
        bounded: False if nothing is known of that; `span` then only holds what was seen.
        centre: The observed value; a close rational, if that is irrational.
        method: The name of the method, as a result gives it.
    """

    m: int
    span: Span
    bounded: bool = True
    centre: Fraction
    method: str

    @abstractmethod
    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        """A limit beyond which the true value lies with probability at most `risk`. It moves outward as that falls."""

    def observed(self, digits: int) -> Enclosure:
        return Enclosure.of_rational(self.centre, digits)

    def end(self, side: int, digits: int) -> Enclosure:
        """The limit that needs no data."""
        if self.bounded:
            return Enclosure.of_rational(self.span[::side][1], digits)
        return Enclosure(side * Decimal("Infinity"), side * Decimal("Infinity"), None, digits)

    def reach(self, side: int, value: Fraction, risk: Fraction) -> int:
        """1 if the limit lies further out than `value`, 0 if it is that value, and −1 if it stops short of it."""
        for digits in _DIGITS_TO_DECIDE:
            least, most = ends(self.limit(side, risk, digits))
            if least == most == value:
                return 0
            if not least <= value <= most:
                return side if least > value else -side
        raise UndecidedError(f"a limit agrees with its threshold to {digits} digits")

    def excludes(self, side: int, value: Fraction, risk: Fraction) -> bool:
        """Whether the true value is shown to be neither `value` nor any beyond it, on that side."""
        return self.reach(side, value, risk) < 0

    def test(self, value: Fraction) -> Callable[[Fraction], bool]:
        """Whether, at a risk, the true value is shown to be below `value`. Only True is proved."""
        return partial(self.excludes, UPPER, value)

    def claims(self, low: Enclosure, high: Enclosure, budget: Budget) -> list[CertifiedClaim]:
        """What a certificate must prove for these limits to hold. Empty if the checker knows no such claim."""
        return []


@dataclass(frozen=True)
class Interval:
    """The true value is in [low.lower, high.upper], except with the chance that the budget allows."""

    observed: Enclosure
    low: Enclosure
    high: Enclosure
    claims: list[CertifiedClaim]

    @classmethod
    def of(cls, estimate: Estimate, budget: Budget, digits: int, side: int = UPPER) -> "Interval":
        """With one side in the budget, `side` says which. The other limit is then the end of the span."""
        low, high = (
            estimate.limit(own, budget.risk, digits) if budget.sides == 2 or own == side else estimate.end(own, digits)
            for own in (LOWER, UPPER)
        )
        return cls(estimate.observed(digits), low, high, estimate.claims(low, high, budget))


def ends(value: Enclosure) -> Span:
    return (Fraction(value.lower), Fraction(value.upper)) if value.exact is None else (value.exact, value.exact)


def enclosure_of(least: Fraction, most: Fraction, digits: int) -> Enclosure:
    return Enclosure.of_rational(least, digits) if least == most else Enclosure.between(least, most, digits)
