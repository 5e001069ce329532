"""Tests that pass with at most so many errors: how large they must be (proofs/demonstration.py, finite_lot.py)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .. import caps
from ..arithmetic.quantity import Quantity, probe_against
from ..arithmetic.search import Probe, first_true
from ..binomial.hypergeometric import LotTail
from ..binomial.normal import signed_deviate
from ..binomial.tail import Tail
from ..errors import LimitError, UndecidedError
from ..inputs import exact_text


class Plan(NamedTuple):
    errors: int  # that are allowed
    m: int


@dataclass(frozen=True)
class Model:
    """A true error p. In a finite population it is the share of wrong examples, and so a multiple of 1/population."""

    p: Fraction
    population: int | None = None

    def passing(self, errors: int, m: int) -> Quantity:
        if self.population is None:
            return Tail(errors, m, self.p)
        return LotTail(errors, m, int(self.p * self.population), self.population)

    def _probe(self, errors: int, m: int, level: Fraction, orders: tuple[int, ...]) -> Probe:
        # The bits are enough to tell neighbouring sizes apart.
        return probe_against(self.passing(errors, m), level, orders, 32 + m.bit_length())

    def first_size(self, errors: int, level: Fraction, strict: bool = False) -> int | None:
        """The least m that passes with a chance of at most `level`, or below it if `strict`. None if no m does."""
        most = self.population or caps.MAX_M
        if self.p == 0 or (self.population is not None and errors >= self.p * self.population):
            return None
        z = signed_deviate(level)
        rest = (1 - self.p) * max(Fraction(0), 1 - (errors + 1) / self.p / most)
        guess = Fraction(errors + 1 + z * math.sqrt((errors + 1) * rest) + z * abs(z) * rest / 3) / self.p
        orders = (-1,) if strict else (-1, 0)
        found = first_true(lambda m: self._probe(errors, m, level, orders), errors, most + 1, math.ceil(guess))
        return None if found > most else found

    def first_count(self, m: int, level: Fraction, strict: bool = False) -> int:
        """The fewest errors to allow for a chance of at least `level`, or above it if `strict`."""
        variance = m * self.p * (1 - self.p) * (1 - Fraction(m, self.population or caps.MAX_M))
        guess = round(m * self.p - Fraction(signed_deviate(level) * math.sqrt(variance)))
        orders = (1,) if strict else (0, 1)
        return first_true(lambda errors: self._probe(errors, m, level, orders), -1, m, guess)


def least_demonstration(errors: int, bad: Model, risk: Fraction) -> int:
    """The least m at which the bad model passes with a chance of at most `risk`."""
    least = bad.first_size(errors, risk)
    if least is None:
        raise LimitError(f"the test would need more than {exact_text(bad.population or caps.MAX_M)} examples")
    return least


def steps_to_plan(bad: Model, risk: Fraction, good: Model, power: Fraction) -> Iterator[Plan]:
    """Pairs that rise to the smallest plan with both risks, which comes last. No plan lies below any of them.

    The good model needs so many errors allowed at the size in hand, and the bad one then needs so many examples.
    """
    _check_distance(bad, risk, good, power)
    plan = Plan(-1, 1)
    for _ in range(caps.MAX_PLAN_STEPS):
        errors = good.first_count(plan.m, power)
        if errors == plan.errors:
            return
        plan = Plan(errors, least_demonstration(errors, bad, risk))
        yield plan
    raise UndecidedError(f"the least plan was not reached in {caps.MAX_PLAN_STEPS} steps; it has m ≥ {plan.m}")


def _check_distance(bad: Model, risk: Fraction, good: Model, power: Fraction) -> None:
    """Refuse, by the normal approximation, a plan that would allow too many errors to find in good time."""
    z = Fraction(max(0, signed_deviate(risk) - signed_deviate(power)))
    rarer = max(min(model.p, 1 - model.p) for model in (bad, good))
    size = z**2 * rarer * (1 - rarer) / (bad.p - good.p) ** 2
    if min(size, bad.population or size) * bad.p > caps.MAX_PLAN_ERRORS:
        raise LimitError(
            "`good_error` is too near `max_error`: by the normal approximation, the plan would allow over "
            f"{caps.MAX_PLAN_ERRORS} errors"
        )


def most_wrong(errors: int, m: int, population: int, level: Fraction, strict: bool) -> int:
    """The most wrong examples in a population for which P(X ≤ errors) is at least `level`, or above it if `strict`."""
    spread = math.sqrt((errors + 1) * (m - errors + 1) / (m + 1) * (1 - m / population))
    guess = round((errors + Fraction(signed_deviate(level) * spread)) * population / m)
    orders = (-1, 0) if strict else (-1,)

    def too_many(wrong: int) -> Probe:
        return probe_against(LotTail(errors, m, wrong, population), level, orders, 32 + population.bit_length())

    return first_true(too_many, errors, population + 1, guess) - 1
