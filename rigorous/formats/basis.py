"""What a claim from data is about and what it rests on: the fields and words of `bound`, `compare` and `results`."""

from dataclasses import dataclass, field
from fractions import Fraction

from ..inputs import Loss, exact_text
from ..intervals.estimate import Claim, Span
from .report import verbatim
from .result import Result
from .wording import confidence_of, counted, drawn_from, mistaken_confidence

METHOD_NAMES = {
    "exact": "the Clopper–Pearson method",
    "convex-order": "the convex-order bound",
    "kl": "Hoeffding's KL bound",
    "bernstein": "the empirical Bernstein bound",
    "paper": "the worst-case bound of Jaworski",
    "hoeffding": "Hoeffding's inequality",
    "gaffke": "Gaffke's method",
}


@dataclass(frozen=True, kw_only=True)
class Basis(Result):
    """The attributes that every result from data has. The others echo the arguments.

    Attributes:
        metric: What was measured, as the option names it: "accuracy", "error", or "mean" for any other plain mean.
        quantity: The same, as a sentence names it.
        percent: Whether text and tables show it as a percentage. The attributes themselves never are.
        example: What was counted as one example, where results were read.
        skipped: How many examples were left out for having no result, if any.
        models: How many models δ was split between.
        warnings: A sentence for each remark on what was read. None of them can make the claim false.
    """

    metric: str
    quantity: str
    percent: bool
    delta: Fraction
    sides: int
    models: int
    digits: int
    method: str
    loss: Loss
    range: Span
    higher_is_better: bool
    looks: int | None = None
    anytime: bool | None = None
    population: int | None = None
    example: str | None = None
    skipped: int | None = None
    where: tuple[str, ...] | None = None
    warnings: tuple[str, ...] = ()
    _shown_digits: int | None = None  # None shows as few as the width of the limits calls for
    _claims: tuple[Claim, ...] = field(default=(), compare=False)

    def _confidence(self) -> str:
        when = " at every $m$ at once" if self.anytime else " over all the looks" if self.looks else ""
        return f"confidence {confidence_of(self.delta)}{when}"

    def _method_name(self) -> str:
        if self.anytime:
            return "Ville's inequality"
        return "the hypergeometric tail" if self.population else METHOD_NAMES[self.method]

    def _which_examples(self) -> str:
        """To follow "on 100 examples"."""
        chosen = f" where {verbatim(' and '.join(self.where))}" if self.where else ""
        return f"{chosen} that have a result" if self.skipped else chosen

    def _counting(self) -> str:
        """Sentences on what was counted."""
        said = [f"One example is {verbatim(self.example)}."] if self.example else []
        if self.skipped:
            said.append(f"Nothing is claimed of those with no result ({counted(self.skipped, 'example')} here).")
        if self.where and self.population:
            said.append(f"The population is the examples{self._which_examples()}, and no others.")
        return " ".join(said)

    def _assumptions(self, chosen: str, also_fixed: str = "") -> str:
        """`chosen` names the models."""
        ends = ", ".join(map(exact_text, self.range))
        values = "0-1 results" if self.loss == "zero-one" else f"values in $[{ends}]$"
        sample = drawn_from(self.population, self.looks, self.anytime)
        return f"Assumes {values}, {sample}, {also_fixed}and {chosen} chosen without the test set."

    def _warnings(self) -> list[str]:
        return [*map(verbatim, self.warnings), *mistaken_confidence(self.delta)]


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
