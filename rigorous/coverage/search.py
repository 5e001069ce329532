"""The infimum of the coverage of rational limits, by branch and bound (proofs/coverage.py)."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from flint import arb, fmpq

from .. import caps
from ..arithmetic.precision import guarded_precision, working_precision
from ..binomial.tail import Tail, log_mass
from ..errors import UndecidedError
from .roots import level_points
from .rules import Bracket

_ROOM = 8192  # bits, so that 1 − P keeps its digits for any δ that can be written
_ROUGH = 20  # bits, enough to dismiss nearly every piece
_FEW_PIECES = 12  # a bound for so few costs about as much as their values
_PATIENCE = 2000  # tails spent on halving cells before a flat minimum is looked for


@dataclass(frozen=True)
class Counts:
    """A set of counts in 0..m. Its edges are the k at which membership differs from that of k − 1."""

    m: int
    edges: tuple[int, ...] = ()

    def adding(self, counts: Iterable[int]) -> "Counts":
        """With these counts too, none of which is in the set."""
        edges = set(self.edges)
        for k in counts:
            edges ^= {k, k + 1}
        return Counts(self.m, tuple(sorted(edges)))

    def runs(self) -> list["Counts"]:
        return [Counts(self.m, pair) for pair in self._pairs()]

    def _pairs(self) -> Iterator[tuple[int, int]]:
        return zip(self.edges[::2], self.edges[1::2], strict=True)

    def probability(self, p: fmpq, bits: int) -> arb:
        """A ball that has about `bits` correct bits of the nearer of P and 1 − P, if the precision has room."""
        missed = Counts(self.m, tuple(sorted(set(self.edges) ^ {0, self.m + 1})))._sum(p, bits)
        value = 1 - missed if 2 * missed < 1 else self._sum(p, bits)
        if not value.is_finite():
            raise UndecidedError("the computation gave no finite enclosure")
        return value

    def _sum(self, p: fmpq, bits: int) -> arb:
        return sum((whole.ball(bits) - rest.ball(bits) for whole, rest in self._tails(p)), arb(0))

    def _tails(self, p: fmpq) -> Iterator[tuple[Tail, Tail]]:
        """Each run as a difference of two tails, on the side where they are small."""
        for start, stop in self._pairs():
            if stop - 1 < self.m * p:
                yield Tail(stop - 1, self.m, p), Tail(start - 1, self.m, p)
            else:
                yield Tail.upper(start, self.m, p), Tail.upper(stop, self.m, p)

    def exact(self, p: fmpq) -> fmpq:
        return sum((whole.exact() - rest.exact() for whole, rest in self._tails(p)), fmpq(0))

    def exact_size(self, p: fmpq) -> int:
        return max((tail.exact_size for pair in self._tails(p) for tail in pair), default=0)

    def slopes(self, low: fmpq, high: fmpq, bits: int) -> tuple[arb, arb]:
        """A lower and an upper bound on the derivative in p, over [low, high]."""
        least, most, trials = arb(0), arb(0), self.m - 1
        with guarded_precision(bits + self.m.bit_length()):
            for index, edge in enumerate(self.edges):
                if 0 < edge <= self.m:
                    mode = min(max(fmpq(edge - 1, max(1, trials)), low), high)
                    small = _mass(edge - 1, trials, low).min(_mass(edge - 1, trials, high))
                    large = _mass(edge - 1, trials, mode)
                    least, most = (least - large, most - small) if index % 2 else (least + small, most + large)
            return (self.m * least).lower(), (self.m * most).upper()


def _mass(k: int, m: int, p: fmpq) -> arb:
    return log_mass(k, m, p).exp() if 0 < p < 1 else arb(int(k == m * p))


class Least(NamedTuple):
    """floor ≤ the infimum ≤ ceiling, and the coverage at or next to p is at most ceiling."""

    floor: arb
    ceiling: arb
    exact: fmpq | None
    p: fmpq
    around: Bracket  # holds p, and the cells near it in which an inner minimum may lie


class _Cell(NamedTuple):
    floor: arb
    low: fmpq
    high: fmpq


class _Point(NamedTuple):
    value: arb
    counts: Counts
    p: fmpq


class _Stay(NamedTuple):
    """Count k covers the pieces from `start` to just before `stop`."""

    k: int
    start: int
    stop: int


def least_coverage(intervals: Sequence[Bracket], open_above: bool, span: Bracket, bits: int) -> Least:
    """The infimum over p in `span` of P(intervals[X] holds p)."""
    with working_precision(bits + _ROOM):
        return _Search(intervals, span, bits).run(open_above)


class _Search:
    """The limits cut the span into pieces, on each of which one set of counts covers p."""

    def __init__(self, intervals: Sequence[Bracket], span: Bracket, bits: int) -> None:
        self.intervals, self.span, self.bits = intervals, span, bits
        self.tasks: list[tuple[arb, int, Callable[[], None]]] = []  # each under a floor for its part of the span
        self.order = count()
        self.points: list[_Point] = []
        self.ceiling = arb(2)
        self.unsettled: list[_Cell] = []  # the narrow cells around inner minima
        self.terms = 0
        self.flat: set[Counts] = set()  # whose inner minima are found from roots, and not by halving cells
        self.level_points = cache(partial(level_points, len(intervals) - 1, bits=2 * bits + 64))
        self.cuts, self.stays = _pieces(intervals, span)
        self.entries, self.exits = {stay.start for stay in self.stays}, {stay.stop for stay in self.stays}

    def run(self, open_above: bool) -> Least:
        nothing, (low, high) = Counts(len(self.intervals) - 1), self.span
        if low == high or open_above:
            covering = (
                k for k, (a, b) in enumerate(self.intervals) if a <= high <= b and not (open_above and high == b)
            )
            self._visit(nothing.adding(covering), high)
        if low < high:
            self._split(nothing, self.stays, 0, len(self.cuts) - 1)
        while self.tasks and self.ceiling > 0 and self.tasks[0][0] < self.ceiling:
            heapq.heappop(self.tasks)[2]()
        return self._least()

    def _least(self) -> Least:
        points = sorted((point for point in self.points if not point.value > self.ceiling), key=lambda point: point.p)
        unsettled = [cell for cell in self.unsettled if cell.floor < self.ceiling]
        floor = min([point.value.lower() for point in points] + [cell.floor for cell in unsettled])
        best, exact = min(points, key=lambda point: point.value.upper()), None
        if not unsettled and all(point.counts.exact_size(point.p) <= self.bits**2 // 2 for point in points):
            best = min(points, key=lambda point: point.counts.exact(point.p))
            exact = best.counts.exact(best.p)
        # The coverage is level at an inner minimum, so its place is known to far fewer bits than its value.
        reach = fmpq(1, 2 ** (self.bits // 8))
        near = [best.p, *(end for cell in unsettled for end in (cell.low, cell.high) if abs(end - best.p) < reach)]
        return Least(floor, best.value.upper(), exact, best.p, (min(near), max(near)))

    def _later(self, floor: arb, task: Callable[[], None]) -> None:
        if not floor.lower() >= self.ceiling:
            heapq.heappush(self.tasks, (floor.lower(), next(self.order), task))

    def _visit(self, counts: Counts, p: fmpq) -> None:
        self._record(_Point(counts.probability(p, self.bits), counts, p))

    def _record(self, point: _Point) -> None:
        if not point.value > self.ceiling:
            self.points.append(point)
            self.ceiling = min(self.ceiling, point.value.upper())

    def _split(self, counts: Counts, stays: list[_Stay], start: int, stop: int, bounded: bool = False) -> None:
        """`counts` cover the pieces from `start` to just before `stop`; so may some of `stays`."""
        counts = counts.adding(stay.k for stay in stays if stay.start <= start and stop <= stay.stop)
        stays = [stay for stay in stays if start < stay.start < stop or start < stay.stop < stop]
        if stop - start == 1:
            self._piece(counts, start)
        elif bounded or stop - start <= _FEW_PIECES:
            self._split(counts, stays, start, (start + stop) // 2)
            self._split(counts, stays, (start + stop) // 2, stop)
        else:
            floor = _floor(counts, self.cuts[start], self.cuts[stop], _ROUGH)
            self._later(floor, partial(self._split, counts, stays, start, stop, True))

    def _piece(self, counts: Counts, index: int) -> None:
        low, high = self.cuts[index], self.cuts[index + 1]
        # At a cut where counts only enter, the limit from the left is the smaller; where they only leave, the other.
        ends = [low] if index == 0 or index in self.exits else []
        ends += [high] if index + 2 == len(self.cuts) or index + 1 in self.entries else []
        for p in ends:
            self._later(counts.probability(p, _ROUGH), partial(self._visit, counts, p))
        if len(counts.edges) > 2:
            self._later(_floor(counts, low, high, _ROUGH), partial(self._cell, counts, low, high))

    def _cell(self, counts: Counts, low: fmpq, high: fmpq) -> None:
        """Look for a minimum strictly between `low` and `high`, which only a set with gaps can have."""
        self.terms += len(counts.edges)
        if self.terms > _PATIENCE and counts.m <= caps.MAX_ROOTS_M and self._is_flat(counts, low, high):
            self._at_roots(counts, low, high)
            return
        if self.terms > caps.MAX_INNER_TERMS:
            raise UndecidedError(f"the coverage is too flat: not isolated with {caps.MAX_INNER_TERMS} tails")
        least, most = counts.slopes(low, high, self.bits)
        if least >= 0 or most <= 0:
            return
        middle = (low + high) / 2
        value = counts.probability(middle, self.bits)
        self._record(_Point(value, counts, middle))
        drop = most.max(-least) * arb(high - middle)
        if drop < value.min(1 - value) / 2**self.bits + value.rad():
            self.unsettled.append(_Cell((value - drop).lower(), low, high))
            return
        floor = (value - drop).max(_floor(counts, low, high, _ROUGH))
        self._later(floor, partial(self._cell, counts, low, middle))
        self._later(floor, partial(self._cell, counts, middle, high))

    def _is_flat(self, counts: Counts, low: fmpq, high: fmpq) -> bool:
        """Halving has used up its work, or would: near a triple root of the slope it needs 2^(bits/4) cells."""
        if self.terms > caps.MAX_INNER_TERMS or any(
            start <= high and low <= stop and not counts.probability(max(start, low), self.bits) > self.ceiling
            for start, stop in self.level_points(counts.edges, multiplicity=3)
        ):
            self.flat.add(counts)
        return counts in self.flat

    def _at_roots(self, counts: Counts, low: fmpq, high: fmpq) -> None:
        for start, stop in self.level_points(counts.edges):
            start, stop = max(start, low), min(stop, high)
            if start <= stop:
                middle = (start + stop) / 2
                value = counts.probability(middle, self.bits)
                self._record(_Point(value, counts, middle))
                if start < stop:
                    least, most = counts.slopes(start, stop, self.bits)
                    drop = most.max(-least) * arb(stop - middle)
                    self.unsettled.append(_Cell((value - drop).lower(), start, stop))


def _floor(counts: Counts, low: fmpq, high: fmpq, bits: int) -> arb:
    """The probability of each run is least at an end."""
    ends = (min(run.probability(p, bits).lower() for p in (low, high)) for run in counts.runs())
    return sum(ends, arb(0))


def _pieces(intervals: Sequence[Bracket], span: Bracket) -> tuple[list[fmpq], list[_Stay]]:
    clipped = {k: (max(low, span[0]), min(high, span[1])) for k, (low, high) in enumerate(intervals)}
    clipped = {k: (low, high) for k, (low, high) in clipped.items() if low < high}
    ends = [(end, k, side) for k, pair in clipped.items() for side, end in enumerate(pair)]
    cuts, places = [span[0]], {}
    for end, k, side in sorted(ends, key=lambda item: item[0]):
        if end > cuts[-1]:
            cuts.append(end)
        places[k, side] = len(cuts) - 1
    if cuts[-1] < span[1]:
        cuts.append(span[1])
    return cuts, [_Stay(k, places[k, 0], places[k, 1]) for k in clipped]
