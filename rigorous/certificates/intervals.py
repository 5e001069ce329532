"""The claims of intervals from data, written out for the checker."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from .. import checker
from ..arithmetic.enclosure import Enclosure
from ..errors import LimitError
from ..inputs import exact_text
from ..intervals.estimate import CertifiedClaim
from .assembly import assemble, check_countable
from .lists import Item, Rejection, results_certificate

# The places of the better cell and the worse, and the counts of their differences, over a denominator.
Win: TypeAlias = tuple[int, int, Mapping[int, int], int]


_NOT_CLAIMED = ("name", "group", "is_score", "about")


def certificate_of(claims: Sequence[CertifiedClaim], delta: Fraction) -> dict[str, Any]:
    """One claim, or a list of them whose risks add up to at most δ. Only a list can say what a claim is about."""
    if len(claims) == 1 and not claims[0].get("about"):
        return assemble(_written(claims[0]), dict)
    return results_certificate(list(map(_item, claims)), delta)


def ranked_certificate(
    claims: Sequence[CertifiedClaim],
    ranks: Sequence[tuple[int, int]],
    wins: Sequence[Win] | None,
    delta: Fraction,
    models: int,
) -> dict[str, Any]:
    """A claim and a range of ranks for each cell. Without `wins`, the ranks follow from the limits."""
    items = [_item(claim)._replace(ranks=own) for claim, own in zip(claims, ranks, strict=True)]
    rejections = [
        Rejection(better, worse, {Fraction(value, denominator): count for value, count in counts.items()})
        for better, worse, counts, denominator in wins or ()
    ]
    return results_certificate(items, delta, claims[0]["is_score"], None if wins is None else rejections, models)


def _item(claim: CertifiedClaim) -> Item:
    name = ": ".join(filter(None, [claim.get("name"), claim.get("about")]))
    return Item(name, _written(claim), claim.get("group"))


def _written(claim: CertifiedClaim) -> dict[str, Any]:
    """A claim on a count is about errors, so limits on a score are taken from 1, exactly."""
    found = {name: _plain(value) for name, value in claim.items() if name not in _NOT_CLAIMED}
    if claim["kind"] == "gaffke" and not is_checkable(claim):
        raise LimitError(f"no certificate for {sum(claim['counts'])} examples: the checker handles {checker.SAMPLES}")
    if claim["kind"] == "bound":
        m, fewest = claim["m"], claim["errors"]
        most = claim.get("most_errors") or fewest
        check_countable(min(most, m - fewest), "errors")
        if claim["is_score"]:
            found |= {"errors": m - most, "low": _complement(claim["high"]), "high": _complement(claim["low"])}
            found |= {"most_errors": m - fewest} if fewest < most else {}
    return found


def is_checkable(claim: CertifiedClaim) -> bool:
    return checker.is_checkable(claim["values"], claim["counts"], *claim["range"])


def _plain(value: object) -> Any:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Enclosure):
        return value.to_dict()
    return exact_text(value) if isinstance(value, Fraction) else value


def _complement(value: Enclosure) -> dict[str, str]:
    ends = {"lower": exact_text(1 - Fraction(value.upper)), "upper": exact_text(1 - Fraction(value.lower))}
    return ends if value.exact is None else {**ends, "exact": str(1 - value.exact)}


def tally_fields(claims: Sequence[CertifiedClaim]) -> dict[str, Any]:
    """`values` and `counts`, for a result whose limits are Gaffke's on one sample that the checker can take."""
    if len(claims) != 1 or claims[0]["kind"] != "gaffke" or not is_checkable(claims[0]):
        return {}
    return {name: claims[0][name] for name in ("values", "counts")}
