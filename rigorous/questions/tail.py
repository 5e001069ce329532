"""A binomial tail."""

from dataclasses import dataclass
from fractions import Fraction

from .. import inputs
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.quantity import enclose_probability
from ..binomial.tail import Tail
from ..errors import InputError
from ..formats.report import Report
from ..formats.result import Result
from ..formats.wording import value_of
from ..inputs import Number, exact_text


@dataclass(frozen=True, kw_only=True)
class TailResult(Result):
    """A binomial tail. The other attributes echo the arguments.

    Attributes:
        probability: P(X ≤ k), or P(X ≥ k) if `upper`.
    """

    probability: Enclosure
    k: int
    m: int
    p: Fraction
    upper: bool
    digits: int
    method: str = "exact"

    def _report(self) -> Report:
        value = value_of(f"P(X {'≥' if self.upper else '≤'} {self.k})", self.probability)
        trials = f"${self.m}$ independent trials of probability ${exact_text(self.p)}$"
        return Report(
            headline=value,
            claim=f"If $X$ counts the successes in {trials}, then {value}.",
            values={"Lower": self.probability.down(), "Upper": self.probability.up()},
        )


def binomial_tail(k: Number, m: Number, p: Number, *, upper: bool = False, digits: Number = 12) -> TailResult:
    """Enclose P(X ≤ k), or P(X ≥ k), where X counts the successes in m trials.

    The terms are summed, or for a large m the beta integral is taken by Gauss–Legendre quadrature, with a proved
    remainder (proofs/tail_sum.py, proofs/tail_quadrature.py).

    Args:
        k: The count, from 0 to m.
        m: The number of trials.
        p: The probability of success in each.
        upper: P(X ≥ k) in place of P(X ≤ k).
        digits: How many significant digits to pin.

    Returns:
        A `TailResult`.

    Assumes:
        The trials are independent.

    Raises:
        InputError: An argument is not valid, or is past a limit (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> binomial_tail(k=1, m=3, p="1/3").probability
        Enclosure(20/27)
    """
    k, m, p = inputs.count(k, "k", 0), inputs.count(m, "m"), inputs.probability(p, "p")
    upper, digits = inputs.flag(upper, "upper"), inputs.digit_count(digits)
    if k > m:
        raise InputError(f"k must be at most m = {m}, not {k}")
    tail = Tail.upper(k, m, p) if upper else Tail(k, m, p)
    return TailResult(probability=enclose_probability(tail, digits), k=k, m=m, p=p, upper=upper, digits=digits)
