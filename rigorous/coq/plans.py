"""The theorems for a test that passes with at most so many errors. proofs/coq/Checkers/Plans.v decides them."""

from fractions import Fraction

from .. import caps
from ..checker import require, require_complete
from ..errors import LimitError
from .script import Script, Theorem, real
from .terms import Claim, delta_of, interval, require_count


def demonstrate_script(claim: Claim) -> Script:
    return _script(claim, claim["least"], {"demonstrate": _least_test(claim)})


def allowance_script(claim: Claim) -> Script:
    statements = {"allowance": f"most_errors {_first_risk(claim)} {claim['m']} {claim['errors']}"}
    if "least" in claim:
        statements["least_size"] = _least_test(claim)
    return _script(claim, claim["m"], statements)


def plan_script(claim: Claim) -> Script:
    if claim["errors"] > caps.MAX_COQ_PLAN_ERRORS:
        raise LimitError(f"Coq's check handles a plan that allows up to {caps.MAX_COQ_PLAN_ERRORS} errors")
    statement = f"least_plan {_both_risks(claim)} {claim['least']} {claim['errors']}"
    return _script(claim, claim["least"], {"plan": statement})


def _script(claim: Claim, m: int, statements: dict[str, str]) -> Script:
    """These statements, and those on what passes the test of m examples."""
    require_complete(claim)
    test = f"{m} {claim['errors']}"
    if "good_enough" in claim:
        statements["good_models"] = f"good_enough {_power(claim)} {interval(claim['good_enough'])} {test}"
    if "pass_chance" in claim:
        statements["passing"] = f"pass_chance {real(claim['good_error'])} {interval(claim['pass_chance'])} {test}"
    if claim.get("meets_power"):
        statements["power"] = f"lets_in {_second_risk(claim)} {test}"
    elif "meets_power" in claim:
        statements["power"] = f"no_plan {_both_risks(claim)} {m}"
    if "most" in claim:
        require(claim["least"] <= claim["most"], "most is below least")
        statements["sizes"] = f"plan_sizes {_both_risks(claim)} {claim['least']} {claim['most']} {claim['errors']}"
    theorems = (Theorem(name, statement, "plan_by_computation.") for name, statement in statements.items())
    return Script(("Statements", "PlanStatements", "Checkers.Plans"), tuple(theorems))


def _least_test(claim: Claim) -> str:
    return f"least_test {_first_risk(claim)} {claim['least']} {claim['errors']}"


def _both_risks(claim: Claim) -> str:
    return f"{_first_risk(claim)} {_second_risk(claim)}"


def _first_risk(claim: Claim) -> str:
    require(0 < Fraction(claim["max_error"]) <= 1, "max_error must lie in (0, 1]")
    require_count(claim["errors"])
    return f"{claim['models']} {real(claim['max_error'])} {delta_of(claim)}"


def _second_risk(claim: Claim) -> str:
    require(Fraction(claim["good_error"]) < Fraction(claim["max_error"]), "good_error < max_error must hold")
    return f"{real(claim['good_error'])} {_power(claim)}"


def _power(claim: Claim) -> str:
    require(0 < Fraction(claim["power"]) < 1, "power must lie strictly between 0 and 1")
    return real(claim["power"])
