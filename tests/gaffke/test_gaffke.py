"""Gaffke's statistic and limits, against the race recursion, the spline's formula and Clopper and Pearson's limits."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from flint import arb, fmpq

from rigorous import caps
from rigorous.arithmetic.balls import ball, to_fmpq
from rigorous.arithmetic.precision import working_precision
from rigorous.binomial import inverse
from rigorous.binomial.tail import Tail
from rigorous.errors import InputError
from rigorous.gaffke import inversion, rough
from rigorous.gaffke.statistic import Rejection, Values, lower_limit, lower_statistic, upper_limit, upper_statistic

T = Fraction(1, 40)


def race(entries, number=lambda x: fmpq(x.numerator, x.denominator)):
    """The definition of proofs/coq/Gaffke/GaffkeStatements.v."""
    ahead, behind = [number(a) for a in entries if a > 0], [number(-b) for b in entries if b < 0]
    row = [number(Fraction(0))] * len(behind) + [number(Fraction(1))]
    for a in ahead:
        for j in reversed(range(len(behind))):
            row[j] = (a * row[j + 1] + behind[j] * row[j]) / (a + behind[j])
    return row[0]


def raced(sample, end, mean, direction=1):
    """The same in balls, which reach longer samples."""
    with working_precision(700):
        return race([direction * (x - Fraction(mean)) for x in [Fraction(end), *sample]], ball)


def assert_limits(sample, bottom, top, tail, digits=12):
    values = Values.of(Counter(sample))
    for find, end, direction in (upper_limit, top, 1), (lower_limit, bottom, -1):
        found = find(values, end, tail, digits)
        assert found.spans_at_most(1)
        if found.exact is not None:
            entries = [direction * (x - found.exact) for x in [end, *sample]]
            assert set(sample) == {end} == {found.exact} or race(entries) == fmpq(tail.numerator, tail.denominator)
            continue
        inner, outer = (found.lower, found.upper)[::direction]
        with working_precision(700):
            assert raced(sample, end, inner, direction) > ball(tail) > raced(sample, end, outer, direction)


def shapes(rng, m):
    return {
        "uniform": [Fraction(rng.random()) for _ in range(m)],
        "marks": [Fraction(rng.randrange(5), 4) for _ in range(m)],
        "skewed": [Fraction(rng.random() ** 30) for _ in range(m)],
        "nearly constant": [Fraction(rng.gauss(0.5, 1e-5)) for _ in range(m)],
        "outliers": [Fraction(rng.gauss(0.5, 1e-4)) for _ in range(m)] + [Fraction(9, 10)] * 3 + [Fraction(0)] * 2,
        "close poles": [Fraction(1, 10)] * m + [1 - Fraction(i, 10**17) for i in range(6)],
    }


@pytest.mark.parametrize(
    ("counts", "span", "low", "high"),
    [
        (Counter(Fraction(x, 10) for x in (1, 2, 2, 3, 5, 0, 0, 1, 7, 4)), (0, 1), "0.11777339", "0.50846253"),
        ({Fraction(i, 4): n for i, n in enumerate((20, 30, 100, 350, 500))}, (0, 1), "0.80474848", "0.83389547"),
        ({Fraction(i, 10**4) ** 3: 1 for i in range(10**4)}, (0, 1), "0.24439900", "0.25560956"),
        ({1: 90, -1: 60, 0: 1169}, (-1, 1), "0.00384164", "0.04179642"),
    ],
)
def test_reference_values(counts, span, low, high):
    values = Values.of(counts)
    found = lower_limit(values, span[0], T), upper_limit(values, span[1], T)
    assert [f"{limit.lower:.8f}" for limit in found] == [low, high]


@pytest.mark.parametrize("tail", [T, Fraction(1, 2), Fraction(9, 10), Fraction(1, 10**100)])
@pytest.mark.parametrize("m", [1, 2, 9, 70, 160])
def test_limits_against_the_race(m, tail):
    for sample in shapes(random.Random(m), m).values():
        assert_limits(sample, 0, 1, tail)


@pytest.mark.parametrize("digits", [1, 60])
def test_other_digits_and_ranges(digits):
    for sample in shapes(random.Random(digits), 60).values():
        assert_limits([7 * x - 3 for x in sample], Fraction(-10, 3), 4, T, digits)


@pytest.mark.parametrize("bits", [6, 30, 90])
@pytest.mark.parametrize("without_blocks", [0, 128])
def test_every_route_encloses_the_race_tightly(bits, without_blocks, monkeypatch):
    monkeypatch.setattr("rigorous.gaffke.transform._FEW_IN_ALL", without_blocks)
    routes = Counter()
    for name, original in ("_poisson", inversion._poisson), ("_residues", inversion._residues):

        def counted(*arguments, name=name, route=original):
            routes[name, name == "_residues" and arguments[1] > 0] += 1
            return route(*arguments)

        monkeypatch.setattr(inversion, name, counted)
    two_clusters = [Fraction(1, 2)] * 150 + [Fraction(507, 1000)] * 30
    for sample in [*shapes(random.Random(bits), 150).values(), two_clusters]:
        values, mean = Values.of(Counter(sample)), sum(sample) / len(sample)
        for shift in -30, -4, 0, 1, 5, 20, 100:
            level = mean + Fraction(shift, 1000)
            found = upper_statistic(values, 1, level).ball(bits)
            assert found.overlaps(raced(sample, 1, level))
            assert found.rad() < arb(2) ** (3 - bits)
    assert len(routes) >= 2 + (bits > 6)


@pytest.mark.parametrize("outliers", [[0], [0, 0, 1], [Fraction(1, 10), Fraction(4, 5), 0]])
def test_outliers_around_values_that_straddle_the_mean(outliers, monkeypatch):
    """Neither residues nor the first line serve here, but a line beyond the outliers' poles does."""
    lines, poisson = [], inversion._poisson
    monkeypatch.setattr(
        inversion,
        "_poisson",
        lambda side, line, *rest: lines.append(line.c * side.greatest) or poisson(side, line, *rest),
    )
    rng = random.Random(0)
    sample = [Fraction(rng.gauss(0.5, 1e-5)) for _ in range(400)] + outliers
    for bits in 30, 60:
        found = upper_statistic(Values.of(Counter(sample)), 1, Fraction(1, 2)).ball(bits)
        assert found.overlaps(raced(sample, 1, Fraction(1, 2)))
        assert found.rad() < arb(2) ** (3 - bits)
    assert max(lines) > 1


@pytest.mark.parametrize("m", [10**4, 10**9, 10**18])
@pytest.mark.parametrize("share", [0, 1, 30, 3000, Fraction(1, 3)])
def test_two_values_give_clopper_and_pearson(m, share):
    """On the range [0, 10], where the binomial kernel does not propose."""
    k = share if isinstance(share, int) else int(m * share)
    values = Values.of({0: m - k, 10: k})
    assert upper_limit(values, 10, T).upper == 10 * inverse.upper_limit(k, m, T).upper
    assert lower_limit(values, 0, T).lower == 10 * inverse.lower_limit(k, m, T).lower
    mean = Fraction(inverse.upper_limit(k, m, T, 40).upper)
    with working_precision(100):
        assert abs(upper_statistic(values, 10, 10 * mean).ball(70) - ball(T)) < 1e-20
    assert upper_limit(Values.of({0: m - k, 1: k}), 1, T) == inverse.upper_limit(k, m, T)


def test_ties_are_exact():
    sample = [Fraction(-1), Fraction(-1, 2), Fraction(-1, 3), Fraction(1, 7), Fraction(0)]
    values, exact = Values.of(Counter(sample)), race([Fraction(1), *sample])
    tie, statistic = Fraction(int(exact.p), int(exact.q)), upper_statistic(values, 1, 0)
    assert [statistic.compare(tie + Fraction(step, 10**400)) for step in (-1, 0, 1)] == [1, 0, -1]
    assert upper_limit(values, 1, tie).exact == 0
    assert upper_limit(Values.of({Fraction(1, 3): 1}), 1, T).exact == Fraction(59, 60)


def test_at_a_difference_of_zero_it_is_mcnemar():
    values, half = Values.of({1: 11, -1: 1, 0: 10**9}), Fraction(13, 4096)
    assert lower_statistic(values, -1, 0).compare(half) == 0
    assert lower_limit(values, -1, half).exact == 0


def test_a_limit_next_to_a_decimal_and_poles_next_to_each_other():
    found = upper_limit(Values.of({Fraction(1, 10**40): 1}), 1, Fraction(99, 100))
    assert Fraction(1, 100) == found.lower < found.upper
    assert_limits([Fraction(0)] * 5 + [Fraction(1, 10**276)] * 6 + [Fraction(1, 2)] * 8 + [Fraction(1)] * 11, 0, 1, T)


def test_all_values_at_an_end():
    values = Values.of({5: 10})
    assert upper_limit(values, 5, T).exact == 5
    assert lower_limit(values, 1, Fraction(1, 10**100)).exact == 1 + Fraction(4, 10**10)
    assert upper_statistic(values, 5, 5).compare(1) == 0
    with pytest.raises(InputError, match="beyond 4"):
        upper_limit(values, 4, T)


@pytest.mark.parametrize("m", [1, 3, 6])
def test_coverage_exactly(m):
    """Every law on three values with weights in tenths, against the limits as they are printed."""
    support, tail, misses = (Fraction(0), Fraction(2, 5), Fraction(1)), Fraction(1, 10), []
    tallies = [counts for counts in product(range(m + 1), repeat=3) if sum(counts) == m]
    samples = [Values.of(dict(zip(support, counts, strict=True))) for counts in tallies]
    found = [(lower_limit(values, 0, tail).lower, upper_limit(values, 1, tail).upper) for values in samples]
    for weights in (w for w in product(range(11), repeat=3) if sum(w) == 10):
        mean, below, above = sum(w * x for w, x in zip(weights, support, strict=True)) / 10, 0, 0
        for counts, (low, high) in zip(tallies, found, strict=True):
            terms = (Fraction(w**n, 10**n * math.factorial(n)) for w, n in zip(weights, counts, strict=True))
            chance = math.factorial(m) * math.prod(terms)
            below, above = below + chance * (high < mean), above + chance * (mean < low)
        misses += [below, above]
    assert tail / 3 * (m > 1) <= max(misses) <= tail


def test_an_outlier_against_billions_of_near_values(monkeypatch):
    """The outlier makes most of the variance, but has no say in the far tail on the other side."""
    monkeypatch.setattr(caps, "MAX_NODES", 256)
    n, near, tail = 10**9, 1 - Fraction(1, 10**8), Fraction(1, 10**100)
    found = upper_limit(Values.of({0: 2, near: 2 * n, 1: n}), 1, tail, 20)

    def statistic(mean):
        """P(Y > μG₂) for Y = aG − bG′. It is E(1 − (1 + Y/μ) exp(−Y/μ); Y > 0), by two tilted binomial tails."""
        mu = to_fmpq(Fraction(mean))
        a, b, r, s = 1 - mu, mu - to_fmpq(near), n + 1, 2 * n
        c, d = a / (1 + a / mu), b / (1 - b / mu)

        def positive(r, s, a, b):
            return Tail(r - 1, r + s - 1, b / (a + b)).ball(300)

        tilted_mean = r * c * positive(r + 1, s, c, d) - s * d * positive(r, s + 1, c, d)
        return positive(r, s, a, b) - arb(c / a) ** r * arb(d / b) ** s * (positive(r, s, c, d) + tilted_mean / mu)

    with working_precision(400):
        assert found.spans_at_most(1) and statistic(found.lower) > ball(tail) > statistic(found.upper)


@pytest.mark.parametrize("seed", range(12))
def test_floats_change_no_limit_and_no_rejection(seed, monkeypatch):
    draw = random.Random(seed)
    steps, shape = draw.choice([8, 1000]), draw.choice([0.2, 1, 9])
    values = Values.of(
        Counter(Fraction(round(steps * draw.betavariate(shape, 2)), steps) for _ in range(20 + 9 * seed))
    )
    tail = Fraction(1, draw.choice([40, 10**5]))
    proposed = lower_limit(values, 0, tail), upper_limit(values, 1, tail)
    at_the_limit = upper_statistic(values, 1, Fraction(proposed[1].upper))
    rejects, risks = Rejection(at_the_limit), [tail * 100, tail * 2, tail, tail * Fraction(999, 1000), tail / 100]
    assert [rejects(risk) for risk in risks] == [True, True, True, False, False]
    monkeypatch.setattr(rough, "entries_of", lambda transform: None)
    assert proposed == (lower_limit(values, 0, tail), upper_limit(values, 1, tail))


def test_wrong_floats_prove_nothing(monkeypatch):
    values, tail = Values.of({Fraction(k, 8): 30 for k in range(9)}), Fraction(1, 40)
    right = upper_limit(values, 1, tail)
    monkeypatch.setattr(rough, "shift_to", lambda *given: (1e-3, 1e-2))
    monkeypatch.setattr(rough, "saddle", lambda entries: rough.Saddle(0.1, 1, -1000))
    assert upper_limit(values, 1, tail) == right
    assert not Rejection(upper_statistic(values, 1, Fraction(right.lower)))(tail)


@pytest.mark.parametrize("c", [-50.0, 1.0, 50.0, float("inf"), float("nan")])
def test_chernoffs_bound_is_used_only_between_zero_and_the_first_pole(c, monkeypatch):
    """Outside, |M| can be tiny although K is not."""
    even = upper_statistic(Values.of({Fraction(k, 8): 30 for k in range(9)}), 1, Fraction(1, 2))
    monkeypatch.setattr(rough, "saddle", lambda entries: rough.Saddle(c, 1, -1000))
    assert not Rejection(even)(T)
