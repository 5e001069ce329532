import math
import random
from dataclasses import replace
from fractions import Fraction
from functools import cache

import asking
import numpy as np
import oracle
import pytest
from scipy import stats

from rigorous import LimitError, UndecidedError, caps
from rigorous.arithmetic.balls import ball
from rigorous.arithmetic.precision import working_precision
from rigorous.holdout import peak, range_sizes, steps
from rigorous.holdout.profile import Profile
from rigorous.holdout.range_blocks import BlockTests
from rigorous.holdout.statement import Statement
from rigorous.holdout.worst_case import decide, supremum

F = Fraction
TINY = F(1, 10**20)


def on(low, high, **options):
    return Statement(error_range=(F(low), F(high)), **options)


def random_statement(rng):
    """A statement, and a denominator that its range shares with ε so that cuts fall on the ends."""
    grid = rng.choice((4, 6, 10, 12, 20, 50))
    top = rng.choice((grid, grid, grid // 4))
    low, high = sorted(F(rng.randint(0, top), grid) for _ in range(2))
    low = rng.choice((low, low, high, F(0)))
    low, high = (1 - high, 1 - low) if rng.random() < 0.4 else (low, high)
    return on(low, high, sides=rng.choice((1, 2)), inclusive=rng.random() < 0.5), grid


def defined(statement):
    return statement.sides, statement.inclusive, *statement.error_range


def test_delta_and_its_ties_agree_with_the_definition():
    rng, kinds = random.Random(1), set()
    for _ in range(400):
        statement, grid = random_statement(rng)
        m, epsilon = rng.randint(1, 14), F(rng.randint(1, grid + 1), grid * rng.choice((1, 2, 4)))
        expected, attained = oracle.worst_case(m, epsilon, *defined(statement))
        result = asking.delta_result(m, epsilon, statement, 12)
        assert (result.delta.exact, result.holds) == (expected, not attained)
        p, (low, high) = result.p.exact, statement.error_range
        assert low <= p <= high
        near = [p] if attained else [q for q in (p - TINY, p + TINY) if low <= q <= high]
        there = max(oracle.worst_case(m, epsilon, statement.sides, statement.inclusive, q, q)[0] for q in near)
        assert abs(there - expected) <= 100 * TINY
        if 0 < expected < 1:
            assert decide(m, epsilon, expected, statement).holds == (not attained)
            assert supremum(m, epsilon, statement, 12, bits=4).delta.exact == expected
            kinds.add((statement.sides, statement.inclusive, attained))
    assert len(kinds) == 6


def test_epsilon_agrees_with_the_definition():
    rng, kinds = random.Random(2), set()
    for _ in range(130):
        statement, grid = random_statement(rng)
        m, delta = rng.randint(1, 10), F(rng.randint(1, 19), 20)
        tie = oracle.worst_case(m, F(rng.randint(1, grid), 2 * grid), *defined(statement))[0]
        delta = tie if 0 < tie < 1 and rng.random() < 0.4 else delta
        result = asking.epsilon_result(m, delta, statement, 8)
        found = result.epsilon

        def holds(epsilon, m=m, delta=delta, statement=statement):
            return oracle.holds(m, F(epsilon), delta, *defined(statement))

        if found.exact is None:
            assert holds(F(found.upper) + TINY) and not holds(found.lower) and found.spans_at_most(1)
        else:
            assert holds(found.exact) == result.holds and holds(found.exact + TINY)
            assert found.exact == 0 or not holds(found.exact - TINY)
        kinds.add(None if found.exact is None else found.exact > 0)
    assert kinds == {None, True, False}


def random_size_question(rng, most):
    while True:
        statement, grid = random_statement(rng)
        epsilon = F(rng.randint(1, max(2, grid // 3)), grid * rng.choice((1, 1, 2)))
        delta = F(rng.choice((1, 5, 10, 25, 40, 50, 60, 80, 95)), 100)
        if (start := range_sizes.chernoff_size(epsilon, delta, statement)) <= most:
            return epsilon, delta, statement, start


def test_sizes_agree_with_the_definition():
    rng, sawtooth = random.Random(3), set()
    for _ in range(80):
        epsilon, delta, statement, start = random_size_question(rng, 30)
        holds = [False] + [oracle.holds(m, epsilon, delta, *defined(statement)) for m in range(1, start + 4)]
        result = asking.size_result(epsilon, delta, statement)
        assert (result.least, result.safe_from) == (holds.index(True), len(holds) - holds[::-1].index(False))
        sawtooth |= {statement.sides} if result.least < result.safe_from else set()
    assert sawtooth == {1, 2}


def test_each_block_test_is_sound_and_of_use():
    rng, used = random.Random(4), set()
    refuting = ("_fail_by_scale", "_fail_at_one_p", "_fail_by_order")
    for _ in range(70):
        epsilon, delta, statement, start = random_size_question(rng, 250)
        sizes = BlockTests(epsilon, delta, statement)
        holds = cache(lambda m, question=(epsilon, delta, statement): decide(m, *question).holds)
        one_sided = ("_hold_by_gap", "_hold_by_drift", "_hold_in_two_parts") if sizes.statement.sides == 1 else ()
        for _ in range(8):
            first = rng.randint(1, rng.choice((start, start // 4 + 1)))
            last = first + rng.choice((1, 2, 6))
            for name in (*refuting, "all_hold", "_hold_by_order", *one_sided):
                if getattr(sizes, name)(first, last):
                    used.add(name)
                    assert {holds(m) for m in range(first, last + 1)} == {name not in refuting}
    assert len(used) == 8


def in_floats(m, epsilon, low, high):
    """The two-sided supremum for "> ε", from SciPy's tails at the ends and just beside every cut."""
    cuts = np.arange(m + 1) / m
    p = np.concatenate([cuts + epsilon + 1e-11, cuts - epsilon - 1e-11, [low, high]])
    p = p[(low <= p) & (p <= high)]
    below, above = np.ceil(m * (p - epsilon) - 1e-9) - 1, np.floor(m * (p + epsilon) + 1e-9)
    return (stats.binom.cdf(below, m, p) + stats.binom.sf(above, m, p)).max()


@pytest.mark.parametrize(("low", "high", "scanned"), [(0, 0.1, (3500, 3550)), (0.1, 0.1, (3400, 3491))])
def test_sizes_agree_with_a_scan_in_scipy(low, high, scanned):
    holds = {m: in_floats(m, 0.01, low, high) < 0.05 for m in range(3200, 3800)}
    assert (min(m for m in holds if holds[m]), max(m for m in holds if not holds[m]) + 1) == scanned
    result = asking.size_result(F("0.01"), F("0.05"), on(str(low), str(high)))
    assert (result.least, result.safe_from) == scanned


@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize("inclusive", [False, True])
def test_the_whole_range_gives_the_unrestricted_answers(sides, inclusive):
    whole = on(0, 1, sides=sides, inclusive=inclusive, models=7)
    epsilon, delta, m = F(1, 3000), F(1, 100), 10**9 + 7
    least = range_sizes.least_size_in_range(epsilon, delta, whole)
    unrestricted = replace(whole, error_range=None)
    expected = asking.size_result(epsilon, delta, unrestricted)
    assert (least, range_sizes.safe_size_in_range(epsilon, delta, whole, least)) == (expected.least, expected.safe_from)
    for name, given in (("delta_result", epsilon), ("epsilon_result", delta)):
        ours, theirs = (getattr(asking, name)(m, given, statement) for statement in (whole, unrestricted))
        key = name.removesuffix("_result")
        assert (getattr(ours, key), ours.holds) == (getattr(theirs, key), theirs.holds)


@pytest.mark.parametrize(
    ("epsilon", "delta", "statement"),
    [
        ("1e-6", "0.05", on(0, "0.1")),
        ("1e-6", "1e-9", on("0.9", 1, sides=1, inclusive=True, models=50)),
        ("1e-10", "0.05", on(0, "1e-9")),
        ("1e-9", "0.05", on(0, "1e-9", inclusive=True)),
        ("1e-3", "0.05", on("0.5", "0.5", sides=1)),
        ("1e-6", "0.6", on("0.1", "0.2", sides=1)),
    ],
)
def test_large_sizes_take_few_blocks_and_are_sharp(epsilon, delta, statement, monkeypatch):
    monkeypatch.setattr(caps, "MAX_RANGE_BLOCKS", 3000)
    epsilon, delta = F(epsilon), F(delta)
    result = asking.size_result(epsilon, delta, statement)
    for m in (result.least, result.safe_from):
        assert asking.delta_result(m, epsilon, statement, 25).delta.upper < delta
        assert asking.delta_result(m - 1, epsilon, statement, 25).delta.lower > delta


def test_an_end_on_a_cut_with_a_negligible_count():
    # At p = ε the count 0 is too light for any ball to tell the value from the limit.
    result = asking.delta_result(10**9, F("0.01"), on("0.01", F("0.01") + TINY), 12)
    assert result.delta.spans_at_most(1)


def test_mirror_ends_tie_at_a_large_size():
    m, half = 10**12, F(1, 2)
    result = asking.delta_result(m, F(3, 2 * 10**6), on(half - F(1, 5 * m), half + F(1, 5 * m)), 12)
    assert float(result.delta.upper) == pytest.approx(2 * stats.norm.sf(3), rel=1e-5)


def test_models_cap_delta_at_one():
    result = asking.delta_result(10, F(1, 10), on(0, "0.3", models=100), 12)
    assert (result.delta.exact, result.holds) == (1, False)


def test_limits(monkeypatch):
    with pytest.raises(LimitError, match="too small"):
        asking.size_result(F(1, 10**10), F(1, 20), on(0, "0.1"))
    monkeypatch.setattr(caps, "MAX_RANGE_BLOCKS", 10)
    with pytest.raises(UndecidedError, match="10 blocks"):
        asking.size_result(F(1, 100), F(1, 20), on(0, "0.1"))


def test_a_walk_agrees_with_the_definition():
    rng, seen = random.Random(5), set()
    for _ in range(60):
        low = F(rng.randint(1, 19), 20)
        high = low + rng.choice((0, 0, F(1, 40), F(1, 500)))
        statement = on(low, high, sides=rng.choice((1, 2)), inclusive=rng.random() < 0.5)
        first, epsilon = rng.randint(1, 8), F(rng.randint(1, 8), 20)
        tie = oracle.worst_case(first + 4, epsilon, *defined(statement))[0]
        delta = tie if 0 < tie < 1 else F(1, 10)
        for m, verdict in enumerate(range_sizes.verdicts(first, first + 9, epsilon, delta, statement), first):
            assert verdict in (None, oracle.holds(m, epsilon, delta, *defined(statement)))
            if low == high and verdict is None:
                assert oracle.worst_case(m, epsilon, *defined(statement))[0] == delta
            seen.add((low == high, verdict))
    assert len(seen) == 6


@pytest.mark.parametrize("width", [0, F(1, 10**13)])
def test_a_narrow_range_takes_few_blocks(width, monkeypatch):
    monkeypatch.setattr(caps, "MAX_RANGE_BLOCKS", 600)
    epsilon, delta, statement = F("1e-4"), F("0.05"), on("0.123456", F("0.123456") + width)
    result = asking.size_result(epsilon, delta, statement)
    for m in (result.least, result.safe_from):
        assert decide(m, epsilon, delta, statement).holds and not decide(m - 1, epsilon, delta, statement).holds


@pytest.mark.parametrize("c", [F(1, 3), F(17, 50), F(2, 3), F(67, 100), F(1, 100), F(1)])
def test_the_flat_step_encloses_the_step_in_rationals(c):
    m = 60
    profile = Profile(m, c / m, Statement(sides=1))
    h = [oracle.probability(range(k + 1), m, (k + c) / m) for k in range(profile.last + 1)]
    for k in range(profile.last):
        s = k + c
        integral = 60 * (h[k + 1] - h[k]) * s * (m - s) / (m + 1) / oracle.probability([k + 1], m, s / m)
        for first, last in ((k, k + 1), (max(0, k - 2), min(profile.last, k + 3))):
            with working_precision(100):
                assert steps.step_integral(profile, first, last).contains(ball(integral))
    for first, last in ((0, profile.last), (5, 40), (20, 21), (30, 30)):
        found = peak.flat_candidates(profile, first, last)
        assert max(h[k] for k in found) == max(h[first : last + 1]) and len(found) <= 12


@pytest.mark.parametrize(("low", "c"), [(0, math.log(2)), ("1e-12", 2 / 3)])
def test_epsilon_where_the_peak_is_flat(low, c):
    found = asking.epsilon_result(10**18, F(1, 2), on(low, "0.1", sides=1), 12).epsilon
    assert found.spans_at_most(1) and float(found.upper * 10**18) == pytest.approx(c, rel=1e-6)


def test_a_range_in_two_parts_is_not_proved_below_its_worst_case():
    rng, proved = random.Random(6), 0
    for _ in range(60):
        first = rng.randint(3, 9)
        epsilon = F(rng.randint(1, 19), 20 * first)
        low = rng.choice((F(rng.randint(0, 20), 50), epsilon + F(1, 1000)))  # just past a cut, A is often the worst p
        statement = on(low, low + F(1, 2), sides=1)
        worst = max(oracle.worst_case(m, epsilon, *defined(statement))[0] for m in (first, first + 1))
        assert not BlockTests(epsilon, worst - TINY, statement)._hold_in_two_parts(first, first + 1)
        proved += BlockTests(epsilon, (1 + worst) / 2, statement)._hold_in_two_parts(first, first + 1)
    assert proved


def test_the_flat_step_leaves_room_for_taylors_remainder():
    # The range of x hides this remainder from a test of containment. Here Λ = 9/2, and N₀ enters as (c − 1)π N₀.
    m, c = 60, F(1, 3)
    room = 20 * (1 - c) * (m - c) / (m + 1) * 4.5**2 * math.exp(4.5) / 2
    assert room < 2 * steps.step_integral(Profile(m, c / m, Statement(sides=1)), 0, 1).rad() < 2 * room
