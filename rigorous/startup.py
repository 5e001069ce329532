"""Ctrl-C while the command loads. The package is imported before `cli.main` can catch anything, so this comes first."""

import gc
import os
import signal
import sys


def _is_the_command() -> bool:
    """Whether the process is `rigorous` or `python -m rigorous`. A program that imports us keeps its own signals."""
    if sys.argv[:1] == ["-m"]:  # Python is still looking for the module, whose name comes just before its arguments
        return sys.orig_argv[-len(sys.argv) :][:1] in (["rigorous"], ["-mrigorous"])
    return bool(sys.argv) and os.path.basename(sys.argv[0]) in ("rigorous", "rigorous.exe")


def finish() -> None:
    """From here on Ctrl-C raises KeyboardInterrupt again, so that workers and unfinished files are cleared away."""
    if _guarded:
        signal.signal(signal.SIGINT, signal.default_int_handler)


loads_everything = not _is_the_command()
_guarded = not loads_everything and signal.getsignal(signal.SIGINT) is signal.default_int_handler
if not loads_everything:
    gc.set_threshold(100_000)  # loading and reading make many objects and next to no garbage
if _guarded:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the process ends in silence, and a shell reports status 130
