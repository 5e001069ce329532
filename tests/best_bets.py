"""Claims of the kind best-bet, and their meaning in plain fractions."""

import random
from fractions import Fraction
from math import prod

from rigorous.certificates.intervals import certificate_of
from rigorous.intervals.betting import WeightedMean
from rigorous.intervals.budget import Budget
from rigorous.intervals.estimate import Interval
from rigorous.intervals.sample import Sample

# Staking all on two successes gives (4/3)², which is 1/δ. No decimal or binary number can settle that.
TIE = {
    "kind": "best-bet",
    "loss": "bounded",
    "models": 1,
    "sides": 1,
    "delta": "9/16",
    "range": ["0", "1"],
    "weights": ["1/2"],
    "values": ["1"],
    "counts": [2],
    "cap": "1/2",
    "bets": ["1", "0"],
    "low": "3/4",
    "high": "1",
}


def groups(sizes, accuracy=0.7):
    parts = [(Fraction(1, len(sizes) * n), Sample.of_count(int(accuracy * n), n)) for n in sizes]
    return WeightedMean(parts, sum(sizes))


def clusters(count, bottom=0):
    rng, span = random.Random(count), (Fraction(bottom), Fraction(1))
    sizes = [rng.randint(1, 200) for _ in range(count)]
    m = sum(sizes)
    return WeightedMean([(Fraction(n, m), Sample({rng.randint(bottom * n, n): 1}, n, span)) for n in sizes], m)


def claim_of(estimate, digits=12, **budget):
    delta = Fraction(1, 20)
    return certificate_of(Interval.of(estimate, Budget(delta, **budget), digits).claims, delta)["claim"]


def moved_inward(claim, name, by=Fraction(1, 10**11)):
    return claim | {name: str(Fraction(claim[name]) + (by if name == "low" else -by))}


def is_shown(claim):
    """As in proofs/best_bet.py (b), on values that are scaled to [0, 1]."""
    (bottom, top), h = map(Fraction, claim["range"]), Fraction(claim["cap"])
    listed = zip(claim["weights"], claim["values"], claim["counts"], strict=True)
    rows = [(Fraction(c), (Fraction(x) - bottom) / (top - bottom)) for c, x, n in listed for _ in range(n)]
    low, high = ((Fraction(claim[name]) - bottom) / (top - bottom) for name in ("low", "high"))
    stakes, t = [min(1, c / h) for c, _ in rows], Fraction(claim["delta"]) / claim["models"] / claim["sides"]

    def wins(bet, xs, limit):
        r = limit / (h * sum(stakes))
        return r <= 0 or prod(1 + bet * u * (x / r - 1) for u, x in zip(stakes, xs, strict=True)) >= 1 / t

    bets, xs = [*map(Fraction, claim["bets"])], [x for _, x in rows]
    in_order = sum(c for c, _ in rows) <= 1 and min(xs) >= 0 and max(xs) <= 1 and max(bets) <= 1
    sides = claim["sides"] == 2 or low <= 0 or high >= 1
    return in_order and sides and wins(bets[0], xs, low) and wins(bets[1], [1 - x for x in xs], 1 - high)
