"""What `least_delta`, `sample_size`, `least_epsilon` and `size_table` share: options, methods and words."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

from .. import inputs, limits
from ..arithmetic.enclosure import Enclosure
from ..bounded.enumeration import Grid
from ..certificates.assembly import check_countable, no_certificate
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

STATEMENT_KEYS = ("sides", "inclusive", "models", "loss")  # of a certificate's claim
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


@dataclass(frozen=True, kw_only=True)
class BoundMethod:
    """Which argument gives the safe end of a bracket."""

    method: str
    grid: Grid | None = None  # for the paper's method

    @staticmethod
    def parse(
        statement: Statement,
        method: object = None,
        k: object = None,
        l: object = None,  # noqa: E741 (the paper's name)
    ) -> "BoundMethod | None":
        """The method that these options ask for, or None for the exact 0-1 answer."""
        bounded = statement.loss == "bounded"
        methods = METHODS if bounded else ("exact", "hoeffding")
        if not bounded and str(method) in ("gaffke", "paper"):
            raise InputError(f"for this question the method {method} needs a bounded loss; the 0-1 answer is exact")
        chosen = methods[0] if method is None else inputs.choice(method, "method", methods)
        if chosen != "paper" and (k is not None or l is not None):
            raise InputError("k and l belong to the method paper, for bounded loss")
        if chosen == "exact":
            return None
        if statement.error_range is not None:
            raise InputError("an error range is available only for 0-1 loss, with the default method")
        if chosen != "paper":
            return BoundMethod(method=chosen)
        if k is None or l is None:
            raise InputError("for bounded loss the method paper answers only delta, which needs both k and l")
        return BoundMethod(
            method=chosen,
            grid=Grid(inputs.count(k, "k", 1, limits.MAX_LAW_GRID), inputs.count(l, "l", 1, limits.MAX_LAW_GRID)),
        )


@dataclass(frozen=True, kw_only=True)
class BracketResult(Statement, Result):
    """A result that lies between a loss that fails and a bound that is proved."""

    method: str

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Open a pickle. In 0.1.0, `assume` asked for the numbers of the method gaffke, and `caveat` said so."""
        vars(self).update({name: value for name, value in state.items() if name not in ("assume", "caveat")})
        if state.get("assume"):
            vars(self)["method"] = "gaffke"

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


def certified_statement(result: Statement, method: str, largest_m: int) -> Statement:
    require_certifiable(method)
    check_countable(largest_m, "m")
    return Statement(**result.options())
