"""Two models on one test set."""

import json
import pickle
from fractions import Fraction
from itertools import product
from math import comb, factorial, prod

import pytest

from rigorous import InputError, compare_models, comparison_power


def counts(m, b, c, delta="0.05", **options):
    return compare_models(m=m, only_a_wrong=b, only_b_wrong=c, delta=delta, **options)


def chance(tally, law):
    return factorial(sum(tally)) * prod(Fraction(p**n, factorial(n)) for n, p in zip(tally, law, strict=True))


def tallies(m, kinds):
    return [tally for tally in product(range(m + 1), repeat=kinds) if sum(tally) == m]


def race(entries):
    behind = [-entry for entry in entries if entry < 0]
    row = [Fraction(1)] + [Fraction(0)] * len(behind)
    for a in (entry for entry in entries if entry > 0):
        for j, b in enumerate(behind, 1):
            row[j] = (a * row[j - 1] + b * row[j]) / (a + b)
    return row[-1]


@pytest.mark.parametrize(
    ("m", "b", "c", "low", "high", "p"),
    [
        (100, 3, 9, "-0.14147554", "0.01790177", "0.14599609"),
        (719, 5, 17, "-0.03177443", "-0.00277782", "0.01690054"),
        (1319, 90, 60, "0.00384164", "0.04179642", "0.01759769"),
        (10**4, 11, 1, "0.00025659", "0.00188490", "13/2048"),
    ],
)
def test_reference_values(m, b, c, low, high, p):
    found = counts(m, b, c)
    for value, expected in ((found.low, low), (found.high, high), (found.p_value, p)):
        assert abs(Fraction(value.lower) - Fraction(expected)) < Fraction(1, 10**8)
    assert pickle.loads(pickle.dumps(found)) == found


def test_the_limits_are_where_the_race_crosses_the_risk():
    a, b = ["1", "4.5", "2", "5", "3", "3"], ["2", "1", "2", "1.5", "1", "4"]
    found = compare_models({"a": a, "b": b}, "0.2", range=(1, 5), lower_is_better=True)
    differences = [Fraction(x) - Fraction(y) for x, y in zip(a, b, strict=True)]
    above = [race([d - Fraction(end) for d in (4, *differences)]) for end in (found.high.upper, found.high.lower)]
    below = [race([Fraction(end) - d for d in (-4, *differences)]) for end in (found.low.lower, found.low.upper)]
    assert above[0] <= Fraction(1, 10) <= above[1] and below[0] <= Fraction(1, 10) <= below[1]
    assert found.p_value is None


@pytest.mark.parametrize("m", [1, 2, 5, 9])
def test_exact_coverage(m):
    """At the laws on a grid, and at those whose mean lies just past a limit, where a miss is likeliest."""
    found = {tally: counts(m, *tally[:2], delta="0.2", digits=6) for tally in tallies(m, 3)}
    nudge = Fraction(1, 10**9)
    means = {Fraction(k, 5) for k in range(-5, 6)} | {Fraction(each.high.upper) + nudge for each in found.values()}
    worst = 0
    for mean, share in product((mean for mean in means if mean <= 1), (0, Fraction(1, 3), 1)):
        disagree = abs(mean) + (1 - abs(mean)) * share
        law = (disagree + mean) / 2, (disagree - mean) / 2, 1 - disagree
        above = sum(chance(tally, law) for tally, each in found.items() if each.high.upper < mean)
        below = sum(chance(tally, law) for tally, each in found.items() if each.low.lower > mean)
        wrong = sum(chance(tally, law) for tally, each in found.items() if each.better == "a" and mean >= 0)
        assert max(above, below, wrong) <= Fraction(1, 10)
        worst = max(worst, above)
    assert worst > Fraction(999, 10**4), "the limits are tight"


@pytest.mark.parametrize(
    ("delta", "sides", "models", "risk"),
    [
        ("1/16", 2, 2, "1/32"),
        ("1/16", 1, 1, "1/16"),
        ("3/16", 2, 3, "1/32"),
        ("3/16", 1, 3, "1/32"),
        ("0.5", 2, 2, "0.25"),
    ],
)
def test_the_p_value_the_limits_and_the_verdict_agree_even_at_a_tie(delta, sides, models, risk):
    for b, c in product(range(7), repeat=2):
        found = counts(13, b, c, delta, sides=sides, models=models, margin=0, digits=4)
        p = min(1, Fraction(2 * sum(comb(b + c, k) for k in range(min(b, c) + 1)), 2 ** (b + c)))
        assert found.p_value.exact == p and found.p_threshold == 2 * Fraction(risk)
        named = None if p > found.p_threshold else "b" if c < b else "a" if sides == 2 else None
        assert found.better == named == ("b" if found.low.lower >= 0 else "a" if found.high.upper <= 0 else None)
        assert found.passes == (named == "b")


@pytest.mark.parametrize("options", [{}, {"sides": 1}, {"models": 3}, {"models": 3, "sides": 1}])
def test_power_is_that_of_this_test(options):
    law = Fraction(7, 10), Fraction(1, 10), Fraction(1, 5)
    named = (tally for tally in tallies(8, 3) if counts(8, *tally[:2], "0.2", digits=2, **options).better == "b")
    planned = comparison_power(disagreement="0.8", difference="0.6", m=8, delta="0.2", **options)
    assert sum(chance(tally, law) for tally in named) in planned.power


def test_the_margin_is_a_gate_on_the_printed_limit(cli):
    line = "compare --m 719 --only-a-wrong 5 --only-b-wrong 17 --sides 2 --format json --margin"
    assert [(ran.status, ran.json["passes"]) for ran in (cli(line, "3.178%"), cli(line, "3.177%"))] == [
        (0, True),
        (1, False),
    ]
    assert "--margin '2%'" in cli(line, "2").err
    with pytest.raises(InputError, match=r"units of the values, \[0, 100\]"):
        compare_models({"a": [70, 20], "b": [5, 90]}, "0.05", score_column=["a", "b"], range=(0, 100), margin="2%")


def test_rounding_keeps_a_limit_on_its_side_of_zero():
    assert "between -0.00397 and -0.00003 " in counts(10**9, 50_000_000, 50_020_000).to_text()


OLD, NEW = [1] * 20 + [0] * 12 + [1] * 2 + [0] * 6, [1] * 20 + [1] * 12 + [0] * 2 + [0] * 6


def write_log(path, scores, ids):
    path.write_text("".join(json.dumps({"doc_id": i, "acc": scores[i]}) + "\n" for i in ids))
    return path


@pytest.mark.parametrize("sides", [1, 2])
def test_every_layout_gives_the_mirror_image_of_the_counts(cli, tmp_path, sides):
    (tmp_path / "wide.csv").write_text("old,new\n" + "".join(f"{a},{b}\n" for a, b in zip(OLD, NEW, strict=True)))
    rows = [f"{i},new,{NEW[i]}\n" for i in range(40)] + [f"{i},old,{OLD[i]}\n{i},x,1\n" for i in reversed(range(40))]
    (tmp_path / "long.csv").write_text("id,model,acc\n" + "".join(rows))
    logs = write_log(tmp_path / "old.jsonl", OLD, range(40)), write_log(tmp_path / "new.jsonl", NEW, range(39, -1, -1))
    line, errors = f"compare --delta 0.05 --sides {sides} --margin 1% --format json", counts(40, 12, 2, sides=sides)
    for ran in (
        cli(f"{line} --score-column old --score-column new", tmp_path / "wide.csv"),
        cli(f"{line} --score-column acc --model-column model --pair old new --models 2", tmp_path / "long.csv"),
        cli(f"{line} --score-column acc", *logs),
        cli(f"{line} --score-column acc --id-column doc_id", *logs),
    ):
        found = ran.json
        assert (found["better"], found["m"], found["passes"], found["only_a_wrong"]) == ("new", 40, True, 12)
        assert Fraction(found["high"]["upper"]) == -Fraction(errors.low.lower)
        assert Fraction(found["low"]["lower"]) == -Fraction(errors.high.upper)
        assert found["p_value"] == errors.p_value.to_dict()


def test_rows_are_paired_by_id_or_not_at_all(cli, tmp_path):
    logs = write_log(tmp_path / "old.jsonl", OLD, range(40)), write_log(tmp_path / "new.jsonl", NEW, range(1, 40))
    line = "compare --delta 0.05 --score-column acc --format json"
    assert "'new' lacks examples of 'old', such as '0'" in cli(line, *logs).err
    counted = cli(f"{line} --missing wrong", *logs).json
    assert counted["only_b_wrong"] == 3 and counted["warnings"]
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("acc\n1\n0\n")
    assert "no ids to pair" in cli(line, tmp_path / "a.csv", tmp_path / "b.csv").err


def test_tries_are_averaged_for_each_question():
    tries = {"q": [1, 1, 2, 2, 3, 3], "a": [1, 0, 1, 1, 0, 0], "b": [1, 1, 0, 1, 1, 0]}
    found = compare_models(tries, 0.1, score_column=["a", "b"], id_column="q")
    means = compare_models({"a": [0.5, 1, 0], "b": [1, 0.5, 0.5]}, 0.1, score_column=["a", "b"], loss="bounded")
    assert (found.low, found.high, found.m) == (means.low, means.high, 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"m": 5, "only_a_wrong": 3, "only_b_wrong": 3}, "cannot disagree on 6 of 5"),
        ({"m": 5, "only_a_wrong": 3}, "give `m`"),
        ({"m": 5, "only_a_wrong": 1, "only_b_wrong": 1, "higher_is_better": True}, "not for counts"),
        ({"m": 5, "only_a_wrong": 1, "only_b_wrong": 1, "sides": 1, "delta": 0.5}, "above 50%"),
        ({"data": {"a": [1], "b": [0]}, "only_a_wrong": 1}, "not both"),
        ({"data": {"a": [1], "b": [0], "c": [0]}}, "choose two"),
        ({"data": {"a": [1], "b": [0]}, "pair": ("a", "a")}, "must name two"),
        ({"data": [0, 1]}, "only one model"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        compare_models(**{"delta": 0.05, **options})


@pytest.mark.parametrize(
    ("line", "shares"),
    [
        ("--m 719 --only-a-wrong 5 --only-b-wrong 17 --delta 0.05", 1),
        ("--m 60 --only-a-wrong 9 --only-b-wrong 0 --delta 0.05 --models 4", 6),
        ("--m 60 --only-a-wrong 0 --only-b-wrong 0 --delta 0.05 --models 4 --sides 1", 12),
        ("--m 9 --only-a-wrong 5 --only-b-wrong 0 --delta 1/16", 1),
    ],
)
def test_the_checker_confirms_the_limits(cli, tmp_path, line, shares):
    file = tmp_path / "pair.json"
    found = cli(f"compare {line} --format json --certificate", file).json
    certificate = json.loads(file.read_text())
    claim = certificate["claim"]
    assert (claim["low"], claim["high"], claim["models"]) == (found["low"], found["high"], shares)
    assert cli("check", file).status == 0
    claim["models"] += 1
    file.write_text(json.dumps(certificate))
    assert cli("check", file).status == 1


def test_certificates_of_scores_and_of_large_tests():
    found = compare_models({"a": [1, 4.5, 2], "b": [2, 1, 2]}, 0.2, range=(1, 5), higher_is_better=True, sides=1)
    claim = found.certificate()["claim"]
    assert (claim["values"], claim["range"]) == (["-1", "0", "3.5"], ["-4", "4"])
    assert counts(10**9, 3, 9).certificate()["claim"]["counts"] == [9, 10**9 - 12, 3]
    with pytest.raises(InputError, match="the checker handles up to"):
        counts(10**9, 50_000, 50_001).certificate()
