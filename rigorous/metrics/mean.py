"""The plain mean of losses or scores; on 0-1 results, the error or the accuracy (proofs/paired_difference.py)."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import sub

from ..intervals.estimate import Estimate
from ..intervals.mean import Mean, Method
from ..intervals.sample import Sample
from ..scores import Column, Scores
from .metric import Metric


class PlainMean(Metric):
    kind = "value"

    def __init__(self, scores: Scores, how: Method) -> None:
        super().__init__(scores, how)
        self.span, self.percent, self.higher_is_better = scores.span, scores.zero_one, scores.higher_is_better
        self.name, self.quantity = names_of_mean(scores.zero_one, scores.higher_is_better)

    def estimate(self, column: Column) -> Estimate:
        sample = Sample(column.tally(column.outcomes), column.denominator, self.span)
        return Mean(sample, self.how, self.scores.zero_one)

    def difference(self, first: Column, second: Column) -> Estimate:
        return self._of_differences(first.tally(map(sub, first.outcomes, second.outcomes)), first.denominator)

    def _of_differences(self, counts: dict[int, int], denominator: int) -> Estimate:
        width = self.span[1] - self.span[0]
        return Mean(Sample.of(counts, denominator, (-width, width)), self.how)

    def differences(self, columns: Sequence[Column]) -> Callable[[int, int], Estimate]:
        """0-1 results are held as the bits of an integer, so that a pair is counted in a few steps."""
        if not self.scores.zero_one or columns[0].counts is not None:
            return super().differences(columns)
        bits = [int("".join("1" if value else "0" for value in column.outcomes), 2) for column in columns]

        @cache
        def of_counts(above: int, below: int) -> Estimate:
            return self._of_differences({1: above, -1: below, 0: columns[0].m - above - below}, 1)

        return lambda i, j: of_counts((bits[i] & ~bits[j]).bit_count(), (bits[j] & ~bits[i]).bit_count())


def names_of_mean(zero_one: bool, higher_is_better: bool | None) -> tuple[str, str]:
    """The metric's name, and its name in a sentence."""
    if higher_is_better is None:
        return "mean", "mean"
    if zero_one:
        return ("accuracy", "accuracy") if higher_is_better else ("error", "error")
    return "mean", "mean score" if higher_is_better else "mean loss"
