"""A printed table of results as the figures of models on benchmarks. Only a benchmark that is given its m is read."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ... import inputs
from ...errors import InputError
from ...inputs import quote
from ...intervals.pairings import PrintedRate
from ..numbers import is_number
from ..source import Source
from ..table import listed, words_of
from . import figures
from .figures import Figure, figure_in
from .grid import Printed
from .layout import Heading, Layout, has_figures, layout_of
from .tables import printed_tables, read_content

Sizes = Mapping[str | None, int]  # by a benchmark's name; under None, for all of them

_KINDS_OF_AVERAGE = {"score", "macro", "micro", "weighted", "all"}
_SMALL_FILE = 2**18  # bytes


@dataclass
class Benchmark:
    """A column, or a row where the models run across. The fields from `m` on are set if it is given its m."""

    heading: Heading
    name: str
    figures: dict[Heading, Figure] = field(default_factory=dict)  # by model
    unread: dict[Heading, str] = field(default_factory=dict)  # cells that are neither a figure nor missing
    sizes: dict[Heading, str] = field(default_factory=dict)  # the numbers of examples that the table states
    m: int | None = None
    rates: dict[Heading, PrintedRate] = field(default_factory=dict)
    higher_is_better: bool = True
    bold_ties: bool = False  # words say that bold also marks what is close to the best
    means: bool = False  # words say that the figures are not counts of one run

    @property
    def may_be_means(self) -> bool:
        return self.means or any(figure.margin for figure in self.figures.values())

    @property
    def is_average(self) -> bool:
        return _is_average(self.heading)

    @property
    def may_be_a_rate(self) -> bool:
        named = figures.OTHER_METRIC.search(self.heading.full)
        if named and not (figures.ACCURACY.search(self.heading.full, named.end()) and named[0].lower() == "rating"):
            return False
        return 2 * sum(own.digits.value > 100 and not own.whole for own in self.figures.values()) <= len(self.figures)


@dataclass
class Results:
    benchmarks: list[Benchmark]
    caption: str
    remarks: list[str]


def sizes_from(m: object) -> Sizes:
    """From M, "GROUP=M", several of those, or a mapping."""
    given = list(m) if isinstance(m, list | tuple) else [] if m is None else [m]
    pairs = list(m.items()) if isinstance(m, Mapping) else [str(own).rpartition("=")[::2] for own in given]
    sizes = {str(name).strip() or None: inputs.count(size, "m") for name, size in pairs}
    if len(sizes) < len(pairs) or (None in sizes and len(sizes) > 1):
        raise InputError("give `m` once for each group, as GROUP=M, or once for all")
    return sizes


def read_results(
    source: Source, sizes: Sizes, table: object, sheet: str | None, encoding: str | None, higher: bool | None
) -> Results:
    """`table` picks one of several, counting from 1. `higher` is the direction, if the user has stated it."""
    content = read_content(source, sheet, encoding)
    tables = [own for own in printed_tables(content) if any(map(has_figures, own.rows))]
    chosen = _chosen(tables, table, sizes, content.name)
    layout = layout_of(tables[chosen])
    remarks = [f"This is table {chosen + 1} of {len(tables)} in the file."] if len(tables) > 1 else []
    across = _models_run_across(layout, sizes)
    found = _benchmarks(layout, across, remarks)
    _give_sizes(found, sizes)
    for own in found:
        if own.m:
            _check_one_test_set(own, own.m)
            if higher is None:
                _check_caption(own, layout.caption, named=None not in sizes or len(found) == 1)
            own.rates = _rates(own, own.m, found, layout.caption)
            own.higher_is_better = _direction(own, layout.caption) if higher is None else higher
            text = f"{own.heading.full} {layout.caption}"
            if own.unread:
                remarks.append(f"Not read, for {quote(own.name)}: {listed(list(own.unread.values()))}.")
            own.bold_ties = bool(figures.BOLD_TIES.search(layout.caption))
            own.means = own.is_average or bool(figures.MEANS.search(text) or figures.GRADED.search(own.heading.full))
    return Results(found, layout.caption, remarks)


def _benchmarks(layout: Layout, across: bool, remarks: list[str]) -> list[Benchmark]:
    found, models = dict[Heading, Benchmark](), dict.fromkeys(key[1 if across else 0] for key in layout.cells)
    # MAE is also a model's name, but not beside one that is called Accuracy.
    by_metric = any(figures.ACCURACY.fullmatch(part.strip(" .(%)")) for own in models for part in own.parts)
    others = {
        own
        for own in models
        if figures.NO_MODEL.fullmatch(own.name) or (by_metric and figures.OTHER_METRIC.search(own.full))
    }
    for key, cell in layout.cells.items():
        model, heading = key[::-1] if across else key
        if model not in others and not figures.SETTING.fullmatch(heading.name):
            own = found.setdefault(heading, Benchmark(heading, heading.name))
            if figure := figure_in(cell):
                own.figures[model] = figure
                own.sizes[model] = re.sub("[, ]", "", layout.sizes.get(key, ""))
            elif not figures.MISSING.fullmatch(cell.text.removesuffix(" ± ")):
                own.unread[model] = cell.text
    averages = [own for own in models if _is_average(own)]
    for own in found.values():
        summaries = {model: own.figures.pop(model) for model in averages if model in own.figures}
        values = [figure.digits.value for figure in own.figures.values()]
        for model, figure in summaries.items():  # one that is not the mean of the others could be a model
            if (
                len(values) < 2
                or abs(sum(values, Fraction(0)) / len(values) - figure.digits.value) > 2 * figure.digits.unit
            ):
                own.unread[model] = figure.text
    if others or averages:
        remarks.append(
            f"Not taken for models: {listed([own.name for own in models if own in others or own in averages])}."
        )
    return list(found.values())


def looks_printed(path: str, m: int) -> bool:
    """Whether a file that comes with one m holds the figures of a few models, and not the results of m examples."""
    try:
        tables = (
            printed_tables(read_content(path)) if os.path.isfile(path) and os.path.getsize(path) < _SMALL_FILE else []
        )
    except InputError:
        return False
    rows = [row for table in tables for row in table.rows if has_figures(row) and not is_number(row.texts[0])]
    found = (figure_in(cell) for row in rows for cell in row.cells[1:])
    return len(rows) < m and any(own.digits.value not in (0, 1) for own in found if own)


def _chosen(tables: Sequence[Printed], table: object, sizes: Sizes, name: str) -> int:
    if not tables:
        raise InputError(f"{name} holds no table of figures, as a LaTeX tabular, Markdown, CSV or xlsx")
    if table is not None:
        return inputs.count(table, f"`table`, in a file of {len(tables)},", 1, len(tables)) - 1
    texts = [" ".join(text for row in own.rows for text in row.texts) for own in tables]
    fitting = [at for at, text in enumerate(texts) if any(_has(text, key or "") for key in sizes)]
    if len(tables) == 1 or len(fitting) == 1:
        return fitting[0] if fitting else 0
    shown = [f"{at + 1} at line {tables[at].rows[0].line}, {quote(texts[at])}" for at in fitting or range(len(tables))]
    raise InputError(f"{name} has several tables; choose one with `table`: {'; '.join(shown[:12])}")


def _has(text: str, key: str) -> bool:
    return f" {_plain(key)} " in f" {_plain(text)} " or not key


def _plain(text: str) -> str:
    """A plus sign tells HumanEval+ from HumanEval."""
    return " ".join(words_of(text.casefold().replace("+", " plus ")))


def _matches(key: str, headings: Sequence[Heading]) -> list[Heading]:
    """Those of that name; else those that stand under it; else those that hold its words."""
    wanted = _plain(key)

    def bare(text: str) -> str:
        return _plain(figures.VARIANT.sub("", re.sub(r"\([^()]*\)", "", text)))

    return (
        [own for own in headings if wanted in (_plain(own.name), _plain(own.full))]
        or [own for own in headings if wanted in (*map(_plain, own.parts), *map(bare, own.parts))]
        or [own for own in headings if _has(own.full, key)]
    )


def _models_run_across(layout: Layout, sizes: Sizes) -> bool:
    rows, columns = (list(dict.fromkeys(key[side] for key in layout.cells)) for side in (0, 1))
    down, across = (any(_matches(key, own) for key in sizes if key) for own in (columns, rows))
    if down == across and (down or None in sizes):
        down, across = (bool(words.search(layout.corner)) for words in (figures.MODELS, figures.BENCHMARKS))
        down |= len(columns) == 1 and not across
    if down == across:
        names = [listed([heading.name for heading in own]) for own in (columns, rows)]
        raise InputError(
            "name each benchmark to be judged, with its number of examples, as in `m='NAME=500'`; "
            f"the columns are {names[0]}, and the rows are {names[1]}"
        )
    return across


def _is_average(heading: Heading) -> bool:
    """But "Mean Teacher" is a model, and "avg@8" and "Avg (tokens)" are metrics."""
    last = "".join(heading.parts[-1:])
    if re.search(r"(?i)\((?:tokens|length|rank|steps|time|latency|cost|m?s)\)", last):
        return False
    rest = figures.VARIANT.sub("", figures.AVERAGE.sub("", re.sub(r"\([^()]*\)", "", last)))
    return bool(figures.AVERAGE.search(heading.name)) and set(words_of(rest)) <= _KINDS_OF_AVERAGE


def _give_sizes(benchmarks: Sequence[Benchmark], sizes: Sizes) -> None:
    by_heading = {own.heading: own for own in benchmarks}
    for key, m in sizes.items():
        every = [own for own in benchmarks if not own.is_average] or benchmarks
        named = every if key is None else [by_heading[own] for own in _matches(key, list(by_heading))]
        rates = [own for own in named if own.may_be_a_rate]
        if not named:
            raise InputError(f"the table has no {quote(key)}, only {listed([own.name for own in benchmarks])}")
        if not rates or (key is None and rates != named):
            other = next(own for own in named if own not in rates)
            raise InputError(
                f"{quote(other.name)} is no accuracy or error rate; give `m` as NAME=M "
                "for each that is, and write a count as 123/200"
            )
        if key and len({_plain(figures.VARIANT.sub("", own.name)) for own in rates}) > 1:
            raise InputError(f"{quote(key)} could be {listed([own.name for own in rates])}; give each its own `m`")
        for own in rates:
            if own.m:
                raise InputError(f"{quote(own.name)} is given its `m` twice")
            own.m, own.name = m, key if key and len(rates) == 1 else own.name


def _check_one_test_set(own: Benchmark, m: int) -> None:
    for model, size in own.sizes.items():
        if size.isdecimal() and size != str(m) and model in own.figures:
            raise InputError(
                f"the table gives {quote(model.name)} {size} examples in {quote(own.name)}, but `m` is {m}"
            )
    splits = {part.casefold() for model in own.figures for part in model.parts}
    if "test" in splits and splits & {"train", "dev", "val", "valid", "validation"}:
        raise InputError(f"the figures for {quote(own.name)} are on several splits; keep those of one")


def _check_caption(own: Benchmark, caption: str, named: bool) -> None:
    """A caption that speaks of an accuracy as well vouches only for a column that the user has `named`."""
    other, text = figures.PLAINLY_OTHER.search(caption), f"{own.heading.full} {caption if named else ''}"
    if other and not (figures.ACCURACY.search(text) or figures.ERROR.search(text)):
        remedy = f"if {quote(own.name)} holds accuracies, add `higher_is_better=True`"
        raise InputError(f"the caption speaks of {quote(other[0])}, which is no accuracy; {remedy}")


def _rates(own: Benchmark, m: int, benchmarks: Sequence[Benchmark], caption: str) -> dict[Heading, PrintedRate]:
    """A column is in percent or in fractions as a whole."""
    for model, figure in list(own.figures.items()):
        if figure.whole not in (None, m):  # such as 85/90, for two metrics
            own.unread[model] = own.figures.pop(model).text
    bare = [figure.digits for figure in own.figures.values() if not (figure.percent or figure.whole)]
    large = [figure.digits for figure in own.figures.values() if figure.percent] + [x for x in bare if x.value > 1]
    small, percent = [x for x in bare if 0 < x.value <= 1], bool(large) or "%" in own.heading.full
    if (
        bare
        and "%" not in own.heading.full
        and m != 100
        and all(x.unit == 1 for x in bare)
        and figures.COUNTS.search(own.heading.full)
    ):
        raise InputError(f"{quote(own.name)} may hold counts or percentages; write each as 43/{m} or as 43%")
    if large:
        unsure = any(x.unit < min(y.unit for y in large) for x in small) and "%" not in own.heading.full
    else:
        others = any(
            x.digits.value > 1 and not x.whole for other in benchmarks if other.m for x in other.figures.values()
        )
        coarse_errors = figures.ERROR.search(own.heading.full + caption) and all(100 * x.unit >= 1 for x in small)
        unsure = not percent and bool(small) and bool(others or coarse_errors or re.search(r"\(%\)|in %", caption))
    if unsure:
        raise InputError(
            f"{quote(own.name)} may hold fractions or percentages; write percentages, with % in the heading"
        )
    rates = {}
    for model, figure in own.figures.items():
        scale = Fraction(1, figure.whole or (100 if percent else 1))
        rates[model] = PrintedRate(
            figure.digits.value * scale, 0 * scale if figure.whole else figure.digits.unit * scale, scale
        )
    return rates


def _direction(own: Benchmark, caption: str) -> bool:
    """Whether higher is better. Where only the caption or the bold type suggests errors, the user is asked."""
    heading, values = own.heading.full, [rate.value for rate in own.rates.values()]
    in_doubt = figures.ERROR_AS_A_TASK.search(heading)
    heading = figures.ERROR_AS_A_TASK.sub("", heading)
    if re.search("↑|↓", heading) or figures.ERROR.search(heading) or figures.ACCURACY.search(heading):
        return "↑" in heading or not ("↓" in heading or figures.ERROR.search(heading))
    bold = {own.rates[model].value for model, figure in own.figures.items() if figure.bold}
    lowest_is_bold = len(set(values)) > 1 and bold == {min(values)}
    said = in_doubt or figures.ERROR.search(caption)
    if said and lowest_is_bold:
        return False
    if (said and not figures.ACCURACY.search(caption)) or (lowest_is_bold and 2 * max(values) < 1):
        raise InputError(
            f"{quote(own.name)} may hold error rates; add `lower_is_better=True` or `higher_is_better=True`"
        )
    return True
