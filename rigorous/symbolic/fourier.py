"""The Fourier coefficients of the paper's f_λ, by integrating its pieces, and from them a± and b±."""

from functools import cache
from typing import NamedTuple

from sympy import Symbol, cos, expand, expand_trig, factor, integrate, pi, simplify, sin

from .checks import Check, Expression, Identity

x = Symbol("x", real=True)
lambda_ = Symbol("lambda", positive=True)  # at most ½, or the pieces overlap
alpha, epsilon = Symbol("alpha", real=True), Symbol("epsilon", real=True)
k = Symbol("k", integer=True, nonnegative=True)
_n = Symbol("n", integer=True, positive=True)


class Piece(NamedTuple):
    value: Expression
    start: Expression
    stop: Expression


def pieces(printed: bool = False) -> list[Piece]:
    """f_λ on [−1, 1]. The first piece is printed as −x/λ + 1/λ, and must be −x/λ − 1/λ."""
    return [
        Piece((-x + (1 if printed else -1)) / lambda_, -1, lambda_ - 1),
        Piece(-1, lambda_ - 1, -lambda_),
        Piece(x / lambda_, -lambda_, lambda_),
        Piece(1, lambda_, 1 - lambda_),
        Piece((1 - x) / lambda_, 1 - lambda_, 1),
    ]


@cache
def _integral(piece: Piece, wave: Expression) -> Expression:
    primitive = integrate(expand(piece.value * wave), x)
    return expand(primitive.subs(x, piece.stop) - primitive.subs(x, piece.start))


def _against(wave: Expression, printed: bool) -> Expression:
    return sum(_integral(piece, wave) for piece in pieces(printed))


def constant_term(printed: bool = False) -> Expression:
    """The mean of f_λ over [−1, 1]."""
    return _against(1, printed) / 2


@cache
def _sines(printed: bool) -> Expression:
    return simplify(_against(sin(pi * _n * x), printed))


def sine_coefficient(n: Expression, printed: bool = False) -> Expression:
    """∫ f_λ(x) sin(πnx) dx over [−1, 1], for a whole n ≥ 1."""
    return factor(_sines(printed).subs(_n, n))


def cosine_coefficient(n: Expression, printed: bool = False) -> Expression:
    """∫ f_λ(x) cos(πnx) dx over [−1, 1], for a whole n ≥ 1."""
    return factor(_against(cos(pi * _n * x), printed).subs(_n, n))


@cache
def shifted_coefficients(sign: int) -> tuple[Expression, Expression]:
    """(a⁺, b⁺) for sign = 1, and (a⁻, b⁻) for −1: what multiplies sin and cos of π(2k + 1)x in ½ f_λ(x − ε ± α)."""
    angle, shift = Symbol("angle"), Symbol("shift")
    wave = expand_trig(sin(angle - shift))
    half, phase = sine_coefficient(2 * k + 1) / 2, pi * (2 * k + 1) * (epsilon - sign * alpha)
    return half * wave.coeff(sin(angle)).subs(shift, phase), half * wave.coeff(cos(angle)).subs(shift, phase)


def printed_sine_coefficient() -> Expression:
    """What the paper's series has in front of sin(π(2k + 1)x)."""
    return 4 * sin(pi * (2 * k + 1) * lambda_) / (pi**2 * lambda_ * (2 * k + 1) ** 2)


def printed_shifted_coefficients(sign: int) -> tuple[Expression, Expression]:
    """a± and b± as the paper has them."""
    n = 2 * k + 1
    front, phase = 2 / (pi**2 * lambda_) * sin(pi * n * lambda_) / n**2, pi * n * (epsilon - sign * alpha)
    return front * cos(phase), -front * sin(phase)


def series_checks() -> list[Check]:
    """The corrected f_λ has the printed series."""
    return [
        Identity("no constant term", constant_term(), 0),
        Identity("no cosines", cosine_coefficient(_n), 0),
        Identity("no even sines", sine_coefficient(2 * k + 2), 0),
        Identity("the odd sines", sine_coefficient(2 * k + 1), printed_sine_coefficient()),
    ]


def coefficient_checks() -> list[Check]:
    """a± and b± are as printed."""
    return [
        Identity(f"{letter}{mark}", derived, printed)
        for sign, mark in ((1, "⁺"), (-1, "⁻"))
        for letter, derived, printed in zip(
            "ab", shifted_coefficients(sign), printed_shifted_coefficients(sign), strict=True
        )
    ]
