"""The claims of a table of sample sizes by ε and δ."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ... import caps, inputs
from ...errors import InputError, LimitError
from ...holdout.audit import Claim
from ...holdout.statement import Statement
from ...inputs import exact_text, quote
from ..numbers import Marks, read_number
from ..printed.tables import Content
from ..source import prefixed
from .blocks import Layout, layout_of
from .entries import Table
from .kinds import SIZES
from .lines import json_records
from .magnitudes import check_orientation, is_plausible, regrouped
from .words import OPTIONS, Fact, claims_nothing, words_of

_BRACKETS = (
    "this table has sufficient and necessary sizes, for a bounded loss or from Hoeffding's inequality; "
    "only sizes that are claimed to hold for 0-1 loss are audited"
)
_RANGE = "this table is for a range of true errors; only sizes that are claimed to hold at every p are audited"
# How a table that `table` saved says that it answers another question: by its tag, or in the first release by these
# words. Both are stored formats.
_OTHER_QUESTIONS = {
    r"rigorous:brackets|Sufficient and necessary sample sizes, (?:one side|two sides)|necessary,.*safe_from": _BRACKETS,
    r"rigorous:error-range|for every true error \$?p\$? in \$?\[": _RANGE,
}
_NO_DELTA = "the table has ε and m but no δ: give `confidence` or `delta`"
_SIDES = re.compile(r"(?i)(?<![\w.])(one|single|two|1|2)[-_ ]?(?:side[sd]?|tail(?:s|ed)?)\b")
_FAILURE_SIGN = re.compile(r"(≥|>=|\\geq?|>) ?(?:ε|\\?(?:var)?eps(?:ilon)?) ?\)")  # as in P(p − p̂ ≥ ε)
_MODELS = re.compile(
    r"(?i)(?<![\w.,])([1-9][0-9]{0,99}(?:,[0-9]{3})*)\$? (?:models|hypotheses|classifiers|comparisons)\b"
)
_SIZE_KEYS = ["claimed", "least", "m", "n", "size"]
_OPTION_WORDS = {
    **dict.fromkeys(("one", "single", "greater", "less", "true", "yes"), "1"),
    **{"two": "2", "both": "2", "false": "0", "no": "0"},
}


class ClaimedTable(NamedTuple):
    claims: list[Claim]
    remarks: list[str]  # what was assumed or left out


def read_size_table(
    file: Content, statement: Statement, delta: Fraction | None = None, layout: Layout | None = None
) -> ClaimedTable:
    """`delta` is for a table that has none of its own. `layout` is the file's, if that is at hand."""
    remarks: list[str] = []
    if file.json is not None:
        claims = list(_json_claims(file.json, statement, delta))
    else:
        text = "".join(file.text) if file.sheet is None else "\n".join(" ".join(row.texts) for row in file.sheet.rows)
        for words, refusal in _OTHER_QUESTIONS.items():
            if re.search(words, text):
                raise InputError(refusal)
        claims = _claims(Table(layout or layout_of(file), SIZES), statement, delta, remarks)
        _check_options(_stated_in(text), statement)
    if len(claims) > caps.MAX_TABLE_CELLS:
        raise LimitError(f"the table has more than {caps.MAX_TABLE_CELLS} cells")
    if not claims:
        raise InputError(f"{file.name} holds no table of sample sizes: a grid of ε by δ, or columns {SIZES.columns}")
    _check_claims(claims, delta)
    if 2 * sum(is_plausible(c.size, c.epsilon, statement.share(c.delta)) for c in claims) < len(claims):
        remarks.append("Most sizes are far from the usual for their ε and δ: check the axes and their units as read.")
    return ClaimedTable(claims, remarks)


def place_of(claim: Claim) -> str:
    """The start of a message about the claim."""
    return "" if claim.line is None else f"line {claim.line}: "


def _claims(table: Table, statement: Statement, delta: Fraction | None, remarks: list[str]) -> list[Claim]:
    def regroup(cells: Sequence[str], facts: Sequence[Mapping[str, Fact]]) -> list[str]:
        return regrouped(cells, [_pair(own, table, delta) for own in facts])

    entries, claims = list(table.entries(regroup)), []
    safe_from = {entry.line: entry.text for entry in entries if entry.holds == "safe_from"}
    cells = [entry for entry in entries if entry.holds != "safe_from"]
    for entry in (entry for entry in cells if not claims_nothing(entry.text)):
        with prefixed(f"line {entry.line}: "):
            _check_options({name: own.value for name, own in entry.facts.items()}, statement)
            pair = _pair(entry.facts, table, delta)
            both = re.fullmatch(r"([^()]*?) ?\(([^()]*)\)", entry.text)
            size, safe = both.groups() if both else (entry.text, safe_from.get(entry.line))
            read = partial(_size, pair, table.marks)
            claims.append(Claim(*pair, read(size), read(safe) if safe else None, entry.line))
    if claims and (table.unsure_of_order or {"epsilon", "delta"} & set(table.guessed)):
        with prefixed(f"line {table.layout.blocks[0].line}: "):
            check_orientation(claims)
    if "epsilon" in table.guessed:
        down = next(iter(table.guessed)) == "epsilon"
        remarks.append(f"The table does not name ε: its {'rows' if down else 'columns'} were read as ε.")
    if "confidence" in table.guessed:
        remarks.append("Unnamed values that all lie above one half were read as confidences, 1 − δ.")
    remarks += [f"Line {line} stands among the rows, and was skipped as text." for line in table.layout.skipped[:3]]
    if unclaimed := len(cells) - len(claims):
        remarks.append(f"Cells that give no size were left out: {unclaimed}.")
    return claims


def _pair(facts: Mapping[str, Fact], table: Table, delta: Fraction | None) -> tuple[Fraction, Fraction]:
    if "epsilon" not in facts:
        raise InputError("one axis must be ε, and the other δ or the confidence")
    if "delta" in facts:
        delta = table.share(facts["delta"])
    if delta is None:
        raise InputError(_NO_DELTA)
    return inputs.positive(table.value(facts["epsilon"]), "epsilon"), delta


def _size(pair: tuple[Fraction, Fraction], marks: Marks, text: str) -> int:
    what = f"the size for {_pair_text(*pair)}"
    if not text:
        raise InputError(f"{what} is empty; write - where the table gives none")
    if marks in ("plain", "unknown") and re.fullmatch("[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        # No cell shows the decimal mark, but the two readings are a thousandfold apart.
        grouped = int(re.sub("[.,]", "", text))
        if is_plausible(grouped, *pair):
            return grouped
    value = read_number(text, what, marks)
    if value.denominator != 1 or value < 1 or "%" in text:
        raise InputError(f"{what} must be a whole number of at least 1, not {quote(text)}")
    return inputs.count(value, what)


def _pair_text(epsilon: Fraction, delta: Fraction) -> str:
    return f"ε = {exact_text(epsilon)}, δ = {exact_text(delta)}"


def _check_claims(claims: Iterable[Claim], delta: Fraction | None) -> None:
    seen: dict[tuple[Fraction, Fraction], int | None] = {}
    for claim in claims:
        with prefixed(place_of(claim)):
            if delta not in (None, claim.delta):
                own = f"the table gives δ = {exact_text(claim.delta)} itself"
                raise InputError(f"{own}; `delta` and `confidence` are for a table that has none")
            if claim.epsilon >= 1 and claim.size > 1:
                shown = exact_text(claim.epsilon)
                raise InputError(f"epsilon must be below 1, not {shown} (did you mean {shown}%?)")
            if claim.safe_from is not None and claim.safe_from < claim.size:
                raise InputError(f"{claim.safe_from} is read as the safe-from size, but is below {claim.size}")
            if claim[:2] in seen:
                first = "" if claim.line in (None, seen[claim[:2]]) else f", after line {seen[claim[:2]]}"
                raise InputError(f"{_pair_text(*claim[:2])} comes a second time{first}; audit one table at a time")
        seen[claim[:2]] = claim.line


def _stated_in(text: str) -> dict[str, str]:
    """The convention that the titles, headings and notes give. One that they give in two ways is left to the user."""
    found = {
        "sides": {_OPTION_WORDS.get(word.lower(), word) for word in _SIDES.findall(text)},
        "inclusive": {"0" if sign == ">" else "1" for sign in _FAILURE_SIGN.findall(text)},
        "models": {count.replace(",", "") for count in _MODELS.findall(text)},
    }
    return {option: values.pop() for option, values in found.items() if len(values) == 1}


def _check_options(stated: Mapping[str, Any], statement: Statement) -> None:
    """Refuse a table or a row whose own sides, models or strictness are not those under which it would be judged."""
    for key, value in stated.items():
        option = words_of(key).name
        if option in OPTIONS and value not in (None, ""):
            word = re.sub(r"[-_. ]?(sided|tailed|sides?|tails?)$", "", str(value).casefold())
            theirs, ours = read_number(_OPTION_WORDS.get(word, word), option), int(getattr(statement, option))
            if theirs != ours:
                said = f"the table says {option} = {theirs}, but would be audited with {option} = {ours}"
                raise InputError(f"{said}; audit the rows of each kind apart, with `{option}`")


def _json_claims(values: list[Any], statement: Statement, delta: Fraction | None) -> Iterator[Claim]:
    document, records = json_records(values)
    if document.get("loss") not in (None, "zero-one") or document.get("method") == "hoeffding":
        raise InputError(_BRACKETS)
    if document.get("error_range") is not None:
        raise InputError(_RANGE)
    _check_options(document, statement)
    for number, cell in enumerate(records, 1):
        with prefixed(f"cell {number}: "):
            _check_options(cell, statement)
            size, *others = [key for key in _SIZE_KEYS if key in cell] or [""]
            if not size or "epsilon" not in cell:
                raise InputError('a cell must be an object with "epsilon", "delta" and "least" or "m"')
            if others and size != "claimed":
                raise InputError(f'either "{size}" or "{others[0]}" could be the size; keep one of them')
            risk = cell.get("delta", None if "confidence" in cell else delta), cell.get("confidence")
            if risk == (None, None):
                raise InputError(_NO_DELTA)
            safe_from = cell.get("claimed_safe_from" if size == "claimed" else "safe_from")
            yield Claim(
                inputs.positive(cell["epsilon"], "epsilon"),
                inputs.risk(*risk),
                inputs.count(cell[size], size),
                None if safe_from is None else inputs.count(safe_from, "safe_from"),
            )
