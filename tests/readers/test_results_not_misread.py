"""Files in which a row could be lost, added or misread without a word."""

import io
from fractions import Fraction

import pytest

from rigorous import InputError
from rigorous.questions.mean_bound import mean_bound

pytestmark = pytest.mark.filterwarnings("error")

LABELS = {"truth": "y", "prediction": "p"}
LOSSES = {"loss_column": "loss", "loss": "bounded"}


def read(text, **options):
    return mean_bound(io.StringIO(text), 0.05, **options)


@pytest.mark.parametrize(
    "text",
    [
        ",y,p\n0,a,a\n,y,p\n1,b,b\n",
        "\ufeffy,p\na,a\n\ufeffy,p\nb,b\n",
        '\ufeff"y","p"\na,a\n\ufeff"y","p"\nb,b\n',
        "y,p\na,a\nY,P\nb,b\n",
        "y,p\ny,y\np,p\n",
    ],
)
def test_a_repeated_header_is_no_example(text):
    result = read(text, **LABELS)
    assert (result.m, result.mean.exact) == (2, 0)


def test_numbers_as_names():
    assert read("0,1\n0,1\n1,1\n", truth="0", prediction="1").m == 2
    assert read("Run 7\n0\n0\n1\n", loss_column="0").m == 2
    assert read(",0\n0,1\n,0\n1,1\n", loss_column="0").m == 2


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("y,p,q\na,a,b\ny,q,p\na,b,a\n", LABELS, "line 3 repeats the header"),
        ("a,b\n0,0\n0,1\n1,0\n", {"loss_column": "1"}, "no column '1', only 'a', 'b'"),
        ("y,p\na,a\n#REF!,#REF!\n", LABELS, "line 3: 'p' is missing"),
        ('{"loss": [0, 1, 1], "history": [{"loss": 0}]}', LOSSES, "both 'history' and 'loss'"),
        ("1,1\n2,1\nid,loss\n3,0\n", LOSSES, "line 1 looks like a result"),
        ("a,b\ny,p\na,a\n", LABELS, "line 1 looks like a result"),
        ("id,loss\n1,0\n2,1\nMean,0.5\nSD,0.7\n", LOSSES, "line 4 looks like a summary"),
        ("id,loss\n1,0\n2,1\n,0.5\n", LOSSES, "line 4: the id 'id' is missing"),
        ('word\ty\tp\n"\tP\tN\nhi\tN\tV\n"\tP\tP\n', LABELS, "lines 2 to 4 look like rows"),
    ],
)
def test_refused(text, options, cause):
    with pytest.raises(InputError, match=cause):
        read(text, **options)


def test_sound_files_draw_no_warning():
    assert read("Run 7, final\ny,p\n" + "average,good\ngood,good\naverage,average\n" * 5, **LABELS).m == 15
    assert read("seed,1\nid,loss\n1,0\n2,1\n", **LOSSES).m == 2
    assert read('text\ty\tp\n"two\nlines"\ta\ta\n', **LABELS).m == 1


def test_a_column_that_is_used_twice():
    text = '{"y": {"0": "a", "1": "b", "2": "a", "3": "a"}, "p": {"0": "a", "1": "b", "2": "b", "3": "a"}}'
    assert read(text, **LABELS, where="y=a").mean.exact == Fraction(1, 3)


def test_arrays_as_labels():
    numpy = pytest.importorskip("numpy")
    truth, wrong = numpy.zeros(2000), numpy.zeros(2000)
    wrong[1000] = 1
    result = mean_bound(truth=[truth, 1, 2], prediction=[wrong, numpy.array([1]), 2], delta=0.05)
    assert result.mean.exact == Fraction(1, 3)


def test_many_kinds_of_row():
    values = [Fraction(n * n % 1009, 1009) for n in range(3000)]
    mean = sum(values) / 3000
    variance, level = sum((value - mean) ** 2 for value in values) / 2999, 4.382026634673881  # log 80
    result = mean_bound(values, 0.05, loss="bounded", method="bernstein")
    assert (result.m, result.mean.exact) == (3000, mean)
    radius = (2 * variance * level / 3000) ** 0.5 + 7 * level / 8997
    assert float(result.high.upper) == pytest.approx(mean + radius, rel=1e-12)
