"""Gaffke's statistic from its transform: Poisson summation, residues and power sums, each with its remainder.

Let a₁, …, a_n be reals, of which at least one is positive and one negative. Let S = Σ aᵢEᵢ for independent standard
exponentials, K = P(S ≥ 0) and M(s) = Π (1 − aᵢs)⁻¹. Then M(s) = E exp(sS) for 0 ≤ Re s < 1/max a. S has no atom, so
1 − K is the K of the entries −aᵢ, and either list may be used. The argument is model-derived.

Statement
    (a) Let 0 < c < c′ < 1/max a, L > 0 and s_k = c + 2πik/L. Then K ≤ M(c′), and
            0 ≤ (1/L) Σ_k M(s_k)/s_k − K ≤ 1/(exp(cL) − 1) + M(c′)/(exp((c′ − c)L) − 1),
        where k runs over all integers. The terms for k and −k are conjugate.
    (b) Let N ≥ 2 and ν = log|M(s_(N−1))/M(s_N)| / log(N/(N − 1)) > 0. The terms with |k| > N add at most
        |M(s_N)|/(πν) to that sum, in modulus.
    (c) For an entry a > 0 that occurs r times, let R(a) be the sum of the first r Taylor coefficients in v of
        Π (1 − b(1 − v)/a)⁻¹, over the entries b ≠ a. Such a factor is a/(a − b) · exp Σ_(j≥1) (vb/(b − a))^j/j.
        Then K = Σ R(a), over the distinct positive entries. If 0 < l < max a and no entry equals l, then the sum over
        the entries above l alone is within |M(1/l)|/2 of K.
    (d) Let a block of n′ entries be b + ρuᵢ with |uᵢ| ≤ 1, let p_j = Σ uᵢ^j, and let z = ρs/(1 − bs) have
        |z| ≤ q ≤ 1/4. The block's part of M(s) is (1 − bs)^−n′ exp(Σ_(1≤j≤J) p_j z^j/j + e), with |e| ≤ 2n′q^(J+1).
        For s = (1 − v)/a as in (c), q = 5|ρ|/(3|a − b|) serves on the disc |v| ≤ 1/g, where
        g = 4 max(1, |b/(a − b)|), and then the j-th Taylor coefficient of e is at most 2n′q^(J+1) g^j in modulus.
    (e) Let |u| ≤ 1, w ≥ 1, U = ⌊2^B u⌋, P₀ = 2^B w and P_j = ⌊P_(j−1) U/2^B⌋. Then |P_j − 2^B w u^j| ≤ 2jw.
    (f) If the entries that are not 0 are a > 0, r times, and −b < 0, r′ times, K = F(r − 1; r + r′ − 1, b/(a + b)).
        So on 0-1 data Gaffke's limits are Clopper and Pearson's.
    (g) Let 1/max a < γ < c < γ′, with no entry in [1/γ′, 1/γ]. Then K is the sum of R(a) over the entries above 1/γ,
        plus (1/L) Σ_k M(s_k)/s_k, to within |M(γ)|/(2 exp((c − γ)L) − 2) + |M(γ′)|/(2 exp((γ′ − c)L) − 2).
        (b) holds for this c too.

Argument
    (a) Markov's inequality gives P(S ≥ x) ≤ M(c′) exp(−c′x). So f(x) = exp(cx) P(S ≥ x) is continuous and falls
        exponentially in both directions. By Fubini's theorem, for Re s = c,
            ∫ exp(sx) P(S ≥ x) dx = E ∫_(x≤S) exp(sx) dx = M(s)/s.
        Hence G(x) = Σ_j f(x + jL) is continuous with period L, and its Fourier coefficients are the M(s_k)/(L s_k).
        They are O(k⁻³), so the Fourier series converges to G everywhere. At x = 0 the term j = 0 of G is K. The others
        are not negative. For j < 0 they are at most exp(cjL), and for j > 0 at most M(c′) exp(−(c′ − c)jL).
    (b) log|M(c + iy)| = −½ Σ log((1 − aᵢc)² + aᵢ² exp(2u)) with u = log y, and each term is concave in u. Beyond two
        points a concave function lies below their secant, so |M(s_k)| ≤ |M(s_N)| (k/N)^−ν for k > N. As
        |s_k| ≥ 2πk/L, the terms add at most (1/π) Σ_(k>N) |M(s_k)|/k ≤ (|M(s_N)|/π) ∫_N^∞ (x/N)^−ν dx/x.
    (c) The transform of f is integrable, so K = f(0) = (1/2πi) ∫ M(s)/s ds, upwards on Re s = c. The integrand is
        rational and O(|s|⁻³). Move the line to Re s = γ = 1/l. It passes the poles 1/a with a > l, and each adds minus
        its residue. With s = (1 − v)/a we have 1 − as = v and ds/s = −dv/(1 − v). So minus the residue is the
        coefficient of v^(r−1) in the other factors' product over 1 − v, which is R(a).
        On the new line each |1 − aᵢs| is at least |1 − aᵢγ|. For the greatest entry 0 < γ − 1/a < γ, and so
            |1 − aγ|/|1 − as| = (γ − 1/a)/|γ − 1/a + iy| ≤ γ/|γ + iy|,
        since x/|x + iy| rises with x > 0. What is left is at most (|M(γ)|/2π) ∫ γ dy/(γ² + y²) = |M(γ)|/2.
        This tends to 0 as γ → ∞, which gives the sum over all positive entries.
    (d) 1 − (b + ρu)s = (1 − bs)(1 − uz), and −log(1 − uz) = Σ (uz)^j/j. The terms past J total at most
        q^(J+1)/(1 − q) for each entry. For s = (1 − v)/a, z = ρ(1 − v)/(a − b + bv). On the disc |1 − v| ≤ 5/4 and
        |a − b + bv| ≥ 3|a − b|/4. So e is analytic there, and Cauchy's estimate bounds its coefficients.
    (e) |U| ≤ 2^B. A step multiplies the error by |U|/2^B ≤ 1. It adds at most w by using U for 2^B u, and at most 1
        by rounding.
    (f) In the race of gaffke_inequality (1), each step removes a positive entry with chance b/(a + b), and otherwise
        a negative one. The negative ones run out first exactly when at most r − 1 of r + r′ − 1 steps remove a positive
        one. For k ones among m values and the mean μ, r = k + 1, r′ = m − k and b/(a + b) = μ.
    (g) Let r(x) = (1/2πi) ∫ M(s) exp(−sx)/s ds on Re s = c. By (c), r(0) is K less those residues. No pole lies
        between the lines γ and γ′, so either gives the same r, and as in (c) |r(x)| ≤ |M(γ)| exp(−γx)/2, and likewise
        for γ′. So exp(cx) r(x) is continuous, falls exponentially in both directions, and has the transform M(s)/s.
        Sum it as in (a), with γ for j < 0 and γ′ for j > 0. The argument of (b) did not use c < 1/max a.

    A limit is enclosed by the signs of K − t at two numbers, by gaffke_inequality (b). The search that proposes those
    numbers, and the choice of c, c′, L, N, l and J, need no proof.

Not checked by machine
    Markov's inequality, Fubini's theorem, Fourier inversion, that a continuous function with an absolutely convergent
    Fourier series is its sum, the residue theorem, Cauchy's estimate, and the inductions in (e) and (f).

Used by
    rigorous/gaffke/inversion.py (a to c, g), rigorous/gaffke/transform.py (c to e) and
    rigorous/gaffke/statistic.py (a, f).
"""

from sympy import diff, exp, integrate, log, oo, pi, sqrt, symbols

from rigorous.symbolic.checks import AtMost, Check, Expression, Identity


def checks() -> list[Check]:
    a, b, c, d, x, y, nu, n, rho = symbols("a b c d x y nu n rho", positive=True)
    s, u, v = symbols("s u v", real=True)
    z = rho * s / (1 - b * s)

    def geometric(start: Expression) -> Expression:
        return exp(-c * (start - 1)) / (exp(c) - 1)

    return [
        Identity("the aliases telescope", geometric(n) - geometric(n + 1), exp(-c * n)),
        AtMost("log |M| is concave in log y", diff(-log(d + a * exp(2 * u)) / 2, u, 2).factor(), 0),
        Identity("the integral past the last node", diff(-((x / n) ** -nu) / nu, x), (x / n) ** -nu / x),
        Identity("ds/s at a pole", diff((1 - v) / a, v) / ((1 - v) / a), -1 / (1 - v)),
        Identity("a factor at a pole", 1 / (1 - b * (1 - v) / a), a / (a - b) / (1 - v * b / (b - a))),
        Identity("one entry of each sign gives the race", 1 / (1 + b / a), a / (a + b)),
        AtMost("x/|x + iy| rises", -diff(x / sqrt(x**2 + y**2), x).factor(), 0),
        Identity("the far line", integrate(c / (c**2 + y**2), (y, -oo, oo)) / (2 * pi), (c / 2) / c),
        Identity("a factor of a block", 1 - (b + rho * u) * s, (1 - b * s) * (1 - u * z)),
        Identity("z at a pole", z.subs(s, (1 - v) / a), rho * (1 - v) / (a - b + b * v)),
    ]
