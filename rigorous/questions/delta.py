"""The least δ for given m and ε."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, overload

from .. import caps, inputs
from ..arithmetic.enclosure import Enclosure
from ..bounded.brackets import delta_bracket, grid_delta
from ..bounded.enumeration import Grid, grid_bracket
from ..certificates.evidence import delta_evidence
from ..errors import InputError
from ..formats.plots import canvas
from ..formats.plots import failure as failure_plot
from ..formats.report import Report
from ..formats.wording import assumptions, every_p, failure, probability_of, value_of, value_that_holds
from ..holdout.statement import Statement, meets_convexity_condition
from ..holdout.worst_case import supremum
from ..inputs import Loss, Number, exact_text
from ..parallel import Progress, Workers, check_workers
from . import planning
from .planning import Bounded, BracketResult, Exact, ExactResult, Method, StatementOptions, ZeroOne

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class DeltaResult(ExactResult):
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
        notes = [] if capped else [planning.whether_it_holds("supremum", "δ", delta, self.holds)]
        if delta.exact != 0 and not capped:
            where = "at" if self.inclusive else "next to" if self.holds else "at or next to"
            notes.append(f"The worst case is {where} {value_of('p', self.p)}.")
        return Report(
            headline=value_of("δ", delta),
            claim=claim,
            assumptions=assumptions(self.loss, self.models),
            notes=notes + planning.percent_note(self.epsilon),
            values=_values(self, self.holds and not capped),
        )

    def certificate(self) -> dict[str, Any]:
        evidence = partial(delta_evidence, self.m, self.epsilon, delta=self.delta, p=self.p)
        return self._certificate("delta", ("m", "epsilon"), ("delta", "p"), self.m, evidence)

    def _figure(self) -> "canvas.Figure":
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

    _KIND = "delta"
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
        notes = [planning.AS_ZERO_ONE] if self.closed and self.method != "paper" else []
        if self.laws is not None:
            notes.append(f"The grid with $k = {self.k}$ and $l = {self.l}$ holds ${self.laws}$ laws.")
        return Report(
            headline=value_of("δ", delta) if self.closed else f"$δ ≤ {bound}$; the least $δ$ is in ${delta}$",
            claim=claim,
            assumptions=assumptions(self.loss, self.models),
            warnings=[] if self.closed else [self._gap()],
            notes=notes + self._method_notes(self.closed),
            values=_values(self, self.holds and (delta.upper < 1 or self.models == 1)),
        )


def _values(result: DeltaResult | DeltaBracket, holds: bool | None) -> dict[str, str]:
    """The macros. There is none for δ where even δ = 1 may fail."""
    values = {"M": str(result.m), "Epsilon": exact_text(result.epsilon)}
    if result.delta.upper == 1 and not holds:
        return values
    return {"Delta": value_that_holds(result.delta, holds), **values}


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
@planning.with_shared_docs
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
    chosen = planning.method_for(statement, method, has_grid=k is not None and l is not None)
    if chosen != "paper" and (k is not None or l is not None):
        raise InputError("k and l belong to the method paper, for bounded loss")
    echoed = {"m": m, "epsilon": epsilon, "digits": digits, **statement.options()}
    if chosen == "exact":
        delta, p, holds = supremum(m, epsilon, statement, digits)
        convex = meets_convexity_condition(m, epsilon)
        return DeltaResult(
            delta=delta, p=Enclosure.of_rational(p, digits), holds=holds, convexity_condition=convex, **echoed
        )
    if chosen != "paper":
        ends = delta_bracket(m, epsilon, statement, digits, chosen)
    else:
        grid = Grid(inputs.count(k, "k", 1, caps.MAX_LAW_GRID), inputs.count(l, "l", 1, caps.MAX_LAW_GRID))
        low, high = grid_bracket(m, epsilon, grid, statement.sides, jobs, executor, progress)
        ends = grid_delta(low, high, statement, digits)
        echoed |= {"k": grid.k, "l": grid.l, "laws": grid.size()}
    return DeltaBracket(delta=ends.value, closed=ends.closed, holds=ends.holds, **echoed, method=chosen)
