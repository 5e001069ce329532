"""The theorems for a claim about every loss in [0, 1] (proofs/coq/TwoSides/Claims.v).

Two premises come first: a claim about 0-1 loss, for the lower end, and a test, for the upper end. The evidence
proposes the test's levels.
"""

from fractions import Fraction

from ..checker import at_the_edge, ends, first_proved, live_sides, onward, require
from .script import Script, Theorem, listed, rational, real
from .terms import Claim, delta_of, epsilon_of, event, interval, question, require_size

_IMPORTS = ("Statements", "Checkers.Claims", "Gaffke.BoundedStatements", "TwoSides.Claims")
_STEPS_PER_LINE = 4


def bounded_delta_script(claim: Claim, evidence: Claim) -> Script:
    require_size(m := claim["m"])
    lower, upper = ends(claim["delta"])
    subject, risk, at = f"{question(claim)} {m} {epsilon_of(claim)}", f"{real(lower)} 1.0", claim | {"delta": upper}
    reached = f"lies_in (worst_risk {subject}) {risk} /\\\nreached at_or_right_of {subject} {risk} 0.0 1.0"
    statement = f"bounded_delta {event(claim)} {m} {epsilon_of(claim)} {interval(claim['delta'])}"
    if upper == 1:
        tests, proof = [], "eapply bounded_delta_up_to_one; apply zero_one."
    else:
        tests = [_test("upper_test", at, m, evidence, strictly="holds" in claim)]
        proof = "exact (bounded_delta_from (proj1 zero_one) upper_test)."
    theorems = [_zero_one(reached), *tests, Theorem("every_loss", statement, proof)]
    if "holds" in claim:
        theorems.append(_holds("upper_end", at, m, "upper_test"))
    return Script(_IMPORTS, tuple(theorems))


def bounded_epsilon_script(claim: Claim, evidence: Claim) -> Script:
    require_size(m := claim["m"])
    lower, upper = ends(claim["epsilon"])
    require(lower > 0, "epsilon must be positive")
    at = at_the_edge(claim) | {"epsilon": upper}
    statement = f"bounded_epsilon {event(claim)} {m} {delta_of(claim)} {interval(claim['epsilon'])}"
    theorems = [
        _zero_one(f"lies_in (least_epsilon {question(claim)} {m} {delta_of(claim)}) {real(lower)} 1.0"),
        _test("upper_test", at, m, evidence),
        Theorem("every_loss", statement, "exact (bounded_epsilon_from zero_one upper_test)."),
    ]
    if "holds" in claim:
        theorems.append(_holds("upper_end", at, m, "upper_test"))
    return Script(_IMPORTS, tuple(theorems))


def bounded_size_script(claim: Claim, evidence: Claim) -> Script:
    necessary, safe_from, start = claim["necessary"], claim["safe_from"], onward(claim, evidence)
    require_size(max(start, claim.get("last_failure", 0)))
    numbers, blocks = f"{epsilon_of(claim)} {delta_of(claim)}", [_block(claim, *b) for b in evidence.get("blocks", ())]
    tested = f"blocks_test {_numbers(claim)} {safe_from} {listed(blocks, 1)} = true"
    statement = f"bounded_size {event(claim)} {numbers} {necessary} {safe_from}"
    theorems = [
        _zero_one(f"least {question(claim)} {numbers} {necessary}"),
        Theorem("larger_sizes", tested, "by_testing.", is_premise=True),
        Theorem("every_loss", statement, "exact (bounded_size_from zero_one larger_sizes)."),
    ]
    if m := first_proved(claim, evidence):
        theorems += [_test("first_test", claim, m, evidence["first"]), _holds("first_proved", claim, m, "first_test")]
    if m := claim.get("last_failure"):
        fails = f"fails_bounded {event(claim)} {numbers} {m}"
        theorems += [
            Theorem("zero_one_fails", f"fails {question(claim)} {numbers} {m}", is_premise=True),
            Theorem("last_failure", fails, "exact (fails_from zero_one_fails)."),
        ]
    return Script(_IMPORTS, tuple(theorems))


def _zero_one(statement: str) -> Theorem:
    return Theorem("zero_one", statement, is_premise=True)


def _holds(name: str, claim: Claim, m: int, test: str) -> Theorem:
    statement = f"holds_bounded {event(claim)} {epsilon_of(claim)} {delta_of(claim)} {m}"
    return Theorem(name, statement, f"exact (holds_from {test}).")


def _test(name: str, claim: Claim, m: int, test: Claim, strictly: bool = True) -> Theorem:
    statement = f"block_test {str(strictly).lower()} {_numbers(claim)} ({_block(claim, m, m, test)}) = true"
    return Theorem(name, statement, "by_testing.", is_premise=True)


def _numbers(claim: Claim) -> str:
    return f"{event(claim)} {rational(claim['epsilon'])} {rational(claim['delta'])}"


def _block(claim: Claim, first: int, last: int, test: Claim) -> str:
    share = Fraction(claim["delta"]) / claim["models"] / live_sides(claim, Fraction(claim["epsilon"]))
    other, steps = rational(test.get("other", 0)), [f"({rational(a)}, {rational(b)})" for a, b in test.get("steps", ())]
    arguments = {
        "each-side": "EachSide",
        "margins": f"(BothTails (Margins {other}))",
        "means": f"(BothTails (Means {other}))",
        "climb": f"(BothTails (Climb {listed(steps, _STEPS_PER_LINE)}%Q))",
        "forty-four": "FortyFour",
    }
    return f"Block {first} {last} {rational(test.get('beta', share))} {arguments[test.get('rule', 'each-side')]}"
