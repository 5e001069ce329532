"""Independent tasks on several processes, or on the caller's executor."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar, Union, cast

from . import caps
from .errors import InputError
from .inputs import count, quote

if TYPE_CHECKING:  # slow to import, and most calls need none
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Progress: TypeAlias = Callable[[int, int], None]  # tasks done, tasks in all

_BATCHES = 200


class _Client(Protocol):
    def get_executor(self) -> Any: ...


Workers: TypeAlias = Union["Executor", _Client]  # the second is Dask's


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, caps.MAX_JOBS)


def check_workers(jobs: object, executor: object) -> "tuple[int, Executor | None]":
    """The number of processes, and the executor that takes their place."""
    workers = all_cores() if jobs is None else count(jobs, "jobs", 1, caps.MAX_JOBS)
    if hasattr(executor, "get_executor"):  # a Dask client's own futures are not those of the standard library
        executor = executor.get_executor()
    if executor is None or (hasattr(executor, "submit") and not isinstance(executor, type)):
        return workers, cast("Executor | None", executor)
    raise InputError(
        "executor must be a concurrent.futures.Executor or a Dask Client, not "
        f"{quote(executor)}; for a number of processes give `jobs`"
    )


def run_all(
    work: Callable[[Task], Answer],
    tasks: Sequence[Task],
    jobs: object = 1,
    executor: Workers | None = None,
    progress: Progress | None = None,
) -> list[Answer]:
    """`work` on each task, in the tasks' order. `jobs=None` uses every core."""
    workers, executor = check_workers(jobs, executor)
    workers = min(workers, len(tasks))
    report = progress or (lambda done, total: None)
    if executor is not None:
        return _gather(executor, work, tasks, report, own=False)
    if workers > 1:
        with _processes(workers) as pool:
            return _gather(pool, work, tasks, report, own=True)
    answers = []
    for task in tasks:
        answers.append(work(task))
        report(len(answers), len(tasks))
    return answers


def _run_batch(work: Callable[[Task], Answer], batch: Sequence[Task]) -> list[Answer]:
    return [work(task) for task in batch]


def _gather(
    executor: "Executor", work: Callable[[Task], Answer], tasks: Sequence[Task], report: Progress, own: bool
) -> list[Answer]:
    size = len(tasks) // _BATCHES + 1
    futures: list[Future[list[Answer]]] = []
    # `as_completed` takes the futures' locks, and Ctrl-C could leave them taken.
    finished: SimpleQueue[Future[list[Answer]]] = SimpleQueue()
    try:
        for start in range(0, len(tasks), size):
            with _interrupt_postponed() if own else nullcontext():
                futures.append(executor.submit(_run_batch, work, tasks[start : start + size]))
                futures[-1].add_done_callback(finished.put)
        done = 0
        for _ in futures:
            done += len(finished.get().result())
            report(done, len(tasks))
        return [answer for future in futures for answer in future.result()]
    finally:
        # Our own pool, once its workers are stopped, prints a traceback for each future that was cancelled first.
        for future in () if own else futures:
            future.cancel()


@contextmanager
def _interrupt_postponed() -> Iterator[None]:
    """A pool that is interrupted while it starts its workers can lose the interrupt, or never shut down."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    received: list[int] = []
    signal.signal(signal.SIGINT, lambda number, frame: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if received:
            signal.raise_signal(signal.SIGINT)


def _start_worker() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C


def _end_with_parent() -> None:
    """A parent that is terminated or killed stops nobody, so each worker watches for that."""
    from multiprocessing import parent_process

    if (parent := parent_process()) is not None:
        parent.join()
        os._exit(1)


@contextmanager
def _processes(workers: int) -> Iterator["Executor"]:
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    try:
        yield pool
    except BaseException:
        # Before Python 3.14 there is no public way to stop a task that has begun.
        for process in list(pool._processes.values()):
            process.terminate()
        raise
    finally:
        pool.shutdown()
