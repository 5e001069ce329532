"""Finite laws on [0, 1], with the exact tail of their sample mean (proofs/lattice_power.py)."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from flint import acb, acb_mat, arb, fmpq, fmpz, fmpz_mpoly_ctx, fmpz_poly

from .. import caps
from ..arithmetic.balls import to_fmpq
from ..arithmetic.precision import guarded_precision
from ..arithmetic.quantity import Quantity
from ..binomial.tail import Tail
from ..errors import InputError, LimitError
from ..inputs import exact_text, quote
from .law import Outline

_SPARSE_OVERHEAD = 1024  # what a term costs beyond its own bits, when it is held singly
_PRODUCTS_PER_SINE = 32  # inside a product of matrices


@dataclass(frozen=True)
class FiniteLaw:
    """Rising values in [0, 1], with positive weights that sum to 1. Build one with `of`."""

    values: tuple[Fraction, ...]
    weights: tuple[Fraction, ...]

    @classmethod
    def of(cls, points: Iterable[tuple[Fraction | int, Fraction | int]]) -> "FiniteLaw":
        """From (value, weight) in any order. Equal values are merged, and those of weight 0 dropped."""
        merged: dict[Fraction, Fraction] = {}
        for value, weight in points:
            if not 0 <= value <= 1:
                raise InputError(f"a law's values must lie between 0 and 1, not {quote(value)}")
            if weight < 0:
                raise InputError(f"a law's weights must not be negative, as {quote(weight)} is")
            if weight:
                merged[Fraction(value)] = merged.get(Fraction(value), Fraction(0)) + weight
        total = sum(merged.values())
        if total != 1:
            raise InputError(f"a law's weights must sum to 1, not {quote(total)}")
        values = sorted(merged)
        return cls(tuple(values), tuple(merged[value] for value in values))

    @classmethod
    def bernoulli(cls, p: Fraction) -> "FiniteLaw":
        return cls.of([(0, 1 - p), (1, p)])

    @property
    def points(self) -> Iterable[tuple[Fraction, Fraction]]:
        return zip(self.values, self.weights, strict=True)

    @cached_property
    def mean(self) -> Fraction:
        return sum((value * weight for value, weight in self.points), Fraction(0))

    @cached_property
    def outline(self) -> Outline:
        square = sum((value**2 * weight for value, weight in self.points), Fraction(0))
        return Outline(self.values[0], self.values[-1], self.mean, square - self.mean**2)

    @cached_property
    def cost(self) -> int:
        degree = self.lattice[1][-1]
        return min(len(self.values), 8 + 2 * math.isqrt(degree) + degree // _PRODUCTS_PER_SINE)

    def characteristic(self, turns: fmpq) -> acb:
        if self.cost == len(self.values):
            angle = acb(turns)
            return sum(((angle * value).exp_pi_i() * weight for value, weight in self._flint_points), acb(0))
        # On a crowded lattice, index = row · width + column takes one sine a row and one a column.
        (counts, total), start = self._square_counts, acb(turns * to_fmpq(self.values[0]))
        width, step = counts.ncols(), acb(turns * to_fmpq(self.lattice[0]))
        by_row = acb_mat(1, width, [(start + step * (row * width)).exp_pi_i() for row in range(width)])
        by_column = acb_mat(width, 1, [(step * column).exp_pi_i() for column in range(width)])
        return acb((by_row * (counts * by_column))[0, 0]) / total

    @cached_property
    def _flint_points(self) -> list[tuple[fmpq, fmpq]]:
        return [(to_fmpq(value), to_fmpq(weight)) for value, weight in self.points]

    @cached_property
    def _square_counts(self) -> tuple[acb_mat, int]:
        """Whole weights, set out by index in a square, and their sum."""
        counts, total = _whole_weights(self.weights)
        by_index = dict(zip(self.lattice[1], counts, strict=True))
        width = math.isqrt(self.lattice[1][-1]) + 1
        return acb_mat(width, width, [by_index.get(index, 0) for index in range(width**2)]), total

    def decay(self, turns: fmpq) -> None:
        return None

    def mirrored(self) -> "FiniteLaw":
        """The law of 1 − X."""
        return FiniteLaw(tuple(1 - value for value in reversed(self.values)), self.weights[::-1])

    @cached_property
    def lattice(self) -> tuple[Fraction, tuple[int, ...]]:
        """(step, indices): the values are values[0] + step · index, and no longer step does that."""
        scale = math.lcm(*(value.denominator for value in self.values))
        offsets = [int((value - self.values[0]) * scale) for value in self.values]
        common = math.gcd(*offsets) or scale
        return Fraction(common, scale), tuple(offset // common for offset in offsets)

    def first_index(self, m: int, level: Fraction, strict: bool) -> int:
        """The least sum of m indices at which the sample mean is ≥ level, or > level if `strict`."""
        position = m * (level - self.values[0]) / self.lattice[0]
        return math.floor(position) + 1 if strict else math.ceil(position)

    def deviation(self, m: int, epsilon: Fraction, *, below: bool = False, strict: bool = False) -> Quantity:
        """P(mean − EX ≥ ε) for any rational ε; EX − mean if `below`, and > ε if `strict`.

        Nothing is computed until it is asked for. With three values or more, both `ball` and `exact`
        raise LimitError when `exact_size` is past MAX_POWER_BITS.
        """
        level = self.mean - epsilon if below else self.mean + epsilon
        return self.at_most(m, level, strict) if below else self.at_least(m, level, strict)

    def at_least(self, m: int, level: Fraction, strict: bool = False) -> Quantity:
        """P(mean ≥ level), or P(mean > level)."""
        indices = self.lattice[1]
        flipped = tuple(indices[-1] - index for index in reversed(indices))
        return _index_tail(flipped, self.weights[::-1], m, m * indices[-1] - self.first_index(m, level, strict))

    def at_most(self, m: int, level: Fraction, strict: bool = False) -> Quantity:
        """P(mean ≤ level), or P(mean < level)."""
        return _index_tail(self.lattice[1], self.weights, m, self.first_index(m, level, not strict) - 1)

    def __str__(self) -> str:
        return "points:" + ",".join(f"{exact_text(value)}={exact_text(weight)}" for value, weight in self.points)


def _whole_weights(weights: tuple[Fraction, ...]) -> tuple[list[int], int]:
    total = math.lcm(*(weight.denominator for weight in weights))
    return [weight.numerator * (total // weight.denominator) for weight in weights], total


def _index_tail(indices: tuple[int, ...], weights: tuple[Fraction, ...], m: int, k: int) -> Quantity:
    """P(a sum of m indices ≤ k)."""
    if k < 0 or k >= m * indices[-1]:
        return Tail(k if k < 0 else m, m, 0)
    return Tail(k, m, weights[1]) if len(indices) == 2 else _PowerTail(indices, weights, m, k)


class _PowerTail:
    """The sum of the coefficients up to degree k in (Σ weight · z^index)^m. It is a `Quantity`."""

    def __init__(self, indices: tuple[int, ...], weights: tuple[Fraction, ...], m: int, k: int) -> None:
        self._m, (counts, self._total) = m, _whole_weights(weights)
        self._complement = 2 * k > m * indices[-1]
        if self._complement:
            indices, k = tuple(indices[-1] - index for index in indices), m * indices[-1] - k - 1
        self._k, self._terms = k, {index: count for index, count in zip(indices, counts, strict=True) if index <= k}

        width = m * self._total.bit_length()
        dense = (k + 1) * (width + 64)
        # A sparse power takes one product for each of its terms and each term of the base.
        terms = len(self._terms)
        multisets = int(fmpz.bin_uiui(m + terms - 1, terms - 1))
        sparse = multisets * terms * (width + k.bit_length() + _SPARSE_OVERHEAD) // 4
        self._dense, self.exact_size = dense <= sparse, min(dense, sparse)

    def ball(self, bits: int) -> arb:
        with guarded_precision(bits):
            return arb(self._value)

    def exact(self) -> fmpq:
        return self._value

    @cached_property
    def _value(self) -> fmpq:
        if self.exact_size > caps.MAX_POWER_BITS:
            raise LimitError(f"the exact tail of this law at m = {self._m} takes over {caps.MAX_POWER_BITS} bits")
        if self._dense:
            base = fmpz_poly([self._terms.get(index, 0) for index in range(max(self._terms) + 1)])
            kept = base.pow_trunc(self._m, self._k + 1)(fmpz(1))
        else:
            sparse = fmpz_mpoly_ctx.get(("z",), "lex").from_dict({(index,): n for index, n in self._terms.items()})
            kept = sum((count for (index,), count in (sparse**self._m).terms() if index <= self._k), fmpz(0))
        tail = fmpq(kept, fmpz(self._total) ** self._m)
        return 1 - tail if self._complement else tail
