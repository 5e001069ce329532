"""A table from rows of text or of a sheet: find the header, and refuse rows that do not fit it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from operator import itemgetter

from .. import caps
from ..errors import InputError
from .cells import MISSING, is_value
from .rows import Block, EvenRows, Row, TextRows, file_rows, filled_rows, find_header, width_of
from .source import OpenFile
from .table import Batch, Table, folded, no_column, words_of

_BOM = "\ufeff"


def table_of_rows(file: OpenFile, wanted: Sequence[str], sheet: str | None) -> Table:
    names = set(map(folded, wanted))
    rows = file_rows(file, sheet, lambda cells: names <= set(map(folded, cells)))
    blocks, first = [], list[Row]()
    for block in rows.blocks:
        blocks.append(block)
        first += islice(filled_rows(block, rows.marks), caps.MAX_TITLE_ROWS + 1 - len(first))
        if len(first) > caps.MAX_TITLE_ROWS:
            break
    if not first:
        raise InputError(f"{file.name} is empty")
    bare = (
        not wanted
        and len(first[0].cells) == 1
        and (first[0].cells[0] in MISSING or is_value(first[0].cells[0], rows.marks))
    )
    header = find_header(first, partial(_fit, names, first), lambda _: bare)[0] or Row(0, [""], rows.marks)
    titles, below = [row for row in first if row.line < header.line], [row for row in first if row.line > header.line]
    if not bare and _lacks_row_names(header, below, rows):
        header = header._replace(cells=["", *header.cells])
    elif names and names <= set(map(folded, header.cells)):
        _check_titles(titles, header, below, names)
    batches = _batches(header, rows._replace(blocks=chain(blocks, rows.blocks)))
    return Table(header.cells, batches, rows.marks, rows.hidden)


def _lacks_row_names(header: Row, below: Sequence[Row], rows: TextRows) -> bool:
    """R's write.table starts each row with its name, and has no heading for that."""
    if not rows.delimiter or {len(row.cells) for row in below} != {len(header.cells) + 1}:
        return False
    labels = [row.cells[0] for row in below]
    if len(set(labels)) < len(labels) or not any(row.cells[-1] for row in below):
        return False
    if rows.delimiter == ",":  # where a decimal comma makes one cell more, too
        return all(line.startswith('"') for line in rows.sample[:2])
    counted = labels == [str(number + 1) for number in range(len(labels))] and "id" not in words_of(header.cells[0])
    return counted or all(line.startswith('"') for line in rows.sample[:2])


def _fit(names: set[str], rows: Sequence[Row], row: Row) -> tuple[int, int]:
    """The header has most of the wanted names. Where no row has any, the widest serves to list the columns."""

    def found(row: Row) -> int:
        return len(names.intersection(map(folded, row.cells)))

    filled, after = list(filter(None, row.cells)), [other for other in rows if other.line > row.line][:1]
    if not found(row):
        return 0, len(filled)
    # A title may be the column's name. But ",0" is how pandas heads a series with no name.
    is_title = len(filled) == 1 and any(found(other) == 1 < sum(map(bool, other.cells)) for other in after)
    return found(row), not is_title or is_value(filled[0], "plain")


def _check_titles(titles: Sequence[Row], header: Row, sample: Sequence[Row], names: set[str]) -> None:
    """Rows above the header are skipped, so none of them may be the true header, or a result."""
    columns = [index for index, name in enumerate(header.cells) if folded(name) in names]
    numbers = [header.cells[index] for index in columns if is_value(header.cells[index], header.marks)]
    below = {(index, cell) for row in sample for index, cell in enumerate(row.cells)}
    for row in titles:
        if numbers and width_of(row.cells) >= width_of(header.cells) > 1:
            raise no_column(numbers[0], row.cells)  # it is a value in some row, and was meant as a position
        cells = [(index, row.cells[index]) for index in columns if index < len(row.cells) and row.cells[index]]
        is_result = any(pair in below or is_value(pair[1], row.marks) for pair in cells)
        if len(cells) == len(columns) and is_result and any(_shape(row) == _shape(other) for other in sample):
            cause = f"line {row.line} looks like a result, but is above the header, which is on line {header.line}"
            raise InputError(f"{cause}; move it below the header, or remove it")


def _shape(row: Row) -> list[bool]:
    return [any(map(str.isdigit, cell)) for cell in row.cells[: width_of(row.cells)]]


def _batches(header: Row, rows: TextRows) -> Iterator[Batch]:
    width, previous = len(header.cells), header.line
    # Where files were joined the header comes again, with any byte-order mark, and perhaps in another order.
    spellings = {
        mark + spelled
        for name in header.cells
        for spelled in (name, f'"{name}"', name.lower(), name.upper(), name.title())
        for mark in ("", _BOM)
    }
    if all(is_value(name, header.marks) for name in header.cells[: width_of(header.cells)]):
        spellings.clear()  # names such as 0 and 1 cannot be told from results
    suspect = {"", *spellings}
    one_number = width == 1 and rows.delimiter == "," and not any(";" in s or "\t" in s for s in rows.sample)

    def tidied(block: Block) -> Block:
        nonlocal previous
        lines, records = list[int](), list[list[str]]()
        for line, cells, _ in filled_rows(block, rows.marks):
            if line <= header.line:
                continue
            if width == 1 and previous and rows.delimiter != "|":  # a blank line between values is a missing one
                lines += range(previous + 1, line)
                records += [[""] for _ in range(previous + 1, line)]
            previous = line + "".join(cells).count("\n")
            if one_number and len(cells) == 2 and cells[0].lstrip("+-−").isdigit() and cells[1][:1].isdigit():
                cells = [",".join(cells)]  # in a table of one column, 0,5 is one number
            if len(cells) > width and any(cells[width:]) and rows.delimiter:
                raise InputError(f"line {line} has {len(cells)} cells, but the table has {width}")
            cells += [""] * (width - len(cells))
            if not (spellings.issuperset(cells[:width]) and _is_header_again(cells, line, header)):
                lines.append(line)
                records.append(cells)
        return lines, records

    for block in rows.blocks:
        batch = _batch(*block)
        widths = {block[1].step - 1} if isinstance(block[1], EvenRows) else set(map(len, block[1]))
        follows = width > 1 or block[0][-1] == previous + batch.size
        if block[0][0] <= header.line or widths != {width} or not suspect.isdisjoint(batch.column(0)) or not follows:
            batch = _batch(*tidied(block))
        else:
            previous = block[0][-1]
        yield batch


def _batch(lines: Sequence[int], records: list[list[str]] | EvenRows) -> Batch:
    def column(index: int) -> list[str]:
        if isinstance(records, EvenRows):
            return records.column(index)
        return list(map(str.strip, map(itemgetter(index), records)))

    return Batch(len(lines), column, lambda row: f"line {lines[row]}")


def _is_header_again(cells: Sequence[str], line: int, header: Row) -> bool:
    names = [name.casefold() for name in header.cells]
    again = [cell.lstrip(_BOM).strip('"').casefold() for cell in cells[: len(names)]]
    if again != names and sorted(again) == sorted(names):
        raise InputError(f"line {line} repeats the header with the columns in another order")
    return again == names
