"""Tests that a triple holds for every loss in [0, 1], with two sides or with mε < 1 (proofs/two_sides.py).

Write c = mε, and B(c) for the one-sided supremum under 0-1 loss. The tests are those of proofs/coq/TwoSides/Check.v.
A test that does not pass refutes nothing.
"""

from fractions import Fraction
from functools import lru_cache, reduce
from typing import Literal, NamedTuple

from flint import arb

from .. import caps
from ..arithmetic.balls import ball, to_fraction
from ..arithmetic.enclosure import round_down, round_up
from ..arithmetic.precision import guarded_precision, ladder
from ..holdout.peak import candidates
from ..holdout.profile import Profile
from ..holdout.statement import Statement
from .other_tail import LEVEL_DIGITS, ONE_SIDE, ROOM, Path, Work, climb, greatest_other_tail, upper_end
from .reduction import live_sides

# The one size of the paper's Table 2 that no test settles. Coq proves it as LastCell.last_cell.
LAST_CELL_M, LAST_CELL_EPSILON, LAST_CELL_DELTA = 44, Fraction(1, 8), Fraction(1, 10)


class Proof(NamedTuple):
    """The test that passed, with the levels that a checker needs."""

    test: Literal["margins", "means", "climb", "last-cell", "small-margin", "small-sample"]
    beta: Fraction | None = None  # above B(c); for a small margin, above B(1)
    other: Fraction | None = None  # β′, for the other tail
    path: Path = ()
    band: tuple[int, int] | None = None  # the k at which "means" lowers p


def first_bits(m: int) -> int:
    return 40 + 2 * m.bit_length()


@lru_cache(maxsize=16)
def one_tail(m: int, margin: Fraction, bits: int) -> arb:
    """B(margin)."""
    profile = Profile(m, margin / m, ONE_SIDE)
    if profile.never_fails:
        return arb(0)
    with guarded_precision(bits):
        return reduce(arb.max, (profile.at(k).ball(bits) for k in candidates(profile, bits)))


def quick_bound(m: int, epsilon: Fraction, statement: Statement, bits: int) -> arb:
    """A bound on one model's failure: B(c) + B(w − c) for two sides and c ≥ 1, and that of theorem (4) for c < 1."""
    c = m * epsilon
    with guarded_precision(bits):
        if c >= 1:
            return one_tail(m, c, bits) + one_tail(m, Profile(m, epsilon, statement).w - c, bits)
        side = ball((1 - epsilon) ** m) if m <= 2 else 1 - ball(c) * (1 - one_tail(m, Fraction(1), bits))
        return side * live_sides(epsilon, statement)


def prove_quickly(m: int, epsilon: Fraction, level: Fraction, statement: Statement) -> Proof | None:
    """Show that one model fails with a probability below `level`, by `quick_bound`."""
    c = m * epsilon
    for bits in ladder(first_bits(m), caps.MAX_TIE_BITS):
        bound = quick_bound(m, epsilon, statement, bits)
        with guarded_precision(bits):
            gap = ball(level) - bound
            if gap < 0:
                return None
            if not gap > 0:
                continue
            if c < 1 and m <= 2:
                return Proof("small-sample")
            beta = _just_above(one_tail(m, max(c, Fraction(1)), bits), gap)
            if c >= 1:
                other = _just_above(one_tail(m, Profile(m, epsilon, statement).w - c, bits), gap)
                if beta + other < level:
                    return Proof("margins", beta, other)
            elif live_sides(epsilon, statement) * (1 - c * (1 - beta)) < level:
                return Proof("small-margin", beta)
    return None


def _just_above(value: arb, gap: arb) -> Fraction:
    """A short decimal above the value, by no more than about a quarter of the gap."""
    unit = Fraction(10) ** round_down(to_fraction(gap.lower().fmpq()) / 8, 1).adjusted()
    return (upper_end(value + ball(unit)) // unit + 1) * unit


def prove(m: int, epsilon: Fraction, level: Fraction, statement: Statement, work: Work | None = None) -> Proof | None:
    """Show that one model fails with a probability below `level` < 1, by the first test that passes."""
    if proof := prove_quickly(m, epsilon, level, statement):
        return proof
    if is_last_cell(m, epsilon, statement) and level >= LAST_CELL_DELTA:
        return Proof("last-cell")
    work, profile = work or Work(), Profile(m, epsilon, statement)
    if not _within_reach(profile, work):
        return None
    beta = _beta(profile)
    enough = level * (1 - 3 * ROOM) - beta
    if enough <= 0:
        return None
    if found := greatest_other_tail(profile, beta, enough, work):
        return Proof("means", beta, Fraction(round_up(enough + level * ROOM, LEVEL_DIGITS)), band=found[1])
    path = climb(profile, beta, level, work) if m <= caps.MAX_CLIMB_M else None
    return None if path is None else Proof("climb", beta, path=path)


def means_bound(m: int, epsilon: Fraction, statement: Statement, work: Work) -> Fraction | None:
    """About the least level at which the second test passes. None if it does not apply, or is too much work."""
    profile = Profile(m, epsilon, statement)
    if not _within_reach(profile, work):
        return None
    beta = _beta(profile)
    found = greatest_other_tail(profile, beta, None, work)
    return None if found is None else (beta + found[0]) * (1 + 4 * ROOM)


def is_last_cell(m: int, epsilon: Fraction, statement: Statement) -> bool:
    return (m, epsilon) == (LAST_CELL_M, LAST_CELL_EPSILON) and not statement.inclusive


def _within_reach(profile: Profile, work: Work) -> bool:
    """Whether the second and third tests apply. Their work grows with c."""
    return bool(1 <= profile.c <= caps.MAX_TWO_SIDES_MARGIN) and profile.w <= profile.m and work.left > 0


def _beta(profile: Profile) -> Fraction:
    """A short decimal just above B(c)."""
    bits = first_bits(profile.m)
    with guarded_precision(bits):
        highest = upper_end(one_tail(profile.m, to_fraction(profile.c), bits))
    return Fraction(round_up(highest * (1 + ROOM), LEVEL_DIGITS))
