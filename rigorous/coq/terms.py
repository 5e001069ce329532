"""The parts of a claim as terms of Coq. Each refuses a value that breaks a rule of the format, or a limit."""

from fractions import Fraction
from typing import Any

from .. import caps
from ..checker import ends, require
from ..errors import LimitError
from .script import real

Claim = dict[str, Any]

SIDES = {1: "One", 2: "Two"}


def event(claim: Claim) -> str:
    return f"{SIDES[claim['sides']]} {'Inclusive' if claim['inclusive'] else 'Strict'} {claim['models']}"


def question(claim: Claim) -> str:
    if "error_range" not in claim:
        return f"(every_p {event(claim)})"
    low, high = map(Fraction, claim["error_range"])
    require(low <= high <= 1, "the error range is out of order, or goes past 1")
    return f"(p_between {real(low)} {real(high)} {event(claim)})"


def epsilon_of(claim: Claim) -> str:
    require(Fraction(claim["epsilon"]) > 0, "epsilon must be positive")
    return real(claim["epsilon"])


def delta_of(claim: Claim) -> str:
    require(0 < Fraction(claim["delta"]) < 1, "delta must lie strictly between 0 and 1")
    return real(claim["delta"])


def interval(enclosure: dict[str, str]) -> str:
    """An exact value stands for both ends."""
    return " ".join(map(real, ends(enclosure)))


def require_size(m: int) -> None:
    if m > caps.MAX_COQ_M:
        raise LimitError(f"Coq's check handles m up to {caps.MAX_COQ_M}, not {m}")


def require_count(count: int) -> None:
    if count > caps.MAX_COQ_ERRORS:
        raise LimitError(f"Coq's check handles up to {caps.MAX_COQ_ERRORS} errors, not {count}")
