"""The verdict on a printed confidence limit, or on the printed size of a test. Each compares a binomial tail with δ."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..arithmetic.enclosure import Enclosure
from ..arithmetic.quantity import compare, enclose_probability
from ..binomial.inverse import lower_limit, upper_limit
from ..binomial.tail import Tail
from ..holdout.worst_case import Witness
from .demonstration import Model, least_demonstration

VERDICTS = ("optimal", "conservative", "rounded", "insufficient")  # from the best to the worst
_DIGITS = 12


class Figure(NamedTuple):
    text: str
    value: Fraction
    unit: Fraction  # of its last digit


class Claim(NamedTuple):
    """A table says that `errors` errors in `m` examples show `max_error`, or else the limits `low` and `high`."""

    line: int
    m: int
    errors: int
    delta: Fraction | None
    sides: int | None
    models: int | None
    max_error: Fraction | None = None
    low: Figure | None = None
    high: Figure | None = None
    reliability: bool = False  # the limits are on 1 − p


@dataclass(frozen=True, kw_only=True)
class AuditedPlan:
    """The verdict on the size that a table gives for one `max_error`, `errors` and `delta`.

    Attributes:
        claimed, least: The table's size, and the first that holds.
        verdict: "optimal", "conservative" or "insufficient".
        witness: For an insufficient size, the chance with which a model at `max_error` passes.
        line: Where the cell stands in the file.
    """

    max_error: Fraction
    errors: int
    delta: Fraction
    claimed: int
    least: int
    verdict: str
    witness: Witness | None = None
    line: int


@dataclass(frozen=True, kw_only=True)
class AuditedLimits:
    """The verdict on the limits that a table gives for one `m`, count of `errors`, `delta` and number of `sides`.

    Attributes:
        errors: What the table counts. If it counts successes, so does this, and the limits are on their rate.
        reliability: The table counts errors, and its limits, like these, are on 1 − p.
        claimed_low, claimed_high: The table's limits, as printed.
        low, high: The exact limits, where the table gives one.
        verdict: "optimal", "conservative", "rounded" or "insufficient": that of the worse limit.
        line: Where the cell stands in the file.
    """

    m: int
    errors: int
    delta: Fraction
    sides: int
    reliability: bool
    claimed_low: str | None
    claimed_high: str | None
    low: Enclosure | None
    high: Enclosure | None
    verdict: str
    line: int


def verdicts(claim: Claim) -> list[str]:
    """One for each figure that depends on δ, or that is not as it should be."""
    m, level = claim.m, _level(claim)
    if claim.max_error is not None:
        least = least_demonstration(claim.errors, Model(claim.max_error), level)
        return ["optimal" if m == least else "conservative" if m > least else "insufficient"]
    events = m - claim.errors if claim.reliability else claim.errors
    # A lower limit on p is an upper limit on 1 − p.
    ends = [(m - events, 1 - claim.low.value, claim.low.unit)] if claim.low else []
    ends += [(events, claim.high.value, claim.high.unit)] if claim.high else []
    return [_on_upper_limit(k, m, level, value, unit) for k, value, unit in ends if k < m or value != 1]


def _level(claim: Claim) -> Fraction:
    assert claim.delta and claim.sides and claim.models
    return claim.delta / (claim.sides * claim.models)


def _on_upper_limit(k: int, m: int, level: Fraction, value: Fraction, unit: Fraction) -> str:
    def holds(p: Fraction) -> bool:
        """P(X ≤ k) falls as p rises, and meets the level at the exact limit (proofs/clopper_pearson.py)."""
        return p >= 1 or (p > 0 and k < m and compare(Tail(k, m, p), level) <= 0)

    if holds(value):
        return "conservative" if holds(value - unit) else "optimal"
    return "rounded" if holds(value + unit / 2) else "insufficient"


def judge(claim: Claim) -> AuditedPlan | AuditedLimits:
    m, k, p, level = claim.m, claim.errors, claim.max_error, _level(claim)
    assert claim.delta and claim.sides
    verdict = max(verdicts(claim), key=VERDICTS.index, default="optimal")
    if p is not None:
        least = least_demonstration(k, Model(p), level)
        witness = Witness(m, p, enclose_probability(Tail(min(k, m), m, p), _DIGITS)) if m < least else None
        return AuditedPlan(
            max_error=p,
            errors=k,
            delta=claim.delta,
            claimed=m,
            least=least,
            verdict=verdict,
            witness=witness,
            line=claim.line,
        )
    events = m - k if claim.reliability else k
    return AuditedLimits(
        m=m,
        errors=k,
        delta=claim.delta,
        sides=claim.sides,
        reliability=claim.reliability,
        claimed_low=claim.low.text if claim.low else None,
        claimed_high=claim.high.text if claim.high else None,
        low=lower_limit(events, m, level) if claim.low else None,
        high=upper_limit(events, m, level) if claim.high else None,
        verdict=verdict,
        line=claim.line,
    )
