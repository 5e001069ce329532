"""Two independent samples can share one risk in 32 ways at once.

Let a₁, a₂ > 0 and 0 < t < 1 be fixed, and let E₁ and E₂ be independent standard exponentials. Take any q with
P(a₁E₁ + a₂E₂ ≥ q) ≤ t. For j = 1, …, 32 take risks s_j ≤ exp(−jq/(32a₁)) and t_j ≤ exp(−(33 − j)q/(32a₂)).

Statement
    (a) P(E₁ + aE₂ ≥ q) is (e^−q − a e^(−q/a))/(1 − a) for 0 < a < 1, and (1 + q) e^−q for a = 1.
    (b) Let the events B_j depend on the second sample alone, with P(B_j) ≤ t_j, and let P(A_j | that sample) ≤ s_j.
        Except with probability t, there is a j for which neither A_j nor B_j occurs.
    (c) Let θ₁ and θ₂ have upper limits U₁(s) and U₂(s), from independent samples, with P(θᵢ > Uᵢ(s)) ≤ s for all s in
        (0, 1). For w₁, w₂ > 0, the greatest w₁U₁(s_j) + w₂U₂(t_j) is an upper limit on w₁θ₁ + w₂θ₂ at risk t. A
        negative weight takes the lower limit. Nothing else is needed of the limits, but a margin that misses with
        probability 2s on both sides together does not meet this condition. The aᵢ may depend on the samples' sizes,
        if the limits hold given those.
    (d) Let the limit for a pair be L(U₁(s_j), t_j), where L rises with its first argument. If U₁(s_j) ≤ c and
        L(c, t_j) ≤ v, for any c, that limit is at most v. If the limits move outward as their risks fall, none is
        beyond L(U₁(s₃₂), t₁), for falling s_j and rising t_j.
    (e) If q does not fall as t falls, neither does the limit of (c), for Uᵢ that move outward as their risks fall.

Argument
    (a) Condition on E₂. The probability is e^(−q/a) + ∫ e^−x e^−(q − ax) dx, over 0 ≤ x ≤ q/a.
    (b) Let I be the number of the events B₃₂, B₃₁, … that occur before the first that does not. Then
        P(I ≥ i) ≤ P(B_(33−i)) ≤ exp(−iq/(32a₂)) = P(a₂E₂ ≥ iq/32), so I is stochastically at most 32a₂E₂/q.
        If I < 32, then B_j does not occur at j = 32 − I, and the claim fails only if A_j does. Given the second sample,
        that has probability at most g(I), where g(x) = min(1, exp(−(32 − x)q/(32a₁))); and g(32) = 1. As g rises,
        E g(I) ≤ E g(32a₂E₂/q) = P(a₁E₁ ≥ q − a₂E₂) ≤ t.
    (c) Take A_j = {θ₁ > U₁(s_j)} and B_j = {θ₂ > U₂(t_j)} in (b). Where neither occurs, add the two inequalities.
    (d) Both are monotonicity. So a pair is dropped only where two tests show that it does not pass another's limit.
    (e) Every risk falls as q rises. The code takes the least q on a grid of step 2^−40 that a ball proves, with the
        greater aᵢ as 1. A step changes each risk by more than 2^−46 of itself, and rounding by less than 2^−62.

Not checked by machine
    The conditioning and the stochastic order in (b). The finite check is of E g(I) ≤ t, for the code's own risks and
    the worst law of I.

Used by
    rigorous/intervals/splits.py, and auc.py.
"""

from fractions import Fraction

from sympy import diff, exp, symbols

from rigorous.intervals.splits import split_risks
from rigorous.symbolic.checks import Check, Identity, Instances


def _worst_miss(ratio: Fraction, risk: Fraction) -> tuple[Fraction, Fraction]:
    first, second = zip(*split_risks(ratio, risk), strict=True)
    at_least = [Fraction(1), *reversed(second), Fraction(0)]  # P(I ≥ i)
    given = [*reversed(first), Fraction(1)]  # g(i)
    return sum(((at_least[i] - at_least[i + 1]) * given[i] for i in range(33)), Fraction(0)), risk


def checks() -> list[Check]:
    a, q, x = symbols("a q x", positive=True)
    primitive = -exp(-q - (1 - a) * x) / (1 - a)
    ratios = [Fraction(1), Fraction(999, 1000), Fraction(1, 7), Fraction(5), Fraction(1, 10**6)]
    cases = [(ratio, risk) for ratio in ratios for risk in (Fraction(9, 10), Fraction(1, 40), Fraction(1, 10**9))]
    return [
        Identity("a primitive of the integrand", diff(primitive, x), exp(-x) * exp(-(q - a * x))),
        Identity(
            "the tail, for unequal weights",
            exp(-q / a) + primitive.subs(x, q / a) - primitive.subs(x, 0),
            (exp(-q) - a * exp(-q / a)) / (1 - a),
        ),
        Identity("the integrand, for equal weights", exp(-x) * exp(-(q - x)), exp(-q)),
        Instances("the worst chance that every pair misses", cases, _worst_miss, equal=False),
    ]
