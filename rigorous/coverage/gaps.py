"""Where two-sided Clopper–Pearson limits can cover least: where an upper limit just misses a lower one.

Their coverage is too even to dismiss a block of p, but each gap can be, without a tail (proofs/coverage.py (f)).
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from flint import arb, fmpq

from ..arithmetic.balls import ball
from ..arithmetic.precision import guarded_precision
from ..binomial.tail import Tail, log_mass
from .rules import Bracket, ClopperPearson, Limits


class Gap(NamedTuple):
    """Between the upper limit of `below` and the lower limit of `above`, those counts and all beyond them miss."""

    below: int
    above: int
    ceiling: arb  # on the probability of that


def narrowed(rule: ClopperPearson, span: Bracket) -> Bracket:
    """A part of `span` over which the coverage has the same infimum, and outside which it stays above that."""
    m = rule.m
    bits = max(24, 2 * m.bit_length())  # the narrowest gaps are about 1/m² wide
    found = rule.limits(bits, span)
    with guarded_precision(bits + m.bit_length()):
        gaps = sorted(gaps_in(span, found, ball(rule.tail)), key=lambda gap: -gap.ceiling.mid())
        for below, above, _ in gaps:
            start, end = max(span[0], found[below].high[1]), min(span[1], found[above].low[0])
            if start < end:
                misses = [Tail(below, m, p).ball(bits) + Tail.upper(above, m, p).ball(bits) for p in (start, end)]
                reached = arb.max(*misses)
                break
        else:
            return span
        if not reached > ball(rule.tail):
            return span
        kept = [gap for gap in gaps if not gap.ceiling < reached]
    room = fmpq(1, 16 * m)
    low, high = min(found[gap.below].high[0] for gap in kept), max(found[gap.above].low[1] for gap in kept)
    return max(span[0], low - room), min(span[1], high + room)


def gaps_in(span: Bracket, found: Sequence[Limits], tail: arb) -> Iterator[Gap]:
    """Every pair that may be the nearest counts to miss, on both sides, for some p in the span."""
    m = len(found) - 1

    @cache
    def hazard(k: int) -> arb:
        p = found[k].high[1]
        return m * log_mass(k, m - 1, p).exp() / tail if p < 1 else arb(0)

    first = 1
    for below in range(m):
        start, end = max(span[0], found[below].high[0]), min(span[1], found[below + 1].high[1])
        while first <= m and found[first].low[1] <= start:
            first += 1
        for above in range(first, m + 1):
            if start > end or found[above - 1].low[0] > end:
                break
            width = arb(max(fmpq(0), found[above].low[0] - found[below].high[1]))
            yield Gap(below, above, tail * (1 + (-width * hazard(below).min(hazard(m - above))).exp()))
