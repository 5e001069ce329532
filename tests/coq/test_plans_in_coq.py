from dataclasses import replace

import pytest

from rigorous import UndecidedError, coq, demonstration_size

pytestmark = pytest.mark.usefixtures("needs_coq")


def test_coq_proves_plans_and_refutes_their_neighbours():
    results = [
        demonstration_size("5%", 0.05, good_error="1%", power="95%"),
        demonstration_size("1%", 0.05, good_error="0.5%", models=3),
        demonstration_size("1/2", "1/4", good_error="1/4", power="9/16"),  # both risks tie
        demonstration_size("1/2", "1/16", m=4),
        demonstration_size("5%", 0.05, m=1000, good_error="1%"),
        demonstration_size("5%", 0.05, m=100, good_error="3%"),
        demonstration_size("5%", 0.05, errors=2),
    ]
    theorems = []
    for claim in (result.certificate()["claim"] for result in results):
        theorems += coq.script_for(claim).theorems
        changes = [{"least": claim["least"] - 1}, {"errors": claim["errors"] + 1}]
        changes += (
            [{"most": claim["most"] + 1}, {"least": claim["least"] + 1, "most": 10**4}] if "most" in claim else []
        )
        changes += [{"meets_power": not claim["meets_power"]}] if "meets_power" in claim else []
        wrong = {"pass_chance": "0.1", "good_enough": "0.3"}
        changes += [{name: {"lower": x, "upper": x}} for name, x in wrong.items() if name in claim]
        for change in changes:
            false = next(each for each in coq.script_for(claim | change).theorems if each not in theorems)
            theorems.append(replace(false, statement=f"~ ({false.statement})"))
    named = tuple(replace(theorem, name=f"claim_{n}") for n, theorem in enumerate(theorems))
    assert len(coq.prove(replace(coq.script_for(claim), theorems=named)).statements) == len(named) > 15


def test_coq_does_not_accept_a_greatest_good_error_that_is_too_low():
    claim = demonstration_size("1/2", "1/4", good_error="1/4", power="9/16").certificate()["claim"]
    with pytest.raises((UndecidedError, coq.Disproved), match="good_enough"):
        coq.prove(coq.script_for(claim | {"good_enough": {"lower": "0.24", "upper": "0.249"}}))
