"""An accuracy or an error as a leaderboard prints it."""

from functools import cache

from ..intervals.estimate import Estimate
from ..intervals.mean import Method
from ..intervals.published import Rounded
from ..scores import Column, Scores
from .mean import names_of_mean
from .metric import Metric


class Published(Metric):
    """A column has one outcome: m, the counts of right answers that the figure allows, and the accuracy."""

    def __init__(self, scores: Scores, how: Method) -> None:
        super().__init__(scores, how)
        self.higher_is_better = scores.higher_is_better
        self.name, self.quantity = names_of_mean(True, scores.higher_is_better)
        self._rounded = cache(Rounded)  # many models may have one figure

    def estimate(self, column: Column) -> Estimate:
        m, right, accuracy = column.outcomes[0]
        if self.higher_is_better:
            return self._rounded(accuracy, right, m, self.how)
        return self._rounded(1 - accuracy, range(m - right[-1], m - right[0] + 1), m, self.how)
