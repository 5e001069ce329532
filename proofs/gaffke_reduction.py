"""With one side and mε ≥ 1, no loss in [0, 1] is worse than 0-1 loss.

The proof is model-derived. It is Gaffke's inequality (gaffke_inequality.py), algebra, and the mean value theorem in one
variable. Coq checks it, in proofs/coq/Gaffke.

Notation: K and K_μ are as in gaffke_inequality.py, with the top value 1. B is the one-sided 0-1 supremum of
worst_case.py. X₁, …, X_m are independent in [0, 1] with the mean μ, and Δ = μ − (sample mean).

Statement
    Let mε ≥ 1.
    (a) If x is in [0, 1]^m and ε ≤ μ − mean(x), with μ < 1, then K_μ(x) ≤ F(k; m, ε + k/m) ≤ B, where k of the x_i
        are above μ. In Coq, with some k in place of that one: StatisticBound.statistic_bound.
    (b) Some 0-1 loss has "Δ > ε" at least as often as X does, and likewise for "Δ ≥ ε". So B is the supremum over all
        laws, and a triple holds for every loss exactly when it holds for 0-1 loss, also at a tie with δ.
        In Coq: BoundedLoss.one_side_equivalence and AllLaws.Planning.holds_carries_over.
    (c) Two sides hold at δ if one side holds at δ/2. It need only hold at δ if ε > ½, or if ε = ½ for "> ε".
        In Coq: BoundedLoss.holds_for_every_loss.
    The condition on mε cannot be dropped from (a): at m = 8 and ε = 1/10, x = (3/5, 0, …, 0) has K_μ(x) ≥ B + 0.009
    at μ = ε + mean(x). That refutes this route, and not (b).

Argument
    (a) The derivatives of K are densities φ of Σ u_j E_j at 0, which obey the same recursion. Two inequalities on φ
        show that, for c = mμ − Σ x_i ≥ 1, K does not fall while the negative entries are moved together, and then the
        positive ones. Then K is a binomial tail, at most F(k; m, (k + c)/m) by two_sides_scale (a).
    (b) By (a), the event Δ ≥ ε lies inside the event K_μ ≤ B, which has probability at most B by gaffke_inequality (a).
        For finite laws, Δ > ε is the same event as Δ ≥ ε + d, for some d > 0; that settles the tie.
    (c) The losses 1 − X_i have −Δ for Δ. The first side needs μ beyond ε, and the second needs 1 − μ beyond ε.

Not checked by machine
    Coq checks (b), (c) and what they need of (a). The checks here are a second guard, and give the counterexample.

Used by
    rigorous/bounded/reduction.py, rigorous/bounded/brackets.py and rigorous/checker.py.
"""

from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any

from sympy import cancel, diff, symbols, together

from rigorous.symbolic.checks import Check, Identity, Instances

from ._binomial import lower
from .gaffke_inequality import chance_to_win, race


def _density(above: tuple[Any, ...], below: tuple[Any, ...]) -> Any:
    """φ, from the sizes of the positive and of the negative entries."""
    if not above or not below:
        return 0
    last = len(above) == len(below) == 1
    rest = 1 if last else above[0] * _density(above, below[1:]) + below[0] * _density(above[1:], below)
    return rest / (above[0] + below[0])


def statistic(x: tuple[Fraction, ...], epsilon: Fraction) -> Fraction:
    """K_μ(x) at μ = ε + mean(x)."""
    mu = epsilon + sum(x, Fraction(0)) / len(x)
    return chance_to_win(value - mu for value in (Fraction(1), *x))


def _zero_one(m: int, epsilon: Fraction) -> Fraction:
    return max(lower(k, m, epsilon + Fraction(k, m)) for k in range(m) if k < m * (1 - epsilon))


def _greatest_on_grid(m: int, epsilon: Fraction) -> tuple[Fraction, Fraction]:
    points = combinations_with_replacement([Fraction(i, 6) for i in range(7)], m)
    return max(statistic(x, epsilon) for x in points), _zero_one(m, epsilon)


def _density_checks() -> list[Check]:
    """(2) and (3) for the list (a, e, −b)."""
    a, b, e, t = symbols("a b e t", positive=True)
    k, phi = race((a, e), (b,)), _density((a, e), (b,))
    doubled = {a: _density((a, a, e), (b,)), e: _density((e, a, e), (b,)), -b: _density((a, e), (b, b))}
    sides = {
        "a new entry": (race((t, a, e), (b,)), k + t * _density((t, a, e), (b,))),
        "moving an entry": (diff(k, e), doubled[e]),
        "a change of scale": (sum(u * value for u, value in doubled.items()), 0),
        "a shift": (sum(doubled.values()), 2 * phi),
    }
    return [Identity(name, cancel(together(left - right)), 0) for name, (left, right) in sides.items()]


def checks() -> list[Check]:
    cases = [(m, Fraction(c, 2 * m)) for m in (2, 3, 4) for c in range(2, 2 * m)]
    return [
        *_density_checks(),
        Instances("the greatest statistic on a grid is B", cases, _greatest_on_grid),
        Instances(
            "the statistic can pass B when mε < 1",
            [((Fraction(3, 5), *[Fraction(0)] * 7), Fraction(1, 10))],
            lambda x, epsilon: (_zero_one(8, epsilon) + Fraction(9, 1000), statistic(x, epsilon)),
            equal=False,
        ),
    ]
