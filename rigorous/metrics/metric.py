"""What every metric does. A new one sets a few names and writes `of_group`; the rest follows from that."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import ClassVar, TypeAlias

from ..errors import InputError
from ..intervals.combined import Sum
from ..intervals.estimate import UNIT, Estimate, Span
from ..intervals.mean import Method
from ..scores import Column, Kind, Scores

Groups: TypeAlias = Sequence[Column]  # one model's results: one column, or several whose figures are to be averaged


class Metric(ABC):
    """A figure for a model, such as its accuracy, on the population from which the test examples were drawn.

    Attributes:
        kind: What it needs to know of each example.
        options: Those of `method`, `anytime`, `population` and `cluster_column` with which its limits are proved.
        paired: Whether its `difference` uses that two models met the same examples.
        name: As `metric` takes it.
        quantity: Its name in a sentence.
        estimates, assumes: Sentences on what it is, and on what its limits need besides i.i.d. examples.
        certified: What the claims of its certificate are about, if not the figure itself.
        span: Where it lies, or None if it has no bounds.
        percent: Whether it is shown as a percentage.
        higher_is_better: None if nobody has said.
    """

    kind: ClassVar[Kind]
    options: ClassVar[tuple[str, ...]] = ()
    paired: bool = False
    quantity: str
    estimates: str = ""
    assumes: tuple[str, ...] = ()
    certified: str = ""
    span: Span | None = UNIT
    percent: bool = True
    higher_is_better: bool | None = True

    def __init__(self, name: str, scores: Scores, how: Method) -> None:
        self.name, self.scores, self.how = name, scores, how
        used = {"method": not how.is_default, "anytime": how.anytime, "population": how.population}
        for option, given in {**used, "cluster_column": scores.cluster_column}.items():
            if given and option not in self.options:
                raise InputError(f"there is no proved method for {name} with `{option}`")
        if how.anytime and scores.average:  # a group that turned up later would change what is estimated
            raise InputError("there is no proved method for an average over groups with `anytime`")
        self.prepare()

    @classmethod
    def kind_for(cls, has_truth: bool) -> Kind:
        return cls.kind

    def prepare(self) -> None:  # noqa: B027
        """Set the attributes that depend on what was read, and refuse what does not suit."""

    @abstractmethod
    def of_group(self, column: Column) -> Estimate:
        """One model's true figure in one group."""

    def estimate(self, groups: Groups) -> Estimate:
        """One model's true figure, averaged over its groups with equal weights."""
        if len(groups) == 1:
            return self.of_group(groups[0])
        return Sum([(Fraction(1, len(groups)), self.of_group(column)) for column in groups], size_of(groups))

    def difference(self, first: Groups, second: Groups) -> Estimate:
        """The first model's true figure less the second's, from the same examples in the same order.

        This goes through their separate intervals. A `paired` metric does better.
        """
        return Sum([(Fraction(1), self.estimate(first)), (Fraction(-1), self.estimate(second))])

    def differences(self, models: Sequence[Groups]) -> Callable[[int, int], Estimate]:
        """`difference` for any two of many models, by their places."""
        return lambda i, j: self.difference(models[i], models[j])


def size_of(groups: Groups) -> int:
    return sum(column.m for column in groups)
