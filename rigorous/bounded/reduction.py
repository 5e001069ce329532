"""For mε ≥ 1, the one-sided 0-1 answer holds for every loss in [0, 1] (proofs/gaffke_reduction.py)."""

import math
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from ..arithmetic.enclosure import Enclosure
from ..holdout.infimum import infimum
from ..holdout.sizes import least_size
from ..holdout.statement import Statement


def live_sides(epsilon: Fraction, statement: Statement) -> int:
    """How many sides can fail under one law. Both need a mean that is ε from 0 and from 1."""
    return statement.sides if 2 * epsilon < 1 or (2 * epsilon == 1 and statement.inclusive) else 1


def one_side(epsilon: Fraction, statement: Statement) -> Statement:
    """The one-sided statement that implies this one: a second side counts as more models."""
    return replace(statement, sides=1, models=statement.models * live_sides(epsilon, statement))


def reduced_size(epsilon: Fraction, delta: Fraction, statement: Statement) -> int:
    """The first m that the reduction proves. It proves every larger m too."""
    return max(least_size(epsilon, delta, one_side(epsilon, statement)), math.ceil(1 / epsilon))


def reduced_epsilon(m: int, delta: Fraction, statement: Statement, zero_one: Enclosure) -> Enclosure:
    """The infimum of the ε that the reduction proves, given that of 0-1 loss. It holds itself for "> ε"."""

    def alone(times: int) -> Enclosure:
        return infimum(m, delta, replace(statement, sides=1, models=statement.models * times), zero_one.digits).epsilon

    def rational(value: Fraction) -> Enclosure:
        return Enclosure.of_rational(value, zero_one.digits)

    def order(value: Enclosure) -> tuple[Decimal, Fraction]:
        return value.upper, Fraction(value.upper) if value.exact is None else value.exact

    if statement.sides == 1:
        sharp = zero_one
    else:  # from ½ on, only one side can fail
        sharp = min(alone(2), max(alone(1), rational(Fraction(1, 2)), key=order), key=order)
    return max(sharp, rational(Fraction(1, m)), key=order)
