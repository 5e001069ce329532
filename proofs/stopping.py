"""Limits that allow a test to stop early.

Statement
    (a) Planned looks. If limits miss with probability at most δ/K at each of K sizes fixed in advance, then with
        probability at least 1 − δ they miss at none, and so not at the one where the test stops.
    (b) Any time. Let x₁, x₂, … in [0, 1] be i.i.d. with mean μ, and fix 0 < t < 1. For j = 0, …, 63 put
        λⱼ = 8/(8 + 2ʲ) and sⱼ = (7/8)ʲ/8, and let Mₙ(r) = Σⱼ sⱼ Πᵢ (1 + λⱼ(xᵢ/r − 1)), over the first n values. Let Rₙ
        be the greatest r > 0 with Mₙ(r) ≥ 1/t, or else 0. The probability that Rₙ > μ for some n is at most t.
        Upper limits come from 1 − xᵢ, and any other range is scaled to [0, 1].
    (c) Mₙ(r) < 1 from the mean of the values on. Unless they are all 0, Mₙ falls strictly as r rises, and grows without
        bound as r falls to 0. So the sign of Rₙ − r is that of Mₙ(r) − 1/t, for every r > 0, and Rₙ falls with t.
    (d) Rₙ does not fall as a value rises. Sharing a value between two others as in (e) of proofs/best_bet.py does not
        raise it, so (b) still holds, however the two are chosen at each n.

Argument
    (a) The union bound.
    (b) If μ = 0, every value is 0 and so is Rₙ. Otherwise each factor at r = μ is positive, has mean 1, and is
        independent of those before it. So Mₙ(μ) is a positive martingale, with M₀ = 1 − (7/8)⁶⁴ < 1. Stop it at the
        first n with Mₙ(μ) ≥ 1/t, or at N. Its mean is still M₀, so by Markov's inequality it reaches 1/t by step N
        with probability at most t. Let N grow. (This is Ville's inequality.) By (c), Rₙ > μ gives Mₙ(μ) ≥ 1/t.
    (c) Each product is at most exp(λⱼ Σ (xᵢ/r − 1)). Each factor is at least 1 − λⱼ > 0, and falls with r if xᵢ > 0.
    (d) Each factor rises with xᵢ, and its logarithm is concave in xᵢ.

Not checked by machine
    The stopping of the martingale in (b). The tests add up every path on small cases.

Used by
    rigorous/intervals/anytime.py, rigorous/intervals/mean.py and rigorous/intervals/published.py.
"""

from sympy import Rational, diff, symbols

from rigorous.symbolic.checks import Check, Identity


def checks() -> list[Check]:
    bet, p, a, b, x, r = symbols("bet p a b x r", positive=True)
    factor, mean = 1 + bet * (x / r - 1), (1 - p) * a + p * b
    expected = ((1 - p) * factor.subs(x, a) + p * factor.subs(x, b)).subs(r, mean)
    return [
        Identity("the shares", sum(Rational(7, 8) ** j / 8 for j in range(64)), 1 - Rational(7, 8) ** 64),
        Identity("a factor has mean 1 at the true mean", expected, Rational(1)),
        Identity("a factor falls with r", diff(factor, r), -bet * x / r**2),
        Identity("a factor rises with its value", diff(factor, x), bet / r),
    ]
