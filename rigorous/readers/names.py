"""What a column's name suggests that it holds. A name only ever leads to a question, or spares one."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias

from .table import INDEX, KEY, words_of

Role: TypeAlias = Literal[
    "id",  # of an example
    "other id",  # of something else, such as a patient or a machine
    "index",  # as pandas writes it
    "question",  # its text, or its file
    "model",
    "split",
    "try",  # a run, a seed or an attempt
    "part",  # of a benchmark, in which the ids may start again
    "class",  # a label, an answer or a measurement, with which the results may well vary
    "count",
    "spread",  # such as a standard error
    "unknown",
]

_ID_WORDS = ["id", "ids", "uid", "uuid", "guid", "qid", "idx", "index", "key", "hash"]
# In the order in which they are taken for the id. "" stands for a name such as `id`, with no noun.
_EXAMPLES = ["doc", "question", "instance", "example", "item", "", "task", "problem", "prompt", "query", "image"]
_EXAMPLES += ["file", "sample", "case", "test", "text", "sentence", "row", "record", "data", "dataset"]
_NOUNS: dict[Role, str] = {
    "id": "doc instance example",
    "other id": "item case testcase patient participant speaker user author document passage video session cluster",
    "question": "question prompt instruction input query problem text sentence file filename filepath path image img",
    "model": "model system checkpoint ckpt llm method classifier clf estimator algorithm algo arch architecture "
    "backbone agent solver approach variable",
    "split": "split fold kfold train",
    "try": "try attempt trial run seed epoch rep repeat repetition replicate replica rollout iteration iter config",
    "part": "subject dataset benchmark subset task subtask category subcategory topic discipline domain language lang",
    "class": "class label type level difficulty target answer gold truth true y reference references pred prediction "
    "predictions predicted output response completion result status outcome error reason message verdict grade "
    "feedback score tokens length time timestamp date latency duration age labels classes actual expected gt "
    "groundtruth species breed digit intent emotion genre diagnosis synset wnid generated decoded len",
    "count": "n cnt count counts freq frequency occurrences weight support total samples examples",
    "spread": "stderr sem se std stdev stddev",
}
_DETAILS = {"or", "path", "version", "type", "size", "value"}
_ROLES = {noun: role for role, nouns in _NOUNS.items() for noun in nouns.split()}

SPLIT = re.compile(
    r"(?i)(public|private)?[ _-]?(train(ing)?|test(ing)?|val(id(ation)?)?|dev|eval|holdout)[ _-]?(set|[0-9]{4})?"
)
MAY_NUMBER_TRIES = ("sample", "generation")  # the nouns of columns that do so if they have few values

_GOOD = re.compile(r"(is)?correct(ness)?|acc(uracy)?|right|pass(ed|es)?|(re)?solved|em|f1|ok|reward|bleu|rouge.?|iou")
# Only as the whole name, since an attack's success is a loss.
_GOOD_ALONE = re.compile(r"(is |exact )?(success(ful)?|succeeded|match(e[sd])?|hit( [0-9]+)?|w[io]n|recall|precision)")
_BAD = re.compile(r"loss|err(or)?s?|wrong|incorrect|fail(ed|s|ures?)?|mis(takes?|match|classified)|wer|cer|r?mse|mae")
_NOT = re.compile(r"not?|non|in|un|mis|free|without|neg")


def _words(name: str) -> list[str]:
    """Also those of `taskid` and `modelname`."""
    return words_of(re.sub(f"(?i)^({'|'.join([*_ROLES, 'sample'])})(id|name)$", r"\1_\2", name))


def noun_of(name: str) -> str:
    """The last noun decides: `test_label` is a label, and `batch_item_id` an item. But `model_path` is a model."""
    nouns = [word for word in _words(name) if word not in (*_ID_WORDS, "name", "number", "num", "no", "nr")]
    if nouns and nouns[0] in ("model", "checkpoint", "seed") and _DETAILS.issuperset(nouns[1:]):
        return nouns[0]
    return "y" if nouns == ["y", "test"] else nouns[-1] if nouns else ""


def role_of(name: str) -> Role:
    words, noun = _words(name), noun_of(name)
    if name in ("", INDEX) or name.startswith(("Unnamed: ", "__index_level_")):
        return "index"
    if name == KEY:
        return "other id"
    role = _ROLES.get(noun, "unknown")
    if words and (words[-1] in _ID_WORDS or words[0] == "id"):
        if noun in _EXAMPLES and words != ["dataset", "id"]:
            return "id"
        if role in ("unknown", "question", "count") or noun == "subject":  # a `subject_id` is a person's
            return "other id"
    if role == "question" and any(_ROLES.get(word) == "class" for word in words):  # as `output_text`
        return "class"
    if role == "model" and not {"judge", "grader", "payment", "operating", "user"}.isdisjoint(words):
        return "unknown"
    return "try" if words == ["random", "state"] else role


def is_label(name: str) -> bool:
    return noun_of(name) in ("label", "class", "target", "truth", "true", "gold", "y")


def ids_among(names: Sequence[str]) -> list[str]:
    """The names of examples' ids, with the likeliest first."""
    found = [name for name in names if role_of(name) == "id"]
    return sorted(found, key=lambda name: (_EXAMPLES.index(noun_of(name)), words_of(name)[-1] != "id"))


def suggests_higher(name: str) -> bool | None:
    """Whether the name says that higher is better, as `correct` does, or lower, as `errors` does."""
    words = words_of(name)
    good = any(map(_GOOD.fullmatch, words)) or bool(_GOOD_ALONE.fullmatch(" ".join(words)))
    bad = any(map(_BAD.fullmatch, words))
    if good != bad and words[0] == "not":
        return bad
    return None if good == bad or any(map(_NOT.fullmatch, words)) else good
