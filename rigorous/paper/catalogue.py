"""Every claim, in the order of the paper and then the post, and the run that judges them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..errors import UndecidedError
from ..parallel import Progress, Workers, run_all
from . import post, section3, section4, section5, tables
from .verdicts import Checked, Claim, Evidence, Finding, judge, judge_with_coq

# Each claim's subject, and what gathers its evidence. A table has its number of sides instead.
CLAIMS: dict[str, tuple[str, Callable[[], Finding] | int]] = {
    "introduction": ("the form of the bounds", tables.introduction),
    "lemma-3.1": ("failure is a binomial tail", section3.lemma_3_1),
    "lemma-3.2": ("each tail is monotone", section3.lemma_3_2),
    "theorem-3.1": ("least δ, one side", section3.theorem_3_1),
    "table-1": ("least m, one side", 1),
    "lemma-3.3": ("two tails are convex", section3.lemma_3_3),
    "lemma-3.4": ("the worst case is at an end", section3.lemma_3_4),
    "theorem-3.2": ("least δ, two sides", section3.theorem_3_2),
    "remark-3.1": ("the condition is met", section3.remark_3_1),
    "table-2": ("least m, two sides", 2),
    "lemma-4.1": ("ε at one p, one side", section4.lemma_4_1),
    "lemma-4.2": ("the cutoff rises with p", section4.lemma_4_2),
    "theorem-4.1": ("least ε, one side, > ε", section4.theorem_4_1),
    "theorem-4.2": ("least ε, one side, ≥ ε", section4.theorem_4_2),
    "lemma-4.3": ("ε at one p, two sides", section4.lemma_4_3),
    "remark-after-lemma-4.3": ("where ε peaks", section4.remark_after_lemma_4_3),
    "lemma-4.4": ("ε on an interval of p", section4.lemma_4_4),
    "theorem-4.3": ("least ε, two sides, > ε", section4.theorem_4_3),
    "theorem-4.4": ("least ε, two sides, ≥ ε", section4.theorem_4_4),
    "f-lambda": ("the trapezoid wave", section5.f_lambda),
    "fourier-coefficients": ("the coefficients a and b", section5.coefficients),
    "remark-5.1": ("why not the square wave", section5.remark_5_1),
    "theorem-5.1": ("the tail of one law's mean", section5.theorem_5_1),
    "lemma-5.1": ("rounding the values", section5.lemma_5_1),
    "lemma-5.2": ("rounding the weights", section5.lemma_5_2),
    "theorem-5.2": ("least δ, bounded loss", section5.theorem_5_2),
    "post-empirical-risk": ("the empirical risk", post.empirical_risk),
    "post-bound": ("the learning bound", post.bound),
    "post-confidence": ("how often the bound holds", post.confidence),
    "post-example": ("a million models", post.example),
}

# Words for a claim that the evidence has shown to be false. They have no say in a verdict.
_FAULTS = {
    "introduction": "read ≤ ε for < ε",
    "theorem-4.2": "the lower bound is too large, by up to 1/m",
    "remark-after-lemma-4.3": "false, but no proof depends on it",
    "theorem-4.4": "the lower bound is too large, by up to 1/m",
    "f-lambda": "a sign is wrong in the first piece",
    "remark-5.1": "it names α_N where β_N is meant",
    "theorem-5.1": "the last terms must be about the sample mean",
    "lemma-5.1": "it needs half-open cells, and ≤ for <",
    "lemma-5.2": "it needs ≤ for <",
    "theorem-5.2": "it needs a supremum, and weak inequalities",
    "post-empirical-risk": "a factor 1/N is missing",
    "post-confidence": 'it should say "at least"',
    "post-example": "its number is not what its formula gives",
}


def tasks_of(ids: Sequence[str]) -> list[tuple[str, tables.PrintedSize | None]]:
    """Each cell of a table is a task of its own."""
    tasks: list[tuple[str, tables.PrintedSize | None]] = []
    for id in ids:
        source = CLAIMS[id][1]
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
        subject, source = CLAIMS[id]
        finding = tables.table(found) if isinstance(source, int) else found[0]
        claim = judge_with_coq(id, subject, finding, coq[id]) if id in coq else judge(id, subject, finding)
        claims.append(replace(claim, fault=_FAULTS.get(id)) if claim.verdict in ("corrected", "refuted") else claim)
    return tuple(claims)


def _work(task: tuple[str, tables.PrintedSize | None]) -> Finding | tables.Computed:
    id, entry = task
    if entry is not None:
        return tables.compute(entry)
    gather = CLAIMS[id][1]
    assert not isinstance(gather, int)
    try:
        return gather()
    except UndecidedError as error:
        return Finding(evidence=[Evidence("printed", "certified", str(error), None)])
