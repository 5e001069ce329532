"""A claim's evidence, and the one rule by which a verdict follows from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

Verdict: TypeAlias = Literal["confirmed", "corrected", "refuted", "undecided"]
About: TypeAlias = Literal["printed", "repaired", "context"]

VERDICTS: tuple[Verdict, ...] = ("confirmed", "corrected", "refuted", "undecided")


@dataclass(frozen=True)
class Evidence:
    """One statement that was put to a test in this run, and how it came out."""

    about: About  # the claim as printed, the claim after its repair, or neither
    # SymPy, balls, rationals, rationals on many cases, or a theorem that Coq has checked
    kind: Literal["symbolic", "certified", "exact", "finite", "coq"]
    statement: str
    holds: bool | None  # None: neither proved nor disproved
    values: Mapping[str, Any] = field(default_factory=dict)


class Repair(NamedTuple):
    text: str
    # Whether the result that the author meant survives: a misprint or a slip, not a different bound.
    slight: bool


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What there is to say of a claim, before the verdict."""

    evidence: Sequence[Evidence]
    argument: str = ""  # a proof of the claim, or of its repair if it has one
    repair: Repair | None = None


@dataclass(frozen=True)
class Checked:
    """What Coq said of a claim in this run."""

    evidence: Sequence[Evidence]
    theorem: str | None = None
    axioms: tuple[str, ...] | None = None
    scope: str | None = None


@dataclass(frozen=True, kw_only=True)
class Claim:
    """The verdict on one table or statement.

    Attributes:
        id: Its name, such as "theorem-4.2".
        subject: What it is about.
        verdict: "confirmed", "corrected", "refuted" or "undecided".
        fault: What is wrong with it, in a few words.
        basis: How the verdict was reached; "coq" if by a theorem that Coq has checked.
        repair, repair_basis: What is true in its place, and how that was shown.
        argument: A written proof of the claim, or of its repair.
        evidence: Each `Evidence` that was computed.
        theorem, axioms: The theorems that Coq checked, as it states them, and the axioms that they may rest on.
        scope: How those theorems read the claim, or where they say less than it.
    """

    id: str
    subject: str
    verdict: Verdict
    fault: str | None = None
    basis: str | None = None
    repair: str | None = None
    repair_basis: str | None = None
    argument: str | None = None
    evidence: tuple[Evidence, ...]
    theorem: str | None = None
    axioms: tuple[str, ...] | None = None
    scope: str | None = None


def judge_with_coq(id: str, subject: str, finding: Finding, checked: Checked) -> Claim:
    """Coq's theorems become the basis. If Coq fails, or the other evidence goes against it, nothing is decided."""
    evidence = (*checked.evidence, *finding.evidence)
    claim = judge(id, subject, replace(finding, evidence=evidence))
    printed = {item.holds for item in checked.evidence if item.about == "printed"}
    repaired = any(item.about == "repaired" for item in checked.evidence)
    if printed == {True} and claim.verdict == "confirmed":
        claim = replace(claim, basis="coq")
    elif printed == {False} and judge(id, subject, finding).verdict != "confirmed" and (claim.repair or not repaired):
        claim = replace(claim, basis="coq", repair_basis="coq" if repaired else claim.repair_basis)
    else:
        claim = Claim(id=id, subject=subject, verdict="undecided", evidence=evidence)
    return replace(claim, theorem=checked.theorem, axioms=checked.axioms, scope=checked.scope)


def judge(id: str, subject: str, finding: Finding) -> Claim:
    """A claim falls to one false instance. It stands only on a proof, with no check that fails or is left open."""
    evidence, repair, argument = tuple(finding.evidence), finding.repair, finding.argument or None
    claim = Claim(id=id, subject=subject, verdict="undecided", evidence=evidence)
    if any(item.about == "printed" and item.holds is False for item in evidence):
        claim = replace(claim, verdict="refuted", basis="counterexample")
        if repair is None or not (repaired := _support(finding, "repaired")):
            return claim
        verdict: Verdict = "corrected" if repair.slight else "refuted"
        return replace(claim, verdict=verdict, repair=repair.text, repair_basis=repaired, argument=argument)
    # A counterexample that turns out to be none confirms nothing.
    if repair is None and (basis := _support(finding, "printed")):
        return replace(claim, verdict="confirmed", basis=basis, argument=argument)
    return claim


def _support(finding: Finding, about: About) -> str | None:
    items = [item for item in finding.evidence if item.about == about]
    if not items or not all(item.holds for item in items):
        return None
    kinds = {item.kind for item in items}
    if "symbolic" in kinds:
        return "symbolic proof"
    if finding.argument:
        return "written argument with finite checks"
    return None if "finite" in kinds else "certified computation"
