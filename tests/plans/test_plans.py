"""Plans with two risks, finite lots and power, against enumeration in exact rationals and against SciPy."""

import copy
import math
import random
from fractions import Fraction as F
from functools import cache
from itertools import count, product

import oracle
import pytest
from scipy import stats

import rigorous
from rigorous import InputError, LimitError, comparison_power, demonstration_size
from rigorous.arithmetic.balls import ball
from rigorous.arithmetic.precision import working_precision
from rigorous.binomial.hypergeometric import LotTail
from rigorous.plans.power import Power


def lot_tail(k, m, wrong, lot):
    ways = sum(math.comb(wrong, i) * math.comb(lot - wrong, m - i) for i in range(min(k, m) + 1))
    return F(ways, math.comb(lot, m))


def passing(k, m, p, lot, rounded):
    return lot_tail(k, m, rounded(p * lot), lot) if lot else oracle.probability(range(min(k, m) + 1), m, p)


@pytest.mark.parametrize("bits", [2, 12, 60])
def test_lot_tails_hold_the_definition_and_are_tight(bits):
    rng = random.Random(bits)
    for _ in range(200):
        lot = rng.choice([rng.randint(1, 12), rng.randint(1, 700)])
        m, wrong = rng.randint(0, lot), rng.randint(0, lot)
        k = rng.choice([rng.randint(-1, m + 1), m * wrong // lot - rng.randint(0, 3)])
        tail, expected = LotTail(k, m, wrong, lot), lot_tail(k, m, wrong, lot)
        assert F(str(tail.exact())) == expected
        with working_precision(2000):
            found = tail.ball(bits)
            assert found.overlaps(ball(expected)) and found.rad() <= ball(expected) / 2**bits


def test_a_large_lot_agrees_with_scipy():
    for k, m, wrong, lot in [(40, 5000, 10**7, 10**9), (49_900, 10**6, 5 * 10**7, 10**9), (3, 146, 50, 1000)]:
        assert math.isclose(LotTail(k, m, wrong, lot).ball(40), stats.hypergeom.cdf(k, lot, wrong, m), rel_tol=1e-5)


@pytest.mark.parametrize(
    ("options", "least", "errors"),
    [
        ({"max_error": "5%", "good_error": "1%", "power": "95%"}, 181, 4),
        ({"max_error": "5%", "good_error": "1%", "power": "95%", "population": 1000}, 146, 3),
        ({"max_error": "1%", "good_error": "0.5%"}, 1941, 12),
        ({"max_error": "1%", "population": 200}, 155, 0),
        ({"max_error": "1e-9", "population": 10**9}, 95 * 10**7, 0),  # an exact tie
    ],
)
def test_known_plans(options, least, errors):
    found = demonstration_size(delta=0.05, **options)
    assert (found.least, found.errors) == (least, errors)


@pytest.mark.parametrize("lot", [None, 7, 20, 45])
def test_the_plan_is_the_least_of_all_by_enumeration(lot):
    levels = [F(1, 4), F(1, 16), F(1, 2)], [F(1, 2), F(9, 16), F(9, 10)]
    for (p, q), delta, power in product([(F(1, 2), F(1, 4)), (F(2, 5), F(0)), (F(9, 10), F(3, 5))], *levels):

        def meets(k, m, p=p, q=q, delta=delta, power=power):
            return passing(k, m, p, lot, math.ceil) <= delta and passing(k, m, q, lot, math.floor) >= power

        found = demonstration_size(p, delta, good_error=q, power=power, population=lot)
        assert (found.errors, found.least) == next((k, m) for m in count(1) for k in range(m) if meets(k, m))
        assert passing(found.errors, found.least, q, lot, math.floor) in found.pass_chance
        if found.most is not None:
            assert meets(found.errors, found.most) and not meets(found.errors, found.most + 1)
        if lot is None:
            assert rigorous.check_certificate(found.certificate())


@pytest.mark.parametrize("lot", [None, 30])
def test_a_fixed_size_allows_the_most_errors(lot):
    for m, delta in product((4, 5, 11, 30), (F(1, 16), F(1, 2))):
        found = demonstration_size("1/2", delta, m=m, population=lot, good_error="0.2")
        assert found.errors == max(k for k in range(m) if passing(k, m, F(1, 2), lot, math.ceil) <= delta)
        assert found.meets_power == (passing(found.errors, m, F(1, 5), lot, math.floor) >= F(4, 5))
        assert ("Warning" in found.to_text()) == (not found.meets_power)
        good = F(found.good_enough.exact or found.good_enough.lower)
        step = F(1, lot or 10**12)
        assert passing(found.errors, m, good, lot, round) >= F(4, 5) > passing(found.errors, m, good + step, lot, round)


def test_the_words_say_what_can_fail_and_what_is_assumed(cli):
    assert "from 181 to 198" in cli("demonstrate --max-error 5% --good-error 1% --power 95% --delta 0.05").out
    assert "p ≤ 0.000746 passes with probability at least 0.8" in cli("demonstrate --max-error 1% --delta 0.05").out
    in_a_lot = cli("demonstrate --max-error 1% --delta 0.05 --population 200").out
    assert "without replacement" in in_a_lot and "i.i.d." not in in_a_lot


@pytest.mark.parametrize("options", [{"good_error": "1%", "power": "95%"}, {"m": 200}])
def test_a_certificate_with_a_number_moved_is_refused(options):
    certificate = demonstration_size("5%", 0.05, **options).certificate()
    for name, step in product({"least", "errors"} & set(certificate["claim"]), (-1, 1)):
        false = copy.deepcopy(certificate)
        false["claim"][name] += step
        assert not rigorous.check_certificate(false)


def test_a_larger_plan_is_not_certified_as_the_least():
    certificate = demonstration_size("5%", 0.05, good_error="1%", power="95%").certificate()
    for errors, least in [(4, 182), (5, 208)]:  # both meet the two risks
        false = copy.deepcopy(certificate)
        false["claim"] |= {"errors": errors, "least": least}
        false["evidence"]["steps"].append([errors, least])
        assert not rigorous.check_certificate(false)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("demonstrate --max-error 1% --good-error 1%", "--good-error must be below --max-error"),
        ("demonstrate --max-error 1% --m 300 --population 200", "cannot be drawn"),
        ("demonstrate --max-error 1% --m 100", "even no errors takes 299"),
        ("demonstrate --max-error 1% --errors 2 --population 200", "so many errors"),
        ("demonstrate --max-error 1% --errors 2 --m 900", "leave --errors out"),
        ("demonstrate --max-error 1% --good-error 0.99999%", "too near"),
        ("demonstrate --max-error 1% --population 200 --certificate c.json", "no certificate"),
        ("power --difference 0.2 --disagreement 0.1 --m 100", "--difference must be at most --disagreement"),
        ("power --disagreement 0.1 --m 100", "exactly two"),
        ("power --disagreement 0.1 --m 20 --power 0.8", "too few"),
        ("power --disagreement 0.1 --m 200 --power 0.01", "no difference"),
        ("power --disagreement 0.1 --difference 1e-6 --power 0.8", "more than"),
    ],
)
def test_impossible_requests_get_one_line(cli, line, cause):
    status, out, err = cli(f"{line} --delta 0.05")
    assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True), err


def test_a_population_has_a_limit():
    with pytest.raises(LimitError, match="population"):
        demonstration_size("1%", 0.05, population=10**9 + 1)
    with pytest.raises(InputError, match="disagreement"):
        comparison_power(disagreement=0, m=9, power=0.8, delta=0.05)


@cache
def power_by_definition(m, difference, rate, tail):
    """Over every pair of counts: only the worse model wrong, and only the better one."""
    worse, better = (rate + difference) / 2, (rate - difference) / 2
    return sum(
        math.comb(m, n) * (1 - rate) ** (m - n) * math.comb(n, k) * better**k * worse ** (n - k)
        for n in range(m + 1)
        for k in range(n + 1)
        if rejects(k, n, tail)
    )


@cache
def rejects(k, n, tail):
    return F(sum(math.comb(n, i) for i in range(k + 1)), 2**n) <= tail


PAIRS = [(F(1, 2), F(1)), (F(1, 2), F(1, 2)), (F(2, 5), F(3, 5)), (F(3, 5), F(9, 10))]


@pytest.mark.parametrize(("difference", "rate"), PAIRS)
@pytest.mark.parametrize("delta", [F(1, 16), F(1, 5)])  # the first ties with a tail
def test_power_and_its_two_inverses_agree_with_the_definition(difference, rate, delta):
    given = {"disagreement": rate, "delta": delta}
    powers = [power_by_definition(m, difference, rate, delta / 2) for m in range(36)]
    for m in (1, 4, 5, 17, 35):
        found = comparison_power(difference=difference, m=m, **given).power
        assert powers[m] in found and found.spans_at_most(1)
    for target in {delta / 2 + F(1, 1000), F(1, 2), *(power for power in powers[8::3] if power > delta / 2)}:
        least = comparison_power(difference=difference, power=target, **given).least
        assert least == next(m for m, power in enumerate(powers) if power >= target)
    ends = comparison_power(m=35, power="0.6", digits=4, **given).difference
    below, above = (power_by_definition(35, F(end), rate, delta / 2) for end in (ends.lower, ends.upper))
    assert below < F("0.6") <= above and ends.spans_at_most(1)


def test_the_window_carries_what_it_leaves_out():
    expected = power_by_definition(60, F(1, 5), F(1, 2), F(1, 40))
    with working_precision(400):
        for bits in (1, 2, 4, 40):
            assert Power(60, F(1, 5), F(1, 2), F(1, 40)).ball(bits).contains(ball(expected))


@pytest.mark.parametrize(("difference", "rate"), [*PAIRS, (F(1, 20), F(1, 20))])
def test_no_leap_passes_a_size_that_has_the_power(difference, rate):
    powers = [power_by_definition(m, difference, rate, F(1, 10)) for m in range(40)]
    leaps = []
    for m, later, hope in product((1, 6, 20), (0, 1, 7, 19), (1, 100)):
        if target := powers[m + later]:
            leaps.append(Power(m, difference, rate, F(1, 10)).leap(target, hope))
            assert all(power < target for power in powers[m : m + leaps[-1]])
    assert max(leaps) > 1


def test_known_powers(cli):
    line = "power --disagreement 10% --delta 0.05 --format json"
    assert cli(f"{line} --difference 2% --m 1319").json["power"]["lower"].startswith("0.60263888")
    assert cli(f"{line} --difference 2% --power 80%").json["least"] == 2043
    assert cli(f"{line} --m 2043 --power 80%").json["difference"]["upper"].startswith("0.01999")


def test_a_tail_of_one_half_is_known_in_a_large_lot():
    for k, m, wrong, lot in [(2, 5, 6, 12), (2, 6, 5, 12), (0, 1, 1, 2)]:
        assert LotTail(k, m, wrong, lot).exact_size == 0
        assert lot_tail(k, m, wrong, lot) == F(1, 2) == F(str(LotTail(k, m, wrong, lot).exact()))
    assert demonstration_size("1/2", "1/2", m=50_001, population=100_000).errors == 25_000


def test_the_chance_shown_is_not_below_the_power_that_makes_the_plan_least():
    words = " ".join(str(demonstration_size("5%", 0.05, good_error="1%", power="0.99999999")).split())
    assert "at least 0.99999999." in words


def test_a_size_within_the_limit_is_found_where_the_normal_approximation_is_past_it():
    """The better model wins every disagreement, so the test passes once there are 101 of them."""
    m = comparison_power(disagreement="1.2e-5", difference="1.2e-5", delta="1e-30", power="0.5").least
    assert stats.binom.sf(100, m - 1, 1.2e-5) < 0.5 <= stats.binom.sf(100, m, 1.2e-5)


def test_no_size_is_sought_for_a_power_that_needs_no_difference():
    with pytest.raises(InputError, match="must be above"):
        comparison_power(disagreement="1e-8", difference="1e-8", delta=0.05, power="1e-20")


def test_a_power_near_one_is_reached_in_leaps(monkeypatch):
    monkeypatch.setattr("rigorous.caps.MAX_PLAN_STEPS", 100)
    m = comparison_power(disagreement="0.1", difference="0.1", delta=0.05, power=1 - F(1, 10**30)).least
    misses = [oracle.probability(range(6), size, F(1, 10)) for size in (m, m - 1)]
    assert misses[0] <= F(1, 10**30) < misses[1]


def test_the_range_of_sizes_names_the_power_that_it_keeps():
    assert "For a power of 0.95 " in str(demonstration_size("5%", 0.05, good_error="1%", power="95%"))


def test_the_marks_of_a_small_lot_stand_at_errors_that_can_occur():
    pytest.importorskip("matplotlib")
    curve, bad, good = rigorous.plot(demonstration_size("4%", 0.05, good_error="1%", population=60)).axes[0].lines
    chance = dict(zip(*curve.get_data(), strict=True))
    assert chance[bad.get_xdata()[0]] <= 0.05 and chance[good.get_xdata()[0]] >= 0.8


def test_an_array_is_refused_by_name():
    with pytest.raises(InputError, match="difference"):
        comparison_power(disagreement=0.1, difference=stats.binom.pmf([0, 1], 9, 0.5), m=100, delta=0.05)
