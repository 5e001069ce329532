"""What the logs of evaluation tools share, and those of lm-evaluation-harness. We give the tool's figure, or refuse.

Figures are compared in floats, which can only refuse.
"""

import math
import operator
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from ..errors import InputError
from ..inputs import quote
from .cells import TRUTH_VALUES
from .json_stream import json_values
from .records import cell_of
from .source import opened, prefixed
from .table import Batch, Table, listed, matches

_TOLERANCE = 1e-6  # a tool may sum in single precision
_HARNESS_LOG = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT[\d.-]*\d)(\.\w+)*")
_HARNESS_FIELDS = {"doc", "target", "arguments", "resps", "filtered_resps"}  # beside the metrics


def logs_in(folder: str | os.PathLike[str]) -> list[Path]:
    """The sample logs of one run of lm-evaluation-harness."""
    logs = sorted([*Path(folder).glob("samples_*.jsonl*"), *Path(folder).glob("*/samples_*.jsonl*")])
    if not logs:
        raise InputError(f"cannot read {os.fsdecode(folder)}: it is a folder with no samples_*.jsonl; name the files")
    if len({(log.parent, log.name.rpartition("_")[2].partition(".jsonl")[0]) for log in logs}) > 1:
        raise InputError(f"{os.fsdecode(folder)} holds the logs of several runs; name the files of one")
    if (path := _summary_beside(logs[0])) and (absent := _read_summary(path).sizes.keys() - map(log_name, logs)):
        raise InputError(f"{path} reports on {listed(sorted(absent))}, whose samples are not there; name the files")
    return logs


def check_one_figure(logs: Sequence[Path]) -> None:
    """A run's tasks are not pooled unasked, unless the harness reports on them together."""
    tasks, path = set(map(log_name, logs)), _summary_beside(logs[0])
    if path and len(tasks) > 1 and not any(tasks <= own for own in _read_summary(path).groups.values()):
        raise InputError(
            f"the harness reports no one figure for {listed(sorted(tasks))}; name the files to pool, or give "
            "`group_per_file=True` for a table of the tasks, with `average=True` for their mean"
        )


def log_name(file: str | Path) -> str:
    """A file's name without its endings, and without what lm-evaluation-harness puts around a task's name."""
    name = re.sub(r"(\.[a-zA-Z]\w{1,6})?(\.(gz|bz2|xz|zst|zip))?$", "", os.path.basename(file), count=1)
    return found["task"] if (found := _HARNESS_LOG.fullmatch(name)) else name


def refuse_aggregates(value: Any, file: str) -> None:
    """`value` is the first in a JSON file."""
    keys = set(value) if isinstance(value, dict) else set()
    if {"results", "configs", "n-samples"} <= keys:
        remedy = "have it log its samples, and give the run's folder"
        raise InputError(f"{file} holds only the aggregates of lm-evaluation-harness; {remedy}")
    if {"name", "count", "sum", "sum_squared", "mean"} <= keys:
        remedy = "give a table with a row for each example, or the counts as `errors` and `m`"
        raise InputError(f"{file} holds only aggregates, as HELM's stats.json does; {remedy}")


def float_of(cell: str) -> float | None:
    with suppress(ValueError):
        number = float(TRUTH_VALUES.get(cell.lower(), cell))
        return number if math.isfinite(number) else None
    return None


def agree(ours: float, reported: float) -> bool:
    return math.isclose(ours, reported, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)


class _Summary(NamedTuple):
    """A run's results_*.json."""

    figures: dict[tuple[str, str], float]  # by task or group, and by metric with filter, as "acc,none"
    sizes: dict[str, int]  # by task
    groups: dict[str, set[str]]  # the tasks of each, at any depth


def _summary_beside(log: str | os.PathLike[str]) -> Path | None:
    if not (found := _HARNESS_LOG.fullmatch(Path(log).name)):
        return None
    folders = Path(log).parent, Path(log).resolve().parent
    paths = (path for folder in folders for path in sorted(folder.glob(f"*_{found['time']}.json*")))
    return next((path for path in paths if not path.name.startswith(("samples_", "."))), None)


def _read_summary(path: Path) -> _Summary:
    def tasks(name: str) -> set[str]:
        return set().union(*map(tasks, parts[name])) if parts.get(name) else {name}

    with prefixed(f"{path}: "), opened(path) as file:
        try:
            _, run = next(json_values(file))
            parts = run.get("group_subtasks") or {}
            cells = {(name, key): cell_of(own[key]) for name, own in run["results"].items() for key in own}
            return _Summary(
                {key: number for key, cell in cells.items() if (number := float_of(cell)) is not None},
                {task: int(counts["effective"]) for task, counts in run.get("n-samples", {}).items()},
                {group: tasks(group) for group in parts},
            )
        except (AttributeError, KeyError, TypeError, ValueError, RecursionError, StopIteration) as error:
            raise InputError("this is not a summary as lm-evaluation-harness writes it") from error


def is_harness_log(table: Table) -> bool:
    return {"doc_id", "filtered_resps", "filter"} <= set(table.names)


def check_harness_log(table: Table, file: str, wanted: Sequence[str]) -> None:
    """Have the table refuse, as it is read, a wanted metric of which the harness does not report the mean."""
    names = [name if table.has([name]) else name.partition(",")[0] for name in wanted]
    columns = {i for name in names for i in matches(name, table.names) if table.names[i] not in _HARNESS_FIELDS}
    path = _summary_beside(file)
    summary = _read_summary(path) if path else _Summary({}, {}, {})
    task = log_name(file)

    def checked(batches: Iterator[Batch]) -> Iterator[Batch]:
        numbers = defaultdict[str, list[float | None]](list)
        for batch in batches:
            for index in columns:
                name = table.names[index]
                for cell, kind in zip(batch.column(index), batch.column(table.position("filter")), strict=True):
                    if cell.startswith("[") and not name.startswith("doc."):
                        cause = (
                            f"{quote(name)} holds lists, from which the harness computes one figure for all examples"
                        )
                        raise InputError(f"{cause}; that is no mean of examples, so name a metric that is")
                    numbers[f"{name},{kind}"].append(float_of(cell))
            yield batch
        for key, own in numbers.items():
            if len(own) < summary.sizes.get(task, 0):
                counts = f"{summary.sizes[task]} examples of {quote(task)}, and the log has {len(own)}"
                raise InputError(f"{path} reports on {counts}; give the whole log")
            reported, known = summary.figures.get((task, key)), [number for number in own if number is not None]
            if reported is not None and known and not agree(fmean(known), reported):
                raise InputError(
                    f"{path} reports {reported:.6g} for {quote(key)}, but the samples' mean is {fmean(known):.6g}; "
                    "either the metric is no mean of examples, or the log was changed"
                )

    table.batches = checked(table.batches)


def averages_tasks(files: Iterable[Any], metrics: Sequence[str]) -> bool:
    """Whether the harness gives the tasks in these files equal weights. Weights that we do not know are refused."""
    runs = defaultdict[Path, set[str]](set)
    for file in files:
        if isinstance(file, str | os.PathLike) and (path := _summary_beside(file)):
            runs[path].add(log_name(Path(file)))
    verdicts = [_is_unweighted(_read_summary(path), tasks, metrics) for path, tasks in runs.items() if len(tasks) > 1]
    return any(verdicts)


def _is_unweighted(summary: _Summary, given: set[str], metrics: Sequence[str]) -> bool:
    """A summary does not record `weight_by_size`, so it is told from the figures."""
    unweighted: dict[str, bool] = {}  # each group that is not weighted by size: whether its weights are equal
    whole = []  # the groups of just the given tasks
    for (group, key), reported in summary.figures.items():
        if len(given & summary.groups.get(group, set())) > 1 and any(
            matches(metric, [key, key.partition(",")[0]]) for metric in metrics
        ):
            tasks = [task for task in summary.groups[group] if (task, key) in summary.figures]
            figures, sizes = [summary.figures[task, key] for task in tasks], [summary.sizes.get(t, 1) for t in tasks]
            if given == set(tasks):
                whole.append(group)
            if tasks and not agree(sum(map(operator.mul, figures, sizes)) / sum(sizes), reported):
                unweighted[group] = agree(fmean(figures), reported)
    if not unweighted or any(group not in unweighted for group in whole):
        return False
    if any(unweighted[group] for group in whole):
        return True
    raise InputError(
        f"the harness does not weight the tasks of {listed(list(unweighted))} by size, and reports no mean of just "
        "these files that we know; name the files of one group or task, or make a table with `group_per_file=True`"
    )
