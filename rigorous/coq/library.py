"""Finding Coq, and compiling the library. Compiled files are cached under a hash of all that they depend on."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from ..caps import MAX_COQ_SECONDS
from ..errors import InputError, UndecidedError
from ..files import write_atomically
from .script import ROOT

INSTALL = (
    "On Debian or Ubuntu: apt install coq libcoq-coquelicot libcoq-interval. "
    "With opam: opam install coq.8.20.1 coq-coquelicot coq-interval"
)
TESTED = "Coq 8.16 with Interval 4.6, and Coq 8.20 with Interval 4.11"
ALL_LAWS = "AllLaws/"  # no claim needs this folder
_FOR_ALL_LAWS = "needs Coq 8.16 with MathComp-Analysis 0.6. On Debian 12: apt install libcoq-mathcomp-analysis"

_IN_WHEEL = Path(__file__).with_name("theories")
SOURCES = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2] / "proofs" / "coq"
_PACKAGES = ("Coquelicot/Coquelicot.vo", "Interval/Tactic.vo", "Bignums/BigQ/BigQ.vo")


class CoqError(UndecidedError):
    """Coq did not accept a file, from some `line` on if it says so. That alone does not make a theorem false."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def is_installed() -> bool:
    try:
        _toolchain()
    except InputError:
        return False
    return True


def _toolchain() -> bytes:
    """What identifies this Coq and its packages."""
    if not (shutil.which("coqc") and shutil.which("coqdep")):
        raise InputError(f"Coq is not installed: coqc is not on the PATH. {INSTALL}")
    version, where = (_output_of("coqc", flag) for flag in ("-print-version", "-where"))
    roots = [Path(where.strip(), "user-contrib"), *map(Path, os.environ.get("COQPATH", "").split(os.pathsep))]
    digest = hashlib.sha256(version.encode())
    for package in _PACKAGES:
        found = [root / package for root in roots if (root / package).is_file()]
        if not found:
            raise InputError(f"Coq's library {package.partition('/')[0]} is not installed. {INSTALL}")
        digest.update(found[0].read_bytes())
    return digest.digest()


def _output_of(*command: str, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise InputError(f"{command[0]} does not run: {done.stderr.strip()[-300:]}")
    return done.stdout


def needed(modules: Iterable[str]) -> dict[str, list[str]]:
    """The files of these modules and all that they require, each after and with those that it requires itself."""
    files = sorted(path.relative_to(SOURCES).as_posix() for path in SOURCES.rglob("*.v"))
    requires = {}
    for rule in _output_of("coqdep", "-Q", ".", ROOT, *files, folder=SOURCES).splitlines():
        targets, _, sources = rule.partition(": ")
        if (target := targets.split()[0]).endswith(".vo"):
            names = (os.path.normpath(name).replace(os.sep, "/")[:-1] for name in sources.split() if name[-3:] == ".vo")
            requires[target[:-1]] = [name for name in names if name in files]
    ordered: dict[str, list[str]] = {}

    def visit(file: str) -> None:
        if file not in ordered:
            for other in requires[file]:
                visit(other)
            ordered[file] = requires[file]

    for module in modules:
        visit(module.replace(".", "/") + ".v")
    return ordered


class Workspace:
    """A private folder in which Coq runs. Runs share only the cache, whose entries are written in one step."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._toolchain = _toolchain()
        self._cache = Path(os.environ.get("RIGOROUS_CACHE") or platformdirs.user_cache_path("rigorous"), "coq")
        self._digests: dict[str, bytes] = {}

    def build(self, file: str, requires: Iterable[str]) -> None:
        """Compile a file of the library, or take it from the cache. What it requires must have been built."""
        source = (SOURCES / file).read_bytes()
        key = hashlib.sha256(b"".join([self._toolchain, *(self._digests[name] for name in requires), source]))
        entry = self._cache / f"{file[:-2].replace('/', '.')}-{key.hexdigest()[:32]}.vo"
        compiled = self._folder / f"{file}o"
        compiled.parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(entry, compiled)
        except OSError:
            self._compile(file, source.decode())
            with suppress(OSError, InputError):  # a cache that cannot be written costs only time
                self._cache.mkdir(parents=True, exist_ok=True)
                write_atomically(entry, compiled.read_bytes())
        self._digests[file] = hashlib.sha256(compiled.read_bytes()).digest()

    def _compile(self, file: str, text: str) -> None:
        try:
            self.run(file, text)
        except CoqError as error:
            if error.line is None:
                raise
            version = _output_of("coqc", "-print-version").split()[0]
            advice = f"{ALL_LAWS} {_FOR_ALL_LAWS}" if file.startswith(ALL_LAWS) else f"It is tested on {TESTED}"
            raise InputError(
                f"the library of proofs does not build with your Coq {version}, which says nothing about any claim. "
                f"{advice}. At line {error.line} of {file}: {str(error).partition(': ')[2]}"
            ) from None

    def run(self, file: str, text: str, on_qed: Callable[[], None] | None = None) -> str:
        """Compile a file and return what Coq printed."""
        (self._folder / file).write_bytes(text.encode())
        command = ["coqc", "-q", "-noglob", "-w", "none", *(["-time"] if on_qed else []), "-Q", ".", ROOT, file]
        lines = []
        with subprocess.Popen(
            command,
            cwd=self._folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as coq:
            timer = threading.Timer(MAX_COQ_SECONDS, coq.kill)
            timer.start()
            try:
                for line in coq.stdout or ():
                    if not (on_qed and line.startswith("Chars ")):  # -time prints such a line for each sentence
                        lines.append(line)
                    elif "[Qed.]" in line:
                        on_qed()
                status = coq.wait()
            finally:
                timer.cancel()
                coq.kill()
        output = "".join(lines)
        if status < 0:
            raise CoqError(f"Coq was stopped in {file}, by the system or after {MAX_COQ_SECONDS} seconds")
        if status:
            before, _, error = output.rpartition("Error:")
            places = re.findall(r'(?m)^File ".*", line ([0-9]+)', before)
            message = f"Coq did not accept {file}: {' '.join(error.split())[:300]}"
            if re.search(r"\.vo\b", error):  # a compiled file did not load, so no theorem is at fault
                raise CoqError(f"{message} The cache may be damaged: delete {self._cache}")
            raise CoqError(message, int(places[-1]) if places else None)
        return output


@contextmanager
def tidy_on_termination() -> Iterator[None]:
    """Let the code inside stop Coq and delete its folders before SIGTERM or SIGHUP ends the process.

    Only the main thread can do that. A program that handles or ignores these signals is left alone.
    """
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second signal must not cut the tidying short
            raise SystemExit

    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]  # Windows has no SIGHUP
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in numbers if is_main and signal.getsignal(number) is signal.SIG_DFL]
    try:
        for number in taken:
            signal.signal(number, unwind)
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


@contextmanager
def workspace() -> Iterator[Workspace]:
    with tidy_on_termination(), tempfile.TemporaryDirectory(prefix="rigorous-coq-") as folder:
        yield Workspace(Path(folder))
