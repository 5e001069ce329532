"""What a heading, a row's label or a title names, and which values it gives."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ...errors import InputError
from ...inputs import quote
from ..numbers import is_number

# Every quantity of every kind of table. A `Kind` says what it makes of each.
_NAMES = {
    "other": "producer.?s.? risk|aql|upper and lower|lower and upper|(?:witness|population|warnings).*",
    "limits": r"(?:conf(?:idence|\.)? )?intervals?|limits?|bounds?|c\.?i",
    "confidence": r"1 ?[-−–] ?(?:[δαβ]|delta|alpha|beta)|conf(?:idence)?|c\.?l|γ",
    "delta": "[δαβ]|delta|alpha|beta|risk|significance",
    "epsilon": "[εɛ]|(?:var)?eps(?:ilon)?|margin(?: of error)?|moe|precision|tolerance",
    "error_probability": "(?:error|failure) prob(?:ability)?",
    "max_error": "(?:failure|defect) rates?|defect probability|(?:percent|fraction|proportion|%) (?:defective|"
    "nonconforming)|lot tolerance|ltpd|rql|lq|limiting quality|unreliability|p",
    "error": "error(?: rates?)?",
    "reliability": "reliabilit(?:y|ies)",
    "errors": "errors|failures?|defect(?:ive)?s|rejects|nonconforming|accept(?:ance|\\.)? (?:numbers?|no)|ac|f",
    "successes": "successes|correct",
    "count": "events|count|k|x",
    "safe_from": "(?:claimed )?safe[ -]from",
    "models": "(?:n )?models|hypotheses|classifiers|comparisons",
    "sides": "side[sd]?|sidedness|tail(?:s|ed)?|alternative",
    "m": "[mn]|sizes?|samples?|trials|examples|units|tests|tested|least|claimed",
    "low": "lower|low|lcl|lo|lb|l",
    "high": "upper|high|ucl|hi|ub|u",
    **{name: name for name in ("accuracy", "inclusive", "c", "r")},
}
_SPELLINGS = {
    r"\b(?:one|single|1)[- ]?(?:side[sd]?|tail(?:ed)?)\b": " sides=1; ",
    r"\b(?:two|2)[- ]?(?:side[sd]?|tail(?:s|ed)?)\b": " sides=2; ",
    r"\b(?:zero|no)[- ](?=fail|error|defect|accept)": "0 ",
    r"confidence 1 ?[-−] ?(?=[0-9])": "δ=",
    r"\b1 ?[-−–] ?(?=ε|eps|conf)": " ",  # no value of 1; `check_unscaled` refuses it
    r"\(?\bz ?= ?[0-9.,]+\)?": " ci ",  # as in "95% (z = 1.96)"
    r"±|\+/-": " ε ",
    r"\btable [a-z]?[-.0-9]+|_|(?<=[mn]) ?= ?[^0-9 ].*": " ",  # the last is a formula for m
}
_NUMBER = r"(?:[0-9]+(?:[.,/\u202f][0-9]+)*|\.[0-9]+)(?:[eE][-−+]?[0-9]+)?(?: ?%)?"
NAME = re.compile("|".join(rf"(?<![^\W\d])(?P<{name}>{words})(?![^\W\d])" for name, words in _NAMES.items()), re.I)
_TOKEN = re.compile(f"{NAME.pattern}|(?P<number>{_NUMBER})")
_AFTER_ITS_NAME = re.compile(r"(?:[ =:≤()%]|level|coefficient|allowed|of|is)*")
_BEFORE_ITS_NAME = re.compile(r"(?:[- ]|exact|binomial|clopper.{1,2}pearson|allowed|consumer.?s)*")
_FIGURES = re.compile(r"(?!\+/)(?=.*[0-9])(?:[-−–—\[\]()\s,;.%*†0-9/eE+'’_¹²³]|to|at|\^\w)+")
_FACTOR = re.compile(r"(?:[0-9]|[0-9] ?[-−–·×*/] ?|(?:√|sqrt|(?<![a-z])(?:log[0-9_]*|ln)) ?\(?)$")
_DIVISOR = re.compile(r" ?[/^*·×] ?[0-9]|2")
_UNIT = re.compile(r"‰|thousand|million|000s|(?<![a-z])[×x] ?10|1e[-−]?[0-9]")

ENDS = ("low", "high", "limits")
OPTIONS = ("sides", "models", "inclusive")
COUNTS = ("errors", "successes", "count")
# Names of one quantity, or of its complement.
_SLOTS = {"confidence": "delta", "reliability": "max_error", "successes": "errors", "count": "errors"}


class Fact(NamedTuple):
    name: str
    value: str

    @property
    def slot(self) -> str:
        return slot_of(self.name)


class Words(NamedTuple):
    facts: tuple[Fact, ...]  # as in "c = 0" or "95% confidence"
    names: tuple[str, ...]  # that have no value
    numbers: tuple[str, ...]  # that have no name

    @property
    def name(self) -> str:
        """What stands under the heading: "lower confidence limit" is a limit, and "errors in the sample" errors."""
        return min(self.names, key=lambda name: (name not in ENDS, name in ("limits", "m")), default="")


def slot_of(name: str) -> str:
    return _SLOTS.get(name, name)


def fact(name: str, value: str) -> Fact:
    """Handbooks write c and r for a small count of errors, and also for the confidence and the reliability."""
    if name in ("c", "r"):
        name = "errors" if is_small_count(value) else {"c": "confidence", "r": "reliability"}[name]
    return Fact(name, value)


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    """A number belongs to the name just before it, or else to the one just after it."""
    text = re.sub(r"[^\W\d_¹²³]", lambda letter: unicodedata.normalize("NFKC", letter[0]), text).casefold()
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    facts = [Fact("sides", count) for count in re.findall("sides=(.);", text)]
    text = re.sub("sides=.;", "", text)
    tokens, numbers, taken = list(_TOKEN.finditer(text)), [], set[int]()
    for place, token in enumerate(tokens):
        if token.lastgroup != "number":
            continue
        before = place > 0 and _AFTER_ITS_NAME.fullmatch(text, tokens[place - 1].end(), token.start())
        after = place + 1 < len(tokens) and _BEFORE_ITS_NAME.fullmatch(text, token.end(), tokens[place + 1].start())
        near = {str(tokens[at].lastgroup): at for at, joined in ((place - 1, before), (place + 1, after)) if joined}
        # A percentage is no count, and beside "interval" or "upper" it is the confidence.
        unfit = ("number", *ENDS, *(("m", *COUNTS) if "%" in token[0] else ()))
        if name := next((name for name, at in near.items() if name not in unfit and at not in taken), ""):
            taken.add(near[name])
            facts.append(fact("errors" if name == "error" and token[0] in ("0", "1") else name, token[0]))
        elif "%" in token[0] and near.keys() & ENDS:
            facts.append(Fact("confidence", token[0]))
        else:
            numbers.append(token[0])
    free = (str(token.lastgroup) for at, token in enumerate(tokens) if at not in taken)
    return Words(tuple(facts), tuple(name for name in free if name != "number"), tuple(numbers))


def claims_nothing(text: str) -> bool:
    return bool(re.fullmatch("(?i)[-–—−]{1,3}|n/?a", text))


def is_figure(text: str) -> bool:
    """Numbers with no name, or a dash in their place."""
    return bool(_FIGURES.fullmatch(text)) or claims_nothing(text)


def is_value(text: str) -> bool:
    """A figure, or a number that names itself, as `δ = 0.05`, `±3%` and `95% CI` do."""
    if is_figure(text):
        return True
    words = words_of(text)
    named = any(own.name != "sides" for own in words.facts)
    return named and not words.numbers and set(words.names) <= {"limits", "epsilon"} and len(text.split()) <= 4


def is_whole(text: str) -> bool:
    """Whether it looks like a count or a size, as `16,624` and `390 (400)` do, and not like a rate."""
    number = text.partition("(")[0].strip()
    return bool(re.fullmatch(r"0|\+?[1-9](?:[^%/eE]*|[0-9.]*[eE]\+?[0-9]+)", number)) and is_number(number)


def is_small_count(value: str) -> bool:
    return bool(re.fullmatch("[1-4]?[0-9]", value))


def check_unscaled(heading: str) -> None:
    """Refuse `δ/2`, `2ε`, `1 − ε` or `m (thousands)`, whose values would be taken for δ, ε or m themselves."""
    text = unicodedata.normalize("NFKC", heading).casefold().partition("=")[0]
    names = [own for own in NAME.finditer(text) if own.lastgroup != "sides"]
    if (names and _UNIT.search(text)) or any(
        _FACTOR.search(text[max(0, own.start() - 12) : own.start()]) or _DIVISOR.match(text, own.end()) for own in names
    ):
        raise InputError(f"{quote(heading)} is a scaled quantity; give ε, δ or 1 − δ, and m themselves")
