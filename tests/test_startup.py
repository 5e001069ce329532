"""The command loads only what it runs, and loses nothing by that."""

import subprocess
import sys
from pathlib import Path

import pytest

from rigorous.cli import rigorous as command_line


def as_the_command(program):
    start = "import sys; sys.argv = ['rigorous']; import pickle, rigorous; from rigorous.cli import run; "
    root = Path(__file__).parents[1]
    ran = subprocess.run([sys.executable, "-X", "utf8", "-c", start + program], cwd=root, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    return ran.stdout.decode().split()


def test_size_loads_no_reader_and_no_other_command():
    words = as_the_command("run('size --epsilon 0.01'.split()); print(*sys.modules)")
    assert "rigorous.questions.size" in words
    assert not {"rigorous.readers", "rigorous.intervals", "rigorous.laws", "rigorous.cli.planning"} & set(words)


def test_the_help_lists_every_command():
    assert set(command_line.commands) <= set(as_the_command("run(['--help'])"))


@pytest.mark.parametrize("module", ["planning", "reporting", "comparing", "plot", "refereeing", "probabilities"])
def test_each_module_of_commands_loads_first(module):
    assert as_the_command(f"import rigorous.cli.{module} as own; print(len(own.COMMANDS))") != ["0"]


def test_a_result_from_a_worker_opens_under_its_public_name():
    program = "print(pickle.loads(b'crigorous\\nCell\\n.').__module__, hasattr(rigorous, 'nothing'))"
    assert as_the_command(program) == ["rigorous", "False"]
