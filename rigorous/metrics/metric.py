"""What every metric does. A new one sets a few names and writes `estimate`; the rest follows from that."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

from ..intervals.combined import Sum
from ..intervals.estimate import UNIT, Estimate, Span
from ..intervals.mean import Method
from ..scores import Column, Kind, Scores


class Metric(ABC):
    """A figure for a model, such as its accuracy, on the population from which the test examples were drawn.

    Attributes:
        kind: What it needs to know of each example.
        name: As `metric` takes it.
        quantity: Its name in a sentence.
        span: Where it lies.
        percent: Whether it is shown as a percentage.
        higher_is_better: None if nobody has said.
    """

    kind: ClassVar[Kind]
    name: str
    quantity: str
    span: Span = UNIT
    percent: bool = True
    higher_is_better: bool | None = True

    def __init__(self, scores: Scores, how: Method) -> None:
        self.scores, self.how = scores, how

    @abstractmethod
    def estimate(self, column: Column) -> Estimate:
        """One model's true figure."""

    def difference(self, first: Column, second: Column) -> Estimate:
        """The first model's true figure less the second's, from the same examples in the same order.

        This goes through their separate intervals. A metric that can use the pairing does better.
        """
        estimates = self.estimate(first), self.estimate(second)
        return Sum.difference(*estimates, m=estimates[0].m)

    def differences(self, columns: Sequence[Column]) -> Callable[[int, int], Estimate]:
        """`difference` for any two of many models, by their places."""
        return lambda i, j: self.difference(columns[i], columns[j])
