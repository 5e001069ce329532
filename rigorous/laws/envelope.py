"""The least β with θ(x) ≤ ½ f_{λ,N}(x + α) + ½ + β on all of [−1, 1 − 2α]. See proofs/least_beta.py."""

import heapq
import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from flint import arb, fmpq

from .. import caps
from ..arithmetic.balls import ball, to_fmpq, to_fraction
from ..arithmetic.enclosure import GUARD_DIGITS, Enclosure, round_up
from ..arithmetic.precision import bits_for, guarded_precision, ladder, working_precision
from ..arithmetic.search import Probe, first_true
from ..errors import InputError, LimitError, UndecidedError
from ..inputs import exact_text, quote
from .trapezoid import PartialSum


def closed_form_beta(lambda_: Fraction, terms: int, alpha: Fraction, digits: int) -> Enclosure:
    """A β that is valid, though not the least: max(0, 1 − α/λ)/2 + 1/(2π²λ(N + 1))."""
    with guarded_precision(bits_for(digits)):
        ramp = ball(max(Fraction(0), 1 - alpha / lambda_) / 2)
        return Enclosure.of_ball(ramp + 1 / (2 * arb.pi() ** 2 * ball(lambda_ * (terms + 1))), digits)


def needs_more_terms(target: Fraction, lambda_: Fraction, terms: int, alpha: Fraction) -> bool:
    """True only if no N up to `terms` has a β as small as the target. It sums no series."""
    if alpha > lambda_:
        return False
    with working_precision(128):
        width, first = ball(lambda_), 2 * terms + 3
        ripple = 0 if lambda_ == _HALF else 1 / (first**2 * (2 * width).sin_pi())
        floors = (arb(fmpq(1, 2 * first)) - ripple) / (arb.pi() ** 2 * width), (1 - 4 * width * (terms + 1)) / 2
        return any(floor > ball(target) for floor in floors)


def least_beta(lambda_: Fraction, terms: int, alpha: Fraction, digits: int) -> Enclosure:
    """Enclose the least β to `digits` digits, for 0 < λ ≤ ½ and 0 < α ≤ ½."""
    for bits in ladder(bits_for(digits) + 2 * terms.bit_length() + 16):
        with working_precision(bits):
            found = _greatest(_Gap(to_fmpq(lambda_), terms, to_fmpq(alpha)), fmpq(1, 10 ** (digits + GUARD_DIGITS)))
        if found is not None:
            return Enclosure.between(to_fraction(found[0]), to_fraction(found[1]), digits)
    raise UndecidedError("the least β is too near 0 for its digits to be pinned")


class _Gap:
    """The function on [0, ½] whose maximum is the least β: (|f_{λ,N}| − 1)/2 before α, |1 − f_{λ,N}|/2 from α on."""

    def __init__(self, lambda_: fmpq, terms: int, alpha: fmpq) -> None:
        self._lambda, self._terms, self._alpha = lambda_, terms, alpha
        self._series = PartialSum(lambda_, terms)
        self._values: dict[fmpq, arb] = {}
        self._curvature = (4 * arb.pi() * (terms + 1) ** 2).min(arb(4 * (terms + 1) / lambda_))
        self.cuts = sorted({fmpq(0), lambda_, alpha, fmpq(1, 2)})

    def at(self, y: fmpq) -> arb:
        if y not in self._values:
            value = self._series(y)
            self._values[y] = (abs(value) - 1 if y < self._alpha else abs(1 - value)) / 2
        return self._values[y]

    def by_ends(self, low: fmpq, high: fmpq) -> arb:
        return self.at(low).max(self.at(high)) + self._curvature * (high - low) ** 2 / 16

    def by_remainder(self, low: fmpq, high: fmpq) -> arb:
        """A bound that needs no value of the series, on a cell with no cut inside."""
        lambda_, pi, first = self._lambda, arb.pi(), 2 * self._terms + 3
        remainder = 1 / (pi**2 * (lambda_ * (self._terms + 1)))
        distance = max(low - lambda_, lambda_ - high)
        if distance > 0:
            reach = 4 / (pi * first * arb(distance).sin_pi())
            remainder = remainder.min(reach / (pi * (lambda_ * first)))
            if low > lambda_:
                remainder = remainder.min(reach)
        if low < self._alpha:
            return (remainder + (min(high, lambda_) / lambda_ - 1)) / 2
        return (remainder + (1 - min(low, lambda_) / lambda_)) / 2


def _greatest(gap: _Gap, accuracy: fmpq) -> tuple[fmpq, fmpq] | None:
    """Ends around the maximum, by splitting the highest cell. None if the precision is too low."""
    best = max(fmpq(0), *(gap.at(cut).lower().fmpq() for cut in gap.cuts))
    cells: list[tuple[fmpq, fmpq, fmpq]] = []

    def add(low: fmpq, high: fmpq) -> None:
        nonlocal best
        bound = gap.by_remainder(low, high).upper().fmpq()
        if bound > best:
            best = max(best, gap.at(low).lower().fmpq(), gap.at(high).lower().fmpq())
            bound = min(bound, gap.by_ends(low, high).upper().fmpq())
        heapq.heappush(cells, (-bound, low, high))

    for low, high in pairwise(gap.cuts):
        add(low, high)
    while len(cells) < caps.MAX_BETA_CELLS:
        negated, low, high = heapq.heappop(cells)
        if -negated <= best * (1 + accuracy):
            return best, -negated
        middle = (low + high) / 2
        if not 8 * gap.at(middle).rad() < -negated * accuracy:
            return None
        add(low, middle)
        add(middle, high)
    raise UndecidedError(f"the least β was not pinned within {caps.MAX_BETA_CELLS} cells")


_HALF = Fraction(1, 2)
_TWO_PI_SQUARED = Fraction(1973, 100)  # a little less, so that the closed form errs upward
_SEARCH_DIGITS = 10
_FEW_TERMS = 1000


def _prober(target: Fraction, envelope: Callable[[int], tuple[Fraction, int, Fraction]]) -> Callable[[int], Probe]:
    def probe(point: int) -> Probe:
        beta = Fraction(least_beta(*envelope(point), _SEARCH_DIGITS).upper)
        return Probe(beta <= target, 1 / beta - 1 / target)  # 1/β is nearly proportional to λN

    return probe


def terms_for(target: Fraction, lambda_: Fraction, alpha: Fraction) -> int:
    """An N that meets the target where N − 1 is not shown to."""
    ramp = max(Fraction(0), 1 - alpha / lambda_) / 2
    if target <= ramp:
        raise InputError(f"with alpha below lambda, beta tends to {quote(exact_text(ramp))}: raise alpha or the target")
    probe = _prober(target, lambda terms: (lambda_, terms, alpha))
    enough = math.ceil(1 / (_TWO_PI_SQUARED * lambda_ * (target - ramp)))
    guess = enough // 2
    if enough > caps.MAX_TERMS:
        if probe(_FEW_TERMS).passed:  # for a tiny λ the closed form is far too careful
            enough, guess = _FEW_TERMS, 0
        elif (
            enough <= 8 * caps.MAX_TERMS
            and not needs_more_terms(target, lambda_, caps.MAX_TERMS, alpha)
            and probe(caps.MAX_TERMS).passed
        ):
            enough = caps.MAX_TERMS
        else:
            raise LimitError(f"no N up to {caps.MAX_TERMS} was found for this beta: raise lambda or the target")
    return first_true(probe, -1, enough, guess, 2 * _TWO_PI_SQUARED * lambda_)


def lambda_for(target: Fraction, terms: int) -> Fraction:
    """A small λ = α of about three digits that meets the target."""
    enough = 1 / (_TWO_PI_SQUARED * target * (terms + 1))
    unit = Fraction(10) ** (round_up(min(enough, _HALF), 1).adjusted() - 3)
    probe = _prober(target, lambda units: (units * unit, terms, units * unit))
    most = math.ceil(min(enough, _HALF) / unit)
    if enough > _HALF and (needs_more_terms(target, _HALF, terms, _HALF) or not probe(most).passed):
        raise InputError(f"even lambda = 1/2 does not meet this beta with {terms} terms: take more terms")
    return unit * first_true(probe, 0, most, most // 2)
