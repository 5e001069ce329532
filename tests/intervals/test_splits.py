import math
import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest
from scipy import optimize, stats

from rigorous.errors import InputError
from rigorous.intervals.combined import Sum
from rigorous.intervals.estimate import LOWER, UPPER, ends
from rigorous.intervals.mean import Mean, Method
from rigorous.intervals.published import Rounded
from rigorous.intervals.quantile import Median
from rigorous.intervals.sample import Sample
from rigorous.intervals.splits import TwoSamples, split_risks

RISK, HALF, ONE = Fraction(1, 40), Fraction(1, 2), Fraction(1)


def rate(k, m):
    return Mean(Sample.of_count(k, m), Method(), True)


def difference(first, second):
    return TwoSamples([(ONE, first), (-ONE, second)])


def limits(estimate, risk=RISK, digits=12):
    return ends(estimate.limit(LOWER, risk, digits))[0], ends(estimate.limit(UPPER, risk, digits))[1]


def test_reference_values():
    groups = TwoSamples([(HALF, rate(8, 10)), (HALF, rate(13, 20))])
    assert limits(groups) == pytest.approx((0.47322919, 0.89758010), abs=5e-9)
    assert limits(difference(rate(90, 100), rate(160, 200))) == pytest.approx((-0.00664474, 0.20222537), abs=5e-9)
    assert (groups.m, groups.method, groups.centre, groups.span) == (30, "splits", Fraction(29, 40), (0, 1))


@pytest.mark.parametrize(("k1", "n1", "k2", "n2"), [(3, 7, 0, 50), (499, 500, 20, 41), (0, 1, 1, 2), (70, 900, 5, 9)])
@pytest.mark.parametrize("risk", [0.3, 0.025, 1e-7])
def test_against_scipy(k1, n1, k2, n2, risk):
    a, b = n1**-0.5, n2**-0.5
    q = optimize.brentq(lambda q: (a * math.exp(-q / a) - b * math.exp(-q / b)) / (a - b) - risk, 0, 99, xtol=1e-15)
    expected = max(
        stats.beta.isf(math.exp(-j * q / 32 / a), k1 + 1, n1 - k1)
        - (stats.beta.ppf(math.exp((j - 33) * q / 32 / b), k2, n2 - k2 + 1) if k2 else 0)
        for j in range(1, 33)
    )
    assert limits(difference(rate(k1, n1), rate(k2, n2)), Fraction(risk))[1] == pytest.approx(expected, abs=1e-9)


def random_term(rng):
    m = rng.choice([1, 2, 9, 60, 10**5])
    kind = rng.randrange(4)
    if kind == 0:
        return rate(rng.choice([0, m, rng.randint(0, m)]), m)
    if kind == 1:
        return Rounded(HALF, range(m // 2, m // 2 + 2), m, Method())
    counts = Counter(rng.randrange(11) for _ in range(min(m, 12)))
    return Mean(Sample(counts, 10), Method()) if kind == 2 else Median(counts, 10, (Fraction(0), ONE))


@pytest.mark.parametrize("seed", range(20))
def test_the_search_finds_the_outermost_of_all_pairs(seed):
    rng = random.Random(seed)
    estimate = TwoSamples([(Fraction(rng.choice([-3, -1, 1, 2]), 2), random_term(rng)) for _ in range(2)])
    risk, side = rng.choice([RISK, Fraction(9, 10), Fraction(1, 10**6)]), rng.choice([LOWER, UPPER])
    every = [estimate.pair_limit(side, risks, 30)[1] for risks in split_risks(estimate.variance_ratio, risk)]
    expected, found = side * max(side * end for own in every for end in own), estimate.limit(side, risk, 12)
    assert expected in found
    assert found.spans_at_most(2)
    for step in (Fraction(1, 10**15), Fraction(1, 100), Fraction(3)):
        assert estimate.excludes(side, expected + side * step, risk)
        assert estimate.reach(side, expected - side * step, risk) == 1


def test_the_order_of_the_terms_and_the_digits_do_not_matter():
    first, second = rate(90, 100), rate(160, 200)
    low, high = limits(difference(first, second), digits=40)
    assert limits(difference(second, first), digits=40) == (-high, -low)
    assert high in difference(first, second).limit(UPPER, RISK, 3)


def test_risks_fall_with_the_risk_however_little():
    risks = [RISK - Fraction(step, 10**14) for step in range(12)]
    for ratio in (ONE, Fraction(1, 3), Fraction(10**9)):
        tables = [[t for pair in split_risks(ratio, risk) for t in pair] for risk in risks]
        assert tables[0] != tables[-1]
        assert all(a >= b > 0 for before, after in pairwise(tables) for a, b in zip(before, after, strict=True))


def test_narrower_than_halving_the_risk():
    terms = [(ONE, rate(900, 1000)), (-ONE, rate(850, 1000))]
    (low, high), (wide_low, wide_high) = limits(TwoSamples(terms)), limits(Sum(terms, 2000))
    assert high - low < Fraction(4, 5) * (wide_high - wide_low)


def test_a_limit_at_the_end_of_the_span_is_exact():
    estimate = difference(rate(5, 5), rate(0, 9))
    assert estimate.limit(UPPER, RISK, 12).exact == 1
    assert estimate.reach(UPPER, ONE, RISK) == 0


def test_a_term_without_limits_is_refused():
    with pytest.raises(InputError, match="examples"):
        difference(Median({1: 3}, 1, None), Median({1: 300}, 1, None)).limit(UPPER, RISK, 12)


@pytest.mark.parametrize(("n1", "n2"), [(1, 1), (1, 7), (4, 3)])
def test_true_coverage(n1, n2):
    risk, counts = Fraction(1, 5), list(product(range(n1 + 1), range(n2 + 1)))
    highs = {(j, k): ends(difference(rate(j, n1), rate(k, n2)).limit(UPPER, risk, 12))[1] for j, k in counts}

    def mass(k, n, p):
        return math.comb(n, k) * p**k * (1 - p) ** (n - k)

    misses = [
        sum(mass(j, n1, p) * mass(k, n2, q) for j, k in counts if highs[j, k] < p - q)
        for p, q in product([Fraction(i, 20) for i in range(21)], repeat=2)
    ]
    assert risk / 10 < max(misses) <= risk
