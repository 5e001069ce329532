"""A file as bytes and as text: unpacked, counted against the limits, and read once."""

import importlib
import io
import json
import os
import re
import shutil
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO, Any, TypeAlias

from .. import caps
from ..errors import InputError, LimitError
from ..inputs import quote
from ..parallel import Progress

# A path, "-" for standard input, or an open file of text or bytes.
Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
NAME_THE_ENCODING = "is not valid UTF-8; name the file's encoding, as in `encoding='cp1252'`, or save it as UTF-8"

_HEAD = 4096  # bytes, and characters, by which a format is told
_CHUNK = 2**14
_PACKERS = {rb"\x1f\x8b": "gzip", rb"BZh[1-9](1AY|\x17rE)": "bz2", rb"\xfd7zXZ\0": "lzma", rb"\x28\xb5\x2f\xfd": ZSTD}
_BINARY = {rb"PK\x03\x04": "zip", rb"PAR1\x15": "Parquet", rb"ARROW1\0|FEA1\0": "Arrow", rb"\xff{4}": "Arrow stream"}
_BY_MEMBER = {
    r".*workbook\.xml": "xlsx",
    r"header\.json|_journal/start\.json": "Inspect",
    r".*content\.xml": "an OpenDocument file (ods)",
    r".*workbook\.bin": "a binary Excel workbook (xlsb)",
    r".*\.npy": "a NumPy archive (npz)",
}
_NOT_READ = {
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Excel file (xls)",
    rb"%PDF-": "a PDF",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"\x93NUMPY": "a NumPy array (npy)",
    rb"SQLite format 3": "an SQLite database",
    rb"RD[XA][23]\n|X\n\0\0\0": "an R data file (RData or rds)",
    rb"(?s).{257}ustar": "a tar archive",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype html|html|table)": "HTML or XML",
    rb"version https://git-lfs": "a Git LFS pointer, not the data that it points to",
}


def is_file(data: object) -> bool:
    return isinstance(data, str | os.PathLike) or callable(getattr(data, "read", None))


def announced(doubts: Iterable[str]) -> tuple[str, ...]:
    """The sentences for a result's `warnings`. Each is also issued to the caller of the public function."""
    sentences = tuple(f"{doubt}.".encode(errors="backslashreplace").decode() for doubt in doubts)
    for sentence in sentences:
        warnings.warn(sentence, stacklevel=3)
    return sentences


@contextmanager
def prefixed(prefix: str) -> Iterator[None]:
    """Start the message of an error with its file or its place, unless it names that already."""
    try:
        yield
    except InputError as error:
        named = prefix.endswith(": ") and str(error).removeprefix("cannot read ").startswith(prefix[:-2])
        raise type(error)(("" if named else prefix) + str(error).strip()) from error.__cause__


def undecoded(text: str) -> bool:
    """Whether the text holds bytes that did not decode."""
    return not text.isascii() and bool(re.search("[\udc80-\udcff]", text))


@contextmanager
def opened(source: Source, encoding: str | None = None, progress: Progress | None = None) -> Iterator["OpenFile"]:
    """The source, ready to be read once. A file that the caller opened is left open. `progress` counts bytes."""
    with ExitStack() as stack:
        stream: IO[Any]
        size = 0
        if isinstance(source, str) and source == "-":
            if sys.stdin is None:
                raise InputError("cannot read standard input: it is closed")
            name, stream = "standard input", getattr(sys.stdin, "buffer", sys.stdin)
        elif isinstance(source, str | os.PathLike):
            name = os.fsdecode(source)
            try:
                stream = stack.enter_context(open(source, "rb"))
            except (OSError, ValueError) as error:
                shown = name if name.isprintable() and 0 < len(name) < 300 else quote(name)
                raise InputError(f"cannot read {shown}: {getattr(error, 'strerror', error)}") from error
            size = os.fstat(stream.fileno()).st_size
        elif hasattr(source, "read"):
            name, stream = "the file", source
        else:
            raise InputError(f"the file must be a path or an open file, not {quote(source)}")
        yield OpenFile(_Bytes(stream, name, size, progress), encoding, stack)


class OpenFile:
    """`name` is for messages. `kind` is "text" or a binary format. `start` is the first text, to tell a format by."""

    def __init__(self, content: "_Bytes", encoding: str | None, stack: ExitStack) -> None:
        self.name, self.stack, self._bytes = content.label, stack, content
        self.kind = self._unpack(may_unzip=True)
        named = None if content.was_text else encoding
        try:
            # Unless an encoding is named, stray bytes stay distinct and none becomes a digit. See `undecoded`.
            self._text = io.TextIOWrapper(
                io.BufferedReader(self._bytes),
                named or json.detect_encoding(self._bytes.head),
                "strict" if named else "surrogateescape",
            )
        except (LookupError, TypeError, ValueError):
            raise InputError(f"`encoding` must be a name such as cp1252 or shift_jis, not {quote(encoding)}") from None
        self._first = self._read(_HEAD).removeprefix("\ufeff") if self.kind == "text" else ""
        self.start = self._first.lstrip()

    def _unpack(self, may_unzip: bool) -> str:
        """The kind of what is inside. A zip archive of one file stands for that file."""
        if packer := _signed(self._bytes.head, _PACKERS):
            self._bytes = _Bytes(self.stack.enter_context(importlib.import_module(packer).open(self._bytes)), self.name)
        kind = _signed(self._bytes.head, _BINARY | _NOT_READ) or "text"
        if kind == "zip":
            kind, member = self._open_archive()
            if member and may_unzip:
                self._bytes = _Bytes(member, self.name)
                return self._unpack(may_unzip=False)
        if kind not in ("text", "xlsx", "Inspect", *_BINARY.values()):
            raise InputError(f"{self.name} is {kind}, which is not read; save the table in it as CSV")
        return kind

    def _open_archive(self) -> tuple[str, IO[bytes] | None]:
        """What the zip archive is, and its file if it only wraps one."""
        zipfile = importlib.import_module("zipfile" if ZSTD.startswith("compression") else f"{ZSTD}.zipfile")
        content = self.whole()
        try:
            self.archive = self.stack.enter_context(zipfile.ZipFile(content))
            names = [name for name in self.archive.namelist() if not re.search("/$|^__MACOSX/", name)]
            kinds = [kind for end, kind in _BY_MEMBER.items() if any(re.fullmatch(end, name) for name in names)]
            member = self.stack.enter_context(self.archive.open(names[0])) if len(names) == 1 and not kinds else None
        except Exception as error:  # damage, a password and an unknown method each raise another
            raise InputError(f"{self.name} is not a readable xlsx workbook, Inspect log or zip archive") from error
        most, remedy = (caps.MAX_XLSX_BYTES, "; save it as CSV") if "xlsx" in kinds else (caps.MAX_FILE_BYTES, "")
        if sum(info.file_size for info in self.archive.infolist()) > most:  # zipfile unpacks no more than is declared
            raise LimitError(f"{self.name} unpacks to more than {most} bytes{remedy}")
        return next(iter(kinds), "a zip archive"), member

    def whole(self) -> IO[bytes]:
        """The bytes, once, for a format that is read from its end, which a pipe does not allow."""
        copy = self._bytes.stream
        if not self._bytes.size:
            copy = self.stack.enter_context(TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(self._bytes, copy)
        copy.seek(0)
        return copy

    def _read(self, size: int, whole_lines: bool = False) -> str:
        try:
            return self._text.read(size) + (self._text.readline(caps.MAX_LINE_LENGTH + 1) if whole_lines else "")
        except UnicodeError as error:
            raise InputError(
                f"{self.name} is not valid {self._text.encoding.upper()} text; check `encoding`"
            ) from error

    def chunks(self, whole_lines: bool = False) -> Iterator[str]:
        """The text in pieces, with each line break as a line feed."""
        if self.kind != "text":
            raise InputError(f"{self.name} is in the format {self.kind}, and a table of this kind must be text or xlsx")
        chunk = self._first + self._read(_CHUNK, whole_lines)
        while chunk:
            yield chunk
            chunk = self._read(_CHUNK, whole_lines)

    def passages(self) -> Iterator[str]:
        """The text in pieces that are whole lines."""
        before, longest = 0, caps.MAX_LINE_LENGTH
        for chunk in self.chunks(whole_lines=True):
            if "\0" in chunk or len(chunk) > longest:
                for number, line in enumerate(io.StringIO(chunk), before + 1):
                    if "\0" in line:
                        raise InputError(f"line {number}: {self.name} is not text; save it as CSV, or check `encoding`")
                    if len(line) > longest:
                        raise LimitError(f"line {number} is longer than {longest} characters")
            before += chunk.count("\n")
            yield chunk


def _signed(head: bytes, signatures: dict[bytes, str]) -> str | None:
    return next((kind for signature, kind in signatures.items() if re.match(signature, head)), None)


class _Bytes(io.RawIOBase):
    """A stream's bytes, counted against the limit, with the first of them known beforehand."""

    def __init__(self, stream: IO[Any], label: str, size: int = 0, progress: Progress | None = None) -> None:
        self.stream, self.label, self.size, self.was_text = stream, label, size, False
        self._count, self._progress = 0, progress if size else None
        self._pending, self._ended = b"", False  # a terminal would wait for a second Ctrl-D
        self.head = self._peek(_HEAD)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._peek(len(buffer))
        buffer[: len(data)], self._pending = data, self._pending[len(data) :]
        return len(data)

    def _peek(self, size: int) -> bytes:
        while len(self._pending) < size and not self._ended:
            more = self._more(size - len(self._pending))
            self._pending, self._ended = self._pending + more, not more
        return self._pending[:size]

    def _more(self, size: int) -> bytes:
        try:
            data = getattr(self.stream, "read1", self.stream.read)(size) or b""
            if isinstance(data, str):
                self.was_text, data = True, data.encode("utf-8", "surrogateescape")
        except InputError:
            raise
        except Exception as error:  # each unpacker has errors of its own
            raise InputError(f"cannot read {self.label}: {getattr(error, 'strerror', None) or error}") from error
        self._count += len(data)
        if self._count > caps.MAX_FILE_BYTES:
            raise LimitError(f"{self.label} is larger than {caps.MAX_FILE_BYTES} bytes")
        if self._progress:
            self._progress(min(self._count, self.size), self.size)
        return bytes(data)
