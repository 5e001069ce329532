"""Tables of models and groups: their limits, their ranks, and how they are set."""

import json
import random
import re
from fractions import Fraction
from itertools import combinations_with_replacement, permutations, product
from math import comb, factorial, prod

import pytest
from formats.test_latex import AWKWARD, printed, typeset

import rigorous
from rigorous import InputError, error_bound, results_table
from rigorous.intervals.mean import Method
from rigorous.intervals.ranks import Contest, holm, paired_wins, ranks_from
from rigorous.questions.pipeline import of_counts
from rigorous.scores import Column

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # the results carry them


def closed_testing(ps, delta):
    """Holm's method by its definition: every family that holds the hypothesis has a p that Bonferroni rejects."""
    families = [[i for i, inside in enumerate(mask) if inside] for mask in product((0, 1), repeat=len(ps))]
    kept = {i for family in families if all(ps[i] * len(family) > delta for i in family) for i in family}
    return set(range(len(ps))) - kept


def race(entries):
    behind = [-entry for entry in entries if entry < 0]
    row = [Fraction(1)] + [Fraction(0)] * len(behind)
    for a in (entry for entry in entries if entry > 0):
        for j, b in enumerate(behind, 1):
            row[j] = (a * row[j - 1] + b * row[j]) / (a + b)
    return row[-1]


def ranges(table):
    return {(rank.model, rank.group): (rank.best, rank.worst) for rank in table.ranks}


def test_holm_is_closed_testing():
    for ps in combinations_with_replacement([Fraction(1, n) for n in (2, 4, 5, 6, 8, 9, 10, 11)], 4):
        found = holm(enumerate(p.__le__ for p in ps), 5, 4, Fraction(1, 2))
        assert set(found) == closed_testing([*ps, 1], Fraction(1, 2))


@pytest.mark.parametrize("marks", [(0, 1), (0, 1, 2, 3, 4)])
@pytest.mark.parametrize("higher", [False, True])
def test_ranks_are_holms_over_all_groups(marks, higher):
    draw, top, delta, seen = random.Random(5), marks[-1], Fraction(3, 10), set()
    skill = ("a", 0.2), ("b", 1), ("c", 4)
    for _ in range(15):
        data = {name: draw.choices(marks, [odds ** (v / top) for v in marks], k=30) for name, odds in skill}
        table = results_table(
            {**data, "g": list("xy") * 15},
            delta,
            group_by="g",
            higher_is_better=higher,
            lower_is_better=not higher,
            range=(0, top),
            digits=2,
        )
        tests = sorted(
            (
                race([top, *((x - y) * (-1) ** higher for x, y in zip(data[i][k::2], data[j][k::2], strict=True))]),
                i,
                j,
                g,
            )
            for i, j in permutations(data, 2)
            for k, g in enumerate("xy")
        )
        shown = tests[: next(k for k, test in enumerate(tests) if test[0] > delta / (12 - k))]
        seen.add(len(shown))
        assert ranges(table) == {
            (name, g): (1 + sum(t[2:] == (name, g) for t in shown), 3 - sum((t[1], t[3]) == (name, g) for t in shown))
            for name in data
            for g in "xy"
        }
    assert len(seen) > 2


def test_exact_coverage_of_the_ranks():
    """Every sample of 7 examples for three models, under laws with ties and without."""
    patterns, delta = [p for p in product((0, 1), repeat=3) if sum(p) < 3], Fraction(3, 4)
    found, errors = {}, of_counts(False, Method())
    for sample in combinations_with_replacement(range(7), 7):
        models = [[Column([patterns[kind][model] for kind in sample])] for model in range(3)]
        contest = Contest([sum(own.outcomes) for (own,) in models], errors.differences(models), False)
        wins = paired_wins([contest], 3, delta, keep=id, step=lambda: None)
        found[tuple(map(sample.count, range(7)))] = ranks_from(wins, [contest])[0]
    for weights in ((0, 1, 1, 1, 1, 1, 1), (0, 1, 1, 0, 1, 0, 0), (0, 0, 1, 0, 1, 0, 0), (1, 2, 3, 1, 4, 0, 2)):
        means = [sum(w * pattern[model] for w, pattern in zip(weights, patterns, strict=True)) for model in range(3)]
        true = [(1 + sum(other < mean for other in means), 3 - sum(other > mean for other in means)) for mean in means]
        missed = sum(
            factorial(7)
            * prod(Fraction(w, sum(weights)) ** n / factorial(n) for w, n in zip(weights, tally, strict=True))
            for tally, ranks in found.items()
            if any(best > first or worst < last for (best, worst), (first, last) in zip(ranks, true, strict=True))
        )
        assert 0 < missed <= delta


def test_a_tie_has_no_winner():
    table = results_table({"a": [1] * 50, "b": [1] * 50, "c": [0] * 50}, 0.05, higher_is_better=True)
    assert list(ranges(table).values()) == [(1, 2), (1, 2), (3, 3)]
    assert "do not show which is first" in table.to_text() and table.to_latex().count(r"\textbf") == 2


def test_models_that_are_not_shown_count_in_both_claims():
    data = {"a": [0] * 7 + [1] * 3, "b": [1] * 10}
    assert ranges(results_table(data, 0.05, lower_is_better=True))["a", None] == (1, 1)
    table = results_table(data, 0.05, models=4, lower_is_better=True)
    assert ranges(table)["a", None] == (1, 2)
    assert table.cells[0].high == error_bound(3, 10, 0.05, models=4).high


LABELS = {"y": list("aaaabbbbcc"), "p": list("aaabbbbbcc"), "q": list("aaaaaabbbb")}


def test_recall_and_precision():
    options = {"truth": "y", "prediction": ["p", "q"], "higher_is_better": True}
    recall, precision = (results_table(LABELS, 0.1, group_by=name, **options) for name in ("y", "prediction"))
    assert (recall.quantity, recall.paired, precision.quantity, precision.paired) == (
        "recall",
        True,
        "precision",
        False,
    )

    def expected(right, m, shares):
        return m, Fraction(right, m), error_bound(right, m, 0.1, models=shares).low

    def cells(table):
        return {cell.model + cell.group: (cell.m, cell.observed.exact, cell.low) for cell in table.cells}

    assert cells(recall)["pa"] == expected(3, 4, 6) and cells(recall)["qc"] == expected(0, 2, 6)
    assert cells(precision)["pb"] == expected(4, 5, 6) and cells(precision)["qa"] == expected(4, 6, 4)
    assert "qc" not in cells(precision)
    assert results_table(LABELS, 0.1, truth="y", prediction="p", group_by="p").quantity == "1 − precision"
    with pytest.raises(InputError, match="belongs to no class"):
        results_table(LABELS, 0.1, group_by="prediction", missing="wrong", **options)


def test_every_layout_gives_one_table(cli, tmp_path):
    draw = random.Random(1)
    rows = [(i, "xy"[i % 2], int(draw.random() < 0.4), int(draw.random() < 0.9)) for i in range(80)]

    def write(name, header, lines):
        (tmp_path / name).write_text("\n".join([header, *(",".join(map(str, line)) for line in lines)]))
        return tmp_path / name

    long = [(i, g, model, both[k]) for k, model in enumerate("ab") for i, g, *both in rows[:: 1 - 2 * k]]
    logs = [write(f"{model}.csv", "id,g,model,acc", [row for row in long if row[2] == model]) for model in "ab"]
    sets = [write(f"{g}.csv", "id,g,a,b", [row for row in rows if row[1] == g]) for g in "xy"]
    line, wide = "results --delta 0.05 --format json", "--score-column a --score-column b"
    first, *others = (
        cli(f"{line} {wide} --group-by g", write("wide.csv", "id,g,a,b", rows)).json,
        cli(
            f"{line} --score-column acc --model-column model --group-by g", write("long.csv", "id,g,model,acc", long)
        ).json,
        cli(f"{line} --score-column acc --model-per-file --group-by g", *logs).json,
        cli(f"{line} {wide} --group-per-file", *sets).json,
    )
    assert first["ranks"][1] == {"model": "b", "group": "x", "best": 1, "worst": 1, "metric": "accuracy"}
    assert all((other["cells"], other["ranks"]) == (first["cells"], first["ranks"]) for other in others)
    assert "--model-per-file" in cli(f"{line} --score-column acc", *logs).err
    short = write("short.csv", "id,g,model,acc", long[1:])
    assert "ids do not match in 'x'" in cli(f"{line} --score-column acc --model-column model --group-by g", short).err


def test_a_group_that_is_spelt_in_two_ways_is_named():
    rows = {"id": [1, 2, 1, 2], "model": list("aabb"), "g": ["x", "x", "x", "X"], "e": [0, 1, 1, 1]}
    for missing in None, "wrong":
        with pytest.raises(InputError, match=r"'x'.*'X'|'X'.*'x'"):
            results_table(rows, 0.05, loss_column="e", model_column="model", group_by="g", missing=missing)
    rows["g"][3] = "y"
    with pytest.raises(InputError, match="'2' is in the group 'x' for 'a', but in 'y' for 'b'"):
        results_table(rows, 0.05, loss_column="e", model_column="model", group_by="g")


def test_rows_without_ids_are_not_paired():
    table = results_table({"model": list("ab") * 20, "e": [0, 1] * 20}, 0.05, loss_column="e", model_column="model")
    assert not table.paired and "ranks follow from the intervals" in str(table) and ranges(table)["a", None] == (1, 1)


def test_a_table_that_is_paired_in_one_group_only_says_so_and_certifies_its_cells():
    shifts = {("a", "u"): 0, ("b", "u"): 5, ("a", "v"): 0, ("b", "v"): 0}
    rows = [
        {"model": model, "g": g, "id": f"{g}{i + shift}", "e": int(model == "b" and i < 40)}
        for (model, g), shift in shifts.items()
        for i in range(60)
    ]
    table = results_table(rows, loss_column="e", model_column="model", group_by="g", independent=True)
    assert "cannot be paired follow from the intervals" in str(table)
    claim = table.certificate()["claim"]
    assert (len(claim["items"]), "ranking" in claim) == (4, False)


@pytest.mark.parametrize("written", [("86.4%", "70.0%"), ("86.4", "70.0"), ("0.864", "0.700"), ("86,4 %", "70,0 %")])
def test_a_leaderboard_covers_every_count_that_rounds(tmp_path, written):
    (tmp_path / "board.csv").write_text("Model;acc;n\nbig;{};10000\nsmall;{};10000\nnone;;10000\n".format(*written))
    table = results_table(tmp_path / "board.csv", 0.05, accuracy_column="acc", m_column="n", missing="skip")
    assert table.cells[0].low == error_bound(8635, 10**4, 0.05, models=2).low
    assert table.cells[0].high == error_bound(8645, 10**4, 0.05, models=2).high
    assert list(ranges(table).values()) == [(1, 1), (2, 2)]


def test_a_leaderboard_of_errors_and_of_floats():
    table = results_table({"model": list("abc"), "k": [5, 12, 60]}, 0.05, errors_column="k", m=100)
    assert table.cells[1].high == error_bound(12, 100, 0.05, models=3).high
    assert list(ranges(table).values()) == [(1, 2), (1, 2), (3, 3)]
    small = results_table({"model": ["a", "b"], "acc (%)": [0.5, 1.5]}, 0.05, accuracy_column="acc (%)", m=1000)
    assert small.cells[0].observed.exact == Fraction(1, 200)
    floats = results_table({"model": ["a"], "acc": [1 - 13 / 719]}, 0.05, accuracy_column="acc", m=719)
    assert floats.cells[0].low == error_bound(706, 719, 0.05).low


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ({"model": ["a"], "acc": ["86.4%"]}, {"accuracy_column": "acc", "m": 100}, "no count"),
        ({"model": ["a", "a"], "acc": [1, 1]}, {"accuracy_column": "acc", "m": 9}, "comes twice"),
        ({"model": ["a"], "acc": [1]}, {"accuracy_column": "acc"}, "either `m_column` or `m`"),
        ({"model": ["a"], "k": [12]}, {"errors_column": "k", "m": 9}, "at most 9"),
        ({"model": ["a"], "k": ["1.000"]}, {"errors_column": "k", "m": 5000}, "separator of thousands"),
        ({"model": ["a", "b"], "acc": [0.5, 1.5]}, {"accuracy_column": "acc", "m": 1000}, "put % in the header"),
        ({"a": [1], "b": [0]}, {"models": 1}, "at least the 2 given"),
        ({"a": [1], "b": [0]}, {"label": "a}b"}, "`label`"),
    ],
)
def test_bad_input_names_its_cause(data, options, cause):
    with pytest.raises(InputError, match=cause):
        results_table(data, 0.05, **options)


def board(models, groups):
    rows = [{"model": a, "g": g, "k": 37 * i % 300} for i, (a, g) in enumerate(product(models, groups))]
    return results_table(rows, 0.05, errors_column="k", m=300, group_by="g", higher_is_better=True)


def test_printed_limits_lie_outside_the_proved_ones():
    signed = results_table(
        {"a": [-3, -1, -2.5] * 90, "b": [2, -0.1, 1] * 90}, 0.05, range=(-3, 3), lower_is_better=True
    )
    for table, factor in ((board("abc", "x"), 100), (signed, 1)):
        for text in (table.to_text(), table.to_markdown(), table.to_latex().replace("$", "")):
            shown = re.findall(r"(-?[\d.]+)[*}]* \[(-?[\d.]+), (-?[\d.]+)\]", text)
            for cell, (seen, low, high) in zip(table.cells, shown, strict=True):
                unit = Fraction(1, 10 ** len(low.partition(".")[2]))
                assert 0 <= factor * Fraction(cell.low.lower) - Fraction(low) < unit
                assert 0 <= Fraction(high) - factor * Fraction(cell.high.upper) < unit
                assert abs(Fraction(seen) - factor * cell.observed.exact) <= unit / 2


@pytest.mark.parametrize("columns", ["onecolumn,10", "twocolumn,11"])
def test_tables_fit_one_column_and_two(tmp_path, columns):
    many = [f"Model-{n}B Instruct" for n in range(30)], [f"high school subject {n}" for n in range(57)]
    tables = [board("abc", "x"), board("abcdef", "vwxyz"), board(AWKWARD, AWKWARD), board(many[0], many[1][:7])]
    tables += [
        board("ab", many[1]),
        results_table({"a": [-3, -1] * 9, "b": [2, -1] * 9}, 0.05, range=(-3, 3), lower_is_better=True),
    ]
    assert [r"\begin{table*}" in table.to_latex() for table in tables[:2]] == [False, True]
    pair = rigorous.compare_models(
        dict(zip(AWKWARD, ([0] * 9, [1] * 9), strict=False)), 0.05, margin="1%", lower_is_better=True
    )
    body = "\n\\clearpage\n".join(result.to_latex() for result in (*tables, pair))
    macros = board(["gpt-4", "gpt 4", "Delta", "中"], "x").to_latex("r") + "\n" + pair.to_latex("p")
    log = typeset(tmp_path, body + r" \rGptFourX; \rGptFourXNoTwoLow; \rXWorst; \pEstimate", macros, columns)
    assert "Overfull" not in log
    assert "100.0 [" in printed(tmp_path)


def test_plots_draw_the_limits_and_show_warnings(cli, tmp_path):
    pytest.importorskip("matplotlib")
    table = board(["$a$", "中"], "xy")
    drawn = [tuple(line.get_xdata()) for axes in rigorous.plot(table).axes for line in axes.lines[::2]]
    assert drawn == [(100 * float(cell.low.lower), 100 * float(cell.high.upper)) for cell in table.cells]
    (tmp_path / "a.json").write_text(json.dumps([{"x": 1, "y": None}, {"x": 0, "y": 1}]))
    for kind in ("compare", "results"):
        line = f"plot {kind} --delta 0.1 --loss-column x --loss-column y --missing wrong"
        assert cli(line, tmp_path / "a.json", "-o", tmp_path / "a.svg").status == 0
        assert "Warning: missing results" in (tmp_path / "a.svg").read_text()


def test_progress_rises_to_its_end():
    steps = []
    results_table(
        {"a": [0, 1], "b": [1, 1], "c": [0, 0]}, 0.05, lower_is_better=True, progress=lambda *step: steps.append(step)
    )
    assert steps == sorted(steps) and len(steps) >= comb(3, 2) + 3 and steps[-1][0] == steps[-1][1]
