"""Every claim, in the order of the paper and then the post, and the run that judges them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..arithmetic.precision import working_precision
from ..errors import UndecidedError
from ..parallel import Progress, Workers, run_all
from . import post, section3, section4, section5, tables
from .evidence import BITS
from .verdicts import Checked, Claim, Evidence, Finding, judge, judge_with_coq


class _Row(NamedTuple):
    subject: str
    source: Callable[[], Finding] | int  # what gathers the evidence; a table has its number of sides instead
    fault: str | None = None  # shown once the evidence proves the claim false. It has no say in a verdict.


CLAIMS = {
    "introduction": _Row("the form of the bounds", tables.introduction, "read ≤ ε for < ε"),
    "lemma-3.1": _Row("failure is a binomial tail", section3.lemma_3_1),
    "lemma-3.2": _Row("each tail is monotone", section3.lemma_3_2),
    "theorem-3.1": _Row("least δ, one side", section3.theorem_3_1),
    "table-1": _Row("least m, one side", 1),
    "lemma-3.3": _Row("two tails are convex", section3.lemma_3_3),
    "lemma-3.4": _Row("the worst case is at an end", section3.lemma_3_4),
    "theorem-3.2": _Row("least δ, two sides", section3.theorem_3_2),
    "remark-3.1": _Row("the condition is met", section3.remark_3_1),
    "table-2": _Row("least m, two sides", 2),
    "lemma-4.1": _Row("ε at one p, one side", section4.lemma_4_1),
    "lemma-4.2": _Row("the cutoff rises with p", section4.lemma_4_2),
    "theorem-4.1": _Row("least ε, one side, > ε", section4.theorem_4_1),
    "theorem-4.2": _Row("least ε, one side, ≥ ε", section4.theorem_4_2, "the lower bound is too large, by up to 1/m"),
    "lemma-4.3": _Row("ε at one p, two sides", section4.lemma_4_3),
    "remark-after-lemma-4.3": _Row(
        "where ε peaks", section4.remark_after_lemma_4_3, "false, but no proof depends on it"
    ),
    "lemma-4.4": _Row("ε on an interval of p", section4.lemma_4_4),
    "theorem-4.3": _Row("least ε, two sides, > ε", section4.theorem_4_3),
    "theorem-4.4": _Row("least ε, two sides, ≥ ε", section4.theorem_4_4, "the lower bound is too large, by up to 1/m"),
    "f-lambda": _Row("the trapezoid wave", section5.f_lambda, "a sign is wrong in the first piece"),
    "fourier-coefficients": _Row("the coefficients a and b", section5.coefficients),
    "remark-5.1": _Row("why not the square wave", section5.remark_5_1, "it names α_N where β_N is meant"),
    "theorem-5.1": _Row(
        "the tail of one law's mean", section5.theorem_5_1, "the last terms must be about the sample mean"
    ),
    "lemma-5.1": _Row("rounding the values", section5.lemma_5_1, "it needs half-open cells, and ≤ for <"),
    "lemma-5.2": _Row("rounding the weights", section5.lemma_5_2, "it needs ≤ for <"),
    "theorem-5.2": _Row("least δ, bounded loss", section5.theorem_5_2, "it needs a supremum, and weak inequalities"),
    "post-empirical-risk": _Row("the empirical risk", post.empirical_risk, "a factor 1/N is missing"),
    "post-bound": _Row("the learning bound", post.bound),
    "post-confidence": _Row("how often the bound holds", post.confidence, 'it should say "at least"'),
    "post-example": _Row("a million models", post.example, "its number is not what its formula gives"),
}


def tasks_of(ids: Sequence[str]) -> list[tuple[str, tables.PrintedSize | None]]:
    """Each cell of a table is a task of its own."""
    tasks: list[tuple[str, tables.PrintedSize | None]] = []
    for id in ids:
        source = CLAIMS[id].source
        tasks += [(id, entry) for entry in tables.entries(source)] if isinstance(source, int) else [(id, None)]
    # Whole claims take the longest, so they start first.
    return sorted(tasks, key=lambda task: task[1] is not None)


def verify(
    ids: Sequence[str], jobs: object, executor: Workers | None, progress: Progress | None, coq: Mapping[str, Checked]
) -> tuple[Claim, ...]:
    """Judge these claims, on the evidence that is gathered here and on what Coq has said of any."""
    tasks = tasks_of(ids)
    answers: dict[str, list[Any]] = {id: [] for id in ids}
    for (id, _), answer in zip(tasks, run_all(_work, tasks, jobs, executor, progress), strict=True):
        answers[id].append(answer)

    claims = []
    for id, found in answers.items():
        subject, source, fault = CLAIMS[id]
        finding = tables.table(found) if isinstance(source, int) else found[0]
        claim = judge_with_coq(id, subject, finding, coq[id]) if id in coq else judge(id, subject, finding)
        claims.append(replace(claim, fault=fault) if claim.verdict in ("corrected", "refuted") else claim)
    return tuple(claims)


def _work(task: tuple[str, tables.PrintedSize | None]) -> Finding | tables.Computed:
    id, entry = task
    if entry is not None:
        return tables.compute(entry)
    gather = CLAIMS[id].source
    assert not isinstance(gather, int)
    try:
        with working_precision(BITS):
            return gather()
    except UndecidedError as error:
        return Finding(evidence=[Evidence("printed", "certified", str(error), None)])
