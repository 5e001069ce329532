"""The options for reading results, which `mean_bound`, `compare_models` and `results_table` share."""

import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypedDict, TypeVar

from ..inputs import Loss, Number
from ..readers.selection import Names, select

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
    independent: Each row is an example of its own, whatever repeats.
    model_column: In a long table, the column that names each row's model.
    model_per_file: Each file is a model.
    group_by: The column of the groups: subtasks, classes or data sets.
    group_per_file: Each file is a group.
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
    m: Number | None
    id_column: Names
    cluster_column: str | None
    count_column: str | None
    independent: bool
    model_column: str | None
    model_per_file: bool
    group_by: str | None
    group_per_file: bool
    sheet: str | None
    encoding: str | None
    rows: str | None


def lists_reading_options(function: Function) -> Function:
    """Spell out `**reading` in the signature and the docstring, for `help` and for completion in an editor."""
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    shared = inspect.signature(select).parameters
    parameters = [*own, *(shared[name] for name in Reading.__annotations__)]
    function.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    described = textwrap.indent(inspect.cleandoc(Reading.__doc__ or ""), "    ")
    function.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("\n\nReturns:", f"\n{described}\n\nReturns:")
    return function


def given_options(options: Mapping[str, Any]) -> list[str]:
    """Those that are not at their default, for a question that reads nothing."""
    if unknown := options.keys() - {*Reading.__annotations__, "pair"}:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return [name for name, value in options.items() if not (value is None or value is False or value == ())]
