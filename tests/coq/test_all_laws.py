"""The folder on every law, which needs MathComp-Analysis."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from rigorous.coq import library
from rigorous.coq.script import audit, modules_of

FOLDER = library.SOURCES / "AllLaws"
TRUST = Path(__file__).parents[2] / "docs" / "trust.md"
PROVED = {
    "Lifting.lifting": "finite_laws_are_worst",
    "Planning.every_claim_carries_over": "claims_carry_over",
    "Planning.zero_one_loss_is_worst": "zero_one_is_worst_of_all",
    "Limits.gaffke": "gaffke_inequality_for_all",
    "Limits.upper_limit_covers": "upper_limit_covers_all",
    "Limits.lower_limit_covers": "lower_limit_covers_all",
    "Limits.coverage": "limits_cover_all",
    "Events.borel_events": "events_are_borel",
    "Copies.bounded_has_mean": "bounded_variables_have_means",
    "Copies.every_law_has_copies": "copies_exist",
    "FiniteLaws.finite_law_is_a_law": "finite_laws_agree",
    "TwoSides.two_sides": "two_sides_bound_for_all",
    "TwoSides.two_margins": "two_margins_bound_for_all",
    "TwoSides.climbing": "climbing_bound_for_all",
    "TwoSides.small_margin": "small_margin_bound_for_all",
    "TwoSides.small_sample": "small_sample_bound_for_all",
    "Betting.best_bet": "best_bet_lemma_for_all",
    "Betting.bet_coverage": "bet_limits_cover_all",
}


@pytest.fixture
def needs_analysis(needs_coq):
    where = subprocess.run(["coqc", "-where"], capture_output=True, text=True, check=True).stdout.strip()
    if not Path(where, "user-contrib", "mathcomp", "analysis").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("MathComp-Analysis is not installed")


def test_each_statement_has_its_theorem():
    statements = "".join(path.read_text("utf-8") for path in FOLDER.glob("*Statements.v"))
    by_file = PROVED | {"Table.table_2": "table_2_for_every_law"}  # that one takes minutes, and `make coq` checks it
    assert set(re.findall(r"Definition (\w+) : Prop", statements)) == set(by_file.values())
    for name, statement in by_file.items():
        file, theorem = name.split(".")
        assert f"Theorem {theorem} : {statement}." in (FOLDER / f"{file}.v").read_text("utf-8")


def test_the_theorems_rest_on_the_axioms_that_the_manual_lists(needs_analysis):
    names = [f"AllLaws.{name}" for name in PROVED]
    with library.workspace() as space:
        for file, requires in library.needed(modules_of(names)).items():
            space.build(file, requires)
        heading, *axioms = re.findall(r"(?m)^\S+", space.run("Audit.v", audit(names)))
    assert heading == "Axioms:"
    section = TRUST.read_text("utf-8").partition("## Every law")[2].partition("\n## ")[0]
    rows = "".join(re.findall(r"(?m)^\| `[^|]*", section))
    assert set(axioms) == set(re.findall(r"`([\w.]+)`", rows))
