"""Time rigorous beside SciPy, pandas and itself, check that the answers agree, and print docs/benchmark.md's ratios."""

import math
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import bootstrap
import numpy
import pandas
import peer
import samples
from scipy.stats import binomtest
from timing import in_turns, seconds, start, timed

import rigorous
from rigorous.paper import published

Row = tuple[str, float, float]  # the work, its time, and the time that it is set against


def power_of_ten(m: int) -> str:
    return f"1e{len(str(m)) - 1}"


def one_delta() -> Iterator[Row]:
    ours, theirs = partial(rigorous.least_delta, 10**6, "0.001"), partial(peer.delta, 10**6, 0.001, 2)
    assert math.isclose(ours().delta.upper, theirs(), rel_tol=1e-9)
    yield "δ at m = 10⁶, ε = 0.001, against SciPy's scan", timed(ours, 25)[0], timed(theirs, 3)[0]


def the_paper() -> Iterator[Row]:
    def tables(jobs: int) -> list[int | None]:
        return [cell.least for sides in (1, 2) for cell in rigorous.size_table(sides=sides, jobs=jobs).cells]

    cells = list(product((1, 2), published.EPSILONS, published.DELTAS))
    theirs, bisected = timed(lambda: [peer.size(float(e), float(d), sides) for sides, e, d in cells], 1)
    sizes = tables(1)
    assert sizes == tables(2) == [m for row in published.TABLE_1 + published.TABLE_2 for m in row]
    assert sizes[:400] == bisected[:400]  # bisection is sound with one side
    wrong = sum(m != other for m, other in zip(sizes, bisected, strict=True))
    one, two = in_turns(partial(tables, 1), partial(tables, 2), 4)
    yield f"`least` for the 800 cells, against SciPy's bisection, which gets {wrong} wrong", one, theirs
    yield "the same on two processes, against one", two, one
    verify = timed(partial(_python, "-m", "rigorous", "verify", "--jobs", "1"), 1)[0]
    yield "a whole `verify --jobs 1` process, against that bisection", verify, theirs


def scaling() -> Iterator[Row]:
    delta, size, coverage = rigorous.least_delta, rigorous.sample_size, rigorous.worst_coverage
    yield "δ at (10¹², 1e-6), against (10⁴, 0.01)", *in_turns(partial(delta, 1e12, 1e-6), partial(delta, 1e4, 0.01))
    yield "`size` at ε = 1e-4, against 0.01", *in_turns(partial(size, 1e-4, 0.05), partial(size, 0.01, 0.05))
    for sides, m in product((1, 2), (10**4, 10**12)):
        pair = partial(rigorous.least_epsilon, m, 0.05, sides=sides), partial(delta, m, m**-0.5, sides=sides)
        yield f"`epsilon` against `delta`, m = {power_of_ten(m)}, `--sides {sides}`", *in_turns(*pair)
    exact, wilson = partial(coverage, 1e4, "clopper-pearson", 0.05), partial(coverage, 1e4, "wilson", 0.05)
    yield "`coverage` of `clopper-pearson` against `wilson`, m = 1e4", *in_turns(exact, wilson, 1)


def bounds_from_counts() -> Iterator[Row]:
    def interval(k: int, m: int) -> tuple[float, float]:
        return tuple(binomtest(k, m).proportion_ci())

    for k, m in ((312, 10**4), (3 * 10**8, 10**9)):
        ours, theirs = partial(rigorous.error_bound, errors=k, m=m, delta=0.05), partial(interval, k, m)
        bound, (low, high) = ours(), theirs()
        assert math.isclose(bound.low.lower, low, rel_tol=1e-8) and math.isclose(bound.high.upper, high, rel_tol=1e-8)
        yield f"`bound`, {k:,} errors in {power_of_ten(m)}, against `binomtest`", *in_turns(ours, theirs)


def reading() -> Iterator[Row]:
    kinds = {"0-1 values with ids": "id,wrong", "six-digit decimals": "brier", "such decimals with ids": "id,brier"}
    with tempfile.TemporaryDirectory() as folder:
        for name, header in kinds.items():
            path, column = samples.results(Path(folder, "results.csv"), 10**6, header), header.split(",")[-1]
            # Hoeffding's limit takes no time of its own.
            ours = partial(rigorous.mean_bound, path, 0.05, loss_column=column, loss="bounded", method="hoeffding")
            assert math.isclose(ours().mean.lower, pandas.read_csv(path)[column].mean())
            times = in_turns(ours, partial(pandas.read_csv, path), 3)
            yield f"a million rows of {name}, against `pandas.read_csv`", *times


def graded_scores() -> Iterator[Row]:
    named = "--score-column", "score", "--model-column", "model", "--group-by", "task"
    with tempfile.TemporaryDirectory() as folder:
        right, tries = (str(samples.models(Path(folder, f"{n}.csv"), 14_000, n)) for n in (1, 8))
        results = partial(_python, "-m", "rigorous", "results", *named)
        times = in_turns(partial(results, tries, "--loss", "bounded"), partial(results, right), 2)
    yield "`results` on shares of eight tries, against the same table of 0-1 results", *times

    values = numpy.random.default_rng(100).beta(1, 4, 100).round(6)
    times = in_turns(partial(bootstrap.one_model, values), partial(bootstrap.resampled, values))
    yield "Gaffke's limits on 100 decimals, against SciPy's bootstrap", *times


def start_up() -> Iterator[Row]:
    ours = partial(_python, "-m", "rigorous", "size", "--epsilon", "0.01", "--delta", "0.05")
    theirs = partial(_python, "-c", "import flint, click")
    yield 'a whole `rigorous size` process, against `python -c "import flint, click"`', *in_turns(ours, theirs, 15)


def _python(*arguments: str) -> None:
    assert start(*arguments).wait() == 0, arguments


def main() -> None:
    print("| work | time | against | ratio |\n|---|---:|---:|---:|")
    for group in (start_up, graded_scores, one_delta, the_paper, scaling, bounds_from_counts, reading):
        for work, ours, theirs in group():
            ratio = f"{theirs / ours:.3g}× faster" if ours < theirs else f"{ours / theirs:.2g}× the time"
            print(f"| {work} | {seconds(ours)} | {seconds(theirs)} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
