"""A file of limits for each count of errors."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from ..errors import InputError
from ..inputs import quote
from .numbers import is_number, read_number
from .rows import Row, file_rows, find_header
from .source import Source, opened

_HEADINGS = {
    "count": {"k", "x", "count", "errors", "errorcount", "numberoferrors"},
    "lower limit": {"l", "lo", "low", "lower", "lcl", "lb"},
    "upper limit": {"u", "hi", "high", "up", "upp", "upper", "ucl", "ub"},
}
_FILLER = {"limit", "bound", "ci", "conf", "p"}
_NO_HEADER = "give the columns the headings k, low and high, or k and high"


class FileLimits(NamedTuple):
    lows: list[Fraction] | None  # None if the file has upper limits alone
    highs: list[Fraction]


def read_limits(source: Source, m: int, encoding: str | None = None) -> FileLimits:
    """The limits of the counts 0 to m, from the columns k, low and high, or k and high, in any order of rows."""
    with opened(source, encoding) as file:
        return _limits(file_rows(file).filled(), m)


def _limits(rows: Iterable[Row], m: int) -> FileLimits:
    named, above, body = find_header(
        rows, lambda row: {"count", "upper limit"} <= {*map(_role, row.cells)}, _is_numbers
    )
    header = (named or above[-1]).cells if above else []
    body = chain((row for row in above if named and row.line > named.line), body)
    columns = _named_columns(named) if named else {}
    found: dict[int, tuple[int, dict[str, Fraction]]] = {}
    for row in body:
        columns = columns or _bare_columns(row, header)
        if row.cells == header or row.cells[0].startswith("#"):
            continue
        if len(found) > m and not any(map(is_number, row.cells)):
            continue  # a note below the table
        k, values = _entry(row, columns, m)
        if any(row.cells[max(len(header), len(columns)) :]):
            raise InputError(f"line {row.line} has more cells than the table has columns")
        if k in found:
            raise InputError(f"line {row.line}: the count {k} is on line {found[k][0]} too")
        found[k] = row.line, values
    if not columns:
        raise InputError(f"the file has no table of limits; {_NO_HEADER}")
    if len(found) <= m:
        missing = next(k for k in range(m + 1) if k not in found)
        raise InputError(f"the file has no limits for the count {missing}; m = {m} needs every count from 0 to {m}")
    entries = [found[k][1] for k in range(m + 1)]
    lows = [entry["lower limit"] for entry in entries] if "lower limit" in columns else None
    return FileLimits(lows, [entry["upper limit"] for entry in entries])


def _role(heading: str) -> str | None:
    words = "".join(word for word in re.findall(r"[a-z]+", heading.lower()) if word not in _FILLER)
    return next((role for role, names in _HEADINGS.items() if words in names), None)


def _is_numbers(row: Row) -> bool:
    return sum(map(bool, row.cells)) > 1 and all(map(is_number, filter(None, row.cells)))


def _named_columns(row: Row) -> dict[str, int]:
    roles = [_role(cell) for cell in row.cells]
    for role in _HEADINGS:
        if roles.count(role) > 1:
            raise InputError(f"line {row.line}: more than one column could be the {role}")
    unknown = [cell for cell, role in zip(row.cells, roles, strict=True) if cell and role is None]
    if unknown and "lower limit" not in roles:
        raise InputError(f"line {row.line}: is {quote(unknown[0])} the lower limit? Call it low, or remove it")
    return {role: index for index, role in enumerate(roles) if role is not None}


def _bare_columns(row: Row, above: list[str]) -> dict[str, int]:
    """The columns of a table with no header, from its first row."""
    filled = list(filter(None, row.cells))
    if len(filled) > 3 or sum(map(bool, above)) >= len(filled):
        raise InputError(f"line {row.line}: the columns are not known; {_NO_HEADER}")
    roles = list(_HEADINGS) if len(filled) == 3 or any(row.cells[len(filled) :]) else ["count", "upper limit"]
    return {role: index for index, role in enumerate(roles)}


def _entry(row: Row, columns: dict[str, int], m: int) -> tuple[int, dict[str, Fraction]]:
    cells = {role: row.cells[index] if index < len(row.cells) else "" for role, index in columns.items()}
    values = {role: read_number(cell, f"line {row.line}: the {role}", row.marks) for role, cell in cells.items()}
    k = values.pop("count")
    if k.denominator != 1 or not 0 <= k <= m:
        whole = f"a whole number from 0 to m = {m}"
        raise InputError(f"line {row.line}: the count must be {whole}, not {quote(cells['count'])}")
    for role, value in values.items():
        # Formulas such as Wald's overshoot a little. More than that is another unit.
        if not -1 <= value <= 2:
            shown = quote(cells[role])
            raise InputError(f"line {row.line}: the {role} {shown} is far outside [0, 1]; write a percentage with %")
    if values.get("lower limit", -1) > values["upper limit"]:
        raise InputError(f"line {row.line}: the lower limit is above the upper limit")
    return k.numerator, values
