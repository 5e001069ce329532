"""The printed tables in a file: LaTeX, Markdown, delimited text or xlsx."""

import html
import io
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, groupby, islice
from typing import Any, NamedTuple, TypeVar

from ... import caps
from ...errors import InputError, LimitError
from ..json_stream import LongList, json_values
from ..rows import delimited_rows, piped_cells
from ..source import OpenFile, Source, opened
from .grid import BOLD, END_BOLD, Cell, Printed, Row, cell_of, spread

T = TypeVar("T")

_MARKDOWN = [
    (r"\[\^\w+\]|!\[[^\[\]]*\]\([^()]*\)|`", ""),  # footnote marks and images
    (r"\[([^\[\]]*)\]\([^()]*\)", r"\1"),  # links
    (r"(\*\*|(?<!\w)__)(?=[^\s*])(.+?)\1|<(?:b|strong)>(.*?)</(?:b|strong)>", rf"{BOLD}\2\3{END_BOLD}"),
    (r"(?<![\w\\^])([*_])([^*_]+)\1(?!\w)", r"\2"),  # italics
    ("<sup>", "^"),
    ("<sub>", "_"),
    (r"<br ?/?>", " "),
    (r"</?(?:su[bp]|u|i|em|ins|a|span|font|small|div|center|img)\b[^<>]*>", ""),
    (r"\\([\\*_|%#\[\].+-])", r"\1"),
]
_NESTED = "the LaTeX is nested too deeply, or one of its macros stands for itself"


class Content(NamedTuple):
    """A file that was read whole, so that several readers can look at it: its lines, its sheet or its JSON values."""

    name: str
    text: list[str]
    sheet: Printed | None = None
    json: list[Any] | None = None


def read_content(source: Source, sheet: str | None = None, encoding: str | None = None) -> Content:
    with opened(source, encoding) as file:
        if file.kind == "xlsx" or sheet is not None:
            return Content(file.name, [], sheet_table(file, sheet))
        if not re.match(r'\{\s*["}]|\[\s*[{\]]', file.start):
            return Content(file.name, read_text(file))
        values = [value for _, value in json_values(file)]
        for own in (value for value in values if isinstance(value, dict)):  # a long list is closed with the file
            own |= {k: list(islice(v, caps.MAX_TABLE_CELLS + 1)) for k, v in own.items() if isinstance(v, LongList)}
        return Content(file.name, [], json=values)


def printed_tables(content: Content) -> list[Printed]:
    """Every table in the file, in order, without its rules and empty rows."""
    if content.sheet is not None:
        return [content.sheet]
    tables = latex_tables(content.text) or markdown_tables(content.text) or [Printed(text_rows(content.text))]
    return [table._replace(rows=[row for row in table.rows if row.says_something]) for table in tables]


def read_text(file: OpenFile) -> list[str]:
    text = _limited(chain.from_iterable(map(io.StringIO, file.passages())), len, file.name)
    for number, line in enumerate(text, 1):
        if len(line) > caps.MAX_TABLE_LINE_LENGTH:
            raise LimitError(f"line {number} is longer than {caps.MAX_TABLE_LINE_LENGTH} characters")
    return [re.sub(r"\x1b\[[0-9;]*m", "", line) for line in text]  # without a terminal's colours


def _limited(lines: Iterable[T], length: Callable[[T], int], name: str) -> list[T]:
    kept, total = list[T](), 0
    for line in lines:
        if (total := total + length(line)) > caps.MAX_TABLE_LENGTH or len(kept) >= caps.MAX_TABLE_LINES:
            most = f"{caps.MAX_TABLE_LENGTH} characters or {caps.MAX_TABLE_LINES} lines"
            raise LimitError(f"{name} is too long for a table: more than {most}")
        kept.append(line)
    return kept


def latex_tables(text: Sequence[str]) -> list[Printed]:
    """None, unless the text has a tabular or the rows of one."""
    if not any(r"\begin{tab" in line or ("&" in line and re.search(r"\\\\|\\tabularnewline", line)) for line in text):
        return []
    from .latex import Latex  # pylatexenc is slow to import

    try:
        return list(Latex("".join(text)).tables())
    except RecursionError:
        raise InputError(_NESTED) from None


def text_cell(text: str) -> Cell:
    """A cell of Markdown or of plain text, which may hold HTML and LaTeX."""
    if re.search(r"[\[`*_<\\&]", text):
        for pattern, replacement in _MARKDOWN:
            text = re.sub(pattern, replacement, text)
        text = html.unescape(text)
    if re.search(r"\\[A-Za-z,;:]|\$.*\$|\{.*\}", text):
        from .latex import no_document

        try:  # here a backslash alone, % and & mean themselves
            text = no_document().marked(re.sub(r"[%&]", r"\\\g<0>", re.sub(r"\\(?![!-~])", r"\\backslash ", text)))
        except RecursionError:
            raise InputError(_NESTED) from None
    return cell_of(text)


def text_rows(text: Sequence[str], delimiter: str | None = None, first: int = 1) -> list[Row]:
    if delimiter == "|":
        return [Row(line, list(map(text_cell, piped_cells(own)))) for line, own in enumerate(text, first)]
    return [Row(row.line, list(map(text_cell, row.cells))) for row in delimited_rows(text, delimiter).filled()]


def markdown_tables(text: Sequence[str]) -> list[Printed]:
    """Each run of lines with bars is a table, unless it is quoted CSV. The prose around it is its caption."""
    runs = [list(run) for _, run in groupby(text, lambda line: bool(re.search(r"[|│┃]|^\s*[+├┡╞][-=─━═]", line)))]
    tables, line = [], 1
    for before, run, after in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        if sum(bool(re.search("[|│┃]", own)) for own in run) > 1 and not all('"' in own for own in run):
            around = re.split("(?m)^#+", "".join(before))[-1] + re.split("(?m)^#", "".join(after))[0]
            tables.append(Printed(text_rows(run, "|", line), " ".join(around.split())))
        line += len(run)
    return tables


def sheet_table(file: OpenFile, sheet: str | None) -> Printed:
    """A number has at least the decimals that the sheet shows."""
    if file.kind != "xlsx":
        raise InputError(f"{file.name} is not an xlsx workbook, so it has no sheets")
    from ..workbook import Looks, sheet_rows

    looks, rows = Looks(), dict[int, Row]()
    for line, texts in _limited(sheet_rows(file, sheet, set(), looks), lambda row: len(",".join(row[1])), file.name):
        cells = enumerate(map(text_cell, texts), 1)
        rows[line] = Row(line, [Cell(own.text, own.bold or (line, place) in looks.bold) for place, own in cells])
    for left, top, right, bottom in looks.merged:
        if top in rows and left <= len(rows[top].cells):
            covered = [row for line, row in rows.items() if top <= line <= bottom]
            spread(rows[top].cells[left - 1], covered, range(left - 1, right))
    return Printed(list(rows.values()))
