"""The examples in the docs and docstrings give what they show."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

import rigorous
from rigorous.cli import rigorous as command_line

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "CONTRIBUTING.md",
    *(ROOT / folder / "README.md" for folder in (".", "tables", "proofs/coq")),
    *sorted(ROOT.glob("docs/*.md")),
]
EXPERIMENT = ROOT / "docs" / "reporting.md"  # it needs scikit-learn, and has a test of its own
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(*languages):
    chosen = [page for page in PAGES if page != EXPERIMENT and any(blocks(page, language) for language in languages)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: str(page.relative_to(ROOT)))


def run_console(page, folder):
    """`$ cat FILE` of a file that does not exist yet makes that file from what is shown."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    prelude = f'python() {{ "{sys.executable}" "$@"; }}; rigorous() {{ python -m rigorous "$@"; }}; '
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            if (file := re.fullmatch(r"cat (\S+)", command)) and not (folder / file[1]).exists():
                (folder / file[1]).write_text(shown, "utf-8")
            ran = subprocess.run(
                ["bash", "-c", prelude + command], cwd=folder, env=environment, capture_output=True, encoding="utf-8"
            )
            got = ran.stdout + ran.stderr
            assert doctest.OutputChecker().check_output(shown, got, FLAGS), f"$ {command}\n{got}"


def run_pycon(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pages_with("console", "pycon")
def test_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tables", tmp_path / "tables")
    monkeypatch.chdir(tmp_path)
    run_console(page, tmp_path)
    run_pycon(page)


def test_the_experiment_runs_from_the_data_to_the_pdf(tmp_path, monkeypatch):
    pytest.importorskip("sklearn")
    pytest.importorskip("matplotlib")
    (tmp_path / "docs").mkdir()
    shutil.copy(ROOT / "docs" / "experiment.py", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    run_console(EXPERIMENT, tmp_path)
    run_pycon(EXPERIMENT)
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is absent")
    paper = (tmp_path / "paper.tex").read_text()
    for columns in ("twocolumn", "onecolumn"):
        (tmp_path / "paper.tex").write_text(paper.replace("twocolumn", columns))
        subprocess.run(
            ["bash", "-ec", blocks(EXPERIMENT, "sh")[0]], cwd=tmp_path, input=b"", capture_output=True, check=True
        )
        assert not re.search("Overfull|undefined|Float too large", (tmp_path / "paper.log").read_text("latin-1"))


def test_docstrings():
    names = [module.name for module in pkgutil.walk_packages(rigorous.__path__, "rigorous.")]
    outcomes = [doctest.testmod(importlib.import_module(name), optionflags=FLAGS) for name in names]
    assert sum(outcome.attempted for outcome in outcomes) > 0
    assert sum(outcome.failed for outcome in outcomes) == 0


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^):]+)\)", page.read_text("utf-8"))]
    assert links
    for page, link in links:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (page.name, link)


def test_pages_that_the_source_names_exist():
    sources = [*ROOT.glob("rigorous/**/*.py"), *ROOT.glob("proofs/*.py"), *ROOT.glob("proofs/coq/**/*.v")]
    named = {name for source in sources for name in re.findall(r"docs/[\w-]+\.md", source.read_text("utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def options_of(command):
    below = command.commands.values() if isinstance(command, click.Group) else ()
    return {name for option in command.params for name in option.opts}.union(*map(options_of, below))


def test_the_manual_names_every_command_and_option_and_no_other():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]*\b", text)) - {"--help"} == {
        name for name in options_of(command_line) if name.startswith("--")
    } - {"--version"}
    for page, group in (("reference.md", command_line), ("reporting.md", command_line.commands["plot"])):
        rows = re.findall(r"^\| `([a-z-]+)[ `]", (ROOT / "docs" / page).read_text("utf-8"), re.M)
        assert set(group.commands) <= set(rows)
