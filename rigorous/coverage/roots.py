"""Where the probability of a set of counts is level, from the roots of its derivative (proofs/coverage.py)."""

from collections.abc import Sequence
from math import comb
from typing import cast

from flint import acb, fmpq, fmpz_poly

from ..arithmetic.precision import working_precision
from .rules import Bracket


def level_points(m: int, edges: Sequence[int], bits: int, multiplicity: int = 1) -> list[Bracket]:
    """The real roots of the derivative that have at least this multiplicity, each to about `bits` bits.

    A rational root is given exactly. Membership of the set changes at the `edges`, of which some lie in 1..m.
    """
    p = fmpz_poly([0, 1])
    slope = fmpz_poly(0)
    for index, edge in enumerate(edges):
        if 0 < edge <= m:
            slope += (-1) ** index * comb(m - 1, edge - 1) * p ** (edge - 1) * (1 - p) ** (m - edge)
    roots = []
    for factor, power in slope.factor()[1]:
        if power < multiplicity:
            continue
        if factor.degree() == 1:
            roots.append((fmpq(-factor[0], factor[1]), fmpq(-factor[0], factor[1])))
            continue
        with working_precision(bits):
            found = cast("list[tuple[acb, int]]", factor.complex_roots())  # the stubs leave out the multiplicities
            real = [root.real for root, _ in found if root.imag.contains(0)]
            roots += [(root.lower().fmpq(), root.upper().fmpq()) for root in real]
    return roots
