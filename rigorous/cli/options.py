"""Options that several commands share. Values stay text: the library reads them, exactly."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def with_flags(message: str) -> str:
    """The library names an option as Python does, in backticks: `loss='bounded'` is --loss bounded here."""

    def as_flag(found: re.Match[str]) -> str:
        flag, value = f"--{found[1].rstrip('_').replace('_', '-')}", found[2]
        if value in (None, "True"):
            return flag
        if value.startswith("("):
            return f"{flag} {value[1:-1].replace(',', '')}"
        return f"{flag} " + re.sub(r"^'([\w.,=/-]+)'$", r"\1", value)  # quotes stay where a shell needs them

    return re.sub(r"`([a-z][a-z_]*)(?:=([^`]+))?`", as_flag, message)


def sources(files: tuple[str, ...]) -> list[Path | str]:
    """FILE arguments for the library, which would take a string such as "1" in a list for a value."""
    return [file if file in ("-", "") else Path(file) for file in files]


m = click.option("--m", required=True, metavar="M", help="Number of test examples.")
epsilon = click.option("--epsilon", required=True, metavar="E", help="The margin: how far p̂ may be from p.")
risk = together(
    click.option("--delta", metavar="D", help="Allowed probability of failure."),
    click.option("--confidence", metavar="C", help="Instead of --delta: δ = 1 − C.  [default: 95%]"),
)
sides = click.option(
    "--sides", default="2", show_default=True, metavar="1|2", help="Failure is 1: p − p̂ > ε, or 2: |p − p̂| > ε."
)
inclusive = click.option("--inclusive", is_flag=True, help="Failure is ≥ ε in place of > ε.")
models = click.option("--models", default="1", metavar="N", help="Cover N models at once: δ is split N ways.")
digits = click.option(
    "--digits", default="12", metavar="D", help="Significant digits of the result.  [default: 12; 6 in text]"
)
jobs = click.option("--jobs", metavar="J", help="Processes to use.  [default: every core]")
error_range = click.option("--error-range", nargs=2, metavar="A B", help="The true error is known to lie in [A, B].")
limit_sides = click.option(
    "--sides", default="2", show_default=True, metavar="1|2", help="The upper limit alone, or both limits."
)
population = click.option("--population", metavar="N", help="The examples are drawn without replacement from N.")
plan = together(
    risk,
    models,
    click.option("--good-error", metavar="Q", help="A true error that should pass, with the chance --power."),
    click.option("--power", metavar="W", help="That chance.  [default: 80%]"),
    click.option("--m", metavar="M", help="The size of a test that is already fixed."),
    population,
)
table = click.option("--table", metavar="N", help="Which table of figures, if the file prints several.")
encoding = click.option("--encoding", metavar="NAME", help="For text that is not Unicode, such as cp1252.")

# The keywords of `questions.reading.Reading`, but for `m`, which each command words in its own way.
_READING: dict[str, dict[str, Any]] = {
    "loss_column": {"multiple": True, "metavar": "NAME", "help": "Losses: lower is better. Repeat for each model."},
    "score_column": {"multiple": True, "metavar": "NAME", "help": "Scores: higher is better. Repeat likewise."},
    "truth": {"metavar": "NAME", "help": "The true labels."},
    "prediction": {"multiple": True, "metavar": "NAME", "help": "The predicted labels. Repeat for each model."},
    "higher_is_better": {"is_flag": True, "help": "Unnamed columns are scores; labels give the accuracy."},
    "lower_is_better": {"is_flag": True, "help": "Unnamed columns are losses."},
    "loss": {"metavar": "zero-one|bounded", "help": "Values are 0 or 1, or lie in a range.  [default: zero-one]"},
    "range": {"nargs": 2, "metavar": "A B", "help": "The possible values; implies a bounded loss.  [default: 0 1]"},
    "values": {"multiple": True, "metavar": "C=1,I=0", "help": "Words that stand for numbers."},
    "positive": {"metavar": "LABEL", "help": "The positive class.  [default: 1]"},
    "threshold": {"metavar": "T", "help": "A predicted probability of at least T means the positive class."},
    "where": {"multiple": True, "metavar": "KEY=VALUE", "help": "Use only these rows. Also !=, <, <=, > and >=."},
    "missing": {"metavar": "wrong|skip", "help": "Count a missing result as the worst value, or leave it out."},
    "id_column": {"multiple": True, "metavar": "NAME", "help": "The rows of one id are tries of one example."},
    "cluster_column": {"metavar": "NAME", "help": "The examples come in these independent clusters."},
    "count_column": {"metavar": "NAME", "help": "Each row stands for this many examples."},
    "independent": {"is_flag": True, "help": "Each row is an example of its own, whatever repeats."},
    "model_column": {"metavar": "NAME", "help": "In a long table: the column that names each row's model."},
    "model_per_file": {"is_flag": True, "help": "Each FILE holds one model."},
    "group_by": {"metavar": "NAME", "help": "The column of the groups: subtasks, classes or data sets."},
    "group_per_file": {"is_flag": True, "help": "Each FILE holds one group."},
    "average": {"is_flag": True, "help": "The mean of the groups, with equal weights."},
    "accuracy_column": {"multiple": True, "metavar": "NAME", "help": "In a leaderboard: published accuracies."},
    "errors_column": {"multiple": True, "metavar": "NAME", "help": "In a leaderboard: counts of errors."},
    "m_column": {"metavar": "NAME", "help": "In a leaderboard: numbers of examples."},
    "sheet": {"metavar": "NAME", "help": "The sheet of an xlsx workbook."},
    "rows": {"metavar": "PATH", "help": "Where the records are in nested JSON."},
}
FOR_FILES = (*_READING, "encoding")
files = together(*(click.option(f"--{name.replace('_', '-')}", **rest) for name, rest in _READING.items()), encoding)
shown_digits = click.option("--digits", metavar="D", help="Significant digits.  [default: a few; 12 in JSON and CSV]")
METRIC_HELP = (
    "accuracy, error, precision, recall, f1, macro-f1, balanced-accuracy, auc, mae, rmse, median, pass@K, pass^K."
)
metric = click.option("--metric", metavar="NAME", help=f"{METRIC_HELP}  [default: the mean]")
stopping = together(
    click.option("--looks", metavar="K", help="The limits hold at each of K sizes that were planned in advance."),
    click.option("--anytime", is_flag=True, help="The limits hold at every m at once: stop whenever you like."),
)
