import pickle
import random
from fractions import Fraction
from itertools import pairwise
from math import comb

import numpy as np
import pytest
from flint import arb, ctx, fmpq, fmpq_poly
from scipy import stats

from rigorous import InputError, LimitError, UndecidedError, caps
from rigorous.coverage import search as coverage_search
from rigorous.coverage.search import Counts, least_coverage
from rigorous.coverage.worst import enclosed_limits
from rigorous.questions.coverage import _rule, worst_coverage

NAMES = ("wald", "wilson", "agresti-coull", "clopper-pearson")


def chance(counts, m, p):
    return sum((comb(m, k) * p**k * (1 - p) ** (m - k) for k in counts), Fraction(0))


def critical_points(counts, m):
    p = fmpq_poly([0, 1])
    slope = sum((comb(m, k) * p**k * (1 - p) ** (m - k) for k in counts), fmpq_poly([0])).derivative()
    with ctx.workprec(200):
        roots = slope.complex_roots() if slope else []
        return [Fraction(str(root.real.mid().fmpq())) for root, _ in roots if root.imag.is_zero()]


def by_definition(covers, ends, m, low, high):
    """The least coverage over the cuts, the limits at them, and the roots of each piece's derivative."""
    cuts = sorted({low, high} | {end for end in ends if low < end < high})
    values = [chance([k for k in range(m + 1) if covers(k, p)], m, p) for p in cuts]
    inner = []
    for left, right in pairwise(cuts):
        counts = [k for k in range(m + 1) if covers(k, (left + right) / 2)]
        values += [chance(counts, m, left), chance(counts, m, right)]
        inner += [chance(counts, m, p) for p in critical_points(counts, m) if left < p < right]
    return min(values + inner), min(inner, default=1) < min(values)


def random_range(rng):
    return tuple(sorted(Fraction(rng.randint(0, 12), 12) for _ in range(2))) if rng.random() < 0.6 else (0, 1)


def random_rule(rng, m):
    def one():
        pair = sorted(Fraction(rng.randint(-1, 13), 12) for _ in range(2))
        return (Fraction(0), Fraction(1)) if rng.random() < 0.5 else tuple(pair)

    return [one() for _ in range(m + 1)]


def test_any_rule_agrees_with_the_definition():
    rng, inside = random.Random(1), 0
    for _ in range(250):
        m, sides = rng.randint(1, 8), rng.choice((1, 2, 2))
        table, (low, high) = random_rule(rng, m), map(Fraction, random_range(rng))

        def covers(k, p, table=table, sides=sides):
            return (sides == 1 or table[k][0] <= p) and p <= table[k][1]

        expected, is_inner = by_definition(covers, sum(table, ()), m, low, high)
        found = worst_coverage(m, lambda k, m, table=table: table[k], sides=sides, error_range=(low, high)).coverage
        inside += is_inner
        assert found.lower <= expected <= found.upper and found.spans_at_most(2)
        assert found.exact in (expected, None)
    assert inside >= 12


@pytest.mark.parametrize("bits", [4, 10])
def test_low_precision_still_encloses(bits):
    rng = random.Random(2)
    for _ in range(40):
        m = rng.randint(2, 14)
        table = random_rule(rng, m)
        expected, _ = by_definition(
            lambda k, p, table=table: table[k][0] <= p <= table[k][1], sum(table, ()), m, Fraction(0), Fraction(1)
        )
        intervals = [tuple(fmpq(end.numerator, end.denominator) for end in pair) for pair in table]
        least = least_coverage(intervals, False, (fmpq(0), fmpq(1)), bits)
        with ctx.workprec(300):
            value = arb(fmpq(expected.numerator, expected.denominator))
            assert least.floor <= value + 1e-50 and value - 1e-50 <= least.ceiling


def test_ratio_is_strict_and_exact():
    rng = random.Random(3)
    for _ in range(150):
        m, ratio = rng.randint(1, 12), Fraction(rng.randint(1, 8), 2)
        low, high = map(Fraction, random_range(rng))
        ends = [ratio * k / m for k in range(m + 1)]
        expected, _ = by_definition(lambda k, p, ends=ends: p < ends[k], ends, m, low, high)
        result = worst_coverage(m, f"ratio:{ratio}", error_range=(low, high))
        assert (result.coverage.exact, result.sides) == (expected, 1)


def textbook_limits(name, m, delta, sides):
    k, z = np.arange(m + 1), stats.norm.isf(delta / sides)
    if name == "wald":
        centre, half = k / m, z * np.sqrt(k / m * (1 - k / m) / m)
    elif name == "agresti-coull":
        centre = (k + z * z / 2) / (m + z * z)
        half = z * np.sqrt(centre * (1 - centre) / (m + z * z))
    else:
        method, alternative = "wilson" if name == "wilson" else "exact", "two-sided" if sides == 2 else "less"
        tests = (stats.binomtest(int(x), m, alternative=alternative) for x in k)
        return np.array([test.proportion_ci(1 - delta, method) for test in tests]).T
    return np.clip([(centre - half) * (sides - 1), centre + half], 0, 1)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize(("m", "delta"), [(1, 0.3), (7, 0.05), (60, 0.01)])
def test_named_rules_agree_with_scipy(name, sides, m, delta):
    lows, highs = textbook_limits(name, m, delta, sides)
    found = enclosed_limits(_rule(m, name, Fraction(str(delta)), sides, None))
    ours = np.array([[float(end.upper) for end in pair] for pair in found])
    assert np.allclose(ours.T, [lows, highs], atol=1e-10, rtol=0)
    for low, high in [(0, 1), (0.13, 0.41), (0.45, 0.93), (0.31, 0.31), (0.9, 1), (0, 0.02)]:
        near = np.concatenate([lows - 1e-10, highs + 1e-10, np.linspace(low, high, 50)])
        p = near[(low <= near) & (near <= high)][:, None]
        covered = (stats.binom.pmf(np.arange(m + 1), m, p) * ((lows <= p) & (p <= highs))).sum(axis=1).min()
        result = worst_coverage(m, name, delta, sides=sides, error_range=(low, high))
        assert float(result.coverage.lower) == pytest.approx(covered, abs=1e-7)
        assert result.coverage.spans_at_most(2) and low <= float(result.p.upper) and float(result.p.lower) <= high
        assert result.meets_confidence == (covered >= 1 - delta - 1e-9)


@pytest.mark.parametrize(
    ("m", "delta", "options", "exact"),
    [
        (1000, "0.05", {"sides": 1}, Fraction(19, 20)),
        (5, "0.05", {}, Fraction(39, 40)),
        (2, "1/2", {}, Fraction(3, 4)),  # an upper and a lower limit meet at 1/2
        (1, "0.1", {"sides": 1, "error_range": (0, "0.9")}, 1),  # a limit is the end of the range
        (1, "0.1", {"sides": 1, "error_range": ("0.9", 1)}, Fraction(9, 10)),
    ],
)
def test_clopper_pearson_ties(m, delta, options, exact):
    assert worst_coverage(m, "clopper-pearson", delta, **options).coverage.exact == exact


def test_the_verdict_is_exact_at_a_tie():
    def verdict(delta):
        return worst_coverage(2, lambda k, m: ((k - 1) / m, (k + 1) / m), delta).meets_confidence

    assert (verdict("1/4"), verdict(Fraction(1, 4) - Fraction(1, 10**200)), verdict(None)) == (True, False, None)


def test_a_tie_at_an_inner_minimum_is_undecided_or_true():
    def rule(k, m):
        return (2, 2) if k == 1 else (0, 1)  # the coverage 1 − 3p(1 − p)² is least at 1/3

    assert "5/9" in worst_coverage(3, rule).coverage
    with pytest.raises(UndecidedError, match="too near"):
        worst_coverage(3, rule, "4/9")


def test_tiny_delta_and_many_digits():
    assert worst_coverage(40, "wilson", "1e-300").meets_confidence is False
    assert worst_coverage(40, "wilson", "1e-300", error_range=(0.4, 0.6)).coverage.exact == 1
    assert worst_coverage(120, "clopper-pearson", "1e-30").coverage.down() == "0.999999999999"
    long = worst_coverage(30, "wilson", 0.05, digits=100).coverage
    assert long.spans_at_most(1) and long.down(12) == worst_coverage(30, "wilson", 0.05).coverage.down()


def test_work_limit(monkeypatch):
    monkeypatch.setattr(caps, "MAX_INNER_TERMS", 100)
    with pytest.raises(UndecidedError, match="too flat"):
        worst_coverage(caps.MAX_ROOTS_M + 2, lambda k, m: (2, 2) if k % 2 else (0, 1))


@pytest.mark.parametrize(("m", "span"), [(4, None), (4, (0.3, 0.9)), (4, (0, 0.5)), (20, None)])
def test_a_flat_minimum_is_exact_and_takes_little_work(m, span, monkeypatch):
    """P(X is even) = (1 + (1 − 2p)^m)/2."""
    cells, slopes = [], Counts.slopes
    monkeypatch.setattr(Counts, "slopes", lambda *given: cells.append(given) or slopes(*given))
    found = worst_coverage(m, lambda k, m: (0, 0) if k % 2 else (0, 1), 0.5, error_range=span)
    assert (found.coverage.exact, found.p.exact, found.meets_confidence) == (Fraction(1, 2), Fraction(1, 2), True)
    assert len(cells) < 1000


@pytest.mark.parametrize("seed", range(30))
def test_roots_agree_with_halving(seed, monkeypatch):
    draw = random.Random(seed)
    m = draw.randint(3, 12)
    covering = {0, m, *draw.sample(range(m), m // 2)}
    short = draw.randrange(1, m), Fraction(draw.randint(1, 9), 10)

    def ask():
        return worst_coverage(m, lambda k, m: (0, short[1] if k == short[0] else int(k in covering)))

    halved = ask().coverage
    monkeypatch.setattr(coverage_search, "_PATIENCE", 0)
    monkeypatch.setattr(caps, "MAX_INNER_TERMS", 0)
    rooted = ask().coverage
    assert rooted.lower <= halved.upper and halved.lower <= rooted.upper and rooted.spans_at_most(2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rule": "wilsen"}, "or a file that exists"),
        ({"rule": "wald", "delta": 0.5, "sides": 1}, "below 0.5"),
        ({"rule": "ratio:0"}, "greater than 0"),
        ({"rule": 3}, "a name, a file or a function"),
        ({"rule": lambda k: 1}, "two arguments"),
        ({"rule": lambda k, m: (1, 0)}, "above its upper limit for the count 0"),
        ({"rule": lambda k, m: float("nan")}, "for the count 0 must be a number"),
        ({"rule": lambda k, m: (0, 1) if k else 1}, "for every count"),
        ({"rule": lambda k, m: (0, 1, 2)}, "must return"),
        ({"rule": "ratio:2", "error_range": (0.2, 0.1)}, "lower end"),
        ({"rule": "ratio:2", "error_range": "01"}, "a pair"),
        ({"rule": "ratio:2", "error_range": (0, 10)}, "did you mean 10%"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        worst_coverage(5, **arguments)


def test_size_limit():
    with pytest.raises(LimitError, match="at most 100000"):
        worst_coverage(10**6, "wald", 0.05)


def test_a_result_from_a_function_pickles():
    result = worst_coverage(4, lambda k, m: np.float64(k / m + 0.5))
    assert pickle.loads(pickle.dumps(result)) == result and result.sides == 1


def test_command(cli):
    line = "coverage --m 100 --rule Wilson --confidence 95%"
    text = cli(line).out
    assert "at least 0.837863 for every" in text and "Warning" in text and "i.i.d." in text
    found = cli(line + " --error-range 0.1 0.9 --format json").json
    assert (found["rule"], found["error_range"], found["meets_confidence"]) == ("wilson", ["0.1", "0.9"], False)
    assert "0.837863917335" in cli(line + " --format latex").out
    assert cli("coverage --m 100 --rule wilson").out == text


def test_the_place_of_an_inner_minimum_has_no_false_digits():
    result = worst_coverage(3, lambda k, m: (2, 2) if k == 1 else (0, 1))
    assert "1/3" in result.p and result.p.upper - result.p.lower < 1e-8
    assert "at most 0.555555555556 at some p" in result.to_text()


def test_clopper_pearson_limits_that_nearly_meet():
    def coverage(confidence):
        return worst_coverage(30, "clopper-pearson", confidence=confidence, error_range=(0.01, 0.3)).coverage

    assert coverage("1e-300").down() == coverage("1e-20").down()


def test_a_rule_that_needs_a_confidence_gets_95_percent():
    assert worst_coverage(20, "wilson") == worst_coverage(20, "wilson", confidence="95%")
