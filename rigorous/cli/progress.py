"""What a terminal shows while a command works: a bar where the steps can be counted, and otherwise the seconds."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import click

from ..parallel import Progress

_QUIET_SECONDS = 2
_line_is_taken = threading.Event()  # by a bar, or by the user who pastes


@contextmanager
def clock() -> Iterator[None]:
    """Count the seconds of long work on standard error, and wipe them at the end."""

    def count() -> None:
        start, text = time.monotonic(), ""
        # Unbuffered, so that a worker that is forked meanwhile inherits no lock.
        with suppress(OSError):
            while not finished.wait(1 if text else _QUIET_SECONDS):
                if not _line_is_taken.is_set():
                    text = f"working, {time.monotonic() - start:.0f} s"
                    os.write(sys.stderr.fileno(), f"{text}\r".encode())
            if text:
                os.write(sys.stderr.fileno(), b" " * len(text) + b"\r")

    finished, thread = threading.Event(), threading.Thread(target=count, daemon=True)
    with ExitStack() as stack:
        if sys.stderr.isatty():
            thread.start()
            stack.callback(thread.join)
            stack.callback(finished.set)
        yield


def ask_to_paste(source: str, what: str) -> None:
    """Say why the command waits, if it is about to read a terminal."""
    if source == "-" and sys.stdin is not None and sys.stdin.isatty():
        _line_is_taken.set()
        click.echo(f"Paste {what}, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A callback that draws a bar on standard error, if that is a terminal."""
    bars: list[Any] = []
    with ExitStack() as stack:

        def advance(done: int, total: int) -> None:
            if not bars:
                _line_is_taken.set()
                stack.callback(_line_is_taken.clear)
                bars.append(stack.enter_context(click.progressbar(length=total, label=label, file=sys.stderr)))
            if not bars[0].finished:
                bars[0].update(done - bars[0].pos)
            if done >= total:
                stack.close()  # the clock may have the next line

        yield advance if sys.stderr.isatty() else None


@contextmanager
def reading(files: Sequence[str], label: str = "reading") -> Iterator[Progress | None]:
    """For a command that reads files of results: a bar, once the reading has taken a second."""
    for file in files:
        ask_to_paste(file, "the results")
    start = time.monotonic()
    with progress_bar(label) as bar:
        yield bar and (lambda done, total: bar(done, total) if time.monotonic() > start + 1 else None)
