"""The theorem for a certificate of Gaffke's limits. It is decided by proofs/coq/Gaffke/LimitCheck.v."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

from .. import caps
from ..checker import MAX_SAMPLE, SAMPLES, is_checkable, require
from ..errors import LimitError
from .script import Script, Theorem, listed, rational, real
from .terms import SIDES, Claim, delta_of

_PER_LINE = 4  # pairs of a value and its count


def gaffke_script(claim: Claim) -> Script:
    """`claim` has the shape of format 1."""
    counts, (bottom, top) = claim["counts"], map(Fraction, claim["range"])
    require(0 < len(counts) == len(claim["values"]), "each value needs one count")
    if len(counts) > MAX_SAMPLE or not is_checkable(values := [*map(Fraction, claim["values"])], counts, bottom, top):
        raise LimitError(f"Coq's check handles Gaffke's limits from {SAMPLES}")
    require(bottom < top and bottom <= min(values) and max(values) <= top, "the range does not hold the values")
    delta = delta_of(claim)
    ends = {"lower": (bottom, _ends(claim["low"])), "upper": (top, _ends(claim["high"]))}
    require_short([bottom, top, *values, *ends["lower"][1], *ends["upper"][1]])

    # With one side, an end of the range stands in for the other limit. If both are such ends, the range holds both.
    stated = {name: (end, pair) for name, (end, pair) in ends.items() if claim["sides"] == 2 or pair != (end, end)}
    require(len(stated) <= claim["sides"], "with one side, the other limit must be the end of the range")
    stated = stated or {name: (end, (bottom, top)) for name, (end, _) in ends.items()}
    share = f"(share {SIDES[claim['sides']]} {claim['models']} {delta})"
    enclosures = (
        f"{real(lower)} <= gaffke_{name} {real(end)} {share} xs <= {real(upper)}"
        for name, (end, (lower, upper)) in stated.items()
    )
    statement = f"let xs := sample\n  {tally_term(zip(values, counts, strict=True))}%Q in\n" + " /\\\n".join(enclosures)
    imports = ("Statements", "Gaffke.GaffkeStatements", "Gaffke.LimitCheck")
    return Script(imports, (Theorem("limits", statement, "by_racing."),))


def tally_term(tally: Iterable[tuple[Fraction, int]]) -> str:
    merged: Counter[Fraction] = Counter()  # Coq's short cut for three values needs each listed once
    for value, count in tally:
        merged[value] += count
    return listed([f"({rational(value)}, {count}%Z)" for value, count in merged.items()], _PER_LINE)


def _ends(enclosure: Mapping[str, str]) -> tuple[Fraction, Fraction]:
    """An exact value stands for both ends."""
    lower, upper = Fraction(enclosure["lower"]), Fraction(enclosure["upper"])
    first, last = (Fraction(enclosure["exact"]),) * 2 if "exact" in enclosure else (lower, upper)
    require(lower <= first <= last <= upper, "an enclosure is out of order")
    return first, last


def require_short(numbers: list[Fraction]) -> None:
    """The race is run on integers, over one denominator."""
    most, largest, denominator = 10**caps.MAX_COQ_SAMPLE_DIGITS, max(Fraction(1), max(numbers), -min(numbers)), 1
    for number in numbers:
        denominator = math.lcm(denominator, number.denominator)
        if largest * denominator > most:
            raise LimitError(
                f"Coq's check handles values and limits of up to {caps.MAX_COQ_SAMPLE_DIGITS} digits "
                "over their common denominator; round them"
            )
