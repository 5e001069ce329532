"""The area under the ROC curve."""

from ..inputs import quote
from ..intervals.auc import Auc
from ..intervals.estimate import Estimate
from ..scores import Column
from .metric import Metric


class RocAuc(Metric):
    kind, quantity, percent = "ranking", "AUC", False

    def prepare(self) -> None:
        self.estimates = (
            f"AUC is the chance that an example of the class {quote(self.scores.positive)} gets a higher score than "
            "one of another, with a tie as one half."
        )

    def of_group(self, column: Column) -> Estimate:
        scores: dict[bool, dict[int, int]] = {True: {}, False: {}}
        for (is_positive, score), count in column.tally(column.outcomes).items():
            scores[is_positive][score] = count
        return Auc(scores[True], scores[False])
