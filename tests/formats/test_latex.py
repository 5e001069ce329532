import random
import re
import shutil
import subprocess
from fractions import Fraction

import pytest

import rigorous
from rigorous.formats import latex_sentence
from rigorous.formats.latex import as_latex
from rigorous.formats.latex_sentence import mathematics, sentence
from rigorous.formats.report import Grid, Report, verbatim
from rigorous.paper import published
from rigorous.questions.table import Cell, SizeTable

AWKWARD = [
    r"\textbf{x} 100% a_b #1 & {c ~d ^e $f$",
    "[3pt] a--b---c ''q'' ``r`` !` ?` <<s>> |t| \"u\" ^^41",
    "* naïve Łódź façade p̂ ε² 中文 🙂",
    "1e-9 \n\n two lines }",
    "x" * 200,
]


def typeset(folder, body, preamble="", size=10):
    """pdflatex's log. The test fails on any error, lost character or float that is too tall."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is absent")
    assert body.isascii()
    head = rf"\documentclass[{size}pt]{{article}}\usepackage{{booktabs}}"
    (folder / "paper.tex").write_text(f"{head}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    log = (folder / "paper.log").read_text("latin-1")
    assert done.returncode == 0, log[-1500:]
    assert not re.search("Missing character|Float too large|invalid in math mode", log)
    return log


def printed(folder):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is absent")
    return subprocess.run(["pdftotext", "paper.pdf", "-"], cwd=folder, capture_output=True, check=True).stdout.decode()


def paper_sized_table(safe_from):
    """The paper's grid, with made-up entries of the right length."""
    sizes = [(e, d, int(4 / e**2)) for e in published.EPSILONS for d in published.DELTAS]
    cells = tuple(Cell(e, d, m, m + 7 if safe_from else None) for e, d, m in sizes)
    return SizeTable(epsilon=published.EPSILONS, delta=published.DELTAS, cells=cells)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("P(|p − p̂| > ε) ≤ δ", r"P(|p - \hat{p}| > \varepsilon) \le \delta"),
        ("1e-9", "10^{-9}"),
        ("1.0e-9", r"1.0 \times 10^{-9}"),
        ("2.50e15", r"2.50 \times 10^{15}"),
        ("1/2e-9", r"1/(2 \times 10^{-9})"),
        ("1e-9²", "(10^{-9})^{2}"),
        ("1/(4ε²)", r"1/(4\varepsilon^{2})"),
        ("10^18 + 2^-3 + e^(−2mε²)", r"10^{18} + 2^{-3} + e^{-2m\varepsilon^{2}}"),
        ("x₁² + f_λ(x)", r"x_{1}^{2} + f_{\lambda}(x)"),
        ("√(p(1 − p)/m) + √2", r"\sqrt{p(1 - p)/m} + \sqrt{2}"),
        ("X ~ Bin(m,p)", r"X \sim \mathrm{Bin}(m,p)"),
        ("λx + ln 2", r"\lambda x + \ln 2"),
        ("{0,1}", r"\{0,1\}"),
        ("95%", r"95\%"),
        ("X̄ − Ȳ", r"\bar{X} - \bar{Y}"),
        ("mean loss", r"\mathrm{mean}\ \mathrm{loss}"),
    ],
)
def test_mathematics(text, expected):
    assert mathematics(text) == expected


def test_numbers_keep_their_value():
    generator = random.Random(1)
    for _ in range(300):
        text = f"{generator.randrange(1, 10)}.{generator.getrandbits(generator.randrange(1, 300))}"
        text += generator.choice(["", f"e{generator.randrange(-400, 400)}"])
        read_back = (
            mathematics(text).replace(r"\hfil\penalty50\hfilneg{}", "").replace(r" \times 10^{", "e").rstrip("}")
        )
        assert Fraction(read_back) == Fraction(text)


def test_numbers_in_prose_but_not_in_users_text():
    assert sentence("0-1 loss, 1e-9, -2 and lemma-3.3") == "0-1 loss, $10^{-9}$, $-2$ and lemma-3.3"
    assert sentence(verbatim("1e-9 $x$")) == r"1e-9 \$x\$"


def test_sentence_has_assumptions_and_warnings_but_no_notes():
    text = as_latex(Report(headline="H", claim="C.", assumptions="A.", warnings=["W."], notes=["N."]))
    assert text.splitlines()[1:] == ["C.", "A.", "W."]


def test_bound_is_rounded_up(cli):
    out = cli("delta --m 1000 --epsilon 0.05 --sides 1 --digits 3 --format latex").out
    assert r"$P(p - \hat{p} > 0.05) < 0.000870$" in out


def test_every_symbol_compiles(tmp_path):
    symbols = [*latex_sentence.MATH, *latex_sentence.TEXT, *latex_sentence.SUPERSCRIPTS, *latex_sentence.SUBSCRIPTS]
    symbols += [f"a{mark}" for mark in latex_sentence.TEXT_ACCENTS] + [chr(code) for code in range(33, 127)]
    lines = [f"{sentence(verbatim(symbol))} ${mathematics(f'x{symbol}y')}$" for symbol in symbols]
    assert "U+" not in "".join(lines)
    typeset(tmp_path, "\n".join(lines))


def test_any_text_and_any_formula_compile(tmp_path):
    generator = random.Random(2)
    alphabet = [*map(chr, range(32, 127)), *"^^__''(){}{}²₁√εé中\u0302\u0301\n\t\0\ue000\ue001", "1e-9", "sup"]
    texts = ["".join(generator.choices(alphabet, k=12)) for _ in range(400)]
    body = "\n\n".join(f"{sentence(verbatim(text))} ${mathematics('x' + text)}$" for text in texts)
    assert "Output written" in typeset(tmp_path, body)


def test_users_text_stays_text(tmp_path):
    names = [verbatim(text) for text in AWKWARD]
    table = Grid([names[1], "n"], [[name, "1"] for name in names] + [["[1]", "2"]])
    reports = [Report(headline=name, claim=f"Column {name}.", grid=kind) for name in names for kind in (None, table)]
    typeset(tmp_path, "\n\n".join(map(as_latex, reports)))
    text = printed(tmp_path)
    for expected in (r"\textbf{x} 100%", "#1 & {c", "$f$", "[3pt] a--b---c", '<<s>> |t| "u"', "[U+4E2D]", "1e-9"):
        assert expected in text


@pytest.mark.parametrize("size", [10, 12])
def test_tables_fit_the_page(tmp_path, size):
    words = "The bound holds for every $m ≥ 2$, once the sign is corrected. "
    grids = [
        Grid(["claim", "verdict", "why"], [[f"lemma-{i}", "confirmed", words * (i % 5)] for i in range(40)]),
        Grid(["$ε$", *["2.5e-10"] * 23], [[str(i), *["1234567890"] * 23] for i in range(130)]),
        Grid(["value"], [["0." + "3" * 200]]),
        Grid(["empty", "table"], []),
    ]
    body = [paper_sized_table(False).to_latex(), paper_sized_table(True).to_latex()]
    assert [text.count(r"\begin{table}") for text in body] == [1, 2]
    body += [as_latex(Report(headline="Title", claim=words * 4, grid=each)) for each in grids]
    assert "Overfull" not in typeset(tmp_path, "\n\\clearpage\n".join(body), size=size)


def test_long_numbers_and_many_warnings_stay_on_the_page(tmp_path):
    warnings = [f"Cell {i} fails." for i in range(400)]
    table = as_latex(Report(headline="H", claim="C.", warnings=warnings, grid=Grid(["a"], [["1"]])))
    assert "Overfull" not in typeset(tmp_path, rigorous.binomial_tail(3, 1000, "0.5", digits=200).to_latex() + table)
    assert re.findall(r"Cell \d+ fails\.", printed(tmp_path)) == warnings


def test_every_kind_of_result_compiles(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sizes_1.csv").write_text("epsilon,0.1,0.05\n0.1,60,100\n0.05,300,390\n")
    (tmp_path / "run.csv").write_text("id,loss_%\n1,0.5\n2,0.25\n3,0\n")
    lines = [
        "size --epsilon 0.1 --delta 1e-9 --models 1e20 --certificate a_1.json",
        "check a_1.json",
        "delta --m 10 --epsilon 1/3 --inclusive --error-range 0 0.2",
        "delta --m 10 --epsilon 0.2 --loss bounded",
        "epsilon --m 20 --delta 0.1 --method paper",
        "table --epsilon 0.2 --delta 0.1,1e-7 --loss bounded --jobs 1",
        "audit sizes_1.csv --jobs 1",
        "verify lemma-3.3 theorem-4.2",
        "bound --errors 3 --m 100 --delta 0.05 --compare",
        "bound run.csv --loss-column loss_% --loss bounded --delta 0.05",
        "demonstrate --max-error 5% --errors 1 --delta 0.05",
        "coverage --m 20 --rule agresti-coull --delta 0.05",
        "fourier --lambda 0.1 --terms 3 --epsilon 0.1",
        "mean-tail --law beta:2,3 --m 10 --epsilon 0.1",
    ]
    body, preamble = [], []
    for line, letter in zip(lines, "abcdefghijklmnop", strict=False):
        ran, macros = cli(f"{line} --format latex"), cli(f"{line} --macros result{letter}")
        assert ran.status in (0, 1), ran.err
        assert macros.status == ran.status or "no single numbers" in macros.err
        body += [ran.out, " ".join(f"{name}{{}}" for name in re.findall(r"newcommand\{(\\\w+)\}", macros.out))]
        preamble.append(macros.out)
    assert "[U+" not in "".join(body)
    typeset(tmp_path, "\n\n".join(body), "".join(preamble))


def test_split_table_keeps_each_entry_under_its_row_and_column():
    header, rows = ["r", *(f"c{j}" for j in range(31))], range(120)
    table = Grid(header, [[f"r{i}", *(f"r{i}c{j}" for j in range(31))] for i in rows])
    seen = []
    for tabular in as_latex(Report(headline="H", claim="C.", grid=table)).split(r"\toprule")[1:]:
        top, *lines = [line.removesuffix(r" \\").split(" & ") for line in tabular.splitlines() if " & " in line]
        for name, *cells in lines:
            assert cells == [name + column for column in top[1:]]
            seen += cells
    assert len(seen) == len(set(seen)) == 120 * 31


def test_macros_of_several_results_work_together(tmp_path):
    (tmp_path / "a.tex").write_text(rigorous.sample_size("0.01", "0.05").to_latex("big"))
    (tmp_path / "b.tex").write_text(rigorous.sample_size("0.1", "1e-9").to_latex("small"))
    body = r"We use \bigLeast{} or $m = \bigSafeFrom$, and \smallDelta. \par\bigStatement"
    typeset(tmp_path, body, r"\input{a}\input{b}")
    text = printed(tmp_path)
    assert "We use 9650 or m = 9700, and 10−9" in text
    assert "Assumes 0-1 loss" in " ".join(text.split())


@pytest.mark.parametrize("prefix", ["", "run1", "a b", "é", "a\n", "endpoint", 5])
def test_bad_prefix(prefix):
    with pytest.raises(rigorous.InputError, match="macros"):
        rigorous.sample_size("0.1", "0.1").to_latex(prefix)


def test_table_has_no_macros():
    with pytest.raises(rigorous.InputError, match="no single numbers"):
        paper_sized_table(False).to_latex("grid")


def test_macros_hold_at_zero_and_one():
    at_zero = rigorous.least_epsilon(10, "0.05", inclusive=True, error_range=(0, 0), digits=3)
    assert r"\xEpsilon}{\ensuremath{0.001}}" in at_zero.to_latex("x")
    assert r"\xDelta}{\ensuremath{0.001}}" in rigorous.least_delta(10, 1, digits=3).to_latex("x")
    for options in ({}, {"models": 10}, {"loss": "bounded"}):
        assert r"\xDelta" not in rigorous.least_delta(10, "0.01", **options).to_latex("x")


def test_macros_show_the_caveat_above_the_numbers():
    result = rigorous.sample_size("0.1", "0.05", loss="bounded", method="hoeffding")
    assert result.to_latex("x").splitlines()[1].startswith("% Warning: The gap is mathematical")


def test_users_punctuation_forms_no_ligature(tmp_path):
    typeset(tmp_path, sentence(verbatim("a!‘b?‘c'’d")))
    assert "a!‘b?‘c’’d" in printed(tmp_path)


def test_checked_claims_are_mathematics_in_paragraphs_of_their_own(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    asked = {
        "delta --m 2 --epsilon 1/2 --inclusive --models 3": r"$\min(1, 3 \cdot P(|p - X/m| \ge 0.5))$ is exactly $1$.",
        "epsilon --m 8 --delta 1e-9 --sides 1": r"$P(p - X/m > \varepsilon) < 10^{-9}$ for every $p$ is in $[0.",
        "bound --errors 3 --m 100 --delta 2.5e-9": r"at $\delta = 2.5 \times 10^{-9}$ (",
        "demonstrate --max-error 0.1 --delta 0.05": r"$P(X \le 0) \le 0.05$ for every $p \ge 0.1$ are those from $29$",
    }
    for index, line in enumerate(asked):
        cli(f"{line} --certificate {index}.json")
    out = cli("check 0.json 1.json 2.json 3.json --format latex").out
    for paragraph, formula in zip(out.split("\n\n"), asked.values(), strict=True):
        assert formula in paragraph
    typeset(tmp_path, out)
    checked = rigorous.check_certificate("0.json")
    assert checked.proved in checked.to_text()
