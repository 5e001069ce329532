"""Each metric's width beside the usual approximation's, and its time beyond reading, for docs/benchmark.md."""

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy
from scipy.stats import norm, rankdata
from timing import seconds

import rigorous
from rigorous.questions.reading import Request

Z = norm.ppf(0.975)
RESAMPLES, CLASSES, TRIES = 2000, 5, 8
MMLU = """
100 135 152 100 265 144 100 100 100 173 102 100 235 114 145 378 126 100 310 203 100 165 198 193 390 270 238
151 545 216 204 237 223 131 121 108 163 112 103 234 100 783 346 895 306 311 324 282 1534 272 612 110 245 201 100
166 171
"""


class Case(NamedTuple):
    name: str
    data: dict[str, Any]
    options: dict[str, Any]
    peer: str
    observed: Callable[[], float]
    width: Callable[[], float]


def resampled(name: str, data: dict[str, Any], statistic: Callable[..., Any], **options: Any) -> Case:
    """Against the percentile bootstrap. `statistic` takes the columns of `data`."""
    columns = [numpy.asarray(column) for column in data.values()]

    def width() -> float:
        rng, m = numpy.random.default_rng(0), len(columns[0])
        draws = (rng.integers(m, size=m) for _ in range(RESAMPLES))
        low, high = numpy.quantile([statistic(*(own[rows] for own in columns)) for rows in draws], [0.025, 0.975])
        return float(high - low)

    return Case(f"`{name}`", data, {"metric": name, **options}, "bootstrap", lambda: statistic(*columns), width)


def f1(truth: Any, guess: Any) -> Any:
    return 2 * (truth & guess).sum() / (truth.sum() + guess.sum())


def from_labels(m: int, rng: Any) -> Iterator[Case]:
    named: dict[str, Any] = {"truth": "y", "prediction": "guess"}
    truth = (rng.random(m) < 0.3).astype(int)
    two = {"y": truth, "guess": numpy.where(rng.random(m) < 0.15, 1 - truth, truth)}
    yield resampled("accuracy", two, lambda y, guess: (y == guess).mean(), **named)
    yield resampled("precision", two, lambda y, guess: y[guess == 1].mean(), **named)
    yield resampled("recall", two, lambda y, guess: guess[y == 1].mean(), **named)
    yield resampled("f1", two, f1, **named)

    truth, labels = rng.choice(CLASSES, m, p=[0.4, 0.25, 0.15, 0.1, 0.1]), range(CLASSES)
    many = {"y": truth, "guess": numpy.where(rng.random(m) < 0.25, rng.integers(CLASSES, size=m), truth)}
    yield resampled("macro-f1", many, lambda y, guess: numpy.mean([f1(y == c, guess == c) for c in labels]), **named)
    yield resampled(
        "balanced-accuracy", many, lambda y, guess: numpy.mean([(guess[y == c] == c).mean() for c in labels]), **named
    )


def auc(m: int, rng: Any) -> Case:
    truth = rng.random(m) < 0.3
    scores = (rng.normal(size=m) + 1.5 * truth).round(6)

    def places(own: Any) -> Any:
        """The share of the other class that each example is above."""
        return (rankdata(scores)[own] - rankdata(scores[own])) / (~own).sum()

    def width() -> float:
        return float(2 * Z * sum(places(own).var(ddof=1) / own.sum() for own in (truth, ~truth)) ** 0.5)

    options = {"metric": "auc", "truth": "y", "prediction": "score"}
    return Case("`auc`", {"y": truth * 1, "score": scores}, options, "DeLong's", lambda: places(truth).mean(), width)


def from_reals(m: int, rng: Any) -> Iterator[Case]:
    named: dict[str, Any] = {"truth": "y", "prediction": "guess"}
    truth = rng.beta(2, 2, m).round(6)
    data = {"y": truth, "guess": (truth + rng.normal(0, 0.15, m)).clip(0, 1).round(6)}
    yield resampled("mae", data, lambda y, guess: abs(y - guess).mean(), range=(0, 1), **named)
    yield resampled("rmse", data, lambda y, guess: ((y - guess) ** 2).mean() ** 0.5, range=(0, 1), **named)
    yield resampled("median", data, lambda y, guess: numpy.median(abs(y - guess)), **named)


def from_tries(m: int, rng: Any) -> Iterator[Case]:
    def both(count: Any) -> Any:
        return (count * (count - 1)).mean() / (TRIES * (TRIES - 1))

    right = rng.binomial(TRIES, rng.beta(1, 1, m))
    lists = [[1] * count + [0] * (TRIES - count) for count in range(TRIES + 1)]
    for name, statistic in ("pass@2", lambda count: 1 - both(TRIES - count)), ("pass^2", both):
        case = resampled(name, {"right": right}, statistic, score_column="right")
        yield case._replace(data={"right": [lists[count] for count in right]})


def clusters(m: int, rng: Any) -> Case:
    passage = numpy.repeat(numpy.arange(m), rng.integers(1, 10, m))[:m]
    right = (rng.random(m) < rng.beta(3, 1, m)[passage]).astype(int)

    def width() -> float:
        residuals = numpy.bincount(passage, right - right.mean())
        return float(2 * Z * (len(residuals) * residuals.var(ddof=1)) ** 0.5 / m)

    data, options = {"passage": passage, "right": right}, {"score_column": "right", "cluster_column": "passage"}
    return Case("accuracy in clusters of 1 to 9", data, options, "clustered normal", right.mean, width)


def average(name: str, sizes: Any, rng: Any) -> Case:
    task = numpy.repeat(numpy.arange(len(sizes)), sizes)
    right = (rng.random(len(task)) < rng.uniform(0.4, 0.9, len(sizes))[task]).astype(int)
    means = numpy.bincount(task, right) / sizes
    width = float(2 * Z * (means * (1 - means) / (sizes - 1)).sum() ** 0.5 / len(sizes))
    options = {"score_column": "right", "group_by": "task", "average": True}
    return Case(name, {"task": task, "right": right}, options, "normal", means.mean, lambda: width)


def cases(m: int) -> Iterator[Case]:
    rng = numpy.random.default_rng(m)
    yield from from_labels(m, rng)
    yield auc(m, rng)
    yield from from_reals(m, rng)
    yield from from_tries(m, rng)
    yield clusters(m, rng)
    yield average("average of four groups", numpy.array([1, 2, 3, 4]) * m // 10, rng)


def run(case: Case) -> tuple[float, float]:
    """Our width, and the time from the end of the reading."""
    read, ends = Request.scores, []

    def timed_read(*given: Any) -> Any:
        scores = read(*given)
        ends.append(time.perf_counter())
        return scores

    with patch.object(Request, "scores", timed_read):
        found = rigorous.mean_bound(case.data, **case.options)
    beyond = time.perf_counter() - ends[-1]
    assert abs(float(found.mean.lower) - case.observed()) < 1e-9, case.name
    return float(found.high.upper - found.low.lower), beyond


def main(largest: int = 10**6) -> None:
    print("\n| metric | against | width at 10³ | at 10⁴ | time at 10⁴ | at 10⁶ |\n|---|---|---:|---:|---:|---:|")
    for small, usual, large in zip(cases(10**3), cases(10**4), cases(largest), strict=True):
        (width, short), long = run(usual), run(large)[1]
        widths = f"{run(small)[0] / small.width():.2f} | {width / usual.width():.2f}"
        print(f"| {usual.name} | {usual.peer} | {widths} | {seconds(short)} | {seconds(long)} |", flush=True)
    sizes = numpy.array(MMLU.split(), int)
    case = average(
        f"average at MMLU's sizes: {len(sizes)} groups, m = {sizes.sum():,}", sizes, numpy.random.default_rng(0)
    )
    width, short = run(case)
    print(f"| {case.name} | {case.peer} | | {width / case.width():.2f} | {seconds(short)} | |", flush=True)


if __name__ == "__main__":
    main()
