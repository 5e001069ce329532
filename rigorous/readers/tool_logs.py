"""The logs of Inspect and of lm-evaluation-harness, as tables. We give the figure that the tool reports, or refuse.

Figures are compared in floats, which can only refuse.
"""

import math
import operator
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError, LimitError
from ..inputs import quote
from .json_stream import DECODER, json_values
from .records import Records, cell_of, table_of_records
from .source import OpenFile, opened, prefixed
from .table import Batch, Table, listed, matches

_TOLERANCE = 1e-6  # a tool may sum in single precision
_GRADES = {"C": "1", "I": "0", "P": "0.5", "N": "0"}
_TRUTH_VALUES = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_RIGHT_OR_WRONG = {"match", "includes", "pattern", "answer", "choice", "exact", "model_graded_qa", "model_graded_fact"}
_SPREADS = re.compile(r"(std|var|(bootstrap_)?std(err)?|ci|ci_wilson)[0-9]*")  # Inspect's metrics that are no score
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


def log_name(file: str | Path) -> str:
    """A file's name without its endings, and without what lm-evaluation-harness puts around a task's name."""
    name = re.sub(r"(\.[a-zA-Z]\w{1,6})?(\.(gz|bz2|xz|zst|zip))?$", "", os.path.basename(file), count=1)
    return found["task"] if (found := _HARNESS_LOG.fullmatch(name)) else name


def is_named_by_time(name: str) -> bool:
    """As Inspect names its logs, which says nothing of the model."""
    return bool(re.match(r"\d{4}-\d\d-\d\dT", name))


def refuse_aggregates(value: Any, file: str) -> None:
    """`value` is the first in a JSON file."""
    keys = set(value) if isinstance(value, dict) else set()
    if {"results", "configs", "n-samples"} <= keys:
        remedy = "have it log its samples, and give the run's folder"
        raise InputError(f"{file} holds only the aggregates of lm-evaluation-harness; {remedy}")
    if {"name", "count", "sum", "sum_squared", "mean"} <= keys:
        remedy = "give a table with a row for each example, or the counts as `errors` and `m`"
        raise InputError(f"{file} holds only aggregates, as HELM's stats.json does; {remedy}")


def _number(cell: str) -> float | None:
    with suppress(ValueError):
        number = float(_TRUTH_VALUES.get(cell.lower(), cell))
        return number if math.isfinite(number) else None
    return None


def _agree(ours: float, reported: float) -> bool:
    return math.isclose(ours, reported, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)


# lm-evaluation-harness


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
                {key: number for key, cell in cells.items() if (number := _number(cell)) is not None},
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
                    numbers[f"{name},{kind}"].append(_number(cell))
            yield batch
        for key, own in numbers.items():
            if len(own) < summary.sizes.get(task, 0):
                counts = f"{summary.sizes[task]} examples of {quote(task)}, and the log has {len(own)}"
                raise InputError(f"{path} reports on {counts}; give the whole log")
            reported, known = summary.figures.get((task, key)), [number for number in own if number is not None]
            if reported is not None and known and not _agree(fmean(known), reported):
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
            if tasks and not _agree(sum(map(operator.mul, figures, sizes)) / sum(sizes), reported):
                unweighted[group] = _agree(fmean(figures), reported)
    if not unweighted or any(group not in unweighted for group in whole):
        return False
    if any(unweighted[group] for group in whole):
        return True
    raise InputError(
        f"the harness does not weight the tasks of {listed(list(unweighted))} by size, and reports no mean of just "
        "these files that we know; name the files of one group or task, or make a table with `group_per_file=True`"
    )


# Inspect


class _Figure(NamedTuple):
    """How Inspect makes its figure of one score."""

    reducer: str = "mean"  # of a sample's epochs
    average_over: str | None = None
    cluster_column: str | None = None


def is_inspect_log(document: Any) -> bool:
    about = document.get("eval") if isinstance(document, dict) else None
    return isinstance(about, dict) and {"task", "model"} <= set(about)


def table_of_inspect_archive(file: OpenFile, wanted: Sequence[str]) -> Table:
    names = dict.fromkeys(file.archive.namelist())  # a sample that was tried again is stored twice, and the last counts

    def member(name: str) -> Any:
        try:
            return DECODER.decode(file.archive.read(name).decode())
        except Exception as error:  # each unpacker has errors of its own
            raise InputError(f"{file.name} is a damaged Inspect log: cannot read {quote(name)}") from error

    header = member("header.json" if "header.json" in names else "_journal/start.json")
    if not is_inspect_log(header):
        raise InputError(f"{file.name} is a zip archive, which is not read; save the table in it as CSV")
    samples = (member(name) for name in names if re.fullmatch(r"samples/.*\.json", name))
    reductions = member("reductions.json") if "reductions.json" in names else None
    return table_of_inspect({**header, "samples": samples, "reductions": reductions}, wanted)


def table_of_inspect(log: dict[str, Any], wanted: Sequence[str]) -> Table:
    """A row for each sample and epoch, with a column for each score. A metric's name stands for its score."""
    try:
        return _inspect_table(log, wanted)
    except InputError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError("the log is not laid out as Inspect writes it") from error


def _inspect_table(log: dict[str, Any], wanted: Sequence[str]) -> Table:
    about = log["eval"]
    epochs = int((about.get("config") or {}).get("epochs") or 1)
    records = list(map(_inspect_record, log.get("samples") or ()))
    if not records:
        raise InputError("the Inspect log holds no samples")
    scores = list(dict.fromkeys(name for record in records for name in record["(scores)"]))
    aliases = _aliases(log, wanted, scores)
    named = {scores[index]: name for name in wanted for index in matches(aliases.get(name, name), scores)}
    if not named and not any(name.startswith("scores.") for name in wanted):
        named = dict(zip(scores, scores, strict=True))
    reports = {score: _report(log, score, name) for score, name in named.items()}
    declared = [about.get("metrics"), about.get("scorers")]
    figure, *others = {figure for figure, _, _ in reports.values()} or {_Figure(cluster_column=_clusters_in(declared))}
    if others:
        raise InputError(f"Inspect aggregates {listed(list(named))} in different ways; name one")

    absent = _absent(log, records, epochs)
    first_absent = list(islice(absent, 1))
    passes = re.fullmatch("pass_(at|k)_([0-9]+)", figure.reducer)
    rows = records if figure.reducer == "mean" or passes else _reduced(log, records, figure.reducer, epochs)
    for score, (_, metric, reported) in reports.items():
        # Of a log that lacks samples, only a plain mean can be trusted unseen.
        if reported is not None and not (first_absent and metric in ("accuracy", "mean")):
            ours = _figure_of(rows, score, figure, passes)
            if ours is not None and not _agree(ours, reported):
                scorer, _, key = score.partition(".")
                raw = f"scores.{scorer}.value.{key}".removesuffix(".")
                raise InputError(
                    f"Inspect reports {reported:.6g} as the {quote(metric)} of {quote(score)}, but the samples give "
                    f"{ours:.6g}: that is no mean that we know; for the plain mean, give `score_column={raw!r}`"
                )
    if rows is not records:
        present = {record["id"] for record in records}
        absent = (one for one in chain(first_absent, absent) if one["epoch"] == 1 and one["id"] not in present)
        first_absent = []

    columns = [name for name in (figure.average_over, figure.cluster_column) if name]
    placed = _placed(chain(rows, first_absent, absent), scores, named if passes else ())
    table = table_of_records(placed, [*(aliases.get(name, name) for name in wanted), *columns])
    binary = {
        scorer["name"].removeprefix("inspect_ai/")
        for scorer in about.get("scorers") or ()
        if not (scorer.get("options") or {}).keys() & {"grade_pattern", "instructions"}
        and not (scorer.get("options") or {}).get("partial_credit")
    } & _RIGHT_OR_WRONG
    table.aliases, table.ids, table.tries = aliases, ["id"], epochs > 1 and rows is records
    table.bounded = [name for name in scores if name not in binary or epochs > 1]
    table.model, table.scores = about["model"], scores
    table.average_over, table.cluster_column = figure.average_over, figure.cluster_column
    if passes:
        table.metric = f"pass{'@' if passes[1] == 'at' else '^'}{passes[2]}"
    return table


def _inspect_record(sample: dict[str, Any]) -> dict[str, Any]:
    given = sample.get("scores") or {}
    record = {key: sample.get(key) for key in ("id", "epoch", "target", "metadata")}
    record["(scores)"] = dict(pair for name in given for pair in _scores(name, given[name].get("value")))
    record["scores"] = {name: {key: given[name].get(key) for key in ("value", "answer")} for name in given}
    if sample.get("invalidation") or (sample.get("error") and not given):
        record["(fault)"] = "was invalidated" if sample.get("invalidation") else "errored"
    return record


def _scores(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    for key, item in value.items() if isinstance(value, dict) else [("", value)]:
        yield f"{name}.{key}" if key else name, _GRADES.get(item, item) if isinstance(item, str) else item


def _placed(records: Iterable[dict[str, Any]], scores: Sequence[str], passed: Iterable[str]) -> Records:
    """A sample with a fault has no results, and its place says why. Only a full score passes, as in Inspect."""
    for record in records:
        own, fault = record.pop("(scores)", {}), record.pop("(fault)", None)
        place = f"sample {quote(record['id'])}" + (f", epoch {record['epoch']}" if record.get("epoch") else "")
        if fault:
            place, own, record["scores"] = f"{place}, which {fault}", {}, {}
        for name in passed:
            if (number := _number(cell_of(own.get(name)))) is not None:
                own[name] = int(number >= 1)
        yield place, record | dict.fromkeys(scores) | own


def _entries(log: dict[str, Any], score: str) -> list[dict[str, Any]]:
    """The log's results on a score, one for each reducer."""
    entries = (log.get("results") or {}).get("scores") or []
    return [one for one in entries if score in (one["name"], f"{one.get('scorer')}.{one['name']}") and one["metrics"]]


def _aliases(log: dict[str, Any], wanted: Sequence[str], scores: Sequence[str]) -> dict[str, str]:
    aliases = {}
    for name in wanted:
        owners = [score for score in scores if score.endswith(f".{name}")]
        if not owners and name in ("accuracy", "mean"):
            owners = [score for score in scores if any(name in entry["metrics"] for entry in _entries(log, score))]
        if not owners and name in ("accuracy", "score"):
            owners = list(scores)
        if owners and not matches(name, scores):
            if len(owners) > 1:
                raise InputError(f"several scorers give {quote(name)}; name one of {listed(owners)}")
            aliases[name] = owners[0]
    return aliases


def _report(log: dict[str, Any], score: str, asked: str) -> tuple[_Figure, str, float | None]:
    """How a score's figure is made, and the name and value of its metric: that asked for, or else the headline."""
    about, entries = log["eval"], _entries(log, score)
    headline = (log.get("results") or {}).get("headline") or about.get("headline_metric") or {}
    reducer = headline.get("reducer") or ((about.get("config") or {}).get("epochs_reducer") or ["mean"])[0]
    if not entries:  # a run that was stopped has no results, but says what they would have been
        scorers = [one for one in about.get("scorers") or () if one["name"].endswith(score.partition(".")[0])]
        declared = about.get("metrics") or scorers
        return _Figure(reducer, _groups_in(declared), _clusters_in(declared)), "", None
    entry = next((one for one in entries if one.get("reducer", "mean") == reducer), entries[0])
    metrics = entry["metrics"]
    names = [name for name, one in metrics.items() if not _SPREADS.fullmatch(one.get("group") or name)]
    name = next((name for name in (asked, str(headline.get("metric")), *names) if name in names), "")
    options = metrics.get(name, {}).get("params") or {}
    if "group_key" in options:  # the figure of all the groups, if there is one
        label = options.get("all_label", "all")
        name = next((key for key in names if key.startswith(label) and metrics[key].get("params") == options), "")
    figure = _Figure(entry.get("reducer") or "mean", _groups_in(options), _clusters_in(metrics))
    return figure, name, _number(cell_of(metrics.get(name, {}).get("value")))


def _objects_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _objects_in(item)


def _clusters_in(metrics: Any) -> str | None:
    keys = sorted({one["cluster"] for one in _objects_in(metrics) if isinstance(one.get("cluster"), str)})
    if len(keys) > 1:
        raise InputError(f"the log clusters its samples in several ways, by {listed(keys)}; score it with one")
    return f"metadata.{keys[0]}" if keys else None


def _groups_in(metrics: Any) -> str | None:
    return next((f"metadata.{one['group_key']}" for one in _objects_in(metrics) if one.get("all") == "groups"), None)


def _absent(log: dict[str, Any], records: Sequence[dict[str, Any]], epochs: int) -> Iterator[dict[str, Any]]:
    """A record for each sample and epoch that was planned, and is not in the log."""
    dataset, config = log["eval"].get("dataset") or {}, log["eval"].get("config") or {}
    ids = list(dataset.get("sample_ids") or ())
    planned = int((log.get("results") or {}).get("total_samples") or 0) // epochs or len(ids)
    if not planned and not (config.get("limit") or config.get("sample_id")):
        planned = int(dataset.get("samples") or 0)
    if not planned and log.get("status") != "success":
        raise InputError("the run did not finish, and its log does not say how many samples it planned; finish it")
    samples = {record["id"]: record for record in records}
    if max(planned, len(samples)) * epochs - len(records) > limits.MAX_ABSENT:
        raise LimitError(f"the log lacks more than {limits.MAX_ABSENT} of its samples")
    if not ids and planned > len(samples) and not all(str(key).isdigit() and int(key) <= planned for key in samples):
        raise InputError(f"the log has {len(samples)} of its {planned} samples, and does not name the others; rerun it")
    lost = (key for key in ids or map(str, range(1, planned + 1)) if key not in samples)  # Inspect numbers from 1
    seen = {(record["id"], cell_of(record["epoch"] or 1)) for record in records}
    fault = f"is not in the log (the run's status is {quote(log.get('status', 'started'))})"
    for key in chain(samples, islice(lost, max(0, planned - len(samples)))):
        for epoch in range(1, epochs + 1):
            if (key, str(epoch)) not in seen:
                yield {"id": key, "epoch": epoch, "metadata": samples.get(key, {}).get("metadata"), "(fault)": fault}


def _reduced(log: dict[str, Any], records: list[Any], reducer: str, epochs: int) -> list[dict[str, Any]]:
    """One record for each sample, with the score that Inspect made of its epochs."""
    reductions = [one for one in log.get("reductions") or () if one.get("reducer") == reducer]
    if not reductions:
        raise InputError(f"the log lacks the scores that its reducer {quote(reducer)} gives; finish or score the run")
    tries = defaultdict[Any, list[Any]](list)
    for record in records:
        tries[record["id"]].append(record)
    samples = {}
    for key, own in tries.items():
        faults = [record["(fault)"] for record in own if "(fault)" in record]
        fault = faults[0] if faults else "lacks an epoch" if len(own) < epochs else None
        samples[key] = {**own[0], "epoch": None, "(scores)": {}, "(fault)": fault}
    for reduction in reductions:
        for score in reduction["samples"]:
            if score["sample_id"] in samples:
                samples[score["sample_id"]]["(scores)"].update(_scores(reduction["scorer"], score["value"]))
    return list(samples.values())


def _figure_of(records: list[Any], score: str, figure: _Figure, passes: re.Match[str] | None) -> float | None:
    """As Inspect computes it. None if the scores are words, which only the user can turn into numbers."""
    groups = defaultdict[str, dict[Any, list[float]]](dict)
    key = (figure.average_over or "").removeprefix("metadata.")
    for record in records:
        cell = cell_of(record["(scores)"].get(score))
        if (number := 0 if cell.startswith("[") else _number(cell)) is not None:
            groups[str((record["metadata"] or {}).get(key))].setdefault(record["id"], []).append(number)
        elif cell not in ("", "NaN"):
            return None

    def reduce(tries: list[float]) -> float | None:
        if not passes:
            return fmean(tries)
        k, n, right = int(passes[2]), len(tries), sum(value >= 1 for value in tries)
        if n < k:
            return None
        if passes[1] == "at":
            return 1 - math.comb(n - right, k) / math.comb(n, k)
        return math.comb(right, k) / math.comb(n, k)

    reduced = [[value for value in map(reduce, own.values()) if value is not None] for own in groups.values()]
    means = [fmean(values) for values in reduced if values]
    return fmean(means) if means else None
