"""No false claim is accepted, and no file gets anything but an answer or a refusal."""

import json
import random
from fractions import Fraction
from functools import cache
from pathlib import Path

import oracle
import pytest
from best_bets import is_shown
from mutating import changed, neighbours, places, status

import rigorous
from rigorous import checker

FIXTURES = {path.stem: path.read_bytes() for path in sorted(Path(__file__).with_name("format-1").glob("*.json"))}
SMALL = sorted(name for name in FIXTURES if name.endswith("small"))  # within the oracle's reach
JUNK = [None, True, -1, 0, 1.0, 10**30, "", "x", "1/0", "-1", "1e99999", "NaN", "٣", "1\n", [], {}, [[]], [0, 0, 0]]

worst_case, holds = cache(oracle.worst_case), cache(oracle.holds)


def interval(enclosure):
    ends = [Fraction(enclosure.get(name, enclosure[end])) for end in ("lower", "upper") for name in (end, "exact")]
    return max(ends[:2]), min(ends[2:])


def is_true(claim):
    """The claim, from the definition. For safe_from it looks 15 sizes ahead."""
    kind, sides, models = claim["kind"], claim.get("sides"), claim["models"]
    kind, ends = kind.removeprefix("range-"), tuple(map(Fraction, claim.get("error_range", ())))
    if kind == "gaffke":
        return is_true_of_the_values(claim)
    if kind == "best-bet":
        return is_shown(claim)
    if kind == "table":
        return all(is_true(claim | cell | {"kind": "size"}) for cell in claim["cells"])
    if kind.startswith("bounded-"):
        return is_true_of_every_loss(claim | {"kind": kind.removeprefix("bounded-")})
    if kind == "delta":
        lower, upper = interval(claim["delta"])
        supremum = worst_case(claim["m"], Fraction(claim["epsilon"]), sides, claim["inclusive"], *ends)[0]
        return lower <= min(1, models * supremum) <= upper
    level = Fraction(claim["delta"]) / models
    if kind == "epsilon":
        lower, upper = interval(claim["epsilon"])
        fails = lower == 0 or not holds(claim["m"], lower, level, sides, True, *ends)
        return fails and holds(claim["m"], upper, level, sides, False, *ends)
    if kind == "size":
        least, safe_from = claim["least"], claim.get("safe_from")
        sizes = range(1, max(least, safe_from + 15 if safe_from else 0) + 1)
        question = Fraction(claim["epsilon"]), level, sides, claim["inclusive"], *ends
        failing = [m for m in sizes if not holds(m, *question)]
        first = min(set(sizes) - set(failing), default=None)
        return least == first == claim.get("necessary", least) and safe_from in (None, max(failing, default=0) + 1)
    at_most = range(claim["errors"] + 1)
    if kind == "demonstrate":
        sizes = range(claim["errors"], claim["least"] + 1)
        enough = [m for m in sizes if oracle.probability(at_most, m, Fraction(claim["max_error"])) <= level]
        return enough == [claim["least"]]
    m, low, high = claim["m"], interval(claim["low"]), interval(claim["high"])
    after, before = (oracle.probability(at_most, m, p) for p in high)
    under, over = (oracle.probability(range(claim["errors"], m + 1), m, p) for p in low)
    low_is_right = under <= level / 2 <= over if sides == 2 and claim["errors"] else low[0] == 0
    return (
        low_is_right
        and low[0] <= low[1]
        and (high[1] == 1 if claim["errors"] == m else before <= level / sides <= after)
    )


def is_true_of_the_values(claim):
    """By the race recursion, in fractions. With one side, the other limit is the end of the range."""
    sample = [Fraction(x) for x, n in zip(claim["values"], claim["counts"], strict=True) for _ in range(n)]
    level, (bottom, top) = Fraction(claim["delta"]) / claim["models"] / claim["sides"], map(Fraction, claim["range"])

    @cache
    def race(ahead, behind):
        if not ahead or not behind:
            return Fraction(not behind)
        return (ahead[0] * race(ahead, behind[1:]) + behind[0] * race(ahead[1:], behind)) / (ahead[0] + behind[0])

    def statistic(end, mean, sign):
        entries = [sign * (x - mean) for x in (end, *sample)]
        return race(tuple(a for a in entries if a > 0), tuple(-b for b in entries if b < 0))

    for name, end, sign in ("low", bottom, -1), ("high", top, 1):
        inner, outer = interval(claim[name])[::sign]
        reached = sign * (outer - end) >= 0 or statistic(end, outer, sign) <= level
        if not (claim["sides"] == 1 and inner == outer == end) and not (
            statistic(end, inner, sign) >= level and reached
        ):
            return False
    return bottom <= min(sample) and max(sample) <= top


def is_true_of_every_loss(claim):
    """Its lower end is true of 0-1 loss, and its upper end of one side, with mε ≥ 1 and δ shared by the sides."""
    kind = claim["kind"]
    epsilon = interval(claim["epsilon"])[1] if kind == "epsilon" else Fraction(claim["epsilon"])
    alone = claim | {"sides": 1, "models": claim["models"] * (claim["sides"] if 2 * epsilon <= 1 else 1)}
    if kind == "size":
        necessary, safe_from = claim["necessary"], claim["safe_from"]
        ends = [claim | {"least": necessary, "safe_from": None}, alone | {"least": safe_from, "necessary": safe_from}]
        met = necessary if necessary == safe_from else None
        return safe_from * epsilon >= 1 and claim["least"] == met and all(map(is_true, ends))
    lower, upper = interval(claim[kind])
    ends = [claim | {kind: {"lower": lower, "upper": 1}}, alone | {kind: {"lower": "1e-9", "upper": upper}}]
    return claim["m"] * epsilon >= 1 and all(map(is_true, ends))


@pytest.mark.parametrize("name", SMALL)
def test_a_changed_claim_is_accepted_only_if_true(name):
    certificate, refused = json.loads(FIXTURES[name]), 0
    assert is_true(certificate["claim"])
    for path, value in places(certificate["claim"], ("claim",)):
        for new in neighbours(value):
            mutant = changed(certificate, path, new)
            if status(mutant) == 0:
                assert is_true(mutant["claim"]), path
            else:
                refused += 1
    assert refused >= 6


@pytest.mark.parametrize("name", ["delta", "epsilon", "bound"])
def test_an_enclosure_moved_by_its_last_digit(name):
    certificate = json.loads(FIXTURES[name])
    enclosures = [(path, value) for path, value in places(certificate) if path[-1:] in [(name,), ("low",), ("high",)]]
    assert enclosures
    for path, value in enclosures:
        lower, upper = interval(value)
        for ends in [(upper, 2 * upper - lower), (2 * lower - upper, lower), (upper, lower)]:
            assert status(changed(certificate, path, {"lower": str(ends[0]), "upper": str(ends[1])})) == 1


def test_the_worst_p_is_part_of_the_claim():
    assert status(changed(json.loads(FIXTURES["delta"]), ("claim", "p"), {"lower": "0.1", "upper": "0.2"})) == 1


def every_k(m, c):
    return [[k, k, "below"] for k in range(checker.Profile(m, c, 1, False, checker.Work()).last + 1)]


@pytest.mark.parametrize("inclusive", [False, True])
@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize(("epsilon", "delta"), [("1/4", "0.15"), ("0.9", "0.01"), ("1/2", "1/4")])
def test_the_best_evidence_proves_the_true_sizes_alone(epsilon, delta, sides, inclusive):
    """A forger fits the evidence to each false pair, so that no gap gives it away."""
    result = rigorous.sample_size(epsilon, delta, sides=sides, inclusive=inclusive)
    honest, e, accepted = result.certificate(), Fraction(epsilon), []
    assert is_true(honest["claim"])

    @cache
    def worst_k(m):
        h = checker.Profile(m, m * e, sides, inclusive, checker.Work())
        return min(range(h.last + 1), key=lambda k: oracle.probability(range(k + 1, min(m + 1, k + h.w)), m, h.p(k)))

    for least in range(max(1, result.least - 2), result.least + 3):
        for safe_from in range(least, result.safe_from + 3):
            claim = honest["claim"] | {"least": least, "necessary": least, "safe_from": safe_from}
            evidence = {"smaller": [[m, m, worst_k(m)] for m in range(1, least)], "cover": every_k(least, least * e)}
            for start in {safe_from, max(safe_from, honest["evidence"].get("larger", {}).get("one_side_from", 0))}:
                if sides == 2:
                    evidence["larger"] = {
                        "k": worst_k(safe_from - 1) if safe_from > 1 else None,
                        "blocks": [[m, m, every_k(m, m * e)] for m in range(safe_from, start)],
                        "one_side_from": start,
                        "cover": every_k(start, start * e),
                    }
                if status({"format": 1, "claim": claim, "evidence": evidence}) == 0:
                    accepted.append((least, safe_from))
    assert set(accepted) == {(result.least, result.safe_from)}


def test_a_block_of_sizes_cannot_hide_an_exception():
    """At ε = 0.01 and δ = 0.05, 9650 holds and 9699 fails."""
    certificate = json.loads(FIXTURES["size"])
    evidence, larger = certificate["evidence"], certificate["evidence"]["larger"]
    late = changed(certificate, ("claim",), certificate["claim"] | {"least": 9700, "necessary": 9700})
    late["evidence"]["smaller"].append([9650, 9699, larger["k"]])
    late["evidence"]["cover"] = rigorous.least_delta(9700, "0.01").certificate()["evidence"]["cover"]
    early = changed(certificate, ("claim", "safe_from"), 9650)
    cover = rigorous.least_delta(9699, Fraction(9650, 969900)).certificate()["evidence"]["cover"]
    early["evidence"]["larger"]["blocks"].insert(0, [9650, 9699, cover])
    assert evidence["smaller"][-1][1] == 9649
    for forged, cause in [(late, "does not show a failure at m = 9650"), (early, "'below' is not shown")]:
        with pytest.raises(checker.Refusal, match=cause):
            checker.check(json.dumps(forged).encode())


@pytest.mark.parametrize("name", [name for name in SMALL if json.loads(FIXTURES[name])["evidence"]])
def test_a_dropped_block_a_gap_or_a_false_direction(name):
    certificate, mutants = json.loads(FIXTURES[name]), []
    for path, value in places(certificate["evidence"], ("evidence",)):
        if path[-1] in ("cover", "smaller", "blocks", "cells"):
            for i in {0, len(value) // 2, len(value) - 1} if value else ():
                mutants += [changed(certificate, path, value[:i] + value[i + 1 :])]
                mutants += [changed(certificate, path, value[: i + 1] + value[i:])]
                if path[-1] != "cells":
                    mutants += [changed(certificate, (*path, i, end), value[i][end] + 1) for end in (0, 1)]
        elif value in ("rises", "falls"):
            mutants.append(changed(certificate, path, "falls" if value == "rises" else "rises"))
    assert {status(mutant) for mutant in mutants} == {1}


def test_the_peak_cannot_be_passed_over():
    certificate = json.loads(FIXTURES["delta"])
    k, last = certificate["evidence"]["k"], certificate["evidence"]["cover"][-1][1]
    for cover in ([[0, last, "rises"]], [[0, last, "falls"]], [[0, k, "rises"], [k + 1, last, "falls"]]):
        assert status(changed(certificate, ("evidence", "cover"), cover)) == 1


@pytest.mark.parametrize("name", SMALL)
def test_an_unknown_or_missing_field_or_version(name):
    certificate = json.loads(FIXTURES[name])
    for version in (0, 2, "1", True, 1.0, None):
        assert status(changed(certificate, ("format",), version)) == 2
    other_loss = "zero-one" if certificate["claim"]["loss"] == "bounded" else "bounded"
    assert status(changed(certificate, ("claim", "loss"), other_loss)) == 2
    assert status(FIXTURES[name].replace(b'"models": ', b'"models": 9, "models": ')) == 2
    for path, value in places(certificate):
        if isinstance(value, dict):
            for field in ("error_range", "exact?"):
                assert status(changed(certificate, path, value | {field: "0"})) == 2
            for field in value.keys() - {"exact", "larger"} - ({"safe_from"} if "cells" in path else set()):
                assert status(changed(certificate, path, {key: value[key] for key in value if key != field})) == 2


@pytest.mark.parametrize("name", SMALL)
def test_fuzz(name):
    rng, certificate = random.Random(name), json.loads(FIXTURES[name])
    paths = [path for path, _ in places(certificate)]
    mutants = [json.dumps(changed(certificate, rng.choice(paths), rng.choice(JUNK))).encode() for _ in range(150)]
    for _ in range(250):
        data, at = FIXTURES[name], rng.randrange(len(FIXTURES[name]))
        inserted = bytes(rng.choices(b'0123456789e./-"[]{},:\\\x00\xff', k=rng.randint(0, 2)))
        mutants.append(data[:at] + inserted + data[at + rng.choice([0, 1, 1, 9, 10**6]) :])
    accepted = [json.loads(mutant)["claim"] for mutant in mutants if status(mutant) == 0]
    assert len(accepted) < 100
    assert all(is_true(claim) for claim in accepted)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[" * 10**6,
        b'{"a":' * 10**5,
        b"9" * 10**6,
        b" " * checker.MAX_BYTES + FIXTURES["size"],
        b"\xff\xfe{}",
        b"1",
    ],
    ids=["empty", "lists", "objects", "digits", "oversized", "binary", "number"],
)
def test_what_is_no_certificate(data):
    assert status(data) == 2


def test_costly_claims_are_refused_before_the_work():
    delta, bound = json.loads(FIXTURES["delta"]), json.loads(FIXTURES["bound"])
    assert status(changed(delta, ("claim", "m"), checker.MAX_M + 1)) == 2
    assert status(changed(delta, ("claim", "epsilon"), "1e-10000")) == 2
    assert status(changed(bound, ("claim", "m"), 10**18)) == 3
    with pytest.raises(checker.Refusal, match="limit on work"):
        checker.tail_exactly(10**7, 2 * 10**7 + 1, Fraction(1, 2), checker.Work())


def test_many_cheap_blocks_run_out_of_work(monkeypatch):
    monkeypatch.setattr(checker.Work, "left", 10**5)
    certificate = rigorous.least_delta(2, "0.9").certificate()
    claim = {"m": 10**4, "epsilon": "1e-4", "delta": {"lower": "0", "upper": "0.999"}}
    evidence = {"k": 0, "cover": every_k(10**4, Fraction(1))}
    assert status({"format": 1, "claim": certificate["claim"] | claim, "evidence": evidence}) == 3
