"""A table's entries as exact claims. What the table leaves unsaid is None, or is listed as guessed."""

import re
from fractions import Fraction
from itertools import islice

from ... import inputs, limits
from ...errors import InputError, LimitError
from ...inputs import quote
from ...plans.audit import Claim, Figure
from ..numbers import marks_of, read_number
from ..source import prefixed
from .layout import Entry, Layout
from .words import ENDS, Fact, is_small_count, words_of

_MARGIN = re.compile(r"(?i)[εɛ±]|\\(var)?eps|\b(eps(ilon)?|margin|moe|precision|accuracy|(?<!lot )tolerance)\b")
_BARE_ERROR = re.compile(r"(?i)(?<!max )(?<!maximum )\berror\b(?! rate)")
_OF_PLANS = re.compile(r"(?i)reliability|ltpd|(zero|no)[- ](failure|error|defect)|acceptance number|success[- ]run")
_FINITE = re.compile(r"(?i)(lot|batch|population)[ _]size|hypergeometric|finite (lot|population)")
_BETWEEN_LIMITS = re.compile(r"(?<=[0-9%])\s*(?:[-−–—;]+|to|,(?=\s|[0-9]*\.)|\s(?=[0-9]*\.))\s*")
_COUNTS = {"errors", "successes", "count", "c", "r"}
_NEEDED = {"m": "a size m", "errors": "a count of errors", "max_error": "an error rate or a reliability"}


def kind_of(layout: Layout) -> str | None:
    """The kind of table that its words name, if any."""
    headings, prose = layout.headings, " ".join(layout.prose)
    head, around = (
        {*words.names, *(own.name for own in words.facts)} for words in (words_of(headings), words_of(prose))
    )
    if head & _COUNTS and head & set(ENDS):
        return "limits"
    if _MARGIN.search(headings):
        return "sizes"
    if _BARE_ERROR.search(headings):
        return None
    if head & {"max_error", "reliability"} or re.search(r"\bR\b", headings):
        return "plans"
    has_decimals = any(re.search("[0-9][.,][0-9]", block.rows[0][0].cells[-1].text) for block in layout.blocks)
    if head & _COUNTS and "m" in head and (around & set(ENDS) or (has_decimals and not head & {"confidence", "delta"})):
        return "limits"
    if _OF_PLANS.search(prose) and not _MARGIN.search(prose):
        return "plans"
    return "limits" if head & _COUNTS and "m" in head else None


class Reader:
    """`guesses` says how each value that nothing names was read."""

    def __init__(self, layout: Layout, kind: str) -> None:
        self.kind, self.guesses, self.text = kind, dict[str, None](), f"{layout.headings}; {'; '.join(layout.prose)}"
        if finite := _FINITE.search(self.text):
            raise InputError(f"the table speaks of a {finite[0]}, and only one for an unlimited population is judged")
        # Beside columns of limits, one of reliability holds what was observed.
        has_ends = set(words_of(layout.headings).names) & set(ENDS)
        answers = ("m",) if kind == "plans" else ENDS if has_ends else (*ENDS, "reliability")
        self.entries = list(islice(layout.entries(answers), 2 * limits.MAX_TABLE_CELLS + 1))
        if len(self.entries) > 2 * limits.MAX_TABLE_CELLS:
            raise LimitError(f"the table has more than {limits.MAX_TABLE_CELLS} cells")
        self.names = set(words_of(self.text).names)
        values = {own.value for entry in self.entries for own in entry.facts}
        self.marks = marks_of([*values, *(part for entry in self.entries for part in _parts(entry.text))])
        self.percent = set(layout.percent)
        if re.search(r"(?i)\(%\)|in (%|per ?cent)|as percent", " ".join(layout.prose)):
            self.percent.update(ENDS)

    def claims(self) -> list[Claim]:
        """A lower and an upper limit with the same facts are one claim."""
        cells: dict[frozenset[Fact], tuple[int, dict[str, Fact], dict[str, str]]] = {}
        for entry in self.entries:
            with prefixed(f"line {entry.line}: "):
                facts = self._facts(entry)
                line, _, printed = cells.setdefault(frozenset(facts.values()), (entry.line, facts, {}))
                for name, text in self._printed(entry).items():
                    if printed.setdefault(name, text) != text:
                        raise InputError(f"{quote(text)} is for the same cell as {quote(printed[name])} on line {line}")
                    # One bare value that can be no share makes percentages of all its like.
                    if name in ENDS and "%" not in text and read_number(text, "a limit", self.marks) > 2:
                        self.percent.update(ENDS)
                shares = (own for own in facts.values() if own.slot in ("delta", "max_error") and "%" not in own.value)
                self.percent.update(own.name for own in shares if re.match("[1-9][0-9.,]*$", own.value))
        claims = []
        for line, facts, printed in cells.values():
            with prefixed(f"line {line}: "):
                claims.append(self._claim(line, facts, printed))
        return claims

    def _facts(self, entry: Entry) -> dict[str, Fact]:
        facts = {own.slot: own for own in entry.facts if own.name}
        for value in (own.value for own in entry.facts if not own.name):
            number = read_number(value, "a label", self.marks)
            is_large = Fraction(1, 2) < number < 1 or number > 50
            if self.kind == "limits":
                name = "confidence" if number.denominator > 1 else "count" if "m" in facts else "m"
            elif is_small_count(value) and "errors" not in facts:
                name = "errors"
            elif "max_error" in facts:
                name = "confidence" if is_large else "delta"
            else:
                name = "reliability" if is_large else "max_error"
            facts[Fact(name, value).slot] = Fact(name, value)
            self.guesses[name] = None
        return facts

    def _printed(self, entry: Entry) -> dict[str, str]:
        parts = _parts(entry.text)
        if self.kind == "plans":
            return {"size": re.sub(r"[*†]|\^\w", "", entry.text)}
        if len(parts) == 2:
            return dict(zip(("low", "high"), parts, strict=True))
        named = {entry.holds} & {"low", "high"} or self.names & {"low", "high"}
        if len(parts) > 2 or len(named) > 1:
            raise InputError(f"nothing says whether {quote(entry.text)} is a lower or an upper limit")
        if not named:
            named = {"low" if "reliability" in self.names else "high"}
            self.guesses[f"{'lower' if 'low' in named else 'upper'} limits"] = None
        return {named.pop(): parts[0]}

    def _claim(self, line: int, facts: dict[str, Fact], printed: dict[str, str]) -> Claim:
        for slot in ("max_error",) if self.kind == "plans" else ("m", "errors"):
            if slot not in facts:
                raise InputError(f"no heading or title gives {_NEEDED[slot]} for this row")
        counted = facts.get("errors", Fact("", "0"))
        m = self._count(printed["size"] if self.kind == "plans" else facts["m"].value, "the size", 1)
        errors = self._count(counted.value, "the count", 0)
        sides = inputs.choice(facts["sides"].value, "sides", (1, 2)) if "sides" in facts else None
        models = self._count(facts["models"].value, "models", 1, limits.MAX_MODELS) if "models" in facts else None
        claim = Claim(line, m, errors, self._share(facts["delta"]) if "delta" in facts else None, sides, models)
        if errors > m and (self.kind == "limits" or counted.name == "successes"):
            raise InputError(f"the count {errors} is above the size {m}; name the axes in the corner, as m \\ errors")
        if self.kind == "plans":
            if not counted.name:
                self.guesses["no errors"] = None
            allowed = m - errors if counted.name == "successes" else errors
            return claim._replace(errors=allowed, max_error=self._share(facts["max_error"]))
        low, high = (self._figure(printed[end]) if end in printed else None for end in ("low", "high"))
        reliability = counted.name == "errors" and "reliability" in self.names and "max_error" not in self.names
        return claim._replace(low=low, high=high, reliability=reliability)

    def _count(self, text: str, name: str, least: int, most: int = limits.MAX_M) -> int:
        whole = re.sub(r"(?<=[0-9])[.,](?=[0-9]{3}\b)", "", text)  # a count has no three decimals
        return inputs.count(read_number(whole, name, self.marks), name, least, most)

    def _share(self, fact: Fact) -> Fraction:
        """δ or an error rate, given as itself or as its complement."""
        value = read_number(fact.value, fact.name, self.marks)
        if fact.name in self.percent and "%" not in fact.value:
            value /= 100
        share = inputs.open_probability(value, fact.name)
        return share if fact.name == fact.slot else 1 - share

    def _figure(self, text: str) -> Figure:
        value = read_number(text, "a limit", self.marks)
        decimals, power = re.search("[.,]([0-9]*)", text), re.search("[eE]([-+]?[0-9]+)", text.replace("−", "-"))
        unit = Fraction(10) ** ((int(power[1]) if power else 0) - (len(decimals[1]) if decimals else 0))
        if "%" in text:
            return Figure(text, value, unit / 100)
        if "low" in self.percent:
            return Figure(f"{text}%", value / 100, unit / 100)
        return Figure(text, value, unit)


def _parts(text: str) -> list[str]:
    """The limits in `0.057–0.437`, `[5.7, 43.7]` or `0.20 (0.06 to 0.44)`."""
    inside = re.search(r"[\[(](.*)[\])]", text)
    parts = _BETWEEN_LIMITS.split(re.sub(r"[*†]|\^\w", "", inside[1] if inside else text).strip())
    return [f"{part.rstrip('% ')}%" for part in parts] if text.rstrip(")] ").endswith("%") else parts
