"""A table's text cut into cells, by whatever parts its numbers."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from ...errors import InputError
from ..printed.grid import THIN, Row
from ..printed.tables import latex_tables, text_cell, text_rows
from ..rows import piped_cells, trial_rows
from .cells import axis_names_in, claims_nothing, is_plausible, is_size, labelled, sizes_in

_PERCENT = r"((?<![0-9.,])[5-9][0-9](?:[.,][0-9]+)? ?%)"
_LEVEL = re.compile(rf"([^0-9]*){_PERCENT}([^0-9]*)(?:\b[zZ] ?= ?[0-9.,]+\)?)?")
_LEVEL_WORDS = r"(?i)\b(C\.?[IL]\b|conf(idence)?\b|z ?=)"
_SAMPLE_LINES = 300
_MOST_GROUPS = 7  # of three digits, in any size below the limit on m
_MOST_OPEN_WAYS = 16


class Line(NamedTuple):
    number: int
    cells: list[str]
    # Where only spaces part the cells, the whole line; `cells` are then its words, and may be groups of digits.
    spaced: str | None = None

    @property
    def columns(self) -> list[str]:
        """The cells; where only spaces part them, what the wide gaps part."""
        return self.cells if self.spaced is None else re.split(" {2,}", self.spaced)


def text_lines(text: Sequence[str]) -> list[Line]:
    """The lines that hold anything, with no markup, and with no empty cells at their ends."""
    lines = lines_of(chain.from_iterable(table.rows for table in latex_tables(text)))
    # A formula beside a plain table can have & and \\ too.
    if any(_is_numbers([cell for cell in line.cells if cell]) for line in lines):
        return lines
    text = [line.replace("\\,", THIN) for line in text]
    sample = [line for line in text if re.search("[0-9]", line)][:_SAMPLE_LINES]
    delimiter = max("|\t;, ", key=lambda mark: sum(_is_numbers(_trial_cells(line, mark)) for line in sample))
    if delimiter != " ":
        return lines_of(text_rows(text, delimiter))
    spaced = ((number, _bound(line)) for number, line in enumerate(text, 1))
    return [Line(number, _words(line), line) for number, line in spaced if any(map(str.isalnum, line))]


def lines_of(rows: Iterable[Row]) -> list[Line]:
    lines = []
    for row in rows:
        if row.says_something:
            cells = row.texts
            while not cells[-1]:
                cells.pop()
            if sum(map(bool, cells)) > 1:
                cells = [_as_level(cell) for cell in cells]
            lines.append(Line(row.line, cells))
    return lines


def _as_level(cell: str) -> str:
    """A heading such as `95% CI` or `n (95% confidence)`, in the form that `labelled` knows."""
    level = _LEVEL.fullmatch(cell) if "%" in cell and len(cell) < 80 else None
    if level is None or labelled(cell) or not re.search(_LEVEL_WORDS, cell):
        return cell
    rest = re.sub(_LEVEL_WORDS, "", level[1] + level[3])
    return cell if axis_names_in(rest) or re.search("(?i)side|tail", rest) else f"confidence={level[2]}"


def _bound(line: str) -> str:
    """The line with no space inside `δ = 5 %`, `1 − δ` or `390 (400)`."""
    line = re.sub(r"\s", lambda match: {THIN: THIN, "\t": "  "}.get(match[0], " "), text_cell(line).text)
    line = re.sub(r"(?<=[0-9]) ?\([0-9 .,]+\)", lambda match: match[0].lstrip().replace(" ", THIN), line)
    named = rf"{_PERCENT} (?i:C\.?[IL]\.?|conf(?:idence|\.)?(?: level| interval)?)(?![a-z])"
    if len(re.findall(named, line)) > 1:  # a title has one
        line = re.sub(named, r"confidence=\1", line)
    line = re.sub(r"1 [-−–] (?=[δα]|delta|alpha)", "1−", line)
    return re.sub(r" ?(=) ?|(±|\+/-) | (%)", r"\1\2\3", line)


def _words(line: str) -> list[str]:
    return [word for word in line.split(" ") if word]


def _trial_cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return _words(_bound(line))
    cells = piped_cells(line) if delimiter == "|" else chain.from_iterable(trial_rows([line], delimiter))
    return [text_cell(cell.strip(' "')).text for cell in cells if cell.strip()]


def _is_numbers(cells: Sequence[str]) -> bool:
    """Whether this looks like a row of the table. A first cell 0 is what a cut at a decimal comma leaves."""
    numbers = sum(bool(labelled(cell)) or is_size(cell) or claims_nothing(cell) for cell in cells)
    if len(cells) > 1 and cells[0] == "0" and not re.match(r"0?[.,]|[0-9.]+(%|e)", cells[1]):
        return False
    return numbers >= 2 and 2 * numbers > len(cells)


def spaced_sizes(text: str, line: int, pairs: Sequence[tuple[Fraction, Fraction]]) -> list[str]:
    """The cells of a row's sizes, given each one's (ε, δ). A ragged row comes back ragged.

    In text from a PDF a space parts two cells and also groups digits, as in `16 624 27 255`.
    Groups are joined only if exactly one way gives every column a size of a likely magnitude.
    """
    wide, words = re.split(" {2,}", text.strip(" ")), _words(text)
    if len(wide) == len(pairs) and len(wide) > 1 and all(_is_one_cell(cell.split(" ")) for cell in wide):
        return wide
    if len(words) < len(pairs) or not any(_is_one_cell(words[i : i + 2]) for i in range(len(words) - 1)):
        return words
    if len(words) == len(pairs):
        if any(_is_torn(words, i, pairs[i]) for i in range(len(words) - 1)):
            raise _ambiguous(line, len(pairs))
        return words
    ways = _groupings(words, pairs)
    if len(ways) != 1:
        raise _ambiguous(line, len(pairs))
    return ways[0]


def _ambiguous(line: int, columns: int) -> InputError:
    return InputError(
        f"line {line}: the row is ragged or ambiguous: its digits do not fall into {columns} "
        f"size{'s' if columns > 1 else ''} in one clear way; part the cells with tabs or semicolons"
    )


def _is_one_cell(words: Sequence[str]) -> bool:
    return len(words) == 1 or bool(re.fullmatch(r"[1-9][0-9]{0,2}( [0-9]{3})+(\([^()]*\))?", " ".join(words)))


def _fits(words: Sequence[str], pair: tuple[Fraction, Fraction]) -> bool:
    if len(words) == 1 and claims_nothing(words[0]):
        return True
    digits = re.sub("[^0-9]", "", sizes_in("".join(words))[0])
    return _is_one_cell(words) and 0 < len(digits) < 30 and digits[0] != "0" and is_plausible(int(digits), *pair)


def _is_torn(words: Sequence[str], index: int, pair: tuple[Fraction, Fraction]) -> bool:
    """Whether a word is likelier the start of a size than a size, so that the row is short of a cell."""
    longer = (words[index : index + groups] for groups in range(2, _MOST_GROUPS + 1))
    return not _fits(words[index : index + 1], pair) and any(_fits(joined, pair) for joined in longer)


def _groupings(words: Sequence[str], pairs: Sequence[tuple[Fraction, Fraction]]) -> list[list[str]]:
    """The likely ways to cut the words into one cell for each pair; at most two of them."""
    ways: dict[int, list[list[str]]] = {0: [[]]}  # by the number of words used
    for pair in pairs:
        longer: dict[int, list[list[str]]] = {}
        for start, begun in ways.items():
            for end in range(start + 1, min(start + _MOST_GROUPS, len(words)) + 1):
                if _fits(words[start:end], pair):
                    cell = " ".join(words[start:end])
                    longer[end] = [*longer.get(end, []), *([*way, cell] for way in begun)][:2]
        if len(longer) > _MOST_OPEN_WAYS:
            return []
        ways = longer
    return ways.get(len(words), [])
