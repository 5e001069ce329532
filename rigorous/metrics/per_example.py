"""Metrics that are the mean of one bounded value for each example (proofs/metric_limits.py).

All of them have a paired difference, limits for clusters, and sharp limits for an average over groups.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import sub
from typing import ClassVar

from ..errors import InputError
from ..intervals.betting import WeightedMean
from ..intervals.combined import Sum, Unknown
from ..intervals.estimate import Estimate, Span
from ..intervals.mean import Mean
from ..intervals.sample import Sample
from ..intervals.splits import TwoSamples
from ..scores import Column
from .metric import Groups, Metric, size_of


class PerExample(Metric):
    """A subclass gives `values`, and `span` for where they lie."""

    options: ClassVar[tuple[str, ...]] = ("method", "anytime", "cluster_column")
    paired = True
    span: Span
    zero_one = False  # the values can only be 0 or 1

    def values(self, column: Column) -> Column:
        """The same entries, each with its value as its outcome."""
        return column

    def classes(self, column: Column) -> Sequence[Hashable] | None:
        """If the figure is an average over classes: each entry's class, or None to leave it out.

        A class must not depend on the model.
        """
        return None

    def of_group(self, column: Column) -> Estimate:
        return self.estimate([column])

    def estimate(self, groups: Groups) -> Estimate:
        return self._mean(groups, list(map(self.values, groups)), self.span, self.zero_one)

    def difference(self, first: Groups, second: Groups) -> Estimate:
        return self.differences([first, second])(0, 1)

    def differences(self, models: Sequence[Groups]) -> Callable[[int, int], Estimate]:
        values, width = [list(map(self.values, groups)) for groups in models], self.span[1] - self.span[0]
        return lambda i, j: self._mean(models[i], list(map(_less, values[i], values[j])), (-width, width), False)

    def _mean(self, groups: Groups, values: Groups, span: Span, zero_one: bool) -> Estimate:
        if len(groups) > 1 and groups[0].across is not None:  # the groups may depend on each other
            if self.classes(groups[0]) is None and (merged := _by_example(values)):
                return self._mean([merged], [merged], span, False)
            each = (self._mean([column], [own], span, zero_one) for column, own in zip(groups, values, strict=True))
            return Sum([(Fraction(1, len(groups)), estimate) for estimate in each], size_of(groups))
        parts: list[tuple[Fraction, Column]] = []
        for column, own in zip(groups, values, strict=True):
            classes = _by_class(own, self.classes(column))
            parts += [(Fraction(1, len(groups) * len(classes)), part) for part in classes]
        seen = [(weight, part) for weight, part in parts if part.m]
        if not seen:
            return Unknown(span)
        if len(parts) == 1 and values[0].clusters is None:
            return Mean(_by_cluster_size(parts[0][1], span)[1], self.how, zero_one)
        if not self.how.is_default or self.how.own_method:
            what = "clusters" if values[0].clusters else "an average over groups"
            raise InputError(f"there is no proved method for {what} with `{self.how.own_method or 'method'}`")

        # Within a part, the examples are i.i.d., and so are the clusters of one size.
        samples = [(w * size / part.m, own) for w, part in seen for size, own in _by_cluster_size(part, span).items()]
        if len(samples) == len(seen) == len(parts) <= 2:
            means = [(weight * sample.m, Mean(sample, self.how)) for weight, sample in samples]
            return means[0][1] if len(means) == 1 else TwoSamples(means)
        return WeightedMean(samples, size_of(groups))


def _less(first: Column, second: Column) -> Column:
    return replace(first, outcomes=list(map(sub, first.outcomes, second.outcomes)))


def _by_example(groups: Groups) -> Column | None:
    """Each example's mean over the groups, if every group has every example once."""
    by_key = [dict(zip(column.across or (), column.outcomes, strict=True)) for column in groups]
    for column, own in zip(groups, by_key, strict=True):
        if own.keys() != by_key[0].keys() or len(own) != column.m or column.counts or column.clusters:
            return None
    return Column([sum(own[key] for own in by_key) for key in by_key[0]], groups[0].denominator * len(groups))


def _by_class(values: Column, classes: Sequence[Hashable] | None) -> list[Column]:
    if classes is None:
        return [values]
    tallies = defaultdict[Hashable, dict[int, int]](dict)
    for (name, value), count in values.tally(zip(classes, values.outcomes, strict=True)).items():
        if name is not None:
            tallies[name][value] = count
    return [Column(list(own), values.denominator, list(own.values())) for own in tallies.values()] or [Column([])]


def _by_cluster_size(values: Column, span: Span) -> dict[int, Sample]:
    """The means of the clusters of each size. Without clusters, each example is one."""
    if values.clusters is None:
        return {1: Sample(values.tally(values.outcomes), values.denominator, span)}
    sizes, totals = Counter[str](), Counter[str]()
    for (cluster, value), count in values.tally(zip(values.clusters, values.outcomes, strict=True)).items():
        sizes[cluster] += count
        totals[cluster] += count * value
    tallies = defaultdict[int, Counter[int]](Counter)
    for cluster, size in sizes.items():
        tallies[size][totals[cluster]] += 1
    return {size: Sample(tally, size * values.denominator, span) for size, tally in tallies.items()}
