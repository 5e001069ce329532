import io
import json
import pickle
import random
import sys
from dataclasses import replace
from fractions import Fraction

import oracle
import pytest

from rigorous.errors import InputError, LimitError, UndecidedError
from rigorous.holdout import audit
from rigorous.holdout.statement import Statement
from rigorous.holdout.worst_case import find_witness
from rigorous.questions.audit import audit_table
from rigorous.questions.delta import least_delta
from rigorous.questions.table import size_table

TEXTBOOK = "ε \\ δ,0.05,0.01\n0.05,398,2000\n0.01,9604,16600\n"
CONVENTIONS = [(1, False), (1, True), (2, False), (2, True)]


def failure_probability(witness, epsilon, sides, inclusive):
    counts = oracle.failing_counts(witness.m, epsilon, witness.p, sides, inclusive)
    return oracle.probability(counts, witness.m, witness.p)


def test_a_size_is_judged_at_its_own_m():
    result = audit_table(TEXTBOOK)
    assert [(cell.claimed, cell.least, cell.verdict) for cell in result.cells] == [
        (398, 390, "insufficient"),
        (2000, 670, "conservative"),
        (9604, 9650, "insufficient"),
        (16600, 16600, "optimal"),
    ]
    assert failure_probability(result.cells[0].witness, Fraction(1, 20), 2, False) >= Fraction(1, 20)
    assert result.fits == ()
    assert pickle.loads(pickle.dumps(result)) == result == audit_table(TEXTBOOK, jobs=2)


@pytest.mark.parametrize(("sides", "inclusive"), CONVENTIONS)
def test_verdicts_and_witnesses_against_the_definition(sides, inclusive):
    rng = random.Random(sides + 2 * inclusive)
    seen = set()
    for _ in range(40):
        epsilon, delta = Fraction(rng.randint(5, 19), 20), Fraction(rng.randint(2, 12), 16)
        m, models = rng.randint(1, 9), rng.choice([1, 1, 2])
        text = f"epsilon,delta,m\n{epsilon},{delta},{m}\n"
        (cell,) = audit_table(text, sides=sides, inclusive=inclusive, models=models).cells
        holds = [oracle.holds(size, epsilon, delta / models, sides, inclusive) for size in range(1, m + 1)]
        assert cell.verdict == ("insufficient" if not holds[-1] else "conservative" if any(holds[:-1]) else "optimal")
        if cell.verdict == "insufficient":
            exact = failure_probability(cell.witness, epsilon, sides, inclusive)
            assert cell.witness.m == m and exact >= delta / models and exact in cell.witness.probability
        seen.add(cell.verdict)
    assert len(seen) == 3


@pytest.mark.parametrize(("sides", "inclusive"), CONVENTIONS)
def test_witnesses_next_to_a_tie(sides, inclusive):
    epsilon, statement = Fraction(2, 7), Statement(sides=sides, inclusive=inclusive)
    supremum, _ = oracle.worst_case(6, epsilon, sides, inclusive)
    assert (find_witness(6, epsilon, supremum, statement) is not None) == inclusive
    delta = supremum - Fraction(1, 10**300)
    assert failure_probability(find_witness(6, epsilon, delta, statement), epsilon, sides, inclusive) >= delta


def test_a_witness_for_a_huge_size_is_close_to_the_supremum():
    (cell,) = audit_table("epsilon,delta,m\n1e-6,0.05,9.6e11\n").cells
    assert Fraction(1, 20) <= cell.witness.probability.lower <= least_delta("9.6e11", "1e-6").delta.upper


@pytest.mark.parametrize("form", ["text", "csv", "markdown", "json", "latex"])
@pytest.mark.parametrize("safe_from", [False, True])
@pytest.mark.parametrize(
    ("epsilon", "delta", "models"),
    [
        ("1/3,0.2,1", "2.5e-9,0.9,1/7", 1),
        ("0.1", "0.05", 50),
        ("0.3", "0.1:0.3:0.01", 1),
        ("0.1" + "3" * 40, 0.6, 1),
    ],
)
def test_it_reads_what_table_writes(form, safe_from, epsilon, delta, models):
    table = size_table(epsilon, delta, safe_from=safe_from, models=models)
    result = audit_table(table.render(form), models=models)
    read = {(cell.epsilon, cell.delta, cell.claimed, cell.claimed_safe_from) for cell in result.cells}
    assert read == {(cell.epsilon, cell.delta, cell.least, cell.safe_from) for cell in table.cells}
    assert result.counts["optimal"] == len(table.cells) and result.remarks == ()


@pytest.mark.parametrize("form", ["text", "csv", "markdown", "json", "latex"])
@pytest.mark.parametrize("options", [{"loss": "bounded"}, {"loss": "bounded", "sides": 1}, {"method": "hoeffding"}])
def test_a_table_of_brackets_is_refused(form, options):
    with pytest.raises(InputError, match="sufficient and necessary sizes"):
        audit_table(size_table("0.2", "0.1", **options).render(form))


@pytest.mark.parametrize("form", ["text", "markdown", "json", "latex"])
def test_a_table_for_a_range_of_errors_is_refused(form):
    table = replace(size_table("0.2", "0.1"), error_range=(Fraction(0), Fraction(1, 10)))
    with pytest.raises(InputError, match="range of true errors"):
        audit_table(table.render(form))


@pytest.mark.parametrize("form", ["csv", "json"])
def test_it_reads_its_own_data(form):
    for text in (TEXTBOOK, "ε,0.05\n0.05,390 (391)\n0.1,100 (150)\n"):
        first = audit_table(text)
        assert audit_table(first.render(form)).to_csv() == first.to_csv()


def test_a_safe_from_size_is_a_claim_too():
    cells = [audit_table(f"ε,0.05\n0.05,390 ({size})\n").cells[0] for size in (395, 400, 401)]
    assert [cell.verdict for cell in cells] == ["insufficient", "optimal", "conservative"]
    assert cells[0].witness.m == 399
    assert failure_probability(cells[0].witness, Fraction(1, 20), 2, False) >= Fraction(1, 20)


def test_another_convention_is_named_only_if_it_fits_every_cell():
    one_side = size_table("0.1,0.05", "0.1,0.05", sides=1)
    result = audit_table(one_side.to_csv())
    assert result.to_dict()["fits"] == [{"sides": 1, "inclusive": False}, {"sides": 1, "inclusive": True}]
    assert "(--sides 1)" in result.to_text()
    assert audit_table(one_side.to_csv().replace("291", "292")).fits == ()
    assert audit_table(one_side.to_csv(), sides=1).fits == ()
    inclusive = size_table("0.1,0.05", "0.1,0.05", inclusive=True).to_csv()
    assert "(--sides 2 --inclusive)" in audit_table(inclusive).to_text()


def test_command(cli, tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text(TEXTBOOK, "utf-8")
    ran = cli("audit --jobs 1", tmp_path / "t.csv")
    assert ran.status == 1
    assert ran.out.startswith("4 cells: 1 optimal, 1 conservative, 2 insufficient\n")
    assert " 0.05   398 fails  2000 > 670\n" in ran.out
    monkeypatch.setattr(sys, "stdin", io.StringIO(TEXTBOOK))
    ran = cli("audit --sides 1 --jobs 1 --format json")
    assert ran.status == 0
    assert {"epsilon": "0.05", "delta": "0.05", "claimed": 398, "least": 291}.items() <= ran.json["cells"][0].items()
    assert cli("audit", tmp_path / "absent").status == 2


def test_undecided_is_never_a_verdict_either_way(cli, tmp_path, monkeypatch):
    def give_up(*arguments):
        raise UndecidedError("no more work")

    monkeypatch.setattr(audit, "least_size", give_up)
    for size, status, verdict in [(390, 3, "undecided"), (398, 1, "insufficient")]:
        (tmp_path / "t.json").write_text(json.dumps([{"epsilon": 0.05, "delta": 0.05, "m": size}]))
        ran = cli("audit --format json", tmp_path / "t.json")
        assert (ran.status, ran.json["cells"][0]["verdict"], ran.json["cells"][0]["least"]) == (status, verdict, None)
        assert verdict in cli("audit", tmp_path / "t.json").out


def test_a_limit_names_its_line():
    with pytest.raises(LimitError, match=r"^line 2: epsilon is too small"):
        audit_table("epsilon,delta,m\n1e-12,0.05,100\n")
