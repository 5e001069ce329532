"""The checker's rounded race, next to a tie, and its sums for samples of three values."""

import json
import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from rigorous import LimitError, checker, compare_models
from rigorous.gaffke.statistic import Values, upper_statistic


@pytest.mark.parametrize("seed", range(4))
def test_a_level_within_the_rounding_is_not_misjudged(seed):
    rng = random.Random(seed)
    entries = [50] + [rng.randint(-50, 50) for _ in range(16)]
    exact = upper_statistic(Values.of(Counter(entries[1:])), 50, 0).exact()
    assert checker.compare_race(entries, exact, checker.Work()) == 0
    for bits in (*range(94, 112), *range(794, 812)):
        for sign in (1, -1):
            assert checker.compare_race(entries, exact * (1 - Fraction(sign, 2**bits)), checker.Work()) == sign


@pytest.mark.parametrize(("entries", "sign"), [([0, 0], 1), ([3, 0], 1), ([0, -3], -1)])
def test_entries_of_one_sign(entries, sign):
    assert checker.compare_race(entries, Fraction(1, 40), checker.Work()) == sign


@cache
def race(ahead, behind):
    if not (ahead and behind):
        return Fraction(not behind)
    return (ahead[0] * race(ahead, behind[1:]) + behind[0] * race(ahead[1:], behind)) / (ahead[0] + behind[0])


def chance(tally):
    return race(*(tuple(side * x for x in tally.elements() if side * x > 0) for side in (1, -1)))


@pytest.mark.parametrize("seed", range(20))
def test_the_bounds_for_equal_entries_hold_the_race_tightly(seed):
    rng = random.Random(seed)
    a, r = rng.randint(1, 10 ** rng.randint(1, 20)), rng.randint(1, 12)
    others = Counter({rng.randint(1, 10 ** rng.randint(1, 20)): rng.randint(1, 20) for _ in range(2)})
    exact = race((a,) * r, tuple(others.elements()))
    for digits in (4, 38):
        low, high = (Fraction(checker.race_bound(a, r, others, digits, up, checker.Work())) for up in (False, True))
        assert low <= exact <= high
        assert high - low < exact * 2000 / 10**digits


@pytest.mark.parametrize("mean", [-11, -10, -7, -1, 0, 2, 9, 10, 11])
@pytest.mark.parametrize("counts", [(4, 9, 6), (0, 9, 6), (4, 9, 1), (4, 0, 6), (0, 9, 1), (0, 0, 3)])
def test_three_values_are_compared_as_the_race_is(counts, mean):
    tally = +Counter({x - mean: n for x, n in zip((-10, 0, 10), counts, strict=True)})
    exact = chance(tally)
    gaps = [min(exact, 1 - exact) / 2**bits for bits in (1, 60, *range(116, 136), 900)] if 0 < exact < 1 else []
    for level in (Fraction(1, 40), *(exact + gap * sign for gap in gaps for sign in (-1, 0, 1))):
        assert checker.compare_tally(tally, level, checker.Work()) == (exact > level) - (exact < level)


def test_an_underflow_stays_on_its_side():
    others = Counter({10**9: 10**18, 5: 1})
    low, high = (checker.race_bound(1, 3, others, 38, up, checker.Work()) for up in (False, True))
    assert low == 0 < high < Fraction(1, 10**9999)


def comparison(m, b, c, delta="0.05", **options):
    return compare_models(m=m, only_a_wrong=b, only_b_wrong=c, delta=delta, **options).certificate()


def status(certificate, **change):
    try:
        checker.check(json.dumps(certificate | {"claim": certificate["claim"] | change}).encode())
    except checker.Refusal as refusal:
        return refusal.status
    return 0


@pytest.mark.parametrize(
    ("counts", "options"),
    [
        ((50_000, 2000, 2300), {}),
        ((10**6, 900, 890), {"models": 12}),
        ((10**6, 0, 3000), {}),
        ((10**6, 3000, 0), {"sides": 1}),
        ((10**6, 0, 0), {}),
        ((9000, 4000, 5000), {}),
        ((10**18, 30, 700), {}),
        ((10**5, 100, 4000), {"delta": "1e-300"}),
        ((10**5, 200, 300), {"digits": 200}),
    ],
)
def test_a_large_comparison_is_certified_and_no_limit_can_move_by_a_unit(counts, options):
    certificate = comparison(*counts, **options)
    assert (status(certificate), sum(certificate["claim"]["counts"])) == (0, counts[0])
    for name in ("low", "high")[: options.get("sides", 2)]:
        lower, upper = (Fraction(certificate["claim"][name][end]) for end in ("lower", "upper"))
        for by in (upper - lower, lower - upper):
            assert status(certificate, **{name: {"lower": str(lower + by), "upper": str(upper + by)}}) == 1


def test_a_limit_is_exactly_0_where_mcnemars_p_is_the_threshold():
    tie = 2 * chance(Counter({1: 131, -1: 170}))
    certificate = comparison(10**6, 130, 170, tie)
    assert certificate["claim"]["high"]["exact"] == "0"
    assert [status(certificate, delta=str(tie + Fraction(by, 2**1000))) for by in (-1, 0, 1)] == [1, 0, 1]


@pytest.mark.parametrize(
    "change",
    [
        {"counts": [50_000, 10**6, 50_001]},
        {"values": ["-1", "0", "0.5"]},
        {"values": ["-1", "0", "1", "1"], "counts": [9, 10**6, 1, 2]},
        {"values": ["1"] * 4001, "counts": [1] * 4001},
    ],
)
def test_a_sample_past_the_limits_is_refused(change):
    assert status(comparison(10**6, 3, 9), **change) == checker.UNREADABLE


def test_a_comparison_of_many_scores_has_no_certificate():
    found = compare_models({"a": [0, 0.25, 0.5] * 1334, "b": [0] * 4002}, 0.05, loss="bounded", lower_is_better=True)
    with pytest.raises(LimitError, match="up to 4000 examples, or more if"):
        found.certificate()


def test_a_claim_that_takes_a_binomial_tail_names_the_lemma_for_it(monkeypatch):
    tail_bound, calls = checker.tail_bound, []
    data = json.dumps(comparison(10**6, 0, 0)).encode()
    monkeypatch.setattr(checker, "tail_bound", lambda *given: calls.append(given) or tail_bound(*given))
    lemmas = checker.check(data)[2]
    assert calls
    assert "checker_bounds" in lemmas
