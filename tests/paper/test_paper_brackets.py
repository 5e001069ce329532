import math
import pickle
import random
from fractions import Fraction
from itertools import pairwise, product

import asking
import oracle
import pytest

from rigorous import InputError, LimitError, caps, least_epsilon
from rigorous.holdout.statement import Statement
from rigorous.paper import definitions
from rigorous.paper.brackets import Cutoffs, printed_bracket

STATEMENTS = [Statement(sides=sides, inclusive=inclusive) for sides in (1, 2) for inclusive in (False, True)]
# With ties at small m, and with k_p above the mean.
DELTAS = [Fraction(1, 1000), Fraction(1, 9), Fraction(1, 4), Fraction(1, 2), Fraction(9, 10)]


def paper_epsilon(m, delta, statement, grid, digits):
    return asking.epsilon_result(m, delta, statement, digits, method="paper", grid=grid)


def as_printed(m, delta, statement, n):
    """The four theorems' formulas, term by term."""
    one = int(not statement.inclusive)
    if statement.sides == 1:
        cut = [Fraction(definitions.k_p(m, delta, Fraction(i, n)) + one, m) for i in range(n + 1)]
        return tuple(max(Fraction(i + more, n) - cut[i] for i in range(n + 1)) for more in (0, 1))
    halves = [Fraction(m + k, 2 * m) for k in range(-m, 1)]
    lower = max(p - Fraction(k + one, m) for p in halves for k, _ in definitions.minimisers(m, delta, p, p)[1])
    cells = m * math.ceil(Fraction(n, 2 * m))
    upper = lower
    for left, right in pairwise(Fraction(i, 2 * cells) for i in range(cells + 1)):
        low, high = definitions.minimisers(m, delta, left, right)[1][-1]
        upper = max(upper, right - Fraction(low + one, m), Fraction(high - one, m) - left)
    return lower, upper


def test_cutoffs_are_those_of_the_definitions():
    chance = random.Random(4)
    for _ in range(400):
        m, delta = chance.randint(1, 12), chance.choice(DELTAS)
        p1, p2 = sorted(Fraction(chance.randint(0, 24), 24) for _ in range(2))
        assert Cutoffs(m, delta, 1).pair(p1, p1)[0] == definitions.k_p(m, delta, p1)
        for right in (p1, p2):
            radius, pairs = definitions.minimisers(m, delta, p1, right)
            assert Cutoffs(m, delta, 2).radius(p1, right) == radius
            assert Cutoffs(m, delta, 2).pair(p1, right) == (min(k for k, _ in pairs), max(k for _, k in pairs))


@pytest.mark.parametrize("statement", STATEMENTS)
def test_brackets_are_the_printed_formulas(statement):
    for m, delta, grid in product((1, 2, 5, 11), DELTAS, (1, 4, 70)):
        assert printed_bracket(m, delta, statement, grid) == as_printed(m, delta, statement, grid)


@pytest.mark.parametrize("statement", STATEMENTS)
def test_the_upper_end_holds_and_nothing_below_the_lower_does(statement):
    options = statement.sides, statement.inclusive
    for m, delta, grid in product((1, 2, 3, 7), DELTAS, (3, 20)):
        lower, upper = paper_epsilon(m, delta, statement, grid, 12).bracket
        assert oracle.holds(m, upper, delta, *options)
        assert lower == 0 or not oracle.holds(m, lower - Fraction(1, 10**9), delta, *options)


@pytest.mark.parametrize("statement", STATEMENTS)
@pytest.mark.parametrize(("m", "delta", "models"), [(40, "0.05", 1), (300, "1e-30", 1), (500, "0.1", 20)])
def test_brackets_contain_the_engines_epsilon_and_are_narrow(statement, m, delta, models):
    options = {"sides": statement.sides, "inclusive": statement.inclusive, "models": models}
    exact = least_epsilon(m, delta, **options).epsilon
    result = paper_epsilon(m, Fraction(delta), Statement(**options), 2000, 3)
    lower, upper = result.bracket
    assert result.epsilon.lower <= lower <= exact.upper
    assert exact.lower <= upper <= result.epsilon.upper
    assert upper - lower <= Fraction(1, 2000) + Fraction(statement.inclusive + statement.sides - 1, m)


def test_one_side_takes_a_huge_m():
    result = paper_epsilon(10**15, Fraction(1, 20), Statement(sides=1), 10, 12)
    assert least_epsilon(10**15, "0.05", sides=1).epsilon.upper in result.epsilon


def test_a_repair_is_reported():
    repaired = paper_epsilon(2, Fraction(1, 4), Statement(sides=1, inclusive=True), 4, 12)
    assert repaired.bracket == (Fraction(1, 2), Fraction(5, 4))
    assert "Theorem 4.2 is false as printed" in repaired.to_text()
    assert (repaired.to_dict()["repaired"], repaired.to_dict()["method"]) == (True, "paper")
    assert pickle.loads(pickle.dumps(repaired)) == repaired
    assert "false as printed" not in paper_epsilon(2, Fraction(1, 4), Statement(sides=1), 4, 12).to_text()


def test_limits_and_bad_input():
    def grid_size(grid):
        return least_epsilon(2, "1/4", method="paper", grid=grid).grid

    assert (grid_size(None), grid_size("1e2")) == (1000, 100)
    with pytest.raises(InputError, match="grid"):
        grid_size(0)
    with pytest.raises(LimitError, match="grid"):
        grid_size(caps.MAX_P_GRID + 1)
    with pytest.raises(LimitError, match="two sides"):
        paper_epsilon(caps.MAX_TWO_SIDED_M + 1, Fraction(1, 20), Statement(), 10, 12)
    for statement in (Statement(loss="bounded"), Statement(error_range=(Fraction(0), Fraction(1, 2)))):
        with pytest.raises(InputError, match="0-1 loss with no error range"):
            paper_epsilon(10, Fraction(1, 20), statement, 10, 12)
