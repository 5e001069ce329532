"""Slips that a user makes on the command line."""

import io
import json
import re

import pytest

from rigorous import checker, sample_size
from rigorous.cli import rigorous

SIZE = "size --epsilon 0.2 --delta 0.1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def certificates(folder):
    certificate = sample_size(epsilon=0.2, delta=0.1).certificate()
    (folder / "good.json").write_text(json.dumps(certificate))
    certificate["claim"]["delta"] = "0.01"
    (folder / "false.json").write_text(json.dumps(certificate))


def test_help_gives_whole_summaries(cli):
    shown = " ".join(cli("--help").out.split())
    for name, command in rigorous.commands.items():
        assert f"{name} {command.help.splitlines()[0].split('. ')[0]}" in shown


def test_help_offers_paper_only_where_it_works(cli):
    offered = [name for name in ("delta", "size", "epsilon", "table") if "paper (" in _help(cli, name)]
    assert offered == ["delta", "epsilon"]


def _help(cli, name):
    return " ".join(cli(f"{name} --help").out.split())


@pytest.mark.parametrize("jobs", ["0", "-1", "many", "1e9"])
def test_jobs_are_checked_though_unused(cli, jobs):
    ran = cli(f"delta --m 10 --epsilon 0.1 --jobs {jobs}")
    assert (ran.status, ran.out, "jobs" in ran.err) == (2, "", True)


@pytest.mark.parametrize(
    ("files", "status", "valid"),
    [
        ("absent.json good.json", 2, [False, True]),
        ("good.json absent.json false.json", 1, [True, False, False]),
        ("good.json good.json", 0, [True, True]),
    ],
)
def test_check_reports_every_file(cli, certificates, files, status, valid):
    ran = cli(f"check --format json {files}")
    assert (ran.status, ran.json["valid"]) == (status, all(valid))
    assert [one["valid"] for one in ran.json["certificates"]] == valid
    assert ("cannot read absent.json" in cli(f"check {files}").out) == ("absent" in files)
    assert checker.main(files.split()) == status


def test_check_out_of_work_is_undecided(cli, certificates, monkeypatch):
    def tired(data):
        raise checker.Refusal("too much work", checker.OUT_OF_WORK)

    monkeypatch.setattr(checker, "check", tired)
    assert cli("check good.json good.json").status == 3
    assert cli("check good.json absent.json").status == 2


def test_check_of_a_result_names_the_option(cli):
    cli(f"{SIZE} -o result.json")
    ran = cli("check result.json")
    assert (ran.status, "--certificate" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("bound in.txt --delta 0.1", "0\n1\n"),
        ("audit in.txt", "epsilon,delta,m\n0.1,0.05,100\n"),
        ("coverage --m 1 --rule in.txt", "k,high\n0,0.9\n1,1\n"),
        ("mean-tail --m 2 --epsilon 0.1 --law in.txt", "0,1/2\n1,1/2\n"),
        ("check absent.json in.txt", "{}"),
    ],
)
def test_the_input_is_never_replaced(cli, folder, line, text):
    (folder / "in.txt").write_text(text)
    ran = cli(f"{line} -o", folder / "in.txt")
    assert (ran.status, "would replace the input" in ran.err) == (2, True)
    assert (folder / "in.txt").read_text() == text


def test_a_dash_is_no_file_name(cli, folder):
    assert cli(f"{SIZE} -o -") == cli(SIZE)
    assert cli(f"{SIZE} --certificate -").status == 2
    assert list(folder.iterdir()) == []


def test_text_is_not_passed_off_as_a_workbook(cli, folder):
    ran = cli("table --epsilon 0.2 --delta 0.1 -o sizes.XLSX")
    assert (ran.status, ".csv" in ran.err, list(folder.iterdir())) == (2, True, [])


@pytest.mark.parametrize(
    "line", ["audit", "bound - --delta 0.1", "coverage --m 1 --rule -", "mean-tail --m 2 --epsilon 0.1 --law -"]
)
@pytest.mark.parametrize("terminal", [True, False])
def test_a_terminal_is_asked_to_paste(cli, monkeypatch, line, terminal):
    stdin = io.TextIOWrapper(io.BytesIO())
    stdin.isatty = lambda: terminal
    monkeypatch.setattr("sys.stdin", stdin)
    assert cli(line).err.startswith("Paste") == terminal


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("table --epsilon 0.001:0.2:0.001 --certificate c.json", "1000 cells"),
        ("table --epsilon 0.00001,0.1,0.2 --certificate c.json", "m up to"),
        ("table --method hoeffding --certificate c.json", "hoeffding"),
        ("table --macros a", "--macros"),
        ("verify --macros a", "--macros"),
    ],
)
def test_what_will_be_refused_is_refused_before_the_work(cli, monkeypatch, line, cause):
    monkeypatch.setattr("rigorous.cli.planning.size_table", None)
    monkeypatch.setattr("rigorous.cli.refereeing.verify_paper", None)
    ran = cli(line)
    assert (ran.status, cause in ran.err) == (2, True)


def test_help_offers_macros_only_where_they_work(cli):
    assert [name for name in ("table", "verify", "check", "size") if "--macros" in _help(cli, name)] == ["size"]


@pytest.mark.parametrize("command", ["bound", "compare", "results"])
def test_long_lists_of_options_are_grouped(cli, command):
    _, *sections = re.split(r"\n\n[A-Z][\w ]+:\n", cli(f"{command} --help").out)
    sizes = [len(re.findall(r"^  -", section, re.M)) for section in sections]
    assert len(sizes) > 5 and max(sizes) <= 12 and sum(sizes) > 35
    assert not any("FILE..." in section for section in sections)
