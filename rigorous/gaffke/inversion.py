"""K = P(Σ aᵢEᵢ ≥ 0) from its transform M, by Poisson summation or by residues (proofs/gaffke_series.py)."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from flint import acb, arb

from .. import caps
from ..arithmetic.precision import ladder, working_precision
from ..errors import UndecidedError
from .transform import Transform

_FEW_POLES = 24
_FEW_NODES = 64
_OCTAVES = 64


class Inverse(NamedTuple):
    chance: arb  # encloses K
    density: arb  # of Σ aᵢEᵢ at 0, without its remainders: only to propose with


class Line(NamedTuple):
    """The nodes are c + 2πik/period. The other terms of Poisson's sum total at most `aliases`."""

    c: arb
    period: arb
    aliases: arb


def invert(transform: Transform, bits: int) -> Inverse:
    """K to about 2^−bits, for entries of both signs."""
    with working_precision(64 + 2 * transform.size.bit_length()):
        sides = sorted((transform, transform.mirrored()), key=lambda side: side.count_above(0))
        if sides[0].count_above(0) <= _FEW_POLES and not transform.points.blocks:
            side, found = sides[0], _residues(sides[0], 0, arb(0), bits)
        else:
            side, found = _by_cheapest_route(sides, bits)
    with working_precision(bits + 16):
        return found if side is transform else Inverse(1 - found.chance, found.density)


def _by_cheapest_route(sides: list[Transform], bits: int) -> tuple[Transform, Inverse]:
    small = min(sides, key=lambda side: side.sum)
    tolerance = arb(2) ** -bits
    far, log_bound = _far_abscissa(small, bits)
    if log_bound.exp() < tolerance:
        return small, Inverse(log_bound.exp() * arb(0, 1), arb(0))
    line = _line(far, log_bound, bits)
    # Each residue takes a step for each value, while a node takes them many at a time.
    nodes = 4 * _FEW_NODES if not small.points.blocks and len(small.singles()) > 2 * _FEW_POLES else _FEW_NODES
    while nodes <= caps.MAX_NODES:
        if _suffices(small, line, nodes, tolerance):
            return small, _poisson(small, line, 2 * nodes, bits)
        cuts: list[list[tuple[int, arb]]] = [[], []]
        for side, own in zip(sides, cuts, strict=True):
            for level, remainder in _cuts(side, min(nodes // 2, caps.MAX_POLES)):
                if remainder < tolerance:
                    return side, _residues(side, level, remainder, bits)
                own.append((level, remainder))
        for side, own in zip(sides, cuts, strict=True):
            level, beyond = _line_beyond_poles(side, own, bits)
            if beyond is not None and _suffices(side, beyond, nodes, tolerance):
                passed, rest = _residues(side, level, arb(0), bits), _poisson(side, beyond, 2 * nodes, bits)
                with working_precision(bits + 16):
                    return side, Inverse(passed.chance + rest.chance, passed.density + rest.density)
        nodes *= 4
    raise UndecidedError(f"Gaffke's statistic needs more than {caps.MAX_NODES} terms")


def _suffices(transform: Transform, line: Line, nodes: int, tolerance: arb) -> bool:
    return transform.log(acb(line.c, nodes * 2 * arb.pi() / line.period), 8).real.exp() < tolerance


def _line_beyond_poles(transform: Transform, cuts: list[tuple[int, arb]], bits: int) -> tuple[int, Line | None]:
    """The line of shortest period between two cuts that have no pole between them, and the first cut's level."""
    depth, best = (bits + 2) * math.log(2), None
    pairs = [pair for step in (1, 3) for pair in zip(cuts, cuts[step:], strict=False)]
    for (level, bound), (far_level, far_bound) in pairs:
        if not far_level or transform.count_above(level) != transform.count_above(far_level):
            continue
        near, far = 1 / arb(level), 1 / arb(far_level)
        period = ((2 * depth + (bound * far_bound).upper().log()) / (far - near)).mid()
        c = (near + (depth + bound.upper().log()) / period).mid()
        if period > 0 and near < c < far and (best is None or period < best[1].period):
            aliases = bound / ((c - near) * period).expm1() + far_bound / ((far - c) * period).expm1()
            best = level, Line(c, period, aliases)
    return best or (0, None)


def _far_abscissa(transform: Transform, bits: int) -> tuple[arb, arb]:
    """A c′ below the first pole that allows a short period, and log M(c′)."""
    pole, depth = 1 / arb(transform.greatest), 2 * bits * math.log(2)
    normal = (2 * depth / arb(transform.squares)).sqrt()
    trials = [normal] if 4 * normal < pole else [normal.min(pole * share) for share in (0.6, 0.85, 0.97)]
    found = [(trial.mid(), transform.log_modulus(trial.mid())) for trial in trials]

    def period(pair: tuple[arb, arb]) -> arb:
        return ((pair[1] + depth) / pair[0]).mid()

    far, log_bound = min(found, key=period)
    # A far negative entry swells the variance, and then the normal guess falls short.
    while far * transform.mirrored().greatest > 1 and 4 * far < pole and log_bound + depth > 0:
        further = (2 * far).mid(), transform.log_modulus((2 * far).mid())
        if not period(further) < period((far, log_bound)):
            break
        far, log_bound = further
    if not 0 < far * transform.greatest < 1:
        raise UndecidedError("no line of integration was found for Gaffke's statistic")
    return far, log_bound


def _line(far: arb, log_bound: arb, bits: int) -> Line:
    depth = (bits + 2) * math.log(2)
    period = ((2 * depth + log_bound.upper()) / far).mid()
    c = (depth / period).mid()
    if not 0 < c < far:
        raise UndecidedError("no line of integration was found for Gaffke's statistic")
    return Line(c, period, 1 / (c * period).expm1() + log_bound.exp() / ((far - c) * period).expm1())


def _poisson(transform: Transform, line: Line, most: int, bits: int) -> Inverse:
    relative = max(16, bits + 8 + int(float(transform.log_modulus(line.c)) / math.log(2)))
    with working_precision(relative + 2 * transform.size.bit_length() + 32):
        step, small = 2 * arb.pi() / line.period, -bits * arb(2).log()
        first = transform.log(acb(line.c), relative)
        last, density = first.real, first.exp().real / 2
        total, rest = density / line.c, arb(0, math.inf)
        for k in range(1, most + 1):
            s = acb(line.c, k * step)
            logarithm = transform.log(s, relative)
            value, height = logarithm.exp(), logarithm.real
            total += (value / s).real
            density += value.real
            if k > 1 and height < small:
                decay = (last - height) / (arb(k) / (k - 1)).log()
                if decay > 0:
                    rest = height.exp() / (arb.pi() * decay)
                    break
            last = height
        return Inverse(2 * total / line.period + (rest + line.aliases) * arb(0, 1), 2 * density / line.period)


def _cuts(transform: Transform, most: int) -> Iterator[tuple[int, arb]]:
    """Levels with at most `most` entries above them, and what the residues of those entries leave out."""
    if transform.count_above(0) <= min(most, _FEW_POLES):
        yield 0, arb(0)
    for octave in range(_OCTAVES):
        level = (transform.greatest * 5 // 7) >> octave
        if not level or transform.count_above(level) > most:
            break
        if transform.count_above(level - 1) == transform.count_above(level):
            yield level, transform.log_modulus(1 / arb(level)).exp() / 2
    if transform.count_above(0) <= most:
        yield 0, arb(0)


def _residues(transform: Transform, level: int, remainder: arb, bits: int) -> Inverse:
    poles = list(transform.above(level))
    # Poles that lie close together cancel, by an amount that only the balls can tell.
    cheap = not transform.points.blocks and transform.count_above(level) <= 2 * _FEW_POLES
    for relative in ladder(min(bits + 24, 104), max(caps.MAX_BITS * (16 if cheap else 1), 4 * bits)):
        with working_precision(relative + transform.size.bit_length() + 16):
            total = density = arb(0)
            for pole, count in poles:
                coefficients = transform.around_pole(pole, count, relative)
                total += sum(coefficients, arb(0))
                density += coefficients[-1] / pole
            if total.rad() < arb(2) ** -bits:
                return Inverse(total + remainder * arb(0, 1), density)
    raise UndecidedError(f"the terms of Gaffke's statistic cancel to more than {relative} bits")
