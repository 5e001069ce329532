"""Labels, values and their directions, and the kinds of outcome that metrics ask for."""

from fractions import Fraction

import pytest
from following import advice, counted, followed, only, refusal, scores, total_of
from reading import LABELS, lines, table


@pytest.mark.parametrize(
    ("rows", "errors"),
    [
        ([("1", "1.0"), ("TRUE", "1"), ("0", "no")], 0),
        ([("cat", "Cat"), ("dog", "DOG"), ("dog", "cat")], 1),
        ([("7", "007"), ("0.5", "0.50")], 0),
        ([("caf\u00e9", "cafe\u0301"), ("tea", "tea")], 0),
        ([("a", "A"), ("A", "A"), ("b", "B")], 2),
        ([("1.1", "1.10"), ("1.10", "1.10"), ("1.2", "1.2")], 1),
    ],
)
def test_which_labels_are_equal(rows, errors):
    assert counted(table("y,p", rows), **LABELS) == (errors, len(rows))


@pytest.mark.parametrize("text", ["y,p\ncat,cat.\ndog,dog\n", "y,p\ncat,ｃａｔ\ndog,dog\n", "y,p\ncat,Cat\nCat,Cat\n"])
def test_nearly_equal_labels_are_asked_about(text):
    assert followed(text, "values", **LABELS) == (0, 2)
    assert counted(text, **LABELS, values="cat=cat") == (1, 2)


def test_labels_under_other_names():
    for truth, names in ((0, 1), ("neg", "pos")), ((0, 1), (-1, 1)):
        text = table("y,p", [(truth[n % 2], names[n % 2]) for n in range(20)])
        assert "never the true labels" in refusal(text, **LABELS)
        assert counted(text, **LABELS, values=dict(zip(names, truth, strict=True))) == (0, 20)
    assert counted("y,p\na,x\nb,x\n", **LABELS, values="a=a") == (2, 2)


def test_a_regression_has_no_labels():
    text = table("y,p", [(n / 100, (n + 1) % 100 / 100) for n in range(100)])
    assert "`metric='mae'`" in refusal(text, **LABELS)
    assert only(scores(text, "reals", **LABELS)).m == 100


PROBABILITIES = "y,p\n0,0.1\n0,0.5\n1,0.5\n1,0.25\n1,1\n"


def test_a_threshold_makes_labels():
    assert followed(PROBABILITIES, "threshold", **LABELS) == (2, 5)
    assert counted(PROBABILITIES, **LABELS, threshold="0.5000001") == (2, 5)
    assert counted(PROBABILITIES, **LABELS, threshold="1/4") == (1, 5)
    words = "y,p\nham,0.1\nSpam,0.9\nham,0.8\n"
    assert "name one of 'ham', 'Spam' with `positive`" in refusal(words, **LABELS, threshold=0.5)
    found = scores(words, "labels", **LABELS, threshold=0.5, positive="spam")
    assert (found.positive, only(found).outcomes) == ("Spam", [("ham", "ham"), ("Spam", "Spam"), ("ham", "Spam")])
    assert "between two labels" in refusal(words + "eggs,0\n", **LABELS, threshold=0.5, positive="spam")


def test_the_other_kinds():
    ranking = only(scores(PROBABILITIES, "ranking", **LABELS))
    assert [(hit, Fraction(p, ranking.denominator)) for hit, p in ranking.outcomes[2:4]] == [(1, 0.5), (1, 0.25)]
    reals = only(scores("y,p\n-2,1.5\n30,7\n", "reals", **LABELS))
    assert [Fraction(x, reals.denominator) for pair in reals.outcomes for x in pair] == [-2, 1.5, 30, 7]
    assert "'y' is '30', outside [-5, 10]" in refusal("y,p\n-2,1.5\n30,7\n", "reals", **LABELS, range=(-5, 10))
    assert only(scores("id,ok\n1,250\n2,-3\n", "number")).outcomes == [250, -3]
    assert only(scores("task_id,ok\na,1\nb,0\na,0\na,1\n", "tries")).outcomes == [(2, 3), (0, 1)]
    assert only(scores(lines([{"ok": [True, False, True]}, {"ok": [0, 0]}]), "tries")).outcomes == [(2, 3), (0, 2)]
    assert only(scores("y,p\nTRUE,1\n0,\n", "labels", **LABELS, missing="wrong")).outcomes == [("TRUE",) * 2, ("0", "")]
    tries = "id,y,p\n1,a,a\n1,a,b\n2,b,b\n"
    assert "cannot be averaged" in refusal(tries, "labels", **LABELS, id_column="id")
    assert (
        only(scores(tries, "labels", **LABELS, **advice(refusal(tries, "labels", **LABELS), "cluster_column"))).m == 3
    )


def test_groups_by_the_truth_and_by_each_model_s_predictions():
    def grouped(by):
        found = scores("y,a,b\nx,X,x\nx,z,x\nz,z,x\n", pair=True, truth="y", prediction=["a", "b"], group_by=by)
        return {model: {g: (total_of(c), c.m) for g, c in own.items()} for model, own in found.columns.items()}

    assert grouped("y") == {"a": {"x": (1, 2), "z": (0, 1)}, "b": {"x": (0, 2), "z": (1, 1)}}
    assert grouped("prediction") == {"a": {"x": (0, 1), "z": (1, 2)}, "b": {"x": (1, 3)}}


@pytest.mark.parametrize(
    ("name", "given", "confirm"),
    [
        ("correct", "loss_column", "lower_is_better"),
        ("gpt_acc", "loss_column", "lower_is_better"),
        ("errors", "score_column", "higher_is_better"),
        ("is_wrong", "score_column", "higher_is_better"),
    ],
)
def test_a_name_that_suggests_the_other_direction(name, given, confirm):
    assert followed(f"{name}\n1\n0\n", confirm, **{given: name}) == (1, 2)


@pytest.mark.parametrize("name", ["attack_success", "not_correct", "incorrect"])
def test_losses_with_a_good_word_in_their_name(name):
    assert counted(f"{name}\n1\n0\n", loss_column=name) == (1, 2)


def test_percent_cells():
    text = "id,ok\n1,30%\n2,50%\n"
    assert counted(text, range=(0, 100)) == (80, 2)
    assert counted(text, range=(0, 2)) == counted(text, loss="bounded") == (Fraction(4, 5), 2)
    assert "drop the %" in refusal(text, range=(0, 60))


def test_a_number_that_stands_for_no_result():
    text, scale = "id,ok\n1,3\n2,-1\n3,8\n", {"range": (1, 10)}
    scale |= advice(refusal(text, **scale), "values")
    assert followed(text, "missing", **scale) == (12, 3)
    assert counted(text, **scale, missing="skip") == (11, 2)


def test_a_blank_line_among_bare_values_is_a_missing_result():
    text = "ok\n\n1\n\n\n0\n" + "1\n" * 20_000 + "\n1\n\n\n"
    assert "line 2: 'ok' is missing" in refusal(text)
    assert followed(text, "missing") == (20_002, 20_007)
    assert scores(text, missing="skip").skipped == 4
    assert counted("id,ok\n\n1,1\n\n2,0\n") == (1, 2)


def test_conditions():
    flags = "flag,ok\n,1\nfine,1\nleaked,0\n"
    assert counted(flags, where="flag!=leaked") == (2, 2)
    assert counted(flags, where="flag=FINE") == (1, 1)
    for one, other in ("a", "A"), ("1.1", "1.10"), ("test", "test."):
        text = f"v,ok\n{one},0\n{other},1\n"
        assert followed(text, "values", where=f"v={one}") == (1, 2)
        assert counted(text, where=f"v={one}", values=f"{one}={one}") == (0, 1)


def test_series_whose_indexes_differ():
    pd = pytest.importorskip("pandas")
    y = pd.Series([1, 2, 3, 4])
    assert "indexes" in refusal(None, truth=y, prediction=y[::-1])
    assert "indexes" in refusal(None, truth=y[:3].set_axis([5, 6, 7]), prediction=y[:3].set_axis([7, 5, 6]))
    assert counted(None, truth=y, prediction=y[::-1].reindex(y.index)) == (0, 4)
    assert counted(None, truth=y.set_axis([17, 3, 40, 8]), prediction=y) == (0, 4)  # a test split, and predictions


def test_a_mark_for_rows_with_no_label():
    text = "y,p\n0,0\n1,1\n1,0\n-100,1\n"
    assert counted(text, **LABELS, **advice(refusal(text, **LABELS), "values"), missing="skip") == (1, 3)


@pytest.mark.parametrize(
    ("option", "name"), [("loss_column", "iscorrect"), ("loss_column", "hit@5"), ("score_column", "not_correct")]
)
def test_other_names_that_suggest_a_direction(option, name):
    assert "suggests" in refusal(f"{name}\n1\n0\n", **{option: name})
