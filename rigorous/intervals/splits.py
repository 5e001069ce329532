"""Limits that rest on two independent samples, which share the risk in every way at once (proofs/splits.py).

The two risks lie on a contour of Fisher's product of p-values, with a weight for each. That is narrower than to halve
the risk, since both samples are seldom far off together.
"""

import heapq
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeAlias

from ..arithmetic.balls import ball, to_fraction
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import working_precision
from ..arithmetic.search import Probe, first_true
from .combined import Sum
from .estimate import Estimate, Span, enclosure_of, ends

_SPLITS = 32
_GRID = 2**40  # for the weights and the contour; far coarser than the risks' rounding, which so keeps their order
_RISK_BITS = 64
_SPARE_DIGITS = 8  # a difference may cancel some

Risks: TypeAlias = tuple[Fraction, Fraction]


@lru_cache(maxsize=64)
def split_risks(variance_ratio: Fraction, risk: Fraction) -> tuple[Risks, ...]:
    """Pairs whose first risk falls as the second rises. Except with chance `risk`, both limits of some pair hold.

    `variance_ratio` is about the second sample's variance over the first's. It must not depend on the results.
    """
    if variance_ratio > 1:
        return tuple((second, first) for first, second in reversed(split_risks(1 / variance_ratio, risk)))
    # A still smaller weight would gain next to nothing, and ask for limits at minute risks.
    weight = max(Fraction(math.isqrt(int(variance_ratio * _GRID**2)), _GRID), Fraction(1, _SPLITS))

    def is_rare(steps: int) -> Probe:
        """Whether E₁ + weight · E₂, for standard exponentials, reaches q with a chance of at most `risk`."""
        q, a = ball(Fraction(steps, _GRID)), ball(weight)
        tail = (1 + q) * (-q).exp() if weight == 1 else ((-q).exp() - a * (-q / a).exp()) / (1 - a)
        return Probe(to_fraction(tail.upper().fmpq()) <= risk)

    with working_precision(3 * _RISK_BITS):
        step = Fraction(first_true(is_rare, 0, None, _GRID), _GRID * _SPLITS)
    return tuple((_below_exp(-j * step), _below_exp((j - 1 - _SPLITS) * step / weight)) for j in range(1, _SPLITS + 1))


def _below_exp(x: Fraction) -> Fraction:
    with working_precision(2 * _RISK_BITS):
        value = ball(x).exp()
    with working_precision(_RISK_BITS):
        return to_fraction(value.lower().fmpq())


def furthest(
    limit_at: Callable[[Fraction, Fraction], Span], risks: Sequence[Risks], side: int, goal: Fraction | None = None
) -> Span:
    """Enclose the outermost of the pairs' limits, by branch and bound.

    With a `goal`, stop as soon as the enclosure leaves it out; then only the side on which it lies means anything.
    """

    def bound(first: int, last: int) -> tuple[Fraction, int, int, Span]:
        """No limit in this run of pairs is beyond the one at their least risks. The outermost sorts first."""
        found = limit_at(risks[last][0], risks[first][1])
        return min(-side * end for end in found), first, last, found

    if goal is not None:
        likeliest = limit_at(*max(risks, key=min))
        if all(side * (end - goal) > 0 for end in likeliest):
            return likeliest
    runs = [bound(0, len(risks) - 1)]
    while True:
        _, first, last, found = heapq.heappop(runs)
        if first == last or (goal is not None and all(side * (end - goal) < 0 for end in found)):
            return found
        middle = (first + last) // 2
        heapq.heappush(runs, bound(first, middle))
        heapq.heappush(runs, bound(middle + 1, last))


class TwoSamples(Sum):
    """Σ weight · value for two terms whose samples are independent, and of sizes that do not depend on the results.

    Each single limit of a term must miss with at most its risk. A margin that covers both sides at once will not do.
    """

    def __init__(self, terms: Sequence[tuple[Fraction, Estimate]]) -> None:
        super().__init__(terms, sum(term.m for _, term in terms))
        first, second = (weight**2 / max(1, term.m) for weight, term in terms)
        self.method, self._variance_ratio = "splits", Fraction(second) / first

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        return enclosure_of(*self._furthest(side, risk, digits + _SPARE_DIGITS), digits)

    def reach(self, side: int, value: Fraction, risk: Fraction) -> int:
        least, most = self._furthest(side, risk, _SPARE_DIGITS, value)
        if least <= value <= most:
            return super().reach(side, value, risk)
        return side if least > value else -side

    def _furthest(self, side: int, risk: Fraction, digits: int, goal: Fraction | None = None) -> Span:
        @cache
        def term_limit(index: int, own_risk: Fraction) -> Span:
            weight, term = self.terms[index]
            return ends(term.limit(side if weight > 0 else -side, own_risk, digits))

        def total(first: Fraction, second: Fraction) -> Span:
            return self._total([term_limit(0, first), term_limit(1, second)])

        return furthest(total, split_risks(self._variance_ratio, risk), side, goal)
