"""The least ε for given m and δ."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, overload

from .. import caps, inputs
from ..arithmetic.enclosure import Enclosure
from ..bounded.brackets import epsilon_bracket
from ..certificates.evidence import epsilon_evidence
from ..errors import InputError, LimitError
from ..formats.report import Report
from ..formats.wording import assumptions, every_p, probability_of, value_of, value_that_holds
from ..holdout.infimum import infimum
from ..holdout.statement import Statement
from ..inputs import Loss, Number, exact_text
from ..paper.brackets import repaired_bracket
from . import planning
from .planning import Bounded, BracketResult, Exact, ExactResult, Method, Risk, StatementOptions, ZeroOne

if TYPE_CHECKING:
    from typing_extensions import Unpack

_THEOREMS = {(1, False): "4.1", (1, True): "4.2", (2, False): "4.3", (2, True): "4.4"}
_DEFAULT_GRID = 1000


@dataclass(frozen=True, kw_only=True)
class EpsilonResult(ExactResult):
    """The exact least margin under 0-1 loss. The other attributes echo the arguments.

    Attributes:
        epsilon: The infimum of the ε that hold.
        holds: Whether the infimum itself holds. Every larger ε does.
    """

    epsilon: Enclosure
    holds: bool
    m: int
    delta: Fraction
    digits: int
    method: str = "exact"

    def _report(self) -> Report:
        note = planning.whether_it_holds("infimum", "ε", self.epsilon, self.holds)
        return _report_of(self, every_p(self), self.holds, [note])

    def certificate(self) -> dict[str, Any]:
        evidence = partial(epsilon_evidence, self.m, self.delta, epsilon=self.epsilon)
        return self._certificate("epsilon", ("m", "delta"), ("epsilon",), self.m, evidence)


@dataclass(frozen=True, kw_only=True)
class PaperEpsilonResult(EpsilonResult):
    """The least margin between the bounds of the paper's section 4. The other attributes echo the arguments.

    Attributes:
        epsilon: As wide as the theorem's bracket, whatever `digits` is. Its upper end holds.
        bracket: The same two ends, exactly.
        theorem: The number of the paper's theorem.
        repaired: Whether the printed lower bound is false, so that the one here is 1/m less.
    """

    bracket: tuple[Fraction, Fraction]
    grid: int
    theorem: str
    repaired: bool
    method: str = "paper"

    def _report(self) -> Report:
        bound, floor = self.epsilon.up(), self.epsilon.down()
        holds = f"${probability_of(self, bound)} < {exact_text(self.delta)}$ for {every_p(self)}"
        repair = (
            f"The lower bound of Theorem {self.theorem} is false as printed. The one given here is repaired: "
            "it is smaller by $1/m$. The upper bound is the printed one."
        )
        notes = [
            f"These are the bounds of the paper's Theorem {self.theorem}, with $p$ in steps of at most 1/{self.grid}."
        ]
        if self.sides == 2:
            notes.append("A finer grid does not raise the lower bound, so the bracket need not close.")
        return Report(
            headline=value_of("ε", self.epsilon),
            claim=f"With $m = {self.m}$, {holds}, and this is false for every $ε < {floor}$.",
            assumptions=assumptions(self.loss, self.models),
            warnings=[repair] if self.repaired else [],
            notes=[planning.confidence_note(self.delta), *notes, "The default method pins every digit."],
            values={"Epsilon": bound, "M": str(self.m), "Delta": exact_text(self.delta)},
        )


@dataclass(frozen=True, kw_only=True)
class EpsilonBracket(BracketResult):
    """The least margin, between a loss that needs the lower end and a proof of the upper end. The other attributes echo
    the arguments.

    Attributes:
        epsilon: The bracket. Every ε above it holds.
        closed: Whether the ends differ by rounding alone.
        holds: Whether the infimum itself holds; None where that is not known.
    """

    _KIND = "epsilon"
    epsilon: Enclosure
    closed: bool
    holds: bool | None
    m: int
    delta: Fraction
    digits: int

    def _report(self) -> Report:
        holds = self.holds or self.method == "hoeffding" or not self.inclusive
        notes = self._method_notes(self.closed)
        if self.closed:
            return _report_of(self, self._every_law(), holds, [planning.AS_ZERO_ONE, *notes])
        headline = f"$ε ≤ {_upper_end(self.epsilon)}$; the least $ε$ is in ${self.epsilon}$"
        return replace(_report_of(self, self._every_law(), holds, notes), headline=headline, warnings=[self._gap()])


def _upper_end(epsilon: Enclosure) -> str:
    return epsilon.up() if epsilon.exact is None else exact_text(epsilon.exact)


def _report_of(result: EpsilonResult | EpsilonBracket, everywhere: str, holds: bool, notes: list[str]) -> Report:
    """`holds` says whether the upper end itself does."""
    bound, delta = _upper_end(result.epsilon), exact_text(result.delta)
    below = f"< {delta}$ for {everywhere}"
    if holds:
        claim = f"With $m = {result.m}$, ${probability_of(result, bound)} {below}."
    else:
        claim = f"With $m = {result.m}$ and any $ε > {bound}$, ${probability_of(result, 'ε')} {below}."
        bound = value_that_holds(result.epsilon, False)
    return Report(
        headline=value_of("ε", result.epsilon),
        claim=claim,
        assumptions=assumptions(result.loss, result.models),
        notes=[planning.confidence_note(result.delta), *notes],
        values={"Epsilon": bound, "M": str(result.m), "Delta": delta},
    )


class _Options(StatementOptions, total=False):
    confidence: Risk
    grid: Number | None
    digits: Number


@overload
def least_epsilon(
    m: Number, delta: Risk = None, *, loss: ZeroOne = ..., method: Exact = ..., **options: "Unpack[_Options]"
) -> EpsilonResult: ...
@overload
def least_epsilon(
    m: Number, delta: Risk = None, *, loss: Bounded, method: Method = ..., **options: "Unpack[_Options]"
) -> EpsilonBracket: ...
@overload
def least_epsilon(
    m: Number, delta: Risk = None, *, loss: Loss = ..., method: Method = ..., **options: "Unpack[_Options]"
) -> EpsilonResult | EpsilonBracket: ...
@planning.with_shared_docs
def least_epsilon(
    m: Number,
    delta: Risk = None,
    *,
    confidence: Risk = None,
    sides: int = 2,
    inclusive: bool = False,
    models: Number = 1,
    error_range: tuple[Number, Number] | None = None,
    loss: Loss = "zero-one",
    method: Method = None,
    grid: Number | None = None,
    digits: Number = 12,
) -> EpsilonResult | EpsilonBracket:
    """Enclose the least margin ε that m test examples give with confidence 1 − δ, for every true error.

    Args:
        m: The number of test examples.
        {risk}
        {statement}
            For 0-1 loss, "paper" gives the brackets of Jaworski's section 4.
        grid: For the method "paper": the values of p tried are at most 1/grid apart. 1000 by default.
        digits: How many significant digits to pin.

    Returns:
        An `EpsilonResult` by the exact method, a `PaperEpsilonResult` by "paper", and otherwise an `EpsilonBracket`.

    {assumes and raises}

    Example:
        >>> least_epsilon(m=2, delta="1/9").epsilon
        Enclosure(2/3)
    """
    statement = Statement.parse(sides, inclusive, models, loss, error_range)
    m, delta, digits = inputs.count(m, "m"), inputs.risk(delta, confidence), inputs.digit_count(digits)
    if method == "paper":
        steps = _DEFAULT_GRID if grid is None else inputs.count(grid, "grid", 1, caps.MAX_P_GRID)
        return _by_paper(m, delta, statement, steps, digits)
    if grid is not None:
        raise InputError("grid belongs to the method paper")
    echoed = {"m": m, "delta": delta, "digits": digits, **statement.options()}
    if (chosen := planning.method_for(statement, method)) != "exact":
        ends = epsilon_bracket(m, delta, statement, digits, chosen)
        return EpsilonBracket(epsilon=ends.value, closed=ends.closed, holds=ends.holds, **echoed, method=chosen)
    epsilon, holds = infimum(m, delta, statement, digits)
    return EpsilonResult(epsilon=epsilon, holds=holds, **echoed)


def _by_paper(m: int, delta: Fraction, statement: Statement, grid: int, digits: int) -> PaperEpsilonResult:
    """Bracket the infimum of the ε that hold, from values of p that are at most 1/grid apart."""
    if statement.loss != "zero-one" or statement.error_range is not None:
        raise InputError("the paper's bounds on epsilon are for 0-1 loss with no error range")
    if statement.sides == 2 and m > caps.MAX_TWO_SIDED_M:
        raise LimitError(f"with two sides, the paper's method needs m at most {caps.MAX_TWO_SIDED_M}, not {m}")
    lower, upper = repaired_bracket(m, delta, statement, grid)
    return PaperEpsilonResult(
        epsilon=Enclosure.of_rational(lower, digits) if lower == upper else Enclosure.between(lower, upper, digits),
        holds=not statement.inclusive,
        m=m,
        delta=delta,
        digits=digits,
        bracket=(lower, upper),
        grid=grid,
        theorem=_THEOREMS[statement.sides, statement.inclusive],
        repaired=statement.inclusive,
        **statement.options(),
    )
