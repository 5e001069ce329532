"""Phrases that several reports share."""

from collections.abc import Sequence
from fractions import Fraction

from ..arithmetic.enclosure import Enclosure, next_up, round_up
from ..holdout.statement import Statement
from ..inputs import decimal_text, exact_text
from .report import Grid

_USUAL_SAMPLE = "i.i.d. test examples, $m$ fixed in advance"


def value_of(name: str, value: Enclosure) -> str:
    """`δ = 1/4`, or `δ ∈ [lower, upper]` rounded outward."""
    if value.exact is None:
        return f"${name} ∈ {value}$"
    decimal = exact_text(value.exact)
    if "/" in decimal or len(decimal) > value.digits + 8:
        return f"${name} = {value.exact}$ exactly, in $[{value.down()}, {value.up()}]$"
    return f"${name} = {value.exact}$ exactly" + (f" (${decimal}$)" if value.exact.denominator > 1 else "")


def exactly(value: Enclosure) -> str:
    assert value.exact is not None
    return exact_text(value.exact)


def value_that_holds(value: Enclosure, holds: bool | None) -> str:
    """The upper end rounded up; one unit more where it may be an infimum or supremum that does not hold itself."""
    bound = round_up(value.upper, value.digits)
    if holds or bound > value.upper or bound == 1:
        return value.up()
    return decimal_text(next_up(bound, value.digits)) if bound else exact_text(Fraction(1, 10**value.digits))


def failure(statement: Statement, epsilon: Fraction | str) -> str:
    """The event, as mathematics without its dollar signs."""
    gap = "|p − p̂|" if statement.sides == 2 else "p − p̂"
    size = epsilon if isinstance(epsilon, str) else exact_text(epsilon)
    return f"{gap} {'≥' if statement.inclusive else '>'} {size}"


def probability_of(statement: Statement, epsilon: Fraction | str) -> str:
    """The probability of failure, as mathematics without its dollar signs."""
    event = failure(statement, epsilon)
    if statement.models == 1:
        return f"P({event})"
    return f"{exact_text(statement.models)} · P({event})"


def every_p(statement: Statement) -> str:
    if statement.error_range is None:
        return "every true error $p$"
    low, high = map(exact_text, statement.error_range)
    return f"every true error $p$ in $[{low}, {high}]$"


def assumptions(
    loss: str = "zero-one", models: int = 1, bounded: str = "a loss in $[0, 1]$", sample: str = _USUAL_SAMPLE
) -> str:
    losses = "0-1 loss" if loss == "zero-one" else bounded
    chosen = "a model" if models == 1 else f"${exact_text(models)}$ models"
    union = "" if models == 1 else " The union bound covers all the models at once."
    return f"Assumes {losses}, {sample}, and {chosen} chosen without the test set.{union}"


def drawn_from(population: int | None, looks: int | None = None, anytime: bool | None = None) -> str:
    """What is assumed of the sample."""
    if anytime:
        return "i.i.d. test examples taken in an order that is blind to their results, with a stop at any $m$"
    drawn = "i.i.d. test examples"
    if population is not None:
        drawn = (
            f"test examples drawn at random without replacement from a population of ${population}$ (the true error is "
            "the share of it that is wrong)"
        )
    if looks is None:
        return f"{drawn}, $m$ fixed in advance"
    order = "" if population else " taken in an order that is blind to their results"
    return f"{drawn}{order}, at most {counted(looks, 'look')} at sizes planned in advance"


def size_grid(
    epsilons: Sequence[Fraction], deltas: Sequence[Fraction], entries: Sequence[str], corner: str = "$ε \\ δ$"
) -> Grid:
    width = len(deltas)
    rows = [[exact_text(epsilon), *entries[i * width : (i + 1) * width]] for i, epsilon in enumerate(epsilons)]
    return Grid([corner, *map(exact_text, deltas)], rows)


def counted(number: int, noun: str) -> str:
    return f"${number}$ {noun}{'' if number == 1 else 's'}"


def percentage(share: Fraction) -> str | None:
    """The figures before a percent sign, if they are exact as a short decimal with no exponent."""
    figures = exact_text(100 * share)
    return figures if len(figures) <= 10 and not {"/", "e"} & set(figures) else None


def confidence_of(delta: Fraction) -> str:
    figures = percentage(1 - delta)
    return f"${figures}%$" if figures else f"$1 − {exact_text(delta)}$"


def mistaken_confidence(delta: Fraction) -> list[str]:
    return [f"$δ = {exact_text(delta)}$ is the probability of failure, not the confidence."] if 2 * delta > 1 else []
