"""How large one tail of a loss in [0, 1] can be, given the other (proofs/two_sides.py).

Theorems (2) and (3) there look at one binomial law for each k: that whose lower tail F(k; p) is the given one. Its
upper tail is G(k + w; p) = P(X ≥ k + w).
"""

from bisect import insort
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from flint import arb

from .. import caps
from ..arithmetic.balls import ball, to_fmpq, to_fraction
from ..arithmetic.enclosure import round_down
from ..arithmetic.precision import guarded_precision
from ..binomial.inverse import upper_bracket
from ..binomial.shortfall import Shortfall
from ..binomial.tail import Tail
from ..holdout.peak import candidates, guess_peak
from ..holdout.profile import Profile
from ..holdout.statement import Statement

# The share of δ that the tests leave unused, so that a checker which finds its own p has room.
ROOM = Fraction(1, 10**7)
LEVEL_DIGITS = 10
ONE_SIDE = Statement(sides=1)

_BITS = 32
# A climb ranks many values of tail + θ · excess, so it rounds them up to whole numbers of these parts.
_THETA_PARTS = 2**16  # of δ
_EXCESS_PARTS = 2**32  # of 1

Path = tuple[tuple[Fraction, Fraction], ...]  # the pairs (θ, next level) of a climb


@dataclass
class Work:
    """How many more binomial laws one answer may examine."""

    left: int = caps.MAX_TWO_SIDES_LAWS


def mean_at(k: int, m: int, level: Fraction, near: Fraction | None = None) -> Fraction:
    """About the least p with F(k; m, p) ≤ level, for k < m and 0 < level < 1. `near` proposes it."""
    odds = ball(near / (1 - near)) if near is not None and 0 < near < 1 else None
    return min(upper_bracket(k, m, level, _BITS, odds)[1], Fraction(1))


def upper_end(value: arb) -> Fraction:
    return to_fraction(value.upper().fmpq())


def _ceiling(value: arb) -> int:
    return int(value.upper().fmpq().ceil())


def greatest_other_tail(
    profile: Profile, beta: Fraction, enough: Fraction | None, work: Work
) -> tuple[Fraction, tuple[int, int]] | None:
    """A β′ of theorem (2), given β ≥ B(c); and the band of k outside which p = (k + c)/m serves.

    With `enough`, that is the β′ or there is none. There is none either when the work runs out.
    """
    m, w = profile.m, profile.w
    # At p = (k + c)/m, the upper tail is the one-sided failure with the margin w − c, at the count m − w − k.
    mirror = Profile(m, to_fraction((w - profile.c) / m), ONE_SIDE)
    with guarded_precision(_BITS + 2 * m.bit_length()):
        centre = m - w - guess_peak(mirror, 0, m - w)
        most, ends = enough or Fraction(0), []
        for k, step in ((centre, -1), (centre + 1, 1)):
            p = None
            while 0 <= k <= m - w and not mirror.at(m - w - k).ball(_BITS) < ball(most):
                work.left -= 1
                p = mean_at(k, m, beta, None if p is None else p + Fraction(step, m))
                most = max(most, upper_end(Tail.upper(k + w, m, p).ball(_BITS)))
                if work.left < 0 or (enough is not None and most > enough):
                    return None
                k += step
            ends.append(k - step)
        first, last = ends
        for low, high in ((0, m - w - last - 1), (m - w - first + 1, m - w)):
            if low <= high:
                most = max(most, *(upper_end(mirror.at(j).ball(_BITS)) for j in candidates(mirror, _BITS, low, high)))
    return None if enough is not None and most > enough else (most, (first, last))


class _Counts(NamedTuple):
    """One p for all first ≤ k ≤ last, with F(k; p) ≤ level, G(k + w; p) ≤ tail, and E(X − k)₊ − c ≤ excess."""

    first: int
    last: int
    level: Fraction
    p: Fraction
    tail: int
    excess: int


class _OtherTail:
    """R(a) of theorem (3), for levels a that rise. A p that served one level serves the next, so few are found anew."""

    def __init__(self, profile: Profile, delta: Fraction, work: Work) -> None:
        self._profile, self._work = profile, work
        self._tail_unit = delta / (_THETA_PARTS * _EXCESS_PARTS)
        self._counts = [self._examine(0, profile.m - 1, delta / 2, None)]

    def _examine(self, first: int, last: int, level: Fraction, near: Fraction | None) -> _Counts:
        m, c, w = self._profile.m, self._profile.c, self._profile.w
        self._work.left -= 1
        p = mean_at(last, m, level, near)
        tail = Tail.upper(first + w, m, p).ball(_BITS) / ball(self._tail_unit)
        excess = ball(m * to_fmpq(p) - first - c) + Shortfall(first, m, p).ball(_BITS)
        return _Counts(first, last, level, p, _ceiling(tail), _ceiling(excess * _EXCESS_PARTS))

    def _refined(self, counts: _Counts, level: Fraction) -> list[_Counts]:
        first, last = counts.first, counts.last
        if counts.level < level:
            return [self._examine(first, last, level, counts.p)]
        middle = (first + last) // 2
        return [self._examine(first, middle, level, None), self._examine(middle + 1, last, level, counts.p)]

    def _guess_theta(self) -> int:
        """Propose the θ ≥ 0 at which the highest of the lines tail + θ · excess is lowest, rounded down."""
        lines = [(counts.tail, counts.excess) for counts in self._counts]
        theta, (height, slope) = 0, max(lines)
        while slope < 0 and (lines := [line for line in lines if line[1] > slope]):
            theta, height, slope = min(((height - h) // (s - slope), h, s) for h, s in lines)
        return max(theta, 0)

    def _highest(self, level: Fraction, theta: int) -> int:
        """The greatest tail + θ · excess, once the counts that give it are a single k at this level."""
        ranked = sorted((counts.tail + theta * counts.excess, counts) for counts in self._counts)
        while self._work.left > 0 and ((top := ranked[-1][1]).level < level or top.first < top.last):
            ranked.pop()
            for counts in self._refined(top, level):
                insort(ranked, (counts.tail + theta * counts.excess, counts))
        self._counts = [counts for _, counts in ranked]
        return ranked[-1][0]

    def at(self, level: Fraction) -> tuple[Fraction, Fraction]:
        """θ, and an upper bound on R(level) with that θ."""
        while True:
            theta, left = self._guess_theta(), self._work.left
            # The best θ is where a falling line meets a rising one. The next θ brings the second to the top.
            if theta:
                self._highest(level, theta + 1)
            highest = self._highest(level, theta)
            if self._work.left == left:
                return theta * _EXCESS_PARTS * self._tail_unit, highest * self._tail_unit


def climb(profile: Profile, beta: Fraction, delta: Fraction, work: Work) -> Path | None:
    """Steps from δ/2 to beyond β, each to below δ − R(a). A law whose tails add up to δ has one above every step."""
    level, path = delta / 2, []
    with guarded_precision(_BITS + 2 * profile.m.bit_length()):
        other_tail = _OtherTail(profile, delta, work)
        for _ in range(min(caps.MAX_CLIMB_STEPS, caps.MAX_CLIMB_WORK // profile.m)):
            theta, most = other_tail.at(level)
            # R can be negative, where no law has so large a tail.
            following = Fraction(round_down(delta * (1 - ROOM) - max(most, Fraction(0)), LEVEL_DIGITS))
            if following < level + delta * ROOM:
                return None
            path.append((theta, following))
            if following > beta:
                return tuple(path)
            level = following
    return None
