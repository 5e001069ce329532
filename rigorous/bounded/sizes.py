"""The first m that is proved for every loss in [0, 1], and the m from which all are (proofs/two_sides.py)."""

from fractions import Fraction
from typing import Any, NamedTuple

from .. import caps
from ..arithmetic.search import Probe, first_true
from ..holdout.profile import Profile
from ..holdout.sizes import least_size, safe_size, tooth_start
from ..holdout.statement import Statement
from ..holdout.worst_case import try_to_refute
from .hoeffding import hoeffding_size
from .other_tail import Work
from .reduction import reduced_size
from .two_sides import Proof, prove, prove_quickly


class Proved(NamedTuple):
    """Every m in [first, last] holds, since the triple holds with m = last and c = first · ε."""

    first: int
    last: int
    proof: Proof


class Sizes(NamedTuple):
    necessary: int  # the least size under 0-1 loss
    first: int  # the first size that is proved
    first_proof: Proof | None  # if it is below `safe_from`
    safe_from: int
    last_failure: int | None  # under 0-1 loss, if it is above `necessary`
    blocks: list[Proved]  # from `safe_from` to just before `start`
    start: int  # from here on, the reduction to one side serves


def size_bracket(epsilon: Fraction, delta: Fraction, statement: Statement, method: str) -> dict[str, Any]:
    """The sizes of a result, by the names of its fields."""
    if method == "hoeffding":
        necessary, safe_from = least_size(epsilon, delta, statement), hoeffding_size(epsilon, delta, statement)
        return {"least": necessary if necessary == safe_from else None, "safe_from": safe_from, "necessary": necessary}
    sizes = bounded_sizes(epsilon, delta, statement)
    return {
        "least": sizes.first if sizes.first == sizes.necessary else None,
        "safe_from": sizes.safe_from,
        "necessary": sizes.necessary,
        "sufficient": sizes.first if sizes.necessary < sizes.first < sizes.safe_from else None,
        "last_failure": sizes.last_failure,
    }


def are_settled(least: int | None, safe_from: int, last_failure: int | None) -> bool:
    """Whether no smaller size could take the place of either."""
    return least is not None and (least == safe_from or last_failure == safe_from - 1)


def bounded_sizes(epsilon: Fraction, delta: Fraction, statement: Statement) -> Sizes:
    necessary, start = least_size(epsilon, delta, statement), reduced_size(epsilon, delta, statement)
    zero_one_safe = safe_size(epsilon, delta, statement, necessary)
    level, work = statement.share(delta), Work()

    def proof_at(m: int) -> Proof | None:
        return prove(m, epsilon, level, statement, work) if try_to_refute(m, epsilon, delta, statement).holds else None

    # The least size has the first call on the work.
    least_proof = proof_at(necessary) if necessary < start else None
    blocks, safe_from = list[Proved](), start
    while safe_from > zero_one_safe and len(blocks) < caps.MAX_SIZE_BLOCKS:
        last = safe_from - 1
        proof = least_proof if last == necessary else proof_at(last)
        if proof is None:
            break
        blocks.append(_extended(Proved(last, last, proof), zero_one_safe, epsilon, level, statement))
        safe_from = blocks[-1].first

    first, first_proof = necessary, least_proof
    while first_proof is None and first < safe_from:
        # Failure is a sawtooth in m that rises within each tooth, so only the start of each is tried.
        following = tooth_start(Profile(first, epsilon, statement).w + 1, epsilon, statement)
        first = min(safe_from, following) if statement.sides == 2 else safe_from
        first_proof = proof_at(first) if first < safe_from else None
    last_failure = zero_one_safe - 1 if zero_one_safe > necessary else None
    return Sizes(
        necessary, first, first_proof if first < safe_from else None, safe_from, last_failure, blocks[::-1], start
    )


def _extended(block: Proved, lowest: int, epsilon: Fraction, level: Fraction, statement: Statement) -> Proved:
    """The block with as many smaller sizes, down to `lowest`, as the quick test proves at once."""
    last, found = block.last, {block.first: block}
    if block.proof.test not in ("margins", "small-margin"):
        return block

    def probe(first: int) -> Probe:
        if proof := prove_quickly(last, epsilon * first / last, level, statement):
            found[first] = Proved(first, last, proof)
        return Probe(proof is not None)

    if statement.sides == 2:
        lowest = max(lowest, tooth_start(Profile(last, epsilon, statement).w, epsilon, statement))
    return found[first_true(probe, lowest - 1, last, lowest)]
