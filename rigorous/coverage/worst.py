"""The worst coverage of a rule whose limits are known only between rationals (proofs/coverage.py)."""

from fractions import Fraction

from flint import arb, fmpq

from .. import caps
from ..arithmetic.balls import ball, to_fmpq, to_fraction
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import bits_for, ladder, working_precision
from ..errors import UndecidedError
from .gaps import narrowed
from .rules import Bracket, ClopperPearson, Rule
from .search import Least, least_coverage

_HALF = fmpq(1, 2)
_NARROW_FROM = 200  # the m from which that saves time


def worst_case_of(
    rule: Rule, delta: Fraction | None, error_range: tuple[Fraction, Fraction] | None, digits: int
) -> tuple[Enclosure, Enclosure, bool | None]:
    """The infimum of the coverage, a p next to which it is reached, and whether it is at least 1 − δ."""
    low, high = map(to_fmpq, error_range or (0, 1))
    if rule.symmetric and low < _HALF < high:
        low, high = (low, _HALF) if low + high <= 1 else (_HALF, high)
    span = low, high
    first_bits = bits_for(max(digits, 6)) + rule.m.bit_length()
    if isinstance(rule, ClopperPearson) and (place := rule.place_of_one_tail(first_bits, span)):
        return Enclosure.of_rational(1 - rule.tail, digits), _enclose(place, digits), True
    if isinstance(rule, ClopperPearson) and rule.sides == 2:
        first_bits += int(1 / (1 - 2 * rule.tail)).bit_length() - 1  # neighbours' limits meet as δ tends to 1
        span = narrowed(rule, span) if rule.m >= _NARROW_FROM else span
    for bits in ladder(first_bits, first_bits << (caps.MAX_COVERAGE_ROUNDS - 1)):
        narrow, wide = _narrow_and_wide(rule, span, bits)
        coverage = _coverage(narrow, wide, digits)
        meets = True if isinstance(rule, ClopperPearson) else _meets(narrow, wide, delta)
        # A value that is itself a short decimal is straddled at every precision.
        pinned = coverage.spans_at_most(2 if bits > first_bits else 1)
        if pinned and (delta is None or meets is not None):
            ends = *narrow.around, *wide.around
            return coverage, _enclose((min(ends), max(ends)), digits), meets
    if pinned:
        raise UndecidedError(f"the worst coverage lies in {coverage}, too near 1 − delta to compare")
    raise UndecidedError(f"the worst coverage lies in {coverage}; two limits, or a limit and the range, nearly meet")


def _narrow_and_wide(rule: Rule, span: Bracket, bits: int) -> tuple[Least, Least]:
    """With every interval rounded inward, and with every one rounded outward near the worst p of the first."""
    found = rule.limits(bits, span)
    inner, outer = [(low[1], high[0]) for low, high in found], [(low[0], high[1]) for low, high in found]
    narrow = least_coverage(inner, rule.open_above, span, bits)
    if inner == outer:
        return narrow, narrow
    reach = (min(narrow.p, 1 - narrow.p) or fmpq(1, rule.m)) / 2 ** (bits // 2)
    near = max(span[0], narrow.p - reach), min(span[1], narrow.p + reach)
    return narrow, least_coverage(outer, rule.open_above, near, bits)


def _coverage(narrow: Least, wide: Least, digits: int) -> Enclosure:
    if narrow.exact is not None and narrow.exact == wide.exact:
        return Enclosure.of_rational(narrow.exact, digits)
    low, high = (Enclosure.of_ball(end, digits) for end in (narrow.floor, wide.ceiling))
    return Enclosure.between(low.lower, high.upper, digits).clamped()


def _meets(narrow: Least, wide: Least, delta: Fraction | None) -> bool | None:
    if delta is None:
        return None
    if narrow.exact is not None and narrow.exact >= to_fmpq(1 - delta):
        return True
    if wide.exact is not None and wide.exact < to_fmpq(1 - delta):
        return False
    with working_precision(max(narrow.floor.bits(), wide.ceiling.bits()) + 64):
        level: arb = ball(1 - delta)
    return True if narrow.floor >= level else False if wide.ceiling < level else None


def _enclose(bracket: Bracket, digits: int) -> Enclosure:
    if bracket[0] == bracket[1]:
        return Enclosure.of_rational(bracket[0], digits)
    return Enclosure.between(to_fraction(bracket[0]), to_fraction(bracket[1]), digits)


def enclosed_limits(rule: Rule, digits: int = 12) -> list[tuple[Enclosure, Enclosure]]:
    """The limits of each count, cut to [0, 1]."""
    found = rule.limits(bits_for(digits), (fmpq(0), fmpq(1)))
    return [(_enclose(low, digits).clamped(), _enclose(high, digits).clamped()) for low, high in found]
