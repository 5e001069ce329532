"""Keeps stored pickles readable.

A pickle names each class by its module. New ones name `rigorous` itself, so a public class may move freely. Those of
0.1.0 name the modules below, in one of two layouts, and lack some fields that `_migrate` works out from the others.
"""

import sys
from types import ModuleType
from typing import Any

from .formats.basis import Basis
from .formats.results_table import Measure
from .intervals.estimate import UNIT, CertifiedClaim
from .intervals.mean import Mean, Method
from .intervals.sample import Sample
from .metrics.mean import names_of_mean

_ONCE_IN = {
    "arithmetic.errors": ("RigorousError", "InputError", "LimitError", "UndecidedError"),
    "arithmetic.result": ("Result",),
    "binomial.probability": ("TailResult",),
    "bounded.brackets": ("DeltaBracket", "SizeBracket", "EpsilonBracket", "BracketCell", "BracketTable"),
    "bounded.fourier_constants": ("Coefficients", "FourierResult"),
    "bounded.mean_tail": ("MeanTailResult",),
    "certificates.results": ("CheckResult",),
    "formats.standings": ("ModelCell", "RankRange"),
    "holdout.audit": ("Convention", "AuditResult"),
    "holdout.results": ("DeltaResult", "SizeResult", "EpsilonResult", "Cell", "SizeTable"),
    "holdout.witness": ("Witness",),
    "observed": (),  # a folder that is gone must be found before the modules that it held
    "observed.coverage": (),
    "observed.coverage.worst": ("CoverageResult",),
    "observed.methods": ("MethodLimits",),
    "observed.results": ("ErrorBound", "ColumnLimits", "MeanBound", "DemonstrationSize"),
    "paper.brackets": ("PaperEpsilonResult",),
    "paper.verdicts": ("Verification",),
}


def keep_pickles_readable(package: ModuleType) -> None:
    """Call it last in the package's start-up: by then each of these modules that still exists is loaded."""
    for name in package.__all__:
        if isinstance(value := getattr(package, name), type):
            value.__module__ = package.__name__
    Basis.__setstate__ = _migrate  # type: ignore[attr-defined]
    for path, names in _ONCE_IN.items():
        module = sys.modules.setdefault(f"rigorous.{path}", ModuleType(f"rigorous.{path}"))
        vars(module).update({name: getattr(package, name) for name in names})


def _migrate(result: Basis, fields: dict[str, Any]) -> None:
    if "metric" not in fields:
        is_score = fields.get("correct") is not None or fields.get("accuracy") is not None
        fields = {"sides": 2, "range": UNIT, "higher_is_better": is_score, **fields}
        zero_one = fields["loss"] == "zero-one"
        metric, quantity = names_of_mean(zero_one, fields["higher_is_better"])
        shown = None if fields["digits"] == 12 else fields["digits"]
        added = {"metric": metric, "quantity": quantity, "percent": zero_one, "_shown_digits": shown}
        if "cells" in fields:
            method = "exact" if zero_one else "gaffke"
            measure = Measure(
                metric, fields["quantity"], zero_one, fields["higher_is_better"], method, fields["paired"]
            )
            added["measures"] = (measure,)
        fields = {**added, "_claims": tuple(_claims_of(fields)), **fields}
    vars(result).update(fields)


def _claims_of(old: dict[str, Any]) -> list[CertifiedClaim]:
    """What the certificate of a result of 0.1.0 held."""
    if "cells" in old:
        return []
    how = Method(old["method"], old["sides"], old.get("looks"), bool(old.get("anytime")), old.get("population"))
    budget, (least, most) = how.budget(old["delta"]), old["range"]
    if "difference" in old:
        budget, least, most = budget.for_a_pair(old["models"]), least - most, most - least
    else:
        budget = budget.among(old["models"])
    if old.get("values"):
        mean = Mean(Sample.of_values(dict(zip(old["values"], old["counts"], strict=True)), (least, most)), how)
    elif "errors" in old:
        mean = Mean(
            Sample.of_count(old["m"] - old["errors"] if old["higher_is_better"] else old["errors"], old["m"]), how, True
        )
    elif "mean" in old and old["loss"] == "zero-one":
        mean = Mean(Sample.of_count(int(old["mean"].exact * old["m"]), old["m"]), how, True)
    else:
        return []
    return [claim | {"is_score": old["higher_is_better"]} for claim in mean.claims(old["low"], old["high"], budget)]
