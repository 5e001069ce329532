"""Limits for every model, group and metric at once, and the ranks that each may have (proofs/rank_ranges.py)."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, count, islice
from typing import Any

from .. import caps, checker
from ..certificates.intervals import Win
from ..errors import InputError, LimitError
from ..formats.results_table import AVERAGE, Measure, ModelCell, RankRange
from ..intervals.budget import Budget
from ..intervals.estimate import Estimate, Interval
from ..intervals.mean import Mean
from ..intervals.ranks import Contest, Range, interval_ranks, paired_wins, ranks_from
from ..metrics.metric import Metric, size_of
from ..parallel import Progress, run_all
from ..scores import Group
from .contestants import Contestants, line_up
from .pipeline import Terms, direction_of, groups_of, named_claims
from .reading import Request

_MANY_CELLS = 200  # fewer are done before other processes would have started


@dataclass
class _Panel:
    """The models under one metric in one group: a column of the table."""

    group: Group
    models: Contestants
    estimates: list[Estimate] = field(default_factory=list)
    intervals: list[Interval] = field(default_factory=list)
    ranks: list[Range] = field(default_factory=list)
    risk: Fraction = Fraction(0)  # that any of its limits misses

    @property
    def by_tests(self) -> bool:
        """Otherwise the ranks come from the intervals."""
        basis = self.models.basis
        return basis in ("separate sets", "worst pairing") or (basis == "paired" and self.models.metric.paired)


class Ranking:
    def __init__(
        self, metrics: Sequence[Metric], terms: Terms, request: Request, jobs: int, progress: Progress | None
    ) -> None:
        shown = metrics[0].scores.columns
        self.models, self._kept = terms.model_count(len(shown)), 0
        panels = [panel for metric in metrics for panel in _panels(metric, request)]
        if request.is_leaderboard and len(panels) * math.comb(len(shown), 2) <= caps.MAX_WORST_PAIRS:
            _pair_at_worst(panels)
        tested = [panel for panel in panels if panel.by_tests and len(shown) > 1]
        if (cells := len(shown) * len(panels)) > caps.MAX_TABLE_CELLS:
            raise LimitError(f"the table would have {cells} cells, more than {caps.MAX_TABLE_CELLS}")
        if (pairs := sum(math.comb(len(panel.models.names), 2) for panel in tested)) > caps.MAX_RANK_PAIRS:
            raise LimitError(f"the ranks would take {pairs} paired tests, more than {caps.MAX_RANK_PAIRS}")
        limited = sum(len(panel.models.names) for panel in panels)
        self._progress: Progress = lambda done, _: progress(done, limited + pairs) if progress else None
        done = count(limited + 1)
        self._step: Callable[[], None] = lambda: self._progress(next(done), pairs)

        self._set_limits(panels, terms, request.is_leaderboard, jobs)
        self.wins = self._set_ranks(panels, tested, terms)
        self.separate_sets = any(panel.models.basis == "separate sets" for panel in tested)
        self.worst_pairing = any(panel.models.basis == "worst pairing" for panel in tested)
        self.partly_paired = any(len({p.by_tests for p in panels if p.models.metric is own}) > 1 for own in metrics)
        has_one_average = metrics[0].scores.average and len(metrics) == 1
        self.average_method = panels[-1].estimates[0].method if has_one_average else None
        self.measures = tuple(_measure(own, panels[:-1] if has_one_average else panels, tested) for own in metrics)
        self.cells, self.ranks = tuple(_cells(panels)), tuple(_ranks(panels))
        claims = [named_claims(list(_named(panel, len(metrics) > 1)), panel.models.metric) for panel in panels]
        self.claims = tuple(claim for own in claims for claim in own) if all(claims) else ()

    def _set_limits(self, panels: Sequence[_Panel], terms: Terms, groups_are_fixed: bool, jobs: int) -> None:
        cells = []
        shared = groups_are_fixed or all(panel.models.basis == "paired" for panel in panels)
        occurs = Counter(name for panel in panels for name in panel.models.names)
        for panel in panels:
            for name, columns in zip(panel.models.names, panel.models.columns, strict=True):
                # Unless the groups are shared or fixed, those of other models could tell of this one's errors.
                budget = terms.budget.among(self.models * (len(panels) if shared else occurs[name]))
                panel.estimates.append(panel.models.metric.estimate(columns))
                panel.risk += budget.sides * budget.risk
                cells.append((panel.estimates[-1], budget, terms.digits))
        if jobs > 1 and len(cells) >= _MANY_CELLS and all(type(cell[0]) is Mean for cell in cells):
            found = iter(run_all(_interval, cells, jobs, progress=self._progress))
        else:
            found = iter(run_all(cache(_interval), cells, progress=self._progress))
        for panel in panels:
            panel.intervals = list(islice(found, len(panel.estimates)))

    def _set_ranks(self, panels: Sequence[_Panel], tested: Sequence[_Panel], terms: Terms) -> tuple[Win, ...] | None:
        """Returns the tests that the ranks follow from, if they were few enough to keep."""
        for panel in panels:
            higher = len(panel.intervals) > 1 and direction_of(panel.models.metric)
            panel.ranks = interval_ranks([(own.low, own.high) for own in panel.intervals], higher)
        contests = [
            Contest([own.centre for own in p.estimates], p.models.differences(), direction_of(p.models.metric))
            for p in tested
        ]
        left = terms.delta - sum(panel.risk for panel in panels if not panel.by_tests)  # all ranks are one claim
        wins = paired_wins(contests, self.models, left, self._tally_of, self._step)
        for panel, ranks in zip(tested, ranks_from(wins, contests), strict=True):
            panel.ranks = ranks
        if not all(win.evidence for win in wins):
            return None
        first = [0, *accumulate(len(panel.ranks) for panel in tested)]
        return tuple(
            (first[w.contest] + w.winner, first[w.contest] + w.loser, w.evidence[0], w.evidence[1]) for w in wins
        )

    def _tally_of(self, difference: Estimate) -> tuple[Mapping[int, int], int] | None:
        if not isinstance(difference, Mean) or len(difference.sample.counts) > checker.MAX_SAMPLE:
            return None
        self._kept += len(difference.sample.counts)
        sample = difference.sample
        return (sample.counts, sample.denominator) if self._kept <= caps.MAX_KEPT_DIFFERENCES else None


def _interval(cell: tuple[Estimate, Budget, int]) -> Interval:
    return Interval.of(*cell)


def _panels(metric: Metric, request: Request) -> Iterator[_Panel]:
    """Groups keep the order in which they were first seen, unless all are whole numbers, as classes often are."""
    groups = groups_of(metric.scores)
    if all(re.fullmatch("-?[0-9]{1,18}", group or "") for group in groups):
        groups = dict(sorted(groups.items(), key=lambda item: int(item[0] or 0)))
    yield from (_Panel(group, line_up(metric, {group: columns}, request)) for group, columns in groups.items())
    if metric.scores.average:
        if AVERAGE in groups:
            raise InputError(f"a group is called {AVERAGE} already; leave it out with `where`")
        yield _Panel(AVERAGE, line_up(metric, groups, request))


def _pair_at_worst(panels: Sequence[_Panel]) -> None:
    """A leaderboard's models share a test set where they share its size. If they do not, the test is still valid."""
    for panel in panels:
        columns = panel.models.columns
        if panel.models.basis == "unknown" and len(columns[0]) == 1 and len(set(map(size_of, columns))) == 1:
            panel.models = replace(panel.models, basis="worst pairing")


def _measure(metric: Metric, panels: Sequence[_Panel], tested: Sequence[_Panel]) -> Measure:
    method, *others = dict.fromkeys(own.method for p in panels if p.models.metric is metric for own in p.estimates)
    paired = any(panel.models.metric is metric for panel in tested)
    higher = bool(metric.higher_is_better)
    return Measure(metric.name, metric.quantity, metric.percent, higher, method, paired, tuple(others) or None)


def _cells(panels: Sequence[_Panel]) -> Iterator[ModelCell]:
    for panel in panels:
        for name, columns, own in zip(panel.models.names, panel.models.columns, panel.intervals, strict=True):
            yield ModelCell(
                name, panel.group, size_of(columns), own.observed, own.low, own.high, panel.models.metric.name
            )


def _ranks(panels: Sequence[_Panel]) -> Iterator[RankRange]:
    for panel in panels:
        for name, (best, worst) in zip(panel.models.names, panel.ranks, strict=True):
            yield RankRange(name, panel.group, best, worst, panel.models.metric.name)


def _named(panel: _Panel, several_metrics: bool) -> Iterator[tuple[dict[str, Any], Interval]]:
    heading = ", ".join(filter(None, [panel.group, panel.models.metric.name if several_metrics else None]))
    for name, interval in zip(panel.models.names, panel.intervals, strict=True):
        yield {"name": name, "group": heading or None}, interval
