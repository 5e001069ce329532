import math
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import rigorous
from rigorous.formats.plots import failure
from rigorous.questions.coverage import worst_coverage
from rigorous.questions.fourier import fourier_constants
from rigorous.questions.plot import plot

pytest.importorskip("matplotlib")
# A UserWarning is a missing glyph, or a layout that collapsed. pyparsing's deprecations in an old matplotlib are both.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "ignore::DeprecationWarning")


def lines(figure):
    return {line.get_label(): line for axes in figure.axes for line in axes.lines}


def by_definition(m, epsilon, p, sides):
    gap = abs if sides == 2 else (lambda x: x)
    wrong = [k for k in range(m + 1) if gap(p - Fraction(k, m)) > epsilon]
    return sum(math.comb(m, k) * p**k * (1 - p) ** (m - k) for k in wrong)


@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize(("m", "epsilon"), [(1, "0.3"), (10, "0.1"), (13, "0.17"), (5, "0.01")])
def test_failure_curve_is_the_definition(m, epsilon, sides):
    result = rigorous.least_delta(m, epsilon, sides=sides)
    found = list(failure.pieces(result.m, result.epsilon, result, Fraction(0), Fraction(1), 3))
    assert (found[0][0][0], found[-1][-1][0]) == (0, 1)
    for piece in found:
        for p, value in piece[1:-1]:
            assert float(value) == pytest.approx(by_definition(m, result.epsilon, p, sides), rel=1e-5)
    assert max(float(y) for piece in found for _, y in piece) == pytest.approx(float(result.delta.upper), rel=1e-5)


@pytest.mark.parametrize(("m", "models"), [(40, 1), (1000, 3), (10**7, 1)])
def test_failure_curve_reaches_the_marked_worst_case(m, models):
    result = rigorous.least_delta(m, "0.1", models=models)
    figure = plot(result)
    (axes,) = figure.axes
    (mark,) = [line for label, line in lines(figure).items() if f"δ ≤ {result.delta.up(6)} " in label]
    heights = axes.collections[0].get_paths()[0].vertices[:, 1] if axes.collections else axes.lines[0].get_ydata()
    assert max(heights) > 0
    assert max(heights) == pytest.approx(mark.get_ydata()[0], rel=1e-5)


def test_sawtooth_marks_the_sizes_that_fail():
    result = rigorous.sample_size("0.05", "0.05")
    drawn = lines(plot(result))
    fails, holds = list(drawn["fails"].get_xdata()), list(drawn["holds"].get_xdata())
    assert min(holds) == result.least < max(fails) == result.safe_from - 1
    assert max(drawn["holds"].get_ydata()) < 0.05 < min(drawn["fails"].get_ydata())
    assert drawn[f"least m = {result.least}"].get_xdata()[0] == result.least
    assert drawn[f"safe from m = {result.safe_from}"].get_xdata()[0] == result.safe_from


@pytest.mark.parametrize(("inclusive", "verdict"), [(False, "holds"), (True, "fails")])
def test_sawtooth_settles_a_tie(inclusive, verdict):
    assert 2 in lines(plot(rigorous.sample_size("0.9", "0.01", sides=1, inclusive=inclusive)))[verdict].get_xdata()


def test_error_range_is_respected():
    span = ("0.02", "0.1")
    size = rigorous.sample_size("0.05", "0.05", error_range=span)
    drawn = lines(plot(size))
    assert (min(drawn["holds"].get_xdata()), max(drawn["fails"].get_xdata())) == (size.least, size.safe_from - 1)
    result = rigorous.least_delta(100, "0.05", error_range=span)
    curve = plot(result).axes[0].lines[0]
    assert (min(curve.get_xdata()), max(curve.get_xdata())) == (0.02, 0.1)
    assert max(curve.get_ydata()) == pytest.approx(float(result.delta.upper), rel=1e-5)


@pytest.mark.parametrize("given", [("0.05", 20), ("0.1", 5, "0.02"), ("0.5", 0)])
def test_envelopes_hold_the_step_and_touch_it(given):
    result = fourier_constants(*given)
    _, upper, lower = plot(result).axes[0].lines
    assert 0 <= min(y - (x >= 0) + 1e-12 for x, y in upper.get_xydata()) < float(result.beta.upper) / 20
    assert all(y <= (x > 0) + 1e-12 for x, y in lower.get_xydata())


def test_sizes_beside_the_textbook_ones():
    drawn = lines(plot(rigorous.size_table("0.1,0.01", "0.05")))
    assert list(drawn["least m, proved"].get_ydata()) == [9650, 100]
    assert list(drawn["Hoeffding's bound"].get_ydata()) == [18445, 185]
    assert list(drawn["normal approximation (no guarantee)"].get_ydata()) == [9604, 97]


@pytest.mark.parametrize(
    ("m", "rule", "sides"),
    [(30, "wilson", 2), (12, "clopper-pearson", 1), (1300, "agresti-coull", 2), (9, "ratio:3", 1)],
)
def test_coverage_curve_reaches_the_marked_worst_case(m, rule, sides):
    result = worst_coverage(m, rule, "0.05", sides=sides, error_range=("0.01", "0.9"))
    curve, _, mark = lines(plot(result)).values()
    assert min(curve.get_ydata()) == pytest.approx(mark.get_ydata()[0], abs=1e-5)
    assert f"at least {result.coverage.down(6)}," in mark.get_label()


def test_coverage_of_a_function_is_the_definition():
    def rule(k, m):
        return Fraction(k - 1, m), Fraction(k + 1, m)

    result = worst_coverage(8, rule)
    curve = lines(plot(result, rule=rule))["coverage"].get_xydata()
    inside = [(p, value) for p, value in curve if (8 * p) % 1]
    assert len(inside) > 100
    for p, value in inside:
        assert value == pytest.approx(1 - by_definition(8, Fraction(1, 8), Fraction(p), 2), abs=1e-5)
    with pytest.raises(rigorous.InputError, match="give it again"):
        plot(result)


def test_name_of_a_rule_file_stays_text(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("$^^$.csv").write_text("k,low,high\n0,0,0.8\n1,0.2,1\n")
    assert cli("plot coverage --m 1 --rule $^^$.csv -o a.svg") == (0, "", "")
    assert "file $^^$.csv" in Path("a.svg").read_text("utf-8")


@pytest.mark.parametrize(("name", "start"), [("a.pdf", b"%PDF"), ("a.svg", b"<?xml"), ("a.PNG", b"\x89PNG")])
def test_files_are_the_same_on_every_run(cli, tmp_path, name, start):
    contents = []
    for _ in range(2):
        assert cli("plot failure --m 8 --epsilon 0.2 -o", tmp_path / name) == (0, "", "")
        contents.append((tmp_path / name).read_bytes())
    assert contents[0] == contents[1]
    assert contents[0].startswith(start)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    "line",
    [
        "failure --m 1e18 --epsilon 0.5",
        "failure --m 3 --epsilon 1e-900",
        "sawtooth --epsilon 0.6 --delta 1e-400 --models 1e50",
        "sawtooth --epsilon 0.99 --confidence 1%",
        "sizes --epsilon 0.1 --delta 0.9 --sides 1",
    ],
)
def test_extremes_are_drawn(cli, tmp_path, line):
    assert cli(f"plot {line} -o", tmp_path / "a.svg") == (0, "", "")


@pytest.mark.parametrize(
    ("line", "name", "cause"),
    [
        ("failure --m 8 --epsilon 0.2", "a.jpg", ".pdf, .svg or .png"),
        ("failure --m 8 --epsilon 0.2", "absent/a.png", "no folder"),
        ("failure --m 8 --epsilon 1", "a.png", "below 1"),
        ("fourier --lambda 0.1 --terms 20001", "a.png", "at most 20000"),
        ("coverage --m 3 --rule -", "a.png", "standard input"),
        ("sizes --delta 0.1,0.2", "a.png", "delta must be a number"),
        ("sawtooth --epsilon 0.1 --delta 0.1 --confidence 0.9", "a.png", "delta or confidence"),
    ],
)
def test_bad_input_writes_nothing(cli, tmp_path, line, name, cause):
    ran = cli(f"plot {line} -o", tmp_path / name)
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert cause in ran.err
    assert not list(tmp_path.iterdir())


def test_results_without_a_plot():
    with pytest.raises(rigorous.InputError, match="no plot of a TailResult"):
        plot(rigorous.binomial_tail(1, 2, "0.5"))
    with pytest.raises(rigorous.InputError, match="no plot"):
        plot(rigorous.least_delta(10, "0.2", loss="bounded"))
    with pytest.raises(rigorous.InputError, match="one delta"):
        plot(rigorous.size_table("0.2", "0.1,0.2"))


def test_message_without_matplotlib(tmp_path):
    program = "import sys; sys.modules['matplotlib'] = None; from rigorous.cli import main; main()"
    command = [sys.executable, "-c", program, "plot", "sizes", "--delta", "0.1", "-o", tmp_path / "a.pdf"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "pip install matplotlib" in done.stderr


@pytest.mark.parametrize("m", [20, 200])
def test_failure_curve_shows_where_both_tails_jump(m):
    result = rigorous.least_delta(m, "0.1", inclusive=True)
    (axes,) = plot(result).axes
    heights = axes.collections[0].get_paths()[0].vertices[:, 1] if axes.collections else axes.lines[0].get_ydata()
    assert max(heights) == pytest.approx(float(result.delta.upper), rel=1e-5)


@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize("inclusive", [False, True])
def test_failure_at_each_jump_is_the_definition(sides, inclusive):
    result = rigorous.least_delta(10, "0.2", sides=sides, inclusive=inclusive)
    jumps = [
        piece[0]
        for piece in failure.pieces(result.m, result.epsilon, result, Fraction(0), Fraction(1), 3)
        if len(piece) == 1
    ]
    assert len(jumps) >= 10
    for p, value in jumps:
        assert float(value) == pytest.approx(by_definition(10, result.epsilon - Fraction(inclusive, 99), p, sides))


def test_labels_say_what_is_drawn():
    narrow = plot(rigorous.least_delta(100_000, "0.00002", error_range=("0.99996", "0.99999")))
    assert any(label.endswith("near p = 0.99996") for label in lines(narrow))
    assert plot(rigorous.least_delta(30, "0.1", models=4)).axes[0].get_ylabel().startswith("min(1, 4 · P(")
    ranged = plot(worst_coverage(10, "wald", "0.05", error_range=("0.1", "0.9")))
    assert ranged.axes[0].get_title().endswith("p in [0.1, 0.9]")
    assert any("at least 0.999999999" in label for label in lines(plot(worst_coverage(5, "clopper-pearson", "1e-9"))))


def test_another_rule_is_refused():
    result = worst_coverage(4, lambda k, m: ((k - 1) / m, (k + 1) / m))
    with pytest.raises(rigorous.InputError, match="not the one"):
        plot(result, rule=lambda k, m: ((k - 2) / m, (k + 2) / m))


def test_character_that_the_font_lacks(tmp_path):
    (rule := tmp_path / "中.csv").write_text("k,low,high\n0,0,0.8\n1,0.2,1\n")
    title = plot(worst_coverage(1, rule), tmp_path / "a.png", rule=rule).axes[0].get_title()
    assert "[U+4E2D]" in title.replace("\n", "")
