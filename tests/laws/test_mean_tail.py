import math
import pickle
import random
from collections import Counter
from fractions import Fraction

import mpmath
import pytest
from flint import acb, arb, fmpq

from rigorous import InputError, LimitError, binomial_tail, caps
from rigorous.arithmetic.balls import to_fmpq
from rigorous.arithmetic.precision import working_precision
from rigorous.laws import waves
from rigorous.laws.beta import BetaLaw
from rigorous.laws.characteristic import UserLaw
from rigorous.laws.finite import FiniteLaw
from rigorous.laws.law import Outline
from rigorous.laws.theorem_5_1 import Envelope, paper_bracket
from rigorous.laws.waves import WaveSum
from rigorous.questions.mean_tail import METHODS, mean_tail

PAPER = {"method": "paper", "lambda_": "1/100", "terms": 200}


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(caps, "MAX_SERIES_WORK", 20_000)


def irwin_hall(m, epsilon):
    x = m * (Fraction(1, 2) - epsilon)
    return sum((-1) ** k * math.comb(m, k) * (x - k) ** m for k in range(math.ceil(x))) / Fraction(math.factorial(m))


def convolved(points, m, epsilon, below, strict):
    sums = {-m * sum(value * weight for value, weight in points.items()): Fraction(1)}
    for _ in range(m):
        before, sums = sums, Counter()
        for total, mass in before.items():
            for value, weight in points.items():
                sums[total + value] += mass * weight
    gaps = {(-total if below else total) / m - epsilon: mass for total, mass in sums.items()}
    return sum(mass for gap, mass in gaps.items() if gap > 0 or (gap == 0 and not strict))


def random_question(seed):
    """Half of the levels fall on an atom."""
    rng = random.Random(seed)
    grid, m = rng.choice([2, 5, 12, 40]), rng.randint(1, 9)
    counts = {Fraction(rng.randint(0, grid), grid): rng.randint(1, 9) for _ in range(rng.randint(1, 5))}
    points = {value: Fraction(count, sum(counts.values())) for value, count in counts.items()}
    atom = sum(rng.choices(list(points), k=m)) / m - sum(value * weight for value, weight in points.items())
    epsilon = abs(atom) if seed % 2 else Fraction(rng.randint(0, 30), 100)
    return points, m, epsilon, atom < 0, rng.random() < 0.5


def width(result):
    return Fraction(result.probability.up()) - Fraction(result.probability.down())


def uniform(t):
    return (acb(0, t).exp() - 1) / acb(0, t)


def function_of(points):
    return lambda t: sum(acb(0, t * to_fmpq(value)).exp() * to_fmpq(weight) for value, weight in points.items())


@pytest.mark.parametrize("m", [3, 4, 10, 57, 300])
@pytest.mark.parametrize("tolerance", [Fraction(1, 3), Fraction(1, 1000), Fraction(1, 10**9)])
def test_uniform_series_encloses_irwin_hall(m, tolerance):
    for epsilon in (Fraction(0), Fraction(1, 50), Fraction(1, 10), Fraction(2, 5)):
        result = mean_tail("uniform", m, epsilon, method="fourier", tolerance=tolerance, below=m % 2 == 1)
        assert irwin_hall(m, epsilon) in result.probability
        assert irwin_hall(m, epsilon) in mean_tail("uniform", m, epsilon, method="exact").probability
        assert result.tolerance_met and width(result) <= tolerance


def test_digits_rise_with_the_tolerance():
    result = mean_tail("uniform", 200, "1/100", method="fourier", tolerance="1e-100", digits=3)
    assert irwin_hall(200, Fraction(1, 100)) in result.probability
    assert width(result) <= Fraction(1, 10**100)


@pytest.mark.parametrize("m", [10**6, 10**18])
def test_large_uniform_samples_follow_edgeworth(m):
    result, z = mean_tail("uniform", m, Fraction(1, 2 * math.isqrt(m))), math.sqrt(3)
    expected = mpmath.ncdf(-z) - mpmath.npdf(z) * (z**3 - 3 * z) / (20 * m)
    assert str(expected) in result.probability
    assert width(result) <= 1e-9


@pytest.mark.parametrize("seed", range(40))
def test_every_route_encloses_the_convolution(seed, small_budget):
    points, m, epsilon, below, strict = random_question(seed)
    truth = convolved(points, m, epsilon, below, strict)

    def ask(law=points, **options):
        result = mean_tail(law, m, epsilon, below=below, strict=strict, **options)
        assert truth in result.probability
        return result

    assert ask().probability.exact == truth
    assert width(ask(method="fourier")) <= 1e-9
    ask(method="fourier", tolerance="0.5")
    ask(method="hoeffding")
    rng = random.Random(seed)
    envelope = {"lambda_": Fraction(rng.randint(1, 50), 100), "alpha": Fraction(rng.randint(1, 50), 100), "terms": seed}
    ask(method="paper", **envelope)
    ask(function_of(points), method="paper", **envelope)
    ask(function_of(points), tolerance="1e-3")


@pytest.mark.parametrize("seed", range(12))
def test_smoothed_series_closes_on_both_sides_of_an_atom(seed):
    points, m, epsilon, _, _ = random_question(seed)
    points = {**{value: weight / 2 for value, weight in points.items()}, Fraction(1, 3): Fraction(1, 2)}
    least, most = (to_fmpq(convolved(points, m, epsilon, False, strict)) for strict in (True, False))
    for bracket in waves.smoothed_brackets(FiniteLaw.of(points.items()), m, epsilon, Fraction(1, 50)):
        assert bracket.lower.lower() < least and bracket.upper.upper() > most
        if bracket.upper - bracket.lower < most - least + fmpq(1, 20):
            return
    pytest.fail("the bracket did not close")


@pytest.mark.parametrize("m", [10**4, 10**12])
@pytest.mark.parametrize("strict", [False, True])
def test_lattice_series_agrees_with_the_binomial_kernel(m, strict):
    # X is Bin(2, 1/3)/2, and the level is an atom.
    k = 2 * m // 3 + math.isqrt(m)
    epsilon = Fraction(k, 2 * m) - Fraction(1, 3)
    result = mean_tail("points:0=4/9,1/2=4/9,1=1/9", m, epsilon, strict=strict, method="fourier", tolerance="1e-15")
    assert binomial_tail(k + strict, 2 * m, "1/3", upper=True, digits=30).probability.lower in result.probability
    assert width(result) <= 1e-15


def test_a_later_peak_of_the_characteristic_function_is_not_skipped():
    # Nearly every sample lies on a coarser lattice, so |φ| comes back near 1 many times.
    points = {0: Fraction(1, 2), Fraction(1, 37): Fraction(1, 10**4), 1: Fraction(4999, 10**4)}
    exact = mean_tail(points, 200, "0.02", method="exact", digits=30).probability
    series = mean_tail(points, 200, "0.02", method="fourier")
    assert exact.lower in series.probability and series.tolerance_met


def test_crowded_lattice_has_the_same_characteristic_function():
    rng = random.Random(0)
    values = {Fraction(rng.randint(20, 300), 300) for _ in range(200)}
    law = FiniteLaw.of((value, Fraction(1, len(values))) for value in values)
    assert law.cost < len(law.values)
    plain = function_of(dict(law.points))(arb.pi() * fmpq(1234, 7))
    assert abs(law.characteristic(fmpq(1234, 7)) - plain) < 1e-11


@pytest.mark.parametrize("bits", [2, 8, 20])
def test_low_precision_loses_width_and_never_the_truth(bits, monkeypatch, small_budget):
    monkeypatch.setattr(waves, "_bits", lambda *_: bits)
    assert irwin_hall(10, Fraction(1, 10)) in mean_tail("uniform", 10, "0.1", method="fourier").probability
    points, m, epsilon, below, strict = random_question(5)
    result = mean_tail(points, m, epsilon, below=below, strict=strict, method="fourier")
    assert convolved(points, m, epsilon, below, strict) in result.probability


@pytest.mark.parametrize("p", [Fraction(1, 10), Fraction(9, 10)])
def test_a_period_that_is_too_short_loses_width_and_never_the_truth(p, monkeypatch):
    monkeypatch.setattr(waves, "_half_period", lambda *_: Fraction(1, 4))
    law = FiniteLaw.of([(0, 1 - p), (1, p)])
    bracket = next(waves.smoothed_brackets(law, 1, Fraction(0), Fraction(1, 100)))
    assert bracket.lower < to_fmpq(p) < bracket.upper


@pytest.mark.parametrize("mean", [Fraction(9, 20), Fraction(11, 20)])
def test_an_uncertain_mean_widens_the_bracket(mean):
    law = UserLaw(uniform, None, Outline(Fraction(0), Fraction(1), mean, Fraction(1, 12), Fraction(1, 20)))
    truth, epsilon = to_fmpq(irwin_hall(10, Fraction(1, 20))), Fraction(1, 20)
    envelope = Envelope(Fraction(1, 100), 200, Fraction(1, 100), Fraction(13, 1000))
    smoothed, _ = waves._smoothed_bracket(law, 10, epsilon, Fraction(1, 100), Fraction(1, 1000), 10**6)
    for bracket in (smoothed, paper_bracket(law, 10, epsilon, envelope)):
        assert bracket.lower < truth < bracket.upper


def test_skipped_terms_stay_within_their_allowance():
    wave = WaveSum(BetaLaw(Fraction(2), Fraction(3)), 50, Fraction(3), [Fraction(1, 2)])
    (loose,), _ = wave.up_to(500, lambda n: 1 / arb(n), Fraction(1, 10), 10**9)
    (tight,), _ = wave.up_to(500, lambda n: 1 / arb(n), Fraction(1, 10**12), 10**9)
    assert loose.contains(tight) and not tight.contains(loose.mid())


@pytest.mark.parametrize(("a", "b", "m"), [(2, 5, 3), (1, 4, 6), (7, 2, 25), (30, 30, 4)])
@pytest.mark.parametrize("below", [False, True])
def test_beta_series_agrees_with_the_piecewise_polynomial(a, b, m, below):
    exact = mean_tail(f"beta:{a},{b}", m, "0.03", below=below, method="exact", digits=30)
    series = mean_tail(f"beta:{a},{b}", m, "0.03", below=below, method="fourier")
    assert exact.probability.lower in series.probability and series.tolerance_met


def test_beta_with_fractional_shapes_agrees_with_quadrature():
    a, b, level = 2.5, 3.5, mpmath.mpf(5) / 12 + 0.1

    def survival(x):
        return mpmath.betainc(a, b, x, 1, regularized=True)

    def integrand(x):
        return x ** (a - 1) * (1 - x) ** (b - 1) / mpmath.beta(a, b) * survival(2 * level - x)

    pair = mean_tail("beta:2.5,3.5", 2, "0.1")
    assert str(mpmath.quad(integrand, [2 * level - 1, 1])) in pair.probability and pair.tolerance_met
    assert float(mean_tail("beta:2.5,3.5", 1, "0.1").probability.lower) == pytest.approx(float(survival(level)), 1e-11)


@pytest.mark.parametrize("shapes", [("1/10", "1/3"), ("1/2", "7"), ("1", "1"), ("5/2", "3"), ("40", "2")])
def test_beta_decay_bounds_the_characteristic_function(shapes):
    law = BetaLaw(*map(Fraction, shapes))
    with working_precision(80):
        for start in (7, 20, 300):
            bound, power = law.decay(fmpq(start))
            for turns in (fmpq(start * j, 7) for j in range(7, 70, 3)):
                assert not abs(law.characteristic(turns)) > bound * arb(start / turns) ** arb(to_fmpq(power))
                assert law.characteristic(turns).rad() < 1e-20


def test_own_characteristic_function(small_budget):
    truth = irwin_hall(10, Fraction(1, 10))
    sharp = mean_tail(uniform, 10, "0.1", decay=(2, 1), below=True)
    assert truth in sharp.probability and sharp.tolerance_met and "1/2" in sharp.mean
    assert "Assumes" in sharp.to_text()
    assert pickle.loads(pickle.dumps(sharp)) == sharp
    blunt = mean_tail(uniform, 10, "0.1")
    assert truth in blunt.probability and not blunt.tolerance_met and width(blunt) < 0.2


def test_a_function_with_wide_balls_gives_a_wide_bracket(small_budget):
    result = mean_tail(lambda t: uniform(t) + acb(arb(0, 1e-9), arb(0, 1e-9)), 10, "0.1", decay=(2, 1))
    assert irwin_hall(10, Fraction(1, 10)) in result.probability
    assert not result.tolerance_met and width(result) < 1e-3


@pytest.mark.parametrize(
    ("function", "decay", "cause"),
    [
        (lambda t: 0.5, None, "must return an acb"),
        (lambda t: 2 * uniform(t), None, "modulus"),
        (lambda t: (-t * t / 2).exp(), None, "near 0"),
        (lambda t: uniform(2 * t), None, "near 0"),
        (uniform, ("1/2", 1), "decay bound"),
        (uniform, 2, "pair"),
    ],
)
def test_contradictions_in_a_function_are_named(function, decay, cause):
    with pytest.raises(InputError, match=cause):
        mean_tail(function, 10, "0.1", decay=decay)


@pytest.mark.parametrize("method", METHODS)
def test_the_counterexample_encloses_zero_by_every_method(method):
    assert 0 in mean_tail("bernoulli:3/4", 2, "7/8", **(PAPER if method == "paper" else {"method": method})).probability


def test_the_bracket_holds_where_the_printed_corrections_fail():
    envelope = Envelope(Fraction(1, 100), 200, Fraction(1, 100), Fraction("0.0126257"))
    question = FiniteLaw.bernoulli(Fraction(3, 4)), 2, Fraction(7, 8), envelope
    assert paper_bracket(*question).lower < 0


def test_the_papers_bracket_closes_as_lambda_n_grows():
    results = [
        mean_tail("uniform", 10, "0.1", method="paper", lambda_=lambda_, terms=terms)
        for lambda_, terms in (("1/100", 200), ("1/500", 5000))
    ]
    assert all(irwin_hall(10, Fraction(1, 10)) in result.probability for result in results)
    assert width(results[0]) < 0.08 and width(results[1]) < 0.016


def test_a_tail_with_a_huge_exponent_is_kept():
    result = mean_tail("bernoulli:1/2", 10**15, "0.4")
    assert result.tolerance_met and result.probability.lower > 0


def test_a_tail_too_small_to_write_still_meets_the_tolerance():
    result = mean_tail("bernoulli:0.01", 10**18, "0.9")
    assert (result.method, result.tolerance_met, result.probability.lower) == ("concentration", True, 0)
    assert result.probability.upper > 0
    with pytest.raises(LimitError, match="exponent"):
        mean_tail("bernoulli:0.01", 10**18, "0.9", method="exact")


def test_a_beta_law_with_its_mean_next_to_zero():
    # As a → 0 the tail at x = a/b is a (log(1/x) − H(b − 1)), with a relative error of about a.
    with mpmath.workdps(30):
        expected = mpmath.mpf("1e-1000") * (1003 * mpmath.log(10) - mpmath.harmonic(999))
        assert str(expected) in mean_tail("beta:1e-1000,1000", 1, 0).probability


def test_the_papers_terms_are_limited_by_their_real_cost():
    with pytest.raises(LimitError, match="terms must be at most"):
        mean_tail("beta:1000,999.5", 300, "0.01", method="paper", lambda_="1/100", terms=100_000)


def test_digits_stay_as_given_without_a_tolerance():
    assert mean_tail("uniform", 10, "0.1", method="hoeffding", digits=4).probability.up() == "0.8188"
    assert mean_tail("uniform", 10, "0.1", digits=4, **PAPER).digits == 4


def test_command_prints_the_answer(cli):
    ran = cli("mean-tail --law uniform --m 10 --epsilon 1/10 --format json")
    assert (ran.status, ran.json["probability"]["exact"]) == (0, "252023/1814400")
    ran = cli("mean-tail --law uniform --m 10 --epsilon 1/10 --method paper --lambda 0.01 --terms 200 --format latex")
    assert ran.status == 0 and r"\bar{X}" in ran.out


def test_a_missed_tolerance_prints_the_bracket_and_exits_3(cli, small_budget):
    ran = cli("mean-tail --law beta:1/2,1/2 --m 2 --epsilon 0 --format json")
    assert (ran.status, ran.json["tolerance_met"]) == (3, False)
    assert 0.499 < float(ran.json["probability"]["lower"]) < 0.5 < float(ran.json["probability"]["upper"]) < 0.501
    ran = cli("mean-tail --law uniform --m 10 --epsilon 0.1 --method hoeffding --tolerance 0.1")
    assert ran.status == 3 and "Warning" in ran.out


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"epsilon": "-0.1"}, InputError, "negative"),
        ({"tolerance": 0}, InputError, "tolerance"),
        ({"tolerance": "1e-101"}, LimitError, "tolerance"),
        ({"method": "paper"}, InputError, "needs lambda"),
        ({"terms": 5}, InputError, "method paper"),
        ({"method": "best"}, InputError, "method"),
        ({"decay": (2, 1)}, InputError, "decay"),
        ({"method": "exact", "m": 10**6}, LimitError, "too large"),
        ({"method": "exact", "law": "beta:0.5,1"}, InputError, "whole shapes"),
        ({**PAPER, "terms": 10**6, "law": "beta:1000,1000"}, LimitError, "terms"),
    ],
)
def test_bad_questions_are_named(options, error, cause):
    with pytest.raises(error, match=cause):
        mean_tail(**{"law": "uniform", "m": 10, "epsilon": "0.1", **options})


@pytest.mark.parametrize(
    ("law", "m", "epsilon", "options"),
    [
        ("beta:0.001,1000", 172, "0.05", {}),
        ("beta:1000,0.001", 172, "0.05", {"below": True}),
        ("beta:1/2,1000", 2, "0.05", {}),
        ("beta:1/100,50", 3, "0.1", {"tolerance": "0.01"}),
    ],
)
def test_a_series_that_cannot_meet_the_tolerance_is_not_summed_first(law, m, epsilon, options, monkeypatch):
    values, characteristic = [], BetaLaw.characteristic

    def counted(law, turns):
        values.append(turns)
        assert len(values) < 5000
        return characteristic(law, turns)

    monkeypatch.setattr(BetaLaw, "characteristic", counted)
    assert mean_tail(law, m, epsilon, **options).tolerance_met


@pytest.mark.parametrize(
    ("a", "b", "m", "epsilon"), [(1, 1, 10, "0.3"), (1, 30, 3, "0.2"), (5, 2, 6, "0.25"), (2, 3, 4, "0")]
)
def test_chernoffs_bound_for_a_beta_law_is_above_the_exact_tail_and_not_far(a, b, m, epsilon):
    law, epsilon = BetaLaw(Fraction(a), Fraction(b)), Fraction(epsilon)
    exact = law.at_least(m, law.outline.mean + epsilon)
    with working_precision(80):
        assert exact < law.excess_bound(m, epsilon) < 100 * exact
