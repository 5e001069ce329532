"""A test whose size and allowance are both given, to be drawn whether or not it meets any target."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from .. import inputs
from ..arithmetic.quantity import enclose_probability
from ..errors import InputError
from ..formats.plots import passing
from ..formats.result import Result
from ..plans.demonstration import Model
from .bound import error_bound
from .demonstrate import USUAL_POWER, good_enough, possible

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DIGITS = 3


@dataclass(frozen=True)
class GivenPlan(Result):
    errors: int
    m: int
    population: int | None
    bad: Fraction  # the two true errors to mark
    good: Fraction

    def _figure(self) -> "Figure":
        bad, good = possible(self.bad, self.population, math.ceil), possible(self.good, self.population, math.floor)
        seldom, often = (
            enclose_probability(Model(p, self.population).passing(self.errors, self.m), _DIGITS) for p in (bad, good)
        )
        marks = [(bad, Fraction(seldom.up()), "at most"), (good, Fraction(often.down()), "at least")]
        return passing.draw(self.errors, self.m, self.population, marks)


def given_plan(m: Any, errors: Any, max_error: Any, good_error: Any, power: Any, **terms: Any) -> GivenPlan:
    """Where they are not given, the bad error is the one that the test shows, and the good one passes with `power`."""
    shown, lot = error_bound(errors, m, sides=1, **terms), inputs.population(terms["population"], None)
    if shown.errors == shown.m:
        raise InputError("a test that allows as many errors as it has examples passes every model")
    chance = USUAL_POWER if power is None else inputs.open_probability(power, "power")
    bad = inputs.open_probability(max_error, "max_error") if max_error else Fraction(shown.high.up(_DIGITS))
    good = good_error or good_enough(shown.errors, shown.m, lot, chance).down(_DIGITS)
    return GivenPlan(shown.errors, shown.m, lot, bad, inputs.probability(good, "good_error"))
