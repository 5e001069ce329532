"""The claims of a table of confidence limits or of test plans. What the table leaves unsaid is None."""

import re
from fractions import Fraction

from ... import caps, inputs
from ...errors import InputError
from ...inputs import quote
from ...plans.audit import Claim, Figure
from ..numbers import read_number
from ..source import prefixed
from .blocks import Layout
from .entries import Entry, Table
from .kinds import LIMITS, PLANS, Kind
from .words import ENDS, Fact, claims_nothing, words_of

_FINITE = re.compile(r"(?i)(lot|batch|population)[ _]size|hypergeometric|finite (lot|population)")
_BETWEEN_LIMITS = re.compile(r"(?<=[0-9%])\s*(?:[-−–—;]+|to|,(?=\s|[0-9]*\.)|\s(?=[0-9]*\.))\s*")
_NEEDED = {"m": "a size m", "errors": "a count of errors", "max_error": "an error rate or a reliability"}


class Handbook(Table):
    def __init__(self, layout: Layout, kind: Kind) -> None:
        # Beside columns of limits, one of reliability holds what was observed.
        if kind is LIMITS and not set(words_of(layout.headings).names) & set(ENDS):
            kind = kind._replace(answers=(*ENDS, "reliability"))
        super().__init__(layout, kind)
        self.text = f"{layout.headings}; {'; '.join(layout.prose)}"
        if finite := _FINITE.search(self.text):
            raise InputError(f"the table speaks of a {finite[0]}, and only one for an unlimited population is judged")
        if unit := re.search(r"(?i)‰|\bppm\b|\bper (?:mille|thousand|million|10[0,]+)", self.text):
            raise InputError(f"the table speaks of {quote(unit[0])}; give its rates as fractions or percentages")
        self.names, self.counts_errors = set(kind.words(self.text).names), True
        if re.search(r"(?i)\(%\)|in (%|per ?cent)|as percent", " ".join(layout.prose)):
            self.percent.update(ENDS)

    def claims(self) -> list[Claim]:
        """A lower and an upper limit with the same facts are one claim."""
        cells: dict[frozenset[Fact], tuple[int, dict[str, Fact], dict[str, str]]] = {}
        for entry in self.entries():
            if not entry.text or claims_nothing(entry.text):
                continue
            with prefixed(f"line {entry.line}: "):
                facts = entry.facts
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

    def _printed(self, entry: Entry) -> dict[str, str]:
        parts = _parts(entry.text)
        if self.kind is PLANS:
            return {"size": re.sub(r"[*†]|\^\w", "", entry.text)}
        if len(parts) == 2:
            return dict(zip(("low", "high"), parts, strict=True))
        named = {entry.holds} & {"low", "high"} or self.names & {"low", "high"}
        if len(parts) > 2 or len(named) > 1:
            raise InputError(f"nothing says whether {quote(entry.text)} is a lower or an upper limit")
        if not named:
            named = {"low" if "reliability" in self.names else "high"}
            self.guessed[f"{'lower' if 'low' in named else 'upper'} limits"] = None
        return {named.pop(): parts[0]}

    def _claim(self, line: int, facts: dict[str, Fact], printed: dict[str, str]) -> Claim:
        for slot in self.kind.needs:
            if slot not in facts:
                raise InputError(f"no heading or title gives {_NEEDED[slot]} for this row")
        counted = facts.get("errors", Fact("", "0"))
        m = self._count(printed["size"] if self.kind is PLANS else facts["m"].value, "the size", 1)
        errors = self._count(counted.value, "the count", 0)
        sides = inputs.choice(facts["sides"].value, "sides", (1, 2)) if "sides" in facts else None
        models = self._count(facts["models"].value, "models", 1, caps.MAX_MODELS) if "models" in facts else None
        claim = Claim(line, m, errors, self.share(facts["delta"]) if "delta" in facts else None, sides, models)
        if errors > m and (self.kind is not PLANS or counted.name == "successes"):
            raise InputError(f"the count {errors} is above the size {m}; name the axes in the corner, as m \\ errors")
        if self.kind is PLANS:
            self.counts_errors &= bool(counted.name)
            allowed = m - errors if counted.name == "successes" else errors
            return claim._replace(errors=allowed, max_error=self.share(facts["max_error"]))
        low, high = (self._figure(printed[end]) if end in printed else None for end in ("low", "high"))
        reliability = counted.name == "errors" and "reliability" in self.names and "max_error" not in self.names
        return claim._replace(low=low, high=high, reliability=reliability)

    def _count(self, text: str, name: str, least: int, most: int = caps.MAX_M) -> int:
        whole = re.sub(r"(?<=[0-9])[.,](?=[0-9]{3}\b)", "", text)  # a count has no three decimals
        return inputs.count(read_number(whole, name, self.marks), name, least, most)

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
