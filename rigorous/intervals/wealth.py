"""The wealth of a gambler who bets that a mean exceeds r, and the greatest r that it refutes (proofs/best_bet.py).

For values x in [0, 1] with stakes u in (0, 1], a bet λ ends with the wealth W(λ, r) = Π(1 + λu(x/r − 1)).
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, fmpq

from .. import caps
from ..arithmetic.balls import ball, to_fmpq, to_fraction
from ..arithmetic.precision import working_precision
from ..arithmetic.quantity import compare
from ..errors import UndecidedError
from .ceilings import NEVER, NEWTON_STEPS, Ceiling
from .sample import Sample

_GRID_BITS = 5  # a cell of the grid is at most 1/16 of its distance from the mean, or of the mean such distance


class Wealth(ABC):
    """Evidence against means of r or less, made from W. It falls as r rises, and is at most 1 from `mean` on.

    `parts` holds samples with their stakes. The value `zero` becomes x = 0, and the value `one` becomes x = 1.
    """

    def __init__(self, parts: Sequence[tuple[Fraction, Sample]], zero: Fraction, one: Fraction) -> None:
        crowded = sum(len(sample.counts) for _, sample in parts) > caps.MAX_DISTINCT_IN_BETS
        self.rows: list[tuple[fmpq, fmpq, fmpq]] = []  # u·x, u, and how often they occur
        for stake, sample in parts:
            u = to_fmpq(stake)
            slope, offset = u / to_fmpq((one - zero) * sample.denominator), u * to_fmpq(zero / (one - zero))
            counts = _on_a_grid(sample) if crowded and len(sample.counts) > 1 << _GRID_BITS else sample.counts
            self.rows += [(slope * value - offset, u, fmpq(counts[value])) for value in sorted(counts)]
        self.m = sum(sample.m for _, sample in parts)
        self.staked = sum((stake * sample.m for stake, sample in parts), Fraction(0))
        won = sum(stake * (sample.total - sample.m * zero) for stake, sample in parts) / (one - zero)
        self.mean = won / self.staked
        self._balls: dict[int, list[tuple[arb, arb, arb]]] = {}

    @abstractmethod
    def log_evidence(self, r: arb, bits: int) -> tuple[arb, arb]:
        """An enclosure of its logarithm, for 0 < r < `mean`, and about how fast that rises with −log r."""

    @abstractmethod
    def exact_bets(self, r: Fraction) -> Sequence[tuple[fmpq, fmpq]]:
        """Pairs (share, λ) for which the evidence is exactly Σ share · W(λ, r); none if they are not found."""

    def precision(self, bits: int) -> int:
        """Sums over m rows cancel, and a bet may lie within 1/m of 0 or 1."""
        return bits + 3 * self.m.bit_length() + 32

    def gains(self, r: arb, bits: int) -> list[tuple[arb, arb, arb]]:
        """For each row z = u(x/r − 1), u, and the count."""
        if bits not in self._balls:
            self._balls[bits] = [(arb(won), arb(u), arb(count)) for won, u, count in self.rows]
        return [(won / r - u, u, count) for won, u, count in self._balls[bits]]

    def exact_gains(self, r: Fraction) -> list[tuple[fmpq, fmpq]]:
        mean = to_fmpq(r)
        return [(won / mean - u, count) for won, u, count in self.rows]

    def order(self, r: Fraction, risk: Fraction, bits: int = 24) -> int:
        """The sign of the lower limit less r. The limit is where the evidence is 1/risk, or 0 if every x is 0."""
        if r <= 0:
            return 1 if r < 0 or self.mean > 0 else 0
        return -1 if r >= self.mean else compare(_Evidence(self, r), 1 / risk, bits)

    def ceiling(self, weight: Fraction, risk: Fraction, bits: int) -> Ceiling:
        """1 − weight · the lower limit, which is an upper limit for 1 − x."""
        if self.mean == 0:
            return Ceiling(Fraction(1), Fraction(1))
        guess = self._root(risk, bits)
        reach = guess / (2 << (bits + self.m.bit_length()))
        low = guess - reach if self.order(guess - reach, risk, bits) >= 0 else Fraction(0)
        high = guess + reach if self.order(guess + reach, risk, bits) <= 0 else self.mean
        return Ceiling(1 - weight * high, 1 - weight * low, lambda p: -self.order((1 - p) / weight, risk, bits))

    def _root(self, risk: Fraction, bits: int) -> Fraction:
        """Propose the limit by Newton's method. The log of the evidence is convex in log r, so any start will do."""
        inner = bits + int(1 / (1 - risk)).bit_length() - 1  # near a risk of 1 the root is almost double
        with working_precision(self.precision(inner)):
            level, mean, staked = ball(1 / risk - 1).log1p(), ball(self.mean), ball(self.staked)
            squares = sum((count * z * z for z, _, count in self.gains(mean, inner)), arb(0))
            r = (mean / (1 + ((2 * level * squares.abs_upper()).sqrt() + level) / staked)).mid()
            for _ in range(NEWTON_STEPS):
                value, slope = self.log_evidence(r, inner)
                step = ((value - level) / slope).mid()
                r = (r * step.exp()).mid()
                if step * step * self.m * (256 << (inner + self.m.bit_length())) < 1:  # that is about the next step
                    return to_fraction(r.fmpq())
        raise UndecidedError("the search for a confidence limit did not settle")


def log_wealth(bet: arb, gains: Sequence[tuple[arb, arb, arb]]) -> tuple[arb, arb]:
    """log W(λ, r), and its derivative in −log r."""
    value = slope = arb(0)
    for z, u, count in gains:
        factor = 1 + bet * z
        value += count * factor.log()
        slope += count * (z + u) / factor
    return value, bet * slope


@dataclass(frozen=True)
class _Evidence:
    """The evidence at one r, as a `Quantity`."""

    wealth: Wealth
    r: Fraction

    def ball(self, bits: int) -> arb:
        with working_precision(self.wealth.precision(bits)):
            return self.wealth.log_evidence(ball(self.r), bits)[0].exp()

    def exact(self) -> fmpq:
        gains, total = self.wealth.exact_gains(self.r), fmpq(0)
        for share, bet in self.wealth.exact_bets(self.r):
            total += math.prod(((1 + bet * z) ** int(count) for z, count in gains), start=share)
        return total

    @property
    def exact_size(self) -> int:
        gains = self.wealth.exact_gains(self.r)
        bets = self.wealth.exact_bets(self.r) if all(count.q == 1 for _, count in gains) else []
        sizes = (int(count) * (z.height_bits() + bet.height_bits()) for z, count in gains for _, bet in bets)
        return sum(sizes) or NEVER


def _on_a_grid(sample: Sample) -> Mapping[int, int] | Mapping[int, fmpq]:
    """Share each value's count between the two ends of its cell, keeping the mean. That can only lower W."""
    middle, least, most = int(sample.mean * sample.denominator), min(sample.counts), max(sample.counts)
    usual = sum(abs(value - middle) * count for value, count in sample.counts.items()) // sample.m
    counts, totals = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for value, count in sample.counts.items():
        shift = max(0, max(usual, abs(value - middle)).bit_length() - _GRID_BITS)
        cell = (value - middle) >> shift, shift
        counts[cell] += count
        totals[cell] += count * value
    shared: dict[int, fmpq] = {}
    for (place, shift), count in counts.items():
        low, high = max(least, middle + (place << shift)), min(most, middle + ((place + 1) << shift))
        above = fmpq(totals[place, shift] - count * low, max(1, high - low))
        for end, share in ((low, count - above), (high, above)):
            if share != 0:
                shared[end] = shared.get(end, 0) + share
    return shared if len(shared) < len(sample.counts) else sample.counts
