"""A sample mean's tail from φ, with parameters chosen for a tolerance. See proofs/wave_inversion.py.

Each route replaces the step by a wave of half period L, just wide enough to hold the sample mean.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from flint import acb, arb, ctx, fmpq

from .. import caps
from ..arithmetic.balls import ball, estimate, to_fmpq
from ..arithmetic.enclosure import round_up
from ..arithmetic.precision import working_precision
from ..arithmetic.search import Probe, first_true
from ..binomial.normal import log_of
from .finite import FiniteLaw
from .law import Law, Outline, excess_bound, shortfall_bound
from .theorem_5_1 import TailBracket, sample_characteristic

_SHARES = 16  # each source of error gets this fraction of the tolerance
_MOST_TERMS = 2**64
_PLANNING_BITS = 64


def lattice_bracket(law: FiniteLaw, m: int, epsilon: Fraction, strict: bool, tolerance: Fraction) -> TailBracket | None:
    """For a finite law: a finite sum that equals the step at every lattice point. None if it is too dear."""
    outline, share, unit = law.outline, tolerance / _SHARES, law.lattice[0] / m
    level = outline.low + unit * (law.first_index(m, law.mean + epsilon, strict) - Fraction(1, 2))
    count = math.ceil(_half_period(outline, m, level - law.mean, share) / (2 * unit))
    half_period = 2 * count * unit
    bits = _bits(m, share, count, half_period)
    fewest = min(count, math.isqrt(math.ceil(4 * outline.variance / law.lattice[0] ** 2)))
    if fewest * term_cost(law, bits) > caps.MAX_SERIES_WORK:
        return None

    def weight(n: int) -> arb:
        return 1 / (2 * count * arb(fmpq(n, 4 * count)).sin_pi())

    with working_precision(bits):
        (total,), covered = WaveSum(law, m, half_period, [level]).up_to(count, weight, share, caps.MAX_SERIES_WORK)
        return _with_window(total, total, outline, m, level - law.mean, half_period) if covered == count else None


def square_bracket(law: Law, m: int, epsilon: Fraction, tolerance: Fraction) -> TailBracket | None:
    """For a φ that decays: the square wave's whole series. None if no decay is known."""
    outline, share = law.outline, tolerance / _SHARES
    half_period = _half_period(outline, m, epsilon, share)
    remainder = partial(_square_remainder, law, m, half_period)
    with working_precision(_PLANNING_BITS + m.bit_length()):
        if not remainder(_MOST_TERMS) < 0.5:
            return None
        count = first_true(lambda count: Probe(remainder(count) < ball(4 * share)), 0, _MOST_TERMS, 1)
    level = outline.mean + epsilon
    wave = WaveSum(law, m, half_period, sorted({level - outline.slack, level + outline.slack}))
    with working_precision(_bits(m, share, count, half_period)):
        totals, covered = wave.up_to(count, lambda n: 2 / (arb.pi() * n), share, caps.MAX_SERIES_WORK)
        rest = remainder(covered)
        if not rest < 0.5:
            return None
        return _with_window(totals[-1] - rest, totals[0] + rest, outline, m, epsilon, half_period)


def _square_remainder(law: Law, m: int, half_period: Fraction, count: int) -> arb:
    decay = law.decay(to_fmpq((2 * count + 1) / (m * half_period)))
    if decay is None or not decay[0] < 1:
        return arb(1)
    return 2 / arb.pi() * decay[0].upper() ** m * ball(Fraction(1, 2 * count + 1) + 1 / (2 * m * decay[1]))


def square_falls_short(law: Law, m: int, epsilon: Fraction, tolerance: Fraction) -> bool:
    """A forecast that `square_bracket` will spend its whole budget, and still end far from the tolerance."""
    half_period = _half_period(law.outline, m, epsilon, tolerance / _SHARES)
    last = caps.MAX_SERIES_WORK // term_cost(law, _PLANNING_BITS)
    with working_precision(_PLANNING_BITS + m.bit_length()):
        far = ball(1000 * tolerance)
        if not _square_remainder(law, m, half_period, 16 * last) > far:
            return False
        # Terms of this size are not skipped, so the series gets no further.
        return bool(abs(law.characteristic(to_fmpq((2 * last + 1) / (m * half_period)))).lower() ** m > far)


def smoothed_brackets(law: Law, m: int, epsilon: Fraction, tolerance: Fraction) -> Iterator[TailBracket]:
    """For any law: a square wave with rounded edges, which grow sharper for as long as the budget lasts."""
    budget, aim = caps.MAX_SERIES_WORK, max(tolerance, Fraction(1, 8))
    alpha = _half_period(law.outline, m, Fraction(0), aim / _SHARES) / 16
    while True:
        bracket, work = _smoothed_bracket(law, m, epsilon, alpha, aim / _SHARES, budget)
        if bracket is None:
            return
        yield bracket
        budget -= work
        with working_precision(_PLANNING_BITS):
            width = estimate(bracket.upper - bracket.lower) or Fraction(1)
        sharpening = min(16, max(2, math.ceil(3 * width / tolerance)), budget // (2 * work))
        if sharpening < 2:
            return
        alpha, aim = alpha / sharpening, max(tolerance, min(aim, width / sharpening))


def _smoothed_bracket(
    law: Law, m: int, epsilon: Fraction, alpha: Fraction, share: Fraction, budget: int
) -> tuple[TailBracket | None, int]:
    outline = law.outline
    half_period = _half_period(outline, m, epsilon, share) + 2 * alpha
    sigmas, count = _smoothing(alpha, half_period, share)
    rate = (alpha / (sigmas * half_period)) ** 2 / 2
    level, shift = outline.mean + epsilon, alpha + outline.slack
    wave = WaveSum(law, m, half_period, [level - shift, level + shift])
    with working_precision(_bits(m, share, count, half_period)):
        fall, first = arb.pi() ** 2 * ball(rate), 2 * count + 1
        (early, late), covered = wave.up_to(count, lambda n: 2 * (-fall * n * n).exp() / (arb.pi() * n), share, budget)
        if covered < count:
            return None, wave.work
        rest = (-fall * first**2).exp() / (-first * (-4 * fall * first).expm1())
        error = rest + (ball(sigmas) / arb(2).sqrt()).erfc()
        return _with_window(late - error, early + error, outline, m, epsilon, half_period - 2 * alpha), wave.work


def _smoothing(alpha: Fraction, half_period: Fraction, share: Fraction) -> tuple[Fraction, int]:
    """Propose α over the width of an edge, and the number of terms."""
    sigmas = Fraction(math.ceil(8 * math.sqrt(-2 * log_of(share))), 8)
    return sigmas, math.ceil(sigmas**2 * half_period / (6 * alpha))


def _with_window(lower: arb, upper: arb, law: Outline, m: int, epsilon: Fraction, window: Fraction) -> TailBracket:
    """Allow for a sample mean so far from the level that the wave has turned again."""
    window -= 2 * law.slack
    return TailBracket(
        lower - shortfall_bound(law, m, window - epsilon), upper + excess_bound(law, m, window + epsilon)
    )


def _half_period(law: Outline, m: int, epsilon: Fraction, share: Fraction) -> Fraction:
    """Propose an L such that the sample mean is within L of the level, but for `share` on each side."""
    span, exponent = law.high - law.low, Fraction(math.ceil(-log_of(share)), m)
    hoeffding, bernstein = span * _root(exponent / 2), _root(2 * law.variance * exponent) + 2 * span * exponent / 3
    support = max(law.high - law.mean, law.mean - law.low) * Fraction(101, 100)
    return Fraction(round_up(min(hoeffding, bernstein, support) + abs(epsilon) + 4 * law.slack, 3))


def _root(value: Fraction) -> Fraction:
    """A little more than the square root."""
    return Fraction(math.isqrt(value.numerator * value.denominator << 32) + 1, value.denominator << 16)


def _bits(m: int, share: Fraction, count: int, half_period: Fraction) -> int:
    return math.ceil(count * (1 + 1 / half_period) / share).bit_length() + 2 * m.bit_length() + 24


_TERM_COST = 14  # in sines, beside the value of φ


def term_cost(law: Law, bits: int) -> int:
    return (law.cost + _TERM_COST) * (256 + bits) // 384


class WaveSum:
    """½ + Σ weight(n) E sin(πn(mean − level)/L) over odd n, for each level. Every weight must lie in [0, 1/n]."""

    def __init__(self, law: Law, m: int, half_period: Fraction, levels: Sequence[Fraction]) -> None:
        self._law, self._m = law, m
        self._step = to_fmpq(1 / (m * half_period))
        self._phases = [to_fmpq(-level / half_period) for level in levels]
        self._value = lru_cache(maxsize=64)(self._evaluate)
        self.work = 0

    def _evaluate(self, k: int) -> acb:
        self.work += term_cost(self._law, ctx.prec)
        return self._law.characteristic((2 * k + 1) * self._step)

    def up_to(
        self, count: int, weight: Callable[[int], arb], allowance: Fraction, budget: int
    ) -> tuple[list[arb], int]:
        """The sums over the first `count` terms, or over fewer if the budget ends; and how many they cover.

        All the terms that are skipped add up to at most `allowance`, which the balls include.
        """
        totals = [arb(fmpq(1, 2), ball(allowance).upper()) for _ in self._phases]
        ceiling = (2 * ball(allowance / (1 + count.bit_length())).log() / self._m).exp()
        # How far |φ|² can rise between two terms, over the square of their distance in k.
        bulge = ball(self._law.outline.variance) * (arb.pi() * self._step) ** 2
        k, run = 0, 0
        while k < count and self.work < budget:
            run = self._negligible_run(k, min(2 * run + 2, count - k), ceiling, bulge)
            if run == 0:
                n = 2 * k + 1
                power = sample_characteristic(self._value(k), self._m) * weight(n)
                for place, phase in enumerate(self._phases):
                    totals[place] += (power * acb(n * phase).exp_pi_i()).imag
            k += max(run, 1)
        return totals, k

    def _negligible_run(self, k: int, longest: int, ceiling: arb, bulge: arb) -> int:
        """How many terms from k on are proved to have |φ|² below the ceiling."""
        first = self._value(k).abs_upper() ** 2
        if not first < ceiling:
            return 0
        room = estimate((ceiling - first) / (2 * bulge))
        run = 1 if room is None else min(longest, math.isqrt(max(1, math.floor(room))))
        while run > 1 and not first.max(self._value(k + run).abs_upper() ** 2) + bulge * run**2 < ceiling:
            run //= 2
        return run
