import math
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, product

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from rigorous.intervals.estimate import LOWER, UPPER, ends
from rigorous.intervals.f1_difference import F1Difference

RISK = Fraction(1, 40)
CELLS = list(product((False, True), repeat=3))
SMALL = [
    (4, 1, 2, 0, 1, 1, 3, 4),
    (0, 0, 0, 0, 0, 0, 9, 0),
    (0, 0, 0, 0, 0, 0, 0, 12),
    (5, 6, 1, 2, 0, 0, 0, 0),
    (0, 0, 0, 0, 2, 7, 1, 3),
    (0, 0, 0, 0, 0, 1, 0, 0),
]


def of(counts):
    return F1Difference(dict(zip(CELLS, counts, strict=True)))


def limits(estimate, risk=RISK, digits=12):
    return ends(estimate.limit(LOWER, risk, digits))[0], ends(estimate.limit(UPPER, risk, digits))[1]


def test_reference_values():
    estimate = of((100, 9, 4, 6, 5, 3, 8, 45))
    assert limits(estimate) == pytest.approx((-0.01225396, 0.17695281), abs=5e-9)
    assert (estimate.m, estimate.method, estimate.span) == (180, "ratio", (-1, 1))


@pytest.mark.parametrize("counts", [*SMALL, (3, 0, 0, 0, 0, 0, 0, 0), (3, 1, 0, 0, 0, 0, 0, 0)])
def test_observed_value_is_scikit_learns(counts):
    y, a, b = np.repeat(CELLS, counts, axis=0).T
    expected = f1_score(y, a, zero_division=0) - f1_score(y, b, zero_division=0)
    assert of(counts).centre == pytest.approx(expected, abs=1e-15)


def race(entries):
    """P(Σ entry · exponential ≥ 0), by the race of the positive against the negative ones."""
    behind = [-entry for entry in entries if entry < 0]
    row = [1] + [0] * len(behind)
    for ahead in (entry for entry in entries if entry > 0):
        for j, other in enumerate(behind, 1):
            row[j] = (ahead * row[j - 1] + other * row[j]) / (ahead + other)
    return row[-1]


def p_value(counts, r, risk):
    rows = np.repeat(CELLS, counts, axis=0).astype(int).tolist()
    low = high = 0
    for model in (1, 2):
        hits, wrong = sum(row[0] * row[model] for row in rows), sum(row[0] != row[model] for row in rows)
        least = stats.beta.ppf(risk / 40, hits, wrong + 1) if hits else 0
        most = stats.beta.isf(risk / 40, hits + 1, wrong) if wrong else 1
        low, high = low + least / (1 + least), high + most / (1 + most)

    def at(f):
        def entry(y, a, b):
            return (2 * y - f) * (a - b) - r * (y + (a + b) / 2)

        return race([max(entry(*cell) for cell in CELLS), *(entry(*row) for row in rows)])

    return max(at(j / 128) for j in range(math.floor(128 * low), math.ceil(128 * high) + 1))


@pytest.mark.parametrize("counts", SMALL)
@pytest.mark.parametrize("risk", [Fraction(9, 10), RISK, Fraction(1, 10**4)])
def test_the_limit_is_where_the_p_value_crosses(counts, risk):
    estimate = of(counts)
    found = estimate.limit(UPPER, risk, 12)
    high, step = ends(found)[1], Fraction(1, 10**9)
    assert found.spans_at_most(1)
    assert p_value(counts, float(high - step), float(risk)) > 0.9 * risk
    assert high == 1 or p_value(counts, float(high + step), float(risk)) < 0.9 * risk
    assert [estimate.reach(UPPER, value, risk) for value in (-2, high - step, high + step, 2)] == [1, 1, -1, -1]


@pytest.mark.parametrize("seed", range(4))
def test_mirror_digits_and_order_of_risks(seed):
    rng = random.Random(seed)
    cells = {cell: rng.randrange(10 ** rng.randrange(1, 7)) for cell in CELLS}
    estimate = F1Difference(cells)
    low, high = limits(estimate, digits=30)
    assert limits(F1Difference({(y, b, a): n for (y, a, b), n in cells.items()}), digits=30) == (-high, -low)
    assert high in estimate.limit(UPPER, RISK, 2)
    assert estimate.limit(UPPER, RISK, 30).spans_at_most(1)
    highs = [estimate.limit(UPPER, RISK / n, 12).upper for n in (1, 2, 3, 10**6)]
    assert all(a < b for a, b in pairwise(highs))


def test_no_positives_say_nothing():
    estimate = of((50, 0, 0, 0, 0, 0, 0, 0))
    assert (estimate.centre, limits(estimate)) == (0, (-1, 1))
    assert estimate.reach(UPPER, Fraction(1), RISK) == estimate.reach(LOWER, Fraction(-1), RISK) == 0


@pytest.mark.parametrize(
    ("support", "m"), [((0, 1, 6), 1), ((5, 6, 7), 6), ((1, 2, 3), 5), ((1, 5, 6), 6), ((0, 2, 6), 5), ((2, 4, 6), 5)]
)
def test_true_coverage(support, m):
    risk, cells = Fraction(1, 4), [CELLS[i] for i in support]
    drawn = [Counter(sample) for sample in combinations_with_replacement(cells, m)]
    highs = np.array([float(F1Difference(sample).limit(UPPER, risk, 6).upper) for sample in drawn])
    counts, misses = [[sample[cell] for cell in cells] for sample in drawn], []
    for law in ((i / 16, j / 16, (16 - i - j) / 16) for i in range(17) for j in range(17 - i)):
        y, a, b = np.array(cells, float).T
        first, second = (2 * (y * p) @ law / ((y + p) @ law) if (y + p) @ law else 0 for p in (a, b))
        misses.append(stats.multinomial.pmf(counts, m, law) @ (highs < first - second - 1e-12))
    assert max(misses) <= risk
    assert max(misses) > 0 or m == 1 or not any(y for y, _, _ in cells)
