"""Somebody's printed table of results, judged claim by claim."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from .. import caps, inputs
from ..errors import InputError
from ..formats.report import Grid, Report, unmarked, verbatim
from ..formats.result import Result
from ..formats.wording import confidence_of, counted
from ..inputs import Number
from ..readers.printed.results import Results, read_results, sizes_from
from ..readers.source import Source
from .verdicts import Column, Verdict, average

_ORDER: tuple[Verdict, ...] = ("impossible", "unsupported", "depends", "supported")
_SHOWN = 2  # of the findings of one kind and verdict, but for `best`; JSON and CSV have all


@dataclass(frozen=True)
class PrintedCell:
    """A figure as it was read.

    Attributes:
        model, group: Their names.
        printed, margin: The figure and its ±, with the digits that were printed.
        bold: Whether it is set in bold.
        m: The number of examples; None in a group that was not judged.
    """

    model: str
    group: str
    printed: str
    margin: str | None
    bold: bool
    m: int | None


@dataclass(frozen=True)
class TableClaim:
    """A verdict on one claim about a figure.

    Attributes:
        model, group: Those of the figure.
        kind: "best", "value", "margin" or "average".
        verdict: "supported", "unsupported", "depends" or "impossible".
        reason: Why, in words for a review.
    """

    model: str
    group: str
    kind: Literal["best", "value", "margin", "average"]
    verdict: Verdict
    reason: str
    _sentence: str = field(default="", compare=False, repr=False)  # the reason, with its marks


@dataclass(frozen=True, kw_only=True)
class RefereeResult(Result):
    """The verdicts on a table of results. It is false if a claim is unsupported or impossible.

    Attributes:
        cells: A `PrintedCell` for each figure in the table.
        claims: A `TableClaim` for each claim.
        not_judged: The groups that were given no m.
        remarks: What was assumed or left out in reading the table.
        delta, runs: As given.
    """

    cells: tuple[PrintedCell, ...]
    claims: tuple[TableClaim, ...]
    not_judged: tuple[str, ...]
    remarks: tuple[str, ...]
    delta: Fraction
    runs: int | None

    def __bool__(self) -> bool:
        return not any(claim.verdict in ("unsupported", "impossible") for claim in self.claims)

    def _rows(self) -> Sequence[TableClaim]:
        return self.claims

    def _report(self) -> Report:
        counts = Counter(claim.verdict for claim in self.claims)
        tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in _ORDER if counts[verdict])
        unjudged = f"Not judged, for want of m: {', '.join(map(verbatim, self.not_judged))}." if self.not_judged else ""
        rows = [[verbatim(c.model), verbatim(c.group), c.kind, c.verdict, verbatim(c.reason)] for c in self.claims]
        runs = (
            "one run, unless the table suggests a mean"
            if self.runs is None
            else f"the mean of {counted(self.runs, 'run')}"
        )
        return Report(
            headline=f"{counted(len(self.claims), 'claim')} in the table as read: {tally or 'none'}",
            claim="\n".join(filter(None, [*self._findings(), unjudged, *map(verbatim, self.remarks)])),
            assumptions=(
                f"An unsupported claim is not shown; it need not be false. Each verdict has confidence "
                f"{confidence_of(self.delta)} on its own. Assumes i.i.d. test examples, models chosen without them, "
                f"and that a figure is {runs}. Verdicts are about these trained models, not about new seeds."
            ),
            grid=self._as_read(),
            data=Grid(["model", "group", "kind", "verdict", "reason"], rows),
        )

    def _findings(self) -> Iterator[str]:
        """The gravest first. Those that repeat are counted, so that the report fits a screen."""
        for verdict in _ORDER:
            for kind in ("best", "value", "average", "margin"):
                own = [claim for claim in self.claims if (claim.verdict, claim.kind) == (verdict, kind)]
                shown = own if kind == "best" else [] if verdict == "supported" else own[:_SHOWN]
                for claim in shown:
                    yield f"{verdict.title()} ({kind}): {_place(claim)}. {claim._sentence}"
                if rest := own[len(shown) :]:
                    places = "; ".join(map(_place, rest[:6]))
                    which = f", such as {places}" if len(rest) > 6 else f": {places}"
                    yield f"{verdict.title()} ({kind}): {len(rest)}{f' more{which}' if shown else ''}."

    def _as_read(self) -> Grid:
        judged = [cell for cell in self.cells if cell.group not in self.not_judged]
        sizes = {cell.group: cell.m for cell in judged}
        texts = {
            (c.model, c.group): c.printed + (f" $±$ {c.margin}" if c.margin else "") + (" (bold)" if c.bold else "")
            for c in judged
        }
        heads = {group: verbatim(group) + (f" ($m = {m}$)" if m else "") for group, m in sizes.items()}
        models = list(dict.fromkeys(cell.model for cell in judged))
        if len(heads) > max(4, len(models)):  # too wide for a screen
            rows = [[head, *(texts.get((model, group), "-") for model in models)] for group, head in heads.items()]
            return Grid(["group", *map(verbatim, models)], rows)
        rows = [[verbatim(model), *(texts.get((model, group), "-") for group in heads)] for model in models]
        return Grid(["model", *heads.values()], rows)


def _place(claim: TableClaim) -> str:
    return f"{verbatim(claim.model)} on {verbatim(claim.group)}"


def referee_table(
    file: Source,
    m: Mapping[str, Number] | Sequence[str] | Number | None = None,
    *,
    runs: Number | None = None,
    delta: Number | None = None,
    confidence: Number | None = None,
    models: Number | None = None,
    higher_is_better: bool = False,
    lower_is_better: bool = False,
    table: Number | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> RefereeResult:
    r"""Judge the claims of a printed table of accuracies: its bold figures, values, margins and averages.

    A lead is judged by the exact test of McNemar (1947), under the worst and the best pairing of the examples.

    Args:
        file: A path, an open file, "-" for standard input, or the table itself as text of several lines.
        m: The number of examples of each group to be judged: a mapping, "GROUP=M", several of those, or one M for all.
        runs: Each figure is the mean of this many runs.
        delta: The allowed probability δ that a supported claim is false.
        confidence: In place of `delta`: δ = 1 − confidence. It is 95% by default.
        models: How many models were tried in all, if more than are shown.
        higher_is_better: The figures are accuracies, where that is in doubt.
        lower_is_better: The figures are error rates.
        table: Which of the file's tables of figures, counting from 1.
        sheet: The sheet of an xlsx workbook.
        encoding: The encoding of a file whose text is not Unicode, such as "cp1252".

    Returns:
        A `RefereeResult`. An impossible figure is a finding, and raises nothing.

    Assumes:
        The models of a group share one set of i.i.d. test examples, and were chosen without it.

    Raises:
        InputError: An argument is not valid, the layout is ambiguous, or a limit is passed (`LimitError`).

    Example:
        >>> result = referee_table("model,MNLI\nours,88.1\ntheirs,86.9", {"MNLI": 9815})
        >>> [(claim.model, claim.verdict) for claim in result.claims if claim.kind == "best"]
        [('ours', 'supported')]
    """
    risk = inputs.risk_of_test(delta, confidence)
    repeats = None if runs is None else inputs.count(runs, "runs")
    tried = 1 if models is None else inputs.count(models, "models", 1, caps.MAX_MODELS)
    higher, lower = inputs.flag(higher_is_better, "higher_is_better"), inputs.flag(lower_is_better, "lower_is_better")
    if higher and lower:
        raise InputError("give either `higher_is_better` or `lower_is_better`, not both")
    source = io.StringIO(file) if isinstance(file, str) and "\n" in file else file
    read = read_results(source, sizes_from(m), table, sheet, encoding, higher if higher or lower else None)
    cells = [
        PrintedCell(model.name, own.name, figure.text, figure.margin, figure.bold, own.m)
        for own in read.benchmarks
        for model, figure in own.figures.items()
    ]
    claims, remarks = tuple(_claims(read, repeats, risk, tried)), read.remarks
    judged = {claim.group for claim in claims}
    if errors := [own.name for own in read.benchmarks if not own.higher_is_better]:
        remarks.append(f"Read as error rates: {', '.join(errors)}.")
    if any(claim.kind == "best" for claim in claims) and not any(cell.bold for cell in cells):
        remarks.append("Nothing is bold, so the leading figure of each group was judged.")
    if any(figure.bold for own in read.benchmarks if own.is_average and not own.m for figure in own.figures.values()):
        remarks.append("Whether a bold average is the best was not judged.")
    not_judged = tuple(own.name for own in read.benchmarks if own.name not in judged and not own.m)
    return RefereeResult(
        cells=tuple(cells), claims=claims, not_judged=not_judged, remarks=tuple(remarks), delta=risk, runs=repeats
    )


def _claims(read: Results, runs: int | None, delta: Fraction, tried: int) -> Iterator[TableClaim]:
    figures = [figure for own in read.benchmarks for figure in own.figures.values()]
    has_bold = any(figure.bold for figure in figures)
    has_margins = any(figure.plus_minus for figure in figures) or bool(
        re.search(r"(?i)deviation|standard err|\bstd", read.caption)
    )
    for own in read.benchmarks:
        column = Column(own, own.m, runs, delta) if own.m else None
        ranked = sorted(map(column.accuracy, own.rates), reverse=True) if column and not has_bold else []
        top = ranked[0] if len(set(ranked[:2])) == 2 else None
        for model, figure in own.figures.items():
            found = {"average": average(own, model, read.benchmarks) if own.is_average else None}
            if column:
                found["value"] = column.value(model)
                if (figure.bold or column.accuracy(model) == top) and len(own.rates) > 1:
                    found["best"] = column.best(model, tried)
                if figure.margin and own.rates[model].value <= 1:
                    found["margin"] = column.margin(model, has_margins)
            for kind in ("best", "value", "margin", "average"):
                if finding := found.get(kind):
                    yield TableClaim(model.name, own.name, kind, finding[0], unmarked(finding[1]), finding[1])
