"""Read a small table, and follow the advice of a refusal."""

import ast
import io
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from rigorous import InputError
from rigorous.readers.examples import read_scores
from rigorous.readers.selection import select


def scores(data, kind="value", pair=False, average=False, **options):
    """The column `ok` holds the results, unless the options name others."""
    if not {"score_column", "loss_column", "truth", "higher_is_better"} & set(options):
        options["score_column"] = "ok"
    data = {str: io.StringIO, bytes: io.BytesIO}.get(type(data), lambda same: same)(data)
    data, selection = select(data, **options)
    return read_scores(data, replace(selection, average=average), kind, for_pairing=pair)


def total_of(column):
    return Fraction(sum(value * times for value, times in column.tally(column.outcomes).items()), column.denominator)


def only(found):
    [groups] = found.columns.values()
    return groups[None]


def counted(data, **options):
    """The sum of the values, and m, of a table that draws no warning."""
    found = scores(data, **options)
    assert found.warnings == [] or options.get("missing") == "wrong"
    return total_of(only(found)), only(found).m


def refusal(data, *kind, **options):
    with pytest.raises(InputError) as caught:
        scores(data, *kind, **options)
    return str(caught.value)


def advice(message, option):
    """The first remedy that uses this option, as keywords."""
    remedy = next(part for part in re.split(r"; |, or | \(or ", message) if f"`{option}=" in part)
    values = [ast.literal_eval(value) for value in re.findall(rf"`{option}=([^`]+)`", remedy)]
    return {option: values if option == "id_column" else values[0]}


def followed(data, option, **options):
    """The table is refused. What comes of the advice on this option?"""
    return counted(data, **options | advice(refusal(data, **options), option))


def files(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.csv").write_text(text)
    return [folder / f"{name}.csv" for name in texts]
