"""McNemar's exact test, for two models on one test set (proofs/paired_difference.py)."""

from fractions import Fraction

from ..arithmetic.enclosure import Enclosure
from ..arithmetic.quantity import enclose_probability
from ..binomial.tail import Tail


def mcnemar(only_a_wrong: int, only_b_wrong: int, digits: int) -> Enclosure:
    """The exact two-sided p-value."""
    if abs(only_a_wrong - only_b_wrong) <= 1:
        return Enclosure.of_rational(1, digits)
    tail = Tail(min(only_a_wrong, only_b_wrong), only_a_wrong + only_b_wrong, Fraction(1, 2))
    return enclose_probability(tail, digits, times=2)
