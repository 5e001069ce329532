"""The folder that `--keep` leaves: scripts and the part of the library that they need, for `make` and Coq alone."""

import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from .library import INSTALL, SOURCES, TESTED, needed, tidy_on_termination
from .script import Script, audit

_README = """\
# Proofs in Coq

`make` has Coq check every file here, and prints the axioms that the theorems rest on. It fails if a theorem is false.
The files need Coquelicot and Interval, and are tested on {tested}.
{install}

| Read | For |
|---|---|
| {claims} | The theorems. |
| {statements} | The definitions that they use. |

The other files are proofs, which Coq checks. They come from the package `rigorous`, under the MIT licence, and are
model-derived, that is, written by a language model.
"""


def check_folder(folder: str | os.PathLike[str]) -> None:
    """Refuse a hopeless destination before the work is done. No file is ever replaced."""
    target = Path(folder)
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"cannot keep the proof in {target}: it exists, and is not an empty folder")
        if not target.parent.is_dir():
            raise InputError(f"cannot keep the proof in {target}: there is no folder {target.parent}")
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"cannot keep the proof in {target}: {getattr(error, 'strerror', error)}") from error


def keep(folder: str | os.PathLike[str], scripts: Sequence[Script]) -> None:
    """Write the folder whole or not at all. The scripts become Claim.v, or Claim1.v, Claim2.v and so on."""
    check_folder(folder)
    claims = {f"Claim{n if len(scripts) > 1 else ''}": script for n, script in enumerate(scripts, 1)}
    library = needed(module for script in scripts for module in script.imports)
    files = {name: (SOURCES / name).read_text("utf-8") for name in (*library, "Makefile", "_CoqProject")}
    files |= {f"{name}.v": str(script) for name, script in claims.items()}
    files["Audit.v"] = audit([f"{name}.{each.name}" for name, script in claims.items() for each in script.theorems])
    files["README.md"] = _README.format(
        tested=TESTED,
        install=INSTALL,
        claims=", ".join(f"{name}.v" for name in claims),
        statements=", ".join(name for name in library if re.search(r"Statements?\.v$", name)),
    )
    target = Path(folder).resolve()
    try:
        parent = target if target.exists() else target.parent
        with tidy_on_termination(), tempfile.TemporaryDirectory(dir=parent, prefix=".") as scratch:
            draft = Path(scratch, "draft")
            for name, text in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(text.encode())
            if target.exists():  # it may be a shell's working folder, so it is filled and not replaced
                for entry in draft.iterdir():
                    shutil.move(entry, target)
            else:
                draft.rename(target)
    except OSError as error:
        raise InputError(f"cannot keep the proof in {folder}: {error.strerror}") from error
