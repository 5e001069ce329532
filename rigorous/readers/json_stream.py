"""JSON values one at a time. Numbers stay text, so none is rounded, and a long array waits on disk."""

import json
import pickle
from collections import deque
from collections.abc import Iterator
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

from .. import caps
from ..errors import InputError, LimitError
from ..inputs import quote
from .source import OpenFile

_MARGIN = 16  # a number or a word that ends this near the end of the buffer may go on
_AT_ONCE = 2**21  # characters; a longer array or object is read item by item
_SPACE = " \t\n\r\ufeff"


class LongList:
    """An array that is too long to keep in memory."""

    def __init__(self, items: Iterator[Any], disk: IO[bytes]) -> None:
        self._disk, self._offsets = disk, []
        while batch := list(islice(items, 64)):
            self._offsets.append(disk.tell())
            pickle.dump(batch, disk)

    def __iter__(self) -> Iterator[Any]:
        for offset in self._offsets:
            self._disk.seek(offset)
            yield from pickle.load(self._disk)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def json_values(file: OpenFile) -> Iterator[tuple[str, Any]]:
    """The place and the value of each item of an array, or else of each value in the file."""
    scanner = _Scanner(file)
    if scanner.take("["):
        for number in scanner.members("]"):
            yield f"line {scanner.line}, item {number}", scanner.value()
        if scanner.peek():
            remedy = "JSON Lines takes one object on each line"
            raise InputError(f"line {scanner.line}: text follows the JSON array; {remedy}")
    while scanner.peek():
        yield f"line {scanner.line}", scanner.value()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        repeated = next(key for key, _ in pairs if found.pop(key, pairs) is pairs)
        raise InputError(f"the key {quote(repeated)} is repeated")
    return found


DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_object)


def _chunks(file: OpenFile) -> Iterator[str]:
    """Text is held back until its line has ended, so that a line past the limit is refused before it is decoded."""
    held, length, line = deque[str](), 0, 1
    for chunk in file.chunks():
        held.append(chunk)
        first, ended, _ = chunk.partition("\n")
        length += len(first)
        if length > caps.MAX_JSON_LINE:
            remedy = "write each record on a line of its own"
            raise LimitError(f"line {line} is longer than {caps.MAX_JSON_LINE} characters; {remedy}")
        if ended:
            length, line = len(chunk.rpartition("\n")[2]), line + chunk.count("\n")
            while held:
                yield held.popleft()
    while held:
        yield held.popleft()


class _Scanner:
    def __init__(self, file: OpenFile) -> None:
        self.line = 1
        self._stack, self._chunks, self._buffer, self._at, self._ended = file.stack, _chunks(file), "", 0, False

    def peek(self) -> str:
        """The next character that is not a space; empty at the end."""
        while self._at < len(self._buffer) or self._read():
            character = self._buffer[self._at]
            if character not in _SPACE:
                return character
            if character == "\n":
                self.line += 1
            self._at += 1
        return ""

    def take(self, character: str) -> bool:
        found = self.peek() == character
        if found:
            self._at += 1
        return found

    def members(self, closing: str) -> Iterator[int]:
        """Stop at each member of an array or an object that has been opened."""
        number = 0
        while not self.take(closing):
            if number and not self.take(","):
                raise InputError(f"line {self.line}: not valid JSON: expecting ',' or '{closing}'")
            number += 1
            self.peek()
            yield number

    def value(self, depth: int = 0) -> Any:
        if depth > caps.MAX_JSON_DEPTH:
            raise self._depth_error()
        while (decoded := self._decode()) is None:
            length = len(self._buffer) - self._at - _MARGIN
            if length > _AT_ONCE and self.take("["):
                items = (self.value(depth + 1) for _ in self.members("]"))
                return LongList(items, self._stack.enter_context(TemporaryFile()))
            if length > _AT_ONCE and self.take("{"):
                return _object([self._pair(depth + 1) for _ in self.members("}")])
            if length > caps.MAX_JSON_RECORD:
                raise LimitError(f"line {self.line}: a value is longer than {caps.MAX_JSON_RECORD} characters")
            self._read()
        value, end = decoded
        if end - self._at > 2 * caps.MAX_JSON_DEPTH and self._too_deep(value, end):
            raise self._depth_error()
        self.line += self._buffer.count("\n", self._at, end)
        self._at = end
        return value

    def _pair(self, depth: int) -> tuple[str, Any]:
        if self.peek() == '"':
            key = self.value()
            if self.take(":") and self.peek():
                return key, self.value(depth)
        raise InputError(f"line {self.line}: not valid JSON: expecting a key, ':' and a value")

    def _decode(self) -> tuple[Any, int] | None:
        """The next value and its end, or None if more text is needed."""
        safe = len(self._buffer) - _MARGIN
        try:
            value, end = DECODER.raw_decode(self._buffer, self._at)
        except json.JSONDecodeError as error:
            if not self._ended and (error.pos > safe or error.msg.startswith("Unterminated")):
                return None
            read = self._buffer[self._at : error.pos]
            line = self.line + (read if error.pos < len(self._buffer) else read.rstrip()).count("\n")
            raise InputError(f"line {line}: not valid JSON: {error.msg.removesuffix(' at')}") from error
        except InputError as error:
            raise InputError(f"line {self.line}: {error}") from None
        except RecursionError:
            raise self._depth_error() from None
        return (value, end) if self._ended or end <= safe else None

    def _read(self) -> bool:
        """At least double what is left, so that a long value is decoded only a few times."""
        parts, length = [self._buffer[self._at :]], 0
        while length <= len(parts[0]) and (more := next(self._chunks, "")):
            parts.append(more)
            length += len(more)
        self._buffer, self._at, self._ended = "".join(parts), 0, not length
        return bool(length)

    def _too_deep(self, value: Any, end: int) -> bool:
        if sum(self._buffer.count(opening, self._at, end) for opening in "[{") <= caps.MAX_JSON_DEPTH:
            return False
        level = [value] if isinstance(value, dict | list) else []
        for _ in range(caps.MAX_JSON_DEPTH):
            children = (child for one in level for child in (one.values() if isinstance(one, dict) else one))
            level = [child for child in children if isinstance(child, (dict, list))]
        return bool(level)

    def _depth_error(self) -> LimitError:
        return LimitError(f"line {self.line}: JSON is nested more than {caps.MAX_JSON_DEPTH} deep")
