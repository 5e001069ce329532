"""The least δ for given m and ε."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, overload

from .. import inputs
from ..arithmetic.enclosure import Enclosure
from ..bounded.brackets import delta_bracket, grid_delta
from ..bounded.enumeration import grid_bracket
from ..certificates.assembly import assemble, claim_of
from ..certificates.bounded import bounded_certificate
from ..certificates.evidence import delta_evidence
from ..formats.plots import failure as failure_plot
from ..formats.report import Report
from ..formats.result import Result
from ..formats.wording import assumptions, delta_that_holds, every_p, failure, probability_of, value_of
from ..holdout.statement import Statement, meets_convexity_condition
from ..holdout.worst_case import supremum
from ..inputs import Loss, Number, exact_text
from ..parallel import Progress, Workers, check_workers
from .planning import (
    AS_ZERO_ONE,
    STATEMENT_KEYS,
    Bounded,
    BoundMethod,
    BracketResult,
    Exact,
    Method,
    StatementOptions,
    ZeroOne,
    certified_statement,
    percent_note,
    require_certifiable,
    whether_it_holds,
    with_shared_docs,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class DeltaResult(Statement, Result):
    """The exact worst case under 0-1 loss. The other attributes echo the arguments.

    Attributes:
        delta: The supremum over p of min(1, models · P(failure)).
        p: A true error at which, or next to which, the supremum is reached. There may be others.
        holds: Whether P(failure) < δ holds with δ equal to the supremum itself. Every larger δ holds.
        convexity_condition: Whether 1/(4ε²) + 1 ≤ m, which the paper's Lemma 3.3 asks for. No result depends on it.
    """

    delta: Enclosure
    p: Enclosure
    holds: bool
    m: int
    epsilon: Fraction
    digits: int
    convexity_condition: bool
    method: str = "exact"

    def _report(self) -> Report:
        delta, bound = self.delta, self.delta.up()
        probability = probability_of(self, self.epsilon)
        capped = delta.upper == 1 and self.models > 1
        if capped:
            event = failure(self, self.epsilon)
            claim = f"With $m = {self.m}$, the union bound gives no $δ$ below ${delta.down()}$ for ${event}$."
        else:
            relation = "<" if self.holds else "≤"
            claim = f"With $m = {self.m}$, ${probability} {relation} {bound}$ for {every_p(self)}."
        notes = [] if capped else [whether_it_holds("supremum", "δ", delta, self.holds)]
        if delta.exact != 0 and not capped:
            where = "at" if self.inclusive else "next to" if self.holds else "at or next to"
            notes.append(f"The worst case is {where} {value_of('p', self.p)}.")
        return Report(
            headline=value_of("δ", delta),
            claim=claim,
            assumptions=assumptions(self.loss, self.models),
            notes=notes + percent_note(self.epsilon),
            values={
                **delta_that_holds(delta, self.holds and not capped),
                "M": str(self.m),
                "Epsilon": exact_text(self.epsilon),
            },
        )

    def certificate(self) -> dict[str, Any]:
        statement = certified_statement(self, self.method, self.m)
        claim = claim_of("delta", self.to_dict(), ("m", "epsilon", *STATEMENT_KEYS, "delta", "p"))
        return assemble(claim, lambda: delta_evidence(self.m, self.epsilon, statement, self.delta, self.p))

    def _figure(self) -> "Figure":
        return failure_plot.draw(self.m, self.epsilon, self, self.delta, self.p)


@dataclass(frozen=True, kw_only=True)
class DeltaBracket(BracketResult):
    """The least δ, between a loss that reaches the lower end and a proof of the upper end.

    The other attributes echo the arguments.

    Attributes:
        delta: The bracket. Its upper end is safe.
        closed: Whether the ends differ by rounding alone.
        holds: Whether δ equal to the supremum itself holds; None where that is not known.
        laws: For the method "paper", how many laws its grid has.
    """

    delta: Enclosure
    closed: bool
    holds: bool | None
    m: int
    epsilon: Fraction
    digits: int
    k: int | None = None
    l: int | None = None  # noqa: E741 (the paper's name)
    laws: int | None = None

    def _report(self) -> Report:
        delta, bound = self.delta, self.delta.up()
        if delta.upper == 1:
            event = failure(self, self.epsilon)
            rounded = "" if delta.exact == 1 else ", to the digits shown"
            claim = f"With $m = {self.m}$, {self._source()} gives no $δ$ below 1 for ${event}${rounded}."
        else:
            relation = "<" if self.holds else "≤"
            probability = probability_of(self, self.epsilon)
            claim = f"With $m = {self.m}$, ${probability} {relation} {bound}$ for {self._every_law()}."
        notes = [AS_ZERO_ONE] if self.closed and self.method != "paper" else []
        if self.laws is not None:
            notes.append(f"The grid with $k = {self.k}$ and $l = {self.l}$ holds ${self.laws}$ laws.")
        return Report(
            headline=value_of("δ", delta) if self.closed else f"$δ ≤ {bound}$; the least $δ$ is in ${delta}$",
            claim=claim,
            assumptions=assumptions(self.loss, self.models),
            warnings=[] if self.closed else [self._gap()],
            notes=notes + self._method_notes(self.closed),
            values={
                **delta_that_holds(delta, self.holds and (delta.upper < 1 or self.models == 1)),
                "M": str(self.m),
                "Epsilon": exact_text(self.epsilon),
            },
        )

    def certificate(self) -> dict[str, Any]:
        require_certifiable(self.method)
        return bounded_certificate("delta", self.to_dict())


class _Options(StatementOptions, total=False):
    k: Number | None
    l: Number | None  # noqa: E741 (the paper's name)
    digits: Number
    jobs: Number | None
    executor: Workers | None
    progress: Progress | None


@overload
def least_delta(
    m: Number, epsilon: Number, *, loss: ZeroOne = ..., method: Exact = ..., **options: "Unpack[_Options]"
) -> DeltaResult: ...
@overload
def least_delta(
    m: Number, epsilon: Number, *, loss: Bounded, method: Method = ..., **options: "Unpack[_Options]"
) -> DeltaBracket: ...
@overload
def least_delta(
    m: Number, epsilon: Number, *, loss: Loss = ..., method: Method = ..., **options: "Unpack[_Options]"
) -> DeltaResult | DeltaBracket: ...
@with_shared_docs
def least_delta(
    m: Number,
    epsilon: Number,
    *,
    sides: int = 2,
    inclusive: bool = False,
    models: Number = 1,
    error_range: tuple[Number, Number] | None = None,
    loss: Loss = "zero-one",
    method: Method = None,
    k: Number | None = None,
    l: Number | None = None,  # noqa: E741 (the paper's name)
    digits: Number = 12,
    jobs: Number | None = 1,
    executor: Workers | None = None,
    progress: Progress | None = None,
) -> DeltaResult | DeltaBracket:
    """Enclose the supremum, over every true error p, of the probability of missing p by more than ε.

    Args:
        m: The number of test examples.
        epsilon: The margin ε: how far the observed error p̂ may be from the true error p.
        {statement}
            For a bounded loss, "paper" enumerates the laws of Jaworski's Theorem 5.2, on `jobs` processes.
        k: For the method "paper": the laws' values are multiples of 1/k.
        l: For the method "paper": their weights are multiples of 1/l.
        digits: How many significant digits to pin.
        {workers}

    Returns:
        A `DeltaResult` by the exact method, and otherwise a `DeltaBracket`.

    {assumes and raises}

    Example:
        >>> least_delta(m=1000, epsilon="0.05", sides=1).delta
        Enclosure([0.000869349385566, 0.000869349385567])
    """
    statement = Statement.parse(sides, inclusive, models, loss, error_range)
    m, epsilon, digits = inputs.count(m, "m"), inputs.positive(epsilon, "epsilon"), inputs.digit_count(digits)
    check_workers(jobs, executor)
    bound = BoundMethod.parse(statement, method, k, l)
    echoed = {"m": m, "epsilon": epsilon, "digits": digits, **statement.options()}
    if bound is None:
        delta, p, holds = supremum(m, epsilon, statement, digits)
        convex = meets_convexity_condition(m, epsilon)
        return DeltaResult(
            delta=delta, p=Enclosure.of_rational(p, digits), holds=holds, convexity_condition=convex, **echoed
        )
    if bound.grid is None:
        ends = delta_bracket(m, epsilon, statement, digits, bound.method)
    else:
        low, high = grid_bracket(m, epsilon, bound.grid, statement.sides, jobs, executor, progress)
        ends = grid_delta(low, high, statement, digits)
        echoed |= {"k": bound.grid.k, "l": bound.grid.l, "laws": bound.grid.size()}
    return DeltaBracket(delta=ends.value, closed=ends.closed, holds=ends.holds, **echoed, method=bound.method)
