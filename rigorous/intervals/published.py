"""The counts behind a rounded accuracy."""

import math
import struct
from decimal import Context, Decimal
from fractions import Fraction

from ..arithmetic.enclosure import Enclosure
from ..errors import InputError
from ..inputs import Number, probability, quote, rational
from .budget import Budget
from .combined import Sum
from .estimate import LOWER, UNIT, UPPER, CertifiedClaim, Estimate
from .mean import Mean, Method
from .pairings import Lead
from .sample import Sample

_FLOAT_ERROR = Fraction(1, 2**52)
_SHORT_FLOAT_UNITS = {4: Fraction(1, 2**22), 2: Fraction(1, 2**7)}  # by bytes; a few units in the last place
_FLOAT_PLACES = 15


class Rounded(Estimate):
    """A rate whose count is only known to be one of `counts`.

    Both limits rise with the count, however the sample was drawn, so the two extreme counts cover the others.
    """

    def __init__(self, centre: Fraction, counts: range, m: int, how: Method) -> None:
        self._by_side = {
            side: Mean(Sample.of_count(k, m), how, True) for side, k in ((LOWER, counts[0]), (UPPER, counts[-1]))
        }
        self.m, self.span, self.centre, self.method = m, UNIT, centre, self._by_side[UPPER].method
        self.counts = counts

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        return self._by_side[side].limit(side, risk, digits)

    def reach(self, side: int, value: Fraction, risk: Fraction) -> int:
        return self._by_side[side].reach(side, value, risk)

    def claims(self, low: Enclosure, high: Enclosure, budget: Budget) -> list[CertifiedClaim]:
        fewest, most = (self._by_side[side].claims(low, high, budget) for side in (LOWER, UPPER))
        return fewest if fewest == most else [{**fewest[0], "most_errors": most[0]["errors"]}]


class WorstPairing(Sum):
    """One published rate less another, on the same examples. Only its sign is tested by the worst pairing."""

    def __init__(self, first: Rounded, second: Rounded, graded: bool) -> None:
        super().__init__([(Fraction(1), first), (Fraction(-1), second)])
        self._lead = Lead(Fraction(second.counts[0]), Fraction(first.counts[-1]), first.m, graded)

    def excludes(self, side: int, value: Fraction, risk: Fraction) -> bool:
        return self._lead.always_shown(risk) if side == UPPER and not value else super().excludes(side, value, risk)


def as_written(given: Number) -> tuple[Fraction, Fraction]:
    """An accuracy, and what its last digit is worth: 0 for a ratio of whole numbers, which is not rounded.

    Digits that floating point may have added are not trusted, which only covers more counts.
    """
    accuracy, text = probability(given, "accuracy"), str(given).strip().replace("−", "-")
    top, slash, bottom = text.removesuffix("%").partition("/")
    if isinstance(given, Fraction) or (slash and "." not in top):
        return accuracy, Fraction(0)
    written, scale = Decimal(top), 1 / rational(bottom or 1, "accuracy") / (100 if text.endswith("%") else 1)
    padded = written.as_tuple().digits[-1] == 0
    was_single = _is_single(accuracy, padded) or _is_single(100 * accuracy, padded)
    size = min(getattr(given, "itemsize", 8), 4 if was_single else 8)
    # Places are counted from the point, since 1 − 0.9987 is as inexact as 0.9987.
    figures = max(1, _FLOAT_PLACES + min(0, Decimal(float(accuracy)).adjusted() + 1))
    tidy = Context(figures).normalize(written)
    if tidy != written and len(tidy.as_tuple().digits) < figures - 2:  # 86.4 / 100 is 0.8640000000000001
        written, accuracy = tidy, min(Fraction(tidy) * scale, Fraction(1))
    unit = Fraction(10) ** int(written.as_tuple().exponent) * abs(scale)
    return accuracy, max(unit, _SHORT_FLOAT_UNITS.get(size, unit))


def _is_single(value: Fraction, padded: bool) -> bool:
    """Whether it is a single-precision float in print. Zeros after an exact value were written on purpose."""
    double = float(value)
    return not (padded and double == value) and struct.unpack("f", struct.pack("f", double))[0] == double


def counts_for(accuracy: Fraction, unit: Fraction, m: int, text: str) -> range:
    """Every count of right answers that rounds to `accuracy`, whose last digit is worth `unit`; ties go both ways."""
    half = unit and max(unit / 2, _FLOAT_ERROR)  # the last digit of a float that is printed whole means nothing
    least, most = max(0, math.ceil((accuracy - half) * m)), min(m, math.floor((accuracy + half) * m))
    if least > most:
        nearest = " and ".join(f"{count} gives {_percent(count, m)}" for count in (most, least))
        raise InputError(f"no count of correct answers in m = {m} rounds to the accuracy {quote(text)}: {nearest}")
    return range(least, most + 1)


def _percent(count: int, m: int) -> str:
    """With more decimals than it takes to tell one count from the next."""
    return f"{Decimal(100 * count) / m:.{len(str(m)) + 1}f}".rstrip("0").rstrip(".") + "%"
