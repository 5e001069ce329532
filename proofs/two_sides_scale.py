"""With two sides, one computation bounds the supremum for a whole block of m.

Let D(m, c) be the two-sided supremum at ε = c/m, and h_m(k) the function of worst_case.py, with c and w fixed.

Statement
    (a) h_m(k) ≤ h_{m+1}(k) for every c > 0 and 0 ≤ k < m − c. So D(m, c) does not fall as m rises.
    (b) D(m, c) does not rise with c.
    (c) For m₁ ≤ m ≤ m₂: D(m₁, m₂ε) ≤ D(m, mε) ≤ D(m₂, m₁ε). So if the triple (m₁, m₂ε/m₁, δ) fails, every m
        in the block fails at (ε, δ); and if (m₂, m₁ε/m₂, δ) holds, every m in the block holds.

Argument
    (a) If w = 1, both values are 1. Let s = k + c. For 0 ≤ i ≤ m, binomial_facts (1) and (2) give
            F(i; m+1, s/(m+1)) − F(i; m, s/m) = (s/m) [mean of b(i; m, t) over s/(m+1) ≤ t ≤ s/m − b(i; m, s/m)].
        For c ≥ 1 the interval lies past the mode for the lower tail, and before it for the upper, so neither falls.

        Let c < 1 and w ≥ 2. Then w = 2 and 1 − h_m(k) = b(k + 1; m, s/m), where k + 1 ≤ m. The quotient
        Q(s) = b(k + 1; m+1, s/(m+1))/b(k + 1; m, s/m) has logarithmic derivative (s − k − 1)/((m − s)(m + 1 − s)),
        which is negative for k < s < k + 1. Its value (for k = 0, its limit) at s = k is E(m − k)/E(m) ≤ 1,
        by binomial_facts (4). So Q ≤ 1.

        The k that are allowed for m are allowed for m + 1, and D(m, c) = 0 if there are none.
    (b) The failure event shrinks as ε grows.
    (c) Apply (a) and (b). Whether a triple holds depends only on its supremum, by worst_case (c).

Not checked by machine
    The integration in (a) for c < 1, and the joining of the steps. The case c ≥ 1 is due to Anderson and Samuels
    (Fifth Berkeley Symposium, 1967). Coq proves it as Binomial.AndersonSamuels.more_trials and
    Holdout.Blocks.failure_scale, and (b) as Holdout.Failure.failure_falls_with_eps.

Used by
    rigorous/holdout/sizes.py.
"""

import math
from fractions import Fraction

from sympy import diff, log, symbols

from rigorous.symbolic.checks import AtMost, Check, Identity, Instances

from ._binomial import both_tails, mass


def _e(n: int) -> Fraction:
    return (1 + Fraction(1, n)) ** n


def checks() -> list[Check]:
    k, m, s, rest = symbols("k m s rest", positive=True)
    log_quotient = (m - k) * log(1 - s / (m + 1)) - (m - k - 1) * log(1 - s / m)
    cases = [
        (k, w, m, c)
        for m in range(1, 8)
        for c in (Fraction(a, 4) for a in range(1, 4 * m))
        for w in {math.ceil(2 * c), math.floor(2 * c) + 1}
        for k in range(math.ceil(m - c))
    ]
    return [
        Identity("length of the interval", (m + 1) * (s / m - s / (m + 1)), s / m),
        AtMost("past the mode, for m = k + rest", k / (k + rest), (k + 1) / (k + rest + 1)),
        Identity("slope of log Q", diff(log_quotient, s), (s - k - 1) / ((m - s) * (m + 1 - s))),
        Instances(
            "Q at s = k",
            [(k, m) for m in range(2, 9) for k in range(1, m)],
            lambda k, m: (
                mass(k + 1, m + 1, Fraction(k, m + 1)) / mass(k + 1, m, Fraction(k, m)),
                _e(m - k) / _e(m),
            ),
        ),
        Instances(
            "h rises with m",
            cases,
            lambda k, w, m, c: (both_tails(k, w, m, c), both_tails(k, w, m + 1, c)),
            equal=False,
        ),
    ]
