"""The infimum over p of the coverage of any rule, monotone or not.

A rule gives each count k an interval from L_k to U_k. It is closed, or open at U_k for every k. The coverage is
C(p) = P_S(p) for the set S of counts whose interval holds p, where P_S(p) = Σ_{k in S} b(k; m, p). A run is a
set of consecutive counts. The limits cut [A, B] into open pieces, and on each piece S is fixed.

Statement
    (a) If A < B, the infimum of C over [A, B] is the least of the minima of P_S over the closures of the pieces,
        and of C(B) if the intervals are open above. At a cut where counts only enter S, the limit from the left
        is the smaller; where they only leave, the limit from the right.
    (b) For the run from a to e − 1, P′ = m [b(a−1; m−1, p) − b(e−1; m−1, p)], and over any interval of p, P is
        least at an end. So P_S is at least the sum, over the runs of any subset of S, of their smaller end values.
    (c) Wider intervals do not lower the infimum, and neither does a smaller range. If L_k = 1 − U_{m−k} for every
        k and the intervals are closed, then C(p) = C(1 − p).
    (d) Let U_k solve F(k; m, U_k) = t for k < m, and U_m = 1. Let L_k = 1 − U_{m−k} with two sides, or 0 with one.
        These are Clopper and Pearson's limits. They rise with k, and C ≥ 1 − sides · t. With one side, or if
        t ≤ 2^−m, then C ≥ 1 − t; and this is the infimum if some U_k lies in [A, B), or with two sides some
        L_k in (A, B].
    (e) P′_S is the sum of the P′ in (b) over the runs of S, a polynomial with whole coefficients. On a closed
        interval, P_S is least at an end or at a root of it. It is not the zero polynomial if S has a gap.
    (f) For the limits of (d) with two sides, let j be the last count with U_j < p and e the first with L_e > p. If
        either is absent, 1 − C(p) ≤ t. Otherwise take u ≥ U_j and l ≤ L_e. Put α = m b(j; m−1, u)/t and
        β = m b(e−1; m−1, l)/t, or 0 if u = 1 or l = 0. Then
            1 − C(p) ≤ t (1 + exp(−min(α, β) · max(0, l − u))).
        Also 1 − C(p) ≥ F(k; m, p) + 1 − F(i−1; m, p) for any counts k and i with U_k < p < L_i.

Argument
    (a) An interval that holds a piece holds its left end, and if it is closed its right end too. So at a cut C is
        at least a limit from a neighbouring piece, but for B when the intervals are open above. P_S is continuous,
        and does not fall when S grows.
    (b) P = F(e−1) − F(a−1); apply binomial_facts (1). If both terms are present, the second over the first is a
        constant times (p/q)^(e−a), which rises. So P′ changes sign at most once, from + to −. With one term P is
        monotone. For a set with gaps, binomial_facts (3) bounds each term of P′ over an interval by its values at
        the ends and nearest to its mode, and the mean value theorem then bounds P_S from its value at the middle.
    (c) S grows at every p. The map p → 1 − p, X → m − X keeps the law and swaps the limits.
    (d) F rises with k and falls in p, so U_k rises. The counts with U_k < p are 0 to some j, or none, and their
        probability F(j; m, p) is below F(j; m, U_j) = t and tends to t as p falls to U_j. The counts with L_k > p
        are the mirror image. If t ≤ 2^−m then U_0 = 1 − t^(1/m) ≥ ½ ≥ L_m, so no p is missed on both sides.
    (e) At an inner minimum the derivative vanishes. Each b(j; m−1, p) occurs at most once, and they are linearly
        independent, as they vanish to different orders at 0.
    (f) As in (d), 1 − C(p) = F(j; m, p) + G(p), where G(p) = 1 − F(e−1; m, p), and each is at most t. This gives the
        last claim too, as k ≤ j and e ≤ i; and the bound if l ≤ u. Let u < l. F(j; m, x) is the integral from x to 1
        of f = m b(j; m−1, ·), which is log-concave. So f(x + y)/f(x) does not rise with x, and nor does its integral
        over y > 0, which is F/f. Hence for x ≥ u, −F′/F ≥ f(u)/F(u) ≥ α, and F(x) ≤ t exp(−α(x − u)). Likewise
        G(x) ≤ t exp(−β(l − x)) for x ≤ l. The sum of these bounds is convex, so on [u, l] it is greatest at an end.
        For p < u, G(p) ≤ G(u) and F ≤ t; likewise for p > l.

Not checked by machine
    The reasoning about pieces and sets, and the integrations in (f). The tests compare the search with the
    definition in rationals.

Used by
    rigorous/coverage/worst.py, coverage_search.py, coverage_roots.py, coverage_gaps.py and rules.py.
"""

from fractions import Fraction

from sympy import diff, log, symbols

from rigorous.symbolic.checks import Check, Identity, Instances

from ._binomial import kernel, lower


def _smaller_end_and_middle(a: int, e: int, m: int, start: int) -> tuple[Fraction, Fraction]:
    left, middle, right = (
        lower(e - 1, m, Fraction(start + step, 8)) - lower(a - 1, m, Fraction(start + step, 8)) for step in range(3)
    )
    return min(left, right), middle


def checks() -> list[Check]:
    a, gap, m, p = symbols("a gap m p", positive=True)
    quotient = kernel(a - 1 + gap, m - 1, p) / kernel(a - 1, m - 1, p)
    run = sum(kernel(a + i, m, p) for i in range(2))
    return [
        Identity(
            "derivative of a run",
            diff(run, p) / kernel(a, m, p),
            m * (kernel(a - 1, m - 1, p) - kernel(a + 1, m - 1, p)) / kernel(a, m, p),
        ),
        Identity("the quotient of the two terms rises", diff(quotient, p) / quotient, gap / (p * (1 - p))),
        Identity("a mass is log-concave in p", diff(log(kernel(a, m, p)), p, 2), -a / p**2 - (m - a) / (1 - p) ** 2),
        Instances(
            "a run is least at an end",
            [(a, e, 5, start) for a in range(6) for e in range(a + 1, 7) for start in range(7)],
            _smaller_end_and_middle,
            equal=False,
        ),
    ]
