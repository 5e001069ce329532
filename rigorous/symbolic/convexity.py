"""The paper's Lemmas 3.2 and 3.3, derived for symbolic m, i and ε (proofs/convexity.py)."""

from functools import cache
from typing import NamedTuple

from sympy import cancel, diff, factor, gamma, solve, sqrt, symbols

from .checks import AtMost, Check, Expression, Identity

m, i, epsilon, p = symbols("m i epsilon p", positive=True)
_TERM = p**i * (1 - p) ** (m - i)


class Derivation(NamedTuple):
    """Each step is computed from the one before, starting from pⁱ(1 − p)^(m−i)."""

    curvature: Expression  # the second derivative, over its positive factor p^(i−2) (1 − p)^(m−i−2)
    inflections: tuple[Expression, Expression]
    squared_distance: Expression  # of either inflection point from i/m
    farthest: Expression  # the i at which that is stationary
    greatest_squared_distance: Expression
    least_m: Expression  # at which the greatest distance is ε


@cache
def derivation() -> Derivation:
    curvature = cancel((diff(_TERM, p, 2) / _TERM).simplify() * p**2 * (1 - p) ** 2)
    first, second = solve(curvature, p)
    squared_distance = factor(((first - second) / 2) ** 2)
    (farthest,) = solve(diff(squared_distance, i), i)
    greatest = cancel(squared_distance.subs(i, farthest))
    (least_m,) = solve(greatest - epsilon**2, m)
    return Derivation(curvature, (first, second), squared_distance, farthest, greatest, least_m)


def condition_checks() -> list[Check]:
    """The derivation gives what the proof of Lemma 3.3 prints."""
    found = derivation()
    printed_distance = sqrt(i * (m - i)) / (m * sqrt(m - 1))
    more, offset = symbols("more", positive=True), symbols("offset", real=True)
    return [
        Identity(
            "the second derivative has the sign of (p − i/m)² − d²",
            found.curvature,
            m * (m - 1) * ((p - i / m) ** 2 - found.squared_distance),
        ),
        Identity("the inflection points are centred on i/m", sum(found.inflections) / 2, i / m),
        Identity("their distance from it is d = √(i(m − i))/(m√(m − 1))", found.squared_distance, printed_distance**2),
        Identity("d is stationary at i = m/2", found.farthest, m / 2),
        AtMost(
            "no i gives a greater d",
            found.squared_distance.subs(i, m / 2 + offset).subs(m, 1 + more),
            found.greatest_squared_distance.subs(m, 1 + more),
        ),
        Identity("the greatest d is ε at m = 1/(4ε²) + 1", found.least_m, 1 / (4 * epsilon**2) + 1),
        AtMost("it falls as m rises", diff(found.greatest_squared_distance, m).subs(m, 1 + more), 0),
    ]


def mass(count: Expression, trials: Expression) -> Expression:
    ways = gamma(trials + 1) / (gamma(count + 1) * gamma(trials - count + 1))
    return ways * p**count * (1 - p) ** (trials - count)


def monotonicity_checks() -> list[Check]:
    """Lemma 3.2: the derivative of a tail telescopes to one term."""
    return [
        Identity(
            "the derivative of b(i; m, p) is m·b(i − 1; m − 1, p) − m·b(i; m − 1, p)",
            diff(mass(i, m), p) / mass(i, m),
            m * (mass(i - 1, m - 1) - mass(i, m - 1)) / mass(i, m),
        )
    ]
