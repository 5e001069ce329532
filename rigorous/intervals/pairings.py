"""What two published figures on one test set show, however the examples pair up (proofs/worst_pairing.py).

A lead is given by two totals out of m: that of the model which leads, and that of the other. Higher is better.
"""

import math
from fractions import Fraction
from typing import NamedTuple

from ..arithmetic.balls import ball
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.precision import working_precision
from ..arithmetic.quantity import compare, enclose_probability
from ..binomial.tail import Tail
from .estimate import Span

_BITS = 192  # enough for a sum of logarithms at any m below the limit
_DIGITS = 6
_FLOAT_NOISE = Fraction(1, 10**6)  # digits beyond this may be those of a single-precision float


class PrintedRate(NamedTuple):
    value: Fraction
    unit: Fraction  # what its last digit is worth; 0 for a ratio of counts
    scale: Fraction  # what a printed 1 is worth

    def span(self, truncated: bool = True) -> Span:
        """The rates that round to it, with ties either way; and those that truncate to it, with their supremum."""
        unit = self.unit and max(self.unit, _FLOAT_NOISE)
        return max(Fraction(0), self.value - unit / 2), min(Fraction(1), self.value + (unit if truncated else unit / 2))

    def counts(self, trials: int, truncated: bool = True) -> range:
        """The counts that give it. There may be none."""
        least, most = self.span(truncated)
        is_open = truncated and self.unit and most == self.value + self.unit
        return range(math.ceil(least * trials), math.ceil(most * trials) if is_open else math.floor(most * trials) + 1)


class Lead(NamedTuple):
    ahead: Fraction
    behind: Fraction
    m: int
    graded: bool  # an example may score between 0 and 1, as in a mean of runs; otherwise the totals are whole

    def _disagreements(self) -> tuple[Fraction, Fraction]:
        """The most examples that the leader can lose, and how many it then wins."""
        lost = min(self.m - self.ahead, self.behind)
        return lost, lost + self.ahead - self.behind

    def _tail(self) -> Tail:
        lost, won = self._disagreements()
        return Tail(int(lost), int(lost + won), Fraction(1, 2))

    def worst_p(self) -> Enclosure:
        """A one-sided p-value for every pairing: that of McNemar (1947), or for graded scores that of the best bet."""
        if self.ahead <= self.behind:
            return Enclosure.of_rational(1, _DIGITS)
        if not self.graded:
            return enclose_probability(self._tail(), _DIGITS)
        counts = self._disagreements()
        with working_precision(_BITS):
            logarithm = sum((ball(own) * ball(sum(counts) / (2 * own)).log() for own in counts if own), ball(0))
            return Enclosure.of_ball(logarithm.exp(), _DIGITS)

    def always_shown(self, risk: Fraction) -> bool:
        """Whether the worst pairing is proved to be significant."""
        lead, bits = self.ahead - self.behind, risk.denominator.bit_length()
        if lead > 0 and lead**2 >= 2 * bits * sum(self._disagreements()):  # Hoeffding's bound spares most of the work
            return True
        if self.graded or self.ahead <= self.behind:
            return self.worst_p().upper <= risk
        return compare(self._tail(), risk) <= 0

    def never_shown(self, risk: Fraction) -> bool:
        """Whether even the best pairing is proved not to be: its p is 2⁻ᵈ, or for graded scores at least e⁻ᵈ."""
        lead = self.ahead - self.behind
        if not self.graded:
            return lead < risk.denominator.bit_length() and risk * Fraction(2) ** max(0, int(lead)) < 1
        with working_precision(_BITS):
            return bool(ball(lead) + ball(risk).log() < 0)


def settling_size(ahead: Fraction, behind: Fraction, m: int, graded: bool, risk: Fraction, most: int) -> int | None:
    """A size above m, of two significant digits, at which these two rates would be shown apart under every pairing."""
    while ahead > behind and (m := m + (step := 10 ** max(0, len(str(m)) - 2)) - m % step) <= most:
        if Lead(Fraction(math.floor(ahead * m)), Fraction(math.ceil(behind * m)), m, graded).always_shown(risk):
            return m
    return None
