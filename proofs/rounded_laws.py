"""The paper's Lemmas 5.1 and 5.2 and its Theorem 5.2, with half-open cells and with ≤ for each <.

For a law on [0, 1] and m independent draws, let D = EX − (sample mean).

Statement
    (1) Let X⁺ = ⌈kX⌉/k and X⁻ = ⌊kX⌋/k. For every real ε, P(D⁺ ≥ ε + 1/k) ≤ P(D ≥ ε) ≤ P(D⁻ ≥ ε − 1/k).
    (2) For a law on finitely many values, let X⁺ and X⁻ have P(X ≥ x) rounded up and down to a multiple of 1/l at
        each value x. These are laws on the same values, and the same inequalities hold with 1/l for 1/k.
    (3) There are C(k + l, k) laws with values in multiples of 1/k and weights in multiples of 1/l. Let M(t) be the
        greatest P(D ≥ t) among them, and r = 1/k + 1/l. The supremum over all laws on [0, 1] of P(D ≥ ε), and that
        of P(D > ε), lie in [M(ε + r), M(ε − r)].
    (4) With two sides, the supremum is at least the grid's greatest P(|D| ≥ ε + r), and at most 2M(ε − r).
    (5) These maxima are reached at laws that have weight at 0.

Argument
    (1) X ≤ X⁺ ≤ X + 1/k, so D⁺ ≤ D + 1/k for every sample. Likewise D⁻ ≥ D − 1/k.
    (2) Drawn from one uniform variable by their quantile functions, X⁻ ≤ X ≤ X⁺, with means less than 1/l apart.
    (3) A law is a way to share l among k + 1 values. For the upper end, round down by (1) and then by (2). For the
        lower end, the grid's laws are themselves laws on [0, 1], and D ≥ ε + r implies D > ε.
    (4) The lower end is as in (3). The law of 1 − X has −D for D, so each side is at most M(ε − r).
    (5) Subtracting its least value from a law keeps it on the grid, and does not change D.

Not checked by machine
    Laws that are not finite; the count and the case D > ε in (3); (4) and (5). For finite laws Coq proves the rest, in
    proofs/coq/Fourier: (1) is Rounding.lemma_5_1_repaired, (2) is Rounding.lemma_5_2_repaired where 0 and 1 are among
    the values, and (3) is WorstLaw.theorem_5_2_repaired for ε > 0. The finite checks compare both sides of (1) and (2)
    for the code's roundings of one law, from the definition.

Used by
    rigorous/paper/section5.py and rigorous/bounded/enumeration.py.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import comb, prod

from rigorous.laws.finite import FiniteLaw
from rigorous.paper.section5 import round_values, round_weights
from rigorous.symbolic.checks import Check, Instances

_LAW = FiniteLaw.of((Fraction(value, 11), Fraction(weight, 13)) for value, weight in [(1, 6), (5, 2), (10, 5)])


def _failure(law: FiniteLaw, m: int, epsilon: Fraction) -> Fraction:
    samples = product(list(law.points), repeat=m)
    failing = [sample for sample in samples if m * (law.mean - epsilon) >= sum(value for value, _ in sample)]
    return Fraction(sum(prod(weight for _, weight in sample) for sample in failing))


def _both_ends(name: str, rounded: Callable[..., FiniteLaw]) -> list[Check]:
    cases = [(m, n, Fraction(e, 10)) for m in (1, 2, 3) for n in (2, 5, 20) for e in (1, 3)]

    def lower_end(m: int, n: int, epsilon: Fraction) -> tuple[Fraction, Fraction]:
        return _failure(rounded(_LAW, n, up=True), m, epsilon + Fraction(1, n)), _failure(_LAW, m, epsilon)

    def upper_end(m: int, n: int, epsilon: Fraction) -> tuple[Fraction, Fraction]:
        return _failure(_LAW, m, epsilon), _failure(rounded(_LAW, n, up=False), m, epsilon - Fraction(1, n))

    return [
        Instances(f"{name} rounded up", cases, lower_end, equal=False),
        Instances(f"{name} rounded down", cases, upper_end, equal=False),
    ]


def _laws_counted(k: int, parts: int) -> tuple[int, int]:
    return sum(sum(counts) == parts for counts in product(range(parts + 1), repeat=k + 1)), comb(k + parts, k)


def checks() -> list[Check]:
    return [
        *_both_ends("values", round_values),
        *_both_ends("weights", round_weights),
        Instances("the number of laws", list(product((1, 2, 3), (1, 2, 5))), _laws_counted),
    ]
