"""Several models' results on the same examples, joined by id."""

from collections.abc import Mapping
from dataclasses import replace

from ..errors import InputError
from ..inputs import quote
from ..scores import Column, Group, Scores
from .independence import shown_id
from .outcomes import Outcomes, worst_of
from .selection import Selection

_TWO_SETS = "if the models were tested on independent sets of examples, say `independent=True`"


def has_ids(columns: Mapping[str, Column]) -> bool:
    """Whether it is known which example each entry is: by its id, or by its row in a wide table."""
    return all(column.lined_up or column.ids is not None for column in columns.values())


def can_pair(columns: Mapping[str, Column]) -> bool:
    """Whether the columns hold the same examples."""
    return has_ids(columns) and len({frozenset(column.ids or ()) for column in columns.values()}) == 1


def aligned(columns: Mapping[str, Column], group: str | None = None) -> list[Column]:
    """The models' columns, with the same examples in one order."""
    if not has_ids(columns):
        raise InputError(f"the rows have no ids to pair them by; name their column with `id_column`; {_TWO_SETS}")
    (name, first), *others = columns.items()
    found, within = [first], "" if group is None else f" in {quote(group)}"
    for other, column in others:
        if column.ids != first.ids:
            ids, places = first.ids or [], {key: place for place, key in enumerate(column.ids or ())}
            if odd := places.keys() ^ set(ids):
                has, lacks = (other, name) if min(odd) in places else (name, other)
                shared = len(odd) < len(ids) + len(places)
                raise InputError(
                    f"the ids do not match{within}: {quote(lacks)} lacks examples of {quote(has)}, such as "
                    f"{shown_id(min(odd))}; "
                    + (
                        "`missing='wrong'` counts them as failures, and `missing='skip'` leaves them out for all"
                        if shared
                        else f"they share no id, so spell the ids alike, or name others with `id_column`; {_TWO_SETS}"
                    )
                )
            column = column.only([places[key] for key in ids])
        if (column.counts, column.clusters) != (first.counts, first.clusters):
            raise InputError(f"{quote(name)} and {quote(other)} give one id different clusters or counts{within}")
        found.append(column)
    return found


def settle_missing(scores: Scores, selection: Selection, found: Outcomes) -> None:
    """Count absent examples as failures, or leave out those without a result, and then hold each model to `m`."""
    _check_groups_agree(scores)
    skipped = dict.fromkeys(scores.columns, 0)
    for group in dict.fromkeys(group for own in scores.columns.values() for group in own) if selection.missing else ():
        columns = {model: own[group] for model, own in scores.columns.items() if group in own}
        some = next(iter(columns.values()))
        if selection.missing_is_wrong and some.ids is not None and not selection.independent:  # a whole group too
            columns = {model: own.get(group) or some.only([]) for model, own in scores.columns.items()}
        ids = [set(column.ids or ()) for column in columns.values() if column.outcomes]
        if some.ids is not None and not selection.independent and (len(ids) == 1 or set.intersection(*ids)):
            columns = _completed(columns, selection, found)
        gaps = {model: {at for at, x in enumerate(own.outcomes) if x is None} for model, own in columns.items()}
        if can_pair(columns):
            columns = dict(zip(columns, aligned(columns, group), strict=True))
            every = {at for own in columns.values() for at, x in enumerate(own.outcomes) if x is None}
            gaps = dict.fromkeys(columns, every)
        for model, column in columns.items():
            kept = column.only([at for at in range(len(column.outcomes)) if at not in gaps[model]])
            scores.columns[model][group] = kept
            skipped[model] += column.m - kept.m
    for model, groups in scores.columns.items():
        scores.columns[model] = groups = {group: column for group, column in groups.items() if column.m}
        if not groups:
            raise InputError(f"there are no results for {quote(model)}" if model else "there are no results")
        count = skipped[model] + sum(column.m for column in groups.values())
        if selection.m is None or count == selection.m:
            continue
        if count > selection.m:
            raise InputError(f"there are {count} examples, more than the {selection.m} that `m` states")
        absent = f"{selection.m - count} of the {selection.m} examples are absent"
        if selection.missing is None:
            raise InputError(f"{absent}; `missing='wrong'` counts them as failures")
        if not selection.missing_is_wrong:
            skipped[model] += selection.m - count
        elif list(groups) != [None] or groups[None].clusters:
            raise InputError(f"{absent}, and their groups or clusters are unknown; give each a row")
        else:
            groups[None] = _with(
                groups[None], Column([worst_of(found)], counts=[selection.m - count], ids=["(absent)"])
            )
            scores.warnings = list(dict.fromkeys([*scores.warnings, f"{absent}, and were counted as failures"]))
    scores.skipped = max(skipped.values())


def _completed(columns: Mapping[str, Column], selection: Selection, found: Outcomes) -> dict[str, Column]:
    """Each column with an entry for every id that another has."""
    completed = dict(columns)
    for model in columns:
        for other in columns.values():
            known = set(completed[model].ids or ())
            if places := [at for at, key in enumerate(other.ids or ()) if key not in known]:
                outcome = worst_of(found) if selection.missing_is_wrong else None
                found.failed += len(places) if selection.missing_is_wrong else 0
                completed[model] = _with(
                    completed[model], replace(other.only(places), outcomes=[outcome] * len(places))
                )
    return completed


def _with(column: Column, more: Column) -> Column:
    return replace(
        column,
        outcomes=column.outcomes + more.outcomes,
        counts=more.counts and (column.counts or [1] * len(column.outcomes)) + more.counts,
        clusters=more.clusters and (column.clusters or []) + more.clusters,
        across=more.across and (column.across or []) + more.across,
        ids=None if column.ids is None else column.ids + (more.ids or []),
    )


def _check_groups_agree(scores: Scores) -> None:
    """An example that changes its group with the model would else look like a missing one, in both groups."""
    first_seen: dict[str, tuple[str, set[Group]]] = {}
    for model, groups in scores.columns.items() if any(len(own) > 1 for own in scores.columns.values()) else ():
        places: dict[str, set[Group]] = {}
        for group, column in groups.items():
            for key in column.ids or ():
                places.setdefault(key, set()).add(group)
        for key, own in places.items():
            other, theirs = first_seen.setdefault(key, (model, own))
            if not (own <= theirs or theirs <= own):
                here, there = (quote(min(a - b, key=str)) for a, b in ((theirs, own), (own, theirs)))
                raise InputError(
                    f"the example {shown_id(key)} is in the group {here} for {quote(other)}, but in {there} for "
                    f"{quote(model)}; `group_by` must give it the same group for every model, or be the column of "
                    "`prediction`"
                )
