"""The power of the exact McNemar test.

Two models disagree on an example with probability R > 0, and their true errors differ by D, with 0 ≤ D ≤ R. Of m
examples they disagree on N ~ Bin(m, R). Given N = n, the better one is wrong on Bin(n, θ) of these, where
θ = (1 − D/R)/2. For 0 < t < 1 let kₙ ≥ −1 be the greatest k with F(k; n, ½) ≤ t. The test names the better model if
that count is at most kₙ. Put g(n) = F(kₙ; n, θ), so that the power is Π(m) = E g(N).

Statement
    (a) kₙ ≤ kₙ₊₁ ≤ kₙ + 1, and kₙ < n.
    (b) F(k; n + 1, p) = F(k; n, p) − p b(k; n, p).
    (c) Π does not fall as D rises, and is at most t at D = 0.
    (d) For every m′ ≤ m, Π(m′) ≤ E F(k_N + 1; N, θ), with N ~ Bin(m, R).
    (e) Let aᵢ = Σ b(n; m, R) g(n + i) over a window of n, outside which N falls with probability o. Let
        s ≥ max(0, aᵢ − aᵢ₋₁) for 1 ≤ i ≤ I. Then a₀ ≤ Π(m) ≤ a₀ + o, and for every 0 ≤ j′ ≤ j,
            Π(m + j′) ≤ a₀ + o + s j R + P(Bin(j, R) > I).

Argument
    (a) One more trial adds 0 or 1 to a count. So F(kₙ; n + 1, ½) ≤ F(kₙ; n, ½) ≤ t, and
        F(kₙ + 2; n + 1, ½) ≥ F(kₙ + 1; n, ½) > t. And F(n; n, ½) = 1.
    (b) The count leaves the set only if it stood at k and the new trial adds 1.
    (c) θ falls as D rises, and by binomial_facts (1) F does not rise with θ. At D = 0, g ≤ t.
    (d) On n tosses of a coin let φₙ be 1 if the count is at most kₙ, a constant in [0, 1) if it is kₙ + 1, and 0 above,
        with the constant such that E φₙ = t for a fair coin. Let G(n) = E φₙ for the coin θ, so that
        g(n) ≤ G(n) ≤ F(kₙ + 1; n, θ). For θ ≤ ½, the ratio L of an outcome's probability under θ to that under ½ does
        not rise with the count. With λ its value at the count kₙ₊₁ + 1, (φₙ₊₁ − ψ)(L − λ) ≥ 0 for any ψ in [0, 1] on
        n + 1 tosses. Take ψ = φₙ on the first n, and the mean under ½: G(n + 1) − G(n) ≥ λ (t − t) = 0. (This is Neyman
        and Pearson's argument.) So G rises, and since more examples give no fewer disagreements, so does E G(N) with m.
    (e) With J ~ Bin(j′, R) independent of N, Π(m + j′) = E g(N + J) ≤ o + E a_J, as 0 ≤ g ≤ 1. If J ≤ I then
        a_J ≤ a₀ + s J, and otherwise a_J ≤ 1. E J ≤ jR, and P(J > I) does not fall as j′ rises.

Not checked by machine
    The couplings, and the inequalities between means. The finite checks are of (a), (b) and (d).

Used by
    rigorous/plans/power.py.
"""

from fractions import Fraction

from rigorous.symbolic.checks import Check, Instances

from ._binomial import lower, mass

_LEVEL, _HALF = Fraction(1, 10), Fraction(1, 2)


def _cutoff(n: int) -> int:
    return max(k for k in range(-1, n) if lower(k, n, _HALF) <= _LEVEL)


def _power(m: int, theta: Fraction, slack: int) -> Fraction:
    return sum((mass(n, m, Fraction(4, 5)) * lower(_cutoff(n) + slack, n, theta) for n in range(m + 1)), Fraction(0))


def checks() -> list[Check]:
    sizes, third = [(n,) for n in range(20)], Fraction(1, 3)
    counts = [(k, n) for n in range(6) for k in range(n + 1)]
    pairs = [(small, m, theta) for m in range(10) for small in range(m + 1) for theta in (Fraction(0), third)]
    return [
        Instances("the cutoff does not fall", sizes, lambda n: (_cutoff(n), _cutoff(n + 1)), equal=False),
        Instances("it rises by at most 1", sizes, lambda n: (_cutoff(n + 1), _cutoff(n) + 1), equal=False),
        Instances(
            "one more trial",
            counts,
            lambda k, n: (lower(k, n + 1, third), lower(k, n, third) - third * mass(k, n, third)),
        ),
        Instances(
            "the bound on smaller sizes",
            pairs,
            lambda small, m, theta: (_power(small, theta, 0), _power(m, theta, 1)),
            equal=False,
        ),
    ]
