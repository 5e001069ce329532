"""Reports as text for a terminal, and as CSV, Markdown and HTML."""

import csv
import html
import io
import re
from collections.abc import Sequence

from ..errors import InputError
from .report import Entry, Grid, Report, pieces, unmarked


def as_text(report: Report) -> str:
    lines = [unmarked(report.headline)]
    if report.grid is not None:
        lines += ["", *_aligned(report.grid), ""]
    warnings = [f"Warning: {warning}" for warning in report.warnings]
    claim = report.claim if report.basis is None else report.basis
    sentences = [claim, report.assumptions, *warnings, *report.notes, report.tag and f"[{report.tag}]"]
    return "\n".join(lines + [unmarked(sentence) for sentence in sentences if sentence])


def _aligned(grid: Grid) -> list[str]:
    """Numbers to the right, words to the left."""
    columns = []
    for column in zip(grid.header, *grid.rows, strict=True):
        cells = [unmarked(cell) for cell in column]
        align = str.ljust if any(cell[:1].isalpha() for cell in cells[1:]) else str.rjust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def as_csv(report: Report) -> str:
    grid = report.data or report.grid
    if grid is None:
        raise InputError("only a table can be written as CSV")
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_csv_cell, row) for row in (grid.header, *grid.rows))
    return text.getvalue().removesuffix("\n")


def _csv_cell(cell: str) -> str:
    """A spreadsheet would run users' text that starts like a formula."""
    text = unmarked(cell)
    from_user = any(kind == "verbatim" for kind, _ in pieces(cell))
    return f"'{text}" if from_user and text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_markdown(report: Report) -> str:
    paragraphs = [_markdown(report.headline)]
    rows, table, statement = [], report.paper_table, [*report.claim.split("\n"), report.assumptions]
    if table is not None:
        rows, statement = [list(map(_markdown, [table.corner, *table.column_names]))], [table.caption, table.note]
        rows += [
            [_markdown(name), *map(_markdown_entry, row)] for name, row in zip(table.row_names, table.rows, strict=True)
        ]
    elif report.grid is not None:
        rows = [list(map(_markdown, row)) for row in (report.grid.header, *report.grid.rows)]
    if rows:
        rows.insert(1, ["---:" if column or table is None else ":---" for column in range(len(rows[0]))])
        paragraphs.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    paragraphs += [_markdown(text) for text in (*statement, *report.warnings) if text]
    return "\n\n".join([*paragraphs, f"<!-- {report.tag} -->"] if report.tag else paragraphs)


def _markdown_entry(entry: Entry) -> str:
    value = f"**{entry.value}**" if entry.bold else entry.value
    return value + entry.rest + (f"<sup>{entry.mark}</sup>" if entry.mark else "")


def _markdown(sentence: str) -> str:
    return "".join(
        re.sub(r"[!-/:-@\[-`{-~]" if kind == "verbatim" else r"[|*]", r"\\\g<0>", text)
        for kind, text in pieces(sentence)
    )


def as_html(report: Report) -> str:
    """For a notebook. Users' text is escaped, and the classes keep MathJax from reading it."""
    parts = [f"<p><strong>{_html(report.headline)}</strong></p>"]
    if report.grid is not None:
        rows = [_html_row("th", report.grid.header), *(_html_row("td", row) for row in report.grid.rows)]
        parts.append(f"<table><thead>{rows[0]}</thead><tbody>{''.join(rows[1:])}</tbody></table>")
    statement = [*report.claim.split("\n"), report.assumptions, *(f"Warning: {text}" for text in report.warnings)]
    parts += [f"<p>{_html(text)}</p>" for text in statement if text]
    return "\n".join(['<div class="tex2jax_ignore mathjax_ignore">', *parts, "</div>"])


def _html_row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{_html(cell)}</{tag}>' for cell in cells)}</tr>"


def _html(sentence: str) -> str:
    return html.escape(unmarked(sentence))
