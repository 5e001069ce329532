"""Each rule for a block of m or of k, with δ at the block's own extreme.

With a round δ, a rule that is slightly false still gives the right verdict. Here it has no room.
"""

import random
from fractions import Fraction as F
from functools import cache
from itertools import pairwise, product

import oracle
import pytest
from flint import arb

from rigorous import UndecidedError, caps
from rigorous.arithmetic.balls import ball
from rigorous.arithmetic.precision import working_precision
from rigorous.holdout import peak, range_blocks, range_sizes, sizes
from rigorous.holdout.profile import Profile
from rigorous.holdout.range_blocks import BlockTests
from rigorous.holdout.statement import Statement

HAIR = F(1, 10**60)
REFUTING = ("_fail_by_scale", "_fail_at_one_p", "_fail_by_order", "all_fail")
CONFIRMING = ("_hold_by_order", "all_hold")
ONE_SIDED = ("_hold_by_gap", "_hold_by_drift", "_hold_in_two_parts")

worst_case = cache(oracle.worst_case)


def greatest_failing_delta(m, epsilon, sides, inclusive, *ends):
    supremum, attained = worst_case(m, epsilon, sides, inclusive, *ends)
    return supremum if attained else supremum * (1 - HAIR)


def least_holding_delta(m, epsilon, sides, inclusive, *ends):
    supremum, attained = worst_case(m, epsilon, sides, inclusive, *ends)
    return supremum * (1 + HAIR) if attained else supremum


def random_block(rng):
    first = rng.randint(1, 9)
    last = first + rng.choice((0, 1, 1, 1, 2, 4))
    epsilon = F(rng.randint(1, rng.choice((12, 12, 30))), 12 * rng.choice((first, last)))
    cut = F(rng.randint(0, first), rng.choice((first, last))) + rng.choice((1, -1)) * epsilon
    low = min(F(1), max(F(0), rng.choice((F(0), F(rng.randint(0, 20), 20), cut, cut + F(1, 1000)))))
    high = min(F(1), low + rng.choice((0, F(1, 50), F(1, 10), F(1, 4), F(1, 2))))
    low, high = (1 - high, 1 - low) if rng.random() < 0.3 else (low, high)
    return first, last, epsilon, rng.choice((1, 2)), rng.random() < 0.5, low, high


def check_range_rules(first, last, epsilon, sides, inclusive, low, high):
    question = F(epsilon), sides, inclusive, F(low), F(high)
    statement = Statement(sides=sides, inclusive=inclusive, error_range=question[3:])
    one_fails = max(greatest_failing_delta(m, *question) for m in range(first, last + 1))
    one_holds = min(least_holding_delta(m, *question) for m in range(first, last + 1))
    if 0 < one_fails < 1:
        tests = BlockTests(F(epsilon), one_fails, statement)
        for rule in CONFIRMING + ONE_SIDED * (tests.statement.sides == 1):
            assert not getattr(tests, rule)(first, last), rule
    if one_holds < 1:
        tests = BlockTests(F(epsilon), one_holds or HAIR, statement)
        for rule in REFUTING:
            assert not getattr(tests, rule)(first, last), rule


def test_no_rule_on_a_range_passes_over_the_one_exception():
    rng = random.Random(1)
    for _ in range(60):
        check_range_rules(*random_block(rng))


# On each of these blocks, a rule is false without the part that is named.
SHARP_BLOCKS = {
    "mε ≥ 1 to scale": (3, 5, "1/36", 1, True, "31/180", "19/45"),
    "mε ≥ 1 at the first m": (2, 3, "1/3", 1, False, "2503/3000", 1),
    "the widened range": (7, 8, "17/96", 1, False, "62959/84000", "64639/84000"),
    "the narrowed range": (3, 4, "5/12", 2, False, "1003/3000", "1003/3000"),
    "a narrowed range that is not empty": (6, 7, "2/7", 1, False, "9/20", "9/20"),
    "the last m's distance from the mean": (5, 7, "1/4", 1, False, "23/28", "23/28"),
    "the drift upward": (12, 13, "5/24", 1, False, "33/200", "29/100"),
    "the drift in two parts": (7, 7, "1/6", 1, False, "11/42", "16/21"),
    "a lower tail of one count at one p": (2, 3, "4/9", 2, True, "5/9", "29/36"),
}


@pytest.mark.parametrize("part", SHARP_BLOCKS)
def test_a_rule_on_a_range_where_it_needs(part):
    check_range_rules(*SHARP_BLOCKS[part])


def test_the_drift_reaches_every_cut_that_its_proof_names(monkeypatch):
    """Its margins are wider than small blocks need, so this follows each tail down the sizes as the proof does."""
    asked, rng = [], random.Random(2)
    monkeypatch.setattr(range_blocks, "_holds", lambda *question: asked.append(question[-1]))
    for _ in range(300):
        first, last, epsilon, _, inclusive, low, high = random_block(rng)
        asked.clear()
        statement = Statement(sides=1, inclusive=inclusive, error_range=(low, high))
        BlockTests(epsilon, F(1, 2), statement)._hold_by_drift(first, last)
        for m, p in product(range(first, last + 1), (low, high)):
            k = max(oracle.failing_counts(m, epsilon, p, 1, inclusive), default=-1)
            if 0 <= k < m * (1 - epsilon):
                for size in range(m, first, -1):
                    k -= F(k, size) > (1 - epsilon) / 2
                (drifted,) = asked
                assert drifted.inclusive and drifted.error_range[0] <= F(k, first) + epsilon <= drifted.error_range[1]


@pytest.mark.parametrize(
    ("rule", "part", "unproved"),
    [
        ("_hold_in_two_parts", "BlockTests._hold_by_gap", False),
        ("_hold_in_two_parts", "BlockTests._hold_by_drift", False),
        ("_fail_at_one_p", "_floor", arb(0)),
    ],
)
def test_a_rule_needs_each_of_its_parts(rule, part, unproved, monkeypatch):
    """No block is known on which these rules are false without the part, but their proofs use it."""
    statement = Statement(sides=1, error_range=(F(1, 10), F(1, 2)))
    proves = getattr(BlockTests(F(1, 50), F(9, 10) if "hold" in rule else F(1, 100), statement), rule)
    assert proves(20, 21)
    monkeypatch.setattr(f"{range_blocks.__name__}.{part}", lambda *_: unproved)
    assert not proves(20, 21)


def test_a_gap_that_is_used_up_proves_nothing():
    tests = BlockTests(F(1, 20), F(99, 100), Statement(sides=1, error_range=(F(2, 5), F(1, 2))))
    assert [tests._hold_by_gap(20, last) for last in (21, 22, 23)] == [True, False, False]


@pytest.mark.parametrize("c", ["1/10", "1/2", "1", "5/2"])
def test_the_floor_of_h_is_its_least_value(c, monkeypatch):
    m = 14
    profile = Profile(m, F(c) / m, Statement(sides=1))
    h = exact_h(profile, F(c))
    with working_precision(80):
        for first, last in ((0, profile.last), (1, 4), (2, 9), (7, profile.last)):
            assert abs(range_blocks._floor(profile, first, last, 60) - ball(min(h[first : last + 1]))) < 1e-15
        monkeypatch.setattr(range_blocks, "_SIGN_TESTS", 0)
        assert range_blocks._floor(profile, 0, profile.last, 60) < ball(min(h))


conventions = pytest.mark.parametrize(("sides", "inclusive"), list(product((1, 2), (False, True))))


@pytest.mark.parametrize("inclusive", [False, True])
@pytest.mark.parametrize("epsilon", [F(1, 7), F(1, 4), F(2, 5)], ids=str)
def test_no_witness_refutes_a_block_in_which_one_size_holds(epsilon, inclusive):
    for first, length in product(range(1, 11), (1, 2, 4)):
        delta = min(least_holding_delta(m, epsilon, 2, inclusive) for m in range(first, first + length))
        if delta < 1:
            assert (
                sizes._block_witness(first, first + length - 1, epsilon, delta, Statement(inclusive=inclusive)) is None
            )


@pytest.mark.parametrize("inclusive", [False, True])
@pytest.mark.parametrize("epsilon", [F(1, 7), F(1, 4), F(2, 5)], ids=str)
def test_blocks_of_sizes_stop_at_the_one_exception(epsilon, inclusive, monkeypatch):
    statement, horizon = Statement(inclusive=inclusive), 13
    for m in range(2, 11):
        delta = least_holding_delta(m, epsilon, 2, inclusive)
        if delta < 1:
            monkeypatch.setattr(sizes, "tooth_start", lambda *_: 50)  # blocks far too long are proposed
            first = min(n for n in range(1, m + 1) if least_holding_delta(n, epsilon, 2, inclusive) <= delta)
            assert sizes.least_size(epsilon, delta, statement) == first
        delta = greatest_failing_delta(m, epsilon, 2, inclusive)
        if delta < 1:
            monkeypatch.setattr(sizes, "tooth_start", lambda *_: 1)
            last = max(n for n in range(m, horizon) if greatest_failing_delta(n, epsilon, 2, inclusive) >= delta)
            blocks = sizes.confirmed_sizes(epsilon, delta, statement, 1, horizon)
            assert min((block.first for block in blocks), default=horizon) == last + 1


def test_a_size_with_no_quick_witness_is_decided_in_full(monkeypatch):
    monkeypatch.setattr(sizes, "_block_witness", lambda *_: None)
    epsilon, delta = F(1, 4), F(1, 4)
    first = next(m for m in range(1, 20) if least_holding_delta(m, epsilon, 2, False) <= delta)
    assert sizes.least_size(epsilon, delta, Statement()) == first > 1


@conventions
@pytest.mark.parametrize("ends", [None, "0 1/2", "1/2 1", "0 1/4", "2/5 1/2", "1/50 1/50", "19/20 19/20"])
def test_a_size_is_found_at_its_own_extreme(ends, sides, inclusive):
    ends = tuple(map(F, ends.split())) if ends else ()
    epsilon, statement = F(1, 4), Statement(sides=sides, inclusive=inclusive, error_range=ends or None)
    for m in (3, 4, 7):
        delta = least_holding_delta(m, epsilon, sides, inclusive, *ends)
        if 0 < delta < 1:
            holding = (n for n in range(1, m + 1) if least_holding_delta(n, epsilon, sides, inclusive, *ends) <= delta)
            assert sizes.least_size(epsilon, delta, statement) == min(holding)
        delta = greatest_failing_delta(m, epsilon, sides, inclusive, *ends)
        if 0 < delta < 1:
            assert range_sizes.chernoff_size(epsilon, delta, statement) > m
            assert sizes.safe_size(epsilon, delta, statement, sizes.least_size(epsilon, delta, statement)) > m


def exact_h(profile, c):
    m, w = profile.m, profile.w
    return [oracle.probability([*range(k + 1), *range(k + w, m + 1)], m, (k + c) / m) for k in range(profile.last + 1)]


@cache
def profiles():
    found = []
    for m, c, sides in product((7, 16), ("1/3", "2/5", "1/2", "2/3", "9/10", "1", "7/4", "3"), (1, 2)):
        profile = Profile(m, F(c) / m, Statement(sides=sides))
        if not profile.always_fails:
            found.append((profile, exact_h(profile, F(c))))
    return found


@pytest.mark.parametrize("bits", [3, 60])
def test_no_block_of_k_stays_below_its_own_peak(bits):
    for profile, h in profiles():
        edge = profile.m - profile.w + 1
        for first, last in product(range(0, profile.last, 2), {profile.last, profile.last // 2, edge}):
            if first + 2 <= last <= profile.last and not (profile.c < 1 and first < edge < last):
                with working_precision(80):
                    level = ball(max(h[first : last + 1]))
                with working_precision(bits):
                    assert not peak._stays_below(profile, bits, first, last, first, level)


@pytest.mark.parametrize("epsilon", [F(1, 40), F(1, 4)])
def test_no_block_stays_below_a_level_that_may_be_zero(epsilon):
    assert not peak._stays_below(Profile(20, epsilon, Statement(sides=1)), 60, 3, 6, 3, arb(50, 50))


@pytest.mark.parametrize(("m", "c"), [(20, 1), (20, 3), (40, 8), (12, 4)])
def test_chernoffs_ceiling_is_above_the_bound_at_each_k(m, c):
    """The bound is well above h, so h itself would hide a missing term."""

    def chernoff(count, k):
        p = F(k + c, m)
        return (p * m / (count or 1)) ** count * ((1 - p) * m / (m - count or 1)) ** (m - count) if count <= m else 0

    profile = Profile(m, F(c, m), Statement())
    for first, length, towards in product(range(profile.last - 1), (2, 6), (0, m)):
        last = min(first + length, profile.last)
        with working_precision(60):
            ceiling = peak.chernoff_ceiling(profile, first, last, towards)
            assert ceiling > ball(max(chernoff(k, k) + chernoff(k + profile.w, k) for k in range(first, last + 1)))


@pytest.mark.parametrize("guess", [min, max])
def test_each_block_of_a_cover_has_its_shape(guess, monkeypatch):
    monkeypatch.setattr(peak, "guess_peak", lambda _, first, last: guess(first, last))
    for profile, h in profiles():
        for first, last, shape in peak.cover(profile, 60, 0, profile.last):
            steps = [after - before for before, after in pairwise(h[first : last + 1])]
            shapes = {"rising": min(steps) > 0, "falling": max(steps) < 0, "open": len(steps) == 1}
            assert shapes.get(shape, max(h[first : last + 1]) < max(h))
            assert not first < profile.m - profile.w + 1 < last


def test_a_step_with_no_proved_sign_keeps_both_its_ends(monkeypatch):
    monkeypatch.setattr(peak, "step_sign", lambda *_: None)
    monkeypatch.setattr(peak, "step_integral", lambda *_: arb(0, 1))
    profile = Profile(7, F(1, 21), Statement(sides=1))
    assert peak.candidates(profile, 60, 2, 3) == [2, 3]
    assert peak.flat_candidates(profile, 2, 5) == [2, 3, 4, 5]
    monkeypatch.setattr(caps, "MAX_BLOCKS", 2)
    with pytest.raises(UndecidedError):
        peak.flat_candidates(profile, 2, 5)


def test_flat_candidates_hold_the_peak():
    for profile, h in profiles():
        if profile.w > profile.m and profile.c <= 1:
            for first, last in ((0, profile.last), (2, 5)):
                assert max(h[k] for k in peak.flat_candidates(profile, first, last)) == max(h[first : last + 1])
