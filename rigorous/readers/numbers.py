"""A cell as an exact number, however its writer spelled it.

Only `1,234` and `1.234` can be read in two ways. The rest of the file settles them, or they are refused.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

from .. import caps
from ..errors import InputError, LimitError
from ..inputs import quote, rational
from .source import prefixed

# The decimal mark of a file. With "plain" nothing shows it: 1.234 is read as programs write it,
# and 1,234 is refused. With "unknown" both are refused.
Marks: TypeAlias = Literal["point", "comma", "plain", "unknown"]

UNCALCULATED = "=(not calculated)"  # the cell of a formula that has no value yet
NEVER_CALCULATED = "is a formula that was never calculated; open the workbook in a spreadsheet, and save it again"

_TIDY = str.maketrans({"−": "-", "’": "'", **dict.fromkeys("\u00a0\u2007\u2009\u200a\u202f", " ")})
_SPELLINGS = {
    mark: re.compile(
        rf"(?P<sign>[+-]?)(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<gap>[ '_{other}])[0-9]{{3}}(?:(?P=gap)[0-9]{{3}})*)"
        rf"(?:[{mark}](?P<part>[0-9]*))?(?P<power>[eE][+-]?[0-9]+)? ?(?P<percent>%?)"
    )
    for mark, other in (".,", ",.")
}
_RATIO = re.compile(r"[+-]?[0-9]+ ?/ ?[0-9]+")


def read_number(cell: str, name: str, marks: Marks = "plain") -> Fraction:
    """The exact value of `0.05`, `0,05`, `5 %`, `1/20`, `5E-02`, `16 624` or `1.234,5`.

    `name` starts any message, as in "line 7: the loss". `marks` is the file's, as `Row.marks` gives it.

    >>> read_number("1.234,5", "the weight")
    Fraction(2469, 2)
    """
    if len(cell) > caps.MAX_NUMBER_LENGTH:
        raise LimitError(f"{name} is longer than {caps.MAX_NUMBER_LENGTH} characters")
    with prefixed(f"{name} "):
        return _value(cell, marks)


def is_number(cell: str) -> bool:
    """Whether the cell is spelled like a number, with either decimal mark."""
    return len(cell) <= caps.MAX_NUMBER_LENGTH and bool(_readings(cell))


def marks_of(cells: Iterable[str], otherwise: Marks = "plain") -> Marks:
    """The decimal mark that these cells show; `otherwise` if they show none, and "unknown" if both."""
    shown: set[str] = set()
    for cell in cells:
        if ("." in cell or "," in cell) and len(cell) <= caps.MAX_NUMBER_LENGTH:
            readings = _readings(cell)
            if len(readings) == 1:
                shown.update(readings)
    if len(shown) == 1:
        return "point" if "." in shown else "comma"
    return "unknown" if shown else otherwise


def _readings(cell: str) -> dict[str, str]:
    """For each decimal mark with which the cell is a number, that number as `rational` takes it."""
    text = cell.translate(_TIDY).strip()
    if _RATIO.fullmatch(text):
        return dict.fromkeys(_SPELLINGS, text)
    found = {}
    for mark, spelling in _SPELLINGS.items():
        match = spelling.fullmatch(text)
        if match and (match["whole"] or match["part"]):
            whole = match["whole"].replace(match["gap"] or " ", "")
            found[mark] = f"{match['sign']}{whole}.{match['part'] or ''}{match['power'] or ''}{match['percent']}"
    # Nobody groups the digits in front of an exponent.
    if len(found) == 2 and "e" in text.lower() and ("." in text) != ("," in text):
        del found["," if "." in text else "."]
    return found


@lru_cache(maxsize=4096)
def _value(cell: str, marks: Marks) -> Fraction:
    text, readings = cell.strip(), _readings(cell)
    if not readings:
        if cell == UNCALCULATED:
            raise InputError(NEVER_CALCULATED)
        raise InputError(f"must be a number, not {quote(cell)}" if text else "is empty")
    if len(set(readings.values())) == 1:
        return rational(next(iter(readings.values())), "")
    if marks in ("point", "comma") or (marks == "plain" and "." in text):
        return rational(readings["," if marks == "comma" else "."], "")
    whole, decimal = re.sub("[.,]", "", text), re.sub(r"[.,]([0-9]{3})", r".\g<1>0", text)
    raise InputError(f"is ambiguous: for {quote(cell)} write {whole} or {decimal}")
