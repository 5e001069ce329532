"""A log of Inspect, as a table that gives the figure which Inspect reports."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import fmean
from typing import Any, NamedTuple

from .. import caps
from ..errors import InputError, LimitError
from ..inputs import quote
from .json_stream import DECODER
from .records import Records, cell_of, table_of_records
from .source import OpenFile
from .table import Table, listed, matches
from .tool_logs import agree, float_of

_GRADES = {"C": "1", "I": "0", "P": "0.5", "N": "0"}
_RIGHT_OR_WRONG = {"match", "includes", "pattern", "answer", "choice", "exact", "model_graded_qa", "model_graded_fact"}
_SPREADS = re.compile(r"(std|var|(bootstrap_)?std(err)?|ci|ci_wilson)[0-9]*")  # Inspect's metrics that are no score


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
            if ours is not None and not agree(ours, reported):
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
            if (number := float_of(cell_of(own.get(name)))) is not None:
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
    return figure, name, float_of(cell_of(metrics.get(name, {}).get("value")))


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
    if max(planned, len(samples)) * epochs - len(records) > caps.MAX_ABSENT:
        raise LimitError(f"the log lacks more than {caps.MAX_ABSENT} of its samples")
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
        if (number := 0 if cell.startswith("[") else float_of(cell)) is not None:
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
