"""Gaffke's statistic in floats. It proposes, and decides nothing; None means that floats cannot tell."""

import math
from contextlib import suppress
from typing import NamedTuple

from .transform import Transform

Entries = list[tuple[float, int]]  # each with its count

_STEPS = 40
_MOST_NODES = 300
_DEPTH = 36  # floats resolve exp(−36)
_WIDEST = 2**100  # ratio of two entries


class Saddle(NamedTuple):
    """The c at which M is least, the deviation of the sum when tilted by c, and about log K."""

    c: float
    deviation: float
    log_chance: float


def entries_of(transform: Transform) -> Entries | None:
    """In units of the greatest."""
    unit, points = transform.greatest, transform.points
    if not 0 < transform.mirrored().greatest < _WIDEST * unit:
        return None
    pairs = zip(points.values, points.counts, strict=True)
    return [(transform.last / unit, 1), *((transform.entry(value) / unit, count) for value, count in pairs)]


def saddle(entries: Entries) -> Saddle | None:
    c, pole = 0.0, 1 / max(entries)[0]
    for _ in range(_STEPS):
        mean = variance = 0.0
        for entry, count in entries:
            tilted = entry / (1 - entry * c)
            mean, variance = mean + count * tilted, variance + count * tilted * tilted
        if 100 * mean * mean < variance or (mean > 0 and c == 0):
            return Saddle(c, variance**0.5, _log_m(entries, c) - math.log1p(c * math.sqrt(math.tau * variance)))
        c = min(max(c - mean / variance, c / 2), (c + pole) / 2)
    return None


def shift_to(entries: Entries, log_tail: float) -> tuple[float, float] | None:
    """The d for which the entries less d have K = tail, and how far d moves for each unit of log K."""
    shift, m, moved = 0.0, sum(count for _, count in entries) - 1, entries
    for _ in range(_STEPS):
        if (found := saddle(moved)) is None or found.c == 0:
            return None
        if abs(miss := found.log_chance - log_tail) < 1 / 2:
            with suppress(ArithmeticError):  # a large count can take a power out of the range of floats
                rest = _last_shift(moved, m, found, log_tail)
                return rest and (shift + rest[0], rest[1])
            break
        shift += min(miss / (m * found.c), max(moved)[0] / 2)
        moved = [(entry - shift, count) for entry, count in entries]
    return None


def _last_shift(entries: Entries, m: int, found: Saddle, log_tail: float) -> tuple[float, float] | None:
    """One set of Poisson's nodes serves each step of Newton's: to lessen the entries by d gives a factor (1 − ds)^m."""
    pole, depth = 1 / max(entries)[0], _DEPTH - log_tail
    c = min(found.c, 0.6 * pole)
    far = min(c + math.sqrt(2 * _DEPTH) / found.deviation, 0.95 * pole)
    period = max(depth / c, (depth + _log_m(entries, far)) / (far - c))
    nodes, shift = [], 0.0
    for k in range(_MOST_NODES):
        s = complex(c, math.tau * k / period)
        value = math.exp(-log_tail) / math.prod([(1 - entry * s) ** count for entry, count in entries])
        nodes.append((s, value * (2 if k else 1) / period))
        if abs(value) < math.exp(-_DEPTH):
            break
    else:
        return None
    for _ in range(_STEPS):
        terms = [(s, value * (1 - shift * s) ** (m - 1)) for s, value in nodes]
        ratio, slope = sum(term * (1 / s - shift) for s, term in terms).real, m * sum(term for _, term in terms).real
        if not (1 / 16 < ratio < 16 and slope > 0):
            break
        shift += math.log(ratio) * ratio / slope
        if abs(ratio - 1) < 1e-8:
            return shift, ratio / slope
    return None


def _log_m(entries: Entries, c: float) -> float:
    return -sum([count * math.log1p(-entry * c) for entry, count in entries])
