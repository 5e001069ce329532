"""The report of an audit, whatever the kind of table."""

from collections.abc import Mapping, Sequence

from .report import Grid, Report, verbatim, with_warnings
from .wording import assumptions, counted


def audit_report(
    counts: Mapping[str, int], legend: str, models: int, grid: Grid, data: Grid, remarks: Sequence[str], *findings: str
) -> Report:
    """`grid` is the table as it was read, and `data` has a row for each cell. `remarks` are on the reading."""
    total, tally = sum(counts.values()), ", ".join(f"{count} {verdict}" for verdict, count in counts.items() if count)
    return Report(
        headline=f"{counted(total, 'cell')}: {tally}",
        claim=legend,
        assumptions=assumptions("zero-one", models),
        warnings=[*map(verbatim, remarks), *findings],
        grid=grid,
        data=with_warnings(data, remarks),
        values={"Cells": str(total), **{verdict.title(): str(count) for verdict, count in counts.items()}},
    )
