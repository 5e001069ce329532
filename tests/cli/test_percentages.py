"""A percentage is a plain decimal. Where it cannot be, the number is given without the percent."""

import re

import pytest

from rigorous import compare_models

TINY = "compare --m 1e18 --only-a-wrong 5 --only-b-wrong 17 --delta 0.05"
EXTREMES = [
    "demonstrate --max-error 1e-9 --good-error 1e-11 --power 0.99999999999 --delta 1e-12",
    "demonstrate --max-error 1e-9 --m 1e12 --delta 1e-13",
    "power --disagreement 1e-5 --difference 1e-9 --m 1e6 --delta 1/3",
    "coverage --m 10 --rule wilson --delta 1e-12 --error-range 1e-12 1",
    "epsilon --m 1e18 --delta 1e-12",
    "delta --m 1e18 --epsilon 1e-9",
    "bound --errors 1 --m 1e9 --delta 1e-30 --max-error 1e-9",
    "bound --correct 999999999999 --m 1e12 --delta 1/7",
    f"{TINY} --margin 1e-12",
    f"{TINY} --margin 1/300",
    "results board.csv --errors-column errors --m-column n --delta 1e-30",
]


@pytest.mark.parametrize("format", ["text", "latex"])
@pytest.mark.parametrize("line", EXTREMES)
def test_no_percentage_is_a_power_or_a_fraction(cli, tmp_path, monkeypatch, line, format):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.csv").write_text("model,errors,n\na,1,1000000000000\nb,500,1000\n")
    ran = cli(line, "--format", format)
    assert ran.status in (0, 1) and ran.out
    assert not re.search(r"(\d(e-?|/)\d+|\^\{-?\d+\})\$?(\\?%| percent)", ran.out)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (TINY, "is between -2.3e-17 and -1e-18 (observed: -1.2e-17)"),
        (TINY.replace("1e18", "1e7"), "between -0.00023 and -0.00001 percentage points (observed: -0.00012)"),
        (
            "compare --m 1e12 --only-a-wrong 0 --only-b-wrong 0 --delta 1/3",
            "is between -1.8e",
        ),
        (f"{TINY} --margin 1e-12", "B is no more than 1e-12 worse than A"),
        (f"{TINY} --margin 1/300", "B is no more than 1/300 worse than A"),
        (f"{TINY} --margin 0.001", "B is no more than 0.1 percentage points worse than A"),
    ],
)
def test_a_tiny_share_is_given_as_it_is(cli, line, words):
    assert words in cli(line).out


def test_the_macro_stays_in_percent():
    macros = compare_models(m=10**12, only_a_wrong=5, only_b_wrong=17, delta=0.05).to_latex(macros="res")
    assert "0.0000000012" in re.search(r"\\resEstimate\}(.*)", macros)[1]
