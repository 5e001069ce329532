"""What every command refuses before it starts: an option given twice, and an output that would destroy something."""

import os
from collections import Counter
from typing import Any

import click

from ..files import check_writable

_INPUTS = ("file", "files", "rule", "law")  # the parameters that can name a file to read
_OUTPUTS = ("output", "certificate", "keep")
_STDIN, _STDOUT = 0, 1


class Guarded(click.Group):
    """A group that looks over the arguments of its commands."""

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None and not isinstance(command, click.Group):
            given, _, order = command.make_parser(click.Context(command, ctx)).parse_args(list(rest))
            for option, times in Counter(order).items():
                if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                    raise click.UsageError(f"{option.opts[0]} is given {times} times; give it once")
            _check_outputs(given)
        return name, command, rest


def _check_outputs(given: dict[str, Any]) -> None:
    taken: dict[str | int, str] = {_STDIN: "the input, which is on standard input"}
    for paths in map(given.get, _INPUTS):
        for path in paths if isinstance(paths, list | tuple) else [paths]:
            if isinstance(path, str) and os.path.isfile(path):
                taken[path] = f"the input, {path}"
    if given.get("output", "-") == "-":
        taken[_STDOUT] = "the file that takes standard output"
    for name in _OUTPUTS:
        if (path := given.get(name, "-")) != "-":
            if name != "keep":  # a folder, which must be new or empty
                check_writable(path)
            for other, what in taken.items():
                if _same_file(path, other):
                    raise click.UsageError(f"--{name} would replace {what}")
            taken[path] = f"the same file as --{name}"


def _same_file(path: str, other: str | int) -> bool:
    """Through links too. A terminal or a pipe loses nothing by being named twice."""
    try:
        return os.path.samefile(path, other) and os.path.isfile(path)
    except OSError:  # one of them does not exist yet
        return isinstance(other, str) and os.path.realpath(path) == os.path.realpath(other)
