import pickle
from fractions import Fraction

import pytest
from oracle import probability

from rigorous import InputError, LimitError
from rigorous.intervals.mean import METHODS
from rigorous.plans.demonstration import Model, least_demonstration
from rigorous.questions.bound import error_bound
from rigorous.questions.demonstrate import demonstration_size


def test_best_of_fifty(cli):
    line = "bound --errors 312 --m 10000 --models 50 --sides 1 --delta 0.05"
    text, found = cli(line).out, cli(line, "--format", "json").json
    assert "at most 3.70%" in text
    assert "3.69" not in text
    assert "i.i.d." in text
    assert found["high"]["upper"].startswith("0.0369442")
    assert (found["low"]["exact"], found["m"], found["method"]) == ("0", 10000, "exact")
    assert "at most 4.68%" in cli(line, "--method", "paper").out


def test_the_posts_example():
    given = {"errors": 1000, "m": "1e6", "models": "1e6", "delta": 0.05}
    assert error_bound(**given, method="hoeffding").high.down(10) == "0.003958410892"
    assert error_bound(**given).high.down(6) == "0.00118304"


def test_outside_limits(outside_cases):
    for case in outside_cases("limit"):
        result, value = error_bound(case["k"], case["m"], 2 * Fraction(case["tail"])), Fraction(case["value"])
        assert value in (result.high if case["side"] == "upper" else result.low), case


def test_against_scipy():
    stats = pytest.importorskip("scipy.stats")
    for k, m in [(1, 7), (312, 10**4), (40_000, 10**5)]:
        ours, theirs = error_bound(k, m, confidence="99%"), stats.binomtest(k, m).proportion_ci(0.99)
        assert (float(ours.low.lower), float(ours.high.upper)) == pytest.approx(tuple(theirs), rel=1e-8)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("sides", [1, 2])
def test_coverage_exactly(method, sides):
    m, delta = 9, Fraction(1, 5)
    results = [error_bound(k, m, delta, sides=sides, method=method) for k in range(m + 1)]
    limits = [(Fraction(result.low.lower), Fraction(result.high.upper)) for result in results]
    near = {end + Fraction(step, 10**30) for pair in limits for end in pair for step in (-1, 0, 1)}
    missed = [
        probability([k for k, (low, high) in enumerate(limits) if not low <= p <= high], m, p)
        for p in near
        if 0 <= p <= 1
    ]
    assert max(missed) <= delta
    if method == "exact" and sides == 1:
        assert max(missed) > delta - Fraction(1, 10**10)


@pytest.mark.parametrize(("m", "delta"), [(10**15, "1e-300"), (10**15, "0.05"), (3000, "1e-300")])
def test_methods_are_ordered_at_the_extremes(m, delta):
    for k in (0, 1, m // 3, m):
        found = [error_bound(k, m, delta, method=name) for name in ("exact", "convex-order", "kl", "hoeffding")]
        assert all(result.high.spans_at_most(1) and result.low.spans_at_most(1) for result in found)
        highs, lows = [result.high.upper for result in found], [result.low.lower for result in found]
        assert highs == sorted(highs)
        assert lows == sorted(lows, reverse=True)


def test_comparison_keeps_the_chosen_method(cli):
    line = "bound --errors 3 --m 50 --delta 0.05 --method hoeffding --compare"
    found = cli(line, "--format", "json").json
    rows = {row["method"]: row["high"] for row in found["comparison"]}
    assert tuple(rows) == METHODS
    assert found["high"] == rows["hoeffding"] != rows["exact"]
    assert "chosen in advance" in cli(line).out
    assert cli(line, "--format", "csv").out.startswith("method,low,high\nexact,")


@pytest.mark.parametrize(
    ("errors", "m", "delta", "headline"),
    [
        (0, 10, "0.05", "between 0% and 30.9%, with confidence 95%"),
        (9995, 10**4, "0.05", "between 99.883% and 99.984%"),
        (10**11, 10**12, "1e-20", "between 9.99971% and 10.00029%, with confidence 1 − 1e-20"),
    ],
)
def test_headline_rounds_outward_and_keeps_the_ends_apart(errors, m, delta, headline):
    result = error_bound(errors, m, delta)
    assert headline in str(result)
    assert pickle.loads(pickle.dumps(result)) == result
    assert r"\%" in result.to_latex()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--errors 11 --m 10", "at most m"),
        ("--errors 1", "--m"),
        ("--errors 1 --m 1e19", "at most"),
        ("--errors 1 --m 10 --method wald", "method must be"),
        ("--errors 1 --m 10 --range 0 5", "--range needs a FILE"),
        ("--errors 1 --m 10 --loss bounded", "needs a FILE"),
        ("results.csv --errors 1", "not both"),
    ],
)
def test_bad_input(cli, options, cause):
    ran = cli(f"bound {options} --delta 0.05")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_outside_demonstrations(outside_cases):
    for case in outside_cases("demonstrate"):
        assert least_demonstration(case["k"], Model(Fraction(case["p"])), Fraction(case["delta"])) == case["value"], (
            case
        )


@pytest.mark.parametrize("k", [0, 1, 4])
@pytest.mark.parametrize("p", [Fraction(1, 10), Fraction(1, 2), Fraction(29, 30)])
def test_demonstration_at_and_beside_ties(k, p):
    for m in (k + 1, k + 2, 40):
        tie, nudge = probability(range(k + 1), m, p), Fraction(1, 10**80)
        sizes = [least_demonstration(k, Model(p), delta) for delta in (tie - nudge, tie, tie + nudge)]
        assert sizes == [m + 1, m, m]


def test_demonstration_sizes(cli):
    assert cli("demonstrate --max-error 5% --confidence 95% --format json").json["least"] == 59
    assert demonstration_size(1e-9, 1e-9).least == 20_723_265_827
    assert demonstration_size(0.05, 0.5, models=10).least == 59
    assert "i.i.d." in cli("demonstrate --max-error 0.05 --errors 2 --delta 0.05").out


@pytest.mark.parametrize(("p", "k", "delta"), [("1e-12", 0, "1e-300"), ("1e-3", 10**12, "0.05"), ("0.3", 10**9, "0.5")])
def test_demonstration_agrees_with_the_limit(p, k, delta):
    least = demonstration_size(p, delta, errors=k).least
    enough, short = (error_bound(k, m, delta, sides=1, digits=30).high for m in (least, least - 1))
    assert enough.upper <= Fraction(p) < short.lower


def test_demonstration_limits():
    for given in ({"max_error": "1e-30"}, {"max_error": "1e-1000"}, {"max_error": 0.5, "errors": 10**18}):
        with pytest.raises(LimitError, match="more than 1e18"):
            demonstration_size(delta=0.05, **given)
    with pytest.raises(InputError, match="max_error"):
        demonstration_size(0, 0.05)
