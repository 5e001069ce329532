"""The chance that a limit misses, added up over every sample of a small law."""

from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod, sqrt

import pytest

from rigorous.intervals.estimate import LOWER, UPPER
from rigorous.intervals.mean import Method
from rigorous.metrics.catalogue import named
from rigorous.scores import Column, Scores

RISK = F(1, 5)
CELLS = [("1", "1"), ("1", "0"), ("0", "1"), ("0", "0")]
LAWS = [(1, 1, 1, 1), (8, 1, 0, 1), (1, 0, 3, 20), (5, 0, 0, 1), (0, 2, 1, 1), (3, 4, 1, 0), (1, 6, 6, 1)]


def metric_of(name, kind, outcomes, **facts):
    scores = Scores(columns={"": {None: Column(outcomes)}}, kind=kind, **facts)
    name, metric = named(name)
    return metric(name, scores, Method())


def samples(outcomes, m):
    return list(combinations_with_replacement(outcomes, m))


def chance(sample, law):
    total = sum(law.values())
    return factorial(len(sample)) * prod(F(law[x], total) ** n / factorial(n) for x, n in Counter(sample).items())


def limits(estimate):
    return estimate.limit(LOWER, RISK, 6).lower, estimate.limit(UPPER, RISK, 6).upper


def worst_miss(cases, true):
    """`cases` holds each sample's chance and limits."""
    return max(sum(p for p, (low, _) in cases if true < low), sum(p for p, (_, high) in cases if true > high))


def f1(tp, fn, fp):
    return F(2 * tp, 2 * tp + fn + fp)


@pytest.mark.parametrize(
    ("name", "true", "reached"),
    [
        ("precision", lambda tp, fn, fp, tn: F(tp, tp + fp), 0.05),
        ("recall", lambda tp, fn, fp, tn: F(tp, tp + fn), 0.05),
        ("f1", lambda tp, fn, fp, tn: f1(tp, fn, fp), 0.05),
        ("macro-f1", lambda tp, fn, fp, tn: (f1(tp, fn, fp) + f1(tn, fn, fp)) / 2, 0.005),
    ],
)
def test_labels(name, true, reached):
    metric = metric_of(name, "labels", CELLS)
    found = {sample: limits(metric.estimate([Column(list(sample))])) for sample in samples(CELLS, 8)}
    if name == "macro-f1":  # its claim is for a test set in which both classes occur
        found = {sample: own for sample, own in found.items() if len(set().union(*sample)) == 2}
    misses = []
    for weights in LAWS:
        law = dict(zip(CELLS, weights, strict=True))
        misses.append(worst_miss([(chance(sample, law), own) for sample, own in found.items()], true(*weights)))
    assert reached < max(misses) <= RISK


@pytest.mark.parametrize("sizes", [(1, 6), (3, 3, 3), (1, 2, 7), (0, 2, 5), (0, 0, 4)])
def test_an_average_of_groups_some_of_them_empty(sizes):
    metric, misses = metric_of("accuracy", "value", [0, 1], higher_is_better=True), []
    every = list(product(*(samples((0, 1), m) for m in sizes)))
    found = [limits(metric.estimate([Column(list(own)) for own in groups])) for groups in every]
    for rates in product((0, 3, 8, 10), repeat=len(sizes)):
        chances = [
            prod(chance(own, {1: k, 0: 10 - k}) for own, k in zip(groups, rates, strict=True)) for groups in every
        ]
        misses.append(worst_miss(list(zip(chances, found, strict=True)), F(sum(rates), 10 * len(sizes))))
    assert 0 < max(misses) <= RISK


@pytest.mark.parametrize("sizes", [(3, 3, 3, 3, 3), (1, 1, 2, 5, 9)])
def test_clusters_that_are_right_or_wrong_as_a_whole(sizes):
    metric, misses = metric_of("accuracy", "value", [0, 1], higher_is_better=True, cluster_column="passage"), []
    clusters = [str(place) for place, size in enumerate(sizes) for _ in range(size)]
    every = list(product((0, 1), repeat=len(sizes)))
    found = [limits(metric.estimate([Column([own[int(c)] for c in clusters], clusters=clusters)])) for own in every]
    for start, slope in product(range(1, 10), (0, F(1, 100))):
        rates = [F(start, 10) + slope * size for size in sizes]  # larger clusters may be easier
        chances = [prod(rate if x else 1 - rate for x, rate in zip(own, rates, strict=True)) for own in every]
        true = sum(rate * size for rate, size in zip(rates, sizes, strict=True)) / sum(sizes)
        misses.append(worst_miss(list(zip(chances, found, strict=True)), true))
    assert 0.005 < max(misses) <= RISK


@pytest.mark.parametrize("name", ["pass@2", "pass^2"])
def test_tries(name):
    outcomes, misses = [(right, 3) for right in range(4)], []
    metric = metric_of(name, "tries", outcomes)
    found = {sample: limits(metric.estimate([Column(list(sample))])) for sample in samples(outcomes, 6)}
    for skills in ((0, 1), (F(1, 2),), (F(1, 10), F(9, 10), 1), (F(1, 5),), (F(9, 10),)):
        law = {(c, 3): sum(chance((1,) * c + (0,) * (3 - c), {1: q, 0: 1 - q}) for q in skills) for c in range(4)}
        true = sum(1 - (1 - q) ** 2 if name == "pass@2" else q**2 for q in skills) / F(len(skills))
        misses.append(worst_miss([(chance(sample, law), own) for sample, own in found.items()], true))
    assert 0.05 < max(misses) <= RISK


@cache
def real_limits(name):
    outcomes = [(0, 0), (1, 2), (3, 0)]
    metric = metric_of(name, "reals", outcomes, span=(F(0), F(3)), has_range=True)
    return outcomes, {sample: limits(metric.estimate([Column(list(sample))])) for sample in samples(outcomes, 7)}


@pytest.mark.parametrize("weights", [(1, 1, 1), (4, 0, 1), (30, 5, 1), (0, 9, 2), (1, 0, 5)])
def test_errors_of_real_predictions(weights):
    _, near, far = (F(weight, sum(weights)) for weight in weights)
    for name, true in ("mae", near + 3 * far), ("rmse", F(sqrt(near + 9 * far))):
        outcomes, found = real_limits(name)
        law = dict(zip(outcomes, weights, strict=True))
        assert 0 < worst_miss([(chance(sample, law), own) for sample, own in found.items()], true) <= RISK
