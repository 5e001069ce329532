"""The options for reading results, which `mean_bound`, `compare_models` and `results_table` share."""

import inspect
import os
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict, TypeVar

from .. import inputs
from ..errors import InputError
from ..inputs import Loss, Number
from ..parallel import Progress
from ..readers.examples import read_scores
from ..readers.leaderboard import Columns, read_leaderboard, read_printed
from ..readers.opening import is_path
from ..readers.printed.results import Sizes, looks_printed, sizes_from
from ..readers.selection import Names, Selection, select
from ..readers.source import is_file
from ..scores import Column, Kind, Scores

_FOR_EXAMPLES = (
    *("loss_column", "score_column", "truth", "prediction", "range", "values"),
    *("id_column", "cluster_column", "count_column", "model_per_file"),
)
_FOR_PRINTED = {"higher_is_better", "lower_is_better", "loss", "missing", "independent", "average", "sheet", "encoding"}

Function = TypeVar("Function", bound=Callable[..., Any])


class Reading(TypedDict, total=False):
    """
    loss_column: The column or columns of losses, in which lower is better. Each is a model.
    score_column: The column or columns of scores, in which higher is better.
    truth: The column of true labels; with no `data`, the labels themselves.
    prediction: The column or columns of predicted labels; with no `data`, the labels themselves.
    higher_is_better: Unnamed values are scores, and labels give the accuracy in place of the error.
    lower_is_better: Unnamed values are losses. Either option also confirms a column whose name suggests the opposite.
    loss: "zero-one", or "bounded", which `range` and `id_column` imply.
    range: The least and the greatest value possible; (0, 1) by default.
    values: Words that stand for numbers or for other labels: "C=1,I=0", or a mapping.
    positive: The positive label, if it is not 1.
    threshold: The predictions are probabilities or scores, and one of at least this predicts the positive label.
    where: Keep only the rows with these values: "KEY=VALUE" (or !=, <, <=, >, >=), several such, or a mapping.
    missing: "wrong" counts a missing result as the worst value, and "skip" leaves its example out of the claim.
    m: How many examples each model should have.
    id_column: The column or columns that identify an example. The rows of each are its tries, and are averaged.
    cluster_column: The examples come in independent clusters, such as the questions on one passage, which this names.
    count_column: Each row stands for this many examples, as in a confusion matrix.
    independent: Each row is an example of its own, whatever repeats. Models that share no ids had separate test sets.
    model_column: In a long table, the column that names each row's model.
    model_per_file: Each file is a model.
    group_by: The column of the groups: subtasks, classes or data sets.
    group_per_file: Each file is a group.
    average: Take the mean of the groups, with equal weights. A table of results gains it as one more group.
    accuracy_column: In a leaderboard, the published accuracies. Every count that rounds to one is covered.
    errors_column: In a leaderboard, the counts of errors. Several columns of either kind are several groups.
    m_column: In a leaderboard, the numbers of examples, if `m` does not give one for all.
    sheet: The sheet of an xlsx workbook.
    encoding: The encoding of text that is not Unicode, such as "cp1252".
    rows: Where the records are in nested JSON, such as "results.test".
    """

    loss_column: Names
    score_column: Names
    truth: Any
    prediction: Any
    higher_is_better: bool
    lower_is_better: bool
    loss: Loss | None
    range: tuple[Number, Number] | None
    values: Names | Mapping[Any, object]
    positive: object
    threshold: Number | None
    where: Names | Mapping[str, object]
    missing: Literal["wrong", "skip"] | None
    m: Number | Mapping[str, Number] | None
    id_column: Names
    cluster_column: str | None
    count_column: str | None
    independent: bool
    model_column: str | None
    model_per_file: bool
    group_by: str | None
    group_per_file: bool
    average: bool
    accuracy_column: Names
    errors_column: Names
    m_column: str | None
    sheet: str | None
    encoding: str | None
    rows: str | None


def lists_reading_options(function: Function) -> Function:
    """Spell out `**reading` in the signature and the docstring, for `help` and for completion in an editor."""
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    parameters = own + [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=False if kind is bool else None, annotation=kind
        )
        for name, kind in Reading.__annotations__.items()
    ]
    function.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    described = textwrap.indent(inspect.cleandoc(Reading.__doc__ or ""), "    ")
    function.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("\n\nReturns:", f"\n{described}\n\nReturns:")
    return function


def given_options(reading: Mapping[str, Any]) -> list[str]:
    """Those that are not at their default."""
    for name in reading.keys() - Reading.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    return [name for name, x in reading.items() if not (x is None or x is False or (isinstance(x, tuple) and not x))]


@dataclass(frozen=True)
class Request:
    """The data, and what to read from them."""

    data: Any = None
    selection: Selection = field(default_factory=Selection)
    leaderboard_columns: Columns | None = None
    sizes_and_table: tuple[Sizes, object] | None = None  # of a printed table

    @classmethod
    def of(cls, data: Any, reading: Mapping[str, Any]) -> "Request":
        options = {name: reading[name] for name in given_options(reading)}
        average = inputs.flag(options.pop("average", False), "average")
        accuracy, errors, sizes = (options.pop(f"{name}_column", None) for name in ("accuracy", "errors", "m"))
        data, selection = select(data, **options)
        selection = replace(selection, average=average)
        if accuracy is None and errors is None and sizes is None:
            return cls(data, selection)
        if (accuracy is None) == (errors is None):
            raise InputError("a leaderboard needs either `accuracy_column` or `errors_column`")
        if (sizes is None) == (selection.m is None):
            raise InputError("a leaderboard needs its numbers of examples: give either `m_column` or `m`")
        if selection.missing_is_wrong or (selection.loss == "bounded" and accuracy is None):
            raise InputError("a leaderboard has a row for each model, and takes no option for per-example results")
        for name in sorted(options.keys() & _FOR_EXAMPLES):
            raise InputError(f"a leaderboard has a row for each model, and `{name}` is for per-example results")
        return cls(data, selection, Columns(errors if accuracy is None else accuracy, errors is None, sizes))

    @classmethod
    def printed(cls, data: Any, reading: Mapping[str, Any], table: object) -> "Request | None":
        """A table as a paper prints it, if `m` names its groups or the file is plainly one."""
        options = {name: reading[name] for name in given_options(reading)}
        sizes, named = sizes_from(options.pop("m", None)), options.pop("accuracy_column", ())
        file = data[0] if isinstance(data, list | tuple) and len(data) == 1 else data
        path, others = os.fsdecode(file) if is_path(file) else "", sorted(options.keys() - _FOR_PRINTED)
        if table is None and sizes.keys() <= {None}:
            if not sizes or others or not os.path.isfile(path):
                return None
            plainly = path.lower().endswith((".tex", ".md") if named else ".tex")
            if not plainly and (named or {"loss", "missing"} & options.keys() or not looks_printed(path, sizes[None])):
                return None
        if others or not is_file(file):
            raise InputError(f"a printed table is one file{f', and takes no `{others[0]}`' if others else ''}")
        if named and None in sizes:
            sizes = dict.fromkeys([named] if isinstance(named, str) else named, sizes[None])
        average = inputs.flag(options.pop("average", False), "average")
        selection = replace(select(file, **options)[1], average=average)
        return cls(file, selection, Columns(named, True, None), (sizes, table))

    @property
    def is_leaderboard(self) -> bool:
        return self.leaderboard_columns is not None

    @property
    def has_groups(self) -> bool:
        return self.selection.group_by is not None or self.selection.group_per_file

    def with_a_model_per_file(self) -> "Request":
        several = isinstance(self.data, list | tuple) and len(self.data) > 1 and all(map(is_file, self.data))
        if not several or self.selection.model_column or self.selection.group_per_file or self.is_leaderboard:
            return self
        return replace(self, selection=replace(self.selection, model_per_file=True))

    def scores(self, kinds: Sequence[Kind], for_pairing: bool, progress: Progress | None) -> dict[Kind, Scores]:
        files = self.data if isinstance(self.data, list | tuple) else [self.data]
        if len(kinds) > 1 and any(hasattr(x, "read") or (isinstance(x, str) and x == "-") for x in files):
            raise InputError("these metrics read the results in different ways, so they need a file and not a stream")
        if self.selection.average and self.selection.groups_by_prediction:
            raise InputError("there is no proved method for `average` over the predicted classes")
        read = (
            read_scores(self.data, self.selection, own, for_pairing=for_pairing, progress=progress) for own in kinds
        )
        return dict(zip(kinds, map(self._as_asked, read), strict=True))

    def leaderboard(self) -> Scores:
        assert self.leaderboard_columns is not None
        higher = self.leaderboard_columns.is_accuracy or bool(self.selection.higher_is_better)
        if self.sizes_and_table:
            rows, warnings, higher = read_printed(self.data, self.selection, *self.sizes_and_table)
        else:
            rows, warnings = read_leaderboard(self.data, self.selection, self.leaderboard_columns), []
        columns = {model: {g: Column([row], counts=[row.m]) for g, row in own.items()} for model, own in rows.items()}
        zero_one = not any(row.graded for own in rows.values() for row in own.values())
        return self._as_asked(
            Scores(columns=columns, zero_one=zero_one, higher_is_better=higher, example="", warnings=warnings)
        )

    def _as_asked(self, scores: Scores) -> Scores:
        if self.selection.average and any(None in groups for groups in scores.columns.values()):
            raise InputError("`average` needs groups; give `group_by` or `group_per_file`")
        scores.average |= self.selection.average
        scores.has_range, scores.positive_named = self.selection.has_range, self.selection.positive is not None
        return scores
