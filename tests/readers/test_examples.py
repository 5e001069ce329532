"""Which rows are read: conditions, missing results, and files that hold no examples."""

import json
import pickle
from fractions import Fraction

import pytest
from reading import LABELS, LOSS, found, lines, read, said

from rigorous import mean_bound

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_warnings_belong_to_the_result():
    with pytest.warns(UserWarning, match="counted as failures: 1"):
        result = mean_bound({"loss": [0, None]}, 0.05, **LOSS, missing="wrong")
    assert pickle.loads(pickle.dumps(result)).warnings == result.warnings
    for form in ("text", "json", "latex", "csv", "markdown"):
        assert "counted as failures" in result.render(form)


def test_lists_words_and_conditions():
    listed = read(lines([{"acc": [True]}, {"acc": [True, False]}]), score_column="acc", loss="bounded")
    assert (listed.m, listed.mean.exact, listed.example) == (2, Fraction(3, 4), "one row, with its list of values")
    text = "radius,grade\n0.9,C\n0.2,c\n0.5,I\n0.6,C\n"
    assert "`values=" in said(text, score_column="grade")
    for where, m, right in [(">=0.5", 3, 2), (">0.5", 2, 2), ("<0.5", 1, 1), ("<=1/2", 2, 1), ("!=0.9", 3, 2)]:
        assert found(text, score_column="grade", values="C=1,I=0", where=f"radius{where}") == (m, Fraction(right, m))
    assert found("id,small,large\n1,1,1\n2,0,1\n", higher_is_better=True) == (2, 1)


def test_missing_results():
    assert "`values='NA=NA'`" in said("y,p\nNA,NA\nAS,EU\n", **LABELS)
    assert found("y,p\nNA,NA\nAS,EU\n", **LABELS, values="NA=NA") == (2, Fraction(1, 2))
    assert read("y,p\nA,A\nB,\n", **LABELS, missing="wrong").mean.exact == Fraction(1, 2)
    assert "'y' is missing" in said("y,p\n,A\n", **LABELS, missing="wrong")
    assert "no value is known to be the worst" in said([1, None], missing="wrong")
    assert read([5, None], range=(1, 5), higher_is_better=True, missing="wrong").mean.exact == 3
    text, options = json.dumps({f"t-{n}": {"resolved": n > 0} for n in range(4)}), {"score_column": "resolved"}
    assert "2 of the 6 examples are absent" in said(text, **options, m=6)
    assert "more than the 3" in said(text, **options, m=3)
    assert read(text, **options, m=6, missing="wrong").mean.exact == Fraction(1, 2)


@pytest.mark.parametrize("missing", [None, "wrong"])
def test_a_log_of_events_names_the_rows_to_keep(missing):
    events = [{"type": "sampling", "data": {"prompt": "?"}}, {"type": "match", "data": {"correct": True}}]
    text = lines([{"spec": {"name": "toy"}}, *({"sample_id": n, **event} for n in range(4) for event in events)])
    assert "give `where='type=match'`" in said(text, score_column="data.correct", missing=missing)
    assert found(text, score_column="data.correct", where="type=match") == (4, 1)
    assert "where" not in said("status,loss\nok,0\nok,0\nok,1\ntimeout,\n", **LOSS, missing=missing)


@pytest.mark.parametrize("column", [None, "resolved", "resolved_ids", "resolved_instances"])
def test_a_summary_of_ids_by_outcome(column):
    summary = {"resolved_instances": 2, "resolved_ids": ["a__b-1", "a__b-2"], "error_ids": [], "failed_ids": ["c-3"]}
    assert "(2 in 'resolved_ids', 1 in 'failed_ids')" in said(json.dumps(summary), score_column=column)
    assert found('{"ok": true, "tags": ["v1", "v2"], "errors": []}', score_column="ok") == (1, 1)


def test_statistics_of_a_run():
    stats = [{"name": {"name": "exact_match"}, "count": 1, "sum": 0.6, "sum_squared": 0.36, "mean": 0.6}] * 2
    assert "only aggregates" in said(json.dumps(stats), score_column="exact_match")
