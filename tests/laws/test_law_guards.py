"""Guards and remainders for a known law, each where no other allowance can hide the lack of it."""

import math
from fractions import Fraction as F

import pytest
from flint import acb, arb, fmpq

from rigorous import Enclosure, InputError, caps, mean_tail
from rigorous.arithmetic.balls import ball
from rigorous.arithmetic.precision import working_precision
from rigorous.laws import characteristic, deviation, envelope, theorem_5_1, waves
from rigorous.laws.beta import BetaLaw
from rigorous.laws.characteristic import UserLaw
from rigorous.laws.finite import FiniteLaw
from rigorous.laws.law import Outline, excess_bound, hoeffding, shortfall_bound

HALF = F(1, 2)
UNIFORM = BetaLaw(F(1), F(1))
UNCERTAIN = Outline(F(0), F(1), HALF, F(1, 12), F(1, 10))


@pytest.fixture(autouse=True)
def precision():
    with working_precision(64):
        yield


def uniform(t):
    return (acb(0, t).exp() - 1) / acb(0, t)


@pytest.mark.parametrize("p", [F(1, 10), HALF, F(9, 10)])
@pytest.mark.parametrize("m", [1, 200])
def test_concentration_bounds_are_above_a_coins_tails(p, m):
    law = FiniteLaw.bernoulli(p)
    for gap in (F(-1, 2), F(0), F(1, 5), p, 1 - p):
        above, below = (law.deviation(m, gap, below=side).ball(60) for side in (False, True))
        assert not excess_bound(law.outline, m, gap) < above
        assert not shortfall_bound(law.outline, m, gap) < below
        assert gap < 0 or not hoeffding(m, gap) < above
    assert excess_bound(law.outline._replace(mean=p + F(1, 20), slack=F(1, 20)), 1, 1 - p) > ball(p)


def test_a_beta_laws_decay_is_above_the_integrals_on_both_rays():
    """With both shapes 3, each is 30 ∫ y² (1 + y²) exp(−ty) dy."""
    law = BetaLaw(F(3), F(3))
    for turns in (fmpq(1, 10), fmpq(1), fmpq(10)):
        t, decay = arb.pi() * turns, law.decay(turns)
        assert (decay is None and t < 1) or decay[0] > 60 * (2 / t**3 + 24 / t**5)


def test_a_wide_ball_gives_no_variance_that_is_too_small():
    law = UserLaw.of(lambda t: (9 + acb(0, t).exp()) / 10 + arb(0, 0.01), None)
    assert law.outline.variance >= F(9, 100)
    assert characteristic._above(arb(2) ** -600) > F(1, 2**600)


def test_a_value_that_is_not_finite_stands_for_any():
    value = UserLaw(lambda t: acb(arb.nan()), None, UNCERTAIN).characteristic(fmpq(1))
    assert all(value.contains(point) for point in (acb(1), acb(-1), acb(0, 1), acb(0, -1)))


def test_a_function_with_two_means_is_refused():
    with pytest.raises(InputError, match="near 0"):
        UserLaw.of(lambda t: acb(0, t * (2 if t > 0.01 else 3) / 10).exp(), None)


def test_routes_that_contradict_each_other_give_no_answer(monkeypatch):
    found = [deviation.Found(Enclosure.between(low, low + F(1, 4), 12), "fourier") for low in (0, HALF)]
    monkeypatch.setattr(deviation.Deviation, "_attempts", lambda *_: found)
    with pytest.raises(InputError, match="contradicts"):
        deviation.Deviation(UNIFORM, 3, F(0), False, 12).within(F(1, 100))


def test_the_tolerance_is_met_by_the_ends_as_printed():
    assert not deviation.is_within(Enclosure.between(HALF, F(501, 1000), 1), F(1, 100))


@pytest.mark.parametrize(("lambda_", "terms"), [(fmpq(1, 4), 20), (fmpq(1, 1000), 3)])
def test_the_curvature_is_above_the_second_derivative(lambda_, terms):
    width, odd = float(lambda_), range(1, 2 * terms + 2, 2)
    second = (sum(math.sin(math.pi * n * width) * math.sin(math.pi * n * j / 80) for n in odd) for j in range(41))
    assert envelope._Gap(lambda_, terms, lambda_)._curvature > 4 * max(map(abs, second)) / width


@pytest.mark.parametrize("given", [(HALF, 0, HALF), (F(1, 10), 3, F(3, 10))])
def test_a_coarse_search_for_beta_still_encloses_it(given):
    fine = envelope.least_beta(*given, 12)
    lambda_, alpha = (fmpq(str(width)) for width in given[::2])
    with working_precision(20):
        low, high = envelope._greatest(envelope._Gap(lambda_, given[1], alpha), fmpq(1, 2))
    assert F(str(low)) <= fine.upper and fine.lower <= F(str(high))


def test_a_target_just_below_beta_is_not_met():
    given = F(1, 10), 3, F(1, 10)
    assert not envelope._prober(F(envelope.least_beta(*given, 14).lower), lambda _: given)(0).passed
    with pytest.raises(InputError, match="more terms"):
        envelope.lambda_for(F(1, 1000), 1)


def test_a_power_of_a_ball_around_zero_holds_every_power():
    power = theorem_5_1.sample_characteristic(acb(arb(0, 0.5), arb(0, 0.5)), 3)
    assert power.contains(acb(0.5) ** 3) and power.contains(acb(0, 0.5) ** 3)


def test_the_papers_bracket_needs_beta_at_the_step():
    for strict in (False, True):
        found = mean_tail({HALF: 1}, 1, 0, strict=strict, method="paper", lambda_="0.1", terms=3).probability
        assert int(not strict) in found


def test_the_papers_lower_bound_is_corrected_by_the_lower_tail():
    assert 0 in mean_tail("bernoulli:0.9", 1, "0.2", method="paper", lambda_="0.1", alpha="1/4", terms=30).probability


def test_an_uncertain_mean_narrows_the_window(monkeypatch):
    """The level may be off by the slack, and the wave is shifted by as much again."""
    asked, alpha = [], F(1, 20)
    for module in (theorem_5_1, waves):
        monkeypatch.setattr(module, "excess_bound", lambda law, m, gap: asked.append(gap) or arb(0))
    monkeypatch.setattr(waves, "_half_period", lambda *_: 1 - 2 * alpha)  # so that the wave's half period is 1
    law = UserLaw(uniform, None, UNCERTAIN)
    theorem_5_1.paper_bracket(law, 1, F(0), theorem_5_1.Envelope(alpha, 0, alpha, HALF))
    waves._smoothed_bracket(law, 1, F(0), alpha, HALF, 10**6)
    assert asked == [1 - 2 * alpha - 2 * UNCERTAIN.slack] * 3


def holds(bracket, truth):
    return bracket.lower.lower() < truth < bracket.upper.upper()


@pytest.mark.parametrize("mean", [F(2, 5), F(3, 5)])
def test_an_uncertain_mean_widens_the_square_waves_bracket(mean):
    law = UserLaw(uniform, (F(2), F(1)), UNCERTAIN._replace(mean=mean))
    assert holds(waves.square_bracket(law, 10, F(0), F(1, 100)), fmpq(1, 2))


@pytest.mark.parametrize("epsilon", [F(-1, 5), F(-1, 20), F(1, 20), F(1, 5)])
def test_a_series_that_runs_out_of_work_is_true_or_absent(epsilon, monkeypatch):
    law, tolerance, squares = FiniteLaw.of((F(j, 2), F(1, 3)) for j in range(3)), F(1, 10**9), []
    for budget in (0, 30, 60, 120, 240):
        monkeypatch.setattr(caps, "MAX_SERIES_WORK", budget)
        lattice = waves.lattice_bracket(law, 20, epsilon, False, tolerance)
        assert lattice is None or holds(lattice, law.deviation(20, epsilon).exact())
        squares.append(waves.square_bracket(UNIFORM, 3, epsilon, tolerance))
        assert waves._smoothed_bracket(law, 2, epsilon, F(1, 100), tolerance, budget)[0] is None
    assert squares[0] is None and squares[-1] is not None
    assert all(holds(bracket, UNIFORM.at_least(3, HALF + epsilon)) for bracket in squares if bracket)


def test_a_term_with_a_wide_ball_is_not_skipped():
    law = UserLaw(lambda t: acb(arb(0, 1)), None, UNCERTAIN)
    assert waves.WaveSum(law, 1, F(1), [HALF])._negligible_run(0, 1, arb(0.5), arb(1)) == 0


def test_chernoffs_bound_for_a_beta_law_only_rises_at_a_low_precision():
    law = BetaLaw(F(2), F(3))
    with working_precision(16):
        rough = law.excess_bound(100, F(1, 5))
    assert rough > law.excess_bound(100, F(1, 5))
