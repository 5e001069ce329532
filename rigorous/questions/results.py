"""The results table of a paper: limits for every model and group at once, and the ranks that each model may have."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from .. import caps, checker, inputs
from ..certificates.assembly import no_certificate
from ..certificates.intervals import Win, certificate_of, ranked_certificate
from ..errors import InputError, LimitError
from ..formats.results_table import ResultsReport
from ..inputs import Number, quote
from ..intervals.mean import Method
from ..metrics.mean import PlainMean
from ..metrics.metric import Metric
from ..parallel import Progress, check_workers
from ..readers.selection import Names, Selection
from .pipeline import Terms, basis_of, measure
from .ranking import Ranking
from .reading import Reading, Request, lists_reading_options

if TYPE_CHECKING:
    from typing_extensions import Unpack

_STEPS = 1000  # of the progress; the first half is the reading


@dataclass(frozen=True, kw_only=True, repr=False)
class ResultsTable(ResultsReport):
    """Every cell's limits hold at once, with confidence 1 − δ. The other attributes echo the arguments.

    Attributes:
        cells: A `ModelCell` for each model and group.
        ranks: A `RankRange` for each cell.
        measures: A `Measure` for each metric. `metric` and the like are those of the first.
        paired: Whether the ranks come from tests of pairs. Then they all hold at once with confidence 1 − δ, as a
            second claim. Otherwise they come from the limits, and hold when those do.
        worst_pairing: Whether those tests take the worst pairing that a leaderboard allows.
        published: Whether the observed values are rounded accuracies from a leaderboard.
        average_method: That of the limits on the average, if the table has just one.
        names: The models, in the order of the input.
    """

    _wins: tuple[Win, ...] | None = field(default=None, compare=False)

    def certificate(self) -> dict[str, Any]:
        """Every cell; and for a plain mean the ranks, if all come from the limits or all from paired examples."""
        if not self._claims:
            raise no_certificate(f"this table: each cell must be a count, a best bet, or a mean of {checker.SAMPLES}")
        is_plain = len(self._claims) == len(self.cells) and len(self.measures) == 1 and not self.averaged
        unknown_to_checker = self.clusters or self.separate_sets or self.worst_pairing or self._partly_paired
        if not is_plain or self.metric not in ("mean", "accuracy", "error") or unknown_to_checker:
            return certificate_of(self._claims, self.delta)
        if self.paired and self._wins is None:
            raise LimitError(f"no certificate: the paired tests hold more than {caps.MAX_KEPT_DIFFERENCES} values")
        ranks = [(rank.best, rank.worst) for rank in self.ranks]
        return ranked_certificate(self._claims, ranks, self._wins if self.paired else None, self.delta, self.models)

    def _rows(self) -> Sequence[Any]:
        return self._ranked_cells()


@lists_reading_options
def results_table(
    data: Any = None,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    models: Number | None = None,
    metric: Names = None,
    method: Literal["gaffke"] = "gaffke",
    title: str | None = None,
    caption: str | None = None,
    label: str = "tab:results",
    table: Number | None = None,
    digits: Number | None = None,
    jobs: Number | None = 1,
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
        metric: What to measure, if not the plain mean; one or several of "accuracy", "error", "precision",
            "recall", "f1", "macro-f1", "balanced-accuracy", "auc", "mae", "rmse", "median", "pass@K" and "pass^K".
        method: "gaffke", which on 0-1 results is Clopper and Pearson's.
        title: A name for the metric, such as "Exact match".
        caption: More text for the caption.
        label: The label of the table in LaTeX.
        table: Which table of figures, if the file prints several. A printed table needs `m`: one M, or GROUP=M.
        digits: How many significant digits to pin and to show. By default 12 are pinned, and a few shown.
        jobs: How many processes share the limits of a large table; `None` for every core.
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
    inputs.choice(method, "method", ["gaffke"])
    workers, _ = check_workers(jobs, None)
    terms = Terms.read(delta, confidence, Method(), models, digits)
    if not isinstance(label, str) or not re.fullmatch(r"[A-Za-z0-9:._-]+", label):
        raise InputError(f"`label` may hold letters, digits and the signs : . _ - alone, not {quote(label)}")
    request = Request.printed(data, reading, table) or Request.of(data, reading)

    def half_of_the_steps(start: int) -> Progress | None:
        return progress and (lambda done, total: progress(start + _STEPS // 2 * done // max(1, done, total), _STEPS))

    metrics = measure(request, _listed(metric), terms.how, True, half_of_the_steps(0))
    _name_by_class(metrics, request.selection)
    if title is not None:
        if len(metrics) > 1 or not str(title).strip():
            raise InputError("`title` names one metric; with several, say what they are in `caption`")
        metrics[0].quantity = str(title)
    found = Ranking(metrics, terms, request, workers, half_of_the_steps(_STEPS // 2))
    return ResultsTable(
        cells=found.cells,
        ranks=found.ranks,
        measures=found.measures,
        paired=any(own.paired for own in found.measures),
        published=request.leaderboard_columns is not None and request.leaderboard_columns.is_accuracy,
        worst_pairing=found.worst_pairing or None,
        separate_sets=found.separate_sets or None,
        names=tuple(metrics[0].scores.columns),
        label=label,
        average_method=found.average_method,
        caption=None if caption is None else str(caption),
        group_by=request.selection.group_by,
        _claims=found.claims,
        _wins=found.wins,
        _partly_paired=found.partly_paired,
        **basis_of(metrics, "gaffke", terms, found.models, request),
    )


def _listed(metrics: Names) -> list[str]:
    given = [metrics] if isinstance(metrics, str) else metrics or []
    return [name for own in given for name in str(own).split(",")]


def _name_by_class(metrics: Sequence[Metric], selection: Selection) -> None:
    """Among the examples of one true label the accuracy is a recall, and among those of one prediction a precision."""
    if selection.groups_by_truth or selection.groups_by_prediction:
        name = "recall" if selection.groups_by_truth else "precision"
        for metric in metrics:
            if not isinstance(metric, PlainMean):
                raise InputError(f"there is no {metric.name} within one class; leave out `group_by`")
            metric.quantity = name if metric.higher_is_better else f"1 − {name}"
