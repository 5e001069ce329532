"""Rows of several models are not paired wrongly, or made up."""

import pytest
from following import advice, files, refusal, scores, total_of
from reading import table

from rigorous import InputError, compare_models
from rigorous.readers.pairing import aligned, can_pair, has_ids

ROWS = [(n, f"what is {n}", int(n % 3 > 0)) for n in range(30)]
EACH = {"pair": True, "model_per_file": True}


def logs(folder, old, new):
    return files(folder, old=table("id,question,ok", old), new=table("id,question,ok", new))


def models(found):
    return {model: groups[None] for model, groups in found.columns.items()}


def test_ids_that_only_number_shuffled_questions(tmp_path):
    both = logs(tmp_path, ROWS, [(n, *row[1:]) for n, row in enumerate(reversed(ROWS))])
    old, new = aligned(models(scores(both, **EACH, **advice(refusal(both, **EACH), "id_column"))))
    assert old.outcomes == new.outcomes
    assert not can_pair(models(scores(both, **EACH, independent=True)))


def test_one_id_has_one_true_label(tmp_path):
    both = files(tmp_path, old="id,y,p\n1,a,a\n2,b,b\n", new="id,y,p\n1,b,b\n2,a,a\n")
    assert "has a different 'y'" in refusal(both, **EACH, truth="y", prediction="p")


def test_a_model_may_have_its_own_wording(tmp_path):
    both = logs(tmp_path, ROWS, [(n, f"user: {question}", ok) for n, question, ok in reversed(ROWS)])
    old, new = aligned(models(scores(both, **EACH)))
    assert old.outcomes == new.outcomes


@pytest.mark.parametrize("missing", [None, "wrong", "skip"])
def test_ids_spelt_in_two_ways_are_not_missing_results(tmp_path, missing):
    both = logs(tmp_path, ROWS, [(f"q{n}", *rest) for n, *rest in ROWS])
    with pytest.raises(InputError, match=r"share no id.*`independent=True`"):
        aligned(models(scores(both, **EACH, missing=missing)))


def test_absent_and_missing_results_are_settled_for_all_models(tmp_path):
    both = files(tmp_path, a="id,ok\n1,1\n2,\n3,1\n4,1\n", b="id,ok\n4,0\n2,1\n1,1\n")
    skipping = scores(both, **EACH, missing="skip")
    assert ([own.outcomes for own in aligned(models(skipping))], skipping.skipped) == ([[1, 1], [1, 0]], 2)
    failing = scores(both, **EACH, missing="wrong", m=10)
    assert [(total_of(own), own.m) for own in aligned(models(failing))] == [(3, 10), (2, 10)]
    wide = scores("a,b\n1,\n0,1\n,1\n", score_column=["a", "b"], missing="skip")
    assert ([own.outcomes for own in aligned(models(wide))], wide.skipped) == ([[0], [1]], 2)


def test_files_without_ids(tmp_path):
    both = files(tmp_path, a="ok\n1\n0\n", b="ok\n1\n1\n")
    assert not has_ids(models(scores(both, **EACH)))
    assert list(scores(both, pair=True, **advice(refusal(both, pair=True), "model_per_file")).columns) == ["a", "b"]
    assert list(scores(both, pair=True, group_per_file=True).columns["ok"]) == ["a", "b"]


def test_groups():
    rows = [("a", "x", 1, 1), ("a", "y", 1, 0), ("b", "x", 1, 0), ("b", "y", 1, 1)]
    text, options = table("model,topic,id,ok", rows), {"pair": True, "model_column": "model", "group_by": "topic"}
    found = scores(text, **options).columns
    assert {model: [own.outcomes for own in groups.values()] for model, groups in found.items()} == {
        "a": [[1], [0]],
        "b": [[0], [1]],
    }
    spelt = text.replace("b,y", "b,Y")
    assert scores(spelt, **options, **advice(refusal(spelt, **options), "values")).columns == found
    assert "the same group for every model" in refusal(
        table("model,topic,id,ok", [rows[0], rows[3], ("a", "y", 2, 1)]), **options
    )


def test_an_error_in_a_row_names_its_file(tmp_path):
    for row in ROWS[0], (30, "what else", "oops"):
        assert "new.csv: line 32" in refusal(logs(tmp_path, ROWS, [*ROWS, row]), **EACH)


def test_files_that_name_their_own_model(tmp_path):
    both = files(tmp_path, a="model,id,ok\nold,1,1\nold,2,0\n", b="model,id,ok\nnew,2,1\nnew,1,1\n")
    found = compare_models(both, 0.05, score_column="ok", model_column="model")
    assert (found.a, found.b, found.m, found.only_a_wrong, found.only_b_wrong) == ("old", "new", 2, 1, 0)
    assert "leave out `model_column`" in refusal(logs(tmp_path, ROWS, ROWS), model_column="model")


def test_a_frame_s_ids_and_seeds_are_no_models():
    frame = pytest.importorskip("pandas").DataFrame({"id": [5, 6], "seed": [1, 1], "a": [1, 0], "b": [1, 1]})
    assert list(scores(frame, pair=True, higher_is_better=True).columns) == ["a", "b"]


def test_rows_that_have_only_a_cluster_are_paired_within_it(tmp_path):
    both = files(tmp_path, a="site,ok\nx,1\nx,0\ny,1\n", b="site,ok\ny,0\nx,1\nx,1\n")
    a, b = aligned(models(scores(both, **EACH, cluster_column="site")))
    assert (a.clusters, b.clusters, b.outcomes) == (["x", "x", "y"], ["x", "x", "y"], [1, 1, 0])
