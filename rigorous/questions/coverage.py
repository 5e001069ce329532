"""The worst coverage of a rule for confidence limits."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, TypeAlias

from .. import caps, inputs
from ..arithmetic.enclosure import Enclosure
from ..coverage import rules
from ..coverage.worst import enclosed_limits, worst_case_of
from ..errors import InputError
from ..formats.plots import canvas
from ..formats.plots import coverage as coverage_plot
from ..formats.report import Report, verbatim
from ..formats.result import Result
from ..formats.wording import assumptions, every_p, value_of
from ..holdout.statement import Statement
from ..inputs import Number, exact_text, quote
from ..readers.rule_limits import read_limits
from ..readers.source import Source

# A name, a file, or a function of (k, m) that gives (low, high) or an upper limit alone.
RuleLike: TypeAlias = Source | Callable[[int, int], Any]

_NAMES = (*rules.NORMAL_RULES, rules.CLOPPER_PEARSON)

_TITLES = {"wald": "Wald", "wilson": "Wilson", "agresti-coull": "Agresti–Coull", "clopper-pearson": "Clopper–Pearson"}


@dataclass(frozen=True, kw_only=True)
class CoverageResult(Result):
    """The worst coverage of a rule. The other attributes echo the arguments.

    Attributes:
        coverage: The infimum over p.
        p: Holds a true error whose coverage, or a limit of it, is within `coverage`.
        meets_confidence: Whether the coverage is at least 1 − δ for every p; None without a δ.
        warnings: A sentence for each doubt about a file that was read.
    """

    coverage: Enclosure
    p: Enclosure
    meets_confidence: bool | None = None
    m: int
    rule: str
    delta: Fraction | None = None
    sides: int
    error_range: tuple[Fraction, Fraction] | None = None
    digits: int
    method: str = "exact"
    encoding: str | None = None
    warnings: tuple[str, ...] = ()

    def _report(self) -> Report:
        bound = self.coverage.down()
        everywhere = every_p(Statement(error_range=self.error_range))
        # Another p may be worse by less than the last digit, so this one is offered as a witness alone.
        place = ("some " if self.p.exact is None else "") + value_of("p", self.p)
        notes = [f"The coverage is at most ${self.coverage.up()}$ at {place}, or in the limit next to it."]
        values = {"Coverage": bound, "M": str(self.m)}
        warnings = list(map(verbatim, self.warnings))
        if self.delta is not None:
            values["Delta"] = exact_text(self.delta)
            level = f"the stated confidence, $1 − {exact_text(self.delta)}$"
            if self.meets_confidence:
                notes.append(f"The coverage is never below {level}.")
            else:
                warnings.append(f"For some $p$ the coverage is below {level}.")
        if self.coverage.exact == 0 and self.error_range is None:
            notes.append("--error-range A B leaves out true errors that are known not to occur.")
        return Report(
            headline="worst coverage " + value_of("C", self.coverage),
            claim=f"With $m = {self.m}$, {_event(self)} with probability at least ${bound}$ for {everywhere}.",
            assumptions=assumptions(),
            warnings=warnings,
            notes=notes,
            values=values,
        )

    def _figure(self, rule: RuleLike | None = None) -> "canvas.Figure":
        is_named = not self.rule.startswith(("file", "function"))
        if is_named:
            rule = self.rule
        elif rule is None:
            raise InputError("to plot the coverage of a file or a function, give it again as rule")
        known = _rule(self.m, rule, self.delta, self.sides, self.encoding)
        if not is_named:  # or one rule's curve could be drawn under another's name and worst case
            coverage, p, _ = worst_case_of(known, self.delta, self.error_range, self.digits)
            if (coverage, p) != (self.coverage, self.p):
                raise InputError("this rule is not the one that gave the result: its worst case differs")
        drawn = enclosed_limits(known)
        return coverage_plot.draw(drawn, self.rule, self.sides, self.delta, self.error_range, self.coverage, self.p)


def _event(result: CoverageResult) -> str:
    if result.rule.startswith("ratio:"):
        return f"$p < {result.rule.removeprefix('ratio:')} · p̂$"
    kind = "interval" if result.sides == 2 else "upper limit"
    if result.rule in _TITLES and result.delta is not None:
        return f"the {_TITLES[result.rule]} {kind} for $δ = {exact_text(result.delta)}$ covers $p$"
    return f"the {kind} from the {verbatim(result.rule)} covers $p$"


def worst_coverage(
    m: Number,
    rule: RuleLike,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    sides: int = 2,
    error_range: tuple[Number, Number] | None = None,
    digits: Number = 12,
    encoding: str | None = None,
) -> CoverageResult:
    """Enclose the infimum, over every true error p, of the probability that a rule's limits hold p.

    Args:
        m: The number of test examples.
        rule: "wald", "wilson", "agresti-coull", "clopper-pearson", "ratio:R" for p < R·p̂, a file with the columns k,
            low and high, or a function of (k, m) that returns (low, high) or an upper limit alone.
        delta: The δ that the rule promises. For the first four rules the confidence is 95% by default.
        confidence: In place of `delta`: δ = 1 − confidence.
        sides: 2 for both limits, or 1 for the upper limit alone.
        error_range: A pair (A, B) in which p is known to lie.
        digits: How many significant digits to pin.
        encoding: The encoding of a file whose text is not Unicode, such as "cp1252".

    Returns:
        A `CoverageResult`.

    Assumes:
        The test examples are i.i.d., their number is fixed in advance, and the models are chosen without them.

    Raises:
        InputError: An argument or the file is not valid, or is past a limit (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> worst_coverage(m=100, rule="wilson", delta=0.05).coverage.down(4)
        '0.8378'
        >>> worst_coverage(m=2, rule=lambda k, m: ((k - 1) / m, (k + 1) / m)).coverage
        Enclosure(3/4)
    """
    promises = delta is not None or confidence is not None or _plain_name(rule) in _NAMES
    risk = inputs.risk(delta, confidence) if promises else None
    span, digits = inputs.error_range(error_range), inputs.digit_count(digits)
    known = _rule(m, rule, risk, sides, encoding)
    coverage, p, meets = worst_case_of(known, risk, span, digits)
    return CoverageResult(
        coverage=coverage,
        p=p,
        meets_confidence=meets,
        m=known.m,
        rule=known.name,
        delta=risk,
        sides=known.sides,
        error_range=span,
        digits=digits,
        encoding=encoding,
    )


def _plain_name(rule: RuleLike) -> str:
    return rule.strip().lower().replace("_", "-").replace("–", "-") if isinstance(rule, str) else ""


def _rule(m: Number, rule: RuleLike, delta: Fraction | None, sides: int, encoding: str | None) -> rules.Rule:
    m, sides = inputs.count(m, "m", 1, caps.MAX_COVERAGE_M), inputs.choice(sides, "sides", (1, 2))
    if isinstance(rule, str):
        name = _plain_name(rule)
        if name in _NAMES and delta is not None:
            if name == rules.CLOPPER_PEARSON:
                return rules.ClopperPearson(m, sides, delta)
            return rules.Normal(name, m, sides, delta)
        if name.startswith("ratio:"):
            ratio = inputs.positive(rule.partition(":")[2], "the R of ratio:R")
            return rules.Ratio(f"ratio:{exact_text(ratio)}", m, ratio)
        if rule != "-" and not os.path.exists(rule):
            raise InputError(f"rule must be {', '.join(_NAMES)}, ratio:R or a file that exists, not {quote(rule)}")
    if callable(rule):
        name, (lows, highs) = f"function {getattr(rule, '__name__', type(rule).__name__)}", _called(rule, m)
    elif isinstance(rule, str | os.PathLike):
        name, (lows, highs) = f"file {os.fsdecode(rule)}", read_limits(rule, m, encoding)
    elif hasattr(rule, "read"):
        name, (lows, highs) = "file", read_limits(rule, m, encoding)
    else:
        raise InputError(f"rule must be a name, a file or a function of (k, m), not {quote(rule)}")
    return rules.Listed(name, lows if sides == 2 else None, highs)


def _called(rule: Callable[[int, int], Any], m: int) -> tuple[list[Fraction] | None, list[Fraction]]:
    try:
        inspect.signature(rule).bind(0, 1)
    except TypeError:
        raise InputError("the rule must be a function of two arguments: the count of errors k, and m") from None
    except ValueError:  # some built-in functions have no signature to check
        pass
    entries = [_returned(rule(k, m), k) for k in range(m + 1)]
    if len({len(entry) for entry in entries}) > 1:
        raise InputError("the rule must return (low, high) for every count, or an upper limit alone for every count")
    return [entry[0] for entry in entries] if len(entries[0]) == 2 else None, [entry[-1] for entry in entries]


def _returned(value: Any, k: int) -> list[Fraction]:
    single = isinstance(value, str | Mapping) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0
    parts = [value] if single else list(islice(value, 3))
    if len(parts) not in (1, 2):
        raise InputError(f"the rule must return (low, high) or an upper limit, not {quote(value)} for the count {k}")
    found = [inputs.rational(part, f"the rule's limit for the count {k}") for part in parts]
    if found[0] > found[-1]:
        raise InputError(f"the rule's lower limit is above its upper limit for the count {k}")
    return found
