"""Rows of text cells, streamed from delimited text or from a sheet."""

import csv
import io
import re
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import accumulate, chain, islice, takewhile
from typing import Any, NamedTuple, TypeAlias

from .. import caps
from ..errors import InputError, LimitError
from .numbers import Marks, marks_of
from .source import OpenFile

FIRST_ROWS = 2000  # in the first block, by which a table's layout is judged
MORE_ROWS = 600  # in each later one: few enough not to wake the garbage collector

_SAMPLE_LINES = 200
_SAMPLE_LENGTH = 2**20
_CELL_LIMIT = threading.RLock()
_SPACES = " \t\v\f\x1c\x1d\x1e\x1f"


@dataclass
class EvenRows:
    """Rows of one width, as one list in which a line feed follows each."""

    cells: list[str]
    step: int
    padded: bool  # some cell may have space around it

    def column(self, index: int) -> list[str]:
        cells = self.cells[index :: self.step]
        return list(map(str.strip, cells)) if self.padded else cells

    def __iter__(self) -> Iterator[list[str]]:
        return (self.cells[start : start + self.step - 1] for start in range(0, len(self.cells), self.step))


# The line on which each row starts, and the rows' cells as written. Blank rows are among them.
Block: TypeAlias = tuple[Sequence[int], list[list[str]] | EvenRows]


class Row(NamedTuple):
    """A row that is not blank. Cells are stripped; empty ones are kept, but a sheet's rows may end early."""

    line: int  # where the row starts, from 1
    cells: list[str]
    marks: Marks  # the decimal mark that the file's first rows show, for `read_number`


class TextRows(NamedTuple):
    blocks: Iterator[Block]
    marks: Marks = "plain"
    delimiter: str = ""  # none in a sheet
    sample: Sequence[str] = ()  # the first lines
    hidden: AbstractSet[str] = frozenset()  # the places of the rows that a sheet does not show, as they are read

    def filled(self) -> Iterator[Row]:
        """Every row that is not blank, title rows and the header included. Widths are not checked."""
        return (row for block in self.blocks for row in filled_rows(block, self.marks))


def filled_rows(block: Block, marks: Marks) -> Iterator[Row]:
    """The fence around text that was pasted from Markdown is as good as blank."""
    lines, records = block
    for line, record in zip(lines, records, strict=True):
        if any(cells := list(map(str.strip, record))) and not (len(cells) == 1 and re.fullmatch(r"```\w*", cells[0])):
            yield Row(line, cells, marks)


def find_header(
    rows: Iterable[Row], fit: Callable[[Row], Any], is_data: Callable[[Row], bool]
) -> tuple[Row | None, list[Row], Iterator[Row]]:
    """The header, all the rows above the data, and the data. Of those rows, the header is the first that fits best."""
    above, rows = [], iter(rows)
    for row in rows:
        if is_data(row):
            rows = chain([row], rows)
            break
        above.append(row)
    return max(filter(fit, above), key=fit, default=None), above, rows


def width_of(cells: Sequence[str]) -> int:
    """Without empty cells at the end."""
    return max((place + 1 for place, cell in enumerate(cells) if cell), default=0)


def piped_cells(line: str) -> list[str]:
    """A row of a Markdown table, or of one that is drawn with lines."""
    return re.split(r"(?<!\\)[|│┃]", re.sub(r"^[|│┃]|(?<!\\)[|│┃]$", "", line.strip()))


def file_rows(
    file: OpenFile, sheet: str | None = None, is_header: Callable[[list[str]], bool] | None = None
) -> TextRows:
    """`is_header` knows the header by its names, and so helps to find the delimiter."""
    if file.kind == "xlsx":
        from .workbook import sheet_rows

        hidden = set[str]()
        return TextRows(_in_blocks(sheet_rows(file, sheet, hidden)), hidden=hidden)
    if sheet is not None:
        raise InputError(f"{file.name} is not an xlsx workbook, so it has no sheets")
    passages = file.passages()
    if is_header:  # pandas writes a missing value as "" when it is alone in its row, and that is no blank line
        passages = (
            re.sub('(?m)^""$', "NA", text) if '"' in text and '""\n' in text + "\n" else text for text in passages
        )
    return delimited_rows(passages, None, is_header)


def delimited_rows(
    passages: Iterable[str],
    delimiter: str | None,
    is_header: Callable[[list[str]], bool] | None = None,
) -> TextRows:
    """The rows of CSV text, which is given from the start in pieces that are whole lines."""
    passages = iter(passages)
    head: list[str] = []
    length = 0
    for text in passages:
        head += io.StringIO(text)
        if len(head) >= FIRST_ROWS or (length := length + len(text)) > _SAMPLE_LENGTH:
            break
    sample = head[:_SAMPLE_LINES]
    if sample and (declared := re.fullmatch(r'"?sep=([^"\n])"?\n?', sample[0])):  # as Excel reads it
        delimiter, sample[0] = delimiter or declared[1], "\n"
    if {"@relation", "@attribute"} <= {line.lower().partition(" ")[0] for line in sample}:
        raise InputError("the file is ARFF, which is not read; save the table in it as CSV")
    outside_cells = takewhile(lambda line: not line.count('"') % 2, sample)
    if not delimiter and any(map(_is_rule, outside_cells)):
        rows = _markdown_rows(chain(head, chain.from_iterable(map(io.StringIO, passages))))
        return TextRows(_in_blocks(rows), marks_of(chain.from_iterable(map(piped_cells, sample))), "|")
    delimiter = delimiter or _best_delimiter(sample, is_header)
    marks = marks_of(chain.from_iterable(trial_rows(sample, delimiter)), "unknown" if delimiter == ";" else "plain")
    # R's write.table puts a backslash before a quotation mark, where CSV doubles it.
    escaped = delimiter == " " or (
        delimiter == "\t" and re.search(r'\\"[^"\t\n]', "".join(sample)) and sample[0][0] == '"'
    )
    dialect = {
        "delimiter": delimiter,
        "skipinitialspace": True,
        "strict": True,
        "escapechar": "\\" if escaped else None,
    }
    text = "".join(sample + head[_SAMPLE_LINES:])
    return TextRows(_blocks(chain([text], passages), dialect), marks, delimiter, sample)


def _in_blocks(rows: Iterator[tuple[int, list[str]]]) -> Iterator[Block]:
    while block := list(islice(rows, FIRST_ROWS)):
        yield [line for line, _ in block], [cells for _, cells in block]


def _markdown_rows(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """The text around the table has no bars."""
    rules = 0
    for number, line in enumerate(lines, 1):
        if (rules := rules + _is_rule(line)) > 1:
            raise InputError(f"line {number} starts a second Markdown table; give one at a time")
        if "|" in line and not _is_rule(line):
            yield number, piped_cells(line)


def _is_rule(line: str) -> bool:
    return "|" in line and bool(re.search(r"--|:-|-:|^\|.*-\|", line)) and not line.strip("|-: \n")


def _blocks(passages: Iterator[str], dialect: dict[str, Any]) -> Iterator[Block]:
    """Text with no quotation mark is simply split, which is several times as fast as the csv module."""
    before, mark = 0, dialect["delimiter"]
    for text in passages:
        if '"' in text or mark == " ":
            lines = chain.from_iterable(map(io.StringIO, chain([text], passages)))
            yield from _parsed(csv.reader(lines, **dialect), before)
            return
        count, cells = text.count("\n"), text.replace("\n", f"{mark}\n{mark}").split(mark)
        step = cells.index("\n") + 1 if text.endswith("\n") else 1
        if len(cells) == count * step + 1 and cells[step - 1 :: step].count("\n") == count > 0:
            padded = not text.isascii() or any(space in text for space in _SPACES if space != mark)
            yield range(before + 1, before + count + 1), EvenRows(cells[:-1], step, padded)
        else:
            yield from _parsed(csv.reader(io.StringIO(text), **dialect), before)
        before += count


@contextmanager
def _long_cells() -> Iterator[None]:
    """The csv module has one limit for the whole process, so it is given back."""
    with _CELL_LIMIT:
        before = csv.field_size_limit(max(csv.field_size_limit(), caps.MAX_LINE_LENGTH))
        try:
            yield
        finally:
            csv.field_size_limit(before)


def _parsed(reader: Any, before: int) -> Iterator[Block]:
    size = FIRST_ROWS
    while True:
        start = before + reader.line_num + 1
        records: list[list[str]] = []
        try:
            with _long_cells():
                records.extend(islice(reader, size))
        except csv.Error as error:
            line = _starts(start, records)[-1]
            if "field limit" in str(error):
                cause = f"a cell is longer than {caps.MAX_LINE_LENGTH} characters, or a quotation mark is not closed"
                raise LimitError(f"line {line}: {cause}") from error
            raise InputError(f"line {line}: a quotation mark is not closed at the end of its cell") from error
        if not records:
            return
        lines: Sequence[int] = range(start, before + reader.line_num + 1)
        if len(lines) != len(records):
            *lines, _ = starts = _starts(start, records)
            for record, first, after in zip(records, starts, starts[1:], strict=False):
                if reader.dialect.delimiter == "\t" and after > first + 1 and _joins_rows(record):
                    raise InputError(
                        f"lines {first} to {after - 1} look like rows of their own, but quotation marks make them one "
                        "row; write the file with its cells quoted, or take the marks out"
                    )
        yield lines, records
        size = MORE_ROWS


def _starts(start: int, records: Iterable[list[str]]) -> list[int]:
    return list(accumulate(("".join(record).count("\n") + 1 for record in records), initial=start))


def _joins_rows(record: Sequence[str]) -> bool:
    """Whether each line of the record is as wide as the whole. Many writers of TSV leave a quotation mark bare."""
    return {line.count("\t") for line in "\t".join(record).split("\n") if line} == {len(record) - 1} != {0}


def trial_rows(sample: Sequence[str], delimiter: str) -> list[list[str]]:
    records = []
    with suppress(csv.Error), _long_cells():
        for record in csv.reader(sample, delimiter=delimiter, skipinitialspace=True):
            if any(cell.strip() for cell in record):
                records.append(record)
    return records


def _best_delimiter(sample: Sequence[str], is_header: Callable[[list[str]], bool] | None) -> str:
    """The one that gives most rows one width. Between bare numbers, a tab or a semicolon is never text."""

    def fit(delimiter: str) -> tuple[bool, int]:
        records = [record for record in trial_rows(sample, delimiter) if len(record) > 1]
        bare = [record for record in records if all(re.fullmatch(r"[-+0-9.,%eE/ ]*", cell) for cell in record)]
        return delimiter != "," and bool(bare), max(Counter(map(len, records)).values(), default=0)

    best = max("\t;,", key=fit)
    best = best if fit(best)[1] else ","
    if is_header is None:
        return best
    if re.match(r'"[^",;\t]*" +"', "".join(sample[:1])) or re.match(r'"1" \S', "".join(sample[1:2])):
        return " "
    usual = (mark for mark in (best, *"\t;,| ") if mark == best or 2 * fit(mark)[1] > len(trial_rows(sample, mark)))
    return next((mark for mark in usual if any(map(is_header, trial_rows(sample, mark)))), best)
