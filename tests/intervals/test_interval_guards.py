"""Guards of limits and of coverage that good proposals leave idle, each where the answer is false without it."""

import math
from fractions import Fraction as F

import oracle
import pytest
from flint import arb, fmpq

from rigorous import Enclosure, InputError, UndecidedError, error_bound, worst_coverage
from rigorous.arithmetic.quantity import compare
from rigorous.coverage import rules
from rigorous.coverage import worst as coverage
from rigorous.coverage.roots import level_points
from rigorous.coverage.search import Counts, Least, _Search, least_coverage
from rigorous.intervals import ceilings, mean
from rigorous.intervals.sample import Sample

WHOLE = fmpq(0), fmpq(1)


@pytest.mark.parametrize("guess", [fmpq(1, 1000), fmpq(2, 5), fmpq(99, 100)])
def test_a_wrong_guess_at_a_limit_gives_a_wide_bracket(guess):
    root = fmpq(3, 5)
    tail = F(str((root / fmpq(3, 10)) ** 3 * ((1 - root) / fmpq(7, 10)) ** 7))
    found = ceilings._decided(lambda p: ceilings.ChernoffBound(fmpq(3), 10, p), tail, guess, 40, F(3, 10))
    assert found.low <= F(3, 5) <= found.high


def test_a_total_that_is_not_whole_has_no_rational_bound():
    # The bound is 2^2.5 (2/3)^7.5, whose square is 2^20/3^15.
    below = F(math.isqrt(2**20 * 10**120 // 3**15), 10**60)
    bound = ceilings.ChernoffBound(fmpq(5, 2), 10, fmpq(1, 2))
    assert [compare(bound, below + hair) for hair in (0, F(1, 10**60))] == [1, -1]


def test_the_papers_limit_adds_an_epsilon_that_holds():
    found = ceilings.plus_epsilon(
        ceilings.Scaled(Sample.of_count(1, 10), F(0), F(1)), Enclosure.between(F(1, 5), F(1, 4), 3)
    )
    assert (found.low, found.high) == (F(3, 10), F(7, 20))
    assert oracle.holds(10, F(error_bound(1, 10, "0.1", method="paper").high.upper) - F(1, 10), F(1, 10), 2, False)


@pytest.mark.parametrize("offset", [F(-1, 10**30), F(1, 10**30)])
@pytest.mark.parametrize(("start", "end"), [(0, 1), (1, 0)])
def test_a_limit_next_to_a_short_decimal_stays_on_its_side(start, end, offset):
    root, reach = F(1, 4) + offset, F(1, 10**20)
    ceiling = ceilings.Ceiling(root - reach, root + reach, lambda p: (root > p) - (root < p))
    assert start + (end - start) * root in mean.enclose(lambda _: ceiling, F(start), F(end), 12)


@pytest.mark.parametrize("name", rules.NORMAL_RULES)
def test_a_normal_rules_limits_keep_their_radius(name):
    rule = rules.Normal(name, 5, 2, F(1, 20))
    for rough, fine in zip(rule.limits(2, WHOLE), rule.limits(100, WHOLE), strict=True):
        assert all(a <= c <= d <= b for (a, b), (c, d) in zip(rough, fine, strict=True))
    with pytest.raises(InputError, match=r"below 0\.5"):
        rules.Normal(name, 5, 1, F(3, 4))


def test_a_clopper_pearson_limit_next_to_a_fraction_is_not_taken_for_it():
    tail = oracle.probability(range(2), 4, F(1, 3)) - F(1, 10**60)
    assert rules.ClopperPearson(4, 1, tail)._upper(1, 40)[1] > fmpq(1, 3)


def test_limits_outside_the_span_are_bracketed_by_the_far_ends_of_their_neighbours(monkeypatch):
    def widened(k, *_):
        return max(F(0), F(k + 1, 10) - F(1, 4)), min(F(1), F(k + 1, 10) + F(1, 4))

    monkeypatch.setattr(rules, "upper_bracket", widened)
    found = rules.ClopperPearson(9, 1, F(1, 1000)).limits(10, (fmpq(9, 20), fmpq(9, 20)))
    assert all(limit.high[0] <= fmpq(k + 1, 10) <= limit.high[1] for k, limit in enumerate(found))


def test_no_limit_below_the_range_gives_its_worst_coverage(monkeypatch):
    # The first limit is 1/2, just below the range. There all counts but 0 cover p.
    low = F(1, 2) + F(1, 10**40)
    rule = rules.ClopperPearson(2, 1, F(1, 4))
    monkeypatch.setattr(rule, "_known", {(0, 20): (fmpq(49, 100), fmpq(51, 100))})
    assert rule.place_of_one_tail(20, (fmpq(str(low)), fmpq(3, 5))) is None
    assert 1 - (1 - low) ** 2 in worst_coverage(2, "clopper-pearson", "1/4", sides=1, error_range=(low, "0.6")).coverage


def test_only_a_symmetric_rule_is_folded_and_onto_its_longer_half():
    assert worst_coverage(2, lambda k, m: (0, F(9, 10))).coverage.exact == 0
    for span in (("0.01", "0.6"), ("0.4", "0.99")):
        assert worst_coverage(3, "wald", "0.05", error_range=span, digits=3).coverage.upper < F(3, 100)


def test_limits_that_stay_wide_leave_the_coverage_undecided():
    class Vague(rules.Rule):
        """The worst coverage is the upper limit of the count 0, which is not known."""

        def limits(self, bits, span):
            return [rules.Limits(rules.ZERO, (fmpq(1, 2), fmpq(3, 5))), rules.Limits(rules.ZERO, rules.ONE)]

    with pytest.raises(UndecidedError):
        coverage.worst_case_of(Vague("vague", 1, 1), None, None, 3)


def test_the_floor_comes_from_the_narrow_limits_and_the_ceiling_from_the_wide():
    narrow = Least(arb(0.25), arb(0.5), fmpq(3, 8), fmpq(0), WHOLE)
    wide = Least(arb(0.625), arb(0.875), fmpq(3, 4), fmpq(0), WHOLE)
    found = coverage._coverage(narrow, wide, 3)
    assert F(1, 4) in found and F(7, 8) in found
    assert [coverage._meets(narrow, wide, 1 - level) for level in (F(3, 8), F(1, 2), F(4, 5))] == [True, None, False]


@pytest.mark.parametrize("hair", [fmpq(-1, 10**40), fmpq(1, 10**40)])
def test_of_two_minima_that_no_ball_separates_the_less_is_found(hair):
    # Just past the count 0's interval the coverage is 2/3, and just before the count 1's it is 2/3 + hair.
    intervals = [(fmpq(0), fmpq(2, 3)), (fmpq(1, 3) - hair, fmpq(1))]
    assert least_coverage(intervals, False, WHOLE, 64).exact == fmpq(2, 3) + min(hair, 0)


def test_an_irrational_level_point_lies_inside_its_bracket():
    # For the counts 0, 3 and 4 of 4, the slope is a multiple of (1 − p)(2p² + 2p − 1).
    inner = [bracket for bracket in level_points(4, (0, 1, 3, 5), 30) if 0 < bracket[0] < 1]
    assert [[2 * p * p + 2 * p > 1 for p in bracket] for bracket in inner] == [[False, True]]


def test_a_wide_bracket_of_a_level_point_lowers_the_floor():
    search = _Search([WHOLE] * 3, WHOLE, 30)
    search.level_points = lambda _: [(fmpq(2, 5), fmpq(9, 10))]
    search._at_roots(Counts(2, (0, 1, 2, 3)), *WHOLE)  # p² + (1 − p)², which is least at ½
    assert search._least().floor < 0.5
