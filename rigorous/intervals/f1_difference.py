"""Limits on the difference of two models' F1 scores on one test set (proofs/f1_difference.py).

With the truth y and the predictions a and b, the difference is the ratio E[(2y − f)(a − b)] / E[y + (a + b)/2], where f
is the average of the two scores. The test of Gaffke (2005) is inverted for that ratio, at every f that is plausible.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import product

from ..arithmetic.balls import ball, estimate
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import guarded_precision
from ..arithmetic.search import Probe, first_true
from ..binomial.inverse import lower_limit, upper_limit
from ..gaffke.statistic import Statistic, Values, upper_statistic
from .ceilings import Ceiling
from .estimate import Estimate
from .mean import enclose

_GRID = 128  # f is taken among the multiples of 1/128
_FOR_THE_RATIO = Fraction(9, 10)  # of the risk; the rest is for the four limits that confine f
_CELLS = list(product((False, True), repeat=3))


class F1Difference(Estimate):
    """F1 of A less F1 of B. `cells` counts the examples by whether the truth, A and B are positive, in that order.

    An F1 score with no positives at all, true or predicted, is 0.
    """

    def __init__(self, cells: Mapping[tuple[bool, bool, bool], int]) -> None:
        self._cells = {cell: count for cell, count in cells.items() if count}
        self._tallies = [_tally(self._cells, model) for model in (1, 2)]
        first, second = (_f1(Fraction(hits, max(1, trials))) for hits, trials in self._tallies)
        self.m, self.centre, self.method = sum(cells.values()), first - second, "ratio"
        self.span = (Fraction(-1), Fraction(1))

    def limit(self, side: int, risk: Fraction, digits: int) -> Enclosure:
        ceiling = partial(self._ceiling, side, self._averages(risk), _FOR_THE_RATIO * risk)
        return enclose(ceiling, Fraction(0), Fraction(side), digits)

    def reach(self, side: int, value: Fraction, risk: Fraction) -> int:
        return self._beyond(side, self._averages(risk), _FOR_THE_RATIO * risk, side * value)

    def _averages(self, risk: Fraction) -> list[Fraction]:
        """The plausible f. The outermost come first, since one of them nearly always sets the limit."""
        each = (1 - _FOR_THE_RATIO) * risk / 4
        low = sum(_f1(Fraction(lower_limit(hits, trials, each).lower)) for hits, trials in self._tallies) / 2
        high = sum(_f1(Fraction(upper_limit(hits, trials, each).upper)) for hits, trials in self._tallies) / 2
        first, last = math.floor(low * _GRID), math.ceil(high * _GRID)
        return [Fraction(j, _GRID) for j in (first, last, *range(first + 1, last))]

    def _statistic(self, side: int, f: Fraction, r: Fraction) -> Statistic:
        """The p-value of "side · the ratio at f is at least r". It falls as r rises."""
        entries = {(y, a, b): side * (2 * y - f) * (a - b) - r * (y + Fraction(a + b, 2)) for y, a, b in _CELLS}
        seen = Counter[Fraction]()
        for cell, count in self._cells.items():
            seen[entries[cell]] += count
        return upper_statistic(Values.of(seen), max(entries.values()), 0)

    def _beyond(self, side: int, averages: list[Fraction], tail: Fraction, r: Fraction) -> int:
        """The sign of side · limit − r, for the limit cut to [−1, 1]."""
        if abs(r) > 1:
            return -1 if r > 1 else 1
        order = 0 if r == -1 else -1
        for f in averages:
            order = max(order, self._statistic(side, f, r).compare(tail))
            if order > 0:
                return 0 if r == 1 else 1
        return order

    def _ceiling(self, side: int, averages: list[Fraction], tail: Fraction, bits: int) -> Ceiling:
        """Side · limit, between neighbouring multiples of 2^−bits."""
        high, unit = Fraction(-1), Fraction(1, 2**bits)
        at_high = []  # for each f whose limit is `high` or less, the sign of its statistic less the tail
        for f in averages:
            at_high.append(self._statistic(side, f, high).compare(tail))
            if at_high[-1] > 0:
                high = self._root(side, f, tail, bits)
                at_high = [self._statistic(side, f, high).compare(tail, bits)]
                if at_high[0] > 0:  # only at 1
                    break
        if high == -1 or max(at_high) >= 0:
            return Ceiling(high, high)
        return Ceiling(high - unit, high, partial(self._beyond, side, averages, tail))

    def _root(self, side: int, f: Fraction, tail: Fraction, bits: int) -> Fraction:
        """The least multiple of 2^−bits above −1 at which the statistic is at most `tail`, or else 1."""

        def rejects(r: Fraction) -> bool:
            return self._statistic(side, f, r).compare(tail) <= 0

        def probe(steps: int) -> Probe:
            statistic, depth = self._statistic(side, f, Fraction(steps, 2**bits)), int(1 / tail).bit_length()
            with guarded_precision(bits + depth):
                score = (statistic.ball(bits + depth + 8) / ball(tail)).log()
            passed = score < 0 or (not score > 0 and statistic.compare(tail, bits) <= 0)
            return Probe(passed, estimate(score))

        # Bisection first: the secant method needs a start at which the statistic is neither 0 nor 1.
        coarse = min(bits, self.m.bit_length() + 2, 60)
        steps = range(1 - 2**coarse, 2**coarse)
        high = (steps[0] + bisect_left(steps, True, key=lambda n: rejects(Fraction(n, 2**coarse)))) << (bits - coarse)
        return Fraction(first_true(probe, high - 2 ** (bits - coarse), high, high), 2**bits)


def _tally(cells: Mapping[tuple[bool, bool, bool], int], model: int) -> tuple[int, int]:
    """One model's true positives, and those together with its errors."""
    hits = sum(count for cell, count in cells.items() if cell[0] and cell[model])
    return hits, sum(count for cell, count in cells.items() if cell[0] or cell[model])


def _f1(jaccard: Fraction) -> Fraction:
    return 2 * jaccard / (1 + jaccard)
