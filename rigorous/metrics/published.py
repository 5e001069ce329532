"""An accuracy or an error as a leaderboard prints it."""

from dataclasses import replace
from functools import cache

from ..intervals.estimate import Estimate
from ..intervals.published import Rounded
from ..scores import Column
from .mean import names_of_mean
from .metric import Metric


class Published(Metric):
    """A column has one outcome, which is a `Standing` of the leaderboard's reader."""

    def prepare(self) -> None:
        self.higher_is_better = self.scores.higher_is_better if self.name == "mean" else self.name == "accuracy"
        self.name, self.quantity = names_of_mean(self.scores.zero_one, self.higher_is_better)
        if not self.scores.zero_one:  # this method needs only the mean, and its limits rise with that
            self.how = replace(self.how, name="convex-order")
        self._rounded = cache(Rounded)  # many models may have one figure

    def of_group(self, column: Column) -> Estimate:
        m, right, accuracy, _ = column.outcomes[0]
        if self.higher_is_better:
            return self._rounded(accuracy, right, m, self.how)
        return self._rounded(1 - accuracy, range(m - right[-1], m - right[0] + 1), m, self.how)
