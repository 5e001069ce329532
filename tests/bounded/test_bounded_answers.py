import json
import math
import pickle
import random
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product

import asking
import pytest

import rigorous
from proofs.gaffke_reduction import statistic
from rigorous.arithmetic.balls import to_fraction
from rigorous.bounded.enumeration import Grid, grid_bracket
from rigorous.errors import InputError
from rigorous.holdout.statement import Statement
from rigorous.laws.finite import FiniteLaw
from rigorous.questions.planning import method_for

ONE, TWO = Statement(sides=1, loss="bounded"), Statement(loss="bounded")
ROUTES = GAFFKE, HOEFFDING = {}, {"method": "hoeffding"}
STATEMENTS = [
    Statement(sides=sides, inclusive=inclusive, models=models, loss="bounded")
    for sides, inclusive, models in product((1, 2), (False, True), (1, 3))
]


def delta(m, epsilon, statement=ONE, route=GAFFKE):
    return asking.delta_result(m, Fraction(epsilon), statement, 12, **route)


def size(epsilon, risk, statement=ONE, route=GAFFKE):
    return asking.size_result(Fraction(epsilon), Fraction(risk), statement, **route)


def least_epsilon(m, risk, statement=ONE, route=GAFFKE):
    return asking.epsilon_result(m, Fraction(risk), statement, 12, **route)


def table(route, statement=ONE):
    epsilons, deltas = [Fraction(1, 10), Fraction(9, 10)], [Fraction(1, 100)]
    return rigorous.size_table(epsilons, deltas, **statement.options(), **route)


@pytest.mark.parametrize("route", ROUTES)
def test_no_law_passes_the_upper_end(route):
    draw = random.Random(4)
    for _ in range(120):
        statement, m, epsilon = draw.choice(STATEMENTS), draw.randint(1, 8), Fraction(draw.randint(1, 13), 12)
        values = [0, 1, Fraction(draw.randint(0, 8), 8)]
        shares = [draw.randint(1, 6), draw.randint(1, 6), draw.randint(0, 2)]
        law = FiniteLaw.of((value, Fraction(share, sum(shares))) for value, share in zip(values, shares, strict=True))
        tails = [law.deviation(m, epsilon, below=below, strict=not statement.inclusive) for below in (True, False)]
        failure = sum(to_fraction(tail.exact()) for tail in tails[: statement.sides])
        found = delta(m, epsilon, statement, route).delta
        assert min(1, statement.models * failure) <= found.upper
        assert (
            found.lower
            == asking.delta_result(m, epsilon, replace(statement, loss="zero-one")).delta.lower
            <= found.upper
        )
        assert found.upper <= delta(m, epsilon, statement, HOEFFDING).delta.upper


@pytest.mark.parametrize("statement", STATEMENTS)
@pytest.mark.parametrize("route", ROUTES)
def test_size_and_epsilon_invert_delta(statement, route):
    for epsilon, risk in [("0.07", "0.03"), ("0.3", "0.41"), ("0.5", "0.02"), ("0.62", "0.003")]:
        found = size(epsilon, risk, statement, route)
        assert (
            found.necessary
            == asking.size_result(Fraction(epsilon), Fraction(risk), replace(statement, loss="zero-one")).least
        )
        assert found.least in (found.necessary, None)
        for m in range(max(1, found.safe_from - 1), found.safe_from + 3):
            assert (delta(m, epsilon, statement, route).delta.upper < Fraction(risk)) == (m >= found.safe_from)

        m = found.safe_from
        ends = least_epsilon(m, risk, statement, route).epsilon
        assert (
            ends.lower
            == asking.epsilon_result(m, Fraction(risk), replace(statement, loss="zero-one"), 12).epsilon.lower
        )
        above, below = (Fraction(ends.upper) + Fraction(way, 10**10) for way in (1, -1))
        assert delta(m, above, statement, route).delta.lower < Fraction(risk)
        if statement.sides == 1 or route == HOEFFDING:  # else a gap that stays open is halved only a few times
            assert delta(m, above, statement, route).delta.upper < Fraction(risk)
            assert delta(m, below, statement, route).delta.upper > Fraction(risk)


def test_ties_follow_the_statement():
    inclusive = replace(ONE, inclusive=True)
    assert (size("0.9", "0.01").least, size("0.9", "0.01", inclusive).least) == (2, 3)
    assert (delta(2, "0.9").holds, delta(2, "0.9", inclusive).holds, delta(100, "0.1").holds) == (True, False, True)
    closed = least_epsilon(2, "0.01")
    assert (closed.epsilon.exact, closed.closed, closed.holds) == (Fraction(9, 10), True, True)


@pytest.mark.parametrize("statement", [ONE, replace(ONE, inclusive=True)])
@pytest.mark.parametrize("digits", [20, 60, 200])
def test_size_inverts_a_delta_of_many_digits(statement, digits):
    upper = Fraction(asking.delta_result(300, Fraction(1, 10), statement, digits).delta.upper)
    assert size("0.1", upper, statement).safe_from == 300
    assert size("0.1", upper - Fraction(1, 10**digits), statement).safe_from == 301


def test_a_delta_that_rounds_to_one_is_not_said_to_be_one():
    assert "1e-20, to the digits shown." in str(delta(5, "1e-20"))
    assert "> 0.1." in str(delta(100, "0.1", replace(ONE, models=100)))


def test_both_sides_count_at_one_half_only_when_inclusive():
    assert delta(2, "1/2", TWO).delta.exact == Fraction(1, 4)
    assert delta(2, "1/2", replace(TWO, inclusive=True)).delta.exact == Fraction(1, 2)


@pytest.mark.parametrize("route", ROUTES)
def test_nothing_fails_from_epsilon_one(route):
    assert delta(5, "1e100", TWO, route).delta.exact == 0
    assert size(1, "1e-9", replace(TWO, inclusive=True), route).least == 1


@pytest.mark.parametrize("loss", ["zero-one", "bounded"])
def test_hoeffding_is_the_textbook_bound(loss):
    statement = Statement(models=5, loss=loss)
    assert float(delta(1000, "0.05", statement, HOEFFDING).delta.upper) == pytest.approx(10 * math.exp(-5), rel=1e-12)
    assert size("0.01", "0.05", statement, HOEFFDING).safe_from == math.ceil(math.log(200) * 5000)
    found = least_epsilon(1000, "0.05", statement, HOEFFDING).epsilon
    assert float(found.upper) == pytest.approx(math.sqrt(math.log(200) / 2000), rel=1e-12)
    assert least_epsilon(1, "0.05", statement, HOEFFDING).epsilon.upper == 1


def test_paper_method_gives_its_bracket():
    found = delta(2, "0.3", route={"method": "paper", "k": 10, "l": "10"})
    assert (found.delta.lower, found.delta.upper, found.laws) == (Decimal("0.25"), Decimal("0.81"), 184756)
    assert found.to_dict()["l"] == 10


@pytest.mark.parametrize("statement", STATEMENTS)
def test_paper_method_overlaps_the_default(statement):
    paper, default = delta(3, "0.55", statement, {"method": "paper", "k": 6, "l": 6}), delta(3, "0.55", statement)
    assert 0 < paper.delta.upper >= default.delta.lower
    assert paper.delta.lower <= default.delta.upper


def test_one_side_closes_from_m_epsilon_one():
    assert delta(10, "0.1").closed and not delta(9, "0.1").closed
    assert least_epsilon(1000, "0.05").closed
    assert not delta(1000, "0.05", TWO).closed


def test_no_sample_and_no_grid_law_breaks_the_reduction():
    draw = random.Random(6)
    for _ in range(300):
        m = draw.randint(2, 9)
        epsilon = Fraction(draw.choice([10, 10, 11, 15]), 10 * m)
        sample = tuple(Fraction(draw.choice([0, 0, 20, draw.randint(0, 20)]), 20) for _ in range(m))
        assert statistic(sample, epsilon) <= rigorous.least_delta(m, epsilon, sides=1).delta.upper
    grid = Grid(6, 7)
    for m in range(2, 8):
        _, worst = grid_bracket(m, Fraction(1, m) + grid.slack, grid)
        assert to_fraction(worst) <= delta(m, Fraction(1, m), route=GAFFKE).delta.upper


@pytest.mark.parametrize("statement", [ONE, TWO])
@pytest.mark.parametrize("route", ROUTES)
def test_the_text_says_what_coq_checks(statement, route):
    results = [delta(100, "0.1", statement, route), size("0.1", "0.05", statement, route), table(route, statement)]
    results.append(least_epsilon(100, "0.05", statement, route))
    for result in results:
        words = " ".join(str(result).split())
        assert ("proved in Coq" in words) == (route == GAFFKE)
    assert [pickle.loads(pickle.dumps(result)) for result in results] == results


def test_open_sizes_are_null_in_json():
    assert json.loads(size("0.1", "0.7").to_json())["least"] is None
    assert [cell["least"] for cell in json.loads(table(HOEFFDING).to_json())["cells"]] == [None, None]


@pytest.mark.parametrize(
    ("statement", "options", "words"),
    [
        (Statement(), {"method": "paper", "k": 2, "l": 2}, "needs a bounded loss"),
        (ONE, {"method": "exact"}, "method must be gaffke or hoeffding or paper"),
        (Statement(), {"method": "gaffke"}, "needs a bounded loss"),
        (ONE, {"method": "paper", "k": 3}, "both k and l"),
        (ONE, {"method": "paper", "k": 3, "l": 0}, "l must be a whole number"),
        (ONE, {"method": "paper", "k": "1e30", "l": 1}, "k must be at most"),
        (ONE, {"k": 3}, "belong to the method paper"),
        (replace(ONE, error_range=(Fraction(0), Fraction(1, 2))), {}, "error range"),
    ],
)
def test_options_that_do_not_fit_are_refused(statement, options, words):
    with pytest.raises(InputError, match=words):
        rigorous.least_delta(2, "0.5", **statement.options(), **options)


def test_default_routes():
    assert method_for(Statement(), None) == "exact"
    assert method_for(Statement(), "hoeffding") == "hoeffding"
    assert method_for(ONE, None) == "gaffke"
