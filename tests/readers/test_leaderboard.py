"""A leaderboard's rows are models with results, or else they are resolved or refused."""

import io
from fractions import Fraction as F

import openpyxl
import pytest

from rigorous import InputError, LimitError, caps, results_table
from rigorous.readers.leaderboard import Columns, read_leaderboard
from rigorous.readers.selection import Selection, select


def read(text, result="acc", is_accuracy=True, sizes=None, **options):
    selection = Selection(m=None if sizes else 1000, **options)
    found = read_leaderboard(io.StringIO(text), selection, Columns(result, is_accuracy, sizes))
    return {(model, group): row.accuracy for model, groups in found.items() for group, row in groups.items()}


BOTH = {("a", None): F(9, 10), ("b", None): F(1, 2)}


@pytest.mark.parametrize("row", ["Average,70.0", "**Avg.**,70", "macro avg,70%", "Mean of 2 models,70.0", "Total,"])
def test_a_summary_is_no_model(row):
    assert read(f"model,acc\na,90.0\nb,50.0\n{row}\n") == BOTH


def test_a_total_of_errors_and_a_summary_of_groups_are_left_out():
    assert read("model,k\na,100\nb,500\nTotal,600\n", "k", False) == BOTH
    text = "model,set,acc,n\na,x,90.0,300\na,y,50.0,100\na,Overall,80.0,400\na,Average,70.0,400\n"
    assert read(text, sizes="n", group_by="set") == {("a", "x"): F(9, 10), ("a", "y"): F(1, 2)}


def test_a_row_that_may_be_a_model_or_a_summary_is_refused():
    text = "model,acc\na,90.0\nb,50.0\nMean,20.0\n"
    with pytest.raises(InputError, match="named like a summary"):
        read(text)
    assert read(text, where=select("board.csv", where="model!=Mean")[1].where) == BOTH
    assert len(read(text.replace("Mean", "Mean Teacher"))) == 3


@pytest.mark.parametrize("blank", ["", "-", "NA"])
def test_a_blank_result_is_left_out_only_when_asked(blank):
    text = f"model,acc\na,90.0\nc,{blank}\nb,50.0\n"
    with pytest.raises(InputError, match=r"line 3.*missing='skip'"):
        read(text)
    assert read(text, missing="skip") == BOTH


def test_each_of_several_columns_is_a_group():
    found = read(",quiz,sums\na,90.0,0.400\n", ["quiz", "sums"])
    assert found == {("a", "quiz"): F(9, 10), ("a", "sums"): F(2, 5)}


def test_a_name_that_suggests_the_other_direction_needs_confirming():
    with pytest.raises(InputError, match="named like right answers"):
        read("model,n_correct\na,100\nb,500\n", "n_correct", False)
    assert read("model,n_correct\na,100\nb,500\n", "n_correct", False, higher_is_better=False) == BOTH
    assert read("model,n_correct\na,900/1000\nb,500/1000\n", "n_correct") == BOTH
    with pytest.raises(InputError, match="named like errors"):
        read("model,error rate\na,90.0\nb,50.0\n", "error rate")
    assert read("model,error rate\na,90.0\nb,50.0\n", "error rate", higher_is_better=True) == BOTH


@pytest.mark.parametrize(("name", "cell", "cause"), [("acc (%)", "0.9", "headed with %"), ("correct", "90", "a count")])
def test_an_unclear_unit_is_refused(name, cell, cause):
    with pytest.raises(InputError, match=cause):
        read(f"model,{name}\na,{cell}\n", name)
    assert read(f"model,{name}\na,90%\nb,50%\n", name) == BOTH


def test_too_many_cells_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(caps, "MAX_TABLE_CELLS", 3)
    with pytest.raises(LimitError):
        read("model,x,y\na,?,?\nb,?,?\n", ["x", "y"])


def test_hidden_rows_are_refused_until_they_are_settled(tmp_path):
    book = openpyxl.Workbook()
    for row in [("model", "acc"), ("a", 0.9), ("b", 0.5)]:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(path := tmp_path / "board.xlsx")
    with pytest.raises(InputError, match="line 3 is hidden"):
        results_table(path, accuracy_column="acc", m=10)
    assert len(results_table(path, accuracy_column="acc", m=10, where="(hidden)=0").cells) == 1
