"""`check --coq` as a user meets it, and the guards of the code that runs Coq."""

import json
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

import rigorous
from rigorous import InputError, LimitError, UndecidedError, checker, coq
from rigorous.coq import library, prover
from rigorous.coq.script import real

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "certificates" / "format-1"
SIZE = FIXTURES / "size-small.json"


def changed(name, **fields):
    certificate = json.loads((FIXTURES / f"{name}.json").read_text())
    return certificate | {"claim": certificate["claim"] | fields}


def test_coq_alone_proves_a_claim(needs_coq, cli, tmp_path):
    certificate = changed("size-small")
    certificate["evidence"]["cover"] = []
    assert not rigorous.check_certificate(certificate)
    (tmp_path / "a.json").write_text(json.dumps(certificate))
    ran = cli("check --coq --format json", tmp_path / "a.json")
    result = json.loads(ran.out)
    assert (ran.status, result["valid"]) == (0, True)
    assert " ".join(result["theorem"].split()) == (
        "Theorem size : least (every_p Two Strict 1) 0.24 0.2 9 /\\ safe_from (every_p Two Strict 1) 0.24 0.2 11."
    )
    assert set(prover.AXIOMS) < set(result["axioms"])


def test_a_false_cell_is_named_and_nothing_is_kept(needs_coq, cli, tmp_path):
    certificate = changed("table-small")
    certificate["claim"]["cells"][1]["safe_from"] = 6
    (tmp_path / "a.json").write_text(json.dumps(certificate))
    ran = cli("check --coq --keep", tmp_path / "proof", tmp_path / "a.json")
    assert ran.status == 1
    assert "Coq proves this false: least (every_p Two Strict 1) 0.4 0.1 5" in ran.out
    assert not (tmp_path / "proof").exists()


@pytest.mark.skipif(not shutil.which("make"), reason="make is absent")
def test_the_kept_folder_builds_unless_a_number_is_false(needs_coq, cli, tmp_path):
    folder = tmp_path / "a supplement"
    ran = cli("check --coq", SIZE, FIXTURES / "bound-small.json", "--keep", folder)
    assert ran.status == 0
    assert "Theorem bound" in ran.out
    assert "Classical_Prop.classic" in ran.out
    built = subprocess.run(["make", "--jobs=2"], cwd=folder, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    assert "Axioms:" in built.stdout
    claim = folder / "Claim1.v"
    claim.write_text(claim.read_text().replace("0.2 11", "0.2 10"))
    assert "Claim1.v" in subprocess.run(["make"], cwd=folder, capture_output=True, text=True).stderr
    assert subprocess.run(["make", "--question"], cwd=folder).returncode


@pytest.mark.parametrize(
    ("proof", "cause"),
    [
        ("settle (I : decides Unknown False).", "neither prove nor refute"),
        ("Admitted. Goal True. exact I.", "more than the documented axioms: Claim.wrong"),
    ],
)
def test_what_is_not_proved_is_undecided(needs_coq, proof, cause):
    with pytest.raises(UndecidedError, match=cause):
        coq.prove(coq.Script(("Checkers.Verdict",), (coq.Theorem("wrong", "False", proof),)))


def test_a_changed_source_is_compiled_again(needs_coq, tmp_path, monkeypatch):
    monkeypatch.setattr(library, "SOURCES", tmp_path)
    monkeypatch.setenv("RIGOROUS_CACHE", str(tmp_path / "cache"))
    (tmp_path / "User.v").write_text("From Rigorous Require Export Base.\n")
    script, steps = coq.Script(("User",), (coq.Theorem("it", "answer = true", "reflexivity."),)), []
    (tmp_path / "Base.v").write_text("Definition answer := true.\n")
    assert coq.prove(script, lambda *step: steps.append(step)).axioms == ()
    assert steps == [(done, 4) for done in range(5)]
    (tmp_path / "Base.v").write_text("Definition answer := false.\n")
    with pytest.raises(UndecidedError):
        coq.prove(script)
    assert len(list((tmp_path / "cache" / "coq").iterdir())) == 4


def test_the_definitions_give_values_known_by_hand(needs_coq):
    assert coq.prove_library(["ByHand.two_sides"]).statements == {
        "ByHand.two_sides": "failure Two Strict 2 0.3 0.5 = 1 / 2"
    }


def test_the_library_assumes_nothing_of_its_own():
    for path in library.SOURCES.rglob("*.v"):
        assert not re.search(
            r"\b(Admitted|admit|Axioms?|Parameters?|Conjecture|Unset \w+ Checking)\b", path.read_text()
        )


def test_the_manual_names_every_axiom():
    text = (ROOT / "docs" / "certificates.md").read_text("utf-8")
    assert [name for name in (*prover.AXIOMS, *prover.MACHINE_NUMBERS) if f"`{name}`" not in text] == []


def test_without_coq_it_says_what_to_install(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = cli("check --coq", SIZE)
    assert ran.status == 2
    assert "apt install coq" in ran.err
    assert cli("check", SIZE).status == 0


@pytest.mark.parametrize(
    "certificate",
    [
        changed("size", safe_from=10**7 + 1),
        changed("delta", m=10**7 + 1),
        changed("bound", errors=10**9, m=10**10),
    ],
)
def test_past_a_limit_it_refuses_at_once(certificate):
    with pytest.raises(LimitError, match="Coq's check handles"):
        rigorous.check_certificate(certificate, coq=True)


@pytest.mark.parametrize(
    "certificate",
    [
        changed("size", necessary=1),
        changed("size", delta="1"),
        changed("table", epsilon=["0.05", "0.1"]),
        changed("delta", delta={"lower": "0", "upper": "0.001", "exact": "0.002"}),
        changed("range-size", error_range=["0.2", "0.1"]),
    ],
)
def test_a_claim_that_breaks_a_rule_of_the_format_is_not_valid(certificate):
    assert not rigorous.check_certificate(certificate, coq=True)


def test_no_text_of_the_file_reaches_coq():
    with pytest.raises(InputError, match="malformed"):
        rigorous.check_certificate(changed("size", epsilon="0.01. Admitted."), coq=True)


def test_a_hopeless_folder_is_refused_before_the_work(cli, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert "not an empty folder" in cli("check --coq", SIZE, "--keep", tmp_path).err
    assert "there is no folder" in cli("check --coq", SIZE, "--keep", tmp_path / "a" / "b").err
    assert "--keep needs --coq" in cli("check", SIZE, "--keep", tmp_path / "a").err


@pytest.mark.parametrize(
    "number", ["0", "1", "100", "0.050", "1/3", "1/1024", "2.5e-300", "1e-9999", "7e400", "12345678901.5"]
)
def test_numbers_are_written_exactly(number):
    assert checker.number(number)
    written = real(number).removeprefix("(Q2R ").strip("()").replace(" # ", "/")
    assert Fraction(written) == Fraction(number)


@pytest.mark.parametrize("number", [10**8, 10**8 + 1, 5 * 10**8, 10**9 - 1, 10**9, 10**9 + 1, 2 * 10**12])
def test_no_number_is_written_as_a_bare_integer(number):
    written = real(number)
    assert written.endswith(".0") or written.startswith("(Q2R ")
    assert Fraction(written.removeprefix("(Q2R ").strip(")")) == number


def test_a_damaged_cache_is_named(needs_coq, tmp_path, monkeypatch):
    monkeypatch.setenv("RIGOROUS_CACHE", str(tmp_path))
    with library.workspace() as space:
        space.build("Statements.v", [])
    (entry,) = (tmp_path / "coq").iterdir()
    entry.write_bytes(entry.read_bytes()[:1000])
    with pytest.raises(UndecidedError, match=re.escape(f"delete {tmp_path / 'coq'}")):
        coq.prove(coq.Script(("Statements",), (coq.Theorem("nothing", "True", "exact I."),)))


def test_the_theorems_that_the_lemmas_name_exist():
    texts = [path.read_text("utf-8") for path in (ROOT / "proofs").glob("*.py")]
    pattern = r"\b(Binomial|Holdout|Checkers)\.(\w+)\.(\w+)"
    named = {found for text in texts for found in re.findall(pattern, text)}
    assert named
    for folder, file, theorem in named:
        assert re.search(
            rf"(Lemma|Theorem|Corollary) {theorem}\b", (library.SOURCES / folder / f"{file}.v").read_text()
        )
