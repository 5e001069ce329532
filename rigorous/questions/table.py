"""Sample sizes for each pair of ε and δ."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from .. import caps, inputs
from ..bounded.sizes import are_settled, size_bracket
from ..certificates.assembly import check_countable
from ..certificates.bounded import bounded_certificate
from ..certificates.evidence import size_evidence
from ..certificates.lists import check_length
from ..errors import InputError, LimitError
from ..formats.plots import canvas, sizes
from ..formats.report import Grid, Report
from ..formats.result import plain
from ..formats.wording import assumptions, every_p, probability_of, size_grid
from ..holdout.sizes import Cell, check_size_limit, sizes_for
from ..holdout.statement import Statement
from ..inputs import Loss, Number, exact_text
from ..paper import published
from ..parallel import Progress, Workers, run_all
from . import planning
from .planning import Bounded, BracketResult, Exact, ExactResult, Method, StatementOptions, ZeroOne

if TYPE_CHECKING:
    from typing_extensions import Unpack

Axis: TypeAlias = Number | Iterable[Number] | None


@dataclass(frozen=True, kw_only=True)
class SizeTable(ExactResult):
    """Exact sample sizes under 0-1 loss. The other attributes echo the arguments.

    Attributes:
        cells: A `Cell` for each pair, row by row: ε changes slowest.
    """

    epsilon: tuple[Fraction, ...]
    delta: tuple[Fraction, ...]
    cells: tuple[Cell, ...]
    method: str = "exact"

    def _report(self) -> Report:
        with_safe_from = self.cells[0].safe_from is not None
        may_fail = (self.sides == 2 or self.error_range is not None) and not with_safe_from
        brackets = "; in brackets, the least $m$ from which every larger one holds too" if with_safe_from else ""
        shown = [f"{cell.least} ({cell.safe_from})" if with_safe_from else str(cell.least) for cell in self.cells]
        return Report(
            tag="" if self.error_range is None else "rigorous:error-range",
            headline=f"Least sample sizes, {'two sides' if self.sides == 2 else 'one side'}",
            claim=f"Each entry is the least $m$ with ${probability_of(self, 'ε')} < δ$ for {every_p(self)}{brackets}.",
            assumptions=assumptions(self.loss, self.models),
            warnings=["A larger $m$ than the least can fail."] if may_fail else [],
            notes=["--safe-from adds the size from which every larger one holds."] if may_fail else [],
            grid=size_grid(self.epsilon, self.delta, shown),
            data=self._listed() or size_grid(self.epsilon, self.delta, shown, "epsilon \\ delta"),
        )

    def _listed(self) -> Grid | None:
        """One row for each cell, where a grid of single numbers would leave something out."""
        columns = ["epsilon", "delta", "least", *([] if self.cells[0].safe_from is None else ["safe_from"])]
        rows = [[str(plain(getattr(cell, column))) for column in columns] for cell in self.cells]
        if self.error_range is not None:
            ends = " to ".join(map(exact_text, self.error_range))
            return Grid([*columns, "error_range"], [[*row, ends] for row in rows])
        return Grid(columns, rows) if "safe_from" in columns else None

    def _rows(self) -> Sequence[Cell]:
        return self.cells

    def certificate(
        self, jobs: Number | None = 1, executor: Workers | None = None, progress: Progress | None = None
    ) -> dict[str, Any]:
        """The cells' evidence is found as `size_table` finds the cells. It does not depend on how the work is split."""
        check_length(len(self.cells))

        def evidence(statement: Statement) -> dict[str, Any]:
            return {"cells": run_all(partial(size_evidence, statement), self.cells, jobs, executor, progress)}

        largest = max(cell.safe_from or cell.least for cell in self.cells)
        return self._certificate("table", ("epsilon", "delta"), ("cells",), largest, evidence)

    def _figure(self) -> "canvas.Figure":
        if len(self.delta) != 1:
            raise InputError(f"a plot of sample sizes takes one delta, not {len(self.delta)}")
        return sizes.draw(self.cells, self)


@dataclass(frozen=True)
class BracketCell:
    """The sizes for one pair of ε and δ, with the names that a `SizeBracket` gives them."""

    epsilon: Fraction
    delta: Fraction
    least: int | None
    safe_from: int
    necessary: int
    sufficient: int | None = None
    last_failure: int | None = None

    def _shown(self) -> str:
        if self.least == self.safe_from:
            return str(self.least)
        first = self.sufficient or self.safe_from
        least = str(self.least or f"{self.necessary} to {first}")
        return f"{least} ({self.safe_from})" if self.least or self.sufficient else least


@dataclass(frozen=True, kw_only=True)
class BracketTable(BracketResult):
    """Sufficient and necessary sample sizes. The other attributes echo the arguments.

    Attributes:
        cells: A `BracketCell` for each pair, row by row: ε changes slowest.
    """

    epsilon: tuple[Fraction, ...]
    delta: tuple[Fraction, ...]
    cells: tuple[BracketCell, ...]

    def _report(self) -> Report:
        header = ["epsilon", "delta", "necessary", "safe_from", "least"]
        listed = [[str(plain(getattr(cell, name)) or "") for name in header] for cell in self.cells]
        claim = f"Each entry is the least $m$ with ${probability_of(self, 'ε')} < δ$ for {self._every_law()}"
        warnings = []
        if not all(cell.least for cell in self.cells):
            claim += ", or a range that holds it and whose upper end suffices"
            warnings.append(
                f"The gaps are mathematical, not rounding: the upper ends are proved by {self._source()}, "
                "and the lower ends are the sizes that 0-1 loss needs."
            )
        if any((cell.least or cell.sufficient or cell.safe_from) < cell.safe_from for cell in self.cells):
            warnings.append("Below a size in brackets, a larger $m$ than the least can fail.")
        settled = all(are_settled(cell.least, cell.safe_from, cell.last_failure) for cell in self.cells)
        return Report(
            tag="rigorous:brackets",
            headline=f"Sufficient and necessary sample sizes, {'two sides' if self.sides == 2 else 'one side'}",
            claim=f"{claim}. Every $m$ from the last size of an entry on holds too.",
            assumptions=assumptions(self.loss, self.models),
            warnings=warnings,
            notes=self._method_notes(settled),
            grid=size_grid(self.epsilon, self.delta, [cell._shown() for cell in self.cells]),
            data=Grid(header, listed),
        )

    def _rows(self) -> Sequence[BracketCell]:
        return self.cells

    def certificate(
        self, jobs: Number | None = 1, executor: Workers | None = None, progress: Progress | None = None
    ) -> dict[str, Any]:
        """A list of one claim for each cell."""
        planning.require_certifiable(self.method)
        return bounded_certificate("table", self.to_dict(), jobs, executor, progress)


class _Options(StatementOptions, total=False):
    confidence: Axis
    safe_from: bool
    jobs: Number | None
    executor: Workers | None
    progress: Progress | None


@overload
def size_table(
    epsilon: Axis = None, delta: Axis = None, *, loss: ZeroOne = ..., method: Exact = ..., **options: "Unpack[_Options]"
) -> SizeTable: ...
@overload
def size_table(
    epsilon: Axis = None, delta: Axis = None, *, loss: Bounded, method: Method = ..., **options: "Unpack[_Options]"
) -> BracketTable: ...
@overload
def size_table(
    epsilon: Axis = None, delta: Axis = None, *, loss: Loss = ..., method: Method = ..., **options: "Unpack[_Options]"
) -> SizeTable | BracketTable: ...
@planning.with_shared_docs
def size_table(
    epsilon: Axis = None,
    delta: Axis = None,
    *,
    confidence: Axis = None,
    sides: int = 2,
    inclusive: bool = False,
    models: Number = 1,
    error_range: tuple[Number, Number] | None = None,
    loss: Loss = "zero-one",
    method: Method = None,
    safe_from: bool = False,
    jobs: Number | None = 1,
    executor: Workers | None = None,
    progress: Progress | None = None,
) -> SizeTable | BracketTable:
    """The least m for each pair of ε and δ; by default on the paper's grid.

    Args:
        epsilon: The rows: a number, an iterable, "0.1,0.05" or "start:stop:step" with stop included.
        delta: The columns, likewise.
        confidence: In place of `delta`: each δ is 1 − confidence.
        {statement}
        safe_from: Add the size from which every larger one holds. A `BracketTable` always has it.
        {workers}

    Returns:
        A `SizeTable` by the exact method, and otherwise a `BracketTable`.

    {assumes and raises}

    Example:
        >>> [cell.least for cell in size_table(epsilon="0.1,0.05", delta=0.05).cells]
        [100, 390]
    """
    statement = Statement.parse(sides, inclusive, models, loss, error_range)
    epsilons, deltas = _table_axes(epsilon, delta, confidence)
    pairs, safe_from = list(product(epsilons, deltas)), inputs.flag(safe_from, "safe_from")
    check_size_limit(min(epsilons), min(deltas), statement)
    echoed = {"epsilon": epsilons, "delta": deltas, **statement.options()}
    if (chosen := planning.method_for(statement, method)) != "exact":
        brackets = run_all(partial(_bracket_cell, statement, chosen), pairs, jobs, executor, progress)
        return BracketTable(cells=tuple(brackets), **echoed, method=chosen)
    cells = run_all(partial(sizes_for, statement, safe_from), pairs, jobs, executor, progress)
    return SizeTable(cells=tuple(cells), **echoed)


def _bracket_cell(statement: Statement, method: str, pair: tuple[Fraction, Fraction]) -> BracketCell:
    return BracketCell(*pair, **size_bracket(*pair, statement, method))


def check_table_certifiable(epsilon: Axis, delta: Axis, confidence: Axis, **options: Any) -> None:
    """Refuse, for the price of its largest cell, a table that would be computed only to get no certificate."""
    epsilons, deltas = _table_axes(epsilon, delta, confidence)
    check_length(len(epsilons) * len(deltas))
    largest = size_table(min(epsilons), min(deltas), **options).cells[0]
    check_countable(largest.safe_from or largest.least, "m")


def _table_axes(epsilon: Axis, delta: Axis, confidence: Axis) -> tuple[tuple[Fraction, ...], tuple[Fraction, ...]]:
    deltas = risks_in(delta, confidence) or published.DELTAS
    epsilons = published.EPSILONS if epsilon is None else inputs.number_list(epsilon, "epsilon", inputs.positive)
    check_cells(epsilons, deltas)
    return epsilons, deltas


def risks_in(delta: Axis, confidence: Axis) -> tuple[Fraction, ...]:
    """The values of δ that were given, either way."""
    if delta is not None and confidence is not None:
        raise InputError("give either delta or confidence, not both")
    if confidence is not None:
        return tuple(1 - c for c in inputs.number_list(confidence, "confidence", inputs.open_probability))
    return () if delta is None else inputs.number_list(delta, "delta", inputs.open_probability)


def counts_in(axis: Axis, name: str, least: int) -> tuple[int, ...]:
    return tuple(map(int, inputs.number_list(axis, name, lambda value, _: Fraction(inputs.count(value, name, least)))))


def check_cells(*axes: Sequence[object]) -> None:
    if math.prod(map(len, axes)) > caps.MAX_TABLE_CELLS:
        raise LimitError(f"the table has more than {caps.MAX_TABLE_CELLS} cells")
