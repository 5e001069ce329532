import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest

from rigorous.arithmetic.balls import to_fraction
from rigorous.bounded import enumeration
from rigorous.bounded.enumeration import Grid, grid_bracket
from rigorous.errors import LimitError
from rigorous.laws.finite import FiniteLaw
from rigorous.paper.section5 import round_values, round_weights


def failure(law, m, epsilon, sides=1):
    return sum(to_fraction(law.deviation(m, epsilon, below=below).exact()) for below in (True, False)[:sides])


def test_rounding_moves_values_and_tails_to_the_grid():
    third, half = Fraction(1, 3), Fraction(1, 2)
    law = FiniteLaw.of([(0, third), (third, third), (half, third)])
    assert round_values(law, 2, up=True) == FiniteLaw.of([(0, third), (half, 2 * third)])
    assert round_values(law, 2, up=False) == FiniteLaw.of([(0, 2 * third), (half, third)])
    assert round_weights(law, 2, up=True) == FiniteLaw.of([(third, half), (half, half)])
    assert round_weights(law, 2, up=False) == FiniteLaw.of([(0, half), (third, half)])


@pytest.mark.parametrize("rounded", [round_values, round_weights])
def test_rounded_laws_bracket_the_failure(rounded):
    draw = random.Random(5)
    for _ in range(100):
        shares = [draw.randint(1, 9) for _ in range(draw.randint(1, 4))]
        law = FiniteLaw.of((Fraction(draw.randint(0, 12), 12), Fraction(share, sum(shares))) for share in shares)
        m, n, epsilon = draw.randint(1, 5), draw.randint(1, 30), Fraction(draw.randint(0, 6), 12)
        low = failure(rounded(law, n, up=True), m, epsilon + Fraction(1, n))
        assert low <= failure(law, m, epsilon) <= failure(rounded(law, n, up=False), m, epsilon - Fraction(1, n))


@pytest.mark.parametrize("sides", [1, 2])
def test_enumeration_agrees_with_every_law_taken_singly(sides):
    draw = random.Random(sides)
    for _ in range(12):
        grid, m = Grid(draw.randint(1, 5), draw.randint(1, 6)), draw.randint(1, 4)
        epsilon = Fraction(draw.randint(1, 40), 60)
        laws = [
            FiniteLaw.of((Fraction(index, grid.k), Fraction(1, grid.l)) for index in indices)
            for indices in combinations_with_replacement(range(grid.k + 1), grid.l)
        ]
        assert grid.size() == len(laws)
        # Either end is trivial on so coarse a grid unless ε is moved by the slack.
        for shifted in (epsilon - grid.slack, epsilon + grid.slack):
            low, high = grid_bracket(m, shifted, grid, sides)
            for worst, level, tails in ((low, shifted + grid.slack, sides), (high, shifted - grid.slack, 1)):
                if level > 0:
                    assert to_fraction(worst) == max(failure(law, m, level, tails) for law in laws)


def test_tasks_and_executors_change_nothing(monkeypatch):
    question = 3, Fraction(2, 5), Grid(5, 7)
    alone = grid_bracket(*question)
    monkeypatch.setattr(enumeration, "_TASK_BITS", 1000)
    steps = []
    assert grid_bracket(*question, jobs=2, progress=lambda done, total: steps.append((done, total))) == alone
    assert steps[-1] == (128, 128)
    with ThreadPoolExecutor(2) as executor:
        assert grid_bracket(*question, executor=executor) == alone


@pytest.mark.parametrize(
    ("m", "grid", "words"),
    [(2, Grid(21, 21), "538257874440 laws"), (2, Grid(10**5, 10**5), "more than 1e18"), (10**18, Grid(1, 1), "2 laws")],
)
def test_hopeless_enumeration_is_refused(m, grid, words):
    with pytest.raises(LimitError, match=f"{words}.*default method"):
        grid_bracket(m, Fraction(1, 10), grid)
