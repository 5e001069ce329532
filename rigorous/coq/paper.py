"""Having Coq check the theorems behind the verdicts on the paper."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ..errors import UndecidedError
from ..paper.tables import PrintedSize, entries
from ..paper.theorems import THEOREMS, Backing
from ..paper.verdicts import About, Checked, Evidence
from ..parallel import Progress
from .prover import Disproved, Proof, prove, prove_library
from .script import Script, Theorem, real

_TABLES = {"table-1": 1, "table-2": 2}
_REMARK = "remark-3.1"
_STEPS_OF_A_CLAIM = 10  # with a table's cell as one step, this keeps a progress bar's pace roughly even


def steps(ids: Sequence[str]) -> int:
    """The total that `check` reports for these claims."""
    backed = [id for id in ids if id in THEOREMS or id in _TABLES or id == _REMARK]
    return sum(len(entries(_TABLES[id])) if id in _TABLES else _STEPS_OF_A_CLAIM for id in backed)


def check(ids: Sequence[str], advance: Callable[[int], None]) -> dict[str, Checked]:
    """What Coq says of each of these claims that has a theorem. `advance` is told how many steps are done."""
    checked: dict[str, Checked] = {}
    for group in _groups(ids):
        progress = _scaled(advance, steps(list(checked)), steps(group))
        try:
            if group[0] in THEOREMS:
                proof = prove_library([name for id in group for name, _, _ in _roles(THEOREMS[id])], progress)
                checked |= {id: _backed(THEOREMS[id], proof) for id in group}
            else:
                checked[group[0]] = _of_published_numbers(group[0], progress)
        except UndecidedError as error:
            checked |= {id: Checked([Evidence("printed", "coq", str(error), None)]) for id in group}
        advance(steps(list(checked)))
    return checked


def _groups(ids: Sequence[str]) -> list[list[str]]:
    """Coq is slow to start and to list axioms, so it gets related claims together."""
    groups = defaultdict(list)
    for id in filter(lambda id: steps([id]), ids):
        folder = next(_roles(THEOREMS[id]))[0].partition(".")[0] if id in THEOREMS else id
        groups[folder, id.startswith("post-")].append(id)
    return list(groups.values())


def _scaled(advance: Callable[[int], None], start: int, length: int) -> Progress:
    return lambda done, total: advance(start + length * done // total)


def _roles(backing: Backing) -> Iterator[tuple[str, About, bool]]:
    yield from ((name, "printed", True) for name in backing.proof)
    yield from ((name, "printed", False) for name in backing.refutation)
    yield from ((name, "repaired", True) for name in backing.repair)
    yield from ((name, "context", True) for name in backing.beside)


def _backed(backing: Backing, proof: Proof) -> Checked:
    evidence = []
    for name, about, holds in _roles(backing):
        stated = proof.statements[name]
        if about == "printed" and stated.startswith("~") == holds:
            raise UndecidedError(f"{name} is not the {'proof' if holds else 'refutation'} that it is listed as")
        statement = " ".join((stated if holds else stated.removeprefix("~")).split())
        evidence.append(Evidence(about, "coq", statement, holds, {"theorem": name}))
    theorems = [Theorem(name, proof.statements[name]) for name, _, _ in _roles(backing)]
    return Checked(evidence, "\n".join(map(str, theorems)), proof.axioms, backing.scope or None)


def _of_published_numbers(id: str, progress: Progress) -> Checked:
    """A theorem for each cell. The engine has no say: Coq gets the printed number, and nothing else."""
    if id == _REMARK:
        script = Script(("Paper.Section3Statements", "Paper.Section3"), tuple(map(_meets_condition, entries(2))))
        statement = "every entry of Table 2 meets 1/(4ε²) + 1 ≤ m"
    else:
        script = Script(("Statements", "Checkers.Claims"), tuple(map(_is_least, entries(_TABLES[id]))))
        statement = "each entry is the least m that holds for every real p"
    values: dict[str, object] = {"cells": len(script.theorems)}
    try:
        proof, holds = prove(script, progress), True
    except Disproved as error:
        false = next(theorem for theorem in script.theorems if theorem.in_one_line() == error.statement)
        script = replace(script, theorems=(replace(false, statement=f"~ ({false.statement})"),))
        proof, holds, values = prove(script), False, {"wrong": false.statement}
    evidence = [Evidence("printed", "coq", statement, holds, values)]
    return Checked(evidence, "\n".join(map(str, script.theorems)), proof.axioms)


def _name(entry: PrintedSize) -> str:
    return f"table_{entry.sides}_" + f"eps_{real(entry.epsilon)}_delta_{real(entry.delta)}".replace(".", "_")


def _is_least(entry: PrintedSize) -> Theorem:
    question = f"(every_p {'One' if entry.sides == 1 else 'Two'} Strict 1)"
    return Theorem(_name(entry), f"least {question} {real(entry.epsilon)} {real(entry.delta)} {entry.printed}")


def _meets_condition(entry: PrintedSize) -> Theorem:
    statement = f"condition {entry.printed} {real(entry.epsilon)}"
    return Theorem(f"condition_in_{_name(entry)}", statement, "settle_condition.")
