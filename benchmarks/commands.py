"""Time and memory of whole commands, each at a usual size and at larger ones, for docs/benchmark.md."""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import samples
from timing import seconds, start

# A command in which N stands for each of the sizes after it.
Command = tuple[str, ...]

_LONG = "--score-column score --model-column model --group-by task"
_SIZES = " ".join(f"--m {name}=1000" for name in samples.BENCHMARKS)

COMMANDS: tuple[Command, ...] = (
    ("size --epsilon N --delta 1e-300", "0.01", "1e-6"),
    ("size --epsilon N --error-range 0 0.1", "0.01", "1e-6"),
    ("size --epsilon N --loss bounded", "0.01", "0.003", "0.001"),
    ("table --kind limits --m 100:N:100 --errors 0:9:1", "2000", "20000"),
    ("table --kind plans --max-error 0.1%:10%:N --errors 0:5:1 --confidence 90%,95%,99%", "1%", "0.1%"),
    ("demonstrate --max-error N --good-error 1e-4 --power 0.9", "2e-4", "1.1e-4"),
    ("demonstrate --max-error 1% --good-error 0.5% --power 0.9 --population N", "1e4", "1e9"),
    ("power --disagreement 10% --difference N --power 0.8", "0.009", "0.0009"),
    ("bound --errors 312 --m N --anytime", "1e4", "1e9"),
    ("bound --errors 312 --m 1e4 --population N", "1e5", "1e9"),
    ("bound rows-N.csv --loss-column wrong", "1e5", "1e6"),
    ("bound rows-N.csv --loss-column brier --loss bounded", "1e5", "1e6"),
    ("compare --m N --only-a-wrong 500 --only-b-wrong 600", "1e4", "1e9"),
    ("compare rows-N.csv --loss-column wrong --loss-column wrong_too", "1e5", "1e6"),
    ("compare rows-N.csv --loss-column brier --loss-column brier_too --loss bounded", "1e5", "1e6"),
    (f"results right-N.csv {_LONG}", "1400", "14000"),
    (f"results right-N.csv {_LONG} --certificate table.json", "1400", "14000"),
    (f"referee paper-N.md {_SIZES}", "10", "100"),
    ("coverage --m N --rule clopper-pearson --delta 0.05", "1e3", "1e4"),
    ("fourier --lambda 1/100 --terms N", "2000", "20000"),
    ("mean-tail --law uniform --m N --epsilon 0.001", "10", "1e6"),
)

# Coq checks the first size of each.
CLAIMS: tuple[Command, ...] = (
    ("size --epsilon N", "0.01", "0.001"),
    ("epsilon --m N", "1e4", "1e5"),
    ("bound --errors N --m 1e7", "1e5", "1e6"),
    ("bound rows-N.csv --loss-column brier --loss bounded", "200", "2000"),
    ("compare --m N --only-a-wrong 500 --only-b-wrong 600", "1e4", "1e9"),
)


def measured(*words: str) -> str:
    """The wall time of one process, and the peak memory of the largest among it and its children."""
    began = time.perf_counter()
    process = start("-m", "rigorous", *words)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode > (1 if words[0] == "referee" else 0) or process.returncode < 0:
        return f"FAILED with status {process.returncode}"
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{seconds(time.perf_counter() - began)}, {megabytes:.0f} MB"


def at_size(command: str, size: str) -> list[str]:
    """The command's words, once the file that it reads is written."""
    words = command.replace("N", size).split()
    if (path := Path(words[1])).suffix and not path.exists():
        if path.name.startswith("rows"):
            samples.results(path, int(float(size)))
        elif path.name.startswith("right"):
            samples.models(path, int(size), groups=int(size) // 1400)
        else:
            samples.paper(path, int(size))
    return words


def print_commands() -> None:
    print("\n| `rigorous …` | N: time, memory |\n|---|---|")
    for command, *sizes in COMMANDS:
        figures = "; ".join(f"**{size}**: {measured(*at_size(command, size))}" for size in sizes)
        print(f"| `{command.replace(_LONG, '…').replace(_SIZES, '…')}` | {figures} |", flush=True)


def print_checks() -> None:
    has_coq = shutil.which("coqc") is not None and start("-m", "rigorous.coq").wait() == 0  # builds the library
    print("\n| claim | `check` | `check --coq` |\n|---|---:|---:|")
    for command, *sizes in CLAIMS:
        for size in sizes:
            measured(*at_size(command, size), "--certificate", "claim.json")
            in_coq = measured("check", "--coq", "claim.json") if has_coq and size == sizes[0] else ""
            print(f"| `{command.replace('N', size)}` | {measured('check', 'claim.json')} | {in_coq} |", flush=True)


def main() -> None:
    home = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print_commands()
        print_checks()
        os.chdir(home)


if __name__ == "__main__":
    main()
