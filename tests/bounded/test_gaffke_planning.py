"""Planning by the method gaffke, and its certificates."""

import random
from fractions import Fraction
from itertools import product

import pytest

import rigorous
from rigorous import InputError
from rigorous.paper import published

GAFFKE = {"loss": "bounded"}
STATEMENTS = [{"sides": s, "inclusive": i, "models": n} for s, i, n in product((1, 2), (False, True), (1, 3))]


def test_the_headline_sizes():
    one, two = (rigorous.sample_size("1%", "5%", sides=sides, **GAFFKE) for sides in (1, 2))
    assert (one.least, one.safe_from, one.necessary) == (6864, 6864, 6864)
    assert (two.least, two.safe_from, two.necessary) == (9650, 9700, 9650)


def test_with_one_side_the_table_is_that_of_the_paper():
    rows = published.EPSILONS[3::12]
    bounded, zero_one = rigorous.size_table(rows, sides=1, **GAFFKE), rigorous.size_table(rows, sides=1)
    assert [cell.least for cell in bounded.cells] == [cell.least for cell in zero_one.cells]


@pytest.mark.parametrize("inclusive", [False, True])
def test_a_tie_is_settled_as_for_zero_one_loss(inclusive):
    """At m = 10 and ε = 0.2 the supremum is F(3; 10, ½) = 11/64."""
    options = {"sides": 1, "inclusive": inclusive, **GAFFKE}
    delta, epsilon = rigorous.least_delta(10, "0.2", **options), rigorous.least_epsilon(10, "11/64", **options)
    assert (delta.delta.exact, delta.closed, delta.holds) == (Fraction(11, 64), True, not inclusive)
    assert (epsilon.epsilon.exact, epsilon.closed, epsilon.holds) == (Fraction(1, 5), True, not inclusive)
    assert rigorous.sample_size("0.2", "11/64", **options).least == 10 + inclusive


def test_two_sides_close_where_both_tails_peak_together():
    found = rigorous.least_delta(10, "0.2", inclusive=True, **GAFFKE)
    assert (found.delta.exact, found.closed, found.holds) == (Fraction(11, 32), True, False)


@pytest.mark.parametrize("options", STATEMENTS, ids=str)
def test_no_law_on_three_points_fails_more_often(options):
    """From the definition: every sample of every such law."""
    m, draw = 4, random.Random(5)
    for _ in range(12):
        values = [Fraction(0), Fraction(draw.randint(1, 11), 12), Fraction(1)]
        weights = [draw.randint(1, 9), draw.randint(0, 2), draw.randint(1, 9)]
        law = [(value, Fraction(weight, sum(weights))) for value, weight in zip(values, weights, strict=True)]
        mean, epsilon, chance = sum(x * w for x, w in law), Fraction(draw.randint(3, 7), 12), 0
        for (a, u), (b, v), (c, w), (d, z) in product(law, repeat=m):
            gap = mean - (a + b + c + d) / m
            gap = abs(gap) if options["sides"] == 2 else gap
            chance += u * v * w * z * (gap > epsilon or (gap == epsilon and options["inclusive"]))
        assert min(1, options["models"] * chance) <= rigorous.least_delta(m, epsilon, **options, **GAFFKE).delta.upper


@pytest.mark.parametrize("options", STATEMENTS, ids=str)
def test_every_statement_is_certified(options):
    options = options | GAFFKE
    pairs = [(2, "0.9"), (2, "0.5"), (7, "1"), (3, "2.5"), (10, "0.1"), (10, "0.2"), (30, "1/7")]
    results = [rigorous.least_delta(m, epsilon, **options) for m, epsilon in pairs]
    results += [rigorous.least_epsilon(m, delta, **options) for m, delta in [(2, "1/9"), (3, "0.2"), (100, "0.05")]]
    pairs = [("0.9", "0.01"), ("0.5", "0.1"), ("1", "0.1"), ("0.2", "11/64"), ("0.13", "0.05")]
    results += [rigorous.sample_size(epsilon, delta, **options) for epsilon, delta in pairs]
    for result in results:
        checked = rigorous.check_certificate(result.certificate())
        assert checked.valid
        assert checked.claim == {
            name: (result.to_dict() | {"kind": checked.claim["kind"]})[name] for name in checked.claim
        }
        assert "gaffke_reduction" in checked.lemmas


def test_hoeffdings_bound_has_no_certificate():
    with pytest.raises(InputError, match="the method hoeffding"):
        rigorous.sample_size("0.1", "0.05", loss="bounded", method="hoeffding").certificate()


@pytest.mark.parametrize(("m", "sides"), [(9, 1), (100, 2)])
def test_a_zero_one_certificate_is_no_bounded_one_where_the_reduction_does_not_give_it(m, sides):
    certificate = rigorous.least_delta(m, "0.1", sides=sides).certificate()
    del certificate["claim"]["p"]
    certificate["claim"] |= {"kind": "bounded-delta", "loss": "bounded"}
    assert not rigorous.check_certificate(certificate).valid
