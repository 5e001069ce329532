"""Tests that settle a whole block of m at once (proofs/range_blocks.py). False means only "not proved"."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from flint import arb

from ..arithmetic.balls import ball
from ..arithmetic.precision import working_precision
from ..arithmetic.quantity import compare_at
from ..binomial.tail import Tail
from .peak import likely_peaks, unbeaten
from .points import contenders, cut_points, ends_of, first_above, last_below, within
from .profile import Failure, Profile
from .statement import Statement
from .steps import step_sign
from .worst_case import decide, first_bits, try_to_refute

_HALF = Fraction(1, 2)
_NUDGE = Fraction(1, 2**80)  # of a count
_SIGN_TESTS = 300


class BlockTests:
    """One (ε, δ), asked of many m.

    The comparisons keep the mean count fixed, which loses least for a small p. So `low` and `high` are the
    range or its mirror image, whichever is lower, and `below` and `above` say which tails fail there.
    """

    def __init__(self, epsilon: Fraction, delta: Fraction, statement: Statement) -> None:
        self.epsilon, self.delta, self.share = epsilon, delta, statement.share(delta)
        self.statement = statement = _simplest(epsilon, statement)
        low, high = ends_of(statement)
        self.flipped = low + high > 1
        self.low, self.high = (1 - high, 1 - low) if self.flipped else (low, high)
        self.below, self.above = not self.flipped, self.flipped or statement.sides == 2

    def holds(self, m: int) -> bool:
        return _holds(m, self.epsilon, self.delta, self.statement)

    def all_fail(self, first: int, last: int) -> bool:
        return self._fail_by_scale(first, last) or self._fail_at_one_p(first, last) or self._fail_by_order(first, last)

    def all_hold(self, first: int, last: int) -> bool:
        if first * self.epsilon >= 1:
            widened = self._on(self.low * first / last, self.high)
            if _holds(last, self.epsilon * first / last, self.delta, widened):
                return True
        elif self.statement.sides == 1:
            tests = self._hold_by_gap, self._hold_by_drift, self._hold_in_two_parts
            if any(test(first, last) for test in tests):
                return True
        return self._hold_by_order(first, last)

    def _on(self, low: Fraction, high: Fraction) -> Statement:
        return within(self.statement, 1 - high, 1 - low) if self.flipped else within(self.statement, low, high)

    def _fail_by_scale(self, first: int, last: int) -> bool:
        low, epsilon = self.low * last / first, self.epsilon * last / first
        if low > self.high:
            return False
        if last * self.epsilon >= 1:
            points = list(contenders(first, epsilon, self._on(low, self.high), likely_peaks))
        elif self.statement.sides == 2:
            points = cut_points(first, epsilon, self.statement, low, self.high, likely_peaks)
        else:
            return False
        return any(compare_at(point.failure(first), self.share, first_bits(first)) == 1 for point in points)

    def _fail_at_one_p(self, first: int, last: int) -> bool:
        """For a range too narrow to scale: at one p, each tail starts at most mε + 1 from the mean."""
        if last * self.epsilon >= 1 and first * self.high - last * self.low >= 2:
            return False
        p, bits = min(self.high, _HALF), first_bits(last)
        profile = Profile(first, (last * self.epsilon + 1) / first, Statement(sides=1))
        spans = []
        if self.below:
            spans.append([last_below(m, p - self.epsilon, False) for m in (first, last)])
        if self.above:
            spans.append([first - first_above(m, p + self.epsilon, False) for m in (last, first)])
        spans = [span for span in spans if span[0] >= 0 and span[1] <= profile.last]
        with working_precision(48 + 2 * last.bit_length()):
            share = ball(self.share)
            at_ends = sum((profile.at(a).ball(bits).min(profile.at(b).ball(bits)) for a, b in spans), arb(0))
            return at_ends > share and sum((_floor(profile, a, b, bits) for a, b in spans), arb(0)) > share

    def _fail_by_order(self, first: int, last: int) -> bool:
        """At one p, more examples give no fewer errors."""
        tried = {self.low, self.high}
        if first * self.epsilon < 1:  # the worst p is then often the first past a cut
            tried.add((math.ceil(first * max(Fraction(0), self.low - self.epsilon)) + _NUDGE) / first + self.epsilon)
            tried.add((math.floor(last * (self.low + self.epsilon)) + 1 - _NUDGE) / last - self.epsilon)
        sums = (self._tails(first, last, p, p) for p in tried if self.low <= p <= self.high)
        return any(compare_at(tails, self.share, first_bits(last)) == 1 for tails in sums)

    def _hold_by_order(self, first: int, last: int) -> bool:
        return compare_at(self._tails(last, first, self.high, self.low), self.share, first_bits(last)) == -1

    def _tails(self, one: int, other: int, p: Fraction, other_p: Fraction) -> Failure:
        """Each tail with its edge taken at one (m, p) and its law at the other."""
        epsilon, inclusive = self.epsilon, self.statement.inclusive
        tails = [Tail(last_below(one, p - epsilon, inclusive), other, other_p)] if self.below else []
        if self.above:
            tails.append(Tail.upper(first_above(other, other_p + epsilon, inclusive), one, p))
        return Failure(*tails)

    def _hold_by_gap(self, first: int, last: int) -> bool:
        """With one side, the extra examples cost at most their mean count of the gap."""
        gap, m = first * self.epsilon - (last - first) * self.high, first if self.below else last
        return gap > 0 and _holds(m, gap / m, self.delta, self.statement)

    def _hold_by_drift(self, first: int, last: int) -> bool:
        """With one side, a smaller test fails more often, at a p a little nearer to the middle."""
        epsilon, ratio, count = self.epsilon, Fraction(last, first), Fraction(1, first)
        low, high = ends_of(self.statement)
        low, high, middle = low - epsilon - count, high - epsilon, (1 - epsilon) / 2
        low = max(Fraction(0), min(low, max(middle - count, 1 - (1 - low) * ratio)))
        high = min(1 - epsilon, max(high, min(middle + count, high * ratio)))
        drifted = within(replace(self.statement, inclusive=True), low + epsilon, high + epsilon)
        return low <= high and _holds(first, epsilon, self.delta, drifted)

    def _hold_in_two_parts(self, first: int, last: int) -> bool:
        """The drift reaches one count below the range, so that much of the range is left to the gap."""
        low, high = ends_of(self.statement)
        cut = low + Fraction(1, first)
        if cut >= high:
            return False
        start, rest = (
            BlockTests(self.epsilon, self.delta, within(self.statement, *p)) for p in ((low, cut), (cut, high))
        )
        return start._hold_by_gap(first, last) and rest._hold_by_drift(first, last)


def _simplest(epsilon: Fraction, statement: Statement) -> Statement:
    """The same question with one side if a tail is always empty, and otherwise with two on the lower range."""
    if statement.sides == 1:
        return statement
    low, high = ends_of(statement)
    low, high = (1 - high, 1 - low) if low + high > 1 else (low, high)
    if last_below(1, high - epsilon, statement.inclusive) < 0:
        return within(replace(statement, sides=1), 1 - high, 1 - low)
    return within(statement, low, high)


def _holds(m: int, epsilon: Fraction, delta: Fraction, statement: Statement) -> bool:
    """As `decide`, but a likely witness is tried before the whole range is searched."""
    low, high = ends_of(statement)
    if m * (high - low) > 2 and not try_to_refute(m, epsilon, delta, statement).holds:
        return False
    return decide(m, epsilon, delta, statement).holds


def _floor(profile: Profile, first: int, last: int, bits: int) -> arb:
    """The least one-sided h over [first, last], or else 0, from the blocks on which it is monotone."""

    def direction_of_minus_h(start: int, end: int) -> int:
        return -(step_sign(profile, start, end) or 0) if end - start > 1 else 0

    lowest = unbeaten(direction_of_minus_h, first, last, _SIGN_TESTS)
    return arb(0) if lowest is None else reduce(arb.min, (profile.at(k).ball(bits) for k in lowest))
