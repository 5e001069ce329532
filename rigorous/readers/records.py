"""A table from records or columns: decoded JSON, Arrow, sequences, NumPy arrays and pandas."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import cache, lru_cache, partial
from itertools import chain, islice
from typing import Any, TypeAlias

from ..errors import InputError, LimitError
from ..inputs import quote
from .cells import is_value, value_of
from .json_stream import LongList
from .rows import FIRST_ROWS, MORE_ROWS
from .source import OpenFile
from .table import INDEX, KEY, Batch, Table, are_serial, folded, listed, matches

Records: TypeAlias = Iterator[tuple[str, Any]]  # each with its place

_NAME_DEPTH = 4  # of keys such as metrics.accuracy
_PLACE_DEPTH = 6  # to which records are looked for in a document
_SEARCHED = 100_000  # records in which a wanted name is looked for
_MOST_NAMES = 1000  # past which later records add none
_FIELDS = 20  # in one record, as a rule
_TRIED = 100  # records or keys by which a place in a document is judged
_ID = re.compile(r"[^\W\d].*[0-9]")
_LISTS = (list, LongList)


def table_of_data(data: Any, wanted: Sequence[str]) -> Table:
    """A data frame, a mapping of names to columns, a sequence of records, or a sequence of values."""
    if isinstance(data, Mapping):
        return _table_of_columns([(str(name), column) for name, column in data.items()], wanted)
    if getattr(getattr(data, "dtype", None), "names", None):
        return _table_of_columns([(name, data[name]) for name in data.dtype.names], wanted)
    if names := getattr(data, "column_names", None) or list(getattr(data, "columns", ())):
        return _table_of_columns([(str(name), data[name]) for name in names], wanted)
    if hasattr(getattr(data, "index", None), "equals") and not isinstance(next(iter(data), None), Mapping):
        name = str(data.name) if matches(str(data.name), wanted) else ""  # of a pandas series
        return _table_of_columns([(name, data)], wanted)
    return table_of_records(_numbered(_values(data, "the results")), wanted)


def table_of_arrow(file: OpenFile) -> Table:
    try:
        import pyarrow
        from pyarrow import feather, ipc, parquet
    except ImportError as error:
        raise InputError(f"{file.name} is {file.kind}, which needs the extra 'parquet': pip install pyarrow") from error

    def tables() -> Iterator[Any]:
        try:
            if file.kind == "Parquet":
                parts = parquet.ParquetFile(file.whole()).iter_batches(8 * FIRST_ROWS)
            elif file.kind == "Arrow":
                parts = feather.read_table(file.whole()).to_batches(8 * FIRST_ROWS)
            else:
                parts = ipc.open_stream(file.whole())
            for part in parts:
                table = pyarrow.Table.from_batches([part])
                while any(pyarrow.types.is_struct(kind) for kind in table.schema.types):
                    table = table.flatten()
                yield table
        except (pyarrow.ArrowException, OSError) as error:
            raise InputError(f"{file.name} is not a readable {file.kind} file: {error}") from error

    def column(table: Any, index: int) -> list[str]:
        values = table.column(index)
        if pyarrow.types.is_floating(values.type):  # Python would widen a float32, which then prints otherwise
            values = values.cast(pyarrow.string())
        return list(map(cell_of, values.to_pylist()))

    def batches(parts: Iterable[Any], start: int = 0) -> Iterator[Batch]:
        for part in parts:
            yield Batch(len(part), partial(column, part), partial(_index, start))
            start += len(part)

    parts = tables()
    if (first := next(parts, None)) is None:
        raise InputError("there are no results")
    return Table(first.column_names, batches(chain([first], parts)))


def cell_of(value: Any) -> str:
    """A value as the text that it prints as. A list of one value is that value."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape").strip()
    if isinstance(value, (list, tuple)) and len(value) == 1 and not isinstance(value[0], (list, tuple)):
        return cell_of(value[0])
    if hasattr(value, "tolist") and hasattr(value, "__len__"):  # an array prints rounded, and with its middle left out
        return cell_of(value.tolist())
    try:
        return "" if value is None or type(value).__name__ == "MaskedConstant" else str(value)
    except ValueError:  # Python refuses to print very long integers
        raise LimitError("a value has too many digits") from None


def _values(column: Any, name: str) -> Iterable[Any]:
    if hasattr(column, "to_numpy"):
        column = column.to_numpy()  # pandas would widen a float32, which then prints as another decimal
    elif hasattr(column, "tolist") and not hasattr(column, "flat"):
        column = column.tolist()  # a tensor's elements do not print as numbers
    shape = tuple(getattr(column, "shape", (1,)))
    if shape[1:] == (1,):
        column = column.flat
    elif len(shape) > 1:
        raise InputError(f"{name} must have one dimension, not shape {shape}; give several models as a dict of columns")
    if not shape or not isinstance(column, Iterable) or isinstance(column, str | bytes | AbstractSet | Mapping):
        raise InputError(f"{name} must be a sequence with one value for each example, not {quote(column)}")
    values: Iterable[Any] = column
    return values


def _index(start: int, row: int) -> str:
    return f"index {start + row}"


def _numbered(values: Iterable[Any]) -> Records:
    return ((f"index {index}", value) for index, value in enumerate(values))


def _table_of_columns(columns: Sequence[tuple[str, Any]], wanted: Sequence[str]) -> Table:
    """The columns that are wanted must be equally long. Any other that is not, or is no sequence, reads as empty."""
    names = [name for name, _ in columns]
    used = [index for name in wanted for index in matches(name, names)] or range(len(names))
    levels = [level for level in _index_of([columns[index] for index in used]) if level[0] not in names]
    columns, names = [*columns, *levels], names + [name for name, _ in levels]

    @cache
    def values(index: int) -> Any:
        try:
            found = _values(columns[index][1], f"column {quote(names[index])}")
        except InputError:
            if index in used:
                raise
            return []
        return found if hasattr(found, "shape") else list(found) if index in used or hasattr(found, "__len__") else []

    def column(start: int, size: int, index: int) -> list[str]:
        cells = list(map(cell_of, values(index)[start : start + size]))
        return cells + [""] * (size - len(cells))

    def batches() -> Iterator[Batch]:
        length = max((len(values(index)) for index in used), default=0)
        for index in used:
            if (own := len(values(index))) < length:
                raise InputError(f"column {quote(names[index])} is shorter than another: it has no index {own}")
        for start in range(0, length, FIRST_ROWS):
            size = min(FIRST_ROWS, length - start)
            yield Batch(size, partial(column, start, size), partial(_index, start))

    return Table(names, batches())


def _index_of(columns: Sequence[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """The levels of the index that these pandas columns share. One that only counts the rows says nothing."""
    indexes = [(name, column.index) for name, column in columns if hasattr(getattr(column, "index", 0), "equals")]
    counting = [name for name, index in indexes if index.names == [None] and index.tolist() == [*range(len(index))]]
    labelled = [(name, index) for name, index in indexes if name not in counting]
    if not labelled:
        return []
    first, index = labelled[0]
    others = [name for name, other in labelled if not other.equals(index)]
    if counting and index.nlevels == 1 and set(index) == set(range(len(index))):
        others += counting  # the rows may have been shuffled before the prediction, or after it
    if others:
        raise InputError(
            f"the pandas indexes of {quote(first)} and {quote(others[0])} differ; to pair the rows by their labels, "
            "reindex one by the other, and to pair them by position, give them as arrays, with .to_numpy()"
        )
    levels = sorted(map(index.get_level_values, range(index.nlevels)), key=lambda level: -level.nunique())
    unnamed = chain([INDEX], (f"(level {number})" for number in range(1, index.nlevels)))
    return [(next(unnamed) if level.name is None else str(level.name), level) for level in levels]


def table_of_records(records: Records, wanted: Sequence[str]) -> Table:
    """The names are those of the first records, and of as many more as it takes to find the wanted ones.

    Keys that come later are added to the names as they are read, since one of them may be an id.
    """
    first: list[tuple[str, Any]] = []
    paths: dict[tuple[Any, ...], None] = {}
    while len(first) < _SEARCHED and (more := list(islice(records, MORE_ROWS))):
        first += more
        paths.update((path, None) for _, record in more for path in _paths(record, ()))
        for path in (tuple(name.split(".")) for name in wanted if re.search(r"\.[0-9]+(\.|$)", name)):  # into a list
            if _dotted(path) not in map(_dotted, paths) and any(_follow(one, path) is not None for _, one in more):
                paths[path] = None
        if all(matches(name, list(map(_dotted, paths))) for name in wanted):
            break
    if not first:
        raise InputError("there are no results")
    known = [path for path in paths if path] or [()]
    names = list(map(_dotted, known))

    def batch(part: list[tuple[str, Any]]) -> Batch:
        layouts = {tuple(record): record for _, record in part if isinstance(record, dict)} if known[0] else {}
        for path in chain.from_iterable(_paths(record, ()) for record in layouts.values()):
            if path not in paths and len(known) < _MOST_NAMES:
                paths[path] = None
                known.append(path)
                names.append(_dotted(path))

        def column(index: int) -> list[str]:
            return [cell_of(_follow(record, known[index])) for _, record in part]

        places = "\0".join(place for place, _ in part)  # these are kept when the records are not
        return Batch(len(part), column, lambda row: _split(places)[row])

    parts = chain([first], iter(lambda: list(islice(records, MORE_ROWS)), []))
    return Table(names, map(batch, parts))


@lru_cache(maxsize=1)
def _split(places: str) -> list[str]:
    return places.split("\0")


def _dotted(path: Iterable[Any]) -> str:
    return ".".join(map(str, path))


def _paths(value: Any, path: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """The keys that lead to each plain value, with the outermost values first."""
    if not isinstance(value, (dict, Mapping)) or len(path) == _NAME_DEPTH:
        yield path
        return
    inner = [key for key, item in value.items() if not isinstance(item, str) and isinstance(item, Mapping)]
    yield from ((*path, key) for key in value if key not in inner)
    for key in inner:
        yield from _paths(value[key], (*path, key))


def _follow(value: Any, path: tuple[Any, ...]) -> Any:
    for key in path:
        if isinstance(value, (dict, Mapping)):
            value = value.get(key)
        elif isinstance(value, list) and str(key).isdecimal() and int(key) < len(value):
            value = value[int(key)]
        else:
            return None
    return value


def table_in_document(document: dict[str, Any], wanted: Sequence[str], rows: str | None) -> Table:
    """The table in one JSON object: at the path `rows`, or else in the one place that has the wanted names."""
    if rows is not None:
        found = list(_at(document, "" if rows == "." else rows, ()))
        if "*" in rows:  # the keys that it stands for are the ids
            lists = ((_dotted(path), value if isinstance(value, _LISTS) else [value]) for path, value in found)
            return table_of_records(((place, _keyed(place, item)) for place, own in lists for item in own), wanted)
        if found and (table := _table_at(found[0][1], wanted, strict=False)):
            return table
        raise InputError(f"there are no records at {quote(rows)}; the JSON has the keys {listed(list(document))}")
    _refuse_lists_of_ids(document, wanted)
    places = dict(islice(_places(document, (), wanted), _TRIED))
    if len(places) > 1:
        one, other, *_ = names = [_dotted(path) or "".join(wanted[:1]) for path in places]
        steps = [set(step) for step in zip(*places, strict=False)]
        pattern = _dotted(step.pop() if len(step) == 1 else "*" for step in steps)
        every = f", or take all with `rows={pattern!r}`" if len(set(map(len, places))) == 1 else ""
        more = f" (and {len(names) - 2} more)" if len(names) > 2 else ""
        advice = f"choose one, as in `rows={_dotted(next(iter(places))) or '.'!r}`{every}"
        raise InputError(f"both {quote(one)} and {quote(other)}{more} hold results; {advice}")
    if places:
        return next(iter(places.values()))
    whole = table_of_records(iter([("line 1", document)]), wanted)
    if wanted and whole.has(wanted):
        return whole
    if scores := _table_of_scores(document, wanted):
        return scores
    return next((table for _, table in _places(document, (), ())), whole)  # for a message that lists the columns


def _table_of_scores(scores: Mapping[Any, Any], wanted: Sequence[str]) -> Table | None:
    """A value under each id. A few keys that do not look like ids may rather be the fields of one record."""
    names = [KEY, "value"]
    if len(scores) < 2 or any(hasattr(one, "__len__") and not isinstance(one, str) for one in scores.values()):
        return None
    if not (all(matches(name, names) for name in wanted) or len(scores) > _FIELDS or are_serial([*map(str, scores)])):
        return None
    return table_of_records(((f"key {quote(key)}", {KEY: key, "value": one}) for key, one in scores.items()), [])


def _refuse_lists_of_ids(document: dict[str, Any], wanted: Sequence[str]) -> None:
    """As SWE-bench sums up a run: the ids that were resolved, those that were not, and so on."""
    lists = {key: item for key, item in document.items() if isinstance(item, list)}
    named = [cell_of(document[key]) for key in document if matches(key, wanted)]
    is_record = len(wanted) > 1 or any(is_value(cell, "plain") and value_of(cell, "plain") <= 1 for cell in named)
    if is_record or len(set(map(len, lists.values()))) < 2 or any(isinstance(x, dict) for x in document.values()):
        return
    if all(len({one for one in own if isinstance(one, str) and _ID.match(one)}) == len(own) for own in lists.values()):
        sizes = ", ".join(f"{len(own)} in {quote(key)}" for key, own in islice(lists.items(), 10) if own)
        remedy = "give the number of successes as `correct`, and that of all examples, even those not run, as `m`"
        raise InputError(f"the JSON is a summary that lists ids by outcome ({sizes}); {remedy}")


def _at(value: Any, rest: str, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """What stands at a dotted path, in which * is every key or item. Keys may hold dots themselves."""
    if not rest:
        yield path, value
    elif isinstance(value, (dict, *_LISTS)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if step := re.match(rf"(\*|{re.escape(str(key))})(\.|$)", rest):
                yield from _at(item, rest[step.end() :], (*path, str(key)))


def _places(value: Any, path: tuple[str, ...], wanted: Sequence[str]) -> Iterator[tuple[tuple[str, ...], Table]]:
    inner: list[tuple[tuple[str, ...], Table]] = []
    if len(path) < _PLACE_DEPTH and isinstance(value, (dict, *_LISTS)):
        table = _table_at(value, wanted, strict=True)
        if isinstance(value, dict) and "columns" not in value:
            children = [(key, item) for key, item in value.items() if table is None or isinstance(item, _LISTS)]
        else:
            children = [] if table else [(str(index), item) for index, item in enumerate(islice(value, _TRIED))]
        for key, item in children:
            inner += islice(_places(item, (*path, key), wanted), _TRIED)
            if len(inner) >= _TRIED:
                break
        yield from [*inner, *([(path, table)] if table and (wanted or not inner) else [])]


def _table_at(value: Any, wanted: Sequence[str], strict: bool) -> Table | None:
    """A list of records, columns, or records under their ids. With `strict`, only if it has the wanted names."""

    def fits(records: Iterable[Any]) -> bool:
        sample = [record for record in islice(records, _TRIED) if isinstance(record, dict)]
        names = {KEY, *(folded(_dotted(path)) for record in sample for path in _paths(record, ()))}
        return not strict or (bool(sample) and names.issuperset(map(folded, wanted)))

    if isinstance(value, _LISTS):
        return table_of_records(_numbered(value), wanted) if fits(value) else None
    if not isinstance(value, dict) or not value:
        return None
    if isinstance(header := value.get("columns"), list) and isinstance(value.get("data"), _LISTS):
        return table_of_records(_with_names(list(map(cell_of, header)), value["data"]), wanted)
    items = list(value.values())
    named = [items[index] for name in wanted for index in matches(name, list(value))]
    if len(named) >= len(wanted) and all(isinstance(item, _LISTS) for item in named or items):
        columns = [(name, list(item)) for name, item in value.items() if isinstance(item, _LISTS)]
        return _table_of_columns(columns, wanted)
    if named and all(isinstance(item, dict) for item in items):
        keys = list(dict.fromkeys(chain.from_iterable(items)))  # pandas' default: each column maps the index to values
        by_name = [(name, list(map(column.get, keys))) for name, column in value.items()]
        return _table_of_columns([*by_name, (KEY, keys)], wanted)
    keys = [key for key, item in value.items() if isinstance(item, dict)]
    if len(keys) > 1 and are_serial(keys):  # a field such as `type` may stand among numbered records
        value = {key: item for key, item in value.items() if isinstance(item, dict) or re.search("[0-9]", key)}
        items = list(value.values())
    if all(isinstance(item, dict) or item is None for item in items) and fits(items):
        return table_of_records(((f"key {quote(key)}", _keyed(key, item)) for key, item in value.items()), wanted)
    return None if strict else table_of_records(((f"key {quote(key)}", item) for key, item in value.items()), wanted)


def _keyed(key: str, record: Any) -> dict[str, Any]:
    return {**(record if isinstance(record, dict) else {}), KEY: key}


def _with_names(header: list[str], rows: Iterable[Any]) -> Records:
    for place, row in _numbered(rows):
        if not isinstance(row, list) or len(row) != len(header):
            raise InputError(f"{place}: the row does not have one value for each of the {len(header)} columns")
        yield place, dict(zip(header, row, strict=True))
