"""The Fourier series of f_λ, and how far a partial sum is from it.

Let 0 < λ ≤ ½. f_λ is the paper's function with −x/λ − 1/λ as its first piece, continued with period 2. Write n for
2k + 1, c_n = 4 sin(πnλ)/(π²λn²), f_{λ,N} for the sum of c_n sin(πnx) over 0 ≤ k ≤ N, and R = f_λ − f_{λ,N}.

Statement
    (a) f_λ(x) is the sum of all c_n sin(πnx). With the first piece as printed, it is not.
    (b) ½ f_{λ,N}(x − ε ± α) is the sum of a± sin(πnx) + b± cos(πnx), with the paper's a± and b±.
    (c) |R| ≤ 1/(π²λ(N + 1)) everywhere.
    (d) For y in [0, ½] with d = |y − λ| > 0: |R(y)| ≤ 4/(π²λ(2N + 3)² sin πd).
    (e) If also y > λ: |R(y)| ≤ 4/(π(2N + 3) sin πd).
    (f) |f″_{λ,N}| ≤ min(4(N + 1)/λ, 4π(N + 1)²).
    (g) R(λ) does not rise with N. It is at least 1 − 4λ(N + 1). With n₀ = 2N + 3, it is also at least
        (2/(π²λ)) (1/(2n₀) − 1/(n₀² sin 2πλ)), where for λ = ½ the last term is left out.

Argument
    (a) Integrating the pieces gives these coefficients. The printed pieces have mean 1, and the series has mean 0.
    (b) By the addition formula.
    (c) 1/n² ≤ 1/(4k) − 1/(4(k + 1)), and the sum of that over k > N is 1/(4(N + 1)).
    (d) 2 sin(πnλ) sin(πny) = cos πn(y − λ) − cos πn(y + λ). The sums of cos πnu, and of sin πnu, over consecutive odd n
        telescope, and so are at most 1/|sin πu| in size. By Abel's inequality, the sum of cos(πnu)/n² over k > N is at
        most 1/((2N + 3)² |sin πu|). And sin π(y + λ) ≥ sin πd, by the addition formula.
    (e) c_n sin(πny) is the mean of 4 sin(πnu)/(πn) over u in [y − λ, y + λ]. There sin πu ≥ sin πd, since the sine is
        concave. Apply Abel's inequality with the weights 1/n to each finite sum, then take the mean, then the limit.
    (f) The second derivative is at most (4/λ) Σ |sin πnλ|. Each sine is at most 1, and at most πnλ; and Σ n = (N + 1)².
    (g) f_λ(λ) = 1, and each term c_n sin(πnλ) = 4 sin²(πnλ)/(π²λn²) lies in [0, 4λ]. It is (2/(π²λ)) (1 − cos 2πnλ)/n².
        The sum of 1/n² over k > N is at least half the integral from n₀. The cosines are bounded as in (d), with
        u = 2λ; for λ = ½ each is −1.

Not checked by machine
    The arguments for (d), (e) and (g) beyond their algebra, and the second bound in (f). Coq proves the others, in
    proofs/coq/Fourier: on [−1, 1], (a) is Series.f_lambda_repaired and f_lambda_is_false, by another argument, and (c)
    is Series.partial_sum_near_trapezoid. (b) is Bracket.shifted_wave. (f) is Curvature.bend_by_count and, with 16 for
    4π, bend_by_square.

Used by
    rigorous/laws/trapezoid.py and rigorous/laws/envelope.py.
"""

from sympy import cos, exp, expand, expand_trig, integrate, pi, sin, summation, symbols

from rigorous.symbolic import fourier
from rigorous.symbolic.checks import AtMost, Check, Expression, Identity


def checks() -> list[Check]:
    k, last = symbols("k N", integer=True, positive=True)
    a, b, u = symbols("a b u", positive=True)
    excess = fourier.sine_coefficient(1, printed=True) - fourier.printed_sine_coefficient().subs(fourier.k, 0)

    def trigonometric(name: str, left: Expression, right: Expression) -> Identity:
        return Identity(name, expand(left.rewrite(exp)), expand(right.rewrite(exp)))

    return [
        *fourier.series_checks(),
        Identity("the printed pieces have mean 1", fourier.constant_term(printed=True), 1),
        Identity("their first sine is off", excess, 2 * (cos(pi * fourier.lambda_) - 1) / (pi * fourier.lambda_)),
        *fourier.coefficient_checks(),
        AtMost("the squares telescope", 1 / (2 * k + 1) ** 2, 1 / (4 * k) - 1 / (4 * (k + 1))),
        trigonometric("a product of sines", 2 * sin(a) * sin(b), cos(a - b) - cos(a + b)),
        trigonometric("the cosines telescope", 2 * sin(u) * cos(a), sin(a + u) - sin(a - u)),
        trigonometric("the sines telescope", 2 * sin(u) * sin(a), cos(a - u) - cos(a + u)),
        Identity("the mean of a sine", expand_trig(integrate(sin(u), (u, a - b, a + b))), 2 * sin(a) * sin(b)),
        trigonometric("the square of a sine", 2 * sin(a) ** 2, 1 - cos(2 * a)),
        Identity("the sum of the odd numbers", summation(2 * k + 1, (k, 0, last)), (last + 1) ** 2),
    ]
