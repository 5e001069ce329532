"""A table's lines as headers, rows and prose. A line that looks like a row is read or refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from ...errors import InputError
from ...inputs import quote
from ..printed.tables import Content
from ..source import NAME_THE_ENCODING, undecoded
from .lines import Line, cut_at_names, json_lines, lines_of
from .words import claims_nothing, is_figure, is_value, is_whole, words_of

_LABEL_WORDS = 4  # a longer line above the header is a title


@dataclass
class Block:
    """Rows under one header, which may have several lines, or none. Each page or section of a table is a block."""

    header: list[Line]
    titles: list[str]  # since the block before
    rows: list[Line]

    @property
    def line(self) -> int:
        return (self.header[-1] if self.header else self.rows[0]).number


@dataclass
class Layout:
    blocks: list[Block] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # the lines of prose among the rows

    @property
    def headings(self) -> str:
        """With the labels of rows that name themselves."""
        heads = [cell for block in self.blocks for line in block.header for cell in line.cells]
        labels = [row.cells[0] for block in self.blocks for row in block.rows]
        return "; ".join(text for text in dict.fromkeys(heads + labels) if not is_figure(text))


def layout_of(content: Content) -> Layout:
    if content.json is not None:
        keys, *records = json_lines(content.json)
        return Layout([Block([keys], [], records)] if keys.cells and records else [])
    lines = lines_of(content)
    # Among words, bytes that did not decode are harmless. Elsewhere they may be a ±, an ε or a space.
    for line in lines:
        if any(undecoded(cell) and not re.search("[a-zA-Z]{3}", cell) for cell in line.cells):
            raise InputError(f"line {line.number} {NAME_THE_ENCODING}")
    lines = _upright(_unindented(lines))
    layout, above = Layout(), list[Line]()  # the lines since the last row
    for line, below in zip_longest(lines, lines[1:]):
        block = layout.blocks[-1] if layout.blocks else None
        if not _is_row(line, below, above, block):
            above.append(line)
        elif block and not above:
            block.rows.append(line)
        else:
            header, prose = _header_among(above, line, block)
            _refuse_rows_among(above, header, line, started=bool(block))
            layout.prose += [own.text for own in prose]
            layout.skipped += [own.number for own in prose if block and not words_of(own.text).facts]
            layout.blocks.append(Block(header or (block.header if block else []), [own.text for own in prose], [line]))
            above = []
    last = layout.blocks[-1].rows[0] if layout.blocks else Line(0, [])
    _refuse_rows_among(above, [] if layout.blocks else list(filter(_is_header, above)), last, bool(layout.blocks))
    layout.prose += [own.text for own in above]
    return layout


def _unindented(lines: Sequence[Line]) -> list[Line]:
    def indent(line: Line) -> int:
        return next(at for at, cell in enumerate(line.cells) if cell)

    least = min((indent(line) for line in lines if len(line.filled) > 1 and is_figure(line.filled[-1])), default=0)
    return [line._replace(cells=line.cells[min(least, indent(line)) :]) for line in lines]


def _upright(lines: list[Line]) -> list[Line]:
    """A list that runs across, with a name at the start of each line, is turned to run down."""
    wide = [line for line in lines if len(line.filled) > 1]
    if len(wide) < 2 or not all(_is_name(line.cells[0]) and is_value(line.cells[1]) for line in wide):
        return lines
    if any(len(line.cells) != len(wide[0].cells) for line in wide):
        raise InputError(f"line {wide[-1].number}: the rows are ragged; part the cells with tabs")
    columns = zip(*(line.cells for line in wide), strict=True)
    turned = [Line(wide[-1].number, list(own)) for own in columns if any(own)]
    return [*(line for line in lines if len(line.filled) == 1), *turned]


def _is_name(text: str) -> bool:
    return bool(words_of(text).names) and not is_value(text)


def _is_row(line: Line, below: Line | None, above: Sequence[Line], block: Block | None) -> bool:
    """A grid's header holds values too, but its corner is a name, or is empty, or is left out."""
    first, values = line.cells[0], [cell for cell in line.cells if is_value(cell)]
    has_counts = any(is_whole(cell) or claims_nothing(cell) for cell in values)
    if is_value(first):
        is_narrow = below is not None and len(below.filled) > len(line.filled) and not words_of(below.cells[0]).names
        is_header = is_narrow and not has_counts and not any(_is_header(own) for own in above[-1:])
        return len(line.filled) > 1 and bool(values[1:]) and not is_header and any(map(is_figure, line.cells[1:]))
    if not first and block and not above:
        is_repeat = any(line.cells == own.cells for own in block.header)
        return bool(values) and not is_repeat and has_counts == any(map(is_whole, block.rows[-1].cells[1:]))
    # A list may start with a column of words.
    headers = above or (block.header if block else [])
    return bool(headers) and len(values) > 1 and has_counts and _heads_words(headers[-1], first)


def _heads_words(header: Line, first: str) -> bool:
    """Whether it is a list's header, under which a line that starts with `first` is no further header."""
    is_list = _is_header(header) and len(header.filled) > 2 and not any(map(is_value, header.cells))
    return is_list and not (_is_name(header.cells[0]) and (not first or _is_name(first)))


def _is_header(line: Line) -> bool:
    """It has values over its columns, or names."""
    first, rest = line.cells[0], line.cells[1:]
    if any(map(is_value, rest)):
        return not first or _is_name(first) or not any(map(is_whole, line.cells))
    return len(line.filled) > 1 and any(map(_is_name, line.cells))


def _is_label(line: Line) -> bool:
    """A name on a line of its own, such as "Confidence level"."""
    words = words_of(line.text)
    return len(set(words.names)) == 1 and not (words.facts or words.numbers) and len(line.text.split()) <= _LABEL_WORDS


def _header_among(lines: Sequence[Line], row: Line, before: Block | None) -> tuple[list[Line], list[Line]]:
    """The header of the row that follows these lines, and the prose. Titles of sections may stand between the two."""
    lines = list(lines)
    last = max((at for at, line in enumerate(lines) if not is_value(line.text)), default=None)
    if last is not None and row.spaced and len(lines[last].cells) < len(row.cells):
        lines[last] = cut_at_names(lines[last])
    end = max((at for at, line in enumerate(lines) if _is_header(line)), default=None)
    is_grid = end is not None and any(map(is_value, lines[end].cells))
    if end is None or (before and not is_grid and sum(map(_is_name, lines[end].cells)) < 2):
        return [], lines
    start = end
    while start and _spans(lines[start - 1], lines[end]):
        start -= 1
    if is_grid and start and _is_label(lines[start - 1]):
        start -= 1
    if is_grid and end + 2 == len(lines) and _is_label(lines[-1]):  # pandas puts the rows' name on a line of its own
        end += 1
    header = [own._replace(cells=["", *own.cells]) if is_value(own.cells[0]) else own for own in lines[start : end + 1]]
    return header, lines[:start] + lines[end + 1 :]


def _spans(line: Line, header: Line) -> bool:
    """Whether a line above the header belongs to it. A title may hold the delimiter too."""
    if not _is_header(line):
        return not line.cells[0] and _is_label(line)
    return not line.cells[0] or len(line.cells) >= len(header.cells) or all(map(_is_name, line.filled))


def _refuse_rows_among(lines: Sequence[Line], header: Sequence[Line], row: Line, started: bool) -> None:
    """What is skipped as a title or a note must not be a row with a slip in it, least of all after the header."""
    heads = {line.number for line in header}
    for line in lines:
        if line.number in heads:
            started = True
            continue
        words = [word for cell in line.filled for word in re.split(r"[\s;|]+|,(?!\S)", cell) if word]
        numbers = sum(bool(re.match(r"[-+±(]?[.,]?[0-9]", word)) for word in words)
        is_as_wide = started and len(line.filled) == len(row.filled) and 2 * numbers >= len(words)
        has_a_label = started and not line.spaced and any(map(is_whole, line.cells[1:])) and "=" in line.cells[0]
        if is_as_wide or has_a_label or (numbers >= (1 if started else 3) and 2 * numbers > len(words)):
            shown = quote(line.text)
            raise InputError(f"line {line.number}: {shown} looks like a row, but is ragged or holds more than numbers")
