"""The least m for given ε and δ."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, overload

from .. import inputs
from ..bounded.sizes import are_settled, size_bracket
from ..certificates.evidence import size_evidence
from ..formats.plots import canvas, sawtooth
from ..formats.report import Report
from ..formats.wording import assumptions, every_p, probability_of
from ..holdout.sizes import Cell, check_size_limit, least_size, safe_size
from ..holdout.statement import Statement
from ..inputs import Loss, Number, exact_text
from . import planning
from .planning import Bounded, BracketResult, Exact, ExactResult, Method, Risk, StatementOptions, ZeroOne

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _claim(holds: str, least: int, safe_from: int) -> str:
    larger = "every larger $m$" if least == safe_from else f"every $m ≥ {safe_from}$"
    smaller = "" if least == 1 else "false for every smaller $m$, and "
    return f"With $m = {least}$, {holds}; this is {smaller}true for {larger}."


def _given(result: "SizeResult | SizeBracket") -> dict[str, str]:
    return {"Epsilon": exact_text(result.epsilon), "Delta": exact_text(result.delta)}


def _caution(first: int, fails: int, safe_from: int) -> str:
    advice = f"Use exactly $m = {first}$, or at least ${safe_from}$."
    return f"A larger test set is not always enough: $m = {fails}$ fails. {advice}"


@dataclass(frozen=True, kw_only=True)
class SizeResult(ExactResult):
    """The exact sample sizes under 0-1 loss. The other attributes echo the arguments.

    Attributes:
        least: The first m that holds.
        safe_from: The least m from which every larger one holds too.
        necessary: No smaller m holds. Here it equals `least`.
    """

    least: int
    safe_from: int
    necessary: int
    epsilon: Fraction
    delta: Fraction
    method: str = "exact"

    def _report(self) -> Report:
        least, safe_from = self.least, self.safe_from
        holds = f"${probability_of(self, self.epsilon)} < {exact_text(self.delta)}$ for {every_p(self)}"
        return Report(
            headline=f"least $m = {least}$, safe from $m = {safe_from}$",
            claim=_claim(holds, least, safe_from),
            assumptions=assumptions(self.loss, self.models),
            warnings=[] if least == safe_from else [_caution(least, safe_from - 1, safe_from)],
            notes=[planning.confidence_note(self.delta), *planning.percent_note(self.epsilon)],
            values={"Least": str(least), "SafeFrom": str(safe_from), **_given(self)},
        )

    def certificate(self) -> dict[str, Any]:
        evidence = partial(size_evidence, cell=Cell(self.epsilon, self.delta, self.least, self.safe_from))
        found = "least", "safe_from", "necessary"
        return self._certificate("size", ("epsilon", "delta"), found, self.safe_from, evidence)

    def _figure(self) -> "canvas.Figure":
        return sawtooth.draw(Cell(self.epsilon, self.delta, self.least), self.safe_from, self)


@dataclass(frozen=True, kw_only=True)
class SizeBracket(BracketResult):
    """A size that is proved to suffice, and one that is proved necessary. The other attributes echo the arguments.

    Attributes:
        safe_from: Every m from this one on holds.
        necessary: No smaller m holds.
        least: The first m that holds, if `necessary` is proved to; otherwise None.
        sufficient: Where `least` is None, the first m that is proved, if it is below `safe_from`.
        last_failure: The greatest m that is known to fail, if it is above `necessary`.
    """

    _KIND = "size"
    least: int | None
    safe_from: int
    necessary: int
    epsilon: Fraction
    delta: Fraction
    sufficient: int | None = None
    last_failure: int | None = None

    def _report(self) -> Report:
        least, necessary, safe_from = self.least, self.necessary, self.safe_from
        holds = f"${probability_of(self, self.epsilon)} < {exact_text(self.delta)}$ for {self._every_law()}"
        values = {"SafeFrom": str(safe_from), "Necessary": str(necessary), **_given(self)}
        first, warnings = least or self.sufficient or safe_from, []
        if least is None:
            headline = f"safe from $m = {safe_from}$; at least $m = {necessary}$ is necessary"
            sizes = f"any $m ≥ {safe_from}$" if first == safe_from else f"$m = {first}$ or any $m ≥ {safe_from}$"
            smaller = f"; this is false for every $m < {necessary}$" if necessary > 1 else ""
            claim = f"With {sizes}, {holds}{smaller}."
            warnings.append(
                f"The gap is mathematical, not rounding: {self._source()} proves that ${first}$ suffices, "
                f"and 0-1 loss needs ${necessary}$."
            )
        else:
            headline, claim = f"least $m = {least}$, safe from $m = {safe_from}$", _claim(holds, least, safe_from)
            values["Least"] = str(least)
        if self.last_failure is not None and self.last_failure > first:
            warnings.append(_caution(first, self.last_failure, safe_from))
        settled = are_settled(least, safe_from, self.last_failure)
        notes = [planning.confidence_note(self.delta), *planning.percent_note(self.epsilon)]
        if least is not None and not settled:
            warnings.append(f"It is left open whether $m = {safe_from - 1}$ holds.")
        return Report(
            headline=headline,
            claim=claim,
            assumptions=assumptions(self.loss, self.models),
            warnings=warnings,
            notes=notes + self._method_notes(settled),
            values=values,
        )


class _Options(StatementOptions, total=False):
    confidence: Risk


@overload
def sample_size(
    epsilon: Number, delta: Risk = None, *, loss: ZeroOne = ..., method: Exact = ..., **options: "Unpack[_Options]"
) -> SizeResult: ...
@overload
def sample_size(
    epsilon: Number, delta: Risk = None, *, loss: Bounded, method: Method = ..., **options: "Unpack[_Options]"
) -> SizeBracket: ...
@overload
def sample_size(
    epsilon: Number, delta: Risk = None, *, loss: Loss = ..., method: Method = ..., **options: "Unpack[_Options]"
) -> SizeResult | SizeBracket: ...
@planning.with_shared_docs
def sample_size(
    epsilon: Number,
    delta: Risk = None,
    *,
    confidence: Risk = None,
    sides: int = 2,
    inclusive: bool = False,
    models: Number = 1,
    error_range: tuple[Number, Number] | None = None,
    loss: Loss = "zero-one",
    method: Method = None,
) -> SizeResult | SizeBracket:
    """How many test examples keep the observed error within ε of the true one, with confidence 1 − δ.

    A size holds if P(failure) < δ for every true error. With two sides, a size above the least one can fail.

    Args:
        epsilon: The margin ε: how far the observed error p̂ may be from the true error p.
        {risk}
        {statement}

    Returns:
        A `SizeResult` by the exact method, and otherwise a `SizeBracket`.

    {assumes and raises}

    Example:
        >>> size = sample_size(epsilon="1%")
        >>> size.least, size.safe_from
        (9650, 9700)
    """
    statement = Statement.parse(sides, inclusive, models, loss, error_range)
    epsilon, delta = inputs.positive(epsilon, "epsilon"), inputs.risk(delta, confidence)
    check_size_limit(epsilon, delta, statement)
    echoed = {"epsilon": epsilon, "delta": delta, **statement.options()}
    if (chosen := planning.method_for(statement, method)) != "exact":
        return SizeBracket(**size_bracket(epsilon, delta, statement, chosen), **echoed, method=chosen)
    least = least_size(epsilon, delta, statement)
    return SizeResult(least=least, safe_from=safe_size(epsilon, delta, statement, least), necessary=least, **echoed)
