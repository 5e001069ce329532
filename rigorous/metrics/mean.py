"""The plain mean of losses or scores; on 0-1 results, the error or the accuracy (proofs/paired_difference.py)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from ..errors import InputError
from ..intervals.estimate import Estimate
from ..scores import Column
from .metric import Groups
from .per_example import PerExample


class PlainMean(PerExample):
    kind = "value"
    options = (*PerExample.options, "population")

    def prepare(self) -> None:
        scores, stated = self.scores, self.scores.higher_is_better
        self.span, self.zero_one, self.percent = scores.span, scores.zero_one, scores.right_or_wrong
        if self.name != "mean" and not scores.right_or_wrong:
            raise InputError(f"{self.name} is for results that are 0 or 1; without `metric` you get their mean")
        self.higher_is_better = stated if self.name == "mean" else self.name == "accuracy"
        self._is_turned = stated not in (None, self.higher_is_better)
        self.name, self.quantity = names_of_mean(scores.right_or_wrong, self.higher_is_better)

    def values(self, column: Column) -> Column:
        if not self._is_turned:
            return column
        return replace(column, outcomes=[column.denominator - value for value in column.outcomes])

    def differences(self, models: Sequence[Groups]) -> Callable[[int, int], Estimate]:
        """0-1 results are held as the bits of an integer, so that a pair is counted in a few steps."""
        some, general = models[0][0], super().differences
        if not self.zero_one or len(models[0]) > 1 or some.counts or some.clusters:
            return general(models)
        bits = [int("".join("1" if x else "0" for x in self.values(column).outcomes), 2) for (column,) in models]

        @cache
        def of_counts(above: int, below: int) -> Estimate:
            tally = [Column([1, -1, 0], counts=[above, below, some.m - above - below])]
            return self._mean(tally, tally, (-self.span[1], self.span[1]), False)

        return lambda i, j: of_counts((bits[i] & ~bits[j]).bit_count(), (bits[j] & ~bits[i]).bit_count())


def names_of_mean(right_or_wrong: bool, higher_is_better: bool | None) -> tuple[str, str]:
    """The metric's name, and its name in a sentence."""
    if higher_is_better is None:
        return "mean", "mean"
    if right_or_wrong:
        return ("accuracy", "accuracy") if higher_is_better else ("error", "error")
    return "mean", "mean score" if higher_is_better else "mean loss"
