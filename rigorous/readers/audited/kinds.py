"""The three kinds of table that can be audited, and which of them a table's words name."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from .blocks import Layout
from .words import COUNTS, ENDS, Fact, Words, words_of

_MARGIN = re.compile(r"(?i)[εɛ±]|\+/-|\\(var)?eps|\b(eps(ilon)?|margin|moe|precision|accuracy|(?<!lot )tolerance)\b")
_BARE_ERROR = re.compile(r"(?i)(?<!max )(?<!maximum )\berror\b(?! rate)")
_OF_PLANS = re.compile(r"(?i)reliability|ltpd|(zero|no)[- ](failure|error|defect)|acceptance number|success[- ]run")


class Kind(NamedTuple):
    name: str
    meanings: Mapping[str, str]  # of the names that `words_of` finds
    answers: tuple[str, ...]  # the names of the columns that hold entries
    needs: tuple[str, ...]  # what every entry must be told
    guess: Callable[[Sequence[Fraction], Collection[str]], str]  # the name of an axis, by its values and the others
    columns: str  # of a list, for messages
    is_full: bool = False  # every cell holds an m and has its own ε and δ: no row is short, and no sentence gives a δ

    def words(self, text: str) -> Words:
        """With each name as this kind of table means it, and without those that it has no use for."""
        words = words_of(text)
        facts = tuple(Fact(self.meanings[own.name], own.value) for own in words.facts if own.name in self.meanings)
        names = dict.fromkeys(self.meanings[name] for name in words.names if name in self.meanings)
        return Words(facts, tuple(name for name in names if all(own.name != name for own in facts)), words.numbers)


def _are_large(values: Sequence[Fraction]) -> bool:
    """Nobody tabulates only risks, margins or error rates above one half."""
    return all(Fraction(1, 2) < value < 1 or value > 50 for value in values)


def _guess_for_sizes(values: Sequence[Fraction], known: Collection[str]) -> str:
    if "delta" not in known and _are_large(values):
        return "confidence"
    return "delta" if "epsilon" in known else "epsilon"


def _guess_for_limits(values: Sequence[Fraction], known: Collection[str]) -> str:
    if any(value.denominator > 1 for value in values):
        return "confidence"
    return "count" if "m" in known else "m"


def _guess_for_plans(values: Sequence[Fraction], known: Collection[str]) -> str:
    if "errors" not in known and all(value.denominator == 1 and value < 50 for value in values):
        return "errors"
    if "max_error" in known:
        return "confidence" if _are_large(values) else "delta"
    return "reliability" if _are_large(values) else "max_error"


_ALWAYS = {name: name for name in ("confidence", "delta", "m", "sides", "models")}
_OF_MARGINS = {
    **_ALWAYS,
    **dict.fromkeys(("epsilon", "error", "accuracy"), "epsilon"),
    **{"error_probability": "delta", "safe_from": "safe_from", "inclusive": "inclusive"},
}
_OF_COUNTS = {
    **_ALWAYS,
    **{name: name for name in (*COUNTS, *ENDS, "max_error", "reliability", "c", "r")},
    **{"error": "max_error", "error_probability": "max_error", "accuracy": "reliability"},
}
SIZES = Kind(
    "sizes",
    _OF_MARGINS,
    ("m", "safe_from"),
    ("epsilon",),
    _guess_for_sizes,
    "epsilon, delta, m",
    is_full=True,
)
LIMITS = Kind("limits", _OF_COUNTS, ENDS, ("m", "errors"), _guess_for_limits, "m, errors, lower, upper")
PLANS = Kind("plans", _OF_COUNTS, ("m",), ("max_error",), _guess_for_plans, "error rate, errors, confidence, m")
KINDS = {kind.name: kind for kind in (SIZES, LIMITS, PLANS)}


def names_in(text: str) -> set[str]:
    words = words_of(text)
    return {*words.names, *(own.name for own in words.facts)}


def kind_of(layout: Layout) -> Kind | None:
    headings, prose = layout.headings, " ".join(layout.prose)
    head, around = names_in(headings), names_in(prose)
    has_counts = bool(head & {*COUNTS, "c", "r"})
    if has_counts and head & set(ENDS):
        return LIMITS
    if _MARGIN.search(headings):
        return SIZES
    if _BARE_ERROR.search(headings):
        return None
    if head & {"max_error", "error", "reliability"} or re.search(r"\bR\b", headings):
        return PLANS
    has_decimals = any(re.search("[0-9][.,][0-9]", block.rows[0].cells[-1]) for block in layout.blocks)
    if has_counts and "m" in head and (around & set(ENDS) or (has_decimals and not head & {"confidence", "delta"})):
        return LIMITS
    if _OF_PLANS.search(prose) and not _MARGIN.search(prose):
        return PLANS
    return LIMITS if has_counts and "m" in head else None
