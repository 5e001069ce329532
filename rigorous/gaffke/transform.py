"""M(s) = Π (1 − aᵢs)⁻¹ over very many entries, from the power sums of blocks (proofs/gaffke_series.py, part d)."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from itertools import accumulate, pairwise
from operator import mul

from flint import acb, arb, arb_poly, arb_series, ctx

from ..arithmetic.precision import working_precision

_FEW = 12  # values that are cheaper to take one by one
_FEW_IN_ALL = 128  # a sample of no more values has no blocks
_FIRST_BLOCKS, _LEAST_FIRST_BLOCK = 16, 4096
_LEAST_SUM_BITS = 128
_FACTORS = 16  # under one logarithm; each complex product may lose half a bit
_DEGREE = 16  # each factor of a polynomial may lose two bits
_ONE = acb(1)


class Block:
    """Neighbouring values x = centre + radius · u, with |u| ≤ 1."""

    def __init__(self, values: list[int], counts: list[int]) -> None:
        self.values, self.counts, self.size = values, counts, sum(counts)
        self.centre = (values[0] + values[-1]) // 2
        self.radius = values[-1] - self.centre
        self._series, self._terms, self._bits = arb_poly(), 0, 0

    def logarithm(self, reach: arb, bits: int) -> tuple[arb_poly, arb]:
        """A polynomial for −Σ log(1 − uz), and a ball around 0 for its error, where |z| ≤ reach ≤ 1/4."""
        gain, bits = -float(reach.upper().log()) / math.log(2), bits + self.size.bit_length()
        terms = math.ceil(bits / gain)
        if terms > self._terms or bits > self._bits:
            # Room for the sharper questions that follow, since each pass over the values is dear.
            room = max(2 * bits if self._bits < bits and self._bits else bits, self._bits, _LEAST_SUM_BITS)
            self._add_powers(max(terms, self._terms, math.ceil(0.8 * room / max(2, gain - 1))), room)
        return self._series.truncate(terms + 1), 2 * self.size * reach ** (terms + 1) * arb(0, 1)

    def _add_powers(self, terms: int, bits: int) -> None:
        centre, radius = self.centre, self.radius
        places = [((value - centre) << bits) // radius for value in self.values]
        powers, coefficients = [count << bits for count in self.counts], [arb(0)]
        with working_precision(bits + self.size.bit_length() + 8):
            for j in range(1, terms + 1):
                powers = [power * place >> bits for power, place in zip(powers, places, strict=True)]
                coefficients.append(arb(sum(powers), 2 * j * self.size) / (j << bits))
        self._series, self._terms, self._bits = arb_poly(coefficients), terms, bits


class Points:
    """Distinct integers in rising order with their counts, held in blocks that split when they are too wide."""

    def __init__(self, values: list[int], counts: list[int]) -> None:
        self.values, self.counts = values, counts
        self.below = [0, *accumulate(counts)]
        self.total = sum(value * count for value, count in zip(values, counts, strict=True))
        self.squares = sum(value * value * count for value, count in zip(values, counts, strict=True))
        step = max(_LEAST_FIRST_BLOCK, len(values) // _FIRST_BLOCKS + 1)
        step = step if len(values) > _FEW_IN_ALL else _FEW
        self.singles, self.blocks = _sorted_out(values, counts, [*range(0, len(values), step), len(values)])

    def narrow(self, reach_of: Callable[[Block], arb]) -> list[tuple[Block, arb]]:
        """Split the blocks until each has a reach of at most 1/4."""
        found, singles, waiting = [], self.singles, list(self.blocks)
        while waiting:
            block = waiting.pop()
            reach = reach_of(block)
            if 4 * reach <= 1:
                found.append((block, reach))
            else:
                cuts = [0, bisect_right(block.values, block.centre), len(block.values)]
                few, halves = _sorted_out(block.values, block.counts, cuts)
                singles, waiting = singles + few, waiting + halves
        self.singles, self.blocks = singles, [block for block, _ in found]
        return found


def _sorted_out(values: list[int], counts: list[int], cuts: list[int]) -> tuple[list[tuple[int, int]], list[Block]]:
    singles: list[tuple[int, int]] = []
    blocks = []
    for start, stop in pairwise(cuts):
        if stop - start <= _FEW:
            singles += zip(values[start:stop], counts[start:stop], strict=True)
        else:
            blocks.append(Block(values[start:stop], counts[start:stop]))
    return singles, blocks


class Transform:
    """The entries are a = scale · x − shift, for the points x and for one more, `end`. They are integers."""

    def __init__(self, points: Points, end: Fraction | int, scale: int, shift: int) -> None:
        self.points, self.end, self.scale, self.shift = points, end, scale, shift
        self.size = points.below[-1] + 1
        self.last, m = scale // end.denominator * end.numerator - shift, self.size - 1
        self.sum = scale * points.total - shift * m + self.last
        self.squares = scale * (scale * points.squares - 2 * shift * points.total) + shift * shift * m + self.last**2
        self.greatest = max(self.entry(points.values[0]), self.entry(points.values[-1]), self.last)
        self._singles: list[tuple[int, int]] = []
        self._singles_seen = -1
        self._polynomials: dict[tuple[int, int, int], list[tuple[arb_poly, int]]] = {}

    def entry(self, value: int) -> int:
        return self.scale * value - self.shift

    def mirrored(self) -> "Transform":
        return Transform(self.points, self.end, -self.scale, -self.shift)

    def _places_above(self, level: int) -> range:
        values = self.points.values
        if self.scale > 0:
            return range(bisect_right(values, (level + self.shift) // self.scale), len(values))
        return range(bisect_left(values, -((level + self.shift) // -self.scale)))

    def count_above(self, level: int) -> int:
        places = self._places_above(level)
        return self.points.below[places.stop] - self.points.below[places.start] + (self.last > level)

    def above(self, level: int) -> Iterator[tuple[int, int]]:
        """The distinct entries that exceed `level`, with their counts."""
        values, counts, end_is_left = self.points.values, self.points.counts, self.last > level
        for place in self._places_above(level):
            entry = self.entry(values[place])
            yield entry, counts[place] + (entry == self.last)
            end_is_left &= entry != self.last
        if end_is_left:
            yield self.last, 1

    def singles(self) -> list[tuple[int, int]]:
        """The entries that are in no block, with their counts."""
        if self._singles_seen != len(self.points.singles):
            counts = {self.entry(value): count for value, count in self.points.singles}
            counts[self.last] = counts.get(self.last, 0) + 1
            self._singles = list(counts.items())
            self._singles_seen = len(self.points.singles)
        return self._singles

    def _factors(self, degree: int) -> list[tuple[arb_poly, int]]:
        """Polynomials with their powers, whose product is Π (1 − as) over the entries that are in no block."""
        key = degree, len(self.points.singles), ctx.prec
        if key not in self._polynomials:
            found = [(arb_poly([1, -entry]), count) for entry, count in self.singles() if count > 1]
            once = [arb_poly([1, -entry]) for entry, count in self.singles() if count == 1]
            found += [(reduce(mul, once[i : i + degree]), 1) for i in range(0, len(once), degree)]
            self._polynomials[key] = found
        return self._polynomials[key]

    def log(self, s: acb, bits: int) -> acb:
        """A logarithm of M(s), to about 2^−bits."""
        total = acb(0)
        if self.points.blocks:

            def argument(block: Block) -> acb:
                return s * (self.scale * block.radius) / (1 - s * self.entry(block.centre))

            for block, reach in self.points.narrow(lambda block: abs(argument(block))):
                series, error = block.logarithm(reach, bits)
                total += series(argument(block)) + acb(error, error)
                total -= _log(1 - s * self.entry(block.centre)) * block.size
        product, factors = _ONE, 0
        # Near a pole, a polynomial would lose to cancellation what its factors keep.
        for polynomial, count in self._factors(_DEGREE if s.real * (3 * self.greatest) < 2 else 1):
            product, factors = product * polynomial(s) ** count, factors + 1
            if factors == _FACTORS:
                total, product, factors = total - _log(product), _ONE, 0
        return total - _log(product)

    def log_modulus(self, s: arb) -> arb:
        """log |M(s)| for a real s, roughly."""
        if self.points.blocks:
            return self.log(acb(s), 8).real
        return -reduce(mul, [abs(1 - s * entry) ** count for entry, count in self.singles()]).log()

    def around_pole(self, pole: int, length: int, bits: int) -> list[arb]:
        """The first Taylor coefficients in v of M((1 − v)/pole), without the factors of the entry `pole` > 0."""

        def reach_of(block: Block) -> arb:
            return abs(arb(5 * self.scale * block.radius) / (3 * (pole - self.entry(block.centre))))

        blocks = self.points.narrow(reach_of)
        factors = [(entry, count) for entry, count in self.singles() if entry != pole]
        factors += [(self.entry(block.centre), block.size) for block, _ in blocks]
        front, sums = arb(1), [arb(0)] * length
        for entry, count in factors:
            front *= (arb(pole) / (pole - entry)) ** count
            ratio, power = arb(entry) / (entry - pole), arb(count)
            for j in range(1, length):
                power *= ratio
                sums[j] += power
        callers, ctx.cap = ctx.cap, length
        try:
            exponent = arb_series([total / max(1, j) for j, total in enumerate(sums)], prec=length)
            for block, reach in blocks:
                centre = self.entry(block.centre)
                series, error = block.logarithm(reach, bits)
                argument = arb_series([1, -1], prec=length) * (self.scale * block.radius)
                argument /= arb_series([pole - centre, centre], prec=length)
                part = arb_series([], prec=length)
                for coefficient in reversed(series.coeffs()):
                    part = part * argument + coefficient
                growth = 4 * abs(arb(centre) / (pole - centre)).max(arb(1))
                exponent += part + arb_series([error * growth**j for j in range(length)], prec=length)
            coefficients = (exponent.exp() * front).coeffs()
        finally:
            ctx.cap = callers
        return coefficients + [arb(0)] * (length - len(coefficients))


def _log(z: acb) -> acb:
    """A logarithm of z, away from the cut. The counts are whole, so the branch does not matter."""
    return (-z).log() + acb(0, arb.pi()) if z.real < 0 else z.log()
