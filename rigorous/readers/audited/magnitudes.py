"""The usual magnitude of a size, log(2/δ)/(4ε²). It helps to read a table, and never to judge one."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from ...errors import InputError
from ...holdout.audit import Claim
from .lines import is_one_size
from .words import claims_nothing

Pair: TypeAlias = tuple[Fraction, Fraction]  # ε and δ

_PLAUSIBLE = math.log(30)  # twice this is less than a group of three digits makes
_MOST_GROUPS = 7  # of three digits, in any size below the limit on m
_MOST_OPEN_WAYS = 16


def is_plausible(size: int, epsilon: Fraction, delta: Fraction) -> bool:
    return size > 0 and abs(_misfit(size, epsilon, delta)) < _PLAUSIBLE


def _misfit(size: int, epsilon: Fraction, delta: Fraction) -> float:
    """The logarithm of the size over the usual one."""
    usual = math.log(max(0.1, math.log(2) - _log(delta)) / 4) - 2 * _log(epsilon)
    return math.log(size) - max(usual, 0)


def _log(value: Fraction) -> float:
    return math.log(value.numerator) - math.log(value.denominator)


def check_orientation(claims: Sequence[Claim]) -> None:
    """Refuse a table whose sizes contradict the axes that had to be assumed."""
    as_read = [_misfit(claim.size, claim.epsilon, claim.delta) for claim in claims]
    swapped = [_misfit(claim.size, claim.delta, claim.epsilon) for claim in claims]
    # A table that is merely cautious misses by one factor throughout; a transposed one has the wrong shape.
    wrong_shape = max(as_read) - min(as_read) > max(1, 2 * (max(swapped) - min(swapped)))
    if len(claims) > 2 and wrong_shape and sum(map(abs, as_read)) > 2 * sum(map(abs, swapped)):
        raise InputError(
            "the sizes suggest that ε and δ are the other way round; name them, "
            "in a grid's corner as ε \\ δ (rows are ε) or δ \\ ε (rows are δ)"
        )


def regrouped(cells: Sequence[str], pairs: Sequence[Pair]) -> list[str]:
    """The cells of a row's sizes, one for each pair. A ragged row may come back ragged.

    In text from a PDF a space parts two cells and also groups digits, as in `16 624 27 255`.
    Groups are joined only if exactly one way gives every column a size of a likely magnitude.
    """
    words = [word for cell in cells for word in cell.split(" ")]
    if len(words) > len(cells) or not any(is_one_size(words[at : at + 2]) for at in range(len(words) - 1)):
        return list(cells)  # wide gaps have parted them, or there is nothing to join
    if len(words) > len(pairs):
        ways = _groupings(words, pairs)
    else:
        ways = [] if any(_is_torn(words[at:], pair) for at, pair in enumerate(pairs[: len(words) - 1])) else [words]
    if len(ways) != 1:
        raise InputError(
            f"the row is ragged or ambiguous: its digits do not fall into {len(pairs)} "
            f"size{'s' if len(pairs) > 1 else ''} in one clear way; part the cells with tabs or semicolons"
        )
    return ways[0]


def _fits(words: Sequence[str], pair: Pair) -> bool:
    if len(words) == 1 and claims_nothing(words[0]):
        return True
    digits = re.sub(r"\(.*|[^0-9]", "", "".join(words))
    return is_one_size(words) and 0 < len(digits) < 30 and digits[0] != "0" and is_plausible(int(digits), *pair)


def _is_torn(words: Sequence[str], pair: Pair) -> bool:
    """Whether the first word is likelier the start of a size than a size, so that the row is short of a cell."""
    return not _fits(words[:1], pair) and any(_fits(words[:groups], pair) for groups in range(2, _MOST_GROUPS + 1))


def _groupings(words: Sequence[str], pairs: Sequence[Pair]) -> list[list[str]]:
    """The likely ways to cut the words into one cell for each pair; at most two of them."""
    ways: dict[int, list[list[str]]] = {0: [[]]}  # by the number of words used
    for pair in pairs:
        longer: dict[int, list[list[str]]] = {}
        for start, begun in ways.items():
            for end in range(start + 1, min(start + _MOST_GROUPS, len(words)) + 1):
                if _fits(words[start:end], pair):
                    cell = " ".join(words[start:end])
                    longer[end] = [*longer.get(end, []), *([*way, cell] for way in begun)][:2]
        if len(longer) > _MOST_OPEN_WAYS:
            return []
        ways = longer
    return ways.get(len(words), [])
