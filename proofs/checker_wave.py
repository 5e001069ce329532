"""The bounds with which the independent checker encloses f_{λ,N}, and tests a band on a cell.

Notation: that of least_beta.py, with g = f_{λ,N}. n runs over 1, 3, ..., 2N + 1, and C(u) = Σ cos(πnu)/n². The unit is
h = 2^−B, for some B ≥ 64. "Rounded" means taken down to a multiple of h, which moves a number by less than h.

Statement
    (a) Start from 0, and for k = B, ..., 1 take x to 2 + (kx/(2k + 1), rounded). The result p is within 6h of π, and is
        not above it.
    (b) For |u| ≤ 1, let t be pu, rounded. Start from 1, and for k = B, ..., 1 take x to
        1 − (t²x/(2k(2k − 1)), rounded). The result c is within 30h of cos πu. And w = (4c², rounded) − 2 is within
        250h of 2 cos 2πu.
    (c) Let b_n = (1/n², rounded) + (w b_{n+2}, rounded) − b_{n+4}, with b_n = 0 past 2N + 1. Then (b_1 − b_3)c is
        within e(u) = (2N + 2 + 280 Σ |b_n|)h of C(u).
    (d) g(y) = 2(C(y − λ) − C(y + λ))/(π²λ). With p for π and the values of (c) for C, the error is at most
        (e(y − λ) + e(y + λ))/λ, for y in [0, ½].
    (e) For y in [0, ½] and 0 < d ≤ |y − λ|: |g″(y)| ≤ 1/(λd). Everywhere, |g″| ≤ min(4(N + 1)/λ, 16(N + 1)²).
    (f) If |g″| ≤ M on [a, b], then for a constant z, |g − z| is at most M(b − a)²/8 above its greater value at an end.
    (g) β is valid exactly if |g| ≤ 1 + 2β on [0, α] and |g − 1| ≤ 2β on [α, ½].

Argument
    (a) Euler's series π = 2 Σ k!/(2k + 1)!! says that π = x_1, where x_k = 2 + k x_{k+1}/(2k + 1) and 2 ≤ x_k ≤ 4. The
        start is too low by at most 4. A step at least halves the error, and lowers the value by less than h.
    (b) t is within 7h of πu, so t² < 10. Taylor's series says that cos t = x_1, where
        x_k = 1 − t² x_{k+1}/(2k(2k − 1)). For k ≥ 3 the factor is below 1/3, so x_k lies in [0, 1]. The start is off by
        at most 1, so x_3 is off by at most 3^(2−B) + 1.5h < 2h, x_2 by less than 3h, and x_1 by less than 16h. The
        cosine moves no faster than its argument. Lastly 2 cos 2πu = 4 cos² πu − 2, and
        4 · 30h · (2 + 30h) + h < 250h.
    (c) This is Clenshaw's recurrence, with an error of at most 2h + 250h |b_{n+2}| in each term 1/n².
        Putting c for the cosine adds at most 30h (|b_1| + |b_3|).
    (d) 2 sin(πnλ) sin(πny) = cos πn(y − λ) − cos πn(y + λ). Let E be the sum of the two e, which is at least 4h. As
        p > 3, the errors of C contribute at most 2E/(9λ). As |C| < 5/4 and 1/p² − 1/π² < h/2, that of p contributes at
        most 5h/(2λ), which is below 7E/(9λ).
    (e) g″ is a difference of two Dirichlet kernels, each at most 1/(4d). The rest is trapezoid_series (f).
    (f) As in least_beta (b), for g and for −g.
    (g) This is least_beta (a). At α itself, the second band lies inside the first.

Not checked by machine
    The two series, and the rounding errors of (a), (b) and (d), but for their constants. Coq proves the rest, in
    proofs/coq/Fourier: Evaluate.descend_error is (c) before c is put in, and Waves.partial_sum_by_cosines is the
    identity in (d). Curvature.bend_by_distance, bend_by_count and bend_by_square are (e), Curvature.stays_on_cell is
    (f), and Waves.covers_step_iff_bands is (g).

Used by
    rigorous/checker.py.
"""

from fractions import Fraction

from sympy import cos, exp, expand, sin, symbols

from rigorous.symbolic.checks import Check, Expression, Identity, Instances


def checks() -> list[Check]:
    n, t, a, b, w, first, second, before, now = symbols("n t a b w b1 b2 T0 T1", real=True)
    h = Fraction(1, 2**64)
    constants = {
        "x_3": (Fraction(1, 3**62) + 3 * h / 2, 2 * h),
        "x_2": (2 * h * 10 / 12 + h, 3 * h),
        "the cosine": (3 * h * 10 / 2 + h + 7 * h, 30 * h),
        "the factor": (4 * 30 * h * (2 + 30 * h) + h, 250 * h),
        "1/p²": (2 * 6 * h / 27, h / 2),
        "the error of p": (2 * Fraction(5, 2) * h / 2, 7 * 4 * h / 9),
    }

    def trigonometric(name: str, left: Expression, right: Expression) -> Identity:
        return Identity(name, expand(left.rewrite(exp)), expand(right.rewrite(exp)))

    telescoped = (a + w * first - second) * now - first * before - (first * (w * now - before) - second * now)
    return [
        trigonometric(
            "the cosines' recurrence", cos((n + 2) * t), (4 * cos(t) ** 2 - 2) * cos(n * t) - cos((n - 2) * t)
        ),
        Identity("Clenshaw's step telescopes", expand(telescoped), a * now),
        trigonometric("a product of sines", 2 * sin(a) * sin(b), cos(a - b) - cos(a + b)),
        Instances("the constants", [(name,) for name in constants], constants.__getitem__, equal=False),
    ]
