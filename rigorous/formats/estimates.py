"""An observed value and its limits in a few digits: the value to nearest, the limits outward."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Context, Decimal
from fractions import Fraction

from ..arithmetic.enclosure import Enclosure, round_down, round_up
from ..inputs import decimal_text

_MOST_PLACES = 6  # of a percentage in a sentence
_LEAST_IN_PERCENT = Decimal("1e-8")  # a smaller rate would need an exponent


@dataclass(frozen=True)
class Figures:
    """Significant digits, for the limits of one model."""

    centre: Fraction
    percent: bool
    digits: int | None  # None shows three, or as many as give the distance from the centre to two

    @classmethod
    def showing(
        cls, low: Enclosure, high: Enclosure, centre: Enclosure, percent: bool, digits: int | None
    ) -> "Figures":
        tiny = any(0 < rate < _LEAST_IN_PERCENT for rate in (low.lower, high.upper, centre.lower))
        return cls(Fraction(centre.lower), percent and not tiny, digits)

    def down(self, low: Enclosure) -> str:
        return self._text(round_down(low.lower, self._digits_of(low.lower, low.digits)))

    def up(self, high: Enclosure) -> str:
        return self._text(round_up(high.upper, self._digits_of(high.upper, high.digits)))

    def nearest(self, value: Enclosure) -> str:
        """Only a rate that is exactly 100% may look so."""
        top, bottom = (value.lower if value.exact is None else value.exact).as_integer_ratio()
        digits = self.digits or (4 if self.percent else 6)
        while (shown := Context(digits).divide(top, bottom)) == 1 and self.percent and top != bottom:
            digits += 1
        return self._text(shown)

    def _digits_of(self, end: Decimal, most: int) -> int:
        if not end.is_finite():
            return most
        gap = round_down(abs(Fraction(end) - self.centre), 1)
        return self.digits or min(most, max(3, end.adjusted() - gap.adjusted() + 2 if gap else 3))

    def _text(self, value: Decimal) -> str:
        if self.percent:
            sign, figures, exponent = value.as_tuple()
            return (decimal_text(Decimal((sign, figures, int(exponent) + 2))) if value else "0") + "%"
        return decimal_text(value) if value else "0"


def in_full(observed: Enclosure) -> str:
    """An observed value to nearest, with every digit that was asked for."""
    return Figures(Fraction(0), False, observed.digits).nearest(observed)


@dataclass(frozen=True)
class Places:
    """Decimal places, for a difference or for all the cells of a table."""

    places: int
    factor: int  # 100 for percentages
    exponents: bool = False

    @classmethod
    def showing(
        cls,
        intervals: Iterable[tuple[Enclosure, Enclosure]],
        width: Fraction | None,
        percent: bool,
        digits: int | None = None,
    ) -> "Places":
        """The places that give the largest limit these digits.

        By default it gets three, or more until the narrowest interval spans four units.
        """
        factor = 100 if percent else 1
        ends = [(Fraction(low.lower) * factor, Fraction(high.upper) * factor) for low, high in intervals]
        largest = max(abs(end) for own in ends for end in own) or Fraction(factor)
        if digits is not None:
            return cls(max(0, digits - 1 - _magnitude(largest)), factor)
        scale = Fraction(factor) if percent else min(width or largest, largest)
        units = [(high - low) / 4 for low, high in ends if low < high]
        return cls(max(0, 2 - _magnitude(scale), *(-round_down(unit, 1).adjusted() for unit in units)), factor)

    def keeping_sides(self, low: Enclosure, high: Enclosure, marks: Iterable[Fraction]) -> "Places":
        """Finer, until rounding moves neither limit onto or over a mark, such as 0."""
        places = self.places
        for mark in marks:
            for gap, sign in ((Fraction(low.lower) - mark, 1), (mark - Fraction(high.upper), -1)):
                end = (sign * mark + gap) * self.factor
                while gap > 0 and Fraction(math.floor(end * 10**places), 10**places) <= sign * mark * self.factor:
                    places += 1
        return replace(self, places=places)

    def in_a_sentence(self) -> "Places":
        """The same digits. A percentage that needs many places becomes a plain number, which may have an exponent."""
        if self.places <= _MOST_PLACES:
            return self
        return Places(self.places + 2 * (self.factor == 100), 1, exponents=True)

    def nearest(self, value: Enclosure) -> str:
        scaled = self._scaled(value.lower if value.exact is None else value.exact)
        return self._text(math.floor(abs(scaled) + Fraction(1, 2)) * (-1 if scaled < 0 else 1))

    def down(self, low: Enclosure) -> str:
        return self._text(math.floor(self._scaled(low.lower))) if low.lower.is_finite() else "−∞"

    def up(self, high: Enclosure) -> str:
        return self._text(math.ceil(self._scaled(high.upper))) if high.upper.is_finite() else "∞"

    def interval(self, low: Enclosure, high: Enclosure) -> str:
        return f"[{self.down(low)}, {self.up(high)}]"

    def _scaled(self, value: Decimal | Fraction) -> Fraction:
        return Fraction(value) * self.factor * Fraction(10) ** self.places

    def _text(self, units: int) -> str:
        value = Decimal(f"{units}e-{self.places}")
        if self.exponents:
            return decimal_text(value) if units else "0"
        return format(value, "f")


def _magnitude(size: Fraction) -> int:
    """The exponent of the first digit. 100 counts as a number of two digits, as do the percentages below it."""
    return round_down(size * Fraction(999, 1000), 1).adjusted()
