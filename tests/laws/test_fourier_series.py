import random
from fractions import Fraction

import numpy as np
import pytest
import sympy
from flint import arb

from rigorous.arithmetic.balls import to_fmpq
from rigorous.arithmetic.precision import working_precision
from rigorous.laws import envelope
from rigorous.laws.envelope import closed_form_beta, least_beta
from rigorous.laws.trapezoid import partial_sum, shifted_coefficients
from rigorous.symbolic import fourier


def sampled_series(lambda_, terms, y):
    n = 2 * np.arange(terms + 1) + 1
    return np.sin(np.pi * np.outer(y, n)) @ (4 * np.sin(np.pi * n * lambda_) / (np.pi**2 * lambda_ * n**2))


def sampled_beta(lambda_, terms, alpha):
    """From the definition, on the whole range of x."""
    x = np.concatenate([np.linspace(-1, -1e-15, 8000), np.linspace(0, 1 - 2 * alpha, 8000)])
    return np.max((x >= 0) - sampled_series(lambda_, terms, x + alpha) / 2 - 0.5)


def random_parameters(seed):
    rng = random.Random(seed)
    lambda_ = Fraction(rng.randint(1, 50), rng.choice([100, 100, 1000, 10**6]))
    return lambda_, rng.randint(0, 30), rng.choice([lambda_, Fraction(rng.randint(1, 50), 100)])


@pytest.mark.parametrize("seed", range(30))
def test_least_beta_is_the_maximum_of_the_definition(seed):
    lambda_, terms, alpha = random_parameters(seed)
    beta, sampled = least_beta(lambda_, terms, alpha, 12), sampled_beta(float(lambda_), terms, float(alpha))
    assert sampled - 1e-12 <= beta.upper
    assert beta.lower <= sampled * 1.001
    assert beta.spans_at_most(11)
    assert beta.lower <= closed_form_beta(lambda_, terms, alpha, 12).upper
    coarse = least_beta(lambda_, terms, alpha, 1)
    assert coarse.lower <= beta.upper and beta.lower <= coarse.upper


@pytest.mark.parametrize("seed", range(30))
def test_both_bounds_on_a_cell_hold_inside_it(seed):
    lambda_, terms, alpha = random_parameters(seed)
    rng = random.Random(seed)
    gap = envelope._Gap(to_fmpq(lambda_), terms, to_fmpq(alpha))
    for start, stop in zip(gap.cuts, gap.cuts[1:], strict=False):
        for _ in range(10):
            first = rng.randrange(40)
            low, high = (start + (stop - start) * j / 40 for j in (first, min(40, first + rng.randint(1, 4))))
            for step in range(8):
                inside = gap.at(low + (high - low) * step / 8)
                assert inside.is_finite()
                assert not inside > gap.by_ends(low, high)
                assert not inside > gap.by_remainder(low, high)


def trapezoid(lambda_, x):
    """f_λ(x) for 0 < λ ≤ ½, with its first piece corrected, and continued with period 2."""
    x = (x + 1) % 2 - 1
    height = min(abs(x), 1 - abs(x), lambda_) / lambda_
    return height if x >= 0 else -height


def test_partial_sum_agrees_with_the_plain_sum_and_nears_the_trapezoid():
    lambda_, points = Fraction(1, 7), [Fraction(j, 19) for j in range(-30, 31)]
    for terms in (0, 1, 3, 4, 200):
        plain = sampled_series(float(lambda_), terms, np.array(points, float))
        for x, value, expected in zip(points, partial_sum(lambda_, terms, points), plain, strict=True):
            assert abs(value - float(expected)) < 1e-13
            assert abs(value - to_fmpq(trapezoid(lambda_, x))) < 7 / (9.8 * (terms + 1))


def test_trapezoid_is_the_function_that_sympy_integrates():
    lambda_ = sympy.Rational(1, 7)
    for piece in fourier.pieces():
        value, start, stop = (sympy.sympify(part).subs(fourier.lambda_, lambda_) for part in piece)
        for x in (start, (start + 2 * stop) / 3, stop):
            assert trapezoid(Fraction(1, 7), Fraction(str(x))) == Fraction(str(value.subs(fourier.x, x)))


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("bits", [4, 150])
def test_ball_coefficients_agree_with_the_derived_ones(sign, bits):
    rng = random.Random(sign)
    for k in (0, 1, 2, 17, 20_000):
        lambda_, alpha, epsilon = (Fraction(rng.randint(1, 500), 1009) for _ in range(3))
        given = {fourier.k: k, fourier.lambda_: lambda_, fourier.alpha: alpha, fourier.epsilon: epsilon}
        with working_precision(bits):
            balls = shifted_coefficients(to_fmpq(lambda_), k, to_fmpq(epsilon - sign * alpha))
        with working_precision(300):
            for ball, derived in zip(balls, fourier.shifted_coefficients(sign), strict=True):
                assert ball.contains(arb(str(derived.subs(given).evalf(80))))
                assert ball.rad() < 2.0 ** (8 - bits)
