"""The ranks that models may have, from paired tests or from intervals (proofs/rank_ranges.py)."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from operator import sub
from typing import Protocol, TypeVar

from flint import fmpq

from .. import limits
from ..arithmetic.enclosure import Enclosure
from ..errors import LimitError
from ..gaffke.statistic import Values, upper_statistic

Key = TypeVar("Key")
Columns = Sequence[Sequence[fmpq]]  # each model's values on the same examples, in the same order
Range = tuple[int, int]  # the best rank and the worst


class PValue(Protocol):
    def compare(self, threshold: Fraction) -> int: ...


def holm(tests: Iterable[tuple[Key, PValue]], family: int, most: int, delta: Fraction) -> list[Key]:
    """What Holm's method rejects in a family of that size. At most `most` tests are given; the others have p = 1.

    Nothing is sorted: each round rejects every p ≤ δ/(the number not yet rejected).
    """
    rejected, waiting = [], []
    for key, p in tests:
        if p.compare(delta / (family - most + 1)) <= 0:
            if p.compare(delta / family) <= 0:
                rejected.append(key)
            else:
                waiting.append((key, p))
    while waiting:
        level, before, left = delta / (family - len(rejected)), len(rejected), []
        for key, p in waiting:
            if p.compare(level) <= 0:
                rejected.append(key)
            else:
                left.append((key, p))
        waiting = left if len(rejected) > before else []
    return rejected


def pair_count(groups: Sequence[Columns]) -> int:
    return sum(math.comb(len(columns), 2) for columns in groups)


def paired_ranks(
    groups: Sequence[Columns],
    width: Fraction,
    higher_is_better: bool,
    models: int,
    delta: Fraction,
    step: Callable[[], None] = lambda: None,
) -> list[list[Range]]:
    """For each group, each model's ranks. `models` counts those not shown too; `step` is called for each pair."""

    def tests() -> Iterator[tuple[tuple[int, int, int], PValue]]:
        for group, columns in enumerate(groups):
            totals, p_value = _tests_within(columns, width)
            for i, j in combinations(range(len(columns)), 2):
                if totals[i] != totals[j]:
                    lower, higher = (i, j) if totals[i] < totals[j] else (j, i)
                    winner, loser = (higher, lower) if higher_is_better else (lower, higher)
                    yield (group, winner, loser), p_value(lower, higher)
                step()

    rejected = holm(tests(), len(groups) * models * (models - 1), pair_count(groups), delta)
    wins = Counter((group, winner) for group, winner, _ in rejected)
    defeats = Counter((group, loser) for group, _, loser in rejected)
    return [
        [(1 + defeats[group, model], len(columns) - wins[group, model]) for model in range(len(columns))]
        for group, columns in enumerate(groups)
    ]


def _tests_within(columns: Columns, width: Fraction) -> tuple[list[int], Callable[[int, int], PValue]]:
    """Each column's total on a common scale, and the p-value of "the mean of column i is at least that of j"."""
    scale = 1
    for denominator in {int(value.q) for column in columns for value in column}:
        scale = math.lcm(scale, denominator)
        if scale.bit_length() > min(limits.MAX_SUM_BITS, 128 + limits.MAX_DISTINCT_BITS // sum(map(len, columns))):
            raise LimitError("the values have too long a common denominator to be ranked; round them")
    scaled = [[int(value.p) * (scale // int(value.q)) for value in column] for column in columns]
    totals, top, least = list(map(sum, scaled)), width * scale, min(map(min, scaled))
    if {value - least for value in set().union(*scaled)} <= {0, top}:
        masks = [int("".join("0" if value == least else "1" for value in column), 2) for column in scaled]

        @cache
        def of_counts(above: int, below: int) -> PValue:
            return upper_statistic(Values.of({1: above, -1: below}), 1, 0)

        return totals, lambda i, j: of_counts((masks[i] & ~masks[j]).bit_count(), (masks[j] & ~masks[i]).bit_count())
    return totals, lambda i, j: upper_statistic(
        Values.by_denominator({1: Counter(map(sub, scaled[i], scaled[j]))}), top, 0
    )


def interval_ranks(intervals: Sequence[tuple[Enclosure, Enclosure]], higher_is_better: bool) -> list[Range]:
    """One model is shown to be better than another where their intervals are apart."""
    lows, highs = sorted(low.lower for low, _ in intervals), sorted(high.upper for _, high in intervals)
    ranks = []
    for low, high in intervals:
        above, below = len(lows) - bisect_right(lows, high.upper), bisect_left(highs, low.lower)
        better, worse = (above, below) if higher_is_better else (below, above)
        ranks.append((1 + better, len(intervals) - worse))
    return ranks
