"""The evidence for claims on δ, m and ε."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from .. import checker
from ..arithmetic.enclosure import Enclosure
from ..holdout.sizes import Cell, confirmed_sizes, refuted_sizes, union_size
from ..holdout.statement import Statement
from ..holdout.worst_case import decide, supremum
from .cover import find_cover


def delta_evidence(m: int, epsilon: Fraction, statement: Statement, delta: Enclosure, p: Enclosure) -> dict[str, Any]:
    level = _ends(delta)[1]
    cover = find_cover(m, epsilon, statement, level / statement.models, checker.Work()) if level < 1 else []
    # With few digits, the enclosure of p holds several k.
    worst = supremum(m, epsilon, statement, p.digits).p if p.exact is None else p.exact
    return {"k": None if epsilon >= 1 else int(m * (worst - epsilon)), "cover": cover}


def epsilon_evidence(m: int, delta: Fraction, statement: Statement, epsilon: Enclosure) -> dict[str, Any]:
    lower, upper = _ends(epsilon)
    return {
        "k": decide(m, lower, delta, replace(statement, inclusive=True)).k,
        "cover": find_cover(m, upper, replace(statement, inclusive=False), statement.share(delta), checker.Work()),
    }


def _ends(enclosure: Enclosure) -> tuple[Fraction, Fraction]:
    return checker.ends(enclosure.to_dict())


def size_evidence(statement: Statement, cell: Cell) -> dict[str, Any]:
    epsilon, delta, least, work = cell.epsilon, cell.delta, cell.least, checker.Work()
    if statement.sides == 2:
        smaller: list[Any] = [list(block) for block in refuted_sizes(epsilon, delta, statement)]
    else:
        smaller = [[1, least - 1, decide(least - 1, epsilon, delta, statement).k]] if least > 1 else []
    evidence: dict[str, Any] = {
        "smaller": smaller,
        "cover": find_cover(least, epsilon, statement, statement.share(delta), work),
    }
    if statement.sides == 2 and cell.safe_from is not None:
        evidence["larger"] = _larger(cell, cell.safe_from, statement, work)
    return evidence


def _larger(cell: Cell, safe_from: int, statement: Statement, work: checker.Work) -> dict[str, Any]:
    epsilon, delta, level = cell.epsilon, cell.delta, statement.share(cell.delta)
    start = union_size(epsilon, delta, statement)
    beyond = find_cover(start, epsilon, replace(statement, sides=1), level / 2, work)
    return {
        "k": decide(safe_from - 1, epsilon, delta, statement).k if safe_from > cell.least else None,
        "blocks": [
            [first, last, find_cover(last, epsilon * first / last, statement, level, work)]
            for first, last in sorted(confirmed_sizes(epsilon, delta, statement, safe_from, start))
        ],
        "one_side_from": start,
        "cover": beyond,
    }
