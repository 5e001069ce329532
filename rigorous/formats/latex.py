"""Reports as LaTeX: a sentence or a table to paste, and macros for a manuscript to input."""

import re

from ..errors import InputError
from ..inputs import quote
from ..version import __version__
from .latex_sentence import mathematics, sentence
from .latex_table import grid_floats, paper_floats
from .report import PaperTable, Report

_LONGEST_NOTE = 700  # characters; a float cannot run on to the next page, so a longer note follows it as text
_SOURCE = f"% rigorous {__version__}"


def as_latex(report: Report) -> str:
    if report.paper_table is not None:
        return _paper_table(report, report.paper_table)
    if report.grid is None:
        return "\n".join([f"{_SOURCE}: {sentence(report.headline)}", *map(_paragraphs, _statement(report))])
    note, after = _statement(report), []
    if len(" ".join(note)) > _LONGEST_NOTE:
        note, after = ["The text says what this table shows, with its assumptions and warnings."], note
    tag = report.tag and f" [{report.tag}]"
    floats = grid_floats(report.grid, report.headline, " ".join(note))
    return "\n\n".join([f"{_SOURCE}; needs \\usepackage{{booktabs}}{tag}\n{floats}", *map(_paragraphs, after)])


def _paper_table(report: Report, table: PaperTable) -> str:
    warnings, after = [f"Warning: {warning}" for warning in report.warnings], []
    if len(" ".join(warnings)) > _LONGEST_NOTE:
        warnings, after = ["The text gives warnings about this table."], warnings
    floats = paper_floats(table, " ".join([table.note, *warnings]))
    return "\n\n".join([f"{_SOURCE}; needs \\usepackage{{booktabs}}\n{floats}", *map(sentence, after)])


def _paragraphs(text: str) -> str:
    return "\n\n".join(map(sentence, text.split("\n")))


def _statement(report: Report) -> list[str]:
    return [text for text in (report.claim, report.assumptions, *report.warnings) if text]


def macro_prefix(prefix: object) -> str:
    """`prefix`, if it can begin the name of a LaTeX command."""
    if not isinstance(prefix, str) or not re.fullmatch("[A-Za-z]+", prefix):
        raise InputError(f"macros must be a prefix of the letters A to Z alone, such as testSet, not {quote(prefix)}")
    if prefix.startswith("end"):
        raise InputError(f"LaTeX allows no new command that begins with 'end', so macros cannot be {quote(prefix)}")
    return prefix


def as_macros(report: Report, prefix: str) -> str:
    r"""A `\newcommand` for each number of the result, and one for its whole statement. It sets nothing by itself."""
    prefix = macro_prefix(prefix)
    if not report.values:
        raise InputError("this result has no single numbers to name; leave macros out to get it as a table")
    bodies = {name: rf"\ensuremath{{{mathematics(value)}}}" for name, value in report.values.items()}
    bodies["Statement"] = sentence(" ".join(_statement(report)))
    legend = {name: f" {sentence(text)}" for name, text in report.legend.items()}
    commands = [rf"\newcommand{{\{prefix}{name}}}{{{body}}}%{legend.get(name, '')}" for name, body in bodies.items()]
    # An author who uses the numbers alone would never see the statement's warnings.
    warnings = [f"% Warning: {sentence(warning)}" for warning in report.warnings]
    return "\n".join([f"{_SOURCE}: {sentence(report.headline)}", *warnings, *commands])
