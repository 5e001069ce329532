"""A table of results as a paper prints it."""

import re

import pytest
from formats.test_latex import printed, typeset

from rigorous import InputError, plot, results_table

TASKS = ["MMLU", "HellaSwag", "ARC-Challenge", "WinoGrande"]


def board(models, groups, **options):
    rows = [(model, group, 30 + 17 * i + 5 * j) for i, model in enumerate(models) for j, group in enumerate(groups)]
    data = dict(zip(("model", "task", "errors"), zip(*rows, strict=True), strict=True))
    return results_table(data, errors_column="errors", m=719, group_by="task", metric="accuracy", **options)


@pytest.mark.parametrize(("columns", "beside"), [("onecolumn,10", False), ("twocolumn,10", True)])
def test_four_models_and_four_groups_are_one_table_that_latex_fits(tmp_path, columns, beside):
    source = board(["Llama-3 8B", "Mistral 7B", "Qwen-2 7B", "Ours"], TASKS).to_latex()
    assert source.count(r"\toprule") == 1
    assert "Overfull" not in typeset(tmp_path, source, size=columns)
    assert bool(re.search(r"95\.8 \[93", printed(tmp_path))) == beside


def test_a_title_and_a_caption_stay_text(tmp_path):
    table = board("ab", "x", title="hit rate $5 & up", caption="All on_one #GPU, 100%.")
    typeset(tmp_path, table.to_latex())
    said = " ".join(printed(tmp_path).split())
    assert "Hit rate $5 & up (%)" in said and "#GPU, 100%." in said
    with pytest.raises(InputError, match="names one metric"):
        results_table({"a": [0, 1]}, score_column="a", metric=["accuracy", "error"], title="x")


def test_errors_of_real_predictions_show_three_digits_or_those_asked_for():
    data = {"y": [0] * 40, "p": [44.88 + (-1) ** i * i for i in range(40)]}
    for digits, shown in (None, "44.4 ["), (5, "44.380 ["):
        assert shown in str(results_table(data, truth="y", prediction="p", metric="mae", range=(0, 400), digits=digits))


def test_averaged_tries_are_still_an_accuracy_and_the_caption_says_so():
    data = {"id": [i // 4 for i in range(80)], "right": [int(i % 5 > 0) for i in range(80)]}
    caption = re.search(r"caption\{(.*)", results_table(data, score_column="right", id_column="id").to_latex())[1]
    assert caption.startswith(r"Accuracy (\%) on $20$") and "the 4 rows of each id, averaged" in caption


def test_a_forest_of_ten_classes_fits_a_page_on_one_axis_and_takes_a_size():
    table = board("abcdef", "0123456789")
    figure = plot(table)
    assert figure.get_figwidth() <= 6.5 and figure.get_figheight() <= 9
    assert len(figure.axes) == 10 and len({axes.get_xlim() for axes in figure.axes}) == 1
    assert list(plot(table, size=(7, "5.5")).get_size_inches()) == [7, 5.5]
    with pytest.raises(InputError, match="inches"):
        plot(table, size=(800, 600))
