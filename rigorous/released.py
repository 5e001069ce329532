"""Keeps stored pickles readable.

A pickle names each class by its module. New ones name `rigorous` itself, so a public class may move freely. Those of
0.1.0 name the modules below, in one of two layouts.
"""

import sys
from types import ModuleType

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
    for path, names in _ONCE_IN.items():
        module = sys.modules.setdefault(f"rigorous.{path}", ModuleType(f"rigorous.{path}"))
        vars(module).update({name: getattr(package, name) for name in names})
