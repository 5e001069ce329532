"""Limits on a sum or a rising function, from limits on what it is made of (proofs/metric_limits.py)."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from ..arithmetic.enclosure import Enclosure
from .budget import Budget
from .estimate import LOWER, UPPER, CertifiedClaim, Estimate, Interval, Span, enclosure_of, ends

_SPARE_DIGITS = 6  # a difference may cancel some
_CENTRE_DIGITS = 40


class Unknown(Estimate):
    """A figure on which no example bears."""

    def __init__(self, span: Span) -> None:
        self.m, self.span, self.centre, self.method = 0, span, Fraction(0), "exact"

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        return self.end(side, digits)


class Sum(Estimate):
    """Σ weight · value, with the risk shared equally by the terms. They may depend on each other in any way.

    Give `m` where the terms' own sizes together would tell of the results: `TwoSamples` chooses its weights by it.
    """

    def __init__(self, terms: Sequence[tuple[Fraction, Estimate]], m: int | None = None) -> None:
        self.terms, self.m, self.method = terms, m or sum(term.m for _, term in terms), "separate"
        self.centre = sum((weight * term.centre for weight, term in terms), Fraction(0))
        self.span = self._total([term.span for _, term in terms])
        self.bounded = all(term.bounded for _, term in terms)

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        each = Budget(risk, sides=1).among(len(self.terms)).risk
        found = {
            (weight, term): ends(term.limit(side if weight > 0 else -side, each, digits + _SPARE_DIGITS))
            for weight, term in dict.fromkeys(self.terms)
        }
        return enclosure_of(*self._total([found[term] for term in self.terms]), digits)

    def observed(self, digits: int) -> Enclosure:
        found = [term.observed(digits + _SPARE_DIGITS) for _, term in self.terms]
        return enclosure_of(*self._total(list(map(ends, found))), digits)

    def claims(self, low: Enclosure, high: Enclosure, budget: Budget) -> list[CertifiedClaim]:
        """Both limits of every term, where both of the sum are wanted or all the weights are positive."""
        side, each = _stated_side(self, low, high, budget), budget.among(len(self.terms))
        if budget.sides == 1 and min(weight for weight, _ in self.terms) < 0:
            return []
        found = [Interval.of(term, each, low.digits + _SPARE_DIGITS, side).claims for _, term in self.terms]
        return [claim for own in found for claim in own] if all(found) else []

    def _total(self, ranges: Sequence[Span]) -> Span:
        scaled = [sorted(weight * end for end in own) for (weight, _), own in zip(self.terms, ranges, strict=True)]
        return sum((low for low, _ in scaled), Fraction(0)), sum((high for _, high in scaled), Fraction(0))


class Mapped(Estimate):
    """A rising function of another value."""

    def __init__(self, inner: Estimate, function: Callable[[Fraction], Fraction]) -> None:
        self._inner, self._function, self.m, self.method = inner, function, inner.m, inner.method
        self.span = self._image(inner.span, _CENTRE_DIGITS)
        self.centre = self._image((inner.centre, inner.centre), _CENTRE_DIGITS)[0]

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        return enclosure_of(*self._image(ends(self._inner.limit(side, risk, digits + 1)), digits), digits)

    def observed(self, digits: int) -> Enclosure:
        return enclosure_of(*self._image((self._inner.centre, self._inner.centre), digits), digits)

    def claims(self, low: Enclosure, high: Enclosure, budget: Budget) -> list[CertifiedClaim]:
        return Interval.of(self._inner, budget, low.digits + 1, _stated_side(self, low, high, budget)).claims

    def _image(self, given: Span, digits: int) -> Span:
        return self._function(given[0]), self._function(given[1])


class Root(Mapped):
    """The square root of a value that is not negative."""

    def __init__(self, inner: Estimate) -> None:
        super().__init__(inner, Fraction)

    def _image(self, given: Span, digits: int) -> Span:
        return _root(given[0], digits)[0], _root(given[1], digits)[1]


def _root(value: Fraction, digits: int) -> Span:
    """√(p/q) = √(pq)/q lies between neighbouring integers over q, after both are scaled up."""
    scale = 10 ** (digits + _SPARE_DIGITS)
    square, denominator = value.numerator * value.denominator * scale**2, value.denominator * scale
    root = math.isqrt(square)
    return Fraction(root, denominator), Fraction(root if root * root == square else root + 1, denominator)


def _stated_side(estimate: Estimate, low: Enclosure, high: Enclosure, budget: Budget) -> int:
    """A side that gives these limits. The limit that was asked for may itself be an end, as with no true positives."""
    if (low, high) == (estimate.end(LOWER, low.digits), estimate.end(UPPER, low.digits)):
        return LOWER if low == estimate.limit(LOWER, budget.risk, low.digits) else UPPER
    return UPPER if low == estimate.end(LOWER, low.digits) else LOWER
