"""Small lists of claims, built from the certificates of single results."""

from collections import Counter
from fractions import Fraction

import rigorous
from rigorous.certificates.lists import Item, Rejection, results_certificate

# On 40 examples, the first model errs least. Its errors are among the second's, and those among the third's.
ERRORS = {"best": 2, "good": 8, "poor": 30}
SCORES = {"low": ["0.1", "0.2", "0.2", "0.3"] * 4, "high": ["0.9", "0.7", "1", "0.8"] * 4}


def count_items(ranks, models=3):
    claims = [
        rigorous.error_bound(errors, 40, "0.05", models=models).certificate()["claim"] for errors in ERRORS.values()
    ]
    return [Item(name, claim, "all", own) for name, claim, own in zip(ERRORS, claims, ranks, strict=True)]


def paired_counts():
    """The p-values are 2⁻²⁸, 2⁻²² and 2⁻⁶. Holm's method rejects the last at 0.07/4, which 0.07/6 would not."""
    tests = [Rejection(0, 2, {-1: 28, 0: 12}), Rejection(1, 2, {-1: 22}), Rejection(0, 1, {-1: 6})]
    return results_certificate(count_items([(1, 1), (2, 2), (3, 3)]), Fraction("0.07"), rejections=tests)


def separate_counts():
    return results_certificate(count_items([(1, 2), (1, 2), (3, 3)]), Fraction("0.05"))


def scores(paired):
    claims = [
        rigorous.mean_bound(own, "0.1", loss="bounded", models=2).certificate()["claim"] for own in SCORES.values()
    ]
    items = [Item(name, claim, None, own) for name, claim, own in zip(SCORES, claims, [(2, 2), (1, 1)], strict=True)]
    differences = Counter(Fraction(a) - Fraction(b) for a, b in zip(*SCORES.values(), strict=True))
    return results_certificate(items, Fraction("0.1"), True, [Rejection(1, 0, differences)] if paired else None)
