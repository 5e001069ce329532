"""Metrics of predicted labels, as scikit-learn defines them (proofs/metric_limits.py).

A rate with no examples to count is observed as 0, and its limits are 0 and 1.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from ..errors import InputError
from ..inputs import quote
from ..intervals.combined import Mapped, Sum, Unknown
from ..intervals.estimate import UNIT, Estimate
from ..intervals.f1_difference import F1Difference
from ..intervals.mean import Mean, Method
from ..intervals.sample import Sample
from ..scores import Column
from .metric import Groups, Metric
from .per_example import PerExample

_RANDOM_CLASSES = ("The classes must occur as they do in the population, and not in shares that were chosen.",)


def rate(hits: int, trials: int, how: Method) -> Estimate:
    return Mean(Sample.of_count(hits, trials), how, zero_one=True) if trials else Unknown(UNIT)


def f1(both: int, either: int, how: Method) -> Estimate:
    """Of the examples that are positive in truth or by prediction, a share J is so in both, and F1 = 2J/(1 + J)."""
    return Mapped(rate(both, either, how), lambda share: 2 * share / (1 + share))


class OfPositives(Metric):
    """A metric of one class against the rest."""

    kind = "labels"
    options: ClassVar[tuple[str, ...]] = ("method", "anytime")

    def prepare(self) -> None:
        positive, outcomes = (
            self.scores.positive,
            (c.outcomes for own in self.scores.columns.values() for c in own.values()),
        )
        pairs = set[tuple[str, str]]().union(*outcomes)
        true, labels = {truth for truth, _ in pairs}, {label for pair in pairs for label in pair}
        shown = ", ".join(map(quote, sorted(true)[:5]))
        if positive not in labels and not {label.casefold() for label in labels} <= {"0", "0.0", "false", ""}:
            raise InputError(f"no label is {quote(positive)}; name the positive class with `positive`: {shown}")
        if len(true | {positive}) > 2 and not self.scores.positive_named:
            raise InputError(
                f"{self.name} is of one class, and there are {len(true)}; name it with `positive`, or take all with "
                "`metric='macro-f1'` or `metric='balanced-accuracy'`"
            )
        self.estimates = self.estimates.format(quote(positive))

    def signs(self, column: Column) -> Iterator[tuple[bool, bool]]:
        """Whether each entry is positive in truth, and by prediction. A missing prediction is the wrong one."""
        positive = self.scores.positive
        return ((true == positive, given == positive if given else true != positive) for true, given in column.outcomes)


class Precision(OfPositives):
    quantity, assumes = "precision", _RANDOM_CLASSES
    estimates = "Precision is the chance that an example which is predicted to be {} truly is."
    certified = "1 - precision: the errors among the predicted positives"

    def of_group(self, column: Column) -> Estimate:
        cells = column.tally(self.signs(column))
        return rate(cells[True, True], cells[True, True] + cells[False, True], self.how)


class Recall(OfPositives, PerExample):
    quantity, zero_one = "recall", True
    estimates = "Recall is the chance that an example which truly is {} is predicted to be."
    certified = "1 - recall: the errors among the positives"

    def values(self, column: Column) -> Column:
        return replace(column, outcomes=[int(given) for _, given in self.signs(column)])

    def classes(self, column: Column) -> Sequence[bool | None]:
        return [true or None for true, _ in self.signs(column)]


class F1(OfPositives):
    quantity, assumes, paired = "F1", _RANDOM_CLASSES, True
    estimates = "F1 is the harmonic mean of the true precision and recall of {}."
    certified = "1 - J, where F1 = 2J/(1 + J): FP + FN among TP + FP + FN"

    def of_group(self, column: Column) -> Estimate:
        cells = column.tally(self.signs(column))
        return f1(cells[True, True], column.m - cells[False, False], self.how)

    def difference(self, first: Groups, second: Groups) -> Estimate:
        if len(first) > 1 or self.how.anytime:
            return super().difference(first, second)
        signs = zip(self.signs(first[0]), self.signs(second[0]), strict=True)
        return F1Difference(first[0].tally((true, a, b) for (true, a), (_, b) in signs))


class MacroF1(Metric):
    kind, options, quantity = "labels", ("method", "anytime"), "macro-F1"
    estimates = "Macro-F1 is the mean of the classes' true F1 scores."
    certified = f"for one class, {F1.certified}"
    assumes = (*_RANDOM_CLASSES, "Each class must occur in the test set, in truth or as a prediction.")

    def of_group(self, column: Column) -> Estimate:
        both, either = Counter[str](), Counter[str]()
        for (true, given), count in column.tally(column.outcomes).items():
            either.update(dict.fromkeys({true, given or true}, count))
            both[true] += count if true == given else 0
        alike = Counter((both[label], either[label]) for label in either)
        # Classes with the same counts have the same limits, but each still takes its share of the risk.
        scores = {counts: f1(*counts, self.how) for counts in alike}
        return Sum([(Fraction(1, len(either)), scores[counts]) for counts in sorted(alike.elements())], column.m)


class BalancedAccuracy(PerExample):
    kind, options, quantity, zero_one = "labels", (), "balanced accuracy", True
    estimates = "Balanced accuracy is the mean of the true recalls of those classes that the test set has."

    def values(self, column: Column) -> Column:
        return replace(column, outcomes=[int(true == given) for true, given in column.outcomes])

    def classes(self, column: Column) -> Sequence[str]:
        return [true for true, _ in column.outcomes]
