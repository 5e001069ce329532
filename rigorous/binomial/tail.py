"""The tail kernel: every binomial probability in the package comes from here (proofs/tail_sum.py)."""

import math
from functools import lru_cache
from itertools import count

from flint import arb, ctx, fmpq, fmpz

from ..arithmetic.balls import Exact, to_fmpq
from ..arithmetic.precision import working_precision
from . import quadrature

_HALF = fmpq(1, 2)
_TERMS_PER_BIT = 10  # past this many terms, quadrature is cheaper
_SHORT_BITS = 500  # past this length, FLINT's integers are quicker than Python's


class Tail:
    """P(X ≤ k) for X ~ Bin(m, p), any integer k and 0 ≤ p ≤ 1. It is a `Quantity`."""

    def __init__(self, k: int, m: int, p: Exact) -> None:
        self.k, self.m, self.p = k, m, to_fmpq(p)
        self._known = self._without_work()

    @classmethod
    def upper(cls, k: int, m: int, p: Exact) -> "Tail":
        """P(X ≥ k)."""
        return cls(m - k, m, 1 - to_fmpq(p))

    def _without_work(self) -> fmpq | None:
        if self.k < 0:
            return fmpq(0)
        if self.k >= self.m or self.p == 0:
            return fmpq(1)
        if self.p == 1:
            return fmpq(0)
        return _HALF if self.p == _HALF and 2 * self.k + 1 == self.m else None

    def ball(self, bits: int) -> arb:
        """An enclosure with about `bits` correct bits, however small the tail is."""
        k, m, p = self.k, self.m, self.p
        with working_precision(bits + m.bit_length() + min(16, bits)):
            if self._known is not None:
                return arb(self._known)
            if m * p >= k + _HALF:
                return _small_tail(k, m, p, bits)
            return 1 - _small_tail(m - k - 1, m, 1 - p, bits)

    def exact(self) -> fmpq:
        return exact_lower_tail(self.k, self.m, self.p) if self._known is None else self._known

    @property
    def exact_size(self) -> int:
        if self._known is not None:
            return 0
        return self.m * self.p.q.bit_length() + min(self.k, self.m - self.k) * self.m.bit_length()


def _small_tail(k: int, m: int, p: fmpq, bits: int) -> arb:
    terms = _terms_that_matter(k, m, p, bits)
    if terms <= _TERMS_PER_BIT * bits + 16:
        ratio = summed_tail_over_mass(k, m, p, terms)
    else:
        ratio = quadrature.tail_over_mass(k, m, p, bits)
    return log_mass(k, m, p).exp() * ratio


def _terms_that_matter(k: int, m: int, p: fmpq, bits: int) -> int:
    """Propose n with term k − n below 2^−bits of term k. Its log falls like n·decay + n²·curvature/2."""
    if k == 0:
        return 1
    drop = (bits + 8) * math.log(2)
    decay = float(arb((m - k + 1) * p / (k * (1 - p))).log())
    terms = 0.0
    for _ in range(5):  # the curvature flattens away from k
        curvature = 1 / k + 1 / (m - k + 1 + terms / 2)
        terms = 2 * drop / (decay + math.sqrt(decay * decay + 2 * curvature * drop))
    return min(k + 1, int(terms) + 3)


def log_ways(m: int, k: int) -> arb:
    return _log_factorial(m, ctx.prec) - _log_factorial(k, ctx.prec) - _log_factorial(m - k, ctx.prec)


@lru_cache(maxsize=8)  # the two tails of one failure share most of theirs
def _log_factorial(n: int, bits: int) -> arb:
    return arb(n + 1).lgamma()


def log_mass(k: int, m: int, p: fmpq) -> arb:
    """log b(k; m, p) for 0 ≤ k ≤ m and 0 < p < 1. About log₂(m) bits cancel."""
    return log_ways(m, k) + k * arb(p).log() + (m - k) * arb(1 - p).log()


def summed_tail_over_mass(k: int, m: int, p: fmpq, terms: int) -> arb:
    """F(k; m, p) / b(k; m, p) for k < (m + 1)p, from `terms` terms and a bound on the others."""
    hits, misses, last = int(p.p), int(p.q - p.p), max(0, k + 1 - terms)
    # Integers that are rounded down are quicker than balls, and the n-th term loses at most n units.
    places = ctx.prec + terms.bit_length()
    term = total = (fmpz if places > _SHORT_BITS else int)(1) << places
    for top, bottom in zip(range(k * misses, last * misses, -misses), count((m - k + 1) * hits, hits)):
        term = term * top // bottom
        total += term
    rest = (term + terms) * last * misses // ((m - last + 1) * hits - last * misses) + 1
    return arb((total, -places)).union(arb((total + terms * terms + rest, -places)))


def exact_lower_tail(k: int, m: int, p: fmpq) -> fmpq:
    """F(k; m, p) for 0 ≤ k < m and 0 < p < 1. The caller checks the size first."""
    if 2 * k > m:
        return 1 - exact_lower_tail(m - k - 1, m, 1 - p)
    hits, misses = p.p, p.q - p.p

    def split(first: int, stop: int) -> tuple[fmpz, fmpz, fmpz]:
        """(a, b, s): a/b is term `stop` over term `first`, and s/b the sum of the terms between, likewise."""
        if stop - first == 1:
            return (m - first) * hits, stop * misses, stop * misses
        middle = (first + stop) // 2
        (a, b, s), (a2, b2, s2) = split(first, middle), split(middle, stop)
        return a * a2, b * b2, s * b2 + a * s2

    _, below, total = split(0, k + 1)
    return fmpq(total * misses**m // below, p.q**m)
