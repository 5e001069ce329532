"""Statements that a machine can check. A check that is not proved fails; none passes by default."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, TypeAlias

import sympy

Expression: TypeAlias = Any


@dataclass(frozen=True)
class Identity:
    """left = right, for all values that the symbols' assumptions allow."""

    kind: ClassVar[str] = "symbolic"
    name: str
    left: Expression
    right: Expression

    def holds(self) -> bool:
        difference = sympy.sympify(self.left - self.right, strict=True)
        if difference.has(sympy.Float):
            return False
        return any(simplify(difference) == 0 for simplify in (sympy.cancel, _combine, sympy.simplify))


def _combine(expression: Expression) -> Expression:
    return sympy.cancel(sympy.powsimp(sympy.expand(sympy.combsimp(sympy.expand_func(expression)))))


@dataclass(frozen=True)
class AtMost:
    """left ≤ right, shown from the signs of the symbols. Write each constraint as a non-negative symbol."""

    kind: ClassVar[str] = "symbolic"
    name: str
    left: Expression
    right: Expression

    def holds(self) -> bool:
        gap = sympy.sympify(self.right - self.left, strict=True)
        if gap.has(sympy.Float):
            return False
        return any(form(gap).is_nonnegative is True for form in (sympy.together, sympy.cancel, sympy.factor))


@dataclass(frozen=True)
class Instances:
    """left = right, or left ≤ right, in exact rationals on listed cases. It guards an argument and proves nothing."""

    kind: ClassVar[str] = "finite"
    name: str
    cases: Sequence[tuple[Any, ...]]
    sides: Callable[..., tuple[Fraction | int, Fraction | int]]
    equal: bool = True

    def holds(self) -> bool:
        return bool(self.cases) and all(self._holds_at(case) for case in self.cases)

    def _holds_at(self, case: tuple[Any, ...]) -> bool:
        left, right = self.sides(*case)
        if isinstance(left, float) or isinstance(right, float):
            return False
        return bool(left == right if self.equal else left <= right)


Check: TypeAlias = Identity | AtMost | Instances
