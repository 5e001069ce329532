"""An accuracy or an error as a leaderboard prints it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from ..intervals.estimate import Estimate
from ..intervals.published import Rounded, WorstPairing
from ..scores import Column
from .mean import names_of_mean
from .metric import Metric


class Published(Metric):
    """A column has one outcome, which is a `PublishedScore` of the leaderboard's reader."""

    def prepare(self) -> None:
        self.higher_is_better = self.scores.higher_is_better if self.name == "mean" else self.name == "accuracy"
        self.name, self.quantity = names_of_mean(self.scores.zero_one, self.higher_is_better)
        if not self.scores.zero_one:  # this method needs only the mean, and its limits rise with that
            self.how = replace(self.how, name="convex-order")
        self._rounded = cache(Rounded)  # many models may have one figure

    def differences(self, columns: Sequence[Sequence[Column]]) -> Callable[[int, int], Estimate]:
        """In one group, on one test set."""
        rates = [self.of_group(column) for (column,) in columns]
        return lambda i, j: WorstPairing(rates[i], rates[j], not self.scores.zero_one)

    def of_group(self, column: Column) -> Rounded:
        m, right, accuracy, _ = column.outcomes[0]
        if self.higher_is_better:
            return self._rounded(accuracy, right, m, self.how)
        return self._rounded(1 - accuracy, range(m - right[-1], m - right[0] + 1), m, self.how)
