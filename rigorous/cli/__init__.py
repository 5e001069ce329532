"""The command line: parse, call, print."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import chain
from typing import NoReturn

import click

from .. import startup
from ..errors import InputError, UndecidedError
from ..version import __version__
from .guards import Guarded
from .options import with_flags
from .output import BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, OUT_OF_RESOURCES, PIPE_CLOSED, UNDECIDED, tell

# The modules that hold each job's commands. They are loaded in this order, as far as needed.
_JOBS = {
    "Plan a test": ("margins", "planning"),
    "Report and compare results": ("reporting", "comparing", "plot"),
    "Verify the paper, or somebody's claim": ("refereeing",),
    "Probabilities of a known law": ("probabilities",),
}


def _commands_of(modules: Iterable[str]) -> Iterator[click.Command]:
    for module in modules:
        yield from import_module(f"{__name__}.{module}").COMMANDS


class _Commands(Guarded):
    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        for command in _commands_of(chain(*_JOBS.values())):
            self.add_command(command)
            if command.name == name:
                return command
        return None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [str(command.name) for command in _commands_of(chain(*_JOBS.values()))]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """By job, and with long summaries wrapped, which click would cut short."""
        for job, modules in _JOBS.items():
            commands = _commands_of(modules)
            with formatter.section(job):
                formatter.write_dl([(str(one.name), one.get_short_help_str(sys.maxsize)) for one in commands])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="rigorous")
def rigorous() -> None:
    """Provably correct hold-out validation bounds.

    A model with true error p shows error p̂ on m test examples. Before the test, `size`, `epsilon` and `delta`
    relate m, the margin ε and the probability δ of missing it. After the test, `bound` gives limits on p.

    Numbers are exact: write 0.05, 5%, 1/20 or 5e-2, and counts as 1e6 or 10_000.
    """


if startup.loads_everything:
    for _command in _commands_of(chain(*_JOBS.values())):
        rigorous.add_command(_command)


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status. Whatever goes wrong becomes one line."""
    try:
        return rigorous.main(arguments, prog_name="rigorous", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return BAD_INPUT
    except click.ClickException as error:
        return _complain(f"error: {error.format_message()}", BAD_INPUT)
    except InputError as error:
        return _complain(f"error: {with_flags(str(error))}", BAD_INPUT)
    except UndecidedError as error:
        return _complain(f"undecided: {with_flags(str(error))}", UNDECIDED)
    except (click.Abort, KeyboardInterrupt):
        return _complain("interrupted", INTERRUPTED)
    except SystemExit:  # click's answer to a closed pipe is status 1, which here would mean "refuted"
        return PIPE_CLOSED
    except (MemoryError, OSError) as error:
        if isinstance(error, MemoryError) or error.errno == errno.ENOMEM:
            return _complain("stopped: there is not enough memory", OUT_OF_RESOURCES)
        return _complain(f"error: {error}", BAD_INPUT)
    except Exception as error:
        from concurrent.futures import BrokenExecutor  # slow to import

        if isinstance(error, BrokenExecutor):
            message = "stopped: a worker was killed, perhaps for lack of memory; try fewer --jobs"
            return _complain(message, OUT_OF_RESOURCES)
        return _complain(f"internal error, please report it: {error!r}", INTERNAL_ERROR)


def _complain(message: str, status: int) -> int:
    tell(message)
    return status


class _Messages(io.TextIOWrapper):
    """Standard error. A message that cannot be written is lost, and changes neither the result nor the status."""

    def write(self, text: str, /) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def main() -> NoReturn:
    # UTF-8 gives ε and δ, whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.stderr is None or isinstance(sys.stderr, io.TextIOWrapper):
        buffer = sys.stderr.buffer if sys.stderr else open(os.devnull, "wb")  # noqa: SIM115 (open until the end)
        sys.stderr = _Messages(buffer, encoding="utf-8", errors="backslashreplace", line_buffering=True)
    startup.finish()
    sys.exit(run())
