"""The supremum over p is a maximum over finitely many k: the paper's Theorems 3.1 and 3.2, for every m and ε.

Let X ~ Bin(m, p), c = mε > 0 and p_k = (k + c)/m. Let w = ⌊2c⌋ + 1 for "> ε" and w = ⌈2c⌉ for "≥ ε"; with
one side let w = m + 1. Put h(k) = F(k; m, p_k) + P(Bin(m, p_k) ≥ k + w) for 0 ≤ k < m − c.

Statement
    (a) If ε ≥ 1, failure has probability 0 for every p.
    (b) If ε < 1, the supremum S of P(failure) over p in [0, 1] is the maximum of h. The condition
        1/(4ε²) + 1 ≤ m of the paper's Lemma 3.3 is not needed.
    (c) Ties. For "≥ ε", S is attained, at p_k. For "> ε" and w ≥ 2 it is not; it is the limit at p_k from
        the right. If w = 1 then S = 1, and it is attained; for "> ε" just right of p_0, and not at p_0. So for
        0 < δ < 1 the triple holds exactly when S ≤ δ for "> ε", and when S < δ for "≥ ε".
    (d) If w = 2c and k + w ≤ m, then h(k) = h(m − k − w).
    (e) With N models, each of which fails with probability below δ/N, some model fails with probability
        below δ.

Argument
    (a) |p − p̂| = 1 needs p = 0 or 1, and then p̂ = p surely.
    (b) Cut [0, 1] at the points k/m + ε and l/m − ε. On an open piece, failure is X ≤ k or X ≥ l with fixed
        k < l (a tail may be empty), so P(failure) is the polynomial T(p) = F(k; m, p) + 1 − F(l−1; m, p).
        T′ changes sign at most once, from − to +, so the supremum on the piece is a limit at one of its ends. The
        greater limit at p_k is h(k), and p → 1 − p, X → m − X maps the other cuts to these.
    (c) For "≥ ε", h(k) is the value at p_k. For "> ε" and w ≥ 2, the value at a cut lacks a positive mass, and no
        piece has T = 1. If w = 1, then h = 1; for "> ε" this is T on the piece right of p_0, while X = 0 does not fail
        at p_0 itself.
    (d) 1 − p_k = p_{m−k−w}, and X → m − X swaps the two tails.
    (e) The probability of a union is at most the sum of the probabilities.

Not checked by machine
    Parts (d) and (e), and that S is attained if w = 1. Coq proves (b) and the rest of (c) in Holdout.WorstCase, as
    worst_case_at_most, value_at_peak, limit_at_peak and every_p_criterion. The finite check compares (b) with the
    definition at and between the cuts for small m, and tests/oracle.py does so for the engine.

Used by
    rigorous/holdout/profile.py, rigorous/holdout/points.py and rigorous/holdout/worst_case.py.
"""

import math
from fractions import Fraction

from sympy import diff, symbols

from rigorous.symbolic.checks import Check, Identity, Instances

from ._binomial import both_tails, kernel, mass


def _definition_and_formula(m: int, c: Fraction) -> tuple[Fraction, Fraction]:
    """For two sides and "≥ ε": the greatest value on a grid that holds every cut, and the maximum of h."""
    fine = 2 * c.denominator
    means = [Fraction(i, fine) for i in range(fine * m + 1)]
    on_grid = max(
        sum((mass(x, m, mean / m) for x in range(m + 1) if abs(x - mean) >= c), Fraction(0)) for mean in means
    )
    return on_grid, max(both_tails(k, math.ceil(2 * c), m, c) for k in range(math.ceil(m - c)))


def checks() -> list[Check]:
    k, gap, m, p = symbols("k gap m p", positive=True)
    quotient = kernel(k + gap, m - 1, p) / kernel(k, m - 1, p)
    return [
        Identity("the quotient of the two terms rises", diff(quotient, p) / quotient, gap / (p * (1 - p))),
        Instances(
            "the maximum of h is the worst case",
            [(m, Fraction(j, 4)) for m in range(1, 7) for j in range(1, 4 * m)],
            _definition_and_formula,
        ),
        Instances(
            "mirror images",
            [(k, w, 7, Fraction(w, 2)) for w in range(1, 8) for k in range(8 - w)],
            lambda k, w, m, c: (both_tails(k, w, m, c), both_tails(m - k - w, w, m, c)),
        ),
    ]
