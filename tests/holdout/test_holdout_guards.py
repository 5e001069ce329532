"""Guards of the 0-1 engine that random questions seldom need, each where the answer is false without it."""

from fractions import Fraction as F
from itertools import product

import oracle
import pytest
from flint import arb, fmpq

from rigorous import UndecidedError
from rigorous.arithmetic.balls import ball
from rigorous.arithmetic.precision import working_precision
from rigorous.holdout import audit, range_sizes, steps
from rigorous.holdout.infimum import infimum
from rigorous.holdout.points import point_at
from rigorous.holdout.profile import Profile
from rigorous.holdout.statement import Statement
from rigorous.holdout.worst_case import supremum


@pytest.mark.parametrize("c", [F(3, 4), F(5, 2)])
def test_the_integrals_enclose_each_step(c):
    m = 14
    profile = Profile(m, c / m, Statement())
    for k in range(profile.last):
        p, following = (k + c) / m, (k + 1 + c) / m
        rise = oracle.probability(range(k + 1, min(m + 1, k + profile.w)), m, p)
        rise -= oracle.probability(range(k + 2, min(m + 1, k + 1 + profile.w)), m, following)
        masses = [oracle.probability([j], m, p) for j in (k + 1, k + profile.w) if j <= m]
        with working_precision(80):
            total = sum(
                ball(mass) * part for mass, part in zip(masses, steps._integrals(profile, k, k + 1), strict=True)
            )
            assert total.contains(ball(rise * m * p * m * (1 - p) / (m + 1)))


@pytest.mark.parametrize(("upper", "proved"), [(-0.1, 1), (-1, None), (-10, -1)])
def test_two_tails_that_pull_apart_are_weighed_by_the_worse_ratio(upper, proved, monkeypatch):
    monkeypatch.setattr(steps, "_integrals", lambda *_: [arb(1), arb(upper)])
    monkeypatch.setattr(steps, "_log_mass_ratio", lambda *_: (arb(-1), arb(1)))
    assert steps.step_sign(Profile(20, F(1, 10), Statement()), 3, 6) == proved


def test_the_greatest_rise_adds_every_step(monkeypatch):
    monkeypatch.setattr(steps, "_integrals", lambda *_: [arb(1)])
    rise = steps.greatest_rise(Profile(20, F(1, 10), Statement(sides=1)), 3, 9)
    assert rise > ball(sum(F(21, (k + 2) * (18 - k)) for k in range(3, 9)))


@pytest.mark.parametrize("top", [fmpq(-2), fmpq(1, 2), fmpq(3)])
def test_the_range_of_a_quotient_is_that_of_its_corners(top):
    corners = [(top - v) / x for v, x in product((0, 1), (2, 5))]
    assert steps._quotient_range(top, fmpq(2), fmpq(5)) == (min(corners), max(corners))


@pytest.mark.parametrize("first", [10**4, 10**12 - 10**5])
def test_the_flat_step_of_a_block_holds_that_of_each_k(first):
    # At a small m the pivot's range would hide those of 1/s and 1/d.
    profile, last = Profile(10**12, F(1, 3 * 10**12), Statement(sides=1)), first + 90_000
    with working_precision(80):
        block = steps.step_integral(profile, first, last)
        assert all(block.overlaps(steps.step_integral(profile, k, k + 1)) for k in (first, last - 1))


def test_a_supremum_that_is_both_a_limit_and_a_value_does_not_hold():
    question = 2, F(1, 10), 1, False, F(1, 5), F(1)
    assert oracle.worst_case(*question) == (F(16, 25), True)
    found = supremum(2, F(1, 10), Statement(sides=1, error_range=question[4:]), 12)
    assert (found.delta.exact, found.holds) == (F(16, 25), False)


@pytest.mark.parametrize(("sides", "inclusive"), list(product((1, 2), (False, True))))
def test_a_count_exactly_epsilon_away_follows_the_statement(sides, inclusive):
    m, epsilon, p, statement = 10, F(1, 5), F(2, 5), Statement(sides=sides, inclusive=inclusive)
    truth = oracle.probability(oracle.failing_counts(m, epsilon, p, sides, inclusive), m, p)
    assert F(str(point_at(m, epsilon, statement, p).failure(m).exact())) == truth
    assert infimum(5, F(1, 7), statement, 4).holds == (not inclusive)


def test_an_infimum_at_a_jump_of_the_ranges_end_is_exact():
    m, p, delta = 80, F(1234, 10007), F(1, 20)
    found = infimum(m, delta, Statement(error_range=(p, p)), 6).epsilon.exact
    assert oracle.holds(m, found, delta, 2, False, p, p) and not oracle.holds(m, found, delta, 2, True, p, p)


def test_chernoffs_size_allows_for_the_variance_beyond_the_range():
    p, epsilon = F(1, 1000), F(1, 10)
    delta = oracle.worst_case(9, epsilon, 2, True, p, p)[0]
    assert range_sizes.chernoff_size(epsilon, delta, Statement(inclusive=True, error_range=(p, p))) > 9


def test_a_safe_from_that_is_undecided_leaves_the_cell_undecided(monkeypatch):
    def undecided(*_):
        raise UndecidedError("out of work")

    monkeypatch.setattr(audit, "safe_size", undecided)
    assert audit.judge(Statement(), audit.Claim(F(1, 20), F(1, 20), 390, 390)).verdict == "undecided"
