"""The tail of a sample mean, for a law that is known."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from .. import caps, inputs
from ..arithmetic.enclosure import Enclosure
from ..errors import InputError, LimitError
from ..formats.report import Report, verbatim
from ..formats.result import Result
from ..formats.wording import exactly, value_of
from ..inputs import Number, exact_text, quote
from ..laws.characteristic import UserLaw
from ..laws.deviation import Deviation, is_within
from ..laws.law import Law
from ..laws.theorem_5_1 import Envelope
from ..readers.law import read_law
from .fourier import fourier_constants, read_terms

METHODS = ("auto", "exact", "fourier", "paper", "hoeffding")
_USUAL_TOLERANCE = Fraction(1, 10**9)
_HOW_COMPUTED = {
    "exact": "Computed from the exact law of the sample mean.",
    "fourier": "Computed from a Fourier series, with every term that is left out bounded.",
    "concentration": "By Hoeffding's, Bernstein's or Chernoff's bound. The tolerance is absolute, not relative.",
    "hoeffding": "The upper end comes from Hoeffding's bound, which holds for every law on $[0, 1]$.",
}


@dataclass(frozen=True, kw_only=True)
class MeanTailResult(Result):
    """The tail of a sample mean. The other attributes echo the arguments.

    Attributes:
        probability: The bracket.
        mean: The law's own mean, EX.
        tolerance_met: Whether the bracket is as narrow as `tolerance`; None without one.
        beta: For the method "paper", the β that was used.
        method: The method that gave the bracket.
        warnings: A sentence for each doubt about a file that was read.
    """

    probability: Enclosure
    law: str
    mean: Enclosure
    m: int
    epsilon: Fraction
    below: bool
    strict: bool
    tolerance: Fraction | None = None
    tolerance_met: bool | None = None
    decay: tuple[Fraction, Fraction] | None = None
    lambda_: Fraction | None = None
    terms: int | None = None
    alpha: Enclosure | None = None
    beta: Enclosure | None = None
    digits: int
    method: str
    warnings: tuple[str, ...] = ()

    def _report(self) -> Report:
        gap = "EX − X̄" if self.below else "X̄ − EX"
        value = value_of(f"P({gap} {'>' if self.strict else '≥'} {exact_text(self.epsilon)})", self.probability)
        own = self.law == UserLaw.NAME
        law = "the given characteristic function" if own else f"the law {verbatim(self.law)}"
        warnings = list(map(verbatim, self.warnings))
        if self.tolerance is not None and not self.tolerance_met:
            warnings.append(
                f"The bracket is proved, but it is wider than the tolerance ${exact_text(self.tolerance)}$."
            )
        return Report(
            headline=value,
            claim=f"If $X̄$ is the mean of ${self.m}$ i.i.d. copies of $X$, and $X$ has {law}, then {value}.",
            assumptions=self._trusted() if own else "",
            warnings=warnings,
            notes=[f"Here {value_of('EX', self.mean)}.", self._how_computed()],
            values={"Lower": self.probability.down(), "Upper": self.probability.up()},
        )

    def _trusted(self) -> str:
        sentence = "Assumes that the function encloses the characteristic function of a law on $[0, 1]$"
        if self.decay is None:
            return f"{sentence}."
        factor, power = map(exact_text, self.decay)
        return f"{sentence}, and that its modulus is at most ${factor}$ over $t$ to the power ${power}$."

    def _how_computed(self) -> str:
        if self.lambda_ is None or self.alpha is None or self.beta is None:
            return _HOW_COMPUTED[self.method]
        return (
            f"Theorem 5.1, with its correction terms about $X̄$, at $λ = {exact_text(self.lambda_)}$,"
            f" $N = {self.terms}$, $α = {exactly(self.alpha)}$ and $β = {self.beta.up()}$."
            " The bracket's width comes from the method, not from rounding."
        )


def mean_tail(
    law: Any,
    m: Number,
    epsilon: Number,
    *,
    below: bool = False,
    strict: bool = False,
    tolerance: Number | None = None,
    method: Literal["auto", "exact", "fourier", "paper", "hoeffding"] = "auto",
    lambda_: Number | None = None,
    terms: Number | None = None,
    alpha: Number | None = None,
    decay: tuple[Number, Number] | None = None,
    digits: Number = 12,
    encoding: str | None = None,
) -> MeanTailResult:
    """Enclose P(mean − EX ≥ ε) for the mean of m values of a known law on [0, 1].

    The law of the sum is found exactly where that is affordable, and otherwise by a Fourier series, after section 5 of
    Jaworski's "Bounds for Validation". "hoeffding" is the bound of Hoeffding (1963).

    Args:
        law: "uniform", "bernoulli:P", "beta:A,B", "points:0=1/2,1=1/2", a file, a mapping from values to weights, or a
            characteristic function that takes an `arb` and returns an `acb`.
        m: The number of values.
        epsilon: How far the sample mean is from EX.
        below: EX − mean in place of mean − EX.
        strict: > ε in place of ≥ ε.
        tolerance: The greatest width wanted: 1e-9 by default, and none for the methods "paper" and "hoeffding".
        method: "auto", "exact", "fourier", "paper" for Theorem 5.1, or "hoeffding".
        lambda_: For the method "paper", as in `fourier_constants`.
        terms: Likewise.
        alpha: Likewise.
        decay: For a characteristic function φ, a pair (C, r) which promises that |φ(t)| ≤ C/t^r for every t > 0.
        digits: How many significant digits to give, at least.
        encoding: The encoding of a file whose text is not Unicode, such as "cp1252".

    Returns:
        A `MeanTailResult`. Its bracket is proved even where it is wider than `tolerance`.

    Assumes:
        The values are i.i.d. A characteristic function and its `decay` are taken on trust.

    Raises:
        InputError: An argument or the file is not valid, or is past a limit (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> mean_tail("uniform", m=10, epsilon="1/10").probability
        Enclosure(252023/1814400)
    """
    m, epsilon, digits = inputs.count(m, "m"), _epsilon(epsilon), inputs.digit_count(digits)
    below, strict = inputs.flag(below, "below"), inputs.flag(strict, "strict")
    used = inputs.choice(method, "method", METHODS)
    if method == "paper" and (lambda_ is None or terms is None):
        raise InputError("method paper needs lambda and terms")
    if method != "paper" and any(given is not None for given in (lambda_, terms, alpha)):
        raise InputError("lambda, terms and alpha go with method paper")
    aim = _tolerance(tolerance)
    has_tolerance = tolerance is not None or method not in ("paper", "hoeffding")
    if has_tolerance:  # rounding must not use it up
        digits = max(digits, len(str(math.ceil(1 / aim) - 1)) + 2)
    envelope = None if decay is None else _decay(decay)
    known, name = _law(law, envelope, encoding)

    deviation = Deviation(known.mirrored() if below else known, m, epsilon, strict, digits)
    constants = None
    if method == "paper":
        deviation.check_paper_work(read_terms(terms))
        constants = fourier_constants(lambda_, terms, alpha, digits=digits)
        assert constants.alpha.exact is not None
        given = Envelope(constants.lambda_, constants.terms, constants.alpha.exact, Fraction(constants.beta.upper))
        probability = deviation.by_paper(given)
    elif method == "hoeffding":
        probability = deviation.by_hoeffding()
    elif method == "exact":
        probability = deviation.exactly()
    else:
        probability, used = deviation.within(aim, series_only=method == "fourier")

    result = MeanTailResult(
        probability=probability,
        law=name,
        mean=_mean(known, digits),
        m=m,
        epsilon=epsilon,
        below=below,
        strict=strict,
        decay=envelope,
        digits=digits,
        method=used,
    )
    if has_tolerance:
        result = replace(result, tolerance=aim, tolerance_met=is_within(probability, aim))
    if constants is None:
        return result
    return replace(result, lambda_=constants.lambda_, terms=constants.terms, alpha=constants.alpha, beta=constants.beta)


def _epsilon(value: object) -> Fraction:
    epsilon = inputs.rational(value, "epsilon")
    if epsilon < 0:
        raise InputError(f"epsilon must not be negative, as {quote(value)} is; for the lower tail use below")
    return epsilon


def _tolerance(value: object) -> Fraction:
    tolerance = _USUAL_TOLERANCE if value is None else inputs.open_probability(value, "tolerance")
    if tolerance * 10**caps.MAX_TOLERANCE_DIGITS < 1:
        raise LimitError(f"tolerance must be at least 1e-{caps.MAX_TOLERANCE_DIGITS}, not {quote(value)}")
    return tolerance


def _decay(value: object) -> tuple[Fraction, Fraction]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise InputError(f"decay must be a pair (C, r), not {quote(value)}")
    power = inputs.positive(value[1], "r in decay")
    if power > caps.MAX_SHAPE:
        raise LimitError(f"r in decay must be at most {caps.MAX_SHAPE}, not {quote(value[1])}")
    return inputs.positive(value[0], "C in decay"), power


def _law(law: Any, decay: tuple[Fraction, Fraction] | None, encoding: str | None) -> tuple[Law, str]:
    if callable(law):
        return UserLaw.of(law, decay), UserLaw.NAME
    if decay is not None:
        raise InputError("decay goes with a characteristic function")
    return read_law(law, encoding)


def _mean(law: Law, digits: int) -> Enclosure:
    mean, slack = law.outline.mean, law.outline.slack
    return Enclosure.between(mean - slack, mean + slack, digits) if slack else Enclosure.of_rational(mean, digits)
