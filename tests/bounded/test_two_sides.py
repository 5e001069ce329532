"""The tests for two sides and for mε < 1, against exact sums and against every sample of small laws."""

import csv
import pickle
import random
from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import ceil, comb, floor
from pathlib import Path

import oracle
import pytest

import rigorous
from rigorous import caps
from rigorous.bounded.other_tail import Work, mean_at
from rigorous.bounded.sizes import bounded_sizes
from rigorous.bounded.two_sides import prove
from rigorous.holdout.statement import Statement

TABLES = Path(__file__).parents[2] / "tables"


def masses(m, p):
    return [comb(m, i) * p**i * (1 - p) ** (m - i) for i in range(m + 1)]


def one_tail(m, margin):
    return max((sum(masses(m, (k + margin) / m)[: k + 1]) for k in range(ceil(m - margin))), default=0)


def confirm(proof, m, epsilon, level, inclusive=False):
    """The hypotheses of the theorem behind the proof, in fractions and for every k."""
    c = m * epsilon
    w = ceil(2 * c) if inclusive else floor(2 * c) + 1
    assert c >= 1 and one_tail(m, c) < proof.beta
    if proof.test == "margins":
        assert one_tail(m, w - c) < proof.other < level - proof.beta
    elif proof.test == "means":
        assert proof.beta + proof.other < level
        for k in range(m - w + 1):
            inside = proof.band[0] <= k <= proof.band[1]
            law = masses(m, mean_at(k, m, proof.beta) if inside else (k + c) / m)
            assert sum(law[: k + 1]) <= proof.beta and sum(law[k + w :]) <= proof.other
    else:
        a = level / 2
        for theta, following in proof.path:
            for k in range(m):
                law = masses(m, F(ceil(mean_at(k, m, a) * 2**36), 2**36))
                excess = sum((i - k) * law[i] for i in range(k, m + 1))
                assert theta >= 0 and sum(law[: k + 1]) <= a
                assert sum(law[k + w :]) + theta * (excess - c) < level - following
            a = following
        assert a > proof.beta


@pytest.mark.parametrize("inclusive", [False, True])
def test_each_test_meets_the_hypotheses_of_its_theorem(inclusive):
    draw, statement, seen = random.Random(1), Statement(inclusive=inclusive), Counter()
    for _ in range(30):
        m = draw.randint(5, 14)
        epsilon = F(draw.randint(ceil(100 / m), 45), 100)
        zero_one = oracle.worst_case(m, epsilon, 2, inclusive)[0]
        assert prove(m, epsilon, zero_one, statement) is None
        for level in (zero_one * (1 + F(1, 2**n)) for n in (2, 4, 6)):
            if level < 1 and (proof := prove(m, epsilon, level, statement)):
                confirm(proof, m, epsilon, level, inclusive)
                seen[proof.test] += 1
    assert set(seen) == {"margins", "means", "climb"}


def failure(laws, epsilon, sides, inclusive):
    """From the law of the sum of the deviations, one example at a time."""
    sums = {F(0): F(1)}
    for law in laws:
        mean, before, sums = sum(x * weight for x, weight in law), sums, Counter()
        for (total, chance), (x, weight) in product(before.items(), law):
            sums[total + mean - x] += chance * weight
    gaps = {total: (abs(total) if sides == 2 else total) / len(laws) for total in sums}
    return sum(sums[total] for total, gap in gaps.items() if gap > epsilon or (inclusive and gap == epsilon))


@pytest.mark.parametrize(("sides", "inclusive"), list(product((1, 2), (False, True))))
def test_no_small_law_fails_more_often_and_one_comes_near(sides, inclusive):
    """Two-point laws that differ are the worst. Most are 0-1 here, since others are far from the bound."""
    draw = random.Random(2)
    for m, epsilon in [(2, "0.3"), (3, "0.3"), (3, "0.34"), (4, "0.24"), (4, "0.3"), (5, "0.21"), (6, "0.26")]:
        epsilon, worst = F(epsilon), 0
        bracket = rigorous.least_delta(m, epsilon, sides=sides, inclusive=inclusive, loss="bounded").delta
        for k, attempt in product(range(ceil(m - m * epsilon)), range(12)):
            mean, laws = F(k, m) + epsilon + F(1, 10**6), []
            for _ in range(m):
                low, high = (F(draw.choice([0, 0, draw.randint(0, 9)]), 10) if attempt else 0 for _ in range(2))
                low, high = mean * low, 1 - (1 - mean) * high
                laws.append([(low, (high - mean) / (high - low)), (high, (mean - low) / (high - low))])
            worst = max(worst, failure(laws, epsilon, sides, inclusive))
        assert F(bracket.lower) - F(1, 10**4) < worst <= bracket.upper
        if m * epsilon >= 1:
            assert bracket.upper < worst * F(6, 5)


def test_theorem_4_gives_its_formula():
    m, epsilon = 9, F(1, 10)
    side = 1 - m * epsilon * (1 - one_tail(m, F(1)))
    for sides in (1, 2):
        upper = rigorous.least_delta(m, epsilon, sides=sides, loss="bounded").delta.upper
        assert 0 < F(upper) - sides * side < F(1, 10**13)
    assert rigorous.least_delta(2, "0.3", sides=1, loss="bounded").delta.exact == F(49, 100)


@pytest.mark.parametrize(("epsilon", "delta"), [("1/40", "0.6"), ("1/40", "0.9"), ("1/25", "0.45")])
def test_a_size_with_a_small_margin_is_the_first_that_theorem_4_proves(epsilon, delta):
    found = rigorous.sample_size(epsilon, delta, sides=1, loss="bounded")
    proved = [1 - m * F(epsilon) * (1 - one_tail(m, F(1))) < F(delta) for m in (found.safe_from - 1, found.safe_from)]
    assert found.safe_from * F(epsilon) <= 1 and proved == [False, True]


def test_the_bounded_table_is_table_2():
    def rows(name):
        return list(csv.DictReader((TABLES / name).read_text().splitlines()))

    zero_one = rows("table-2-safe-from.csv")
    assert rows("bounded-loss-2.csv") == [row | {"necessary": row["least"]} for row in zero_one]
    for row in zero_one[::23] + zero_one[-10:]:
        found = rigorous.sample_size(row["epsilon"], row["delta"], loss="bounded")
        assert (found.least, found.safe_from) == (int(row["least"]), int(row["safe_from"]))


def test_the_last_cell_rests_on_its_own_theorem():
    assert prove(44, F(1, 8), F(1, 10), Statement()).test == "last-cell"
    assert prove(44, F(1, 8), F(9999, 10**5), Statement()) is None
    assert rigorous.sample_size("0.125", "0.2", models=2, loss="bounded").least == 44
    assert rigorous.least_delta(44, "0.125", loss="bounded").delta.upper == F(1, 10)
    assert rigorous.least_epsilon(44, "0.1", loss="bounded").epsilon.exact == F(1, 8)


@pytest.mark.parametrize("inclusive", [False, True])
def test_the_blocks_reach_the_doubled_size_and_each_size_in_them_is_proved(inclusive):
    epsilon, statement, lengths = F(1, 25), Statement(inclusive=inclusive), []
    for delta in (F(n, 50) for n in range(20, 30)):
        sizes = bounded_sizes(epsilon, delta, statement)
        covered = [m for block in sizes.blocks for m in range(block.first, block.last + 1)]
        assert covered == list(range(sizes.safe_from, sizes.start))
        assert all(prove(m, epsilon, delta, statement) for m in covered)
        lengths += [block.last - block.first for block in sizes.blocks]
    assert max(lengths) > 1


def test_without_work_the_answer_is_a_bracket(monkeypatch):
    assert prove(36, F("0.195"), F("0.02"), Statement()).test == "climb"
    assert prove(36, F("0.195"), F("0.02"), Statement(), Work(30)) is None
    monkeypatch.setattr(caps, "MAX_TWO_SIDES_MARGIN", 0)
    found = rigorous.sample_size("0.195", "0.02", loss="bounded")
    assert (found.necessary, found.least, found.safe_from) == (36, None, 39)
    assert "conjecture" in str(found)


def test_an_open_size_names_the_first_that_is_proved():
    found = rigorous.sample_size("0.01", "1e-300", loss="bounded")
    assert found.least is None and found.necessary < found.sufficient < found.safe_from
    assert f"With m = {found.sufficient} or any m ≥ {found.safe_from}," in str(found)
    table = rigorous.size_table("0.01", "1e-300,0.05", loss="bounded")
    assert f"{found.necessary} to {found.sufficient} ({found.safe_from})  9650 (9700)" in str(table)


def test_a_result_that_was_stored_with_an_assumption_names_its_method():
    stored = rigorous.sample_size("0.1", "0.05", sides=1, loss="bounded")
    expected = str(stored)
    vars(stored).update(method="convex-order", assume="gaffke", caveat="words")
    opened = pickle.loads(pickle.dumps(stored))
    assert str(opened) == expected and "caveat" not in vars(opened)
