"""Theorem 5.1, with its correction terms about the sample mean.

Let Y be the mean of m i.i.d. copies of X, and φ the characteristic function of X. Let β be valid for g = f_{λ,N} and α,
as in least_beta.py. With n = 2k + 1, let S±(t) be the sum over 0 ≤ k ≤ N of a± Im φ(πn/m)^m + b± Re φ(πn/m)^m, where
a± and b± are the paper's, with t in place of ε.

Statement
    For X in [0, 1] and every real t:
    (a) P(Y ≥ t) ≤ S⁺(t) + ½ + β + P(Y > t + 1 − 2α).
    (b) P(Y > t) ≥ S⁻(t) + ½ − β − P(Y < t − 1 + 2α).
    The theorem is the case t = EX + ε. If t is only known to lie in an interval, (a) is taken at its lower end and (b)
    at its upper end. The last terms may be replaced by anything greater.

Argument
    By least_beta (a), θ(x) ≤ ½ g(x + α) + ½ + β + [x > 1 − 2α] for every real x. Put x = Y − t and take expectations,
    with E exp(iπnY) = φ(πn/m)^m by independence. That is (a), and (b) is its mirror image, as g is odd.

Not checked by machine
    For a law that is not finite: taking expectations, and the product rule for independent variables. For finite laws
    Coq proves (a) and (b), as Fourier.Bracket.theorem_5_1_repaired.

Used by
    rigorous/laws/theorem_5_1.py.
"""

from itertools import product

from sympy import I, Rational, exp, expand, pi, sin, symbols

from rigorous.symbolic.checks import Check, Expression, Identity


def checks() -> list[Check]:
    x, alpha, beta, c, n, s, a, b, p, q = symbols("x alpha beta c n s a b p q", real=True)
    half, points = Rational(1, 2), [(a, p), (b, q)]

    def g(y: Expression) -> Expression:
        return c * sin(expand(pi * n * y))

    pairs = sum(w * w2 * exp(I * s * (v + v2) / 2) for (v, w), (v2, w2) in product(points, repeat=2))
    single = sum(w * exp(I * s * v / 2) for v, w in points)
    return [
        Identity("the lower envelope", 1 - (g(-x + alpha) / 2 + half + beta), g(x - alpha) / 2 + half - beta),
        Identity("the mean of two copies", expand(pairs), expand(single**2)),
    ]
