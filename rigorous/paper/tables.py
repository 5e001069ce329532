"""Tables 1 and 2, each cell computed afresh, and the introduction's wording of what they promise."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import UndecidedError
from ..holdout.sizes import least_size, safe_size
from ..holdout.statement import Statement
from ..holdout.worst_case import decide, supremum
from . import published
from .evidence import DIGITS
from .verdicts import About, Evidence, Finding, Repair


class PrintedSize(NamedTuple):
    sides: int
    epsilon: Fraction
    delta: Fraction
    printed: int

    def named(self) -> dict[str, Any]:
        return {"epsilon": self.epsilon, "delta": self.delta, "printed": self.printed}


class Computed(NamedTuple):
    entry: PrintedSize
    least: int | None = None  # None: undecided
    safe_from: int | None = None


def entries(sides: int) -> list[PrintedSize]:
    rows = published.TABLE_1 if sides == 1 else published.TABLE_2
    return [
        PrintedSize(sides, epsilon, delta, printed)
        for epsilon, row in zip(published.EPSILONS, rows, strict=True)
        for delta, printed in zip(published.DELTAS, row, strict=True)
    ]


def compute(entry: PrintedSize) -> Computed:
    """The search never sees the printed number."""
    question = entry.epsilon, entry.delta, Statement(sides=entry.sides)
    try:
        least = least_size(*question)
        return Computed(entry, least, safe_size(*question, least))
    except UndecidedError:
        return Computed(entry)


def table(cells: Sequence[Computed]) -> Finding:
    decided = [cell for cell in cells if cell.least is not None]
    wrong = [{**cell.entry.named(), "least": cell.least} for cell in decided if cell.least != cell.entry.printed]
    values: dict[str, Any] = {"cells": len(cells), "equal": len(decided) - len(wrong)}
    if wrong:
        values["wrong"] = wrong
    complete = True if len(decided) == len(cells) else None
    statement = "each entry is the least m that holds: it holds, and every smaller m fails"
    evidence = [Evidence("printed", "certified", statement, False if wrong else complete, values)]

    if teeth := [cell for cell in decided if cell.safe_from != cell.least]:
        example = {**teeth[0].entry.named(), "safe_from": teeth[0].safe_from}
        statement = "in some cells a larger m than the least fails, so an entry cannot be read as 'at least this many'"
        evidence.append(Evidence("context", "certified", statement, True, {"cells": len(teeth), "example": example}))
    else:
        evidence.append(Evidence("context", "certified", "every larger m than the least holds too", complete))
    return Finding(evidence=evidence)


def _failing(cells: Sequence[PrintedSize], statement: Statement) -> list[PrintedSize]:
    return [cell for cell in cells if not decide(cell.printed, cell.epsilon, cell.delta, statement).holds]


def _entries_hold(about: About, statement: Statement, failing: Sequence[PrintedSize]) -> Evidence:
    sides = statement.sides
    values: dict[str, Any] = {"cells": len(entries(sides)), "failing": len(failing)}
    if failing:
        worst = supremum(failing[0].printed, failing[0].epsilon, statement, DIGITS)
        values["example"] = {**failing[0].named(), "p": worst.p, "probability": worst.delta}
    gap = "p − p̂" if sides == 1 else "|p − p̂|"
    text = f"each entry of Table {sides} has P({gap} {'<' if statement.inclusive else '≤'} ε) > 1 − δ"
    return Evidence(about, "certified", text, not failing, values)


def introduction() -> Finding:
    printed, repaired = [], []
    for sides in (1, 2):
        inclusive, strict = Statement(sides=sides, inclusive=True), Statement(sides=sides)
        failing = _failing(entries(sides), inclusive)
        printed.append(_entries_hold("printed", inclusive, failing))
        # "> ε" is part of "≥ ε", so only these entries can fail for it.
        repaired.append(_entries_hold("repaired", strict, _failing(failing, strict)))
    return Finding(
        repair=Repair(
            'Read "≤ ε" for "< ε", as Theorems 3.1 and 3.2 and the captions of the tables have it.', slight=True
        ),
        evidence=printed + repaired,
    )
