"""Coq proves the engine's results, and refutes each of them moved by one unit.

Starting Coq and listing the axioms take seconds, so each test puts all its theorems into one script.
"""

import json
import random
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import rigorous
from rigorous import checker, coq
from rigorous.coq.script import joined

pytestmark = pytest.mark.usefixtures("needs_coq")

FIXTURES = sorted((Path(__file__).parents[1] / "certificates" / "format-1").glob("*.json"))
CLAIMS = [claim for path in FIXTURES if (claim := json.loads(path.read_text())["claim"]).get("loss") == "zero-one"]
KINDS = ("delta", "epsilon", "size", "table", "bound", "demonstrate")


def assert_decided(true, false):
    script = joined([coq.script_for(claim) for claim in true])
    theorems = list(script.theorems)
    for claim in false:
        theorem = coq.script_for(claim).theorems[0]
        theorems.append(replace(theorem, statement=f"~ ({theorem.statement})"))
    named = tuple(replace(theorem, name=f"claim_{n}") for n, theorem in enumerate(theorems))
    assert len(coq.prove(replace(script, theorems=named)).statements) == len(named)


def moved(claim):
    """The claim with one result moved by one unit, each way. All of these are false."""
    kind = claim["kind"].removeprefix("range-")
    if kind == "table":
        for cell in claim["cells"]:
            yield from moved(claim | cell | {"kind": "size"})
    for name in {"size": ("least", "safe_from"), "demonstrate": ("least",)}.get(kind, ()):
        for size in {claim[name] - 1, claim[name] + 1} - {0} if name in claim else ():
            yield (changed := claim | {name: size}) | {"necessary": changed["least"]}
    for name in {"delta": ("delta",), "epsilon": ("epsilon",), "bound": ("low", "high")}.get(kind, ()):
        lower, upper = checker.ends(claim[name])
        unit = upper - lower or Fraction(1, 10**14)
        for shift in (-unit, unit):
            if lower + shift > 0 and upper + shift <= 1:
                yield claim | {name: {"lower": str(lower + shift), "upper": str(upper + shift)}}


def assert_only_true_as_they_are(results):
    claims = [result.certificate()["claim"] for result in results]
    assert_decided(claims, [other for claim in claims for other in moved(claim)])


def test_every_stored_certificate_is_proved_and_no_neighbour_is():
    claims = [claim for claim in CLAIMS if claim["kind"].removeprefix("range-") in KINDS]
    assert {claim["kind"] for claim in claims} == {*KINDS, *(f"range-{kind}" for kind in KINDS[:4])}
    false = [other for claim in claims for other in moved(claim)]
    for claim in claims:
        if "p" in claim:
            p, step = Fraction(claim["p"]["exact"]), Fraction(1, 10**6)
            false += [claim | {"p": dict.fromkeys(("lower", "upper"), str(p + s))} for s in (-step, step)]
    assert len(false) > 80
    assert_decided(claims, false)


@pytest.mark.parametrize("seed", range(2))
def test_coq_agrees_with_the_engine_on_random_claims(seed):
    rng, results = random.Random(seed), []
    for _ in range(10):
        m, models = rng.choice((rng.randrange(1, 12), rng.randrange(12, 400))), rng.choice((1, 1, 3, 1000))
        epsilon, delta = Fraction(rng.randrange(5, 60), 100), Fraction(rng.randrange(1, 90), 100)
        shared = {"sides": rng.choice((1, 2)), "models": models}
        ends = sorted(Fraction(rng.randrange(11), 10) for _ in range(2))
        options = shared | {"inclusive": rng.random() < 0.5, "error_range": rng.choice((None, None, tuple(ends)))}
        results += [
            rigorous.sample_size(epsilon, delta, **options),
            rigorous.least_delta(m, epsilon / rng.choice((1, 4, 30)), **options),
            rigorous.least_epsilon(m, delta, **options),
            rigorous.error_bound(rng.randrange(m + 1), m, delta / 2, **shared),
            rigorous.demonstration_size(
                max_error=epsilon / 10, errors=rng.randrange(9), delta=delta / 2, models=models
            ),
        ]
    assert_only_true_as_they_are(results)


def test_exact_ties():
    """Each δ here is the supremum at some size, so that ">" holds there and "≥" does not."""
    results = [rigorous.demonstration_size(max_error="1/2", errors=1, delta="11/1024")]
    results.append(rigorous.error_bound(500, 1001, "1/2", sides=1))
    for sides in (1, 2):
        tie = rigorous.least_delta(9, "3/10", sides=sides).delta.exact
        for inclusive in (False, True):
            results.append(rigorous.sample_size("3/10", tie, sides=sides, inclusive=inclusive))
            results.append(rigorous.least_epsilon(9, tie, sides=sides, inclusive=inclusive))
    assert [result.least for result in results[2:6:2]] == [9, 10]
    assert_only_true_as_they_are(results)


def test_corners():
    assert_only_true_as_they_are(
        [
            rigorous.sample_size("0.001", "0.6", sides=1),  # mε < 1
            rigorous.sample_size("0.01", "0.9"),
            rigorous.least_delta(300, "1/400", sides=1),
            rigorous.sample_size("3/2", "0.1"),
            rigorous.sample_size("0.8", "1e-300", models=10**30),  # below the range of floats
            rigorous.least_delta(1500, "0.6"),
            rigorous.least_epsilon(1000, "1e-300", sides=1),
            rigorous.error_bound(3, 10**18, "1e-300"),
            rigorous.least_epsilon(100, "0.05", sides=1, digits=100),
        ]
    )


def test_a_range_that_needs_huge_sizes_is_refused_at_once():
    claim = next(claim for claim in CLAIMS if claim["kind"] == "range-size")
    with pytest.raises(rigorous.LimitError, match="sizes past"):
        coq.script_for(
            claim | {"error_range": ["0", "0"], "epsilon": "1e-9", "least": 1, "safe_from": 1, "necessary": 1}
        )
