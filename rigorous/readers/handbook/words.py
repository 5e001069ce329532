"""What a heading, a row's label or a title names, and which values it gives."""

import re
from typing import NamedTuple

_NAMES = {
    "other": "producer.?s.? risk|aql|upper and lower|lower and upper",
    "confidence": r"1 ?[-−–] ?(?:[δαβ]|delta|alpha|beta)|conf(?:idence)?|c\.?l|γ",
    "delta": "[δαβ]|delta|alpha|beta|risk|significance",
    "max_error": "(?:error|failure|defect) (?:rates?|probability)|(?:percent|fraction|proportion|%) (?:defective|"
    "nonconforming)|lot tolerance|ltpd|rql|lq|limiting quality|unreliability|error|p",
    "reliability": "reliabilit(?:y|ies)|accuracy",
    "errors": "errors|failures?|defect(?:ive)?s|rejects|nonconforming|accept(?:ance|\\.)? (?:numbers?|no)|ac|f",
    "successes": "successes|correct",
    "count": "events|count|k|x",
    "m": "[mn]|sizes?|samples?|trials|examples|units|tests|tested|least",
    "low": "lower|low|lcl|lo|lb|l",
    "high": "upper|high|ucl|hi|ub|u",
    "limits": "limits?|bounds?|intervals?|ci",
    **{name: name for name in ("sides", "models", "c", "r")},
}
_SPELLINGS = {
    r"\b(?:one|single|1)[- ]?(?:side[sd]?|tail(?:ed)?)\b": " sides=1; ",
    r"\b(?:two|2)[- ]?(?:side[sd]?|tail(?:s|ed)?)\b": " sides=2; ",
    r"\b(?:zero|no)[- ](?=fail|error|defect|accept)": "0 ",
    r"confidence 1 ?[-−] ?(?=[0-9])": "δ=",
    r"\btable [a-z]?[-.0-9]+|_": " ",
}
_NUMBER = r"(?:[0-9]+(?:[.,/\u202f][0-9]+)*|\.[0-9]+)(?:[eE][-−+]?[0-9]+)?(?: ?%)?"
_TOKEN = re.compile(
    "|".join(rf"(?<![^\W\d])(?P<{name}>{words})(?![^\W\d])" for name, words in _NAMES.items())
    + f"|(?P<number>{_NUMBER})"
)
_AFTER_ITS_NAME = re.compile(r"(?:[ =:≤()%]|level|coefficient|allowed|of|is)*")
_BEFORE_ITS_NAME = re.compile(r"(?:[- ]|exact|binomial|clopper.{1,2}pearson|allowed|consumer.?s)*")
ENDS = ("low", "high", "limits")
# Names of one quantity, or of its complement.
_SLOTS = {"confidence": "delta", "reliability": "max_error", "successes": "errors", "count": "errors"}


class Fact(NamedTuple):
    name: str
    value: str

    @property
    def slot(self) -> str:
        return _SLOTS.get(self.name, self.name)


class Words(NamedTuple):
    facts: list[Fact]  # as in "c = 0" or "95% confidence"
    names: list[str]  # that have no value
    numbers: list[str]  # that have no name

    @property
    def name(self) -> str:
        """What stands under the heading: "lower confidence limit" is a limit, and "errors in the sample" errors."""
        return min(self.names, key=lambda name: (name not in ENDS, name in ("limits", "m")), default="")


def fact(name: str, value: str) -> Fact:
    """Handbooks write c and r for a small count of errors, and also for the confidence and the reliability."""
    if name in ("c", "r"):
        name = "errors" if is_small_count(value) else {"c": "confidence", "r": "reliability"}[name]
    return Fact(name, value)


def is_small_count(value: str) -> bool:
    return bool(re.fullmatch("[1-4]?[0-9]", value))


def words_of(text: str) -> Words:
    """A number belongs to the name just before it, or else to the one just after it."""
    text = text.casefold()
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    sides = [Fact("sides", count) for count in re.findall("sides=(.);", text)]
    text = re.sub("sides=.;", "", text)
    tokens, found, taken = list(_TOKEN.finditer(text)), Words(sides, [], []), set[int]()
    for place, token in enumerate(tokens):
        if token.lastgroup != "number":
            continue
        before = place > 0 and _AFTER_ITS_NAME.fullmatch(text, tokens[place - 1].end(), token.start())
        after = place + 1 < len(tokens) and _BEFORE_ITS_NAME.fullmatch(text, token.end(), tokens[place + 1].start())
        near = {str(tokens[at].lastgroup): at for at, joined in ((place - 1, before), (place + 1, after)) if joined}
        # A percentage is no count, and beside "interval" or "upper" it is the confidence.
        unfit = ("number", *ENDS, *(("m", "errors", "successes", "count") if "%" in token[0] else ()))
        if name := next((name for name, at in near.items() if name not in unfit and at not in taken), ""):
            taken.add(near[name])
            found.facts.append(fact(name, token[0]))
        elif "%" in token[0] and near.keys() & ENDS:
            found.facts.append(Fact("confidence", token[0]))
        else:
            found.numbers.append(token[0])
    free = (str(token.lastgroup) for at, token in enumerate(tokens) if at not in taken)
    found.names.extend(name for name in free if name not in ("number", "other"))
    return found
