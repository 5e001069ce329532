"""The three rules on what one example is. Each may refuse the rows, and none changes them.

1. No id and no question comes twice, and no id is blank.
2. No unused column names several models, splits or tries.
3. The results do not cluster by an unused column, or by the stem of the id.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import ne
from typing import Any, TypeVar

from ..errors import InputError
from ..inputs import quote
from .cells import MISSING
from .gathering import ASKED_IN_LOGS, CLUSTER, FILE, FILE_ENDING, ID, Rows, stems_of
from .names import MAY_NUMBER_TRIES, SPLIT, ids_among, is_label, noun_of, role_of
from .selection import INDEPENDENT, STEM
from .table import are_serial, folded, listed, words_of

Part = Sequence[int]  # the rows of one model in one group
Item = TypeVar("Item")

_REPEATS_ALLOWED = 0.05  # of questions, beside a unique id: benchmarks do hold a few such
_CONSTANT_ROWS = 10  # from which an id with one value is taken for the name of the run
_LEAST_CLUSTERS = 8  # fewer are levels of difficulty, or platforms
_LEAST_NAMED_CLUSTERS = 3  # where the name is that of an id
_NORMAL_QUANTILE = 3.719  # at 1 − 10⁻⁴
_DESIGN_EFFECT = 1.5
_TRY_SUFFIX = re.compile(r"(?i).+[\W_](try|attempt|trial|run|seed|rep|epoch|sample)[0-9]+")
_TRY = re.compile(r"(?i)(?<![a-z])(try|attempt|trial|run|seed|rep|epoch)[\W_]?[0-9]+")


def take(items: list[Item], rows: Part) -> list[Item]:
    return items if len(rows) == len(items) else list(map(items.__getitem__, rows))


def shown_id(key: str) -> str:
    return ", ".join(map(quote, key.split("\0")))


def filled_down(cells: list[str]) -> list[str]:
    """A value that stands only on the first of each equally long run of rows, as in merged cells, on all of them."""
    if len(cells) < 2 or not cells[0] or cells[1]:
        return cells
    step = next((row for row in range(1, len(cells)) if cells[row]), 0)
    if not step or len(cells) % step or not all(cells[::step]) or cells.count("") != len(cells) - len(cells) // step:
        return cells
    return [cell for cell in cells[::step] for _ in range(step)]


def check_same_question(rows: Rows, ids: list[str], parts: Iterable[Part]) -> None:
    """Rows whose question, model or group differs are never averaged."""
    for name, row in _differences(rows, ids, parts).items():
        cause = f"{rows.place(row)}: rows with the same {listed(rows.id_names)} differ in {quote(name)}"
        raise InputError(f"{cause}, so they are not averaged; {_remedy_for(rows, rows.id_names, name)}")


def _differences(rows: Rows, ids: list[str], parts: Iterable[Part]) -> dict[str, int]:
    """The columns that tell apart two rows of one id, and which tries would share, with such a row."""
    roles = ("model", "split", "part") if rows.kind == "tries" else ("model", "split", "part", "question")
    columns: dict[str, Any] = {name: filled_down(rows.cells(name)) for role in roles for name in rows.named(role)}
    if rows.truth is not None:
        columns[rows.selection.truth or ""] = rows.truth.outcomes
    if rows.is_log:
        columns |= {name: rows.cells(name) for name in ASKED_IN_LOGS}
    found: dict[str, int] = {}
    for part in parts:
        for name, cells in columns.items():
            first: dict[str, Any] = {}
            for row in part:
                if first.setdefault(ids[row], cells[row]) != cells[row]:
                    found.setdefault(name, row)
                    break
    return found


def _as_ids(names: Iterable[str]) -> str:
    return " and ".join(f"`id_column={name!r}`" for name in names)


def _remedy_for(rows: Rows, ids: Sequence[str], other: str) -> str:
    """For rows that share an id, but differ in the column `other`."""
    if role_of(other) in ("model", "split"):
        return _keep_one(other, rows.cells(other))
    related = f"if they are related, as questions on one passage are, give `cluster_column={ids[0]!r}`"
    related += " without `id_column`" if rows.selection.id_columns else ""
    if role_of(other) == "part" or other == "doc_hash":
        return f"if the ids start again in each {other}, give {_as_ids([*ids, other])}; {related}"
    return f"{related}; if they only share a number, give `independent=True`, and no `id_column`"


def _keep_one(name: str, cells: Iterable[str]) -> str:
    values = list(filter(None, dict.fromkeys(cells)))
    value = next((value for value in values if value.casefold().startswith("test")), values[0])
    advice = f"keep one with `where={f'{name}={value}'!r}`"
    if role_of(name) == "model":
        return f"{advice}, or give `model_column={name!r}` to compare or tabulate them"
    return advice


def check_no_repeats(rows: Rows, parts: Sequence[Part]) -> None:
    """Rule 1. Where clusters are given, what repeats must stay within one."""
    ids = [] if rows.selection.id_columns else ids_among(rows.named("id"))
    others = [] if rows.selection.id_columns else rows.named("other id", "index")
    clusters = rows.cells(CLUSTER) if rows.has(CLUSTER) else None
    has_id = bool(rows.selection.id_columns)
    repeats: dict[str, tuple[list[str], Part]] = {}
    for name in [ID] if rows.is_log else [*ids, *rows.named("question"), *others]:
        if (has_id and name in others) or rows.is_unique(name):
            has_id = has_id or role_of(name) != "index"
            continue
        cells = filled_down(rows.cells(name))
        for part in parts:
            filled = [row for row in part if cells[row] not in MISSING]
            if name in ids and 0 < len(filled) < len(part):
                place = rows.place(next(row for row in part if cells[row] in MISSING))
                raise InputError(f"{place}: the id {quote(name)} is missing; fill it in; {INDEPENDENT}")
            if clusters:  # one row for each value in each cluster
                filled = sorted({(cells[row], clusters[row]): row for row in filled}.values())
            if len(set(take(cells, filled))) < len(filled):
                repeats[name] = cells, filled
                break
        else:
            has_id = has_id or (role_of(name) != "index" and not MISSING.issuperset(cells))
    for name, (cells, part) in repeats.items():
        if name == ID or (_identifies(name, take(cells, part), has_id) and not (has_id and _restarts(rows, name))):
            raise InputError(_repeated(rows, name, cells, part))
    for name in ids:  # as `q7_try2`
        if _TRY_SUFFIX.fullmatch(next(rows.pieces(name))[0]) and not clusters:
            stems = stems_of(rows.cells(name))
            if 1 < len(set(take(stems, parts[0]))) < len(parts[0]):
                raise InputError(_repeated(rows, name + STEM, stems, parts[0]))


def _restarts(rows: Rows, name: str) -> bool:
    """Whether it numbers the rows anew in each subject, or names the files anew in each folder."""
    cells = rows.cells(name)
    if noun_of(name) in ("file", "filename"):
        return any(map(rows.is_unique, {"path", "filepath"}))
    pairs = (set(zip(cells, rows.cells(one), strict=True)) for one in rows.named("part") if "lang" not in noun_of(one))
    return cells[0].isdigit() and any(len(own) == rows.size for own in pairs)


def _identifies(name: str, cells: list[str], has_id: bool) -> bool:
    """Whether a column that repeats tells the examples apart. With few values, it may name a run or a template."""
    role, noun, values = role_of(name), noun_of(name), len(set(cells))
    few = values**2 <= len(cells)
    is_constant = values == 1 and len(cells) >= _CONSTANT_ROWS
    if role == "id" and few and noun in MAY_NUMBER_TRIES and (values > 1 or is_constant):
        return False  # for rule 2
    if role == "id":
        return not (few and noun in ("", "task", "prompt", "dataset") and (has_id or is_constant))
    if role != "question":
        return not has_id and (role == "index" or not few)
    if values == 1 or (noun not in ("question", "problem") and (few or (has_id and cells[0].isdigit()))):
        return False
    return not has_id or len(cells) - values > _REPEATS_ALLOWED * len(cells)


def _repeated(rows: Rows, name: str, cells: list[str], part: Part) -> str:
    seen: dict[str, int] = {}
    row = next(row for row in part if seen.setdefault(cells[row], row) != row)
    earlier, ids = seen[cells[row]], rows.id_names if name == ID else [name]
    cause = (
        f"{rows.place(row)}: {listed(ids[:1]) or 'the first column'} repeats the value "
        f"{quote(cells[row].partition(chr(0))[0])} of {rows.place(earlier)}, and counting an example twice overstates m"
    )
    if not name:
        return f"{cause}; if these rows are tries, name their column and give it as `id_column`; {INDEPENDENT}"
    if rows.has(CLUSTER):
        return f"{cause}; the two lie in different clusters: if they are tries, give {_as_ids(ids)}; {INDEPENDENT}"
    for other in _differences(rows, cells, [part]):
        return f"{cause}; its rows differ in {quote(other)}: {_remedy_for(rows, ids, other)}"
    advice = [f"if its rows are tries of one question, average them with {_as_ids(ids)}"]
    if rows.kind in ("labels", "ranking", "reals") or rows.counts:
        advice = [f"if its rows are tries of one question, give `cluster_column={ids[0]!r}`"]
    elif role_of(name) == "other id":
        advice.insert(0, f"if its rows are different examples that belong together, give `cluster_column={name!r}`")
    files = rows.cells(FILE)
    if files[row] != files[earlier]:
        if not rows.selection.model_per_file:
            advice.append("if each file is a model, compare them, or tabulate them with `model_per_file=True`")
        return f"{cause}; {'; '.join(advice)}; if each file numbers examples of its own, say `independent=True`"
    if rows.is_log:
        return f"{cause}; {advice[0]}; or keep one row for each, as with `where='filter=NAME'`"
    for other in ids_among([other for other in rows.watched.values() if other != name]):
        own = take(rows.cells(other), part)
        if len(set(own)) < len(set(zip(own, take(cells, part), strict=True))) == len(part):
            advice.append(f"if it takes {quote(other)} too to name a question, give {_as_ids([*ids, other])}")
    return f"{cause}; {'; '.join(advice)}; {INDEPENDENT}"


def check_not_pooled(rows: Rows, parts: Sequence[Part]) -> None:
    """Rule 2. Tries are settled by an id or by clusters, and by questions that are all different."""
    selection, asked = rows.selection, rows.named("question")
    for name in rows.watched.values():
        role = role_of(name)
        if role != "question" and all(map(SPLIT.fullmatch, next(rows.pieces(name)))):
            role = "split"
        elif noun_of(name) in MAY_NUMBER_TRIES and len(set(some := rows.some(name))) ** 2 <= len(some):
            role = "try"
        if role not in ("model", "split", "try") or (role == "model" and role in map(role_of, rows.names)):
            continue  # `old_model` beside the results `new_model` holds results too
        is_chosen = any(folded(name) == folded(condition.key) for condition in selection.where)
        if role == "split" and is_chosen and not any("train" in cell.casefold() for cell in set(rows.cells(name))):
            continue
        if role == "try" and (selection.id_columns or rows.has(CLUSTER) or any(map(rows.is_unique, [name, *asked]))):
            continue
        cells = rows.cells(name)
        for part in parts:
            if len(values := [value for value in dict.fromkeys(take(cells, part)) if value not in MISSING]) > 1:
                advice = _keep_one(name, values)
                if role == "try":
                    advice += ", or name the column of the questions with `id_column` to average their tries"
                raise InputError(
                    f"{quote(name)} has the values {listed(values)}, and such rows are not pooled unasked; {advice}; "
                    "if they are independent examples of one test, say `independent=True`"
                )


def check_file_names(names: Sequence[str], has_ids: bool) -> None:
    """Rule 2, for files that are called `train` and `test`, or `seed0` and `seed1` with no ids to show the repeats."""
    if len({"train" in words_of(name) for name in names}) > 1:
        raise InputError(f"some of {listed(names)} seem to hold training rows; leave them out; {INDEPENDENT}")
    if not has_ids and len({found[0] for found in map(_TRY.search, names) if found}) > 1:
        advice = "give one, or name the column of the questions with `id_column` to average their tries"
        raise InputError(f"{listed(names)} seem to be runs on the same examples; {advice}; {INDEPENDENT}")


def check_no_clusters(rows: Rows, results: Sequence[tuple[Part, list[Any]]]) -> None:
    """Rule 3. `results` has the rows of some models, each with a number for every row, or None."""
    labels = set(rows.truth.outcomes) if rows.truth else set()
    classes = [name for name in rows.watched.values() if is_label(name) or role_of(name) == "part"]
    for name in rows.watched.values():
        role, start = role_of(name), next(rows.pieces(name))
        may_be_id = not rows.id_names and name == next(iter(rows.watched.values()))
        if role == "part" and may_be_id and re.search("[0-9]", start[0]):  # as a `subject` P017
            role = "other id"
        if role not in ("id", "other id", "question", "unknown") or (role == "unknown" and start[0] in labels):
            continue
        is_code = role == "unknown" and start[0][:1].isalpha() and are_serial(start[:100])  # as P017
        least = _LEAST_NAMED_CLUSTERS if role in ("other id", "question") or is_code else _LEAST_CLUSTERS
        for shown in (name, name + STEM) if role == "id" or FILE_ENDING.search(start[0]) else (name,):
            keys_of = filled_down if shown == name else stems_of
            some = keys_of(rows.some(name))
            if len(set(some)) < least or (shown == name and len(set(some)) == len(some) and rows.is_unique(name)):
                continue
            if shown != name and some == rows.some(name):  # the ids have no stems
                continue
            cells = keys_of(rows.cells(name))
            if role == "unknown" and start[0].isdigit() and not (may_be_id or _repeat_by_design(cells)):
                continue
            known = chain([rows.truth.outcomes] if rows.truth else [], map(rows.cells, set(classes) - {name}))
            if any(len(set(cells)) == len(set(own)) == len(set(zip(cells, own, strict=True))) for own in known):
                continue  # the classes, under other names
            for part, values in results:
                if found := _clusters(take(cells, part), take(values, part), least):
                    tries = f" (or `id_column={shown!r}`, if they are tries of one question)"
                    raise InputError(
                        f"the results come in {found} clusters by {quote(shown)}, so the rows are not independent; "
                        f"give `cluster_column={shown!r}`{'' if rows.selection.id_columns else tries}; if these are "
                        "classes or topics from which the examples were drawn one by one, say `independent=True`"
                    )


def keys_across(rows: Rows, parts: Sequence[Part], values: list[Any]) -> list[str] | None:
    """A key for each row's example, if one may lie in several of these groups of one model, as in translations.

    Numbers that start again in groups of different sizes are local to them. The results can only refuse that.
    """
    every = sorted(chain.from_iterable(parts))
    same_size = len(set(map(len, parts))) == 1
    texts = [name for name in rows.watched.values() if role_of(name) == "question" or name == "doc_hash"]
    for name in [*texts, ID]:
        keys = filled_down(rows.cells(name))
        if name == ID and "doc_hash" in rows.id_names:
            keys = [key.partition("\0")[0] for key in keys]
        own = [set(take(keys, part)) for part in parts]
        if sum(map(len, own)) == len(set().union(*own)) or (name != ID and 2 * sum(map(len, own)) <= len(every)):
            continue  # no two groups share one, or these are templates
        if not MISSING.isdisjoint(take(keys, every)):
            continue
        numbers = ({str(first + row) for row in range(len(part))} for part in parts for first in (0, 1))
        is_local = name == ID and not same_size and set(map(frozenset, own)) <= set(map(frozenset, numbers))
        if not is_local:
            return keys
        if _clusters(take(keys, every), take(values, every), _LEAST_CLUSTERS):
            advice = f"if so, give `cluster_column={rows.id_names[0]!r}` in place of groups and their average"
            raise InputError(f"the results suggest that an id is one question in all groups; {advice}; {INDEPENDENT}")
    if same_size and not rows.has(ID):  # nothing tells which rows belong together, so no two keys are equal
        return list(map(str, range(rows.size)))
    return None


def _repeat_by_design(cells: list[str]) -> bool:
    """Whole numbers are ids if they stand together or mostly come equally often. Measurements repeat by chance."""
    counts = Counter(cells)
    equal = Counter(counts.values()).most_common(1)[0][1]
    return 2 * equal > len(counts) or sum(map(ne, cells, cells[1:])) < len(counts)


def _clusters(cells: list[str], values: list[Any], least: int) -> int:
    """The number of clusters, if the values vary between them far more than chance allows; otherwise 0.

    With n_j rows and the deviation d_j from the mean in cluster j, Σ d_j²/(n_j s²) is about χ² with k − 1 degrees. Its
    quantile is Wilson and Hilferty's. The design effect is the variance of the mean over that for independent rows.
    """
    if not least <= len(set(cells)) < len(cells):
        return 0
    sizes, totals, squares = Counter[str](), defaultdict[str, int](int), 0
    for (cell, value), times in Counter(zip(cells, values, strict=True)).items():
        if value is not None and cell not in MISSING:
            sizes[cell] += times
            totals[cell] += value * times
            squares += value * value * times
    k, n, total = len(sizes), sizes.total(), sum(totals.values())
    spread = n * (n * squares - total**2)  # n² (n − 1) s²
    if k < least or not spread:
        return 0
    # Each share is d_j²/s².
    shares = {cell: (n * totals[cell] - size * total) ** 2 * (n - 1) / spread for cell, size in sizes.items()}
    third = 2 / (9 * (k - 1))
    quantile = (k - 1) * (1 - third + _NORMAL_QUANTILE * math.sqrt(third)) ** 3
    far_out = sum(share / sizes[cell] for cell, share in shares.items()) > quantile
    return k if far_out and k * sum(shares.values()) / ((k - 1) * n) > _DESIGN_EFFECT else 0
