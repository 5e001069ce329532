"""The few k at which h can be greatest, with every other k excluded block by block."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import Literal, NamedTuple

from flint import arb, fmpq

from .. import caps
from ..arithmetic.balls import sign
from ..arithmetic.precision import working_precision
from ..arithmetic.search import Probe, first_true
from ..errors import UndecidedError
from .profile import Profile
from .steps import greatest_rise, step_estimate, step_integral, step_sign


class Stretch(NamedTuple):
    """What was proved of h on the block first ≤ k ≤ last. "low" is below h elsewhere; "open" has no inner point."""

    first: int
    last: int
    shape: Literal["rising", "falling", "low", "open"]


def _step_bits(profile: Profile) -> int:
    return 48 + 2 * profile.m.bit_length()


def guess_peak(profile: Profile, first: int, last: int) -> int:
    """Propose a k in [first, last] at which h is greatest."""

    def falls(k: int) -> Probe:
        step = step_estimate(profile, k)
        return Probe(step is None or step <= 0, step)

    with working_precision(_step_bits(profile)):
        centre = (profile.m - min(profile.w, 2 * int(profile.c.floor()))) // 2
        return first_true(falls, first - 1, last, centre, Fraction(-1, profile.m))


def likely_peaks(profile: Profile, first: int, last: int) -> list[int]:
    """Propose the k in [first, last] at which h is greatest. For mε < 1, and for ε near 1, it may be the first."""
    guess = guess_peak(profile, first, last)
    # Without a range, `infimum` needs `first` to end: the risk there tends to 1 with a shrinking ε, and so refutes it.
    return [guess, first] if profile.c < 1 or 2 * profile.c > profile.m else [guess]


def candidates(profile: Profile, bits: int, first: int = 0, last: int | None = None) -> list[int]:
    """Every k in [first, last] at which h may be greatest over that range, in order; one k if h is constant.

    Values of h are taken with `bits` bits. Too few bits leave more candidates, and lose none.
    """
    last = profile.last if last is None else last
    if first == last or profile.always_fails:
        return [first]
    ends, beaten = set(), set()
    for block in cover(profile, bits, first, last):
        ends |= {block.first, block.last}
        if block.shape in ("rising", "low"):
            beaten.add(block.first)
        if block.shape in ("falling", "low"):
            beaten.add(block.last)
    if len(ends - beaten) > caps.MAX_CANDIDATES:
        raise UndecidedError(f"the peak over p is too flat: more than {caps.MAX_CANDIDATES} candidates")
    return sorted(ends - beaten)


def cover(profile: Profile, bits: int, first: int, last: int) -> list[Stretch]:
    """Blocks that run from `first` to `last` > `first`, each starting where the one before ends."""
    with working_precision(_step_bits(profile)):
        return list(_blocks(profile, bits, first, last))


def _blocks(profile: Profile, bits: int, first: int, last: int) -> Iterator[Stretch]:
    likely = likely_peaks(profile, first, last)
    guess, reached = likely[0], reduce(arb.max, (profile.at(k).ball(bits) for k in likely))
    cuts = {first, last, profile.m - profile.w + 1, *_first_cuts(profile, guess, min(guess - first, last - guess))}
    pending = list(pairwise(sorted(k for k in cuts if first <= k <= last)))[::-1]
    for _ in range(caps.MAX_BLOCKS):
        if not pending:
            return
        start, end = pending.pop()
        if direction := step_sign(profile, start, end):
            yield Stretch(start, end, "rising" if direction > 0 else "falling")
        elif end - start == 1:
            yield Stretch(start, end, "open")
        elif _stays_below(profile, bits, start, end, guess, reached):
            yield Stretch(start, end, "low")
        else:
            middle = split_block(start, end, guess)
            pending += [(middle, end), (start, middle)]
    raise UndecidedError(f"the peak over p is too flat: not isolated in {caps.MAX_BLOCKS} blocks")


def _first_cuts(profile: Profile, guess: int, room: int) -> list[int]:
    """Blocks that span these would nearly always be tried in vain. Two tails pull apart within about c of the peak."""
    c = int(profile.c.floor()) if profile.w <= profile.m and profile.c < room else 0
    return [guess + side * distance for distance in (0, 1, c // 7, c // 2, room // 8, room // 2) for side in (1, -1)]


def _stays_below(profile: Profile, bits: int, first: int, last: int, guess: int, level: arb) -> bool:
    if profile.c >= 1:
        return bool(chernoff_ceiling(profile, first, last, guess) < level)
    # Chernoff's bound says nothing here, and near c = ⅓ and ⅔ the steps are too small to have a sign.
    rise = greatest_rise(profile, first, last)
    return bool(rise < level and profile.at(first).ball(bits) + rise < level)


def split_block(first: int, last: int, guess: int) -> int:
    """Halve the logarithm of the distance from the peak: blocks can be long in proportion to it."""
    near, far = sorted((abs(first - guess), abs(last - guess)))
    if far < 4 * near + 4:
        return (first + last) // 2
    distance = math.isqrt((near + 1) * far)
    return guess + distance if first >= guess else guess - distance


def chernoff_ceiling(profile: Profile, first: int, last: int, towards: int) -> arb:
    """An upper bound on h(k) for first ≤ k ≤ last, where last − first ≥ 2. It is best near `towards`."""
    ceiling = _tail_ceiling(profile, 0, first, last, towards)
    upper_last = min(last, profile.m - profile.w)
    if upper_last > first:
        return ceiling + _tail_ceiling(profile, profile.w, first, upper_last, towards)
    return ceiling + 1 if upper_last == first else ceiling


def _tail_ceiling(profile: Profile, offset: int, first: int, last: int, towards: int) -> arb:
    """exp(−m·KL) for the count k + offset, with the convex exponent replaced by a tangent."""
    inset = fmpq(1, 4)  # keeps the logarithms finite at the ends of the range
    anchor = min(max(fmpq(towards), first + inset), last - inset)
    hits, mean = anchor + offset, anchor + profile.c
    below, above = arb(hits / mean), arb((profile.m - hits) / (profile.m - mean))
    exponent = arb(hits) * below.log() + arb(profile.m - hits) * above.log()
    slope = below.log() - below - above.log() + above
    return (-exponent - (slope * arb(first - anchor)).min(slope * arb(last - anchor))).upper().exp()


_NEAR = fmpq(1, 50)


def is_flat(profile: Profile) -> bool:
    return any(abs(profile.c - fmpq(thirds, 3)) < _NEAR for thirds in (1, 2))


def flat_candidates(profile: Profile, first: int, last: int) -> list[int]:
    """Every k in [first, last] at which the one-sided h may be greatest over that range, for mε ≤ 1."""
    with working_precision(_step_bits(profile)):
        found = unbeaten(lambda start, end: sign(step_integral(profile, start, end)), first, last, caps.MAX_BLOCKS)
    if found is None or len(found) > caps.MAX_CANDIDATES:
        raise UndecidedError("the peak over p is too flat to isolate")
    return found


def unbeaten(direction_of: Callable[[int, int], int | None], first: int, last: int, tests: int) -> list[int] | None:
    """Every k in [first, last] at which a sequence may be greatest; None if so many tests are too few.

    `direction_of(start, end)` is 1 or −1 if the sequence is proved to rise or fall all along that block.
    """
    ends, pending = {first, last}, [(first, last)] if first < last else []
    beaten: set[int] = set()
    for _ in range(tests):
        if not pending:
            break
        start, end = pending.pop()
        if direction := direction_of(start, end):
            beaten.add(start if direction > 0 else end)
        elif end - start > 1:
            middle = (start + end) // 2
            ends.add(middle)
            pending += [(start, middle), (middle, end)]
    return None if pending else sorted(ends - beaten)
