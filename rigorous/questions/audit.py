"""Somebody else's table of sample sizes, judged cell by cell."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Literal

from ..errors import InputError, LimitError
from ..formats.audit import audit_report
from ..formats.report import Grid, Report
from ..formats.result import Result
from ..formats.wording import every_p, failure, probability_of
from ..holdout import audit
from ..holdout.audit import AuditedCell, Claim
from ..holdout.sizes import check_size_limit
from ..holdout.statement import Statement
from ..holdout.worst_case import Witness
from ..inputs import Number, choice, exact_text, risk
from ..parallel import Progress, Workers, run_all
from ..plans.audit import AuditedPlan
from ..plans.demonstration import Model, least_demonstration
from ..readers.audited.blocks import layout_of
from ..readers.audited.handbook import Handbook
from ..readers.audited.kinds import KINDS, SIZES, kind_of, names_in
from ..readers.audited.sizes import place_of, read_size_table
from ..readers.printed.tables import read_content
from ..readers.source import Source
from .handbook_audit import HandbookAudit, audit_handbook

_FIRST_TRIALS = 4  # cells on which another convention is tried before all are
_SMALL_RATE = Fraction(1, 10)  # up to here, a margin takes over twice the examples of a test with no errors
_KINDS = (
    "give `kind='plans'` if it is by error rate or reliability, `kind='limits'` if by m and errors, "
    "or `kind='sizes'` if by ε and δ"
)
_OF_A_MARGIN = {"epsilon", "error", "accuracy"}

_SHOWN_DIGITS = 6
_WITNESSES_BESIDE_A_HINT = 3
_COLUMNS = ["epsilon", "delta", "claimed", "least", "verdict", "witness_m", "witness_p", "witness_probability"]


@dataclass(frozen=True)
class Convention:
    """A reading of failure: its `sides`, and whether it is `inclusive`."""

    sides: int
    inclusive: bool


@dataclass(frozen=True, kw_only=True)
class AuditResult(Statement, Result):
    """The verdicts on a table of sample sizes. The other attributes echo the arguments.

    Attributes:
        cells: An `AuditedCell` for each size in the table.
        counts: How many cells have each verdict.
        fits: If some cell is not optimal, each other `Convention` under which all are.
        remarks, warnings: What had to be assumed or left out in reading the table.
    """

    counts: dict[str, int]
    fits: tuple[Convention, ...]
    remarks: tuple[str, ...]
    cells: tuple[AuditedCell, ...]
    method: str = "exact"
    warnings: tuple[str, ...] = ()

    def _report(self) -> Report:
        failures = [_failure(self, cell, cell.witness) for cell in self.cells if cell.witness]
        if self.fits and len(failures) > _WITNESSES_BESIDE_A_HINT:
            failures[_WITNESSES_BESIDE_A_HINT:] = ["The other witnesses are in the CSV and JSON formats."]
        legend = f"A size $m$ holds if ${probability_of(self, 'ε')} < δ$ for {every_p(self)}. {_legend(self)}"
        findings = *failures, *_hint(self)
        return audit_report(self.counts, legend, self.models, _echo(self), _data(self), self.remarks, *findings)

    def _rows(self) -> Sequence[AuditedCell]:
        return self.cells


def audit_table(
    file: Source,
    *,
    kind: Literal["sizes", "limits", "plans"] | None = None,
    sides: int | None = None,
    inclusive: bool = False,
    models: Number = 1,
    delta: Number | None = None,
    confidence: Number | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    jobs: Number | None = 1,
    executor: Workers | None = None,
    progress: Progress | None = None,
) -> AuditResult | HandbookAudit:
    r"""Judge each cell of somebody's table: optimal, conservative or insufficient, or a limit rounded to nearest.

    Args:
        file: A path, an open file, "-" for standard input, or the table itself as text of several lines.
        kind: "sizes" by ε and δ, "limits" by m and errors, or "plans": sizes by error rate, errors allowed and
            confidence. It is needed only if the table's headings do not tell.
        sides: For sizes, 2 (the default) if failure is |p − p̂| > ε, or 1 if it is p − p̂ > ε. For limits, their sides.
        inclusive: For sizes: failure is ≥ ε in place of > ε.
        models: How many models the guarantee covers at once. δ is split between them.
        delta: The δ of a table that gives none.
        confidence: In place of `delta`: δ = 1 − confidence.
        sheet: The sheet of an xlsx workbook.
        encoding: The encoding of a file whose text is not Unicode, such as "cp1252".
        jobs: How many processes to use; None for every core.
        executor: A `concurrent.futures.Executor` or a Dask `Client` to run on, in place of `jobs`.
        progress: Called with the number of tasks done and the number in all, for a table of sizes.

    Returns:
        For sizes an `AuditResult`, in which a cell that could not be settled is undecided. Otherwise a `HandbookAudit`.

    Assumes:
        The table is for 0-1 loss. The test examples are i.i.d., their number is fixed in advance, and the models are
        chosen without them.

    Raises:
        InputError: An argument or the file is not valid, leaves the meaning open, or is past a limit (`LimitError`).

    Example:
        >>> [cell.verdict for cell in audit_table("epsilon,delta,m\n0.05,0.05,398\n0.1,0.05,100").cells]
        ['insufficient', 'optimal']
    """
    statement = Statement.parse(2 if sides is None else sides, inclusive, models)
    source = io.StringIO(file) if isinstance(file, str) and "\n" in file else file
    given = None if delta is None and confidence is None else risk(delta, confidence)
    content = read_content(source, None if sheet is None else str(sheet), encoding)
    layout = layout_of(content)
    found = kind_of(layout) if kind is None else KINDS[choice(kind, "kind", tuple(KINDS))]
    named = names_in(" ".join([layout.headings, *layout.prose]))
    if found is None and layout.blocks and not named & {*_OF_A_MARGIN, "delta", "confidence"}:
        raise InputError(f"nothing names the table's axes; {_KINDS}")
    if found and found is not SIZES:
        if statement.inclusive:
            raise InputError(f"`inclusive` is for a table of sizes by ε and δ, and this is one of {found.name}")
        terms = {"delta": given, "sides": sides and statement.sides, "models": statement.models}
        may_be_margins = kind is None and "error rate" in layout.headings.lower()
        result = audit_handbook(Handbook(layout, found), terms, partial(run_all, jobs=jobs, executor=executor))
        if may_be_margins and all(isinstance(c, AuditedPlan) and c.claimed > 2 * c.least for c in result.cells):
            raise InputError(f"the sizes are far above those of such tests, as sizes for a margin are; {_KINDS}")
        return result
    claims, remarks = read_size_table(content, statement, given, layout)
    for claim in claims:
        try:
            check_size_limit(claim.epsilon, claim.delta, statement)
        except LimitError as error:
            raise LimitError(f"{place_of(claim)}{error}") from error
    if found is None:
        _check_kind(claims)
    cells = run_all(partial(audit.judge, statement), claims, jobs, executor, progress)
    is_odd = all(cell.verdict == "insufficient" or 2 * cell.epsilon > 1 for cell in cells)
    if found is None and is_odd and not named & _OF_A_MARGIN:
        raise InputError(f"nothing names a margin, and the sizes do not fit one; {_KINDS}")
    doubtful = [claim for claim, cell in zip(claims, cells, strict=True) if cell.verdict != "optimal"]
    return AuditResult(
        counts=audit.count_verdicts(cells),
        fits=tuple(_fitting(statement, claims, doubtful, jobs, executor)) if doubtful else (),
        remarks=tuple(remarks),
        warnings=tuple(remarks),
        cells=tuple(cells),
        **statement.options(),
    )


def _check_kind(claims: Sequence[Claim]) -> None:
    """Sizes such as 299, 59 and 29 are right for tests that allow no errors, and far too small for a margin."""
    first = [claim for claim in claims if claim.epsilon <= _SMALL_RATE][:_FIRST_TRIALS]
    if first and all(c.size - 2 <= least_demonstration(0, Model(c.epsilon), c.delta) <= c.size + 1 for c in first):
        raise InputError(f"the sizes are those of tests that allow no errors, not those for a margin ε; {_KINDS}")


def _fitting(
    statement: Statement, claims: Sequence[Claim], doubtful: Sequence[Claim], jobs: object, executor: Workers | None
) -> Iterator[Convention]:
    for other in audit.other_conventions(statement):
        optimal = partial(audit.is_optimal, other)
        if all(map(optimal, doubtful[:_FIRST_TRIALS])) and all(run_all(optimal, claims, jobs, executor)):
            yield Convention(other.sides, other.inclusive)


def _legend(result: AuditResult) -> str:
    parts = {
        "optimal": "an unmarked size is the least that holds",
        "conservative": "$a > b$ says that $a$ holds and $b$ is the least",
        "insufficient": "a size that fails is insufficient",
        "undecided": "an undecided size was not settled within the work limits",
    }
    shown = [text for verdict, text in parts.items() if result.counts[verdict]]
    if any(cell.claimed_safe_from is not None for cell in result.cells):
        shown.append("a size in brackets claims that every $m$ from it on holds")
    return f"In the table as read, {'; '.join(shown)}."


def _echo(result: AuditResult) -> Grid:
    shown = {(cell.epsilon, cell.delta): _entry(cell) for cell in result.cells}
    epsilons, deltas = (list(dict.fromkeys(axis)) for axis in zip(*shown, strict=True))
    if len(epsilons) * len(deltas) > 2 * len(shown):
        return Grid(["$ε$", "$δ$", "$m$"], [[*map(exact_text, pair), entry] for pair, entry in shown.items()])
    rows = [[exact_text(epsilon), *(shown.get((epsilon, delta), "-") for delta in deltas)] for epsilon in epsilons]
    return Grid(["$ε \\ δ$", *map(exact_text, deltas)], rows)


def _entry(cell: AuditedCell) -> str:
    claimed = _sizes(cell.claimed, cell.claimed_safe_from)
    if cell.verdict == "conservative":
        return f"{claimed} $>$ {_sizes(cell.least, cell.safe_from)}"
    return claimed + {"insufficient": " fails", "undecided": " undecided"}.get(cell.verdict, "")


def _sizes(size: int | None, safe_from: int | None) -> str:
    return str(size) if safe_from is None else f"{size} ({safe_from})"


def _failure(result: AuditResult, cell: AuditedCell, witness: Witness) -> str:
    share = result.share(cell.delta)
    low = witness.probability.down(_SHOWN_DIGITS)
    # Both are proved lower bounds, and rounding down may take the first below the second.
    bound = low if Decimal(low) > share else exact_text(share)
    split = "" if result.models == 1 else f", and each model may have only $δ/{exact_text(result.models)}$"
    if witness.m != cell.claimed:
        remedy = f" Every $m ≥ {cell.safe_from}$ holds."
    else:
        remedy = "" if cell.least is None else f" The least size that holds is ${cell.least}$."
    return (
        f"$m = {witness.m}$ fails for $ε = {exact_text(cell.epsilon)}$, $δ = {exact_text(cell.delta)}$: "
        f"at $p = {exact_text(witness.p)}$, $P({failure(result, cell.epsilon)}) ≥ {bound}${split}.{remedy}"
    )


def _hint(result: AuditResult) -> list[str]:
    if not result.fits:
        return []
    events = [f"${failure(Statement(sides=fit.sides, inclusive=fit.inclusive), 'ε')}$" for fit in result.fits]
    nearest = result.fits[0]
    options = f"--sides {nearest.sides}"
    if nearest.inclusive:
        options += " --inclusive"
    elif result.inclusive:
        options += ", without --inclusive"
    return [f"Another convention fits: every cell is optimal if failure is {' or '.join(events)} ({options})."]


def _data(result: AuditResult) -> Grid:
    with_safe_from = any(cell.claimed_safe_from is not None for cell in result.cells)
    rows = []
    for cell in result.cells:
        witness = cell.witness
        row = [
            *(exact_text(cell.epsilon), exact_text(cell.delta), cell.claimed, cell.least, cell.verdict),
            *((witness.m, exact_text(witness.p), witness.probability.down()) if witness else [None] * 3),
            *((cell.claimed_safe_from, cell.safe_from) if with_safe_from else ()),
        ]
        rows.append(["" if value is None else str(value) for value in row])
    return Grid([*_COLUMNS, *(("claimed_safe_from", "safe_from") if with_safe_from else ())], rows)
