"""Commands for after the test: bound and cite."""

from typing import Any

import click

from ..files import write_report
from ..intervals.mean import METHODS
from ..questions.bound import error_bound
from ..questions.mean_bound import mean_bound
from ..questions.one_model import OneModel
from ..version import __version__
from . import options
from .grouped import Grouped
from .output import DONE, REFUTED, Outcome, certifies, prints_result
from .progress import reading


@click.command(cls=Grouped)
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--errors", metavar="K", help="Instead of FILE: the number of errors.")
@click.option("--correct", metavar="K", help="Instead of FILE: the number right. Limits are on the accuracy.")
@click.option("--accuracy", metavar="A", help="Likewise, a rounded figure such as 86.4%.")
@click.option("--m", metavar="M", help="The number of test examples. With FILE: how many there should be.")
@options.risk
@click.option("--sides", metavar="1|2", help="1: the limit on the bad side alone.  [default: 2; 1 for a gate]")
@click.option("--models", metavar="N", help="How many models were tried in all.  [default: the columns named]")
@options.metric
@options.files
@click.option(
    "--method", metavar="NAME", help=f"{', '.join(METHODS)}.  [default: gaffke, which is exact on 0-1 results]"
)
@click.option("--compare", is_flag=True, help="Show every method's limits too.")
@click.option("--max-error", metavar="P", help="Exit with 1 unless an error or loss of at most P is proved.")
@click.option("--min-score", metavar="S", help="Likewise, for an accuracy or score of at least S.")
@click.option("--plus-minus", metavar="E", help="Likewise, for limits within E of the observed value.")
@options.stopping
@options.population
@options.shown_digits
@prints_result(table=True)
@certifies()
def bound(files: tuple[str, ...], m: str | None, **given: Any) -> Outcome:
    """Confidence limits on the true error, from a count of errors or from files of results.

    FILE has one row for each test example: CSV, TSV, xlsx, JSON, Parquet, or a log of Inspect or of
    lm-evaluation-harness; - is standard input. Several files are the parts of one test set.
    """
    counts = {name: value for name in ("errors", "correct", "accuracy") if (value := given.pop(name)) is not None}
    if not files:
        result = _from_counts(counts, m, given)
    elif counts:
        raise click.UsageError(f"give either FILE, or --{next(iter(counts))} and --m, not both")
    else:
        with reading(files) as progress:
            result = mean_bound(options.sources(files), m=m, **given, progress=progress)
    return Outcome(result, DONE if result else REFUTED)


def _from_counts(counts: dict[str, Any], m: str | None, given: dict[str, Any]) -> OneModel:
    if not counts or m is None:
        raise click.UsageError("give --errors and --m, or a FILE of results (- for standard input)")
    for name in (*options.FOR_FILES, "metric"):
        if name != "loss" and given.pop(name):
            raise click.UsageError(f"--{name.replace('_', '-')} needs a FILE of results")
    if (loss := given.pop("loss")) not in (None, "zero-one"):
        raise click.UsageError(f"a count of errors is for --loss zero-one; --loss {loss} needs a FILE of results")
    return error_bound(m=m, **counts, **{name: value for name, value in given.items() if value is not None})


@click.command()
@click.option("--output", "-o", metavar="FILE", help="Write the entries to a file.")
def cite(output: str | None) -> None:
    """BibTeX for the software and for the methods that it uses."""
    from importlib import resources  # slow to import, and no other command needs it

    bibtex = (resources.files("rigorous.formats") / "references.bib").read_text("ascii").replace("VERSION", __version__)
    if output is None:
        click.echo(bibtex, nl=False)
    else:
        write_report(output, bibtex)


COMMANDS = (bound, cite)
