"""Certificates about every loss: each test is used, and none proves what a 0-1 loss refutes."""

from fractions import Fraction
from functools import cache

import oracle
import pytest
from mutating import changed, places, status

import rigorous
from rigorous import checker

SIZES = {
    "margins": ("0.25", "0.15"),
    "means": ("0.2", "0.01"),
    "climb": ("0.195", "0.02"),
    "forty-four": ("1/8", "0.1"),
}


@cache
def size(rule):
    return rigorous.sample_size(*SIZES[rule], loss="bounded").certificate()


def the_test(rule):
    (*_, found) = (value for _, value in places(size(rule)) if isinstance(value, dict) and value.get("rule") == rule)
    return found


def the_size(rule):
    evidence = size(rule)["evidence"]
    blocks = [*evidence.get("blocks", ()), [size(rule)["claim"]["least"]] * 2 + [evidence.get("first")]]
    return next(block[:2] for block in blocks if block[2] == the_test(rule))


def passes(rule, test=None, sizes=None, **changes):
    claim = size(rule)["claim"] | {"holds": True} | changes
    try:
        checker.require_sizes(claim, *(sizes or the_size(rule)), the_test(rule) | (test or {}), checker.Work())
    except checker.Refusal:
        return False
    return True


@pytest.mark.parametrize("rule", SIZES)
def test_a_changed_size_is_refused(rule):
    certificate = size(rule)
    zero_one = rigorous.sample_size(*SIZES[rule])
    assert (certificate["claim"]["least"], certificate["claim"]["safe_from"]) == (zero_one.least, zero_one.safe_from)
    for name in certificate["claim"].keys() & {"least", "safe_from", "necessary"}:
        for step in -1, 1:
            assert status(changed(certificate, ("claim", name), certificate["claim"][name] + step)) == 1
    assert status(changed(certificate, ("claim",), certificate["claim"] | {"last_failure": zero_one.least})) == 1
    for name in certificate["evidence"].keys() & {"first", "blocks", "k"}:
        rest = {key: value for key, value in certificate["evidence"].items() if key != name}
        assert status(changed(certificate, ("evidence",), rest)) == 1


@pytest.mark.parametrize("rule", SIZES)
def test_no_levels_prove_less_than_zero_one_loss_reaches(rule):
    """A forger fits the levels to the false δ."""
    (_, m), test = the_size(rule), the_test(rule)
    false = oracle.worst_case(m, Fraction(SIZES[rule][0]), 2, False)[0] * (1 - Fraction(1, 10**9))
    assert passes(rule)
    assert not passes(rule, delta=false)
    scale = false / Fraction(SIZES[rule][1])
    for share in Fraction(1, 2), Fraction(3, 5), Fraction(test.get("beta", 0)) / false:
        levels = {"beta": share * false, "other": (1 - share) * false * (1 - Fraction(1, 10**12))}
        steps = [(theta, Fraction(a) * scale) for theta, a in test.get("steps", ())]
        assert not passes(rule, levels | {"steps": steps}, delta=false)


def test_each_part_of_a_test_is_needed():
    steps, (low, high) = the_test("climb")["steps"], the_test("means")["band"]
    assert not passes("climb", {"steps": steps[:-1]})
    assert not passes("climb", {"steps": steps[1:]})
    assert not passes("climb", {"steps": [("0", a) for _, a in steps]})
    assert not passes("means", {"band": (low + 1, high)})
    assert not passes("means", {"rule": "margins"})
    assert not passes("means", {"other": Fraction(the_test("means")["other"]) / 2})
    assert not passes("margins", {"other_cover": []})
    for rule in "means", "climb", "forty-four":
        m = the_size(rule)[0]
        assert not passes(rule, sizes=(m, m + 1))
    assert not passes("forty-four", inclusive=True)
    assert not passes("forty-four", models=2)
    assert not passes("forty-four", epsilon="0.1249")
    assert not passes("forty-four", sizes=(45, 45))


def test_the_far_tail_may_peak_past_the_counts_that_matter():
    evidence = rigorous.sample_size("23/60", "1/200", inclusive=True, models=2, loss="bounded").certificate()[
        "evidence"
    ]
    assert "means" in [value for _, value in places(evidence)]


def test_a_cover_cannot_lean_on_the_band():
    h = checker.Profile(40, Fraction(8), 1, False, checker.Work())
    level = oracle.worst_case(40, Fraction(1, 5), 1, False)[0] / 2
    with pytest.raises(checker.Refusal, match="leans on the band"):
        h.require_holds_outside([(13, 16)], [[0, 12, "rises"], [17, h.last, "falls"]], level)


@pytest.mark.parametrize("loss", ["zero-one", "bounded"])
def test_the_strict_bound_is_claimed_where_it_is_printed(loss):
    strict, inclusive = (rigorous.least_delta(2, "0.5", sides=1, inclusive=i, loss=loss) for i in (False, True))
    assert "Also, P(p - X/m > 0.5) < 1/4 for every" in rigorous.check_certificate(strict.certificate()).proved
    forged = inclusive.certificate()
    assert "holds" not in forged["claim"]
    assert status(changed(forged, ("claim",), forged["claim"] | {"holds": True})) == 1
    forged = rigorous.least_epsilon(2, "1/4", sides=1, inclusive=True, loss=loss).certificate()
    assert status(changed(forged, ("claim",), forged["claim"] | {"holds": True})) == 1


@pytest.mark.parametrize(("m", "epsilon"), [(1, "0.6"), (2, "0.25"), (4, "0.125"), (30, "0.03")])
def test_a_small_margin_has_no_lower_upper_end(m, epsilon):
    certificate = rigorous.least_delta(m, epsilon, sides=1, loss="bounded").certificate()
    at_one = 0 if m <= 2 else oracle.worst_case(m, Fraction(1, m), 1, False)[0]
    bound = (1 - Fraction(epsilon)) ** m if m <= 2 else 1 - m * Fraction(epsilon) * (1 - at_one)
    for upper, expected in (bound, 0), (bound - Fraction(1, 10**30), 1):
        forged = changed(certificate, ("claim", "delta"), {"lower": "0", "upper": str(upper)})
        forged["evidence"]["beta"] = str(upper)
        assert status(forged) == expected


@pytest.mark.parametrize("sides", [1, 2])
def test_a_table_lists_its_cells(sides):
    table = rigorous.size_table(["0.25", "0.1"], ["0.15", "0.7"], sides=sides, models=2, loss="bounded")
    certificate = table.certificate()
    sizes = [(item["claim"]["necessary"], item["claim"]["safe_from"]) for item in certificate["claim"]["items"]]
    assert sizes == [(cell.necessary, cell.safe_from) for cell in table.cells]
    assert status(changed(certificate, ("claim", "items", 2, "claim", "safe_from"), sizes[2][1] - 1)) == 1
