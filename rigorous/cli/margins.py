"""Commands that relate the size of a test, its margin and its risk: size, epsilon and delta."""

from collections.abc import Callable
from typing import Any

import click

from ..questions.planning import require_certifiable
from ..questions.size import sample_size
from . import options
from .output import certifies, prints_result
from .progress import progress_bar


def statement(last_methods: str = "or hoeffding") -> Callable[[options.Command], options.Command]:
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


def certifiable(given: dict[str, Any]) -> None:
    require_certifiable(given["method"])


@click.command()
@options.m
@options.epsilon
@statement("hoeffding, or paper (Theorem 5.2, for bounded loss)")
@click.option("--k", metavar="K", help="For --method paper: values are multiples of 1/K.")
@click.option("--l", metavar="L", help="For --method paper: weights are multiples of 1/L.")
@options.jobs
@options.digits
@prints_result()
@certifies(certifiable)
def delta(**given: Any) -> Any:
    """The worst probability, over every true error, of missing it by more than ε."""
    from ..questions.delta import least_delta  # `size` starts sooner without it

    with progress_bar("laws") as progress:
        return least_delta(**given, progress=progress)


@click.command()
@options.epsilon
@options.risk
@statement()
@prints_result()
@certifies(certifiable)
def size(**given: Any) -> Any:
    """How many test examples give the margin ε with confidence 1 − δ.

    The least m that does so is given, and the m from which every larger one does too. They can differ.
    """
    return sample_size(**given)


@click.command()
@options.m
@options.risk
@statement("hoeffding, or paper (its section 4, for 0-1 loss)")
@click.option("--grid", metavar="N", help="For --method paper: try values of p that are 1/N apart.  [default: 1000]")
@options.digits
@prints_result()
@certifies(certifiable)
def epsilon(**given: Any) -> Any:
    """The least margin that m test examples give with confidence 1 − δ."""
    from ..questions.epsilon import least_epsilon  # likewise

    return least_epsilon(**given)


COMMANDS = (size, epsilon, delta)
