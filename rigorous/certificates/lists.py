"""A certificate that is a list of claims."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from .. import checker
from ..errors import LimitError
from ..inputs import exact_text
from .assembly import assemble


class Item(NamedTuple):
    name: str
    claim: dict[str, Any]
    group: str | None = None
    ranks: tuple[int, int] | None = None  # the best and the worst, within the group
    evidence: dict[str, Any] | None = None


class Rejection(NamedTuple):
    """A paired test that shows one item to be better than another. Both are places in the list of items."""

    better: int
    worse: int
    differences: Mapping[Fraction, int]  # the values of the item with the lower mean, less the other's


def check_length(items: int) -> None:
    if items > checker.MAX_CELLS:
        raise LimitError(f"no certificate: the checker handles tables of up to {checker.MAX_CELLS} cells, not {items}")


def list_certificate(items: Sequence[Item], **fields: Any) -> dict[str, Any]:
    """Claims that each hold alone, unless `fields` join them."""
    check_length(len(items))
    listed = []
    for item in items:
        own = {"name": item.name, "group": item.group, "ranks": item.ranks and list(item.ranks), "claim": item.claim}
        listed.append({key: value for key, value in own.items() if value is not None})
    claim = {"kind": "list", "items": listed, **fields}
    return assemble(claim, lambda: {"items": [item.evidence or {} for item in items]})


def results_certificate(
    items: Sequence[Item],
    delta: Fraction,
    higher_is_better: bool = False,
    rejections: Sequence[Rejection] | None = None,
    models: int | None = None,
) -> dict[str, Any]:
    """Limits whose risks add up to at most δ, with their ranks if the items have any.

    Args:
        items: Claims on limits, of one kind within each group.
        delta: The risk of all the limits, and again of all the paired ranks.
        higher_is_better: Of the values. Claims of the kind `bound` count errors all the same.
        rejections: In the order of Holm's method. Without them, the ranks come from the limits.
        models: How many models were tried, if more than are shown.
    """
    fields: dict[str, Any] = {"delta": exact_text(delta)}
    if any(item.ranks for item in items):
        fields["ranking"] = {"higher_is_better": higher_is_better}
        if rejections is not None:
            tests = [
                [better, worse, [[exact_text(x), n] for x, n in sorted(differences.items()) if x and n]]
                for better, worse, differences in rejections
            ]
            fields["ranking"]["paired"] = {"models": models or len({item.name for item in items}), "rejections": tests}
    return list_certificate(items, **fields)
