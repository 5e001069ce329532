"""A printed table as a grid of plain cells, with their bold marks and their spans."""

import re
from collections.abc import Sequence
from typing import NamedTuple

THIN = "\u202f"  # binds groups of digits, and never parts two cells
BOLD, END_BOLD = "\ue002", "\ue003"  # private-use characters, which carry the marks until a cell is made

_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．％（）", "0123456789.%()")
_POWER = re.compile(r"(?:(?<=[0-9]) {0,2}([×·]) {0,2}|(?<![0-9.,]))10(?:\^([-−]?[0-9]+)|(⁻[⁰¹²³⁴-⁹]+))")


class Cell(NamedTuple):
    text: str  # a superscript follows ^ and a subscript _; a macro that is not understood stays, with its backslash
    bold: bool = False  # its first digit is
    spanned: bool = False  # a copy of the cell that spans this place


class Row(NamedTuple):
    line: int
    cells: list[Cell]
    ruled: bool = False  # a rule is drawn above it

    @property
    def says_something(self) -> bool:
        return any(map(str.isalnum, "".join(self.texts)))

    @property
    def texts(self) -> list[str]:
        """With a spanning cell in its own place alone."""
        return ["" if cell.spanned else cell.text for cell in self.cells]


class Printed(NamedTuple):
    rows: list[Row]  # they may differ in width
    caption: str = ""  # or the text around the table


def cell_of(marked: str) -> Cell:
    """Spaces bind only groups of digits, and 5 × 10⁻³ is 5e-3."""
    marked = marked.translate(_FULL_WIDTH)
    before = re.split("[0-9]", marked, maxsplit=1)[0]
    text = re.sub(f"[{BOLD}{END_BOLD}\u200b\ufeff]", "", re.sub("[\u00a0\u2007\u2009\u200a]", THIN, marked))
    text = re.sub(rf"(?<![0-9]){THIN}|{THIN}(?![0-9]{{3}}(?![0-9.,]*%|[0-9]))", " ", text)
    text = _POWER.sub(lambda at: ("e" if at[1] else "1e") + (at[2] or at[3].translate(_SUPERSCRIPTS)), text)
    return Cell(text.strip(), before.count(BOLD) > before.count(END_BOLD))


def spread(cell: Cell, rows: Sequence[Row], columns: range) -> None:
    """Copy a spanning cell into the places that it covers."""
    for row in rows:
        row.cells.extend([Cell("")] * (columns.stop - len(row.cells)))
        for column in columns:
            if not row.cells[column].text:
                row.cells[column] = cell._replace(spanned=True)
