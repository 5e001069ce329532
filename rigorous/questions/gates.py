"""Claims that limits may prove or refute: a greatest error, a least score, or a margin."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .. import inputs
from ..errors import InputError
from ..inputs import exact_text
from ..intervals.estimate import LOWER, UNIT, UPPER, Estimate, Span, ends
from ..metrics.metric import Metric

# Papers write ±0.1 or ±0.3 for points, and nobody tests a margin of ten points without saying so.
_SUSPECT_MARGIN = Fraction(1, 10)
_CENTRE_DIGITS = 40


@dataclass(frozen=True, kw_only=True)
class Gated:
    """A result that is false in Python if its gate was not passed."""

    passes: bool | None = None
    refuted: bool | None = None

    def __bool__(self) -> bool:
        return self.passes is not False

    def _outcome(self) -> str:
        return "passed" if self.passes else "refuted" if self.refuted else "not yet shown"


def judged(estimate: Estimate, claims: Iterable[tuple[int, Fraction]], risk: Fraction) -> dict[str, Any]:
    """`passes` and `refuted`, for claims that the true value goes no further than a threshold on one side.

    A claim is refuted if the opposite limit, at the same risk, lies past the threshold. A true claim is then refuted,
    and a false one passed, with probability at most `risk`. No printed digit takes part.
    """
    unproved = [(side, threshold) for side, threshold in claims if estimate.reach(side, threshold, risk) > 0]
    return {"passes": not unproved, "refuted": any(estimate.reach(-side, t, risk) < 0 for side, t in unproved)}


def has_one_limit(max_error: object, min_score: object, plus_minus: object) -> bool:
    return plus_minus is None and (max_error is not None or min_score is not None)


def sides_for(given: object, one_limit: bool) -> object:
    """A gate on one limit spends all of δ there, unless the user asks for both."""
    return given if given is not None else 1 if one_limit else 2


def in_units(given: object, name: str, span: Span | None) -> Fraction:
    # On scores from 0 to 100, "80%" would be 0.8, which nearly anything passes.
    if span != UNIT and _is_percentage(given):
        raise InputError(f"`{name}` is in the units of the values, {_text(span)}, so write it without %")
    return inputs.rational(given, name)


def margin_of(given: object, name: str, span: Span | None, beside: Iterable[object] = ()) -> Fraction:
    """A distance. On a scale from 0 to 1, a bare decimal that may have been meant as points is refused."""
    margin = in_units(given, name, span)
    is_bare = not (_is_percentage(given) or isinstance(given, Fraction) or "/" in str(given))
    if span == UNIT and is_bare and margin > 0 and (margin >= _SUSPECT_MARGIN or any(map(_is_percentage, beside))):
        points, share = exact_text(margin), exact_text(100 * margin)
        other = f", or `{name}='{share}%'` for {share} points" if margin < 1 else ""
        raise InputError(
            f"`{name}` {points} could be in points or a share of 1; write `{name}='{points}%'` for {points} percentage "
            f"points{other}"
        )
    return margin


@dataclass(frozen=True, kw_only=True)
class Gates:
    """The gates of `bound`."""

    max_error: Fraction | None = None
    min_score: Fraction | None = None
    plus_minus: Fraction | None = None

    @staticmethod
    def read(
        max_error: object, min_score: object, plus_minus: object, span: Span | None, figure: object = None
    ) -> "Gates":
        """Refuse a gate that could not mean what it says, such as `max_error=5` for 5%. `figure` is a published one."""
        hint = "; a percentage needs its %" if span == UNIT else ""
        found = {}
        for name, given, idle in ("max_error", max_error, 1), ("min_score", min_score, 0):
            if given is None:
                continue
            found[name] = value = in_units(given, name, span)
            if span is not None and not span[0] <= value <= span[1]:
                raise InputError(f"`{name}` must lie in {_text(span)}, not {exact_text(value)}{hint}")
            if span is not None and value == span[idle]:
                raise InputError(f"`{name}` is {exact_text(value)}, which every model passes{hint if value else ''}")
        if plus_minus is not None:
            margin = margin_of(plus_minus, "plus_minus", span, (figure, max_error, min_score))
            found["plus_minus"] = inputs.positive(margin, "plus_minus")
            if span is not None and 2 * margin >= span[1] - span[0]:
                raise InputError(f"`plus_minus` is {exact_text(margin)}, half the range or more")
        return Gates(**found)

    def _verdict(self, metric: Metric, estimate: Estimate, sides: int, risk: Fraction) -> dict[str, bool]:
        """The fields of `Gated`. An error is 1 less an accuracy, so either takes both gates."""
        is_score, claims = bool(metric.higher_is_better), []
        for value, for_scores in (self.max_error, False), (self.min_score, True):
            if value is None:
                continue
            if for_scores != is_score and metric.name not in ("accuracy", "error"):
                raise _wrong_gate(metric)
            claims.append((LOWER if is_score else UPPER, value if for_scores == is_score else 1 - value))
        if self.plus_minus is not None:
            if sides != 2:
                raise InputError("`plus_minus` is a claim about both sides; leave out `sides`")
            least, most = ends(estimate.observed(_CENTRE_DIGITS))
            claims += [(LOWER, most - self.plus_minus), (UPPER, least + self.plus_minus)]
        return judged(estimate, claims, risk) if claims else {}


def _wrong_gate(metric: Metric) -> InputError:
    if metric.higher_is_better is None:
        return InputError("`min_score` needs to know the values: give `higher_is_better=True` if they are scores")
    better, gate = ("higher", "min_score") if metric.higher_is_better else ("lower", "max_error")
    return InputError(f"a {better} {metric.quantity} is better, so its gate is `{gate}`")


def _is_percentage(given: object) -> bool:
    return isinstance(given, str) and "%" in given


def _text(span: Span | None) -> str:
    return "with no range" if span is None else f"[{', '.join(map(exact_text, span))}]"
