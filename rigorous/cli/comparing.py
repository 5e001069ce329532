"""Commands for several models: compare and results."""

from typing import Any

import click

from ..questions.compare import Comparison, compare_models
from ..questions.results import ResultsTable, results_table
from . import options
from .grouped import Grouped
from .output import DONE, REFUTED, Outcome, certifies, prints_result
from .progress import reading

_files = click.argument("files", nargs=-1, metavar="[FILE]...")
_method = click.option("--method", default="gaffke", metavar="gaffke", help="The only method.")

comparison_options = options.together(
    _files,
    click.option("--m", metavar="M", help="The number of test examples. With FILE: how many there should be."),
    click.option("--only-a-wrong", metavar="B", help="Instead of FILE: the examples that A alone got wrong."),
    click.option("--only-b-wrong", metavar="C", help="Likewise for B."),
    options.risk,
    click.option("--sides", metavar="1|2", help="1: ask only whether B is better.  [default: 2; 1 with --margin]"),
    click.option("--models", metavar="N", help="Among how many models the pair was picked.  [default: all in FILE]"),
    click.option("--margin", metavar="D", help="Show that B is no more than D worse than A, or exit with status 1."),
    click.option("--pair", nargs=2, metavar="A B", help="The two models, by name.  [default: in the order given]"),
    options.metric,
    options.files,
    options.stopping,
    _method,
    options.shown_digits,
)


def comparison(files: tuple[str, ...], **given: Any) -> Comparison:
    if not files and given["truth"] is not None:
        raise click.UsageError("--truth needs a FILE of results")
    with reading(files) as progress:
        return compare_models(options.sources(files) or None, **given, progress=progress)


@click.command(cls=Grouped)
@comparison_options
@prints_result(table=True)
@certifies()
def compare(**given: Any) -> Outcome:
    """Which of two models is better on one test set, with limits on the difference.

    Give three counts, one FILE with both models, or a FILE for each. A is the first model, and B the second.
    Rows are joined by id.
    """
    result = comparison(**given)
    return Outcome(result, DONE if result else REFUTED)


table_options = options.together(
    click.argument("files", nargs=-1, required=True, metavar="FILE..."),
    options.risk,
    click.option("--models", metavar="N", help="How many models were tried in all.  [default: those shown]"),
    click.option("--metric", multiple=True, metavar="NAME", help=f"{options.METRIC_HELP} Repeat for several."),
    click.option("--m", multiple=True, metavar="[GROUP=]M", help="How many examples each model has."),
    options.table,
    options.files,
    _method,
    click.option("--title", metavar="NAME", help="A name for the metric, such as 'Exact match'."),
    options.jobs,
    options.shown_digits,
)


def table_of(files: tuple[str, ...], **given: Any) -> ResultsTable:
    given["m"] = given["m"][0] if len(given["m"]) == 1 else given["m"]
    with reading(files, "results") as progress:
        return results_table(options.sources(files), **given, progress=progress)


@click.command(cls=Grouped)
@table_options
@click.option("--caption", metavar="TEXT", help="More text for the caption.")
@click.option("--label", default="tab:results", show_default=True, metavar="KEY", help="The table's label in LaTeX.")
@prints_result(table=True)
@certifies()
def results(**given: Any) -> ResultsTable:
    """A paper's table of models and groups, with limits for all cells at once and each model's possible ranks.

    FILE has a row for each example, with a column for each model or with --model-column; or it is a leaderboard,
    or a table as a paper prints it. Grouping by the true label gives recall, and by the prediction precision.
    """
    return table_of(**given)


COMMANDS = (compare, results)
