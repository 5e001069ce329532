"""A verdict on each claim of the paper and the post."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .. import inputs
from ..errors import InputError
from ..formats.report import Grid, Report, verbatim
from ..formats.result import Result
from ..inputs import Number, exact_text, quote
from ..paper.verdicts import VERDICTS, Claim, Evidence
from ..parallel import Progress, Workers, check_workers

_WIDTH = 110
_MAX_THEOREM_LINES = 100  # only a table has more
_MAIN_RESULTS = {"theorem-3.1", "theorem-3.2", "table-1", "table-2"}
_OUTCOMES = {True: "true", False: "false", None: "undecided"}
_ABOUT = {"printed": "As printed, this", "repaired": "After the repair, this", "context": "Beside the claim, this"}
_OF_CELLS = {"equal": "are as printed", "failing": "fail", "met": "meet it"}
_NAMES = {"epsilon": "ε", "delta": "δ", "lambda": "λ", "alpha": "α", "beta": "β", "printed": "m", "terms": "N"}
_KINDS = {
    "symbolic": "by SymPy",
    "certified": "in ball arithmetic",
    "exact": "in exact rationals",
    "finite": "in the cases tried",
    "coq": "in Coq",
}


@dataclass(frozen=True, kw_only=True)
class Verification(Result):
    """The verdicts on the paper.

    Attributes:
        claims: A `Claim` for each, in the paper's order.
        details: Whether the text shows the evidence.
        decided: Whether every claim has a verdict, whichever way.
    """

    claims: tuple[Claim, ...]
    details: bool = False

    @property
    def decided(self) -> bool:
        return all(claim.verdict != "undecided" for claim in self.claims)

    def _rows(self) -> Sequence[Claim]:
        return self.claims

    def _report(self) -> Report:
        claims = self.claims
        tally = Counter(claim.verdict for claim in claims)
        counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in VERDICTS if tally[verdict])
        post = "The post-* claims are not the paper's: they come from a blog post on choosing among many models."
        written = "Written arguments are model-derived. Finite checks guard them, and do not prove them."
        with_coq = any(item.kind == "coq" for claim in claims for item in claim.evidence)
        argued = any(claim.argument and (claim.repair_basis or claim.basis) != "coq" for claim in claims)
        trust = [*_trust_in_coq(claims), *([written] if argued else [])]
        grid = Grid(
            ["claim", "verdict", *(["basis"] if with_coq else []), "subject", "what is wrong"],
            [[c.id, c.verdict, *([c.basis or ""] if with_coq else []), c.subject, c.fault or ""] for c in claims],
        )
        more = "For the evidence, name claims, as in `rigorous verify theorem-4.2`, or add --details."
        return Report(
            headline=f"{len(claims)} {'claim' if len(claims) == 1 else 'claims'}: {counts}{self._standing()}",
            claim="\n".join(
                [
                    "The main results are Theorems 3.1 and 3.2 and the two tables. Each verdict was just computed.",
                    "Corrected: false as printed, and true after a slight repair. Refuted: the result itself is false.",
                    *([post] if any(claim.id.startswith("post-") for claim in claims) else []),
                ]
            ),
            assumptions="\n".join([*trust, "Model-derived means written by a language model."]) if trust else "",
            notes=[line for claim in claims for line in _details(claim)] if self.details else [more],
            warnings=[*{verbatim(e.statement): None for c in claims for e in c.evidence if _coq_failed(e)}],
            grid=grid,
            data=Grid(
                ["id", "verdict", "about", "kind", "statement", "holds", "values"],
                [
                    [c.id, c.verdict, e.about, e.kind, e.statement, _OUTCOMES[e.holds], _shown(e.values)]
                    for c in claims
                    for e in c.evidence
                ],
            ),
        )

    def _standing(self) -> str:
        verdicts = [claim.verdict for claim in self.claims if claim.id in _MAIN_RESULTS]
        if len(verdicts) < len(_MAIN_RESULTS):
            return ""
        if set(verdicts) == {"confirmed"}:
            return ". The paper's main results stand"
        return ". The paper's main results are not all confirmed"


def verify_paper(
    claims: str | Iterable[str] | None = None,
    *,
    details: bool = False,
    coq: bool = False,
    jobs: Number | None = 1,
    executor: Workers | None = None,
    progress: Progress | None = None,
) -> Verification:
    """Judge the tables and statements of "Bounds for Validation", and of a post on model selection, on fresh evidence.

    Args:
        claims: The ids of the claims to judge, such as "table-1" or "theorem-4.2"; all by default.
        details: Show the evidence in the text, as naming claims does. The result always holds it.
        coq: Have Coq check the theorems behind the verdicts as well. It runs on this machine, on one core, and takes
            minutes for the tables. A verdict that it backs has the `basis` "coq".
        jobs: How many processes to use; None for every core.
        executor: A `concurrent.futures.Executor` or a Dask `Client` to run on, in place of `jobs`.
        progress: Called with the number of tasks done and the number in all.

    Returns:
        A `Verification`. A claim that could not be settled is undecided, and raises nothing.

    Assumes:
        The written arguments, for each verdict whose `basis` says so. For the basis "coq": Coq's kernel, the claim's
        `axioms`, and that its `theorem` says what the paper says, within its `scope`.

    Raises:
        InputError: There is no such claim, Coq is asked for and not installed, or another argument is not valid.

    Example:
        >>> [(claim.id, claim.verdict) for claim in verify_paper(["theorem-4.1", "theorem-4.2"]).claims]
        [('theorem-4.1', 'confirmed'), ('theorem-4.2', 'refuted')]
    """
    from ..paper import catalogue  # loads SymPy

    known = list(catalogue.CLAIMS)
    details = inputs.flag(details, "details") or claims is not None
    ids = known if claims is None else _chosen(claims, known)
    if not inputs.flag(coq, "coq"):
        return Verification(claims=catalogue.verify(ids, jobs, executor, progress, {}), details=details)

    from ..coq import paper

    check_workers(jobs, executor)  # before the slow part
    report, first = progress or (lambda done, total: None), paper.steps(ids)
    total = first + len(catalogue.tasks_of(ids))
    checked = paper.check(ids, lambda done: report(done, total))
    judged = catalogue.verify(ids, jobs, executor, lambda done, _: report(first + done, total), checked)
    return Verification(claims=judged, details=details)


def _chosen(claims: object, known: list[str]) -> list[str]:
    items = claims if isinstance(claims, Iterable) and not isinstance(claims, str) else [claims]
    names = ["-".join(name.lower().split()) for item in items for name in str(item).split(",")]
    if not names:
        raise InputError("claims has no values")
    for name in names:
        if name not in known:
            raise InputError(f"there is no claim {quote(name)}; the claims are {', '.join(known)}")
    return [name for name in known if name in names]


def _coq_failed(item: Evidence) -> bool:
    return item.kind == "coq" and item.holds is None


def _trust_in_coq(claims: Sequence[Claim]) -> Iterator[str]:
    if proved := [claim for claim in claims if claim.basis == "coq"]:
        yield (
            "A verdict whose basis is coq rests on Coq's kernel, on axioms of its standard library, and on the theorem "
            "saying what the claim says. The statements are model-derived."
        )
        for scope in dict.fromkeys(claim.scope for claim in proved if claim.scope):
            yield f"In {' and '.join(claim.id for claim in proved if claim.scope == scope)}: {scope}"


def _details(claim: Claim) -> Iterator[str]:
    basis, repair_basis = ("Coq" if name == "coq" else name for name in (claim.basis, claim.repair_basis))
    yield f"\n{claim.id} is {claim.verdict}" + (f", by {basis}." if basis else ".")
    lines = [f"The repair, shown by {repair_basis}: {claim.repair}"] if claim.repair else []
    if claim.argument:
        lines.append(f"The argument{' for the repair' if claim.repair else ''}: {claim.argument}")
    # A theorem of the library is shown in Coq's own layout.
    yield from map(_item, [*lines, *(_evidence(item) for item in claim.evidence if "theorem" not in item.values)])
    if claim.theorem:
        yield _item("Coq has checked:")
        text = claim.theorem.splitlines()
        if len(text) > _MAX_THEOREM_LINES:
            text = [*text[:2], "… and so on for each cell. The JSON has them all."]
        yield textwrap.indent("\n".join(text), " " * 6)
        yield _item(f"Axioms: {_axioms(claim.axioms or ())}.")


def _item(line: str) -> str:
    return textwrap.fill(line, _WIDTH, initial_indent="  - ", subsequent_indent="    ", break_on_hyphens=False)


def _axioms(names: Sequence[str]) -> str:
    """Machine numbers bring dozens, so a module's many axioms are counted."""
    modules = Counter(name.rpartition(".")[0] for name in names)
    few = [name for name in names if modules[name.rpartition(".")[0]] <= 2]
    return ", ".join([*few, *(f"{count} of {module}" for module, count in modules.items() if count > 2)]) or "none"


def _evidence(item: Evidence) -> str:
    values = dict(item.values)
    how = f"in all {values.pop('instances')} cases tried" if values.get("instances") else _KINDS[item.kind]
    found = f"{_ABOUT[item.about]} is {_OUTCOMES[item.holds]} {how}: {item.statement.removesuffix('.')}."
    return " ".join([found, *_in_sentences(values)])


def _in_sentences(values: dict[str, Any]) -> Iterator[str]:
    if "cells" in values:
        cells = values.pop("cells")
        tallies = [f"{values.pop(name)} {verb}" for name, verb in _OF_CELLS.items() if name in values]
        yield f"Of {cells} cells, {' and '.join(tallies)}." if tallies else f"There are {cells} such cells."
    for start, named in ("One has", values.pop("example", {})), ("Here", values):
        if parts := [f"{_NAMES.get(name, name)} = {_shown(value)}" for name, value in named.items()]:
            yield f"{start} {' and '.join(filter(None, [', '.join(parts[:-1]), parts[-1]]))}."


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(
            f"{name}: {{{_shown(item)}}}" if isinstance(item, Mapping | list) else f"{name} = {_shown(item)}"
            for name, item in value.items()
        )
    if isinstance(value, list):
        return "; ".join(map(_shown, value))
    return exact_text(value) if isinstance(value, Fraction) else str(value)
