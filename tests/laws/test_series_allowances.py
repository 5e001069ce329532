"""Each allowance of a series, in a case where the bracket is false without it.

With the parameters that the tool proposes, one allowance hides the lack of another. So these tests propose badly.
"""

import math
from fractions import Fraction

import pytest
from flint import acb, arb, fmpq

from rigorous.arithmetic.precision import working_precision
from rigorous.laws import waves
from rigorous.laws.finite import FiniteLaw
from rigorous.questions.mean_tail import mean_tail

HALF = Fraction(1, 2)
COIN = FiniteLaw.bernoulli(HALF)


def smoothed_at_an_atom(monkeypatch, sigmas, count):
    """One toss of a coin, at the level 1: P(X > 1) = 0 and P(X ≥ 1) = ½."""
    monkeypatch.setattr(waves, "_smoothing", lambda *_: (Fraction(sigmas), count))
    bracket, _ = waves._smoothed_bracket(COIN, 1, HALF, Fraction(1, 20), Fraction(1, 10**9), 10**6)
    return bracket


@pytest.mark.parametrize("count", [1, 3])
def test_a_smoothed_series_that_stops_early_carries_its_remainder(count, monkeypatch):
    bracket = smoothed_at_an_atom(monkeypatch, 6, count)
    assert bracket.lower < 0 and bracket.upper > fmpq(1, 2)


@pytest.mark.parametrize("sigmas", [1, 2, 4])
def test_a_smoothed_series_allows_for_its_blunt_edges(sigmas, monkeypatch):
    bracket, eta = smoothed_at_an_atom(monkeypatch, sigmas, 200), math.erfc(sigmas / math.sqrt(2))
    assert -eta < bracket.lower < 0 and fmpq(1, 2) < bracket.upper < 0.5 + eta


@pytest.mark.parametrize("law", ["bernoulli:3/4", lambda t: (1 + 3 * acb(0, t).exp()) / 4], ids=["finite", "function"])
def test_the_papers_upper_bound_needs_its_correction(law):
    # The envelope has turned down again at X = 1, so the series alone gives 5/8.
    result = mean_tail(law, 1, 0, method="paper", lambda_=HALF, alpha=HALF, terms=200)
    assert Fraction(3, 4) in result.probability


@pytest.mark.parametrize("reckless", [False, True])
def test_no_skipped_term_is_above_the_ceiling(reckless, monkeypatch):
    if reckless:
        monkeypatch.setattr(waves, "estimate", lambda _: Fraction(10**9))
    count, skipped = 255, 0
    for half_period in range(20, 120, 9):
        for most in (Fraction(1, 10), HALF, Fraction(9, 10), Fraction(99, 100)):
            summed = set()

            def weight(n, summed=summed):
                summed.add(n)
                return 1 / arb(n)

            wave = waves.WaveSum(COIN, 1, Fraction(half_period), [HALF])
            with working_precision(64):
                assert wave.up_to(count, weight, most * (1 + count.bit_length()), 10**9)[1] == count
            for n in set(range(1, 2 * count, 2)) - summed:
                assert abs(math.cos(math.pi * n / (2 * half_period))) < most + 1e-12
                skipped += 1
    assert skipped > 5000
