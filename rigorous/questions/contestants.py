"""Several models' results side by side, and how the difference between two of them can be bounded."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from ..errors import InputError
from ..intervals.combined import Sum
from ..intervals.estimate import Estimate
from ..intervals.splits import TwoSamples
from ..metrics.metric import Metric
from ..readers.pairing import aligned, can_pair, has_ids
from ..scores import Column, Group
from .reading import Request


@dataclass(frozen=True)
class Contestants:
    """`columns` has each model's groups. Their examples are the same, or independent, or nothing is known."""

    metric: Metric
    names: list[str]
    columns: list[list[Column]]
    basis: Literal["paired", "worst pairing", "separate sets", "unknown"]

    def differences(self) -> Callable[[int, int], Estimate]:
        """The true figure of one model less that of another, by their places."""
        if self.basis in ("paired", "worst pairing"):
            return self.metric.differences(self.columns)
        if self.basis == "separate sets" and self.metric.how.anytime:
            raise InputError("there is no proved method for two independent test sets with `anytime`")
        estimate = cache(lambda model: self.metric.estimate(self.columns[model]))
        combine = TwoSamples if self.basis == "separate sets" else Sum
        return lambda i, j: combine([(Fraction(1), estimate(i)), (Fraction(-1), estimate(j))])


def line_up(
    metric: Metric, groups: Mapping[Group, Mapping[str, Column]], request: Request, required: bool = False
) -> Contestants:
    """Each group has the same models. Rows without ids are an error if pairing is `required`."""
    names, selection = list(next(iter(groups.values()))), request.selection
    as_read = [[columns[name] for columns in groups.values()] for name in names]
    if selection.groups_by_prediction:
        return Contestants(metric, names, as_read, "unknown")
    if selection.independent and not any(map(can_pair, groups.values())):
        # Each set may number its examples from the start, but any other id that two models share is one example.
        ids = [key for own in as_read for key in {key for column in own for key in column.ids or ()}]
        named = [key for key in ids if not key.isdigit()]
        return Contestants(metric, names, as_read, "separate sets" if len(set(named)) == len(named) else "unknown")
    if request.is_leaderboard or not (required or all(map(has_ids, groups.values()))):
        return Contestants(metric, names, as_read, "unknown")
    paired = [aligned(columns, group) for group, columns in groups.items()]
    return Contestants(metric, names, list(map(list, zip(*paired, strict=True))), "paired")
