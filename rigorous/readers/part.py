"""One table of results, read once: the selected rows, checked, as exact values."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any, TypeAlias

from flint import fmpq

from .. import limits
from ..arithmetic.balls import to_fmpq
from ..errors import InputError, LimitError
from ..inputs import quote
from . import tool_logs
from .cells import MISSING, LabelReader, ValueReader, check_name, is_value, label_of
from .identity import ID_NAMES, Identity, is_id_name, keys_of
from .selection import Condition, Selection, rows_where
from .source import prefixed
from .summaries import Summaries, as_float, check_not_aggregates
from .table import Batch, Table, listed, matches, words_of

Values: TypeAlias = dict[str, dict[str | None, dict[str, fmpq]]]
Asked: TypeAlias = dict[str, dict[tuple[str | None, str], int]]  # by model, group and id: a hash of the question

_GOOD = re.compile(
    r"correct(ness)?|acc(uracy)?|right|pass(ed|es)?|success(ful)?|(re)?solved|match(es)?|hit|em|f1|ok|reward"
)
_BAD = re.compile(r"not?|non|in|un|mis|loss|err(or)?s?|wrong|fail\w*")
_LOSS = re.compile(r"(is )?(loss|error|wrong|incorrect|failed|mistake)")
_LABEL_NAMES = ("label", "truth", "target", "gold", "y", "y_true")
_KINDS_KEPT = 4096  # of cells, while they are only counted


def shown_id(key: str) -> str:
    return ", ".join(map(quote, key.split("\0")))


class Part:
    """One table, read once."""

    def __init__(self, table: Table, selection: Selection, in_file: bool, for_one_mean: bool) -> None:
        self._table, self.rows = table, 0
        self.group: str | None = None
        self.scope = ""  # starts its ids, if they are local to it
        self.asked: Asked = {}
        self.prefix = ""  # names the file in an error, if there are several
        first = table.first()
        if tool_logs.is_harness_log(table):
            selection = _for_harness(table, selection, for_one_mean)
        self._selection = selection
        self._truth, self.model_column, self._group_column = (
            None if name is None else table.position(name)
            for name in (selection.truth, selection.model_column, selection.group_by)
        )
        self._columns = list(map(table.position, selection.columns)) or self._every_column(first, in_file, for_one_mean)
        self.models = [table.names[index] for index in self._columns]
        used = self._columns + ([] if self._truth is None else [self._truth])
        if len(set(names := [table.names[index] for index in used])) < len(used):
            raise InputError(f"a column is named twice among {listed(names)}")
        if len(self._columns) > limits.MAX_COLUMNS:
            raise LimitError(f"more than {limits.MAX_COLUMNS} columns are named")
        if self.model_column is not None and len(self._columns) > 1:
            raise InputError(f"name the one column of results; the columns are {listed(self.models)}")

        graded = table.tries or any(name in table.bounded for name in self.models)
        self.zero_one = selection.loss == "zero-one" or (selection.loss is None and not graded)
        self.tries = bool(selection.id_columns or table.tries) and not self.zero_one
        for condition in selection.where:
            table.batches = rows_where(condition, table, table.batches, self._columns[0])
        self.start = table.first()
        within = [index for index in (self.model_column, self._group_column) if index is not None and index not in used]
        self._identity = Identity(table, self.start, selection.id_columns, within, used, self.tries)

        words, wrong = dict(selection.values), selection.missing_is_wrong
        worst = to_fmpq(selection.worst) if wrong else None
        self._values = ValueReader(self.zero_one, selection.span, table.marks, words, worst, any(table.names))
        self._labels = LabelReader(table.marks, words, wrong)
        self._doubts: dict[str, str] = {}  # each kind, with the first place where it arose
        self._agreed: set[int] = set()  # the columns in which some prediction is right
        self._seen = defaultdict[int, set[str]](set)  # the labels in each column, until then
        self._missing = self._unscored = 0
        self._totals = dict.fromkeys(self._columns, 0.0)  # to know a summary by
        self._summaries = Summaries(table, self._columns) if any(table.names) and not table.ids else None
        if self._truth is None:
            if in_file and not table.ids:
                check_not_aggregates(table, first, self._columns[0], selection.span)
            self._check_direction(self.start)
        if not table.unscored and (not wrong or self._identity.repeats_at_once()):
            self._check_events(self.start, self._columns[0], {*used, *within})

    def _every_column(self, first: Batch, in_file: bool, for_one_mean: bool) -> list[int]:
        table, selection = self._table, self._selection
        every = list(range(len(table.names)))
        if not any(table.names) or not (in_file or selection.names or not for_one_mean):
            return [index for index in every if len(every) == 1 or table.names[index] not in ID_NAMES]
        named = set(map(table.position, selection.names))
        found = [
            index
            for index, name in enumerate(table.names)
            if name and index not in named and not is_id_name(name) and (not table.scores or name in table.scores)
            if selection.values or any(is_value(cell, table.marks) for cell in first.column(index)[:100])
        ]
        labelled = any(matches(name, table.names) for name in _LABEL_NAMES) and not table.scores
        if (
            not found
            or labelled
            or (in_file and first.size == 1)
            or (in_file and not selection.higher_is_better)
            or tool_logs.is_harness_log(table)
        ):
            ways = "`loss_column`, `score_column`, or `truth` and `prediction`"
            raise InputError(f"name the results with {ways}; the columns are {listed([*table.scores] or table.names)}")
        return found

    def _check_direction(self, first: Batch) -> None:
        """`y == prediction` has no name, and can be told from `y != prediction` only by being mostly true."""
        named = bool(self._selection.columns)
        for name in self.models if self._selection.higher_is_better else ():
            if _LOSS.fullmatch(" ".join(words_of(name))):
                cause = f"{quote(name)} was read as scores, in which higher is better"
                self._table.warnings.append(f"{cause}; if it counts errors, use `loss_column`")
        for index, name in () if self._selection.higher_is_better else zip(self._columns, self.models, strict=True):
            words, cells = words_of(name or self._table.title), first.column(index)
            mostly_true = not named and 2 * sum(cell.casefold() == "true" for cell in cells) >= len(cells)
            if (mostly_true or any(map(_GOOD.fullmatch, words))) and not any(map(_BAD.fullmatch, words)):
                remedy = "`score_column`" if named else "`higher_is_better=True`"
                what = f"{quote(name)} was" if name else "the values were"
                self._table.warnings.append(
                    f"{what} read as losses, in which 1 or True is an error; if it means a right answer, use {remedy}"
                )
                return

    def _check_events(self, first: Batch, column: int, taken: set[int]) -> None:
        """In a log of events only one kind of row has a result, and some column names the kinds."""
        names, gaps = self._table.names, self._gaps(first.column(column))
        scored = first.only([row for row in range(first.size) if row not in gaps])
        for index in range(len(names)) if len(gaps) >= scored.size > 1 else ():
            kinds, others = set(scored.column(index)), {first.column(index)[row] for row in gaps}
            if len(kinds) == 1 and kinds.isdisjoint(others | MISSING) and others - MISSING and index not in taken:
                where = f"{names[index]}={min(kinds)}"
                raise InputError(
                    f"{first.place(min(gaps))}: {quote(names[column])} is missing, as in each row but those with "
                    f"{quote(where)}; if the others are no examples, give `where={where!r}`"
                    + "; if they are, `missing='wrong'` counts them as failures"
                    * (not self._selection.missing_is_wrong)
                )

    def _batches(self) -> Iterator[Batch]:
        table, selection = self._table, self._selection
        watched = self._columns if selection.missing_is_wrong or table.unscored else []
        for batch in table.batches:
            gaps = [self._gaps(batch.column(index)) for index in watched]
            if selection.missing_is_wrong:
                self._missing += sum(map(len, gaps))
            elif unscored := set().union(*gaps):
                self._unscored += len(unscored)
                batch = batch.only([row for row in range(batch.size) if row not in unscored])
            if batch.size:
                if self._summaries:
                    self._summaries.see(batch)
                self._identity.see(batch)
                self.rows += batch.size
                yield batch

    def _gaps(self, cells: list[str]) -> set[int]:
        gaps = MISSING.intersection(cells).difference(word for word, _ in self._selection.values)
        return {row for row, cell in enumerate(cells) if cell in gaps} if gaps else set()

    def _finish(self) -> None:
        if not self.rows:
            raise InputError("there are no results")
        if self._summaries:
            self._summaries.finish(self._totals[self._columns[0]], self.rows)
        self._identity.finish()
        warnings = self._table.warnings
        warnings += [f"{place}: {doubt}" for doubt, place in self._doubts.items()] + self._values.doubts
        if self._missing:
            warnings.append(f"missing results were counted as failures: {self._missing}")
        if self._unscored:
            warnings.append(
                f"samples with no score, as after an error, were left out as the tool does: {self._unscored}; "
                "the limits do not cover them unless `missing='wrong'` counts them as failures"
            )
        for index, name in zip(self._columns, self.models, strict=True):
            if self._truth is None or index in self._agreed or self.rows < 2:
                continue
            if self._seen[index].isdisjoint(self._seen[self._truth]):
                warnings.append(
                    f"no prediction in {quote(name)} is any of the true labels, so all count as errors; "
                    "if the two columns spell them differently, match them with `values='WORD=LABEL'`"
                )

    def _cells(self, batch: Batch, index: int) -> Sequence[Any]:
        """What decides each row's value: its cell, or its prediction and its true label."""
        cells = batch.column(index)
        return cells if self._truth is None else list(zip(cells, batch.column(self._truth), strict=True))

    def _value(self, cell: Any, batch: Batch, index: int) -> fmpq:
        column = index
        try:
            if self._truth is None:
                return self._values.read(cell)
            for column, label in zip((index, self._truth), cell, strict=True):
                self._labels.check(label, column == self._truth)
                if index not in self._agreed:
                    self._seen[column].add(label_of(label, self._table.marks).casefold())
        except InputError as error:
            name, place = self._table.names[column], batch.place(self._cells(batch, index).index(cell))
            raise type(error)(f"{place}: {quote(name) if name else 'the value'} {str(error).strip()}") from None
        same, doubt = self._labels.same(*cell)
        if same:
            self._agreed.add(index)
        if doubt and doubt not in self._doubts:
            self._doubts[doubt] = batch.place(self._cells(batch, index).index(cell))
        return fmpq(int(same == bool(self._selection.higher_is_better)))

    def _named(self, batch: Batch, index: int) -> list[str]:
        """The models or the groups of the rows."""
        cells = keys_of(batch, [index], self._table.marks)
        for cell, row in dict(zip(reversed(cells), reversed(range(batch.size)), strict=True)).items():
            with prefixed(f"{batch.place(row)}: {quote(self._table.names[index])} "):
                check_name(cell)
        return cells

    def examples(self) -> tuple[Values, bool]:
        """The values, and whether every row had an id."""
        found: Values = {}
        tries = Counter[tuple[str, str | None, str]]()  # beyond the first
        pairing, numbers = self._identity.pairing(), Counter[Any]()
        has_ids = bool(pairing)
        for batch in self._batches():
            groups: Any = (
                [self.group] * batch.size if self._group_column is None else self._named(batch, self._group_column)
            )
            owners = None if self.model_column is None else self._named(batch, self.model_column)
            if owners and self._selection.model_column == "filter" and tool_logs.is_harness_log(self._table):
                owners = [f"{self.models[0]},{owner}" for owner in owners]
            ids = list(keys_of(batch, pairing, self._table.marks)) if pairing else [""] * batch.size
            if not MISSING.isdisjoint(ids):
                for row, owner in enumerate(owners or [""] * batch.size):
                    if ids[row] in MISSING:
                        numbers[owner] += 1
                        has_ids, ids[row] = False, f"row\0{numbers[owner]}"
            questions = self._identity.questions(batch) if owners or self._selection.model_per_file else []
            for model, group, key, asked in zip(owners or repeat(self.models[0]), groups, ids, questions, strict=False):
                self.asked.setdefault(model, {})[group, key] = asked
            for index, name in zip(self._columns, self.models, strict=True):
                cells = self._cells(batch, index)
                counted = Counter(cells)
                known = {cell: self._value(cell, batch, index) for cell in counted}
                self._totals[index] += sum(as_float(known[cell]) * times for cell, times in counted.items())
                for model, group, key, cell in zip(owners or repeat(name), groups, ids, cells, strict=False):
                    examples = found.setdefault(model, {}).setdefault(group, {})
                    if key not in examples:
                        examples[key] = known[cell]
                    elif self.tries:
                        examples[key] += known[cell]
                        tries[model, group, key] += 1
                    else:
                        raise InputError(f"the id {shown_id(key)} comes twice; say what an example is with `id_column`")
        for (model, group, key), more in tries.items():
            found[model][group][key] /= more + 1
        self._finish()
        return found, has_ids


def _for_harness(table: Table, selection: Selection, for_one_mean: bool) -> Selection:
    """The harness logs each example once for each filter, and reports `acc,none` for `acc` under the filter `none`."""
    if len(selection.columns) == 1 and not matches(selection.columns[0], table.names) and "," in selection.columns[0]:
        metric, _, name = selection.columns[0].partition(",")
        selection = replace(selection, columns=(metric,), where=(*selection.where, Condition("filter", "=", name)))
    if for_one_mean and len(selection.columns) == 1 and not selection.id_columns and "filter" not in selection.names:
        return replace(selection, model_column="filter")
    return selection
