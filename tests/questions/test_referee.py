import io
import json
import math
import pickle
import random
from fractions import Fraction
from itertools import product

import pytest
from scipy import optimize, stats

from rigorous import InputError, check_certificate, referee_table, results_table
from rigorous.cli import run
from rigorous.intervals.pairings import Lead


def table(*figures, heading="Quiz"):
    return f"Model,{heading}\n" + "".join(f"m{at},{figure}\n" for at, figure in enumerate(figures))


def claims(kind, text, m, **options):
    return [claim for claim in referee_table(text, m, **options).claims if claim.kind == kind]


def verdicts(kind, text, m, **options):
    return [claim.verdict for claim in claims(kind, text, m, **options)]


def p_values(a, b, m):
    """One-sided, for every number of examples that both models get right."""
    for both in range(max(0, a + b - m), min(a, b) + 1):
        n = a + b - 2 * both
        yield Fraction(sum(math.comb(n, k) for k in range(b - both + 1)), 2**n)


def counts_printed_as(percent, m):
    return [k for k in range(m + 1) if percent - Fraction(1, 2) <= Fraction(100 * k, m) < percent + 1]


def test_the_two_model_example():
    (claim,) = claims("best", table("**88.1**", "86.9"), 9815)
    assert claim.verdict == "supported"
    assert "p ≤ 0.030" in claim.reason
    assert verdicts("best", table("**88.1**", "86.9", "50.0", "40.0"), 9815) == ["depends"]
    assert verdicts("best", table("**88.1**", "86.9"), 9815, models=4) == ["depends"]
    assert verdicts("best", table("**88.1**", "86.9"), 9815, runs=5) == ["depends"]
    assert verdicts("best", table("**88.1** ± 0.1", "86.9"), 9815) == ["depends"]
    assert verdicts("best", table("**11.9**", "13.1", heading="Error"), 9815) == ["supported"]
    assert verdicts("best", table("**88.1**", "86.9", heading="Quiz ↓"), 9815) == ["unsupported"]


def test_best_against_every_pairing_and_every_reading():
    rng, seen = random.Random(1), set()
    for _ in range(150):
        m = rng.choice([20, 37, 60, 150])
        counts = sorted((rng.randint(1, m) for _ in range(rng.randint(2, 4))), reverse=True)
        printed = [rng.choice([round, math.floor])(Fraction(100 * k, m)) for k in counts]
        risk = Fraction(1, 20 * len(counts))
        shown = [
            [
                p <= risk
                for a, b in product(*(counts_printed_as(x, m) for x in (printed[0], own)))
                for p in p_values(a, b, m)
            ]
            for own in printed[1:]
        ]
        expected = "supported" if all(map(all, shown)) else "depends" if all(map(any, shown)) else "unsupported"
        text = table(f"**{printed[0]}%**", *(f"{x}%" for x in printed[1:]), heading="Accuracy")
        assert verdicts("best", text, m) == [expected], (text, m)
        seen.add(expected)
    assert len(seen) == 3


def test_means_against_the_best_bet_on_every_pairing():
    m, halves = 4, [Fraction(k, 2) for k in range(3)]
    for scores in {tuple(sorted(own)) for own in product(product(halves, repeat=2), repeat=m)}:
        lead = Lead(*map(sum, zip(*scores, strict=True)), m, True)
        found = optimize.minimize_scalar(
            lambda bet, scores=scores: -math.prod(1 + bet * float(a - b) for a, b in scores),
            bounds=(0, 1),
            method="bounded",
            options={"xatol": 1e-9},
        )
        p = min(1, -1 / found.fun)
        assert p <= float(lead.worst_p().upper) + 1e-6
        assert p > 0.99 or not lead.never_shown(Fraction(p) + Fraction(1, 10**6))
    assert 2 * float(Lead(Fraction(9115), Fraction(9035), 10**4, True).worst_p().upper) == pytest.approx(0.35447337)


def test_the_size_that_would_settle_a_claim_does():
    (claim,) = claims("best", table("**72.5**", "61.5"), 200)
    assert "on 240 examples" in claim.reason
    assert max(p_values(174, 148, 240)) <= Fraction(1, 40) < max(p_values(145, 123, 200))


def test_a_bold_figure_in_each_block_is_no_accusation():
    text = "Model,Quiz\nSmall,\na,**60.0**\nb,50.0\nLarge,\nc,**90.0**\nd,70.0\n"
    assert verdicts("best", text, 1000) == ["depends", "supported"]
    assert verdicts("best", "Model,Quiz\nHuman,95.0\na,**80.0**\n", 1000) == ["depends"]
    assert verdicts("best", table("80.0", "80.0"), 1000) == []


@pytest.mark.parametrize(("m", "runs"), [(30, 1), (277, 1), (30, 3), (64, 5)])
def test_values_against_every_count(m, runs):
    n, tenths = m * runs, range(11, 1001)
    possible = {f(Fraction(1000 * k, n)) for k in range(n + 1) for f in (math.floor, round, lambda x: int(x + 0.5))}
    found = verdicts("value", table(*(f"{t / 10:.1f}" for t in tenths)), m, runs=runs)
    assert found == ["supported" if t in possible else "impossible" for t in tenths]


def test_a_figure_that_may_be_a_mean_is_not_called_impossible():
    assert verdicts("value", table("61.3", "101.0", "50.0"), 200) == ["impossible", "impossible", "supported"]
    assert verdicts("value", table("61.3 ± 0.2"), 200) == ["depends"]
    assert verdicts("value", "Mean of 3 seeds\n" + table("61.3"), 200) == ["depends"]
    assert verdicts("value", table("61.3 ± 0.2"), 200, runs=1) == ["impossible"]
    assert verdicts("value", table("0.6150000095367432", "123/200"), 200) == ["supported"] * 2


def test_margins():
    low, high = stats.binomtest(123, 200).proportion_ci()
    assert 0.0712 < max(0.615 - low, high - 0.615) < 0.0713
    margins = ["7.14", "7.12", "3.4", "3.3", "0.2"]  # one standard error is 3.44
    expected = ["supported", "depends", "depends", "unsupported", "unsupported"]
    assert verdicts("margin", table(*(f"61.5 ± {x}" for x in margins)), 200) == expected
    assert "spread over seeds" in claims("margin", table("61.5 ± 0.2"), 200)[0].reason
    assert verdicts("margin", table("61.5 (0.2)"), 200) == ["depends"]


def test_averages():
    rows = ["65.0", "64.9", "68.3", "66.0", "75.0"]
    text = "Model,Quiz,Sums,Avg.\n" + "".join(f"m{at},60.0,70.0,{x}\n" for at, x in enumerate(rows))
    expected = ["supported", "supported", "supported", "unsupported", "impossible"]
    assert verdicts("average", text, {"Quiz": 200, "Sums": 1000}) == expected
    assert verdicts("average", text, {"Quiz": 200})[2:] == ["depends", "depends", "impossible"]
    assert verdicts("average", "Model,A,B,C,Average\nm,60.0,70.0,-,75.0\n", "A=200") == ["depends"]


def test_the_command(tmp_path, capsys):
    path = tmp_path / "t.csv"
    path.write_text("Model,Quiz,BLEU\n$a_1 & <b$,**82.5**,30.1\nb,61.3,20.2\n", "utf-8")
    assert run(["referee", str(path), "--m", "Quiz=200", "--format", "json"]) == 1
    written = json.loads(capsys.readouterr().out)
    assert set(written["claims"][0]) == {"model", "group", "kind", "verdict", "reason"}
    assert written["not_judged"] == ["BLEU"]
    assert run(["referee", str(path), "--m", "Quiz=200", "--runs", "3", "--format", "latex"]) == 0
    assert r"a\_1 \&" in capsys.readouterr().out
    result = referee_table(path, "Quiz=200")
    assert pickle.loads(pickle.dumps(result)).to_markdown() == result.to_markdown()


def test_ranks_of_a_leaderboard_are_holms_on_the_worst_pairing():
    rng = random.Random(2)
    for _ in range(40):
        m, counts = 120, [rng.randint(40, 120) for _ in range(4)]
        pairs = sorted(
            (max(p_values(a, b, m)), i, j) for (i, a), (j, b) in product(enumerate(counts), repeat=2) if a > b
        )
        wins = []
        for p, i, j in pairs:
            if p > Fraction(1, 20 * (12 - len(wins))):
                break
            wins.append((i, j))
        expected = [(1 + sum(j == k for _, j in wins), 4 - sum(i == k for i, _ in wins)) for k in range(4)]
        errors = table(*(m - k for k in counts), heading="errors")
        for result in (
            results_table(io.StringIO(table(*(f"{k}/{m}" for k in counts))), m={"Quiz": m}),
            results_table(io.StringIO(errors), errors_column="errors", m=m),
        ):
            assert [(rank.best, rank.worst) for rank in result.ranks] == expected


def test_the_certificate_of_a_leaderboard_claims_no_ranks(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text(table("88.1", "80.3"))
    result = results_table(path, m=1000)
    assert result.worst_pairing
    assert "rank" not in json.dumps(result.certificate())
    assert check_certificate(result.certificate())


def test_the_word_error_does_not_turn_a_column_round():
    (best,) = claims("best", table("90.0 ± 2.0", "60.0 ± 3.0", heading="Quiz (± std. error)"), 200)
    assert best.model == "m0"
    for text in (table("90.0", "60.0", heading="Error detection"), "Test error\n" + table("**30.0**", "10.0")):
        with pytest.raises(InputError, match="may hold error rates"):
            referee_table(text, 200)


@pytest.mark.parametrize("margin", ["±0.5", "(0.5)"])
def test_margins_on_a_line_of_their_own_show_a_mean(margin):
    text = f"Model,Quiz\nA,**81.3**\n,{margin}\nB,61.2\n,{margin}\n"
    assert [cell.margin for cell in referee_table(text, 200).cells] == ["0.5", "0.5"]
    assert verdicts("value", text, 200) == ["depends", "depends"]


def test_a_cell_of_two_numbers_is_not_read_by_its_first():
    assert [cell.printed for cell in referee_table(table("81 (40.5%)", "41 (20.5%)"), 200).cells] == ["40.5", "20.5"]
    assert verdicts("best", table("**81.0**", "50.0", "61.0 → 85.0"), 200) == ["depends"]


@pytest.mark.parametrize(("heading", "found"), [("Avg (tokens)", []), ("Overall", ["depends"])])
def test_what_need_not_be_a_mean_is_not_impossible(heading, found):
    assert verdicts("average", f"Model,Quiz,Sums,{heading}\nA,90.0,80.0,35.0\n", {"Quiz": 200, "Sums": 200}) == found


def test_one_m_for_all_does_not_cover_a_metric_that_the_caption_names():
    text = "ROUGE on Quiz, and accuracy on Sums\n\n|Model|Quiz|Sums|\n|-|-|-|\n|A|40.3|50.0|\n|B|30.1|40.0|\n"
    assert verdicts("best", text, {"Sums": 1000}) == ["supported"]
    with pytest.raises(InputError, match="ROUGE"):
        referee_table(text, 1000)


@pytest.mark.parametrize("form", ["latex", "markdown"])
def test_our_own_bold_ties_pass(form):
    ours = results_table(io.StringIO(table("88.1", "86.9", "70.0")), accuracy_column="Quiz", m=9815)
    assert verdicts("best", ours.render(form), 9815) == ["depends", "depends"]


def test_one_truncated_figure_widens_the_limits_of_the_others():
    def high(other):  # 300 examples give 66.6 only by truncation, and then 50 may stand for 152 of them
        return results_table(io.StringIO(table("50", other)), m={"Quiz": 300}).cells[0].high.upper

    assert high("66.6") > high("66.7")


@pytest.mark.parametrize(
    ("columns", "row", "margin"),
    [
        (r"lr@{$\pm$}lc", "81.5 & 0.5", "0.5"),
        (r"p{2cm}*{1}{r@{\,$\pm$\,}l}c", "81.5 & 0.5", "0.5"),
        ("l|r@{.}lc", "81&5", None),
    ],
)
def test_a_figure_in_two_columns(columns, row, margin):
    body = rf"Model & \multicolumn{{2}}{{c}}{{Quiz}} & Sums \\ A & {row} & 70.0 \\"
    cells = referee_table(f"\\begin{{tabular}}{{{columns}}}\n{body}\\end{{tabular}}", 200).cells
    assert [(cell.group, cell.printed, cell.margin) for cell in cells] == [
        ("Quiz", "81.5", margin),
        ("Sums", "70.0", None),
    ]


def test_a_count_on_another_test_set_is_no_rival_that_was_beaten():
    assert verdicts("best", table("**81.0% (162/200)**", "50.0% (100/200)", "61.0% (61/100)"), 200) == ["depends"]
