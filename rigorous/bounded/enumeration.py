"""The paper's Theorem 5.2: the worst case over every law on a grid, in integers (proofs/rounded_laws.py)."""

import math
from fractions import Fraction
from functools import partial
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from flint import fmpq, fmpz, fmpz_poly

from .. import caps
from ..errors import LimitError
from ..parallel import Progress, Workers, run_all

_OVERHEAD_BITS = 1000  # what one law costs beyond its power
_TASK_BITS = 10**8
_MOST_TASKS = 128
_COUNTED = 10**18  # more laws are not spelled out in a message


class Grid(NamedTuple):
    """The laws whose values are multiples of 1/k and whose weights are multiples of 1/l."""

    k: int
    l: int  # noqa: E741 (the paper's name)

    @property
    def slack(self) -> Fraction:
        """What the theorem gives away of ε."""
        return Fraction(1, self.k) + Fraction(1, self.l)

    def size(self) -> int:
        return int(fmpz.bin_uiui(self.k + self.l, self.k))


def check_work(m: int, grid: Grid) -> int:
    """About how many bits the enumeration handles. A hopeless one is refused."""
    laws, each = grid.size(), (m * grid.k + 1) * (m * grid.l.bit_length() + 16)
    work = laws * (each + _OVERHEAD_BITS)
    if each > caps.MAX_LAW_BITS or work > caps.MAX_ENUMERATION_BITS:
        many = "more than 1e18" if laws > _COUNTED else laws
        raise LimitError(
            f"Theorem 5.2 with k = {grid.k} and l = {grid.l} takes {many} laws, too much work at m = {m}; "
            "the default method needs no enumeration"
        )
    return work


def grid_bracket(
    m: int,
    epsilon: Fraction,
    grid: Grid,
    sides: int = 1,
    jobs: object = 1,
    executor: Workers | None = None,
    progress: Progress | None = None,
) -> tuple[fmpq, fmpq]:
    """The greatest P(EX − mean ≥ ε + slack) over the grid, and the greatest P(EX − mean ≥ ε − slack).

    With two sides the first is that of |EX − mean|. The second is always for one side.
    """
    tasks = min(_MOST_TASKS, check_work(m, grid) // _TASK_BITS + 1)
    laws = math.comb(grid.k + grid.l - 1, grid.k)
    cuts = sorted({laws * task // tasks for task in range(tasks + 1)})
    found = run_all(partial(_most_failing, m, epsilon, grid, sides), list(pairwise(cuts)), jobs, executor, progress)
    lows, highs = zip(*found, strict=True)
    samples = fmpz(grid.l) ** m
    return fmpq(max(lows), samples), fmpq(max(highs), samples)


def _most_failing(m: int, epsilon: Fraction, grid: Grid, sides: int, span: tuple[int, int]) -> tuple[int, int]:
    """For each end, the most of the l^m samples that fail under one law.

    The laws are a span of those with weight at 0. The others are shifts of these.
    """
    k, parts = grid
    # In units of 1/(klm), the mean and the sample mean are whole numbers.
    far, near = (math.ceil((epsilon + way * grid.slack) * k * parts * m) for way in (1, -1))
    everything = parts**m
    low = high = 0
    for bars in islice(combinations(range(1, k + parts), k), *span):
        counts = [after - before - 1 for before, after in pairwise((-1, *bars, k + parts))]  # l times the weights
        base = fmpz_poly(counts)
        mean = m * int(base.derivative()(1))
        power = base**m
        failing = _up_to(power, (mean - far) // parts)
        if sides == 2:
            failing += everything - _up_to(power, (mean + far - 1) // parts)
        low, high = max(low, failing), max(high, _up_to(power, (mean - near) // parts))
    return low, high


def _up_to(power: fmpz_poly, degree: int) -> int:
    """The sum of the coefficients up to this degree."""
    return 0 if degree < 0 else int(power.truncate(min(degree + 1, power.length()))(1))
