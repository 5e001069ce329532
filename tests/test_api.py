"""The Python API as a user meets it: help, types, messages, pandas, notebooks and executors."""

import ast
import dataclasses
import inspect
import re
import runpy
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import rigorous
from rigorous.cli.options import with_flags

ROOT = Path(__file__).parents[1]
PUBLIC = [getattr(rigorous, name) for name in rigorous.__all__]
FUNCTIONS = list(filter(inspect.isfunction, PUBLIC))


@pytest.mark.parametrize("function", FUNCTIONS)
def test_help_explains_everything(function):
    text = inspect.getdoc(function)
    assert re.findall(r"^(\w+):$", text, re.M) == ["Args", "Returns", "Assumes", "Raises", "Example"]
    explained = re.findall(r"^    (\w+(?:, \w+)*): ", text.partition("\nReturns:")[0], re.M)
    assert sorted(", ".join(explained).split(", ")) == sorted(inspect.signature(function).parameters)
    assert ">>> " in text


@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_function_has_its_own_file_with_its_results(function):
    assert function.__module__.startswith("rigorous.questions.")
    assert [other for other in FUNCTIONS if other.__module__ == function.__module__] == [function]
    returned = inspect.signature(function).return_annotation
    for kind in filter(inspect.isclass, getattr(returned, "__args__", [returned])):
        assert kind in PUBLIC


def test_classes_are_documented():
    for kind in filter(inspect.isclass, PUBLIC):
        assert not kind.__doc__.startswith(f"{kind.__name__}("), "this is the docstring that dataclass makes up"


def test_the_reference_page_is_current():
    made = runpy.run_path(str(ROOT / "docs" / "make_python.py"))
    assert made["PAGE"].read_text("utf-8") == made["page"](), "run `make reference`"


def test_a_type_checker_knows_the_results_and_the_choices(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "user.py").write_text(
        "from rigorous import least_delta, least_epsilon, sample_size, size_table\n"
        "sample_size(0.01, 0.05).least + 1\n"
        "least_delta(100, 0.05, sides=1, error_range=(0, 0.1)).p.up()\n"
        "least_epsilon(100, 0.05, loss='bounded').closed\n"
        "size_table(jobs=2).cells[0].least + 1\n"
        "sample_size(0.01, 0.05, loss='bouned')\n"
        "sample_size(0.01, 0.05, loss='bounded').least + 1\n"
        "sample_size(0.01, 0.05, side=1)\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", tmp_path / "user.py"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert set(re.findall(r"user.py:(\d+): error", ran.stdout)) == {"6", "7", "8"}, ran.stdout


@pytest.mark.parametrize("name", ["least_delta", "sample_size", "least_epsilon", "size_table"])
def test_the_overloads_offer_every_keyword(name):
    function = getattr(rigorous, name)
    keywords = {p.name for p in inspect.signature(function).parameters.values() if p.kind == p.KEYWORD_ONLY}
    assert set(sys.modules[function.__module__]._Options.__annotations__) == keywords - {"loss", "method"}


def test_no_error_of_the_library_names_a_flag():
    for source in ROOT.glob("rigorous/**/*.py"):
        if "cli" in source.parts or source.name == "checker.py":
            continue
        for node in ast.walk(ast.parse(source.read_text("utf-8"))):
            if isinstance(node, ast.Raise):
                assert not re.search(r"(?<![\w-])--[a-z]", ast.unparse(node)), source


def test_python_hears_keywords_and_the_command_line_flags(cli, tmp_path):
    (tmp_path / "a.csv").write_text("loss\n0.5\n0\n")
    with pytest.raises(rigorous.InputError, match="`loss='bounded'`"):
        rigorous.mean_bound(tmp_path / "a.csv", 0.05, loss_column="loss")
    assert "--loss bounded" in cli("bound --delta 0.05 --loss-column loss", tmp_path / "a.csv").err
    assert with_flags("`range=(A, B)`, `id_column='a b'`, `lambda_`, `safe_from=True`") == (
        "--range A B, --id-column 'a b', --lambda, --safe-from"
    )


def test_tables_become_data_frames_with_nothing_rounded():
    pytest.importorskip("pandas")
    frame = rigorous.size_table("0.1,0.05", "0.05", safe_from=True).to_pandas()
    assert frame.to_dict("records")[1] == {
        "epsilon": Fraction(1, 20),
        "delta": Fraction(1, 20),
        "least": 390,
        "safe_from": 400,
    }
    assert frame["least"].dtype.kind == "i"
    assert list(rigorous.size_table("0.1", "0.05", method="hoeffding").to_pandas()["least"]) == [None]

    audited = rigorous.audit_table(f"epsilon,delta,m\n1e-9,0.4,{10**17 + 1}\n0.1,0.05,100").to_pandas()
    assert list(audited["witness_m"]) == [10**17 + 1, None]

    compared = rigorous.error_bound(3, 100, 0.05, compare=True)
    assert list(compared.to_pandas()["high_upper"]) == [row.high.upper for row in compared.comparison]
    assert isinstance(compared.to_pandas()["high_upper"][0], Decimal)
    assert list(rigorous.verify_paper("lemma-4.2").to_pandas()["verdict"]) == ["confirmed"]
    with pytest.raises(rigorous.InputError, match="only a table"):
        rigorous.sample_size(0.1, 0.1).to_pandas()


def test_a_notebook_shows_tables_with_users_text_escaped():
    shown = rigorous.mean_bound({"<script>a</script>": [0, 1], "b & $c$": [1, 1]}, lower_is_better=True)._repr_html_()
    assert "<td>&lt;script&gt;a&lt;/script&gt;</td>" in shown
    assert "<td>b &amp; $c$</td>" in shown
    assert "<script>" not in shown
    assert "<td>390</td>" in rigorous.size_table("0.05", "0.05")._repr_html_()
    assert rigorous.sample_size(0.1, 0.1)._repr_html_() is None


@pytest.mark.parametrize("executor", [2, "threads", object()])
def test_another_executor_is_told_what_to_pass(executor):
    with pytest.raises(rigorous.InputError, match="Executor or a Dask Client"):
        rigorous.size_table("0.1", 0.05, executor=executor)


def test_a_new_field_of_a_result_cannot_break_old_pickles():
    """A pickle holds no field that came later, so the class itself must supply it."""
    for kind in filter(dataclasses.is_dataclass, PUBLIC):
        if issubclass(kind, rigorous.Result):
            assert all(field.default_factory is dataclasses.MISSING for field in dataclasses.fields(kind))
