import math
import pickle
from fractions import Fraction

import pytest

from rigorous import InputError, LimitError
from rigorous.laws import envelope
from rigorous.questions.fourier import fourier_constants


def test_command_gives_the_least_beta_and_the_closed_form(cli):
    found = cli("fourier --lambda 1/100 --terms 200 --format json").json
    assert round(float(found["beta"]["lower"]), 7) == round(float(found["beta"]["upper"]), 7) == 0.0126257
    assert float(found["closed_form_beta"]["upper"]) == pytest.approx(100 / (2 * math.pi**2 * 201))
    assert (found["alpha"]["exact"], found["lambda"], found["terms"]) == ("1/100", "0.01", 200)


def test_many_terms_give_half_the_closed_form():
    result = fourier_constants("1/100", 20_000)
    assert result.beta.spans_at_most(11)
    assert float(result.beta.upper / result.closed_form_beta.upper) == pytest.approx(0.5, 1e-3)


def test_one_term_by_hand():
    # f is (8/π²) sin πy, and α = ½ leaves the point y = ½ alone.
    assert float(fourier_constants("1/2", 0).beta.lower) == pytest.approx(0.5 - 4 / math.pi**2, 1e-11)


@pytest.mark.parametrize(
    "given",
    [
        {"beta": "0.01"},
        {"beta": "0.9"},
        {"beta": "0.003", "lambda_": "0.1"},
        {"beta": "0.003", "alpha": "0.05"},
        {"beta": "0.003", "lambda_": "0.02", "alpha": "0.1"},
        {"beta": "0.26", "lambda_": "0.02", "alpha": "0.01"},
        {"beta": "0.1", "lambda_": "1e-30", "alpha": "0.1"},
    ],
)
def test_terms_are_chosen_for_a_target(given):
    result, target = fourier_constants(**given), Fraction(given["beta"])
    assert result.beta.upper <= target
    assert (
        result.terms == 0 or fourier_constants(result.lambda_, result.terms - 1, result.alpha.exact).beta.lower > target
    )


@pytest.mark.parametrize(("target", "terms"), [("0.01", 300), ("0.001", 110), ("0.3", 0)])
def test_lambda_is_chosen_for_a_target(target, terms):
    assert 0.99 < Fraction(fourier_constants(beta=target, terms=terms).beta.upper) / Fraction(target) <= 1


def test_coefficients_are_listed_in_every_format(cli):
    result = fourier_constants("1/4", 2, "1/8", epsilon="3/8")
    assert pickle.loads(pickle.dumps(result)) == result
    first = result.coefficients[0]
    assert [
        float(value.lower) * math.pi**2 for value in (first.a_plus, first.b_plus, first.a_minus, first.b_minus)
    ] == (pytest.approx([4, -4, 0, -4 * math.sqrt(2)]))
    line = "fourier --lambda 1/4 --terms 2 --alpha 1/8 --epsilon 3/8 --digits 12 --format"
    assert len(cli(line, "json").json["coefficients"]) == 3
    for form in ("text", "latex", "csv", "markdown"):
        assert first.a_plus.down() in cli(line, form).out


@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        ({}, InputError, "give lambda and terms"),
        ({"lambda_": "0.6", "terms": 1}, InputError, "lambda must be at most 1/2"),
        ({"lambda_": "0.1", "terms": 1, "alpha": 0}, InputError, "alpha"),
        ({"lambda_": "0.1", "terms": -1}, InputError, "terms"),
        ({"lambda_": "0.1", "terms": "1e7"}, LimitError, "terms"),
        ({"lambda_": "0.1", "terms": "1e6", "digits": 200}, LimitError, "digits"),
        ({"lambda_": "0.1", "terms": "1e6", "epsilon": "0.1"}, LimitError, "listed"),
        ({"lambda_": "0.1", "terms": 1, "beta": "0.1"}, InputError, "leave out"),
        ({"lambda_": "0.1", "alpha": "0.05", "beta": "0.1"}, InputError, "raise alpha"),
        ({"terms": 1, "beta": "1e-6"}, InputError, "more terms"),
        ({"beta": "1e-12"}, LimitError, "raise lambda"),
    ],
)
def test_bad_parameters_are_named(given, error, cause):
    with pytest.raises(error, match=cause):
        fourier_constants(**given)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"beta": "2e-6"}, "no N up to"),
        ({"beta": "0.1", "lambda_": "1e-7"}, "no N up to"),
        ({"beta": "1e-5", "epsilon": "0.1"}, "listed for at most"),
        ({"beta": "1e-5", "digits": 100}, "digits must be"),
        ({"beta": "1e-4", "terms": 10**6, "digits": 30}, "digits must be"),
        ({"beta": "1e-8", "terms": 10**6}, "take more terms"),
    ],
)
def test_a_target_out_of_reach_is_refused_before_any_long_sum(given, message, monkeypatch):
    def short_sum(lambda_, terms, series=envelope.PartialSum):
        assert terms <= 1000
        return series(lambda_, terms)

    monkeypatch.setattr(envelope, "PartialSum", short_sum)
    with pytest.raises(InputError, match=message):
        fourier_constants(**given)


@pytest.mark.parametrize("lambda_", [Fraction(text) for text in ("1/2", "0.49", "1/4", "1/100", "1e-5")])
@pytest.mark.parametrize("terms", [0, 3, 40, 500])
def test_a_target_that_can_be_met_is_never_refused_early(lambda_, terms):
    for alpha in (lambda_ / 2, lambda_, min(2 * lambda_, Fraction(1, 2))):
        beta = Fraction(fourier_constants(lambda_, terms, alpha, digits=6).beta.upper)
        assert not any(envelope.needs_more_terms(beta, lambda_, most, alpha) for most in (terms, terms + 1, 3 * terms))


def test_the_early_refusal_is_tight():
    width = Fraction(1, 100)
    beta = Fraction(fourier_constants(width, 5000, digits=6).beta.lower)
    assert envelope.needs_more_terms(beta * Fraction(99, 100), width, 5000, width)
