"""`python -m rigorous.coq` compiles the library into the cache, so that no later check has to wait for it.

It leaves out what no check needs and not everyone can afford: the computation of Table 2 for every loss, and the
folder on every law. Name folders, as in `python -m rigorous.coq TwoSides AllLaws`, to compile those in full instead.
"""

import sys
from collections.abc import Sequence

from ..errors import InputError, RigorousError
from .library import ALL_LAWS, SOURCES, needed, workspace

_ON_REQUEST = (ALL_LAWS, "TwoSides/Table.v", "TwoSides/TableOdd.v", "TwoSides/TableEven.v")


def modules_in(folders: Sequence[str]) -> list[str]:
    files = sorted(path.relative_to(SOURCES).as_posix() for path in SOURCES.rglob("*.v"))
    known = sorted({file.partition("/")[0] for file in files if "/" in file})
    for folder in folders:
        if folder not in known:
            raise InputError(f"the library has no folder {folder!r}; it has {', '.join(known)}")
    if folders:
        files = [file for file in files if file.partition("/")[0] in folders]
    else:
        files = [file for file in files if not file.startswith(_ON_REQUEST)]
    return [file.removesuffix(".v").replace("/", ".") for file in files]


def main() -> None:
    try:
        with workspace() as space:
            for file, requires in needed(modules_in(sys.argv[1:])).items():
                print(file, flush=True)
                space.build(file, requires)
    except RigorousError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
