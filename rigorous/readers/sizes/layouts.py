"""The two layouts of a table of sizes: a grid of ε by δ, and a list with a row for each size."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ...errors import InputError
from ...holdout.statement import Statement
from ...inputs import quote
from ..numbers import Marks, is_number, read_number
from .cells import Kind, Name, axis_names_in, check_unscaled, is_size, labelled, names_in, read_axis_value
from .lines import Line, spaced_sizes

Columns = list[Name | None]

_CONVENTIONS = {
    "sides": re.compile(r"(?i)(?<![a-z])(side[sd]?|sidedness|tail(s|ed)?)(?![a-z])"),
    "models": re.compile(r"(?i)(?<![a-z])(models|hypotheses|classifiers|comparisons)(?![a-z])"),
    "inclusive": re.compile("(?i)^inclusive$"),
}
_CONVENTION_WORDS = {"one": "1", "two": "2", "both": "2", "true": "1", "false": "0", "yes": "1", "no": "0"}
_LABEL_WORDS = 4  # a longer line above the header is a title

# What `table` writes for another question than the audit's.
UNNAMED = "The table does not name its axes"
BRACKETS_REFUSED = (
    "this table has sufficient and necessary sizes, for a bounded loss or from Hoeffding's inequality; "
    "only sizes that are claimed to hold for 0-1 loss are audited"
)
RANGE_REFUSED = "this table is for a range of true errors; only sizes that are claimed to hold at every p are audited"


@dataclass
class Block:
    """Rows under one header. A table that runs over several pages has several blocks."""

    header: Line
    above: Line | None
    under: Line | None  # a name between the header and the rows
    indent: int  # empty columns on the left
    rows: list[Line] = field(default_factory=list)


class Entry(NamedTuple):
    line: int
    epsilon: Fraction
    delta: Fraction
    size: str
    safe_from: str | None
    certain: bool  # that ε and δ are not the other way round


def check_width(row: Line, found: int, wanted: int, noun: str, header: Line) -> None:
    if found != wanted:
        raise InputError(
            f"line {row.number}: the row is ragged: it has {found} {noun}{'' if found == 1 else 's'}, "
            f"where line {header.number} calls for {wanted}"
        )


def grid_header(line: Line, indent: int) -> tuple[str, list[str]] | None:
    """The corner and the column headings, if the line can head a grid whose rows start at column `indent`."""
    cells = line.cells[indent:]
    if line.spaced is not None:
        start = len(cells)
        while start and labelled(cells[start - 1]):
            start -= 1
        if start < len(cells):
            return " ".join(cells[:start]), cells[start:]
        cells = line.columns
    if cells and labelled(cells[0]):  # no corner, as R writes it
        cells = ["", *cells]
    return (cells[0], cells[1:]) if any(map(labelled, cells[1:])) else None


def grid_entries(block: Block, corner: str, headings: list[str], marks: Marks, remarks: list[str]) -> Iterator[Entry]:
    used = [index for index, heading in enumerate(headings) if heading]
    labels = [_label(row, block.indent) for row in block.rows]
    down, across, certain = _axes(block, corner, labels, [headings[index] for index in used], marks, remarks)
    values = [read_axis_value(headings[index], across, block.header.number, marks) for index in used]
    for row, label in zip(block.rows, labels, strict=True):
        value = read_axis_value(label, down, row.number, marks)
        pairs = [(value, other) if down.kind == "epsilon" else (other, value) for other in values]
        cells = row.cells[block.indent + 1 :]
        if row.spaced is not None:
            cells = spaced_sizes(row.spaced[len(label) :], row.number, pairs)
        check_width(row, len(cells), len(headings), "size", block.header)
        for heading, cell in zip(headings, cells, strict=True):
            if cell and not heading:
                raise InputError(f"line {row.number}: {quote(cell)} stands in a column with no heading")
        for index, pair in zip(used, pairs, strict=True):
            yield Entry(row.number, *pair, cells[index], None, certain)


def _label(row: Line, indent: int) -> str:
    if any(row.cells[:indent]) or len(row.cells) <= indent:
        raise InputError(f"line {row.number}: the row starts further left than the first one")
    return row.cells[indent]


def _axes(
    block: Block, corner: str, labels: Sequence[str], headings: Sequence[str], marks: Marks, remarks: list[str]
) -> tuple[Name, Name, bool]:
    """What the rows and the columns are, and whether the table says so beyond doubt."""
    line = block.header.number
    named = axis_names_in(corner)
    if re.search(r"(?i)\bcol(?:umn)?s?\b.{0,80}\brows?\b", corner):
        named.reverse()
    equations = [cell for cell in (*labels, *headings) if "=" in cell]
    for heading in (corner, *equations, *(block.under.cells if block.under else ())):
        if axis_names_in(heading):
            check_unscaled(heading, line)
    if block.under is not None:  # pandas puts the rows' name on a line of its own
        named = axis_names_in(" ".join(block.under.cells)) + named
    above = _names_above(block)
    # The order in `δ/ε` is a guess, where that in `δ \ ε` is a picture of the table.
    guessed = len(axis_names_in(corner)) == 2 and not re.search(r"\\(?!slash)", corner)
    if len(named) < 2:
        named = above if len(above) == 2 else [*named, *above]
    named = [Name(name.kind, name.percent or Name(name.kind, True) in above) for name in named]
    down, across = _own_name(labels, line), _own_name(headings, line)
    certain = bool(down or across) or (len(named) == 2 and not guessed)
    if len(named) > 2:
        raise InputError(f"line {line}: cannot tell what the rows and columns are; write ε \\ δ in the corner")
    if len(named) == 2:
        down, across = _agreed(down, named[0], line), _agreed(across, named[1], line)
    elif named:
        is_epsilon = named[0].kind == "epsilon"
        if down or across:
            of_rows = _is_epsilon(down) == is_epsilon if down else _is_epsilon(across) != is_epsilon
        else:
            of_rows = not above and not axis_names_in(corner.partition("\\")[2])
        down, across = (_agreed(down, named[0], line), across) if of_rows else (down, _agreed(across, named[0], line))

    if down is None and across is None:
        transposed = are_confidences(labels, marks) and not are_confidences(headings, marks)
        down, across = (None, Name("epsilon")) if transposed else (Name("epsilon"), None)
        remarks.append(f"{UNNAMED}: its {'columns' if transposed else 'rows'} were read as ε.")
    down = down or _other_axis(across, labels, marks, remarks)
    across = across or _other_axis(down, headings, marks, remarks)
    if (down.kind == "epsilon") == (across.kind == "epsilon"):
        raise InputError(f"line {line}: one axis must be ε, and the other δ or the confidence")
    return down, across, certain


def _names_above(block: Block) -> list[Name]:
    """The names in a line that spans the columns, such as "Confidence level"."""
    above = block.above
    if above is None:
        return []
    cells = above.columns
    if any(len(cell.split()) > _LABEL_WORDS or re.search("[02-9]", cell) for cell in cells):
        return []
    names = [axis_names_in(cell) for cell in cells]
    # In "Sizes by δ and ε" the order says nothing about rows and columns.
    if any(len(found) > 1 for found in names):
        return []
    for cell, found in zip(cells, names, strict=True):
        if found:
            check_unscaled(cell, above.number)
    return [found[0] for found in names if found]


def _own_name(cells: Sequence[str], line: int) -> Name | None:
    """The name that the values carry themselves, as in `δ = 0.05`."""
    names = {found[0] for found in map(labelled, cells) if found and found[0]}
    if len(names) > 1:
        raise InputError(f"line {line}: one axis of the table mixes {' and '.join(sorted(n.kind for n in names))}")
    return next(iter(names), None)


def _agreed(own: Name | None, heading: Name, line: int) -> Name:
    if own is not None and own.kind != heading.kind:
        raise InputError(f"line {line}: values that are headed {heading.kind} call themselves {own.kind}")
    return Name(heading.kind, heading.percent or (own is not None and own.percent))


def _other_axis(known: Name | None, cells: Sequence[str], marks: Marks, remarks: list[str]) -> Name:
    if known is not None and known.kind != "epsilon":
        return Name("epsilon")
    if not are_confidences(cells, marks):
        return Name("delta")
    remarks.append("Unnamed values that all lie above one half were read as confidences, 1 − δ.")
    return Name("confidence")


def are_confidences(cells: Sequence[str], marks: Marks) -> bool:
    """Nobody tabulates only values of δ, or of ε, above one half."""
    try:
        return all(Fraction(1, 2) < read_number(cell, "", marks) < 1 for cell in cells)
    except InputError:
        return False


def _is_epsilon(name: Name | None) -> bool:
    return name is not None and name.kind == "epsilon"


def list_header(line: Line) -> Columns | None:
    """What each column holds, if the line names ε and δ in columns of their own."""
    cells = line.columns
    if line.spaced is not None and any(len(names_in(cell)) > 1 for cell in cells):
        columns: Columns = list(names_in(line.spaced))
    else:
        columns = [_column(cell) for cell in cells]
        if "claimed" in cells:  # an audit's own CSV, where `least` and `safe_from` are not claims
            columns = [None if c in ("least", "safe_from") else name for c, name in zip(cells, columns, strict=True)]
    kinds = {name.kind for name in columns if name}
    if "epsilon" not in kinds or not kinds & {"delta", "confidence"}:
        return None
    unknown = [
        index
        for index, name in enumerate(columns)
        if name is None and cells[index] and not _convention_in(cells[index])
    ]
    if "size" not in kinds and len(unknown) == 1:
        columns[unknown[0]] = Name("size")
    return columns


def _column(heading: str) -> Name | None:
    other = heading.casefold().startswith(("witness", "population", "warnings")) or _convention_in(heading)
    names = [] if other else names_in(heading)
    return names[0] if names else None


def list_entries(block: Block, columns: Columns, marks: Marks, named: bool) -> Iterator[Entry]:
    header = block.header
    if {"necessary", "safe_from"} <= set(header.cells):
        raise InputError(f"line {header.number}: {BRACKETS_REFUSED}")
    (e, epsilon_name), (d, delta_name) = (
        _find(columns, header, "epsilon"),
        _find(columns, header, "delta", "confidence"),
    )
    m = _find(columns, header, "size")[0]
    s = _find(columns, header, "safe_from")[0] if Name("safe_from") in columns else None
    last = max(e, d, m, s or 0)
    if named:
        for heading in [header.spaced] if header.spaced is not None else [header.cells[i] for i in (e, d, m)]:
            check_unscaled(heading, header.number)
    for row in block.rows:
        cells = row.cells
        if row.spaced is None and last < len(cells) < len(columns):  # empty cells in columns that are not read
            cells = cells + [""] * (len(columns) - len(cells))
        if row.spaced is None or len(cells) < len(columns) or not (max(e, d) == 1 and all(columns)):
            check_width(row, len(cells), len(columns), "cell", header)
        epsilon = read_axis_value(cells[e], epsilon_name, row.number, marks)
        delta = read_axis_value(cells[d], delta_name, row.number, marks)
        if len(cells) > len(columns):
            cells = [*cells[:2], *spaced_sizes(" ".join(cells[2:]), row.number, [(epsilon, delta)] * len(columns[2:]))]
            check_width(row, len(cells), len(columns), "cell", header)
        yield Entry(row.number, epsilon, delta, cells[m], None if s is None else cells[s], named)


def _find(columns: Columns, header: Line, *kinds: Kind) -> tuple[int, Name]:
    found = [(index, name) for index, name in enumerate(columns) if name and name.kind in kinds]
    if len(found) != 1:
        problem = "several columns hold" if found else "no column holds"
        raise InputError(f"line {header.number}: {problem} {' or '.join(kinds)}; head three columns epsilon, delta, m")
    return found[0]


def _convention_in(heading: str) -> str | None:
    """The option that a column states for its row. "m (two-sided)" is a size."""
    if re.search(r"(?i)(one|two|[0-9])[- ]?(side|tail)|[0-9] models", heading):
        return None
    return next((option for option, words in _CONVENTIONS.items() if words.search(heading)), None)


def check_convention(row: Iterable[tuple[str, str]], statement: Statement, place: str) -> None:
    """Refuse a row whose own sides, models or strictness are not those under which it would be judged."""
    for heading, cell in row:
        if heading.casefold() == "alternative" and re.fullmatch(
            "(?i)greater|less|two.sided", cell
        ):  # as in R and SciPy
            heading, cell = "sides", "2" if "sided" in cell.casefold() else "1"
        if (option := _convention_in(heading)) and cell and not axis_names_in(heading) and not labelled(heading):
            word = re.sub(r"(?i)[-_. ]?(sided|tailed|sides?|tails?)$", "", cell).casefold()
            word = _CONVENTION_WORDS.get(word, word)
            if not is_number(word) or read_number(word, f"{place}{option}") != getattr(statement, option):
                raise InputError(
                    f"{place}the row has {quote(cell)} under {quote(heading)}, but would be audited with {option} = "
                    f"{getattr(statement, option)}; audit the rows of each kind apart, with `{option}`"
                )


def with_delta(lines: Sequence[Line], delta: Fraction) -> list[Line] | None:
    """A table of ε and m alone, down or across, as a list with a column of δ. None if there is no such table."""
    split = [_two_columns(line) for line in lines]
    for start, (header, below) in enumerate(pairwise(split)):
        kinds = [name and name.kind for name in map(_column, header.cells)]
        if {"delta", "confidence"} & set(kinds) or "epsilon" not in kinds or not any(map(is_size, below.cells)):
            continue
        rows = split[start + 1 :]
        if len(header.cells) > 1 and all(map(labelled, header.cells[1:])) and _column(below.cells[0]) == Name("size"):
            check_width(below, len(below.cells), len(header.cells), "cell", header)
            header, *rows = (Line(below.number, list(pair)) for pair in zip(header.cells, below.cells, strict=True))
            rows += split[start + 2 :]
        elif len(header.cells) < 2 or any(map(labelled, header.cells)):
            continue
        share = f"{delta.numerator}/{delta.denominator}"
        rows = [
            Line(row.number, [*row.cells[:1], share, *row.cells[1:]])
            if any(map(labelled, row.cells[:2])) and row.cells[1:]
            else row
            for row in rows
        ]
        return [*lines[:start], Line(header.number, [header.cells[0], "delta", *header.cells[1:]]), *rows]
    return None


def _two_columns(line: Line) -> Line:
    """A line that only spaces part, cut where they are wide, or else after ε."""
    if line.spaced is None:
        return line
    cells = line.columns
    if len(cells) == 1 and labelled(line.cells[0]):
        cells = [line.cells[0], " ".join(line.cells[1:])]
    elif len(cells) == 1 and (parts := re.fullmatch(r"(?i)(.+?) ((?:sample )?\S+)", line.spaced)):
        cells = line.cells if is_number(line.cells[-1]) else list(parts.groups())
    return Line(line.number, [cell for cell in cells if cell])
