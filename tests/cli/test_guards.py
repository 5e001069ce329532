"""No output destroys data, and no option is overruled in silence."""

import gzip
import os
import subprocess
import sys

import click
import pytest

from rigorous.cli import rigorous

ROWS = "id,wrong\n1,0\n2,1\n3,0\n"
BOUND = "bound --loss-column wrong"
COUNTS = "bound --errors 1 --m 10"


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(ROWS)
    yield tmp_path / "in.csv"
    assert (tmp_path / "in.csv").read_text() == ROWS


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("line", [f"{BOUND} -o", f"{BOUND} --certificate", "plot results -o", "check --coq --keep"])
def test_an_input_is_known_through_a_link(cli, line, link):
    link("in.csv", "link.svg")
    for ran in cli(f"{line} link.svg in.csv"), cli(f"{line} in.csv link.svg"):
        assert (ran.status, "would replace the input" in ran.err) == (2, True)


def test_the_file_on_standard_input_is_an_input(data):
    with data.open() as stream:
        ran = subprocess.run(
            [sys.executable, "-m", "rigorous", *BOUND.split(), "-", "-o", data],
            stdin=stream,
            capture_output=True,
            cwd=os.path.dirname(os.path.dirname(sys.modules["rigorous"].__file__)),
            check=False,
        )
    assert (ran.returncode, b"standard input" in ran.stderr) == (2, True)


@pytest.mark.parametrize("line", [f"{COUNTS} --certificate out -o ./out", "check in.csv --coq --keep out -o out"])
def test_two_outputs_need_two_paths(cli, line):
    ran = cli(line)
    assert (ran.status, "the same file" in ran.err, os.path.exists("out")) == (2, True, False)


@pytest.mark.parametrize("line", [f"{BOUND} in.csv -o", f"{BOUND} in.csv --certificate", "cite -o"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("part0.csv", ROWS.encode()),
        ("part0.csv.gz", gzip.compress(ROWS.encode(), mtime=0)),
        ("samples_a.jsonl", b'{"doc_id": 0, "acc": 1}\n'),
        ("part0.json", b'{\n  "results": [\n    {\n      "delta": 0.5\n    }\n  ]\n}'),
        ("part0.json", b"[true, false]"),
        ("splits.json", b'{\n  "valid": [1, 0],\n  "test": [1]\n}'),
        ("part0.txt", b"yes\nno\n"),
        ("part0.md", b"| id | wrong |\n|---|---|\n| 1 | 0 |\n"),
        ("sizes.csv", b"epsilon,delta,m\n0.1,0.05,100\n"),
    ],
)
def test_results_are_not_replaced_though_they_are_no_input(cli, tmp_path, line, name, content):
    (tmp_path / name).write_bytes(content)
    ran = cli(line, name)
    assert (ran.status, "may hold results" in ran.err, (tmp_path / name).read_bytes()) == (2, True, content)


@pytest.mark.parametrize("suffix", ["txt", "json", "csv", "md", "tex"])
def test_a_report_replaces_a_report(cli, tmp_path, suffix):
    (tmp_path / f"out.{suffix}").touch()
    table = "table --jobs 1 --epsilon 0.3 --delta"
    lines = [COUNTS, f"{BOUND} in.csv", "compare --m 9 --only-a-wrong 1 --only-b-wrong 2", f"{table} 0.1"]
    for line in [*lines, f"{table} 0.2,0.3", *["fourier --lambda 0.2 --terms 3"] * 2]:
        assert cli(f"{line} -o out.{suffix}").status == 0


def test_only_a_certificate_replaces_a_certificate(cli):
    assert [cli(f"{COUNTS} --certificate {name}.json").status for name in "aab"] == [0, 0, 0]
    assert cli("check -o a.json b.json").status == 2
    assert cli("check a.json").status == 0


def commands(group=rigorous, words=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


@pytest.mark.parametrize(("line", "command"), list(commands()))
def test_an_option_with_one_value_is_given_once(cli, line, command):
    for option in command.params:
        if isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            values = ["1"] * option.nargs
            ran = cli(line, "in.csv", option.opts[0], *values, option.opts[-1], *values)
            assert (ran.status, f"{option.opts[0]} is given 2 times" in ran.err) == (2, True)


@pytest.mark.parametrize("line", ["demonstrate --max-error 1%", "power --disagreement 0.2 --difference 0.1 --m 100"])
def test_a_confidence_given_as_delta_is_refused(cli, line):
    ran = cli(f"{line} --delta 0.95")
    assert (ran.status, "--confidence 0.95" in ran.err) == (2, True)
