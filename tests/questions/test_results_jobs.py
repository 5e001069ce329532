"""A large table is the same on several processes."""

import random

from rigorous import results_table
from rigorous.questions import ranking


def test_processes_give_the_same_table_and_count_every_step(monkeypatch):
    monkeypatch.setattr(ranking, "_MANY_CELLS", 2)
    draw, steps = random.Random(0), []
    scores = {name: [draw.randint(0, top) / 8 for _ in range(80)] for name, top in {"a": 3, "b": 7, "c": 8}.items()}
    given = {"higher_is_better": True, "loss": "bounded"}
    shared = results_table(scores, jobs=2, progress=lambda done, total: steps.append(done / total), **given)
    alone = results_table(scores, **given)
    assert shared == alone and shared.certificate() == alone.certificate()
    assert steps == sorted(steps) and steps[-1] == 1
