"""The mixture: against its definition in rationals, and over every path of small laws."""

import math
import random
from collections import Counter
from fractions import Fraction as F
from functools import cache

import pytest

from rigorous import error_bound, mean_bound
from rigorous.intervals.estimate import LOWER, UPPER, ends
from rigorous.intervals.mean import Mean, Method
from rigorous.intervals.sample import Sample

RISK, SIGNED = F(1, 40), (F(-1), F(1))


def anytime(sample):
    return Mean(sample, Method(anytime=True))


def mixture(counts, r, number=F):
    bets = [(number(F(7, 8) ** j / 8), number(1 / (1 + F(2) ** (j - 3)))) for j in range(64)]
    return sum(share * math.prod((1 + bet * (x / r - 1)) ** n for x, n in counts.items()) for share, bet in bets)


def test_reference_values():
    found = mean_bound([i * i % 5 / 4 for i in range(100)], 0.05, loss="bounded", anytime=True)
    assert [round(float(end.lower), 8) for end in (found.low, found.high)] == [0.36499923, 0.64393954]
    assert found.method == "mixture" and "a stop at any m" in found.to_text()


@pytest.mark.parametrize("risk", [RISK, F(1, 10**40), 1 - F(1, 10**9)])
@pytest.mark.parametrize("counts", [{3: 1}, {-3: 4}, {0: 2}, {-3: 1, 3: 8}, {-2: 2, 1: 3, 2: 1}])
def test_limits_are_the_roots_and_are_pinned(counts, risk):
    estimate = anytime(Sample(counts, 3, SIGNED))
    for side in LOWER, UPPER:
        found = estimate.limit(side, risk, 20)
        scaled = {(1 - side * F(value, 3)) / 2: n for value, n in counts.items()}
        outer, inner = sorted((1 - side * end) / 2 for end in ends(found))
        assert found.spans_at_most(1)
        if set(scaled) == {0}:
            assert found.exact == side
            continue
        assert mixture(scaled, inner) <= 1 / risk
        assert outer == 0 or mixture(scaled, outer) >= 1 / risk
        assert [estimate.reach(side, end, risk) for end in ends(found)[::side]] == [1, -1]


def test_a_tie_is_settled():
    risk = 1 / mixture({1: 6, 0: 1}, F(1, 5))
    estimate = anytime(Sample.of_count(6, 7))
    assert estimate.reach(LOWER, F(1, 5), risk) == 0
    assert estimate.limit(LOWER, risk, 12).exact == F(1, 5)


@pytest.mark.parametrize(
    "law",
    [
        {0: F(1)},
        {2: F(1)},
        {1: F(1)},
        {0: F(49, 50), 2: F(1, 50)},
        {0: F(1, 10), 1: F(9, 10)},
        dict.fromkeys(range(3), F(1, 3)),
    ],
)
@pytest.mark.parametrize("side", [LOWER, UPPER])
def test_no_way_of_stopping_misses_too_often(law, side):
    truth, risk = sum(F(value, 2) * chance for value, chance in law.items()), F(1, 3)

    @cache
    def chance_to_miss(seen):
        if seen and anytime(Sample(Counter(seen), 2)).excludes(side, truth, risk):
            return 1
        return len(seen) < 14 and sum(p * chance_to_miss(tuple(sorted((*seen, x)))) for x, p in law.items())

    assert chance_to_miss(()) <= risk
    if len(law) == 3:
        assert chance_to_miss(()) > risk / 4


@pytest.mark.parametrize("errors", [0, 1, 312 * 10**14, 10**18])
def test_the_greatest_count(errors):
    found, fixed = (error_bound(errors, 10**18, 0.05, digits=40, anytime=flag) for flag in (True, False))
    assert found.low.spans_at_most(1) and found.high.spans_at_most(1)
    assert 1.4 < F(found.high.upper - found.low.lower) / F(fixed.high.upper - fixed.low.lower) < 2.5


def test_the_grid_errs_outward_and_barely():
    draw = random.Random(1)
    sample = Sample(Counter(int(draw.betavariate(2, 5) * 10**9) for _ in range(600)), 10**9)
    values = {value / 10**9: n for value, n in sample.counts.items()}
    low = float(anytime(sample).limit(LOWER, RISK, 12).lower)
    assert mixture(values, low + (float(sample.mean) - low) / 1000, float) < 40 < mixture(values, low, float)
