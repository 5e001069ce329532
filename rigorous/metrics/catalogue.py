"""The metrics by name."""

import re

from ..errors import InputError
from ..inputs import quote
from .auc import RocAuc
from .labels import F1, BalancedAccuracy, MacroF1, Precision, Recall
from .mean import PlainMean
from .metric import Metric
from .reals import MeanAbsoluteError, MedianValue, RootMeanSquaredError
from .tries import Passes

METRICS: dict[str, type[Metric]] = {
    "mean": PlainMean,
    "accuracy": PlainMean,
    "error": PlainMean,
    "precision": Precision,
    "recall": Recall,
    "f1": F1,
    "macro-f1": MacroF1,
    "balanced-accuracy": BalancedAccuracy,
    "auc": RocAuc,
    "mae": MeanAbsoluteError,
    "rmse": RootMeanSquaredError,
    "median": MedianValue,
    "pass@K": Passes,
    "pass^K": Passes,
}


def named(given: object) -> tuple[str, type[Metric]]:
    """The metric's own spelling, and its class."""
    name = re.sub("[ _]", "-", str(given).strip().lower())
    if found := METRICS.get(re.sub(r"(?<=^pass[@^])[0-9]+$", "K", name)):
        return name, found
    raise InputError(f"`metric` must be one of {', '.join(METRICS)}, not {quote(given)}")
