"""The paper's f_λ, its partial sums f_{λ,N}, and a± and b±. See proofs/trapezoid_series.py."""

import math
from collections.abc import Iterable
from fractions import Fraction

from flint import arb, arb_mat, fmpq

from ..arithmetic.balls import to_fmpq
from ..arithmetic.precision import working_precision


def sine_coefficient(lambda_: fmpq, k: int) -> arb:
    """The coefficient of sin(π(2k + 1)x) in f_λ."""
    n = 2 * k + 1
    return 4 * arb.sin_pi_fmpq(n * lambda_) / (arb.pi() ** 2 * (n * n * lambda_))


def shifted_coefficients(lambda_: fmpq, k: int, shift: fmpq) -> tuple[arb, arb]:
    """The coefficients of sin(π(2k + 1)x) and cos(π(2k + 1)x) in ½ f_λ(x − shift).

    They are the paper's a⁺ and b⁺ at shift = ε − α, and its a⁻ and b⁻ at shift = ε + α.
    """
    half = sine_coefficient(lambda_, k) / 2
    sine, cosine = arb.sin_cos_pi_fmpq((2 * k + 1) * shift)
    return half * cosine, -half * sine


class PartialSum:
    """f_{λ,N}, at the working precision. The addition formula brings a value down to 2√N sines."""

    def __init__(self, lambda_: fmpq, terms: int) -> None:
        width = math.isqrt(terms) + 1
        self._coefficients = arb_mat(terms // width + 1, width)
        for k in range(terms + 1):
            self._coefficients[divmod(k, width)] = sine_coefficient(lambda_, k)

    def __call__(self, x: fmpq) -> arb:
        rows, width = self._coefficients.nrows(), self._coefficients.ncols()
        steps = [part for column in range(width) for part in arb((2 * column + 1) * x).sin_cos_pi()]
        sums = self._coefficients * arb_mat(width, 2, steps)
        total = arb(0)
        for row in range(rows):
            sine, cosine = arb(2 * width * row * x).sin_cos_pi()
            total += sine * sums[row, 1] + cosine * sums[row, 0]
        return total


def partial_sum(lambda_: Fraction, terms: int, points: Iterable[Fraction], bits: int = 64) -> list[arb]:
    """f_{λ,N} at each point, with N = `terms`, so that k runs from 0 to N."""
    with working_precision(bits + terms.bit_length()):
        series = PartialSum(to_fmpq(lambda_), terms)
        return [series(to_fmpq(x)) for x in points]
