import math
import pickle
import random
import statistics
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import mpmath
import pytest
from oracle import probability

from rigorous import InputError, LimitError
from rigorous.intervals import ceilings
from rigorous.intervals.sample import Sample
from rigorous.questions.bound import error_bound
from rigorous.questions.mean_bound import mean_bound

BOUNDED_METHODS = ("convex-order", "kl", "bernstein", "hoeffding", "gaffke")
LOSSES = [0, 0, 1, 0, 0] * 8
VALUES = [Fraction(i * i % 11, 10) for i in range(40)]


def least_hinge_bound(total, m, p):
    """The convex-order bound from its definition."""
    masses = [probability([i], m, p) for i in range(m + 1)]
    hinges = range(math.floor(total) + 1, m + 1)
    return min(sum((h - i) * masses[i] for i in range(h)) / (h - total) for h in hinges)


def real(value):
    return mpmath.mpf(Fraction(value).numerator) / Fraction(value).denominator


@pytest.mark.parametrize("bits", [2, 10, 70])
def test_brackets_against_the_definitions(bits):
    draw = random.Random(bits)
    for _ in range(25):
        m = draw.randint(1, 20)
        total, tail = Fraction(draw.randint(1, 4 * m - 1), 4), Fraction(draw.randint(1, 99), draw.choice([100, 10**5]))
        sample = ceilings.Scaled(Sample.of_values({total / m: m}), Fraction(0), Fraction(1))
        convex, kl, plain = (
            method(sample, tail, bits) for method in (ceilings.convex_order, ceilings.kl, ceilings.hoeffding)
        )
        assert least_hinge_bound(total, m, convex.high) <= tail
        assert bits < 70 or least_hinge_bound(total, m, convex.low) >= tail
        with mpmath.workdps(200):
            x, level = real(total / m), -mpmath.log(real(tail)) / m
            ends = [
                x * mpmath.log(x / real(p)) + (1 - x) * mpmath.log((1 - x) / real(1 - p)) for p in (kl.low, kl.high)
            ]
            assert ends[0] <= level <= ends[1]
            assert real(plain.low) <= min(1, x + mpmath.sqrt(level / 2)) <= real(plain.high)
        assert all(found.high - found.low <= Fraction(1, 2**bits) for found in (convex, kl, plain))


def test_bernstein_against_its_formula():
    values = [2 + 3 * value / 4 for value in VALUES * 10]
    result = mean_bound(values, 0.05, range=(2, 5), method="empirical-bernstein")
    level = math.log(2 / 0.025)
    radius = math.sqrt(2 * statistics.variance(values) * level / 400) + 3 * 7 * level / (3 * 399)
    assert float(result.high.upper) == pytest.approx(statistics.mean(values) + radius, rel=1e-12)
    assert float(result.low.lower) == pytest.approx(statistics.mean(values) - radius, rel=1e-12)
    assert mean_bound([0.5], 0.05, loss="bounded", method="bernstein").high.exact == 1


@pytest.mark.parametrize("method", BOUNDED_METHODS)
def test_coverage_exactly(method):
    m, delta, points = 6, Fraction(1, 4), (Fraction(0), Fraction(1, 3), Fraction(1))
    samples = list(combinations_with_replacement(points, m))
    highs = [mean_bound(sample, delta, loss="bounded", method=method, sides=1).high.upper for sample in samples]
    for first, second in product(range(9), repeat=2):
        law = dict(zip(points, (Fraction(n, 8) for n in (first, second, 8 - first - second)), strict=True))
        mean = sum(point * weight for point, weight in law.items())
        missed = sum(
            math.factorial(m) * math.prod(law[point] ** n / math.factorial(n) for point, n in Counter(sample).items())
            for sample, high in zip(samples, highs, strict=True)
            if high < mean
        )
        assert first + second > 8 or missed <= delta


def test_the_values_never_choose_the_method():
    plain, bounded = mean_bound(LOSSES, 0.05), mean_bound(LOSSES, 0.05, loss="bounded")
    assert (plain.low, plain.high) == (error_bound(8, 40, 0.05).low, error_bound(8, 40, 0.05).high)
    assert (bounded.method, bounded.low, bounded.high) == ("gaffke", plain.low, plain.high)
    with pytest.raises(InputError, match=r"index 1.*`loss='bounded'`"):
        mean_bound([0, 0.5], 0.05)
    with pytest.raises(InputError, match="needs 0-1 loss"):
        mean_bound(LOSSES, 0.05, loss="bounded", method="exact")


@pytest.mark.parametrize("method", BOUNDED_METHODS)
def test_range_and_direction(method):
    unit = mean_bound(VALUES, 0.05, loss="bounded", method=method, sides=1, digits=20)
    scores = mean_bound(
        [7 - 10 * x for x in VALUES], 0.05, range=(-3, 7), method=method, sides=1, higher_is_better=True
    )
    assert 7 - 10 * Fraction(unit.high.upper) in scores.low
    assert (unit.low.exact, scores.high.exact) == (0, 7)
    assert "at least" in str(scores)
    assert "values in [-3, 7]" in str(scores)


def test_exact_and_tiny_limits():
    assert mean_bound([0.5, 0], 0.1, loss="bounded", method="convex-order").low.exact == Fraction(
        1, 80
    )  # Markov's inequality
    assert "0.98" in mean_bound([0.5], 0.28, loss="bounded", method="kl", sides=1).high  # a tie that no ball decides
    tiny = mean_bound(["1e-300", 0], 0.05, loss="bounded", method="kl").low
    assert tiny.lower == 0 < tiny.upper < Fraction(1, 10**2000)


def test_several_columns_share_delta():
    columns = {"worse": [1, *LOSSES[1:]], "better": LOSSES}
    result = mean_bound(columns, 0.05, compare=True, lower_is_better=True)
    assert (result.models, result.column, result.high) == (2, "better", error_bound(8, 40, 0.025).high)
    assert [column.count for column in result.columns] == [9, 8]
    assert result.comparison[0].high == result.high
    assert mean_bound(columns, 0.05, higher_is_better=True).column == "worse"
    assert mean_bound(columns, 0.05, models=50, lower_is_better=True).high == error_bound(8, 40, 0.001).high
    assert pickle.loads(pickle.dumps(result)) == result
    assert "better" in mean_bound(columns, 0.05, lower_is_better=True).to_latex()
    with pytest.raises(InputError, match="at least the 2 given"):
        mean_bound(columns, 0.05, models=1, lower_is_better=True)


def test_arrays_and_frames():
    np, pd = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    expected = mean_bound(LOSSES, 0.05).high
    for data in (
        iter(LOSSES),
        np.array(LOSSES, dtype=bool),
        np.array(LOSSES, dtype=float).reshape(-1, 1),
        pd.Series(LOSSES, dtype="Int64", index=range(100, 140)),
        pd.DataFrame({3: LOSSES}),
        [{"loss": loss} for loss in LOSSES],
    ):
        assert mean_bound(data, 0.05).high == expected
    assert mean_bound(truth=np.zeros(40), prediction=pd.Series(LOSSES), delta=0.05).high == expected
    assert mean_bound(pd.Series([0.1, 0.2], dtype="float32"), 0.05, loss="bounded").mean.exact == Fraction(3, 20)
    for data, cause in [
        (pd.Series([0, None], dtype="Int64"), "index 1: the value is missing"),
        (np.ma.array([0, 1], mask=[0, 1]), "index 1: the value is missing"),
        (np.zeros((3, 2)), "one dimension"),
    ]:
        with pytest.raises(InputError, match=cause):
            mean_bound(data, 0.05)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ([], {}, "no results"),
        ({}, {}, "no results"),
        ({0, 1}, {}, "must be a sequence"),
        (7, {}, "must be a sequence"),
        ([0, None], {}, "index 1: the value is missing"),
        ([0, math.nan], {}, "index 1: the value is missing"),
        ([0, 2], {}, "outside"),
        ([[0, 1], [1, 1]], {}, "must be a number"),
        ([10**5000], {}, "digits|longer"),
        ({"a": [0, 1], "b": [0]}, {}, "'b' is shorter"),
        ([0, 1], {"range": (1, 1)}, "greater one"),
        ([0, 1], {"range": (0, 5), "loss": "zero-one"}, "range is for a bounded"),
        ([0, 1], {"loss_column": "a"}, "no column 'a'"),
        (None, {"truth": [1]}, "truth and prediction"),
    ],
)
def test_bad_input(data, options, cause):
    with pytest.raises(InputError, match=cause):
        mean_bound(data, 0.05, **options)


def test_sum_of_many_fractions_is_refused():
    with pytest.raises(LimitError, match="write decimals"):
        mean_bound((Fraction(1, 10**30 + n) for n in range(10**6)), 0.05, loss="bounded")


@pytest.mark.parametrize("m", [2, 5])
def test_best_hinge_for_a_total_next_to_a_whole_number(m):
    def low(method, small):
        values = [1, small] + [0] * (m - 2)
        return mean_bound(values, "1e-30", loss="bounded", method=method, higher_is_better=True).low

    assert low("convex-order", "1e-60").lower == low("convex-order", 0).lower
    assert low("convex-order", "1e-60").lower > low("kl", "1e-60").upper
