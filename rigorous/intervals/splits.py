"""Limits that rest on two independent samples, which share the risk in every way at once (proofs/splits.py).

The two risks lie on a contour of Fisher's product of p-values, with a weight for each. That is narrower than to halve
the risk, since both samples are seldom far off together.
"""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from ..arithmetic.balls import ball, to_fraction
from ..arithmetic.enclosure import Enclosure, round_up
from ..arithmetic.precision import working_precision
from ..arithmetic.search import Probe, first_true
from ..binomial.normal import signed_deviate
from .combined import Sum
from .estimate import Estimate, Span, enclosure_of, ends

_SPLITS = 32
_GRID = 2**40  # for the weights and the contour; far coarser than the risks' rounding, which so keeps their order
_RISK_BITS = 64
_SECOND_TRY = 3  # so many pairs from the likeliest one
_SEARCH_DIGITS = 12
_SPARE_DIGITS = 6  # a difference may cancel some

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


class SplitRisk(Estimate):
    """Its limit is the outermost of those for the pairs of risks, each of which builds on a first sample's limit."""

    variance_ratio: Fraction

    @abstractmethod
    def pair_limit(self, side: int, risks: Risks, digits: int) -> tuple[Fraction, Span]:
        """About what the first sample contributes, and an enclosure of the whole limit."""

    @abstractmethod
    def pair_excludes(self, side: int, risks: Risks, first: Fraction, value: Fraction) -> bool:
        """Whether the first sample contributes no more than `first`, and the limit then does not pass `value`."""

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        found = [self.pair_limit(side, risks, digits + _SPARE_DIGITS)[1] for risks in self._contenders(side, risk)]
        least, most = (side * max(side * end for end in own) for own in zip(*found, strict=True))
        if least.denominator > _GRID:  # if exact at all, then only as the risks happen to be rounded
            return Enclosure.between(least, most, digits)
        return enclosure_of(least, most, digits)

    def reach(self, side: int, value: Fraction, risk: Fraction) -> int:
        """Most values are settled by one pair, or by the two least risks together."""
        pairs = split_risks(self.variance_ratio, risk)
        for risks, answer in (((pairs[-1][0], pairs[0][1]), -1), (max(pairs, key=min), 1)):
            if all(answer * side * (end - value) > 0 for end in self.pair_limit(side, risks, _SEARCH_DIGITS)[1]):
                return answer
        return super().reach(side, value, risk)

    def _contenders(self, side: int, risk: Fraction) -> list[Risks]:
        """The pairs that may set the limit. Interpolation proposes where the others lie, and a quick test proves it."""
        pairs = split_risks(self.variance_ratio, risk)
        waiting = {risks: [signed_deviate(own) for own in risks] for risks in pairs}
        # All values are times `side`, so that greater is further out. A limit is its first part plus the rest.
        firsts, rests, inner, outer = {}, {}, {}, {}

        def settle(risks: Risks) -> None:
            first, found = self.pair_limit(side, risks, _SEARCH_DIGITS)
            inner[risks], outer[risks] = (side * end for end in found[::side])
            x, y = waiting.pop(risks)
            firsts[x], rests[y] = side * first, outer[risks] - side * first

        likeliest = pairs.index(max(pairs, key=min))
        settle(pairs[likeliest])
        settle(pairs[likeliest + (_SECOND_TRY if 2 * likeliest < _SPLITS else -_SECOND_TRY)])
        while waiting:
            best = max(inner.values())
            guesses = {risks: (_through(firsts, x), _through(rests, y)) for risks, (x, y) in waiting.items()}
            for risks, (first, rest) in sorted(guesses.items(), key=lambda item: -sum(item[1])):
                room = best - first - rest
                cut = Fraction(round_up(first + room / 2, _SEARCH_DIGITS))
                if room <= 0 or not self.pair_excludes(side, risks, side * cut, side * best):
                    settle(risks)
                    break
                del waiting[risks]
        return [risks for risks, end in outer.items() if end >= max(inner.values())]


def _through(points: Mapping[float, Fraction], x: float) -> Fraction:
    """Lagrange's polynomial through the three nearest points. A limit is almost linear in its risk's normal deviate."""
    near = sorted(points, key=lambda a: abs(a - x))[:3]
    weights = {a: Fraction(math.prod((x - b) / (a - b) for b in near if b != a)) for a in near}
    return sum((weights[a] * points[a] for a in near), Fraction(0))


class TwoSamples(SplitRisk, Sum):
    """Σ weight · value for two terms whose samples are independent, and of sizes that do not depend on the results.

    Each single limit of a term must miss with at most its risk. A margin that covers both sides at once will not do.
    """

    def __init__(self, terms: Sequence[tuple[Fraction, Estimate]]) -> None:
        super().__init__(terms)
        first, second = (weight**2 / max(1, term.m) for weight, term in terms)
        self.method, self.variance_ratio = "splits", Fraction(second) / first

    claims = Estimate.claims  # none, since the terms' limits at half the risk would prove only a wider interval

    def pair_limit(self, side: int, risks: Risks, digits: int) -> tuple[Fraction, Span]:
        found = [
            ends(term.limit(side if weight > 0 else -side, risk, digits))
            for (weight, term), risk in zip(self.terms, risks, strict=True)
        ]
        return self.terms[0][0] * found[0][0], self._total(found)

    def pair_excludes(self, side: int, risks: Risks, first: Fraction, value: Fraction) -> bool:
        return all(
            term.excludes(side if weight > 0 else -side, share / weight, risk)
            for (weight, term), share, risk in zip(self.terms, (first, value - first), risks, strict=True)
        )
