"""What to read from a table of results: the options that every question about files shares, checked."""

import operator
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from .. import inputs
from ..errors import InputError
from ..inputs import Loss, quote
from .cells import MISSING, is_value, label_of, look_of, value_of
from .numbers import NEVER_CALCULATED, UNCALCULATED, Marks
from .records import cell_of
from .source import NAME_THE_ENCODING, undecoded
from .table import Batch, Table, listed

Names: TypeAlias = str | Iterable[str] | None

_ORDERS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_UNIT = Fraction(0), Fraction(1)


class Condition(NamedTuple):
    key: str
    sign: str
    value: str

    def __str__(self) -> str:
        return "".join(self)


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Made by `select`. The fields are its keywords, checked."""

    columns: tuple[str, ...] = ()  # the values, or with `truth` the predictions; none means every column
    truth: str | None = None
    higher_is_better: bool | None = None  # None if no direction was stated
    where: tuple[Condition, ...] = ()
    id_columns: tuple[str, ...] = ()
    independent: bool = False
    cluster_column: str | None = None
    count_column: str | None = None
    positive: str | None = None
    threshold: Fraction | None = None
    loss: Loss | None = None  # None is 0-1 loss, unless a tool's log says that its scores are not
    span: tuple[Fraction, Fraction] = _UNIT
    values: tuple[tuple[str, str], ...] = ()
    missing: str | None = None  # "wrong" or "skip"
    m: int | None = None
    model_column: str | None = None
    model_per_file: bool = False
    group_by: str | None = None
    group_per_file: bool = False
    sheet: str | None = None
    encoding: str | None = None
    rows: str | None = None

    @property
    def names(self) -> list[str]:
        """Every column that is named."""
        single = self.truth, self.model_column, self.group_by, self.cluster_column, self.count_column
        given = [name for name in single if name is not None]
        return [*self.columns, *given, *self.id_columns, *(condition.key for condition in self.where)]

    @property
    def missing_is_wrong(self) -> bool:
        return self.missing == "wrong"

    @property
    def worst(self) -> Fraction:
        return self.span[not self.higher_is_better]


def select(
    data: Any,
    *,
    loss_column: Names = None,
    score_column: Names = None,
    truth: Any = None,
    prediction: Any = None,
    higher_is_better: bool = False,
    lower_is_better: bool = False,
    positive: object = None,
    threshold: object = None,
    where: Names | Mapping[str, object] = None,
    id_column: Names = None,
    independent: bool = False,
    cluster_column: str | None = None,
    count_column: str | None = None,
    loss: Loss | None = None,
    range: Any = None,
    values: Names | Mapping[Any, object] = None,
    missing: str | None = None,
    m: object = None,
    model_column: str | None = None,
    model_per_file: bool = False,
    group_by: str | None = None,
    group_per_file: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    rows: str | None = None,
) -> tuple[Any, Selection]:
    """The data and what to read from it, from a public function's keywords as users give them.

    With no data, `truth` and `prediction` are the labels themselves, and come back as the data.
    """
    if data is None:
        data, truth, prediction = _labels_as_columns(truth, prediction)
    if truth is not None and not isinstance(truth, str | int):
        raise InputError(f"with data, truth must be the name of one column, not {quote(truth)}")
    columns, higher = _columns(loss_column, score_column, truth, prediction, higher_is_better)
    if not (higher or loss_column or truth is not None or lower_is_better):
        higher = None
    id_columns, span = _names(id_column, "id_column"), _span(range)
    if loss is not None:
        loss = "bounded" if inputs.choice(loss, "loss", ("zero-one", "bounded")) == "bounded" else "zero-one"
    elif range is not None or id_columns:
        loss = "bounded"
    if span != _UNIT and (loss == "zero-one" or truth is not None):
        raise InputError("range is for a bounded loss or score; errors are 0 or 1")
    if model_column is not None and (model_per_file or len(columns) > 1):
        raise InputError("`model_column` goes with one column of results, and without `model_per_file`")
    if group_by is not None and group_per_file:
        raise InputError("give either `group_by` or `group_per_file`, not both")
    return data, Selection(
        columns=columns,
        truth=_text(truth),
        higher_is_better=higher,
        where=_conditions(where),
        id_columns=id_columns,
        loss=loss,
        span=span,
        values=_words(values, are_numbers=truth is None),
        missing=None if missing is None else inputs.choice(missing, "missing", ["wrong", "skip"]),
        independent=inputs.flag(independent, "independent"),
        cluster_column=_text(cluster_column),
        count_column=_text(count_column),
        positive=None if positive is None else cell_of(positive),
        threshold=None if threshold is None else inputs.rational(threshold, "threshold"),
        m=None if m is None else inputs.count(m, "m"),
        model_column=_text(model_column),
        model_per_file=inputs.flag(model_per_file, "model_per_file"),
        group_by=_text(group_by),
        group_per_file=inputs.flag(group_per_file, "group_per_file"),
        sheet=_text(sheet),
        encoding=_text(encoding),
        rows=_text(rows),
    )


def _text(given: object) -> str | None:
    return None if given is None else str(given)


def _labels_as_columns(truth: Any, prediction: Any) -> tuple[dict[str, Any], str, list[str]]:
    if truth is None or prediction is None:
        raise InputError("give the results as data, or as truth and prediction")
    if not isinstance(prediction, Mapping) and not hasattr(prediction, "columns"):
        prediction = {"prediction": prediction}
    columns = {str(name): prediction[name] for name in getattr(prediction, "columns", prediction)}
    return {**columns, "truth": truth}, "truth", list(columns)


def _columns(losses: Names, scores: Names, truth: Any, predictions: Any, higher: bool) -> tuple[Any, Any]:
    """The columns that hold the results, and whether higher is better in them."""
    higher = inputs.flag(higher, "higher_is_better")
    losses, scores = _names(losses, "loss_column"), _names(scores, "score_column")
    predictions = _names(predictions, "prediction")
    if (truth is not None) != bool(predictions):
        raise InputError("`truth` and `prediction` go together")
    if sum(map(bool, (losses, scores, predictions))) > 1:
        raise InputError("give only one of `loss_column`, `score_column` and `prediction`")
    if losses and higher:
        raise InputError("lower is better in a loss; use `score_column`")
    return losses + scores + predictions, higher or bool(scores)


def _names(given: Any, name: str) -> tuple[str, ...]:
    names = [] if given is None else [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    found = tuple(map(str, names))
    if not all(text.strip() for text in found):
        raise InputError(f"{name} is empty")
    return found


def _span(given: Any) -> tuple[Fraction, Fraction]:
    if given is None:
        return _UNIT
    ends = list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else []
    if len(ends) != 2:
        raise InputError(f"range must be two numbers, not {quote(given)}")
    least, most = (inputs.rational(end, "range") for end in ends)
    if least >= most:
        raise InputError(f"range must go from a number to a greater one, not {quote(ends[0])} to {quote(ends[1])}")
    return least, most


def _words(given: Any, are_numbers: bool) -> tuple[tuple[str, str], ...]:
    if isinstance(given, Mapping):
        pairs = [(cell_of(word), cell_of(value)) for word, value in given.items()]
    else:
        parts = (part.rpartition("=") for text in _names(given, "values") for part in text.split(","))
        pairs = [(word.strip(), value.strip()) for word, _, value in parts]
    for word, value in pairs:
        if not word or (are_numbers and not is_value(value, "plain")):
            raise InputError(f"values must be written WORD=NUMBER, as in C=1,I=0, not {quote(f'{word}={value}')}")
    if len(dict(pairs)) < len(set(pairs)):
        raise InputError("values gives a word two meanings")
    return tuple(pairs)


def _conditions(where: Any) -> tuple[Condition, ...]:
    if isinstance(where, Mapping):
        return tuple(Condition(str(key), "=", cell_of(value)) for key, value in where.items())
    conditions = []
    for text in _names(where, "where"):
        parts = re.fullmatch(r"(?s)([^=]*?)([<>!]?=|[<>](?=[^=]*$))(.*)", text)
        if parts is None or not parts[1].strip():
            raise InputError(f"where must be written KEY=VALUE, or with !=, <, <=, > or >=, not {quote(text)}")
        conditions.append(Condition(*map(str.strip, parts.groups())))
        if parts[2] in _ORDERS and not is_value(parts[3].strip(), "plain"):
            raise InputError(f"where compares numbers with {parts[2]}, and {quote(parts[3])} is none")
    return tuple(conditions)


def rows_where(condition: Condition, table: Table, batches: Iterable[Batch], result: int) -> Iterator[Batch]:
    """The rows that meet one condition. A row that lacks its key is left out. `result` is the column of results."""
    column, name, equal = table.position(condition.key), quote(str(condition)), condition.sign == "="
    matched, seen, doubts = dict[str, None](), dict[str, None](), dict[str, str]()
    for batch in batches:
        cells, verdicts = batch.column(column), {}
        for cell in dict.fromkeys(cells):
            try:
                verdicts[cell] = _meets(cell, condition, table.marks)
            except InputError as error:
                raise InputError(f"{batch.place(cells.index(cell))}: {quote(condition.key)} {error}") from None
            if verdicts[cell] and len(matched) < 2:
                matched[cell] = None
                if equal and len(matched) == 2:
                    both = " and ".join(map(quote, matched))
                    doubts["mixed"] = f"{batch.place(cells.index(cell))}: both {both} were taken for {name}"
            elif not verdicts[cell] and equal and look_of(cell) == look_of(condition.value):
                alike = f"{quote(cell)} was left out, though it differs from {name} only in a full stop or in form"
                doubts.setdefault("alike", f"{batch.place(cells.index(cell))}: {alike}")
            elif not verdicts[cell] and cell in MISSING and cell != condition.value and "unknown" not in doubts:
                results = batch.column(result)
                for row in [row for row, other in enumerate(cells) if other == cell and results[row]][:1]:
                    doubts["unknown"] = f"{batch.place(row)} was left out, as a value for {name} is missing"
        seen.update(dict.fromkeys(verdicts if len(seen) <= 20 else ()))
        yield batch.only([row for row, cell in enumerate(cells) if verdicts[cell]])
    if seen and not matched:
        raise InputError(f"no row has {name}; the values are {listed(list(seen)) or 'empty'}")
    table.warnings += doubts.values()


def _meets(cell: str, condition: Condition, marks: Marks) -> bool:
    _, sign, value = condition
    if cell == UNCALCULATED:
        raise InputError(NEVER_CALCULATED)
    if sign in _ORDERS:
        return cell not in MISSING and _ORDERS[sign](value_of(cell, marks), value_of(value, "plain"))
    if undecoded(cell) and not value.isascii() and cell != value:
        raise InputError(NAME_THE_ENCODING)
    same = label_of(cell, marks).casefold() == label_of(value, "plain").casefold()
    return same if sign == "=" else not same and (cell not in MISSING or not value)
