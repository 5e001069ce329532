import io
import random

import openpyxl
import pytest
from openpyxl.styles import Font

from rigorous import InputError, LimitError, referee_table, results_table

SIZES = {"Quiz": 200, "Sums": 1000}
EXPECTED = {
    ("alpha", "Quiz"): ("61.5", False),
    ("alpha", "Sums"): ("70.0", False),
    ("beta", "Quiz"): ("82.5", True),
    ("beta", "Sums"): ("71.2", True),
}
PLAIN = "| Model | Quiz | Sums |\n|---|---|---|\n| alpha | 61.5 | 70.0 |\n| beta | **82.5** | **71.2** |\n"


def tabular(body, preamble=""):
    return preamble + "\n\\begin{tabular}{lcc}\n" + body + "\n\\end{tabular}\n"


HEAD = r"Model & Quiz & Sums \\ alpha & 61.5 & 70.0 \\"
LAYOUTS = {
    "markdown": PLAIN,
    "whole paper": r"""\documentclass{article}\usepackage{booktabs}
        \newcolumntype{C}{>{$}c<{$}} \def\ours{beta\xspace} \newcommand{\win}[1]{\textcolor{red}{\mathbf{#1}}}
        \begin{document} \author{\begin{tabular}{c} A \\ B \end{tabular}} It costs \$5, or 50\% of $x_1$.
        % \begin{tabular}{ll} Model & Quiz \\ old & 1.5 \end{tabular}
        \iffalse \begin{tabular}{ll} Model & Quiz \\ old & 1.5 \end{tabular} \fi
        \begin{table}\begin{tabular}{ll} Setting & Value \\ dropout & 0.1 \end{tabular}\end{table}
        \begin{table*}[t]\centering\resizebox{\textwidth}{!}{%
        \begin{tabular}{@{}l>{$}c<{$}C@{}}\toprule[1pt]
        \textbf{Model} & \textbf{Quiz} $\uparrow$ & \textbf{Sums}\footnotemark[2] \\ \midrule
        alpha~\citep[see][]{a20} & 61.5 & \underline{70.0} \\[2pt] % 99.9 & 99.9 \\
        \rowcolor[gray]{0.9} \ours & \win{82.5} & \win{71.2} \\ \bottomrule
        \end{tabular}}\caption{Accuracy (\%).}\end{table*}\end{document}""",
    "two-level header": tabular(
        r"""& \multicolumn{2}{c}{Quiz} & \multirow{2}{*}{Sums} \\ \cmidrule(lr){2-3} Model & EM & F1 & \\ \hline
        alpha & 61.5 & 77.31 & 70.0 \\ beta & {\bf 82.5} & 75.13 & \bfseries 71.2"""
    ),
    "a row of metrics": tabular(
        r"""Model & Quiz & Quiz & Sums \\ Metric & Acc. & F1 & Acc. \\
        alpha & 61.5 & 3.33 & 70.0 \\ beta & $\boldsymbol{82.5}$ & 4.44 & {\boldmath $71.2$} \\"""
    ),
    "nested cells": tabular(
        r"""Model & \begin{tabular}[c]{@{}c@{}}Quiz\\ (5-shot)\end{tabular} & \makecell{Sums \\ 0-shot} \\
        alpha & 61.5\tnote{1} & \phantom{0}70.0\textsuperscript{2} \\ beta & \textbf{82.5}$^{\dagger}$ & \B 71.2 \\"""
    ),
    "sections": tabular(
        r"""\# & Model & \#Params & Quiz & Sums \\ \midrule \multicolumn{5}{c}{\textit{Earlier work}} \\
        1 & alpha & 125 & 61.5 & 70.0 \\ \midrule \multicolumn{5}{l}{This work} \\
        2 & beta & 350 & \textbf{82.5} & \textbf{71.2} \\ & $\Delta$ & & 21.0 & 1.2 \\"""
    ),
    "gains": tabular(HEAD + r"beta & \textbf{82.5}$_{\uparrow 21.0}$ & \textbf{71.2} \gain{1.2} \\"),
    "a bold gain": tabular(
        r"Model & Quiz & Sums \\ alpha & 61.5 \textbf{(-2.0)} & 70.0 \\ beta & \bf 82.5 (+21) & \color{red}\bf71.2"
    ),
    "macros with two arguments": tabular(
        HEAD + r"beta & \top{82.5}{3} & \hi 71.2 \\",
        r"\newcommand\top[2]{\textbf{#1}$^{#2}$} \newcommand{\hi}{\cellcolor{gray}\bfseries}",
    ),
    "longtable": r"""\begin{longtable}{lrr} \caption{Results}\\ Model & Quiz & Sums \\ \endfirsthead
        Model & Quiz & Sums \\ \endhead alpha & 61.5\% & 70.0\% \tabularnewline beta & \textbf{82.5\%} & \textbf{71.2}\%
        \end{longtable}""",
    "across, with descriptions": r"""\begin{tabularx}{\linewidth}{llXX} & Benchmark & alpha & beta \\ \hline
        & Architecture & Dense & Sparse \\ & \# Params & 7 & 70 \\ \hline
        \multirow{2}{*}{\rotatebox[origin=c]{90}{Text}} & Quiz {\tiny (EM)} & 61.5 & \textbf{82.5} \\
        & Quiz-Hard {\tiny (EM)} & 1.1 & 2.2 \\ Maths & Sums & 70.0 & \textbf{71.2} \end{tabularx}""",
    "readme": """# Models\n\nSee a | b.\n\n| Name | Link |\n|-|-|\n| alpha | here |\n\n## Scores\n
Model | Size | Quiz<br><sub>5-shot</sub> | [Sums](sums.md)
:-- | --: | :-: | :-:
[alpha](models/alpha)<sup>†</sup> | 7B | <u>61.5</u> | _70.0_*
**`beta`** | 1.3B | <b>82.5</b> 🥇 | __71.2__\n""",
    "mathematics in markdown": PLAIN.replace("**82.5**", r"$\mathbf{82.5}$").replace("61.5", "61.5&nbsp;%"),
    "across in markdown": "|Task|Shots|alpha|beta|\n|-|-|-|-|\n|Quiz|5|61.5|**82.5**|\n|Sums|0|70.0|**71.2**|",
    "csv with a title": "Table 2,,\n,,\nModel,Quiz,Sums\nalpha,61.5,70.0\nbeta,**82.5**,**71.2**\nSource: us,,\n",
    "csv from pandas": ",model,Quiz,Sums\n0,alpha,61.5,70.0\n1,beta,**82.5**,**71.2**\n",
    "csv with two headers": ",Quiz,,Sums,\nModel,EM,F1,EM,F1\nalpha,61.5,1.5,70.0,2\nbeta,**82.5**,3.5,**71.2**,4\n",
    "long csv": "model,dataset,acc\nalpha,Quiz,61.5\nalpha,Sums,70.0\nbeta,Quiz,**82.5**\nbeta,Sums,**71.2**\n",
    "names last": "Sums,Quiz,Model\n70.0,61.5,alpha\n**71.2**,**82.5**,beta\n142.2,144.0,Total\n",
    "from a terminal": "\x1b[32m" + PLAIN.replace("70.0", "７０.０\x1b[0m"),
    "decimal commas": "Modell;Quiz;Sums\nalpha;61,5;70,0\nbeta;**82,5**;**71,2**\n",
    "drawn": "+--+--+--+\n|Model|Quiz|Sums|\n+==+==+==+\n|alpha|61.5|70.0|\n+--+--+--+\n|beta|**82.5**|**71.2**|\n",
}


def read(text, m=SIZES, **options):
    cells = referee_table(text, m, **options).cells
    return {(c.model, c.group): (c.printed.replace(",", "."), c.bold) for c in cells if c.m}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert read(LAYOUTS[layout]) == EXPECTED
    assert not any(cell.margin for cell in referee_table(LAYOUTS[layout], SIZES).cells)
    assert set(results_table(io.StringIO(LAYOUTS[layout]), m=SIZES).cells) == set(
        results_table(io.StringIO(PLAIN), m=SIZES).cells
    )


def test_a_workbook_has_bold_type_merged_cells_and_shown_zeros():
    book, packed = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    for row in [["Results"], ["Model", "Quiz", None, "Sums"], [None, "F1", "EM"], ["alpha", 3, 0.615, 70]]:
        sheet.append(row)
    sheet.append(["beta", 4, 0.825, 71.2])
    sheet.merge_cells("B2:C2")
    for row in "45":
        sheet[f"C{row}"].number_format, sheet[f"D{row}"].number_format = "0.0%", "0.0"
    sheet["C5"].font = sheet["D5"].font = Font(bold=True)
    book.save(packed)
    assert read(io.BytesIO(packed.getvalue())) == EXPECTED


@pytest.mark.parametrize(
    "cell",
    [
        *(r"$61.5 \pm 0.7$", r"61.5$_{\pm0.7}$", r"61.5{\tiny$\pm$0.7}", "61.5 +/- 0.7", "61.5+-0.7", "61.5 (0.7)"),
        *(r"61.5\std{0.7}", r"$61.5_{0.7}$", r"61.5 (\textpm 0.7)", r"61.5\% ± 0.7\%", r"\ms{61.5}{0.7}"),
        r"$61.5^{\pm 0.7}$",
    ],
)
def test_ways_to_write_a_margin(cell):
    text = tabular(rf"Model & Quiz \\ alpha & {cell} \\", r"\newcommand{\ms}[2]{$#1_{\pm #2}$}")
    assert [(own.printed, own.margin) for own in referee_table(text, 200).cells] == [("61.5", "0.7")]


def test_a_column_of_standard_errors():
    text = "|Tasks|n-shot|Metric|Value| |Stderr|\n|-|-|-|-|-|-|\n|quiz|0|acc|0.615|±|0.034|\n| |0|f1|0.7|±|0.1|\n"
    assert [(own.printed, own.margin) for own in referee_table(text, "quiz=200").cells if own.m] == [("0.615", "0.034")]


@pytest.mark.parametrize("cell", ["84.6/83.4", "84.6 / 83.4", "85/90", "<1", r"$\sim$90", "70-72", r"\sqrt{81}", "90k"])
def test_a_cell_that_is_not_understood_is_no_figure_and_blocks_support(cell):
    text = tabular(rf"Model & Quiz \\ a & \bf 82.5 \\ b & 10.0 \\ c & {cell}")
    result = referee_table(text, 200)
    assert [own.model for own in result.cells] == ["a", "b"]
    assert [claim.verdict for claim in result.claims if claim.kind == "best"] == ["depends"]


@pytest.mark.parametrize(
    ("text", "m", "message"),
    [
        (PLAIN, None, "name each benchmark.*'Quiz', 'Sums'"),
        (PLAIN, ["Quiz=200", "Other=5"], "has no 'Other'"),
        (PLAIN + "\nText\n\n" + PLAIN, SIZES, "several tables.*2 at line 8"),
        (PLAIN.replace("Model", ""), 200, "name each benchmark"),
        (PLAIN.replace("Sums", "BLEU"), 200, "'BLEU' is no accuracy"),
        (PLAIN.replace("Sums", "Sums (F1)"), SIZES, "is no accuracy"),
        ("Model,Arena\na,900\nb,1500\n", "Arena=2000", "is no accuracy"),
        ("Model,ARC-e,ARC-c\na,61.5,70.0\n", "ARC=200", "could be"),
        ("Model,Quiz,Quiz\na,61.5,70.0\n", "Quiz=200", "two columns"),
        ("Model,Quiz\na,61,5\nb,70,5\n", "Quiz=200", "no heading"),
        ("a,61.5\nb,70.5\n", 200, "needs a header"),
        ("Model,Quiz\na,61.5\nb,0.855\n", 200, "fractions or percentages"),
        ("Model,Error\na,0.23\nb,0.35\n", 10000, "fractions or percentages"),
        ("Model,Correct\na,61\nb,85\n", 200, "counts or percentages"),
        ("Model,Quiz\na,**3.5**\nb,8.5\n", 200, "error rates"),
        ("Model,Quiz,Total\na,61.5,200\nc,50.0,200\nb,69.7,33\n", "Quiz=200", "33 examples"),
        ("Model,Quiz,n\na,61.5,200\nb,69.7,33\n", "Quiz=200", "33 examples"),
        ("Model,Split,Quiz\na,dev,61.5\na,test,70.5\n", "Quiz=200", "several splits"),
        ("Model,Quiz\na,61.5\nModel,Sums\nb,70.5\n", "Quiz=200", "second table"),
        (tabular(HEAD + r"\x & 1.5 & 2.5", r"\def\x{\x}"), SIZES, "stands for itself"),
        ("F1 of each model\nModel,Quiz\na,61.5\n", "Quiz=200", "caption speaks of"),
        ("Only words.\n", 200, "no table of figures"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_ambiguous_is_asked(text, m, message):
    with pytest.raises(InputError, match=message):
        referee_table(text, m)


@pytest.mark.parametrize(
    "name", ["MAE", "delta", "Mean Teacher", "Average", "Improved Net", "big (7B params)", "M", "None"]
)
def test_a_rival_is_never_lost_for_its_name(name):
    for text in (f"Model,Quiz\na,**82.5**\nb,10.0\n{name},82.0\n", f"Task,a,b,{name}\nQuiz,**82.5**,10.0,82.0\n"):
        (claim,) = (own for own in referee_table(text, "Quiz=200").claims if own.kind == "best")
        assert claim.verdict != "supported"


def test_an_ablation_is_named_by_its_ticks():
    text = tabular(r"A & B & Acc. \\ & & 70.1 \\ \checkmark & \ding{55} & 72.3 \\ \checkmark & \ding{51} & 80.0")
    assert [cell.model for cell in referee_table(text, 1000).cells] == ["(row 1)", "✓ ✗", "✓ ✓"]


def test_one_of_several_tables():
    assert read(PLAIN.replace("61.5", "50.0") + "\nText\n\n" + PLAIN, table=2) == EXPECTED


def test_macros_cannot_blow_up(monkeypatch):
    monkeypatch.setattr("rigorous.caps.MAX_MACRO_LENGTH", 2000)
    doubling = "".join(rf"\def\m{a}{{\m{b}\m{b}}}" for a, b in zip("abcdefghijklmnop", "bcdefghijklmnopq", strict=True))
    with pytest.raises(LimitError, match="macros"):
        referee_table(tabular(HEAD + r"\ma & 1.5 & 2.5", doubling), SIZES)


def test_only_input_errors_come_out_of_damaged_tables():
    rng = random.Random(5)
    pieces = [*"\n ,;|&\\{}[]$%()*^_#=.-+/019±²", "\\\\", "\\multicolumn{9}{c}", "\\multirow{-3}{*}", "\\end{tabular}"]
    outcomes = set()
    for _ in range(300):
        text = rng.choice(list(LAYOUTS.values()))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice([rng.choice(pieces), ""]) + text[at + rng.choice([0, 1, 5, 20]) :]
        try:
            outcomes.add(bool(referee_table(io.StringIO(text), SIZES).to_text()))
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}
