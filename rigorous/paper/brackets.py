"""The least ε between the bounds of the paper's Theorems 4.1 to 4.4 (proofs/paper_brackets.py).

A tail may be empty: k = −1 and l = m + 1 are allowed. Throughout, 0 < δ < 1 and 0 ≤ p₁ ≤ p₂ ≤ 1.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..arithmetic.quantity import compare
from ..arithmetic.search import Probe, first_true
from ..binomial.normal import deviate
from ..binomial.tail import Tail
from ..holdout.profile import Failure
from ..holdout.statement import Statement
from ..holdout.worst_case import first_bits


@dataclass(frozen=True)
class Cutoffs:
    """The counts k and l at which the tails X ≤ k and X ≥ l are cut off. With one side, l is ignored."""

    m: int
    delta: Fraction
    sides: int

    def within(self, p1: Fraction, p2: Fraction, radius: Fraction) -> tuple[int, int]:
        """The least k and the greatest l with max(p₂ − k/m, l/m − p₁) ≤ radius."""
        upper = math.floor(self.m * (p1 + radius)) if self.sides == 2 else self.m + 1
        return max(-1, math.ceil(self.m * (p2 - radius))), min(self.m + 1, upper)

    def fits(self, p1: Fraction, p2: Fraction, radius: Fraction) -> bool:
        """Whether some k and l within this radius have P(X ≤ k) at p₁ plus P(X ≥ l) at p₂ below δ."""
        lower, upper = self.within(p1, p2, radius)
        tails = Failure(Tail(lower, self.m, p1), Tail.upper(upper, self.m, p2))
        return compare(tails, self.delta, first_bits(self.m)) < 0

    def radius(self, p1: Fraction, p2: Fraction) -> Fraction:
        """The least radius that fits: what Definitions 4.2 and 4.3 minimise, or p₂ − k/m with k = k_{p₁}."""
        m = self.m
        z = deviate(self.delta / self.sides) if self.delta < Fraction(self.sides, 2) else 0
        guess = math.floor(m * p1 - Fraction(z * math.sqrt(m * p1 * (1 - p1))))
        # k = m fails, and k = −m − 1 leaves both tails empty.
        k = first_true(lambda k: Probe(not self.fits(p1, p2, p2 - Fraction(k, m))), -m - 1, m, guess) - 1
        radius = p2 - Fraction(k, m)
        if self.sides == 1:
            return radius
        # One radius of the form l/m − p₁ lies less than 1/m below this one.
        other = Fraction(math.floor(m * (p1 + radius)), m) - p1
        return other if other < radius and self.fits(p1, p2, other) else radius

    def pair(self, p1: Fraction, p2: Fraction) -> tuple[int, int]:
        """(k_{p₁,p₂}, l_{p₁,p₂}), or (k_p, l_p) for p₁ = p₂ = p. Of several minimisers, the widest."""
        return self.within(p1, p2, self.radius(p1, p2))


_SAMPLES = 16


class EpsilonBounds(NamedTuple):
    lower: Fraction
    upper: Fraction


def repaired_bracket(m: int, delta: Fraction, statement: Statement, grid: int) -> EpsilonBounds:
    """The printed bounds, but with k + 1 for k in the lower bounds of Theorems 4.2 and 4.4."""
    lower, upper = printed_bracket(m, delta, statement, grid)
    return EpsilonBounds(lower - Fraction(1, m) if statement.inclusive else lower, upper)


def printed_bracket(m: int, delta: Fraction, statement: Statement, grid: int) -> EpsilonBounds:
    """The bounds as printed. For "≥ ε" the lower one may be false."""
    cutoffs = Cutoffs(m, statement.share(delta), statement.sides)
    if statement.sides == 1:
        lower = _greatest_at_points(cutoffs, Fraction(1, grid), grid)
        upper = lower + Fraction(1, grid)
    else:
        lower = _greatest_at_points(cutoffs, Fraction(1, 2 * m), m)
        parts = math.ceil(Fraction(grid, 2 * m))
        upper = _greatest_on_cells(cutoffs, Fraction(1, 2 * m * parts), m * parts)
    shift = 0 if statement.inclusive else Fraction(1, m)
    return EpsilonBounds(lower - shift, upper - shift)


def _greatest_at_points(cutoffs: Cutoffs, step: Fraction, last: int) -> Fraction:
    """The maximum of p − k_p/m over p = 0, step, …, last · step."""
    return _maximum(
        lambda i: i * step - Fraction(cutoffs.pair(i * step, i * step)[0], cutoffs.m),
        lambda i, j, level: cutoffs.fits(i * step, j * step, level),
        last,
    )


def _greatest_on_cells(cutoffs: Cutoffs, step: Fraction, cells: int) -> Fraction:
    """The maximum of Definition 4.3's radius over the first cells of this width."""
    return _maximum(
        lambda i: cutoffs.radius(i * step, (i + 1) * step),
        lambda i, j, level: cutoffs.fits(i * step, (j + 1) * step, level),
        cells - 1,
    )


def _maximum(value: Callable[[int], Fraction], at_most: Callable[[int, int, Fraction], bool], last: int) -> Fraction:
    """The maximum of `value` on 0..last. `at_most(i, j, level)` is true only if no value on i..j exceeds `level`."""
    best = max(map(value, {last * sample // _SAMPLES for sample in range(_SAMPLES + 1)}))
    pending = [(0, last)]
    while pending:
        i, j = pending.pop()
        if at_most(i, j, best):
            continue
        if i == j:
            best = max(best, value(i))
        else:
            pending += [(i, (i + j) // 2), ((i + j) // 2 + 1, j)]
    return best
