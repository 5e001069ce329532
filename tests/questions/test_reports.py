"""`bound` with Gaffke's method, from an accuracy, as a gate, and in print."""

import json
import random
import re
from fractions import Fraction

import pytest

from rigorous import InputError, LimitError, check_certificate, checker, error_bound, mean_bound
from rigorous.cli import run
from rigorous.intervals.published import as_written, counts_for

TEN = [Fraction(x, 10) for x in (1, 2, 2, 3, 5, 0, 0, 1, 7, 4)]


def gaffke(data, **options):
    return mean_bound(data, **{"delta": "0.05", "loss": "bounded", "method": "gaffke", **options})


def test_gaffke_with_every_option():
    found = gaffke(TEN, compare=True)
    assert (found.low.down(8), found.high.up(8)) == ("0.11777338", "0.50846253")
    assert (found.comparison[-1].method, found.comparison[-1].high) == ("gaffke", found.high)
    assert mean_bound(TEN, "0.05", loss="bounded", compare=True).comparison == found.comparison
    assert gaffke(sorted(TEN), compare=True) == found
    assert gaffke([10 * x - 7 for x in TEN], range=(-7, 3)).high.up(8) == "-1.9153747"
    assert gaffke(TEN, sides=1, models=2).high == found.high
    assert gaffke(TEN, sides=1, models=2, higher_is_better=True).low == found.low
    tries = {"id": [*range(10)] * 2, "x": [x + Fraction(sign, 2) * min(x, 1 - x) for sign in (1, -1) for x in TEN]}
    assert gaffke(tries, id_column="id", loss_column="x").high == found.high


def test_gaffke_is_clopper_pearson_on_errors():
    exact = error_bound(7, 40, "0.05")
    for found in gaffke([1] * 7 + [0] * 33), error_bound(7, 40, "0.05", method="gaffke"):
        assert (found.low, found.high) == (exact.low, exact.high)


@pytest.mark.parametrize("options", [{}, {"sides": 1}, {"sides": 1, "higher_is_better": True}, {"delta": "1e-100"}])
def test_certificates(options):
    rng = random.Random(0)
    for data in [Fraction(1, 3)], [3] * 4, [-2] * 4, [round(rng.uniform(-2, 3), 4) for _ in range(150)]:
        certificate = gaffke(data, range=(-2, 3), **options).certificate()
        assert sum(check_certificate(certificate).claim["counts"]) == len(data)
    claim = mean_bound([1] * 7 + [0] * 33, **{"delta": "0.05", **options}).certificate()["claim"]
    assert claim["errors"] == (33 if "higher_is_better" in options else 7)


def test_a_certificate_refuses_a_shifted_limit_and_too_many_examples():
    certificate = gaffke(TEN).certificate()
    certificate["claim"]["high"] = {"lower": "0.5", "upper": "0.50846252914783"}
    with pytest.raises(checker.Refusal, match="'high'"):
        checker.check(json.dumps(certificate).encode())
    with pytest.raises(LimitError, match="4000 examples"):
        gaffke(TEN * 401).certificate()


def test_an_accuracy_covers_every_count_that_rounds_to_it():
    found = error_bound(accuracy="86.4%", m=10_000, delta="0.05")
    assert found.correct_range == (8635, 8645)
    assert found.low == error_bound(correct=8635, m=10_000, delta="0.05").low
    assert found.high.upper == 1 - error_bound(1355, 10_000, "0.05").low.lower
    assert error_bound(accuracy="0.8640", m=10_000, delta="0.05").correct_range == (8640, 8640)
    assert error_bound(accuracy="108/125", m=1000, delta="0.05", sides=1).high.exact == 1
    with pytest.raises(InputError, match="86 gives 86% and 87 gives 87%"):
        error_bound(accuracy="86.4%", m=100, delta="0.05")
    with pytest.raises(InputError, match=r"999999991 gives 99\.9999991% and 999999992 gives 99\.9999992%"):
        error_bound(accuracy="0.999999991234", m=10**9, delta="0.05")


@pytest.mark.parametrize(
    ("accuracy", "m", "counts"),
    [
        (0.864, 10_000, (8635, 8645)),
        (86.4 / 100, 10_000, (8635, 8645)),
        (str(86.4 / 100), 14_042, (12_126, 12_139)),
        ("86.4/100", 10_000, (8635, 8645)),
        ("86.4 %", 10_000, (8635, 8645)),
        ("8.64e1%", 10_000, (8635, 8645)),
        ("0.86400000000000000", 10_000, (8640, 8640)),
        (2593 / 3000, 3000, (2593, 2593)),
        (0.8643333315849304, 3000, (2593, 2593)),  # the same in single precision
        ("86.43333435058594%", 3000, (2593, 2593)),
        (0.9999600648880005, 75_173, (75_170, 75_170)),  # a single that seems to end in noise
        ((100 - 93.6) / 100, 10_000, (635, 645)),
        (1 - 0.9987, 100_000, (125, 135)),
        ("1.25e-16", 10**18, (0, 347)),
        (Fraction(1), 1000, (1000, 1000)),
        ("0.500000000", 10**8, (5 * 10**7, 5 * 10**7)),
    ],
)
def test_an_accuracy_is_no_more_precise_than_its_source(accuracy, m, counts):
    assert error_bound(accuracy=accuracy, m=m, delta="0.05").correct_range == counts


def test_an_accuracy_that_was_computed_covers_its_count():
    np, rng = pytest.importorskip("numpy"), random.Random(0)
    for m in [rng.randrange(1, 10 ** rng.randrange(1, 10)) for _ in range(300)]:
        k = rng.randrange(m + 1)
        for given in k / m, np.float32(k / m), float(np.float32(k / m)), f"{100 * k / m}%":
            assert k in counts_for(*as_written(given), m, "")
        for given in np.float16(k / m), f"{float(np.float32(100 * k / m))}%":
            assert k in counts_for(*as_written(given), m, "")


def test_a_single_that_prints_exactly_covers_its_count():
    np, m = pytest.importorskip("numpy"), 14_042
    singles = {k: float(np.float32(k / m)) for k in range(m)}
    exact = {k: given for k, given in singles.items() if Fraction(str(given)) == given != k / m}
    assert len(exact) > 10
    assert all(list(counts_for(*as_written(given), m, "")) == [k] for k, given in exact.items())


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("--errors 312 --max-error 3.43%", 0),
        ("--errors 312 --max-error 3.42%", 1),
        ("--errors 312 --max-error 3.47% --sides 2", 1),
        ("--errors 312 --min-score 96.52%", 0),
        ("--correct 9688 --min-score 96.58%", 1),
        ("--correct 9688 --max-error 3.48% --min-score 99%", 1),
        ("--correct 9430 --plus-minus 0.5%", 0),
        ("--accuracy 94.3% --plus-minus 0.5%", 1),
        ("--errors 312 --max-error 5", 2),
        ("--errors 312 --max-error 1", 2),
        ("--correct 9688 --max-error 1", 2),
        ("--correct 9688 --min-score 0", 2),
        ("--correct 9688 --min-score 1", 1),
        ("--errors 312 --plus-minus 0.5", 2),
        ("--errors 312 --plus-minus 1% --sides 1", 2),
        ("--errors 312 --correct 9688", 2),
    ],
)
def test_gates_from_counts(words, status):
    assert run(["bound", *words.split(), "--m", "10000", "--delta", "0.05"]) == status


def test_gates_from_values():
    assert [gaffke(TEN, max_error=p, sides=2).passes for p in ("0.508", "0.509", None)] == [False, True, None]
    assert [gaffke(TEN, higher_is_better=True, min_score=s, sides=2).passes for s in ("0.117", "0.118")] == [
        True,
        False,
    ]
    assert [gaffke(TEN, plus_minus=e).passes for e in ("25.8%", "25.9%")] == [False, True]
    with pytest.raises(InputError, match="its gate is `max_error`"):
        gaffke(TEN, min_score="0.1", lower_is_better=True)
    with pytest.raises(InputError, match="every model passes; a percentage needs its %"):
        gaffke(TEN, max_error=1)
    with pytest.raises(InputError, match=r"every model passes$"):
        gaffke([2, 5], range=(1, 5), higher_is_better=True, min_score=1)


@pytest.mark.parametrize("gate", ["max_error", "min_score", "plus_minus"])
def test_a_percentage_is_no_gate_on_another_range(gate):
    with pytest.raises(InputError, match=r"units of the values, \[0, 100\]"):
        gaffke([100, 0, 100], range=(0, 100), higher_is_better=gate == "min_score", **{gate: "40%"})


@pytest.mark.parametrize(
    ("errors", "m", "delta", "headline"),
    [
        (0, "3e9", "0.05", "0 and 1.23e-9, with confidence 95% (observed: 0)"),
        (1, 100, "1e-20", "5.00e-23 and 0.400, with confidence 1 − 1e-20 (observed: 0.01)"),
        (0, "3e8", "0.05", "0% and 0.00000123%, with confidence 95% (observed: 0%)"),
        (0, 1, "0.4999999999999", "0% and 75.1%, with confidence 1 − 0.4999999999999 (observed: 0%)"),
    ],
)
def test_no_percentage_has_an_exponent(errors, m, delta, headline):
    assert error_bound(errors, m, delta).to_text().splitlines()[0] == f"true error between {headline}"


def test_short_limits_are_rounded_outward():
    rng = random.Random(0)
    for m in [rng.randrange(1, 10 ** rng.randrange(1, 7)) for _ in range(40)]:
        found = error_bound(rng.choice([0, 1, m, rng.randrange(m)]), m, "0.05")
        pairs = re.findall(r"between \$([0-9.]+)(\\%)?\$ and \$([0-9.]+)", found.to_latex())
        assert pairs
        for low, percent, high in pairs:
            scale = 100 if percent else 1
            assert Fraction(low) / scale <= found.low.lower and found.high.upper <= Fraction(high) / scale


def test_print():
    found = error_bound(13, 719, "0.05")
    assert "1.808%" in found.to_text().splitlines()[0]
    assert found.to_csv() == f"m,observed,low,high\n719,0.0180806675939,{found.low.down()},{found.high.up()}"
    assert r"between $0.966\%$ and $3.08\%$" in found.render("latex")
    assert found.high.up() in found.to_latex("x")
    assert "0.666667" in gaffke([1, 1, 0]).to_text()
    assert "99.9999%" in error_bound(correct=999_999, m=10**6, delta="0.05").to_text()
