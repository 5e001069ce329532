"""The results table of a paper: limits for every model and group at once, and the ranks that each model may have."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from .. import inputs
from ..errors import InputError
from ..formats.report import Report
from ..formats.standings import Standings
from ..inputs import Number, quote
from ..intervals.mean import Method
from ..metrics.metric import Metric
from ..metrics.published import Published
from ..parallel import Progress
from ..readers.leaderboard import Columns, read_leaderboard
from ..readers.selection import Selection, select
from ..readers.table import folded
from ..scores import Column, Scores
from .pipeline import Terms, basis_of, measure
from .ranking import rank
from .reading import Reading, lists_reading_options

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from typing_extensions import Unpack

_STEPS = 1000  # of the progress; the first half is the reading


@dataclass(frozen=True, kw_only=True, repr=False)
class ResultsTable(Standings):
    """Every cell's limits hold at once, with confidence 1 − δ. The other attributes echo the arguments.

    Attributes:
        cells: A `ModelCell` for each model and group.
        ranks: A `RankRange` for each cell.
        paired: Whether the ranks come from paired tests. Then they all hold at once with confidence 1 − δ, as a second
            claim. Otherwise they come from the limits, and hold when those do.
        published: Whether the observed values are rounded accuracies from a leaderboard.
        names: The models, in the order of the input.
    """

    def _report(self) -> Report:
        return self._standings_report()

    def _rows(self) -> Sequence[Any]:
        return self._ranked_cells()

    def _figure(self) -> "Figure":
        return self._forest()


@lists_reading_options
def results_table(
    data: Any = None,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    models: Number | None = None,
    accuracy_column: str | None = None,
    errors_column: str | None = None,
    m_column: str | None = None,
    method: Literal["gaffke"] = "gaffke",
    label: str = "tab:results",
    digits: Number | None = None,
    progress: Progress | None = None,
    **reading: "Unpack[Reading]",
) -> ResultsTable:
    """A table of models and groups, with confidence limits for all cells at once, and each model's possible ranks.

    The limits are those of Gaffke (2005), and the paired ranks are corrected by the method of Holm (1979). `group_by`
    the true labels gives recall, and the predictions precision; "prediction" groups each of several by its own.

    Args:
        data: A table or a file, or a list of files. It has a row for each example, or is a leaderboard.
        delta: The allowed probability δ that any limit misses; and again that any range of paired ranks does.
        confidence: In place of `delta`: δ = 1 − confidence. It is 95% by default.
        models: How many models were tried in all, if more than are shown.
        accuracy_column: In a leaderboard, the published accuracies. Every count that rounds to one is covered.
        errors_column: In a leaderboard, the counts of errors.
        m_column: In a leaderboard, the numbers of examples, if `m` does not give one for all.
        method: "gaffke", which on 0-1 results is Clopper and Pearson's.
        label: The label of the table in LaTeX.
        digits: How many significant digits to pin and to show. By default 12 are pinned, and a few shown.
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
        >>> table = results_table(right, higher_is_better=True)
        >>> [(cell.model, cell.low.down(3), cell.high.up(3)) for cell in table.cells]
        [('old', '0.586', '0.799'), ('new', '0.752', '0.921')]
        >>> [(rank.best, rank.worst) for rank in table.ranks]
        [(2, 2), (1, 1)]
    """
    how = Method.read(inputs.choice(method, "method", ["gaffke"]), sides=2)
    terms = Terms.read(delta, confidence, how, models, digits)
    if not isinstance(label, str) or not re.fullmatch(r"[A-Za-z0-9:._-]+", label):
        raise InputError(f"`label` may hold letters, digits and the signs : . _ - alone, not {quote(label)}")
    data, selection = select(data, **reading)

    def show_reading(done: int, total: int) -> None:
        if progress:
            progress(_STEPS // 2 * done // max(1, done, total), _STEPS)

    if accuracy_column is None and errors_column is None and m_column is None:
        metric = measure(data, selection, terms, True, show_reading)
        _name_by_class(metric, selection)
    else:
        metric = Published(_leaderboard(data, selection, accuracy_column, errors_column, m_column), how)
    found = rank(
        metric, terms, progress and (lambda done, total: progress(_STEPS // 2 * (total + done) // total, _STEPS))
    )
    return ResultsTable(
        cells=found.cells,
        ranks=found.ranks,
        paired=found.paired,
        published=accuracy_column is not None,
        names=tuple(metric.scores.columns),
        label=label,
        group_by=selection.group_by,
        **basis_of(metric, "gaffke", terms, found.models, selection),
    )


def _name_by_class(metric: Metric, selection: Selection) -> None:
    """Among the examples of one true label the accuracy is a recall, and among those of one prediction a precision."""
    if selection.truth is None or selection.group_by is None or not metric.scores.zero_one:
        return
    group, predictions = folded(selection.group_by), list(map(folded, selection.columns))
    if group == folded(selection.truth):
        metric.name = "recall"
    elif [group] == predictions or (group == "prediction" and group not in predictions):
        metric.name = "precision"
    else:
        return
    metric.quantity = metric.name if metric.higher_is_better else f"1 − {metric.name}"


def _leaderboard(
    data: Any, selection: Selection, accuracy: str | None, errors: str | None, sizes: str | None
) -> Scores:
    if (accuracy is None) == (errors is None):
        raise InputError("a leaderboard needs either `accuracy_column` or `errors_column`")
    if (sizes is None) == (selection.m is None):
        raise InputError("a leaderboard needs its numbers of examples: give either `m_column` or `m`")
    for_examples = selection.columns, selection.id_columns, selection.values, selection.missing_is_wrong
    if any(for_examples) or selection.model_per_file or selection.loss == "bounded":
        raise InputError("a leaderboard has a row for each model, and takes no option for per-example results")
    names = Columns(
        str(errors if accuracy is None else accuracy), accuracy is not None, None if sizes is None else str(sizes)
    )
    rows, warnings = read_leaderboard(data, selection, names)
    columns = {model: {group: Column([row]) for group, row in own.items()} for model, own in rows.items()}
    higher = names.is_accuracy or bool(selection.higher_is_better)
    return Scores(columns=columns, higher_is_better=higher, example="", warnings=warnings)
