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
from .cells import MISSING, is_value, value_of
from .labels import label_of, look_of, loose_key, same_or_not, strict_key
from .records import cell_of
from .table import Batch, Table, folded, listed

Names: TypeAlias = str | Iterable[str] | None

HIDDEN = "(hidden)"  # a key for `where`: 1 in the rows that a sheet does not show, and 0 in the others
STEM = ".stem"  # after the name of a column of ids, each id without its last part
INDEPENDENT = "if each row is an independent example, say `independent=True`"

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
    direction_confirmed: bool = False  # by `higher_is_better` or `lower_is_better`, whatever the names suggest
    where: tuple[Condition, ...] = ()
    id_columns: tuple[str, ...] = ()
    independent: bool = False
    cluster_column: str | None = None
    count_column: str | None = None
    positive: str | None = None
    threshold: Fraction | None = None
    loss: Loss | None = None  # None is 0-1 loss, unless there is an id column, or a log says that its scores are not
    span: tuple[Fraction, Fraction] = _UNIT
    has_range: bool = False  # `span` was given
    values: tuple[tuple[str, str], ...] = ()
    missing: str | None = None  # "wrong" or "skip"
    m: int | None = None
    model_column: str | None = None
    model_per_file: bool = False
    group_by: str | None = None
    group_per_file: bool = False
    average: bool = False
    sheet: str | None = None
    encoding: str | None = None
    rows: str | None = None

    @property
    def names(self) -> list[str]:
        """Every column that is named."""
        group = None if self.groups_by_prediction else self.group_by
        single = self.truth, self.model_column, group, self.cluster_column, self.count_column
        keys = (condition.key for condition in self.where if condition.key != HIDDEN)
        given = [*self.columns, *(name for name in single if name is not None), *self.id_columns, *keys]
        return [name.removesuffix(STEM) for name in given]

    @property
    def missing_is_wrong(self) -> bool:
        return self.missing == "wrong"

    @property
    def as_spelt(self) -> bool:
        """`values` names some label as itself, which says that spelling matters."""
        return any(word == value and word not in MISSING for word, value in self.values)

    @property
    def groups_by_truth(self) -> bool:
        return self.truth is not None and folded(self.truth) == folded(self.group_by or "")

    @property
    def groups_by_prediction(self) -> bool:
        """Each model is grouped by its own predictions."""
        name, own = folded(self.group_by or ""), list(map(folded, self.columns))
        return self.truth is not None and ([name] == own or (name == "prediction" and name not in own))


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
    higher, lower = inputs.flag(higher_is_better, "higher_is_better"), inputs.flag(lower_is_better, "lower_is_better")
    columns, direction = _columns(loss_column, score_column, truth, prediction, higher, lower)
    id_columns, span = _names(id_column, "id_column"), _span(range)
    if loss is not None:
        loss = "bounded" if inputs.choice(loss, "loss", ("zero-one", "bounded")) == "bounded" else "zero-one"
    elif range is not None:
        loss = "bounded"
    if span != _UNIT and loss == "zero-one":
        raise InputError("range is for a bounded loss or score; errors are 0 or 1")
    if truth is None and (threshold is not None or positive is not None):
        raise InputError("`threshold` and `positive` go with `truth` and `prediction`")
    if inputs.flag(independent, "independent") and cluster_column is not None:
        raise InputError("give either `independent` or `cluster_column`, not both")
    if model_column is not None and (model_per_file or len(columns) > 1):
        raise InputError("`model_column` goes with one column of results, and without `model_per_file`")
    if group_by is not None and group_per_file:
        raise InputError("give either `group_by` or `group_per_file`, not both")
    return data, Selection(
        columns=columns,
        truth=_text(truth),
        higher_is_better=direction,
        direction_confirmed=higher or lower,
        where=_conditions(where),
        id_columns=id_columns,
        loss=loss,
        span=span,
        has_range=range is not None,
        values=_words(values, are_numbers=truth is None and not (where or group_by or model_column)),
        missing=None if missing is None else inputs.choice(missing, "missing", ["wrong", "skip"]),
        independent=bool(independent),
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


def _columns(
    losses: Names, scores: Names, truth: Any, predictions: Any, higher: bool, lower: bool
) -> tuple[tuple[str, ...], bool | None]:
    """The columns that hold the results, and whether higher is better in them."""
    losses, scores = _names(losses, "loss_column"), _names(scores, "score_column")
    predictions = _names(predictions, "prediction")
    if (truth is not None) != bool(predictions):
        raise InputError("`truth` and `prediction` go together")
    if sum(map(bool, (losses, scores, predictions))) > 1:
        raise InputError("give only one of `loss_column`, `score_column` and `prediction`")
    if losses and higher:
        raise InputError("lower is better in a loss; use `score_column`")
    if lower and (scores or higher):
        raise InputError("higher is better in a score; use `loss_column`, or one direction alone")
    if higher or scores:
        return scores + predictions, True
    return losses + predictions, False if lower or losses or predictions else None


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
        if not word or (are_numbers and value not in MISSING and not is_value(value, "plain")):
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


def keep_selected(table: Table, selection: Selection) -> None:
    """Have the table give only the rows that meet `where`, and refuse hidden ones that it says nothing of."""
    for condition in selection.where:
        table.batches = _rows_where(condition, table, table.batches, selection)
    if all(condition.key != HIDDEN for condition in selection.where):
        table.batches = _rows_shown(table, table.batches)


def _rows_shown(table: Table, batches: Iterable[Batch]) -> Iterator[Batch]:
    for batch in batches:
        for place in map(batch.place, range(batch.size)) if table.hidden else ():
            if place in table.hidden:
                raise InputError(
                    f"{place} is hidden or filtered out; take the rows that show with `where='{HIDDEN}=0'`, or all of "
                    f"them with `where='{HIDDEN}>=0'`"
                )
        yield batch


def _rows_where(condition: Condition, table: Table, batches: Iterable[Batch], selection: Selection) -> Iterator[Batch]:
    """The rows that meet one condition. A missing value meets only `!=`."""
    key, sign, value = condition
    name, words = quote(str(condition)), dict(selection.values)
    key_of = strict_key if selection.as_spelt else loose_key
    seen, spellings, matched = dict[str, None](), dict[str, str](), False
    for batch in batches:
        if key == HIDDEN:
            cells = [str(int(batch.place(row) in table.hidden)) for row in range(batch.size)]
        else:
            cells = batch.used(table.position(key), key)
        verdicts = {}
        for cell in dict.fromkeys(cells):
            try:
                if sign in _ORDERS:
                    known = cell not in MISSING
                    verdicts[cell] = known and _ORDERS[sign](value_of(cell, table.marks), value_of(value, "plain"))
                    continue
                label, wanted = label_of(words.get(cell, cell), table.marks), label_of(words.get(value, value))
                same = key_of(label) == key_of(wanted)
                if same or (not selection.as_spelt and look_of(label) == look_of(wanted)):
                    spellings.setdefault(strict_key(label), label)
                    if len(spellings) > 1 or not same:
                        other = next(one for one in spellings.values() if one != wanted)
                        raise InputError(f"has {quote(other)}, which may not be {name}; {same_or_not(other, wanted)}")
                verdicts[cell] = same == (sign == "=")
            except InputError as error:
                raise InputError(f"{batch.place(cells.index(cell))}: {quote(key)} {str(error).strip()}") from None
        seen.update(dict.fromkeys(verdicts if len(seen) <= 20 else ()))
        matched = matched or any(verdicts.values())
        yield batch.only([row for row, cell in enumerate(cells) if verdicts[cell]])
    if sign == "!=" and value not in seen and seen.keys() & {part.strip("'\" ") for part in value.split(",")}:
        raise InputError(f"{name} leaves out no row; give one value, with no quotation marks, and repeat `where`")
    if seen and not matched:
        raise InputError(f"no row has {name}; the values are {listed(list(seen)) or 'empty'}")
