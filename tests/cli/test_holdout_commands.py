import pytest

from rigorous import caps


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("--m 1000 --epsilon 0.05 --sides 1 --digits 20", "0.00086934938556624183142"),
        ("--m 125521 --epsilon 0.005 --sides 1 --digits 12", "0.000200001194974"),
        ("--m 1e12 --epsilon 1e-6 --digits 12", "0.0455002638964"),
    ],
)
def test_delta(cli, line, start):
    ends = cli(f"delta {line} --format json").json["delta"]
    assert ends["lower"].startswith(start)
    assert ends["upper"].startswith(start)
    assert cli(f"delta {line}").out.startswith(f"δ ∈ [{start}, ")


@pytest.mark.parametrize(
    ("line", "least", "safe_from"),
    [
        ("--epsilon 1% --confidence 95%", 9650, 9700),
        ("--epsilon 1% --confidence 95% --inclusive", 9651, 9701),
        ("--epsilon 1% --confidence 95% --models 50", 27100, 27150),
        ("--epsilon 0.01 --delta 1e-9", 93350, 93400),
        ("--epsilon 0.9 --delta 0.01 --sides 1", 2, 2),
        ("--epsilon 0.9 --delta 0.01 --sides 1 --inclusive", 3, 3),
    ],
)
def test_size(cli, line, least, safe_from):
    found = cli(f"size {line} --format json").json
    assert (found["least"], found["safe_from"], found["necessary"]) == (least, safe_from, least)
    assert ("Warning" in cli(f"size {line}").out) == (least != safe_from)


@pytest.mark.parametrize(("line", "exact"), [("--m 9650 --delta 0.05", "1/100"), ("--m 2 --delta 1/9", "2/3")])
def test_epsilon(cli, line, exact):
    assert cli(f"epsilon {line} --format json").json["epsilon"]["exact"] == exact


def test_tail(cli):
    assert cli("tail --k 2 --m 3 --p 1/3 --upper --format json").json["probability"]["exact"] == "7/27"


def test_text_claims_are_rounded_to_the_safe_side(cli):
    assert "P(p − p̂ > 0.05) < 0.00087 for" in cli("delta --m 1000 --epsilon 0.05 --sides 1 --digits 2").out
    assert "P(p − p̂ > 0.0085) < 0.05 for" in cli("epsilon --m 9650 --delta 0.05 --sides 1 --digits 2").out
    assert "any ε > 2/3" in cli("epsilon --m 2 --delta 1/9 --inclusive").out
    assert "≥ 0.9) ≤ 0.01 for" in cli("delta --m 2 --epsilon 0.9 --sides 1 --inclusive").out


def test_table_formats(cli, tmp_path):
    line = "table --epsilon 0.05 --delta 0.1,0.05 --jobs 1"
    assert cli(f"{line} --format csv") == (0, "epsilon \\ delta,0.1,0.05\n0.05,280,390\n", "")
    assert "| 0.05 | 280 | 390 |" in cli(f"{line} --format markdown").out
    assert cli(f"{line} --format json").json["cells"][1] == {"epsilon": "0.05", "delta": "0.05", "least": 390}
    assert cli(f"{line} --safe-from --output", tmp_path / "t.csv") == (0, "", "")
    assert (tmp_path / "t.csv").read_text() == "epsilon,delta,least,safe_from\n0.05,0.1,280,280\n0.05,0.05,390,400\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("delta --m 0 --epsilon 0.1", "m must be a whole number"),
        ("delta --m 10,000 --epsilon 0.1", "such as 10000"),
        ("delta --m 2.5 --epsilon 0.1", "m must be a whole number"),
        ("delta --m 1e400 --epsilon 0.1", "m must be at most"),
        ("delta --m 9 --epsilon nan", "epsilon must be a number"),
        ("delta --m 9 --epsilon 1/0", "divides by zero"),
        ("delta --m 9 --epsilon -0.1", "greater than 0"),
        ("delta --m 9 --epsilon 0.1 --sides 3", "sides must be 1 or 2"),
        ("delta --m 9 --epsilon 0.1 --digits 1e9", "digits must be at most"),
        ("delta --m 9", "--epsilon"),
        ("size --epsilon 0.1 --delta 5", "did you mean 5%"),
        ("size --epsilon 0.1 --delta 0.1 --confidence 0.9", "either delta or confidence"),
        ("size --epsilon 0.1 --delta 0.1 --confidence 0.9", "not both"),
        ("size --epsilon 1e-30 --delta 0.1", "too small"),
        ("size --epsilon 0.1 --delta 0.1 --output x.csv", "only a table"),
        ("table --epsilon 0.001:1:0.001 --delta 0.001:0.9:0.001", "cells"),
        ("table --output no/such/folder.csv", "no folder"),
        ("tail --k 4 --m 3 --p 0.5", "k must be at most"),
        ("tail --k 0 --m 1e18 --p 0.999", "exponent"),
        ("sizes", "No such command"),
    ],
)
def test_bad_input_gets_one_line(cli, line, cause):
    status, out, err = cli(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_running_out_of_work_is_undecided(cli, monkeypatch):
    monkeypatch.setattr(caps, "MAX_BLOCKS", 2)
    status, out, err = cli("delta --m 1e6 --epsilon 0.001")
    assert (status, out) == (3, "")
    assert err.startswith("rigorous: undecided")


def test_a_bug_shows_no_traceback_and_is_no_refutation(cli, monkeypatch):
    monkeypatch.setattr("rigorous.questions.delta.least_delta", lambda **given: 1 / 0)
    status, _, err = cli("delta --m 1 --epsilon 1")
    assert (status, err.count("\n")) == (70, 1)


@pytest.mark.parametrize(
    ("line", "method", "key", "value"),
    [
        ("size --epsilon 0.01 --delta 0.05 --error-range 0 0.1", "exact", "safe_from", 3550),
        ("table --epsilon 0.01 --delta 0.05 --error-range 0 10%", "exact", "error_range", ["0", "0.1"]),
        ("size --epsilon 0.01 --delta 0.05 --loss bounded", "gaffke", "least", 9650),
        ("size --epsilon 0.01 --delta 0.05 --method hoeffding", "hoeffding", "safe_from", 18445),
        ("size --epsilon 0.01 --delta 0.05 --loss bounded --sides 1", "gaffke", "least", 6864),
        ("delta --m 2 --epsilon 0.9 --loss bounded --method paper --k 3 --l 3 --jobs 1", "paper", "laws", 20),
        ("epsilon --m 2 --delta 1/4 --sides 1 --inclusive --method paper --grid 4", "paper", "repaired", True),
    ],
)
def test_options_reach_their_engines(cli, line, method, key, value):
    found = cli(f"{line} --format json").json
    assert (found["method"], found[key]) == (method, value)


@pytest.mark.parametrize("other", ["--loss bounded --method hoeffding", "--method hoeffding"])
def test_other_options_say_that_they_have_no_certificate(cli, tmp_path, other):
    status, out, err = cli(f"size --epsilon 0.1 --delta 0.1 {other} --certificate", tmp_path / "c.json")
    assert (status, out, list(tmp_path.iterdir())) == (2, "", [])
    assert "certificate" in err


def test_macros(cli):
    assert r"\newcommand{\planLeast}{\ensuremath{70}}" in cli("size --epsilon 0.1 --delta 0.1 --macros plan").out
    assert cli("size --epsilon 0.1 --delta 0.1 --macros plan --format json").status == 2


def test_a_union_bound_just_past_one_claims_nothing(cli):
    assert "gives no δ below" in cli(f"delta --m 1 --epsilon 0.{'4' + '9' * 70} --sides 1 --models 2").out


def test_a_macro_never_holds_a_value_that_fails(cli):
    assert r"Epsilon}{\ensuremath{0.0101}" in cli("epsilon --m 9650 --delta 0.05 --inclusive --digits 3 --macros t").out
    assert r"Delta}{\ensuremath{0.0101}" in cli("delta --m 2 --epsilon 0.9 --inclusive --digits 3 --macros t").out
    assert r"Epsilon}{\ensuremath{0.01}" in cli("epsilon --m 9650 --delta 0.05 --macros t").out


def test_a_limit_is_not_called_a_point(cli):
    assert "at or next to p = 1/4" in cli("delta --m 1 --epsilon 0.25").out


def test_a_forgotten_percent_sign_is_pointed_out(cli):
    assert "Did you mean 5%?" in cli("size --epsilon 5 --confidence 95%").out


def test_a_csv_names_its_error_range_and_is_not_audited_without_it(cli, tmp_path):
    cli("table --epsilon 0.1 --delta 0.1 --error-range 0 0.2 --output", tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text().splitlines()[1].endswith(",0 to 0.2")
    assert cli("audit", tmp_path / "t.csv").status == 2


def test_text_gives_a_few_digits_unless_more_are_asked_for(cli):
    line = "delta --m 1000 --epsilon 0.05 --sides 1"
    assert "[0.000869349, 0.000869350]" in cli(line).out
    assert cli(f"{line} --format json").json["delta"]["lower"][:16] in cli(f"{line} --digits 12").out
