"""Limits for planned looks, for any time and for a finite population: each guarantee exactly, on small cases."""

import math
from fractions import Fraction as F
from functools import cache
from itertools import product

import pytest

import rigorous
from rigorous import error_bound, mean_bound


@cache
def ends(k, m, delta, **options):
    found = error_bound(k, m, delta, digits=4, **options)
    return tuple(
        F(end) if value.exact is None else value.exact
        for value, end in ((found.low, found.low.lower), (found.high, found.high.upper))
    )


def chance_of_ever_missing(p, sizes, delta, **options):
    """Over every path: the mass still alive at each count, less what misses at each look."""
    alive = {0: F(1)}
    for m in range(1, max(sizes) + 1):
        alive = {k: alive.get(k, 0) * (1 - p) + alive.get(k - 1, 0) * p for k in range(m + 1)}
        if m in sizes:
            alive = {
                k: mass
                for k, mass in alive.items()
                if ends(k, m, delta, **options)[0] <= p <= ends(k, m, delta, **options)[1]
            }
    return 1 - sum(alive.values())


RATES = [F(1, 50), F(1, 5), F(1, 3), F(1, 2), F(9, 10)]


def test_no_way_of_stopping_beats_anytime_limits():
    every, delta = range(1, 19), F(1, 2)
    worst = max(chance_of_ever_missing(p, every, delta, anytime=True) for p in RATES)
    assert delta / 4 < worst <= delta
    assert max(chance_of_ever_missing(p, every, delta) for p in RATES) > delta


def test_planned_looks_hold_together():
    sizes, delta = (4, 14, 40), F(1, 2)
    assert delta / 3 < max(chance_of_ever_missing(p, sizes, delta, looks=3) for p in RATES) <= delta
    assert max(chance_of_ever_missing(p, sizes, delta) for p in RATES) > delta


@pytest.mark.parametrize("method", ["exact", "paper", "kl", "gaffke"])
def test_looks_split_delta_as_models_do(method):
    looked, split = (
        error_bound(3, 50, 0.05, looks=4, models=2, method=method),
        error_bound(3, 50, 0.05, models=8, method=method),
    )
    assert (looked.low, looked.high) == (split.low, split.high)
    assert "fixed in advance" not in looked.to_text() and "4 looks" in looked.to_text()


def test_a_certificate_counts_the_looks():
    for result in (
        error_bound(3, 50, 0.05, looks=4),
        mean_bound([0.2, 0.5, 1], 0.05, looks=4, loss="bounded", method="gaffke"),
    ):
        assert rigorous.check_certificate(result.certificate()).claim["models"] == 4


def test_anytime_from_counts_files_and_the_command_line(cli):
    found = cli("bound --errors 312 --m 1e4 --delta 0.05 --anytime --format json").json
    assert [round(float(found[end]["lower"]), 8) for end in ("low", "high")] == [0.02512380, 0.03770804]
    from_rows = mean_bound([0, 0, 1, 0] * 25, 0.05, anytime=True, sides=1)
    assert (from_rows.low.exact, from_rows.high) == (0, error_bound(25, 100, 0.1, anytime=True).high)
    assert "fixed in advance" not in from_rows.to_text() and "blind to their results" in from_rows.to_text()


@pytest.mark.parametrize(("lot", "m"), [(1, 1), (6, 3), (20, 7), (20, 20), (33, 30)])
def test_limits_on_a_population_cover_and_are_the_sharpest(lot, m):
    def mass(k, wrong):
        return F(math.comb(wrong, k) * math.comb(lot - wrong, m - k), math.comb(lot, m))

    for delta, sides in product((F(1, 10), F(1, 2)), (1, 2)):  # 1/10 ties with a tail at 3 of 6
        limits = [ends(k, m, delta, population=lot, sides=sides) for k in range(m + 1)]
        for wrong in range(lot + 1):
            assert (
                sum(mass(k, wrong) for k, (low, high) in enumerate(limits) if not low <= F(wrong, lot) <= high) <= delta
            )
        for k, (_, high) in enumerate(limits):
            kept = [wrong for wrong in range(lot + 1) if sum(mass(i, wrong) for i in range(k + 1)) > delta / sides]
            assert high == F(max(kept), lot)


def test_a_huge_population_is_nearly_binomial():
    drawn, plain = error_bound(312, 10**4, 0.05, population=10**9), error_bound(312, 10**4, 0.05)
    assert 0 < plain.high.lower - drawn.high.upper < 1e-7
    assert "without replacement" in drawn.to_text() and "i.i.d." not in drawn.to_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--anytime --looks 2", "either --anytime or --looks"),
        ("--anytime --population 500", "either --anytime or --population"),
        ("--anytime --method kl", "a method of its own"),
        ("--population 500 --compare", "a method of its own"),
        ("--population 50", "cannot be drawn"),
        ("--looks 0", "at least 1"),
        ("--anytime --certificate c.json", "no certificate"),
    ],
)
def test_impossible_requests_get_one_line(cli, options, cause):
    status, out, err = cli(f"bound --errors 3 --m 100 --delta 0.05 {options}")
    assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True), err


def test_a_population_of_bounded_losses_is_refused():
    with pytest.raises(rigorous.InputError, match="0 or 1"):
        mean_bound([0.5, 1], 0.05, loss="bounded", population=10)


def test_a_filter_narrows_the_population_too():
    data, said = {"colour": ["x", "y"] * 10, "wrong": [0, 0, 1, 1] * 5}, "The population is the examples where colour=x"
    for options in {"where": "colour=x", "population": 50}, {"where": "colour=x"}, {"population": 50}:
        assert (said in mean_bound(data, 0.05, loss_column="wrong", **options).to_text()) == (len(options) == 2)
