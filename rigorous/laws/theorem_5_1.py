"""Theorem 5.1: both sides of P(mean − EX ≥ ε), from N + 1 terms. See proofs/fourier_bracket.py."""

from fractions import Fraction
from typing import NamedTuple

from flint import acb, arb, fmpq

from ..arithmetic.balls import ball, to_fmpq
from ..arithmetic.precision import working_precision
from .finite import FiniteLaw
from .law import Law, excess_bound
from .trapezoid import shifted_coefficients

_CHEAP_POWER_BITS = 2**24


class Envelope(NamedTuple):
    """θ(x) ≤ ½ f_{λ,N}(x + α) + ½ + β on [−1, 1 − 2α]: β is at least the upper end of `least_beta`."""

    lambda_: Fraction
    terms: int
    alpha: Fraction
    beta: Fraction


class TailBracket(NamedTuple):
    """Balls around a lower and an upper bound."""

    lower: arb
    upper: arb


def sample_characteristic(value: acb, m: int) -> acb:
    """value^m. Near 0 only the modulus is kept, since a power would blow the ball up."""
    if not value.abs_lower() > 4 * m * value.rad():
        disc = arb(0, value.abs_upper().min(arb(1)).upper() ** m)
        return acb(disc, disc)
    return value**m


def paper_bracket(law: Law, m: int, epsilon: Fraction, envelope: Envelope, *, bits: int = 64) -> TailBracket:
    """lower ≤ P(mean − EX > ε) and P(mean − EX ≥ ε) ≤ upper. Neither is cut to [0, 1].

    The correction terms are about the sample mean. About X, as the paper has them, they can give false bounds.
    """
    outline, alpha = law.outline, envelope.alpha
    lambda_, level = to_fmpq(envelope.lambda_), outline.mean + epsilon
    early, late = to_fmpq(level - alpha - outline.slack), to_fmpq(level + alpha + outline.slack)
    with working_precision(bits + 2 * m.bit_length() + envelope.terms.bit_length()):
        lower, upper = ball(Fraction(1, 2) - envelope.beta), ball(Fraction(1, 2) + envelope.beta)
        for k in range(envelope.terms + 1):
            power = sample_characteristic(law.characteristic(fmpq(2 * k + 1, m)), m)
            a, b = shifted_coefficients(lambda_, k, early)
            upper += a * power.imag + b * power.real
            a, b = shifted_coefficients(lambda_, k, late)
            lower += a * power.imag + b * power.real
        reach = 1 - 2 * alpha - 2 * outline.slack
        return TailBracket(
            lower - _correction(law.mirrored(), m, reach - epsilon, bits),
            upper + _correction(law, m, reach + epsilon, bits),
        )


def _correction(law: Law, m: int, deviation: Fraction, bits: int) -> arb:
    """P(mean − EX > deviation) where that is cheap, and else a bound on it."""
    if isinstance(law, FiniteLaw):
        tail = law.deviation(m, deviation, strict=True)
        if len(law.values) <= 2 or tail.exact_size <= _CHEAP_POWER_BITS:
            return tail.ball(bits)
    return excess_bound(law.outline, m, deviation)
