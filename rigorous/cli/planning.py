"""Commands for before the test: delta, size, epsilon, table and demonstrate."""

import inspect
from collections.abc import Callable
from typing import Any

import click
from click.core import ParameterSource

from ..certificates.assembly import no_certificate
from ..formats.result import Result
from ..questions.delta import least_delta
from ..questions.demonstrate import demonstration_size
from ..questions.epsilon import least_epsilon
from ..questions.limit_table import limit_table
from ..questions.plan_table import plan_table
from ..questions.planning import require_certifiable
from ..questions.power import comparison_power
from ..questions.size import sample_size
from ..questions.table import check_table_certifiable, size_table
from . import options
from .output import certifies, prints_result, progress_bar

_TABLES: dict[str, Callable[..., Result]] = {"sizes": size_table, "limits": limit_table, "plans": plan_table}


def _statement(last_methods: str = "or hoeffding") -> Callable[[options.Command], options.Command]:
    return options.together(
        options.sides,
        options.inclusive,
        options.models,
        options.error_range,
        click.option("--loss", default="zero-one", metavar="LOSS", help="zero-one (default), or bounded: in [0, 1]."),
        click.option(
            "--method",
            metavar="METHOD",
            help=f"exact (default for 0-1 loss), gaffke (default for a bounded loss), {last_methods}.",
        ),
    )


def _certifiable(given: dict[str, Any]) -> None:
    require_certifiable(given["method"])


def _table_certifiable(given: dict[str, Any]) -> None:
    if given["kind"] == "sizes":
        _certifiable(given)
        check_table_certifiable(**_of_kind(**given))


def _of_kind(kind: str, **given: Any) -> dict[str, Any]:
    """The options that this kind of table takes. Any other that was typed is refused."""
    takes = inspect.signature(_TABLES[kind]).parameters
    for name, value in given.items():
        if name not in takes and click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT:
            raise click.UsageError(options.with_flags(f"a table of {kind} takes no `{name}`; see `kind`"))
        if name in takes and value is None and takes[name].default is inspect.Parameter.empty:
            raise click.UsageError(options.with_flags(f"a table of {kind} needs `{name}`"))
    return {name: value for name, value in given.items() if name in takes and (value is not None or name != "errors")}


def _plan_certifiable(given: dict[str, Any]) -> None:
    if given["population"] is not None:
        raise no_certificate("a finite population")


@click.command()
@options.m
@options.epsilon
@_statement("hoeffding, or paper (Theorem 5.2, for bounded loss)")
@click.option("--k", metavar="K", help="For --method paper: values are multiples of 1/K.")
@click.option("--l", metavar="L", help="For --method paper: weights are multiples of 1/L.")
@options.jobs
@options.digits
@prints_result()
@certifies(_certifiable)
def delta(**given: Any) -> Any:
    """The worst probability, over every true error, of missing it by more than ε."""
    with progress_bar("laws") as progress:
        return least_delta(**given, progress=progress)


@click.command()
@options.epsilon
@options.risk
@_statement()
@prints_result()
@certifies(_certifiable)
def size(**given: Any) -> Any:
    """How many test examples give the margin ε with confidence 1 − δ.

    The least m that does so is given, and the m from which every larger one does too. They can differ.
    """
    return sample_size(**given)


@click.command()
@options.m
@options.risk
@_statement("hoeffding, or paper (its section 4, for 0-1 loss)")
@click.option("--grid", metavar="N", help="For --method paper: try values of p that are 1/N apart.  [default: 1000]")
@options.digits
@prints_result()
@certifies(_certifiable)
def epsilon(**given: Any) -> Any:
    """The least margin that m test examples give with confidence 1 − δ."""
    return least_epsilon(**given)


@click.command()
@click.option("--kind", type=click.Choice(list(_TABLES)), default="sizes", show_default=True, help="The entries.")
@click.option("--m", metavar="LIST", help="For limits: the numbers of test examples.")
@click.option("--max-error", metavar="LIST", help="For plans: the error rates to show.")
@click.option("--errors", metavar="LIST", help="For limits: the errors seen. For plans: those allowed, 0 by default.")
@click.option("--digits", metavar="D", help="For limits: significant digits.  [default: a few; 12 in JSON and CSV]")
@click.option("--epsilon", metavar="LIST", help="Rows: 0.1,0.05 or start:stop:step.  [default: the paper's]")
@click.option("--delta", metavar="LIST", help="Columns.  [default: the paper's; 0.05 for limits and plans]")
@click.option("--confidence", metavar="LIST", help="Instead of --delta: δ = 1 − C.")
@_statement()
@click.option("--safe-from", is_flag=True, help="Add the size from which every larger one holds.")
@options.jobs
@prints_result(table=True, macros=False)
@certifies(_table_certifiable)
def table(**given: Any) -> Any:
    """A table of least sample sizes, of exact limits, or of test plans.

    Sizes go by ε and δ, limits by m and errors, and plans by error rate, errors allowed and confidence.
    """
    with progress_bar("cells") as progress:
        return _TABLES[given["kind"]](**_of_kind(**given), progress=progress)


@click.command()
@click.option("--max-error", required=True, metavar="P", help="The error rate to demonstrate.")
@click.option("--errors", default="0", show_default=True, metavar="K", help="Errors that the test may have.")
@options.plan
@prints_result()
@certifies(_plan_certifiable)
def demonstrate(**given: Any) -> Result:
    """How many test examples, with at most K errors, show an error rate below P.

    With --good-error, the least test that a good model is also likely to pass. With --m, the most errors to allow.
    """
    return demonstration_size(**given)


@click.command()
@click.option(
    "--disagreement", required=True, metavar="R", help="Share of examples on which exactly one model is wrong."
)
@click.option("--difference", metavar="D", help="By how much the two true errors differ.")
@click.option("--m", metavar="M", help="Number of test examples.")
@click.option("--power", metavar="W", help="The chance of naming the better model.")
@options.risk
@click.option("--sides", default="2", show_default=True, metavar="1|2", help="The sides of the comparison.")
@click.option("--models", default="2", metavar="N", help="The pair is picked among N models.")
@options.digits
@prints_result()
def power(**given: Any) -> Any:
    """The chance that `compare` finds a difference between two models.

    Give two of --difference, --m and --power, and the third is found.
    """
    return comparison_power(**given)


COMMANDS = (size, epsilon, delta, table, demonstrate, power)
