"""Rules that turn a count of errors into limits for p, with each limit between two rationals."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from flint import arb, fmpq

from ..arithmetic.balls import ball, to_fmpq
from ..arithmetic.precision import working_precision
from ..arithmetic.quantity import compare
from ..binomial.inverse import SHORT_DENOMINATOR, may_tie, upper_bracket
from ..binomial.tail import Tail
from ..errors import InputError

Bracket: TypeAlias = tuple[fmpq, fmpq]

ZERO: Bracket = fmpq(0), fmpq(0)
ONE: Bracket = fmpq(1), fmpq(1)
NORMAL_RULES = ("wald", "wilson", "agresti-coull")
CLOPPER_PEARSON = "clopper-pearson"

_SMOOTH_FROM = 50  # counts from either end


class Limits(NamedTuple):
    low: Bracket
    high: Bracket


class Rule(ABC):
    """Count k covers p when low ≤ p ≤ high. With one side, low is 0."""

    open_above = False  # p < high, in place of p ≤ high
    symmetric = False  # count m − k covers 1 − p exactly when count k covers p

    def __init__(self, name: str, m: int, sides: int) -> None:
        self.name, self.m, self.sides = name, m, sides

    @abstractmethod
    def limits(self, bits: int, span: Bracket) -> Sequence[Limits]:
        """The limits of the counts 0 to m. Those that lie in `span` are known to about `bits` bits."""


class Listed(Rule):
    """Rational limits, given for each count."""

    def __init__(self, name: str, lows: Sequence[Fraction] | None, highs: Sequence[Fraction]) -> None:
        super().__init__(name, len(highs) - 1, 1 if lows is None else 2)
        pairs = zip(map(to_fmpq, lows or [Fraction(0)] * len(highs)), map(to_fmpq, highs), strict=True)
        self._limits = [Limits((low, low), (high, high)) for low, high in pairs]

    def limits(self, bits: int, span: Bracket) -> Sequence[Limits]:
        return self._limits


class Ratio(Listed):
    """p < R·p̂, from the paper's section 6."""

    open_above = True

    def __init__(self, name: str, m: int, ratio: Fraction) -> None:
        super().__init__(name, None, [ratio * k / m for k in range(m + 1)])


class Normal(Rule):
    """The rules built on the normal quantile z with P(Z > z) = δ/sides."""

    def __init__(self, name: str, m: int, sides: int, delta: Fraction) -> None:
        super().__init__(name, m, sides)
        self.tail, self.symmetric = delta / sides, sides == 2
        if 2 * self.tail >= 1:
            raise InputError(f"with one side, the rule {name} needs delta below 0.5")

    def limits(self, bits: int, span: Bracket) -> Sequence[Limits]:
        # z is tiny for a tail near ½, and Wilson's lower limit cancels for a large z.
        with working_precision(bits + 32 + self.m.bit_length() + int(1 / (1 - 2 * self.tail)).bit_length()):
            z = ball(2 * self.tail).erfcinv() * arb(2).sqrt()
            return _with_lower_limits([self._upper(k, z) for k in range(self.m + 1)], self.sides)

    def _upper(self, k: int, z: arb) -> Bracket:
        m = self.m
        if k == m:
            return ONE  # Agresti and Coull's lies above 1, which covers no more
        square = z * z
        centre, size = k + square / 2, m + square
        if self.name == "wald":
            value = (k + z * arb(fmpq(k * (m - k), m)).sqrt()) / m
        elif self.name == "wilson":
            value = (centre + z * (arb(fmpq(k * (m - k), m)) + square / 4).sqrt()) / size
        else:
            value = (centre + z * (centre * (m - k + square / 2) / size).sqrt()) / size
        return value.lower().fmpq(), value.upper().fmpq()


class ClopperPearson(Rule):
    def __init__(self, m: int, sides: int, delta: Fraction) -> None:
        super().__init__(CLOPPER_PEARSON, m, sides)
        self.tail, self.symmetric = delta / sides, sides == 2
        self._known: dict[tuple[int, int], Bracket] = {}

    def limits(self, bits: int, span: Bracket) -> Sequence[Limits]:
        # The limits rise with k, so one that lies outside the span is bracketed by its neighbours.
        uppers = [(fmpq(0), fmpq(1))] * self.m + [ONE]
        for low, high in _spans(span, self.sides):
            first, last = max(0, self._first_reaching(low, bits) - 1), self._first_reaching(high, bits)
            while last < self.m and self._upper(last, bits)[0] <= high:
                last += 1
            below, above = self._upper(first, bits)[1], self._upper(last, bits)[0]
            uppers[:first] = [(least, min(most, below)) for least, most in uppers[:first]]
            uppers[first : last + 1] = [self._upper(k, bits) for k in range(first, last + 1)]
            uppers[last + 1 :] = [(max(least, above), most) for least, most in uppers[last + 1 :]]
        return _with_lower_limits(uppers, self.sides)

    def place_of_one_tail(self, bits: int, span: Bracket) -> Bracket | None:
        """A limit next to which the coverage is least and equals 1 − tail, if proofs/coverage.py (d) gives one."""
        if self.sides == 2 and self.tail * 2**self.m > 1:
            return None
        for mirrored, (low, high) in enumerate(_spans(span, self.sides)):
            first = self._first_reaching(low, bits)
            for k in range(first, min(first + 2, self.m)):
                limit = self._upper(k, bits)
                if low <= limit[0] and limit[1] < high:
                    return _mirrored(limit) if mirrored else limit
        return None

    def _first_reaching(self, p: fmpq, bits: int) -> int:
        return bisect_left(range(self.m), p, key=lambda k: self._upper(k, bits)[1])

    def _upper(self, k: int, bits: int) -> Bracket:
        if (k, bits) not in self._known:
            low, high = upper_bracket(k, self.m, self.tail, bits, self._likely_odds(k, bits))
            # A rational limit may equal another limit or an end of the range, and no bracket would tell.
            if low < high and may_tie(self.m, self.tail):
                short = low.limit_denominator(SHORT_DENOMINATOR)
                if low <= short <= high and compare(Tail(k, self.m, short), self.tail) == 0:
                    low = high = short
            self._known[k, bits] = to_fmpq(low), to_fmpq(high)
        return self._known[k, bits]

    def _likely_odds(self, k: int, bits: int) -> arb | None:
        """Propose the odds of an upper limit from the three before it, so that one tail is enough to settle it."""
        before = [self._known.get((k - back, bits)) for back in (1, 2, 3)]
        if min(k, self.m - k) < _SMOOTH_FROM or not all(before):
            return None
        with working_precision(bits):
            one, two, three = (arb(limit[0] / (1 - limit[0])) for limit in before if limit)
            return ((one / two) ** 3 * three).mid()


def _mirrored(bracket: Bracket) -> Bracket:
    return 1 - bracket[1], 1 - bracket[0]


def _spans(span: Bracket, sides: int) -> list[Bracket]:
    """Where upper limits matter: in the span, and in its mirror image for the lower limits that they give."""
    return [span, _mirrored(span)][:sides]


def _with_lower_limits(uppers: Sequence[Bracket], sides: int) -> list[Limits]:
    mirrors = zip(uppers, reversed(uppers), strict=True)
    return [Limits(ZERO if sides == 1 else _mirrored(mirror), upper) for upper, mirror in mirrors]
