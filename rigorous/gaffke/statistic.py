"""Gaffke's statistic and his limits on a bounded mean (proofs/gaffke_inequality.py, proofs/gaffke_series.py).

>>> differences = Values.of({-1: 17, 0: 697, 1: 5})
>>> lower_limit(differences, -1, Fraction(1, 40)).down(6), upper_limit(differences, 1, Fraction(1, 40)).up(6)
('-0.0317745', '-0.00277781')
>>> upper_statistic(differences, 1, 0).compare(Fraction(35443, 2**22))
0
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import TypeVar

from flint import arb, fmpq

from .. import caps
from ..arithmetic import quantity
from ..arithmetic.balls import ball, sign, to_fraction
from ..arithmetic.enclosure import GUARD_DIGITS, Enclosure, next_up, round_down
from ..arithmetic.precision import ladder, working_precision
from ..binomial import inverse
from ..binomial.normal import deviate, log_of
from ..binomial.tail import Tail
from ..errors import InputError, UndecidedError
from . import rough
from .inversion import invert
from .transform import Points, Transform

Rational = Fraction | int
Value = TypeVar("Value", bound=Rational)

_NEWTON_STEPS = 200
_SHORT_DENOMINATOR = 10**6
_HOPELESS = math.log(4)  # more than the saddle point overstates log K by
_FLOAT_BITS = 54


@dataclass(frozen=True)
class Values:
    """A sample, as its distinct values with their counts. It keeps work between calls, so make it once."""

    points: Points
    denominator: int

    @classmethod
    def of(cls, counts: Mapping[Value, int]) -> "Values":
        """From each value's count. Counts of 0 are allowed, but not for all values."""
        common = math.lcm(*(value.denominator for value in counts))
        return cls.over({int(value * common): count for value, count in counts.items() if count}, common)

    @classmethod
    def over(cls, counts: Mapping[int, int], denominator: int) -> "Values":
        """From the positive count of each numerator."""
        values, shared = sorted(counts), math.gcd(denominator, *counts)
        times = [counts[value] for value in values]
        return cls(Points(values if shared == 1 else [v // shared for v in values], times), denominator // shared)

    @property
    def m(self) -> int:
        return self.points.below[-1]

    def items(self) -> Iterator[tuple[Fraction, int]]:
        """The values in rising order, with their counts."""
        for value, count in zip(self.points.values, self.points.counts, strict=True):
            yield Fraction(value, self.denominator), count


@dataclass(frozen=True)
class Statistic:
    """K, a p-value: the chance that Σ aᵢEᵢ ≥ 0, for independent standard exponentials."""

    transform: Transform

    def compare(self, threshold: Rational, start: int = 16) -> int:
        """The sign of K − threshold. Ties are settled exactly."""
        ahead, behind = self.transform, self.transform.mirrored()
        if behind.greatest <= 0 or ahead.greatest <= 0:
            certain = int(behind.greatest <= 0)
            return (certain > threshold) - (certain < threshold)
        if not 0 < threshold < 1:
            return 1 if threshold <= 0 else -1
        if (tail := self.binomial()) is not None:
            return quantity.compare(tail, threshold)
        depth = _depth(min(threshold, 1 - threshold))
        for bits in ladder(start, max(4 * start, caps.MAX_TIE_BITS)):
            chance = invert(ahead, bits + depth).chance
            with working_precision(bits + depth + 16):
                order = sign(chance - ball(threshold))
            if order is not None:
                return order
            if bits > start and ahead.count_above(0) * behind.count_above(0) <= caps.MAX_RACE_STEPS:
                difference = self.exact() - threshold
                return (difference > 0) - (difference < 0)
        raise UndecidedError(f"Gaffke's statistic agrees with its threshold to {bits} bits")

    def ball(self, bits: int) -> arb:
        """An enclosure with a radius of about 2^−bits, however small K is."""
        if self.transform.mirrored().greatest <= 0:
            return arb(1)
        return invert(self.transform, bits).chance if self.transform.greatest > 0 else arb(0)

    def exact(self) -> Fraction:
        """By the race recursion, which takes a step for each pair of a positive and a negative entry."""
        ahead, behind = (
            [entry for entry, count in side.above(0) for _ in range(count)]
            for side in (self.transform, self.transform.mirrored())
        )
        row = [fmpq(1)] + [fmpq(0)] * len(behind)
        for a in ahead:
            for j, b in enumerate(behind, 1):
                row[j] = (a * row[j - 1] + b * row[j]) / (a + b)
        return to_fraction(row[-1])

    def binomial(self) -> Tail | None:
        """With one positive and one negative value, every step of the race has the same odds."""
        ahead, behind = (list(islice(side.above(0), 2)) for side in (self.transform, self.transform.mirrored()))
        if len(ahead) > 1 or len(behind) > 1:
            return None
        (a, wins), (b, losses) = ahead[0], behind[0]
        return Tail(wins - 1, wins + losses - 1, fmpq(b, a + b))


class Rejection:
    """Whether K is shown to be at most a risk, for one risk after another.

    Floats skip a hopeless case, so False proves nothing. Chernoff's bound in balls settles a clear one.
    """

    def __init__(self, statistic: Statistic) -> None:
        self._statistic = statistic
        self._ball: arb | None = None
        entries = rough.entries_of(statistic.transform)
        self._saddle = entries and rough.saddle(entries)

    def __call__(self, risk: Fraction) -> bool:
        transform, saddle = self._statistic.transform, self._saddle
        if saddle and saddle.log_chance > log_of(risk) + _HOPELESS:
            return False
        if saddle and 0 < saddle.c < 1:
            with working_precision(64 + transform.size.bit_length()):
                if self._ball is None:
                    self._ball = transform.log_modulus(arb(saddle.c) / transform.greatest).exp() * arb(0, 1)
                if self._ball.contains(0) and not self._ball < ball(risk) and not self._statistic.binomial():
                    self._ball = self._statistic.ball(8 + _depth(risk))
                if order := sign(self._ball - ball(risk)):
                    return order < 0
        return self._statistic.compare(risk) <= 0


def upper_statistic(values: Values, top: Rational, mean: Rational) -> Statistic:
    """The p-value of "the true mean is at least `mean`", for values that cannot pass `top`."""
    return Statistic(_transform(_within(values, top, 1), top, mean, 1))


def lower_statistic(values: Values, bottom: Rational, mean: Rational) -> Statistic:
    """The p-value of "the true mean is at most `mean`", for values that cannot fall below `bottom`."""
    return Statistic(_transform(_within(values, bottom, -1), bottom, mean, -1))


def upper_limit(values: Values, top: Rational, tail: Fraction, digits: int = 12) -> Enclosure:
    """The mean at which `upper_statistic` is `tail`, for 0 < tail < 1; `top` if all values are there."""
    if top == 1 and (ones := _ones(values)) is not None:
        return inverse.upper_limit(ones, values.m, tail, digits)
    return _limit(_within(values, top, 1), top, 1, tail, digits)


def lower_limit(values: Values, bottom: Rational, tail: Fraction, digits: int = 12) -> Enclosure:
    """The mirror image of `upper_limit`."""
    if bottom == 0 and (ones := _ones(values)) is not None:
        return inverse.lower_limit(ones, values.m, tail, digits)
    return _limit(_within(values, bottom, -1), bottom, -1, tail, digits)


def _within(values: Values, end: Rational, direction: int) -> Values:
    if direction * (values.points.values[-1 if direction > 0 else 0] - end * values.denominator) > 0:
        raise InputError(f"a value lies beyond {end}, the end of the range")
    return values


def _ones(values: Values) -> int | None:
    """How many values are 1, if the others are 0."""
    points = values.points
    return points.total if values.denominator == 1 and points.values[0] >= 0 and points.values[-1] <= 1 else None


def _transform(values: Values, end: Rational, mean: Rational, direction: int) -> Transform:
    """The entries direction · (x − mean), as integers: K does not depend on their scale."""
    last, level = end * values.denominator, mean * values.denominator
    scale = direction * math.lcm(last.denominator, level.denominator)
    return Transform(values.points, last, scale, level.numerator * (scale // level.denominator))


def _depth(chance: Rational) -> int:
    """About −log₂ chance."""
    return chance.denominator.bit_length() - chance.numerator.bit_length() + 1


def _limit(values: Values, end: Rational, direction: int, tail: Fraction, digits: int) -> Enclosure:
    """Newton's method proposes, and K at two neighbouring decimals decides."""
    if _transform(values, end, end, -direction).greatest <= 0:
        return Enclosure.of_rational(end, digits)
    figures, zero_is_open = max(12, digits) + GUARD_DIGITS + 1, True

    def side(mean: Fraction, bits: int) -> int:
        """The sign of limit − mean."""
        return direction * Statistic(_transform(values, end, mean, direction)).compare(tail, bits)

    for guess, error, bits in _guesses(values, end, direction, tail, figures):
        if zero_is_open and bits > 48 and abs(guess) <= error:
            if side(Fraction(0), bits) == 0:
                return Enclosure.of_rational(0, digits)
            zero_is_open = False
        if error * 10**figures >= abs(guess):
            continue
        ends: list[Decimal] = [round_down(guess, digits + GUARD_DIGITS)]
        ends.append(next_up(ends[0], digits + GUARD_DIGITS))
        if inverse.may_tie(values.m, tail):
            short = guess.limit_denominator(_SHORT_DENOMINATOR)
            if (abs(short - guess) <= error or ends[0] < short < ends[1]) and side(short, bits) == 0:
                return Enclosure.of_rational(short, digits)
        below, above = (side(Fraction(decimal), bits) for decimal in ends)
        if below == 0 or above == 0:
            return Enclosure.of_rational(Fraction(ends[above == 0]), digits)
        if below > 0 > above:
            return Enclosure.between(ends[0], ends[1], digits)
    raise UndecidedError("the search for Gaffke's limit did not settle")


def _guesses(
    values: Values, end: Rational, direction: int, tail: Fraction, figures: int
) -> Iterator[tuple[Fraction, Fraction, int]]:
    """Ever better guesses at the limit, each with its likely error and the bits of K that tell so much.

    Floats make the first, if they can. The further steps are Newton's in balls,
    on log K against the logarithm of the gap to where K is 0.
    """
    edge = Fraction(end)
    if 2 * tail > 1:
        edge = Fraction(values.points.values[0 if direction > 0 else -1], values.denominator)
        direction, tail = -direction, 1 - tail
    gaps, depth = _transform(values, end, edge, -direction), _depth(tail)
    size, unit, spare = gaps.size, abs(gaps.scale) * values.denominator, 2 * gaps.size.bit_length() + 32
    with working_precision(64 + spare):
        spread = (arb(gaps.squares * size - gaps.sum**2) / (size + 1)).sqrt() / gaps.sum
        gap = arb(gaps.sum) / (size * unit) * (-deviate(tail) * spread).exp()
        near, far, bits, target = arb(0), arb(gaps.greatest) / unit, 12, 0
        guess = edge - direction * to_fraction(gap.mid().fmpq())
    start = _transform(values, end, guess, direction)
    entries = None if values.points.blocks else rough.entries_of(start)
    if entries and (found := rough.shift_to(entries, log_of(tail))):
        shift, run = (Fraction(part) * start.greatest / (abs(start.scale) * values.denominator) for part in found)
        guess, error = guess + direction * shift, run * size / 2**_FLOAT_BITS
        bits = max(16, _depth(max(abs(guess), error) / 10**figures / run) + 2)
        yield guess, error, bits
        bits = min(bits, 2 * _FLOAT_BITS)
        with working_precision(bits + spare):
            gap = ball(direction * (edge - guess))
    for step in range(_NEWTON_STEPS):
        with working_precision(bits + spare):
            gap = (+gap).mid()
            transform = _transform(values, end, edge - direction * to_fraction(gap.fmpq()), direction)
            # The first guess may be so far out that much less depth shows K.
            for tried in ladder(min(depth, 32) if step == 0 else depth, depth):
                chance, density = invert(transform, bits + tried)
                if chance > 256 * chance.rad():
                    break
            if 64 * chance > 65 * ball(tail):
                far = gap
            elif 65 * chance < 64 * ball(tail):
                near = gap
            halfway = (near * far).sqrt() if near > 0 else far / 2
            if not (chance > 16 * chance.rad() and density > 0):
                gap = halfway
                continue
            miss = (chance / ball(tail)).log().mid()
            scale = (chance / (density * values.m * abs(transform.scale) * values.denominator)).mid()
            following = gap * (-miss * scale / gap).exp()
            gap = (following if near < following < far else halfway).mid()
            doubt = (miss * miss + arb(2) ** (2 - bits)).mid()
            guess, error = edge - direction * to_fraction(gap.fmpq()), to_fraction((scale * doubt).mid().fmpq())
            wanted = _depth(max(abs(guess), error) / 10**figures / to_fraction(scale.fmpq())) + 4
            known = _depth(to_fraction(doubt.fmpq()))
        if known > 8:
            yield guess, error, max(16, min(wanted, known))
        # Once the target is met and has not sufficed, the limit lies next to a decimal.
        target = max(target, wanted, 2 * known if known + 4 >= wanted else 0)
        bits = max(12, min(target, 2 * known + 4))
        if bits > caps.MAX_BITS:
            return
