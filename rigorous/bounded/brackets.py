"""Brackets for δ and ε, from checked inputs. A 0-1 loss is a bounded loss, so its exact answer is the lower end."""

import math
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from flint import arb, fmpq

from .. import caps
from ..arithmetic.balls import ball
from ..arithmetic.enclosure import GUARD_DIGITS, Enclosure, next_up, round_up
from ..arithmetic.precision import bits_for, guarded_precision
from ..holdout.infimum import infimum
from ..holdout.statement import Statement
from ..holdout.worst_case import supremum, try_to_refute
from . import two_sides
from .hoeffding import hoeffding_delta, hoeffding_epsilon
from .other_tail import Work
from .reduction import live_sides, one_side, reduced_epsilon

# How often a gap that stays open is halved. Each halving may take a whole climb.
_DELTA_HALVINGS = 3
_EPSILON_HALVINGS = 6
_EPSILON_JUMPS = 4  # multiples of 1/(2m) that are tried; doubling one side seldom costs more than two


class Ends(NamedTuple):
    value: Enclosure
    closed: bool = False  # the ends differ by rounding alone
    holds: bool | None = None  # at the supremum or infimum itself; None where that is not known


def _up_to(lower: Enclosure, upper: Decimal) -> Enclosure:
    return Enclosure(lower.lower, upper, None, lower.digits)


def grid_delta(low: fmpq, high: fmpq, statement: Statement, digits: int) -> Ends:
    """By the paper's Theorem 5.2, from the two probabilities of `grid_bracket`."""
    low, high = min(low * statement.models, fmpq(1)), min(high * statement.sides * statement.models, fmpq(1))
    lower, upper = Enclosure.of_rational(low, digits), Enclosure.of_rational(high, digits)
    return Ends(lower, True) if low == high else Ends(_up_to(lower, upper.upper))


def delta_bracket(m: int, epsilon: Fraction, statement: Statement, digits: int, method: str) -> Ends:
    zero_one, _, holds = supremum(m, epsilon, statement, digits)
    alone = live_sides(epsilon, statement) == 1
    if method == "gaffke" and m * epsilon >= 1:
        return Ends(zero_one, True, holds) if alone else _two_sided_delta(m, epsilon, statement, zero_one, holds)
    if epsilon >= 1 or zero_one.exact == 1 or (method == "gaffke" and alone and m <= 2):
        return Ends(zero_one, True, None if holds else False)
    if method == "hoeffding":
        return _between(zero_one, hoeffding_delta(m, epsilon, statement, digits).upper, holds)
    return _between(zero_one, _quick_delta(m, epsilon, statement, digits), holds)


def _between(zero_one: Enclosure, upper: Decimal, holds: bool) -> Ends:
    if upper == zero_one.exact:
        return Ends(zero_one, True, None if holds else False)
    return _open_above(zero_one, upper)


def _open_above(zero_one: Enclosure, upper: Decimal) -> Ends:
    """A bound that is proved with "<" lies one unit above a value that is itself a short decimal."""
    value = _up_to(zero_one, upper)
    return Ends(value, upper == zero_one.upper or value.spans_at_most(1))


def _quick_delta(m: int, epsilon: Fraction, statement: Statement, digits: int) -> Decimal:
    """A decimal strictly above the quick bound, or 1."""
    bits = bits_for(digits) + m.bit_length()
    with guarded_precision(bits):
        bound = two_sides.quick_bound(m, epsilon, statement, bits) * statement.models * (1 + arb(2) ** -bits)
    return Enclosure.of_ball(bound, digits).clamped().upper


def _two_sided_delta(m: int, epsilon: Fraction, statement: Statement, zero_one: Enclosure, holds: bool) -> Ends:
    digits, models, work = zero_one.digits, statement.models, Work()
    doubled, _, doubled_holds = supremum(m, epsilon, one_side(epsilon, statement), digits)
    if zero_one.exact is not None and doubled.exact == zero_one.exact:
        return Ends(zero_one, True, holds and (doubled_holds or None))
    upper = min(doubled.upper, _quick_delta(m, epsilon, statement, digits))
    if _open_above(zero_one, upper).closed or (means := two_sides.means_bound(m, epsilon, statement, work)) is None:
        return _between(zero_one, upper, holds)
    upper = min(upper, round_up(means * models, digits + GUARD_DIGITS))

    def proved(delta: Fraction) -> bool:
        return two_sides.prove(m, epsilon, delta / models, statement, work) is not None

    if two_sides.is_last_cell(m, epsilon, statement):
        upper = min(upper, round_up(two_sides.LAST_CELL_DELTA * models, digits + GUARD_DIGITS))
    elif m <= caps.MAX_CLIMB_M_FOR_DELTA:
        upper = _halved(zero_one.upper, upper, proved, _DELTA_HALVINGS, digits)
    return _between(zero_one, upper, holds)


def _halved(low: Decimal, high: Decimal, proved: Callable[[Fraction], bool], times: int, digits: int) -> Decimal:
    """`high`, or a smaller decimal that is proved too."""
    for _ in range(times):
        middle = round_up((Fraction(low) + Fraction(high)) / 2, digits + GUARD_DIGITS)
        if middle >= high:
            break
        low, high = (low, middle) if proved(Fraction(middle)) else (middle, high)
    return high


def epsilon_bracket(m: int, delta: Fraction, statement: Statement, digits: int, method: str) -> Ends:
    """The upper end holds for "> ε", which has the same infimum as "≥ ε"."""
    zero_one, holds = infimum(m, delta, statement, digits)
    if method == "hoeffding":
        epsilon = _up_to(zero_one, hoeffding_epsilon(m, delta, statement, digits).upper)
        return Ends(epsilon, epsilon == zero_one)
    strict, work = replace(statement, inclusive=False), Work()
    least = Fraction(zero_one.lower) if zero_one.exact is None else zero_one.exact
    if m * least >= 1 and live_sides(least, strict) == 1:
        return Ends(zero_one, True, holds)
    reduced = reduced_epsilon(m, delta, statement, zero_one)
    if reduced == zero_one:  # unless they are exact, they may agree in these digits alone
        return Ends(zero_one, True, None if reduced.exact is None else holds)

    def proved(epsilon: Fraction) -> bool:
        unrefuted = try_to_refute(m, epsilon, delta, strict).holds
        return unrefuted and two_sides.prove(m, epsilon, strict.share(delta), strict, work) is not None

    if zero_one.exact is not None and proved(zero_one.exact):
        return Ends(zero_one, True, holds)
    low, high = zero_one.upper, reduced.upper
    for proposal in _likely_epsilons(m, delta, strict, zero_one, Fraction(high)):
        if proposal < high and proved(Fraction(proposal)):
            high = proposal
            break
        low = min(proposal, high)
    if m * Fraction(low) >= 1:
        high = _halved(low, high, proved, _EPSILON_HALVINGS, digits)
    return _open_above(zero_one, high)


def _likely_epsilons(m: int, delta: Fraction, strict: Statement, zero_one: Enclosure, most: Fraction) -> list[Decimal]:
    """Propose, in order: the 0-1 answer, where the bound for mε < 1 meets δ, and where the two tails move apart."""
    digits, kept = zero_one.digits, zero_one.digits + GUARD_DIGITS
    found = {zero_one.upper} if zero_one.exact is None else set()
    if m * Fraction(zero_one.lower) < 1:
        bits = bits_for(digits) + m.bit_length() + delta.denominator.bit_length()
        for sides in range(1, strict.sides + 1):
            with guarded_precision(bits):
                level = ball(strict.share(delta) / sides)
                slope = m * (1 - two_sides.one_tail(m, Fraction(1), bits))
                root = 1 - level.root(m) if m <= 2 else (1 - level) / slope
            upper = Enclosure.of_ball(root, digits).upper
            found |= {upper, next_up(upper, kept)}  # the second, in case the first is a tie
    if strict.sides == 2:
        first = math.floor(2 * m * Fraction(zero_one.upper)) + 1
        jumps = range(first, min(first + _EPSILON_JUMPS, math.ceil(2 * m * most)))
        found |= {round_up(Fraction(jump, 2 * m), kept) for jump in jumps}
    return sorted(proposal for proposal in found if proposal >= zero_one.upper)
