"""Somebody's tables of limits and of plans. The figures are those that handbooks print."""

import io
import pickle
import random
from contextlib import suppress
from fractions import Fraction
from math import comb

import openpyxl
import pytest

from rigorous import InputError, audit_table, limit_table, plan_table
from rigorous.cli import run

ZERO_FAILURES = {("0.1", 0, "0.1"): 22, ("0.1", 0, "0.05"): 29, ("0.01", 0, "0.1"): 230, ("0.01", 0, "0.05"): 299}
AT_90 = {("0.05", 0, "0.1"): 45, ("0.05", 1, "0.1"): 77}
BOTH = {**AT_90, ("0.05", 0, "0.05"): 59, ("0.05", 1, "0.05"): 93}
PLANS = [
    ("Max. percent defective (LTPD),5\nAcceptance number (c),Minimum sample sizes\n0,45\n1,77", AT_90),
    ("Error rate,5%,5%\nErrors allowed,0,1\nConfidence,90%,90%\nSample size,45,77", AT_90),
    ("| Acceptance Number | LTPD | Sample Size |\n|---|---|---|\n| 0 | 5% | 45 |\n| 1 | 5% | 77 |", AT_90),
    ("Reliability 95%, confidence 90%\nfailures,n\n0,45\n1,77", AT_90),
    ("Reliability Confidence Failures Sample size\n0.95 0.9 0 45\n0.95 0.9 1 77", AT_90),
    ("LTPD (%),c = 0,c = 1\n5,45,77", AT_90),
    ("Acceptance number \\ LTPD,5\n0,45\n1,77", AT_90),
    ("Consumer's risk 10%\nLTPD = 5%\nc;n\n0;45\n1;77", AT_90),
    ("Reliability \\ Confidence,90%,95%\n90%,22,29\n99%,230,299", ZERO_FAILURES),
    ("Confidence / Reliability;0,9;0,99\n0,9;22;230\n0,95;29;299", ZERO_FAILURES),
    (
        "Table 2. Zero-failure sample sizes\n,Confidence level (%),\nReliability (%),90,95\n90,22,29\n99,230,299",
        ZERO_FAILURES,
    ),
    ("Reliability 90% 95%\n0.90 22 29\n0.99 230 299", ZERO_FAILURES),
    ("Reliability\t90% confidence\t95% confidence\n90%\t22\t29\n99%\t230\t299", ZERO_FAILURES),
    ("R \\ C,0.9,0.95\n0.9,22,29\n0.99,230,299", ZERO_FAILURES),
    (",C = 90%,C = 95%\nR = 90%,22,29\nR = 99%,230,299", ZERO_FAILURES),
    ("error rate \\ δ,0.1,0.05\n0.1,22,29\n0.01,230,299", ZERO_FAILURES),
    ("n,Confidence,Reliability,Note\n22,90,90,\n29,95,90,usual\n230,90,99,\n299,95,99,", ZERO_FAILURES),
    ("Confidence,Reliability,0 failures,1 failure\n90%,95%,45,77\n95%,,59,93", BOTH),
    ("Confidence,Reliability,Failures allowed,\n,,0,1\n90%,95%,45,77\n95%,95%,59,93", BOTH),
    ("Reliability \\ failures,0,1\n90% confidence\n95%,45,77\n95% confidence\n95%,59,93", BOTH),
    (
        "## 90% confidence\n| R | c=0 | c=1 |\n|-|-|-|\n| 95% | 45 | 77 |\n"
        "## 95% confidence\n| R | c=0 | c=1 |\n|-|-|-|\n| 95% | 59 | 93 |",
        BOTH,
    ),
    (
        r"""\begin{tabular}{lrrrr} & \multicolumn{2}{c}{90\% confidence} & \multicolumn{2}{c}{95\% confidence} \\
        Reliability & $c=0$ & $c=1$ & $c=0$ & $c=1$ \\ \midrule 0.95 & 45 & 77 & \textbf{59} & 93 \\ \end{tabular}""",
        BOTH,
    ),
]
# For 4 in 20, the exact 95% limits are 0.057334 and 0.436614; one-sided, 0.071354 and 0.401028.
LIMITS = [
    ("N,Errors,Accuracy,Lower,Upper\n20,4,0.8,0.563,0.943", 2),
    ("Demonstrated reliability at 95% confidence\nSample size \\ Failures,4\n20,59.8", 1),
    (
        "| Successes | Trials | Confidence | Lower Bound | Upper Bound |\n"
        "|-|-|-|-|-|\n| 4 | 20 | 95% | 0.0573 | 0.4367 |",
        2,
    ),
    ("n,x,Lower 95% CL,Upper 95% CL\n20,4,0.057,0.437", 2),
    ("95% confidence, two-sided\nn,errors,lower,upper\n20,4,5.7,43.7", 2),
    ("n x lower upper\n20 4 0.057 0.437", 2),
    ("Exact 95% confidence intervals (%)\nx \\ n,20\n4,5.7–43.7", 2),
    ('n,Failures,95% CI\n20,4,"(0.057, 0.437)"', 2),
    ("n;Failures;95% CI\n20;4;0,2 (0,057 to 0,437)", 2),
    (",n = 20,\nx,Lower,Upper\n4,5.7,43.7", 2),
    ("n,x,95% limits,\n,,Lower,Upper\n20,4,5.7%,43.7%", 2),
    ("x,lower,upper\nn = 20\n4,.057,.437", 2),
    ("One-sided upper limits at α = 0.05\nn \\ errors,4\n20,0.402", 1),
    ("Sample size,Defectives,Upper limit (95% confidence)\n20,4,0.402", 1),
    ("Lower 95% confidence limits on reliability\nUnits tested \\ Failures,4\n20,0.598", 1),
    ("Trials,Failures,Confidence,Lower reliability bound (%)\n20,4,95,59.8", 1),
]
HEAD = "m,errors,confidence,sides,lower,upper\n"


def at_most(k, m, p):
    return sum(comb(m, j) * Fraction(p) ** j * (1 - Fraction(p)) ** (m - j) for j in range(k + 1))


def verdicts(text, **options):
    return [cell.verdict for cell in audit_table(text, **options).cells]


@pytest.mark.parametrize(("text", "sizes"), PLANS)
def test_plans_as_handbooks_print_them(text, sizes):
    result = audit_table(text)
    assert {(cell.max_error, cell.errors, cell.delta): cell.claimed for cell in result.cells} == {
        (Fraction(p), errors, Fraction(delta)): size for (p, errors, delta), size in sizes.items()
    }
    assert result.counts["optimal"] == len(sizes)


@pytest.mark.parametrize(("text", "sides"), LIMITS)
def test_limits_as_handbooks_print_them(text, sides):
    (cell,) = audit_table(text).cells
    assert (cell.m, cell.errors, cell.delta, cell.sides, cell.verdict) == (20, 4, Fraction(1, 20), sides, "optimal")


@pytest.mark.parametrize("form", ["text", "csv", "markdown", "latex", "json"])
@pytest.mark.parametrize(
    "make",
    [
        lambda: limit_table("3,20,1000", "0:7:1"),
        lambda: limit_table("20,1e9", "0,1", confidence="90%", sides=1, models=5),
        lambda: limit_table("20,1e9", "0,1", delta="1e-12", digits=5),
        lambda: plan_table("1%,5%,10%"),
        lambda: plan_table("0.001%,1/3,60%", "0:12:1", confidence="90%,99.9%", models=3),
        lambda: plan_table("1e-12", "0,60", delta="1e-12"),
    ],
)
def test_our_own_tables_audit_clean(make, form):
    table = make()
    result = audit_table(table.render(form))
    assert result.counts["optimal"] == len(result.cells) == len(table.cells)
    assert not result.warnings and result.models == table.models


def test_a_workbook_with_a_merged_heading():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ["Success-run sizes"], [], ["Reliability", "Confidence"], [None, 0.9, 0.95], [0.99, 230, 298]:
        book.active.append([None, *row])
    book.active.merge_cells("C3:D3")
    book.save(saved)
    saved.seek(0)
    assert verdicts(saved) == ["optimal", "insufficient"]


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        ("0.0573", "0.4367", "optimal"),
        ("0.0573", "0.4368", "conservative"),
        ("0.0573", "0.4366", "rounded"),
        ("0.06", "0.44", "rounded"),
        ("0.0573", "0.4365", "insufficient"),
        ("0.0574", "0.4367", "insufficient"),
        ("0.05", "0.43", "insufficient"),
        ("0.0573", "0.4", "insufficient"),
        ("0", "0.4367", "conservative"),
    ],
)
def test_rounding_is_told_from_a_wrong_limit(low, high, verdict):
    assert verdicts(f"{HEAD}20,4,95%,2,{low},{high}") == [verdict]
    holds = max(at_most(4, 20, high), 1 - at_most(3, 20, low)) <= Fraction(1, 40)
    assert holds == (verdict in ("optimal", "conservative"))


def test_an_insufficient_plan_has_a_witness():
    result = audit_table("reliability,confidence,failures,n\n95%,95%,1,92\n95%,95%,0,60")
    short, long = result.cells
    assert (short.verdict, short.least, long.verdict, long.least) == ("insufficient", 93, "conservative", 59)
    assert at_most(1, 92, "0.05") in short.witness.probability
    assert pickle.loads(pickle.dumps(result)) == result and len(result.to_pandas()) == 2


@pytest.mark.parametrize(
    ("text", "said", "options"),
    [
        (",0.05\n0.01,299\n0.05,59\n0.1,29", "nothing names.*kind='plans'", {"kind": "plans"}),
        (",95%,99%\n1%,299,459\n5%,59,90", "nothing names", {"kind": "plans"}),
        ("Confidence,90%,95%\n0.90,22,45\n0.95,29,59", "nothing names a margin", {"kind": "plans"}),
        (",0.05\n0.1,100\n0.05,390", "kind='sizes'", {"kind": "sizes"}),
        ("error rate,confidence,m\n5%,95%,390\n10%,95%,100", "far above", {"kind": "sizes"}),
        ("error,delta,m\n0.01,0.05,299\n0.05,0.05,59\n0.1,0.05,29", "allow no errors", {"kind": "plans"}),
        ("n,x,confidence,lower,upper\n20,4,95%,0.071,0.402", "fit best with `sides=1`", {"sides": 1}),
        ("n,x,lower,upper\n20,4,0.035,0.507", "confidence=0.99", {"confidence": "99%"}),
        ("reliability,n\n99%,230\n95%,45", "confidence=0.9`", {"confidence": "90%"}),
        ("reliability,n\n99%,189\n95%,37", "give `confidence`", {"confidence": "85%"}),
    ],
)
def test_a_right_table_is_asked_about_and_never_called_wrong(text, said, options):
    with pytest.raises(InputError, match=said):
        audit_table(text)
    assert set(verdicts(text, **options)) == {"optimal"}


def test_a_table_that_names_a_margin_is_judged_by_it():
    assert verdicts("margin,delta,m\n0.01,0.05,299") == ["insufficient"]


def test_walds_limits_are_wrong_whatever_their_sides():
    assert verdicts("n,x,95% CI\n20,0,0.000-0.000\n20,4,0.025-0.375") == ["insufficient"] * 2


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (f"{HEAD}20,4,95%,2,0.05,0.44", {"sides": 1}, "the table says sides = 2"),
        (f"{HEAD}20,4,95%,2,0.05,0.44\n20,4,95%,2,0.05,0.45", {}, "line 3.*same cell"),
        (f"{HEAD}20,4,95%,2,0.05,O.44", {}, "line 2.*must be a number"),
        (f"{HEAD}20,4,95%,2,0.05,0.44,1", {}, "more cells"),
        (f"{HEAD}20,4,95%,2,0.56,0.95", {}, "wrong side"),
        ("Lot size,LTPD,n\n100,5%,37", {}, "unlimited population"),
        ("reliability,alpha,beta,n\n95%,0.05,0.1,45", {}, "two columns"),
        ("reliability \\ confidence,90%,95%\nO.95,45,59", {}, "line 2"),
        ("reliability  90%  95%\n0.95  45  59\n0.99  299", {}, "line 3.*ragged"),
        ("reliability \\ confidence,,95%\n0.95,45,59", {}, "column 2 has no heading"),
        ("Upper 95% limits, per 1000\nn,errors,upper\n1000,0,3.0", {}, "per 1000"),
        ("Confidence/Reliability,90%,95%\n0.90,22,29\n0.95,45,59\n0.99,230,299", {}, "other way round"),
        ("Confidence 90%\nLTPD,c=0,c=1\n0.5,460,777", {}, "are the error rates percentages"),
        ("Confidence 90%\nreliability,r=1,r=2\n0.9,22,38", {}, "one fewer"),
        ("95% one-sided limits\nn,errors,upper\n1000,0,0.30\n1000,1,0.48", {}, "are the limits percentages"),
        ("n,failures,successes,lower,upper\n20,4,16,0.057,0.437", {}, "two columns"),
        ("R,c=0,c=O\n95%,59,93", {}, "column 3 has no heading"),
        (",C = 90%,C = 95%\nR = 90%,22,29\nR = 99%0230,299", {}, "line 3"),
        ("no table\nhere", {"kind": "limits"}, "no table of limits"),
    ],
)
def test_what_cannot_be_read_is_named(text, options, said):
    with pytest.raises(InputError, match=said):
        audit_table(text, **options)


@pytest.mark.parametrize(("high", "status"), [("0.4366", 0), ("0.4266", 1)])
def test_exit_status(high, status, tmp_path, capsys):
    (file := tmp_path / "limits.csv").write_text(f"n,x,confidence,lower,upper\n20,4,95%,0.0573,{high}")
    assert run(["audit", str(file), "--kind", "limits", "--jobs", "1"]) == status
    assert "0.436615" in capsys.readouterr().out


def test_only_input_errors_come_out_of_damaged_tables():
    chance, texts = random.Random(1), [text for text, _ in PLANS + LIMITS]
    for _ in range(600):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(["", *",;|\n %-.0/\\()9e"]) + text[at + chance.randint(0, 3) :]
        with suppress(InputError):
            audit_table(text + "\n", kind=chance.choice([None, "limits", "plans"])).to_latex()
