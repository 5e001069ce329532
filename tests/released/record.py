"""Pin a release: `python tests/released/record.py CLONE`, where CLONE is a clean checkout of it.

The fixtures go to a new directory beside this file, named after the commit. They are never recorded again or edited:
tests/test_released.py holds every later release to them.
"""

import contextlib
import io
import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cases import CALLS, CERTIFICATES, COMMANDS, INPUTS, TABLES, WRITERS

HERE = Path(__file__).resolve().parent
SUFFIXES = {"text": "txt", "json": "json", "latex": "tex", "csv": "csv", "markdown": "md"}
# An option in --help: its spellings, then a placeholder for each of its values.
OPTION = re.compile(r"^  ((?:-\w, )?--[\w-]+)((?: \S+)*)", re.MULTILINE)
# These listed --macros and refused every use of it.
NO_MACROS = {"table", "verify", "check"}


def run(line):
    from rigorous import cli

    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
        status = cli.run(line.split())
    return status, out.getvalue()


def output(line):
    status, out = run(line)
    if status:
        sys.exit(f"`{line}` gave status {status}")
    return out


def save(name, entries):
    """One entry to a line."""
    lines = (f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}" for key, value in entries.items())
    Path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def record_inputs():
    for name, text in INPUTS.items():
        Path(name).write_text(text, "utf-8")
    for name, line in CERTIFICATES.items():
        output(f"{line} --certificate {name}")
    false = json.loads(Path("size.json").read_text("utf-8"))
    false["claim"]["delta"] = "0.01"
    Path("false.json").write_text(json.dumps(false))


def record_tables():
    """Save the tables, and give the commands that audit them."""
    for name, (grid, convention) in TABLES.items():
        for suffix, form in ((suffix, form) for form, suffix in SUFFIXES.items()):
            output(f"table {grid} {convention} --jobs 1 --format {form} -o table-{name}.{suffix}")
            yield f"audit table-{name}.{suffix} {convention}"


def answer(line):
    status, out = run(f"{line} --format json")
    return {"status": status, "json": json.loads(out) if out else None}


def flags(command=""):
    """For this command and those under it: each flag, and the number of values that it takes."""
    text = output(f"{command} --help")
    found = {flag: len(values.split()) for names, values in OPTION.findall(text) for flag in names.split(", ")}
    if command in NO_MACROS:
        found.pop("--macros", None)
    yield command, found
    for name in re.findall(r"^  ([a-z][a-z-]*)  +[A-Z]", text.partition("\nOptions:\n")[2], re.MULTILINE):
        yield from flags(f"{command} {name}".strip())


def exported(name):
    import surface

    import rigorous

    value = getattr(rigorous, name)
    if isinstance(value, type) and issubclass(value, Exception):
        return {"bases": [base.__name__ for base in value.__mro__[1:]]}
    return {"parameters": surface.parameters(value)} if callable(value) else {}


def record_call(name, call):
    import surface

    import rigorous

    value = surface.evaluate(call)
    Path(f"../pickles/{name}.pickle").write_bytes(pickle.dumps(value))
    entry = {"call": call, "class": type(value).__name__}
    if isinstance(value, Exception):
        return entry | {"message": str(value)}
    forms = [] if isinstance(value, rigorous.Enclosure) else surface.forms(value)
    described = {"attributes": surface.attributes(value), "methods": surface.methods(value)}
    macros = surface.macros(value) if "macros" in forms else {}
    return entry | described | {"json": value.to_dict(), "forms": forms, "macros": macros}


def record(folder):
    import rigorous

    (folder / "pickles").mkdir()
    (folder / "files").mkdir()
    os.chdir(folder / "files")
    record_inputs()
    pinned = {line for file in HERE.glob("*/commands.json") for line in json.loads(file.read_text())}
    lines = [" ".join(line.split()) for line in (*COMMANDS, *record_tables())]
    save("../commands.json", {line: answer(line) for line in lines if line not in pinned})
    save(
        "../writers.json",
        {file: {"line": line, "status": run(f"{line} -o {file}")[0]} for file, line in WRITERS.items()},
    )
    for file in WRITERS:
        os.remove(file)
    save("../flags.json", dict(flags()))
    save("../exports.json", {name: exported(name) for name in rigorous.__all__})
    save("../calls.json", {name: record_call(name, call) for name, call in CALLS.items()})


def main(clone):
    def git(*arguments):
        return subprocess.check_output(["git", "-C", clone, *arguments], text=True).strip()

    target = HERE / git("rev-parse", "--short=7", "HEAD")
    if target.exists():
        sys.exit(f"{target} exists, and a pinned release is never recorded again")
    if git("status", "--porcelain"):
        sys.exit(f"{clone} has changes that are not committed")
    # The package is imported only after this, so that it is the clone's.
    sys.path.insert(0, str(Path(clone).resolve()))
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(scratch))
        os.chdir(target.parent)
        shutil.copytree(scratch, target)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
