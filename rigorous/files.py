"""Writing a file whole or not at all, and never over somebody's data."""

import os
import re
import shutil
from pathlib import Path

from .errors import InputError

_HEAD = 2**20  # bytes of an existing file that are looked at
_OPENING = 15  # letters, which two reports of one command and format share
_REPORT = re.compile(
    rb"""
    \A(%\ rigorous|%PDF|\x89PNG|<\?xml[^>]*>\s*<!DOCTYPE\ svg)               # LaTeX, or a figure
    | \A\{\n\ \ "(valid":\ (true|false)|(?s:.*?)"(delta|lower)":\ "[0-9])    # JSON
    | \Aepsilon(\ \\\ delta|,delta,(claimed|necessary|least,safe_from))      # CSV of sizes
    | \A[a-z_,]*(observed|method|,m),low,high                                # CSV of limits
    | ^Assumes\ .*(i\.i\.d\.|fixed\ in\ advance) | \Avalid:\  | \[rigorous:  # text and Markdown
    | \A[A-Za-z ]*\s*\Z                                                      # nothing, or a few words
    """,
    re.VERBOSE | re.MULTILINE,
)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a hopeless destination before the work is done, not after."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"cannot write {target}: it is a folder")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {target}: there is no folder {target.parent}")


def check_replaceable(path: str | os.PathLike[str], report: str = "") -> None:
    """Refuse a file that may hold data: one that neither is a report of ours, nor opens as the new report does."""
    if _is_stream(Path(path)) or not Path(path).exists():
        return
    with Path(path).open("rb") as file:
        old = file.read(_HEAD)
    opening, new_opening = (re.sub(rb"[^a-zA-Z]", b"", text)[:_OPENING] for text in (old, report.encode()))
    if not (_REPORT.search(old) or (opening and opening == new_opening)):
        raise InputError(
            f"will not replace {path}, which may hold results and is no earlier report; name a new file, or delete it"
        )


def write_report(path: str | os.PathLike[str], report: str) -> None:
    check_replaceable(path, report)
    write_atomically(path, report)


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file in one step, so that an error or Ctrl-C leaves the old one as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if _is_stream(Path(path)):
            with Path(path).open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _is_stream(path: Path) -> bool:
    """A pipe, a device, or a name for an open descriptor: none of these can be replaced."""
    descriptor = path.as_posix().startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return descriptor or (path.exists() and not path.is_file())


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
