"""Limits for one model, from a count or from results: what `error_bound` and `mean_bound` share."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

from ..arithmetic.enclosure import Enclosure
from ..certificates.intervals import certificate_of
from ..errors import InputError, UndecidedError
from ..formats.basis import Basis, sentences
from ..formats.estimates import Figures
from ..formats.report import Grid, Report, with_warnings
from ..formats.wording import confidence_of
from ..inputs import exact_text
from ..intervals.budget import Budget
from ..intervals.estimate import LOWER, UPPER, Estimate, Interval, ends
from ..intervals.mean import FOR_ZERO_ONE_ALONE, METHODS, Method
from ..metrics.metric import Metric
from .gates import Gated, Gates
from .pipeline import Terms, require_claims


@dataclass(frozen=True)
class MethodLimits:
    """The limits `low` and `high` that one `method` gives."""

    method: str
    low: Enclosure
    high: Enclosure


def interval_of(estimate: Estimate, metric: Metric, budget: Budget, digits: int) -> Interval:
    """With one side, the limit on the bad side."""
    return Interval.of(estimate, budget, digits, LOWER if metric.higher_is_better else UPPER)


def gate_fields(gates: Gates, metric: Metric, estimate: Estimate, budget: Budget) -> dict[str, Any]:
    return asdict(gates) | gates._verdict(metric, estimate, budget.sides, budget.risk)


def every_method(
    estimate_by: Callable[[Method], Estimate], metric: Metric, terms: Terms, budget: Budget
) -> tuple[MethodLimits, ...]:
    """The limits of each method that suits the values, but for any that is left undecided."""
    if terms.how.own_method:
        raise InputError(f"`{terms.how.own_method}` has a method of its own, so leave out `method` and `compare`")
    if "method" not in metric.options:
        raise InputError(f"{metric.name} has one method, so leave out `compare`")
    found = []
    for name in _methods_for(metric.scores.zero_one and metric.scores.kind in ("value", "labels")):
        with suppress(UndecidedError):
            limits = interval_of(estimate_by(replace(terms.how, name=name)), metric, budget, terms.digits)
            found.append(MethodLimits(name, limits.low, limits.high))
    return tuple(found)


def _methods_for(zero_one: bool) -> list[str]:
    return [name for name in METHODS if zero_one or name not in FOR_ZERO_ONE_ALONE]


@dataclass(frozen=True, kw_only=True)
class OneModel(Gated, Gates, Basis):
    low: Enclosure
    high: Enclosure
    m: int
    comparison: tuple[MethodLimits, ...] | None = None

    @property
    def tail(self) -> Fraction:
        """The chance with which each limit may miss."""
        return Budget(self.delta, self.sides).among(self.models * (self.looks or 1)).risk

    def certificate(self) -> dict[str, Any]:
        require_claims(self)
        return certificate_of(self._claims, self.delta)

    def _stated(self, low: str, high: str) -> list[str]:
        """Those of the two limits that were asked for."""
        return [low, high] if self.sides == 2 else [low] if self.higher_is_better else [high]

    def _figures(self, low: Enclosure, high: Enclosure, centre: Enclosure) -> Figures:
        return Figures.showing(low, high, centre, self.percent, self._shown_digits)

    def _grid(self, header: list[str], rows: Sequence[tuple[list[str], str, str]]) -> Grid:
        return Grid(header + self._stated("low", "high"), [cells + self._stated(*ends) for cells, *ends in rows])

    def _one_report(
        self, subject: str, seen: str, centre: Enclosure, grid: Grid | None, data: Grid, more: str = ""
    ) -> Report:
        """`seen` says what was observed, and in how many examples."""
        figures, method = self._figures(self.low, self.high, centre), self._method_name()
        first, *second = self._stated(figures.down(self.low), figures.up(self.high))
        if second:
            limits = f"between ${first}$ and ${second[0]}$"
        else:
            limits = f"at {'least' if self.higher_is_better else 'most'} ${first}$"
        headline = f"{subject} {limits}, with confidence {confidence_of(self.delta)}"
        headline += f" (observed: ${figures.nearest(centre)}$)"
        if self.comparison is not None:
            rows = [(row, self._figures(row.low, row.high, centre)) for row in self.comparison]
            grid = self._grid(["method"], [([r.method], f.down(r.low), f.up(r.high)) for r, f in rows])
            data = self._grid(["method"], [([r.method], r.low.down(), r.high.up()) for r, _ in rows])
        rest = sentences(more, self._explained(), self._gate(centre))
        chosen = "a model" if self.models == 1 else f"${exact_text(self.models)}$ models"
        union = "" if self.models == 1 else "The union bound covers all the models at once."
        return Report(
            headline=headline + ("; gate not passed" if self.passes is False else ""),
            claim=sentences(f"Given {seen}, the {subject} is {limits} with {self._confidence()}, by {method}.", rest),
            basis=sentences(f"From {seen}, by {method}.", rest),
            assumptions=sentences(self._assumptions(chosen), union),
            warnings=self._warnings() + self._comparison_warnings(),
            grid=grid,
            data=with_warnings(data, self.warnings),
            values=self._limit_macros(self.low, self.high, self.m),
        )

    def _gate(self, centre: Enclosure) -> str:
        if self.passes is None:
            return ""
        claims, is_rate = [], self.metric in ("accuracy", "error")
        true = "a true average" if self.averaged else "a true"
        if self.max_error is not None:
            claims.append(f"{true} {'error' if is_rate else self.quantity} of at most ${exact_text(self.max_error)}$")
        if self.min_score is not None:
            name = "accuracy" if is_rate else self.quantity
            claims.append(f"{true} {name} of at least ${exact_text(self.min_score)}$")
        if self.plus_minus is not None:
            reach = max(ends(centre)[1] - ends(self.low)[0], ends(self.high)[1] - ends(centre)[0], Fraction(0))
            needed = Enclosure.of_rational(reach, 3).up()
            claims.append(f"a margin of ${exact_text(self.plus_minus)}$ either way (the limits need ${needed}$)")
        claim = " and ".join(claims)
        if self.passes:
            return f"Passed: with that confidence, this proves {claim}."
        if self.refuted:
            apart = "as a separate claim at that confidence" if self.sides == 1 else "with that confidence"
            return f"Refuted: {apart}, the data rule out {claim}."
        return f"Not yet shown: this does not prove {claim}, though that may be true."

    def _comparison_warnings(self) -> list[str]:
        if self.comparison is None:
            return []
        shown = {row.method for row in self.comparison}
        absent = [name for name in _methods_for(self.loss == "zero-one") if name not in shown]
        return [
            "Each row holds for a method chosen in advance. The best of several rows need not hold.",
            *(
                f"Method {name} has no row here. Asked for alone, it gives its limits or says why not."
                for name in absent
            ),
        ]
