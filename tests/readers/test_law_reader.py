import io
import random
from fractions import Fraction

import numpy as np
import openpyxl
import pandas as pd
import pytest

from rigorous import InputError, LimitError
from rigorous.laws.beta import BetaLaw
from rigorous.laws.finite import FiniteLaw
from rigorous.readers.law import read_law

LAW = FiniteLaw.of([(0, Fraction(1, 2)), (Fraction(1, 5), Fraction(1, 8)), (1, Fraction(3, 8))])
FILES = [
    "0,0.5\n0.2,0.125\n1,0.375",
    "\ufeffvalue,weight\r\n0,1/2\r\n1/5,1/8\r\n\r\n1,3/8\r\n",
    "Losses of model 7\n\nloss;probability\n0;50 %\n0,2;12,5 %\n1;37,5 %\n",
    "# a comment\n0   4\n0.2 1\n# another\n1   3\n",
    "count\tvalue\n4\t0\n1\t0.2\n3\t1\n",
    ",value,weight\n0,0.0,0.5\n1,0.2,0.125\n2,1.0,0.375\n",
    "value,count\n1,1\n0,4\n0.2,1\n1,2\n",
    "```csv\nvalue,weight\n0,4\n0.2,1\n1,3\n```\n",
    ",0,4,\n,0.2,1,\n,1,3,\n",
    "Probability of each loss\n0,0.5\n0.2,0.125\n1,0.375",
    "probs,vals\n0.5,0\n0.125,0.2\n0.375,1",
]
NAMES = ["uniform", "bernoulli:3/4", "beta:2,0.5", "points:0=1/2,1/5=1/8,1=3/8"]


@pytest.mark.parametrize("text", FILES)
def test_files_as_people_write_them(text, tmp_path):
    (path := tmp_path / "law.csv").write_bytes(text.encode())
    assert read_law(path).law == read_law(str(path)).law == read_law(io.StringIO(text)).law == LAW


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["value", "weight"], [0, 0.5], [0.2, 0.125], [1, 0.375]):
        book.active.append(row)
    book.save(tmp_path / "law.xlsx")
    assert read_law(tmp_path / "law.xlsx").law == LAW


def test_python_values():
    losses = pd.Series([0, 0, 0, 0, 0.2, 1, 1, 1])
    array = np.array([[0, 0.5], [0.2, 0.125], [1, 0.375]])
    for law in ({0: "1/2", 0.2: "12.5%", "1": 0.375}, [(1, 3), (0, 4), (0.2, 1)], losses.value_counts(), array):
        assert read_law(law).law == LAW


def test_names_read_back():
    assert read_law(" Points: 0 = 50%, 0.2=1/8, 1=0.375").law == LAW
    assert read_law("beta:1,1") == read_law("uniform") == (BetaLaw(1, 1), "uniform")
    for name in NAMES:
        assert read_law(read_law(name).name) == read_law(name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no value"),
        ("0,0.33\n0.5,0.33\n1,0.33", "sum to exactly 1, not '0.99'"),
        ("0,1\n2,1", "line 2: the value"),
        ("0,2\n1,-1", "line 2: the weight"),
        ("0,1\n1", "line 2: the weight is empty"),
        ("0,1\n1,1,1", "line 2 has 3 cells"),
        ("0,1\nn/a,n/a\n1,1", "line 2: the value"),
        ("0.1x,3x\n0,1\n1,1", "line 1: the value"),
        ("0.1\n0.2", "line 1 has 1 cell"),
        ("0,5\n0,25", "line 2 repeats"),
        ("a,b,c\n0,1,1", "head those columns"),
        ("probability,size\n0.5,0\n0.5,1", "order of the columns"),
        ("# p x\n0.3 0\n0.7 1", "order of the columns"),
        ("probability  loss value\n0.3  0\n0.7  1", "order of the columns"),
        ("weight,value\nkg,m\n0.3,0\n0.7,1", "order of the columns"),
        ("weight,value,note\n0.3,0,\n0.7,1,", "order of the columns"),
        ("value,cumulative count\n0,3\n0.5,5\n1,10", "does not look like weights"),
        ("loss,id\n0,1\n1,2\n0,3", "does not look like weights"),
        ("name,value,weight\na,0,1\n# b,0.5,2\nc,1,1", "line 3 could be a comment"),
    ],
)
def test_bad_files_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_law(io.StringIO(text))


@pytest.mark.parametrize(
    ("law", "cause"),
    [
        ("normal:0,1", "law must be uniform"),
        ("missing.csv", "cannot read"),
        ("uniform:0,2", "no parameters"),
        ("bernoulli:2", "between 0 and 1"),
        ("beta:2", "beta:A,B"),
        ("beta:0,1", "greater than 0"),
        ("beta:1,1e9", "at most"),
        ("points:0=1,1=1", "sum to exactly 1"),
        ("points:0,1", "VALUE=WEIGHT"),
        (None, "law must be"),
        ([0.1, 0.2], "a value and a weight"),
        (pd.DataFrame({"value": [0], "weight": [1]}), "pairs"),
    ],
)
def test_bad_laws_are_named(law, cause):
    with pytest.raises(InputError, match=cause):
        read_law(law)


def test_limits_come_before_the_arithmetic():
    with pytest.raises(LimitError, match="denominator"):
        read_law((Fraction(1, n), 1) for n in range(1, 10**9))
    with pytest.raises(LimitError, match="distinct"):
        read_law((Fraction(n, 10**9), 1) for n in range(10**9))


def test_fuzzed_input_is_a_law_or_one_line():
    rng = random.Random(4)
    scraps = [*'0123456789,;:=./%-+e \t\n"#\0é', "1e999", "9" * 500, "value", "weight", "1/0", ""]
    outcomes = []
    for _ in range(4000):
        original = rng.choice(NAMES + FILES)
        text = list(original)
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(text))
            text[place : place + rng.randint(0, 1)] = [rng.choice(scraps)]
        try:
            law = read_law("".join(text) if original in NAMES else io.StringIO("".join(text))).law
        except InputError as error:
            assert "\n" not in str(error) and len(str(error)) < 400
            outcomes.append(False)
        else:
            assert 0 <= law.outline.low <= law.outline.mean <= law.outline.high <= 1
            assert isinstance(law, BetaLaw) or (sum(law.weights) == 1 and min(law.weights) > 0)
            outcomes.append(True)
    assert 200 < sum(outcomes) < 3800


def test_a_hidden_row_is_refused(tmp_path):
    book = openpyxl.Workbook()
    for row in [("value", "count"), (0, 3), (1, 4)]:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "law.xlsx")
    with pytest.raises(InputError, match="line 3 is hidden"):
        read_law(tmp_path / "law.xlsx")
