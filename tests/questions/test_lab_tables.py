"""Tables of limits and of plans, against sums of rationals."""

import json
import pickle
import re
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import rigorous
from rigorous import InputError, limit_table, plan_table
from rigorous.cli import run
from rigorous.questions.given_plan import given_plan

ROOT = Path(__file__).parents[2]


def at_most(k, m, p):
    p = Fraction(p)
    return sum(comb(m, j) * p**j * (1 - p) ** (m - j) for j in range(k + 1))


@pytest.mark.parametrize(("sides", "models"), [(2, 1), (1, 3)])
def test_limits_enclose_the_roots_tightly(sides, models):
    table, level = limit_table("3,20", "0:4:1", sides=sides, models=models), Fraction(1, 20 * sides * models)
    assert [(cell.m, cell.errors) for cell in table.cells] == [(m, k) for m in (3, 20) for k in range(5) if k <= m]
    for cell in table.cells:
        m, k, low, high = cell.m, cell.errors, cell.low, cell.high
        assert high.exact == 1 if k == m else at_most(k, m, high.upper) <= level <= at_most(k, m, high.lower)
        if k and sides == 2:
            assert at_most(k - 1, m, low.upper) <= 1 - level <= at_most(k - 1, m, low.lower)
        else:
            assert low.exact == 0
        assert max(high.upper - high.lower, low.upper - low.lower) < 1e-12


def test_printed_limits_are_rounded_outward():
    assert "[0.057, 0.437]" in str(limit_table(20, 4))
    assert "[0.057333, 0.43662]" in str(limit_table(20, 4, digits=5))


def test_plans_are_least():
    table = plan_table("5%,0.5", "0:3:1", confidence="75%,99%", models=2)
    assert len(table.cells) == 16
    for cell in table.cells:
        k, m, p = cell.errors, cell.least, cell.max_error
        assert at_most(k, m, p) <= cell.delta / 2 < at_most(k, m - 1, p)


@pytest.mark.parametrize("options", ["limits --m 3,20 --errors 0,4", "plans --max-error 1%,5% --errors 0,2"])
def test_a_certificate_covers_every_cell(options, tmp_path):
    certificate, output = tmp_path / "certificate.json", tmp_path / "table.json"
    assert run(["table", "--kind", *options.split(), "--jobs=1", f"--certificate={certificate}", f"-o{output}"]) == 0
    document, cells = json.loads(certificate.read_text()), json.loads(output.read_text())["cells"]
    for item, cell in zip(document["claim"]["items"], cells, strict=True):
        assert cell.items() <= item["claim"].items()
    assert rigorous.check_certificate(certificate)
    document["claim"]["items"][-1]["claim"]["errors"] += 1
    certificate.write_text(json.dumps(document))
    assert not rigorous.check_certificate(certificate)


@pytest.mark.parametrize("name", ["limits", "plans"])
@pytest.mark.parametrize("suffix", ["csv", "tex"])
def test_the_saved_tables_are_current(name, suffix, tmp_path):
    options = re.search(f"{name.upper()} := (.*)", (ROOT / "Makefile").read_text())[1].split()
    assert run(["table", *options, "--jobs=1", "-o", str(output := tmp_path / f"{name}.{suffix}")]) == 0
    assert output.read_text() == (ROOT / "tables" / output.name).read_text()


def test_tables_pickle():
    for table in limit_table(20, 4), plan_table("5%"):
        assert pickle.loads(pickle.dumps(table)) == table


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--kind limits --m 20", "needs --errors"),
        ("--kind limits --m 3 --errors 4", "above every m"),
        ("--kind limits --m 2.5 --errors 0", "whole number"),
        ("--kind plans --max-error 5% --sides 2", "takes no --sides"),
        ("--kind plans --max-error 5% --delta 0.1,0.95", "--confidence 0.95"),
        ("--kind plans --max-error 0.001:0.999:0.001 --errors 0:200:1", "more than 100000 cells"),
        ("--m 20 --errors 0", "see --kind"),
    ],
)
def test_bad_options_are_named(options, said, capsys):
    assert run(["table", *options.split()]) == 2
    assert said in capsys.readouterr().err


def test_a_plan_that_misses_its_target_is_drawn_with_its_true_chances(tmp_path):
    terms = {"power": None, "delta": None, "confidence": None, "models": 1, "population": None}
    figure = rigorous.plot(given_plan(50, 2, "5%", "1%", **terms))
    labels = [line.get_label() for line in figure.axes[0].lines[1:]]
    assert labels == ["p = 0.05 passes with at most 0.541", "p = 0.01 passes with at least 0.986"]
    assert 0.540 < at_most(2, 50, "0.05") < 0.541 and 0.986 < at_most(2, 50, "0.01") < 0.987
    assert run(["plot", "passing", "--m=50", "--errors=2", "-o", str(tmp_path / "plan.svg")]) == 0
    with pytest.raises(InputError, match="passes every model"):
        given_plan(2, 2, None, None, **terms)
