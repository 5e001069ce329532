"""Rational numbers that are cheap to enclose and dear to write out: compare them, and pin their digits."""

from collections.abc import Collection, Mapping
from typing import Protocol, TypeVar

from flint import arb, fmpq

from .. import caps
from ..errors import UndecidedError
from .balls import Exact, ball, estimate, sign, to_fmpq
from .enclosure import Enclosure
from .precision import bits_for, guarded_precision, ladder
from .search import Probe

Key = TypeVar("Key")


class Quantity(Protocol):
    def ball(self, bits: int) -> arb:
        """An enclosure with about `bits` correct bits."""

    def exact(self) -> fmpq: ...

    @property
    def exact_size(self) -> int:
        """About how many bits `exact` has to handle."""


def _affordable(quantity: Quantity, bits: int) -> bool:
    """Rationals take over once they cost about as much as balls of this precision."""
    return quantity.exact_size <= bits * bits // 4


def compare_at(quantity: Quantity, threshold: Exact, bits: int) -> int | None:
    """The sign of quantity − threshold, or None if this precision leaves it open."""
    with guarded_precision(bits):
        return sign(quantity.ball(bits) - ball(threshold))


def compare(quantity: Quantity, threshold: Exact, start: int = 48) -> int:
    """The sign of quantity − threshold. Precision rises by itself, and ties are settled in rationals."""
    for bits in ladder(start):
        order = compare_at(quantity, threshold, bits)
        if order is not None:
            return order
        if _affordable(quantity, bits):
            difference = quantity.exact() - to_fmpq(threshold)
            return (difference > 0) - (difference < 0)
    raise UndecidedError(f"a probability agrees with its threshold to {caps.MAX_BITS} bits")


def probe_against(quantity: Quantity, threshold: Exact, orders: Collection[int], bits: int) -> Probe:
    """For a search: passes if the sign of quantity − threshold is among `orders`. Both are positive, as a rule."""
    with guarded_precision(bits):
        ratio = quantity.ball(bits) / ball(threshold)
        order, score = sign(ratio - 1), estimate(ratio.log())
    return Probe((compare(quantity, threshold, bits) if order is None else order) in orders, score)


def greatest(quantities: Mapping[Key, Quantity], start: int) -> Key:
    """The key of the greatest quantity; the first of them where several are equal."""
    keys = list(quantities)
    for bits in ladder(start):
        if len(keys) > 1:
            with guarded_precision(bits):
                balls = {key: quantities[key].ball(bits) for key in keys}
                leader = max(balls.values(), key=arb.mid)
                keys = [key for key in keys if not balls[key] < leader]
        if len(keys) == 1:
            return keys[0]
        if all(_affordable(quantities[key], bits) for key in keys):
            return max(keys, key=lambda key: quantities[key].exact())
    raise UndecidedError(f"two probabilities agree to {caps.MAX_BITS} bits")


def enclose_probability(quantity: Quantity, digits: int, times: int = 1, start: int = 0) -> Enclosure:
    """min(1, times · quantity) with `digits` digits pinned."""
    for bits in ladder(start or bits_for(digits)):
        if quantity.exact_size <= 1024:
            break
        with guarded_precision(bits):
            value = quantity.ball(bits) * times
        if value.is_finite():
            found = Enclosure.of_ball(value, digits).clamped()
            # A value such as 0.1^(10^9) is itself a short decimal, and every ball straddles it.
            if found.spans_at_most(1 if bits < caps.MAX_BITS else 2):
                return found
        if _affordable(quantity, bits):
            break
    else:
        raise UndecidedError(f"{digits} digits were not pinned at {caps.MAX_BITS} bits")
    return Enclosure.of_rational(min(quantity.exact() * times, fmpq(1)), digits)
