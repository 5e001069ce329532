"""Gaffke's limits and `compare` beside SciPy's bootstrap, in time and in width, for docs/benchmark.md."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy
from scipy.stats import bootstrap
from timing import seconds, timed

import rigorous


def resampled(values: Any) -> float:
    """The width of the percentile interval. SciPy's default, BCa, adds m means of m − 1 values, and so is slower."""
    low, high = bootstrap((values,), numpy.mean, method="percentile", batch=500, random_state=0).confidence_interval
    return float(high - low)


def one_model(values: Any) -> Any:
    return rigorous.mean_bound(values, 0.05, loss="bounded")


def two_models(first: Any, second: Any) -> Any:
    return rigorous.compare_models({"a": first, "b": second}, 0.05, loss_column=["a", "b"], loss="bounded")


def cases(m: int) -> Iterator[tuple[str, partial[Any], Any]]:
    """The work, our call, and the values whose mean is resampled."""
    rng = numpy.random.default_rng(m)
    losses = rng.beta(1, 4, m).round(6)
    nearby = (losses + rng.normal(0, 0.1, m)).clip(0, 1).round(6)
    wrong = (rng.random(m) < 0.2).astype(int)
    wrong_too = numpy.where(rng.random(m) < 0.1, 1 - wrong, wrong)
    yield "`bound`, decimals", partial(one_model, losses), losses
    yield "`compare`, 0-1", partial(two_models, wrong, wrong_too), wrong - wrong_too
    yield "`compare`, decimals", partial(two_models, losses, nearby), losses - nearby


def main() -> None:
    print("\n| work | m | time | bootstrap's time | width over bootstrap's |\n|---|---:|---:|---:|---:|")
    for m in (100, 1000, 10_000):
        for work, call, values in cases(m):
            (ours, found), (theirs, width) = timed(call, 3), timed(partial(resampled, values), 1)
            assert found.low.lower < values.mean() < found.high.upper
            ratio = float(found.high.upper - found.low.lower) / width
            print(f"| {work} | {m:,} | {seconds(ours)} | {seconds(theirs)} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
