r"""Tables in booktabs that fit the page, with no other package.

TeX cannot break a table by itself, so the splits are planned here, from estimated widths and for the narrowest standard
page. A paper's table then measures itself against the real \linewidth, and takes the roomiest style that fits.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from .latex_sentence import LONGEST_RUN, sentence
from .report import Entry, Grid, PaperTable, unmarked

_PAGE_WIDTH, _PAGE_HEIGHT = 345, 490  # points: the article class at 10 pt, less room for a caption
_COLUMN_WIDTH = 218  # points: one column of two, and narrower than the article class's
_DIGIT_WIDTH = {10: 5.0, 9: 4.63, 8: 4.26, 7: 3.99}  # points, by the size of the font; it is half an em
_GAP = 6  # points between columns, at the least
_WIDEST_COLUMN = 34  # digits; a wider one wraps, and so does a narrower one of phrases
_NARROWEST_WRAP = 22  # one end of an enclosure
_WIDEST_HEAD = 12  # digits, over figures that are narrower
_FLOATS_AT_ONCE = 12  # LaTeX holds only so many

# \cell{VALUE [LOW, HIGH]}{RANKS} sets the limits beside the value, or below it.
_MEASURING = r"""\def\beside#1#2{#1\makebox[%.1fem][l]{\textsuperscript{\,#2}}}\def\below#1{\halves#1|}
\def\halves#1 #2|#3{\begin{tabular}[t]{@{}c@{}}#1\rlap{\textsuperscript{\,#3}}\\{}#2\\[2pt]\end{tabular}}
\def\try#1#2#3{\ifdim\wd0>\linewidth\sbox0{\fontsize{#1}{\numexpr#1+2}\selectfont\tabcolsep#2pt\let\cell#3\body}\fi}"""
# Each is the size of the font, and half the gap between columns.
_BESIDE, _BELOW = r"\try95\beside\try93\beside\try83\beside", r"\try95\below\try93\below\try83\below\try73\below"


class _Column(NamedTuple):
    cells: list[str]  # the head first
    widths: list[float]  # in digits
    least_width: float
    is_words: bool = False
    wraps: bool = False


class _Tabular(NamedTuple):
    source: list[str]
    lines: int


def grid_floats(grid: Grid, caption: str, note: str) -> str:
    """One float, or several if the grid is too wide or too long. Each repeats the first column and the note."""
    columns = [_column(cells) for cells in zip(grid.header, *grid.rows, strict=True)]
    styles = (10, 2 * _GAP), (10, _GAP), (9, _GAP), (8, _GAP), (7, _GAP)
    layouts = {style: list(_tabulars(columns, _PAGE_WIDTH, *style, _lines_for(style[0], note))) for style in styles}
    (size, gap), layout = min(layouts.items(), key=lambda item: len(item[1]))
    title = sentence(re.sub("^[a-z]", lambda first: first[0].upper(), caption.removesuffix(".")))
    font = rf"\fontsize{{{size}}}{{{size + 2}}}\selectfont\setlength{{\tabcolsep}}{{{gap // 2}pt}}"
    bodies = [[font, r"\begin{center}", *own.source, r"\end{center}", _note(note)] for own in layout]
    return _floats("table", "htbp", [rf"\caption{{{title}{_part(n, bodies)}.}}" for n in range(len(bodies))], bodies)


def paper_floats(table: PaperTable, note: str) -> str:
    """In one column of two if it fits, else across both, else in parts. It is turned where that fits better."""
    turns, lines = [table, *filter(None, [table.turned])], _lines_for(9, table.caption + note)
    plans = [
        (width, stacked, list(_tabulars(_paper_columns(turn, stacked), width, size, _GAP, lines, 2 if stacked else 1)))
        for width, size in ((_COLUMN_WIDTH, 8), (_PAGE_WIDTH, 8), (_PAGE_WIDTH, 7))
        for stacked, turn in product((False, True), turns)
        if _fits(_paper_columns(turn, stacked)[:2], width, size, _GAP) or width == _PAGE_WIDTH
    ]
    width, stacked, tabulars = min(plans, key=lambda plan: (len(plan[2]), plan[1] and len(plan[2]) > 1))
    styles = _BESIDE + r"\try73\beside"
    if stacked:  # the parts of one table should look alike
        styles = _BESIDE + _BELOW if len(tabulars) == 1 else _BELOW
    bodies, left = list[list[str]](), 0
    for tabular in tabulars:
        if tabular.lines > left:
            bodies.append([r"\medskip\centering", _MEASURING % (_mark_width(table) / 2)])
            left = lines
        left -= tabular.lines + 2
        measured = rf"}}\sbox0{{\hspace{{2\linewidth}}}}{styles}\usebox0\par\medskip"
        bodies[-1] += [r"\def\body{%", *tabular.source[:-1], tabular.source[-1] + measured]
    bodies[0].append(rf"\fontsize{{7}}{{8}}\selectfont{_note(note)}")
    captions = [rf"\caption{{Table~\ref{{{table.label}}}, continued{_part(n, bodies)}.}}" for n in range(len(bodies))]
    captions[0] = rf"\caption{{{sentence(table.caption)}}}\label{{{table.label}}}"
    return _floats("table" if width == _COLUMN_WIDTH else "table*", "tp", captions, bodies)


def _floats(environment: str, places: str, captions: Sequence[str], bodies: Sequence[Sequence[str]]) -> str:
    lines = []
    for number, (caption, body) in enumerate(zip(captions, bodies, strict=True), 1):
        lines += [rf"\begin{{{environment}}}[{places}]", caption, *body, rf"\end{{{environment}}}"]
        if number % _FLOATS_AT_ONCE == 0:
            lines.append(r"\clearpage")
    return "\n".join(lines)


def _part(index: int, parts: Sequence[object]) -> str:
    return f" (part {index + 1} of {len(parts)})" if len(parts) > 1 else ""


def _note(text: str) -> str:
    return rf"{{\raggedright {sentence(text)}\par}}"


def _lines_for(size: int, prose: str) -> int:
    """How many lines of a table fit on a page, beside this much text."""
    return max(10, _PAGE_HEIGHT // (size + 2) - 4 - math.ceil(1.1 * _width(prose) * _DIGIT_WIDTH[size] / _PAGE_WIDTH))


def _column(cells: Sequence[str]) -> _Column:
    is_words = any(unmarked(cell)[:1].isalpha() for cell in cells[1:])
    widths = [_width(cell) for cell in cells]
    has_phrases = is_words and any(" " in cell for cell in cells)
    wraps = max(widths) > (_NARROWEST_WRAP if has_phrases else _WIDEST_COLUMN)
    least = max(_NARROWEST_WRAP, *map(_unbroken_width, cells)) if wraps else max(widths)
    return _Column([sentence(cell) for cell in cells], widths, least, is_words, wraps)


def _paper_columns(table: PaperTable, stacked: bool) -> list[_Column]:
    mark = _mark_width(table)
    columns = [_column([table.corner, *table.row_names])._replace(is_words=True)]
    for head, entries in zip(table.column_names, zip(*table.rows, strict=True), strict=True):
        widths = [_entry_width(entry, mark, stacked) for entry in entries]
        width = max(*widths, min(_width(head), _WIDEST_HEAD), _unbroken_width(head))
        text = sentence(head) if _width(head) <= width else _box(sentence(head), width, "b", "centering")
        columns.append(_Column([rf"\multicolumn{{1}}{{c}}{{{text}}}", *map(_entry, entries)], [width, *widths], width))
    return columns


def _entry(entry: Entry) -> str:
    value = sentence(entry.value)
    if entry.bold:
        value = rf"\textbf{{{value.replace('$', '').replace('-', '$-$')}}}"
    text = rf"\cell{{{value}{sentence(entry.rest)}}}{{{sentence(entry.mark)}}}" if entry.rest else value
    return text.replace(r"\textendash{}", "--")


def _mark_width(table: PaperTable) -> float:
    """Every superscript gets this much room, so that the figures line up."""
    return max(0.8 * _width(entry.mark) + 0.4 for row in table.rows for entry in row)


def _entry_width(entry: Entry, mark: float, stacked: bool) -> float:
    """Bold is wider, and so is a minus sign than the hyphen that stands for it."""
    value = 1.17 * _width(entry.value)
    rest = _width(entry.rest) + 0.7 * entry.rest.count("-")
    return max(value + 2 * mark, rest - _width(" ")) if stacked else value + rest + mark


def _width(text: str) -> float:
    """About how many digits wide it is set."""
    plain = unmarked(text)
    return sum(map(_character_width, plain)) + 3.5 * len(re.findall("[0-9]e-?[0-9]", plain))


def _unbroken_width(text: str) -> float:
    return max(map(_width, re.findall(rf"\S{{1,{LONGEST_RUN}}}", unmarked(text))), default=0)


def _character_width(character: str) -> float:
    if character in " .,:;[]|'ijl":
        return 0.67 if character == " " else 0.56
    if character in "()-frst":
        return 0.8
    if character.isdigit() or character == "–":
        return 1
    if character.isascii():
        return 1.1 if character.islower() and character not in "mw" else 1.7
    return 2.2 if ord(character) < 0x2400 else 10  # far symbols are shown by their code


def _spare(panel: Sequence[_Column], points: int, size: int, gap: int) -> float:
    """The room that these columns leave, in digits."""
    return (points - gap * (len(panel) - 1)) / _DIGIT_WIDTH[size] - sum(column.least_width for column in panel)


def _fits(panel: Sequence[_Column], points: int, size: int, gap: int) -> bool:
    return _spare(panel, points, size, gap) >= 0


def _tabulars(
    columns: list[_Column], points: int, size: int, gap: int, lines: int, row_lines: int = 1
) -> Iterator[_Tabular]:
    for panel in _panels(columns, points, size, gap):
        # The columns that wrap share the spare room, in proportion to their text.
        wanted = {index: max(column.widths) for index, column in enumerate(panel) if column.wraps}
        share = max(0, _spare(panel, points, size, gap) - 1) / (sum(wanted.values()) or 1)
        wrapped = {index: min(width + 1, panel[index].least_width + share * width) for index, width in wanted.items()}
        heights = [
            max([row_lines, *(_lines(panel[index].widths[row], width) for index, width in wrapped.items())])
            for row in range(len(panel[0].cells))
        ]
        alignment = "".join("l" if column.is_words or column.wraps else "r" for column in panel)
        for page in _pages(heights, lines):
            top = [rf"\begin{{tabular}}{{@{{}}{alignment}@{{}}}}", r"\toprule", _row(panel, 0, wrapped), r"\midrule"]
            source = [*top, *(_row(panel, row, wrapped) for row in page), r"\bottomrule", r"\end{tabular}"]
            yield _Tabular(source, sum(heights[row] for row in (0, *page)))


def _panels(columns: list[_Column], points: int, size: int, gap: int) -> list[list[_Column]]:
    """The fewest groups of about equally many columns that fit side by side with the first."""
    first, *rest = columns
    for most in range(min(len(rest), points // gap), 0, -1):
        even = math.ceil(len(rest) / math.ceil(len(rest) / most))
        panels = [[first, *rest[start : start + even]] for start in range(0, len(rest), even)]
        if most == 1 or all(_fits(panel, points, size, gap) for panel in panels):
            return panels
    return [columns]


def _lines(text_width: float, width: float) -> int:
    return 1 if text_width <= width else math.ceil(1.2 * text_width / width)


def _pages(heights: list[int], lines: int) -> Iterator[range]:
    start, used = 1, heights[0]
    for row in range(1, len(heights)):
        if used + heights[row] > lines and row > start:
            yield range(start, row)
            start, used = row, heights[0]
        used += heights[row]
    yield range(start, len(heights))


def _box(text: str, width: float, place: str, alignment: str) -> str:
    return rf"\parbox[{place}]{{{width / 2:.1f}em}}{{\{alignment}\strut {text}\strut}}"


def _row(panel: list[_Column], row: int, wrapped: dict[int, float]) -> str:
    cells = [
        _box(column.cells[row], wrapped[index], "t", "raggedright") if index in wrapped else column.cells[row]
        for index, column in enumerate(panel)
    ]
    text = " & ".join(cells)
    # The line break or rule before this row would take a leading [, ( or * as its own argument.
    return ("{}" if text.lstrip().startswith(("[", "(", "*")) else "") + text + r" \\"
