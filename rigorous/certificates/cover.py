"""Blocks of k that the checker's own tests accept."""

from fractions import Fraction
from itertools import pairwise

from .. import checker
from ..arithmetic.balls import ball
from ..arithmetic.precision import guarded_precision
from ..binomial.tail import Tail
from ..holdout.peak import guess_peak, split_block
from ..holdout.profile import Profile
from ..holdout.statement import Statement

Cover = list[list[int | str]]

_SCREEN_BITS = 40
_WORK_PER_BLOCK = 1000  # so that a hopeless search ends even where the checker's tests cost nothing


def find_cover(m: int, epsilon: Fraction, statement: Statement, level: Fraction, work: checker.Work) -> Cover:
    """Evidence that h stays within `level`. A single k that no step excludes is left for the checker to evaluate."""
    ours, theirs = (
        Profile(m, epsilon, statement),
        checker.Profile(m, m * epsilon, statement.sides, statement.inclusive, work),
    )
    if ours.never_fails:
        return []
    if ours.always_fails:
        return [[0, ours.last, "below"]]
    peak, corner = guess_peak(ours, 0, ours.last), m - ours.w + 1
    cuts = sorted(k for k in {0, peak, peak + 1, corner, corner + 1, ours.last + 1} if 0 <= k <= ours.last + 1)
    pending = [(start, end - 1) for start, end in pairwise(cuts)][::-1]
    cover: Cover = []
    while pending:
        first, last = pending.pop()
        work.spend(_WORK_PER_BLOCK)
        if rule := _rule(ours, theirs, first, last, peak, level):
            cover.append([first, last, rule])
        else:
            middle = min(last - 1, split_block(first, last, peak))
            pending += [(middle + 1, last), (first, middle)]
    return cover


def without_band(cover: Cover, first: int, last: int) -> Cover:
    """The cover outside a band of k around the peak. The neighbours of the band are evaluated."""
    clipped: Cover = []
    for start, end, rule in cover:
        start, end = int(start), int(end)
        parts = [
            (0, first - 2, rule),
            (first - 1, first - 1, "below"),
            (last + 1, last + 1, "below"),
            (last + 2, end, rule),
        ]
        clipped += [[max(start, a), min(end, b), own] for a, b, own in parts if max(start, a) <= min(end, b)]
    return clipped


def _rule(ours: Profile, theirs: checker.Profile, first: int, last: int, peak: int, level: Fraction) -> str | None:
    for rises in (first < peak, first >= peak):
        if theirs.moves(first, last + 1, 1) if rises else theirs.moves(first - 1, last, -1):
            return "rises" if rises else "falls"
    return "below" if first == last or _looks_below(ours, first, last, level) else None


def _looks_below(profile: Profile, first: int, last: int, level: Fraction) -> bool:
    """The checker's rule "below", with the engine's faster tails."""
    tails = Tail(last, profile.m, profile.p(first)), Tail.upper(first + profile.w, profile.m, profile.p(last))
    with guarded_precision(_SCREEN_BITS):
        return bool(tails[0].ball(_SCREEN_BITS) + tails[1].ball(_SCREEN_BITS) < ball(level))
