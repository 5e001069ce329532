"""A list of claims is accepted only if every claim, the sum of the risks and every rank is right."""

import json

import claim_lists
import pytest
from mutating import changed, neighbours, places, status

import rigorous
from rigorous import checker
from rigorous.certificates.lists import Item, list_certificate

REJECTIONS = ("claim", "ranking", "paired", "rejections")
TABLES = {
    "paired counts": claim_lists.paired_counts,
    "separate counts": claim_lists.separate_counts,
    "paired scores": lambda: claim_lists.scores(paired=True),
    "separate scores": lambda: claim_lists.scores(paired=False),
}


def refusal(certificate):
    return rigorous.check_certificate(certificate).reason


@pytest.mark.parametrize("name", TABLES)
def test_every_changed_rank_count_or_direction_is_refused(name):
    certificate, mutants = TABLES[name](), []
    for path, value in places(certificate["claim"], ("claim",)):
        if {"ranks", "rejections", "errors", "m", "counts"} & set(path):
            mutants += [changed(certificate, path, new) for new in neighbours(value)]
    if "scores" in name:
        mutants.append(changed(certificate, ("claim", "ranking", "higher_is_better"), False))
    assert len(mutants) > 15
    assert 0 not in set(map(status, mutants))


def test_the_risks_must_add_up():
    certificate = claim_lists.separate_counts()
    assert "add up to more" in refusal(changed(certificate, ("claim", "delta"), "0.04999"))
    certificate["claim"]["items"][0] |= {"claim": claim_lists.count_items([None] * 3, models=2)[0].claim}
    assert "add up to more" in refusal(certificate)


def test_holms_steps_count():
    certificate = claim_lists.paired_counts()
    tests = certificate["claim"]["ranking"]["paired"]["rejections"]
    assert "at step 1" in refusal(changed(certificate, REJECTIONS, tests[::-1]))
    assert "repeated" in refusal(changed(certificate, REJECTIONS, [tests[0], tests[0], tests[2]]))
    assert "do not follow" in refusal(changed(certificate, REJECTIONS, tests[:2]))
    assert "at step 3" in refusal(changed(certificate, (*REJECTIONS[:-1], "models"), 4))
    assert "every model" in refusal(changed(certificate, (*REJECTIONS[:-1], "models"), 2))
    assert status(changed(certificate, ("claim", "delta"), "1/16")) == 0  # a tie, 2⁻⁶ = δ/4, rejects
    assert "at step 3" in refusal(changed(certificate, ("claim", "delta"), "0.0624"))


def test_a_rejection_must_fit_its_cells():
    certificate = claim_lists.paired_counts()
    assert "do not fit" in refusal(changed(certificate, (*REJECTIONS, 2), [1, 0, [["-1", 6]]]))
    assert "do not fit" in refusal(changed(certificate, (*REJECTIONS, 2, 2), [["-1/8", 48]]))
    assert "two groups" in refusal(changed(certificate, ("claim", "items", 0, "group"), "other"))


@pytest.mark.parametrize("loss", ["zero-one", "bounded"])
def test_results_of_0_and_1_cannot_differ_by_a_fraction(loss):
    """4 errors against none have p = 1/16. Spread over 100 examples, the same lead would have p = 0.0198."""
    errors = {"a": [0] * 100, "b": [1] * 4 + [0] * 96}
    certificate = rigorous.results_table(errors, lower_is_better=True, loss=loss).certificate()
    for item, rank in zip(certificate["claim"]["items"], (1, 2), strict=True):
        item["ranks"] = [rank, rank]
    assert "do not fit" in refusal(changed(certificate, REJECTIONS, [[0, 1, [["-1/25", 100]]]]))


def test_claims_that_stand_alone_have_no_common_risk():
    results = rigorous.demonstration_size("5%", 0.05, good_error="1%"), rigorous.error_bound(3, 50, 0.05)
    items = [Item("row", own["claim"], evidence=own["evidence"]) for own in (r.certificate() for r in results)]
    certificate = list_certificate(items)
    found = rigorous.check_certificate(certificate)
    assert (len(found.proved.splitlines()), "rank_ranges" in found.lemmas) == (2, False)
    assert 'in "row", ' in refusal(changed(certificate, ("claim", "items", 1, "claim", "errors"), 4))
    assert "only limits" in refusal(changed(certificate, ("claim",), certificate["claim"] | {"delta": "0.5"}))
    assert status(changed(certificate, ("claim", "items", 0, "claim"), certificate["claim"])) == 2


def test_limits_for_a_range_of_counts():
    certificate = rigorous.error_bound(accuracy="94%", m=400, delta=0.05).certificate()
    assert (certificate["claim"]["errors"], certificate["claim"]["most_errors"]) == (22, 26)  # 6% ± 0.5% of 400
    assert {status(changed(certificate, ("claim", "most_errors"), count)) for count in (21, 25, 27, 401)} == {1}


def test_names_stay_text():
    name = 'P(\\input{x}) < 1 "*) \x1b[31m'
    certificate = list_certificate([Item(name, rigorous.error_bound(3, 50, 0.05).certificate()["claim"], name)])
    found = rigorous.check_certificate(certificate)
    assert "\x1b" not in found.proved
    assert "\\input" not in found.to_latex()


def test_no_junk_gets_past_a_refusal():
    certificate = claim_lists.paired_counts()
    for path, _ in places(certificate):
        if path and not {"low", "high", "name"} & set(path):
            assert 0 not in {status(changed(certificate, path, junk)) for junk in (None, -1, [[]], {"a": 1})}


def test_a_table_that_is_too_long():
    with pytest.raises(rigorous.LimitError, match="1000 cells"):
        list_certificate([Item("row", {})] * (checker.MAX_CELLS + 1))
    certificate = claim_lists.separate_counts()
    certificate["claim"]["items"] *= 400
    assert status(json.dumps(certificate).encode()) == 2
