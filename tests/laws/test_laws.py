import random
from collections import Counter
from fractions import Fraction

import pytest

from rigorous import InputError, LimitError
from rigorous.arithmetic.balls import to_fmpq, to_fraction
from rigorous.laws.finite import FiniteLaw


def random_law(rng, denominator):
    counts = [(Fraction(rng.randint(0, denominator), denominator), rng.randint(1, 9)) for _ in range(rng.randint(1, 5))]
    return FiniteLaw.of((value, Fraction(count, sum(n for _, n in counts))) for value, count in counts)


def law_of_mean(law, m):
    sums = {Fraction(0): Fraction(1)}
    for _ in range(m):
        before, sums = sums, Counter()
        for total, mass in before.items():
            for value, weight in law.points:
                sums[total + value / m] += mass * weight
    return sums


@pytest.mark.parametrize("denominator", [1, 4, 30, 10**30])
def test_deviation_agrees_with_convolution(denominator):
    rng = random.Random(denominator)
    for _ in range(25):
        law, m = random_law(rng, denominator), rng.randint(1, 6)
        means = law_of_mean(law, m)
        for below in (False, True):
            gaps = {(law.mean - x if below else x - law.mean): mass for x, mass in means.items()}
            for epsilon in (rng.choice(list(gaps)), max(gaps), min(gaps), Fraction(rng.randint(-9, 20), 37)):
                for strict in (False, True):
                    truth = sum(mass for gap, mass in gaps.items() if gap > epsilon or (gap == epsilon and not strict))
                    tail = law.deviation(m, epsilon, below=below, strict=strict)
                    assert to_fraction(tail.exact()) == truth
                    assert abs(tail.ball(60) - to_fmpq(truth)) < 1e-14


def test_equal_values_merge_and_empty_ones_go():
    law = FiniteLaw.of([(1, Fraction(1, 4)), (0, Fraction(1, 2)), (1, Fraction(1, 4)), (Fraction(1, 3), 0)])
    assert law == FiniteLaw.bernoulli(Fraction(1, 2))


@pytest.mark.parametrize("points", [[], [(2, 1)], [(0, 2), (1, -1)], [(0, Fraction(1, 2))]])
def test_what_is_no_law_is_refused(points):
    with pytest.raises(InputError):
        FiniteLaw.of(points)


def test_a_huge_power_is_refused():
    law = FiniteLaw.of((Fraction(j, 2), Fraction(1, 3)) for j in range(3))
    with pytest.raises(LimitError):
        law.deviation(10**9, Fraction(1, 10)).exact()
