"""The results table of a paper: limits for every model and group at once, and the ranks that each model may have."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any, Literal

from flint import fmpq

from .. import inputs, limits
from ..arithmetic.enclosure import Enclosure
from ..binomial import inverse
from ..errors import InputError, LimitError
from ..formats.report import Report
from ..formats.result import Result
from ..formats.standings import ModelCell, RankRange, Standings
from ..gaffke import statistic as gaffke
from ..inputs import Loss, Number, quote
from ..intervals.paired import mean_of, values_of
from ..intervals.ranks import Range, interval_ranks, paired_ranks
from ..parallel import Progress
from ..readers.examples import Examples, read_examples
from ..readers.leaderboard import Columns, Standing, read_leaderboard
from ..readers.pairing import NO_IDS, check_groups_agree
from ..readers.pairing import aligned_values as aligned
from ..readers.selection import Names, Selection, select
from ..readers.source import announced, is_file
from ..readers.table import folded, listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_STEPS = 1000  # of the progress

_Limits = tuple[int, Fraction, Enclosure, Enclosure]  # m, the observed mean, the lower limit and the upper
_ByGroup = dict[str | None, dict[str, Any]]


@dataclass(frozen=True, kw_only=True, repr=False)
class ResultsTable(Standings, Result):
    """Every cell's limits hold at once, with confidence 1 − δ. The other attributes echo the arguments.

    Attributes:
        cells: A `ModelCell` for each model and group.
        ranks: A `RankRange` for each cell.
        paired: Whether the ranks come from paired tests. Then they all hold at once with confidence 1 − δ, as a second
            claim. Otherwise they come from the limits, and hold when those do.
        published: Whether the observed values are rounded accuracies from a leaderboard.
        names: The models, in the order of the input.
        quantity: What the limits bound, such as "accuracy", "error", "recall" or "mean score".
        models: How many models δ was split between.
        warnings: A sentence for each doubt about what was read.
    """

    def _report(self) -> Report:
        return self._standings_report()

    def _rows(self) -> Sequence[Any]:
        return self._ranked_cells()

    def _figure(self) -> "Figure":
        return self._forest()


def results_table(
    data: Any = None,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    models: Number | None = None,
    loss_column: Names = None,
    score_column: Names = None,
    truth: Any = None,
    prediction: Any = None,
    higher_is_better: bool = False,
    model_column: str | None = None,
    model_per_file: bool = False,
    group_by: str | None = None,
    group_per_file: bool = False,
    accuracy_column: str | None = None,
    errors_column: str | None = None,
    m_column: str | None = None,
    m: Number | None = None,
    where: Names | Mapping[str, object] = None,
    id_column: Names = None,
    values: Names | Mapping[Any, object] = None,
    missing: Literal["wrong"] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    rows: str | None = None,
    loss: Loss | None = None,
    range: tuple[Number, Number] | None = None,
    method: Literal["gaffke"] = "gaffke",
    label: str = "tab:results",
    digits: Number = 12,
    progress: Progress | None = None,
) -> ResultsTable:
    """A table of models and groups, with confidence limits for all cells at once, and each model's possible ranks.

    Args:
        data: A table or a file, or a list of files. It has a row for each example, or is a leaderboard.
        delta: The allowed probability δ that any limit misses; and again that any range of paired ranks does.
        confidence: In place of `delta`: δ = 1 − confidence.
        models: How many models were tried in all, if more than are shown.
        loss_column, score_column, truth, prediction, higher_is_better: The results, as for `mean_bound`.
        model_column: The column that names each row's model, in a long table or a leaderboard.
        model_per_file: Each file is a model.
        group_by: The column of the groups. That of the true labels gives recall, and that of the predictions gives
            precision. With several columns of predictions, "prediction" groups each by its own.
        group_per_file: Each file is a group, such as a data set.
        accuracy_column: In a leaderboard, the published accuracies. Every count that rounds to one is covered.
        errors_column: In a leaderboard, the counts of errors.
        m_column: In a leaderboard, the numbers of examples.
        m: How many examples each model should have. In a leaderboard, in place of `m_column`.
        where, id_column, values, missing, sheet, encoding, rows, loss, range: How to read, as for `mean_bound`.
        method: "gaffke", which on 0-1 results is Clopper and Pearson's.
        label: The label of the table in LaTeX.
        digits: How many significant digits to pin.
        progress: Called with the steps done and the steps in all. The first half of them is the reading.

    Returns:
        A `ResultsTable`.

    Assumes:
        The examples of each data set are i.i.d., and their number is fixed in advance. The models, the range and the
        way of grouping are chosen without them.

    Raises:
        InputError: An argument or a file is not valid, the ids do not match, or a limit is passed (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> right = {"old": [1] * 70 + [0] * 30, "new": [1] * 85 + [0] * 15}
        >>> table = results_table(right, delta=0.05, higher_is_better=True)
        >>> [(cell.model, cell.low.down(3), cell.high.up(3)) for cell in table.cells]
        [('old', '0.586', '0.799'), ('new', '0.752', '0.921')]
        >>> [(rank.best, rank.worst) for rank in table.ranks]
        [(2, 2), (1, 1)]
    """
    delta, digits = inputs.risk(delta, confidence), inputs.digit_count(digits)
    tried = None if models is None else inputs.count(models, "models", 1, limits.MAX_MODELS)
    inputs.choice(method, "method", ["gaffke"])
    if not isinstance(label, str) or not re.fullmatch(r"[A-Za-z0-9:._-]+", label):
        raise InputError(f"`label` may hold letters, digits and the signs : . _ - alone, not {quote(label)}")
    data, selection = select(
        data,
        loss_column=loss_column,
        score_column=score_column,
        truth=truth,
        prediction=prediction,
        higher_is_better=higher_is_better or accuracy_column is not None,
        model_column=model_column,
        model_per_file=model_per_file,
        group_by=group_by,
        group_per_file=group_per_file,
        m=m,
        where=where,
        id_column=id_column,
        values=values,
        missing=missing,
        sheet=sheet,
        encoding=encoding,
        rows=rows,
        loss=loss,
        range=range,
    )
    work = _Work(selection, delta, digits, tried, label, progress)
    if accuracy_column is None and errors_column is None and m_column is None:
        return work.of_examples(data, bounded=loss == "bounded" or range is not None)
    return work.of_leaderboard(data, _leaderboard_columns(accuracy_column, errors_column, m_column, selection))


def _leaderboard_columns(accuracy: str | None, errors: str | None, sizes: str | None, selection: Selection) -> Columns:
    if (accuracy is None) == (errors is None):
        raise InputError("a leaderboard needs either `accuracy_column` or `errors_column`")
    if (sizes is None) == (selection.m is None):
        raise InputError("a leaderboard needs its numbers of examples: give either `m_column` or `m`")
    for_examples = selection.columns, selection.id_columns, selection.values, selection.missing_is_wrong
    if any(for_examples) or selection.model_per_file or selection.loss == "bounded":
        raise InputError("a leaderboard has a row for each model, and takes no option for per-example results")
    return Columns(
        str(errors if accuracy is None else accuracy), accuracy is not None, None if sizes is None else str(sizes)
    )


@dataclass(frozen=True)
class _Work:
    """From what was read to the table (proofs/rank_ranges.py)."""

    selection: Selection
    delta: Fraction
    digits: int
    tried: int | None
    label: str
    progress: Progress | None

    def of_leaderboard(self, data: Any, columns: Columns) -> ResultsTable:
        standings, warnings = read_leaderboard(data, self.selection, columns)
        groups, models = _by_group(standings), self._model_count(standings)
        risk, step = self.delta / (2 * models * len(groups)), self._stepper(sum(map(len, groups.values())))

        @cache
        def limits_of(row: Standing) -> _Limits:
            least, most, observed = row.right[0], row.right[-1], row.accuracy
            if not self.selection.higher_is_better:
                least, most, observed = row.m - most, row.m - least, 1 - observed
            low = inverse.lower_limit(least, row.m, risk, self.digits)
            return row.m, observed, low, inverse.upper_limit(most, row.m, risk, self.digits)

        found = self._cells(groups, lambda _, row: limits_of(row), step)
        return self._table(
            list(standings), found, None, self._quantity(True), "zero-one", warnings, columns.is_accuracy
        )

    def of_examples(self, data: Any, bounded: bool) -> ResultsTable:
        selection, (bottom, top) = self.selection, self.selection.span
        examples = self._read(data)
        groups, models = _by_group(examples.values), self._model_count(examples.values)
        paired = examples.has_ids and not self._by_prediction() and len(examples.values) > 1
        warnings = [*examples.warnings, *_spellings(groups)]
        several = isinstance(data, list | tuple) and len(data) > 1 and bool(selection.names) and all(map(is_file, data))
        if several and len(examples.values) == 1 and not selection.group_per_file:
            warnings.append(
                "the files were read as parts of one model's test; if each is a model, use `model_per_file`"
            )
        if not examples.has_ids and len(examples.values) > 1:
            warnings.append(f"{NO_IDS}, so the ranks come from the intervals; `id_column` would sharpen them")
        if not self._by_prediction():
            warnings += _gaps(groups, list(examples.values))
        if paired:
            check_groups_agree(examples.values)
        columns = [aligned(own, group) for group, own in groups.items()] if paired else []
        if (pairs := sum(math.comb(len(own), 2) for own in columns)) > limits.MAX_RANK_PAIRS:
            raise LimitError(f"the ranks would take {pairs} paired tests, more than {limits.MAX_RANK_PAIRS}")
        step, seen = self._stepper(sum(map(len, groups.values())) + pairs), set[int]()

        def limits_of(model: str, own: Mapping[str, fmpq]) -> _Limits:
            # Which groups occur for the other models could tell of this one's errors.
            risk = self.delta / (2 * models * len(groups if paired else examples.values[model]))
            sample = values_of(own.values())
            seen.add(sample.denominator)
            low = gaffke.lower_limit(sample, bottom, risk, self.digits)
            return sample.m, mean_of(sample), low, gaffke.upper_limit(sample, top, risk, self.digits)

        found = self._cells(groups, limits_of, step)
        ranks = (
            paired_ranks(columns, top - bottom, selection.higher_is_better, models, self.delta, step)
            if paired
            else None
        )
        zero_one = not bounded and seen == {1}  # an id column that only joins the rows leaves 0-1 results as they are
        loss: Loss = "zero-one" if zero_one else "bounded"
        return self._table(list(examples.values), found, ranks, self._quantity(zero_one), loss, warnings)

    def _read(self, data: Any) -> Examples:
        selection, progress = self.selection, self.progress

        def reading(done: int, total: int) -> None:
            if progress:
                progress(_STEPS // 2 * done // max(1, done, total), _STEPS)

        if not self._by_prediction():
            return read_examples(data, selection, reading)
        if selection.missing_is_wrong:
            raise InputError("`missing` cannot go with precision: a missing prediction belongs to no class")
        if len(selection.columns) > 1 and selection.model_per_file:
            raise InputError("with `model_per_file`, precision needs one column of predictions")
        found = Examples()
        for column in selection.columns:
            own = read_examples(data, replace(selection, columns=(column,), group_by=column), reading)
            found.values |= own.values
            found.warnings = list(dict.fromkeys([*found.warnings, *own.warnings]))
        return found

    def _by_prediction(self) -> bool:
        selection = self.selection
        if selection.truth is None or selection.group_by is None:
            return False
        own = list(map(folded, selection.columns))
        name = folded(selection.group_by)
        return [name] == own or (name == "prediction" and name not in own)

    def _quantity(self, zero_one: bool) -> str:
        selection = self.selection
        recall = selection.truth is not None and folded(selection.truth) == folded(selection.group_by or "")
        if zero_one and (recall or self._by_prediction()):
            return "1 − " * (not selection.higher_is_better) + ("recall" if recall else "precision")
        return (("mean loss", "mean score"), ("error", "accuracy"))[zero_one][selection.higher_is_better]

    def _model_count(self, shown: Mapping[str, Mapping[str | None, object]]) -> int:
        if (cells := len(shown) * len(set().union(*shown.values()))) > limits.MAX_TABLE_CELLS:
            raise LimitError(f"the table would have {cells} cells, more than {limits.MAX_TABLE_CELLS}")
        if self.tried is not None and self.tried < len(shown):
            raise InputError(f"`models` counts every model tried, so it must be at least the {len(shown)} shown")
        return self.tried or len(shown)

    def _stepper(self, total: int) -> Callable[[], None]:
        progress, done = self.progress, count(1)
        return lambda: progress(_STEPS // 2 + _STEPS // 2 * next(done) // total, _STEPS) if progress else None

    def _cells(
        self, groups: _ByGroup, limits_of: Callable[[str, Any], _Limits], step: Callable[[], None]
    ) -> list[list[ModelCell]]:
        def cell(group: str | None, model: str) -> ModelCell:
            m, mean, low, high = limits_of(model, groups[group][model])
            step()
            return ModelCell(model, group, m, Enclosure.of_rational(mean, self.digits), low, high)

        return [[cell(group, model) for model in own] for group, own in groups.items()]

    def _table(
        self,
        names: Sequence[str],
        groups: list[list[ModelCell]],
        ranks: list[list[Range]] | None,
        quantity: str,
        loss: Loss,
        warnings: list[str],
        published: bool = False,
    ) -> ResultsTable:
        selection = self.selection
        ranges = ranks or [interval_ranks([(c.low, c.high) for c in own], selection.higher_is_better) for own in groups]
        ranked = [pair for own, found in zip(groups, ranges, strict=True) for pair in zip(own, found, strict=True)]
        return ResultsTable(
            cells=tuple(cell for cell, _ in ranked),
            ranks=tuple(RankRange(cell.model, cell.group, *ends) for cell, ends in ranked),
            paired=ranks is not None,
            published=published,
            quantity=quantity,
            names=tuple(names),
            delta=self.delta,
            models=self.tried or len(names),
            digits=self.digits,
            loss=loss,
            range=selection.span,
            higher_is_better=selection.higher_is_better,
            label=self.label,
            group_by=selection.group_by,
            where=tuple(map(str, selection.where)) or None,
            warnings=announced(warnings),
        )


def _by_group(models: Mapping[str, Mapping[str | None, Any]]) -> _ByGroup:
    """Groups keep the order in which they were first seen, unless all are whole numbers, as classes often are."""
    groups: _ByGroup = {}
    for model, own in models.items():
        for group, value in own.items():
            groups.setdefault(group, {})[model] = value
    if all(re.fullmatch("-?[0-9]{1,18}", group or "") for group in groups):
        return dict(sorted(groups.items(), key=lambda item: int(item[0] or 0)))
    return groups


def _gaps(groups: _ByGroup, names: Sequence[str]) -> list[str]:
    gaps = [(name, group) for group, own in groups.items() for name in names if name not in own]
    return [f"cells with no results: {len(gaps)}, such as {quote(name)} in {quote(group)}" for name, group in gaps[:1]]


def _spellings(groups: _ByGroup) -> list[str]:
    spellings: dict[str, list[str]] = {}
    for group in filter(None, groups):
        spellings.setdefault(unicodedata.normalize("NFKC", group).casefold().rstrip("."), []).append(group)
    return [f"{listed(own)} were taken for different groups" for own in spellings.values() if len(own) > 1][:1]
