"""Claims that a pair of limits may prove: a greatest error, a least score, or a margin around the observed value."""

from dataclasses import dataclass
from fractions import Fraction

from .. import inputs
from ..arithmetic.enclosure import Enclosure
from ..errors import InputError
from ..inputs import exact_text
from ..intervals.methods import UNIT


@dataclass(frozen=True, kw_only=True)
class Gates:
    max_error: Fraction | None = None
    min_score: Fraction | None = None
    plus_minus: Fraction | None = None

    @staticmethod
    def read(
        max_error: object, min_score: object, plus_minus: object, span: tuple[Fraction, Fraction] = UNIT
    ) -> "Gates":
        for name, given in ("max_error", max_error), ("min_score", min_score), ("plus_minus", plus_minus):
            # On scores from 0 to 100, "80%" would be 0.8, which nearly anything passes.
            if span != UNIT and isinstance(given, str) and "%" in given:
                raise InputError(f"`{name}` is in the units of the values, {_text(span)}, so write it without %")
        return Gates(
            max_error=None if max_error is None else inputs.rational(max_error, "max_error"),
            min_score=None if min_score is None else inputs.rational(min_score, "min_score"),
            plus_minus=None if plus_minus is None else inputs.positive(plus_minus, "plus_minus"),
        )

    def _check_gates(self, span: tuple[Fraction, Fraction], zero_one: bool, is_score: bool, sides: int) -> None:
        """Refuse a gate that could not mean what it says, such as `max_error=5` for 5%."""
        hint = "; a percentage needs its %" * (span == UNIT)
        for name, value, wants_score in ("max_error", self.max_error, False), ("min_score", self.min_score, True):
            if value is not None and not span[0] <= value <= span[1]:
                raise InputError(f"`{name}` must lie in {_text(span)}, not {exact_text(value)}{hint}")
            if value is not None and not zero_one and wants_score != is_score:
                kind, other = ("scores", "min_score") if is_score else ("losses", "max_error")
                raise InputError(f"these values are {kind}, so their gate is `{other}`")
            if value is not None and value == span[0 if wants_score else 1]:
                raise InputError(f"`{name}` is {exact_text(value)}, which every model passes{hint * (value == 1)}")
        if self.plus_minus is not None and sides != 2:
            raise InputError("`plus_minus` is a claim about both sides; leave out `sides`")
        if self.plus_minus is not None and 2 * self.plus_minus >= span[1] - span[0]:
            raise InputError(f"`plus_minus` is {exact_text(self.plus_minus)}, half the range or more{hint}")

    def _verdicts(self, low: Enclosure, high: Enclosure, centre: Enclosure, is_score: bool) -> list[tuple[str, bool]]:
        """Each claim in words, and whether the limits prove it. For 0-1 loss, the accuracy is 1 less the error."""
        least, most = _ends(low)[0], _ends(high)[1]
        found = []
        if self.max_error is not None:
            worst = 1 - least if is_score else most
            found.append(
                (f"a true error or mean loss of at most ${exact_text(self.max_error)}$", worst <= self.max_error)
            )
        if self.min_score is not None:
            worst = least if is_score else 1 - most
            found.append(
                (f"a true accuracy or mean score of at least ${exact_text(self.min_score)}$", worst >= self.min_score)
            )
        if self.plus_minus is not None:
            reach = max(_ends(centre)[1] - least, most - _ends(centre)[0])
            needed = Enclosure.of_rational(reach, 3).up()
            claim = f"a margin of ${exact_text(self.plus_minus)}$ either way (the limits need ${needed}$)"
            found.append((claim, reach <= self.plus_minus))
        return found


def _text(span: tuple[Fraction, Fraction]) -> str:
    return f"[{', '.join(map(exact_text, span))}]"


def _ends(value: Enclosure) -> tuple[Fraction, Fraction]:
    return (Fraction(value.lower), Fraction(value.upper)) if value.exact is None else (value.exact, value.exact)
