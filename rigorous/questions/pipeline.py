"""The one way from data to a claim, which `bound`, `compare` and `results` all take.

read → Scores → Metric → Estimate → Interval → Report
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .. import caps, checker, inputs
from ..certificates.assembly import no_certificate
from ..errors import InputError, LimitError
from ..formats.basis import METHOD_NAMES, Basis, sentences
from ..inputs import quote
from ..intervals.budget import Budget
from ..intervals.estimate import CertifiedClaim, Interval
from ..intervals.mean import Method
from ..metrics.catalogue import named
from ..metrics.mean import PlainMean
from ..metrics.metric import Metric
from ..metrics.published import Published
from ..parallel import Progress
from ..readers.source import announced
from ..scores import Column, Group, Kind, Scores
from .reading import Request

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
            None if models is None else inputs.count(models, "models", 1, caps.MAX_MODELS),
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


def measure(
    request: Request, names: Sequence[object], how: Method, for_pairing: bool, progress: Progress | None
) -> list[Metric]:
    """The named metrics, each with the `scores` that it needs. With no name, the mean, or what a log declares."""
    asked = dict(map(named, names or ["mean"]))
    if request.is_leaderboard:
        if set(asked.values()) != {PlainMean}:
            raise InputError("a leaderboard gives only the accuracy or the error; other metrics need each example")
        scores = request.leaderboard()
        return [Published(name, scores, how) for name in asked]
    has_truth = request.selection.truth is not None
    kinds: dict[str, Kind] = {name: metric.kind_for(has_truth) for name, metric in asked.items()}
    read = request.scores(list(dict.fromkeys(kinds.values())), for_pairing, progress)
    found = []
    for name, metric in asked.items():
        scores = read[kinds[name]]
        if scores.metric is not None:
            if names:
                raise InputError(f"this log reports {scores.metric}, and no {name}; leave out `metric`")
            name, metric = named(scores.metric)
        found.append(metric(name, scores, how))
    if len({metric.name for metric in found}) < len(found):
        raise InputError("two of the metrics are the same")
    return found


def measure_one(request: Request, name: object, how: Method, for_pairing: bool, progress: Progress | None) -> Metric:
    """For a question with one answer, which takes groups only to average them."""
    if not isinstance(name, str | None):
        raise InputError(f"`metric` takes one name here, not {quote(name)}; `results` takes several")
    if request.has_groups and not request.selection.average:
        raise InputError("add `average=True` for the groups' mean; a table of results has the limits of each group")
    (metric,) = measure(request, [] if name is None else [name], how, for_pairing, progress)
    if not metric.scores.average and any(None not in groups for groups in metric.scores.columns.values()):
        raise InputError("add `average=True` for the mean of these columns")
    return metric


def of_counts(higher_is_better: bool, how: Method) -> Metric:
    """The metric of 0-1 results that were counted by the user."""
    return PlainMean("mean", Scores(columns={}, higher_is_better=higher_is_better, example=""), how)


def groups_of(scores: Scores) -> dict[Group, dict[str, Column]]:
    """The columns by group and then by model, in the order first seen. An average needs every one of them."""
    groups: dict[Group, dict[str, Column]] = {}
    for model, own in scores.columns.items():
        for group, column in own.items():
            groups.setdefault(group, {})[model] = column
    for group, columns in groups.items() if scores.average else ():
        for model in scores.columns.keys() - columns.keys():
            raise InputError(f"{quote(model)} has no results in {quote(group)}, so it has no average of the groups")
    return groups


def direction_of(metric: Metric) -> bool:
    """Whether higher is better, for a question that cannot be answered without knowing."""
    if metric.higher_is_better is None:
        raise InputError(
            "say which way is better: `higher_is_better=True` if the values are scores or right answers, "
            "or `lower_is_better=True` if they are losses or errors"
        )
    return metric.higher_is_better


def basis_of(metrics: Sequence[Metric], method: str, terms: Terms, models: int, request: Request) -> dict[str, Any]:
    """The fields of `Basis`. Those on one metric are of the first."""
    metric, scores, how = metrics[0], metrics[0].scores, terms.how
    return {
        "metric": metric.name,
        "quantity": metric.quantity,
        "percent": metric.percent,
        "estimates": sentences(*dict.fromkeys(own.estimates for own in metrics)) or None,
        "assumes": sentences(*dict.fromkeys(said for own in metrics for said in own.assumes)) or None,
        "delta": terms.delta,
        "sides": how.sides,
        "models": models,
        "digits": terms.digits,
        "method": method,
        "loss": "zero-one" if scores.zero_one and scores.kind in ("value", "labels") else "bounded",
        "range": None if metric.span is None else scores.span,
        "higher_is_better": bool(metric.higher_is_better),
        "looks": how.looks,
        "anytime": how.anytime or None,
        "population": how.population,
        "example": scores.example or None,
        "skipped": max(own.scores.skipped for own in metrics) or None,
        "cluster_column": scores.cluster_column,
        "clusters": max(map(_cluster_count, scores.columns.values()), default=0) or None,
        "averaged": tuple(map(str, groups_of(scores))) if scores.average else None,
        "where": tuple(map(str, request.selection.where)) or None,
        "warnings": announced(list(dict.fromkeys(warning for own in metrics for warning in own.scores.warnings))),
        "_shown_digits": terms.shown_digits,
    }


def _cluster_count(groups: Mapping[Group, Column]) -> int:
    return sum(len(set(column.clusters or ())) for column in groups.values())


def named_claims(intervals: Sequence[tuple[dict[str, Any], Interval]], metric: Metric) -> tuple[CertifiedClaim, ...]:
    """What a certificate needs, each named as its interval is; nothing unless every interval has its claims."""
    if not all(interval.claims for _, interval in intervals):
        return ()
    about = {"is_score": bool(metric.higher_is_better), "about": metric.certified}
    return tuple(claim | about | names for names, interval in intervals for claim in interval.claims)


def require_claims(result: Basis) -> None:
    """Say why there is no certificate, if there is none."""
    if result._claims:
        return
    if result.anytime or result.population:
        raise no_certificate("limits that hold at any time" if result.anytime else "a finite population")
    if result.method in ("exact", "gaffke", "best-bet", "order-statistics"):
        raise LimitError(f"no certificate: there are no examples to count, or the checker handles {checker.SAMPLES}")
    raise no_certificate(f"limits by {METHOD_NAMES[result.method]}")
