"""Commands for tables and test plans: table, demonstrate and power."""

import inspect
from collections.abc import Callable
from typing import Any

import click
from click.core import ParameterSource

from ..certificates.assembly import no_certificate
from ..formats.result import Result
from ..questions.demonstrate import demonstration_size
from ..questions.limit_table import limit_table
from ..questions.plan_table import plan_table
from ..questions.power import comparison_power
from ..questions.table import check_table_certifiable, size_table
from . import options
from .margins import certifiable, statement
from .output import certifies, prints_result
from .progress import progress_bar

_TABLES: dict[str, Callable[..., Result]] = {"sizes": size_table, "limits": limit_table, "plans": plan_table}


def _table_certifiable(given: dict[str, Any]) -> None:
    if given["kind"] == "sizes":
        certifiable(given)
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
@click.option("--kind", type=click.Choice(list(_TABLES)), default="sizes", show_default=True, help="The entries.")
@click.option("--m", metavar="LIST", help="For limits: the numbers of test examples.")
@click.option("--max-error", metavar="LIST", help="For plans: the error rates to show.")
@click.option("--errors", metavar="LIST", help="For limits: the errors seen. For plans: those allowed, 0 by default.")
@click.option("--digits", metavar="D", help="For limits: significant digits.  [default: a few; 12 in JSON and CSV]")
@click.option("--epsilon", metavar="LIST", help="Rows: 0.1,0.05 or start:stop:step.  [default: the paper's]")
@click.option("--delta", metavar="LIST", help="Columns.  [default: the paper's; 0.05 for limits and plans]")
@click.option("--confidence", metavar="LIST", help="Instead of --delta: δ = 1 − C.")
@statement()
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


COMMANDS = (table, demonstrate, power)
