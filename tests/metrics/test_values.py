"""Observed values against scikit-learn, and limits against values that were worked out in floats."""

import random
from fractions import Fraction
from math import comb

import pytest
from sklearn import metrics as sk

from rigorous import InputError, check_certificate, compare_models, mean_bound, plot, results_table
from rigorous.intervals.mean import Method
from rigorous.metrics.labels import MacroF1
from rigorous.scores import Column, Scores

LABELS = {"truth": "y", "prediction": "p"}


def near(result, low, high):
    return (float(result.low.lower), float(result.high.upper)) == pytest.approx((low, high), abs=1e-8)


def drawn(seed, classes=2, m=120):
    draw = random.Random(seed)
    y = [draw.randrange(classes) for _ in range(m)]
    scores = [round(min(1, max(0, draw.gauss(0.35 + 0.3 * label, 0.25))), 2) for label in y]
    reals = [round(draw.uniform(0, 9), 3) for _ in y]
    return {
        "y": y,
        "p": [label if draw.random() < 0.7 else draw.randrange(classes) for label in y],
        "q": [label if draw.random() < 0.5 else draw.randrange(classes) for label in y],
        "s": scores,
        "t": reals,
        "r": [round(min(9, max(0, x + draw.gauss(0, 1))), 2) for x in reals],
    }


CASES = {
    "accuracy": (3, LABELS, sk.accuracy_score),
    "error": (3, LABELS, sk.zero_one_loss),
    "precision": (2, LABELS, sk.precision_score),
    "recall": (2, LABELS, sk.recall_score),
    "f1": (2, LABELS, sk.f1_score),
    "macro-f1": (4, LABELS, lambda y, p: sk.f1_score(y, p, average="macro")),
    "balanced-accuracy": (4, LABELS, sk.balanced_accuracy_score),
    "auc": (2, {"truth": "y", "prediction": "s"}, sk.roc_auc_score),
    "mae": (2, {"truth": "t", "prediction": "r", "range": (0, 9)}, sk.mean_absolute_error),
    "rmse": (2, {"truth": "t", "prediction": "r", "range": (0, 9)}, sk.root_mean_squared_error),
    "median": (2, {"truth": "t", "prediction": "r"}, sk.median_absolute_error),
}


def columns_for(name, seed):
    classes, options, _ = CASES[name]
    data = drawn(seed, classes)
    return {options[role]: data[options[role]] for role in ("truth", "prediction")}, options


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("seed", range(3))
def test_observed_is_scikit_learns_and_the_order_of_rows_does_not_count(name, seed):
    data, options = columns_for(name, seed)
    found = mean_bound(data, metric=name, **options)
    assert float(found.mean.lower) == pytest.approx(CASES[name][2](*data.values()), abs=1e-12)
    assert (found.metric, found.m) == (name, 120)
    assert found.low.upper < found.mean.lower < found.high.lower
    turned = mean_bound({key: column[::-1] for key, column in data.items()}, metric=name, **options)
    assert (turned.low, turned.high) == (found.low, found.high)


@pytest.mark.parametrize("name", CASES)
def test_each_metric_works_in_every_question_and_form(name, tmp_path):
    data, options = columns_for(name, 0)
    own = options["prediction"]
    data |= {"other": [max(data[own]) - x for x in data[own]], "part": ["a", "b", "c"] * 40}
    both = {**options, "prediction": [own, "other"], "metric": name}
    alone = [mean_bound(data, metric=name, **{**options, "prediction": column}) for column in (own, "other")]
    pair, table = compare_models(data, **both), results_table(data, **both, group_by="part", average=True)
    gap = alone[0].mean.lower - alone[1].mean.lower
    assert abs(pair.difference.lower - gap) < 1e-11 and pair.low.upper < gap < pair.high.lower
    assert pair.better == own
    assert [cell.group for cell in table.cells[::2]] == ["a", "b", "c", "Average"]
    assert abs(sum(cell.observed.lower for cell in table.cells[:6:2]) / 3 - table.cells[6].observed.lower) < 1e-11
    gate = {"min_score" if alone[0].higher_is_better else "max_error": alone[0].mean.lower}
    gated = mean_bound(data, metric=name, **options, **gate)
    assert (gated.passes, gated.refuted, gated.sides) == (False, False, 1)
    assert compare_models(data, **both, margin=0).refuted
    for result in (gated, pair, table):
        assert all(result.render(form) for form in ("text", "json", "latex", "csv", "markdown"))
        assert result.quantity in result.to_latex("x") or result is table
    assert plot(pair, tmp_path / "pair.svg") and plot(table, tmp_path / "table.svg")


def confusion(cells):
    rows = [(y, p, n) for y, row in enumerate(cells) for p, n in enumerate(row)]
    return dict(zip("ypn", map(list, zip(*rows, strict=True)), strict=True))


def test_from_a_confusion_matrix():
    assert near(
        mean_bound(confusion([[145, 6], [9, 40]]), metric="f1", count_column="n", **LABELS), 0.74243932, 0.91222786
    )
    three = confusion([[40, 3, 2], [5, 30, 1], [0, 4, 15]])
    assert near(mean_bound(three, metric="macro-f1", count_column="n", **LABELS), 0.67468099, 0.93846058)


def test_a_difference_in_f1():
    cells = {"y": [0] * 4 + [1] * 4, "a": [0, 0, 1, 1] * 2, "b": [0, 1] * 4, "n": [100, 9, 4, 6, 5, 3, 8, 45]}
    found = compare_models(cells, truth="y", prediction=["a", "b"], count_column="n", metric="f1")
    assert near(found, -0.01225396, 0.17695281)


def test_a_threshold_and_a_named_positive_class():
    data = drawn(5)
    named = {"y": ["spam" if label else "ham" for label in data["y"]], "p": data["s"]}
    found = mean_bound(named, metric="f1", threshold=0.4, positive="spam", **LABELS)
    assert float(found.mean.lower) == pytest.approx(sk.f1_score(data["y"], [s >= 0.4 for s in data["s"]]))


def in_clusters(totals, sizes):
    rows = [
        (f"p{i}", int(j < total))
        for i, (total, size) in enumerate(zip(totals, sizes, strict=True))
        for j in range(size)
    ]
    return {"passage": [row[0] for row in rows], "right": [row[1] for row in rows]}


def test_clusters_of_unequal_size():
    sizes = [1 + i % 5 for i in range(30)]
    totals = [min(size, i % 4) for i, size in enumerate(sizes)]
    found = mean_bound(in_clusters(totals, sizes), score_column="right", cluster_column="passage")
    assert near(found, 0.25848287, 0.61900256)
    assert (found.mean.exact, found.m, found.clusters) == (Fraction(sum(totals), 90), 90, 30)
    paired = in_clusters([int(i % 3 == 2) for i in range(30)], sizes)
    paired["other"] = in_clusters([int(i % 3 == 0) for i in range(30)], sizes)["right"]
    found = compare_models(paired, score_column=["right", "other"], cluster_column="passage")
    assert near(found, -0.20183662, 0.20183662) and found.p_value is None


def test_averages():
    def average(totals, sizes):
        return mean_bound(in_clusters(totals, sizes), score_column="right", group_by="passage", average=True)

    assert near(average(range(11, 31), range(21, 41)), 0.60481268, 0.71167211)
    assert near(average([8, 13], [10, 20]), 0.47322919, 0.89758010)


def test_groups_that_hold_the_same_examples_count_each_once():
    right = [1] * 30 + [0] * 10
    data = {"id": [f"q{i}" for i in range(40)] * 5, "language": sorted("abcde" * 40), "right": right * 5}
    found, once = mean_bound(data, score_column="right", group_by="language", average=True), mean_bound(right)
    assert (found.low, found.high) == (once.low, once.high)
    fewer = {key: column[:-3] for key, column in data.items()}
    found = mean_bound(fewer, score_column="right", group_by="language", average=True)
    assert found.low.upper < once.low.lower


def test_tries():
    rows = [(f"q{i}", int(j < i % 6)) for i in range(30) for j in range(5 + i % 3)]
    data, options = (
        dict(zip(("id", "right"), zip(*rows, strict=True), strict=True)),
        {"score_column": "right", "id_column": "id"},
    )
    assert near(mean_bound(data, metric="pass@3", **options), 0.53919785, 0.82657618)
    every = sum(Fraction(comb(i % 6, 3), comb(5 + i % 3, 3)) for i in range(30)) / 30
    assert mean_bound(data, metric="pass^3", **options).mean.exact == every
    assert mean_bound(data, metric="pass@1", **options).high == mean_bound(data, **options).high
    with pytest.raises(InputError, match="pass@6 needs 6 tries of every example, and one has 5"):
        mean_bound(data, metric="pass@6", **options)


def test_reals():
    errors = {"y": [0] * 20, "p": [i / 10 for i in range(20)]}
    assert near(mean_bound(errors, metric="rmse", range=(0, 3), **LABELS), 0.85879652, 1.61796260)
    assert near(mean_bound(list(range(100)), metric="median"), 39, 60)
    one_side = mean_bound(list(range(100)), metric="median", max_error=60)
    assert one_side.passes and one_side.low.lower.is_infinite() and r"\infty" in one_side.to_latex("x")


def test_two_test_sets():
    data = {"model": ["a"] * 100 + ["b"] * 200, "right": [1] * 90 + [0] * 10 + [1] * 160 + [0] * 40}
    with pytest.raises(InputError, match="independent"):
        compare_models(data, model_column="model", score_column="right")
    found = compare_models(data, model_column="model", score_column="right", independent=True)
    assert near(found, -0.00664474, 0.20222537) and (found.m, found.m_b) == (100, 200)
    assert "independent test set" in str(found)


def test_several_metrics_share_delta():
    data = drawn(1)
    table = results_table(data, truth="y", prediction=["p", "q"], metric=["accuracy", "f1", "precision"])
    for cell in table.cells:
        alone = mean_bound(data, truth="y", prediction=cell.model, metric=cell.metric, models=6)
        assert (cell.low, cell.high) == (alone.low, alone.high)
    assert [own.paired for own in table.measures] == [True, True, False]


@pytest.mark.parametrize("name", ["precision", "recall", "f1"])
def test_no_positives_prove_nothing(name):
    found = mean_bound({"y": [0] * 30, "p": [0] * 30}, metric=name, **LABELS)
    assert (found.low.exact, found.mean.exact, found.high.exact) == (0, 0, 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"metric": "bleu"}, "must be one of"),
        ({"metric": "f1", "positive": "spam"}, "no label is 'spam'"),
        ({"metric": "f1", "cluster_column": "t"}, "no proved method for f1 with `cluster_column`"),
        ({"metric": "auc", "prediction": "s", "anytime": True}, "no proved method for auc with `anytime`"),
        ({"metric": "f1", "population": 500}, "no proved method for f1 with `population`"),
        ({"metric": "f1", "max_error": "5%"}, "its gate is `min_score`"),
        ({"metric": "mae", "truth": "t", "prediction": "r"}, "`range="),
        ({"group_by": "q"}, "`average=True`"),
        ({"metric": "f1", "group_by": "q", "average": True, "anytime": True}, "an average over groups with `anytime`"),
        ({"average": True}, "needs groups"),
        ({"group_by": "q", "average": True, "anytime": True}, "an average over groups with `anytime`"),
    ],
)
def test_what_has_no_proof_is_refused_by_name(options, cause):
    with pytest.raises(InputError, match=cause):
        mean_bound(drawn(0), **LABELS | options)


def test_one_class_of_many_must_be_named():
    data = drawn(0, classes=3)
    with pytest.raises(InputError, match="`positive`"):
        mean_bound(data, metric="f1", **LABELS)
    found = mean_bound(data, metric="f1", positive=2, **LABELS)
    assert float(found.mean.lower) == pytest.approx(sk.f1_score(data["y"], data["p"], average=None)[2])


@pytest.mark.parametrize("name", ["pass@2", "pass^2"])
def test_a_try_passes_whichever_way_its_result_is_given(name):
    right = [1, 1, 0] * 9 + [0, 0, 1]
    data = {"id": sorted(list(range(10)) * 3), "right": right, "loss": [1 - x for x in right], "y": [1] * 30}
    ways = [{"score_column": "right"}, {"loss_column": "loss"}, {"truth": "y", "prediction": "right"}]
    found = {mean_bound(data, metric=name, id_column="id", **way).mean.exact for way in ways}
    assert found == {Fraction(29, 30) if name == "pass@2" else Fraction(3, 10)}


def test_an_average_counts_a_group_with_no_positives_as_its_cell_does():
    data = {"y": [1] * 9 + [0] * 3, "p": [1] * 12, "task": list("aaaaabbbbccc")}
    table = results_table(data, metric=["recall", "error"], group_by="task", average=True, **LABELS)
    assert [cell.observed.exact for cell in table.cells[:4]] == [1, 1, 0, Fraction(2, 3)]
    assert "by the Clopper–Pearson method and the best bet" in str(table)
    assert "groups that are independent of each other" in str(table)


def test_mcnemars_test_is_not_given_for_means_over_groups():
    data = {"id": [f"q{i}" for i in range(20)] * 2, "language": sorted("xy" * 20), "a": [1] * 40, "b": [0, 1] * 20}
    found = compare_models(data, score_column=["a", "b"], group_by="language", average=True)
    assert (found.better, found.p_value, found.only_b_wrong) == ("a", None, None)


def test_a_split_of_the_risk_is_not_certified_by_wider_limits():
    data, options = columns_for("recall", 0)
    with pytest.raises(InputError, match="a split of the risk"):
        mean_bound(data, metric="balanced-accuracy", **options).certificate()


def test_the_results_do_not_choose_how_two_test_sets_share_the_risk():
    for given in "abc", "bca":
        column = Column(list(zip("abc", given, strict=True)))
        metric = MacroF1("macro-f1", Scores(columns={}), Method())
        assert (metric.estimate([column]).m, metric.estimate([column, column]).m) == (3, 6)


@pytest.mark.parametrize("name", ["f1", "macro-f1"])
def test_one_side_has_a_certificate_where_a_class_is_never_found(name):
    found = mean_bound(truth=[1] * 5 + [0] * 20, prediction=[0] * 24 + [1], metric=name, sides=1)
    assert check_certificate(found.certificate())


@pytest.mark.parametrize(("prefix", "method"), [("q", "separate"), ("", "splits")])
def test_models_that_share_named_examples_had_no_independent_test_sets(prefix, method):
    data = {"id": [f"{prefix}{i % 11}" for i in range(21)], "model": ["A"] * 11 + ["B"] * 10, "right": [1, 1, 0] * 7}
    assert compare_models(data, score_column="right", model_column="model", independent=True).method == method


def test_ranks_from_tests_and_from_intervals_share_one_risk():
    # B alone is wrong on six examples, so p = 1/64. That is below δ/2, but not once precision has taken half of δ.
    data = {"y": [1] * 20 + [0] * 10, "p": [1] * 20 + [0] * 10, "q": [1] * 14 + [0] * 16}
    for metrics, worst in (["accuracy"], 1), (["accuracy", "precision"], 2):
        assert results_table(data, truth="y", prediction=["p", "q"], metric=metrics).ranks[0].worst == worst


@pytest.mark.parametrize("name", ["precision", "recall", "f1", "macro-f1", "rmse", "median"])
def test_a_certificate_says_what_it_holds_in_place_of_the_figure(name):
    data, options = columns_for(name, 0)
    found = mean_bound(data, metric=name, **options)
    checked = check_certificate(found.certificate())
    assert checked.valid and found.quantity.split()[0].removeprefix("macro-") in str(checked)
