"""From files or Python objects to examples. This is the one path that every question about results takes.

data, selection = select(data, score_column="acc", model_per_file=True)
read_scores(data, selection, for_pairing=True).columns[model][group]
"""

import filecmp
import math
import os
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from ..errors import InputError
from ..inputs import quote
from ..parallel import Progress
from ..scores import Column, Group, Kind, Scores
from . import independence, tool_logs
from .cells import MISSING
from .gathering import CLUSTER, FILE, GROUP, ID, MODEL, Rows
from .independence import Part, shown_id, take
from .labels import look_of, same_or_not
from .names import role_of
from .numbers import is_number
from .opening import is_path, names_of, open_table, sources_of
from .outcomes import Outcomes, outcomes_of
from .pairing import settle_missing
from .selection import Selection
from .source import is_file, prefixed
from .table import listed, matches, no_column
from .values import Numbers

_ALIKE_BY_CHANCE = 40  # bytes, once compressed: files that say so little may be equal without being copies
_TESTED = 10  # models and groups, the largest, in which clusters are sought

Parts = dict[tuple[str, Group], Part]  # the rows of each model, as its file or a column names it, and each group


def read_scores(
    data: Any, selection: Selection, kind: Kind = "value", *, for_pairing: bool, progress: Progress | None = None
) -> Scores:
    """Every model's results. `data` is a file, a list of files, or a table in Python; `progress` counts bytes.

    With no column selected, each column of values is a model. Files that are neither a model nor a group each are
    the parts of one test set. An id means the same in all of them.
    """
    _check_kind(selection, kind)
    rows, scores = _read(sources_of(data, selection), selection, kind, for_pairing, progress)
    found, parts = outcomes_of(rows), _parts_of(rows)
    scores.rows = max(Counter(rows.cells(MODEL)).values()) if rows.has(MODEL) else rows.size
    has_lists = any(column.has_lists for column in rows.results if isinstance(column, Numbers))
    scores.right_or_wrong = found.right_or_wrong
    scores.zero_one = found.right_or_wrong and (not rows.has_epochs or selection.loss == "zero-one")
    scores.example = "one row, with its list of values" if has_lists else "one row"
    if rows.counts:
        scores.example = f"one of those that {selection.count_column} counts in each row"
    names_question = any(role_of(name) in ("id", "question") for name in rows.id_names)
    counts_tries = rows.kind == "tries" and names_question and not selection.independent
    ids = rows.cells(ID) if len({model for model, _ in parts}) > 1 and rows.has(ID) else None
    if selection.id_columns or rows.has_epochs or counts_tries:
        ids = independence.filled_down(rows.cells(ID))
        parts = _merge_tries(rows, ids, parts, found, scores)
    if selection.independent:
        scores.example += ", stated to be independent"
    else:
        _check_independent(rows, parts, found)
    across = _across(rows, parts, found) if selection.average or scores.average else None
    scores.columns = _columns(rows, ids, across, parts, found)
    settle_missing(scores, selection, found)
    scores.kind, scores.positive, scores.cluster_column = rows.kind, found.positive, rows.cluster_name
    if found.failed:
        scores.warnings.append(f"missing results were counted as failures: {found.failed}")
    return scores


def _check_kind(selection: Selection, kind: Kind) -> None:
    if selection.truth is None and kind in ("labels", "ranking", "reals"):
        raise InputError("this metric needs `truth` and `prediction`")
    if selection.truth is not None and kind == "number":
        raise InputError("this metric needs a column of numbers; name it with `loss_column` or `score_column`")
    if selection.truth is not None and kind != "reals" and selection.span != Selection.span:
        raise InputError("range is for a bounded loss or score; errors are 0 or 1")
    if selection.threshold is not None and kind in ("ranking", "reals"):
        raise InputError("this metric takes the predictions as numbers, so it has no use for `threshold`")
    if kind in ("ranking", "reals") and (selection.groups_by_truth or selection.groups_by_prediction):
        raise InputError("this metric cannot be grouped by the truth or the prediction")
    if selection.groups_by_prediction and selection.missing_is_wrong:
        raise InputError("`missing='wrong'` cannot go with precision: a missing prediction belongs to no class")


def _read(
    given: Sequence[Any], selection: Selection, kind: Kind, for_pairing: bool, progress: Progress | None
) -> tuple[Rows, Scores]:
    """Each file in turn, with its model and its group. A folder stands for its logs."""
    scores = Scores(columns={}, span=selection.span, higher_is_better=selection.higher_is_better)
    grouped = selection.group_by is not None or selection.group_per_file
    files: list[Any] = []
    owners: list[str] = []
    for source, owner in zip(given, names_of(given), strict=True):
        own = tool_logs.logs_in(source) if is_path(source) and os.path.isdir(source) else [source]
        if own[0] is not source and not grouped:
            tool_logs.check_one_figure(own)
        files += own
        owners += [owner] * len(own)
    scores.average = not grouped and tool_logs.averages_tasks(files, selection.columns)
    sizes = [os.path.getsize(file) if is_path(file) and os.path.isfile(file) else 0 for file in files]
    rows, models = Rows(selection, kind), set[str]()
    for number, (file, name, owner) in enumerate(zip(files, names_of(files), owners, strict=True)):
        prefix = f"{os.fsdecode(file) if is_path(file) else name}: " if len(files) > 1 else ""
        advance = progress and partial(_advance, progress, sum(sizes[:number]), sum(sizes))
        with prefixed(prefix), open_table(file, selection.names, selection, advance) as table:
            if len(given) > 1 and selection.model_column and not matches(selection.model_column, table.names):
                advice = "if each file is a model, leave out `model_column` (a table then needs `model_per_file`)"
                raise InputError(f"{no_column(selection.model_column, table.names)}; {advice}")
            constants = {FILE: str(number)} if len(files) > 1 else {}
            if selection.model_per_file:
                is_new = table.model not in models and re.match(r"\d{4}-\d\d-\d\dT", owner)  # as Inspect names a log
                constants[MODEL] = table.model if table.model and is_new else owner
                models.add(constants[MODEL])
            if selection.group_per_file or scores.average and not table.average_over:  # noqa: RUF021
                constants[GROUP] = name if file in given and not scores.average else tool_logs.log_name(str(file))
            if not (constants.keys() - {FILE} or selection.independent or selection.id_columns):
                _check_no_copy(files[: number + 1], sizes)
            rows.add(table, prefix, constants, is_file(file), for_pairing)
        scores.average |= bool(table.average_over) and not grouped
        scores.metric = table.metric if kind == "value" else None
    stated = grouped or selection.independent or selection.id_columns or rows.has(MODEL)
    if not (selection.independent or selection.group_per_file or selection.model_per_file or rows.is_log):
        independence.check_file_names(names_of(files), rows.has(ID))
    if for_pairing and len(given) > 1 and len(rows.names) == 1 and not stated:
        raise InputError(
            "the files are not pooled unasked; if each is a model, say `model_per_file=True`; if each is a benchmark, "
            "`group_per_file=True`; if they are the parts of one test, name its `id_column`, or say `independent=True`"
        )
    return rows, scores


def _advance(progress: Progress, before: int, total: int, read: int, _: int) -> None:
    progress(before + read, total)


def _check_no_copy(files: Sequence[Any], sizes: Sequence[int]) -> None:
    *earlier, file = files
    for other, size in zip(earlier, sizes, strict=False):
        if size == sizes[len(earlier)] > 0 and filecmp.cmp(other, file, shallow=False):
            with open(file, "rb") as content:
                if len(zlib.compress(content.read(2**16))) <= _ALIKE_BY_CHANCE:
                    return
            cause = f"it is a copy of {os.fsdecode(other)}, and counting an example twice overstates m"
            raise InputError(f"{cause}; leave it out; if it holds other examples, say `independent=True`")


def _parts_of(rows: Rows) -> Parts:
    if not rows.has(MODEL) and not rows.has(GROUP):
        return {("", None): range(rows.size)}
    parts = defaultdict[tuple[str, str], list[int]](list)
    for row, key in enumerate(zip(rows.cells(MODEL), rows.cells(GROUP), strict=True)):
        parts[key].append(row)
    for names in () if rows.selection.as_spelt else zip(*parts, strict=True):
        spelt: dict[str, str] = {}
        for name in dict.fromkeys(names):
            other = spelt.setdefault(look_of(name), name)
            if other != name and not is_number(name):
                raise InputError(f"{quote(other)} and {quote(name)} are nearly one name; {same_or_not(name, other)}")
    return {(model, group or None): part for (model, group), part in parts.items()}


def _merge_tries(rows: Rows, ids: list[str], parts: Parts, found: Outcomes, scores: Scores) -> Parts:
    """The first row of each id. It takes the mean of the id's rows as its outcome, or the count of their tries."""
    selection, name = rows.selection, listed(rows.id_names)
    if not MISSING.isdisjoint(ids):
        raise InputError(f"{rows.place(next(at for at, key in enumerate(ids) if key in MISSING))}: the id is missing")
    if all(len(set(take(ids, part))) == len(part) for part in parts.values()):
        return parts
    keys: list[Any] = ids
    if rows.has_epochs and not selection.id_columns:  # epochs are those of one log
        keys = list(zip(rows.cells(FILE), ids, strict=True))
    independence.check_same_question(rows, keys, list(parts.values()))
    tries: list[list[int]] = []
    firsts: Parts = {}
    for owner, part in parts.items():
        by_id = defaultdict[Any, list[int]](list)
        for row in part:
            by_id[keys[row]].append(row)
        tries += by_id.values()
        firsts[owner] = [own[0] for own in by_id.values()]
    again, sizes = next((own[1] for own in tries if len(own) > 1), None), set(map(len, tries))
    if again is None:
        return firsts
    cause = f"{rows.place(again)}: {name} repeats the value {shown_id(ids[again])}"
    if rows.kind in ("labels", "ranking", "reals") or rows.counts or selection.groups_by_prediction:
        raise InputError(f"{cause}, and such rows cannot be averaged; give it as `cluster_column`, not as `id_column`")
    if selection.loss == "zero-one" and rows.kind != "tries":
        raise InputError(f"{cause}; only if its rows are tries of one question, average them with `loss='bounded'`")
    clusters = rows.cells(CLUSTER)
    if odd := next((own for own in tries if any(clusters[row] != clusters[own[0]] for row in own)), None):
        raise InputError(f"{rows.place(odd[0])}: the id {shown_id(ids[odd[0]])} lies in several clusters")
    results = [[[column[row] for row in own if column[row] is not None] for own in tries] for column in found.columns]
    common = 1 if rows.kind == "tries" else math.lcm(*{len(own) or 1 for column in results for own in column})
    for column, merged in zip(found.columns, results, strict=True):
        for own, values in zip(tries, merged, strict=True):
            if not values:
                column[own[0]] = None
            elif rows.kind == "tries":
                column[own[0]] = tuple(map(sum, zip(*values, strict=True)))
            else:
                column[own[0]] = sum(values) * (common // len(values))
    found.denominator, found.worst = found.denominator * common, found.worst and found.worst * common
    number = f"{min(sizes)} to {max(sizes)}" if len(sizes) > 1 else max(sizes)
    scores.example = f"the {number} rows of each {' and '.join(rows.id_names)}"
    scores.example += "" if rows.kind == "tries" else ", averaged"
    scores.zero_one = False
    return firsts


def _check_independent(rows: Rows, parts: Parts, found: Outcomes) -> None:
    independence.check_no_repeats(rows, list(parts.values()))
    independence.check_not_pooled(rows, list(parts.values()))
    if rows.watched and not rows.has(CLUSTER) and not rows.counts:
        columns = [_as_numbers(rows.kind, column) for column in found.columns[:_TESTED]]
        largest = sorted(parts.values(), key=len, reverse=True)
        independence.check_no_clusters(rows, [(part, column) for part in largest for column in columns][:_TESTED])


def _as_numbers(kind: Kind, outcomes: list[Any]) -> list[Any]:
    """How well each example went, for the test of clusters."""
    numbers: dict[Kind, Callable[[Any, Any], int]] = {
        "labels": lambda truth, prediction: int(truth == prediction),
        "reals": lambda truth, prediction: abs(truth - prediction),
        "ranking": lambda _, score: score,
        "tries": lambda right, tries: 1000 * right // tries,  # in thousandths
    }
    return [pair and numbers[kind](*pair) for pair in outcomes] if kind in numbers else outcomes


def _across(rows: Rows, parts: Parts, found: Outcomes) -> list[str] | None:
    if rows.selection.independent or rows.groups_by_label():
        return None
    models = defaultdict[str, list[Part]](list)
    for (model, _), part in parts.items():
        models[model].append(part)
    values = _as_numbers(rows.kind, found.columns[0])
    shared = (independence.keys_across(rows, own, values) for own in models.values() if len(own) > 1)
    return next(filter(None, shared), None)


def _columns(
    rows: Rows, ids: list[str] | None, across: list[str] | None, parts: Parts, found: Outcomes
) -> dict[str, dict[Group, Column]]:
    selection, owners = rows.selection, list(dict.fromkeys(owner for owner, _ in parts))
    is_wide = len(owners) == 1 and not selection.groups_by_prediction
    needs_ids = not is_wide and not selection.groups_by_prediction
    if not (needs_ids and ids and MISSING.isdisjoint(ids) and _ask_the_same(rows, ids, parts)):
        ids = None
    clusters = rows.cells(CLUSTER) if rows.has(CLUSTER) else None
    columns = defaultdict[str, dict[Group, Column]](dict)
    for (owner, group), part in parts.items():
        for place, (name, outcomes) in enumerate(zip(rows.names, found.columns, strict=True)):
            if rows.has_filters:
                name = name if len(owners) == 1 else f"{name},{owner}"
            elif owner:
                name = owner if len(rows.names) == 1 else f"{owner} {name}"
            column = Column(
                take(outcomes, part),
                found.denominator,
                counts=take(rows.counts, part) if rows.counts else None,
                clusters=clusters and take(clusters, part),
                ids=ids and _numbered(take(ids, part)),
                across=across and _numbered(take(across, part)),
                lined_up=is_wide,
            )
            if not rows.groups_by_label():
                columns[name][group] = column
                continue
            places = defaultdict[str, list[int]](list)
            for entry, label in enumerate(take(found.labels[0 if selection.groups_by_truth else 1 + place], part)):
                places[label].append(entry)
            columns[name] = {label: column.only(own) for label, own in places.items()}
    for groups in columns.values() if clusters else ():
        for cluster, times in Counter(key for own in groups.values() for key in {*(own.clusters or ())}).most_common(1):
            if times > 1:
                raise InputError(f"the cluster {quote(cluster)} lies in several groups; take each with `where`")
    return dict(columns)


def _numbered(ids: list[str]) -> list[str]:
    """Ids that were allowed to repeat are paired in the order in which they come."""
    if len(set(ids)) == len(ids):
        return ids
    seen, numbered = Counter[str](), []
    for key in ids:
        seen[key] += 1
        numbered.append(key if seen[key] == 1 else f"{key}\0row {seen[key]}")
    return numbered


def _ask_the_same(rows: Rows, ids: list[str], parts: Parts) -> bool:
    """Whether an id stands for one example for all models. A wording of a model's own is no sign that it does not."""
    questions = [(name, rows.cells(name)) for name in rows.named("question")[:1]]
    if rows.truth is not None and rows.kind != "reals":
        questions.append((rows.selection.truth or "", rows.truth.outcomes))
    for name, cells in questions:
        models = defaultdict[str, dict[tuple[Group, str], Any]](dict)
        for (model, group), part in parts.items():
            keys = [(group, key) for key in _numbered(take(ids, part))]
            models[model].update(zip(keys, take(cells, part), strict=True))
        for (first, asked), (other, own) in pairwise(models.items()):
            known = set(asked.values())
            if name != rows.selection.truth and 10 * len(known) < 9 * len(asked):  # `text` may hold answers
                continue
            for key, question in own.items():
                if question and question in known and (asked.get(key) or question) != question:
                    if rows.selection.independent:
                        return False
                    remedy = "" if name == rows.selection.truth else f", as with `id_column={name!r}`"
                    raise InputError(
                        f"the id {shown_id(key[1])} has a different {quote(name)} for {quote(first)} and "
                        f"{quote(other)}; pair the rows by what identifies an example{remedy}; if the models were "
                        "tested on independent sets of examples, say `independent=True`"
                    )
    return True
