"""The working precision, and the ladder on which it rises."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager

from flint import ctx

from .. import caps

_GUARD_BITS = 16

# python-flint has one precision for the whole process, so threads take turns.
_turn = threading.RLock()


def _renew_lock() -> None:
    global _turn
    _turn = threading.RLock()


if hasattr(os, "register_at_fork"):
    # The thread that held the lock does not exist in the child.
    os.register_at_fork(after_in_child=_renew_lock)


class working_precision:  # not a generator, which would take a tenth of the time of a search
    """Compute with `bits` bits, and give the caller's precision back afterwards."""

    def __init__(self, bits: int) -> None:
        self._bits, self._turn = max(2, bits), _turn

    def __enter__(self) -> None:
        self._turn.acquire()
        self._callers, ctx.prec = ctx.prec, self._bits

    def __exit__(self, *error: object) -> None:
        ctx.prec = self._callers
        self._turn.release()


def guarded_precision(bits: int) -> AbstractContextManager[None]:
    """A precision at which a few operations on values of `bits` bits lose next to nothing."""
    return working_precision(bits + _GUARD_BITS)


def ladder(start: int, top: int = 0) -> Iterator[int]:
    """Precisions that double from `start` to `top`, or else to the limit."""
    top = top or caps.MAX_BITS
    while start < top:
        yield start
        start *= 2
    yield top


def bits_for(digits: int) -> int:
    """A first precision that nearly always pins `digits` digits and the guard digits."""
    return digits * 10 // 3 + 20
