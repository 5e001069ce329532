"""The one statement that δ, m and ε are questions about."""

from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any

from .. import caps, inputs


@dataclass(frozen=True, kw_only=True)
class Statement:
    """What counts as failure. A triple (m, ε, δ) holds when P(failure) < δ for every p."""

    sides: int = 2
    inclusive: bool = False
    models: int = 1
    loss: str = "zero-one"
    error_range: tuple[Fraction, Fraction] | None = None  # where p is known to lie

    @staticmethod
    def parse(
        sides: object, inclusive: object, models: object, loss: object = "zero-one", error_range: object = None
    ) -> "Statement":
        return Statement(
            sides=inputs.choice(sides, "sides", (1, 2)),
            inclusive=inputs.flag(inclusive, "inclusive"),
            models=inputs.count(models, "models", 1, caps.MAX_MODELS),
            loss=inputs.choice(loss, "loss", ("zero-one", "bounded")),
            error_range=inputs.error_range(error_range),
        )

    def options(self) -> dict[str, Any]:
        """The fields, for a result to echo."""
        return {field.name: getattr(self, field.name) for field in fields(Statement)}

    def share(self, delta: Fraction) -> Fraction:
        """Each model's part of δ, by the union bound."""
        return delta / self.models


def meets_convexity_condition(m: int, epsilon: Fraction) -> bool:
    """Whether 1/(4ε²) + 1 ≤ m. No result of ours depends on it (proofs/worst_case.py)."""
    return 1 / (4 * epsilon**2) + 1 <= m
