"""The one way from data to a claim, which `bound`, `compare` and `results` all take.

read → Scores → Metric → Estimate → Interval → Report
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .. import checker, inputs, limits
from ..certificates.assembly import no_certificate
from ..errors import InputError, LimitError
from ..formats.basis import Basis
from ..intervals.budget import Budget
from ..intervals.mean import Method
from ..metrics.mean import PlainMean
from ..metrics.metric import Metric
from ..parallel import Progress
from ..readers.examples import read_scores
from ..readers.selection import Selection
from ..readers.source import announced
from ..scores import Scores

USUAL_DIGITS = 12


@dataclass(frozen=True)
class Terms:
    """What the user asks of a claim, checked before anything is read."""

    delta: Fraction
    how: Method
    tried: int | None  # how many models there were, if the user has said
    shown_digits: int | None

    @classmethod
    def read(cls, delta: object, confidence: object, how: Method, models: object, digits: object) -> "Terms":
        return cls(
            inputs.risk_of_test(delta, confidence),
            how,
            None if models is None else inputs.count(models, "models", 1, limits.MAX_MODELS),
            None if digits is None else inputs.digit_count(digits),
        )

    @property
    def digits(self) -> int:
        return self.shown_digits or USUAL_DIGITS

    @property
    def budget(self) -> Budget:
        """For one model."""
        return self.how.budget(self.delta)

    def model_count(self, shown: int) -> int:
        if self.tried is not None and self.tried < shown:
            raise InputError(f"`models` counts every model tried, so it must be at least the {shown} given")
        return self.tried or shown


def measure(data: Any, selection: Selection, terms: Terms, for_pairing: bool, progress: Progress | None) -> Metric:
    """Read the results. They come back as the `scores` of the metric."""
    scores = read_scores(data, selection, PlainMean.kind, for_pairing=for_pairing, progress=progress)
    if scores.cluster_column or scores.average or scores.metric:
        raise InputError("these results come in clusters or groups, for which there is no method yet")
    return PlainMean(scores, terms.how)


def of_counts(higher_is_better: bool, terms: Terms) -> Metric:
    """The metric of 0-1 results that were counted by the user."""
    return PlainMean(Scores(columns={}, higher_is_better=higher_is_better, example=""), terms.how)


def direction_of(metric: Metric) -> bool:
    """Whether higher is better, for a question that cannot be answered without knowing."""
    if metric.higher_is_better is None:
        raise InputError(
            "say which way is better: `higher_is_better=True` if the values are scores or right answers, "
            "or `lower_is_better=True` if they are losses or errors"
        )
    return metric.higher_is_better


def basis_of(metric: Metric, method: str, terms: Terms, models: int, selection: Selection) -> dict[str, Any]:
    """The fields of `Basis`."""
    scores, how = metric.scores, terms.how
    return {
        "metric": metric.name,
        "quantity": metric.quantity,
        "percent": metric.percent,
        "delta": terms.delta,
        "sides": how.sides,
        "models": models,
        "digits": terms.digits,
        "method": method,
        "loss": "zero-one" if scores.zero_one else "bounded",
        "range": scores.span,
        "higher_is_better": bool(metric.higher_is_better),
        "looks": how.looks,
        "anytime": how.anytime or None,
        "population": how.population,
        "example": scores.example or None,
        "skipped": scores.skipped or None,
        "where": tuple(map(str, selection.where)) or None,
        "warnings": announced(scores.warnings),
        "_shown_digits": terms.shown_digits,
    }


def require_claims(result: Basis) -> None:
    """Say why there is no certificate, if there is none."""
    if result._claims:
        return
    if result.anytime or result.population:
        raise no_certificate("limits that hold at any time" if result.anytime else "a finite population")
    if result.method in ("exact", "gaffke"):
        raise LimitError(f"no certificate for these results: the checker handles {checker.SAMPLES}")
    raise no_certificate(f"the method {result.method}; the default method has one")
