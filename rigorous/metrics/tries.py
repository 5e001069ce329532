"""pass@k and pass^k, by the unbiased estimator of Chen and others (2021) (proofs/metric_limits.py)."""

import math
from dataclasses import replace
from fractions import Fraction

from .. import caps, inputs
from ..errors import InputError
from ..scores import Column
from .per_example import PerExample


class Passes(PerExample):
    """An example's value is the share of its sets of k tries in which some try is right (@), or every try (^)."""

    kind = "tries"
    assumes = ("An example's tries must be i.i.d., and their number must not depend on their results.",)

    def prepare(self) -> None:
        needs_all, k = (
            self.name[4] == "^",
            inputs.count(self.name[5:], f"the k of {self.name[:5]}k", 1, caps.MAX_TRIES),
        )
        self.quantity = self.name
        self.estimates = (
            f"It is the chance that {'each' if needs_all else 'at least one'} of {k} tries at an example is right."
        )
        outcomes = set[tuple[int, int]]().union(
            *(c.outcomes for own in self.scores.columns.values() for c in own.values())
        )
        if (fewest := min(tries for _, tries in outcomes)) < k:
            raise InputError(
                f"{self.name} needs {k} tries of every example, and one has {fewest}; "
                "if the rows of one example are its tries, name its `id_column`"
            )
        shares = {}
        for ones, tries in outcomes:
            sets = math.comb(tries, k)
            right = tries - ones if self.scores.higher_is_better is False else ones  # a loss of 1 is a wrong try
            passing = math.comb(right, k) if needs_all else sets - math.comb(tries - right, k)
            shares[ones, tries] = Fraction(passing, sets)
        self._denominator = math.lcm(*(share.denominator for share in shares.values()))
        self._values = {outcome: int(share * self._denominator) for outcome, share in shares.items()}

    def values(self, column: Column) -> Column:
        return replace(column, outcomes=[self._values[own] for own in column.outcomes], denominator=self._denominator)
