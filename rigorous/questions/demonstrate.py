"""The plan of a test that demonstrates an error rate."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from .. import caps, inputs
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.quantity import compare, enclose_probability
from ..binomial.inverse import upper_limit
from ..certificates.assembly import assemble, check_countable, claim_of, no_certificate, present
from ..errors import InputError
from ..formats.plots import canvas, passing
from ..formats.report import Report
from ..formats.result import Result
from ..formats.wording import assumptions, confidence_of, counted, drawn_from, mistaken_confidence
from ..inputs import Number, exact_text
from ..plans.demonstration import Model, least_demonstration, most_wrong, steps_to_plan

USUAL_POWER = Fraction(4, 5)
_DIGITS, _SHOWN_DIGITS = 12, 3


@dataclass(frozen=True, kw_only=True)
class DemonstrationSize(Result):
    """A test that passes with at most `errors` errors. The other attributes echo the arguments.

    Attributes:
        least: The least m at which a model with a true error of `max_error` passes with a chance of at most δ/models.
            With `good_error` and no `m`, no smaller test meets both risks, whatever errors it allows.
        errors: The errors allowed. With `m`, the most that a test of that size may allow.
        good_enough: The greatest true error that passes with a chance of at least `power`, or else 80%.
        pass_chance: The chance that a model with `good_error` passes.
        meets_power: Whether that chance is at least `power`.
        most: With `good_error`, the last m at which these errors still meet both risks; None if no m is too large.
    """

    least: int
    max_error: Fraction
    errors: int
    delta: Fraction
    models: int
    method: str = "exact"
    m: int | None = None
    population: int | None = None
    good_error: Fraction | None = None
    power: Fraction | None = None
    good_enough: Enclosure | None = field(default=None, compare=False)  # old pickles lack it
    pass_chance: Enclosure | None = None
    meets_power: bool | None = None
    most: int | None = None

    def _report(self) -> Report:
        p, share = exact_text(self.max_error), exact_text(self.delta / self.models)
        allowed = "no errors" if self.errors == 0 else f"at most {counted(self.errors, 'error')}"
        claim = (
            f"A test of {counted(self.m or self.least, 'example')} with {allowed} shows a true error below ${p}$, with "
            f"confidence {confidence_of(self.delta)}: a model with $p ≥ {p}$ passes with probability at most ${share}$."
        )
        values = {"Least": str(self.least), "MaxError": p, "Errors": str(self.errors), "Delta": exact_text(self.delta)}
        if self.m is not None:
            headline, extent = f"{allowed} in $m = {self.m}$", "This is false if one more error is allowed."
            values["M"] = str(self.m)
        elif self.good_error is not None:
            headline, extent = f"least $m = {self.least}$, with {allowed}", "No smaller test meets both risks."
        else:
            headline = f"least $m = {self.least}$"
            extent = "This is false for every smaller $m$, and true for every larger one."
        sentences = [self._good_model(), extent] if self.m is None and self.good_error is not None else [extent]
        if self.m is not None or self.good_error is None:
            sentences.append(self._good_model())
        return Report(
            headline=headline,
            claim=" ".join(filter(None, [claim, *sentences])),
            assumptions=assumptions("zero-one", self.models, sample=drawn_from(self.population)),
            warnings=[*mistaken_confidence(self.delta), *self._cautions()],
            notes=["Fix the errors allowed before the test: adding examples after a failure voids the claim."],
            values=values,
        )

    def _good_model(self) -> str:
        if self.good_error is not None and self.pass_chance is not None:
            error, chance = exact_text(self.good_error), self.pass_chance.down(2 * _SHOWN_DIGITS)
            # Rounded below the power, the chance would be one that a smaller test can have.
            if self.meets_power and self.power is not None and Fraction(chance) < self.power:
                chance = exact_text(self.power)
        elif self.good_enough is not None:
            error, chance = self.good_enough.down(_SHOWN_DIGITS), exact_text(self.power or USUAL_POWER)
            if self.population is not None and self.good_enough.exact is not None:
                error = exact_text(self.good_enough.exact)
        else:
            return ""
        return f"A model with $p {'=' if error == '0' else '≤'} {error}$ passes with probability at least ${chance}$."

    def _cautions(self) -> list[str]:
        if self.meets_power is False and self.power is not None:
            return [
                f"That is below the ${exact_text(self.power)}$ asked for, and no test of this size meets both risks."
            ]
        if self.m is None and self.most is not None and self.power is not None:
            sizes = (
                f"exactly $m = {self.least}$"
                if self.most == self.least
                else f"$m$ from ${self.least}$ to ${self.most}$"
            )
            return [
                "A larger test can fail one of the two risks. "
                f"For a power of ${exact_text(self.power)}$ with these errors allowed, use {sizes}."
            ]
        return []

    def certificate(self) -> dict[str, Any]:
        if self.population is not None:
            raise no_certificate("a finite population")
        check_countable(self.errors, "errors")
        fields = {**self.to_dict(), "loss": "zero-one", "power": exact_text(self.power or USUAL_POWER)}
        on_good_models = present(fields, "good_error", "power", "good_enough", "pass_chance", "meets_power", "most")
        names = "max_error", "errors", "delta", "models", "loss", "least", *on_good_models
        if self.m is not None:
            return assemble(claim_of("allowance", fields, (*names, "m")), dict)
        if self.good_error is None or self.power is None:
            return assemble(claim_of("demonstrate", fields, names), dict)
        steps = steps_to_plan(Model(self.max_error), self.delta / self.models, Model(self.good_error), self.power)
        return assemble(claim_of("plan", fields, names), lambda: {"steps": [list(step) for step in steps]})

    def _figure(self) -> "canvas.Figure":
        marks = [(possible(self.max_error, self.population, math.ceil), self.delta / self.models, "at most")]
        if self.good_error is not None and self.meets_power and self.power is not None:
            marks.append((possible(self.good_error, self.population, math.floor), self.power, "at least"))
        return passing.draw(self.errors, self.m or self.least, self.population, marks)


def demonstration_size(
    max_error: Number,
    delta: Number | None = None,
    *,
    errors: Number = 0,
    confidence: Number | None = None,
    models: Number = 1,
    good_error: Number | None = None,
    power: Number | None = None,
    m: Number | None = None,
    population: Number | None = None,
) -> DemonstrationSize:
    """How many test examples, with at most so many errors, show a true error below `max_error`.

    Args:
        max_error: The error rate to demonstrate, in (0, 1).
        delta: The allowed probability δ of passing a model whose true error is `max_error` or more.
        errors: How many errors the test allows. With `good_error` or `m` they are found, not given.
        confidence: In place of `delta`: δ = 1 − confidence.
        models: How many models the guarantee covers at once. δ is split between them.
        good_error: A true error, below `max_error`, that should pass with a chance of at least `power`.
        power: That chance; 80% by default.
        m: The size of a test that is already fixed. The most errors that it may allow are then found.
        population: The size of the lot or benchmark from which the examples are drawn without replacement. The true
            error is then the share of it that the model gets wrong.

    Returns:
        A `DemonstrationSize`.

    Assumes:
        The test examples are i.i.d., or drawn at random from `population`. Their number and the errors allowed are
        fixed in advance, and the models are chosen without them.

    Raises:
        InputError: An argument is not valid, no test can do what is asked, or a limit is passed (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> demonstration_size(max_error="5%", confidence="95%").least
        59
        >>> plan = demonstration_size(max_error="5%", confidence="95%", good_error="1%", power="95%")
        >>> plan.least, plan.errors
        (181, 4)
    """
    p, errors = inputs.open_probability(max_error, "max_error"), inputs.count(errors, "errors", 0)
    delta, models = inputs.risk_of_test(delta, confidence), inputs.count(models, "models", 1, caps.MAX_MODELS)
    q = None if good_error is None else inputs.probability(good_error, "good_error")
    echoes_power = power is not None or q is not None
    power = USUAL_POWER if power is None else inputs.open_probability(power, "power")
    m = None if m is None else inputs.count(m, "m")
    lot = inputs.population(population, m)
    if q is not None and q >= p:
        raise InputError(f"`good_error` must be below `max_error`, {exact_text(p)}, not {exact_text(q)}")
    if errors and (q is not None or m is not None):
        raise InputError("with `good_error` or `m` the errors allowed are found, so leave `errors` out")

    bad, risk = Model(possible(p, lot, math.ceil), lot), delta / models
    good = None if q is None else Model(possible(q, lot, math.floor), lot)
    if lot and errors >= bad.p * lot:
        raise InputError(f"no test can allow so many errors: {bad.p * lot} in the whole population reach `max_error`")
    if m is not None:
        errors = bad.first_count(m, risk, strict=True) - 1
        if errors < 0:
            raise InputError(f"{m} examples are too few: even no errors takes {least_demonstration(0, bad, risk)}")
    elif good is not None:
        *_, (errors, _) = steps_to_plan(bad, risk, good, power)
    least = least_demonstration(errors, bad, risk)

    size = m or least
    found: dict[str, Any] = {}
    if good is not None:
        chance, too_large = good.passing(errors, size), good.first_size(errors, power, strict=True)
        found = {
            "pass_chance": enclose_probability(chance, _DIGITS),
            "meets_power": compare(chance, power) >= 0,
            "most": None if too_large is None or too_large <= least else too_large - 1,
        }
    return DemonstrationSize(
        least=least,
        max_error=p,
        errors=errors,
        delta=delta,
        models=models,
        m=m,
        population=lot,
        good_error=q,
        power=power if echoes_power else None,
        good_enough=good_enough(errors, size, lot, power),
        **found,
    )


def possible(p: Fraction, population: int | None, rounded: Callable[[Fraction], int]) -> Fraction:
    """In a finite population, the nearest true error that can occur."""
    return p if population is None else Fraction(rounded(p * population), population)


def good_enough(errors: int, m: int, population: int | None, power: Fraction) -> Enclosure:
    if population is None:
        return upper_limit(errors, m, power, _DIGITS)
    wrong = most_wrong(errors, m, population, power, strict=False)
    return Enclosure.of_rational(Fraction(wrong, population), _DIGITS)
