"""Checking a certificate."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .. import checker, inputs
from ..errors import InputError, LimitError, UndecidedError
from ..formats.report import Report, verbatim
from ..formats.result import Result
from ..inputs import quote
from ..parallel import Progress

_LAW = "Here $X$, the number of errors, is binomial with $m$ trials and true error $p$."
_IN_COQ = (
    "This rests on Coq's kernel, on axioms of its standard library, and on the definitions in the statement files of "
    "proofs/coq."
)
_EVERY_LAW = (
    "The step from the finite laws of those files to every law of a bounded loss is proved in Coq too, in "
    "proofs/coq/AllLaws, which this check does not run."
)
_NUMBER = r"[0-9]+(?:/[0-9]+|(?:\.[0-9]+)?(?:e-?[0-9]+)?)"
_PROBABILITY = rf"(?:{_NUMBER} \* )?P\([^()$]*\)"
_NAMES = re.compile(r'(?:"(?:[^"\\]|\\.)*"[,:] )+')  # a user's, in JSON, before an item of a list
_FORMULA = re.compile(
    rf"((?<![\w.])(?:min\(1, {_PROBABILITY}\)|{_PROBABILITY}(?: [<>]=? {_NUMBER})?|\[{_NUMBER}, {_NUMBER}\]"
    rf"|(?:m|p|epsilon|delta)(?: [<>]?= {_NUMBER})?|{_NUMBER})(?!\w))"
)


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    """The verdict on a certificate. It is true exactly when it is valid.

    Attributes:
        valid: Whether the claim is proved.
        claim: If so, the claim as it stands in the certificate.
        proved: The claim in words, from the independent checker.
        lemmas: The files in proofs/ that the proof assumes.
        reason: If not, why.
        file: The file's name, if there was one.
        theorem: From Coq: the theorems that it proved.
        axioms: The axioms that this rests on.
        disproved: From Coq, if the claim is false: the statement whose negation it proved.
    """

    valid: bool
    claim: dict[str, Any] | None = None
    proved: str | None = None
    lemmas: tuple[str, ...] = ()
    reason: str | None = None
    file: str | None = None
    theorem: str | None = None
    axioms: tuple[str, ...] | None = None
    disproved: str | None = None
    _evidence: dict[str, Any] | None = field(default=None, compare=False)  # from Coq, for `keep`

    def __bool__(self) -> bool:
        return self.valid

    def _report(self) -> Report:
        name = "" if self.file is None else f": {verbatim(self.file)}"
        if self.theorem is not None:
            return Report(
                headline=f"valid{name}",
                claim=_proved(self),
                assumptions=_in_coq_rests_on([self]),
                notes=_axioms(self.axioms or ()),
            )
        if not self.valid:
            opening = "The evidence does not prove the claim: " if self.disproved is None else ""
            return Report(headline=f"not valid{name}", claim=f"{opening}{verbatim(self.reason or '')}.")
        return Report(
            headline=f"valid{name}",
            claim=_proved(self),
            assumptions=_law([self]) + _assumed(self.lemmas),
            notes=[verbatim(f"  proofs/{lemma}.py: {checker.LEMMAS[lemma]}") for lemma in self.lemmas],
        )


@dataclass(frozen=True, kw_only=True)
class CheckResults(Result):
    """The verdicts on several `certificates`, which are `valid` if all are."""

    valid: bool
    certificates: tuple[CheckResult, ...]

    def _report(self) -> Report:
        each = self.certificates
        lemmas = tuple(dict.fromkeys(lemma for result in each for lemma in result.lemmas))
        in_coq = [result.axioms for result in each if result.axioms is not None]
        lines = [
            f"{verbatim(result.file or '')}: " + (f"valid. {_proved(result)}" if result else _not_proved(result))
            for result in each
        ]
        return Report(
            headline=f"{'valid' if self.valid else 'not valid'}: {sum(map(bool, each))} of {len(each)} proved",
            claim="\n".join(lines),
            assumptions=_law(each) + _assumed(lemmas) if lemmas else _in_coq_rests_on(each) if in_coq else "",
            notes=_axioms(sorted({name for axioms in in_coq for name in axioms})) if in_coq else (),
        )


def check_certificate(
    certificate: str | os.PathLike[str] | bytes | Mapping[str, Any],
    *,
    coq: bool = False,
    keep: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> CheckResult:
    """Run the independent checker on a certificate, or have Coq prove its claim.

    Args:
        certificate: A path, a file's bytes, or what a result's `certificate()` returned.
        coq: Let Coq alone decide. The theorem comes from the claim; the evidence can only suggest its proof.
        keep: With `coq`, a new or empty folder in which to leave the proof, if there is one.
        progress: With `coq`, called with the number of steps done and the number in all.

    Returns:
        A `CheckResult`. If the evidence does not prove the claim, or Coq refutes it, it is not `valid`.

    Assumes:
        The lemmas that the result lists. With `coq`: Coq's kernel, and the axioms that the result lists.

    Raises:
        InputError: This is no certificate, it is past a limit, or Coq is asked for and not installed.
        UndecidedError: The check would pass the limit on work, or Coq can neither prove nor refute the claim.

    Example:
        >>> from rigorous import sample_size
        >>> certificate = sample_size(epsilon=0.1, delta=0.05).certificate()
        >>> check_certificate(certificate).claim["least"]
        100
        >>> certificate["claim"]["delta"] = "0.04"
        >>> check_certificate(certificate).valid
        False
    """
    file = os.fsdecode(certificate) if isinstance(certificate, str | os.PathLike) else None
    data = _as_bytes(certificate) if file is None else _read(file)
    check_keep(keep, inputs.flag(coq, "coq"))
    try:
        if coq:
            result = _in_coq(*checker.read(data), file, progress)
            keep_proofs(keep, [result])
            return result
        claim, proved, lemmas = checker.check(data)
    except checker.Refusal as refusal:
        if refusal.status == checker.REJECTED:
            return CheckResult(valid=False, reason=str(refusal), file=file)
        error = UndecidedError if refusal.status == checker.OUT_OF_WORK else InputError
        raise error(f"cannot check {file or 'the certificate'}: {refusal}{_hint(data)}") from None
    return CheckResult(valid=True, claim=claim, proved=proved, lemmas=lemmas, file=file)


def _in_coq(
    claim: dict[str, Any], evidence: dict[str, Any], file: str | None, progress: Progress | None
) -> CheckResult:
    from .. import coq

    try:
        script = coq.script_for(claim, evidence)
    except LimitError as error:
        raise LimitError(f"cannot check {file or 'the certificate'}: {error}") from None
    try:
        proof = coq.prove(script, progress)
    except coq.Disproved as refutation:
        disproved = None if refutation.is_premise else refutation.statement
        return CheckResult(valid=False, reason=str(refutation), disproved=disproved, file=file)
    theorem = "\n".join(str(each) for each in script.theorems if not each.is_premise)
    return CheckResult(valid=True, claim=claim, theorem=theorem, axioms=proof.axioms, file=file, _evidence=evidence)


def check_keep(folder: str | os.PathLike[str] | None, with_coq: bool) -> None:
    """Refuse a hopeless folder for the proofs before the work is done."""
    if folder is None:
        return
    if not with_coq:
        raise InputError("`keep` needs `coq=True`")
    if not isinstance(folder, str | os.PathLike) or not os.fspath(folder):
        raise InputError(f"`keep` must name a folder, not {quote(folder)}")
    from .. import coq

    coq.check_folder(folder)


def keep_proofs(folder: str | os.PathLike[str] | None, results: Sequence[CheckResult]) -> None:
    """Leave one folder with the proofs of these results, if Coq has proved them all."""
    if folder is not None and all(results):
        from .. import coq

        coq.keep(folder, [coq.script_for(result.claim or {}, result._evidence) for result in results])


def _hint(data: bytes) -> str:
    """`--format json` is easily taken for `--certificate`."""
    is_result = b'"method":' in data and b'"evidence"' not in data
    return "; this looks like a result, and a certificate comes from `certificate`" if is_result else ""


def _read(path: str) -> bytes:
    if path.lstrip().startswith("{") and '"' in path:
        raise InputError("a string names a file: pass a certificate's own text as bytes")
    try:
        with open(path, "rb") as file:
            return file.read(checker.MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error


def _as_bytes(certificate: object) -> bytes:
    if isinstance(certificate, bytes):
        return certificate
    if not isinstance(certificate, Mapping):
        raise InputError(f"a certificate must be a path, bytes or a dict, not {quote(certificate)}")
    try:
        return json.dumps(dict(certificate)).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"a certificate holds only JSON's types: {error}") from error


def _not_proved(result: CheckResult) -> str:
    """Among several files, one may have been unreadable, so nothing is said of its evidence."""
    return f"not proved: {verbatim(result.reason or '')}."


def _axioms(names: Sequence[str]) -> list[str]:
    """Coq lists each operation on machine numbers, and each fact about one, as an axiom. They are given by module."""
    from ..coq.prover import MACHINE_NUMBERS

    modules = Counter(name.rpartition(".")[0] for name in names)
    lines = [name for name in names if name.rpartition(".")[0] not in MACHINE_NUMBERS]
    lines += [f"{module}: {modules[module]} on machine numbers" for module in MACHINE_NUMBERS if modules[module]]
    return ["Axioms, all from Coq's standard library:", *(verbatim(f"  {line}") for line in lines)]


def _proved(result: CheckResult) -> str:
    if result.theorem is not None:
        return "\n".join(["Coq has proved:", *map(verbatim, result.theorem.splitlines())])
    return "\n".join(map(_with_formulas, (result.proved or "").splitlines()))


def _with_formulas(line: str) -> str:
    """The checker's own words, unchanged but for marking their mathematics."""
    start = names.end() if (names := _NAMES.match(line)) else 0
    parts = enumerate(_FORMULA.split(line[start:]))
    return verbatim(line[:start]) + "".join(f"${part}$" if index % 2 else verbatim(part) for index, part in parts)


def _law(results: Sequence[CheckResult]) -> str:
    """Only a claim about 0-1 loss has a binomial X."""
    return f"{_LAW} " if "zero-one" in _losses(results) else ""


def _losses(results: Iterable[CheckResult]) -> set[str | None]:
    return {loss for result in results for loss in checker.losses_of(result.claim or {})}


def _assumed(lemmas: tuple[str, ...]) -> str:
    return f"The check assumes the lemmas {verbatim(', '.join(lemmas))}."


def _in_coq_rests_on(results: Iterable[CheckResult]) -> str:
    return _IN_COQ + (f" {_EVERY_LAW}" if "bounded" in _losses(results) else "")
