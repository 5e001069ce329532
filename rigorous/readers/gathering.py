"""The selected rows of all the files: their results, and the other columns that tell what one example is."""

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import chain

from .. import caps, inputs
from ..errors import InputError, LimitError
from ..inputs import quote
from ..scores import Kind
from . import tool_logs
from .aggregates import Summaries, check_not_aggregates
from .cells import MISSING, is_value, value_of
from .names import SPLIT, ids_among, is_label, role_of, suggests_higher
from .selection import STEM, Condition, Selection, keep_selected
from .source import prefixed
from .table import INDEX, Batch, Table, folded, listed, matches
from .values import Labels, Numbers, items_of

# What is kept of each row, beside the watched columns. No column has such a name.
ID, MODEL, GROUP, CLUSTER, FILE = "\0id", "\0model", "\0group", "\0cluster", "\0file"
ASKED_IN_LOGS = ("doc_hash", "target")  # the columns that tell a log's questions apart
FILE_ENDING = re.compile(r"\.([a-zA-Z]{2,4}|mp[34]|nii\.gz)$")

_HARNESS_ID = ["doc_id", "doc_hash"]  # the harness numbers each subtask from 0
_LOOKED_AT = 200  # columns
_WATCHED = 8  # columns whose names say nothing
_LONG = 100  # characters, past which a watched cell is kept as its start and its hash
_IN_ONE_SET = 2**20  # cells
_BUCKETS = 64
_PIECES_TRIED = 50
_MEASURE = re.compile(r"[-+]?[0-9]*[.,](?!0$)[0-9]{2,}(e.*)?|([0-9]{1,4}[-/.:]){2}[0-9].{0,25}")  # or a date

_Keys = dict[str, list[str]]


@dataclass
class _Chunk:
    size: int
    prefix: str
    place: Callable[[int], str]
    cells: dict[str, str | list[str]]  # joined by line feeds where they hold none, which takes a tenth of the memory


def stems_of(ids: Sequence[str]) -> list[str]:
    """Each id without its last part: `q7` of `q7_try2`, and `scans/p3` of `scans/p3/12.png`."""
    first = FILE_ENDING.sub("", next(filter(None, ids), ""))
    mark = next((mark for mark in reversed(first) if mark in "_-/\\#:. "), "_")
    return [key.rpartition(mark)[0] or key for key in ids]


class Rows:
    def __init__(self, selection: Selection, kind: Kind) -> None:
        self.selection, self.kind, self.size = selection, kind, 0
        self.names: list[str] = []  # of the columns of results
        self.results: list[Labels | Numbers] = []
        self.truth: Labels | Numbers | None = None
        self.lengths: list[list[int]] = []  # of the lists in the results, where tries are counted
        self.counts: list[int] = []
        self.watched: dict[str, str] = {}  # the unused columns that are kept: their names, folded and as first spelt
        self.id_names: list[str] = []  # of the columns that make ID
        self.cluster_name: str | None = None
        self.graded = False  # a log says that its scores may lie between 0 and 1
        self.is_log = self.has_epochs = self.has_filters = False
        self._chunks: list[_Chunk] = []
        self.is_unique = cache(self._is_unique)

    def pieces(self, key: str, step: int = 1) -> Iterator[list[str]]:
        for chunk in self._chunks[::step]:
            cells = chunk.cells.get(key) or [""] * chunk.size
            yield cells.split("\n") if isinstance(cells, str) else cells

    def some(self, key: str) -> list[str]:
        """The cells of some pieces from all over, or of all if they are few."""
        return list(chain.from_iterable(self.pieces(key, 1 + len(self._chunks) // _PIECES_TRIED)))

    def cells(self, key: str) -> list[str]:
        return list(chain.from_iterable(self.pieces(key)))

    def named(self, *roles: str) -> list[str]:
        return [name for name in self.watched.values() if role_of(name) in roles]

    def has(self, key: str) -> bool:
        return any(key in chunk.cells for chunk in self._chunks)

    def _is_unique(self, key: str) -> bool:
        """True only if every row has a cell of its own. Ten million cells are compared by their hashes."""
        if self.size <= _IN_ONE_SET:
            cells = set(chain.from_iterable(self.pieces(key)))
            return len(cells) == self.size and cells.isdisjoint(MISSING)
        buckets = [array("q") for _ in range(_BUCKETS)]
        for code in map(hash, chain(MISSING, chain.from_iterable(self.pieces(key)))):
            buckets[code % _BUCKETS].append(code)
        return all(len(set(bucket)) == len(bucket) for bucket in buckets)

    def place(self, row: int) -> str:
        for chunk in self._chunks:
            if row < chunk.size:
                break
            row -= chunk.size
        return chunk.prefix + chunk.place(row)

    def add(self, table: Table, prefix: str, constants: dict[str, str], in_file: bool, for_pairing: bool) -> None:
        """Read one table. `constants` hold for all its rows: its FILE, and perhaps its MODEL or GROUP."""
        selection = self._selection_for(table, for_pairing)
        named = selection.columns or ([] if selection.model_per_file else self.names)
        results = list(map(table.position, named)) or _every_column(table, selection, in_file)
        truth = [] if selection.truth is None else [table.position(selection.truth)]
        keep_selected(table, selection)
        first = table.first()
        self._prepare(table, selection, results, truth)
        keys, unused = self._keys_in(table, selection, [*results, *truth])
        is_log = bool(table.ids) or tool_logs.is_harness_log(table) or table.has(_HARNESS_ID)
        self.is_log |= is_log
        if not table.ids:
            _check_not_events(table, first, results[0], unused, selection)
        summaries, values = None, None if truth else results[0]
        if any(table.names) and not (is_log or selection.independent or selection.count_column):
            summaries = Summaries(table, first, values, [*results, *truth])
            if not selection.id_columns and (in_file or first.size > 1):
                check_not_aggregates(table, first, values, unused, selection.span)
        asked = [index for index in unused if table.names[index] in ASKED_IN_LOGS]
        watched = asked if is_log else _worth_watching(table, first, unused)
        width, start, total = len(table.names), self.size, self._total()
        for batch in filter(lambda batch: batch.size, table.batches):
            last = batch, self._total() - total, self.size - start
            if summaries:
                summaries.check(*last)
            if not is_log:  # later records may bring new keys
                watched += _worth_watching(table, batch, range(width, min(len(table.names), _LOOKED_AT)))
                width = len(table.names)
            self._add_results(table, batch, results, truth)
            self._chunks.append(_Chunk(batch.size, prefix, batch.place, self._kept(table, batch, keys, watched)))
            self._chunks[-1].cells |= {key: _packed([text] * batch.size) for key, text in constants.items()}
            self.size += batch.size
        if summaries and in_file:
            summaries.check_last(*last)

    def _keys_in(self, table: Table, selection: Selection, results: list[int]) -> tuple[_Keys, list[int]]:
        """The names of the columns that make ID, MODEL, GROUP and CLUSTER, and the columns that are left."""
        given = {MODEL: selection.model_column, GROUP: selection.group_by, CLUSTER: selection.cluster_column}
        keys = {key: [name] for key, name in given.items() if name is not None}
        named = chain(selection.id_columns, filter(None, [*given.values(), selection.count_column]))
        used = {*results, *(table.position(name.removesuffix(STEM)) for name in named)}
        unused = [index for index in range(min(len(table.names), _LOOKED_AT)) if index not in used]
        if ids := list(selection.id_columns or table.ids) or _id_of(table, unused) or keys.get(CLUSTER):
            keys[ID], self.id_names = ids, self.id_names or ids
        return keys, unused

    def _kept(self, table: Table, batch: Batch, keys: _Keys, watched: list[int]) -> dict[str, str | list[str]]:
        words, kept = dict(self.selection.values), dict[str, str | list[str]]()
        for key, names in keys.items():
            cells = _keys(table, batch, names, None if key == ID else words)
            kept[key] = cells if key == ID and self.size < _IN_ONE_SET else _packed(cells)  # ids are read again soon
        for index in watched:
            name = self.watched.setdefault(folded(table.names[index]), table.names[index])
            is_id = [table.names[index]] == keys.get(ID)
            kept[name] = kept[ID] if is_id else _packed(_shortened(batch.column(index)))
        return kept

    def _total(self) -> Fraction:
        column = self.results[0]
        return Fraction(column.total, column.denominator) if isinstance(column, Numbers) else Fraction(0)

    def _selection_for(self, table: Table, for_pairing: bool) -> Selection:
        """With what a log declares. The harness logs an example once for each filter, and calls a score `acc,none`."""
        selection, columns = self.selection, self.selection.columns
        if selection.cluster_column is None and not selection.independent:
            selection = replace(selection, cluster_column=table.cluster_column)
        if selection.group_by is None and not selection.group_per_file:
            selection = replace(selection, group_by=table.average_over)
        elif self.groups_by_label():
            selection = replace(selection, group_by=None)
        if len(columns) != 1 or not tool_logs.is_harness_log(table):
            return selection
        if "," in columns[0] and not matches(columns[0], table.names):
            metric, _, name = columns[0].partition(",")
            return replace(selection, columns=(metric,), where=(*selection.where, Condition("filter", "=", name)))
        if not (for_pairing or selection.id_columns or selection.model_column or "filter" in selection.names):
            selection = replace(selection, model_column="filter")
        self.has_filters = selection.model_column == "filter"
        return selection

    def groups_by_label(self) -> bool:
        return self.selection.groups_by_truth or self.selection.groups_by_prediction

    def _prepare(self, table: Table, selection: Selection, results: list[int], truth: list[int]) -> None:
        names = [table.names[index] for index in results]
        if len({*results, *truth}) < len(results) + len(truth):
            raise InputError(f"a column is named twice among {listed([*names, selection.truth or ''])}")
        if len(results) > caps.MAX_COLUMNS:
            raise LimitError(f"more than {caps.MAX_COLUMNS} columns are named")
        if selection.model_column is not None and len(results) > 1:
            raise InputError(f"name the one column of results; the columns are {listed(names)}")
        if self.names and len(names) != len(self.names):
            raise InputError(f"its results are {listed(names)}, but before they were {listed(self.names)}; name one")
        for name in [] if truth or selection.direction_confirmed else selection.columns:
            if suggests_higher(name) == (not selection.higher_is_better):
                ways = ("`score_column`", "lower") if suggests_higher(name) else ("`loss_column`", "higher")
                raise InputError(
                    f"the name {quote(name)} suggests that it belongs to {ways[0]}; if {ways[1]} is better in it after "
                    f"all, add `{ways[1]}_is_better=True`"
                )
        self.cluster_name = self.cluster_name or selection.cluster_column
        self.has_epochs |= table.tries
        self.graded |= table.tries or any(name in table.bounded for name in names)
        if not self.names:
            self.names, self.lengths = names, [[] for _ in names]
            self.kind = "tries" if table.metric and self.kind == "value" else self.kind
            self.results = [self._reader(is_truth=False) for _ in names]
            self.truth = self._reader(is_truth=True) if truth else None
        for column in self.results:
            if isinstance(column, Numbers) and self.graded and selection.loss is None and self.kind != "tries":
                column.zero_one = False

    def _reader(self, is_truth: bool) -> Labels | Numbers:
        selection, kind = self.selection, self.kind
        if selection.truth is None:
            zero_one = selection.loss == "zero-one" or (selection.loss is None and not selection.id_columns)
            if kind == "number":
                return Numbers(selection, selection.span if selection.has_range else None, zero_one=False)
            return Numbers(selection, selection.span, zero_one or kind == "tries")
        if kind == "reals":
            return Numbers(selection, selection.span if selection.has_range else None, zero_one=False)
        if not is_truth and (kind == "ranking" or selection.threshold is not None):
            return Numbers(replace(selection, values=()), None, zero_one=False)
        return Labels(selection, is_truth)

    def _add_results(self, table: Table, batch: Batch, results: list[int], truth: list[int]) -> None:
        for column, index in zip([*self.results, self.truth], [*results, *truth], strict=False):
            if column is not None:
                column.add(table, batch, index)
        for lengths, index in zip(self.lengths, results, strict=True) if self.kind == "tries" else ():
            lengths += [1 if truth else len(items_of(cell)) for cell in batch.column(index)]
        if (name := self.selection.count_column) is not None:
            for row, cell in enumerate(batch.used(table.position(name), name)):
                with prefixed(f"{batch.place(row)}: {quote(name)} "):
                    if re.fullmatch("[1-9][0-9]{0,2}[.,]000", cell):
                        raise InputError(f"is {quote(cell)}; write a count without a separator of thousands")
                    self.counts.append(inputs.count(str(value_of(cell, table.marks)), "", 0))


def _every_column(table: Table, selection: Selection, in_file: bool) -> list[int]:
    """With no column named, each column of values is a model's, unless its name says that it is no result."""
    first, named = table.first(), set(map(table.position, selection.names))
    if not any(table.names) or (not in_file and (len(table.names) == 1 or not table.names[0])):  # bare values
        return [0]
    found = [
        index
        for index, name in enumerate(table.names)
        if index not in named and (not table.scores or name in table.scores)
        if role_of(name) not in ("id", "other id", "index", "split", "try")
        if selection.values or any(is_value(cell, table.marks) for cell in first.column(index)[:100])
    ]
    labelled = not table.scores and any(is_label(name) for at, name in enumerate(table.names) if at not in named)
    unsure = in_file and (first.size == 1 or selection.higher_is_better is None)
    if not found or labelled or unsure or tool_logs.is_harness_log(table):
        ways = "`loss_column`, `score_column`, or `truth` and `prediction`"
        raise InputError(f"name the results with {ways}; the columns are {listed([*table.scores] or table.names)}")
    return found


def _id_of(table: Table, unused: Sequence[int]) -> list[str]:
    """The columns by which rows are paired: the likeliest that has many values in the first rows."""
    first, names = table.first(), [table.names[index] for index in unused]
    if table.has(_HARNESS_ID):
        return _HARNESS_ID
    others = [name for role in ("other id", "question") for name in names if role_of(name) == role]
    sizes = {name: len(set(first.column(table.names.index(name)))) for name in ids_among(names) + others}
    many = [name for name, size in sizes.items() if size**2 > first.size or (size > 1 and first.size <= 20)]
    return (many or [name for name in names if name == INDEX] or ids_among(names))[:1]


def _worth_watching(table: Table, first: Batch, unused: Sequence[int]) -> list[int]:
    named, others = [], []
    for index in unused:
        role, cells = role_of(table.names[index]), first.column(index)[:20]
        if role in ("unknown", "index") and any(map(_MEASURE.fullmatch, cells)):
            continue
        if (
            role not in ("unknown", "class", "count", "spread")
            or is_label(table.names[index])
            or SPLIT.fullmatch(cells[0])
        ):
            named.append(index)
        elif role == "unknown":
            others.append(index)
    return named + others[:_WATCHED]


def _keys(table: Table, batch: Batch, names: Sequence[str], words: dict[str, str] | None) -> list[str]:
    """Each row's id, or with `words` its name. A spreadsheet may have saved 7 as 7.0, but 1.1 and 1.10 stay apart."""
    end, parts = ",0" if table.marks == "comma" else ".0", []
    for name in names:
        cells = batch.used(table.position(name.removesuffix(STEM)), name)
        if end in "".join(cells):
            cells = [cell[:-2] if cell.endswith(end) and cell[:-2].lstrip("-").isdigit() else cell for cell in cells]
        if words is not None and "" in cells:
            raise InputError(f"{batch.place(cells.index(''))}: {quote(name)} is missing")
        cells = [words.get(cell, cell) for cell in cells] if words else cells
        parts.append(stems_of(cells) if name.endswith(STEM) else cells)
    return parts[0] if len(parts) == 1 else ["\0".join(own) if all(own) else "" for own in zip(*parts, strict=True)]


def _shortened(cells: list[str]) -> list[str]:
    return [cell if len(cell) <= _LONG else f"{cell[: _LONG // 2]}...{hash(cell)}" for cell in cells]


def _packed(cells: list[str]) -> str | list[str]:
    text = "\n".join(cells)
    return text if text.count("\n") == len(cells) - 1 else cells


def _check_not_events(table: Table, first: Batch, column: int, unused: Sequence[int], selection: Selection) -> None:
    """In a log of events only one kind of row has a result. To count the others as failures would double m."""
    scored = [row for row, cell in enumerate(first.column(column)) if cell]
    gaps = [row for row, cell in enumerate(first.column(column)) if not cell]
    for index in unused if len(gaps) >= len(scored) > 1 and selection.missing != "skip" else ():
        kinds, others = (set(first.only(rows).column(index)) for rows in (scored, gaps))
        is_kind = table.names[index].casefold() in ("type", "event", "kind", "event_type") or not selection.missing
        if is_kind and len(kinds) == 1 and kinds.isdisjoint(others | MISSING) and others - MISSING:
            where = f"{table.names[index]}={min(kinds)}"
            failures = "" if selection.missing else "; if they are, `missing='wrong'` counts them as failures"
            raise InputError(
                f"{first.place(gaps[0])}: {quote(table.names[column])} is missing, as in each row but those with "
                f"{quote(where)}; if the others are no examples, give `where={where!r}`{failures}"
            )
