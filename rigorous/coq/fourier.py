"""The theorem for a certificate of `fourier`. It is decided by proofs/coq/Fourier/Check.v."""

from fractions import Fraction

from .. import caps
from ..checker import ends, require
from ..errors import LimitError
from .script import Script, Theorem, real
from .terms import Claim

_STEEP = Fraction(1, 10_000)  # below this λ, the work grows as N²


def fourier_script(claim: Claim) -> Script:
    terms, lambda_, alpha = claim["terms"], Fraction(claim["lambda"]), Fraction(claim["alpha"])
    require(0 < 2 * lambda_ <= 1 and 0 < 2 * alpha <= 1, "lambda and alpha must lie in (0, 1/2]")
    lower, upper = ends(claim["beta"])
    if terms > caps.MAX_COQ_TERMS:
        raise LimitError(f"Coq's check handles up to {caps.MAX_COQ_TERMS} terms, not {terms}")
    if lambda_ < _STEEP and terms > caps.MAX_COQ_STEEP_TERMS:
        raise LimitError(f"with lambda below {_STEEP}, Coq's check handles up to {caps.MAX_COQ_STEEP_TERMS} terms")
    if any(number.denominator > 10**caps.MAX_COQ_WAVE_DIGITS for number in (lambda_, alpha, lower, upper)):
        raise LimitError(f"Coq's check handles lambda, alpha and beta of up to {caps.MAX_COQ_WAVE_DIGITS} decimals")
    statement = f"least_beta_within {real(lambda_)} {terms} {real(alpha)} {real(lower)} {real(upper)}"
    return Script(("Fourier.WaveStatements", "Fourier.Check"), (Theorem("least_beta", statement, "by_halving."),))
