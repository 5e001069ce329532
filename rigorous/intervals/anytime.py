"""Limits on a mean that hold at every sample size at once, by Ville's inequality (proofs/stopping.py)."""

from fractions import Fraction

from flint import arb, fmpq

from .sample import Sample
from .wealth import Wealth, log_wealth

# Pairs (share, λ). The odds of λ halve from 8 to 2⁻⁶⁰, so one bet suits any size; the shares total less than 1.
_BETS = [(fmpq(7, 8) ** j / 8, fmpq(8, 8 + 2**j)) for j in range(64)]


class Mixture(Wealth):
    """Σ share · W(λ, r) over bets that are fixed in advance, with every stake 1."""

    def __init__(self, sample: Sample, zero: Fraction, one: Fraction) -> None:
        super().__init__([(Fraction(1), sample)], zero, one)

    def log_evidence(self, r: arb, bits: int) -> tuple[arb, arb]:
        gains, total, rise = self.gains(r, bits), arb(0), arb(0)
        for share, bet in _BETS:
            value, slope = log_wealth(arb(bet), gains)
            term = value.exp() * share
            total += term
            rise += term * slope
        return total.log(), rise / total

    def exact_bets(self, r: Fraction) -> list[tuple[fmpq, fmpq]]:
        return _BETS
