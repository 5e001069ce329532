"""A claim and its evidence as a certificate, which is given out only after the checker has accepted it."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .. import checker
from ..errors import InputError, LimitError

FORMAT = 1


def no_certificate(what: str) -> InputError:
    return InputError(f"there is no certificate yet for {what}")


def present(fields: Mapping[str, Any], *names: str) -> list[str]:
    """Those of the optional fields that have a value."""
    return [name for name in names if fields.get(name) is not None]


def check_countable(count: int, what: str) -> None:
    if count > checker.MAX_M:
        raise LimitError(f"no certificate: the checker handles {what} up to {checker.MAX_M}, not {count}")


def claim_of(kind: str, fields: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """The named fields of a result's JSON. An error range makes it a claim of another kind."""
    if kind.endswith(("delta", "epsilon")) and _upper_end_holds(fields, kind.removeprefix("bounded-")):
        fields, names = {**fields, "holds": True}, (*names, "holds")
    if fields.get("error_range") is not None:
        kind, names = f"range-{kind}", (*names, "error_range")
    return {"kind": kind, **{name: fields[name] for name in names}}


def _upper_end_holds(fields: Mapping[str, Any], name: str) -> bool:
    """Whether the text says "< δ" at the upper end of this enclosure. Under "> ε" it says so of every least ε."""
    upper = checker.ends(fields[name])[1]
    if name == "delta":
        return bool(fields["holds"]) and 0 < upper < 1
    return upper > 0 and bool(fields["holds"] or (fields["loss"] == "bounded" and not fields["inclusive"]))


def assemble(claim: dict[str, Any], find_evidence: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    try:
        checker.require_shape(claim, checker.COMMON | checker.KINDS[claim["kind"]].claim, "claim")
    except checker.Refusal as refusal:
        raise LimitError("no certificate: it holds numbers of up to 1000 characters, down to 1e-9999") from refusal
    try:
        evidence = find_evidence() if checker.KINDS[claim["kind"]].evidence else {}
        certificate = {"format": FORMAT, "claim": claim, "evidence": evidence}
        checker.check(certificate_text(certificate).encode())
    except checker.Refusal as refusal:
        if refusal.status == checker.REJECTED:
            raise InputError(f"no certificate: the checker does not confirm this result: {refusal}") from refusal
        raise LimitError(f"no certificate: {refusal}") from refusal
    return certificate


def certificate_text(certificate: dict[str, Any]) -> str:
    """ASCII JSON that ends in a newline. Keys keep their order, and a list of scalars stays on one line."""
    return _text(certificate, "") + "\n"


def _text(value: Any, margin: str) -> str:
    inner = margin + " "
    if isinstance(value, dict) and value:
        lines = (f"{inner}{json.dumps(key)}: {_text(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{margin}}}"
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        return "[\n" + ",\n".join(inner + _text(item, inner) for item in value) + f"\n{margin}]"
    return json.dumps(value, allow_nan=False)
