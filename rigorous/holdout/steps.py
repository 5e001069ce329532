"""The step h(k + 1) − h(k), bounded for all first ≤ k < last at once (proofs/step_bounds.py).

The step is (m + 1)/(s·d) · Σ mass · integral over one or two tails, with s = k + c and d = m − s.
A block must not straddle the k past which the upper tail is empty.
"""

from fractions import Fraction

from flint import arb, arb_poly, fmpq

from ..arithmetic.balls import estimate, sign
from ..arithmetic.precision import working_precision
from .profile import Profile

_HALF = fmpq(1, 2)
_TERMS = 28
with working_precision(192):
    _SERIES = arb_poly([2 / arb.fac_ui(n + 3) for n in range(_TERMS)])
    _SERIES_REST = arb(0, 4) / arb.fac_ui(_TERMS + 3)


def step_sign(profile: Profile, first: int, last: int) -> int | None:
    """1 if h rises strictly all along the block, −1 if it falls strictly, None if neither is proved."""
    integrals = _integrals(profile, first, last)
    signs = [sign(integral) or None for integral in integrals]
    if len(set(signs)) == 1:
        return signs[0]
    lower, upper = (abs(integral) for integral in integrals)
    least, most = _log_mass_ratio(profile, first, last - 1)
    # One tail's part may outweigh the other's, whatever the other's sign.
    if signs[0] and lower.lower() > upper.upper() * most.exp():
        return signs[0]
    if signs[1] and upper.lower() * least.exp() > lower.upper():
        return signs[1]
    return None


def greatest_rise(profile: Profile, first: int, last: int) -> arb:
    """An upper bound on h(k) − h(first) over the block, with every mass bounded by 1."""
    scale = (profile.m + 1) * (last - first) / ((first + profile.c) * (profile.m - last - profile.c))
    return arb(scale) * sum((part.upper().max(arb(0)) for part in _integrals(profile, first, last)), arb(0))


def step_estimate(profile: Profile, k: int) -> Fraction | None:
    """Propose a multiple of the step at k that falls by about 1/m with each k near the peak."""
    c, near = profile.c, k + profile.c + _HALF
    pivot = arb((profile.m - near + _HALF) / (profile.m + 1))
    slopes = ((t - _HALF - c - 1) / near + (t - _HALF - c + 1) / (profile.m - near) for t in profile.offsets(k))
    total, *upper = (_integral(profile, index > 0, pivot, *_moments(slope)) for index, slope in enumerate(slopes))
    if upper:
        ratio = _log_mass_ratio_at(profile, k).exp()
        total = (total + ratio * upper[0]) / (1 + ratio)
    return estimate(total / arb(c))


def _integrals(profile: Profile, first: int, last: int) -> list[arb]:
    """Each tail's integral, enclosed for the whole block."""
    m, c = profile.m, profile.c
    near, far = first + c, last + c
    pivot = arb((m - near) / (m + 1)).union(arb((m - far + 1) / (m + 1)))
    integrals = []
    for index, offset in enumerate(profile.offsets(first)):
        left = _quotient_range(offset - 1 - c, near, far)
        right = _quotient_range(offset + 1 - c, m - far, m - near)
        least, most = _moments(left[0] + right[0]), _moments(left[1] + right[1])
        integrals.append(_integral(profile, index > 0, pivot, *map(arb.union, least, most)))
    return integrals


def _integral(profile: Profile, is_upper: bool, pivot: arb, start: arb, middle: arb, end: arb) -> arb:
    """∫₀¹ (linear weight) (pivot − v) ω(v) dv for one tail, from the moments of ω in the Bernstein basis."""
    c, rest = profile.c, 1 - pivot
    at_zero, at_one = (profile.w - c, profile.w - c - 1) if is_upper else (c - 1, c)
    return arb(at_zero) * (pivot * start - rest * middle) + arb(at_one) * (pivot * middle - rest * end)


def _quotient_range(top: fmpq, least: fmpq, most: fmpq) -> tuple[fmpq, fmpq]:
    """The range of (top − v)/x for v in [0, 1] and x in [least, most], where least > 0."""
    return (top - 1) / (least if top < 1 else most), top / (most if top < 0 else least)


def _moments(slope: fmpq) -> tuple[arb, arb, arb]:
    """∫₀¹ of (1 − v)², v(1 − v) and v², each times exp(slope · v)."""
    x = arb(slope)
    if abs(x) < 1:  # where the closed forms would cancel
        start = _SERIES(x) + _SERIES_REST * x**_TERMS
        first_two = (x * start + 1) / 2
        return start, first_two - start, (x - 2) * first_two + 1 + start
    grown, square = x.exp(), x * x
    start, middle, end = 2 * (grown - 1 - x) - square, (x - 2) * grown + x + 2, (square - 2 * x + 2) * grown - 2
    cube = square * x
    return start / cube, middle / cube, end / cube


def _log_mass_ratio_at(profile: Profile, k: int) -> arb:
    m, w, s = profile.m, profile.w, k + profile.c
    ways = arb(k + 2).lgamma() + arb(m - k).lgamma() - arb(k + w + 1).lgamma() - arb(m - k - w + 1).lgamma()
    return ways + (w - 1) * arb(s / (m - s)).log()


def _log_mass_ratio(profile: Profile, first: int, final: int) -> tuple[arb, arb]:
    """Bounds on the log of (upper tail's mass)/(lower tail's mass) for first ≤ k ≤ final."""
    c, w = profile.c, profile.w
    slack = arb((w - 1) * (fmpq(w + 2, 2) - c) * (1 / (first + c) - 1 / (final + c)))
    return _log_mass_ratio_at(profile, final) - slack, _log_mass_ratio_at(profile, first) + slack


# Sixty times the integrals of 1, v and v², against each of (1 − v)², v(1 − v) and v².
_MOMENTS = (20, 5, 2), (10, 5, 3), (20, 15, 12)


def step_integral(profile: Profile, first: int, last: int) -> arb:
    """Sixty times the integral that has the sign of h(k + 1) − h(k), for every first ≤ k < last."""
    m, c = profile.m, arb(profile.c)
    near, far = first + profile.c, last + profile.c
    x, y = arb(1 / near).union(arb(1 / far)), arb(1 / (m - near)).union(arb(1 / (m - far)))
    pivot = arb((m - near) / (m + 1)).union(arb((m - far + 1) / (m + 1)))
    reach = arb(fmpq(3, 2) / min(near, m - far))
    rest = (reach * reach * reach.exp() / 2).union(arb(0))
    start, middle, end = (
        one * (1 + rest) - x * (c * linear + fmpq(square, 2)) + y * ((2 - c) * linear - fmpq(square, 2))
        for one, linear, square in _MOMENTS
    )
    return (c - 1) * (pivot * start - (1 - pivot) * middle) + c * (pivot * middle - (1 - pivot) * end)
