"""Results by model, group and example: what the reader gives, and what every metric takes."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, TypeAlias, TypeVar

Key = TypeVar("Key", bound=Hashable)
Group: TypeAlias = str | None  # None where there are no groups

# What one example's outcome is. Every number is an integer, over the column's denominator.
Kind: TypeAlias = Literal[
    "value",  # a number in the range; the mean, if the example had several tries
    "number",  # the same, with no range
    "labels",  # (true label, predicted label), where labels that are equal have one spelling
    "ranking",  # (whether the true label is the positive one, the predicted score)
    "reals",  # (true number, predicted number), both in the range if one was given
    "tries",  # (tries with the value 1, tries in all)
]


@dataclass(frozen=True)
class Column:
    """One model's results in one group. The lists run in parallel.

    Attributes:
        outcomes: One for each example, of the `Kind` that was asked for.
        denominator: Of the numbers in `outcomes`. All the columns of one reading have the same.
        counts: How many examples each entry stands for, if not one each. A count may be 0.
        clusters: The cluster of each entry, if the examples come in clusters. No cluster lies in two groups.
        ids: The id of each entry, where columns are still to be paired by it.
        across: Where groups to be averaged may share examples: what identifies each entry in all of them.
        lined_up: The models' columns in this group are those of one wide table, so they pair by position.
    """

    outcomes: list[Any]
    denominator: int = 1
    counts: list[int] | None = None
    clusters: list[str] | None = None
    ids: list[str] | None = None
    across: list[str] | None = None
    lined_up: bool = False

    @property
    def m(self) -> int:
        return len(self.outcomes) if self.counts is None else sum(self.counts)

    def only(self, places: Sequence[int]) -> "Column":
        """The entries at these places, in this order."""
        lists = {name: own for name, own in vars(self).items() if isinstance(own, list)}
        kept: dict[str, Any] = {name: [own[at] for at in places] for name, own in lists.items()}
        return replace(self, **kept)

    def tally(self, keys: Iterable[Key]) -> Counter[Key]:
        """How many examples have each key, given a key for each entry."""
        if self.counts is None:
            return Counter(keys)
        found = Counter[Key]()
        for key, count in zip(keys, self.counts, strict=True):
            if count:
                found[key] += count
        return found


@dataclass(kw_only=True)
class Scores:
    """Everything that was read.

    Attributes:
        columns: By model and group, in the order first seen. Bare values have the model "".
        kind: Of the outcomes.
        span: The least and the greatest value possible.
        zero_one: The values are known to be 0 or 1: they were declared so, and no tries were averaged.
        has_range, positive_named: Whether the user gave `span`, and `positive`.
        right_or_wrong: Every row was 0 or 1, even if tries were averaged, and no other loss was declared.
        higher_is_better: None if neither an option nor the way of naming the columns says.
        positive: The positive label, spelt as in the outcomes.
        rows: How many rows were used, for one model.
        example: What was counted as one example, as a phrase: "one row", "the 10 rows of each task_id, averaged".
        cluster_column: What makes the clusters, if there are any.
        skipped: How many examples were left out for having no result.
        average: A log declares that its figure is the mean of its groups, with equal weights.
        metric: The metric that a log declares, such as "pass@3". The outcomes are then of its kind.
        warnings: Sentences on what cannot make the claim false, with options named as in Python.
    """

    columns: dict[str, dict[Group, Column]]
    kind: Kind = "value"
    span: tuple[Fraction, Fraction] = (Fraction(0), Fraction(1))
    zero_one: bool = True
    right_or_wrong: bool = True
    has_range: bool = False
    positive_named: bool = False
    higher_is_better: bool | None = None
    positive: str = "1"
    rows: int = 0
    example: str = "one row"
    cluster_column: str | None = None
    skipped: int = 0
    average: bool = False
    metric: str | None = None
    warnings: list[str] = field(default_factory=list)
