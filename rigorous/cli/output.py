"""Where a result goes, and the exit statuses."""

import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ..certificates.assembly import certificate_text
from ..files import write_report
from ..formats.latex import macro_prefix
from ..formats.result import Result
from .options import with_flags
from .progress import clock, progress_bar

DONE, REFUTED, BAD_INPUT, UNDECIDED, INTERNAL_ERROR, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 3, 70, 130, 141
OUT_OF_RESOURCES = 71

_TEXT_DIGITS = "6"
_BY_SUFFIX = {".json": "json", ".tex": "latex", ".csv": "csv", ".md": "markdown"}
_NOT_WRITTEN = {".xlsx", ".xls", ".ods", ".tsv", ".docx", ".pdf", ".svg", ".png"}


@dataclass(frozen=True)
class Outcome:
    """A result that is printed, with an exit status other than DONE."""

    result: Result
    status: int


Answering = Callable[..., Result | Outcome]


def prints_result(table: bool = False, macros: bool = True) -> Callable[[Answering], Callable[..., int]]:
    """Give a command --format and --output, and print what it returns. Apply it below the options."""
    formats = ["text", "json", "latex", *(["csv", "markdown"] if table else [])]

    def decorate(command: Answering) -> Callable[..., int]:
        @click.option(
            "--format",
            "form",
            type=click.Choice(formats),
            metavar="FORMAT",
            help=f"{', '.join(formats)}.  [default: text, or by the suffix of --output]",
        )
        @click.option("--output", "-o", metavar="FILE", help="Write the result to a file.")
        @click.option(
            "--macros",
            "prefix",
            metavar="PREFIX",
            hidden=not macros,
            help="LaTeX macros for the numbers, with this prefix.",
        )
        @wraps(command)
        def printing(form: str | None, output: str | None, prefix: str | None, **options: Any) -> int:
            output = None if output == "-" else output
            if output is not None:
                form = form or _format_of(output, formats)
            if form not in (None, *formats):
                raise click.UsageError(f"only a table can be written as {form}")
            if prefix is not None and not macros:
                raise click.UsageError("this result has no single numbers for --macros to name; use --format latex")
            if prefix is not None and form not in (None, "latex"):
                raise click.UsageError(f"--macros writes LaTeX, not {form}")
            prefix = None if prefix is None else macro_prefix(prefix)
            is_text = prefix is None and form in (None, "text")
            if is_text and _may_shorten(options):
                options["digits"] = _TEXT_DIGITS
            outcome = answer(command, options, shown=output is None and is_text)
            text = outcome.result.render(form or "text") if prefix is None else outcome.result.to_latex(prefix)
            if output is None:
                click.echo(text)
            else:
                write_report(output, text + "\n")
            return outcome.status

        return printing

    return decorate


def _may_shorten(options: dict[str, Any]) -> bool:
    """Nobody asked for the default's digits, and no certificate or tolerance needs them."""
    is_default = click.get_current_context().get_parameter_source("digits") == ParameterSource.DEFAULT
    return is_default and bool(options["digits"]) and not options.get("certificate") and "tolerance" not in options


def answer(command: Answering, options: dict[str, Any], shown: bool) -> Outcome:
    """Warnings name flags here. They go to standard error too, unless the terminal is about to show them."""
    with warnings.catch_warnings(), clock():
        warnings.simplefilter("ignore", UserWarning)  # the result carries them
        outcome = _outcome(command(**options))
    result: Any = outcome.result
    doubts = tuple(map(with_flags, getattr(result, "warnings", ())))
    for doubt in () if shown and sys.stdout.isatty() else doubts:
        tell(f"warning: {doubt}")
    return Outcome(replace(result, warnings=doubts), outcome.status) if doubts else outcome


def _format_of(output: str, formats: list[str]) -> str | None:
    suffix = Path(output).suffix.lower()
    if suffix in _NOT_WRITTEN:
        known = ", ".join(known for known, form in _BY_SUFFIX.items() if form in formats)
        raise click.UsageError(f"a result cannot be written as {suffix}; use {known} or .txt")
    return _BY_SUFFIX.get(suffix)


def certifies(check: Callable[[dict[str, Any]], None] | None = None) -> Callable[[Answering], Answering]:
    """Give a command --certificate. `check` sees the options, to refuse before the work. Apply it below the others."""

    def decorate(command: Answering) -> Answering:
        @click.option("--certificate", metavar="FILE", help="Also write a certificate, for `rigorous check`.")
        @wraps(command)
        def certifying(certificate: str | None, **options: Any) -> Result | Outcome:
            if certificate is None:
                return command(**options)
            if certificate == "-":
                raise click.UsageError("--certificate needs a file: standard output holds the result alone")
            if check is not None:
                check(options)
            outcome = _outcome(command(**options))
            write_report(certificate, certificate_text(_certificate_of(outcome.result, options.get("jobs"))))
            return outcome

        return certifying

    return decorate


def _certificate_of(result: Result, jobs: str | None) -> dict[str, Any]:
    from ..questions.table import BracketTable, SizeTable  # most commands start without it

    if not isinstance(result, SizeTable | BracketTable):
        return result.certificate()
    with progress_bar("evidence") as progress:
        return result.certificate(jobs, progress=progress)


def _outcome(returned: Result | Outcome) -> Outcome:
    return returned if isinstance(returned, Outcome) else Outcome(returned, DONE)


def tell(message: str) -> None:
    """One line on standard error. A file's name may hold control codes, which a terminal would obey."""
    shown = (
        character if character.isprintable() else ascii(character)[1:-1] for character in " ".join(message.split())
    )
    click.echo(f"rigorous: {''.join(shown)}", err=True)
