"""The constants of the paper's Fourier method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from .. import caps, checker, inputs
from ..arithmetic.balls import to_fmpq
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import bits_for, guarded_precision
from ..certificates.assembly import assemble
from ..errors import InputError, LimitError
from ..formats.plots import canvas, fourier
from ..formats.report import Grid, Report
from ..formats.result import Result
from ..formats.wording import exactly, value_of
from ..inputs import Number, exact_text, quote
from ..laws.envelope import closed_form_beta, lambda_for, least_beta, needs_more_terms, terms_for
from ..laws.trapezoid import shifted_coefficients

_USUAL_LAMBDA = Fraction(1, 100)

_COEFFICIENTS = {"a_plus": "$a⁺$", "b_plus": "$b⁺$", "a_minus": "$a⁻$", "b_minus": "$b⁻$"}


@dataclass(frozen=True, kw_only=True)
class Coefficients:
    """The paper's a⁺, b⁺, a⁻ and b⁻ for one `k`: `a_plus`, `b_plus`, `a_minus` and `b_minus`."""

    k: int
    a_plus: Enclosure
    b_plus: Enclosure
    a_minus: Enclosure
    b_minus: Enclosure


@dataclass(frozen=True, kw_only=True)
class FourierResult(Result):
    """The constants of the Fourier envelope. The other attributes echo the arguments.

    Attributes:
        alpha: α, always exact.
        beta: The least β. Its upper end is valid.
        closed_form_beta: A valid β from a formula, which is not the least.
        target_beta: The target, if one was given.
        coefficients: A `Coefficients` for each k, if `epsilon` was given.
    """

    alpha: Enclosure
    beta: Enclosure
    closed_form_beta: Enclosure
    lambda_: Fraction
    terms: int
    target_beta: Fraction | None = None
    epsilon: Fraction | None = None
    coefficients: tuple[Coefficients, ...] | None = None
    digits: int
    method: str = "paper"

    def _report(self) -> Report:
        lambda_, alpha = exact_text(self.lambda_), exactly(self.alpha)
        parameters = f"$λ = {lambda_}$, $N = {self.terms}$ and $α = {alpha}$"
        notes = [f"The closed form gives the valid $β = {self.closed_form_beta.up()}$."]
        if self.target_beta is not None:
            notes.append(f"The parameters were chosen so that $β ≤ {exact_text(self.target_beta)}$.")
        listed = "" if self.epsilon is None else f" The coefficients are those for $ε = {exact_text(self.epsilon)}$."
        values = {"Lambda": lambda_, "Terms": str(self.terms), "Alpha": alpha, "Beta": self.beta.up()}
        summary = Grid([name.lower() for name in values], [list(values.values())])
        return Report(
            headline=f"least {value_of('β', self.beta)} at {parameters}",
            claim=(
                f"With {parameters}, the partial sum $f$ of the Fourier series has $θ(x) ≤ f(x + α)/2 + 1/2 + β$ for"
                f" every $x$ in $[−1, 1 − 2α]$ if $β ≥ {self.beta.up()}$, and not if $β < {self.beta.down()}$." + listed
            ),
            notes=notes,
            grid=None if self.coefficients is None else _coefficient_grid(self.coefficients),
            data=summary if self.coefficients is None else _coefficient_data(self.coefficients),
            values=values,
        )

    def certificate(self) -> dict[str, Any]:
        """The claim is the enclosure `beta`, and not the closed form or the coefficients. It needs no evidence."""
        check_certifiable_terms(self.terms)
        fields = self.to_dict()
        claim = {"kind": "fourier", "lambda": fields["lambda"], "terms": self.terms, "alpha": fields["alpha"]["exact"]}
        return assemble({**claim, "beta": fields["beta"]}, dict)

    def _rows(self) -> Sequence[Coefficients]:
        return self.coefficients or super()._rows()

    def _figure(self) -> "canvas.Figure":
        return fourier.draw(self.lambda_, self.terms, self.alpha.exact or Fraction(self.alpha.upper), self.beta)


def fourier_constants(
    lambda_: Number | None = None,
    terms: Number | None = None,
    alpha: Number | None = None,
    *,
    beta: Number | None = None,
    epsilon: Number | None = None,
    digits: Number = 12,
) -> FourierResult:
    """Enclose the least β with θ(x) ≤ ½ f_{λ,N}(x + α) + ½ + β for every x in [−1, 1 − 2α].

    θ is the unit step, and f_{λ,N} the partial Fourier sum of the trapezoid wave in section 5 of Jaworski's
    "Bounds for Validation". The maximum is isolated cell by cell (proofs/least_beta.py).

    Args:
        lambda_: λ, half the width of the wave's ramp, at most 1/2.
        terms: N: the sum runs over k = 0, …, N.
        alpha: The shift α, at most 1/2; λ by default.
        beta: A target for β. Whichever of λ and N is left out is chosen to meet it.
        epsilon: List the paper's a± and b± for this ε.
        digits: How many significant digits to pin.

    Returns:
        A `FourierResult`.

    Assumes:
        Nothing.

    Raises:
        InputError: An argument is not valid, or is past a limit (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> fourier_constants(lambda_="1/100", terms=200, digits=6).beta
        Enclosure([0.0126256, 0.0126257])
    """
    width = None if lambda_ is None else read_width(lambda_, "lambda")
    shift = None if alpha is None else read_width(alpha, "alpha")
    last = None if terms is None else read_terms(terms)
    target = None if beta is None else inputs.open_probability(beta, "beta")
    level = None if epsilon is None else inputs.rational(epsilon, "epsilon")
    digits = inputs.digit_count(digits)

    width, last = _parameters(width, last, shift, target, digits, listed=level is not None)
    shift = shift or width
    return FourierResult(
        alpha=replace(Enclosure.of_rational(shift, digits), exact=shift),
        beta=least_beta(width, last, shift, digits),
        closed_form_beta=closed_form_beta(width, last, shift, digits),
        lambda_=width,
        terms=last,
        target_beta=target,
        epsilon=level,
        coefficients=None if level is None else _coefficients(width, last, shift, level, digits),
        digits=digits,
    )


def read_width(value: object, name: str) -> Fraction:
    """λ or α."""
    width = inputs.positive(value, name)
    if 2 * width > 1:
        raise InputError(f"{name} must be at most 1/2, not {quote(value)}")
    return width


def read_terms(value: object) -> int:
    return inputs.count(value, "terms", 0, caps.MAX_TERMS)


def check_certifiable_terms(terms: int) -> None:
    if terms > checker.MAX_WAVE_TERMS:
        raise LimitError(f"no certificate: the checker handles up to {checker.MAX_WAVE_TERMS} terms, not {terms}")


def check_certifiable_target(beta: Number, lambda_: Number | None, alpha: Number | None) -> None:
    """Refuse a target that is proved to need more terms than the checker handles."""
    shift = None if alpha is None else read_width(alpha, "alpha")
    width = (shift or _USUAL_LAMBDA) if lambda_ is None else read_width(lambda_, "lambda")
    if needs_more_terms(inputs.open_probability(beta, "beta"), width, checker.MAX_WAVE_TERMS, shift or width):
        raise LimitError(f"no certificate: the checker handles up to {checker.MAX_WAVE_TERMS} terms, too few for beta")


def _parameters(
    lambda_: Fraction | None,
    terms: int | None,
    alpha: Fraction | None,
    target: Fraction | None,
    digits: int,
    *,
    listed: bool,
) -> tuple[Fraction, int]:
    if terms is not None:
        _check_terms(terms, digits, listed)
    if target is None:
        if lambda_ is None or terms is None:
            raise InputError("give lambda and terms, or a target beta")
        return lambda_, terms
    if terms is None:
        lambda_ = lambda_ or alpha or _USUAL_LAMBDA
        alpha = alpha or lambda_
        most = min(caps.MAX_TERM_DIGITS // digits, caps.MAX_LISTED_TERMS if listed else caps.MAX_TERMS)
        if most < caps.MAX_TERMS and needs_more_terms(target, lambda_, most, alpha):
            _check_terms(most + 1, digits, listed, " or more")
        terms = terms_for(target, lambda_, alpha)
        _check_terms(terms, digits, listed)
        return lambda_, terms
    if lambda_ is not None or alpha is not None:
        raise InputError("with a target beta, leave out terms, or else both lambda and alpha")
    return lambda_for(target, terms), terms


def _check_terms(terms: int, digits: int, listed: bool, or_more: str = "") -> None:
    if terms * digits > caps.MAX_TERM_DIGITS:
        raise LimitError(f"with {terms}{or_more} terms, digits must be at most {caps.MAX_TERM_DIGITS // terms}")
    if listed and terms > caps.MAX_LISTED_TERMS:
        raise LimitError(f"a± and b± are listed for at most {caps.MAX_LISTED_TERMS} terms, not {terms}{or_more}")


def _coefficients(
    lambda_: Fraction, terms: int, alpha: Fraction, epsilon: Fraction, digits: int
) -> tuple[Coefficients, ...]:
    width, shifts = to_fmpq(lambda_), (to_fmpq(epsilon - alpha), to_fmpq(epsilon + alpha))
    found = []
    with guarded_precision(bits_for(digits)):
        for k in range(terms + 1):
            a_plus, b_plus, a_minus, b_minus = (
                Enclosure.of_ball(value, digits) for shift in shifts for value in shifted_coefficients(width, k, shift)
            )
            found.append(Coefficients(k=k, a_plus=a_plus, b_plus=b_plus, a_minus=a_minus, b_minus=b_minus))
    return tuple(found)


def _coefficient_grid(rows: tuple[Coefficients, ...]) -> Grid:
    cells = [[str(row.k), *(f"${getattr(row, name)}$" for name in _COEFFICIENTS)] for row in rows]
    return Grid(["$k$", *_COEFFICIENTS.values()], cells)


def _coefficient_data(rows: tuple[Coefficients, ...]) -> Grid:
    def ends(row: Coefficients) -> list[str]:
        return [end for name in _COEFFICIENTS for end in (getattr(row, name).down(), getattr(row, name).up())]

    header = ["k", *(f"{name}_{end}" for name in _COEFFICIENTS for end in ("lower", "upper"))]
    return Grid(header, [[str(row.k), *ends(row)] for row in rows])
