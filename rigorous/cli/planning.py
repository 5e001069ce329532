"""Commands for before the test: delta, size, epsilon, table and demonstrate."""

from collections.abc import Callable
from typing import Any

import click

from ..certificates.assembly import no_certificate
from ..formats.result import Result
from ..questions.delta import least_delta
from ..questions.demonstrate import demonstration_size
from ..questions.epsilon import least_epsilon
from ..questions.planning import require_certifiable
from ..questions.power import comparison_power
from ..questions.size import sample_size
from ..questions.table import check_table_certifiable, size_table
from . import options
from .output import certifies, prints_result, progress_bar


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
    _certifiable(given)
    check_table_certifiable(**given)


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
@click.option("--epsilon", metavar="LIST", help="Rows: 0.1,0.05 or start:stop:step.  [default: the paper's]")
@click.option("--delta", metavar="LIST", help="Columns.  [default: the paper's]")
@click.option("--confidence", metavar="LIST", help="Instead of --delta: δ = 1 − C.")
@_statement()
@click.option("--safe-from", is_flag=True, help="Add the size from which every larger one holds.")
@options.jobs
@prints_result(table=True, macros=False)
@certifies(_table_certifiable)
def table(**given: Any) -> Any:
    """A table of least sample sizes, by ε and δ."""
    with progress_bar("cells") as progress:
        return size_table(**given, progress=progress)


@click.command()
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
