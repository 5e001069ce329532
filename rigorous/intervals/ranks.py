"""The ranks that models may have, from paired tests or from intervals (proofs/rank_ranges.py).

The paired tests are corrected by the method of Holm (1979).
"""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ..arithmetic.enclosure import Enclosure
from .budget import Budget
from .estimate import Estimate

Key = TypeVar("Key")
Range: TypeAlias = tuple[int, int]  # the best rank and the worst
Test: TypeAlias = Callable[[Fraction], bool]  # whether it rejects at this risk; if so, it does at every greater one


@dataclass(frozen=True)
class Contest:
    """The models of one group: their observed values, and `difference(i, j)` for the true value of i less that of j."""

    observed: Sequence[Fraction]
    difference: Callable[[int, int], Estimate]
    higher_is_better: bool


class Win(NamedTuple):
    """One model is shown to be better than another. `evidence` is what the caller chose to keep of their difference."""

    contest: int
    winner: int
    loser: int
    evidence: Any


def holm(tests: Iterable[tuple[Key, Test]], family: int, most: int, delta: Fraction) -> list[Key]:
    """What Holm's method rejects in a family of that size. At most `most` tests are given; the others have p = 1.

    Nothing is sorted: each round rejects every p ≤ δ/(the number not yet rejected).
    """

    def risk_after(rejections: int) -> Fraction:
        return Budget(delta, sides=1).among(family - rejections).risk

    rejected, waiting = [], []
    loosest, strictest = risk_after(most - 1), risk_after(0)
    for key, rejects in tests:
        if rejects(loosest):
            if rejects(strictest):
                rejected.append(key)
            else:
                waiting.append((key, rejects))
    while waiting:
        risk, before, left = risk_after(len(rejected)), len(rejected), []
        for key, rejects in waiting:
            if rejects(risk):
                rejected.append(key)
            else:
                left.append((key, rejects))
        waiting = left if len(rejected) > before else []
    return rejected


def pair_count(contests: Sequence[Contest]) -> int:
    return sum(math.comb(len(contest.observed), 2) for contest in contests)


def paired_wins(
    contests: Sequence[Contest], models: int, delta: Fraction, keep: Callable[[Estimate], Any], step: Callable[[], None]
) -> list[Win]:
    """All hold at once with confidence 1 − δ. `models` counts those not shown too; `step` follows each pair."""

    def tests() -> Iterator[tuple[Win, Test]]:
        for number, contest in enumerate(contests):
            observed = contest.observed
            for i, j in combinations(range(len(observed)), 2):
                if observed[i] != observed[j]:
                    lower, higher = (i, j) if observed[i] < observed[j] else (j, i)
                    winner, loser = (higher, lower) if contest.higher_is_better else (lower, higher)
                    difference = contest.difference(lower, higher)
                    yield Win(number, winner, loser, keep(difference)), difference.test(Fraction(0))
                step()

    pairs = pair_count(contests)
    return holm(tests(), len(contests) * models * (models - 1), pairs, delta) if pairs else []


def ranks_from(wins: Sequence[Win], contests: Sequence[Contest]) -> list[list[Range]]:
    """For each contest, each model's ranks."""
    won = Counter((win.contest, win.winner) for win in wins)
    lost = Counter((win.contest, win.loser) for win in wins)
    sizes = [len(contest.observed) for contest in contests]
    return [[(1 + lost[c, model], size - won[c, model]) for model in range(size)] for c, size in enumerate(sizes)]


def interval_ranks(intervals: Sequence[tuple[Enclosure, Enclosure]], higher_is_better: bool) -> list[Range]:
    """One model is shown to be better than another where their intervals are apart."""
    lows, highs = sorted(low.lower for low, _ in intervals), sorted(high.upper for _, high in intervals)
    ranks = []
    for low, high in intervals:
        above, below = len(lows) - bisect_right(lows, high.upper), bisect_left(highs, low.lower)
        better, worse = (above, below) if higher_is_better else (below, above)
        ranks.append((1 + better, len(intervals) - worse))
    return ranks
