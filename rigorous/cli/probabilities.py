"""Commands for a known law: tail, mean-tail and fourier."""

from typing import Any

import click

from ..formats.result import Result
from ..questions.fourier import check_certifiable_target, check_certifiable_terms, fourier_constants, read_terms
from ..questions.mean_tail import METHODS, mean_tail
from ..questions.tail import binomial_tail
from . import options
from .output import DONE, UNDECIDED, Outcome, certifies, prints_result
from .progress import ask_to_paste


@click.command()
@click.option("--k", required=True, metavar="K", help="The count.")
@click.option("--m", required=True, metavar="M", help="Number of trials.")
@click.option("--p", required=True, metavar="P", help="Probability of success in each.")
@click.option("--upper", is_flag=True, help="P(X ≥ k) in place of P(X ≤ k).")
@options.digits
@prints_result()
def tail(**given: Any) -> Result:
    """A binomial tail, P(X ≤ k) for X ~ Bin(m, p)."""
    return binomial_tail(**given)


_envelope = options.together(
    click.option("--lambda", "lambda_", metavar="L", help="Half the width of f_λ's ramp, at most 1/2."),
    click.option("--terms", metavar="N", help="The partial sum runs over k = 0, …, N."),
    click.option("--alpha", metavar="A", help="The shift α, at most 1/2.  [default: λ]"),
)


def _certifiable(given: dict[str, Any]) -> None:
    if given["terms"] is not None:
        check_certifiable_terms(read_terms(given["terms"]))
    elif given["beta"] is not None:
        check_certifiable_target(given["beta"], given["lambda_"], given["alpha"])


@click.command()
@_envelope
@click.option("--beta", metavar="B", help="A target for β: λ or N, whichever is left out, is chosen.")
@click.option("--epsilon", metavar="E", help="List a± and b± for this ε.")
@options.digits
@prints_result(table=True)
@certifies(_certifiable)
def fourier(**given: Any) -> Result:
    """The least β of the paper's Fourier envelope, and its a± and b±."""
    return fourier_constants(**given)


@click.command("mean-tail")
@click.option(
    "--law",
    required=True,
    metavar="LAW",
    help="uniform, bernoulli:P, beta:A,B, points:0=1/2,1/2=1/4,1=1/4, or a file of values and weights.",
)
@options.encoding
@click.option("--m", required=True, metavar="M", help="Number of values in the sample.")
@click.option("--epsilon", required=True, metavar="E", help="How far the sample mean is from EX.")
@click.option("--below", is_flag=True, help="EX − mean in place of mean − EX.")
@click.option("--strict", is_flag=True, help="> ε in place of ≥ ε.")
@click.option("--tolerance", metavar="T", help="Greatest width of the bracket; exit 3 if missed.  [default: 1e-9]")
@click.option(
    "--method",
    default="auto",
    show_default=True,
    metavar="NAME",
    help=f"One of {', '.join(METHODS)}. With paper, give --lambda and --terms.",
)
@_envelope
@click.option("--digits", default="12", show_default=True, metavar="D", help="Significant digits to print, at least.")
@prints_result()
def mean_tail_command(**given: Any) -> Outcome:
    """P(mean − EX ≥ ε) for a known law on [0, 1]."""
    ask_to_paste(given["law"], "the values and weights")
    result = mean_tail(**given)
    return Outcome(result, UNDECIDED if result.tolerance_met is False else DONE)


COMMANDS = (tail, mean_tail_command, fourier)
