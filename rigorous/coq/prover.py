"""Proving theorems, and holding their axioms against the documented ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..errors import RigorousError, UndecidedError
from ..parallel import Progress
from .library import CoqError, Workspace, needed, workspace
from .script import ROOT, Script, Theorem, assumptions, audit, modules_of

# docs/certificates.md explains these. All belong to Coq's standard library.
AXIOMS = (
    "ClassicalDedekindReals.sig_forall_dec",
    "ClassicalDedekindReals.sig_not_dec",
    "Classical_Prop.classic",
    "FunctionalExtensionality.functional_extensionality_dep",
)
MACHINE_NUMBERS = (  # modules
    *("PrimInt63", "Uint63", "PrimFloat", "FloatAxioms"),
    *("Sint63", "PArray"),  # the tactic of Interval 4.11 uses these too
    *("Uint63Axioms", "Sint63Axioms", "PrimArray", "ArrayAxioms"),  # their names in Rocq 9
)


@dataclass(frozen=True)
class Proof:
    """What Coq accepted: each statement by its theorem's name, and the axioms of them all together."""

    statements: dict[str, str]
    axioms: tuple[str, ...]


class Disproved(RigorousError):
    """Coq has proved the negation of a theorem's statement."""

    def __init__(self, theorem: Theorem) -> None:
        self.statement, self.is_premise = theorem.in_one_line(), theorem.is_premise
        super().__init__(f"Coq proves this {'premise ' if self.is_premise else ''}false: {self.statement}")


class _Steps:
    def __init__(self, total: int, progress: Progress | None) -> None:
        self.done, self._total, self._progress = -1, total, progress
        self.advance()

    def advance(self) -> None:
        self.done += 1
        if self._progress:
            self._progress(min(self.done, self._total), self._total)


def prove(script: Script, progress: Progress | None = None) -> Proof:
    """Have Coq check a script. It raises Disproved or UndecidedError unless every theorem is proved."""
    with workspace() as space:
        steps = _build(space, script.imports, len(script.theorems) + 1, progress)
        # The module ends the script's imports, as `audit` needs, without the seconds that a second start would take.
        names = [f"Claim.{theorem.name}" for theorem in script.theorems]
        try:
            output = space.run("Run.v", f"Module Claim. {script}End Claim.\n{assumptions(names)}", steps.advance)
        except CoqError as error:
            if error.line is None:
                raise
            raise _refute(space, script, script.theorem_at(error.line), error) from None
        axioms = _axioms(output)
        steps.advance()
    return Proof({theorem.name: theorem.statement for theorem in script.theorems}, axioms)


def _refute(space: Workspace, script: Script, theorem: Theorem, cause: CoqError) -> RigorousError:
    """A theorem was not accepted. It is false only if its own proof, tried on the negation, is accepted."""
    negation = replace(theorem, statement=f"~ ({theorem.statement})")
    try:
        space.run("Negation.v", str(replace(script, theorems=(negation,))))
    except CoqError:
        detail = "" if "eq_refl" in str(cause) else f" ({cause})"  # that is a computation that came out otherwise
        return UndecidedError(f"Coq could neither prove nor refute: {theorem.in_one_line()}{detail}")
    return Disproved(theorem)


def prove_library(names: Sequence[str], progress: Progress | None = None) -> Proof:
    """Have Coq check theorems of the library, such as "Holdout.WorstCase.witness", and print their statements."""
    modules = modules_of(names)
    with workspace() as space:
        steps = _build(space, ["Statements", *modules], 1, progress)
        listed, *statements = re.split(r"(?m)^@@\s", space.run("Audit.v", audit(names) + _printing(names)))
        steps.advance()
    bare = (re.sub(r"(?s)^\((.*)\)$", r"\1", statement.strip()) for statement in statements)  # idtac adds a pair
    return Proof(dict(zip(names, bare, strict=True)), _axioms(listed))


def _printing(names: Sequence[str]) -> str:
    modules = modules_of(names)
    stating = [file[:-2].replace("/", ".") for file in needed(modules) if file.endswith("Statements.v")]
    text = "From Coq Require Import Reals.\n"
    text += f"From {ROOT} Require Import Statements {' '.join([*stating, *modules])}.\n"
    text += "Open Scope R_scope.\nSet Printing Width 116.\nSet Printing Depth 100000.\n"
    # A statement that is only a name, or the negation of one, is shown by that name's definition.
    text += "Ltac spell T := match T with ~ ?S => let S := spell S in constr:(~ S)"
    text += " | _ => eval cbv delta [T] in T | _ => T end.\n"
    for name in names:
        text += f'Goal True. let T := type of @{ROOT}.{name} in let T := spell T in idtac "@@" T. Abort.\n'
    return text


def _build(space: Workspace, modules: Sequence[str], more: int, progress: Progress | None) -> _Steps:
    files = needed(modules)
    steps = _Steps(len(files) + more, progress)
    for file, requires in files.items():
        space.build(file, requires)
        steps.advance()
    return steps


def _axioms(output: str) -> tuple[str, ...]:
    """Read `Print Assumptions`. An entry starts a line and its type is indented; anything unknown is refused."""
    if output.strip() == "Closed under the global context":
        return ()
    heading, *entries = [line.split()[0] for line in output.splitlines() if line[:1].strip()] or [""]
    unknown = [name for name in entries if name not in AXIOMS and name.rpartition(".")[0] not in MACHINE_NUMBERS]
    if heading != "Axioms:" or unknown:
        raise UndecidedError(f"the proof rests on more than the documented axioms: {', '.join(unknown) or heading}")
    return tuple(sorted(entries))
