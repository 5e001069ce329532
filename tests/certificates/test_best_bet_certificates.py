"""The best bet's limits are accepted exactly when their product, in fractions, reaches 1/t."""

import json
import random
from fractions import Fraction
from math import prod

import pytest
from best_bets import TIE, claim_of, clusters, groups, is_shown, moved_inward

from rigorous import checker
from rigorous.certificates.lists import Item, Rejection, results_certificate


def verdict(claim):
    try:
        return 0, checker.check(json.dumps({"format": 1, "claim": claim, "evidence": {}}).encode())[1]
    except checker.Refusal as refusal:
        return refusal.status, str(refusal)


@pytest.mark.parametrize("estimate", [groups([246] * 56 + [266]), groups(range(218, 275)), clusters(2000, -1)])
def test_a_benchmark_is_accepted_and_neither_limit_can_move_inward(estimate):
    claim = claim_of(estimate)
    assert verdict(claim)[0] == 0
    for name in ("low", "high"):
        assert verdict(moved_inward(claim, name)) == (1, f"the bet does not show '{name}'")


def test_random_claims_get_the_verdict_of_the_definition():
    rng, verdicts = random.Random(0), []
    for _ in range(400):
        low, high = Fraction(rng.randint(-9, -3), 8), Fraction(rng.randint(11, 17), 8)
        claim = TIE | {
            "range": ["-1", "2"],
            "weights": [f"1/{rng.randint(30, 90)}" for _ in range(3)],
            "values": [f"{rng.randint(-2, 4)}/2" for _ in range(3)],
            "counts": [rng.randint(1, 10) for _ in range(3)],
            "cap": f"1/{rng.randint(30, 90)}",
            "bets": [f"{rng.randint(0, 4)}/4" for _ in range(2)],
            "sides": 2,
            "models": rng.randint(1, 2),
            "low": str(low),
            "high": str(high),
        }
        verdicts.append(is_shown(claim))
        assert verdict(claim)[0] == (0 if verdicts[-1] else 1)
    assert 50 < sum(verdicts) < 350


def test_a_product_is_told_from_its_neighbours_at_every_precision():
    powers = [(Fraction(10, 7), 13), (Fraction(2, 3), 6), (Fraction(1, 11), 1)]
    exact = prod(x**n for x, n in powers)
    assert checker.reaches(powers, exact, checker.Work())
    for digits in (5, 18, 19, 20, 38, 100, 1234, 1300):
        assert checker.reaches(powers, exact * (1 - Fraction(1, 10**digits)), checker.Work())
        assert not checker.reaches(powers, exact * (1 + Fraction(1, 10**digits)), checker.Work())
    assert not checker.reaches([(Fraction(0), 1), (Fraction(10**999), 10**8)], Fraction(2), checker.Work())


def test_a_tie_is_accepted_and_put_in_words():
    assert verdict(TIE) == (
        0,
        "The listed bets show the limits [3/4, 1] on the weighted mean, from the 2 listed values in [0, 1], "
        "with weights capped at 1/2, at delta = 9/16 (sides = 1, models = 1).",
    )


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"weights": ["0.51"]}, 1, "add up to more than 1"),
        ({"weights": ["0"]}, 1, "must be positive"),
        ({"cap": "0"}, 1, "must be positive"),
        ({"bets": ["1.01", "0"]}, 1, "a bet must lie in"),
        ({"values": ["1.01"]}, 1, "range does not hold"),
        ({"range": ["1", "1"]}, 1, "range does not hold"),
        ({"high": "0.99"}, 1, "with one side"),
        ({"sides": 2}, 1, "does not show 'low'"),
        ({"models": 2}, 1, "does not show 'low'"),
        ({"cap": "0.49"}, 1, "does not show 'low'"),
        ({"delta": "1"}, 1, "strictly between"),
        ({"counts": [1, 1]}, 1, "one weight and count"),
        ({"weights": [], "values": [], "counts": []}, 1, "one weight and count"),
        ({"bets": ["-1", "0"]}, 2, "malformed"),
        ({"weights": ["1e-9"], "counts": [10**8 + 1]}, 2, "the checker handles"),
        ({"weights": ["1e-9"] * 4001, "values": ["1"] * 4001, "counts": [1] * 4001}, 2, "the checker handles"),
    ],
)
def test_a_broken_rule_is_named(change, status, cause):
    found, reason = verdict(TIE | change)
    assert found == status
    assert cause in reason


def test_long_weights_run_out_of_work():
    weights = [f"1/{10**990 + i}" for i in range(1000)]
    assert verdict(TIE | {"weights": weights, "values": ["1"] * 1000, "counts": [1] * 1000})[0] == 3


def test_a_list_ranks_by_the_limits_and_takes_no_paired_test():
    items = [
        Item(name, claim_of(groups([40, 50, 60], accuracy), shares=2), ranks=(rank, rank))
        for name, accuracy, rank in (("weak", 0.2, 2), ("strong", 0.9, 1))
    ]
    certificate = results_certificate(items, Fraction(1, 20), higher_is_better=True)
    assert "best_bet" in checker.check(json.dumps(certificate).encode())[2]
    with pytest.raises(ValueError, match="do not follow"):
        results_certificate(items, Fraction(1, 20), higher_is_better=False)
    with pytest.raises(ValueError, match="add up to more than delta"):
        results_certificate(items, Fraction(1, 21), higher_is_better=True)
    with pytest.raises(ValueError, match="needs a plain mean"):
        results_certificate(items, Fraction(1, 20), True, [Rejection(1, 0, {Fraction(-1): 105})])
