"""Limits on the metrics that reduce to a count or to a mean.

The examples are i.i.d. unless it is said otherwise, and each limit has the risk t. "Gaffke's limits" are those of
gaffke_inequality; on 0-1 values they are Clopper and Pearson's.

Statement
    (a) Rates. Let A ⊆ B be events of one example with P(B) > 0. Given that n examples are in B, limits for a binomial
        count out of n hold for P(A | B); for n = 0 take 0 and 1. So do limits that hold at every n at once. This gives
        precision, recall, and J = P(positive in truth and by prediction | in either).
    (b) Rising functions. If f rises and a limit on θ holds, then f of it is a limit on f(θ). The true F1, which is
        2 TP/(2 TP + FP + FN) in chances, is 2J/(1 + J). The true RMSE is the root of the mean squared error, and with
        the truth and the prediction in a range of width R, the absolute error lies in [0, R] and its square in [0, R²].
    (c) Sums. For any weights wᵢ, take the limit of θᵢ on the side of the sign of wᵢ, at the risk t/n. Their weighted
        sum is a limit on Σ wᵢθᵢ, however the n terms depend on each other. This gives differences through separate
        intervals, averages over groups, and macro-F1 over C classes. If the classes are taken to be those that occur,
        then the chance that all C occur and the limit misses is at most t.
    (d) Tries. Let an example have n ≥ k tries, i.i.d. given the example with a chance q of being right, and let n not
        depend on their results. With c right, C(c, k)/C(n, k) has the mean qᵏ, and 1 − C(n − c, k)/C(n, k) has the mean
        1 − (1 − q)ᵏ. Both lie in [0, 1], so limits on their means hold for pass^k and pass@k.
    (e) Groups and classes. Condition on every example's group, and on its true label if the figure is an average over
        classes. The values stay independent, and those of one part have one law. Give each of the n values of a part
        of weight w the weight w/n. Then best_bet gives limits on Σ w · (the part's mean), with any empty part as
        unknown; with two parts, so does splits. The same is true of the differences between two models, as an
        example's part is the same for both. This needs each example to lie in one group. If every group has every
        example, the examples' means over the groups are i.i.d. instead; in any other case, use (c).
    (f) Clusters. Let the clusters be i.i.d., and condition on their sizes. Give a cluster's mean value the weight
        (its size)/(the part's size). The observed weighted mean is the mean over the examples, and its expectation θ
        is the mean to be expected on a fresh test set with these sizes; best_bet gives limits on θ. Clusters of one
        size are i.i.d., so where a part has only one size, Gaffke's limits on their means hold for θ.

Argument
    (a) Given which examples are in B, those are i.i.d. with the law given B. The bound does not depend on the
        condition, so it holds without it. In the order in which they come, the examples in B are an i.i.d. sequence
        with that law, and the limits that hold at every n are about that sequence.
    (b) J = TP/(TP + FP + FN), so 2J/(1 + J) = 2 TP/(2 TP + FP + FN); its slope is 2/(1 + J)².
    (c) The union bound. When all C classes occur, the limit is the one that C classes fixed in advance would give.
    (d) C(c, k) counts the sets of k tries that are all right, and each set is so with the chance qᵏ. Likewise for the
        sets that are all wrong. Then take the mean over the examples.
    (e), (f) Conditioning on a function of each unit leaves the units independent, and those with one value of it
        i.i.d. Which method is used depends on the condition alone.

Not checked by machine
    The conditioning and the unions. The tests add up every sample of small cases.

Used by
    rigorous/metrics/ and rigorous/intervals/combined.py.
"""

from fractions import Fraction
from math import comb

from sympy import diff, symbols

from rigorous.symbolic.checks import Check, Identity, Instances

from ._binomial import mass


def _mean_share(n: int, k: int, q: Fraction) -> Fraction:
    return sum((mass(c, n, q) * Fraction(comb(c, k), comb(n, k)) for c in range(n + 1)), Fraction(0))


def checks() -> list[Check]:
    hits, misses, share = symbols("hits misses share", positive=True)
    jaccard = hits / (hits + misses)
    tries = [(n, k, Fraction(q, 7)) for n in range(1, 7) for k in range(1, n + 1) for q in range(1, 7)]
    return [
        Identity("F1 is a function of J", 2 * jaccard / (1 + jaccard), 2 * hits / (2 * hits + misses)),
        Identity("that function rises", diff(2 * share / (1 + share), share), 2 / (1 + share) ** 2),
        Instances("the share of right sets is unbiased", tries, lambda n, k, q: (_mean_share(n, k, q), q**k)),
    ]
