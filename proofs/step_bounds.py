"""The step h(k + 1) − h(k), without cancellation, and bounds on it for a whole block of k.

Notation as in worst_case.py. Let 0 ≤ k and k + 1 < m − c. Put s = k + c, d = m − s and π = d/(m + 1), the pivot.
The lower tail has offset t = 1 and weight W(v) = c − 1 + v. The upper tail, present if k + w ≤ m, has offset
t = w and weight W(v) = w − c − v.

Statement
    (a) h(k+1) − h(k) = (m + 1)/(s d) · Σ b(k + t; m, s/m) · I_t, summed over the tails, where
            I_t = ∫₀¹ W(v) (π − v) ω(v) dv,     ω(v) = (1 + v/s)^(k+t−1) (1 − v/d)^(m−k−t−1).
    (b) ω′/ω = (t − 1 − c − v)/(s + v) + (t + 1 − c − v)/(d − v). For first ≤ k < last, s + v lies in
        [first + c, last + c]. If ω′/ω lies in [σ₁, σ₂] on the block, then exp(σ₁v) ≤ ω(v) ≤ exp(σ₂v).
    (c) With N₀, N₁, N₂ the integrals of (1 − v)² ω, v(1 − v) ω and v² ω over [0, 1],
            I_t = W(0) (π N₀ − (1 − π) N₁) + W(1) (π N₁ − (1 − π) N₂).
        For ω = exp(σv) they are M(1, 4, σ)/3, M(2, 4, σ)/6 and M(3, 4, σ)/3, with M Kummer's function.
        So N₀ = Σ 2σⁿ/(n + 3)!, whose terms from n = J on total at most 4|σ|^J/(J + 3)! in modulus if |σ| ≤ 1.
        With B = (σN₀ + 1)/2, N₁ = B − N₀ and N₂ = (σ − 2)B + 1 + N₀.
        If σ ≠ 0 they are also (2e^σ − 2 − 2σ − σ²)/σ³, ((σ − 2)e^σ + σ + 2)/σ³ and ((σ² − 2σ + 2)e^σ − 2)/σ³.
    (d) With two sides only, where w ≥ 2c. Let w ≥ 2 and A = (w − 1)((w + 2)/2 − c), and for k ≤ m − w let
        ρ(k) = b(k + w; m, s/m)/b(k + 1; m, s/m). Then A ≥ 0, and log ρ(k) + A/s does not rise with k. So for
        k₁ ≤ k ≤ k₂ ≤ m − w, with L = A (1/s₁ − 1/s₂),
            log ρ(k₂) − L ≤ log ρ(k) ≤ log ρ(k₁) + L.
    (e) On the block, h(k) − h(first) ≤ (last − first)(m + 1)/((first + c)(m − last − c)) · Σ max(0, sup I_t).

Argument
    (a) Fix 1 ≤ j ≤ m and let y(x) = b(j; m, x/m). By binomial_facts (1), F(j−1; m, x/m) has derivative
        −j y(x)/x in x. So F(j; m, (s+1)/m) − F(j−1; m, s/m) = y(s + 1) − ∫₀¹ j y(s + v)/(s + v) dv.
        Write y(s + 1) as the integral of (v y(s + v))′, and put x = s + v. The integrand becomes
            y(x) [1 + v (j/x − (m − j)/(m − x)) − j/x] = y(x) (x − j)(m + 1)(π − v)/(x (m − x)),
        and y(x)/(x(m − x)) = y(s) ω(v)/(s d) for j = k + t. The lower tail's step is this with j = k + 1.
        The upper tail is 1 − F(k + w − 1), so its step is minus this with j = k + w. If k + w > m the upper
        tail is empty at k and at k + 1.
    (b) Differentiate log ω, and integrate the bounds from ω(0) = 1.
    (c) W(v) = W(0)(1 − v) + W(1) v and π − v = π(1 − v) − (1 − π) v. Each N rises with ω, so it lies between
        its values for σ₁ and σ₂. Expanding exp(σv) gives Kummer's series term by term. For a quadratic y,
        (y/σ − y′/σ² + y″/σ³) exp(σv) has derivative y exp(σv), which gives the closed forms. They give N₁ and
        N₂ from N₀, and so does continuity at σ = 0. For |σ| ≤ 1 each term of the series is under half the one before.
    (d) ρ = Π_{i=2..w} (1 + (c + 1 − i)/d)/(1 + (i − c)/s). Let φ(x) = x − log(1 + x); φ(y/z) does not rise
        with z > max(0, −y), for either sign of y. Summing the linear parts,
            log ρ + A/s = Σ φ((i − c)/s) + (w − 1)(c − w/2)/d − Σ φ((c + 1 − i)/d).
        As k rises, s rises and d falls. Since w ≥ 2c, none of the three parts rises, and A ≥ 0.
        (With one side w = m + 1, which can be below 2c. There is then no upper tail, and no use for ρ.)
    (e) A mass is at most 1. Add the steps.

Not checked by machine
    Integrating the identities and inequalities between integrands, and the sums over i and over the steps.

Used by
    rigorous/holdout/steps.py and peak.py.
"""

from fractions import Fraction

from sympy import Poly, Rational, diff, exp, factorial, gamma, log, rf, summation, symbols

from rigorous.symbolic.checks import AtMost, Check, Expression, Identity, Instances

from ._binomial import both_tails, mass


def _step_both_ways(k: int, w: int, m: int, c: Fraction) -> tuple[Fraction, Fraction]:
    v = symbols("v")
    s, d = Rational(k + c), Rational(m - k - c)
    total = Rational(0)
    for t, weight in [(1, s - k - 1 + v)] + ([(w, w - s + k - v)] if k + w < m else []):
        omega = (1 + v / s) ** (k + t - 1) * (1 - v / d) ** (m - k - t - 1)
        integral = Poly(weight * (d / (m + 1) - v) * omega, v).integrate().eval(1)
        total += Rational(mass(k + t, m, (k + c) / m)) * integral
    formula = (m + 1) / (s * d) * total
    return both_tails(k + 1, w, m, c) - both_tails(k, w, m, c), Fraction(formula.p, formula.q)


def _moment(quadratic: Expression, v: Expression, sigma: Expression) -> Expression:
    primitive = (quadratic / sigma - diff(quadratic, v) / sigma**2 + diff(quadratic, v, 2) / sigma**3) * exp(sigma * v)
    return primitive.subs(v, 1) - primitive.subs(v, 0)


def checks() -> list[Check]:
    k, m, c, t, v, j, z, w0, w1, pivot = symbols("k m c t v j z w0 w1 pivot", positive=True)
    n, i, w = symbols("n i w", positive=True, integer=True)
    y = symbols("y", real=True)
    s = k + c
    x, d = s + v, m - s
    log_omega = (k + t - 1) * log(1 + v / s) + (m - k - t - 1) * log(1 - v / d)
    start = _moment((1 - v) ** 2, v, y)
    # The case k + w = m is left out here, since ω is then no polynomial.
    steps = [(k, w, 7, Fraction(a, 3)) for a, w in ((1, 8), (2, 2), (4, 3), (7, 5)) for k in range(4) if k + w != 7]
    return [
        Identity(
            "the integrand factors",
            1 + v * (j / x - (m - j) / (m - x)) - j / x,
            (x - j) * (m + 1) * (d / (m + 1) - v) / (x * (m - x)),
        ),
        Instances("the step formula", steps, _step_both_ways),
        Identity("slope of log ω", diff(log_omega, v), (t - 1 - c - v) / (s + v) + (t + 1 - c - v) / (d - v)),
        Identity(
            "Bernstein form",
            (w0 + (w1 - w0) * v) * (pivot - v),
            w0 * (pivot * (1 - v) ** 2 - (1 - pivot) * v * (1 - v)) + w1 * (pivot * v * (1 - v) - (1 - pivot) * v**2),
        ),
        *(
            Identity(
                f"term n of Kummer's series for N{a}",
                gamma(n + a + 1) * factorial(2 - a) / gamma(n + 4),
                rf(a + 1, n) / rf(4, n) / divisor,
            )
            for a, divisor in enumerate((3, 6, 3))
        ),
        Identity("closed form of N0", _moment((1 - v) ** 2, v, y), (2 * exp(y) - 2 - 2 * y - y**2) / y**3),
        Identity("closed form of N1", _moment(v * (1 - v), v, y), ((y - 2) * exp(y) + y + 2) / y**3),
        Identity("closed form of N2", _moment(v**2, v, y), ((y**2 - 2 * y + 2) * exp(y) - 2) / y**3),
        Identity("N1 from N0", _moment(v * (1 - v), v, y), (y * start + 1) / 2 - start),
        Identity("N2 from N0", _moment(v**2, v, y), (y - 2) * (y * start + 1) / 2 + 1 + start),
        Identity(
            "one factor of ρ",
            (m - k - i + 1) / (k + i) * s / d,
            (1 + (c + 1 - i) / d) / (1 + (i - c) / s),
        ),
        Identity("slope of φ(y/z)", diff(y / z - log(1 + y / z), z), -(y**2) / (z**2 * (z + y))),
        Identity("linear part below", summation(i - c, (i, 2, w)), (w - 1) * ((w + 2) / 2 - c)),
        Identity("linear part above", summation(c + 1 - i, (i, 2, w)), (w - 1) * (c - w / 2)),
        AtMost("A ≥ 0 when w = 2c + z", 0, (2 * c + z + 2) / 2 - c),
    ]
