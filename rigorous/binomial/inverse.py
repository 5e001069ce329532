"""Clopper–Pearson limits: the p at which a tail takes a given value (proofs/clopper_pearson.py)."""

import math
from collections.abc import Callable
from fractions import Fraction

from flint import arb, fmpq

from ..arithmetic.balls import to_fmpq, to_fraction
from ..arithmetic.enclosure import GUARD_DIGITS, Enclosure, round_up
from ..arithmetic.precision import bits_for, working_precision
from ..arithmetic.quantity import compare
from ..errors import UndecidedError
from .normal import deviate
from .tail import Tail, log_mass

RootBracket = tuple[Fraction, Fraction]

_NEWTON_STEPS = 100
SHORT_DENOMINATOR = 10**6  # up to which a limit is tried for being exactly a fraction


def upper_limit(k: int, m: int, tail: Fraction, digits: int = 12) -> Enclosure:
    """The p with P(Bin(m, p) ≤ k) = tail, or 1 if k = m. For 0 ≤ k ≤ m and 0 < tail < 1.

    >>> upper_limit(1, 3, Fraction(20, 27))
    Enclosure(1/3)
    """
    bracket = upper_bracket(k, m, tail, bits_for(max(12, digits)))
    return pinned(bracket, digits, lambda p: compare(Tail(k, m, p), tail), may_tie(m, tail))


def lower_limit(k: int, m: int, tail: Fraction, digits: int = 12) -> Enclosure:
    """The p with P(Bin(m, p) ≥ k) = tail, or 0 if k = 0. For 0 ≤ k ≤ m and 0 < tail < 1."""
    bracket = lower_bracket(k, m, tail, bits_for(max(12, digits)))
    return pinned(bracket, digits, lambda p: -compare(Tail.upper(k, m, p), tail), may_tie(m, tail))


def upper_bracket(k: int, m: int, tail: Fraction, bits: int, odds: arb | None = None) -> RootBracket:
    """Rationals around the upper limit u, at most about 2^−bits · min(u, 1 − u) apart. `odds` proposes u/(1 − u)."""
    if k == m:
        return Fraction(1), Fraction(1)
    if 2 * tail > 1:
        return lower_bracket(k + 1, m, 1 - tail, bits)
    return _root(k, m, tail, bits, odds)


def lower_bracket(k: int, m: int, tail: Fraction, bits: int) -> RootBracket:
    """Rationals around the lower limit, likewise."""
    low, high = upper_bracket(m - k, m, tail, bits)
    return 1 - high, 1 - low


def pinned(bracket: RootBracket, digits: int, side: Callable[[Fraction], int], may_tie: bool = False) -> Enclosure:
    """Pin the digits of a root in a narrow bracket. `side(x)` is the sign of root − x, for x in the bracket."""
    low, high = bracket
    if low == high:
        return Enclosure.of_rational(low, digits)
    if may_tie:
        short = low.limit_denominator(SHORT_DENOMINATOR)
        if low <= short <= high and side(short) == 0:
            return Enclosure.of_rational(short, digits)
    decimal = Fraction(round_up(low, digits + GUARD_DIGITS))
    if decimal <= high:
        order = side(decimal)
        if order == 0:
            return Enclosure.of_rational(decimal, digits)
        low, high = (decimal, high) if order > 0 else (low, decimal)
    return Enclosure.between(low, high, digits)


def may_tie(m: int, tail: Fraction) -> bool:
    """Whether to look for an exact value. Tails at a large m have far longer denominators than `tail`."""
    return m <= 64 + tail.denominator.bit_length()


def _root(k: int, m: int, tail: Fraction, bits: int, odds: arb | None) -> RootBracket:
    """Newton's method on log F against the log-odds proposes; the last tail and its derivative decide."""
    with working_precision(bits + m.bit_length() + 24):
        target = arb(to_fmpq(tail))
        odds = arb(_first_log_odds(k + 1, m - k, deviate(tail))).exp() if odds is None else odds
        for _ in range(_NEWTON_STEPS):
            p = from_odds(odds)
            value, spread = Tail(k, m, p).ball(bits + 6), arb(p * (1 - p))
            slope = log_mass(k, m, p).exp() * arb((m - k) / (1 - p))
            shift = shift_to_root(k, m, p, (value - target) / slope)
            if shift.rad() < spread / (2 << bits):
                return to_fraction(p + shift.lower().fmpq()), to_fraction(p + shift.upper().fmpq())

            hazard = slope * spread / value
            step = (value / target).log() / hazard
            bend = step * (hazard + arb(k + 1 - (m + 1) * p)) / 2
            odds = arb(p / (1 - p)) * (step / (1 + bend) if 2 * abs(bend) < 1 else step).mid().exp()
            if not odds.is_finite():
                break
    raise UndecidedError("the search for a confidence limit did not settle")


def shift_to_root(k: int, m: int, p: fmpq, step: arb) -> arb:
    """Enclose root − p, given Newton's step (F − tail)/|F′| at p. The whole line if the step is too long."""
    rest, reach, hits, misses = m - 1 - k, (2 * abs(step)).upper(), arb(p), arb(1 - p)
    decay, curvature = arb(rest / (1 - p) - k / p), k / hits**2 + rest / misses**2
    change = abs(decay) * reach + 2 * curvature * reach**2
    if 2 * reach <= hits and 2 * reach <= misses and 2 * change <= 1:
        return step * (1 + 2 * change * arb(0, 1))
    return arb(0, math.inf)


def from_odds(odds: arb) -> fmpq:
    """A short p with about these odds, as accurate near 1 as near 0."""
    return 1 - (1 / (1 + odds)).mid().fmpq() if odds > 1 else (odds / (1 + odds)).mid().fmpq()


def _first_log_odds(a: int, b: int, z: float) -> float:
    """Propose the log-odds of a Beta(a, b) quantile: where the log-density is z²/2 below its peak."""
    n, shift = a + b, z * math.sqrt(1 / a + 1 / b)
    for _ in range(_NEWTON_STEPS if z > 0.01 else 0):
        fall, rest = math.expm1(-shift), (a + b * math.exp(-shift)) / n
        # Three forms of one function: each serves where the others cancel or overflow.
        if a >= b:
            drop = n * math.log1p(b / n * fall) + b * shift
        elif shift < 100:
            drop = n * math.log1p(a / n * math.expm1(shift)) - a * shift
        else:
            drop = n * math.log(rest) + b * shift
        step = (drop - z * z / 2) * rest / (-a * b / n * fall)
        shift -= step
        if abs(step) < 1e-4 * shift:
            break
    return math.log((a - 1 / 3) / (b - 1 / 3)) + shift
