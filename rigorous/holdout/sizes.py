"""The first m that holds, and the m from which all hold (proofs/one_side_falls.py, two_sides_scale.py)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from .. import caps
from ..arithmetic.quantity import compare_at
from ..arithmetic.search import first_true
from ..binomial.normal import deviate, log_of
from ..errors import LimitError, UndecidedError
from ..inputs import exact_text
from .peak import guess_peak
from .points import ends_of
from .profile import Profile
from .range_sizes import chernoff_size, least_size_in_range, safe_size_in_range
from .statement import Statement
from .worst_case import decide, first_bits, try_to_refute


@dataclass(frozen=True)
class Cell:
    """The sizes for one pair of ε and δ: `least`, and `safe_from` if it was asked for."""

    epsilon: Fraction
    delta: Fraction
    least: int
    safe_from: int | None = None


class Refuted(NamedTuple):
    """Every m in [first, last] fails, since h(k) breaks δ with m = first and c = last · ε."""

    first: int
    last: int
    k: int


class Confirmed(NamedTuple):
    """Every m in [first, last] holds, since the triple holds with m = last and c = first · ε."""

    first: int
    last: int


def check_size_limit(epsilon: Fraction, delta: Fraction, statement: Statement) -> None:
    hoeffding = Fraction(1 - log_of(statement.share(delta))) / (2 * epsilon**2)
    if (hoeffding if statement.error_range is None else chernoff_size(epsilon, delta, statement)) > caps.MAX_M:
        raise LimitError(f"epsilon is too small: the sample size could pass {exact_text(caps.MAX_M)}")


def sizes_for(statement: Statement, with_safe_from: bool, pair: tuple[Fraction, Fraction]) -> Cell:
    least = least_size(*pair, statement)
    return Cell(*pair, least, safe_size(*pair, statement, least) if with_safe_from else None)


def least_size(epsilon: Fraction, delta: Fraction, statement: Statement) -> int:
    """The first m that holds."""
    statement = _without_idle_range(statement)
    if statement.error_range is not None:
        return least_size_in_range(epsilon, delta, statement)
    if statement.sides == 1:
        return _one_sided_size(epsilon, delta, statement)
    return max((block.last for block in refuted_sizes(epsilon, delta, statement)), default=0) + 1


def safe_size(epsilon: Fraction, delta: Fraction, statement: Statement, least: int) -> int:
    """The least m from which every larger one holds, given the first that does."""
    statement = _without_idle_range(statement)
    if statement.error_range is not None:
        return safe_size_in_range(epsilon, delta, statement, least)
    if statement.sides == 1:
        return least
    start = union_size(epsilon, delta, statement)
    return min((block.first for block in confirmed_sizes(epsilon, delta, statement, least, start)), default=start)


def _without_idle_range(statement: Statement) -> Statement:
    """With two sides, a range and its mirror image ask the same, and these two may make up all of [0, 1]."""
    low, high = ends_of(statement)
    idle = high - low == 1 or (statement.sides == 2 and low <= Fraction(1, 2) <= high and (low == 0 or high == 1))
    return replace(statement, error_range=None) if idle and statement.error_range else statement


def union_size(epsilon: Fraction, delta: Fraction, statement: Statement) -> int:
    """The m from which each side alone stays below δ/2, so that both together hold."""
    return _one_sided_size(epsilon, delta / 2, replace(statement, sides=1))


def _one_sided_size(epsilon: Fraction, delta: Fraction, statement: Statement) -> int:
    """With one side the supremum never rises with m, so the first m that holds is found by search."""
    guess = math.ceil((Fraction(deviate(statement.share(delta))) / (2 * epsilon)) ** 2 + 1 / epsilon - Fraction(1, 2))
    question, slope = (epsilon, delta, statement), -2 * epsilon**2
    unrefuted = first_true(lambda m: try_to_refute(m, *question).probe(), 0, None, guess, slope)
    return first_true(lambda m: decide(m, *question).probe(), unrefuted - 1, None, unrefuted, slope)


def refuted_sizes(epsilon: Fraction, delta: Fraction, statement: Statement) -> Iterator[Refuted]:
    """With two sides, blocks that run from 1 to just before the first m that holds."""
    z = deviate(statement.share(delta) / 2)
    first, stride, teeth = 1, None, 1
    for _ in range(caps.MAX_BLOCKS):
        # About z√m counts around the mean have probability 1 − δ; a tooth with fewer should fail.
        # The normal law's tails are heavier than the binomial's, which the second term allows for.
        root = math.sqrt(first)
        w = math.ceil(z * root - min(1, z**3 / (8 * root))) if first > 1 else 1
        here = Profile(first, epsilon, statement).w
        if w < here:  # the approximation was too hopeful, so gallop
            w, teeth = here + teeth - 1, 2 * teeth
        last = tooth_start(w + 1, epsilon, statement) - 1
        last = last if stride is None else min(last, first + stride)
        k = _block_witness(first, last, epsilon, delta, statement)
        if k is None:
            k = _block_witness(first, first, epsilon, delta, statement)
            k = decide(first, epsilon, delta, statement).k if k is None else k
            if k is None:
                return
            last, k = _longest_refuted(Refuted(first, first, k), last, epsilon, delta, statement)[1:]
            stride, teeth = 2 * (last - first) + 1, 1
        elif stride is not None:
            stride *= 2
        yield Refuted(first, last, k)
        first = last + 1
    raise UndecidedError(f"the smaller sizes were not all refuted in {caps.MAX_BLOCKS} blocks")


def _longest_refuted(known: Refuted, last: int, epsilon: Fraction, delta: Fraction, statement: Statement) -> Refuted:
    """Halve a block that was too long until it is refuted, or until only `known` is left."""
    while (last := (known.first + last) // 2) > known.first:
        k = _block_witness(known.first, last, epsilon, delta, statement)
        if k is not None:
            return Refuted(known.first, last, k)
    return known


def _block_witness(first: int, last: int, epsilon: Fraction, delta: Fraction, statement: Statement) -> int | None:
    profile = Profile(first, epsilon * last / first, statement)
    if profile.never_fails:
        return None
    if profile.always_fails:
        return 0
    # While mε⁴ is small, h has one flat peak, and the middle is as good a witness.
    flat = 2 * profile.c**4 < first**3 and 4 * profile.c < first
    k = (first - profile.w) // 2 if flat else guess_peak(profile, 0, profile.last)
    return k if compare_at(profile.at(k), statement.share(delta), first_bits(first)) == 1 else None


def confirmed_sizes(
    epsilon: Fraction, delta: Fraction, statement: Statement, least: int, start: int
) -> Iterator[Confirmed]:
    """With two sides, blocks that run down from `start` − 1 to just after the last m that fails."""
    last = start - 1
    for _ in range(caps.MAX_BLOCKS):
        if last < least or not try_to_refute(last, epsilon, delta, statement).holds:
            return
        first = max(least, tooth_start(Profile(last, epsilon, statement).w, epsilon, statement))
        while not decide(last, epsilon * first / last, delta, statement).holds:
            if first == last:
                return
            first = (first + last + 1) // 2
        yield Confirmed(first, last)
        last = first - 1
    raise UndecidedError(f"the larger sizes were not all confirmed in {caps.MAX_BLOCKS} blocks")


def tooth_start(w: int, epsilon: Fraction, statement: Statement) -> int:
    """The first m whose two tails start at least w apart. A tooth of the sawtooth is the sizes of one w."""
    edge = (w - 1) / (2 * epsilon)
    return max(1, math.floor(edge) + 1 if statement.inclusive else math.ceil(edge))
