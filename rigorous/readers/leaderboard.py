"""A table with a row for each model, or for each model and group: its published accuracy or its errors, and m."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from .. import caps, inputs
from ..arithmetic.balls import to_fraction
from ..errors import InputError, LimitError
from ..inputs import quote
from ..intervals.published import as_written, counts_for
from .cells import MISSING, value_of
from .names import suggests_higher
from .numbers import Marks
from .opening import names_of, open_table, sources_of
from .printed.results import Sizes, read_results
from .selection import Selection, keep_selected
from .source import prefixed
from .table import Table, listed, matches, words_of

_BLANK = MISSING | {"-", "–", "—"}
_MODEL_NAMES = ("model", "model_name", "name", "system", "method", "classifier", "", "Unnamed: 0")  # or pandas' index
_SUMMARY_WORDS = {"average", "avg", "mean", "median", "total", "subtotal", "sum", "overall"}
_BESIDE_THEM = {"macro", "micro", "weighted", "unweighted", "grand", "all", "of", "over", "models", "tasks", "score"}
_COUNT_WORDS = {"correct", "right", "solved", "resolved", "passed", "successes", "hits", "wins"}


@dataclass(frozen=True)
class Columns:
    result: str | Sequence[str]  # each of several is a group
    is_accuracy: bool  # else a count of errors
    m: str | None  # None where the selection has one m for all

    @property
    def results(self) -> Sequence[str]:
        return [self.result] if isinstance(self.result, str) else self.result


class PublishedScore(NamedTuple):
    m: int
    right: range  # the counts of right answers that the row allows
    accuracy: Fraction
    graded: bool = False  # an example may score between 0 and 1, and `right` only encloses the total


class _Row(NamedTuple):
    place: str
    model: str
    group: str | None
    cell: str
    value: Fraction  # of the cell, as it is written
    m: str | None


def read_leaderboard(data: Any, selection: Selection, columns: Columns) -> dict[str, dict[str | None, PublishedScore]]:
    """Each model's score in each group."""
    files = sources_of(data, selection)
    wanted = [*selection.names, *columns.results, *filter(None, [columns.m])]
    found: dict[str, dict[str | None, PublishedScore]] = {}
    for file, name in zip(files, names_of(files), strict=True):
        prefix = f"{name}: " if len(files) > 1 else ""
        with prefixed(prefix), open_table(file, wanted, selection) as table:
            for result, rows in _rows_by_column(table, selection, columns).items():
                percent = columns.is_accuracy and _are_percentages(result, rows)
                for row in _without_summaries(rows, percent):
                    group = name if selection.group_per_file else row.group
                    if len(columns.results) > 1:
                        group = result if group is None else f"{group} {result}"
                    with prefixed(f"{row.place}: "):
                        if group in found.setdefault(row.model, {}):
                            raise InputError(f"{quote(row.model)} comes twice; tell its rows apart with `group_by`")
                        m = selection.m or _count(row.m or "", columns.m or "", table.marks, 1, caps.MAX_M)
                        if columns.is_accuracy:
                            found[row.model][group] = _published(
                                row.cell, result, percent, m, selection.loss == "bounded"
                            )
                        else:
                            right = m - _count(row.cell, result, table.marks, 0, m)
                            found[row.model][group] = PublishedScore(m, range(right, right + 1), Fraction(right, m))
    if not found:
        raise InputError("there are no results")
    return found


def read_printed(
    file: Any, selection: Selection, sizes: Sizes, table: object
) -> tuple[dict[str, dict[str | None, PublishedScore]], list[str], bool]:
    """Likewise for a table as a paper prints it, and whether higher is better."""
    if selection.missing_is_wrong:
        raise InputError("a printed table has a figure for each model, so no example can count as wrong")
    higher = selection.higher_is_better if selection.direction_confirmed else None
    read = read_results(file, sizes, table, selection.sheet, selection.encoding, higher)
    found: dict[str, dict[str | None, PublishedScore]] = {}
    used = [(own, own.m) for own in read.benchmarks if own.m]
    for own, m in used:
        graded = own.may_be_means or selection.loss == "bounded"
        # One figure that only truncation gives shows that the others may be truncated too.
        truncated = not all(rate.counts(m, truncated=False) for rate in own.rates.values())
        for model, rate in own.rates.items():
            least, most = rate.span()
            counts = rate.counts(m, truncated)
            if rate.value > 1 or not (counts or graded):
                raise InputError(
                    f"no count in m = {m} gives {own.figures[model].text}, the figure of {quote(model.name)} for "
                    f"{quote(own.name)}; if it is a mean of runs, give `m` as GROUP=M and add `loss='bounded'`"
                )
            counts = range(math.floor(least * m), math.ceil(most * m) + 1) if graded else counts
            right = counts if own.higher_is_better else range(m - counts[-1], m - counts[0] + 1)
            score = PublishedScore(m, right, rate.value if own.higher_is_better else 1 - rate.value, graded)
            found.setdefault(model.name, {})[own.name if len(used) > 1 else None] = score
    if not found:
        raise InputError("there are no results")
    return found, [remark.rstrip(".") for remark in read.remarks], any(own.higher_is_better for own, _ in used)


def _rows_by_column(table: Table, selection: Selection, columns: Columns) -> dict[str, list[_Row]]:
    model = selection.model_column or next((name for name in _MODEL_NAMES if matches(name, table.names)), None)
    if model is None:
        raise InputError(f"name the column of the models with `model_column`; the columns are {listed(table.names)}")
    labels = [name for name in (model, selection.group_by) if name is not None]
    named = [*labels, *columns.results, *filter(None, [columns.m])]
    if len(set(map(table.position, named))) < len(named):
        raise InputError(f"a column is named twice among {listed(named)}")
    keep_selected(table, selection)
    most = caps.MAX_TABLE_CELLS // len(columns.results)
    if len(read := list(islice(table.rows(named), most + 1))) > most:
        raise LimitError(f"the table has more than {caps.MAX_TABLE_CELLS} cells")
    found = {}
    for result in columns.results:
        _check_direction(name := table.names[table.position(result)], columns.is_accuracy, selection)
        rows = found[name] = list[_Row]()
        for place, texts in read:
            cells = dict(zip(named, texts, strict=True))
            if cells[result] in _BLANK:
                if selection.missing == "skip" or _is_summary(cells[model]):
                    continue
                raise InputError(f"{place}: {quote(name)} is missing; `missing='skip'` leaves out such cells")
            for label in labels:
                if not cells[label]:
                    raise InputError(f"{place}: {quote(label) if label else 'the model'} is missing")
            with prefixed(f"{place}: {quote(name)} "):
                value = to_fraction(value_of(cells[result], table.marks))
            group, m = (None if key is None else cells[key] for key in (selection.group_by, columns.m))
            rows.append(_Row(place, cells[model], group, cells[result], value, m))
    return found


def _check_direction(name: str, is_accuracy: bool, selection: Selection) -> None:
    higher = True if name.casefold() in _COUNT_WORDS else suggests_higher(name)
    if selection.higher_is_better is is_accuracy or higher in (None, is_accuracy):
        return
    if is_accuracy:
        remedy = "if it counts errors, give it as `errors_column`; if it holds accuracies, add `higher_is_better=True`"
        raise InputError(f"{quote(name)} was given as accuracies, but is named like errors; {remedy}")
    raise InputError(
        f"{quote(name)} was given as errors, but is named like right answers; if it counts those, write each as "
        "432/500 and give it as `accuracy_column`; if it counts errors, add `lower_is_better=True`"
    )


def _is_summary(label: str | None) -> bool:
    words = {word for word in words_of(label or "") if not word.isdigit()} - _BESIDE_THEM
    return bool(words) and words <= _SUMMARY_WORDS


def _without_summaries(rows: Sequence[_Row], percent: bool) -> list[_Row]:
    """A row such as "Average" is left out if it is the mean or the sum of others. Else it could be a model."""
    kept, summaries = list[_Row](), list[_Row]()
    grouped = len({row.group for row in rows}) > 1
    by_model, by_group = defaultdict[str, list[_Row]](list), defaultdict[str | None, list[_Row]](list)
    for written in rows:
        row = written._replace(value=100 * written.value) if percent and "%" in written.cell else written
        if _is_summary(row.model) or (grouped and _is_summary(row.group)):
            summaries.append(row)
        else:
            for own in (kept, by_model[row.model], by_group[row.group]):
                own.append(row)
    for row in summaries:
        if _is_summary(row.model) and grouped and _is_summary(row.group):
            continue
        label, others = (row.model, by_group[row.group]) if _is_summary(row.model) else (row.group, by_model[row.model])
        total = sum((other.value for other in others), Fraction(0))
        last_digit = Fraction(
            1, 10 ** len(re.sub(r"^[^.,]*|[^0-9]", "", row.cell)) * (100 if "%" in row.cell and not percent else 1)
        )
        weighted = [
            (int(other.m), other.value) for other in others if other.m and re.fullmatch("[1-9][0-9]{0,18}", other.m)
        ]
        candidates = [total, total / len(others)] if len(others) > 1 else []
        if len(weighted) > 1:
            candidates.append(Fraction(sum(m * value for m, value in weighted), sum(m for m, _ in weighted)))
        if not any(abs(row.value - candidate) <= last_digit for candidate in candidates):
            raise InputError(
                f"{row.place}: {quote(label)} is named like a summary, but is not the mean of the other rows; "
                "leave it out, as with `where`, or rename it if it is a result of its own"
            )
    return kept


def _are_percentages(name: str, rows: Sequence[_Row]) -> bool:
    bare = [row for row in rows if row.value > 0 and not {"%", "/"} & set(row.cell)]
    large, small = [row.place for row in bare if row.value > 1], [row.place for row in bare if row.value <= 1]
    if "%" in name:
        if small and not large:
            remedy = "put % in each cell if they are percentages, and otherwise take it out of the header"
            raise InputError(f"{quote(name)} is headed with %, but no figure in it is above 1; {remedy}")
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


def _published(cell: str, name: str, percent: bool, m: int, graded: bool) -> PublishedScore:
    """The cell's last digit says how finely it was rounded. In a column of percentages the sign may be left out."""
    if not re.fullmatch(r"[0-9.,/ ]+(?:[eE][+-]?[0-9]+)?\s*%?", cell):
        raise InputError(f"an accuracy is written as 86.4%, 0.864 or 432/500, not {quote(cell)}")
    if cell.isdigit() and m != 100 and "%" not in name and _COUNT_WORDS & set(words_of(name)):
        raise InputError(f"{quote(name)} may be a count or a percentage; write {cell}/{m} or {cell}%")
    sign = "%" if percent and "%" not in cell and "/" not in cell else ""
    accuracy, unit = as_written("".join(cell.replace(",", ".").split()) + sign)
    if graded or {"win", "winrate"} & set(words_of(name)):  # a tie is half a win
        least, most = math.floor((accuracy - unit / 2) * m), math.ceil((accuracy + unit / 2) * m)
        return PublishedScore(m, range(max(0, least), min(m, most) + 1), accuracy, graded=True)
    return PublishedScore(m, counts_for(accuracy, unit, m, cell), accuracy)
