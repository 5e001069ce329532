"""From a file or a Python object to a table, whatever its format."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from ..parallel import Progress
from . import inspect_log, tool_logs
from .cells import MISSING, is_value
from .headed_rows import table_of_rows
from .json_stream import json_values
from .records import table_in_document, table_of_arrow, table_of_data, table_of_records
from .selection import Selection
from .source import OpenFile, is_file, opened
from .table import Table

_FEW = 50  # JSON values in a file
# A title such as "[draft]" is not JSON.
_JSON = re.compile(r'\{\s*["}]|\[\s*([\[\]{"0-9-]|true|false|null|NaN)')


@contextmanager
def open_table(
    data: Any, wanted: Sequence[str], selection: Selection | None = None, progress: Progress | None = None
) -> Iterator[Table]:
    """One file or Python table, to be read once. The `wanted` columns show where the header or the records are.

    Of the selection, only `sheet`, `encoding` and `rows` are used.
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
        return inspect_log.table_of_inspect_archive(file, wanted)
    return table_of_rows(file, wanted, sheet) if file.kind in ("text", "xlsx") else table_of_arrow(file)


def _table_of_json(file: OpenFile, wanted: Sequence[str], rows: str | None) -> Table:
    """The file is one document, or else its values are the records, unless a few of them only wrap the records."""
    values = json_values(file)
    first = list(islice(values, _FEW if rows is None else None))
    document = {str(number): value for number, (_, value) in enumerate(first)}
    if first and rows is None:
        tool_logs.refuse_aggregates(first[0][1], file.name)
    if len(first) == 1 and isinstance(only := first[0][1], dict) and (rows or file.start[:1] != "["):
        is_log = rows is None and inspect_log.is_inspect_log(only)
        return inspect_log.table_of_inspect(only, wanted) if is_log else table_in_document(only, wanted, rows)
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
    for path, times in Counter(map(os.path.realpath, filter(is_path, given))).items():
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


def is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and "\0" not in str(source)
