"""What every result can do. Its fields are its JSON, and every other format is set from its one report."""

import dataclasses
import json
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from .. import inputs
from ..arithmetic.enclosure import Enclosure
from ..errors import InputError
from ..inputs import exact_text
from .latex import as_latex, as_macros
from .report import Report
from .text import as_csv, as_html, as_markdown, as_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SETTERS = {"text": as_text, "latex": as_latex, "csv": as_csv, "markdown": as_markdown}


def plain(value: object) -> Any:
    """`value` in JSON's types. Exact inputs become strings, so that no reader rounds them."""
    if isinstance(value, Enclosure | Result):
        return value.to_dict()
    if isinstance(value, Fraction):
        return exact_text(value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return _plain_fields(value) if dataclasses.is_dataclass(value) else value


def _plain_fields(value: Any) -> dict[str, Any]:
    """Fields that default to None are left out while they are None; `lambda_` is written `lambda`."""
    return {
        field.name.rstrip("_"): plain(getattr(value, field.name))
        for field in dataclasses.fields(value)
        if field.default is not None or getattr(value, field.name) is not None
        if not field.name.startswith("_")
    }


class Result:
    """Base of every result: a frozen, picklable dataclass whose attributes are its JSON keys. It prints as its text."""

    def _report(self) -> Report:
        """The result in words."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The attributes in JSON's types. Exact numbers are strings, and an enclosure has `lower` and `upper`."""
        return _plain_fields(self)

    def to_json(self) -> str:
        """`to_dict()` as JSON text."""
        return json.dumps(self.to_dict(), indent=2)

    def to_text(self) -> str:
        """The answer, what was proved, and under which assumptions. The wording may change between releases."""
        return as_text(self._report())

    def to_latex(self, macros: str | None = None) -> str:
        """A sentence or a table to paste; or, given a prefix for their names, macros for the numbers."""
        return as_latex(self._report()) if macros is None else as_macros(self._report(), macros)

    def to_csv(self) -> str:
        """A table as CSV. A result that is no table raises `InputError`."""
        return as_csv(self._report())

    def to_markdown(self) -> str:
        """The text as Markdown."""
        return as_markdown(self._report())

    def to_pandas(self) -> Any:
        """A table as a pandas `DataFrame`, with one row for each cell. It needs pandas.

        Counts are integers. Other numbers are `Fraction`s and `Decimal`s, since a float would round them to a side that
        nobody chose. An enclosure takes two columns, such as `high_lower` and `high_upper`.
        """
        rows = [dict(_flat_fields(row)) for row in self._rows()]
        try:
            import pandas
        except ImportError as error:
            raise InputError("to_pandas needs pandas: pip install pandas") from error
        names = dict.fromkeys(name for row in rows for name in row)
        # pandas would turn counts with gaps into floats, which round a long one.
        columns = {name: [row.get(name) for row in rows] for name in names}
        return pandas.DataFrame(
            {name: pandas.Series(cells, dtype=object if None in cells else None) for name, cells in columns.items()}
        )

    def _rows(self) -> Sequence[Any]:
        """The dataclasses that make up a table."""
        raise InputError("only a table can be made a DataFrame")

    def certificate(self) -> dict[str, Any]:
        """Evidence that `check_certificate` accepts, in JSON's types. A result that has none raises `InputError`."""
        raise InputError("this result has no certificate yet")

    def _figure(self) -> "Figure":
        raise InputError(f"there is no plot of a {type(self).__name__}")

    def render(self, format: str) -> str:
        """The result as "text", "json", "latex", "csv" or "markdown"."""
        form = inputs.choice(format, "format", ("json", *_SETTERS))
        return self.to_json() if form == "json" else _SETTERS[form](self._report())

    def _repr_html_(self) -> str | None:
        """A notebook shows a table as one, and any other result as its text."""
        report = self._report()
        return None if report.grid is None else as_html(report)

    def __repr__(self) -> str:
        return self.to_text()

    def __init_subclass__(cls) -> None:
        # A REPL or a notebook should show the words. `dataclass` replaces a repr that is only inherited.
        cls.__repr__ = Result.__repr__  # type: ignore[method-assign]


def _flat_fields(row: Any, prefix: str = "") -> Iterator[tuple[str, object]]:
    for field in dataclasses.fields(row):
        name, value = prefix + field.name, getattr(row, field.name)
        if isinstance(value, Enclosure):
            yield from ((f"{name}_lower", value.lower), (f"{name}_upper", value.upper))
        elif dataclasses.is_dataclass(value):
            yield from _flat_fields(value, f"{name}_")
        elif value is not None or field.default is not None:
            yield name, value
