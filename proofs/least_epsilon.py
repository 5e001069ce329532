"""The infimum of the ε that hold, and a test for being exactly that infimum.

Fix m and 0 < δ < 1, and either number of sides.

Statement
    (a) If ε holds, so does every larger ε. ε = 1 holds, and every small enough ε > 0 fails.
    (b) "> ε" and "≥ ε" have the same infimum ε*.
    (c) ε* holds for "> ε" and fails for "≥ ε". So ε ≥ ε* exactly when ε holds for "> ε", and ε ≤ ε* exactly
        when it fails for "≥ ε".
    (d) If ε holds for "≥ ε", it holds for "> ε". If it holds for either, every larger ε holds for both. This is so
        on any range of p.

Argument
    (a) The failure event shrinks as ε grows. By worst_case (a) and (b), the supremum is 0 at ε = 1, and is at
        least (1 − ε)^m below it.
    (b) "≥ ε" contains "> ε", which contains "≥ ε′" for each ε′ > ε.
    (c) The event "> ε*" is the rising union of the events "> ε" for ε > ε*, and worst_case (c) settles the tie. For
        "≥ ε*", take p_n that fail at ε* − 1/n, and a subsequence that converges with one set of failing counts.
    (d) By the inclusions in (b).

Not checked by machine
    That ε = 1 holds. Coq proves (b) and (c), for every p and one model, as Paper.Section4.least_epsilon_exists and
    no_least_epsilon_inclusive. The finite check is of (c) at m = 2, δ = 1/9, ε* = 2/3, and of the like points
    δ = (1 − ε)^m where the first k is the only one.

Used by
    rigorous/holdout/infimum.py.
"""

from fractions import Fraction

from rigorous.symbolic.checks import Check, Instances

from ._binomial import mass


def _failure_at_epsilon(m: int, epsilon: Fraction) -> tuple[Fraction, Fraction]:
    failing = [x for x in range(m + 1) if abs(epsilon - Fraction(x, m)) >= epsilon]
    return sum((mass(x, m, epsilon) for x in failing), Fraction(0)), (1 - epsilon) ** m


def checks() -> list[Check]:
    cases = [(m, Fraction(m, m + 1)) for m in range(2, 8)]
    return [Instances('"≥ ε" reaches δ at the infimum', cases, _failure_at_epsilon)]
