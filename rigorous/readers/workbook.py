"""The cells of an xlsx sheet, as text.

openpyxl's parts are called one by one. `load_workbook` hides which rows are filtered out and which formulas were
never calculated, and it warns about styles, which only a change to the process's warning filters would silence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any
from xml.etree.ElementTree import fromstring, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, VALUE_TAG, WorkSheetParser

from .. import caps
from ..errors import InputError, LimitError
from ..inputs import quote
from .numbers import UNCALCULATED, is_number
from .source import OpenFile

_NOTES_ROWS = 50
_STYLES = "xl/styles.xml"


@dataclass
class Looks:
    """What a printed table has besides its values. Rows and columns count from 1."""

    bold: set[tuple[int, int]] = field(default_factory=set)
    merged: list[Any] = field(default_factory=list)  # left, top, right and bottom


def sheet_rows(
    file: OpenFile, sheet: str | None, hidden: set[str], looks: Looks | None = None
) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and cells. With no `sheet` named, only one visible sheet may hold data."""
    try:
        book = _Book(file)
        yield from book.rows(book.chosen(sheet), hidden, looks)
    except InputError:
        raise
    except Exception as error:  # a damaged workbook makes openpyxl raise errors of every kind
        raise InputError(f"{file.name} is not a readable xlsx workbook; save it as xlsx or CSV") from error


class _Book:
    def __init__(self, file: OpenFile) -> None:
        self._name, self._archive = file.name, file.archive
        self._reader: Any = ExcelReader(file.archive.fp, read_only=True, data_only=True, keep_links=False)
        for step in (self._reader.read_manifest, self._reader.read_strings, self._reader.read_workbook):
            step()
        read = file.archive.read
        tree: Any = fromstring(read(_STYLES) if _STYLES in file.archive.namelist() else "<styleSheet/>")
        self._styles: Any = Stylesheet.from_tree(tree)
        formats = BUILTIN_FORMATS | dict(enumerate(self._styles.number_formats, BUILTIN_FORMATS_MAX_SIZE))
        # Quoted text, such as a % that does not scale, is no part of a number's format.
        self._formats = [re.sub(r'"[^"]*"|\\.', "", formats.get(own.numFmtId, "")) for own in self._styles.cell_styles]
        self._percent_styles = {place for place, own in enumerate(self._formats) if "%" in own}
        self._stale = re.search(rb'fullCalcOnLoad="(1|true)"', read(self._reader.parser.workbook_part_name))
        found = self._reader.parser.find_sheets()
        self._sheets = {part.target: sheet for sheet, part in found if "chartsheet" not in part.Type}

    def chosen(self, wanted: str | None) -> str:
        titles = ", ".join(quote(sheet.name) for sheet in islice(self._sheets.values(), 10))
        if wanted is not None:
            for path, sheet in self._sheets.items():
                if sheet.name.casefold() == wanted.casefold():
                    return str(path)
            raise InputError(f"{self._name} has no sheet {quote(wanted)}, only {titles}")
        visible = [path for path, sheet in self._sheets.items() if sheet.state in (None, "visible")]
        filled = [path for path in visible if any(self.rows(path, set()))]
        filled = [path for path in filled if not self._is_notes(path)] or filled
        if len(filled) > 1:
            raise InputError(f"{self._name} has several sheets ({titles}): name one with `sheet`")
        return str((filled or visible)[0])

    def _is_notes(self, path: str) -> bool:
        """A "Read me": a few lines of text, with sentences among them."""
        rows = [[cell for cell in cells if cell] for _, cells in islice(self.rows(path, set()), _NOTES_ROWS + 1)]
        texts = [cell for row in rows for cell in row]
        is_prose = any(len(text.split()) > 2 for text in texts) and not any(map(is_number, texts))
        return is_prose and len(rows) <= _NOTES_ROWS and all(len(row) < 2 for row in rows)

    def rows(self, path: str, hidden: set[str], looks: Looks | None = None) -> Iterator[tuple[int, list[str]]]:
        """The rows that hold anything. The places of those that do not show are added to `hidden`."""
        reader, styles = self._reader, self._styles
        with self._archive.open(path) as xml:
            formats = styles.date_formats, styles.timedelta_formats
            parser: Any = WorkSheetParser(xml, reader.shared_strings, True, reader.wb.epoch, *formats)
            for _, row in iterparse(xml):
                if row.tag != ROW_TAG:
                    if looks and row.tag.endswith("}mergeCell"):
                        looks.merged.append(range_boundaries(row.attrib["ref"]))
                    continue
                number, parsed = parser.parse_row(row)
                if number > caps.MAX_XLSX_ROWS:
                    raise LimitError(f"{self._name} has more than {caps.MAX_XLSX_ROWS} rows")
                cells = [""] * max((cell["column"] for cell in parsed), default=0)
                for element, cell in zip(row, parsed, strict=True):
                    # A writer that cannot calculate stores 0, and asks the spreadsheet to calculate on loading.
                    stored = element.findtext(VALUE_TAG)
                    lacks_value = (self._stale and stored == "0") or not (stored or element.get("t") == "str")
                    never = lacks_value and element.find(FORMULA_TAG) is not None
                    text = _text(cell["value"], cell["style_id"] in self._percent_styles)
                    if looks and cell["style_id"] and isinstance(cell["value"], int | float):
                        text = _padded(text, self._formats[cell["style_id"]])
                    if looks and self._formats and styles.fonts[styles.cell_styles[cell["style_id"]].fontId].b:
                        looks.bold.add((number, cell["column"]))
                    cells[cell["column"] - 1] = UNCALCULATED if never else text
                if any(cells):
                    if row.get("hidden") in ("1", "true"):
                        hidden.add(f"line {number}")
                    yield number, cells
                row.clear()
                parser.row_dimensions.clear()


def _padded(text: str, number_format: str) -> str:
    """With the zeros that the format shows, since they tell how finely a figure was rounded."""
    shown, number = re.fullmatch(r"0\.(0+)%?", number_format), re.fullmatch(r"([0-9]+)\.?([0-9]*)(%?)", text)
    return f"{number[1]}.{number[2].ljust(len(shown[1]), '0')}{number[3]}" if shown and number else text


def _text(value: object, percent: bool) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if percent and isinstance(value, int | float):
        return f"{Decimal(format(value, '.15g')):%}"
    if isinstance(value, float):
        # A spreadsheet shows and exports 15 digits: 3 × 0.005 is 0.015 there, whatever its last bit.
        return format(value, ".15g")
    return "" if value is None else str(value).strip()
