"""Certificates about every loss in [0, 1]. The lower end is that of 0-1 loss, and the upper end comes from a test."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from .. import checker
from ..bounded.reduction import live_sides, one_side
from ..bounded.sizes import bounded_sizes
from ..bounded.two_sides import Proof, prove
from ..holdout.sizes import Cell, least_size
from ..holdout.statement import Statement
from ..holdout.worst_case import decide, supremum
from ..inputs import Number, exact_text
from ..parallel import Progress, Workers, run_all
from .assembly import assemble, check_countable, claim_of, no_certificate, present
from .cover import Cover, find_cover, without_band
from .evidence import size_evidence
from .lists import Item, check_length, list_certificate

Json = dict[str, Any]

_EVENT = ("sides", "inclusive", "models", "loss")
_ONE_SIDE = Statement(sides=1)


def bounded_certificate(
    kind: str,
    fields: Mapping[str, Any],
    jobs: Number | None = 1,
    executor: Workers | None = None,
    progress: Progress | None = None,
) -> Json:
    """The certificate of a "size", "delta", "epsilon" or "table", from the fields of the result's JSON."""
    if kind == "table":
        check_length(len(fields["cells"]))
        claims = [_size_claim({name: fields[name] for name in _EVENT} | cell) for cell in fields["cells"]]
        found = zip(claims, run_all(_size_evidence, claims, jobs, executor, progress), strict=True)
        return list_certificate([Item("{epsilon} by {delta}".format(**c), c, evidence=own) for c, own in found])
    if kind == "size":
        claim = _size_claim(fields)
        return assemble(claim, lambda: _size_evidence(claim))
    check_countable(fields["m"], "m")
    claim = claim_of(f"bounded-{kind}", fields, ("m", "epsilon" if kind == "delta" else "delta", *_EVENT, kind))
    if kind == "delta":
        return assemble(claim, lambda: _delta_evidence(claim, fields["digits"]))
    return assemble(claim, lambda: _epsilon_evidence(claim))


def _statement(claim: Json) -> Statement:
    return Statement(**{name: claim[name] for name in _EVENT})


def _delta_evidence(claim: Json, digits: int) -> Json:
    m, epsilon, statement = claim["m"], Fraction(claim["epsilon"]), _statement(claim)
    upper = checker.ends(claim["delta"])[1]
    k = None if epsilon >= 1 else int(m * (supremum(m, epsilon, statement, digits).p - epsilon))
    test = _find_test(m, epsilon, statement.share(upper), statement, "holds" in claim) if upper < 1 else {"cover": []}
    return {"k": k, **test}


def _epsilon_evidence(claim: Json) -> Json:
    m, delta, (lower, upper) = claim["m"], Fraction(claim["delta"]), checker.ends(claim["epsilon"])
    statement = _statement(checker.at_the_edge(claim))
    k = decide(m, lower, delta, replace(statement, inclusive=True)).k
    return {"k": k, **_find_test(m, upper, statement.share(delta), statement, strictly=True)}


def _size_claim(fields: Mapping[str, Any]) -> Json:
    check_countable(fields["safe_from"], "m")
    sizes = "least", "safe_from", "necessary", *present(fields, "sufficient", "last_failure")
    return claim_of("bounded-size", {"least": None, **fields}, ("epsilon", "delta", *_EVENT, *sizes))


def _size_evidence(claim: Json) -> Json:
    epsilon, delta, statement = Fraction(claim["epsilon"]), Fraction(claim["delta"]), _statement(claim)
    alone, sizes, safe_from = one_side(epsilon, statement), bounded_sizes(epsilon, delta, statement), claim["safe_from"]
    start = least_size(epsilon, delta, alone)
    evidence: Json = {
        "necessary": size_evidence(statement, Cell(epsilon, delta, claim["necessary"])),
        "safe_from": size_evidence(alone, Cell(epsilon, delta, start)),
    }
    if start != safe_from:
        evidence["one_side_from"] = start
    blocks = []
    for block in sizes.blocks:
        if (first := max(block.first, safe_from)) <= block.last:
            blocks.append([first, block.last, _test(block.last, first * epsilon, statement, block.proof)])
    if blocks:
        evidence["blocks"] = blocks
    if (m := claim.get("sufficient", claim["least"]) or safe_from) < safe_from:
        evidence["first"] = _find_test(m, epsilon, statement.share(delta), statement, strictly=True)
    if "last_failure" in claim:
        evidence["k"] = decide(claim["last_failure"], epsilon, delta, statement).k
    return evidence


def _find_test(m: int, epsilon: Fraction, level: Fraction, statement: Statement, strictly: bool) -> Json:
    """Evidence that one model's failure is within the level. Only a bound on each side may tie with it."""
    c, share = m * epsilon, level / live_sides(epsilon, statement)
    if not (strictly and statement.inclusive):
        if epsilon >= 1 or (c < 1 and m <= 2 and (1 - epsilon) ** m <= share):
            return {"cover": []}
        if c >= 1 and decide(m, epsilon, share, _ONE_SIDE).holds:
            return {"cover": _cover(m, c, share)}
    if (proof := prove(m, epsilon, level, statement)) is None:
        raise no_certificate("this result, whose upper end none of the tests for a bounded loss confirms")
    return _test(m, c, statement, proof)


def _test(m: int, c: Fraction, statement: Statement, proof: Proof) -> Json:
    if proof.test == "last-cell":
        return {"rule": "forty-four", "cover": []}
    if proof.beta is None:
        return {"beta": exact_text((1 - c / m) ** m), "cover": []}
    cover = _cover(m, max(c, Fraction(1)), proof.beta)
    if proof.test == "small-margin":
        return {"beta": exact_text(1 - c * (1 - proof.beta)), "cover": cover}
    test = {"beta": exact_text(proof.beta), "cover": cover}
    if statement.sides == 1:
        return test
    if proof.other is None:
        return {"rule": "climb", **test, "steps": [[*map(exact_text, step)] for step in proof.path]}
    w = checker.Profile(m, c, 2, statement.inclusive, checker.Work()).w
    far = _cover(m, w - c, proof.other)
    if proof.band is None:
        return {"rule": "margins", **test, "other": exact_text(proof.other), "other_cover": far}
    far = without_band(without_band(far, m - w + 1, m), m - w - proof.band[1], m - w - proof.band[0])
    return {"rule": "means", **test, "other": exact_text(proof.other), "other_cover": far, "band": list(proof.band)}


def _cover(m: int, c: Fraction, level: Fraction) -> Cover:
    return find_cover(m, c / m, _ONE_SIDE, level, checker.Work())
