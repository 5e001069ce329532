"""plot and its kinds."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from .. import caps, inputs
from ..files import check_replaceable
from ..formats.plots.canvas import check_ready
from ..formats.result import Result
from ..questions.coverage import worst_coverage
from ..questions.delta import least_delta
from ..questions.demonstrate import demonstration_size
from ..questions.fourier import fourier_constants
from ..questions.given_plan import given_plan
from ..questions.plot import plot as draw
from ..questions.size import sample_size
from ..questions.table import size_table
from . import comparing, options
from .grouped import Grouped
from .guards import Guarded
from .output import answer

_statement = options.together(options.sides, options.inclusive, options.models, options.error_range)


def _draws(command: Callable[..., Result]) -> Callable[..., None]:
    @click.option("--output", "-o", required=True, metavar="FILE", help="A .pdf, .svg or .png file.")
    @click.option("--size", nargs=2, metavar="W H", help="The width and the height, in inches.")
    @wraps(command)
    def drawing(output: str, size: tuple[str, str] | None, **given: Any) -> None:
        check_ready(output)
        check_replaceable(output)
        draw(answer(command, given, shown=False).result, output, rule=given.get("rule"), size=size)

    return drawing


@click.group(cls=Guarded)
def plot() -> None:
    """Draw a figure, as PDF, SVG or PNG. Needs matplotlib."""


@plot.command()
@options.m
@options.epsilon
@_statement
@_draws
def failure(**given: Any) -> Any:
    """The probability of failure against p, with the worst case."""
    return least_delta(**given)


@plot.command()
@options.epsilon
@options.risk
@_statement
@_draws
def sawtooth(**given: Any) -> Any:
    """The worst δ against m, with least and safe_from."""
    return sample_size(**given)


@plot.command(short_help="The least m against ε, with two approximations.")
@click.option("--epsilon", metavar="LIST", help="0.1,0.05 or start:stop:step.  [default: the paper's]")
@options.risk
@_statement
@_draws
def sizes(delta: str | None, confidence: str | None, **given: Any) -> Any:
    """The least m against ε, with Hoeffding's and the normal approximation's."""
    return size_table(delta=inputs.risk(delta, confidence), **given)


@plot.command()
@click.option("--max-error", metavar="P", help="The error rate to demonstrate.")
@click.option("--errors", metavar="K", help="Errors that the test may have.  [default: 0]")
@options.plan
@_draws
def passing(errors: str | None, **given: Any) -> Result:
    """The chance of passing a test, against p.

    Give --m and --errors for a test that exists, or the options of `demonstrate` for the one that it finds.
    """
    if given["m"] is not None and (errors is not None or given["max_error"] is None):
        return given_plan(errors=errors or 0, **given)
    if given["max_error"] is None:
        raise click.UsageError("give --m and --errors, or --max-error")
    return demonstration_size(errors=errors or 0, **given)


@plot.command()
@options.m
@click.option("--rule", required=True, metavar="RULE", help="As for `rigorous coverage`.")
@options.risk
@options.limit_sides
@options.error_range
@options.encoding
@_draws
def coverage(**given: Any) -> Result:
    """A rule's coverage against p, with the worst case."""
    if given["rule"] == "-":
        raise click.UsageError("a plot reads the rule twice, so it needs a file and not standard input")
    return worst_coverage(**given)


@plot.command()
@click.option("--lambda", "lambda_", required=True, metavar="L", help="Half the width of f_λ's ramp, at most 1/2.")
@click.option("--terms", required=True, metavar="N", help="The partial sum runs over k = 0, …, N.")
@click.option("--alpha", metavar="A", help="The shift α, at most 1/2.  [default: λ]")
@_draws
def fourier(terms: str, **given: Any) -> Result:
    """The Fourier envelopes around the step, with the least β."""
    return fourier_constants(terms=inputs.count(terms, "terms", 0, caps.MAX_PLOT_TERMS), **given)


@plot.command(cls=Grouped)
@comparing.comparison_options
@_draws
def compare(**given: Any) -> Result:
    """The difference between two models, with its limits."""
    return comparing.comparison(**given)


@plot.command(cls=Grouped)
@comparing.table_options
@_draws
def results(**given: Any) -> Result:
    """A forest plot of models and groups, with limits and ranks."""
    return comparing.table_of(**given)


COMMANDS = (plot,)
