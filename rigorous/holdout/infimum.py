"""The infimum of the ε that hold (proofs/least_epsilon.py, proofs/range_epsilon.py)."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeAlias

from ..arithmetic.balls import ball, estimate
from ..arithmetic.enclosure import GUARD_DIGITS, Enclosure, round_down
from ..arithmetic.precision import bits_for, guarded_precision
from ..arithmetic.search import first_true
from ..binomial.inverse import may_tie
from ..binomial.normal import deviate
from .peak import likely_peaks
from .points import ends_of
from .profile import Profile
from .statement import Statement
from .worst_case import Decision, decide, first_bits, try_to_refute

_SAME_PEAK = 256  # the peak seldom moves to another k within this fraction of a unit of mε

_Judge: TypeAlias = Callable[[int, Fraction, Fraction, Statement, int], Decision]


class Infimum(NamedTuple):
    epsilon: Enclosure
    holds: bool  # with ε equal to the infimum itself


class _Question:
    """Decisions about one (m, δ) under "> ε", which has the same infimum as "≥ ε" and holds at it."""

    def __init__(self, m: int, delta: Fraction, statement: Statement, digits: int, judge: _Judge) -> None:
        self.m, self.delta, self.statement, self._judge = m, delta, statement, judge
        # Near δ = 1 the leading bits of the supremum say nothing about ε.
        self.bits = max(first_bits(m), bits_for(digits)) + int(1 / (1 - statement.share(delta))).bit_length() - 1
        self._decisions: dict[tuple[Fraction, bool], Decision] = {}

    def at(self, epsilon: Fraction, inclusive: bool = False) -> Decision:
        """With `inclusive`, it fails exactly when ε is at most the infimum."""
        if (epsilon, inclusive) not in self._decisions:
            statement = replace(self.statement, inclusive=inclusive)
            self._decisions[epsilon, inclusive] = self._judge(self.m, epsilon, self.delta, statement, self.bits)
        return self._decisions[epsilon, inclusive]

    def strongest_that_held(self) -> tuple[Fraction, bool]:
        """The ε and `inclusive` that imply all the others which were found to hold. ε = 1 always holds."""
        held = [key for key, decision in self._decisions.items() if decision.holds]
        return min(held, key=lambda key: (key[0], not key[1]), default=(Fraction(1), False))

    def narrow(
        self, low: Fraction, high: Fraction, unit: Fraction, guess: Fraction, slope: Fraction | None
    ) -> tuple[Fraction, Fraction]:
        """Neighbouring multiples of `unit` around the infimum, given that `low` fails and `high` holds."""
        ends, step = (math.floor(low / unit), math.ceil(high / unit)), slope * unit if slope else None
        index = first_true(lambda n: self.at(n * unit).probe(), *ends, math.ceil(guess / unit), step)
        return (index - 1) * unit, index * unit


def infimum(m: int, delta: Fraction, statement: Statement, digits: int) -> Infimum:
    """A search that takes every unrefuted ε to hold is right if the least of them does, and costs far less."""
    peaks: dict[tuple[int, ...], list[int]] = {}

    def choose(profile: Profile, first: int, last: int) -> list[int]:
        key = profile.w, int((profile.c * _SAME_PEAK).floor()), first, last
        if key not in peaks:
            peaks[key] = likely_peaks(profile, first, last)
        return peaks[key]

    judges = partial(try_to_refute, choose=choose), decide
    proposing, deciding = (_Question(m, delta, statement, digits, judge) for judge in judges)
    found = _search(proposing, digits)
    return found if deciding.at(*proposing.strongest_that_held()).holds else _search(deciding, digits)


def _search(question: _Question, digits: int) -> Infimum:
    m, statement = question.m, question.statement
    share = statement.share(question.delta)
    guess, slope = _normal_guess(m, share, statement)
    low, high = question.narrow(Fraction(0), Fraction(1), Fraction(1, 2 * m), guess, slope)
    if low == 0 and statement.error_range is not None and question.at(low).holds:
        return Infimum(Enclosure.of_rational(0, digits), question.at(low, statement.inclusive).holds)

    # The supremum jumps at multiples of 1/(2m) and at the ends of a range, and is continuous between.
    for jump in _jumps(m, statement, low, high):
        if question.at(jump).holds:
            high = jump
            break
        low = jump
    before_jump = question.at(high, inclusive=True)
    if not before_jump.holds:
        return Infimum(Enclosure.of_rational(high, digits), not statement.inclusive)
    above = question.at(low).excess if low > 0 or statement.error_range else None
    if above is not None and before_jump.excess is not None and above > before_jump.excess:
        slope = (before_jump.excess - above) / (high - low)
        guess = low - above / slope
    if statement.sides == 1 and m * high <= 1 and ends_of(statement)[0] <= high:
        guess, slope = _without_errors(m, share, question.bits), Fraction(-m)

    # The last digit's place depends on the leading digit's, which a wide bracket may not fix at once.
    while not Enclosure.between(low, high, digits).spans_at_most(1):
        likely = max(low, (guess if low < guess < high else high) / 2)
        unit = Fraction(10) ** (round_down(likely, 1).adjusted() + 1 - digits - GUARD_DIGITS)
        low, high = question.narrow(low, high, unit, guess, slope)
        guess = high

    for short in (high, simplest_between(low, high)) if may_tie(m, share) else ():
        if 0 < short < 1 and not question.at(short, inclusive=True).holds and question.at(short).holds:
            return Infimum(Enclosure.of_rational(short, digits), not statement.inclusive)
    return Infimum(Enclosure.between(low, high, digits), not statement.inclusive)


def _without_errors(m: int, delta: Fraction, bits: int) -> Fraction:
    """Propose the ε with (1 − ε)^m = δ. For a small mε, the worst case is mostly a test without errors."""
    with guarded_precision(bits):
        return estimate(-(ball(delta).log() / m).expm1()) or Fraction(1, m)


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator in [low, high]."""
    wholes = []
    while math.ceil(low) > high:
        wholes.append(math.floor(low))
        low, high = 1 / (high - wholes[-1]), 1 / (low - wholes[-1])
    simplest = Fraction(math.ceil(low))
    for whole in reversed(wholes):
        simplest = whole + 1 / simplest
    return simplest


def _jumps(m: int, statement: Statement, low: Fraction, high: Fraction) -> list[Fraction]:
    """The ε in (low, high] at which a count starts or stops failing at an end of the range."""
    offsets = {side * end for end in ends_of(statement) for side in (1, -1)}
    found = {offset + Fraction(math.floor(m * (high - offset)), m) for offset in offsets}
    return sorted(jump for jump in found if jump > low)


def _normal_guess(m: int, share: Fraction, statement: Statement) -> tuple[Fraction, Fraction]:
    """Propose ε, and the slope of the logarithm of the supremum there."""
    p = sorted((*ends_of(statement), Fraction(1, 2)))[1]
    z = Fraction(deviate(share / statement.sides))
    spread = Fraction(math.sqrt(max(Fraction(1), 4 * m * p * (1 - p)))) / (2 * m)
    return z * spread + Fraction(2 - statement.sides, 2 * m), -(z + 1 / (1 + z)) / spread
