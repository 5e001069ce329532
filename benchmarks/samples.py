"""Seeded files of results. Rows are written one by one, so that the benchmark's own memory stays small."""

import random
from pathlib import Path

MODELS, GROUPS = 30, 57
BENCHMARKS = "ABCDEFGH"


def results(path: Path, rows: int, header: str = "id,wrong,wrong_too,brier,brier_too") -> Path:
    """Some of: an id, two models' 0-1 losses, and their losses as six-digit decimals."""
    draw, names = random.Random(0).random, header.split(",")

    def cell(name: str, row: int) -> str:
        return str(row) if name == "id" else f"{draw() < 0.1:d}" if name.startswith("wrong") else f"{draw():.6f}"

    with path.open("w") as file:
        file.write(f"{header}\n")
        file.writelines(",".join(cell(name, row) for name in names) + "\n" for row in range(rows))
    return path


def models(path: Path, examples: int, tries: int = 1, groups: int = GROUPS) -> Path:
    """A long table of each model's share of right answers in some tries, in groups of unequal size."""
    draw = random.Random(0).random
    with path.open("w") as file:
        file.write("id,task,model,score\n")
        for model in range(MODELS):
            for example in range(examples):
                score = sum(draw() < 0.45 + model / 100 for _ in range(tries)) / tries
                file.write(f"{example},{int(groups * (example / examples) ** 1.5)},{model},{score:g}\n")
    return path


def paper(path: Path, models: int) -> Path:
    """A printed table of accuracies on the benchmarks A to H, of 1000 examples each."""
    draw = random.Random(0).randint
    rows = [f"| Model {n} | {' | '.join(str(draw(500, 900) / 10) for _ in BENCHMARKS)} |" for n in range(models)]
    path.write_text("\n".join([f"| Model | {' | '.join(BENCHMARKS)} |", "|---" * (len(BENCHMARKS) + 1) + "|", *rows]))
    return path
