"""Users' numbers as exact rationals, and back as text."""

import numbers
import re
from collections.abc import Callable, Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, SupportsFloat, TypeAlias, TypeVar

from . import caps
from .errors import InputError, LimitError

Number: TypeAlias = str | int | Fraction | Decimal | SupportsFloat
Loss: TypeAlias = Literal["zero-one", "bounded"]
Choice = TypeVar("Choice")

USUAL_RISK = Fraction(1, 20)

_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_DECIMAL = re.compile(rf"([+-]?(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS}))(?:[eE]([+-]?[0-9]+))?")
_LARGEST_TERM = 10 ** (caps.MAX_NUMBER_LENGTH + caps.MAX_EXPONENT)


def quote(value: object) -> str:
    """A bad value, short enough for a one-line message."""
    try:
        text = repr(value) if isinstance(value, str) else " ".join(str(value).split())
    except ValueError:  # Python refuses to print very long integers
        return "a very long number"
    return text if len(text) <= 40 else f"{text[:37]}..."


def rational(value: object, name: str, examples: str = "0.05, 5%, 1/20 or 5e-2") -> Fraction:
    """The exact value of `0.05`, `5%`, `1/20` or `5e-2`. A float means the decimal that it prints as."""
    if isinstance(value, bool) or not isinstance(value, str | SupportsFloat):
        raise InputError(f"{name} must be a number, not {quote(value)}")
    if not isinstance(value, numbers.Rational):
        return _from_text(str(value), name, examples)
    numerator, denominator = int(value.numerator), int(value.denominator)
    if max(abs(numerator), denominator) > _LARGEST_TERM:
        raise LimitError(f"{name} has more than {caps.MAX_NUMBER_LENGTH + caps.MAX_EXPONENT} digits")
    return Fraction(numerator, denominator)


def _from_text(text: str, name: str, examples: str) -> Fraction:
    if len(text) > caps.MAX_NUMBER_LENGTH:
        raise LimitError(f"{name} is longer than {caps.MAX_NUMBER_LENGTH} characters")
    body = text.strip().replace("−", "-")
    matches = [_DECIMAL.fullmatch(part.strip()) for part in body.removesuffix("%").split("/", 1)]
    parts = []
    for match in matches:
        if match is None:
            raise InputError(f"{name} must be a number such as {examples}, not {quote(text)}")
        exponent = int(match[2] or 0)
        if abs(exponent) > caps.MAX_EXPONENT:
            raise LimitError(f"{name} has an exponent past ±{caps.MAX_EXPONENT}: {quote(text)}")
        parts.append(Fraction(match[1].replace("_", "")) * Fraction(10) ** exponent)
    if parts[1:] == [0]:
        raise InputError(f"{name} divides by zero: {quote(text)}")
    value = parts[0] / parts[1] if parts[1:] else parts[0]
    return rational(value / 100 if body.endswith("%") else value, name)


def count(value: object, name: str, least: int = 1, most: int = caps.MAX_M) -> int:
    """A whole number in [least, most]; `1e6` and `10_000` are accepted."""
    number = rational(value, name, "10000, 10_000 or 1e4")
    if number.denominator != 1 or number < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {quote(value)}")
    if number > most:
        raise LimitError(f"{name} must be at most {exact_text(most)}, not {quote(value)}")
    return number.numerator


def positive(value: object, name: str) -> Fraction:
    number = rational(value, name)
    if number <= 0:
        raise InputError(f"{name} must be greater than 0, not {quote(value)}")
    return number


def probability(value: object, name: str) -> Fraction:
    """A number in [0, 1]."""
    number = rational(value, name)
    if not 0 <= number <= 1:
        raise InputError(f"{name} must lie between 0 and 1, not {quote(value)}{_percent_hint(value, number)}")
    return number


def open_probability(value: object, name: str) -> Fraction:
    """A number in (0, 1)."""
    number = rational(value, name)
    if not 0 < number < 1:
        hint = _percent_hint(value, number)
        raise InputError(f"{name} must lie strictly between 0 and 1, not {quote(value)}{hint}")
    return number


def _percent_hint(value: object, number: Fraction) -> str:
    return f" (did you mean {exact_text(number)}%?)" if 1 <= number < 100 and "%" not in str(value) else ""


def risk(delta: object, confidence: object) -> Fraction:
    """δ, given either as itself or as the confidence 1 − δ. With neither, the confidence is 95%."""
    if delta is not None and confidence is not None:
        raise InputError("give either delta or confidence, not both")
    if confidence is not None:
        return 1 - open_probability(confidence, "confidence")
    return USUAL_RISK if delta is None else open_probability(delta, "delta")


def risk_of_test(delta: object, confidence: object) -> Fraction:
    """δ for judging or planning the test of a model, where a δ above ½ is a confidence under the wrong name."""
    found = risk(delta, confidence)
    if 2 * found > 1:
        if confidence is None:
            advice = f"for a confidence of {exact_text(100 * found)}%, give `confidence={exact_text(found)}`"
        else:
            advice = f"for a δ of {exact_text(1 - found)}, give `delta={exact_text(1 - found)}`"
        raise InputError(f"with δ = {exact_text(found)}, a claim could be wrong more often than right; {advice}")
    return found


def digit_count(value: object) -> int:
    return count(value, "digits", 1, caps.MAX_DIGITS)


def population(value: object, m: int | None) -> int | None:
    """The size of a finite population from which m examples are drawn, or None."""
    size = None if value is None else count(value, "population", 1, caps.MAX_POPULATION)
    if size is not None and m is not None and m > size:
        raise InputError(f"{m} examples cannot be drawn from a population of {size}")
    return size


def choice(value: object, name: str, allowed: Iterable[Choice]) -> Choice:
    options = tuple(allowed)
    for option in options:
        if str(option) == str(value):
            return option
    raise InputError(f"{name} must be {' or '.join(map(str, options))}, not {quote(value)}")


def flag(value: object, name: str) -> bool:
    """True or False. Anything else is refused, since the string "False" is truthy."""
    if isinstance(value, str) or str(value) not in ("True", "False", "1", "0"):
        raise InputError(f"{name} must be True or False, not {quote(value)}")
    return bool(value)


def number_list(values: Any, name: str, read: Callable[[object, str], Fraction]) -> tuple[Fraction, ...]:
    """One number, an iterable of them, `0.1,0.05`, or `start:stop:step` with `stop` included; no repeats."""
    if isinstance(values, str):
        values = values.split(",")
    elif not isinstance(values, Iterable) or getattr(values, "ndim", None) == 0:
        values = [values]
    found: list[Fraction] = []
    for item in values:
        items = _span(item, name) if isinstance(item, str) and ":" in item else [item]
        found += [read(value, name) for value in items]
        _check_length(len(found), name)
    if not found:
        raise InputError(f"{name} has no values")
    return tuple(dict.fromkeys(found))


def _span(text: str, name: str) -> list[Fraction]:
    if text.count(":") != 2:
        raise InputError(f"a range of {name} is written start:stop:step, not {quote(text)}")
    start, stop, step = (rational(part, name) for part in text.split(":"))
    if step == 0 or (stop - start) / step < 0:
        raise InputError(f"the step of {name} does not lead from start to stop: {quote(text)}")
    length = (stop - start) // step + 1
    _check_length(length, name)
    return [start + index * step for index in range(length)]


def _check_length(length: int, name: str) -> None:
    if length > caps.MAX_TABLE_CELLS:
        raise LimitError(f"{name} has more than {caps.MAX_TABLE_CELLS} values")


def exact_text(value: Fraction | int) -> str:
    """The value with nothing rounded: a decimal where it has one, else a fraction."""
    numerator, denominator = value.numerator, value.denominator
    places = denominator.bit_length()
    if pow(10, places, denominator):
        return f"{numerator}/{denominator}"
    if denominator == 1 and abs(numerator) < 10**15:
        return str(numerator)
    sign, figures, _ = Decimal(numerator * 10**places // denominator).as_tuple()
    kept = "".join(map(str, figures)).rstrip("0")
    return decimal_text(Decimal((sign, tuple(map(int, kept)), len(figures) - len(kept) - places)))


def decimal_text(value: Decimal) -> str:
    """Every digit of `value`, with an exponent only where zeros would crowd the digits out."""
    return format(value, "f" if -7 < value.adjusted() < 15 else "e").replace("e+", "e")


def error_range(value: object) -> tuple[Fraction, Fraction] | None:
    """(A, B) with 0 ≤ A ≤ B ≤ 1, or None."""
    if value is None:
        return None
    unordered = isinstance(value, str | bytes | Mapping | Set) or getattr(value, "ndim", 1) != 1
    ends = list(islice(value, 3)) if isinstance(value, Iterable) and not unordered else []
    if len(ends) != 2:
        raise InputError(f"the error range must be a pair such as (0, 0.1), not {quote(value)}")
    low, high = (probability(end, "each end of the error range") for end in ends)
    if low > high:
        raise InputError(f"the error range must start with its lower end, not {quote(ends[0])} then {quote(ends[1])}")
    return low, high
