"""A law from its name, from `points:…`, from values and weights in Python, or from a file of them."""

import math
import os
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, filterfalse, islice
from typing import Any, NamedTuple

from .. import caps, inputs
from ..errors import InputError, LimitError
from ..inputs import quote
from ..laws.beta import BetaLaw
from ..laws.finite import FiniteLaw
from .numbers import is_number, read_number
from .rows import Row, file_rows, find_header, width_of
from .source import Source, opened

_FORMS = "uniform, bernoulli:P, beta:A,B, points:0=1/2,1=1/2, or a file of values and weights"
_VALUE_WORDS = {"value", "values", "val", "vals", "x", "loss", "losses", "outcome", "score"}
_WEIGHT_WORDS = {
    *("weight", "weights", "w", "probability", "probabilities", "prob", "probs", "p", "mass", "pmf"),
    *("count", "counts", "n", "frequency", "freq", "share", "proportion"),
}
_NO_WEIGHT_WORDS = {"cumulative", "cum", "cumsum", "cdf", "id", "index", "rank", "label"}
_UNCLEAR = "the header leaves the order of the columns unclear: head them value and weight"
_LONGEST_NAME = 200
_LARGEST_DENOMINATOR = 10**caps.MAX_DENOMINATOR_DIGITS

Point = tuple[Fraction, Fraction]


class NamedLaw(NamedTuple):
    law: FiniteLaw | BetaLaw
    name: str


def read_law(law: Any, encoding: str | None = None) -> NamedLaw:
    """A name wins over a file of that name; write `./uniform` for the file."""
    if isinstance(law, str) and (named := _named(law)) is not None:
        return named
    if isinstance(law, str) and law != "-" and not os.path.exists(law) and not re.search(r"[/\\]|\.[a-zA-Z]", law):
        raise InputError(f"law must be {_FORMS}, not {quote(law)}")
    if isinstance(law, str | os.PathLike) or hasattr(law, "read"):
        return _from_file(law, encoding)
    if hasattr(law, "columns"):
        raise InputError("give a data frame's law as pairs, such as zip(frame['value'], frame['weight'])")
    if hasattr(law, "items"):
        law = law.items()
    if not isinstance(law, Iterable) or isinstance(law, bytes) or getattr(law, "ndim", None) == 0:
        raise InputError(f"law must be {_FORMS}, not {quote(law)}")
    return _listed(_finite(map(_point, law), counts=True))


def _named(text: str) -> NamedLaw | None:
    kind, _, rest = text.partition(":")
    kind, parts = kind.strip().lower(), rest.split(",")
    if kind == "uniform":
        if rest.strip():
            raise InputError("the uniform law is on [0, 1], and takes no parameters")
        return NamedLaw(BetaLaw(Fraction(1), Fraction(1)), kind)
    if kind == "bernoulli":
        p = inputs.probability(rest, "P in bernoulli:P")
        return NamedLaw(FiniteLaw.bernoulli(p), f"bernoulli:{inputs.exact_text(p)}")
    if kind == "beta":
        if len(parts) != 2:
            raise InputError(f"a beta law is written beta:A,B, not {quote(text)}")
        law = BetaLaw(*(inputs.positive(part, "a shape in beta:A,B") for part in parts))
        if max(law.a, law.b) > caps.MAX_SHAPE:
            raise LimitError(f"a beta law's shapes must be at most {caps.MAX_SHAPE}, not {quote(rest)}")
        return NamedLaw(law, str(law))
    if kind == "points":
        for part in parts:
            if part.count("=") != 1:
                raise InputError(f"each point is written VALUE=WEIGHT, not {quote(part)}")
        return _listed(_finite((_point(part.split("=")) for part in parts), counts=False))
    return None


def _listed(law: FiniteLaw) -> NamedLaw:
    name = str(law)
    return NamedLaw(law, name if len(name) <= _LONGEST_NAME else f"{len(law.values)} points")


def _point(pair: Any) -> Point:
    parts = list(islice(pair, 3)) if isinstance(pair, Iterable) and not isinstance(pair, str | bytes) else []
    if len(parts) != 2:
        raise InputError(f"each point of a law is a value and a weight, not {quote(pair)}")
    return inputs.probability(parts[0], "a law's value"), inputs.rational(parts[1], "a law's weight")


def _finite(points: Iterable[Point], counts: bool) -> FiniteLaw:
    """With `counts`, weights that are all whole numbers are divided by their sum. No others are ever rescaled."""
    kept: list[Point] = []
    values: set[Fraction] = set()
    scales = (1, 1)
    for value, weight in points:
        if weight < 0:
            raise InputError(f"a law's weights must not be negative, as {quote(weight)} is")
        kept.append((value, weight))
        values.add(value)
        scales = math.lcm(scales[0], value.denominator), math.lcm(scales[1], weight.denominator)
        if len(values) > caps.MAX_POINTS or len(kept) > caps.MAX_LAW_ROWS:
            raise LimitError(f"a law may have {caps.MAX_POINTS} distinct values, in {caps.MAX_LAW_ROWS} rows")
        if max(*scales, weight) > _LARGEST_DENOMINATOR:
            raise LimitError(f"a law's common denominator has more than {caps.MAX_DENOMINATOR_DIGITS} digits")
    total = sum((weight for _, weight in kept), Fraction(0))
    if total == 0:
        raise InputError("the law has no value with a positive weight")
    if total != 1 and not (counts and scales[1] == 1):
        fix = "write fractions such as 1/3" + (", or whole counts" if counts else "")
        raise InputError(f"a law's weights must sum to exactly 1, not {quote(inputs.exact_text(total))}: {fix}")
    return FiniteLaw.of((value, weight / total) for value, weight in kept)


def _from_file(source: Source, encoding: str | None) -> NamedLaw:
    with opened(source, encoding) as file:
        rows = file_rows(file)
        law = _finite(_file_points(rows.filled()), counts=True)
    if rows.hidden:
        raise InputError(f"{min(rows.hidden)} is hidden or filtered out; show it, or delete it")
    return NamedLaw(law, file.name)


def _file_points(rows: Iterable[Row]) -> Iterator[Point]:
    """Rows without a number may come first, and the last of them is the header. After that every row is a point."""
    found, above, body = find_header(rows, _heading_fit, lambda row: not _is_comment(row) and not _is_heading(row))
    if (first := next(body, None)) is None:
        return
    width, seen, exchanged = width_of(_split(first)), set(), []
    header = _split(found) if found and width_of(_split(found)) == width else []
    columns = _columns(header, _split(first), first.line)
    if header and _words(name := header[columns[1]]) & _NO_WEIGHT_WORDS:
        raise InputError(f"the column {quote(name)} does not look like weights; if it is, head it weight")
    doubted = any(_weights_lead(row.cells) for row in above) and not _words(" ".join(header)) & _WEIGHT_WORDS
    for row in filterfalse(_is_comment, chain([first], body)):
        if width_of(cells := _split(row)) > width:
            raise InputError(f"line {row.line} has {width_of(cells)} cells, but the first row has {width}")
        texts = [cells[place] if place < len(cells) else "" for place in columns]
        value, weight = (
            read_number(text, f"line {row.line}: the {role}", row.marks)
            for role, text in zip(("value", "weight"), texts, strict=True)
        )
        if not 0 <= value <= 1:
            raise InputError(f"line {row.line}: the value must lie between 0 and 1, not {quote(texts[0])}")
        if weight < 0:
            raise InputError(f"line {row.line}: the weight must not be negative, as {quote(texts[1])} is")
        if not header and value in seen:  # one column with decimal commas looks just like this
            raise InputError(f"line {row.line} repeats the value {quote(texts[0])}: to merge rows, add a header")
        seen.add(value)
        if doubted:
            exchanged.append((weight, value))
        yield value, weight
    if _could_be_a_law(exchanged):
        raise InputError(_UNCLEAR)


def _heading_fit(row: Row) -> int:
    return row.line if sum(map(bool, _split(row))) > 1 and not _is_comment(row) else 0


def _is_comment(row: Row) -> bool:
    marked = row.cells[0].startswith(("#", "```"))
    if marked and any(map(is_number, row.cells)):
        raise InputError(f"line {row.line} could be a comment or a point: remove the line, or its first mark")
    return marked


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", text.lower()))


def _weights_lead(cells: list[str]) -> bool:
    """Whether a title or a comment speaks of weights before it speaks of values."""
    words = re.findall(r"[a-z]+", " ".join(cells).lower())
    return next((word for word in words if word in _WEIGHT_WORDS or word in _VALUE_WORDS), None) in _WEIGHT_WORDS


def _could_be_a_law(points: list[Point]) -> bool:
    weights = [weight for _, weight in points]
    whole = all(weight.denominator == 1 for weight in weights)
    return any(weights) and all(value <= 1 for value, _ in points) and (whole or sum(weights) == 1)


def _split(row: Row) -> list[str]:
    """A row that no delimiter divides is divided at spaces."""
    return re.sub(r"\s+%", "%", row.cells[0]).split() if len(row.cells) == 1 else row.cells


def _is_heading(row: Row) -> bool:
    """A title may hold a number among its words. A row that starts like a number is data, and is never skipped."""
    cells = _split(row)
    if len(row.cells) == 1 and len(cells) > 2:
        return not is_number(cells[0]) and sum(map(is_number, cells)) * 2 < len(cells)
    return not any(is_number(cell) or re.match(r"[-+−]?[.,]?[0-9]", cell) for cell in cells)


def _columns(header: list[str], first: list[str], line: int) -> tuple[int, int]:
    """Where the values and the weights stand: by the header's words, or else in that order."""
    words = [_words(name) for name in header]
    weights = [place for place, found in enumerate(words) if found & _WEIGHT_WORDS]
    values = [place for place, found in enumerate(words) if found & _VALUE_WORDS and place not in weights]
    filled = [place for place, cell in enumerate(first) if cell]
    if len(values) == len(weights) == 1:
        return values[0], weights[0]
    if len(filled) != 2:
        advice = "give a value and a weight" + (", or head those columns value and weight" if len(filled) > 2 else "")
        raise InputError(f"line {line} has {len(filled)} {'cell' if len(filled) == 1 else 'cells'}: {advice}")
    if weights == filled[:1] or values == filled[1:]:
        raise InputError(_UNCLEAR)
    return filled[0], filled[1]
