"""What `least_delta`, `sample_size`, `least_epsilon` and `size_table` share: options, methods and words."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Literal, TypeAlias, TypedDict, TypeVar

from .. import inputs
from ..arithmetic.enclosure import Enclosure
from ..certificates.assembly import assemble, check_countable, claim_of, no_certificate
from ..certificates.bounded import bounded_certificate
from ..errors import InputError
from ..formats.result import Result
from ..formats.wording import confidence_of, every_p
from ..holdout.statement import Statement
from ..inputs import Number, exact_text

Function = TypeVar("Function", bound=Callable[..., Any])
Risk: TypeAlias = Number | None
Method: TypeAlias = Literal["exact", "gaffke", "hoeffding", "paper"] | None
# The options that decide which class a result has.
Exact: TypeAlias = Literal["exact"] | None
ZeroOne: TypeAlias = Literal["zero-one"]
Bounded: TypeAlias = Literal["bounded"]

METHODS = ("gaffke", "hoeffding", "paper")  # for a bounded loss; the first is the default
GAFFKE_BASIS = "Gaffke's inequality (Vlassis and Thomas) and the bounds that follow from it are proved in Coq."
CONJECTURE = "That no loss in $[0, 1]$ is ever worse than 0-1 loss is a conjecture."
_SOURCES = {
    "gaffke": "a bound that follows from Gaffke's inequality",
    "convex-order": "the convex-order bound",  # in results that 0.1.0 stored
    "hoeffding": "Hoeffding's inequality",
    "paper": "the paper's Theorem 5.2",
}
AS_ZERO_ONE = "The bracket closes: to the digits shown, the answer is that of 0-1 loss."

_SHARED_DOCS = {
    "{risk}": """delta: The allowed probability δ of failure, in (0, 1). 0.05 by default.
    confidence: In place of `delta`: δ = 1 − confidence.""",
    "{statement}": """sides: 2 if failure is |p − p̂| > ε, or 1 if it is p − p̂ > ε.
    inclusive: Failure is ≥ ε in place of > ε.
    models: How many models the guarantee covers at once. δ is split between them.
    error_range: A pair (A, B) in which p is known to lie. For 0-1 loss with the default method.
    loss: "zero-one", or "bounded" for any loss in [0, 1].
    method: For 0-1 loss the default is "exact" (Jaworski, "Bounds for Validation"). For a bounded loss it is "gaffke"
        (Gaffke 2005; Vlassis and Thomas, arXiv:2607.08415). "hoeffding" is the textbook bound (Hoeffding 1963).""",
    "{workers}": """jobs: How many processes to use; None for every core.
    executor: A `concurrent.futures.Executor` or a Dask `Client` to run on, in place of `jobs`.
    progress: Called with the number of tasks done and the number in all.""",
    "{assumes and raises}": """Assumes:
    The test examples are i.i.d., their number is fixed in advance, and the models are chosen without them.

Raises:
    InputError: An argument is not valid, or is past a limit (`LimitError`).
    UndecidedError: The limit on precision or work was reached first.""",
}


def with_shared_docs(function: Function) -> Function:
    """Fill in the parts of a docstring that the four functions have in common."""
    text = inspect.cleandoc(function.__doc__ or "")
    for name, words in _SHARED_DOCS.items():
        text = text.replace(name, words)
    function.__doc__ = text
    return function


class StatementOptions(TypedDict, total=False):
    """For type checkers: the keywords that do not decide which class the result has."""

    sides: int
    inclusive: bool
    models: Number
    error_range: tuple[Number, Number] | None


def method_for(statement: Statement, method: object, has_grid: bool = False) -> str:
    """The method that is asked for, or the default. Each but "exact" gives the safe end of a bracket."""
    bounded = statement.loss == "bounded"
    methods = METHODS if bounded else ("exact", "hoeffding")
    if not bounded and str(method) in ("gaffke", "paper"):
        raise InputError(f"for this question the method {method} needs a bounded loss; the 0-1 answer is exact")
    chosen = methods[0] if method is None else inputs.choice(method, "method", methods)
    if chosen != "exact" and statement.error_range is not None:
        raise InputError("an error range is available only for 0-1 loss, with the default method")
    if chosen == "paper" and not has_grid:
        raise InputError("for bounded loss the method paper answers only delta, which needs both k and l")
    return chosen


@dataclass(frozen=True, kw_only=True)
class ExactResult(Statement, Result):
    """A result under 0-1 loss."""

    def _certificate(
        self,
        kind: str,
        given: Sequence[str],
        found: Sequence[str],
        largest_m: int,
        evidence: Callable[[Statement], Any],
    ) -> dict[str, Any]:
        """`given` and `found` name the fields that are claimed, beside those of the statement."""
        fields = self.to_dict()
        require_certifiable(fields["method"])
        check_countable(largest_m, "m")
        claim = claim_of(kind, fields, (*given, "sides", "inclusive", "models", "loss", *found))
        return assemble(claim, lambda: evidence(Statement(**self.options())))


@dataclass(frozen=True, kw_only=True)
class BracketResult(Statement, Result):
    """A result that lies between a loss that fails and a bound that is proved."""

    _KIND: ClassVar[str]  # of its certificate
    method: str

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Open a pickle. In 0.1.0, `assume` asked for the numbers of the method gaffke, and `caveat` said so."""
        vars(self).update({name: value for name, value in state.items() if name not in ("assume", "caveat")})
        if state.get("assume"):
            vars(self)["method"] = "gaffke"

    def certificate(self) -> dict[str, Any]:
        require_certifiable(self.method)
        return bounded_certificate(self._KIND, self.to_dict())

    def _every_law(self) -> str:
        return "every law of the loss on $[0, 1]$, with mean $p$" if self.loss == "bounded" else every_p(self)

    def _source(self) -> str:
        return _SOURCES[self.method]

    def _method_notes(self, closed: bool) -> list[str]:
        if self.method != "gaffke":
            return []
        return [GAFFKE_BASIS] if closed else [GAFFKE_BASIS, CONJECTURE]

    def _gap(self) -> str:
        lower = "a law on its grid" if self.method == "paper" else "0-1 loss"
        return (
            "The bracket is mathematical, not rounding, and more digits will not close it: "
            f"the upper end is proved by {self._source()}, and the lower end comes from {lower}."
        )


def whether_it_holds(extreme: str, name: str, value: Enclosure, holds: bool) -> str:
    smaller = "" if value.exact == 0 else ", and no smaller value does"
    return f"The {extreme} itself {'holds' if holds else 'does not hold'} as ${name}${smaller}."


def confidence_note(delta: Fraction) -> str:
    return f"The confidence is {confidence_of(delta)}."


def percent_note(epsilon: Fraction) -> list[str]:
    return [f"No test misses by $ε ≥ 1$. Did you mean {exact_text(epsilon)}%?"] if 1 <= epsilon < 100 else []


def require_certifiable(method: object) -> None:
    """Refuse a method that has no certificate. It takes the option as given, so that it can come before the work."""
    if method in _SOURCES and method != "gaffke":
        raise no_certificate(f"the method {method}")
