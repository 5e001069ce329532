"""Provably correct hold-out validation bounds. The public API is `__all__` and the command line.

Every number that a function takes is exact: a `str` such as "0.05", "5%" or "1/20", an `int`, a `Fraction`, a
`Decimal`, or a float, which means the decimal that it prints as.
"""

import importlib
import sys
from typing import TYPE_CHECKING

from . import startup  # it must act before anything slow is loaded
from .version import __version__

# The command loads only what it runs. A program gets everything at once, which its stored pickles may need.
if startup.loads_everything:
    from .arithmetic.enclosure import Enclosure
    from .errors import InputError, LimitError, RigorousError, UndecidedError
    from .formats.basis import Basis
    from .formats.result import Result
    from .formats.results_table import Measure, ModelCell, RankRange
    from .holdout.audit import AuditedCell
    from .holdout.sizes import Cell
    from .holdout.worst_case import Witness
    from .paper.verdicts import Claim, Evidence
    from .plans.audit import AuditedLimits, AuditedPlan
    from .questions.audit import AuditResult, Convention, audit_table
    from .questions.bound import ErrorBound, error_bound
    from .questions.check import CheckResult, check_certificate
    from .questions.compare import Comparison, compare_models
    from .questions.coverage import CoverageResult, worst_coverage
    from .questions.delta import DeltaBracket, DeltaResult, least_delta
    from .questions.demonstrate import DemonstrationSize, demonstration_size
    from .questions.epsilon import EpsilonBracket, EpsilonResult, PaperEpsilonResult, least_epsilon
    from .questions.fourier import Coefficients, FourierResult, fourier_constants
    from .questions.handbook_audit import HandbookAudit
    from .questions.limit_table import LimitCell, LimitTable, limit_table
    from .questions.mean_bound import ColumnLimits, MeanBound, mean_bound
    from .questions.mean_tail import MeanTailResult, mean_tail
    from .questions.one_model import MethodLimits
    from .questions.plan_table import PlanCell, PlanTable, plan_table
    from .questions.plot import plot
    from .questions.power import PowerDifference, PowerResult, PowerSize, comparison_power
    from .questions.referee import PrintedCell, RefereeResult, TableClaim, referee_table
    from .questions.results import ResultsTable, results_table
    from .questions.size import SizeBracket, SizeResult, sample_size
    from .questions.table import BracketCell, BracketTable, SizeTable, size_table
    from .questions.tail import TailResult, binomial_tail
    from .questions.verify import Verification, verify_paper
    from .released import keep_pickles_readable

__all__ = [
    "AuditResult",
    "AuditedCell",
    "AuditedLimits",
    "AuditedPlan",
    "Basis",
    "BracketCell",
    "BracketTable",
    "Cell",
    "CheckResult",
    "Claim",
    "Coefficients",
    "ColumnLimits",
    "Comparison",
    "Convention",
    "CoverageResult",
    "DeltaBracket",
    "DeltaResult",
    "DemonstrationSize",
    "Enclosure",
    "EpsilonBracket",
    "EpsilonResult",
    "ErrorBound",
    "Evidence",
    "FourierResult",
    "HandbookAudit",
    "InputError",
    "LimitCell",
    "LimitError",
    "LimitTable",
    "MeanBound",
    "MeanTailResult",
    "Measure",
    "MethodLimits",
    "ModelCell",
    "PaperEpsilonResult",
    "PlanCell",
    "PlanTable",
    "PowerDifference",
    "PowerResult",
    "PowerSize",
    "PrintedCell",
    "RankRange",
    "RefereeResult",
    "Result",
    "ResultsTable",
    "RigorousError",
    "SizeBracket",
    "SizeResult",
    "SizeTable",
    "TableClaim",
    "TailResult",
    "UndecidedError",
    "Verification",
    "Witness",
    "__version__",
    "audit_table",
    "binomial_tail",
    "check_certificate",
    "compare_models",
    "comparison_power",
    "demonstration_size",
    "error_bound",
    "fourier_constants",
    "least_delta",
    "least_epsilon",
    "limit_table",
    "mean_bound",
    "mean_tail",
    "plan_table",
    "plot",
    "referee_table",
    "results_table",
    "sample_size",
    "size_table",
    "verify_paper",
    "worst_coverage",
]

if startup.loads_everything:
    keep_pickles_readable(sys.modules[__name__])
elif not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The command too needs the public names, if a worker sends it a result that is pickled under one."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        startup.loads_everything = True
        return vars(importlib.reload(sys.modules[__name__]))[name]
