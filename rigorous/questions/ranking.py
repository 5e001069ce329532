"""Limits for every model and group at once, and the ranks that each model may have (proofs/rank_ranges.py)."""

import math
import re
from dataclasses import dataclass
from functools import cache
from itertools import count

from .. import limits
from ..errors import LimitError
from ..formats.standings import ModelCell, RankRange
from ..intervals.estimate import Interval
from ..intervals.ranks import Contest, interval_ranks, paired_wins, ranks_from
from ..metrics.metric import Metric
from ..metrics.published import Published
from ..parallel import Progress
from ..readers.pairing import aligned, has_ids
from ..scores import Column, Group, Scores
from .pipeline import Terms, direction_of


@dataclass(frozen=True)
class Ranking:
    cells: tuple[ModelCell, ...]
    ranks: tuple[RankRange, ...]
    paired: bool
    models: int


def rank(metric: Metric, terms: Terms, progress: Progress | None) -> Ranking:
    by_model, groups = metric.scores.columns, _by_group(metric.scores)
    models, higher = terms.model_count(len(by_model)), len(by_model) > 1 and direction_of(metric)
    # A model's precision is on its own predictions, which are other examples than the next model's.
    paired = len(by_model) > 1 and metric.name != "precision" and all(map(has_ids, groups.values()))
    pairs = sum(math.comb(len(columns), 2) for columns in groups.values()) if paired else 0
    if pairs > limits.MAX_RANK_PAIRS:
        raise LimitError(f"the ranks would take {pairs} paired tests, more than {limits.MAX_RANK_PAIRS}")
    lined_up = [aligned(columns, group) for group, columns in groups.items()] if paired else []
    steps, done = pairs + sum(map(len, groups.values())), count(1)

    def step() -> None:
        if progress:
            progress(next(done), steps)

    interval_of, cells, observed = cache(Interval.of), list[list[ModelCell]](), []
    for group, columns in groups.items():
        estimates = {model: metric.estimate(column) for model, column in columns.items()}
        observed.append([estimate.centre for estimate in estimates.values()])
        cells.append([])
        for model, estimate in estimates.items():
            # Unless the groups are shared or fixed, those that occur for other models could tell of this one's errors.
            own_groups = groups if paired or isinstance(metric, Published) else by_model[model]
            found = interval_of(estimate, terms.budget.among(models * len(own_groups)), terms.digits)
            cells[-1].append(ModelCell(model, group, found.m, found.observed, found.low, found.high))
            step()

    if paired:
        contests = [Contest(own, metric.differences(c), higher) for own, c in zip(observed, lined_up, strict=True)]
        ranges = ranks_from(paired_wins(contests, models, terms.delta, step), contests)
    else:
        ranges = [interval_ranks([(cell.low, cell.high) for cell in own], higher) for own in cells]
    ranked = [pair for own, found in zip(cells, ranges, strict=True) for pair in zip(own, found, strict=True)]
    ranks = tuple(RankRange(cell.model, cell.group, *ends) for cell, ends in ranked)
    return Ranking(tuple(cell for cell, _ in ranked), ranks, paired, models)


def _by_group(scores: Scores) -> dict[Group, dict[str, Column]]:
    """Groups keep the order in which they were first seen, unless all are whole numbers, as classes often are."""
    groups: dict[Group, dict[str, Column]] = {}
    for model, own in scores.columns.items():
        for group, column in own.items():
            groups.setdefault(group, {})[model] = column
    if (cells := len(scores.columns) * len(groups)) > limits.MAX_TABLE_CELLS:
        raise LimitError(f"the table would have {cells} cells, more than {limits.MAX_TABLE_CELLS}")
    if all(re.fullmatch("-?[0-9]{1,18}", group or "") for group in groups):
        return dict(sorted(groups.items(), key=lambda item: int(item[0] or 0)))
    return groups
