"""From files or Python objects to examples. This is the one path that every question about results takes.

data, selection = select(data, score_column="acc", model_per_file=True)    # from `selection`
read_examples(data, selection).values[model][group][id]
read_tallies(data, selection).tallies[model]                               # streamed, for a mean alone

with open_table(data, ["model", "accuracy"]) as table:                     # plain rows, as of a leaderboard
    for place, (model, accuracy) in table.rows(["model", "accuracy"]): ...
"""

import filecmp
import math
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import Any

from flint import fmpq

from .. import limits
from ..arithmetic.balls import to_fmpq
from ..errors import InputError
from ..inputs import Loss, quote
from ..parallel import Progress
from ..scores import Column, Kind, Scores
from . import tool_logs
from .cells import MISSING, is_value
from .headed_rows import table_of_rows
from .json_stream import json_values
from .pairing import check_groups_agree, check_some_shared, renumbered
from .part import Asked, Part, Values
from .records import table_in_document, table_of_arrow, table_of_data, table_of_records
from .selection import Selection
from .source import OpenFile, is_file, opened, prefixed
from .table import Table, matches, no_column

_ALIKE_BY_CHANCE = 200  # bytes: files so short may be equal without being copies
_FEW = 50  # JSON values in a file
# A title such as "[draft]" is not JSON.
_JSON = re.compile(r'\{\s*["}]|\[\s*([\[\]{"0-9-]|true|false|null|NaN)')


@dataclass(kw_only=True)
class Reading:
    """What both ways of reading find out."""

    loss: Loss = "zero-one"  # as selected, or "bounded" where a tool's log has tries or graded scores
    rows: int = 0  # that were used
    warnings: list[str] = field(default_factory=list)  # sentences, with options named as in Python


@dataclass(kw_only=True)
class Examples(Reading):
    """`values[model][group][id]` is an exact value in the selection's span, in the input's direction.

    Models and groups are in the order first seen. A model is named by its column, by `model_column`, or by its file;
    bare values have the name "". The group is None without groups. An id's tries are averaged. An id is opaque, and
    `part.shown_id` prints it. Models may have different ids, unless missing results count as wrong.

    `has_ids` is False if some rows were only numbered by position, in a long table or with a file for each model. Such
    rows must not be paired in silence. The columns of a wide table are always paired.
    """

    values: Values = field(default_factory=dict)
    has_ids: bool = True


def read_scores(
    data: Any, selection: Selection, kind: Kind = "value", *, for_pairing: bool, progress: Progress | None = None
) -> Scores:
    """Every model's results. `data` is a file, a list of files, or a table in Python; `progress` counts bytes."""
    found = read_examples(data, selection, progress)
    every = [value for groups in found.values.values() for own in groups.values() for value in own.values()]
    denominator = math.lcm(*{int(value.q) for value in every})
    columns = {
        model: {
            group: Column([int(v * denominator) for v in own.values()], denominator, ids=ids if found.has_ids else None)
            for group, own in groups.items()
            for ids in [list(own)]
        }
        for model, groups in found.values.items()
    }
    return Scores(
        columns=columns,
        kind=kind,
        span=selection.span,
        zero_one=found.loss == "zero-one",
        higher_is_better=selection.higher_is_better,
        rows=found.rows,
        warnings=found.warnings,
    )


def read_examples(data: Any, selection: Selection, progress: Progress | None = None) -> Examples:
    """Every example of every model. `data` is a file, a list of files, or a table in Python; `progress` counts bytes.

    With no column selected, each column of values is a model. Files that are neither a model nor a group each are
    the parts of one test set, and their ids are local to them.
    """
    found = Examples()
    asked: Asked = {}
    parts = []
    for part in _parts(data, selection, found, progress):
        with prefixed(part.prefix):
            values, has_ids = part.examples()
        parts.append((part.scope, values, part.asked))
        found.has_ids &= has_ids or not (selection.model_column or selection.model_per_file)
    models = [list(values) for _, values, _ in parts]
    one_each = {len(own) for own in models} == {1} and len({own[0] for own in models}) == len(models)
    for scope, values, questions in parts:
        scope = "" if selection.model_column and one_each else scope  # these files are models, not parts
        for model, groups in values.items():
            asked.setdefault(model, {}).update(
                {(g, scope + key): q for (g, key), q in questions.get(model, {}).items()}
            )
            for group, own in groups.items():
                own = {scope + key: value for key, value in own.items()} if scope else own
                found.values.setdefault(model, {}).setdefault(group, {}).update(own)
    found.warnings += renumbered(asked) if found.has_ids else []
    if selection.missing_is_wrong and found.has_ids:
        check_some_shared(found.values)
        check_groups_agree(found.values)
    worst = to_fmpq(selection.worst)
    every: dict[str | None, dict[str, fmpq]] = {}
    for groups in found.values.values() if selection.missing_is_wrong and found.has_ids else ():
        for group, examples in groups.items():
            every.setdefault(group, {}).update(dict.fromkeys(examples, worst))
    for model, groups in found.values.items():
        before = sum(map(len, groups.values()))
        groups.update({group: examples | groups.get(group, {}) for group, examples in every.items()})
        if added := sum(map(len, groups.values())) - before:
            found.warnings.append(f"examples that {quote(model)} lacks were counted as failures: {added}")
        if absent := _absent(before + added, selection, found):
            if list(groups) != [None] or absent > limits.MAX_ABSENT:
                raise InputError(f"{absent} examples of {quote(model)} are absent, and their ids or groups are unknown")
            groups[None].update((f"absent\0{number}", worst) for number in range(absent))
    return found


def _absent(count: int, selection: Selection, found: Reading) -> int:
    if selection.m is None or count == selection.m:
        return 0
    if count > selection.m:
        raise InputError(f"there are {count} examples, more than the {selection.m} that `m` states")
    absent = f"{selection.m - count} of the {selection.m} examples are absent"
    if not selection.missing_is_wrong:
        raise InputError(f"{absent}; `missing='wrong'` counts them as failures")
    if (warning := f"{absent}, and were counted as failures") not in found.warnings:
        found.warnings.append(warning)
    return selection.m - count


@contextmanager
def open_table(
    data: Any, wanted: Sequence[str], selection: Selection | None = None, progress: Progress | None = None
) -> Iterator[Table]:
    """One file or Python table, to be read once. The `wanted` columns show where the header or the records are.

    Of the selection, only `sheet`, `encoding` and `rows` are used. Pass on `table.warnings` after the last row.
    """
    selection = selection or Selection()
    if is_file(data):
        with opened(data, selection.encoding, progress) as file:
            yield _table_in(file, wanted, selection.sheet, selection.rows)
    elif selection.sheet is not None:
        raise InputError("sheet is for an xlsx file")
    else:
        yield table_of_data(data, wanted) if selection.rows is None else table_in_document(data, wanted, selection.rows)


def _table_in(file: OpenFile, wanted: Sequence[str], sheet: str | None, rows: str | None) -> Table:
    suffix = os.path.splitext(re.sub(r"\.(gz|bz2|xz|zst|zip)$", "", file.name.lower()))[1]
    is_json = suffix in (".json", ".jsonl", ".ndjson") or (suffix not in (".csv", ".tsv") and _JSON.match(file.start))
    if file.kind == "text" and is_json and sheet is None:
        return _table_of_json(file, wanted, rows)
    if rows is not None:
        raise InputError(f"`rows` is for JSON, and {file.name} is none")
    if file.kind == "Inspect":
        return tool_logs.table_of_inspect_archive(file, wanted)
    return table_of_rows(file, wanted, sheet) if file.kind in ("text", "xlsx") else table_of_arrow(file)


def _table_of_json(file: OpenFile, wanted: Sequence[str], rows: str | None) -> Table:
    """The file is one document, or else its values are the records, unless a few of them only wrap the records."""
    values = json_values(file)
    first = list(islice(values, _FEW if rows is None else None))
    document = {str(number): value for number, (_, value) in enumerate(first)}
    if first and rows is None:
        tool_logs.refuse_aggregates(first[0][1], file.name)
    if len(first) == 1 and isinstance(only := first[0][1], dict) and (rows or file.start[:1] != "["):
        is_log = rows is None and tool_logs.is_inspect_log(only)
        return tool_logs.table_of_inspect(only, wanted) if is_log else table_in_document(only, wanted, rows)
    if rows is not None:
        return table_in_document(document, wanted, rows)
    table = table_of_records(chain(first, values), wanted)
    if tool_logs.is_harness_log(table):
        tool_logs.check_harness_log(table, file.name, wanted)
        return table
    if len(first) < _FEW and not table.has(wanted) and (inner := table_in_document(document, wanted, None)).has(wanted):
        return inner
    return table


def sources_of(data: Any, selection: Selection) -> list[Any]:
    """A list of strings may also be a list of values."""
    several = isinstance(data, list | tuple) and len(data) > 0 and all(map(is_file, data))
    if several and all(isinstance(item, str) for item in data) and not selection.names:
        words = {word.casefold() for word, _ in selection.values}
        several = not any(item in MISSING or item.casefold() in words or is_value(item, "plain") for item in data)
    given = list(data) if several else [data]
    for path, times in Counter(map(os.path.realpath, filter(_is_path, given))).items():
        if times > 1:
            raise InputError(f"{path} is given twice")
    return given


def names_of(sources: Sequence[Any]) -> list[str]:
    """The shortest of these that tells the files apart: their names, their folders' names, their paths."""
    paths = [os.fsdecode(s) if isinstance(s, str | os.PathLike) else f"file {n}" for n, s in enumerate(sources, 1)]
    paths = list(map(os.path.normpath, paths))
    stems = [os.path.basename(path) if os.path.isdir(path) else tool_logs.log_name(path) for path in paths]
    folders = [os.path.basename(os.path.dirname(path)) for path in paths]
    return next((names for names in (stems, folders) if all(names) and len(set(names)) == len(paths)), paths)


def _parts(
    data: Any, selection: Selection, found: Reading, progress: Progress | None, for_one_mean: bool = False
) -> Iterator[Part]:
    """Each file in turn, with its model, its group and the scope of its ids. A folder stands for its logs."""
    given = sources_of(data, selection)
    files: list[Any] = []
    owners: list[tuple[str, bool]] = []
    for source, owner in zip(given, names_of(given), strict=True):
        own = tool_logs.logs_in(source) if _is_path(source) and os.path.isdir(source) else [source]
        files += own
        owners += [(owner, own[0] is not source)] * len(own)
    sizes = [os.path.getsize(file) if _is_path(file) and os.path.isfile(file) else 0 for file in files]
    starts: dict[tuple[str, ...], str] = {}
    models: set[str] = set()
    spelled: list[str] = []
    for number, (file, name, (owner, in_folder)) in enumerate(zip(files, names_of(files), owners, strict=True)):
        prefix = f"{os.fsdecode(file) if _is_path(file) else name}: " * (len(files) > 1)
        advance = progress and partial(_advance, progress, sum(sizes[:number]), sum(sizes))
        name = tool_logs.log_name(str(file)) if in_folder and selection.model_per_file else name
        with prefixed(prefix), open_table(file, selection.names, selection, advance) as table:
            if len(given) > 1 and selection.model_column and not matches(selection.model_column, table.names):
                advice = (
                    "if each file is a model, leave out `model_column` (a table of results then needs `model_per_file`)"
                )
                raise InputError(f"{no_column(selection.model_column, table.names)}; {advice}")
            part = Part(table, selection, is_file(file), for_one_mean)
            part.prefix = prefix
            if number:  # the files may spell a column's name differently
                part.models = [next((spelled[i] for i in matches(own, spelled)), own) for own in part.models]
            spelled = spelled or part.models
            if selection.model_per_file:
                if table.model and table.model not in models and tool_logs.is_named_by_time(owner):
                    owner = table.model
                models.add(owner)
                part.models = [owner if len(part.models) == 1 else f"{owner} {own}" for own in part.models]
            if selection.group_per_file:
                part.group = name
            elif in_folder or (len(files) > 1 and not selection.model_per_file):
                part.scope = f"{name}\0"
            for index in matches("doc_hash", table.names):
                if (other := starts.setdefault((part.models[0], *part.start.column(index)[:5]), name)) != name:
                    table.warnings.append(f"its first questions are those of {other}, and were counted twice")
            if sizes[number] > _ALIKE_BY_CHANCE and not selection.model_per_file:
                alike = (other for other, size in zip(files[:number], sizes, strict=False) if size == sizes[number])
                for copy in islice((other for other in alike if filecmp.cmp(other, file, shallow=False)), 1):
                    table.warnings.append(f"it is a copy of {os.fsdecode(copy)}, and both were counted")
            yield part
        found.rows += part.rows
        found.loss = found.loss if part.zero_one else "bounded"
        found.warnings += [prefix + warning for warning in dict.fromkeys(table.warnings)]


def _advance(progress: Progress, before: int, total: int, read: int, _: int) -> None:
    progress(before + read, total)


def _is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and "\0" not in str(source)
