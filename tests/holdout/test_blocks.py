"""Each bound on a block of k, against exact values of h."""

import random
from fractions import Fraction
from itertools import pairwise

import pytest
from flint import arb, fmpq

from rigorous.arithmetic.precision import working_precision
from rigorous.holdout import peak, steps
from rigorous.holdout.peak import chernoff_ceiling
from rigorous.holdout.profile import Profile
from rigorous.holdout.statement import Statement


def random_profiles(seed, count):
    rng = random.Random(seed)
    while count:
        m = rng.choice([4, 9, 20, 45, 120])
        c = rng.choice([Fraction(rng.randint(1, 40), 12), Fraction(rng.randint(1, 6 * m), rng.choice([6, 14, 30]))])
        profile = Profile(m, c / m, Statement(sides=rng.choice([1, 2, 2]), inclusive=rng.random() < 0.5))
        if profile.last >= 2 and not profile.always_fails:
            count -= 1
            yield rng, profile, [profile.at(k).exact() for k in range(profile.last + 1)]


def random_block(rng, profile):
    first = rng.randrange(profile.last)
    edge = profile.m - profile.w + 1
    return first, min(first + rng.choice([1, 1, 2, 5, 50]), profile.last, edge if first < edge else profile.last)


def test_a_proved_sign_is_the_sign_of_every_step():
    outcomes = []
    for rng, profile, h in random_profiles(7, 180):
        for _ in range(15):
            first, last = random_block(rng, profile)
            with working_precision(rng.choice([6, 20, 64, 64])):
                direction, rise = steps.step_sign(profile, first, last), steps.greatest_rise(profile, first, last)
            outcomes.append(direction)
            assert direction is None or all(direction * (b - a) > 0 for a, b in pairwise(h[first : last + 1]))
            assert not rise < max(h[first : last + 1]) - h[first]
    assert min(outcomes.count(1), outcomes.count(-1)) > 300


def test_the_mass_ratio_stays_within_its_bounds():
    tried = 0
    for rng, profile, _ in random_profiles(8, 150):
        first, last = random_block(rng, profile)
        if len(profile.offsets(first)) == 2:
            with working_precision(100):
                least, most = steps._log_mass_ratio(profile, first, last - 1)
                for k in range(first, last):
                    assert least - 1e-20 < steps._log_mass_ratio_at(profile, k) < most + 1e-20
            tried += 1
    assert tried > 30


def test_chernoffs_ceiling_is_above_the_block():
    useful = 0
    for rng, profile, h in random_profiles(9, 250):
        first = rng.randrange(profile.last - 1)
        last = rng.randint(first + 2, profile.last)
        with working_precision(rng.choice([10, 64])):
            ceiling = chernoff_ceiling(profile, first, last, rng.randint(0, profile.m))
        assert not ceiling < arb(max(h[first : last + 1]))
        useful += ceiling < 0.1
    assert useful > 20


@pytest.mark.parametrize("step_bits", [4, 16, 64])
def test_no_maximum_is_lost_to_a_bad_guess_or_a_low_precision(monkeypatch, step_bits):
    monkeypatch.setattr(peak, "_step_bits", lambda profile: step_bits)
    for rng, profile, h in random_profiles(step_bits, 60):
        first, last = rng.choice([(0, profile.last), sorted(rng.sample(range(profile.last + 1), 2))])
        monkeypatch.setattr(peak, "guess_peak", lambda _, first, last, rng=rng: rng.randint(first, last))
        maxima = {k for k in range(first, last + 1) if h[k] == max(h[first : last + 1])}
        assert maxima <= set(peak.candidates(profile, rng.choice([2, 8, 53]), first, last))


@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize("c", ["1/2", "2/3", "0.7", "1", "1e3", "1e6", "3e11", "8e11", "999999e6"])
def test_few_blocks_cover_every_k_at_a_large_m(sides, c):
    profile = Profile(10**12, Fraction(c) / 10**12, Statement(sides=sides))
    blocks = peak.cover(profile, 64, 0, profile.last)
    assert [block.first for block in blocks] + [profile.last] == [0] + [block.last for block in blocks]
    assert len(blocks) < 300


@pytest.mark.parametrize(
    "slope", [-300, -65, 1, 65, 300, fmpq(-999, 1000), fmpq(-1, 3), fmpq(1, 10**9), fmpq(-1, 10**55), 0]
)
def test_closed_forms_of_the_moments_agree_with_kummers_function(slope):
    with working_precision(100):
        for index, (found, divisor) in enumerate(zip(steps._moments(fmpq(slope)), (3, 6, 3), strict=True)):
            assert abs(found * divisor / arb(slope).hypgeom_1f1(index + 1, 4) - 1) < 1e-20


@pytest.mark.parametrize("slope", [fmpq(-999, 1000), fmpq(999, 1000)])
def test_the_series_of_the_moments_keeps_its_remainder(slope):
    with working_precision(180):
        found = steps._moments(slope)
    with working_precision(400):
        for index, divisor in enumerate((3, 6, 3)):
            assert found[index].contains(arb(slope).hypgeom_1f1(index + 1, 4) / divisor) and found[index].rad() < 1e-32
