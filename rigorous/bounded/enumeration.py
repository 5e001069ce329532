"""The paper's Theorem 5.2: the worst case over every law on a grid, in integers (proofs/rounded_laws.py)."""

import math
from fractions import Fraction
from functools import partial
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from flint import fmpq, fmpz, fmpz_poly

from .. import limits
from ..errors import LimitError
from ..laws.finite import FiniteLaw
from ..parallel import Progress, Workers, run_all

_OVERHEAD_BITS = 1000  # what one law costs beyond its power
_TASK_BITS = 10**8
_MOST_TASKS = 128
_COUNTED = 10**18


class Grid(NamedTuple):
    """The laws whose values are multiples of 1/k and whose weights are multiples of 1/l."""

    k: int
    l: int  # noqa: E741 (the paper's name)

    @property
    def slack(self) -> Fraction:
        """What the theorem gives away of ε."""
        return Fraction(1, self.k) + Fraction(1, self.l)

    def size(self) -> int:
        """C(k + l, k), or some number past 10¹⁸."""
        laws = 1
        for step in range(1, min(self) + 1):
            laws = laws * (max(self) + step) // step
            if laws > _COUNTED:
                break
        return laws


class Worst(NamedTuple):
    probability: fmpq
    law: FiniteLaw


class _Leader(NamedTuple):
    samples: int  # of the l^m, how many fail
    counts: list[int]  # l times the weights


def check_work(m: int, grid: Grid) -> int:
    """About how many bits the enumeration handles. A hopeless one is refused."""
    laws, each = grid.size(), (m * grid.k + 1) * (m * grid.l.bit_length() + 16)
    work = laws * (each + _OVERHEAD_BITS)
    if each > limits.MAX_LAW_BITS or work > limits.MAX_ENUMERATION_BITS:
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
) -> tuple[Worst, Worst]:
    """The greatest P(EX − mean ≥ ε + slack) over the grid, and the greatest P(EX − mean ≥ ε − slack).

    With two sides the first is that of |EX − mean|. The second is always for one side.
    """
    tasks = min(_MOST_TASKS, check_work(m, grid) // _TASK_BITS + 1)
    laws = math.comb(grid.k + grid.l - 1, grid.k)
    cuts = sorted({laws * task // tasks for task in range(tasks + 1)})
    found = run_all(partial(_leaders, m, epsilon, grid, sides), list(pairwise(cuts)), jobs, executor, progress)

    def worst(end: int) -> Worst:
        samples, counts = max((pair[end] for pair in found), key=lambda leader: leader.samples)
        law = FiniteLaw.of((Fraction(index, grid.k), Fraction(count, grid.l)) for index, count in enumerate(counts))
        return Worst(fmpq(samples, fmpz(grid.l) ** m), law)

    return worst(0), worst(1)


def _leaders(m: int, epsilon: Fraction, grid: Grid, sides: int, span: tuple[int, int]) -> tuple[_Leader, _Leader]:
    """The worst law for each end, among a span of the laws with weight at 0. The others are shifts of these."""
    k, parts = grid
    # In units of 1/(klm), the mean and the sample mean are whole numbers.
    far, near = (math.ceil((epsilon + way * grid.slack) * k * parts * m) for way in (1, -1))
    everything = parts**m
    low = high = _Leader(-1, [])
    for bars in islice(combinations(range(1, k + parts), k), *span):
        counts = [after - before - 1 for before, after in pairwise((-1, *bars, k + parts))]
        base = fmpz_poly(counts)
        mean = m * int(base.derivative()(1))
        power = base**m
        failing = _up_to(power, (mean - far) // parts)
        if sides == 2:
            failing += everything - _up_to(power, (mean + far - 1) // parts)
        if failing > low.samples:
            low = _Leader(failing, counts)
        if (failing := _up_to(power, (mean - near) // parts)) > high.samples:
            high = _Leader(failing, counts)
    return low, high


def _up_to(power: fmpz_poly, degree: int) -> int:
    """The sum of the coefficients up to this degree."""
    return 0 if degree < 0 else int(power.truncate(min(degree + 1, power.length()))(1))
