"""Limits on a weighted mean of independent bounded values, by the best bet in hindsight (proofs/best_bet.py).

Ming, Shen and Wang (arXiv:2603.10329v1) prove the inequality behind it for values that share a bound on their means.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial

from flint import arb, fmpq

from .. import checker
from ..arithmetic.balls import ball, to_fmpq, to_fraction
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import ladder, working_precision
from ..errors import UndecidedError
from .budget import Budget
from .ceilings import NEWTON_STEPS
from .estimate import LOWER, UPPER, CertifiedClaim, Estimate, ends
from .mean import enclose
from .sample import Sample
from .wealth import Wealth, log_wealth

_FULL_STAKES = 3  # so many values at least are staked in full, or one heavy value would shrink every other stake
_SHORT_BITS = 64  # a tie is settled if the best bet has a denominator of up to so many bits


class WeightedMean(Estimate):
    """Σ weight · E[value], each value with its part's weight. Any weight short of 1 is unknown, and observed as 0."""

    def __init__(self, parts: Sequence[tuple[Fraction, Sample]], m: int) -> None:
        self.parts = _merged(parts)
        present = sum(weight * sample.m for weight, sample in self.parts)
        if not 0 < present <= 1 or self.parts[-1][0] < 0 or len({sample.span for _, sample in parts}) > 1:
            raise ValueError("a weighted mean needs values of one span, and positive weights that total at most 1")
        self.m, self.span, self.method = m, parts[0][1].span, "best-bet"
        self.centre = sum((weight * sample.total for weight, sample in self.parts), Fraction(0))
        heaviest = [weight for weight, sample in self.parts[:_FULL_STAKES] for _ in range(min(sample.m, _FULL_STAKES))]
        self._cap = heaviest[:_FULL_STAKES][-1]
        stakes = [(min(weight, self._cap) / self._cap, sample) for weight, sample in self.parts]
        self._wealth = cache(lambda side: BestBet(stakes, *self.span[::-side]))

    def _scaled(self, side: int, value: Fraction) -> Fraction:
        """The r at which that side's limit would be `value`."""
        start, end = self.span[::side]
        return (value - end) / (start - end) / (self._cap * self._wealth(side).staked)

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        wealth, (start, end) = self._wealth(side), self.span[::side]
        return enclose(partial(wealth.ceiling, self._cap * wealth.staked, risk), start, end, digits)

    def reach(self, side: int, value: Fraction, risk: Fraction) -> int:
        """The wealth at `value` decides, with no search for the limit. So `excludes` is as quick."""
        return -self._wealth(side).order(self._scaled(side, value), risk)

    def claims(self, low: Enclosure, high: Enclosure, budget: Budget) -> list[CertifiedClaim]:
        """One bet for each side, which wins at the outer end of that limit."""
        rows = [(weight, *item) for weight, sample in self.parts for item in sample.values.items()]
        if len(rows) > checker.MAX_SAMPLE:
            return []
        weights, values, counts = zip(*sorted(rows), strict=True)
        outer = {LOWER: ends(low)[0], UPPER: ends(high)[1]}
        bets = tuple(self._wealth(side).winner(self._scaled(side, end), budget.risk) for side, end in outer.items())
        shared = {"loss": "bounded", "delta": budget.delta, "sides": budget.sides, "models": budget.shares}
        data = {"range": self.span, "cap": self._cap, "weights": weights, "values": values, "counts": counts}
        return [{"kind": "best-bet", **shared, **data, "low": outer[LOWER], "high": outer[UPPER], "bets": bets}]


def _merged(parts: Sequence[tuple[Fraction, Sample]]) -> list[tuple[Fraction, Sample]]:
    """Heaviest first, with one sample for each weight and denominator, and none that counts for nothing."""
    counts = defaultdict[tuple[Fraction, int], Counter[int]](Counter)
    for weight, sample in parts:
        if weight and sample.counts:
            counts[weight, sample.denominator].update(sample.counts)
    return [(key[0], Sample(counts[key], key[1], parts[0][1].span)) for key in sorted(counts, reverse=True)]


class BestBet(Wealth):
    """The greatest W(λ, r) over λ in [0, 1]."""

    _last_bet = arb(0.125)  # each search starts where the last one ended, which only saves steps

    def log_evidence(self, r: arb, bits: int) -> tuple[arb, arb]:
        gains = self.gains(r, bits)
        bet, tangent = self._best(gains, bits)
        value, slope = log_wealth(bet, gains)
        # log W is concave in λ, so it lies below its tangent.
        return value.union(value + (tangent * (1 - bet)).max(-tangent * bet)), slope

    def exact_bets(self, r: Fraction) -> list[tuple[fmpq, fmpq]]:
        bet = to_fmpq(self._proposal(r, _SHORT_BITS))
        if bet == 1 and any(z == -1 for z, _ in self.exact_gains(r)):
            return []
        tangent = sum((count * z / (1 + bet * z) for z, count in self.exact_gains(r)), fmpq(0))
        return [(fmpq(1), bet)] if tangent == 0 or (bet == 1 and tangent > 0) else []

    def winner(self, r: Fraction, risk: Fraction) -> Fraction:
        """A short bet with W(λ, r) ≥ 1/risk, for an r that is refuted; or 0, where there is nothing to refute."""
        if r <= 0:
            return Fraction(0)
        for bits in ladder(_SHORT_BITS // 4):
            bet = self._proposal(r, bits)
            with working_precision(self.precision(4 * bits)):
                if log_wealth(ball(bet), self.gains(ball(r), 4 * bits))[0] > ball(1 / risk).log():
                    return bet
            if bits == _SHORT_BITS and self.exact_bets(r) and self.order(r, risk) == 0:
                return bet
        raise UndecidedError("no short bet proves this limit")

    def _proposal(self, r: Fraction, bits: int) -> Fraction:
        """The best bet with a denominator of at most `bits` bits, or nearly so."""
        with working_precision(self.precision(2 * bits)):
            bet, _ = self._best(self.gains(ball(r), 2 * bits), 2 * bits)
        return to_fraction(bet.fmpq()).limit_denominator(1 << bits)

    def _best(self, gains: Sequence[tuple[arb, arb, arb]], bits: int) -> tuple[arb, arb]:
        """An exact λ in [0, 1] next to the best, and the derivative of log W there. Newton's method, in a bracket."""
        low, high, bet, all_in_tried = arb(0), arb(1), self._last_bet, False
        tolerance = ball(self.staked / (self.m << (bits + 8)))  # a tangent this level barely moves the limit
        for _ in range(NEWTON_STEPS):
            if not bet < 1 and not all_in_tried:
                bet, all_in_tried = arb(1), True
            elif not low < bet < high:
                bet = ((low + high) / 2).mid()
            tangent, curvature = _derivatives(bet, gains)  # not finite where a bet of 1 loses everything
            is_level = tangent.is_finite() and not abs(tangent) > bet * tolerance
            if (bet < 1 and is_level) or (bet == 1 and tangent > 0):
                self._last_bet = bet
                return bet, tangent
            low, high = (bet, high) if tangent > 0 else (low, bet)
            bet = (bet + tangent / curvature).mid()
        raise UndecidedError("the search for the best bet did not settle")


def _derivatives(bet: arb, gains: Sequence[tuple[arb, arb, arb]]) -> tuple[arb, arb]:
    """The first derivative of log W in λ, and the second without its minus sign."""
    first = second = arb(0)
    for z, _, count in gains:
        term = z / (1 + bet * z)
        counted = count * term
        first += counted
        second += counted * term
    return first, second
