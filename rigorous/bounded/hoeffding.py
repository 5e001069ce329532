"""The δ, m and ε that Hoeffding's inequality proves for every loss in [0, 1].

W. Hoeffding, "Probability inequalities for sums of bounded random variables", 1963.
"""

from fractions import Fraction

from flint import arb

from .. import caps
from ..arithmetic.balls import ball
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import bits_for, guarded_precision, ladder, working_precision
from ..errors import UndecidedError
from ..holdout.statement import Statement


def _exponent(delta: Fraction, statement: Statement) -> arb:
    """The 2mε² at which the bound is δ."""
    return ball(statement.sides / statement.share(delta) - 1).log1p()


def hoeffding_delta(m: int, epsilon: Fraction, statement: Statement, digits: int) -> Enclosure:
    """For ε < 1."""
    with guarded_precision(bits_for(digits) + m.bit_length()):
        bound = ball(-2 * m * epsilon**2).exp() * (statement.sides * statement.models)
    return Enclosure.of_ball(bound, digits).clamped()


def hoeffding_size(epsilon: Fraction, delta: Fraction, statement: Statement) -> int:
    """The first m at which the bound is below δ."""
    if epsilon >= 1:
        return 1
    for bits in ladder(128):
        with working_precision(bits):
            size = _exponent(delta, statement) / ball(2 * epsilon**2)
            below = int(size.mid().floor().unique_fmpz() or 0)
            if below < size < below + 1:  # it is irrational, so there is no tie
                return below + 1
    raise UndecidedError(f"Hoeffding's size agrees with a whole number to {caps.MAX_BITS} bits")


def hoeffding_epsilon(m: int, delta: Fraction, statement: Statement, digits: int) -> Enclosure:
    """Cut to 1, from which nothing fails."""
    with guarded_precision(bits_for(digits)):
        epsilon = (_exponent(delta, statement) / (2 * m)).sqrt()
    return Enclosure.of_ball(epsilon, digits).clamped()
