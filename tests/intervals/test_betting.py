"""The best bet: against reference values, a plain search in mpmath, and every outcome of small laws."""

import math
import random
from collections import Counter
from fractions import Fraction as F
from itertools import product

import mpmath
import pytest

from rigorous.intervals.betting import WeightedMean
from rigorous.intervals.budget import Budget
from rigorous.intervals.estimate import LOWER, UNIT, UPPER, Interval, ends
from rigorous.intervals.sample import Sample

RISK, SIGNED = F(1, 40), (F(-1), F(1))


def of_rows(rows, span=UNIT):
    return WeightedMean([(weight, Sample.of_values({F(x): 1}, span)) for weight, x in rows], len(rows))


def clusters(totals, sizes, span=UNIT):
    return of_rows([(F(size, sum(sizes)), F(total, size)) for total, size in zip(totals, sizes, strict=True)], span)


def best_wealth(rows, limit, number, steps):
    """The greatest wealth against a lower limit on values in [0, 1], by bisection on the bet."""
    cap = sorted(weight for weight, _ in rows)[-3:][0]
    r = limit / sum(min(weight, cap) for weight, _ in rows)
    gains = [number(min(1, weight / cap) * (x / r - 1)) for weight, x in rows]
    low, high = number(F(0)), number(F(1))
    for _ in range(steps):
        bet = (low + high) / 2
        low, high = (bet, high) if sum(z / (1 + bet * z) for z in gains) > 0 else (low, bet)
    return math.prod(1 + low * z for z in gains)


def mpf(value):
    return mpmath.mpf(value.numerator) / value.denominator


def random_rows(seed):
    draw = random.Random(seed)
    sizes = [draw.choice([1, 1, 2, 5, 400]) for _ in range(draw.randint(1, 12))]
    values = [F(0), F(1), F(1, 3), F(9, 10), F(1, 10 ** draw.randint(1, 45))]
    total = sum(sizes) + draw.choice([0, 0, 3])  # some weight may be absent
    return [(F(size, total), draw.choice(values)) for size in sizes], draw.choice([RISK, F(1, 10**9), F(9, 10)])


SIZES, SKEWED = [1 + i % 5 for i in range(30)], [60 // (i + 1) for i in range(30)]
GROUPS = [(F(1, 20 * (20 + g)), Sample.of_count(10 + g, 20 + g)) for g in range(1, 21)]


@pytest.mark.parametrize(
    ("estimate", "expected"),
    [
        (clusters([min(size, i % 4) for i, size in enumerate(SIZES)], SIZES), [0.25848287, 0.61900256]),
        (clusters([i % 3 - 1 for i in range(30)], SIZES, SIGNED), [-0.20183662, 0.20183662]),
        (clusters([2 * size // 3 for size in SKEWED], SKEWED), [0.33166380, 0.79493072]),
        (WeightedMean(GROUPS, 610), [0.60481268, 0.71167211]),
    ],
)
def test_reference_values(estimate, expected):
    assert [round(float(estimate.limit(side, RISK, 12).lower), 8) for side in (LOWER, UPPER)] == expected


@pytest.mark.parametrize(("seed", "digits"), [*product(range(40), [12]), (40, 200), (41, 200)])
def test_limits_are_the_roots_and_are_pinned(seed, digits):
    rows, risk = random_rows(seed)
    estimate = of_rows(rows)
    for side, scaled in (LOWER, rows), (UPPER, [(weight, 1 - x) for weight, x in rows]):
        found = estimate.limit(side, risk, digits)
        outer, inner = sorted(end if side == LOWER else 1 - end for end in ends(found))
        assert found.spans_at_most(1)
        if not any(x for _, x in scaled):
            assert inner == 0
            continue
        with mpmath.workdps(digits + 120):
            slack, steps = mpmath.mpf(10) ** -(digits + 20), 4 * digits + 200
            assert best_wealth(scaled, inner, mpf, steps) * mpf(risk) <= 1 + slack
            assert outer == 0 or best_wealth(scaled, outer, mpf, steps) * mpf(risk) >= 1 - slack
        if found.exact is None:
            assert [estimate.excludes(side, end, risk) for end in ends(found)[::side]] == [False, True]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("sides", [1, 2])
def test_one_product_checks_each_limit_of_a_claim(seed, sides):
    rows, risk = random_rows(seed)
    (claim,) = Interval.of(of_rows(rows), Budget(risk, sides), 12).claims
    assert Interval.of(of_rows(rows[::-1]), Budget(risk, sides), 12).claims == [claim]
    listed = list(zip(claim["weights"], claim["values"], claim["counts"], strict=True))
    assert Counter({(weight, x): n for weight, x, n in listed}) == Counter(rows)
    cap, kept = claim["cap"], sum(min(weight, claim["cap"]) for weight, _ in rows)
    for end, limit, bet in zip((0, 1), (claim["low"], claim["high"]), claim["bets"], strict=True):
        assert 0 <= bet <= 1
        if limit != end:
            factors = (1 + bet * min(1, weight / cap) * (kept * (x - end) / (limit - end) - 1) for weight, x in rows)
            assert math.prod(factors) >= sides / risk


@pytest.mark.parametrize(
    ("ones", "m", "limit", "risk"),
    [(1, 1, RISK, RISK), (3, 3, F(1, 2), F(1, 8)), (1, 2, F(1, 10), F(9, 25)), (2, 3, F(1, 3), F(1, 2))],
)
def test_ties_are_settled(ones, m, limit, risk):
    estimate, nudge = WeightedMean([(F(1, m), Sample.of_count(ones, m))], m), F(1, 10**60)
    assert [estimate.reach(LOWER, limit + step, risk) for step in (-nudge, 0, nudge)] == [-1, 0, 1]
    assert [estimate.excludes(LOWER, limit, risk + step) for step in (-nudge, 0, nudge)] == [False, False, True]
    found = Interval.of(estimate, Budget(risk, 1), 12, LOWER)
    assert limit in found.low and found.claims[0]["bets"][0] > 0


def test_a_difference_whose_limit_is_exactly_0():
    estimate = WeightedMean([(F(1, 5), Sample({1: 5}, 1, SIGNED))], 5)
    assert estimate.limit(LOWER, F(1, 32), 12).exact == 0


def test_no_value_at_or_past_the_span_is_misjudged():
    estimate = WeightedMean([(F(1, 8), Sample.of_count(0, 4))], 4)
    assert (estimate.centre, estimate.limit(LOWER, RISK, 12).exact) == (0, 0)
    assert [estimate.reach(LOWER, F(value), RISK) for value in (-1, 0, 1)] == [-1, 0, 1]
    assert [estimate.reach(UPPER, F(value, 2), RISK) for value in (0, 1, 2, 3)] == [1, 1, -1, -1]


def coin(chance, low=0, high=1):
    return {F(low): 1 - F(chance), F(high): F(chance)}


@pytest.mark.parametrize(
    ("weights", "laws", "nearly_reached"),
    [
        ([1], [coin("0.0999")], True),
        ([1] * 3, [coin("0.464")] * 3, True),
        ([1] * 6, [coin("0.1"), *[{F(0): 1}] * 5], False),
        ([1] * 6, [coin(F(j, 7)) for j in range(1, 7)], False),
        ([50, 9, 3, 1, 1, 1], [coin("0.9"), coin("0.1"), coin("0.3"), *[coin("0.5", "1/4", "3/4")] * 3], False),
        ([4, 4, 4, 1, 1], [*[coin("0.3")] * 3, *[{F(1): 1}] * 2], False),
        ([3, 2, 1], [{F(0): 1}] * 3, False),
        ([3, 2, 1], [{F(1): 1}] * 3, False),
        ([3, 2, 1], [{F(1, 3): 1}] * 3, False),
    ],
)
def test_true_coverage(weights, laws, nearly_reached):
    weights, risk, misses = [F(weight, sum(weights)) for weight in weights], F(1, 10), Counter()
    truth = sum(weight * x * chance for weight, law in zip(weights, laws, strict=True) for x, chance in law.items())
    for outcome in product(*laws):
        estimate = of_rows(list(zip(weights, outcome, strict=True)))
        for side in LOWER, UPPER:
            if side * (truth - ends(estimate.limit(side, risk, 12))[::side][1]) > 0:
                misses[side] += math.prod(law[x] for law, x in zip(laws, outcome, strict=True))
    assert misses[LOWER] <= risk and misses[UPPER] <= risk
    assert not nearly_reached or misses[LOWER] > risk * F(99, 100)


@pytest.mark.parametrize("power", [1, 30, 0.01])
def test_the_grid_errs_outward_and_barely(power):
    draw = random.Random(2)
    samples = [Sample(Counter(int(draw.random() ** power * 2**60) for _ in range(n)), 2**60) for n in (300, 900)]
    parts = [(F(1, 2 * sample.m), sample) for sample in samples]
    rows = [(weight, F(x, 2**60)) for weight, sample in parts for x in Counter(sample.counts).elements()]
    estimate = WeightedMean(parts, 1200)
    low = F(estimate.limit(LOWER, RISK, 12).lower)
    assert best_wealth(rows, low + (estimate.centre - low) / 1000, float, 45) < 40 < best_wealth(rows, low, float, 45)
    turned = [(weight, Sample(dict(reversed(sample.counts.items())), 2**60)) for weight, sample in parts[::-1]]
    assert WeightedMean(turned, 1200).limit(UPPER, RISK, 12) == estimate.limit(UPPER, RISK, 12)


def test_a_crowd_of_tiny_weights_beside_a_few_heavy_ones():
    parts = [(F(1, 200), Sample.of_count(20, 100)), (F(1, 2 * 10**16), Sample({1: 10**16}, 2))]
    found = Interval.of(WeightedMean(parts, 10**16 + 100), Budget(F(9, 10)), 12)
    assert found.low.spans_at_most(1) and found.high.spans_at_most(1)
    assert 0.3 < found.low.upper < 0.35 < found.high.lower < 0.4


def test_huge_counts_reach_the_normal_limit_of_chernoff():
    m = 10**18
    high = WeightedMean([(F(1, m), Sample.of_count(m // 2, m))], m).limit(UPPER, RISK, 30)
    assert float(F(high.upper) - F(1, 2)) == pytest.approx(math.sqrt(math.log(40) / (2 * m)), rel=1e-12, abs=0)


@pytest.mark.parametrize(
    "parts",
    [
        [],
        [(F(1), Sample({}))],
        [(F(1), Sample.of_count(1, 2))],
        [(F(1), Sample({1: 1})), (F(-1, 2), Sample({1: 1}))],
        [(F(1, 2), Sample({1: 1})), (F(1, 2), Sample({1: 1}, 1, SIGNED))],
    ],
)
def test_parts_that_make_no_weighted_mean(parts):
    with pytest.raises(ValueError, match="a weighted mean needs"):
        WeightedMean(parts, 2)
