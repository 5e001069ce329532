"""Limits and ranks of models in groups, set as words, as a paper's table, as macros and as a forest plot."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..arithmetic.enclosure import Enclosure
from ..inputs import exact_text
from .basis import Basis, sentences
from .estimates import Places
from .plots import intervals
from .report import Entry, Exhibit, Grid, Report, unmarked, verbatim, with_warnings
from .wording import confidence_of, counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DIGITS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
_SUFFIXES = ("", "Observed", "Low", "High", "M", "Best", "Worst")
_SIZES_LISTED = 6


@dataclass(frozen=True)
class ModelCell:
    """One model's true mean in one group is in [low.lower, high.upper].

    Attributes:
        model, group: Their names. `group` is None without groups.
        m: The number of examples.
        observed: The observed mean, or the published accuracy.
        low, high: The limits.
    """

    model: str
    group: str | None
    m: int
    observed: Enclosure
    low: Enclosure
    high: Enclosure


@dataclass(frozen=True)
class RankRange:
    """The ranks that a model may have by its true mean, among the models of one group.

    Attributes:
        model, group: As in `ModelCell`.
        best, worst: The ends of the range. 1 is the top.
    """

    model: str
    group: str | None
    best: int
    worst: int


@dataclass(frozen=True)
class _RankedCell(ModelCell):
    best: int
    worst: int

    @property
    def ranks(self) -> str:
        return str(self.best) if self.best == self.worst else f"{self.best}–{self.worst}"


@dataclass(frozen=True, kw_only=True)
class Standings(Basis):
    cells: tuple[ModelCell, ...]
    ranks: tuple[RankRange, ...]
    paired: bool
    published: bool
    names: tuple[str, ...]
    label: str
    group_by: str | None = None

    def _ranked_cells(self) -> list[_RankedCell]:
        pairs = zip(self.cells, self.ranks, strict=True)
        return [_RankedCell(**vars(cell), best=rank.best, worst=rank.worst) for cell, rank in pairs]

    def _groups(self) -> dict[str | None, list[_RankedCell]]:
        groups: dict[str | None, list[_RankedCell]] = {}
        for cell in self._ranked_cells():
            groups.setdefault(cell.group, []).append(cell)
        return groups

    def _places(self) -> Places:
        ends = ((cell.low, cell.high) for cell in self.cells)
        return Places.showing(ends, self.range[1] - self.range[0], self.percent, self._shown_digits)

    def _measure(self) -> str:
        return f"{self.quantity} (%)" if self.percent else self.quantity

    def _standings_report(self) -> Report:
        cells, places, grouped = self._ranked_cells(), self._places(), self.cells[0].group is not None
        shown, full = [], []
        for cell in cells:
            model, group = verbatim(cell.model), verbatim(cell.group or "")
            estimate = f"{places.nearest(cell.observed)} {places.interval(cell.low, cell.high)}"
            shown.append([*[group] * grouped, model, str(cell.m), estimate, cell.ranks])
            observed = Places(places.places + self.digits, 1).nearest(cell.observed).rstrip("0").rstrip(".")
            full.append(
                [model, group, str(cell.m), observed, cell.low.down(), cell.high.up(), str(cell.best), str(cell.worst)]
            )
        values, legend = self._macros(cells, places)
        header = ["model", "group", "m", "observed", "low", "high", "best", "worst"]
        return Report(
            headline=self._headline(),
            claim=sentences(self._limits_claim(), self._ranks_claim("The last column gives"), self._counting()),
            assumptions=self._assumptions("models"),
            warnings=self._warnings(),
            grid=Grid([*["group"] * grouped, "model", "m", self._measure(), "rank"], shown),
            data=with_warnings(Grid(header, full), self.warnings),
            exhibit=self._exhibit(cells, places),
            values=values,
            legend=legend,
        )

    def _headline(self) -> str:
        groups = self._groups()
        subject = f"{self.quantity} of {counted(len(self.names), 'model')}"
        subject += "" if None in groups else f" in {counted(len(groups), 'group')}"
        if None in groups and len(self.names) > 1:
            first = [verbatim(cell.model) for cell in groups[None] if cell.worst == 1]
            subject += f": {first[0]} is first" if first else ": the data do not show which is first"
        return f"{subject}, at confidence {confidence_of(self.delta)}"

    def _limits_claim(self) -> str:
        subject = self._measure()[0].upper() + self._measure()[1:]
        if self.group_by is not None:
            subject += (
                " by class" if self.quantity.endswith(("recall", "precision")) else f" by {verbatim(self.group_by)}"
            )
        chosen = self._which_examples()
        method = "Clopper–Pearson" if self.loss == "zero-one" else "Gaffke's"
        hold = "The limits hold" if len(self.cells) == 1 else f"All ${len(self.cells)}$ intervals hold at once"
        tried = f", allowing for ${exact_text(self.models)}$ models tried" if self.models > len(self.names) else ""
        rounded = " They cover every count that rounds to the published figure." * self.published
        return (
            f"{subject} on {self._sizes()}{chosen}, with {method} limits on the true value, rounded outward. "
            f"{hold} with confidence {confidence_of(self.delta)}{tried}.{rounded}"
        )

    def _sizes(self) -> str:
        sizes, groups = {cell.m for cell in self.cells}, self._groups()
        each = "" if None in groups else " a cell"
        if len(sizes) == 1:
            return counted(sizes.pop(), "test example") + each
        if len(groups) <= _SIZES_LISTED and all(len({cell.m for cell in own}) == 1 for own in groups.values()):
            *others, last = (f"${own[0].m}$ ({verbatim(group or '')})" for group, own in groups.items())
            return f"{', '.join(others)} and {last} test examples"
        return f"${min(sizes)}$ to ${max(sizes)}$ test examples{each or ' a model'}"

    def _ranks_claim(self, shown: str, bold: str = "") -> str:
        if len(self.names) == 1:
            return ""
        ranks = (
            f"{shown} the ranks that a model may truly have{' in its group' * (self.cells[0].group is not None)}{bold}."
        )
        if not self.paired:
            return f"{ranks} The ranks follow from the intervals, and hold whenever those do."
        tests = "exact McNemar tests" if self.loss == "zero-one" else "paired Gaffke tests"
        return (
            f"{ranks} As a separate claim, all these ranges hold at once with confidence {confidence_of(self.delta)}, "
            f"by Holm's method on {tests}."
        )

    def _exhibit(self, cells: Sequence[_RankedCell], places: Places) -> Exhibit:
        several, groups = len(self.names) > 1, list(self._groups())
        entries = {
            (cell.model, cell.group): Entry(
                places.nearest(cell.observed),
                f" {places.interval(cell.low, cell.high)}",
                bold=several and cell.best == 1,
                mark=cell.ranks * several,
            )
            for cell in cells
        }
        rows = [[entries.get((model, group), Entry("–")) for group in groups] for model in self.names]
        models, measure = list(map(verbatim, self.names)), self._measure()[0].upper() + self._measure()[1:]
        shown = "The last column gives" if groups == [None] else "Superscripts give"
        ranks = self._ranks_claim(shown, "; bold marks the models that may be first")
        caption = sentences(self._limits_claim(), ranks, self._counting())
        if groups == [None]:
            ranked = [[replace(entry, mark=""), *[Entry(entry.mark)] * several] for (entry,) in rows]
            return Exhibit("Model", [measure, *["Rank"] * several], models, ranked, caption, self.label)
        heads = [verbatim(group or "") for group in groups]
        turned = Exhibit(
            verbatim(self.group_by or ""), models, heads, list(zip(*rows, strict=True)), caption, self.label
        )
        return Exhibit("Model", heads, models, rows, caption, self.label, turned)

    def _macros(self, cells: Sequence[_RankedCell], places: Places) -> tuple[dict[str, str], dict[str, str]]:
        """Each cell's macros, named by its model and group, and for the first of them what it stands for."""
        values, legend = {"Delta": exact_text(self.delta)}, {}
        clashes: dict[str, int] = {}
        for cell in cells:
            name = stem = _letters(cell.model) + _letters(cell.group or "") or "Model"
            while any(name + suffix in values or name + suffix == "Statement" for suffix in _SUFFIXES):
                clashes[stem] = clashes.get(stem, 1) + 1
                name = f"{stem}No{_letters(str(clashes[stem]))}"
            observed, low, high = places.nearest(cell.observed), places.down(cell.low), places.up(cell.high)
            texts = f"{observed}\N{NO-BREAK SPACE}[{low}, {high}]", observed, low, high, cell.m, cell.best, cell.worst
            values |= {name + suffix: str(text) for suffix, text in zip(_SUFFIXES, texts, strict=True)}
            legend[name] = ", ".join(verbatim(part) for part in (cell.model, cell.group) if part is not None)
        return values, legend

    def _forest(self) -> "Figure":
        places, groups = self._places(), self._groups()

        def bar(cell: _RankedCell) -> intervals.Bar:
            value, low, high = (
                float(end) * places.factor for end in (cell.observed.lower, cell.low.lower, cell.high.upper)
            )
            note = f"{places.nearest(cell.observed)} {places.interval(cell.low, cell.high)}   rank {cell.ranks}"
            return intervals.Bar(cell.model, value, low, high, note, cell.best == 1)

        separately = "; so, separately, do all ranks" if self.paired else ", and the ranks with them"
        title = unmarked(f"All intervals hold at once with confidence {confidence_of(self.delta)}{separately}")
        panels = {group or "": list(map(bar, own)) for group, own in groups.items()}
        return intervals.forest(panels, title, self._measure(), self.warnings)


def _letters(name: str) -> str:
    """`gpt-4o mini` as `GptFourOMini`, since a macro's name has letters alone."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall("[A-Za-z]+|[0-9]", plain)
    return "".join(_DIGITS[int(word)] if word.isdigit() else word[0].upper() + word[1:] for word in words)
