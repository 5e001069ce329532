"""The chance δ of being wrong, and its division among the claims that are to hold at once."""

from dataclasses import dataclass, replace
from fractions import Fraction


@dataclass(frozen=True)
class Budget:
    """By the union bound, `shares` intervals of `sides` limits all hold, except with probability `delta`."""

    delta: Fraction
    sides: int = 2
    shares: int = 1

    @property
    def risk(self) -> Fraction:
        """The chance with which each limit may miss."""
        return self.delta / (self.sides * self.shares)

    def among(self, claims: int) -> "Budget":
        """For each of so many models, groups, metrics or looks."""
        return replace(self, shares=self.shares * claims)

    def for_a_pair(self, models: int) -> "Budget":
        """For a difference. A pair that is picked among more than two models may be any pair, in either order."""
        return self if models <= 2 else self.among(models * (models - 1) // self.sides)
