"""Which labels are the same, and whether the predictions are labels at all."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from operator import eq

from ..errors import InputError
from ..inputs import quote
from .cells import TRUTH_VALUES, value_of
from .numbers import Marks, is_number
from .table import listed

_WHOLE = re.compile(r"(-?(?:0|[1-9][0-9]*))(?:\.0+)?")
_LONGEST_NUMBER = 100  # characters, in a label
_CLASSES = 100  # more labels than this are free answers
_FEW_CLASSES = 20
_OFTEN = 5  # rows


def label_of(cell: str, marks: Marks = "plain") -> str:
    """The label in Unicode's composed form, and with a decimal point for a decimal comma."""
    if marks == "comma" and is_number(cell):
        return cell.replace(",", ".")
    return unicodedata.normalize("NFC", cell)


def strict_key(label: str) -> str:
    """One key for 1, 1.0 and TRUE, which is how programs write one label."""
    whole = _WHOLE.fullmatch(label)
    return whole[1] if whole else str(TRUTH_VALUES.get(label.casefold(), label))


def loose_key(label: str) -> str:
    """One key also for `Cat` and `cat`, for 7 and 007, and for 1.1 and 1.10."""
    label = strict_key(label)
    if len(label) < _LONGEST_NUMBER and not label[:1].isalpha():
        with suppress(InputError):
            return str(value_of(label, "plain"))
    return label.casefold()


def look_of(label: str) -> str:
    """One key also for `cat.` and for full-width letters. These are never taken to be the same unasked."""
    return loose_key(unicodedata.normalize("NFKC", label).rstrip("."))


def same_or_not(one: str, other: str) -> str:
    return (
        f"if they are the same, say `values={f'{one}={other}'!r}`; "
        f"`values={f'{other}={other}'!r}` takes all labels as they are spelt"
    )


def spellings(
    truth: Sequence[str | None], predictions: Mapping[str, Sequence[str | None]], as_spelt: bool
) -> dict[str | None, str]:
    """For each label, the first spelling of those that equal it. None stands for a missing label.

    Letter case and the spelling of a number do not count, unless the true labels differ in nothing else.
    """
    true = [label for label in dict.fromkeys(truth) if label]
    every = dict.fromkeys([*true, *(label for own in predictions.values() for label in dict.fromkeys(own) if label)])
    loose = {label: loose_key(label) for label in every}
    variants = Counter(map(loose_key, set(map(strict_key, true))))
    twins = {key for key, times in variants.items() if times > 1}
    are_codes = len(true) <= _CLASSES and any(len(key) == 1 or is_number(key) for key in twins)
    first: dict[str, str] = {}
    found: dict[str | None, str] = {}
    for label in every:
        strict = as_spelt or are_codes or loose[label] in twins
        found[label] = first.setdefault(strict_key(label) if strict else loose[label], label)
    if as_spelt:
        return found
    looks: dict[str | None, str] = {label: look_of(label) for label in every}
    has_near_misses = not are_codes and len(set(looks.values())) < len(first)
    for name, own in predictions.items():
        for right, given in dict.fromkeys(zip(truth, own, strict=True)) if has_near_misses else ():
            if right and given and found[right] != found[given] and looks[right] == looks[given]:
                cause = f"{quote(name)} has {quote(given)} where the true label is {quote(right)}"
                raise InputError(f"{cause}, which may be another label; {same_or_not(given, right)}")
        true_counts, counts = (Counter(map(found.__getitem__, filter(None, one))) for one in (truth, own))
        mostly_missed = len(true_counts) > _FEW_CLASSES and 2 * sum(map(eq, truth, own)) < len(own)
        _check_are_labels(name, true_counts, counts, mostly_missed)
    return found


def _check_are_labels(name: str, true: Counter[str], predicted: Counter[str], mostly_missed: bool) -> None:
    """`mostly_missed`: there are many true labels, and few predictions hit them, as in a regression."""
    foreign = [label for label in predicted if label not in true]
    unmet = [label for label in true if label not in predicted]
    for mark in {"-1", "-100"}.intersection(unmet) if len(true) > 2 else ():  # as PyTorch and Hugging Face write
        raise InputError(
            f"{quote(name)} never predicts the true label {mark}; if that marks rows with no label, say "
            f"`values='{mark}=NA'` and `missing='skip'`; `values='{mark}={mark}'` takes all labels as they are spelt"
        )
    if not (foreign or mostly_missed) or not (true and predicted):
        return
    as_spelt = f"`values={'='.join([next(iter(true))] * 2)!r}` takes all labels as they are spelt"
    reals = [
        label for label in (predicted if mostly_missed else foreign) if is_number(label) and "/" in loose_key(label)
    ]
    is_binary = len(true) <= 2 and all(_WHOLE.fullmatch(strict_key(label)) for label in true)
    if reals and (is_binary or 2 * sum(map(predicted.__getitem__, reals)) > predicted.total()):
        raise InputError(
            f"{quote(name)} holds real numbers such as {reals[0]}, which are no labels; cut probabilities with "
            f"`threshold=0.5`, or choose `metric='auc'` or `metric='mae'`; {as_spelt}"
        )
    renamed = 0 < len(foreign) == len(unmet) and len(true) <= _FEW_CLASSES
    renamed = renamed and min(*map(predicted.__getitem__, foreign), *map(true.__getitem__, unmet)) >= _OFTEN
    if renamed or (len(foreign) == len(predicted) and predicted.total() > 1):
        raise InputError(
            f"{quote(name)} predicts {listed(foreign)}, but never the true labels {listed(unmet)}; if these are other "
            f"names for them, match them with `values='PREDICTED=TRUE,...'`; {as_spelt}"
        )
