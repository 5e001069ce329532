"""Rows that sum up examples."""

import json
from fractions import Fraction

import pytest
from following import counted, followed, refusal
from reading import LABELS, VALUES, lines, table

ROWS = [(f"q{n}", value) for n, value in enumerate(VALUES)]


@pytest.mark.parametrize(
    "last",
    [
        [("All", 0.611)],
        [("Gesamt", 6.11)],
        [("", 0.61)],
        [("Average", 0.7)],
        [("count", 10), ("mean", 0.611), ("std", 0.25)],
    ],
)
def test_a_summary_shows_two_signs(last):
    assert counted(table("q,ok", ROWS), loss="bounded") == (Fraction("6.11"), 10)
    for rows in (ROWS + last, last + ROWS):
        assert "looks like a summary" in refusal(table("q,ok", rows), loss="bounded")


def test_a_summary_may_be_left_out():
    records = [{"name": f"q{n}", "ok": 0} for n in range(50)]
    assert followed(lines([*records, {"name": "total", "ok": 0}]), "where") == (0, 50)
    assert followed(lines([*records[:20], {"name": "Subtotal", "ok": 0}, *records[20:]]), "where") == (0, 50)
    keyed = {f"q{n}": {"ok": n % 2} for n in range(20)} | {"overall": {"ok": 1}}
    assert followed(json.dumps(keyed), "where") == (10, 20)


def test_a_summary_after_many_rows_or_with_no_label():
    rows = [(n, VALUES[n % 10]) for n in range(20_000)]
    assert "line 20002 looks like" in refusal(table("n,ok", [*rows, ("Alle", 0.611)]), loss="bounded")
    assert "line 12 looks like" in refusal(table("ok", [[value] for value in [*VALUES, 0.611]]), loss="bounded")
    assert "line 32 looks like" in refusal("ok\n" + "1\n" * 22 + "0\n" * 8 + "0.73\n", loss="bounded")


def test_a_word_among_words_is_no_summary():
    assert counted("word,ok\napple,1\nbird,1\ncat,0\nmean,0\n") == (2, 4)
    assert counted("y,p\n" + "average,good\ngood,good\naverage,average\n" * 5, **LABELS) == (5, 15)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ('{"results": {"toy": {"acc": 0.62}}, "n": 100}', "results.toy.acc"),
        ('{"results": {"a": {"acc": 0.62, "acc_stderr": 0.1}, "b": {"acc": 0.5, "acc_stderr": 0.1}}}', "acc"),
        ('{"results": {}, "configs": {}, "n-samples": {}, "higher_is_better": {"a": {"acc": true}}}', "acc"),
        ('{"arc_easy": {"value": 0.81}, "piqa": {"value": 0.79}}', "value"),
        ("model,acc\nours,0.62\n", "acc"),
        ("epoch,val_acc\n1,0.61\n2,0.74\n3,0.9\n", "val_acc"),
        ("task,score\nt1,0.61\nt2,0.74\n", "score"),
        ("n,score\n40,0.25\n7,0.7143\n250,0.9\n", "score"),
    ],
)
def test_means_are_no_examples(text, column):
    assert "aggregate" in refusal(text, score_column=column, loss="bounded")
    assert "count_column" not in refusal(text, score_column=column, loss="bounded")


def test_examples_may_have_a_spread_or_a_number():
    for text in ("id,ok,std\n1,0.25,0.1\n2,0.5,0.1\n", "n,ok\n1,0.25\n2,0.5\n"):
        assert counted(text, loss="bounded") == (Fraction(3, 4), 2)


def test_tallies():
    matrix = "y,p,count\na,a,900\na,b,10\nb,b,80\nb,a,10\nc,a,0\n"
    assert followed(matrix, "count_column", **LABELS) == (20, 1000)
    assert followed("ok,n\n1,70\n0,30\n", "count_column") == (70, 100)
    assert "line 2: 'n' must be" in refusal("ok,n\n1,0.5\n", count_column="n")
    assert "separator of thousands" in refusal("ok,n\n1,2.000\n", count_column="n")


def test_aggregates_beside_an_id():
    assert followed("id,y,p,count\n1,a,a,900\n2,a,b,10\n3,b,b,80\n4,b,a,10\n", "count_column", **LABELS) == (20, 1000)
    assert counted("id,ok,n\n1,1,70\n2,0,30\n3,1,12\n") == (2, 3)
    assert "aggregate" in refusal("id,acc,n\n1,0.25,40\n2,0.9,250\n", score_column="acc", loss="bounded")


@pytest.mark.parametrize("total", [0, 1])
def test_a_total_of_0_or_1_among_words(total):
    assert followed(f"word,ok\napple,{total}\nbird,0\ncat,0\nTOTAL,{total}\n", "where") == (total, 3)
