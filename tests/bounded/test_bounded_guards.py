"""Guards of the worst case over bounded losses, and the side to which each upper end is rounded."""

import math
from fractions import Fraction as F
from itertools import combinations_with_replacement, product

import oracle
import pytest
from flint import arb

from rigorous import Enclosure
from rigorous.arithmetic.precision import working_precision
from rigorous.bounded import brackets, hoeffding
from rigorous.bounded.enumeration import Grid, grid_bracket
from rigorous.bounded.reduction import reduced_epsilon, reduced_size
from rigorous.holdout.infimum import infimum
from rigorous.holdout.statement import Statement

ONE, TWO = Statement(sides=1), Statement()


@pytest.mark.parametrize("grid", [Grid(2, 3), Grid(3, 2)])
def test_the_grids_bracket_at_every_tie(grid):
    m, slack = 2, F(1, 2) + F(1, 3)
    laws = list(combinations_with_replacement([F(j, grid.k) for j in range(grid.k + 1)], grid.l))
    gaps = [[sum(law) / grid.l - sum(sample) / m for sample in product(law, repeat=m)] for law in laws]
    for level in (F(j, 12) for j in range(1, 12)):
        low, high = grid_bracket(m, level - slack, grid, 2)[0], grid_bracket(m, level + slack, grid, 2)[1]
        assert low * grid.l**m == max(sum(abs(gap) >= level for gap in law) for law in gaps)
        assert high * grid.l**m == max(sum(gap >= level for gap in law) for law in gaps)


def test_the_grids_upper_end_counts_both_sides_and_every_model():
    m, epsilon, grid = 3, F(19, 20), Grid(4, 6)
    bound = 2 * 2 * F(str(grid_bracket(m, epsilon, grid)[1]))
    found = brackets.grid_delta(*grid_bracket(m, epsilon, grid, 2), Statement(models=2), 1).value
    assert 0 < bound <= found.upper < 1


def test_hoeffdings_numbers_are_rounded_up():
    m, epsilon, delta = 50, F(1, 10), F(1, 20)
    assert brackets.delta_bracket(m, epsilon, ONE, 2, "hoeffding").value.upper > math.exp(-1)
    assert brackets.epsilon_bracket(m, delta, ONE, 2, "hoeffding").value.upper > math.sqrt(math.log(20) / 100)
    with working_precision(600):
        below, above = (F(str(end.fmpq())) for end in (arb(-1).exp().lower(), arb(-1).exp().upper()))
    assert [hoeffding.hoeffding_size(epsilon, near, ONE) for near in (below, above)] == [m + 1, m]


def test_the_reduction_needs_m_epsilon_one():
    assert reduced_epsilon(9, F(9, 10), ONE, infimum(9, F(9, 10), ONE, 2).epsilon).upper >= F(1, 9)


def test_a_bracket_that_closes_claims_no_tie_that_is_not_proved():
    quarter = Enclosure.of_rational(F(1, 4), 2)
    assert brackets._between(quarter, quarter.upper, True).holds is None
    assert brackets.delta_bracket(2, F(3, 10), ONE, 2, "gaffke").holds is None


def test_a_zero_one_delta_that_only_rounds_to_one_settles_nothing():
    m, epsilon = 30, F(2, 5)
    statement = Statement(sides=1, inclusive=True, models=int(1 / oracle.worst_case(m, epsilon, 1, True)[0]))
    found = brackets.delta_bracket(m, epsilon, statement, 1, "hoeffding")
    assert found.value.lower < found.value.upper == 1 and found.holds is None


def test_the_reductions_size_doubles_one_side_and_reaches_m_epsilon_one():
    assert oracle.holds(reduced_size(F(1, 4), F(1, 5), TWO), F(1, 4), F(1, 10), 1, False)
    assert reduced_size(F(1, 10), F(9, 10), ONE) == 10


def test_the_reduction_closes_no_epsilon_below_one_count():
    assert not brackets.epsilon_bracket(9, F(1, 2), ONE, 2, "gaffke").closed


def test_two_sides_that_agree_by_a_cap_or_by_rounding_claim_no_tie(monkeypatch):
    assert (
        brackets._two_sided_delta(9, F(2, 7), Statement(models=1000), Enclosure.of_rational(1, 2), True).holds is None
    )
    monkeypatch.setattr(brackets, "reduced_epsilon", lambda *question: question[-1])
    found = brackets.epsilon_bracket(9, F(1, 10), TWO, 2, "gaffke")
    assert (found.closed, found.value.exact, found.holds) == (True, None, None)
