"""Section 4: the least ε for given m and δ. The full argument is proofs/paper_brackets.py."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise

from ..holdout.infimum import infimum
from ..holdout.statement import Statement
from . import definitions
from .brackets import printed_bracket, repaired_bracket
from .evidence import DIGITS, on_cases, steps
from .verdicts import About, Evidence, Finding, Repair

_DELTAS = [Fraction(1, 20), Fraction(1, 9), Fraction(1, 4), Fraction(3, 5)]
_POINTS = steps(12)
_on_small_cases = partial(on_cases, m=range(1, 7), delta=_DELTAS)


def lemma_4_1() -> Finding:
    def test(m: int, delta: Fraction) -> Iterator[bool]:
        for p in _POINTS:
            gap = p - Fraction(definitions.k_p(m, delta, p), m)
            yield definitions.failure(m, gap - Fraction(1, m), p, 1) < delta
            yield definitions.failure(m, gap, p, 1, inclusive=True) < delta

    return Finding(
        argument="Both events are X ≤ k_p, whose probability is below δ by Definition 4.1. Where no k ≥ 0 meets the "
        "definition, k_p is −1 and the sum is empty.",
        evidence=[_on_small_cases("printed", "both probabilities are below δ", test)],
    )


def lemma_4_2() -> Finding:
    def test(m: int, delta: Fraction) -> Iterator[bool]:
        return (definitions.k_p(m, delta, p) <= definitions.k_p(m, delta, later) for p, later in pairwise(_POINTS))

    return Finding(
        argument="P(X ≤ k_p) falls as p rises, by the derivative in Lemma 3.2, so it stays below δ. The assumption "
        "k_p/m < p is not needed.",
        evidence=[_on_small_cases("printed", "k_p does not fall as p rises", test)],
    )


def lemma_4_3() -> Finding:
    def test(m: int, delta: Fraction) -> Iterator[bool]:
        for p in _POINTS:
            radius, _ = definitions.minimisers(m, delta, p, p)
            yield definitions.failure(m, radius - Fraction(1, m), p, 2) < delta
            yield definitions.failure(m, radius, p, 2, inclusive=True) < delta

    return Finding(
        argument="Each event implies X ≤ k_p or X ≥ l_p, whose probability is below δ by Definition 4.2. A tail may "
        "be empty (k_p = −1, l_p = m + 1). The pair is not unique, but the maximum that it minimises is.",
        evidence=[_on_small_cases("printed", "both probabilities are below δ", test)],
    )


def remark_after_lemma_4_3() -> Finding:
    # Neither tail is empty, so the paper's own Definition 4.2 applies.
    m, delta, centre, reach = 4, Fraction(1, 5), Fraction(1, 2), Fraction(1, 100)
    here, left, right = (
        definitions.minimisers(m, delta, p, p)[0] - Fraction(1, m) for p in (centre, centre - reach, centre + reach)
    )
    # Between the two neighbours the outer mass is convex and the next masses are monotone; all is symmetric.
    edge = centre + reach
    outer = definitions.lower_tail(0, m, edge) + definitions.upper_tail(m, m, edge)
    next_mass = definitions.lower_tail(1, m, edge) - definitions.lower_tail(0, m, edge)
    fixed = outer < delta <= next_mass
    values = {"m": m, "delta": delta, "p": centre, "epsilon": here, "distance": reach}
    values |= {"epsilon_left": left, "epsilon_right": right}
    near = "between those points k_p = 0 and l_p = 4, so ε = 1/4 + |p − 1/2|, which is continuous"
    holds = here > max(left, right) if fixed else None
    return Finding(
        evidence=[
            Evidence("printed", "exact", "ε at p = 1/2 is greater than on either side of it", holds, values),
            Evidence("context", "exact", near, fixed, {"mass_of_0_and_4": outer, "mass_of_1": next_mass}),
        ]
    )


def lemma_4_4() -> Finding:
    def test(m: int, delta: Fraction) -> Iterator[bool]:
        for left, right in pairwise(steps(2 * m)):
            inner = (left + 2 * right) / 3
            yield definitions.minimisers(m, delta, inner, inner)[0] <= definitions.minimisers(m, delta, left, right)[0]

    return Finding(
        argument="The lower tail falls with p and the upper one rises, so the pair of Definition 4.3 is allowed in "
        "Definition 4.2 at p, where its maximum is no greater. Only p₁ ≤ p ≤ p₂ is needed.",
        evidence=[_on_small_cases("printed", "the inequality holds inside each interval", test)],
    )


def _brackets_hold(about: About, statement: Statement) -> Evidence:
    bracket = printed_bracket if about == "printed" else repaired_bracket

    def test(m: int, delta: Fraction, grid: int) -> Iterator[bool]:
        lower, upper = bracket(m, delta, statement, grid)
        # The infimum holds for "> ε" and fails for "≥ ε" (proofs/least_epsilon.py).
        at_lower = definitions.supremum(m, lower, statement.sides, inclusive=True)
        yield at_lower >= delta >= definitions.supremum(m, upper, statement.sides)

    return _on_small_cases(about, "the least ε lies between the two bounds", test, grid=(4, 25))


def theorem_4_1() -> Finding:
    return Finding(
        argument="At p, ε holds exactly when ε ≥ p − (k_p + 1)/m, so the least ε is the supremum of that over p. Grid "
        "points give the lower bound. Between two of them k_p is at least its value at the left one (Lemma 4.2).",
        evidence=[_brackets_hold("printed", Statement(sides=1))],
    )


def _smaller_epsilon_holds(m: int, delta: Fraction, p: Fraction, epsilon: Fraction, sides: int) -> Evidence:
    """One term of a printed lower bound, against a smaller ε. Neither uses an empty tail."""
    k = definitions.k_p(m, delta, p) if sides == 1 else max(k for k, _ in definitions.minimisers(m, delta, p, p)[1])
    term, supremum = p - Fraction(k, m), definitions.supremum(m, epsilon, sides, inclusive=True)
    statement = "no ε below the lower bound's term p − k_p/m keeps the probability below δ for every true error"
    values = {"m": m, "delta": delta, "p": p, "k_p": k, "term": term, "epsilon": epsilon, "supremum": supremum}
    return Evidence("printed", "exact", statement, not (epsilon < term and supremum < delta), values)


def _lower_bound_against_infimum(statement: Statement) -> Evidence:
    m, delta, grid = 2, Fraction(1, 4), 4
    lower, least = printed_bracket(m, delta, statement, grid).lower, infimum(m, delta, statement, DIGITS).epsilon
    holds = True if lower <= least.lower else False if lower > least.upper else None
    values = {"m": m, "delta": delta, "grid": grid, "lower_bound": lower, "infimum": least}
    return Evidence(
        "printed", "certified", "the lower bound, with k_p = −1 allowed, is at most the infimum", holds, values
    )


def _repaired_lower_bound(strict_theorem: str, sides: int, counterexample: Evidence) -> Finding:
    statement = Statement(sides=sides, inclusive=True)
    return Finding(
        repair=Repair(f"Use the lower bound of Theorem {strict_theorem}, which is 1/m less.", slight=False),
        argument='"≥ ε" contains "> ε", and is contained in "> ε′" for each ε′ < ε. So the two have the same infimum, '
        f"which Theorem {strict_theorem} brackets. The printed upper bound is 1/m above that theorem's, so it stands.",
        evidence=[counterexample, _lower_bound_against_infimum(statement), _brackets_hold("repaired", statement)],
    )


def theorem_4_2() -> Finding:
    return _repaired_lower_bound("4.1", 1, _smaller_epsilon_holds(2, Fraction(1, 4), Fraction(3, 4), Fraction(3, 5), 1))


def theorem_4_3() -> Finding:
    m, delta, statement = 2, Fraction(1, 9), Statement(sides=2)
    lower, least = printed_bracket(m, delta, statement, 1).lower, infimum(m, delta, statement, DIGITS).epsilon
    gap = "the bracket need not close: its lower bound does not depend on the sequence, and can be below the least ε"
    values = {"m": m, "delta": delta, "lower_bound": lower, "least_epsilon": least}
    return Finding(
        argument="Read the k before ½(m + k)/m in the numerator as k_p at that p. At p, ε holds exactly when it is at "
        "least the first maximum in Lemma 4.3. That is at least p − (k_p + 1)/m, and by Lemma 4.4 at most the upper "
        "bound for p ≤ 1/2. The map p → 1 − p covers the rest.",
        evidence=[
            _brackets_hold("printed", statement),
            Evidence("context", "certified", gap, lower < least.lower, values),
        ],
    )


def theorem_4_4() -> Finding:
    return _repaired_lower_bound("4.3", 2, _smaller_epsilon_holds(2, Fraction(3, 5), Fraction(1, 2), Fraction(1, 3), 2))
