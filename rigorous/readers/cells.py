"""One cell of results, as a value."""

import re
from itertools import repeat

from flint import fmpq

from ..arithmetic.balls import to_fmpq
from ..errors import InputError
from .numbers import Marks, read_number

# How R, pandas, SQL and spreadsheets write a missing value. "None" is left out, as it is a common label.
MISSING = frozenset(
    {"", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NAN", "NaT", "NULL", "null"}
    | {"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
)
TRUTH_VALUES = {"true": 1, "false": 0, "yes": 1, "no": 0}
_SHORT = 100
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def value_of(cell: str, marks: Marks) -> fmpq:
    """The exact value. A message goes on from the cell's name, as in "is missing"."""
    # A million distinct decimals need a quicker way than the general one.
    whole, _, part = cell.partition("," if marks == "comma" else ".")
    digits = whole + part
    if digits.isascii() and digits.isdigit() and len(digits) < _SHORT and (marks != "unknown" or whole == "0"):
        return fmpq(int(digits), 10 ** len(part))
    if cell in MISSING:
        raise InputError(f"is missing ({cell})" if cell else "is missing")
    if cell.casefold() in TRUTH_VALUES:
        return fmpq(TRUTH_VALUES[cell.casefold()])
    return to_fmpq(read_number(cell, "", marks))


def is_value(cell: str, marks: Marks) -> bool:
    try:
        value_of(cell, marks)
    except InputError:
        return False
    return True


def decimal_numerators(cells: list[str], marks: Marks) -> tuple[list[int], int] | None:
    """Cells such as 0.25 and 1, all at once, as numerators over one denominator. None if any is written otherwise."""
    mark, text = b"," if marks == "comma" else b".", " ".join(cells).encode(errors="replace")
    # Each cell has one digit before any mark, so that padding on the right brings all to one denominator.
    zeros, first = text.translate(_ZEROS), text[: len(cells[0])].translate(_ZEROS)
    shapes = {first} if zeros == b" ".join([first] * len(cells)) else set(zeros.split(b" "))
    if marks == "unknown" or text.count(b" ") >= len(cells) or max(map(len, shapes)) > _SHORT:
        return None
    if not all(re.fullmatch(b"0([%b]0*)?" % mark, shape) for shape in shapes):
        return None
    digits, width = text.translate(None, mark).split(), max(2, *map(len, shapes)) - 1
    padded = digits if len(shapes) == 1 else map(bytes.ljust, digits, repeat(width), repeat(b"0"))
    return list(map(int, padded)), 10 ** (width - 1)
