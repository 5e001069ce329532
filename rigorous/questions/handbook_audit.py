"""Somebody else's table of limits or of plans, judged cell by cell."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, product
from typing import Any

from ..errors import InputError, LimitError
from ..formats.audit import audit_report
from ..formats.report import Grid, Report
from ..formats.result import Result
from ..inputs import USUAL_RISK, exact_text, quote
from ..plans import audit
from ..plans.audit import AuditedLimits, AuditedPlan, Claim
from ..readers.audited.handbook import Handbook

_RISKS = (Fraction(1, 10), USUAL_RISK, Fraction(1, 100), Fraction(1, 5))  # that are tried if a table gives none
_COARSE = Fraction(1, 100)
_SHOWN_DIGITS = 6
_CLAIMS = {
    "plans": "A size holds if a model at the error rate passes with probability at most $δ$. An optimal size is the "
    "least that holds, a conservative one is larger, and an insufficient one fails.",
    "limits": "An optimal limit is Clopper and Pearson's, rounded outward, and a conservative one is wider. A rounded "
    "one is theirs rounded to nearest, which took it inward by at most half a last digit. An insufficient one is "
    "further in than that.",
}

Run = Callable[[Callable[[Claim], Any], Sequence[Claim]], list[Any]]


@dataclass(frozen=True, kw_only=True)
class HandbookAudit(Result):
    """The verdicts on a table whose `kind` is "limits" or "plans", for so many `models`.

    Attributes:
        cells: An `AuditedLimits` or an `AuditedPlan` for each cell of the table.
        counts: How many cells have each verdict.
        warnings: What had to be assumed or left out in reading the table.
    """

    kind: str
    models: int
    counts: dict[str, int]
    cells: tuple[AuditedLimits | AuditedPlan, ...]
    warnings: tuple[str, ...] = ()

    def _report(self) -> Report:
        listed = list(map(_columns, self.cells))
        header = [name for name in listed[0] if any(row[name] for row in listed)]
        grid = Grid([name.replace("_", " ") for name in header], [[row[name] for name in header] for row in listed])
        data = Grid(list(listed[0]), [list(row.values()) for row in listed])
        return audit_report(self.counts, _CLAIMS[self.kind], self.models, grid, data, self.warnings)

    def _rows(self) -> Sequence[AuditedLimits | AuditedPlan]:
        return self.cells


def _columns(cell: AuditedLimits | AuditedPlan) -> dict[str, str]:
    if isinstance(cell, AuditedPlan):
        exact = {name: exact_text(getattr(cell, name)) for name in ("max_error", "errors", "delta", "claimed", "least")}
        chance = cell.witness.probability.down(_SHOWN_DIGITS) if cell.witness else ""
        return {**exact, "verdict": cell.verdict, "witness_probability": chance}
    return {
        **{name: exact_text(getattr(cell, name)) for name in ("m", "errors", "delta", "sides")},
        "claimed_low": cell.claimed_low or "",
        "low": cell.low.down(_SHOWN_DIGITS) if cell.low else "",
        "claimed_high": cell.claimed_high or "",
        "high": cell.high.up(_SHOWN_DIGITS) if cell.high else "",
        "verdict": cell.verdict,
    }


def audit_handbook(table: Handbook, given: dict[str, Any], run: Run) -> HandbookAudit:
    """`given` has the options `delta`, `sides` and `models`, of which the first two may be None."""
    kind = table.kind.name
    claims = _tidied([_with_options(claim, given) for claim in table.claims()])
    if not claims:
        raise InputError(f"no table of {kind} was found: a grid with a header, or columns such as {table.kind.columns}")
    if len({claim.models for claim in claims}) > 1:
        raise InputError("the rows are for different numbers of models; audit one table at a time")
    # A lot tolerance is by custom what passes one time in ten.
    is_ltpd = "ltpd" in table.text.lower() or "lot tolerance" in table.text.lower()
    usual = [_completed(claim, _RISKS[0] if is_ltpd else USUAL_RISK, None) for claim in claims]
    axes = list(table.guessed)
    _check_reading(claims, usual, axes, run)
    _check_other_meanings(usual, table, run)

    remarks = []
    if axes:
        remarks.append(f"What the table does not name was read as: {', '.join(axes).replace('_', ' ')}.")
    if not table.counts_errors:
        remarks.append("The table gives no count of errors, so it was read as allowing none.")
    if guessed := next((own.delta for claim, own in zip(claims, usual, strict=True) if claim.delta is None), None):
        remarks.append(
            f"The table gives no confidence. It was read with δ = {exact_text(guessed)}, which its entries fit."
        )
    if kind == "limits" and any(claim.sides is None for claim in claims):
        remarks.append("The table gives no sides: a pair of limits was read as two-sided, and one alone as one-sided.")
    if kind == "plans" and any(claim.sides == 2 for claim in claims):
        remarks.append("Two-sided plans were judged at δ/2.")
    if any(claim.reliability for claim in claims):
        remarks.append("The limits were read as limits on the reliability, 1 − p.")
    if table.unused:
        remarks.append(f"Columns that were not used: {', '.join(map(quote, table.unused))}.")
    cells = run(audit.judge, usual)
    counts = {verdict: sum(cell.verdict == verdict for cell in cells) for verdict in (*audit.VERDICTS, "undecided")}
    return HandbookAudit(
        kind=kind, models=claims[0].models or 1, counts=counts, cells=tuple(cells), warnings=tuple(remarks)
    )


def _with_options(claim: Claim, given: dict[str, Any]) -> Claim:
    given = {name: value for name, value in given.items() if value and (name, value) != ("models", 1)}
    for name, value in given.items():
        if (own := getattr(claim, name)) not in (None, value):
            raise InputError(f"line {claim.line}: the table says {name} = {exact_text(own)}, and the options differ")
    claim = claim._replace(**given)
    if claim.delta is not None and 2 * claim.delta > 1:
        raise InputError(f"line {claim.line}: δ = {exact_text(claim.delta)} is above ½; is it the confidence?")
    return claim._replace(models=claim.models or 1)


def _tidied(claims: list[Claim]) -> list[Claim]:
    """Beside a one-sided upper limit, a column of zeros claims nothing. A bare 0, 1 or 0.4 has lost its zeros."""
    if all(claim.sides == 1 and claim.high and claim.low and claim.low.value == 0 for claim in claims):
        claims = [claim._replace(low=None) for claim in claims]
    finest = min((end.unit for claim in claims for end in (claim.low, claim.high) if end), default=_COARSE)

    def in_full(end: audit.Figure | None) -> audit.Figure | None:
        return end._replace(unit=min(finest, end.unit)) if end and (end.unit > _COARSE or not end.value) else end

    return [claim._replace(low=in_full(claim.low), high=in_full(claim.high)) for claim in claims]


def _completed(claim: Claim, delta: Fraction | None, sides: int | None) -> Claim:
    return claim._replace(
        delta=claim.delta or delta, sides=claim.sides or sides or (2 if claim.low and claim.high else 1)
    )


def _check_reading(claims: list[Claim], usual: list[Claim], axes: list[str], run: Run) -> None:
    """Ask unless the entries bear out what was guessed. A reading that fits better is named, and never just taken."""
    if 2 * sum(map(_misses_its_count, claims)) > len(claims):
        raise InputError("most limits lie on the wrong side of the observed rate; name what they limit, and any %")
    no_delta = any(claim.delta is None for claim in claims)
    no_sides = any(claim.sides is None and claim.max_error is None for claim in claims)
    if not (axes or no_delta or no_sides):
        return
    if _exact(own := _verdicts(usual, run)) == len(own):
        return
    readings = product(_RISKS if no_delta else [None], (None, 1, 2) if no_sides else [None])
    others = {terms: _verdicts([_completed(claim, *terms) for claim in claims], run) for terms in readings}
    delta, sides = best = max(others, key=lambda terms: _exact(others[terms]))
    fits_better = _exact(others[best]) > _exact(own)
    # One side asks least of a limit, so a table that fails even there is wrong whatever was meant.
    always_wrong = not axes and not no_delta and "insufficient" in others[None, 1]
    if not fits_better and (2 * _exact(own) >= len(own) or always_wrong):
        return
    doubts = [
        *(["its confidence (give `confidence`)"] if no_delta else []),
        *(["its sides (give `sides=1` or `sides=2`)"] if no_sides else []),
        *(["its axes (name them in the corner, as m \\ errors or reliability \\ confidence)"] if axes else []),
    ]
    fitting = [*([f"`confidence={exact_text(1 - delta)}`"] if delta else []), *([f"`sides={sides}`"] if sides else [])]
    hint = f"; they fit best with {' '.join(fitting)}" if fits_better else ""
    raise InputError(f"the table does not give {' or '.join(doubts)}, and its entries do not fit the usual{hint}")


def _check_other_meanings(claims: list[Claim], table: Handbook, run: Run) -> None:
    """Ask if most entries are exact under another meaning of the headings, and fewer as they were read."""
    if table.kind.name == "limits":
        question = "are the limits percentages? Then put % in their heading"
        others = {question: [c._replace(low=_in_percent(c.low), high=_in_percent(c.high)) for c in claims]}
    else:
        others = {
            "are the error rates percentages? Then put % in their heading": [
                c._replace(max_error=c.max_error and c.max_error / 100) for c in claims
            ],
            "does the table count the errors at which a test fails? Then give the errors allowed, one fewer": [
                c._replace(errors=c.errors - 1) for c in claims if c.errors
            ],
            "are rows and columns the other way round? Name them in the corner, as rows \\ columns": [
                c._replace(max_error=c.delta, delta=c.max_error) for c in claims if table.unsure_of_order
            ],
        }
    found = _verdicts(claims, run)
    for question, reading in others.items() if _exact(found) < len(found) else ():
        with suppress(LimitError):
            if 2 * (exact := _exact(_verdicts(reading, run))) > len(found) and exact > _exact(found):
                raise InputError(f"the entries fit another reading better: {question}")


def _in_percent(end: audit.Figure | None) -> audit.Figure | None:
    return end and end._replace(value=end.value / 100, unit=end.unit / 100)


def _verdicts(reading: list[Claim], run: Run) -> list[str]:
    return list(chain.from_iterable(run(audit.verdicts, reading)))


def _exact(verdicts: list[str]) -> int:
    return verdicts.count("optimal") + verdicts.count("rounded")


def _misses_its_count(claim: Claim) -> bool:
    rate = Fraction(claim.m - claim.errors if claim.reliability else claim.errors, claim.m)
    return bool((claim.low and claim.low.value > rate) or (claim.high and claim.high.value < rate))
