"""The certificate of a pass-or-fail test holds every number that is printed, and none can be changed to a false one."""

from fractions import Fraction

import oracle
import pytest
from mutating import changed, neighbours, places, status

import rigorous
from rigorous import checker

PRINTED = {
    "good_enough": {"errors": 1},
    "good_enough pass_chance meets_power most": {"good_error": "0.05"},
    "good_enough least": {"m": 30, "models": 2, "power": "0.9"},
    "pass_chance meets_power": {"m": 20, "good_error": "0.1"},
    "pass_chance meets_power most": {"m": 40, "good_error": "0.1"},
}


def is_true(claim):
    k, m, level = claim["errors"], claim.get("m", claim["least"]), Fraction(claim["delta"]) / claim["models"]
    power, good = Fraction(claim["power"]), claim.get("good_error", 0)

    def chance(p, m=m, k=k):
        return oracle.probability(range(min(k, m) + 1), m, Fraction(p))

    def meets(m, k):
        return chance(claim["max_error"], m, k) <= level and chance(good, m, k) >= power

    kept_out = [n for n in range(1, 70) if chance(claim["max_error"], n) <= level]
    lower, upper = checker.ends(claim["good_enough"])
    facts = [kept_out[0] == claim["least"] <= m, chance(lower) >= power >= chance(upper)]
    if "m" in claim:
        facts.append(chance(claim["max_error"], k=k + 1) > level)
    if claim["kind"] == "plan":
        facts.append(not any(meets(n, allowed) for n in range(1, m) for allowed in range(n)))
    if "pass_chance" in claim:
        lower, upper = checker.ends(claim["pass_chance"])
        facts += [lower <= chance(good) <= upper, claim["meets_power"] == any(meets(m, n) for n in range(m))]
    if "most" in claim:
        facts.append([n for n in range(1, 99) if meets(n, k)] == list(range(claim["least"], claim["most"] + 1)))
    return all(facts)


@pytest.mark.parametrize("names", PRINTED)
def test_a_changed_claim_is_accepted_only_if_true(names):
    certificate, refused = rigorous.demonstration_size("0.3", "0.1", **PRINTED[names]).certificate(), set()
    assert is_true(certificate["claim"])
    for path, value in places(certificate["claim"], ("claim",)):
        for mutant in (changed(certificate, path, new) for new in neighbours(value)):
            if status(mutant) == 0:
                assert is_true(mutant["claim"]), path
            else:
                refused.add(path[1])
    assert refused >= set(names.split())


def test_the_claim_is_for_every_worse_model():
    found = rigorous.check_certificate(rigorous.demonstration_size("5%", "0.05").certificate())
    assert "P(X <= 0) <= 0.05 for every p >= 0.05 are those from 59 on" in found.proved


def test_a_verdict_needs_its_inputs():
    certificate = rigorous.demonstration_size("0.3", "0.1", m=20, good_error="0.1").certificate()
    del certificate["claim"]["good_error"]
    assert status(certificate) == 2
