"""The size of a demonstration test, with one risk or two.

Statement
    Let 0 < P < 1, 0 < δ < 1 and K ≥ 0. A test passes when it has at most K errors.
    (a) The sizes m with F(K; m, P) ≤ δ are those from some least m(K) > K on, and m(K) does not fall as K rises.
    (b) At those sizes, and at no other, every model with true error p ≥ P passes with probability at most δ.
        Likewise every model with p ≤ Q passes with probability at least F(K; m, Q).
    Let Q < P and 0 < W < 1. Call (K, m) a plan if F(K; m, P) ≤ δ and F(K; m, Q) ≥ W. Let K(m) be the least K with
    F(K; m, Q) ≥ W.
    (c) If every plan has a size of at least n, every plan has one of at least m(K(n)).
    (d) Start from n = 1, and replace n by m(K(n)) until K(n) stays the same. Then (K(n), n) is a plan, and no plan is
        smaller.
    (e) For one K, the sizes of the plans form an interval. At one m, a plan exists only if the greatest K with
        F(K; m, P) ≤ δ is one.
    All of this holds with the tail of finite_lot.py for F, up to m = N, if NP and NQ are whole and K < NP.

Argument
    (a) F(K; m, P) is 1 for m ≤ K. By binomial_facts (2) it does not rise with m, and it rises with K. It tends to 0, as
        each of its K + 1 terms is a polynomial in m times (1 − P)^m.
    (b) The probability of passing is F(K; m, p), which by binomial_facts (1) does not rise with p.
    (c) For a plan with m ≥ n, F(K; n, Q) ≥ F(K; m, Q) ≥ W, so K ≥ K(n). Then m ≥ m(K) ≥ m(K(n)).
    (d) At the end n = m(K(n)), which gives the first risk, and K(n) gives the second. By (c), no plan is smaller.
        The end comes: n does not fall, and by (c) it stays at or below the size of any plan. One exists by the law of
        large numbers, or in a finite lot at m = N.
    (e) One condition holds from some m on, and the other up to some m. F rises with K.

Not checked by machine
    The limit in (a), and the induction in (d). For one binomial plan, `check --coq` needs neither: see
    `decide_plan_sound` in coq/Checkers/Plans.v.

Used by
    rigorous/plans/demonstration.py and rigorous/checker.py.
"""

from fractions import Fraction

from rigorous.symbolic.checks import Check, Instances

from ._binomial import lower


def checks() -> list[Check]:
    cases = [(k, m, Fraction(2, 7)) for k in range(3) for m in range(1, 8)]
    return [
        Instances("falls with m", cases, lambda k, m, p: (lower(k, m + 1, p), lower(k, m, p)), equal=False),
        Instances("falls with p", cases, lambda k, m, p: (lower(k, m, 2 * p), lower(k, m, p)), equal=False),
    ]
