"""Somebody's table of sample sizes, as a list of claims. A line that looks like a row is read or refused."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from ... import inputs, limits
from ...errors import InputError, LimitError
from ...holdout.audit import Claim
from ...holdout.statement import Statement
from ...inputs import exact_text, quote
from ..numbers import Marks, is_number, marks_of
from ..printed.tables import Content
from ..source import NAME_THE_ENCODING, prefixed, undecoded
from .cells import (
    Name,
    axis_names_in,
    claims_nothing,
    is_plausible,
    is_size,
    labelled,
    misfit,
    pair_text,
    read_size,
    sizes_in,
)
from .layouts import (
    BRACKETS_REFUSED,
    RANGE_REFUSED,
    Block,
    Entry,
    are_confidences,
    check_convention,
    grid_entries,
    grid_header,
    list_entries,
    list_header,
    with_delta,
)
from .lines import Line, lines_of, text_lines

# How a table that `table` saved says that it answers another question: by its tag, or in the first release by these
# words. Both are stored formats.
_OTHER_QUESTIONS = {
    re.compile(r"rigorous:brackets|Sufficient and necessary sample sizes, (?:one side|two sides)"): BRACKETS_REFUSED,
    re.compile(r"rigorous:error-range|for every true error \$?p\$? in \$?\["): RANGE_REFUSED,
}
_NO_DELTA = "the table has ε and m but no δ: give `confidence` or `delta`"
_SIDES = re.compile(r"(?i)(?<![\w.])(one|single|two|1|2)[-_ ]?(?:side[sd]?|tail(?:s|ed)?)\b")
_FAILURE_SIGN = re.compile(r"(≥|>=|\\geq?|>) ?(?:ε|\\?(?:var)?eps(?:ilon)?) ?\)")  # as in P(p − p̂ ≥ ε)
_MODELS = re.compile(
    r"(?i)(?<![\w.,])([1-9][0-9]{0,99}(?:,[0-9]{3})*)\$? (?:models|hypotheses|classifiers|comparisons)\b"
)


class ClaimedTable(NamedTuple):
    claims: list[Claim]
    remarks: list[str]  # what was assumed or left out


def read_size_table(file: Content, statement: Statement, delta: Fraction | None = None) -> ClaimedTable:
    """`delta` is for a table that has none of its own."""
    remarks: list[str] = []
    if file.json is not None:
        claims = list(islice(_json_claims(file.json, statement, delta), limits.MAX_TABLE_CELLS + 1))
    else:
        claims = _claims_in(file, statement, delta, remarks)
    for claim in claims:
        if delta not in (None, claim.delta):
            own = f"the table gives δ = {exact_text(claim.delta)} itself"
            raise InputError(f"{place_of(claim)}{own}; `delta` and `confidence` are for a table that has none")
    if len(claims) > limits.MAX_TABLE_CELLS:
        raise LimitError(f"the table has more than {limits.MAX_TABLE_CELLS} cells")
    if not claims:
        raise InputError(f"{file.name} holds no table of sample sizes: a grid of ε by δ, or columns epsilon, delta, m")
    _check_claims(claims)
    if 2 * sum(is_plausible(c.size, c.epsilon, statement.share(c.delta)) for c in claims) < len(claims):
        remarks.append("Most sizes are far from the usual for their ε and δ: check the axes and their units as read.")
    return ClaimedTable(claims, list(dict.fromkeys(remarks)))


def _claims_in(file: Content, statement: Statement, delta: Fraction | None, remarks: list[str]) -> list[Claim]:
    if file.sheet is not None:
        lines = lines_of(file.sheet.rows)
        text = [" ".join(line.cells) for line in lines]
    else:
        text = file.text
        _refuse_other_questions(text)
        lines = text_lines(text)
    for line in lines:
        # Among words, bytes that did not decode are harmless. Elsewhere they may be a ±, an ε or a space.
        cells = line.cells if line.spaced is None or _is_mostly_digits(line, 1) else [line.spaced]
        if any(undecoded(cell) and not re.search("[a-zA-Z]{3}", cell) for cell in cells):
            raise InputError(f"line {line.number} {NAME_THE_ENCODING}")
    completed = with_delta(lines, delta or Fraction(1, 2))
    try:
        claims = list(islice(_claims((delta and completed) or lines, statement, remarks), limits.MAX_TABLE_CELLS + 1))
    except InputError:
        if delta or not completed:
            raise
        claims = []
    if not claims and completed:
        raise InputError(_NO_DELTA)
    _check_statement(_stated_in("\n".join(text)), statement)
    return claims


def _stated_in(text: str) -> dict[str, Any]:
    """The convention that the titles, headings and notes give. One that they give in two ways is left to the user."""
    found = {
        "sides": {1 if word.lower() in ("one", "single", "1") else 2 for word in _SIDES.findall(text)},
        "inclusive": {sign != ">" for sign in _FAILURE_SIGN.findall(text)},
        "models": {int(re.sub("[^0-9]", "", count)) for count in _MODELS.findall(text)},
    }
    return {option: values.pop() for option, values in found.items() if len(values) == 1}


def _check_statement(stated: dict[str, Any], statement: Statement) -> None:
    ours = {"sides": statement.sides, "inclusive": statement.inclusive, "models": statement.models}
    theirs = Statement.parse(*(value if stated.get(key) is None else stated[key] for key, value in ours.items()))
    if differing := {key: getattr(theirs, key) for key, value in ours.items() if getattr(theirs, key) != value}:
        said = ", ".join(f"{key} = {value}" for key, value in differing.items()).lower()
        advice = ", ".join(f"with `{key}={own}`" if own else f"without `{key}`" for key, own in differing.items())
        raise InputError(f"the file says that its table is for {said}; audit it {advice}, or remove that")


def place_of(claim: Claim) -> str:
    """The start of a message about the claim."""
    return "" if claim.line is None else f"line {claim.line}: "


def _refuse_other_questions(text: Sequence[str]) -> None:
    for number, line in enumerate(text, 1):
        for words, refusal in _OTHER_QUESTIONS.items():
            if words.search(line):
                raise InputError(f"line {number}: {refusal}")


def _check_claims(claims: Iterable[Claim]) -> None:
    seen: dict[tuple[Fraction, Fraction], int | None] = {}
    for claim in claims:
        if claim.epsilon >= 1 and claim.size > 1:
            shown = exact_text(claim.epsilon)
            raise InputError(f"{place_of(claim)}epsilon must be below 1, not {shown} (did you mean {shown}%?)")
        if claim[:2] in seen:
            first = "" if claim.line in (None, seen[claim[:2]]) else f", after line {seen[claim[:2]]}"
            pair = pair_text(claim.epsilon, claim.delta)
            raise InputError(f"{place_of(claim)}{pair} comes a second time{first}; audit one table at a time")
        seen[claim[:2]] = claim.line


def _claims(lines: Sequence[Line], statement: Statement, remarks: list[str]) -> Iterator[Claim]:
    blocks = _blocks(lines, remarks)
    cells = (cell for block in blocks for line in (block.header, *block.rows) for cell in line.cells)
    marks = marks_of(part for cell in cells for part in sizes_in((labelled(cell) or (None, cell))[1]))
    unclaimed = 0
    for block in blocks:
        unsure = []
        headings = block.header.columns if len(block.header.columns) > 1 else block.header.cells
        for row in () if grid_header(block.header, block.indent) else block.rows:
            check_convention(zip(headings, row.cells, strict=False), statement, f"line {row.number}: ")
        for entry in _entries(block, marks, remarks):
            if claims_nothing(entry.size):
                unclaimed += 1
                continue
            claim = _claim(entry, marks)
            unsure += [] if entry.certain else [claim]
            yield claim
        _check_orientation(unsure, block.header)
    if unclaimed:
        remarks.append(f"Cells that give no size were left out: {unclaimed}.")


def _claim(entry: Entry, marks: Marks) -> Claim:
    texts = sizes_in(entry.size) if not entry.safe_from else [entry.size, entry.safe_from]
    size, *safe_from = (read_size(text, entry.line, marks, entry.epsilon, entry.delta) for text in texts)
    if safe_from and safe_from[0] < size:
        raise InputError(f"line {entry.line}: {safe_from[0]} is read as the safe-from size, but is below {size}")
    return Claim(entry.epsilon, entry.delta, size, safe_from[0] if safe_from else None, entry.line)


def _entries(block: Block, marks: Marks, remarks: list[str]) -> Iterator[Entry]:
    if block.header is block.rows[0]:
        second = [cell for row in block.rows for cell in row.cells[block.indent + 1 : block.indent + 2]]
        risk = Name("confidence" if are_confidences(second, marks) else "delta")
        remarks.append(f"The table has no header: its columns were read as epsilon, {risk.kind} and m.")
        return list_entries(block, [*[None] * block.indent, Name("epsilon"), risk, Name("size")], marks, named=False)
    if grid := grid_header(block.header, block.indent):
        return grid_entries(block, *grid, marks, remarks)
    return list_entries(block, list_header(block.header) or [], marks, named=True)


def _check_orientation(claims: Sequence[Claim], header: Line) -> None:
    """Refuse a table whose sizes contradict the axes that had to be assumed."""
    if len(claims) < 3:
        return
    as_read = [misfit(claim.size, claim.epsilon, claim.delta) for claim in claims]
    swapped = [misfit(claim.size, claim.delta, claim.epsilon) for claim in claims]
    # A table that is merely cautious misses by one factor throughout; a transposed one has the wrong shape.
    wrong_shape = max(as_read) - min(as_read) > max(1, 2 * (max(swapped) - min(swapped)))
    if wrong_shape and sum(map(abs, as_read)) > 2 * sum(map(abs, swapped)):
        raise InputError(
            f"line {header.number}: the sizes suggest that ε and δ are the other way round; name them, "
            "in a grid's corner as ε \\ δ (rows are ε) or δ \\ ε (rows are δ)"
        )


def _blocks(lines: Sequence[Line], remarks: list[str]) -> list[Block]:
    blocks: list[Block] = []
    text: list[Line] = []  # since the last row
    for line in lines:
        if not _is_row(line):
            text.append(line)
            continue
        block = _new_block(text, line, first=not blocks)
        if blocks:
            taken = (block.header, block.under) if block else ()
            skipped = [other for other in text if other not in taken]
            _refuse_rows_among(skipped, blocks[-1])
            remarks += [f"Line {other.number} stands among the rows, and was skipped as text." for other in skipped[:3]]
        elif block:
            _refuse_rows_above(text, block)
        if block:
            blocks.append(block)
        blocks[-1].rows.append(line)
        text = []
    if blocks:
        _refuse_rows_among(text, blocks[-1])
    return blocks


def _is_row(line: Line) -> bool:
    """Whether the line holds a size and a value of ε or δ."""
    cells = [cell for cell in line.cells if cell]
    if not any(is_size(cell) or claims_nothing(cell) for cell in cells[1:]):
        # A list may have its sizes first.
        return len(cells) > 2 and is_size(cells[0]) and all(map(labelled, cells[1:3]))
    if line.spaced is not None:
        numbers = sum(is_size(cell) or claims_nothing(cell) or is_number(cell) for cell in cells[1:])
        return bool(labelled(cells[0])) and 2 * numbers >= len(cells) - 1
    if not labelled(cells[0]):
        return sum(bool(labelled(cell)) and not is_size(cell) for cell in cells) >= 2
    # Under "Confidence (%)", the header `,90,95` has an empty corner where a row has its label.
    return bool(line.cells[0]) or not all(is_size(cell) and len(cell) in (2, 4) and cell >= "8" for cell in cells)


def _new_block(text: Sequence[Line], row: Line, first: bool) -> Block | None:
    """The block that starts with this row, if a header stands before it."""
    indent = next(index for index, cell in enumerate(row.cells) if cell)
    before = [None, None, None, *text]
    for above, header, under in ((before[-2], before[-1], None), (before[-3], before[-2], before[-1])):
        if header is None or (under is not None and not _is_name(under)):
            continue
        if grid_header(header, indent) or (under is None and _heads_list(header, row)):
            if not first and _is_broken_row(header, indent):
                return None
            return Block(header, above, under, indent)
    if not first:
        return None
    if len(row.cells) >= indent + 3 and labelled(row.cells[indent + 1]) and not is_size(row.cells[indent + 1]):
        return Block(row, None, None, indent)
    raise InputError(f"line {row.number}: no header stands above this row: values of δ, or the names epsilon, delta, m")


def _heads_list(header: Line, row: Line) -> bool:
    """A title may name ε and δ too, but a list's rows hold a value of each."""
    columns = list_header(header)
    if columns is None or header.spaced is None:
        return columns is not None
    return len(row.cells) > 2 and not re.search("[02-9]| (for|by|and) ", header.spaced)


def _is_name(line: Line) -> bool:
    text = " ".join(line.cells)
    return len(axis_names_in(text)) == 1 and len(text.split()) <= 4 and not re.search("[02-9]", text)


def _is_broken_row(line: Line, indent: int) -> bool:
    """Among rows, a header needs a corner that is empty or names something: `O.05 390` and `Page 2` are none."""
    grid = grid_header(line, indent)
    return grid is not None and not axis_names_in(grid[0]) and (bool(grid[0]) or any(map(is_size, grid[1])))


def _refuse_rows_among(text: Iterable[Line], block: Block) -> None:
    """What is skipped as a note must not be a row with a slip in it."""
    width = sum(map(bool, block.rows[0].cells))
    for line in text:
        cells = [cell for cell in line.cells if cell]
        numbers = sum(is_size(cell) or is_number(cell) for cell in cells)
        starts_as_row = bool(labelled(cells[0])) and (line.spaced is None or not is_size(cells[0]))
        if starts_as_row or _is_mostly_digits(line, 1) or (len(cells) == width and 2 * numbers >= width):
            raise _broken(line)


def _refuse_rows_above(text: Sequence[Line], block: Block) -> None:
    """Nor must what is skipped as a title, or taken for a grid's header under a list's."""
    for before, line in zip([None, *text], text, strict=False):
        if line is not block.header and _is_mostly_digits(line, 3):
            raise _broken(line)
        if before and len(before.cells) == len(line.cells) > 2 and any(map(is_size, line.cells)):
            columns = list_header(before) if before.spaced is None else None
            if columns and Name("size") in columns:
                raise _broken(line)


def _is_mostly_digits(line: Line, least: int) -> bool:
    words = [word for cell in line.cells for word in re.split(r"[\s;|]+|,(?!\S)", cell) if word]
    numeric = sum(bool(re.match(r"(.*=)?[-+±(]?[.,]?[0-9]", word)) for word in words)
    return numeric >= least and 2 * numeric > len(words)


def _broken(line: Line) -> InputError:
    shown = quote(" ".join(line.cells))
    return InputError(f"line {line.number}: {shown} looks like a row, but is ragged or holds more than numbers")


def _json_claims(values: list[Any], statement: Statement, delta: Fraction | None) -> Iterator[Claim]:
    """What `table` and `audit` write, or a list of records."""
    cells: Any = values
    if len(values) == 1 and ("cells" in (document := _lowered(values[0])) or "epsilon" not in document):
        cells = document.get("cells")
        if not isinstance(cells, list):
            raise InputError('the JSON has no list of "cells"')
        if document.get("loss") not in (None, "zero-one") or document.get("method") == "hoeffding":
            raise InputError(BRACKETS_REFUSED)
        if document.get("error_range") is not None:
            raise InputError(RANGE_REFUSED)
        _check_statement(document, statement)
        check_convention(((key, own) for key, own in document.items() if isinstance(own, str)), statement, "")
    for number, cell in enumerate(cells, 1):
        with prefixed(f"cell {number}: "):
            record = _lowered(cell)
            check_convention(((key, str(value)) for key, value in record.items()), statement, "")
            yield _json_claim(record if "confidence" in record else {"delta": delta, **record})


def _lowered(record: Any) -> dict[str, Any]:
    lowered = {key.strip().lower(): value for key, value in record.items()} if isinstance(record, dict) else {}
    if lowered and len(lowered) < len(record):
        raise InputError("the JSON gives a key twice in one object")
    return lowered


def _json_claim(cell: Any) -> Claim:
    keys = [key for key in ("claimed", "least", "m", "n", "size") if isinstance(cell, dict) and key in cell]
    if not keys or "epsilon" not in cell:
        raise InputError('a cell must be an object with "epsilon", "delta" and "least" or "m"')
    size = keys[0]
    if len(keys) > 1 and size != "claimed":
        raise InputError(f'either "{size}" or "{keys[1]}" could be the size; keep one of them')
    if cell.get("delta") is None and cell.get("confidence") is None:
        raise InputError(_NO_DELTA)
    safe_from = cell.get("claimed_safe_from" if size == "claimed" else "safe_from")
    return Claim(
        inputs.positive(cell["epsilon"], "epsilon"),
        inputs.risk(cell.get("delta"), cell.get("confidence")),
        inputs.count(cell[size], size),
        None if safe_from is None else inputs.count(safe_from, "safe_from"),
    )
