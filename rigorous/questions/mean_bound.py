"""Limits on a true mean from per-example results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from .. import checker, inputs
from ..arithmetic.enclosure import Enclosure
from ..certificates.assembly import assemble, claim_of, no_certificate
from ..errors import InputError, LimitError
from ..formats.report import Grid, Report, verbatim, with_warnings
from ..formats.wording import assumptions, confidence_of, counted
from ..inputs import Loss, Number, exact_text
from ..intervals.methods import LimitMethod, LimitOptions, MethodLimits, comparison, distinct_values, limits_of
from ..intervals.sample import Sample, Tally
from ..parallel import Progress
from ..readers.examples import read_tallies
from ..readers.selection import Names, select
from ..readers.source import announced
from .bound import MeanLimits, observed
from .gates import Gates


@dataclass(frozen=True, kw_only=True)
class ColumnLimits:
    """The limits of one column of results.

    Attributes:
        low, high: The limits on its true mean.
        mean: The mean of its values.
        name: Its name, if it has one.
        count: How many of its values are 1, under 0-1 loss.
    """

    low: Enclosure
    high: Enclosure
    mean: Enclosure
    name: str | None = None
    count: int | None = None


@dataclass(frozen=True, kw_only=True)
class MeanBound(MeanLimits):
    """The true mean is in [low.lower, high.upper] with confidence 1 − δ. The other attributes echo the arguments.

    Attributes:
        low, high: The limits for `column`. With one side, `low` of a loss or `high` of a score is the end of the range.
        mean: The observed mean of `column`.
        m: The number of examples.
        rows: The number of rows used: more than m where they were averaged by id.
        columns: A `ColumnLimits` for each column. They all hold at once.
        column: The name of the column with the best mean.
        comparison: A `MethodLimits` for each method, if `compare` was given.
        passes: Whether the limits of `column` prove every gate, if one was given.
        values, counts: The distinct values of `column` and their counts, where Gaffke's limits can have a certificate.
        warnings: A sentence for each doubt about what was read.
    """

    mean: Enclosure
    rows: int
    range: tuple[Fraction, Fraction]
    higher_is_better: bool
    columns: tuple[ColumnLimits, ...]
    column: str | None = None
    truth: str | None = None
    id_column: tuple[str, ...] | None = None
    where: tuple[str, ...] | None = None
    warnings: tuple[str, ...] = ()
    values: tuple[Fraction, ...] | None = None
    counts: tuple[int, ...] | None = None

    def _report(self) -> Report:
        zero_one, several = self.loss == "zero-one", len(self.columns) > 1
        noun = "score" if self.higher_is_better else "loss"
        quantity = ("accuracy" if self.higher_is_better else "error") if zero_one else f"mean {noun}"
        subject = f"true {quantity}" + ("" if self.column is None else f" ({verbatim(self.column)})")
        count = next(column.count for column in self.columns if column.name == self.column)
        if count is None:
            seen = f"a mean of ${observed(self.mean)}$"
        else:
            seen = counted(count, "correct answer" if self.higher_is_better else "error")
        averaged = f" (averaged from ${self.rows}$ rows)" if self.rows > self.m else ""
        chosen = f" where {verbatim(' and '.join(self.where))}" if self.where else ""
        claim = (
            f"Given {seen} in {counted(self.m, 'example')}{averaged}{chosen}, the {subject} is {self._full_limits()}."
        )
        if several:
            claim += f" It did best of the ${len(self.columns)}$ columns, whose limits all hold at once."
        short = self._short_limits(Fraction(self.mean.lower))
        span = f"a {noun} in $[{', '.join(map(exact_text, self.range))}]$"
        subset = f" The population is the examples{chosen}, and no others." if chosen and self.population else ""
        report = Report(
            headline=f"{subject} {short}, with confidence {confidence_of(self.delta)}",
            claim=claim,
            assumptions=assumptions(self.loss, self.models, span, self._sample()) + subset,
            warnings=[*map(verbatim, self.warnings), *self._cautions()],
            grid=self._comparison() or (self._column_grid(observed) if several else None),
            data=with_warnings(
                self._comparison() or self._column_grid(lambda mean: observed(mean, digits=self.digits)), self.warnings
            ),
            values=self._values(),
        )
        return self._finished(report)

    def _column_grid(self, observed: Callable[[Enclosure], str]) -> Grid:
        return self._grid(
            ["column", "observed"],
            [
                ([verbatim(column.name or ""), observed(column.mean)], column.low, column.high)
                for column in self.columns
            ],
        )

    def _is_score(self) -> bool:
        return self.higher_is_better

    def _centre(self) -> Enclosure:
        return self.mean

    def _rows(self) -> Sequence[ColumnLimits | MethodLimits]:
        return self.comparison or self.columns

    def certificate(self) -> dict[str, Any]:
        count = next(column.count for column in self.columns if column.name == self.column)
        if count is not None:
            return self._count_certificate(self.m - count if self.higher_is_better else count)
        if self.method != "gaffke":
            raise no_certificate(f"the method {self.method}; `method='gaffke'` has one")
        if self.values is None:
            raise LimitError(f"no certificate: the checker handles up to {checker.MAX_SAMPLE} examples, not {self.m}")
        names = "values", "counts", "range", "delta", "sides", "models", "loss", "low", "high"
        return assemble(claim_of("gaffke", self._claim_fields(), names), dict)


def mean_bound(
    data: Any = None,
    delta: Number | None = None,
    *,
    confidence: Number | None = None,
    loss_column: Names = None,
    score_column: Names = None,
    truth: Any = None,
    prediction: Any = None,
    higher_is_better: bool = False,
    where: Names | Mapping[str, object] = None,
    id_column: Names = None,
    values: Names | Mapping[Any, object] = None,
    missing: Literal["wrong"] | None = None,
    m: Number | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    rows: str | None = None,
    loss: Loss | None = None,
    range: tuple[Number, Number] | None = None,
    method: LimitMethod | None = None,
    compare: bool = False,
    sides: int = 2,
    models: Number | None = None,
    digits: Number = 12,
    max_error: Number | None = None,
    min_score: Number | None = None,
    plus_minus: Number | None = None,
    looks: Number | None = None,
    anytime: bool = False,
    population: Number | None = None,
    progress: Progress | None = None,
) -> MeanBound:
    """Confidence limits on the true mean loss or score, from one result for each test example.

    Several columns are several models, and δ is split between them. The values never choose the method.

    Args:
        data: A sequence, an array, a data frame, a dict of columns, a file, or a list of files that are the parts of
            one test set.
        delta: The allowed probability δ that the limits miss the true mean.
        confidence: In place of `delta`: δ = 1 − confidence.
        loss_column: The column or columns of losses, in which lower is better.
        score_column: The column or columns of scores, in which higher is better.
        truth: The column of true labels; with no `data`, the labels themselves.
        prediction: The column or columns of predicted labels; with no `data`, the labels themselves.
        higher_is_better: Bare values are scores, and labels give the accuracy in place of the error.
        where: Keep only the rows with these values: "KEY=VALUE" (or !=, <, <=, >, >=), several such, or a mapping.
        id_column: The column or columns that identify an example. The rows of each are averaged.
        values: Words that stand for numbers or for other labels: "C=1,I=0", or a mapping.
        missing: "wrong" counts a missing result as the worst value.
        m: How many examples there should be.
        sheet: The sheet of an xlsx workbook.
        encoding: The encoding of text that is not Unicode, such as "cp1252".
        rows: Where the records are in nested JSON, such as "results.test".
        loss: "zero-one", or "bounded", which `range` and `id_column` imply.
        range: The least and the greatest value possible; (0, 1) by default.
        method: "exact" (the default for 0-1 loss), "convex-order" (the default for a bounded loss), "kl", "bernstein",
            "hoeffding", or for 0-1 loss "paper". For a bounded loss, "gaffke" is the sharpest.
        compare: Add the limits of every method.
        sides: 2 for both limits, or 1 for the limit on the bad side alone.
        models: How many models were tried in all, if more than the columns.
        digits: How many significant digits to pin.
        max_error: A gate: `passes` says whether the limits prove a true error or mean loss of at most this.
        min_score: A gate for a true accuracy or mean score of at least this.
        plus_minus: A gate for both limits lying within this distance of the observed value.
        looks: The limits hold at each of this many sizes that were planned in advance, so the test may stop at any.
        anytime: For 0-1 results: the limits hold at every m at once, so the test may stop whenever it likes.
        population: For 0-1 results: the examples were drawn at random, without replacement, from this many.
        progress: Called with the number of bytes read and the number in all.

    Returns:
        A `MeanBound`.

    Assumes:
        The test examples are i.i.d., their number is fixed in advance, and the models are chosen without them.
        The method and the range are chosen before the results are seen. With `looks` or `anytime`, m need not be
        fixed, and the examples must come in an order that is blind to their results.

    Raises:
        InputError: An argument or the file is not valid, or is past a limit (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> mean_bound([0, 0, 1, 0] * 25, delta=0.05, sides=1).high.up(3)
        '0.332'
        >>> mean_bound([0.5, 0, 0.25, 0.25] * 25, delta=0.05, sides=1, loss="bounded").high.up(3)
        '0.346'
    """
    data, selection = select(
        data,
        loss_column=loss_column,
        score_column=score_column,
        truth=truth,
        prediction=prediction,
        higher_is_better=higher_is_better,
        where=where,
        id_column=id_column,
        loss=loss,
        range=range,
        values=values,
        missing=missing,
        m=m,
        sheet=sheet,
        encoding=encoding,
        rows=rows,
    )
    risk, compare = inputs.risk(delta, confidence), inputs.flag(compare, "compare")
    gates = Gates.read(max_error, min_score, plus_minus, selection.span)
    parse = partial(LimitOptions.parse, risk, sides, 1 if models is None else models)
    sampling = looks, anytime, population, compare
    options = parse(selection.loss or "zero-one", method, digits).sampled(*sampling)  # before a long read
    _model_count(len(selection.columns), options, models is not None)

    keeps_values = selection.loss != "zero-one" and (compare or options.method == "gaffke")
    found = read_tallies(data, selection, partial(Tally, keeps_values), progress)
    options = parse(found.loss, method, digits).sampled(*sampling)
    return _mean_result(
        {name: tally.sample(selection.span) for name, tally in found.tallies.items()},
        replace(options, models=_model_count(len(found.tallies), options, models is not None)),
        selection.span,
        selection.higher_is_better,
        compare,
        rows=found.rows,
        truth=selection.truth,
        id_column=selection.id_columns or None,
        where=tuple(map(str, selection.where)) or None,
        warnings=announced(found.warnings),
    )._judged(gates, selection.span)


def _model_count(columns: int, options: LimitOptions, stated: bool) -> int:
    if stated and options.models < columns:
        raise InputError(f"models counts every model tried, so it must be at least the {columns} columns")
    return max(columns, options.models)


def _mean_result(
    samples: Mapping[str, Sample],
    options: LimitOptions,
    span: tuple[Fraction, Fraction],
    higher_is_better: bool,
    compare: bool,
    **echoed: Any,
) -> MeanBound:
    """`samples` are on the scale [0, 1], by column; a column with no name has the empty one."""
    columns = {}
    for name, sample in samples.items():
        found = limits_of(sample, options, options.method, span, higher_is_better)
        columns[name] = ColumnLimits(
            low=found.low,
            high=found.high,
            mean=Enclosure.of_rational(span[0] + (span[1] - span[0]) * sample.mean, options.digits),
            name=name or None,
            count=int(sample.total) if options.loss == "zero-one" else None,
        )
    name = (max if higher_is_better else min)(samples, key=lambda name: samples[name].total)
    if options.method == "gaffke" and options.loss == "bounded" and samples[name].m <= checker.MAX_SAMPLE:
        echoed["values"], echoed["counts"] = zip(*distinct_values(samples[name]).items(), strict=True)
    return MeanBound(
        low=columns[name].low,
        high=columns[name].high,
        mean=columns[name].mean,
        m=samples[name].m,
        range=span,
        higher_is_better=higher_is_better,
        columns=tuple(columns.values()),
        column=name or None,
        comparison=comparison(samples[name], options, span, higher_is_better) if compare else None,
        **options.options(),
        **echoed,
    )
