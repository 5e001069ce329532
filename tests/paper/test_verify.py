import csv
import io
import json
import pickle
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import mpmath
import oracle
import pytest

from rigorous import InputError, UndecidedError
from rigorous.paper import definitions, post, published, section3, section4, section5, tables
from rigorous.paper.evidence import on_cases
from rigorous.paper.verdicts import Evidence, Finding, Repair, judge
from rigorous.questions.verify import verify_paper
from rigorous.symbolic import convexity, fourier
from rigorous.symbolic.checks import Identity

ROOT = Path(__file__).parents[2]


def claim(id):
    (found,) = verify_paper(id).claims
    return found


@pytest.fixture
def last_rows(monkeypatch):
    """The tables cut down to their last row."""
    monkeypatch.setattr(published, "EPSILONS", published.EPSILONS[-1:])
    monkeypatch.setattr(published, "TABLE_1", published.TABLE_1[-1:])
    monkeypatch.setattr(published, "TABLE_2", published.TABLE_2[-1:])


def test_all_800_cells_are_right_and_every_verdict_is_that_of_the_errata(tmp_path):
    """Run from a copy of the package alone, which is all that a wheel holds."""
    shutil.copytree(ROOT / "rigorous", tmp_path / "rigorous")
    command = [sys.executable, "-E", "-m", "rigorous", "verify", "--format", "json"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")
    claims = {claim["id"]: claim for claim in json.loads(ran.stdout)["claims"]}

    for table in ("table-1", "table-2"):
        assert claims[table]["evidence"][0]["values"] == {"cells": 400, "equal": 400}
    assert claims["table-2"]["evidence"][1]["values"]["cells"] == 246
    assert [item["values"]["failing"] for item in claims["introduction"]["evidence"]] == [0, 123, 0, 0]

    listed = re.findall(r"^\| `([\w.-]+)` \| ([a-z]+) \|", (ROOT / "docs/errata.md").read_text("utf-8"), re.M)
    assert [(id, claim["verdict"]) for id, claim in claims.items()] == listed
    assert all(item["holds"] for c in claims.values() for item in c["evidence"] if item["about"] != "printed")
    assert [id for id, c in claims.items() if c["verdict"] == "refuted" and "repair" in c] == [
        "theorem-4.2",
        "theorem-4.4",
    ]


def found(about, holds, kind="certified"):
    return Evidence(about, kind, "a statement", holds)


SLIGHT, DEEP = Repair("a repair", True), Repair("a repair", False)


@pytest.mark.parametrize(
    ("evidence", "argument", "repair", "verdict"),
    [
        ([found("printed", True)], "", None, "confirmed"),
        ([found("printed", True, "finite")], "an argument", None, "confirmed"),
        ([found("printed", True, "finite")], "", None, "undecided"),
        ([], "an argument", None, "undecided"),
        ([found("context", True)], "an argument", None, "undecided"),
        ([found("printed", True), found("printed", None)], "an argument", None, "undecided"),
        ([found("printed", True, "symbolic"), found("printed", False)], "an argument", None, "refuted"),
        ([found("printed", False), found("repaired", True)], "", SLIGHT, "corrected"),
        ([found("printed", False), found("repaired", True)], "", DEEP, "refuted"),
        ([found("printed", False), found("repaired", False)], "", SLIGHT, "refuted"),
        ([found("printed", False), found("repaired", None)], "", SLIGHT, "refuted"),
        ([found("printed", False)], "an argument", SLIGHT, "refuted"),
        ([found("printed", True), found("repaired", True)], "an argument", SLIGHT, "undecided"),
    ],
)
def test_the_rule_for_a_verdict(evidence, argument, repair, verdict):
    judged = judge("id", "subject", Finding(evidence=evidence, argument=argument, repair=repair))
    assert judged.verdict == verdict
    assert judged.repair is None or evidence[-1].holds


def test_finite_checks_name_the_failing_case_and_never_pass_on_nothing():
    failed = on_cases("printed", "", lambda a, b: [a < b], a=(1, 2), b=(3, 2))
    assert (failed.holds, failed.values) == (False, {"a": 2, "b": 2})
    assert on_cases("printed", "", lambda a: [], a=(1,)).holds is None
    assert on_cases("printed", "", lambda a: [True, None], a=(1,)).holds is None


@pytest.mark.parametrize("change", [-1, 1])
@pytest.mark.parametrize(("id", "name", "least"), [("table-1", "TABLE_1", 15), ("table-2", "TABLE_2", 20)])
def test_one_wrong_cell_refutes_a_table(last_rows, monkeypatch, id, name, least, change):
    assert claim(id).verdict == "confirmed"
    monkeypatch.setattr(published, name, ((least + change, *getattr(published, name)[0][1:]),))
    judged = claim(id)
    assert judged.verdict == "refuted"
    assert [(cell["printed"], cell["least"]) for cell in judged.evidence[0].values["wrong"]] == [
        (least + change, least)
    ]


def undecided(*arguments):
    raise UndecidedError("out of precision")


def test_an_undecided_computation_is_no_verdict(last_rows, monkeypatch, cli):
    monkeypatch.setattr(tables, "least_size", undecided)
    monkeypatch.setattr(tables, "decide", undecided)
    ran = cli("verify table-2 introduction remark-3.1 --jobs 1 --format json")
    assert ran.status == 3
    assert [claim["verdict"] for claim in ran.json["claims"]] == ["undecided", "confirmed", "undecided"]


def shifted(function, by):
    return lambda *arguments, **options: function(*arguments, **options) + by


def off_by_one(sign):
    return [coefficient + 1 for coefficient in fourier.shifted_coefficients(sign)]


FALSIFIED = [
    ("lemma-3.1", definitions, "failure", shifted(definitions.failure, Fraction(1, 10**9)), "refuted"),
    ("lemma-3.2", definitions, "lower_tail", lambda k, m, p: p, "refuted"),
    ("lemma-3.3", convexity, "condition_checks", lambda: [Identity("false", convexity.m, 1)], "undecided"),
    ("lemma-3.4", definitions, "lower_tail", lambda k, m, p: p * (p - 1) * k, "refuted"),
    ("theorem-3.1", section3, "_printed_delta", shifted(section3._printed_delta, Fraction(1, 10**9)), "refuted"),
    ("theorem-3.2", section3, "_printed_delta", shifted(section3._printed_delta, Fraction(-1, 10**9)), "refuted"),
    ("remark-3.1", published, "TABLE_2", ((10_000,) * 10,) * 40, "refuted"),
    ("lemma-4.1", definitions, "k_p", shifted(definitions.k_p, 1), "refuted"),
    ("lemma-4.2", definitions, "k_p", lambda m, delta, p: -p, "refuted"),
    ("lemma-4.3", definitions, "minimisers", lambda *_: (Fraction(1, 100), []), "refuted"),
    ("remark-after-lemma-4.3", definitions, "lower_tail", lambda k, m, p: Fraction(k >= m), "undecided"),
    ("lemma-4.4", definitions, "minimisers", lambda m, delta, p1, p2: (p1, []), "refuted"),
    ("theorem-4.1", section4, "printed_bracket", lambda *_: (Fraction(1, 100), Fraction(1, 50)), "refuted"),
    ("f-lambda", fourier, "printed_sine_coefficient", lambda: 1, "refuted"),
    ("fourier-coefficients", fourier, "printed_shifted_coefficients", off_by_one, "undecided"),
    ("remark-5.1", section5, "_square_wave", shifted(section5._square_wave, 1), "undecided"),
    ("theorem-5.1", section5._Series, "beta", shifted(section5._Series.beta, 1), "undecided"),
    ("theorem-5.1", section5._Series, "beta", shifted(section5._Series.beta, -1), "refuted"),
    ("lemma-5.1", section5, "round_values", lambda law, k, up: law.mirrored(), "refuted"),
    ("lemma-5.2", section5, "round_weights", lambda law, k, up: law.mirrored(), "refuted"),
    ("theorem-5.2", section5, "_bracket", lambda *_: (0, 0), "refuted"),
    ("post-bound", definitions, "supremum", lambda *_: 1, "refuted"),
    ("post-example", post, "PRINTED_EXAMPLE", post.REPAIRED_EXAMPLE, "undecided"),
    ("post-example", post, "REPAIRED_EXAMPLE", Fraction("0.003958413"), "refuted"),
]


@pytest.mark.parametrize(("id", "owner", "name", "false", "verdict"), FALSIFIED, ids=[case[0] for case in FALSIFIED])
def test_falsified_evidence_changes_the_verdict(monkeypatch, id, owner, name, false, verdict):
    monkeypatch.setattr(owner, name, false)
    assert claim(id).verdict == verdict


@pytest.mark.parametrize("id", ["theorem-4.2", "theorem-4.4"])
def test_a_refutation_lapses_with_its_counterexamples(monkeypatch, id):
    monkeypatch.setattr(definitions, "supremum", lambda *_, **__: 1)
    monkeypatch.setattr(section4, "printed_bracket", section4.repaired_bracket)
    assert claim(id).verdict == "undecided"


@pytest.mark.parametrize(("id", "sides"), [("theorem-4.2", 1), ("theorem-4.4", 2)])
def test_counterexamples_of_section_4_by_the_oracle(id, sides):
    term, whole = (item.values for item in claim(id).evidence[:2])
    assert oracle.worst_case(term["m"], term["epsilon"], sides, True)[0] == term["supremum"] < term["delta"]
    assert term["epsilon"] < term["term"]
    assert (whole["lower_bound"], whole["infimum"].exact) == (1, Fraction(1, 2))
    assert oracle.holds(whole["m"], Fraction(501, 1000), whole["delta"], sides, True)


def test_the_limit_from_the_left_can_be_the_greater():
    given = claim("theorem-3.2").evidence[1].values
    m, epsilon, p = given["m"], given["epsilon"], given["p"]
    left, right = (
        oracle.probability(oracle.failing_counts(m, epsilon, p + Fraction(way, 10**9), 2, False), m, p)
        for way in (-1, 1)
    )
    assert given["left"] == left > right == given["right"]
    assert f"{float(left):.4f} from the left and {float(right):.4f} from" in (ROOT / "docs/errata.md").read_text(
        "utf-8"
    )


def test_the_remark_is_refuted_with_no_empty_tail():
    given = claim("remark-after-lemma-4.3").evidence[0].values
    m, delta = given["m"], given["delta"]
    for p in (given["p"] + given["distance"] * Fraction(step, 5) for step in range(-5, 6)):
        assert definitions.minimisers(m, delta, p, p)[1] == [(0, m)]
        gaps = [abs(p - Fraction(i, m)) for i in range(m + 1)]
        holding = [gap for gap in gaps if oracle.probability(oracle.failing_counts(m, gap, p, 2, False), m, p) < delta]
        assert min(holding) == given["epsilon"] + abs(p - given["p"])


def test_counterexamples_of_theorem_5_1_by_summing_over_the_sample_mean():
    for item in claim("theorem-5.1").evidence[:2]:
        given = item.values
        p, m, width = Fraction(given["law"].rpartition("=")[2]), given["m"], given["lambda"]
        with mpmath.workdps(25):
            total = mpmath.mpf(0)
            for count in range(m + 1):
                x = Fraction(count, m) - p - given["epsilon"] - given["alpha"]
                odd = range(1, 2 * given["terms"] + 2, 2)
                wave = sum(mpmath.sinpi(n * width) * mpmath.sinpi(n * x) / n**2 for n in odd)
                total += wave * oracle.probability([count], m, p)
            beta = 1 / (2 * mpmath.pi**2 * width * (given["terms"] + 1))
            bound = 2 * total / (mpmath.pi**2 * width) + 0.5 - beta - (1 - p)
            assert bound in given["lower_bound"]
        assert bound > 0.08 > given["probability"]


def test_formats(cli):
    line = "verify theorem-4.2 post-example remark-3.1 --jobs 1"
    text = cli(line).out
    assert text.startswith("3 claims: 1 confirmed, 1 corrected, 1 refuted\n")
    assert "0.00395841089202" in text
    assert "| theorem-4.2 | refuted |" in cli(line, "--format", "markdown").out
    assert "theorem-4.2 & refuted" in cli(line, "--format", "latex").out
    rows = list(csv.DictReader(io.StringIO(cli(line, "--format", "csv").out)))
    assert [row["holds"] for row in rows if row["id"] == "post-example"] == ["false", "true", "true"]


def test_the_default_is_one_screen_and_details_add_the_evidence(last_rows):
    result = verify_paper()
    lines = result.to_text().splitlines()
    assert (len(lines) <= 45, max(map(len, lines)) <= 110) == (True, True)
    assert "The paper's main results stand" in lines[0]
    assert "blog post" in result.to_text()
    assert [bool(claim.fault) for claim in result.claims] == [claim.verdict != "confirmed" for claim in result.claims]
    assert "0.00395841089202" not in result.to_text()
    assert "0.00395841089202" in replace(result, details=True).to_text()

    fallen = [replace(claim, verdict="refuted") if claim.id == "table-2" else claim for claim in result.claims]
    assert "not all confirmed" in replace(result, claims=tuple(fallen)).to_text().splitlines()[0]


def test_an_executor_and_progress(last_rows):
    seen = []
    with ThreadPoolExecutor(2) as pool:
        result = verify_paper("Table 2, post-example", executor=pool, progress=lambda *done: seen.append(done))
    assert seen[-1] == (11, 11)
    assert pickle.loads(pickle.dumps(result)) == result == verify_paper(["post-example", "table-2"])


@pytest.mark.parametrize("claims", ["theorem-9", [], 3, ""])
def test_bad_claims(claims):
    with pytest.raises(InputError, match="claim"):
        verify_paper(claims)
