"""Evidence on section 5: the Fourier method, and rounding a law to a grid (proofs/rounded_laws.py)."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, TypeAlias

from flint import acb, arb

from ..arithmetic.balls import ball, to_fraction
from ..bounded.enumeration import Grid, grid_bracket
from ..laws.finite import FiniteLaw
from ..symbolic import fourier
from .evidence import LAWS, at_most, by_sympy, enclosed, on_cases, steps
from .verdicts import Evidence, Finding, Repair


def f_lambda() -> Finding:
    mean = fourier.constant_term(printed=True).simplify()
    holds = bool(mean == 0) if mean.is_Rational else None
    statement = "the pieces have mean 0 over [−1, 1], as a sine series has"
    return Finding(
        repair=Repair("The first piece is −x/λ − 1/λ, and 0 < λ ≤ 1/2. The printed series is then right.", slight=True),
        argument="The repaired function is continuous, periodic and piecewise linear, so it is the sum of its Fourier "
        "series. The coefficients come from integrating each piece.",
        evidence=[
            Evidence("printed", "symbolic", statement, holds, {"mean": str(mean)}),
            *by_sympy("repaired", fourier.series_checks()),
        ],
    )


def coefficients() -> Finding:
    checks = [replace(check, name=f"{check.name} follows from the series") for check in fourier.coefficient_checks()]
    return Finding(evidence=list(by_sympy("printed", checks)))


def _square_wave(terms: int, x: Fraction) -> arb:
    """The partial sum, over k = 0..terms, of the series of sign(x)."""
    return 4 / arb.pi() * sum((ball(n * x).sin_pi() / n for n in range(1, 2 * terms + 2, 2)), arb(0))


def remark_5_1() -> Finding:
    def overshoots(terms: int) -> Iterator[bool | None]:
        needed = (_square_wave(terms, Fraction(1, 2 * terms + 2)) - 1) / 2
        yield at_most(ball(Fraction(89, 1000)), needed)

    terms = 50
    # The sum is 0 at x = 0, symmetric about 1/2, and monotone between these points.
    extremes = [_square_wave(terms, Fraction(j, 2 * terms + 2)) for j in range(1, terms + 2)]
    admissible = all(0 < value < 2 for value in extremes)
    statement = "with the series of θ, α cannot be taken as small as 0"
    values = {"terms": terms, "alpha": 0, "beta": _HALF}
    return Finding(
        repair=Repair("Read β_N for α_N: whatever α_N ≤ 1/2 is, β_N does not converge to 0.", slight=True),
        argument="The partial sum S of sign(x) has derivative 2·sin(2π(N + 1)x)/sin(πx), whose humps alternate and "
        "shrink up to x = 1/2. So on [0, 1], S lies between 0 and its value at y = 1/(2N + 2), which is 2/π times a "
        "midpoint sum of sin(t)/t over [0, π], and so at most 2. Hence α = 0 and β = 1/2 do for every N. But "
        "x + α = −y needs β ≥ (S(y) − 1)/2, which tends to Si(π)/π − 1/2 > 0.089: the Gibbs phenomenon.",
        evidence=[
            Evidence("printed", "certified", statement, False if admissible else None, values),
            on_cases("repaired", "β must be at least 0.089", overshoots, terms=(0, 1, 10, 100, 1000)),
        ],
    )


class _Series(NamedTuple):
    """Theorem 5.1's constants. The methods use the working precision."""

    lambda_: Fraction
    alpha: Fraction  # in [λ, 1/2], where the whole series needs no β
    terms: int

    def beta(self) -> arb:
        """The terms left out of ½f_λ sum to at most this, as Σ 1/(2k + 1)² over k > N is below 1/(4N + 4)."""
        return 1 / (2 * arb.pi() ** 2 * ball(self.lambda_ * (self.terms + 1)))

    def bound(self, law: FiniteLaw, m: int, epsilon: Fraction, way: int, averaged: int) -> arb:
        """The upper bound for `way` = 1, the lower for −1. The last term is about the mean of `averaged` draws."""
        level, total = epsilon + law.mean, arb(0)
        for n in range(1, 2 * self.terms + 2, 2):
            size = 2 * ball(n * self.lambda_).sin_pi() / (arb.pi() ** 2 * ball(self.lambda_ * n**2))
            sine, cosine = ball(n * (level - way * self.alpha)).sin_cos_pi()
            power = sum((acb(ball(n * x / m)).exp_pi_i() * ball(weight) for x, weight in law.points), acb(0)) ** m
            total += size * (cosine * power.imag - sine * power.real)
        edge = level + way * (1 - 2 * self.alpha)
        beyond = (law.at_least if way == 1 else law.at_most)(averaged, edge, strict=True)
        return total + ball(Fraction(1, 2)) + way * (self.beta() + ball(beyond.exact()))


def _printed_lower_bound(series: _Series, law: FiniteLaw, m: int, epsilon: Fraction) -> Evidence:
    truth = law.deviation(m, epsilon).exact()
    bound, beta = series.bound(law, m, epsilon, -1, averaged=1), series.beta()
    holds = at_most(bound, ball(truth))
    values: dict[str, Any] = {"law": str(law), "m": m, "epsilon": epsilon}
    values |= {"lambda": series.lambda_, "alpha": series.alpha, "terms": series.terms, "beta": enclosed(beta)}
    values |= {"lower_bound": enclosed(bound), "probability": to_fraction(truth)}
    return Evidence("printed", "certified", "the lower bound is at most the probability", holds, values)


def theorem_5_1() -> Finding:
    fine, wide = _Series(Fraction(1, 100), Fraction(1, 100), 200), _Series(Fraction(1, 20), Fraction(1, 4), 100)

    def test(law: str, m: int, epsilon: Fraction, alpha: Fraction) -> Iterator[bool | None]:
        series = _Series(Fraction(1, 20), alpha, 40)
        strict, weak = (LAWS[law].deviation(m, epsilon, strict=strict).exact() for strict in (True, False))
        lower, upper = (series.bound(LAWS[law], m, epsilon, way, averaged=m) for way in (-1, 1))
        yield from (at_most(lower, ball(strict)), at_most(ball(weak), upper))

    epsilons, alphas = [Fraction(1, 20), Fraction(1, 4), Fraction(7, 8)], [Fraction(1, 20), Fraction(1, 4)]
    statement = "the bounds enclose both P(> ε) and P(≥ ε)"
    return Finding(
        repair=Repair("In the last term of each bound, read the sample mean for X. Keep 0 ≤ α_N ≤ 1/2.", slight=True),
        argument="Let g(x) = ½f(x + α) + ½ + β for the partial sum f. As f(1 − y) = f(y) and f has period 2, g ≥ 0 "
        "everywhere. So θ(x) ≤ g(x) + [x > 1 − 2α] for every x, and as f is odd, [x > 0] ≥ 1 − g(−x) − [x < 2α − 1]. "
        "Put x = mean − EX − ε and take expectations; independence gives the m-th powers.",
        evidence=[
            _printed_lower_bound(fine, FiniteLaw.bernoulli(Fraction(3, 4)), 2, Fraction(7, 8)),
            _printed_lower_bound(wide, FiniteLaw.bernoulli(Fraction(1, 10)), 50, Fraction(9, 10)),
            on_cases("repaired", statement, test, law=LAWS, m=(1, 2, 50), epsilon=epsilons, alpha=alphas),
        ],
    )


def _to_grid(value: Fraction, steps: int, up: bool) -> Fraction:
    return Fraction(math.ceil(value * steps) if up else math.floor(value * steps), steps)


def round_values(law: FiniteLaw, k: int, *, up: bool) -> FiniteLaw:
    """Lemma 5.1's μ⁺ or μ⁻: each value moves to the next multiple of 1/k."""
    return FiniteLaw.of((_to_grid(value, k, up), weight) for value, weight in law.points)


def round_weights(law: FiniteLaw, l: int, *, up: bool) -> FiniteLaw:  # noqa: E741 (the paper's name)
    """Lemma 5.2's μ⁺ or μ⁻: each P(X ≥ value) moves to the next multiple of 1/l."""
    tails = [_to_grid(1 - below, l, up) for below in accumulate(law.weights, initial=Fraction(0))]
    return FiniteLaw.of(zip(law.values, (this - following for this, following in pairwise(tails)), strict=True))


_Rounding: TypeAlias = Callable[..., FiniteLaw]

_HALF = Fraction(1, 2)
_CONSTANT = FiniteLaw.of([(_HALF, 1)])
_MOVES = (
    "X⁺ ≥ X and EX⁺ ≤ EX + 1/{0}, so the event for X⁺ implies the event for X. Likewise X⁻ ≤ X and "
    "EX⁻ ≥ EX − 1/{0}. One event inside another gives ≤ for their probabilities, and no more."
)


def _shortfall(law: FiniteLaw, m: int, epsilon: Fraction) -> Fraction:
    """P(EX − mean ≥ ε)."""
    return to_fraction(law.deviation(m, epsilon, below=True).exact())


def _chain(rounding: _Rounding, law: FiniteLaw, m: int, epsilon: Fraction, parts: int) -> tuple[Fraction, ...]:
    """The three probabilities of either lemma, from left to right."""
    step = Fraction(1, parts)
    left = _shortfall(rounding(law, parts, up=True), m, epsilon + step)
    return left, _shortfall(law, m, epsilon), _shortfall(rounding(law, parts, up=False), m, epsilon - step)


def _strict_and_weak(rounding: _Rounding, name: str) -> list[Evidence]:
    def test(law: str, m: int, epsilon: Fraction, parts: int) -> Iterator[bool]:
        left, middle, right = _chain(rounding, LAWS[law], m, epsilon, parts)
        yield left <= middle <= right

    m, parts = 2, 4
    left, middle, right = _chain(rounding, _CONSTANT, m, _HALF, parts)
    case = {"law": str(_CONSTANT), "m": m, "epsilon": _HALF, name: parts}
    values = {**case, "left": left, "middle": middle, "right": right}
    return [
        Evidence("printed", "exact", "both inequalities are strict", left < middle < right, values),
        on_cases("repaired", "both hold with ≤", test, law=LAWS, m=(1, 2, 5), epsilon=steps(8)[1:5], parts=(2, 5, 12)),
    ]


def lemma_5_1() -> Finding:
    k = 4
    cells = [(Fraction(i - 1, k), Fraction(i, k)) for i in range(k + 1)]
    total = sum(weight for low, high in cells for value, weight in _CONSTANT.points if low <= value <= high)
    values = {"law": str(_CONSTANT), "k": k, "total": total}
    return Finding(
        repair=Repair(
            "Take ((i − 1)/k, i/k] for μ⁺, as the proof does, and [i/k, (i + 1)/k) for μ⁻. Read ≤ for <.", True
        ),
        argument=_MOVES.format("k"),
        evidence=[
            Evidence("printed", "exact", "with closed cells, the masses of μ⁺ sum to 1", total == 1, values),
            *_strict_and_weak(round_values, "k"),
        ],
    )


def lemma_5_2() -> Finding:
    return Finding(
        repair=Repair("Read ≤ for each < in the conclusion.", slight=True),
        argument="The mean is the integral of P(X ≥ x) over [0, 1], which moves by less than 1/l. "
        + _MOVES.format("l"),
        evidence=_strict_and_weak(round_weights, "l"),
    )


def _bracket(m: int, epsilon: Fraction, parts: int) -> tuple[Fraction, Fraction]:
    low, high = grid_bracket(m, epsilon, Grid(parts, parts))
    return to_fraction(low), to_fraction(high)


def theorem_5_2() -> Finding:
    def test(m: int, epsilon: Fraction, parts: int) -> Iterator[bool]:
        lower, upper = _bracket(m, epsilon, parts)
        yield from (_shortfall(law, m, epsilon) <= upper for law in LAWS.values())
        if m == 1:
            yield lower <= 1 - epsilon <= upper

    # For m = 1, Markov's inequality for 1 − X bounds the probability by 1 − ε.
    law = FiniteLaw.bernoulli(_HALF)
    reached = _shortfall(law, 1, _HALF)
    at_half = {"m": 1, "epsilon": _HALF, "supremum": 1 - _HALF, "law": str(law), "probability": reached}
    lower, _ = _bracket(1, Fraction(1), 4)
    at_one = {"m": 1, "epsilon": 1, "k": 4, "l": 4, "supremum": 0, "lower_bound": lower}
    weak = "no tried law exceeds the upper bound, and for m = 1 the supremum 1 − ε lies between the bounds"
    return Finding(
        repair=Repair("Let δ be the supremum of the probability over all laws, and read ≥ and ≤ for > and <.", True),
        argument="A law on the grid is a law, which gives the lower bound. Rounding any law down by Lemma 5.1 and "
        "then Lemma 5.2 gives a law on the grid, and so the upper bound.",
        evidence=[
            Evidence(
                "printed", "exact", "there is a least δ: no law reaches the supremum", reached < 1 - _HALF, at_half
            ),
            Evidence("printed", "exact", "the supremum is strictly above the lower bound", lower < 0, at_one),
            on_cases("repaired", weak, test, m=(1, 2, 3), epsilon=steps(8)[1:-1], parts=(3, 6)),
        ],
    )
