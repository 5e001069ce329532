"""Limits on a sum or a difference, from limits on its terms."""

from collections.abc import Sequence
from fractions import Fraction

from ..arithmetic.enclosure import Enclosure
from .budget import Budget
from .estimate import Estimate, enclosure_of, ends

_SPARE_DIGITS = 8  # a difference may cancel some


class Sum(Estimate):
    """Σ weight · value, with the risk shared equally by the terms. They may depend on each other in any way."""

    def __init__(self, terms: Sequence[tuple[Fraction, Estimate]], m: int) -> None:
        self.terms, self.m, self.method = terms, m, "separate"
        self.centre = sum((weight * term.centre for weight, term in terms), Fraction(0))
        self.span = self._total([term.span for _, term in terms])

    @classmethod
    def difference(cls, first: Estimate, second: Estimate, m: int) -> "Sum":
        return cls([(Fraction(1), first), (Fraction(-1), second)], m)

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        each = Budget(risk, sides=1).among(len(self.terms)).risk
        found = [term.limit(side if w > 0 else -side, each, digits + _SPARE_DIGITS) for w, term in self.terms]
        return enclosure_of(*self._total(list(map(ends, found))), digits)

    def observed(self, digits: int) -> Enclosure:
        found = [term.observed(digits + _SPARE_DIGITS) for _, term in self.terms]
        return enclosure_of(*self._total(list(map(ends, found))), digits)

    def _total(self, ranges: Sequence[tuple[Fraction, Fraction]]) -> tuple[Fraction, Fraction]:
        scaled = [sorted(weight * end for end in own) for (weight, _), own in zip(self.terms, ranges, strict=True)]
        return sum((low for low, _ in scaled), Fraction(0)), sum((high for _, high in scaled), Fraction(0))
