"""The chance that the exact McNemar test names the better of two models (proofs/paired_power.py).

The models disagree on n examples, and the test passes if the better one is wrong on at most kₙ of them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from itertools import islice, pairwise

from flint import arb, arb_poly, fmpq

from .. import caps
from ..arithmetic.balls import ball, estimate, to_fmpq
from ..arithmetic.enclosure import GUARD_DIGITS, Enclosure, round_down
from ..arithmetic.precision import bits_for, guarded_precision
from ..arithmetic.quantity import compare, probe_against
from ..arithmetic.search import Probe, first_true
from ..binomial.normal import signed_deviate
from ..binomial.tail import Tail, log_mass
from ..errors import LimitError, UndecidedError
from ..inputs import exact_text
from .demonstration import Model

_HALF = Fraction(1, 2)
_SEARCH_BITS = 48
_LEAST_AHEAD = 24


@dataclass(frozen=True)
class Power:
    """The power at m examples, for 0 ≤ difference ≤ disagreement ≤ 1 and a one-sided level `tail`. A `Quantity`."""

    m: int
    difference: Fraction
    disagreement: Fraction
    tail: Fraction
    slack: int = 0  # 1 passes at kₙ + 1 too, which bounds the power at every smaller m

    @property
    def _wrong_share(self) -> Fraction:
        """The chance that the better model is the wrong one, where the two disagree."""
        return (1 - self.difference / self.disagreement) / 2

    def ball(self, bits: int) -> arb:
        with guarded_precision(bits + 2 * self.m.bit_length()):
            first, weights, outside = self._window(bits)
            pairs = zip(weights, self._given_count(first, bits), strict=False)
            total = sum((weight * chance for weight, chance in pairs), arb(0))
            return total.union(total + outside)

    def exact(self) -> fmpq:
        total, m, rate = fmpq(0), self.m, to_fmpq(self.disagreement)
        for n in range(m + 1) if self.exact_size else ():
            chance = Tail(self._cutoff(n) + self.slack, n, self._wrong_share).exact()
            total += math.comb(m, n) * rate**n * (1 - rate) ** (m - n) * chance
        return total

    @property
    def exact_size(self) -> int:
        if not self.slack and self.m < self.tail.denominator.bit_length() and self.tail * 2**self.m < 1:
            return 0  # the test cannot pass
        return self.m**2 * (self.disagreement.denominator * self._wrong_share.denominator).bit_length()

    def _cutoff(self, n: int) -> int:
        """kₙ, the greatest k with F(k; n, ½) ≤ tail."""
        return Model(_HALF).first_count(n, self.tail, strict=True) - 1

    def _window(self, bits: int) -> tuple[int, list[arb], arb]:
        """The first n that matters, the masses from it on, and the mass of all other n."""
        m, rate = self.m, to_fmpq(self.disagreement)
        if rate == 1:
            return m, [arb(1)], arb(0)
        reach = math.isqrt(math.ceil(2 * bits * m * self.disagreement * (1 - self.disagreement))) + bits // 2
        centre = int((m * rate).floor())
        first, last = max(0, centre - reach), min(m, centre + reach)
        weights, odds = [log_mass(first, m, rate).exp()], arb(rate / (1 - rate))
        for n in range(first, last):
            weights.append(weights[-1] * odds * (m - n) / (n + 1))
        return first, weights, Tail(first - 1, m, rate).ball(16) + Tail.upper(last + 1, m, rate).ball(16)

    def _given_count(self, n: int, bits: int) -> Iterator[arb]:
        """F(kₙ + slack; n, θ) for n, n + 1, …, each from the one before."""
        k, level, bits = self._cutoff(n), ball(self.tail), bits + self.m.bit_length()
        fair, actual = _Walk(k + 1, n, _HALF, bits), _Walk(k + self.slack, n, self._wrong_share, bits)
        while True:
            yield actual.tail
            fair.add_trial()
            actual.add_trial()
            if fair.tail < level or (not fair.tail > level and compare(Tail(fair.k, fair.n, _HALF), self.tail) <= 0):
                fair.add_count()
                actual.add_count()

    def leap(self, target: Fraction, hope: int) -> int:
        """How many sizes from m on are proved to have less power than `target`. It looks about `hope` sizes ahead."""
        rate, bits = self.disagreement, _search_bits(target)
        ahead = math.ceil(2 * hope * rate) + _LEAST_AHEAD
        with guarded_precision(bits + 2 * self.m.bit_length()):
            first, weights, outside = self._window(bits)
            chances = list(islice(self._given_count(first, bits), len(weights) + ahead))
            product = arb_poly(weights[::-1]) * arb_poly(chances)
            # The power with 0, 1, … more examples on which the models disagree.
            shifted = [product[len(weights) - 1 + more] for more in range(ahead + 1)]
            room = ball(target) - shifted[0] - outside
            if not room > 0:
                return 0
            rise = reduce(arb.max, ((after - before).upper() for before, after in pairwise(shifted)), arb(0))
            sizes = math.floor(min(Fraction(ahead, 2), estimate(room / rise) or ahead) * 99 / (100 * rate))
            while sizes and not rise * ball(sizes * rate) + Tail.upper(ahead + 1, sizes, rate).ball(16) < room:
                sizes //= 2
            return sizes + 1


class _Walk:
    """F(k; n, p), for −1 ≤ k ≤ n and 0 ≤ p < 1, as n and k rise by one."""

    def __init__(self, k: int, n: int, p: Fraction, bits: int) -> None:
        self.k, self.n, self._p, self._rest = k, n, ball(p), ball(1 - p)
        self.tail = Tail(k, n, p).ball(bits)
        self._mass = log_mass(max(k, 0), n, to_fmpq(p)).exp() if p else arb(int(k <= 0))  # at 0 while k is −1

    def add_trial(self) -> None:
        self.n += 1
        if self.k >= 0:
            self.tail = self.tail - self._p * self._mass
        self._mass = self._mass * self._rest * self.n / (self.n - max(self.k, 0))

    def add_count(self) -> None:
        self.k += 1
        if self.k > 0:
            self._mass = self._mass * self._p / self._rest * (self.n - self.k + 1) / self.k
        self.tail = self.tail + self._mass


def _search_bits(target: Fraction) -> int:
    """The window's error is absolute, so a target near 0 or 1 takes more bits."""
    return _SEARCH_BITS + math.floor(1 / min(target, 1 - target)).bit_length()


def least_size(difference: Fraction, disagreement: Fraction, tail: Fraction, target: Fraction) -> int:
    """The first m whose power is at least `target`, for a difference above 0. The power need not rise with m."""
    spread = Fraction(math.sqrt(1 - difference**2 / disagreement))
    z = max(Fraction(0), Fraction(signed_deviate(tail)) - Fraction(signed_deviate(target)) * spread)
    guess = min(caps.MAX_POWER_M, math.ceil(z**2 * disagreement / difference**2 + 1 / disagreement))
    bits = _search_bits(target)
    too_many = LimitError(f"the comparison would need more than {exact_text(caps.MAX_POWER_M)} examples")

    def may_reach(m: int) -> Probe:
        with guarded_precision(bits):
            excess = Power(m, difference, disagreement, tail, slack=1).ball(bits) - ball(target)
            return Probe(not excess < 0, estimate(excess))

    m = first_true(may_reach, 0, caps.MAX_POWER_M + 1, guess, Fraction(1, 3 * guess))
    leap = math.isqrt(m)
    for _ in range(caps.MAX_PLAN_STEPS):
        if m > caps.MAX_POWER_M:
            raise too_many
        power = Power(m, difference, disagreement, tail)
        leap = power.leap(target, 2 * leap)
        if not leap and compare(power, target, bits) >= 0:
            return m
        m += leap or 1
    raise UndecidedError(f"the least size was not reached in {caps.MAX_PLAN_STEPS} steps; it is at least {m}")


def least_difference(greatest: Power, target: Fraction, digits: int) -> Enclosure:
    """The difference at which the power is `target`, given that `greatest` reaches it and no difference does not."""
    bits = bits_for(digits) + 8

    def probe(unit: Fraction, units: int) -> Probe:
        power = replace(greatest, difference=min(units * unit, greatest.difference))
        return probe_against(power, target, (0, 1), bits)

    z = Fraction(max(0.1, signed_deviate(greatest.tail) - signed_deviate(target)))
    low, high = Fraction(0), greatest.difference
    guess = min(high, z * Fraction(math.sqrt(greatest.disagreement / greatest.m)))
    # The last digit's place depends on the leading digit's, which the guess may have wrong.
    while not Enclosure.between(low, high, digits).spans_at_most(1):
        unit = Fraction(10) ** (round_down(max(low, guess / 2), 1).adjusted() + 1 - digits - GUARD_DIGITS)
        ends = math.floor(low / unit), math.ceil(high / unit)
        index = first_true(partial(probe, unit), *ends, math.ceil(guess / unit), unit / guess)
        low, high = (index - 1) * unit, min(high, index * unit)
        guess = high
    return Enclosure.between(low, high, digits)
