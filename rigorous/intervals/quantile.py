"""Limits on a median from order statistics, by inverting the sign test (proofs/order_statistics.py)."""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate

from ..arithmetic.enclosure import Enclosure
from ..errors import InputError
from ..plans.demonstration import Model, least_demonstration
from .budget import Budget
from .estimate import LOWER, CertifiedClaim, Estimate, Span

_FAIR_COIN = Model(Fraction(1, 2))


class Median(Estimate):
    """Any median of the law from which the values were drawn. `counts[n]` of them are n / `denominator`.

    Without a span, `bounded` is false, and `span` holds the least and the greatest value seen. Those are no limits.
    """

    def __init__(self, counts: Mapping[int, int], denominator: int, span: Span | None) -> None:
        self._values, self._denominator = sorted(value for value, count in counts.items() if count), denominator
        self._at_most = list(accumulate(counts[value] for value in self._values))
        self.m, self.method, self.bounded = self._at_most[-1], "order-statistics", span is not None
        self.span = span or (self._in_place(1), self._in_place(self.m))
        self.centre = (self._in_place((self.m + 1) // 2) + self._in_place(self.m // 2 + 1)) / 2

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        return Enclosure.of_rational(self._exact_limit(side, risk), digits)

    def reach(self, side: int, value: Fraction, risk: Fraction) -> int:
        beyond = side * (self._exact_limit(side, risk) - value)
        return (beyond > 0) - (beyond < 0)

    def claims(self, low: Enclosure, high: Enclosure, budget: Budget) -> list[CertifiedClaim]:
        """The binomial tail that gives both limits their places. It says nothing of the values in those places."""
        place = self._place(budget.risk)
        if not place:
            return []
        tail = {"kind": "allowance", "errors": place - 1, "m": self.m, "max_error": _FAIR_COIN.p, "loss": "zero-one"}
        return [{**tail, "delta": budget.delta, "models": budget.sides * budget.shares}]

    def _exact_limit(self, side: int, risk: Fraction) -> Fraction:
        if place := self._place(risk):
            return self._in_place(place if side == LOWER else self.m + 1 - place)
        if self.bounded:
            return self.span[::side][1]
        raise InputError(
            f"limits on a median at this confidence take at least {least_demonstration(0, _FAIR_COIN, risk)} examples, "
            f"not {self.m}, unless the range of the values is given"
        )

    def _place(self, risk: Fraction) -> int:
        """The greatest r with P(Bin(m, ½) < r) ≤ risk."""
        return _FAIR_COIN.first_count(self.m, risk, strict=True)

    def _in_place(self, place: int) -> Fraction:
        """In rising order, counted from 1."""
        return Fraction(self._values[bisect_left(self._at_most, place)], self._denominator)
