"""What a result says, once, for every format to set.

Sentences mark mathematics as `$p − p̂ > ε$`, in Unicode. Users' own text goes through `verbatim`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

_OPEN, _CLOSE = "\ue000", "\ue001"  # private-use characters, so that no sentence holds them
_MARKED = re.compile(f"{_OPEN}([^{_CLOSE}]*){_CLOSE}|\\$([^$]*)\\$")


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Entry:
    value: str
    rest: str = ""  # a space, and the limits
    bold: bool = False  # the value alone
    mark: str = ""  # a superscript


@dataclass(frozen=True)
class PaperTable:
    """A table as a paper prints it. Its caption and its note take the place of the report's claim and assumptions."""

    corner: str
    column_names: Sequence[str]
    row_names: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    caption: str
    note: str
    label: str
    turned: "PaperTable | None" = None  # with rows and columns exchanged, in case that fits better


@dataclass(frozen=True, kw_only=True)
class Report:
    headline: str  # the answer
    claim: str  # what was proved, as a sentence that stands alone
    basis: str | None = None  # under the headline in a terminal, where the claim would say the answer twice
    assumptions: str = ""
    warnings: Sequence[str] = ()  # what a reader must not miss, in any format
    notes: Sequence[str] = ()  # for the terminal alone
    tag: str = ""  # a fixed word in text, Markdown and LaTeX, by which a program knows a saved table
    grid: Grid | None = None
    data: Grid | None = None  # for CSV, where the grid does not suit a program
    paper_table: PaperTable | None = None  # for LaTeX and Markdown, in place of the grid
    # Numbers that a manuscript can use by name (letters only), each already rounded to its safe side.
    values: Mapping[str, str] = field(default_factory=dict)
    legend: Mapping[str, str] = field(default_factory=dict)  # what a value stands for, where its name may not say


def verbatim(text: str) -> str:
    """Mark users' text, so that no format reads it as markup. Control characters become spaces."""
    return _OPEN + "".join(character if character.isprintable() else " " for character in text) + _CLOSE


def with_warnings(grid: Grid, warnings: Sequence[str]) -> Grid:
    """For CSV, which has no other place for them: a last column with the warnings about what was read, if any."""
    cell = verbatim(" ".join(warnings))
    return Grid([*grid.header, "warnings"], [[*row, cell] for row in grid.rows]) if warnings else grid


def pieces(sentence: str) -> Iterator[tuple[Literal["prose", "math", "verbatim"], str]]:
    position = 0
    for match in _MARKED.finditer(sentence):
        yield "prose", sentence[position : match.start()]
        yield ("math", match[2]) if match[1] is None else ("verbatim", match[1])
        position = match.end()
    yield "prose", sentence[position:]


def unmarked(sentence: str) -> str:
    return "".join(text for _, text in pieces(sentence))
