"""The theorems that join the cells of a table of results (proofs/coq/ListStatements.v)."""

from fractions import Fraction

from ..checker import groups_of, higher_wins, outer_limits, paired_tests
from .gaffke import require_short, tally_term
from .script import Script, Theorem, listed, rational
from .terms import Claim

_PER_LINE = 8


def table_script(claim: Claim, risks: list[Fraction]) -> Script:
    statements = {"risks": f"risks_within {listed([*map(rational, risks)], _PER_LINE)}%Q {rational(claim['delta'])}"}
    if "ranking" in claim:
        statements["all_ranks"] = _paired(claim) if "paired" in claim["ranking"] else _apart(claim)
    theorems = tuple(Theorem(name, statement, "by_listing.") for name, statement in statements.items())
    return Script(("ListStatements", "Checkers.Lists"), theorems)


def _paired(claim: Claim) -> str:
    family, width, tests = paired_tests(claim)
    terms = []
    for better, worse, tally in tests:
        require_short([width, *(value for value, _ in tally)])
        terms.append(f"({better}, {worse}, {tally_term(tally)}%Q)")
    groups = (f"(by_tests tests) {listed([*map(str, group)], 2 * _PER_LINE)}%Z" for group in groups_of(claim))
    rejected = f"holm_rejects {rational(width)} {rational(claim['delta'])} {family} tests"
    return f"let tests : list test :=\n  {listed(terms, 1)}%Z in\n{rejected} /\\\n{_ranks(claim, [*groups])}"


def _apart(claim: Claim) -> str:
    limits = ["({}, {})".format(*map(rational, outer_limits(item["claim"]))) for item in claim["items"]]
    subjects = [
        f"{'higher' if higher_wins(claim, group[0]) else 'lower'}_apart {listed([limits[i] for i in group], 2)}%Q"
        for group in groups_of(claim)
    ]
    return _ranks(claim, subjects)


def _ranks(claim: Claim, subjects: list[str]) -> str:
    printed = ["({}, {})".format(*item["ranks"]) for item in claim["items"]]
    return " /\\\n".join(
        f"ranks {subject} =\n  {listed([printed[i] for i in group], _PER_LINE)}%Z"
        for subject, group in zip(subjects, groups_of(claim), strict=True)
    )
