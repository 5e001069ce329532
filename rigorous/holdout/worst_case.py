"""The supremum over p of the failure probability, whether a triple holds, and a p at which it does not.

These are Theorems 3.1 and 3.2 for every m and ε (proofs/worst_case.py), and on a range (proofs/range_worst_case.py).
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .. import caps
from ..arithmetic.balls import ball, estimate
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import bits_for, guarded_precision
from ..arithmetic.quantity import compare, enclose_probability, greatest
from ..arithmetic.search import Probe
from ..errors import UndecidedError
from .peak import candidates, flat_candidates, is_flat, likely_peaks
from .points import Choose, Point, contenders, point_at, without_twins
from .profile import Failure, Profile
from .statement import Statement

_WITNESS_DIGITS = 12


class Supremum(NamedTuple):
    delta: Enclosure
    # The supremum is the failure probability at p, or else its limit from one side.
    p: Fraction
    # Whether the triple holds with δ equal to the supremum itself.
    holds: bool


class Decision(NamedTuple):
    holds: bool
    # If the triple fails, a point that breaks δ.
    witness: Point | None
    # About log(supremum/δ), for a search to propose with.
    excess: Fraction | None

    @property
    def k(self) -> int | None:
        """Without an error range, the k whose h is the witness."""
        return None if self.witness is None else self.witness.below

    def probe(self) -> Probe:
        return Probe(self.holds, self.excess)


def first_bits(m: int) -> int:
    """Enough, as a rule, to tell m from m + 1."""
    return 24 + m.bit_length()


def _failures(m: int, epsilon: Fraction, statement: Statement, bits: int) -> dict[Point, Failure]:
    def choose(profile: Profile, first: int, last: int) -> list[int]:
        # A range can leave out the k at which a flat h stands clear of the rest.
        if statement.error_range and statement.sides == 1 and is_flat(profile):
            return flat_candidates(profile, first, last)
        return candidates(profile, bits, first, last)

    return contenders(m, epsilon, statement, choose)


def supremum(m: int, epsilon: Fraction, statement: Statement, digits: int, bits: int = 0) -> Supremum:
    """min(1, models · sup P(failure)), and where it is reached. `bits` is where the precision starts."""
    # Neighbours of the peak differ from it by about one part in m².
    bits = bits or max(bits_for(digits), 2 * m.bit_length() + 8)
    failures = _failures(m, epsilon, statement, bits)
    worst = greatest({point: failures[point] for point in without_twins(failures, m)}, bits)
    delta = enclose_probability(failures[worst], digits, statement.models, bits)
    uncapped = statement.models == 1 or compare(failures[worst], Fraction(1, statement.models), bits) <= 0
    return Supremum(delta, worst.p, uncapped and not worst.attained)


def decide(m: int, epsilon: Fraction, delta: Fraction, statement: Statement, bits: int = 0) -> Decision:
    """Decide the triple, for 0 < δ < 1 and ε > 0; with an error range, ε may be 0."""
    bits = bits or first_bits(m)
    return _judged(_failures(m, epsilon, statement, bits), statement.share(delta), bits)


def try_to_refute(
    m: int, epsilon: Fraction, delta: Fraction, statement: Statement, bits: int = 0, choose: Choose = likely_peaks
) -> Decision:
    """As `decide`, from the likeliest points alone: a failure is proved, but "holds" is only proposed."""
    return _judged(contenders(m, epsilon, statement, choose), statement.share(delta), bits or first_bits(m))


def _judged(failures: dict[Point, Failure], share: Fraction, bits: int) -> Decision:
    with guarded_precision(bits):
        highest_first = sorted(failures, key=lambda point: -failures[point].ball(bits).mid())
        excess = estimate((failures[highest_first[0]].ball(bits) / ball(share)).log())
    for point in highest_first:
        order = compare(failures[point], share, bits)
        if order > 0 or (order == 0 and point.attained):
            return Decision(False, point, excess)
    return Decision(True, None, excess)


@dataclass(frozen=True)
class Witness:
    """With `m` examples and true error exactly `p`, one model fails with `probability`, at least its share of δ."""

    m: int
    p: Fraction
    probability: Enclosure


def find_witness(m: int, epsilon: Fraction, delta: Fraction, statement: Statement) -> Witness | None:
    """A witness, or None if the triple holds. Without an error range."""
    k = decide(m, epsilon, delta, statement).k
    if k is None:
        return None
    for p in _proposals(Fraction(k, m) + epsilon, m, statement):
        failure = point_at(m, epsilon, statement, p).failure(m)
        if compare(failure, statement.share(delta), first_bits(m)) >= 0:
            return Witness(m, p, enclose_probability(failure, _WITNESS_DIGITS))
    raise UndecidedError("no witness was found among the decimals next to the worst case")


def _proposals(worst: Fraction, m: int, statement: Statement) -> Iterator[Fraction]:
    """For "> ε", h(k) is only the limit from the right at p_k < 1: ever closer decimals approach it."""
    if statement.inclusive:
        yield worst
    places = len(str(m))
    while places < caps.MAX_BITS // 3:
        p = Fraction(math.floor(worst * 10**places) + 1, 10**places)
        if p < 1:
            yield p
        places += 1 + places // 16
