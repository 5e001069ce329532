"""Each method's upper limit on a mean in [0, 1] (proofs/mean_limits.py, proofs/empirical_bernstein.py).

The KL and convex-order limits are the mean at which a tail bound falls to its target. The logarithm of either bound is
concave in the log-odds, so Newton's method from above proposes the root, and two comparisons decide its bracket.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, fmpq

from ..arithmetic.balls import ball, to_fmpq, to_fraction
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import guarded_precision, working_precision
from ..arithmetic.quantity import Quantity, compare
from ..binomial.inverse import from_odds, upper_bracket
from ..binomial.shortfall import HingeBound, Shortfall, best_hinge
from ..binomial.tail import Tail
from ..errors import UndecidedError
from .sample import Sample


@dataclass(frozen=True)
class Scaled:
    """A sample on the scale [0, 1], turned so that the limit that is wanted is the upper one."""

    sample: Sample
    start: Fraction  # the value that becomes 0
    end: Fraction  # the value that becomes 1

    @property
    def m(self) -> int:
        return self.sample.m

    @property
    def total(self) -> Fraction:
        return (self.sample.total - self.m * self.start) / (self.end - self.start)

    @property
    def mean(self) -> Fraction:
        return self.total / self.m

    @property
    def variance(self) -> Fraction:
        return self.sample.variance / (self.end - self.start) ** 2


@dataclass(frozen=True)
class Ceiling:
    """low ≤ the limit ≤ high. `side(p)`, where there is one, is the sign of limit − p for p between them."""

    low: Fraction
    high: Fraction
    side: Callable[[Fraction], int] | None = None


NEWTON_STEPS = 4000  # near a tail of 1 the root is almost double, and each step gains one bit
_LARGEST_LOG_ODDS = 6000  # a limit that is still nearer to 1 is not told apart from 1
NEVER = 2**62  # the size of a value that cannot be written exactly


class ChernoffBound:
    """exp(−m · KL(total/m, p)) for 0 < total < m and 0 < p < 1. It is a `Quantity`."""

    def __init__(self, total: fmpq, m: int, p: fmpq) -> None:
        self.total, self.m = total, m
        self._hits, self._misses = m * p / total, m * (1 - p) / (m - total)

    def log(self) -> arb:
        return arb(self.total) * arb(self._hits).log() + arb(self.m - self.total) * arb(self._misses).log()

    def ball(self, bits: int) -> arb:
        with working_precision(bits + self.m.bit_length() + 24):
            return self.log().exp()

    def exact(self) -> fmpq:
        return self._hits ** int(self.total) * self._misses ** int(self.m - self.total)

    @property
    def exact_size(self) -> int:
        return self.m * (self._hits.height_bits() + self._misses.height_bits()) if self.total.q == 1 else NEVER


def clopper_pearson(sample: Scaled, tail: Fraction, bits: int) -> Ceiling:
    """For a whole total. At a total of 0 or m the other two limits equal this one."""
    k, m = int(sample.total), sample.m
    return Ceiling(*upper_bracket(k, m, tail, bits), lambda p: compare(Tail(k, m, p), tail))


def kl(sample: Scaled, tail: Fraction, bits: int) -> Ceiling:
    if sample.total in (0, sample.m):
        return clopper_pearson(sample, tail, bits)
    total, m = to_fmpq(sample.total), sample.m
    with working_precision(_precision(m, tail, bits)):
        log_odds = _kl_root(total, m, ball(tail).log(), bits)
        p = from_odds(log_odds.exp())
    return _decided(lambda p: ChernoffBound(total, m, p), tail, p, bits, sample.mean)


def convex_order(sample: Scaled, tail: Fraction, bits: int) -> Ceiling:
    """The root for the best hinge that the search finds. Every hinge gives a valid limit."""
    if sample.total in (0, sample.m):
        return clopper_pearson(sample, tail, bits)
    total, m, markov = to_fmpq(sample.total), sample.m, 1 - tail * (1 - sample.mean)
    if _hinge(total, m, to_fmpq(markov), bits) == m:
        return Ceiling(markov, markov)
    inner = _precision(m, tail, bits)

    def step(p: fmpq) -> arb:
        h = _hinge(total, m, p, bits)
        shortfall = Shortfall(h, m, p).ball(inner)
        fall = arb(m * p * (1 - p)) * Tail(h - 1, m - 1, p).ball(inner) / shortfall
        return (shortfall / ball(tail * (h - sample.total))).log() / fall

    with working_precision(inner):
        start = _kl_root(total, m, ball(tail).log(), bits).min(ball(markov / (1 - markov)).log())
        p = from_odds(_newton(step, start.mid(), bits).exp())
    hinge = _hinge(total, m, p, bits)
    return _decided(lambda p: HingeBound(total, m, p, hinge), tail, p, bits, sample.mean)


def _hinge(total: fmpq, m: int, p: fmpq, bits: int) -> int:
    """The choice turns on h − E(X | X ≤ h), which may be as small as 1 − p."""
    return best_hinge(total, m, p, bits + int((1 / (1 - p)).floor()).bit_length())


def _precision(m: int, tail: Fraction, bits: int) -> int:
    return bits + m.bit_length() + int(1 / (1 - tail)).bit_length() + 32


def _kl_root(total: fmpq, m: int, log_tail: arb, bits: int) -> arb:
    """Propose the log-odds of the KL limit, from the lesser of two points that lie above it."""
    mean, rest, level = arb(total / m), arb(1 - total / m), -log_tail / m
    log_gap = rest.log() + (mean * mean.log() - level) / rest
    start = (-log_gap.expm1()).log() - log_gap
    near = mean + (2 * mean * level).sqrt() + 2 * level
    if 2 * near < 1:
        start = start.min((near / (1 - near)).log())
    if not start < _LARGEST_LOG_ODDS:
        start = arb(_LARGEST_LOG_ODDS)
    return _newton(lambda p: (ChernoffBound(total, m, p).log() - log_tail) / arb(m * p - total), start.mid(), bits)


def _newton(step: Callable[[fmpq], arb], log_odds: arb, bits: int) -> arb:
    for _ in range(NEWTON_STEPS):
        change = step(from_odds(log_odds.exp())).mid()
        if not change.is_finite():
            break
        if log_odds + change > _LARGEST_LOG_ODDS:
            return arb(_LARGEST_LOG_ODDS)
        log_odds = (log_odds + change).mid()
        if abs(change) * (16 << bits) < 1:
            return log_odds
    raise UndecidedError("the search for a confidence limit did not settle")


def _decided(bound: Callable[[fmpq], Quantity], tail: Fraction, guess: fmpq, bits: int, mean: Fraction) -> Ceiling:
    """A bracket around the root of a bound that is at least 1 at the mean, and falls from there to 0."""

    def side(p: Fraction) -> int:
        return 1 if p <= mean else -1 if p >= 1 else compare(bound(to_fmpq(p)), tail, bits + 16)

    middle = to_fraction(guess)
    reach = min(middle, 1 - middle) / (2 << bits)
    low, high = middle - reach, middle + reach
    return Ceiling(low if side(low) >= 0 else mean, high if side(high) <= 0 else Fraction(1), side)


def hoeffding(sample: Scaled, tail: Fraction, bits: int) -> Ceiling:
    with guarded_precision(bits):
        return _around(sample, (ball(1 / tail - 1).log1p() / (2 * sample.m)).sqrt())


def bernstein(sample: Scaled, tail: Fraction, bits: int) -> Ceiling:
    if sample.m == 1:
        return Ceiling(Fraction(1), Fraction(1))
    with guarded_precision(bits):
        level = ball(2 / tail).log()
        return _around(sample, (2 * ball(sample.variance) * level / sample.m).sqrt() + 7 * level / (3 * sample.m - 3))


def plus_epsilon(sample: Scaled, epsilon: Enclosure) -> Ceiling:
    if epsilon.exact is not None:
        return _plus(sample, epsilon.exact, epsilon.exact)
    return _plus(sample, Fraction(epsilon.lower), Fraction(epsilon.upper))


def _around(sample: Scaled, radius: arb) -> Ceiling:
    return _plus(sample, to_fraction(radius.lower().fmpq()), to_fraction(radius.upper().fmpq()))


def _plus(sample: Scaled, least: Fraction, most: Fraction) -> Ceiling:
    return Ceiling(min(sample.mean + least, Fraction(1)), min(sample.mean + most, Fraction(1)))
