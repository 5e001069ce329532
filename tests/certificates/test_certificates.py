"""Writing certificates, and checking them as a user does."""

import ast
import json
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import rigorous
from rigorous import InputError, LimitError, checker
from rigorous.binomial.inverse import upper_limit
from rigorous.certificates.assembly import certificate_text
from rigorous.questions.bound import error_bound
from rigorous.questions.check import check_certificate
from rigorous.questions.demonstrate import demonstration_size

ROOT = Path(__file__).parents[2]
FIXTURES = sorted(Path(__file__).with_name("format-1").glob("*.json"))
EXAMPLES = sorted((ROOT / "tables" / "certificates").glob("*.json"))
STATEMENTS = [{"sides": s, "inclusive": i, "models": n} for s, i, n in product((1, 2), (False, True), (1, 7))]


def assert_certified(result):
    checked = check_certificate(result.certificate())
    assert checked.valid
    shown = {"kind": checked.claim["kind"], "loss": "zero-one", "power": "0.8", **result.to_dict()}
    assert checked.claim == {name: shown[name] for name in checked.claim}


@pytest.mark.parametrize("path", FIXTURES + EXAMPLES, ids=lambda path: path.name)
def test_committed_certificates_check(path):
    """Each fixture was written by the first release that had its kind. They are never regenerated."""
    assert check_certificate(path).claim == json.loads(path.read_text())["claim"]


def test_every_kind_of_claim_has_a_fixture():
    assert {json.loads(path.read_text())["claim"]["kind"] for path in FIXTURES} == set(checker.KINDS)
    assert EXAMPLES


@pytest.mark.parametrize("options", STATEMENTS, ids=str)
def test_every_statement_is_certified(options):
    for m, epsilon in [
        (1, "0.3"),
        (2, "0.9"),
        (7, "1"),
        (3, "2.5"),
        (9, "0.01"),
        (10, "0.05"),
        (30, "1/45"),
        (80, 0.1),
    ]:
        assert_certified(rigorous.least_delta(m, epsilon, **options))
    for m, delta in [(1, "0.5"), (2, "1/9"), (2, "1e-40"), (5, "0.99"), (100, "0.05")]:
        assert_certified(rigorous.least_epsilon(m, delta, **options))
    for epsilon, delta in [("0.9", "0.01"), ("0.5", "0.25"), ("1", "0.1"), ("0.1", "0.97"), ("0.13", "0.05")]:
        assert_certified(rigorous.sample_size(epsilon, delta, **options))


@pytest.mark.parametrize("digits", [1, 30, 200])
def test_any_number_of_digits(digits):
    assert_certified(rigorous.least_delta(300, "0.07", digits=digits))
    assert_certified(rigorous.least_delta(300, Fraction(1, 20) + Fraction(1, 3**150), digits=digits))
    assert_certified(rigorous.least_epsilon(40, "0.05", sides=1, digits=digits))


@pytest.mark.parametrize("safe_from", [False, True])
def test_tables(safe_from):
    assert_certified(rigorous.size_table("0.2,0.15", "0.1,0.05", safe_from=safe_from))


def test_a_table_on_several_processes():
    table, done = rigorous.size_table("0.2,0.15", "0.1,0.05", safe_from=True), []
    assert table.certificate(jobs=2, progress=lambda *counts: done.append(counts)) == table.certificate()
    assert done[-1] == (4, 4)


def test_a_refusal_survives_the_way_back_from_another_process():
    refusal = pickle.loads(pickle.dumps(checker.Refusal("too much", checker.OUT_OF_WORK)))
    assert (str(refusal), refusal.status) == ("too much", checker.OUT_OF_WORK)


def test_a_delta_of_thousands_of_digits():
    claim = rigorous.least_delta(16963, "0.57").certificate()["claim"]  # it is checked before it is given out
    assert 0 < Fraction(claim["delta"]["upper"]) < Fraction(1, 10**5000)


def test_a_delta_that_is_within_hundreds_of_digits_of_one():
    delta, certificate = 1 - Fraction(1, 10**300), error_bound(300, 10**6, "0.05", sides=1).certificate()
    certificate["claim"] |= {"delta": str(delta), "high": upper_limit(300, 10**6, delta, 12).to_dict()}
    assert check_certificate(certificate).valid


def test_the_largest_cell_of_the_paper_is_small():
    assert len(certificate_text(rigorous.sample_size("0.005", "0.0001").certificate())) < 10_000


def test_another_method_has_none_yet():
    results = [rigorous.least_delta(9, 0.3), rigorous.least_epsilon(9, 0.3), rigorous.sample_size(0.3, 0.3)]
    for result in [*results, rigorous.size_table(0.3, 0.3)]:
        with pytest.raises(InputError, match="no certificate yet for the method hoeffding"):
            replace(result, method="hoeffding").certificate()


def test_the_writer_refuses_past_the_limits():
    with pytest.raises(LimitError, match="m up to 100000000"):
        rigorous.least_delta(checker.MAX_M + 1, "1e-4").certificate()
    with pytest.raises(LimitError, match="m up to 100000000"):
        rigorous.sample_size("1e-5", "0.05").certificate()
    with pytest.raises(LimitError, match="1e-9999"):
        rigorous.least_delta(10**6, "0.3").certificate()
    table = rigorous.size_table(0.3, 0.3)
    with pytest.raises(LimitError, match="1000 cells"):
        replace(table, cells=table.cells * 1001).certificate()


def test_a_wrong_result_gets_no_certificate():
    with pytest.raises(InputError, match="does not confirm"):
        replace(rigorous.sample_size(0.2, 0.1, sides=1), least=3, safe_from=3, necessary=3).certificate()


def test_the_same_bytes_in_another_process(tmp_path):
    line = [sys.executable, "-m", "rigorous", "size", "--epsilon", "0.1", "--delta", "0.05", "--certificate"]
    subprocess.run([*line, tmp_path / "c.json"], cwd=ROOT, check=True, capture_output=True)
    certificate = rigorous.sample_size(0.1, 0.05).certificate()
    assert (tmp_path / "c.json").read_bytes() == certificate_text(certificate).encode()
    assert json.loads(certificate_text(certificate)) == certificate


@pytest.fixture
def files(tmp_path):
    certificate = rigorous.sample_size(0.2, 0.05, sides=1).certificate()
    (tmp_path / "good.json").write_text(certificate_text(certificate))
    certificate["claim"]["delta"] = "0.01"
    (tmp_path / "false.json").write_text(certificate_text(certificate))
    (tmp_path / "text.json").write_text("hello")
    return tmp_path


def test_the_checker_runs_alone(files):
    shutil.copy(checker.__file__, files)

    def run(*names):
        return subprocess.run([sys.executable, "-I", "-S", "checker.py", *names], cwd=files, capture_output=True)

    good = run("good.json")
    assert good.returncode == 0
    assert b"The least m that gives P(p - X/m > 0.2) < 0.05 for every p is" in good.stdout
    assert b"proofs/one_side_falls.py" in good.stdout
    for names, status in [(["good.json", "false.json"], 1), (["text.json"], 2), (["absent.json"], 2), ([], 2)]:
        ran = run(*names)
        assert (ran.returncode, len(ran.stderr.splitlines())) == (status, 1)


def test_the_checker_uses_no_floats_and_few_modules():
    nodes = list(ast.walk(ast.parse(Path(checker.__file__).read_text("utf-8"))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    standard = "collections collections.abc decimal fractions itertools json math re sys typing"
    assert " ".join(sorted(modules)) == standard
    assert not [node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, float)]
    assert not {"exp", "ln", "sqrt"} & {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert all((ROOT / "proofs" / f"{lemma}.py").is_file() for lemma in checker.LEMMAS)


def test_the_command(cli, files):
    good, false = files / "good.json", files / "false.json"
    ran = cli("check", good)
    assert (ran.status, ran.out.split(":")[0]) == (0, "valid")
    assert cli("check --format json", good).json["claim"]["epsilon"] == "0.2"
    ran = cli("check --format json", false)
    assert (ran.status, ran.json["valid"], "claim" in ran.json) == (1, False, False)
    ran = cli("check --format json", good, false)
    assert (ran.status, ran.json["valid"], [one["valid"] for one in ran.json["certificates"]]) == (1, False, [1, 0])
    assert "1 of 2 proved" in cli("check", good, false).out
    assert cli("check --format latex", good, good).status == 0
    for path in (files / "text.json", files / "absent.json", files):
        ran = cli("check", path)
        assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)


def test_the_function(files):
    checked = check_certificate(str(files / "good.json"))
    assert pickle.loads(pickle.dumps(checked)) == checked
    assert check_certificate(b"\xef\xbb\xbf" + (files / "good.json").read_bytes())
    assert not check_certificate(files / "false.json")
    for bad in (3, None, {"format": Fraction(1)}, (files / "good.json").read_text(), "a\0b"):
        with pytest.raises(InputError):
            check_certificate(bad)


@pytest.mark.parametrize("options", [{}, {"sides": 1}, {"models": 50, "digits": 40}], ids=str)
def test_bounds_from_counts(options):
    counts = [(0, 1), (1, 1), (1, 3), (0, 10**15), (312, 10**4), (10**15 - 3, 10**15), (10**18, 10**18)]
    for (errors, m), delta in product(counts, ["0.05", "7/27", "1e-300"]):
        assert_certified(error_bound(errors, m, delta, **options))


def test_demonstrations():
    for p, delta, errors in [("0.05", "0.05", 0), ("1e-9", "1e-9", 0), ("1/2", "1/8", 0), ("0.99", "0.5", 4)]:
        assert_certified(demonstration_size(p, delta, errors=errors))
        assert_certified(demonstration_size(p, delta, errors=errors + 2, models=9))


def test_bounds_without_a_certificate():
    with pytest.raises(InputError, match="no certificate yet for limits by Hoeffding"):
        error_bound(3, 100, 0.05, method="hoeffding").certificate()
    with pytest.raises(LimitError, match="errors up to 100000000"):
        error_bound(10**12, 10**15, 0.05).certificate()


def test_the_example_in_the_specification():
    text = (ROOT / "docs" / "certificate-format.md").read_text("utf-8")
    assert check_certificate(text.split("```json")[1].split("```")[0].encode()).valid
