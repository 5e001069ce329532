"""Commands that judge somebody's claim: referee, verify, audit, check and coverage."""

from typing import Any

import click

from ..errors import InputError, UndecidedError
from ..formats.result import Result
from ..parallel import Progress
from ..questions.audit import audit_table
from ..questions.check import CheckResult, CheckResults, check_certificate, check_keep, keep_proofs
from ..questions.coverage import worst_coverage
from ..questions.referee import referee_table
from ..questions.verify import verify_paper
from . import options
from .output import BAD_INPUT, DONE, REFUTED, UNDECIDED, Outcome, prints_result
from .progress import ask_to_paste, progress_bar


@click.command()
@click.argument("file", default="-")
@click.option(
    "--m", multiple=True, metavar="GROUP=M", help="A benchmark to judge, and its number of examples. Repeat it."
)
@click.option("--runs", metavar="R", help="Each figure is the mean of R runs.")
@options.risk
@click.option("--models", metavar="N", help="How many models were tried in all.  [default: those shown]")
@click.option("--higher-is-better", is_flag=True, help="The figures are accuracies, where that is in doubt.")
@click.option("--lower-is-better", is_flag=True, help="The figures are error rates.")
@options.table
@click.option("--sheet", metavar="NAME", help="The sheet to read, if an xlsx workbook has several.")
@options.encoding
@prints_result(table=True, macros=False)
def referee(file: str, **given: Any) -> Outcome:
    """Judge a manuscript's table of accuracies: its bold figures, values, margins and averages.

    FILE, or else standard input, is LaTeX, Markdown, CSV or xlsx. The exit status is 1 if a claim is unsupported or
    impossible.
    """
    ask_to_paste(file, "the table")
    result = referee_table(file, **given)
    return Outcome(result, DONE if result else REFUTED)


@click.command()
@click.argument("claims", nargs=-1, metavar="[CLAIM]...")
@click.option("--details", is_flag=True, help="Show the evidence for every claim.")
@click.option("--coq", is_flag=True, help="Have Coq check the theorems behind the verdicts. It takes minutes.")
@options.jobs
@prints_result(table=True, macros=False)
def verify(claims: tuple[str, ...], details: bool, coq: bool, jobs: str | None) -> Outcome:
    """A verdict on each table and statement of the paper, with fresh evidence.

    Name claims, such as table-1 or theorem-4.2, to see their evidence. The exit status is 0 when every claim is
    decided, whichever way, and 3 otherwise.
    """
    with progress_bar("cells and claims") as progress:
        result = verify_paper(claims or None, details=details, coq=coq, jobs=jobs, progress=progress)
    return Outcome(result, DONE if result.decided else UNDECIDED)


@click.command()
@click.argument("file", default="-")
@click.option("--kind", metavar="sizes|limits|plans", help="What the table holds.  [default: by its headings]")
@click.option("--sides", metavar="1|2", help="Of the margin or the limits.  [default: 2; 1 for a limit alone]")
@options.together(options.inclusive, options.models)
@click.option("--sheet", metavar="NAME", help="The sheet to read, if an xlsx workbook has several.")
@options.encoding
@click.option("--delta", metavar="D", help="For a table that gives no δ.")
@click.option("--confidence", metavar="C", help="Instead of --delta: δ = 1 − C.")
@options.jobs
@prints_result(table=True)
def audit(file: str, **given: Any) -> Outcome:
    """Judge each cell of somebody's table of sample sizes, confidence limits or test plans.

    FILE, or else standard input, holds a grid or a list: pasted text, CSV, TSV, Markdown, LaTeX,
    JSON or xlsx. The exit status is 1 if a cell is insufficient, and otherwise 3 if one is undecided.
    """
    ask_to_paste(file, "the table")
    with progress_bar("cells") as progress:
        result = audit_table(file, **given, progress=progress)
    return Outcome(
        result, REFUTED if result.counts["insufficient"] else UNDECIDED if result.counts["undecided"] else DONE
    )


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--coq", is_flag=True, help="Have Coq prove each claim, and print the theorem and its axioms.")
@click.option("--keep", metavar="DIR", help="With --coq: leave the proofs in this new folder, if all are proved.")
@prints_result(macros=False)
def check(files: tuple[str, ...], coq: bool, keep: str | None) -> Outcome:
    """Confirm certificates with the independent checker, or with Coq.

    --certificate FILE on another command writes one. The exit status is 1 if one does not prove its claim, otherwise
    2 if one cannot be read, and otherwise 3 if one takes too much work.
    """
    if len(files) == 1:
        with progress_bar("Coq") as progress:
            result = check_certificate(files[0], coq=coq, keep=keep, progress=progress)
        return Outcome(result, DONE if result else REFUTED)
    check_keep(keep, coq)
    results: list[CheckResult] = []
    statuses = []
    with progress_bar("files") as progress:

        def advance(done: int, total: int) -> None:
            if progress:
                progress(100 * len(results) + 100 * done // total, 100 * len(files))

        for file in files:
            result, status = _attempt(file, coq, advance)
            advance(1, 1)
            results.append(result)
            statuses.append(status)
    keep_proofs(keep, results)
    summary = CheckResults(valid=all(results), certificates=tuple(results))
    return Outcome(summary, min(set(statuses) - {DONE}, default=DONE))


def _attempt(file: str, coq: bool, progress: Progress) -> tuple[CheckResult, int]:
    """A file that cannot be checked must not hide the verdicts on the others."""
    try:
        result = check_certificate(file, coq=coq, progress=progress)
    except (InputError, UndecidedError) as error:
        status = BAD_INPUT if isinstance(error, InputError) else UNDECIDED
        return CheckResult(valid=False, reason=options.with_flags(str(error)), file=file), status
    return result, DONE if result else REFUTED


@click.command()
@options.m
@click.option(
    "--rule",
    required=True,
    metavar="RULE",
    help="wald, wilson, agresti-coull, clopper-pearson, ratio:R (p < R·p̂), or a file with columns k, low, high.",
)
@options.encoding
@options.risk
@options.limit_sides
@options.error_range
@options.digits
@prints_result()
def coverage(**given: Any) -> Result:
    """The worst probability, over every true error, that a rule's limits hold it."""
    ask_to_paste(given["rule"], "the limits")
    return worst_coverage(**given)


COMMANDS = (referee, verify, audit, check, coverage)
