"""Changing one part of a certificate."""

import copy
import json
from fractions import Fraction

from rigorous import checker


def status(certificate):
    try:
        checker.check(certificate if isinstance(certificate, bytes) else json.dumps(certificate).encode())
    except checker.Refusal as refusal:
        return refusal.status
    return 0


def places(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def changed(certificate, path, new):
    holder = [copy.deepcopy(certificate)]
    inner, path = holder, (0, *path)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = new
    return holder[0]


def neighbours(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value - 1, value + 1]
    if not checker.number(value):
        return []
    factors = [Fraction(1, 2), 1 - Fraction(1, 10**12), 1 + Fraction(1, 10**12), Fraction(11, 10), 2]
    return [str(Fraction(value) * factor) for factor in factors]
