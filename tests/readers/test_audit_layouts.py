"""Tables of sizes as they are published: with headings for the confidence, with none, or with their own sides."""

import io
from fractions import Fraction

import pytest

from rigorous import InputError, audit_table, size_table
from rigorous.holdout.statement import Statement
from rigorous.readers.audited.sizes import read_size_table
from rigorous.readers.printed.tables import read_content


def read(content, delta=None, encoding=None, **statement):
    stream = io.StringIO(content) if isinstance(content, str) else io.BytesIO(content)
    claims, _ = read_size_table(read_content(stream, None, encoding), Statement(**statement), delta and Fraction(delta))
    return [(str(claim.epsilon), str(claim.delta), claim.size) for claim in claims]


@pytest.mark.parametrize(
    "heading",
    ["{}% CI", "CI {}%", "{}% C.I.", "{}% confidence interval", "n ({}% confidence)", "Confidence level {}%"],
)
@pytest.mark.parametrize("delimiter", [",", " | ", "\t"])
def test_headings_that_name_the_confidence(heading, delimiter):
    text = f"Margin of error,{heading.format(90)},{heading.format(95)}\n±8%,106,151\n".replace(",", delimiter)
    assert read(text) == [("2/25", "1/10", 106), ("2/25", "1/20", 151)]


def test_headings_in_pasted_text():
    assert read("Margin 90% CI 95% CI\n8% 106 151\n") == [("2/25", "1/10", 106), ("2/25", "1/20", 151)]


@pytest.mark.parametrize(
    "text",
    [
        "At 95% confidence:\n\n| Margin of error (e) | Responses |\n|---|---|\n| ±8% | 151 |\n| ±4% | 700 |\n",
        "n,epsilon\n151,0.08\n700,0.04\n",
        "Margin of error Sample size\n8% 151\n4% 700\n",
        "Margin (%)\t8\t4\nSample size\t151\t700\n",
        '[{"epsilon": 0.08, "m": 151}, {"epsilon": 0.04, "m": 700}]',
    ],
)
def test_a_table_without_delta(text):
    assert read(text, "0.05") == [("2/25", "1/20", 151), ("1/25", "1/20", 700)]
    with pytest.raises(InputError, match="confidence"):
        read(text)


def test_a_tables_own_delta_is_not_overruled():
    assert audit_table("epsilon,m\n0.1,100\n", confidence="95%").counts["optimal"] == 1
    with pytest.raises(InputError, match=r"gives δ = 0\.01 itself"):
        audit_table("epsilon,delta,m\n0.1,0.01,170\n", delta=0.05)


@pytest.mark.parametrize(
    ("heading", "cell", "statement"),
    [("sides", "1", {"sides": 1}), ("Tails", "one-sided", {"sides": 1}), ("n_models", "10", {"models": 10})],
)
def test_a_rows_own_convention_is_honoured_or_refused(heading, cell, statement):
    for text in (
        f"epsilon,delta,{heading},m\n0.1,0.05,{cell},75\n",
        f"epsilon  delta  {heading}  m\n0.1  0.05  {cell}  75\n",
        f'[{{"epsilon": 0.1, "delta": 0.05, "{heading}": "{cell}", "m": 75}}]',
    ):
        assert read(text, **statement) == [("1/10", "1/20", 75)]
        with pytest.raises(InputError, match=f"with `{next(iter(statement))}`"):
            read(text)


def test_an_older_encoding_is_named():
    content = "margin / confidence,95%\n±5%,390\n".encode("cp1252")
    assert read(content, encoding="cp1252") == [("1/20", "1/20", 390)]
    with pytest.raises(InputError, match=r"line 2 is not valid UTF-8.*`encoding="):
        read(content)


@pytest.mark.parametrize("form", ["text", "markdown", "latex"])
@pytest.mark.parametrize("options", [{"method": "hoeffding"}, {"error_range": (0, 0.1)}])
def test_a_table_for_another_question_is_known_in_any_wording(form, options):
    saved = size_table("0.2", "0.1", **options).render(form)
    with pytest.raises(InputError, match="only sizes that are claimed to hold"):
        read(saved.replace("Sufficient and", "Enough and").replace("every true", "each true"))
    with pytest.raises(InputError, match="only sizes that are claimed to hold"):
        read(saved.replace("rigorous:", ""))  # as the first release saved it


@pytest.mark.parametrize("sign", ["+/-", "+/- "])
@pytest.mark.parametrize("delimiter", [",", " "])
def test_plus_or_minus_in_ascii(sign, delimiter):
    text = f"Margin,90% CI,95% CI\n{sign}8%,106,151\n".replace(",", delimiter)
    assert read(text) == [("2/25", "1/10", 106), ("2/25", "1/20", 151)]


def test_a_column_of_alternatives_states_the_sides():
    text = "epsilon,delta,m,alternative\n0.05,0.05,300,greater\n"
    assert read(text, sides=1) == read(text.replace("greater", "two.sided")) == [("1/20", "1/20", 300)]
    with pytest.raises(InputError, match="sides = 2"):
        read(text)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ('{"models": 5, "cells": [{"epsilon": "0.05", "delta": "0.05", "least": 300}]}', {"models": 5}),
        ('{"tails": "one", "cells": [{"epsilon": "0.05", "delta": "0.05", "least": 300}]}', {"sides": 1}),
        ("One-tailed sizes\nepsilon,delta,m\n0.05,0.05,300\n", {"sides": 1}),
        ("epsilon,delta,m (1-sided)\n0.05,0.05,300\n", {"sides": 1}),
        ("epsilon,delta,m\n0.05,0.05,300\n\nThese sizes hold for up to 1,000 models at once\n", {"models": 1000}),
        ("The least sizes for which P(|p − q| ≥ ε) is small\nepsilon,delta,m\n0.05,0.05,300\n", {"inclusive": True}),
    ],
)
def test_what_a_file_says_of_itself_must_agree_with_the_options(text, options):
    with pytest.raises(InputError, match=f"`{next(iter(options))}"):
        read(text)
    assert read(text, **options) == [("1/20", "1/20", 300)]


def test_other_keys_of_a_record_are_not_taken_for_a_broken_row():
    text = '[{"run n": "a 1 2 3", "epsilon": 0.1, "delta": 0.05, "m": 100}]'
    assert audit_table(io.StringIO(text)).counts["optimal"] == 1
