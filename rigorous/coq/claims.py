"""The theorem that states a certificate's claim. The evidence can suggest a proof, but never alters the theorem.

To add a kind of claim, write a function from the claim to a `Script`, and list it in `SCRIPTS`. A claim that breaks a
rule of the format is refused with `checker.require`, and one that is past a limit with `LimitError`.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import product

from .. import caps
from ..checker import MAX_CELLS, MAX_M, ends, require, risks_of
from ..errors import InputError, LimitError
from .betting import betting_script
from .bounded import bounded_delta_script, bounded_epsilon_script, bounded_size_script
from .fourier import fourier_script
from .gaffke import gaffke_script
from .plans import allowance_script, demonstrate_script, plan_script
from .ranks import table_script
from .script import Script, Theorem, joined
from .terms import SIDES, Claim, delta_of, epsilon_of, interval, question, require_count, require_size


def script_for(claim: Claim, evidence: Claim | None = None) -> Script:
    """Both have the shape of format 1."""
    if claim["kind"] in WITH_EVIDENCE:
        return WITH_EVIDENCE[claim["kind"]](claim, evidence or {})
    if (kind := claim["kind"].removeprefix("range-")) not in SCRIPTS:  # `question` writes the range
        raise InputError(f"Coq has no check for a certificate of the kind {claim['kind']}; leave out `coq`")
    return SCRIPTS[kind](claim)


def _script(*theorems: Theorem) -> Script:
    return Script(("Statements", "Checkers.Claims"), theorems)


def _delta(claim: Claim) -> Script:
    require_size(claim["m"])
    subject, risk = f"{question(claim)} {claim['m']} {epsilon_of(claim)}", interval(claim["delta"])
    how = "at_or_beside" if "error_range" in claim else "at_or_right_of"
    supremum = f"lies_in (worst_risk {subject}) {risk}"
    statement = f"{supremum} /\\\nreached {how} {subject} {risk} {interval(claim['p'])}"
    return _script(Theorem("delta", statement), *_at_upper_end(claim, "delta"))


def _epsilon(claim: Claim) -> Script:
    require_size(claim["m"])
    require("error_range" in claim or ends(claim["epsilon"])[0] > 0, "epsilon must be positive")
    subject = f"least_epsilon {question(claim)} {claim['m']} {delta_of(claim)}"
    statement = f"lies_in ({subject}) {interval(claim['epsilon'])}"
    return _script(Theorem("epsilon", statement), *_at_upper_end(claim, "epsilon"))


def _size(claim: Claim) -> Script:
    require(claim["necessary"] == claim["least"], "necessary must equal least")
    return _script(Theorem("size", _sizes(claim)))


def _table(claim: Claim) -> Script:
    cells, rows, columns = claim["cells"], claim["epsilon"], claim["delta"]
    if len(cells) > MAX_CELLS:
        raise LimitError(f"the table has more than {MAX_CELLS} cells")
    require(0 < len(cells) == len(rows) * len(columns), "the cells do not fill the table")
    pairs = [(cell["epsilon"], cell["delta"]) for cell in cells]
    require(pairs == list(product(rows, columns)), "the cells do not follow the rows and columns")
    if sum(map(_largest, cells)) > caps.MAX_COQ_TABLE_M:
        raise LimitError(f"Coq's check handles a table whose sizes add up to {caps.MAX_COQ_TABLE_M} at most")
    places = product(range(1, len(rows) + 1), range(1, len(columns) + 1))
    return _script(
        *(Theorem(f"cell_{i}_{j}", _sizes({**claim, **cell})) for (i, j), cell in zip(places, cells, strict=True))
    )


def _bound(claim: Claim) -> Script:
    errors: int = claim["errors"]
    m, most = claim["m"], claim.get("most_errors", errors)
    require(errors <= most <= m, "there are more errors than examples, or than most_errors")

    def limits_at(name: str, count: int, low: str, high: str) -> Theorem:
        require_count(min(count, m - count))
        subject = f"{SIDES[claim['sides']]} {claim['models']} {m} {count} {delta_of(claim)}"
        limit = "lies_in (clopper_pearson_{} {}) {}".format
        return Theorem(name, f"{limit('low', subject, low)} /\\\n{limit('high', subject, high)}")

    low, high, anywhere = interval(claim["low"]), interval(claim["high"]), "0.0 1.0"
    if most == errors:
        return _script(limits_at("bound", errors, low, high))
    return _script(limits_at("lower_limit", errors, low, anywhere), limits_at("upper_limit", most, anywhere, high))


def _list(claim: Claim, evidence: Claim) -> Script:
    risks, scripts = risks_of(claim, evidence), []
    if sum(_largest(item["claim"]) for item in claim["items"] if "safe_from" in item["claim"]) > caps.MAX_COQ_TABLE_M:
        raise LimitError(f"Coq's check handles a table whose sizes add up to {caps.MAX_COQ_TABLE_M} at most")
    for place, (item, own) in enumerate(zip(claim["items"], evidence["items"], strict=True)):
        script = script_for(item["claim"], own).numbered(place)
        title = ", ".join(item[key] for key in ("name", "group") if key in item)
        theorems = (each if each.is_premise else replace(each, title=title) for each in script.theorems)
        scripts.append(replace(script, theorems=tuple(theorems)))
    return joined([*scripts, table_script(claim, risks)] if risks else scripts)


def _at_upper_end(claim: Claim, name: str) -> list[Theorem]:
    if "holds" not in claim:
        return []
    at = claim | {name: ends(claim[name])[1]}
    return [Theorem("upper_end", f"holds {question(at)} {epsilon_of(at)} {delta_of(at)} {claim['m']}")]


def _sizes(claim: Claim) -> str:
    require_size(_largest(claim))
    subject = f"{question(claim)} {epsilon_of(claim)} {delta_of(claim)}"
    if "error_range" in claim and "safe_from" in claim:
        _require_near_enough(claim)
    return " /\\\n".join(f"{name} {subject} {claim[name]}" for name in ("least", "safe_from") if name in claim)


def _require_near_enough(claim: Claim) -> None:
    """On a range, every size is tried up to where Chernoff's bound takes over, however small `safe_from` is."""
    (low, high), epsilon = map(Fraction, claim["error_range"]), Fraction(claim["epsilon"])
    variance = min(Fraction(1, 4), high + epsilon, 1 - low + epsilon)
    if 2 * variance / epsilon**2 > MAX_M:
        raise LimitError(f"Coq's check of safe_from on this range would need sizes past {MAX_M}")


def _largest(cell: Claim) -> int:
    return int(max(cell["least"] or 0, cell.get("safe_from", 0)))


SCRIPTS: dict[str, Callable[[Claim], Script]] = {
    "delta": _delta,
    "epsilon": _epsilon,
    "size": _size,
    "table": _table,
    "bound": _bound,
    "demonstrate": demonstrate_script,
    "allowance": allowance_script,
    "plan": plan_script,
    "fourier": fourier_script,
    "gaffke": gaffke_script,
    "best-bet": betting_script,
}
WITH_EVIDENCE: dict[str, Callable[[Claim, Claim], Script]] = {
    "bounded-delta": bounded_delta_script,
    "bounded-epsilon": bounded_epsilon_script,
    "bounded-size": bounded_size_script,
    "list": _list,
}
