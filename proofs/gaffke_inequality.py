"""Gaffke's inequality, and the coverage of his limits on a bounded mean.

The theorem was first proved by N. Vlassis and P. S. Thomas, "An Exact Distribution-Free Test for Means of Nonnegative
Random Variables", arXiv:2607.08415. From their argument, in its Lean form at github.com/pengzhang91/Feige, come the
reduction to two-point laws, the order in which these are taken, the ratio θ and the identity (3). The rest is
model-derived: an induction on the race (2) replaces log-concavity, a potential (4) their random chain, and a supporting
line (6) their mixture. Coq checks it, in proofs/coq/Gaffke.

Notation: for a list S of reals, K(S) = P(Σ S_i E_i ≥ 0), with independent standard exponentials E_i. K(s, Y) is K of
the list Y with s added. The letters a, b, c, d and e are positive. For a sample x of values that cannot pass B, the
statistic is K_μ(x) = K(B − μ, x₁ − μ, …, x_m − μ), and the upper limit U is the supremum of the μ ≤ B with K_μ(x) > t.

Statement
    Let X₁, …, X_m be independent and at most B, with a mean of at least μ, and let 0 ≤ t < 1.
    (a) P(K_μ(X) ≤ t) ≤ t. In Coq: Inequality.gaffke.
    (b) K rises with each entry. For ν < B, U ≤ ν exactly when K_ν(x) ≤ t, and U ≥ ν exactly when K_ν(x) ≥ t.
        In Coq: Race.K_rises and Coverage.upper_limit_crossing.
    (c) P(U < μ) ≤ t. If each X_i has the mean μ exactly, and is also at least A, the lower limit is the mirror image,
        and both together miss with probability at most 2t. In Coq: Coverage.coverage.
    (d) For any event, some finite laws on the same values and with the same means make it at least as likely. So a
        bound for finite laws holds for all laws, and stays strict. In Coq, for a Borel event:
        AllLaws.Lifting.lifting. AllLaws/Limits.v has (a) and (c) for all laws.

Argument
    (1) Exponentials have no memory, so K obeys the race recursion: zeros are ignored, K is 1 if no entry is negative,
    K is 0 if some entry is negative and none positive, and for s and u of any sign
        (s − u) K(s, u, Y) = s K(s, Y) − u K(u, Y).
    (2) By induction on it, K(−b, Y) ≤ K(Y) ≤ K(a, Y). The same holds for the ratio θ with
    K(S) = θ(S) K(c, S) + (1 − θ(S)) K(−d, S).
    (3) An identity compares what K loses when an entry a ≥ c turns negative, with and without an entry −d.
    (4) So a potential, at first min(K, t), still bounds the chance of K ≤ t after one more two-point variable is
    averaged out.
    (5) Taking two-point laws in the order of their positive values gives (a) for them.
    (6) A supporting line takes that to finite laws, one variable at a time.

    (7) All laws. For f with values in [0, 1], let E f be the inner integral of f(X): the greatest mean of a Borel
    g ≤ f. It is not negative, monotone and concave. And E f is at most the mean of f under some finite law on the
    values of X with the mean of X, because the mean of the point (X, g(X)) lies in the convex hull of its values.
    Otherwise a line through that mean would have the hull on one side; the point would almost surely lie on the line;
    and within the line the same argument puts it almost surely at its mean. By Fubini's theorem the probability of a
    Borel event is the nested inner integral. Replace the outermost law by a finite one, move that finite sum inside by
    concavity, and go on with the next. This is (d), and with (6) it gives (a).

    (b) By (1) and (2), K_ν is continuous, and falls strictly with ν ≤ B where it is below 1.
    (c) U < μ implies K_μ(X) ≤ t.

Not checked by machine
    Coq takes the recursion of (1) as the definition of K. That it is the probability named above stays on paper;
    (a) to (d) do not need it.

Used by
    proofs/gaffke_reduction.py, and Gaffke's limits on a mean.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from sympy import expand, numer, symbols, together

from rigorous.symbolic.checks import Check, Identity, Instances


@cache
def race(above: tuple[Any, ...], below: tuple[Any, ...]) -> Any:
    """K, from the sizes of the positive and of the negative entries."""
    if not above or not below:
        return 0 if below else 1
    return (above[0] * race(above, below[1:]) + below[0] * race(above[1:], below)) / (above[0] + below[0])


def chance_to_win(entries: Iterable[Fraction]) -> Fraction:
    """K."""
    entries = list(entries)
    return Fraction(race(tuple(s for s in entries if s > 0), tuple(-s for s in entries if s < 0)))


def _partial_fractions(*entries: Fraction) -> tuple[Fraction, Fraction]:
    """For distinct entries, the probability comes from the partial fractions of the moment generating function."""
    terms = (math.prod((s / (s - u) for u in entries if u != s), start=Fraction(1)) for s in entries if s > 0)
    return chance_to_win(entries), sum(terms, Fraction(0))


def _worst_level(m: int, *values: Fraction) -> tuple[Fraction, Fraction]:
    """The greatest P(K ≤ t)/t under the uniform law on the values, and 1."""
    mean = sum(values, Fraction(0)) / len(values)
    levels = sorted(chance_to_win(x - mean for x in (Fraction(1), *xs)) for xs in product(values, repeat=m))
    return max(Fraction(rank, len(levels)) / t for rank, t in enumerate(levels, 1) if t < 1), Fraction(1)


def checks() -> list[Check]:
    a, b, c, d, e, y = symbols("a b c d e y", positive=True)

    def k(*entries: Any) -> Any:
        """K with these entries added to the list (e, −y)."""
        return race(
            tuple(s for s in (*entries, e) if s.is_positive), tuple(-s for s in (*entries, -y) if s.is_negative)
        )

    alone = dict(zip((a, -b, c, -d), symbols("K_a K_b K_c K_d"), strict=True))

    def both(s: Any, u: Any) -> Any:
        return (s * alone[s] - u * alone[u]) / (s - u)

    def width(s: Any) -> Any:
        return both(c, s) - both(-d, s)

    def theta(s: Any) -> Any:
        return (alone[s] - both(-d, s)) / width(s)

    transfer = (c + d) * (1 - theta(-b)) * (both(-d, a) - both(-d, -b)) - c * (alone[a] - alone[-b])
    laws = [(m, *(Fraction(x, 10) for x in xs)) for m in (1, 2, 3, 4) for xs in ((0, 3, 10), (1, 2, 9), (-20, 5, 6, 8))]
    lists = [tuple(map(Fraction, entries)) for entries in ((1, -3), (3, -1, 2, -4), (5, -1, 2, -7, -3, 4))]
    differences = {
        "(1) for two positive entries": (a - c) * k(a, c) - a * k(a) + c * k(c),
        "(1) for two negative entries": (d - b) * k(-b, -d) - d * k(-d) + b * k(-b),
        "(3) follows from (1)": transfer - (a - c) * width(a) * (theta(a) - theta(-b)),
    }
    return [
        Instances("the recursion gives the probability", lists, _partial_fractions),
        *(Identity(name, expand(numer(together(difference))), 0) for name, difference in differences.items()),
        Instances("the inequality at every level, for small laws", laws, _worst_level, equal=False),
    ]
