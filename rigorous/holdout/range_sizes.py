"""The first m that holds on a range, and the m from which all hold (proofs/range_blocks.py)."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from flint import arb

from .. import caps
from ..arithmetic.balls import ball, sign, to_fmpq
from ..arithmetic.precision import working_precision
from ..binomial.tail import Tail, log_mass
from ..errors import UndecidedError
from .points import ends_of, last_below
from .range_blocks import BlockTests
from .statement import Statement
from .worst_case import first_bits

_LONGEST_PAUSE = 64
_SIZES_PER_WALK = 256  # which cost about as much as one block


def chernoff_size(epsilon: Fraction, delta: Fraction, statement: Statement) -> int:
    """An m from which every size holds."""
    low, high = ends_of(statement)
    nearest = sorted((low - epsilon, Fraction(1, 2), high + epsilon))[1]
    with working_precision(64):
        size = ball(2 * nearest * (1 - nearest) / epsilon**2) * ball(statement.sides / statement.share(delta)).log()
        return int(size.upper().fmpq().floor()) + 1


def least_size_in_range(epsilon: Fraction, delta: Fraction, statement: Statement) -> int:
    """The first m that holds."""
    return _first_exception(BlockTests(epsilon, delta, statement), 1, chernoff_size(epsilon, delta, statement), 1)


def safe_size_in_range(epsilon: Fraction, delta: Fraction, statement: Statement, least: int) -> int:
    """The least m from which every larger one holds, given the first that does."""
    start = chernoff_size(epsilon, delta, statement)
    return _first_exception(BlockTests(epsilon, delta, statement), start - 1, least - 1, -1) + 1


def _first_exception(tests: BlockTests, start: int, end: int, step: int) -> int:
    """The first m from `start` up to `end` that holds, or down to `end` that fails; `end` is known to be such.

    Blocks grow while they are settled, and shrink when not. Where even the shortest keep failing, they are tried
    seldom, and the sizes in between are decided in runs.
    """
    has_none, wanted = tests.all_fail if step > 0 else tests.all_hold, step > 0
    m, length, runs, pause, work = start, 1 if step > 0 else start // 8 + 1, 0, 1, 0
    while m != end:
        work += 1
        if work > caps.MAX_RANGE_BLOCKS:
            raise UndecidedError(
                f"the sizes near {m} were not all settled in {caps.MAX_RANGE_BLOCKS} blocks; "
                "a wider error range is quicker"
            )
        length, run = min(length, abs(end - m)), _run_length(tests, m)
        if length <= run:
            following = m + step * min(run, abs(end - m))
            for size, holds in _walk(tests, range(m, following, step)):
                if holds is None and run > 1:
                    work += 1
                if (tests.holds(size) if holds is None else holds) == wanted:
                    return size
            m, runs = following, runs - 1
            length = 1 if runs > 0 else 2 * run
        elif has_none(*sorted((m, m + step * (length - 1)))):
            m, length, pause = m + step * length, length + (length + 1) // 2, max(1, pause // 2)
        elif (length := length // 2) <= run:
            runs, pause = pause, min(2 * pause, _LONGEST_PAUSE)
    return m


def _run_length(tests: BlockTests, m: int) -> int:
    """Walking pays where the means in the range are less than a count apart."""
    narrow = tests.low > 0 and (m + _SIZES_PER_WALK) * (tests.high - tests.low) < 1
    return _SIZES_PER_WALK if narrow else 1


def _walk(tests: BlockTests, run: range) -> Iterable[tuple[int, bool | None]]:
    if len(run) == 1:
        return [(run[0], None)]
    found = verdicts(min(run), max(run), tests.epsilon, tests.share, tests.statement)
    return zip(run, found[:: run.step], strict=True)


def verdicts(first: int, last: int, epsilon: Fraction, share: Fraction, statement: Statement) -> list[bool | None]:
    """Whether each m in [first, last] holds, or None where that is left open. For 0 < A ≤ B < 1 and ε > 0."""
    (low, high), bits = ends_of(statement), first_bits(last) + 16

    def orders(low: Fraction, high: Fraction) -> list[int | None]:
        """The sign of a ceiling on P(failure) − share. It is the value itself if low = high."""
        excess = [-ball(share)] * (last - first + 1)
        for p, edge in [(low, high - epsilon), (1 - high, 1 - low - epsilon)][: statement.sides]:
            if last_below(first, edge, statement.inclusive) >= 0:
                tails = _lower_tails(first, p, edge, statement.inclusive, bits)
                excess = [total + tail for total, tail in zip(excess, tails, strict=False)]
        return [sign(total) for total in excess]

    with working_precision(bits + last.bit_length()):
        at_one_end = orders(low, low)
        ceilings = at_one_end if low == high or set(at_one_end) == {1} else orders(low, high)
    return [False if end == 1 else True if top == -1 else None for end, top in zip(at_one_end, ceilings, strict=True)]


def _lower_tails(m: int, p: Fraction, edge: Fraction, inclusive: bool, bits: int) -> Iterator[arb]:
    """P(p̂ < edge), or P(p̂ ≤ edge), at the sizes m, m + 1, …"""
    k, error, success = last_below(m, edge, inclusive), ball(p), ball(1 - p)
    tail, mass = Tail(k, m, p).ball(bits), log_mass(k, m, to_fmpq(p)).exp()
    top, bottom = edge.numerator, edge.denominator
    while True:
        yield tail
        m += 1
        moved = error * mass
        if m * top > (k + 1) * bottom or (inclusive and m * top == (k + 1) * bottom):
            k += 1
            mass = moved * m / k
            tail += mass - moved
        else:
            mass = success * mass * m / (m - k)
            tail -= moved
