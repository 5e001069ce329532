"""A table with a row for each model, or for each model and group: its published accuracy or its errors, and m."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from .. import inputs, limits
from ..arithmetic.balls import to_fraction
from ..errors import InputError
from ..inputs import quote
from ..intervals.published import as_written, counts_for
from .cells import MISSING, check_name, value_of
from .examples import names_of, open_table, sources_of
from .numbers import Marks
from .selection import Selection, rows_where
from .source import prefixed
from .summaries import SUMMARY_WORD
from .table import Table, listed, matches

_BLANK = MISSING | {"-", "–", "—"}
_MODEL_NAMES = ("model", "model_name", "name", "system", "method", "classifier")


@dataclass(frozen=True)
class Columns:
    result: str
    is_accuracy: bool  # else a count of errors
    m: str | None  # None where the selection has one m for all


class Standing(NamedTuple):
    m: int
    right: range  # the counts of right answers that the row allows
    accuracy: Fraction


def read_leaderboard(
    data: Any, selection: Selection, columns: Columns
) -> tuple[dict[str, dict[str | None, Standing]], list[str]]:
    """Each model's standing in each group, and the warnings."""
    files = sources_of(data, selection)
    wanted = [*selection.names, columns.result, *filter(None, [columns.m])]
    found: dict[str, dict[str | None, Standing]] = {}
    warnings: list[str] = []
    for file, name in zip(files, names_of(files), strict=True):
        prefix = f"{name}: " * (len(files) > 1)
        with prefixed(prefix), open_table(file, wanted, selection) as table:
            for place, model, group, standing in _standings(table, selection, columns):
                group = name if selection.group_per_file else group
                if group in found.setdefault(model, {}):
                    raise InputError(f"{place}: {quote(model)} comes twice; tell its rows apart with `group_by`")
                found[model][group] = standing
            warnings += [prefix + warning for warning in table.warnings]
    if not found:
        raise InputError("there are no results")
    return found, warnings


def _standings(table: Table, selection: Selection, columns: Columns) -> Iterator[tuple[str, str, str | None, Standing]]:
    model = selection.model_column or next((name for name in _MODEL_NAMES if matches(name, table.names)), None)
    if model is None:
        raise InputError(f"name the column of the models with `model_column`; the columns are {listed(table.names)}")
    named = [name for name in (model, selection.group_by, columns.result, columns.m) if name is not None]
    if len(set(map(table.position, named))) < len(named):
        raise InputError(f"a column is named twice among {listed(named)}")
    for condition in selection.where:
        table.batches = rows_where(condition, table, table.batches, table.position(columns.result))
    rows = [(place, dict(zip(named, cells, strict=True))) for place, cells in table.rows(named)]
    if blank := [place for place, cells in rows if cells[columns.result] in _BLANK]:
        table.warnings.append(f"rows with no result were left out: {len(blank)}, the first at {blank[0]}")
        rows = [row for row in rows if row[1][columns.result] not in _BLANK]
    percent = columns.is_accuracy and _are_percentages(table, columns.result, rows)
    labels = list(filter(None, (model, selection.group_by)))
    for place in [place for place, cells in rows if any(SUMMARY_WORD.fullmatch(cells[name]) for name in labels)][:1]:
        table.warnings.append(f"{place} looks like a summary; its limits hold only if it is a share of m examples")
    for place, cells in rows:
        with prefixed(f"{place}: "):
            for name in labels:
                with prefixed(f"{quote(name)} "):
                    check_name(cells[name])
            m = selection.m if columns.m is None else _count(cells[columns.m], columns.m, table.marks, 1, limits.MAX_M)
            assert m is not None
            if columns.is_accuracy:
                standing = _published(cells[columns.result], percent, m)
            else:
                right = m - _count(cells[columns.result], columns.result, table.marks, 0, m)
                standing = Standing(m, range(right, right + 1), Fraction(right, m))
        yield place, cells[model], None if selection.group_by is None else cells[selection.group_by], standing


def _are_percentages(table: Table, name: str, rows: Sequence[tuple[str, dict[str, str]]]) -> bool:
    large, small = list[str](), list[str]()
    for place, cells in rows:
        with prefixed(f"{place}: {quote(name)} "):
            if (value := value_of(cells[name], table.marks)) > 0 and "%" not in cells[name]:
                (large if value > 1 else small).append(place)
    if "%" in table.names[table.position(name)]:
        return True
    if large and small:
        raise InputError(
            f"the accuracy is above 1 at {large[0]} but not at {small[0]}; if all are percentages, put % in the header"
        )
    return bool(large)


def _count(cell: str, name: str, marks: Marks, least: int, most: int) -> int:
    with prefixed(f"{quote(name)} "):
        value = to_fraction(value_of(cell, marks))
    if value < 1000 and re.fullmatch("[1-9][0-9]{0,2}[.,][0-9]{3}", cell):
        raise InputError(f"{quote(name)} is {quote(cell)}; write a count without a separator of thousands")
    return inputs.count(value, quote(name), least, most)


def _published(cell: str, percent: bool, m: int) -> Standing:
    """The cell's last digit says how finely it was rounded. In a column of percentages the sign may be left out."""
    if not re.fullmatch(r"[0-9.,/ ]+(?:[eE][+-]?[0-9]+)?\s*%?", cell):
        raise InputError(f"an accuracy is written as 86.4%, 0.864 or 432/500, not {quote(cell)}")
    accuracy, unit = as_written("".join(cell.replace(",", ".").split()) + "%" * (percent and "%" not in cell))
    return Standing(m, counts_for(accuracy, unit, m, cell), accuracy)
