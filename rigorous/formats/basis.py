"""What a claim from data is about and what it rests on: the fields and words of `bound`, `compare` and `results`."""

from dataclasses import dataclass, field
from fractions import Fraction

from ..arithmetic.enclosure import Enclosure
from ..inputs import Loss, exact_text
from ..intervals.estimate import CertifiedClaim, Span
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
    "mixture": "a mixture of bets",
    "best-bet": "the best bet",
    "splits": "a split of the risk between two samples",
    "separate": "the union bound on separate intervals",
    "ratio": "Gaffke's method for a ratio",
    "auc": "the convex order of the placements",
    "order-statistics": "order statistics",
}

_OF_VALUES = ("mean", "accuracy", "error", "mae", "rmse", "median")  # the metrics whose limits use the range


@dataclass(frozen=True, kw_only=True)
class Basis(Result):
    """The attributes that every result from data has. The others echo the arguments.

    Attributes:
        metric: What was measured, as the option names it.
        quantity: The same, as a sentence names it.
        percent: Whether text and tables show it as a percentage. The attributes themselves never are.
        estimates, assumes: Sentences on what the metric is, and on what its limits need besides i.i.d. examples.
        range: Of the values that were read; None for a median of values that have none.
        clusters: How many clusters the examples came in, if they did.
        averaged: The groups that were averaged with equal weights, if any were.
        separate_sets: True if the user stated that each model had a test set of its own.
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
    range: Span | None
    higher_is_better: bool
    estimates: str | None = None
    assumes: str | None = None
    looks: int | None = None
    anytime: bool | None = None
    population: int | None = None
    example: str | None = None
    skipped: int | None = None
    cluster_column: str | None = None
    clusters: int | None = None
    averaged: tuple[str, ...] | None = None
    separate_sets: bool | None = None
    where: tuple[str, ...] | None = None
    warnings: tuple[str, ...] = ()
    _shown_digits: int | None = None  # None shows as few as the width of the limits calls for
    _claims: tuple[CertifiedClaim, ...] = field(default=(), compare=False)

    def _confidence(self) -> str:
        when = " at every $m$ at once" if self.anytime else " over all the looks" if self.looks else ""
        return f"confidence {confidence_of(self.delta)}{when}"

    def _method_name(self) -> str:
        if self.anytime and self.method != "mixture":
            return "Ville's inequality"
        return "the hypergeometric tail" if self.population else METHOD_NAMES[self.method]

    def _which_examples(self) -> str:
        """To follow "on 100 examples"."""
        chosen = f" where {verbatim(' and '.join(self.where))}" if self.where else ""
        return f"{chosen} that have a result" if self.skipped else chosen

    def _width(self) -> Fraction | None:
        return None if self.range is None else self.range[1] - self.range[0]

    def _explained(self) -> str:
        """What is estimated, and what was counted."""
        plain = "One example is one row." if self.example == "one row" else ""
        return sentences(verbatim(self.estimates) if self.estimates else "", plain, self._counting())

    def _counting(self) -> str:
        """Whatever was counted in another way than row by row."""
        said = []
        if self.averaged:
            said.append(f"The average gives each of {counted(len(self.averaged), 'group')} the same weight.")
        if self.example and self.example != "one row":
            said.append(f"One example is {verbatim(self.example)}.")
        if self.clusters:
            said.append(
                f"The examples come in {counted(self.clusters, 'cluster')} by {verbatim(self.cluster_column or '')}, "
                "and the true value is that expected on a fresh test set with clusters of these sizes."
            )
        if self.skipped:
            said.append(f"Nothing is claimed of those with no result ({counted(self.skipped, 'example')} here).")
        if self.where and self.population:
            said.append(f"The population is the examples{self._which_examples()}, and no others.")
        return " ".join(said)

    def _assumptions(self, chosen: str, also: str = "") -> str:
        """`chosen` names the models."""
        parts = [drawn_from(self.population, self.looks, self.anytime), also]
        if self.clusters:
            parts[0] = parts[0].replace("test examples", "clusters of test examples")
        if self.averaged:
            parts[0] = parts[0].replace("test examples", "test examples within each group")
        if self.averaged and self.example and self.method != "separate":
            parts.append("groups that are independent of each other unless they share ids")
        if self.separate_sets:
            parts.append("an independent test set for each model (as was stated)")
        if self.range is not None and self.metric in _OF_VALUES:
            ends = ", ".join(map(exact_text, self.range))
            parts.insert(0, "0-1 results" if self.loss == "zero-one" else f"values in $[{ends}]$")
        said = f"Assumes {', '.join(filter(None, parts))}, and {chosen} chosen without the test set."
        return f"{said} {verbatim(self.assumes)}" if self.assumes else said

    def _limit_macros(self, low: Enclosure, high: Enclosure, m: int) -> dict[str, str]:
        """A limit that was not asked for may be infinite."""
        values = {"Low": low.down(), "High": high.up(), "M": str(m), "Delta": exact_text(self.delta)}
        return {name: text.replace("Infinity", "∞") for name, text in values.items()}

    def _warnings(self) -> list[str]:
        return [*map(verbatim, self.warnings), *mistaken_confidence(self.delta)]


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
