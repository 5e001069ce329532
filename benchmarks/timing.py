"""Measuring and showing a time."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")


def timed(work: Callable[[], Answer], runs: int = 9) -> tuple[float, Answer]:
    """The best wall time of several runs. Nothing keeps an answer from one run to the next."""
    best = math.inf
    for _ in range(runs):
        start = time.perf_counter()
        answer = work()
        best = min(best, time.perf_counter() - start)
    return best, answer


def in_turns(first: Callable[[], object], second: Callable[[], object], runs: int = 25) -> tuple[float, float]:
    """The best time of each, taken in turns so that a slow spell of the machine does not fall on one alone."""
    firsts, seconds = zip(*((timed(first, 1)[0], timed(second, 1)[0]) for _ in range(runs)), strict=True)
    return min(firsts), min(seconds)


def start(*arguments: str) -> "subprocess.Popen[bytes]":
    """A Python process that keeps its bytecode, as an installed package does."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment
    )


def seconds(value: float) -> str:
    return f"{value:.3g} s" if value >= 1 else f"{1000 * value:.3g} ms"
