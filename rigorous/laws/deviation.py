"""P(mean − EX ≥ ε) for one law: the routes, and the order in which they are tried."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from flint import arb

from .. import caps
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import bits_for, guarded_precision, ladder, working_precision
from ..arithmetic.quantity import enclose_probability
from ..errors import InputError, LimitError, UndecidedError
from .beta import BetaLaw
from .finite import FiniteLaw
from .law import Law, excess_bound, hoeffding
from .theorem_5_1 import Envelope, TailBracket, paper_bracket
from .waves import lattice_bracket, smoothed_brackets, square_bracket, square_falls_short, term_cost

_CHEAP_BITS = 2**25
_SMOOTHED_REACH = Fraction(1, 10**8)  # the smoothed series runs out of work before its bracket is this narrow


class Found(NamedTuple):
    probability: Enclosure
    method: str


class _ExactRoute(NamedTuple):
    size: int
    run: Callable[[], Enclosure]


def is_within(probability: Enclosure, tolerance: Fraction) -> bool:
    """Whether the ends, as they are printed, are at most `tolerance` apart."""
    if probability.upper <= tolerance / 2 or probability.exact is not None:
        return True
    lower = Fraction(probability.down()) if probability.lower > tolerance / 1000 else 0  # no huge denominators
    return Fraction(probability.up()) - lower <= tolerance


@dataclass(frozen=True)
class Deviation:
    """The event mean − EX ≥ ε, or > ε if `strict`, for ε ≥ 0."""

    law: Law
    m: int
    epsilon: Fraction
    strict: bool
    digits: int

    def by_hoeffding(self) -> Enclosure:
        with guarded_precision(bits_for(self.digits)):
            return self._enclosed(TailBracket(arb(0), hoeffding(self.m, self.epsilon)))

    def check_paper_work(self, terms: int) -> None:
        cost = term_cost(self.law, bits_for(self.digits) + 2 * self.m.bit_length())
        most = caps.MAX_PAPER_WORK // cost
        if isinstance(self.law, BetaLaw):
            # Past the first few times m terms, large shapes make Kummer's series far dearer, and none is skipped.
            dearest = cost + int((self.law.a + self.law.b) ** 2) // 1000
            most = min(most, max(4 * self.m, caps.MAX_PAPER_WORK // dearest))
        if terms > most:
            raise LimitError(f"for this law and m, terms must be at most {most}, not {terms}")

    def by_paper(self, envelope: Envelope) -> Enclosure:
        return self._enclosed(paper_bracket(self.law, self.m, self.epsilon, envelope, bits=bits_for(self.digits)))

    def exactly(self) -> Enclosure:
        route = self._exact_route()
        if route is None:
            raise InputError("method exact needs a finite law, or a beta law with whole shapes or with m = 1")
        if route.size > caps.MAX_POWER_BITS:
            raise LimitError(f"m = {self.m} is too large for the exact tail of this law; leave out the method")
        return route.run()

    def within(self, tolerance: Fraction, *, series_only: bool = False) -> Found:
        """The first bracket that meets the tolerance, or else all that the routes prove together."""
        best = Found(Enclosure.between(0, 1, self.digits), "concentration")
        for found, method in self._attempts(tolerance, series_only):
            if method == "exact":
                return Found(found, method)
            lower, upper = max(found.lower, best.probability.lower), min(found.upper, best.probability.upper)
            if lower > upper:  # only a user's own claims can lead here
                raise InputError("the characteristic function contradicts a law on [0, 1], or its decay bound")
            if (lower, upper) != (best.probability.lower, best.probability.upper):
                best = Found(Enclosure.between(lower, upper, self.digits).clamped(), method)
            if is_within(best.probability, tolerance):
                break
        return best

    def _attempts(self, tolerance: Fraction, series_only: bool) -> Iterator[Found]:
        law, m, epsilon = self.law, self.m, self.epsilon
        exact = None if series_only and law.outline.variance else self._exact_route()
        if exact is not None and exact.size <= _CHEAP_BITS:
            # Significant digits can be out of reach where an absolute tolerance is not.
            with suppress(LimitError, UndecidedError):
                yield Found(exact.run(), "exact")
            exact = None
        with guarded_precision(bits_for(self.digits)):
            crude = TailBracket(arb(0), excess_bound(law.outline, m, epsilon))
        yield Found(self._enclosed(crude), "concentration")
        smoothed = (Found(self._enclosed(each), "fourier") for each in smoothed_brackets(law, m, epsilon, tolerance))
        if isinstance(law, BetaLaw) and exact is None and square_falls_short(law, m, epsilon, tolerance):
            if tolerance >= _SMOOTHED_REACH:
                yield from smoothed  # which leaves none of them for the end
            with guarded_precision(bits_for(self.digits)):
                chernoff = self._enclosed(TailBracket(arb(0), law.excess_bound(m, epsilon)))
            if is_within(chernoff, tolerance):
                yield Found(chernoff, "concentration")
        if isinstance(law, FiniteLaw):
            bracket = lattice_bracket(law, m, epsilon, self.strict, tolerance)
        else:
            bracket = square_bracket(law, m, epsilon, tolerance)
        if bracket is not None:
            yield Found(self._enclosed(bracket), "fourier")
        if exact is not None and exact.size <= caps.MAX_POWER_BITS:
            yield Found(exact.run(), "exact")
        yield from smoothed

    def _exact_route(self) -> _ExactRoute | None:
        law, m, digits = self.law, self.m, self.digits
        if isinstance(law, FiniteLaw):
            tail = law.deviation(m, self.epsilon, strict=self.strict)
            if len(law.values) == 2:  # the binomial kernel serves every m
                return _ExactRoute(0, lambda: enclose_probability(tail, digits))
            return _ExactRoute(tail.exact_size, lambda: Enclosure.of_rational(tail.exact(), digits))
        if not isinstance(law, BetaLaw):
            return None
        level = law.outline.mean + self.epsilon
        if level >= 1:
            return _ExactRoute(0, lambda: Enclosure.of_rational(0, digits))
        size = law.exact_size(m, level)
        if m == 1 and (size is None or size > _CHEAP_BITS):
            return _ExactRoute(0, lambda: _survival(law, level, digits))
        if size is None:
            return None
        return _ExactRoute(size, lambda: Enclosure.of_rational(law.at_least(m, level), digits))

    def _enclosed(self, bracket: TailBracket) -> Enclosure:
        with guarded_precision(bits_for(self.digits)):
            low, high = bracket.lower.lower(), bracket.upper.upper()
            lower = Enclosure.of_ball(low, self.digits).lower if low > 0 else 0
            upper = Enclosure.of_ball(high, self.digits).upper if high < 1 else 1
        return Enclosure.between(lower, upper, self.digits).clamped()


def _survival(law: BetaLaw, level: Fraction, digits: int) -> Enclosure:
    for bits in ladder(bits_for(digits)):
        with working_precision(bits):
            value = law.survival(level)
        # Two units, since a ball straddles a value that is a short decimal.
        if value.is_finite() and (found := Enclosure.of_ball(value, digits).clamped()).spans_at_most(2):
            return found
    raise UndecidedError(f"{digits} digits of the beta law's tail were not pinned")
