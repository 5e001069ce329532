"""Coq proves the theorems on bounded losses and their certificates, and refutes a certificate that is moved."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import rigorous
from rigorous import checker, coq
from rigorous.coq.script import joined

FIXTURES = Path(__file__).parents[1] / "certificates" / "format-1"
GAFFKE = {"loss": "bounded", "method": "gaffke"}


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_text())


def test_the_theorems_that_the_manual_names(needs_coq):
    names = [
        "Inequality.gaffke",
        "Coverage.coverage",
        "BoundedLoss.one_side_equivalence",
        "BoundedLoss.holds_for_every_loss",
        "KnownValues.equality_is_reached",
    ]
    proof = coq.prove_library([f"Gaffke.{name}" for name in names])
    assert "statistic top xs mu <= t" in proof.statements["Gaffke.Inequality.gaffke"]
    assert all(axiom.startswith(("Classical", "Functional")) for axiom in proof.axioms)


def test_coq_proves_the_engines_claims_with_ties_and_with_one_side_idle(needs_coq):
    results = [
        rigorous.sample_size("0.2", "11/64", sides=1, **GAFFKE),
        rigorous.sample_size("0.5", "0.1", inclusive=True, models=3, **GAFFKE),
        rigorous.least_delta(10, "0.2", inclusive=True, **GAFFKE),
        rigorous.least_delta(3, "1", **GAFFKE),
        rigorous.least_delta(10, "0.1", models=5, **GAFFKE),
        rigorous.least_epsilon(2, "1/9", inclusive=True, **GAFFKE),
        rigorous.least_epsilon(60, "0.05", **GAFFKE),
    ]
    proved = proved_together(results)
    assert proved["every_loss_0"] == "bounded_size One Strict 1 0.2 0.171875 10 10"
    assert sum(name.startswith("every_loss") for name in proved) == len(results)


def proved_together(results):
    certificates = [result.certificate() for result in results]
    scripts = [coq.script_for(own["claim"], own["evidence"]).numbered(n) for n, own in enumerate(certificates)]
    return coq.prove(joined(scripts)).statements


def test_coq_proves_each_test_for_two_sides_and_small_margins(needs_coq):
    proved = proved_together(
        [
            rigorous.sample_size("0.01", "0.05", **GAFFKE),
            rigorous.sample_size("1/8", "0.1", **GAFFKE),
            rigorous.least_delta(2, "0.5", sides=1, **GAFFKE),
            rigorous.sample_size("0.2", "0.01", **GAFFKE),
            rigorous.sample_size("0.195", "0.04", models=2, **GAFFKE),
            rigorous.sample_size("0.13", "0.07", inclusive=True, **GAFFKE),
            rigorous.sample_size("0.01", "0.6", sides=1, **GAFFKE),
            rigorous.least_delta(100, "0.009", sides=1, **GAFFKE),
            rigorous.least_delta(2, "0.25", sides=1, **GAFFKE),
            rigorous.least_delta(2, "0.25", sides=1, inclusive=True, **GAFFKE),
            rigorous.least_delta(44, "1/8", **GAFFKE),
            rigorous.least_epsilon(1, "0.4", **GAFFKE),
            rigorous.least_epsilon(100, "0.6", sides=1, **GAFFKE),
            rigorous.size_table("0.25", ["0.15", "0.3"], **GAFFKE),
        ]
    )
    assert proved["every_loss_0"] == "bounded_size Two Strict 1 0.01 0.05 9650 9700"
    assert proved["last_failure_0"] == "fails_bounded Two Strict 1 0.01 0.05 9699"
    assert proved["first_proved_1"] == "holds_bounded Two Strict 1 0.125 0.1 44"
    assert proved["upper_end_2"] == "holds_bounded One Strict 1 0.5 0.25 2"


def test_coq_refuses_a_size_that_is_one_too_small(needs_coq):
    certificate = fixture("bounded-size-small")
    certificate["claim"]["safe_from"] -= 1
    assert "blocks_test Two Strict 1 0.25 0.15 11 []" in rigorous.check_certificate(certificate, coq=True).reason


def test_coq_refuses_an_upper_end_that_is_one_digit_too_small(needs_coq):
    certificate = fixture("bounded-delta-small")
    delta = certificate["claim"]["delta"]
    delta["upper"] = str(Fraction(delta["upper"]) - Fraction(1, 10**14))
    found = rigorous.check_certificate(certificate, coq=True)
    assert "block_test false Two" in found.reason
    assert (found.valid, found.disproved) == (False, None)  # with two sides, the claim itself may still be true


def test_coq_refuses_a_strict_bound_that_is_reached(needs_coq):
    certificate = rigorous.least_delta(2, "0.5", sides=1, inclusive=True, **GAFFKE).certificate()
    certificate["claim"]["holds"] = True
    assert "block_test true One Inclusive" in rigorous.check_certificate(certificate, coq=True).reason


def limits_claim(values, delta="0.05", **options):
    return rigorous.mean_bound(values, delta=delta, **GAFFKE, **options).certificate()["claim"]


def test_coq_proves_the_engines_limits(needs_coq):
    """In machine words; exactly, at a tie; in floats, at a tiny δ; and in big integers, at many digits."""
    draw = random.Random(11)
    claims = [
        limits_claim([-1] * 17 + [0] * 697 + [1] * 5, range=(-1, 1)),
        limits_claim([draw.random() for _ in range(60)], sides=1, models=7),
        limits_claim([draw.randint(1, 5) for _ in range(60)], range=(1, 5), sides=1, higher_is_better=True),
        limits_claim([3], "0.1", range=(1, 5)),
        limits_claim([0] * 20 + [1] * 19, "0.5", sides=1),
        limits_claim([1] * 5, sides=1),
        limits_claim([Fraction(1, 3), Fraction(-2, 7)] * 100, "1e-100", range=("-1/3", 1)),
        limits_claim(["0.1", "0.7", "0.7"], digits=100),
    ]
    scripts = [coq.script_for(claim) for claim in claims]
    theorems = tuple(replace(script.theorems[0], name=f"limits{n}") for n, script in enumerate(scripts))
    proved = coq.prove(coq.Script(scripts[0].imports, theorems)).statements
    assert "4.9 <= gaffke_upper 5.0 (share Two 1 0.1) xs <= 4.9" in proved["limits3"]
    assert [("gaffke_lower" in proved[f"limits{n}"], "gaffke_upper" in proved[f"limits{n}"]) for n in range(3)] == [
        (True, True),
        (False, True),
        (True, False),
    ]


@pytest.mark.parametrize(("name", "by"), [("low", 1), ("high", -1)])
def test_coq_refutes_a_limit_that_is_moved_inward_by_its_last_digit(needs_coq, name, by):
    claim = limits_claim(["0.1", "0.2", "0.2", "0.7"])
    lower, upper = (Fraction(claim[name][end]) for end in ("lower", "upper"))
    claim[name] = {"lower": str(lower + by * (upper - lower)), "upper": str(upper + by * (upper - lower))}
    with pytest.raises(coq.Disproved):
        coq.prove(coq.script_for(claim))


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"counts": [4000, 1]}, rigorous.LimitError, "4000 examples"),
        ({"values": ["1e-300", "0.5"]}, rigorous.LimitError, "280 digits"),
        ({"values": ["0.1", "2"]}, checker.Refusal, "range does not hold"),
        ({"counts": [1]}, checker.Refusal, "one count"),
        ({"sides": 1}, checker.Refusal, "end of the range"),
    ],
)
def test_a_hopeless_claim_about_limits_is_refused_at_once(change, error, cause):
    with pytest.raises(error, match=cause):
        coq.script_for(limits_claim(["0.1", "0.5"]) | change)
