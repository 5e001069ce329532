import io
import random
from fractions import Fraction

import openpyxl
import pandas
import pytest

from rigorous import caps
from rigorous.errors import InputError, LimitError
from rigorous.holdout.statement import Statement
from rigorous.readers.audited.sizes import read_size_table
from rigorous.readers.printed.tables import read_content

SIZES = {("0.005", "0.1"): 16624, ("0.005", "0.05"): 27255, ("0.05", "0.1"): 184, ("0.05", "0.05"): 291}
EXPECTED = {(Fraction(epsilon), Fraction(delta)): size for (epsilon, delta), size in SIZES.items()}
FRAME = pandas.DataFrame([(float(e), float(d), m) for (e, d), m in SIZES.items()], columns=["epsilon", "delta", "m"])
PIVOT = FRAME.pivot(index="epsilon", columns="delta", values="m")

FORMS = {
    "csv": "ε \\ δ,0.1,0.05\n0.005,16624,27255\n0.05,184,291\n",
    "no corner": "0.1,0.05\n0.005,16624,27255\n0.05,184,291\n",
    "empty corner": ",0.1,0.05\n0.005,16624,27255\n0.05,184,291\n",
    "quoted": '\ufeffTable 1, 2009\n\neps/delta,10%,5%\n0.5%,"16,624","27,255"\n\n5%,184,291\nSource: Smith, 2020\n',
    "no decimal mark": 'eps/delta,10%,5%\n1/200,"16,624","27,255"\n5%,184,291\n',
    "offset": ",Sizes,,,\n,,,,\n,ε,0.1,,0.05\n,0.005,16624,,27255\n,0.05,184,,291\n",
    "semicolons": "Größen, einseitig\nε \\ δ;0,1;0,05\n0,005;16.624;27.255\n0,05;184;291\n",
    "tabs": "$\\varepsilon \\backslash \\delta$\t0.1000\t0.0500\n0.005\t16 624\t27 255\n0.050\t184\t291\n",
    "tabs and spaces": "ε\t0.1\t0.05\n0.005\t16624\t27255\n0.05 184 291\n",
    "beside a formula": "$$0 & x \\\\ y$$\nε\t0.1\t0.05\n0.005\t16624\t27255\n0.05\t184\t291\n4. Sizes for a given δ",
    "pdf": "Table 1. Samples for given ε and δ\nε\\δ 0.1000 0.0500\n0.005 16624 27255\n0.050 184 291\nPage 7 of 12\n",
    "pdf groups": "ϵ \\ δ 0.1 0.05\n0.005 16 624 27 255\n0.05 184 291\n",
    "pdf thin groups": "ε \\ δ 10 % 5 %\n0,5 % 16\u2009624 27\u00a0255\n5 % 184 291\n",
    "pdf commas": "ε \\ δ 0.1 0.05\n0.005 16,624 27,255\n0.05 184 291\n",
    "pdf decimal commas": "ε \\ δ 0,1 0,05\n0,005 16624 27255\n0,05 184 291\n",
    "pdf pages": "ε \\ δ 0.1 0.05\n0.005 16624 27255\n\fTable 1 (continued)\nε \\ δ 0.1 0.05\n0.05 184 291\n",
    "pdf spanner": "Confidence level\nMargin of error 90% 95%\n±0.5% 16 624 27 255\n± 5% 184 291\n",
    "labelled": "δ = 0.1 δ = 0.05\nε = 0.005 16624 27255\nε = 0.05 184 291\n",
    "labelled after": "Margin  90% confidence  95% confidence\n0.005  16 624  27 255\n0.05  184  291\n",
    "transposed": "δ \\ ε,0.005,0.05\n0.1,16624,184\n0.05,27255,291\n",
    "transposed by one name": "delta,0.005,0.05\n0.1,16624,184\n0.05,27255,291\n",
    "transposed by labels": ",eps=0.005,eps=0.05\n0.1,16624,184\n0.05,27255,291\n",
    "transposed confidence": ",0.5%,5%\n90%,16624,184\n95%,27255,291\n",
    "confidence": "ε \\ 1 − δ 0.9 0.95\n0.005 16624 27255\n0.05 184 291\n",
    "unnamed confidence": "ε,90%,95%\n0.005,16624,27255\n0.05,184,291\n",
    "percent in the name": "ε (%) \\ confidence (%),90,95\n0.5,16624,27255\n5,184,291\n",
    "percent in a spanner": "Margin (%),Confidence (%),\n,90,95\n0.5,16624,27255\n5,184,291\n",
    "markdown": "# T\n\n|ε \\\\ δ|0.1|0.05|\n|:--|--:|--:|\n| **0.005** | 16,624 | 27,255 |\n| 0.05 | `184` | 291 |\n",
    "bare markdown": "ε | 0.1 | 0.05\n--- | --- | ---\n5×10⁻³ | 16624 | 27255\n0.05 | 184 | 291\n",
    "latex": r"""\begin{table}\caption{Sizes for $\delta$ \& $\epsilon$, 50\% more}
        \begin{tabular}{|l|*{2}{p{2cm}}|} \hline % 0.2 & 1 & 2 \\
         & \multicolumn{2}{c}{$\delta$} \\ \cmidrule(lr){2-3}
        {$\varepsilon$} & $10^{-1}$ & 5\% \\[2pt] \hline
        $5 \times 10^{-3}$ & $16\,624$ &
           \textbf{27{,}255} \\
        $\frac{1}{20}$ & \phantom{00}184 & \num{291}
        \end{tabular}\end{table}""",
    "latex body": "\\diagbox{$\\delta$}{$\\epsilon$} & .005 & .05 \\\\\n.1 & 16~624 & 184 \\\\\n.05 & 27255 & 291 \\\\",
    "columns": FRAME.to_csv(),
    "columns aligned": FRAME.to_string(index=False),
    "columns reordered": FRAME[["m", "delta", "epsilon"]].assign(note="ok").to_csv(index=False, sep=";", decimal=","),
    "columns unnamed": FRAME.to_csv(index=False, header=False),
    "columns from a pdf": "Margin Confidence Sample size\n.5% 90% 16 624\n.5% 95% 27 255\n5% 90% 184\n5% 95% 291",
    "columns of confidence": "0.005 0.9 16624\n0.005 0.95 27255\n0.05 0.9 184\n0.05 0.95 291\n",
    "corner names the columns": "e \\ δ,0.1,0.05\n0.005,16624,27255\n0.05,184,291\n",
    "pivot": PIVOT.to_string(),
    "pivot transposed": PIVOT.T.to_csv(),
    "percent first": "% margin \\ δ,0.1,0.05\n0.5,16624,27255\n5,184,291\n",
    "percent above a full corner": "δ (%)\nε \\ δ,10,5\n0.005,16624,27255\n0.05,184,291\n",
    "columns named first": "δ (columns) and ε (rows),0.1,0.05\n0.005,16624,27255\n0.05,184,291\n",
    "a formula as heading": FRAME.rename(columns={"m": "m = ln(1/δ)/(2ε²)"}).to_csv(),
    "beside a population": FRAME.assign(**{"Population size": 10**6}).to_csv(),
    "a title above an index": "Sample sizes\n" + FRAME.to_csv(),
    "sections": "ε,0.1,0.05\nSmall margins\n0.005,16624,27255\nLarge margins\n0.05,184,291\n",
    "side by side": "ε,δ,m,ε,δ,m\n0.005,0.1,16624,0.05,0.1,184\n0.005,0.05,27255,0.05,0.05,291\n",
    "italic letters": "ϵ \\ 𝛿,0.1,0.05\n0.005,16624,27255\n0.05,184,291\n",
    "percent in a label": "δ (%) = 10,δ (%) = 5\nε (%) = 0.5,16624,27255\nε (%) = 5,184,291\n",
    "a column of 1 − δ": "ε,1 − δ,m\n0.005,0.9,16624\n0.005,0.95,27255\n0.05,0.9,184\n0.05,0.95,291\n",
    "levels with their z": "Margin,90% (z = 1.645),95% (z = 1.96)\n0.005,16624,27255\n0.05,184,291\n",
    "percent after the second name": "δ (columns) and ε (%) (rows),0.1,0.05\n0.5,16624,27255\n5,184,291\n",
    "a column of words": FRAME.assign(task=["", "a", "large sample", ""]).set_index("task").to_csv(),
    "records": FRAME.to_json(orient="records"),
}


def read(content, **options):
    stream = io.StringIO(content) if isinstance(content, str) else io.BytesIO(content)
    return read_size_table(read_content(stream, **options), Statement())


def sizes(content, **options):
    return {(claim.epsilon, claim.delta): claim.size for claim in read(content, **options).claims}


@pytest.mark.parametrize("form", FORMS)
def test_tables_as_people_have_them(form):
    assert sizes(FORMS[form]) == EXPECTED
    assert sizes(FORMS[form].removeprefix("\ufeff").replace("\n", "\r\n").encode("utf-16")) == EXPECTED


def test_workbook():
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for row in [
        ["Sizes"],
        [],
        [None, "ε \\ δ", 0.1, 0.15 - 0.1],
        [None, 0.005, 16624, "27 255"],
        [None, "5%", 184.0, 291],
    ]:
        book.active.append(row)
    book.save(packed)
    assert sizes(packed.getvalue()) == sizes(packed.getvalue(), sheet="Sheet") == EXPECTED


def test_a_cautious_table_is_not_taken_for_a_transposed_one():
    assert len(sizes("ε,0.05,0.01\n0.1,500,2500\n0.2,125,625\n")) == 4  # Chebyshev's sizes
    assert len(sizes("ε,0.05\n0.1,400\n")) == 1


def test_a_value_that_names_itself_is_not_a_scaled_heading():
    assert list(sizes("Margin,95% confidence\n±2%,2425\n±1e-2,9650\n").values()) == [2425, 9650]


def test_a_missed_unit_is_warned_of():
    assert "far from the usual" in read("Margins are percentages\nε \\ δ,0.1\n0.5,27100\n").remarks[0]
    assert "far from the usual" in read("Accuracy \\ Confidence,90%\n95%,280\n").remarks[0]


def test_what_was_assumed_is_said():
    assert read(FORMS["csv"]).remarks == []
    for form, remark in [("empty corner", "rows were read as ε"), ("unnamed confidence", "read as confidences")]:
        assert remark in " ".join(read(FORMS[form]).remarks)
    table = read("ε \\ δ,0.1,0.05\n0.005,—,27255\nSee below\n0.05,184,n/a\n")
    assert [(claim.size, claim.line) for claim in table.claims] == [(27255, 2), (184, 4)]
    assert table.remarks == [
        "Line 3 stands among the rows, and was skipped as text.",
        "Cells that give no size were left out: 2.",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no table"),
        ("Only words.\n", "holds no table"),
        ("epsilon,delta,m\nNaN,0.05,390\n0.1,0.05,100\n", "line 2: .* looks like a row"),
        ("ε,0.1,0.05\nO.1,70,1OO,3,4\nε,0.1,0.05\n0.05,184,291\n", "line 2: .* looks like a row"),
        ("ε,0.1,0.a05\n0.05,184,291\n", "line 1: column 3"),
        ("ε,0.1,0.05\n0.00O16624,27255\n0.05,184,291\n", "line 2: "),
        ("delta,epsilon,confidence,m\n0.05,0.1,0.9,70\n", "line 1: two columns"),
        ("epsilon,delta,m,error\n0.1,0.05,100,0.2\n", "line 1: two columns"),
        ("0.05,184,291\n", "line 1: no header"),
        ("ε,0.1,0.05\n0.1,70,100\n0.05,184\n", "line 3: the row is ragged"),
        ("ε,0.1,0.05\n0.1,70,100\n0.05\n", "line 3: .*ragged"),
        ("ε,0.1,0.05\n0.005,16,624,27,255\n", "line 2: the row is ragged"),
        ("ε,0.1,0.05\n0.05,,291\n", "line 2: .* is empty"),
        ("ε,0.1,0.05\n0.1,70,100\nO.05,184,291\n", "line 3: "),
        ("ε,0.1,0.05\n0.1,70,100\n,184,291\n", "line 3: "),
        ("ε,0.1,0.05\n0.1,70,100\n0.05,18a,29b\n", "line 3: "),
        ("ε,0.1,0.05\n0.05,184,291¹\n", "line 2: .* must be a number"),
        ("ε,0.1,0.05\n0.05,270.554,384.146\n", "line 2: .* whole number"),
        ("ε,10%,5%\n5%,270.554,384.146\n", "line 2: .* whole number"),
        ("ε,0.1,0.05\n0.05,184,0\n", "line 2: .* whole number"),
        ("ε,0.1,0.05\n5,184,291\n", r"line 2: .*did you mean 5%"),
        ("ε \\ δ,10,5\n0.05,184,291\n", r"line 1: .*did you mean 10%"),
        ("ε,0.1,0.05\n0.05,184,291\n5%,184,291\n", "line 3: .* second time, after line 2"),
        ("ε 0.1 0.05\n0.005 16 624\n", "line 2: the row is ragged or ambiguous"),
        ("ε 0.1 0.05\n0.1 70 100 1200\n", "line 2: the row is ragged or ambiguous"),
        (",0.005,0.05\n0.1,16624,184\n0.05,27255,291\n", "line 1: .* other way round"),
        ("δ \\ δ \\ ε \\ δ,0.1\n0.05,184\n", "line 1: cannot tell"),
        ("epsilon,delta,m,n\n0.05,0.05,390,400\n", "line 1: several columns"),
        ("ε,0.05\n0.05,400 (390)\n", "line 2: 390 is read as the safe-from size"),
        ("δ/ε,0.1,0.05\n0.005,16624,27255\n0.05,184,291\n", "line 1: .* other way round"),
        *((f"{corner},0.1\n0.05,280\n", "line 1: .* scaled") for corner in ("2ε \\ δ", "ε \\ δ/2", "ε² \\ δ", "1-ε")),
        *((f"ε ({unit}) \\ δ,0.1\n0.5,280\n", "line 1: .* scaled") for unit in ("‰", "× 10^-2")),
        *((f"ε,{risk},m\n0.05,0.025,390\n", "line 1: .* scaled") for risk in ("alpha/2", "1 - α/2", "1-confidence")),
        *((f"ε,δ,{size}\n0.005,0.05,39\n", "line 1: .* scaled") for size in ("m (thousands)", "log2 m")),
        ("ε,δ/2 = 0.025\n0.05,390\n", "line 1: .* scaled"),
        ('[{"epsilon": 0.05, "delta": 0.05, "n": 10, "size": 400}]', "cell 1: either"),
        ('{"cells": [{"epsilon": 0.1}]}', "cell 1: "),
        ('{"cells": [\n}', "line 2: not valid JSON"),
        ('{"cells": [], "loss": "bounded"}', "bounded loss"),
        ('{"a":' * 100_000, "nested more than"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("limit", ["MAX_TABLE_LENGTH", "MAX_TABLE_LINES", "MAX_TABLE_LINE_LENGTH"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(caps, limit, 2)
    with pytest.raises(LimitError):
        read(FORMS["csv"])


@pytest.mark.parametrize("delimiter", [" ", "  ", "\t", ";", " | ", " & "])
def test_a_lost_or_doubled_cell_never_shifts_a_column(delimiter):
    rng = random.Random(delimiter)
    epsilons, deltas = ["0.001", "0.005", "0.02", "0.03", "0.1"], ["0.1", "0.01", "0.001"]
    for _ in range(40):
        table = [[round(rng.uniform(0.5, 3) / float(epsilon) ** 2) for _ in deltas] for epsilon in epsilons]
        rows = [["ε \\ δ", *deltas]]
        rows += [[e, *(f"{size:,}".replace(",", " ") for size in row)] for e, row in zip(epsilons, table, strict=True)]

        def text(rows=rows):
            return "".join(delimiter.join(row) + " \\\\" * ("&" in delimiter) + "\n" for row in rows)

        assert list(sizes(text()).values()) == [size for row in table for size in row]
        line, column = rng.randint(1, 5), rng.randint(0, 3)
        rows[line][column : column + 1] = rng.choice([[], [rows[line][column]] * 2])
        with pytest.raises(InputError, match=f"^line {line + 1}: "):
            read(text())


def test_only_input_errors_come_out_of_damaged_tables():
    rng = random.Random(3)
    pieces = [*'\n\n\t ,;|&\\{}$%()"=.-+/e019εδ±\0\u202f\u2028²', "\\\\", "1e999", "\\multicolumn{9}{c}", "m", "  "]
    outcomes = set()
    for _ in range(1500):
        text = rng.choice(list(FORMS.values()))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            new = rng.choice([rng.choice(pieces), "", text[rng.randrange(len(text) + 1) :][:12]])
            text = text[:at] + new + text[at + rng.choice([0, 1, 1, 5]) :]
        try:
            claims = read(text).claims
        except InputError as error:
            assert "\n" not in str(error)
            outcomes.add("refused")
        else:
            assert all(claim.epsilon > 0 and 0 < claim.delta < 1 and claim.size >= 1 for claim in claims)
            outcomes.add("read")
    assert outcomes == {"read", "refused"}
