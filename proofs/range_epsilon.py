"""The infimum of the ε that hold for p in [A, B].

Fix m and 0 < δ < 1, either number of sides, and let ε range over ε ≥ 0.

Statement
    (a) If ε holds, so does every larger ε, and ε = 1 holds. "> ε" and "≥ ε" have the same infimum ε*, which may be 0.
    (b) ε* holds for "> ε". So ε ≥ ε* exactly when ε holds for "> ε".
    (c) If ε* > 0, it fails for "≥ ε". So an ε > 0 is at most ε* exactly when it fails for "≥ ε".
        If ε* = 0, it may hold for "≥ ε" or not.

Argument
    (a) As in least_epsilon.py (a) and (b), at each p.
    (b) Fix p. The deviation takes finitely many values, so "> ε*" is the same event as "> ε" for some ε > ε*.
        That ε holds, so the probability at p is below δ.
    (c) Each ε* − 1/n > 0 fails at some p_n. On a subsequence, p_n converges to a p in [A, B] and the failing counts are
        one set. These deviate from p by at least ε*, and their probability is continuous in p, so it is at least δ.

Not checked by machine
    All of the argument, which has no algebra. The finite check is of the step in (b). Coq proves that an ε which
    fails for "≥ ε" is at most ε*, and that one which holds for "> ε" is at least ε*, within
    Checkers.Epsilon.decide_epsilon_sound.

Used by
    rigorous/holdout/infimum.py.
"""

from fractions import Fraction

from rigorous.symbolic.checks import Check, Instances

from ._binomial import mass


def _at_and_past(m: int, p: Fraction, epsilon: Fraction) -> tuple[Fraction, Fraction]:
    at, past = (
        sum((mass(x, m, p) for x in range(m + 1) if abs(p - Fraction(x, m)) > gap), Fraction(0))
        for gap in (epsilon, epsilon + Fraction(1, 1000))
    )
    return at, past


def checks() -> list[Check]:
    cases = [(m, Fraction(a, 6), Fraction(e, 6)) for m in range(1, 7) for a in range(7) for e in range(4)]
    return [Instances('"> ε" does not change just past ε', cases, _at_and_past)]
