"""The gaps that narrow the search for Clopper and Pearson's worst coverage."""

import random
from fractions import Fraction

import pytest
from flint import fmpq
from scipy import stats

from rigorous import worst_coverage
from rigorous.arithmetic.balls import ball
from rigorous.coverage import gaps as coverage_gaps
from rigorous.coverage import worst as coverage
from rigorous.coverage.rules import ClopperPearson

DELTAS = "1e-12", "0.001", "0.05", "0.5", "0.97"


def random_range(rng):
    return tuple(sorted(Fraction(rng.choice([0, 100, *rng.sample(range(100), 4)]), 100) for _ in range(2)))


@pytest.mark.parametrize("bits", [3, 24])
def test_every_p_lies_in_a_gap_whose_ceiling_is_above_its_misses(bits):
    rng = random.Random(bits)
    for _ in range(30):
        m, delta = rng.randint(5, 80), Fraction(rng.choice(DELTAS[1:]))
        span, rule, t = (
            tuple(fmpq(int(100 * end), 100) for end in random_range(rng)),
            ClopperPearson(m, 2, delta),
            float(delta / 2),
        )
        gaps = {gap[:2]: gap.ceiling for gap in coverage_gaps.gaps_in(span, rule.limits(bits, span), ball(delta / 2))}
        uppers = [stats.beta.isf(t, k + 1, m - k) for k in range(m)]
        for p in [end for u in uppers for end in (u + 1e-9, 1 - u - 1e-9) if float(span[0]) <= end <= float(span[1])]:
            below, above = sum(u < p for u in uppers) - 1, m + 1 - sum(1 - u > p for u in uppers)
            if below >= 0 and above <= m:
                missed = stats.binom.cdf(below, m, p) + stats.binom.sf(above - 1, m, p)
                assert missed < gaps[below, above].upper() < 2.000001 * t


@pytest.mark.parametrize("seed", range(6))
def test_narrowing_changes_no_answer(seed, monkeypatch):
    rng = random.Random(seed)
    for _ in range(8):
        question = {"m": rng.randint(2, 150), "delta": rng.choice(DELTAS), "error_range": random_range(rng)}
        monkeypatch.setattr(coverage, "_NARROW_FROM", 10**9)
        expected = worst_coverage(rule="clopper-pearson", **question)
        monkeypatch.setattr(coverage, "_NARROW_FROM", 1)
        assert worst_coverage(rule="clopper-pearson", **question) == expected


def test_little_is_left_to_search():
    low, high = coverage_gaps.narrowed(ClopperPearson(1000, 2, Fraction(1, 20)), (fmpq(0), fmpq(1, 2)))
    assert 0 < 1000 * (high - low) < 1
