"""Several models' values on the same examples, joined by id."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any

from ..errors import InputError
from ..inputs import quote
from ..scores import Column
from .part import Asked, Values, shown_id

NO_IDS = "the rows have no ids to pair them by"


def renumbered(asked: Asked) -> list[str]:
    """A warning if two models have one question under different ids. A wording of their own is no sign of that."""
    for (first, questions), (other, own) in pairwise(asked.items()):
        known = set(questions.values())
        if 10 * len(known) < 9 * len(questions):  # a column such as `text` may hold answers, which repeat
            continue
        for key, question in own.items():
            if questions.get(key, question) != question and question in known:
                return [
                    f"the id {shown_id(key[1])} has different questions for {quote(first)} and {quote(other)}, so the "
                    "rows may be paired wrongly; if the ids only number the rows, give the questions as `id_column`"
                ]
    return []


def check_some_shared(models: Values) -> None:
    """Ids that are spelt in two ways would else each count twice, once as a failure."""
    ids = {model: set().union(*groups.values()) for model, groups in models.items()}
    owners = Counter(chain.from_iterable(ids.values()))
    for model, own in ids.items() if len(ids) > 1 else ():
        if all(owners[key] == 1 for key in own):
            raise InputError(
                f"{quote(model)} shares no id with another model, so `missing` would count each example twice; one of "
                f"its ids is {shown_id(min(own))}. Spell the ids alike, and leave out `model_column` if each file is "
                "a model"
            )


def check_groups_agree(models: Values) -> None:
    """An example that changes its group with the model would else look like a missing one, in both groups."""
    first, *others = ({group: own.keys() for group, own in groups.items()} for groups in models.values())
    if all(ids == first for ids in others):
        return
    first_seen: dict[str, tuple[str, set[str | None]]] = {}
    for model, groups in models.items():
        places: dict[str, set[str | None]] = {}
        for group, examples in groups.items():
            for key in examples:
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


def has_ids(columns: Mapping[str, Column]) -> bool:
    """Whether it is known which example each entry is: by its id, or by its row in a wide table."""
    return all(column.lined_up or column.ids is not None for column in columns.values())


def can_pair(columns: Mapping[str, Column]) -> bool:
    """Whether the columns hold the same examples."""
    return has_ids(columns) and len({frozenset(column.ids or ()) for column in columns.values()}) == 1


def aligned(columns: Mapping[str, Column], group: str | None = None) -> list[Column]:
    """The models' columns, with the same examples in one order."""
    if not has_ids(columns):
        raise InputError(f"{NO_IDS}; name the column that identifies an example with `id_column`")
    if all(column.lined_up for column in columns.values()):
        return list(columns.values())
    own = {name: dict(zip(column.ids or (), column.outcomes, strict=True)) for name, column in columns.items()}
    first = next(iter(columns.values()))
    return [replace(first, outcomes=outcomes) for outcomes in aligned_values(own, group)]


def aligned_values(models: Mapping[str, Mapping[str, Any]], group: str | None = None) -> list[list[Any]]:
    """Each model's values, in one order of the ids. Ids that do not match are an error."""
    (first, ids), *others = models.items()
    for other, own in others:
        if own.keys() != ids.keys():
            has, lacks = (first, other) if ids.keys() - own.keys() else (other, first)
            absent = [key for key in models[has] if key not in models[lacks]]
            within = "" if group is None else f" in {quote(group)}"
            raise InputError(
                f"the ids do not match{within}: {quote(lacks)} lacks {len(absent)} of the {len(models[has])} examples "
                f"of {quote(has)}, such as {shown_id(absent[0])}; if it failed on them, use `missing='wrong'`"
            )
    return [[own[key] for key in ids] for own in models.values()]
