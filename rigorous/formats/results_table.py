"""Limits and ranks of models in groups, set as words, as a paper's table, as macros and as a forest plot."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..arithmetic.enclosure import Enclosure
from ..inputs import exact_text
from .basis import METHOD_NAMES, Basis, sentences
from .estimates import Places
from .plots import intervals
from .report import Entry, Grid, PaperTable, Report, unmarked, verbatim, with_warnings
from .wording import confidence_of, counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

AVERAGE = "Average"  # the group that stands for the mean of the others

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
        metric: What was measured.
    """

    model: str
    group: str | None
    m: int
    observed: Enclosure
    low: Enclosure
    high: Enclosure
    metric: str | None = None


@dataclass(frozen=True)
class RankRange:
    """The ranks that a model may have by its true mean, among the models of one group.

    Attributes:
        model, group, metric: As in `ModelCell`.
        best, worst: The ends of the range. 1 is the top.
    """

    model: str
    group: str | None
    best: int
    worst: int
    metric: str | None = None


@dataclass(frozen=True)
class Measure:
    """One metric of a table.

    Attributes:
        metric, quantity, percent, higher_is_better: As in `Basis`.
        method, other_methods: That of its first cell's limits, and any others but for `average_method`.
        paired: Whether its ranks come from tests of pairs, and not from the intervals.
    """

    metric: str
    quantity: str
    percent: bool
    higher_is_better: bool
    method: str
    paired: bool
    other_methods: tuple[str, ...] | None = None

    @property
    def heading(self) -> str:
        return f"{verbatim(self.quantity)} (%)" if self.percent else verbatim(self.quantity)


@dataclass(frozen=True, kw_only=True)
class _RankedCell(ModelCell):
    best: int
    worst: int

    @property
    def ranks(self) -> str:
        return str(self.best) if self.best == self.worst else f"{self.best}–{self.worst}"


@dataclass(frozen=True)
class _Panel:
    group: str | None
    measure: Measure
    heading: str  # empty if it is the only one
    places: Places
    cells: list[_RankedCell]

    def estimate(self, cell: _RankedCell) -> str:
        return f"{self.places.nearest(cell.observed)} {self.places.interval(cell.low, cell.high)}"

    def entry(self, cell: _RankedCell, ranked: bool) -> Entry:
        value, rest = self.places.nearest(cell.observed), f" {self.places.interval(cell.low, cell.high)}"
        return Entry(value, rest, bold=cell.best == 1, mark=cell.ranks) if ranked else Entry(value, rest)

    def bar(self, cell: _RankedCell) -> intervals.Bar:
        value, low, high = (
            float(x) * self.places.factor for x in (cell.observed.lower, cell.low.lower, cell.high.upper)
        )
        return intervals.Bar(cell.model, value, low, high, self.estimate(cell), cell.best == 1, cell.ranks)


@dataclass(frozen=True, kw_only=True)
class ResultsReport(Basis):
    cells: tuple[ModelCell, ...]
    ranks: tuple[RankRange, ...]
    measures: tuple[Measure, ...]
    paired: bool
    published: bool
    names: tuple[str, ...]
    label: str
    caption: str | None = None
    average_method: str | None = None
    group_by: str | None = None
    worst_pairing: bool | None = None
    _partly_paired: bool = False  # under one metric, only some groups are ranked by tests

    def _ranked_cells(self) -> list[_RankedCell]:
        pairs = zip(self.cells, self.ranks, strict=True)
        return [_RankedCell(**vars(cell), best=rank.best, worst=rank.worst) for cell, rank in pairs]

    def _panels(self) -> list[_Panel]:
        """The columns of the table: one for each metric and group."""
        cells: dict[tuple[str | None, str | None], list[_RankedCell]] = {}
        for cell in self._ranked_cells():
            cells.setdefault((cell.metric or self.metric, cell.group), []).append(cell)
        panels = []
        for measure in self.measures:
            own = {group: column for (metric, group), column in cells.items() if metric == measure.metric}
            ends = ((cell.low, cell.high) for column in own.values() for cell in column)
            places = Places.showing(ends, self._width(), measure.percent, self._shown_digits)
            for group, column in own.items():
                heading = [verbatim(group) if group else "", measure.heading if len(self.measures) > 1 else ""]
                panels.append(_Panel(group, measure, ", ".join(filter(None, heading)), places, column))
        return panels

    def _report(self) -> Report:
        panels, grouped, several = self._panels(), self.cells[0].group is not None, len(self.measures) > 1
        shown, full = [], []
        for panel in panels:
            for cell in panel.cells:
                model, group, places = verbatim(cell.model), verbatim(cell.group or ""), panel.places
                where = [panel.heading] if panel.heading else []
                shown.append([*where, model, str(cell.m), panel.estimate(cell), cell.ranks])
                observed = Places(places.places + self.digits, 1).nearest(cell.observed).rstrip("0").rstrip(".")
                limits = cell.low.down(), cell.high.up()
                full.append(
                    [
                        model,
                        group,
                        str(cell.m),
                        observed,
                        *limits,
                        str(cell.best),
                        str(cell.worst),
                        panel.measure.metric,
                    ]
                )
        values, legend = self._macros(panels)
        header = ["model", "group", "m", "observed", "low", "high", "best", "worst", "metric"]
        corner = ["group" if grouped else "metric"] if grouped or several else []
        return Report(
            headline=self._headline(panels),
            claim=sentences(self._subject(), self._what_holds("the last column"), self._methods(), self._explained()),
            assumptions=self._assumptions("models"),
            warnings=self._warnings(),
            grid=Grid([*corner, "model", "m", "value" if several else self.measures[0].heading, "rank"], shown),
            data=with_warnings(Grid(header, full), self.warnings),
            paper_table=self._paper_table(panels),
            values=values,
            legend=legend,
        )

    def _group_names(self) -> list[str]:
        groups = dict.fromkeys(cell.group for cell in self.cells)
        return list(self.averaged or (group for group in groups if group is not None))

    def _headline(self, panels: Sequence[_Panel]) -> str:
        groups = self._group_names()
        subject = f"{_joined([verbatim(own.quantity) for own in self.measures])} of {counted(len(self.names), 'model')}"
        subject += f" in {counted(len(groups), 'group')}" if groups else ""
        if len(panels) == 1 and not groups and len(self.names) > 1:
            first = [verbatim(cell.model) for cell in panels[0].cells if cell.worst == 1]
            subject += f": {first[0]} is first" if first else ": the data do not show which is first"
        return f"{subject}, at confidence {confidence_of(self.delta)}"

    def _subject(self) -> str:
        subject = _capital(_joined([own.heading for own in self.measures]))
        if self.group_by is not None:
            by_class = self.metric in ("accuracy", "error") and self.quantity.endswith(("recall", "precision"))
            subject += " by class" if by_class else f" by {verbatim(self.group_by)}"
        return f"{subject} on {self._sizes()}{self._which_examples()}."

    def _what_holds(self, ranks: str, bold: str = "") -> str:
        """`ranks` says where they stand."""
        confidence = confidence_of(self.delta)
        limits = (
            f"{'The limits hold' if len(self.cells) == 1 else 'All limits hold at once'} with confidence {confidence}"
        )
        if len(self.names) == 1:
            return f"{limits}."
        together = "so, separately, do" if self.paired else "with them"
        return f"{limits}, and {together} the possible ranks ({ranks}{bold})."

    def _methods(self) -> str:
        used = dict.fromkeys(name for own in self.measures for name in (own.method, *(own.other_methods or ())))
        methods = _joined([METHOD_NAMES[name] for name in used])
        tried = f", allowing for ${exact_text(self.models)}$ models tried" if self.models > len(self.names) else ""
        if self.average_method:
            methods += f" (the average's by {METHOD_NAMES[self.average_method]})"
        said = [f"The limits are by {methods}, rounded outward{tried}."]
        if self.published:
            said.append("They cover every count that rounds to the published figure.")
        apart = _joined([verbatim(own.quantity) for own in self.measures if not own.paired])
        if self._partly_paired and self.worst_pairing:
            apart = "an average, or a group whose models differ in $m$,"
        elif self._partly_paired:
            apart = _joined([*filter(None, [apart]), "a group whose examples cannot be paired"])
        if len(self.names) > 1 and not self.paired:
            said.append("The ranks follow from the intervals.")
        elif len(self.names) > 1:
            but = f"; those for {apart} follow from the intervals" if apart else ""
            said.append(f"The ranks are by Holm's method on {self._tests()}{but}.")
        return " ".join(said)

    def _tests(self) -> str:
        if self.separate_sets:
            return "two-sample tests"
        is_plain = all(own.method == "exact" and own.metric in ("accuracy", "error") for own in self.measures)
        tests = "exact McNemar tests" if is_plain and not self.averaged else "paired tests"
        return f"{tests}, under the worst pairing of the examples" if self.worst_pairing else tests

    def _sizes(self) -> str:
        groups = self._group_names()
        by_group = {(cell.group, cell.m) for cell in self.cells if not groups or cell.group in groups}
        sizes, each = {m for _, m in by_group}, " a cell" if groups else ""
        if len(sizes) == 1:
            return counted(sizes.pop(), "test example") + each
        if len(by_group) == len(groups) <= _SIZES_LISTED:
            return _joined([f"${dict(by_group)[group]}$ ({verbatim(group)})" for group in groups]) + " test examples"
        return f"${min(sizes)}$ to ${max(sizes)}$ test examples{each or ' a model'}"

    def _paper_table(self, panels: Sequence[_Panel]) -> PaperTable:
        several = len(self.names) > 1
        columns = [{cell.model: panel.entry(cell, several) for cell in panel.cells} for panel in panels]
        rows = [[column.get(model, Entry("–")) for column in columns] for model in self.names]
        models, is_one_column = list(map(verbatim, self.names)), not panels[0].heading
        holds = self._what_holds("last column" if is_one_column else "superscripts", "; bold may be first")
        caption = sentences(self._subject(), self._counting(), verbatim(self.caption) if self.caption else "", holds)
        words = caption, sentences(self._methods(), self._assumptions("models")), self.label
        if is_one_column:
            heads = [_capital(self.measures[0].heading), "Rank"] if several else [_capital(self.measures[0].heading)]
            ranked = [[replace(entry, mark=""), Entry(entry.mark)][: len(heads)] for (entry,) in rows]
            return PaperTable("Model", heads, models, ranked, *words)
        heads = [panel.heading if panel.group else _capital(panel.heading) for panel in panels]
        turned = PaperTable(verbatim(self.group_by or ""), models, heads, list(zip(*rows, strict=True)), *words)
        return PaperTable("Model", heads, models, rows, *words, turned)

    def _macros(self, panels: Sequence[_Panel]) -> tuple[dict[str, str], dict[str, str]]:
        """Each cell's macros, named by its model, group and metric, and for the first of them what it stands for."""
        values, legend = {"Delta": exact_text(self.delta)}, {}
        clashes: dict[str, int] = {}
        for panel in panels:
            for cell in panel.cells:
                parts = [cell.model, cell.group, cell.metric if len(self.measures) > 1 else None]
                name = stem = "".join(_letters(part or "") for part in parts) or "Model"
                while any(name + suffix in values or name + suffix == "Statement" for suffix in _SUFFIXES):
                    clashes[stem] = clashes.get(stem, 1) + 1
                    name = f"{stem}No{_letters(str(clashes[stem]))}"
                places = panel.places
                observed, low, high = places.nearest(cell.observed), places.down(cell.low), places.up(cell.high)
                whole = f"{observed}\N{NO-BREAK SPACE}[{low}, {high}]"
                texts = whole, observed, low, high, cell.m, cell.best, cell.worst
                values |= {name + suffix: str(text) for suffix, text in zip(_SUFFIXES, texts, strict=True)}
                legend[name] = ", ".join(verbatim(part) for part in parts if part is not None)
        return values, legend

    def _figure(self, size: tuple[float, float] | None = None) -> "Figure":
        panels = [
            intervals.Panel(panel.group or "", unmarked(panel.measure.heading), list(map(panel.bar, panel.cells)))
            for panel in self._panels()
        ]
        return intervals.forest(panels, self.names, unmarked(self._what_holds("on the right")), self.warnings, size)


def _joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _capital(text: str) -> str:
    """Only a plain word gets a capital; a name such as pass@1 or mAP stays as it is."""
    return re.sub(r"^(\W?)([a-z])(?=[a-z]*([ -]|\W?$|\W \())", lambda start: start[1] + start[2].upper(), text)


def _letters(name: str) -> str:
    """`gpt-4o mini` as `GptFourOMini`, since a macro's name has letters alone."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall("[A-Za-z]+|[0-9]", plain)
    return "".join(_DIGITS[int(word)] if word.isdigit() else word[0].upper() + word[1:] for word in words)
