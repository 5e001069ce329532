import math
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest
from scipy import stats
from sklearn.metrics import median_absolute_error

from rigorous import checker
from rigorous.errors import InputError
from rigorous.intervals.budget import Budget
from rigorous.intervals.estimate import LOWER, UPPER, Interval
from rigorous.intervals.quantile import Median

RISK, SPAN = Fraction(1, 40), (Fraction(-1), Fraction(9))


def limits(estimate, risk=RISK):
    return estimate.limit(LOWER, risk, 12).exact, estimate.limit(UPPER, risk, 12).exact


def test_reference_values():
    estimate = Median(Counter(range(100)), 1, None)
    assert limits(estimate) == (39, 60)
    assert (estimate.m, estimate.method, estimate.span, estimate.bounded) == (100, "order-statistics", (0, 99), False)
    assert [estimate.reach(LOWER, Fraction(value), RISK) for value in (38, 39, 40)] == [-1, 0, 1]
    assert [estimate.reach(UPPER, Fraction(value), RISK) for value in (59, 60, 61)] == [1, 0, -1]


@pytest.mark.parametrize(("m", "kinds"), [(6, 99), (7, 99), (50, 4), (1001, 10**6), (1000, 10**6)])
def test_against_scikit_learn_and_scipy(m, kinds):
    rng = random.Random(m)
    values = [rng.randrange(kinds) for _ in range(m)]
    estimate, errors = Median({**Counter(values), -5: 0}, 8, None), [value / 8 for value in values]
    assert estimate.centre == median_absolute_error([0] * m, errors)
    assert limits(estimate) == tuple(stats.quantile_test(errors).confidence_interval(0.95))


def test_a_tail_equal_to_the_risk_suffices():
    estimate = Median(Counter(range(5)), 1, SPAN)
    assert limits(estimate, Fraction(6, 32)) == (1, 3)
    assert limits(estimate, Fraction(6, 32) - Fraction(1, 10**40)) == (0, 4)
    assert limits(estimate, Fraction(1, 33)) == SPAN


def test_too_few_examples_without_a_span():
    with pytest.raises(InputError, match="at least 6 examples, not 5"):
        Median({3: 5}, 1, None).limit(UPPER, RISK, 12)
    assert limits(Median({3: 6}, 1, None)) == (3, 3)


def test_huge_counts():
    assert limits(Median({0: 10**12, 1: 10**6, 2: 10**12}, 1, None)) == (0, 2)
    assert limits(Median({0: 10**12, 1: 10**7, 2: 10**12}, 1, None)) == (1, 1)


def test_the_checker_proves_the_tail():
    budget = Budget(Fraction(1, 20), 2, 3)
    interval = Interval.of(Median(Counter(range(100)), 1, None), budget, 12)
    (claim,) = interval.claims
    assert (claim["kind"], claim["errors"], claim["models"]) == ("allowance", interval.low.exact, 6)
    assert "is 37." in checker.prove_allowance(claim, {}, checker.Work())
    assert Interval.of(Median({1: 1}, 1, SPAN), budget, 12).claims == []


@pytest.mark.parametrize("m", [1, 2, 3, 8])
def test_true_coverage(m):
    risk, misses = Fraction(1, 4), []
    drawn = [Counter(sample) for sample in combinations_with_replacement(range(3), m)]
    found = [limits(Median(sample, 1, SPAN), risk) for sample in drawn]
    for law in ([Fraction(n, 6) for n in (i, j, 6 - i - j)] for i in range(7) for j in range(7 - i)):
        masses = [
            math.factorial(m) * math.prod(law[value] ** n / math.factorial(n) for value, n in sample.items())
            for sample in drawn
        ]
        for median in (v for v in range(3) if 2 * sum(law[: v + 1]) >= 1 and 2 * sum(law[v:]) >= 1):
            misses.append(sum(mass for mass, (low, _) in zip(masses, found, strict=True) if low > median))
            misses.append(sum(mass for mass, (_, high) in zip(masses, found, strict=True) if high < median))
    assert max(misses) == {1: 0, 2: Fraction(1, 4), 3: Fraction(1, 8), 8: Fraction(37, 256)}[m]
