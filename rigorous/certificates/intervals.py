"""The claims of intervals from data, written out for the checker."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .. import checker
from ..arithmetic.enclosure import Enclosure
from ..errors import LimitError
from ..inputs import exact_text
from ..intervals.estimate import Claim
from .assembly import assemble, check_countable


def certificate_of(claims: Sequence[Claim], higher_is_better: bool) -> dict[str, Any]:
    return assemble(written(claims[0], higher_is_better), dict)


def written(claim: Claim, higher_is_better: bool) -> dict[str, Any]:
    """A claim on a count is about errors, so limits on a score are taken from 1, exactly."""
    found = {name: _plain(value) for name, value in claim.items()}
    if claim["kind"] == "gaffke" and not is_checkable(claim):
        raise LimitError(f"no certificate for {sum(claim['counts'])} examples: the checker handles {checker.SAMPLES}")
    if claim["kind"] == "bound":
        count, rest = claim["errors"], claim["m"] - claim["errors"]
        check_countable(min(count, rest), "errors")
        if higher_is_better:
            found |= {"errors": rest, "low": _complement(claim["high"]), "high": _complement(claim["low"])}
    return found


def is_checkable(claim: Claim) -> bool:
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


def tally_fields(claims: Sequence[Claim]) -> dict[str, Any]:
    """`values` and `counts`, for a result whose limits are Gaffke's on one sample that the checker can take."""
    if len(claims) != 1 or claims[0]["kind"] != "gaffke" or not is_checkable(claims[0]):
        return {}
    return {name: claims[0][name] for name in ("values", "counts")}
