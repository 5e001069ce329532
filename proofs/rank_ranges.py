"""Limits for every cell of a table of models and groups, and the ranks that each model may have.

N models are fixed in advance; a table may show any of them. The examples are i.i.d., or i.i.d. within each of several
data sets. A group is a data set, or the examples with one value of some attribute, and G groups occur. μ(i, g) is the
true mean of model i given the group g. A rank is a place in any order of a group's shown models by μ, so that tied
models may take each other's places. The values are losses; for scores, reverse the order.

Statement
    (a) If an example's group is the same for all models, Gaffke's limits at t = δ/(2NG) hold for all cells at once,
        with probability at least 1 − δ.
    (b) If it depends on the model, as a predicted label does, the same is true with t = δ/(2NGᵢ) for model i, where Gᵢ
        is the number of groups that occur for that model.
    (c) Let H hypotheses have p-values with P(p ≤ t) ≤ t for each true one. Start with r = 0; reject every p that is at
        most δ/(H − r), let r be the number rejected, and repeat until r stays. With probability at least 1 − δ no true
        hypothesis is rejected. This stays so if some p are replaced by greater ones, chosen in any way, as when floats
        skip a test that looks hopeless. The rejections are those of Holm's method, which takes the p in rising
        order while the k-th is at most δ/(H − k + 1).
        If at most n of the p are below 1, none above δ/(H − n + 1) is rejected.
    (d) Let "i is shown better than j" imply μ(i, g) < μ(j, g). Then among n models, every rank of i lies in
        [1 + the number shown better than i, n − the number shown worse].
    (e) In case (a), apply (c) to the H = GN(N − 1) hypotheses μ(i, g) ≥ μ(j, g). Take as p the K⁺(0) of
        paired_difference within the group if i has the smaller observed mean, and else 1. Then the ranges of (d) all
        hold with probability at least 1 − δ. They and the limits hold together with at least 1 − 2δ.
    (f) If instead i is shown better when its upper limit is below j's lower limit, the ranges hold whenever the limits
        do. This needs no pairing, and stays true if the limits are widened.
    (g) If some columns are ranked as in (f), and the risks of their limits total s, use δ − s in (e) for the others.
        Then all the ranges hold at once with probability at least 1 − δ.

Argument
    (a) Condition on every example's group. That fixes G and the groups' sizes, and leaves the examples of a group
        i.i.d. with the law given that group. Each of 2NG limits misses with probability at most t, by
        gaffke_inequality (c). The bound does not depend on the condition, so it holds without it. If an example can
        have values in several groups, G must be fixed in advance: then condition for each group on its members alone.
    (b) For model i, condition on its own groups alone: its 2Gᵢ limits miss with probability at most δ/N. Add over i.
        The number of groups of all models would not do, since another model's predictions tell of this one's errors.
    (c) Let h > 0 hypotheses be true. In the first round that rejects one of them, r ≤ H − h, so its p is at most δ/h,
        and so was that p before any replacement. This has probability at most h · δ/h. If Holm's method rejects k,
        then while r < k the (r + 1)-th p is at most δ/(H − r), so r rises. And while r ≤ k, no p after the k-th is at
        most δ/(H − r) ≤ δ/(H − k). The last claim holds as the levels are below 1, so that k ≤ n.
    (d) Those shown better stand before i in every such order, and those shown worse after it.
    (e) Condition as in (a). K⁺(0) is a p-value by gaffke_inequality (a). The last claim is a union of two events.
    (f) μ(i, g) ≤ i's upper limit < j's lower limit ≤ μ(j, g).
    (g) The union bound.

Not checked by machine
    The conditioning and the unions. The finite checks are of the two forms of Holm's method, and of (d).

Used by
    rigorous/intervals/ranks.py and rigorous/questions/results.py.
"""

from fractions import Fraction
from itertools import combinations_with_replacement, permutations, product

from rigorous.symbolic.checks import Check, Instances

_DELTA = Fraction(1, 2)


def _in_rounds(ps: tuple[Fraction, ...]) -> int:
    rejected = 0
    while rejected < len(ps) and (now := sum(p <= _DELTA / (len(ps) - rejected) for p in ps)) > rejected:
        rejected = now
    return rejected


def _in_order(ps: tuple[Fraction, ...]) -> int:
    return next((k for k, p in enumerate(sorted(ps)) if p > _DELTA / (len(ps) - k)), len(ps))


def _places(means: tuple[int, ...]) -> list[int]:
    orders = (order for order in permutations(range(len(means))) if [means[i] for i in order] == sorted(means))
    return [order.index(0) + 1 for order in orders]


def checks() -> list[Check]:
    families = list(combinations_with_replacement([Fraction(1, n) for n in (1, 2, 3, 4, 6, 7, 8, 9)], 4))
    means = list(product(range(3), repeat=4))
    return [
        Instances("rounds reject what Holm's order does", families, lambda *ps: (_in_rounds(ps), _in_order(ps))),
        Instances("the best rank", means, lambda *mu: (min(_places(mu)), 1 + sum(other < mu[0] for other in mu))),
        Instances("the worst rank", means, lambda *mu: (max(_places(mu)), 4 - sum(other > mu[0] for other in mu))),
    ]
