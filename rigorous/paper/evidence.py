"""Ways to gather evidence that several claims share."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from flint import arb

from ..arithmetic.enclosure import Enclosure
from ..laws.finite import FiniteLaw
from ..symbolic.checks import Check
from .verdicts import About, Evidence

BITS = 96  # the working precision while a claim's evidence is gathered
DIGITS = 12

_LAWS = [
    FiniteLaw.bernoulli(Fraction(3, 4)),
    FiniteLaw.bernoulli(Fraction(1, 10)),
    FiniteLaw.of([(0, Fraction(2, 7)), (Fraction(2, 5), Fraction(1, 7)), (Fraction(9, 10), Fraction(4, 7))]),
    FiniteLaw.of([(Fraction(1, 3), 1)]),
]
LAWS = {str(law): law for law in _LAWS}


def on_cases(
    about: About, statement: str, test: Callable[..., Iterable[bool | None]], **axes: Iterable[Any]
) -> Evidence:
    """Run `test` on every combination of the axes. It yields one answer for each instance that it checks."""
    instances = 0
    for values in product(*axes.values()):
        case = dict(zip(axes, values, strict=True))
        for answer in test(**case):
            if not answer:
                return Evidence(about, "finite", statement, answer, case)
            instances += 1
    return Evidence(about, "finite", statement, True if instances else None, {"instances": instances})


def by_sympy(about: About, checks: Iterable[Check]) -> Iterator[Evidence]:
    """What SymPy does not prove is left open, not disproved."""
    for check in checks:
        yield Evidence(about, "symbolic" if check.kind == "symbolic" else "finite", check.name, check.holds() or None)


def at_most(left: arb, right: arb) -> bool | None:
    return True if left <= right else False if left > right else None


def enclosed(value: arb) -> Enclosure:
    return Enclosure.of_ball(value, DIGITS)


def steps(count: int) -> list[Fraction]:
    """0, 1/count, …, 1."""
    return [Fraction(i, count) for i in range(count + 1)]
