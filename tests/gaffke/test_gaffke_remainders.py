"""Each remainder of proofs/gaffke_series.py, where it is the only error left: a test fails if it is dropped."""

import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import prod

import pytest
from flint import acb, arb, ctx, fmpq, fmpq_poly

from rigorous.arithmetic.precision import working_precision
from rigorous.binomial.tail import Tail
from rigorous.gaffke import inversion
from rigorous.gaffke.statistic import Statistic, Values, lower_limit, upper_limit
from rigorous.gaffke.transform import Block, Transform


@pytest.fixture(autouse=True)
def ample_precision():
    with working_precision(300):
        yield


@pytest.fixture(autouse=True)
def blocks_in_small_samples(monkeypatch):
    monkeypatch.setattr("rigorous.gaffke.transform._FEW_IN_ALL", 0)


def transform_of(entries):
    return Transform(Values.of(Counter(entries[1:])).points, Fraction(entries[0]), 1, 0)


def race(entries, bits=400):
    """K, less at most len(entries)/2^bits."""
    behind = [-b for b in entries if b < 0]
    row = [1 << bits] + [0] * len(behind)
    for a in (a for a in entries if a > 0):
        for j, b in enumerate(behind, 1):
            row[j] = (a * row[j - 1] + b * row[j]) // (a + b)
    return fmpq(row[-1], 1 << bits)


def assert_needed(found, truth, within):
    """The ball holds the truth, whose distance from its middle is no mere rounding."""
    assert found.is_finite() and found.contains(truth)
    assert found.rad() < within * abs(found.mid() - truth)


MIXED = [1000] * 5 + [700] * 6 + [-900] * 8 + [-1100] * 7


def test_the_nodes_that_are_left_out():
    entries = [1000] * 3 + [-100] * 4
    transform = transform_of(entries)
    line = inversion._line(*inversion._far_abscissa(transform, 60), 60)
    assert_needed(inversion._poisson(transform, line, 10**4, 10).chance, race(entries), 100)


def test_too_few_nodes_prove_nothing():
    transform = transform_of(MIXED)
    line = inversion._line(*inversion._far_abscissa(transform, 60), 60)
    assert not inversion._poisson(transform, line, 3, 60).chance.is_finite()


def test_the_aliases_on_both_sides():
    transform = transform_of(MIXED)
    line = inversion._line(*inversion._far_abscissa(transform, 8), 8)
    found = inversion._poisson(transform, line, 10**4, 60).chance
    assert_needed(found, race(MIXED), 3)
    # The bound on the left is nearly attained, so what is left of the radius is the bound on the right.
    assert 0.9 < (found.rad() - (found.mid() - race(MIXED))) * 2**10 < 1.2


def test_chernoff_bound_in_place_of_a_series():
    entries = [1000] * 30 + [-5000] * 40
    found = Statistic(transform_of(entries)).ball(16)
    assert found.mid() == 0
    assert_needed(found, race(entries), 10**6)


OUTLIERS = [10**6, 700_001, 400_000] + [1000] * 9 + [-1100] * 9 + [-(10**6)] * 2


def test_the_poles_that_are_left_out():
    transform = transform_of(OUTLIERS)
    cuts = [(level, remainder) for level, remainder in inversion._cuts(transform, 3) if level]
    assert len(cuts) > 8
    for level, remainder in cuts:
        assert_needed(inversion._residues(transform, level, remainder, 200).chance, race(OUTLIERS), 10**20)


def test_the_aliases_beyond_the_poles():
    transform = transform_of(OUTLIERS)
    cuts = list(inversion._cuts(transform, 3))
    level, line = inversion._line_beyond_poles(transform, cuts, 10)
    found = inversion._residues(transform, level, arb(0), 60).chance
    assert_needed(found + inversion._poisson(transform, line, 10**4, 50).chance, race(OUTLIERS), 10**20)
    # Each of the two lines has a little over a quarter of the 2^−10.
    assert 2 < line.aliases * 2**12 < 3


@pytest.mark.parametrize(("small", "with_nodes"), [([10] * 30 + [-300] * 450, False), ([10] * 400 + [-11] * 450, True)])
def test_the_routes_past_the_poles_keep_their_remainders(small, with_nodes, monkeypatch):
    entries, levels = [10**5, 70_001, *small] + [-(10**6)] * with_nodes, []
    residues, poisson, nodes = inversion._residues, inversion._poisson, []
    monkeypatch.setattr(inversion, "_residues", lambda *given: levels.append(given[1]) or residues(*given))
    monkeypatch.setattr(inversion, "_poisson", lambda *given: nodes.append(given[2]) or poisson(*given))
    transform = transform_of(entries)
    found = inversion.invert(transform, 60).chance
    assert_needed(found, race(entries), 10**20)
    assert levels[0] > 0 and bool(nodes) == with_nodes
    assert with_nodes or found.rad() > 0.49 * abs(prod(1 - arb(a) / levels[0] for a in entries)) ** -1


def test_no_line_meets_or_skips_a_pole():
    entries = [7 * 2**20, 5 * 2**18, 2**16] + [1000] * 9 + [-1100] * 9
    transform = transform_of(entries)
    cuts = list(inversion._cuts(transform, 3))
    levels = [level for level, _ in cuts]
    assert 5 * 2**19 in levels and 5 * 2**18 not in levels
    for pair in pairwise(cuts):
        has_pole = any(pair[1][0] <= entry <= pair[0][0] for entry in entries)
        assert (inversion._line_beyond_poles(transform, list(pair), 30)[1] is None) == has_pole


BLOCK = [-3000 + 7 * i * i for i in range(14)]


@pytest.mark.parametrize("s", [acb(0.0001), acb(0.0001, 0.0003), acb(-0.0001, 0.0001)])
def test_the_powers_that_are_left_out(s):
    entries = [500, *BLOCK]
    found, truth = transform_of(entries).log(s, 8).exp(), 1 / prod(1 - s * a for a in entries)
    assert_needed(found.real, truth.real, 10**4)
    assert found.imag.contains(truth.imag)


@pytest.mark.parametrize("s", [acb(0, 0.0001), acb(0.0001, 0.0003), acb(0.0001, 0.01)])
def test_the_powers_that_are_left_out_of_the_angle(s):
    transform = transform_of([500, *BLOCK])
    found, truth = transform.log(s, 8), -sum((1 - s * a).log() for a in [500, *BLOCK])
    assert_needed(found.imag, truth.imag, 10**4)


def test_a_block_is_split_until_its_series_falls_fast():
    points = Values.of(dict.fromkeys(range(400), 1)).points
    assert [block.radius for block, _ in points.narrow(lambda block: arb(block.radius) / 256)] == [50] * 4


@pytest.mark.parametrize("pole", [2500, 10**5])
@pytest.mark.parametrize("length", [1, 12])
def test_the_powers_that_are_left_out_at_a_pole(pole, length):
    others = prod(fmpq_poly([1 - fmpq(b, pole), fmpq(b, pole)]) for b in BLOCK)
    truth = others.xgcd(fmpq_poly([0] * length + [1]))[1].coeffs()
    transform, cap = transform_of([pole, *BLOCK]), ctx.cap
    found = transform.around_pole(pole, length, 8)
    assert transform.points.blocks and ctx.cap == cap
    assert_needed(found[0], truth[0], 10**4)
    assert all(ball.is_finite() and ball.contains(exact) for ball, exact in zip(found, truth, strict=True))


def test_the_powers_that_are_left_out_weigh_more_in_later_coefficients():
    """Only a long series, at a pole close to the block, outgrows the remainder of its first coefficient."""
    block, pole, length = range(994, 1007), 1100, 60
    others = prod(fmpq_poly([1 - fmpq(b, pole), fmpq(b, pole)]) for b in block)
    truth = others.xgcd(fmpq_poly([0] * length + [1]))[1].coeffs()
    found = transform_of([pole, *block]).around_pole(pole, length, 10)
    assert all(ball.is_finite() and ball.contains(exact) for ball, exact in zip(found, truth, strict=True))


def test_the_rounding_of_power_sums():
    block = Block(BLOCK, [10**9 + i for i in range(14)])
    block._add_powers(20, 12)
    for j, found in enumerate(block._series.coeffs()[1:], 1):
        places = (fmpq(value - block.centre, block.radius) for value in BLOCK)
        assert_needed(found, sum(n * u**j for u, n in zip(places, block.counts, strict=True)) / j, 10**4)


@pytest.mark.parametrize("spread", [3, 10**-9])
def test_many_distinct_values_to_many_digits(spread):
    """Enough for several first blocks. A few outliers pull the limit clear of the others, so the race is short."""
    rng, unit, tail = random.Random(0), 10**45, Fraction(1, 40)
    sample = [int(rng.random() * spread * unit) // 10**5 for _ in range(5000)] + [unit // 3, unit // 2, unit - 1] * 2
    values = Values.of(Counter(sample))
    for find, end, sign in (upper_limit, unit, 1), (lower_limit, 0, -1):
        found = find(values, end, tail, 30)
        inner, outer = (race([sign * (x - int(y)) for x in (end, *sample)]) for y in (found.lower, found.upper)[::sign])
        assert found.spans_at_most(1) and inner > fmpq(1, 40) > outer


@pytest.mark.parametrize(
    ("ones", "m", "top"), [(3, 10**9, 2), (4000, 10**9, 1000), (10**8, 10**9, 3), (10**6, 10**7, 10**4)]
)
def test_a_huge_sample_against_two_binomial_tails(ones, m, top):
    """With Y = bG′ − aG for gamma variables, K = P(Y ≤ 0) + E(exp(−Y/far); Y > 0), and the tilted Y is of that form."""

    def statistic(mean):
        b = fmpq(*mean.as_integer_ratio())
        a, far = 1 - b, top - b
        rise, fall = 1 - a / far, 1 + b / far
        tilted = Tail(m - ones - 1, m - 1, (a / rise) / (a / rise + b / fall)).ball(200)
        return Tail(ones - 1, m - 1, b).ball(200) + tilted / (arb(rise) ** ones * arb(fall) ** (m - ones))

    found = upper_limit(Values.of({0: m - ones, 1: ones}), top, Fraction(1, 40), 25)
    assert found.spans_at_most(1) and statistic(found.lower) > fmpq(1, 40) > statistic(found.upper)
