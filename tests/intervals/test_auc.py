import math
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, product

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.metrics import roc_auc_score

from rigorous.intervals.auc import Auc
from rigorous.intervals.estimate import LOWER, UPPER, ends
from rigorous.intervals.splits import split_risks

RISK = Fraction(1, 40)


def auc(positives, negatives):
    return Auc(Counter(positives), Counter(negatives))


def limits(estimate, risk=RISK, digits=12):
    return ends(estimate.limit(LOWER, risk, digits))[0], ends(estimate.limit(UPPER, risk, digits))[1]


def test_reference_values():
    assert limits(auc(range(8, 28), range(20))) == pytest.approx((0.57043015, 0.95311392), abs=5e-9)
    assert limits(auc(range(32, 112, 4), range(80))) == pytest.approx((0.55536023, 0.94284190), abs=5e-9)


@pytest.mark.parametrize(("m", "n", "scores"), [(1, 1, 2), (30, 7, 4), (7, 30, 4), (50, 50, 1000), (9, 9, 1)])
def test_observed_value_is_scikit_learns(m, n, scores):
    rng = random.Random(m)
    values = [rng.randrange(scores) - 2 for _ in range(m + n)]
    estimate = auc(values[:m], values[m:])
    assert estimate.centre == pytest.approx(roc_auc_score([1] * m + [0] * n, values), abs=1e-14)
    assert (estimate.m, estimate.method) == (m + n, "auc")


def convex_order(mean, n, risk):
    k = np.arange(n + 1)

    def excess(p):
        mass = stats.binom.pmf(k, n, p)
        return min(mass @ np.maximum(h - k, 0) / (h - n * mean) for h in k[k > n * mean]) - risk

    return optimize.brentq(excess, mean, 1, xtol=1e-13)


def test_against_scipy_with_like_classes():
    estimate = Auc({1: 15, 0: 6}, {1: 10, 0: 30})
    area = float(estimate.centre)
    expected = 1 - convex_order(1 - area, 21, 0.025), convex_order(area, 21, 0.025)
    assert limits(estimate) == pytest.approx(expected, abs=1e-10)


def test_against_scipy_in_two_stages():
    """Placements that are 0 or 1 make the first stage a beta quantile."""
    risks = split_risks(Fraction(4 * 9, 40), RISK)
    expected = max(convex_order(stats.beta.isf(float(s), 6, 4), 40, float(t)) for s, t in risks)
    assert limits(Auc({2: 5, 0: 4}, {1: 40}))[1] == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("seed", range(8))
def test_the_search_finds_the_outermost_of_all_pairs(seed):
    rng = random.Random(seed)
    m, side, risk = rng.choice([1, 3, 8]), rng.choice([LOWER, UPPER]), rng.choice([RISK, Fraction(1, 10**5)])
    estimate = auc([rng.randrange(3, 9) for _ in range(m)], [rng.randrange(6) for _ in range(m * rng.choice([3, 40]))])
    every = [estimate.pair_limit(side, risks, 25)[1] for risks in split_risks(estimate.variance_ratio, risk)]
    expected = side * max(side * end for own in every for end in own)
    assert expected in estimate.limit(side, risk, 3)
    assert expected in estimate.limit(side, risk, 20)
    assert estimate.limit(side, risk, 20).spans_at_most(2)
    assert estimate.excludes(side, expected + side * Fraction(1, 10**15), risk)
    assert not estimate.excludes(side, expected - side * Fraction(1, 10**15), risk)


@pytest.mark.parametrize("n", [6, 15])
def test_exchanging_the_classes_mirrors_the_limits(n):
    first, second = [3, 9, 20, 20, 41], range(n)
    low, high = limits(auc(first, second))
    assert limits(auc(second, first)) == pytest.approx((1 - high, 1 - low), abs=1e-13)
    widths = [limits(auc(first, second), risk) for risk in (Fraction(3, 4), RISK, RISK * Fraction(999, 1000))]
    assert all(wider[0] < own[0] and own[1] < wider[1] for own, wider in pairwise(widths))


@pytest.mark.parametrize(("positives", "negatives"), [({}, {1: 5}), ({1: 5}, {2: 0}), ({}, {})])
def test_an_empty_class_says_nothing(positives, negatives):
    estimate = Auc(positives, negatives)
    assert (estimate.centre, limits(estimate)) == (Fraction(1, 2), (0, 1))
    assert (estimate.reach(UPPER, Fraction(1), RISK), estimate.reach(LOWER, Fraction(1, 9), RISK)) == (0, 1)


@pytest.mark.parametrize("times", [1, 1000])
def test_huge_counts(times):
    estimate = Auc({0: 10**9, 1: 2 * 10**9, 2: 10**9, 3: 0}, {0: 3 * 10**9 * times, 1: 10**9 * times})
    low, high = limits(estimate)
    assert low < estimate.centre == Fraction(25, 32) < high < low + Fraction(1, 10**4)


def samples(size):
    for scores in combinations_with_replacement(range(3), size):
        counts = Counter(scores)
        yield scores, math.factorial(size) // math.prod(map(math.factorial, counts.values()))


@pytest.mark.parametrize(("m", "n"), [(1, 1), (3, 4), (1, 3), (3, 1)])
def test_true_coverage(m, n):
    risk = Fraction(1, 4)
    xs, ys = list(samples(m)), list(samples(n))
    highs = np.array([[float(auc(x, y).limit(UPPER, risk, 6).upper) for y, _ in ys] for x, _ in xs])
    laws = [(i / 12, j / 12, (12 - i - j) / 12) for i in range(13) for j in range(13 - i)]

    def masses(law, drawn):
        return np.array([ways * math.prod(law[score] for score in scores) for scores, ways in drawn])

    wins, misses = np.tri(3, k=-1) + np.eye(3) / 2, []
    for (p, of_x), (q, of_y) in product(*([(law, masses(law, drawn)) for law in laws] for drawn in (xs, ys))):
        misses.append(of_x @ (highs < p @ wins @ q - 1e-12) @ of_y)
    assert risk / 10 < max(misses) <= risk + 1e-12
