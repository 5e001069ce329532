"""Gates, directions and defaults, as a CI job meets them."""

import random
from fractions import Fraction

import pytest
from oracle import probability

from rigorous import InputError, caps, compare_models, demonstration_size, error_bound, mean_bound, results_table


@pytest.mark.parametrize("errors", [0, 1, 5])
def test_a_planned_test_passes_its_gate_and_no_smaller_one_does(errors):
    m = demonstration_size("1%", errors=errors).least
    assert error_bound(errors, m, max_error="1%") and error_bound(correct=m - errors, m=m, min_score="99%")
    assert not error_bound(errors, m - 1, max_error="1%") and not error_bound(errors, m, max_error="1%", sides=2)


@pytest.mark.parametrize("digits", [1, 3, None])
def test_the_verdict_is_that_of_the_exact_tails_whatever_the_digits(digits):
    threshold, seen = Fraction(123, 1000), set()
    for errors in range(25):
        found = error_bound(errors, 90, max_error=threshold, digits=digits)
        assert found.passes == (probability(range(errors + 1), 90, threshold) <= Fraction(1, 20))
        assert found.refuted == (probability(range(errors, 91), 90, threshold) < Fraction(1, 20))
        seen.add((found.passes, found.refuted))
    assert len(seen) == 3


def test_a_threshold_next_to_the_limit_or_at_it():
    high = error_bound(3, 100, sides=1, digits=30).high
    assert error_bound(3, 100, max_error=high.upper, digits=2) and not error_bound(3, 100, max_error=high.lower)
    assert error_bound(0, 2, delta="1/4", max_error="1/2")
    assert not error_bound(0, 50, max_error=0).refuted and error_bound(1, 50, max_error=0).refuted


def test_a_margin_is_passed_refuted_or_not_yet_shown(cli):
    for only_b_wrong, status, word in (30, 0, "passed"), (60, 1, "not yet shown"), (120, 1, "refuted"):
        ran = cli(f"compare --m 2000 --only-a-wrong 30 --only-b-wrong {only_b_wrong} --margin 1.5%")
        assert (ran.status, ran.out.partition(":")[0]) == (status, word)


@pytest.mark.parametrize(
    ("line", "spellings"),
    [
        ("bound --accuracy 86.4% --m 1000 --plus-minus 0.3", ["0.3%", "30%"]),
        ("bound --accuracy 86.4% --m 1000 --plus-minus 0.03", ["0.03%", "3%"]),
        ("bound --errors 30 --m 1000 --plus-minus 0.3", ["0.3%", "30%"]),
        ("compare --m 900 --only-a-wrong 5 --only-b-wrong 90 --margin 0.5", ["0.5%", "50%"]),
    ],
)
def test_a_bare_margin_that_may_mean_points_is_refused_with_both_spellings(cli, line, spellings):
    ran = cli(line)
    assert ran.status == 2 and all(f"'{own}'" in ran.err for own in spellings)
    assert [cli(line.rpartition(" ")[0], own).status for own in spellings] == [1, 0]


def test_a_small_bare_margin_is_a_share():
    assert error_bound(30, 1000, plus_minus=0.02).plus_minus == Fraction(1, 50)


@pytest.mark.parametrize("line", ["bound --errors 3 --m 90", "compare --m 90 --only-a-wrong 1 --only-b-wrong 9"])
def test_the_confidence_is_95_percent_and_never_below_a_half(cli, line):
    assert "confidence 95%" in cli(line).out
    assert "--confidence 0.95" in cli(f"{line} --delta 0.95").err


def test_unnamed_values_have_no_direction():
    right = {"weak": [1] * 37 + [0] * 63, "strong": [1] * 52 + [0] * 48}
    for question in (compare_models, results_table, mean_bound):
        with pytest.raises(InputError, match="which way is better"):
            question(right)
    assert compare_models(right, higher_is_better=True).better == "strong"
    assert compare_models(right, lower_is_better=True).better == "weak"
    assert str(mean_bound(right["weak"])).startswith("true mean between")
    with pytest.raises(InputError, match="higher_is_better"):
        mean_bound(right["weak"], min_score=0.2)


def test_a_pair_counts_all_the_models_in_the_data():
    data = {f"m{i}": [1] * (50 + i) + [0] * (50 - i) for i in range(10)}
    assert compare_models(data, pair=("m9", "m0"), higher_is_better=True).better is None
    assert compare_models(data, pair=("m9", "m0"), higher_is_better=True, models=2).better == "m9"


def test_every_question_gives_the_same_limits_on_the_same_rows():
    values = [i * i % 11 / 10 for i in range(100)]
    alone, (cell,) = mean_bound(values, loss="bounded"), results_table(values, loss="bounded").cells
    assert (alone.low, alone.high, alone.method) == (cell.low, cell.high, "gaffke")


@pytest.mark.parametrize("span", [(0, 1), ("-1/3", "5/2")])
def test_too_many_distinct_values_are_rounded_outward(monkeypatch, span):
    draw = random.Random(0)
    values = [0, 1, *(round(draw.random(), 6) for _ in range(200))]
    exact = mean_bound(values, range=span)
    monkeypatch.setattr(caps, "MAX_DISTINCT", 100)
    monkeypatch.setattr(caps, "ROUNDED_STEPS", 50)
    rounded, step = mean_bound(values, range=span), (Fraction(span[1]) - Fraction(span[0])) / 50
    assert 0 < exact.low.lower - rounded.low.upper < step and 0 < rounded.high.lower - exact.high.upper < step
    assert rounded.mean == exact.mean
