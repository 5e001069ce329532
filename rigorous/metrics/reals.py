"""Metrics of real predictions: MAE, RMSE and the median (proofs/metric_limits.py)."""

from dataclasses import replace
from fractions import Fraction

from ..errors import InputError
from ..intervals.combined import Root
from ..intervals.estimate import Estimate
from ..intervals.quantile import Median
from ..scores import Column, Kind, Scores
from .metric import Metric
from .per_example import PerExample


def _errors(column: Column) -> Column:
    return replace(column, outcomes=[abs(true - given) for true, given in column.outcomes])


def _largest_error(name: str, scores: Scores) -> Fraction:
    if not scores.has_range:
        raise InputError(
            f"no limits on {name} hold unless the values are bounded; give the least and the greatest truth or "
            "prediction that is possible as `range=(A, B)`, or choose `metric='median'`, which needs none"
        )
    return scores.span[1] - scores.span[0]


class MeanAbsoluteError(PerExample):
    kind, quantity, percent, higher_is_better = "reals", "MAE", False, False
    estimates = "MAE is the expected distance between the truth and the prediction."

    def prepare(self) -> None:
        self.span = Fraction(0), _largest_error(self.name, self.scores)

    def values(self, column: Column) -> Column:
        return _errors(column)


class _MeanSquaredError(PerExample):
    def prepare(self) -> None:
        self.span = Fraction(0), _largest_error(self.name, self.scores) ** 2

    def values(self, column: Column) -> Column:
        return replace(column, outcomes=[(a - b) ** 2 for a, b in column.outcomes], denominator=column.denominator**2)


class RootMeanSquaredError(Metric):
    kind, options, quantity, percent, higher_is_better = "reals", PerExample.options, "RMSE", False, False
    estimates = "RMSE is the root of the expected square of the distance between the truth and the prediction."
    certified = "the mean squared error, whose root is the RMSE"

    def prepare(self) -> None:
        self.span = Fraction(0), _largest_error(self.name, self.scores)

    def of_group(self, column: Column) -> Estimate:
        return Root(_MeanSquaredError(self.name, self.scores, self.how).of_group(column))


class MedianValue(Metric):
    """Of a column of losses or scores, or of the distances between the truth and the prediction."""

    percent = False
    certified = "how many values lie beyond a limit on the median, in rising order"

    @classmethod
    def kind_for(cls, has_truth: bool) -> Kind:
        return "reals" if has_truth else "number"

    def prepare(self) -> None:
        scores, self._of_errors = self.scores, self.scores.kind == "reals"
        self.span = scores.span if scores.has_range else None
        if self._of_errors:
            self.span = self.span and (Fraction(0), self.span[1] - self.span[0])
        self.higher_is_better = False if self._of_errors else scores.higher_is_better
        self.quantity = "median absolute error" if self._of_errors else "median"
        self.estimates = "The median is a value with at least half of the population at it or on each side of it."

    def of_group(self, column: Column) -> Estimate:
        values = _errors(column) if self._of_errors else column
        return Median(values.tally(values.outcomes), values.denominator, self.span)
