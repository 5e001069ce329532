"""From the columns that were read to an outcome for each row and model, of the kind that a metric asks for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import eq, ne
from typing import Any

from ..errors import InputError
from ..inputs import quote
from .gathering import Rows
from .labels import label_of, loose_key, spellings, strict_key
from .table import listed
from .values import Numbers


@dataclass
class Outcomes:
    columns: list[list[Any]]  # one for each column of results, with None for a missing result
    denominator: int = 1
    right_or_wrong: bool = False
    positive: str = "1"
    labels: Sequence[list[Any]] = ()  # the true ones, and then each column's predicted ones
    worst: Any = None  # what a missing result counts as, if `missing` says so and some outcome is the worst
    failed: int = 0  # how many were counted so


def outcomes_of(rows: Rows) -> Outcomes:
    selection, kind = rows.selection, rows.kind
    numbers = [column for column in (*rows.results, rows.truth) if isinstance(column, Numbers)]
    denominator = math.lcm(*(column.denominator for column in numbers), *(end.denominator for end in selection.span))
    for column in numbers:
        column.widen(denominator)
    columns = [column.outcomes for column in rows.results]
    if rows.truth is None:
        found = Outcomes(columns, denominator)
        may_be = selection.loss != "bounded" and kind != "number" and (rows.has_epochs or not rows.graded)
        if (may_be or selection.loss == "zero-one") and all(map({0, denominator, None}.issuperset, columns)):
            if denominator > 1:  # as where an id column allowed any value, and 1 was written 1.0
                columns, denominator = [[x and 1 for x in own] for own in columns], 1
            found = Outcomes(columns, right_or_wrong=True)
        if selection.higher_is_better is not None and (kind != "number" or selection.has_range):
            found.worst = int(selection.span[0 if selection.higher_is_better else 1] * denominator)
    elif kind == "reals":
        found = Outcomes([_pairs(rows.truth.outcomes, own) for own in columns], denominator)
    else:
        found = _of_labels(rows, rows.truth.outcomes, columns, denominator)
    if selection.missing_is_wrong:
        for own in found.columns:
            if gaps := own.count(None):
                found.failed += gaps
                own[:] = [worst_of(found) if outcome is None else outcome for outcome in own]
    if kind == "tries":
        for own, lengths in zip(found.columns, rows.lengths, strict=True):
            own[:] = _pairs([x and x * n // found.denominator for x, n in zip(own, lengths, strict=True)], lengths)
        found.denominator, found.worst = 1, None
    return found


def worst_of(found: Outcomes) -> Any:
    if found.worst is None:
        raise InputError(
            "a result is missing, and no value is known to be the worst; give `missing='skip'`, or for plain values "
            "say `higher_is_better=True` or `lower_is_better=True`"
        )
    return found.worst


def _pairs(firsts: list[Any], seconds: list[Any]) -> list[Any]:
    return [None if None in pair else pair for pair in zip(firsts, seconds, strict=True)]


def _of_labels(rows: Rows, truth: list[Any], columns: list[list[Any]], denominator: int) -> Outcomes:
    selection, kind = rows.selection, rows.kind
    are_scores = isinstance(rows.results[0], Numbers)
    spelt = spellings(truth, {} if are_scores else dict(zip(rows.names, columns, strict=True)), selection.as_spelt)
    truth, labels = list(map(spelt.get, truth)), list(dict.fromkeys(spelt.values()))
    named = selection.positive or "1"
    named = label_of(dict(selection.values).get(named, named))
    alike = (label for key in (strict_key, loose_key) for label in labels if key(label) == key(named))
    positive = next(alike, named)
    others = [label for label in labels if label != positive]
    if are_scores and positive not in labels and list(map(strict_key, labels)) != ["0"]:
        raise InputError(f"no true label is {quote(positive)}; name one of {listed(labels)} with `positive`")
    if kind == "ranking":
        hits = [label and label == positive for label in truth]
        return Outcomes([_pairs(hits, own) for own in columns], denominator, positive=positive)
    if selection.threshold is None:
        columns = [list(map(spelt.get, own)) for own in columns]
    elif len(others) > 1:
        raise InputError(f"`threshold` chooses between two labels, but the true ones are {listed(labels)}")
    else:
        cut, negative = math.ceil(selection.threshold * denominator), others[0] if others else f"not {positive}"
        columns = [[p if p is None else positive if p >= cut else negative for p in own] for own in columns]
    found = Outcomes([], 1, selection.loss != "bounded", positive, [truth, *columns])
    found.worst = 0 if selection.higher_is_better else 1
    for own in columns:
        if kind == "labels":  # a missing prediction that counts as wrong is no label at all
            found.failed, found.worst = found.failed + (own.count(None) if selection.missing_is_wrong else 0), None
            found.columns.append(_pairs(truth, [label or "" for label in own] if selection.missing_is_wrong else own))
            continue
        values: list[Any] = list(map(int, map(eq if selection.higher_is_better else ne, truth, own)))
        if selection.missing:
            values = [value if a and b else None for value, a, b in zip(values, truth, own, strict=True)]
        found.columns.append(values)
    return found
