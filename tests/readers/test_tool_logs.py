"""A log gives the figure that its tool reports, or is refused."""

import io
import json
from fractions import Fraction

import pytest
from reading import lines, read, said

from rigorous import InputError
from rigorous.readers import tool_logs
from rigorous.readers.opening import open_table

MATCH = {"score_column": "match"}
TIME = "2026-01-02T03-04-05.678901"
GROUPED = {"group_key": "topic", "all": "groups"}


def sample(key, grade, epoch=1, topic="a", **more):
    scores = {"match": {"value": grade}} if grade else None
    return {"id": key, "epoch": epoch, "metadata": {"topic": topic}, "scores": scores, **more}


def entry(reducer=None, params=None, **metrics):
    found = {name: {"value": value, "params": params or {}} for name, value in metrics.items()}
    return {"name": "match", "scorer": "match", "reducer": reducer, "metrics": found}


def inspect_log(samples, *entries, status="success", planned=None, headline=None, reductions=(), **config):
    about = {"task": "t", "model": "m", "config": config, "dataset": {"sample_ids": planned}}
    results = {"scores": entries, "headline": headline} if entries else None
    return json.dumps(
        {"status": status, "eval": about, "results": results, "samples": samples, "reductions": reductions}
    )


def declared(log, name="match"):
    with open_table(io.StringIO(log), [name]) as table:
        return table.average_over, table.cluster_column, table.metric


FOUR = [sample(1, "C"), sample(2, "C"), sample(3, "I"), sample(4, "I", topic="b")]
TRIES = [sample(key, grade, epoch) for key, own in [(1, "CII"), (2, "III")] for epoch, grade in enumerate(own, 1)]


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (inspect_log([*FOUR, sample(5, None, error={"message": "x"})], entry(accuracy=0.5)), "errored"),
        (inspect_log([*FOUR, sample(5, "C", invalidation={"reason": "x"})], entry(accuracy=0.6)), "invalidated"),
        (inspect_log(FOUR, status="cancelled", planned=[1, 2, 3, 4, "last"]), "cancelled"),
        (inspect_log(FOUR, entry(accuracy=0.6), planned=[1, 2, 3, 4, 5]), "not in the log"),
    ],
)
def test_a_sample_without_a_valid_score_is_missing(log, cause):
    with pytest.raises(InputError, match=cause):
        read(log, **MATCH)
    assert read(log, **MATCH, missing="wrong").mean.exact == Fraction(2, 5)


def test_an_absent_epoch_is_missing():
    log = inspect_log(TRIES[:-1], epochs=3)
    assert "epoch 3, which is not in the log" in said(log, **MATCH)
    assert read(log, **MATCH, missing="wrong").mean.exact == Fraction(1, 6)


def test_an_unfinished_run_of_unknown_size_is_refused():
    assert "did not finish" in said(inspect_log(FOUR, status="started"), **MATCH, missing="wrong")


def test_a_headline_that_is_no_mean_is_refused_with_advice_that_works():
    log = inspect_log(FOUR, entry(stderr=0.3, corpus_f1=0.7, accuracy=0.5))
    assert "0.7 as the 'corpus_f1'" in said(log, **MATCH)
    assert "scores.match.value" in said(log, **MATCH)
    assert read(log, score_column="scores.match.value", values="C=1,I=0").mean.exact == Fraction(1, 2)
    assert read(log, score_column="accuracy").mean.exact == Fraction(1, 2)


@pytest.mark.parametrize(("headline", "mean"), [(None, Fraction(1, 2)), ({"reducer": "mean"}, Fraction(1, 6))])
def test_the_reducer_is_that_of_the_headline(headline, mean):
    best = {"scorer": "match", "reducer": "max", "samples": [{"sample_id": n, "value": 2 - n} for n in (1, 2)]}
    entries = entry("max", accuracy=0.5), entry("mean", accuracy=1 / 6)
    log = inspect_log(TRIES, *entries, headline=headline, reductions=[best], epochs=3, epochs_reducer=["max", "mean"])
    assert read(log, **MATCH).mean.exact == mean


@pytest.mark.parametrize(("reducer", "value", "metric"), [("pass_at_2", 1 / 3, "pass@2"), ("pass_k_2", 0, "pass^2")])
def test_a_reducer_of_passes_is_declared_and_checked(reducer, value, metric):
    assert declared(inspect_log(TRIES, entry(reducer, accuracy=value), epochs=3)) == (None, None, metric)
    assert "Inspect reports 0.9" in said(inspect_log(TRIES, entry(reducer, accuracy=0.9), epochs=3), **MATCH)


def test_groups_and_clusters_are_declared():
    assert declared(inspect_log(FOUR, entry(None, GROUPED, a=2 / 3, all=1 / 3))) == ("metadata.topic", None, None)
    assert declared(inspect_log(FOUR, entry(None, GROUPED | {"all": "samples"}, all=0.5))) == (None, None, None)
    assert declared(inspect_log(FOUR, entry(None, {"cluster": "topic"}, accuracy=0.5)))[1] == "metadata.topic"


def harness_run(folder, tasks, figures=(), groups=None):
    """`tasks` has the cells of each, and `figures` the reported figures that are not their means."""
    results = {name: {"acc,none": value} for name, value in dict(figures).items()}
    for task, cells in tasks.items():
        results[task] = results.get(task) or {"acc,none": sum(cells) / len(cells)}
        same = {"filter": "none", "filtered_resps": ["x"]}
        records = ({"doc_id": n, "doc_hash": f"{task}{n}", "acc": cell, **same} for n, cell in enumerate(cells))
        (folder / f"samples_{task}_{TIME}.jsonl").write_text(lines(records))
    sizes = {task: {"effective": len(cells)} for task, cells in tasks.items()}
    summary = {"results": results, "n-samples": sizes, "group_subtasks": groups}
    (folder / f"results_{TIME}.json").write_text(json.dumps(summary))
    return sorted(folder.glob("samples_*"))


@pytest.mark.parametrize(
    ("cells", "cause"), [([1, 1, 0], "reports 0.2"), ([[1, False], [0, True]], "lists"), ([1, [0, 1]], "lists")]
)
def test_a_harness_metric_that_is_no_mean_is_refused(tmp_path, cells, cause):
    for source in (tmp_path, *harness_run(tmp_path, {"a": cells}, {"a": 0.2})):
        assert cause in said(source, score_column="acc")
        assert cause in said(source, score_column="acc,none")


def test_a_harness_run_that_was_cut_down_is_refused(tmp_path):
    first, second = harness_run(tmp_path, {"a": [1, 0, 1, 0], "b": [1]}, groups={"both": ["a", "b"]})
    assert read(tmp_path, score_column="acc").mean.exact == Fraction(3, 5)
    assert read(first, score_column="acc", where="doc_id<1").mean.exact == 1
    second.unlink()
    assert "'b', whose samples are not there" in said(tmp_path, score_column="acc")
    first.write_text("".join(first.read_text().splitlines(True)[:2]))
    assert "4 examples of 'a', and the log has 2" in said(first, score_column="acc")


def test_tasks_that_the_harness_reports_apart_are_not_pooled_unasked(tmp_path):
    files = harness_run(tmp_path, {"a": [1, 0, 1, 0], "b": [1]})
    assert "no one figure for 'a', 'b'" in said(tmp_path, score_column="acc")
    assert read(files, score_column="acc").mean.exact == Fraction(3, 5)
    assert read(tmp_path, score_column="acc", group_per_file=True, average=True).mean.exact == Fraction(3, 4)


def test_the_weights_of_a_group_are_told_from_its_figure(tmp_path):
    tasks, groups = {"a": [1, 1, 1, 0], "b": [0], "c": [1, 0]}, {"top": ["ab", "c"], "ab": ["a", "b"], "c": []}
    files = harness_run(tmp_path, tasks, {"ab": 3 / 8, "top": 4 / 7}, groups)
    assert [tool_logs.averages_tasks(files[:n], ["acc"]) for n in (1, 2, 3)] == [False, True, False]
    for figures in ({"ab": 3 / 8}, {"top": 0.99}):
        with pytest.raises(InputError, match="does not weight"):
            tool_logs.averages_tasks(harness_run(tmp_path, tasks, figures, groups), ["acc"])
