"""The power of the test that `compare_models` makes: for a size, or the size or the difference for a power."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypedDict, overload

from .. import caps, inputs
from ..arithmetic.enclosure import Enclosure
from ..arithmetic.quantity import compare, enclose_probability
from ..errors import InputError
from ..formats.report import Report
from ..formats.result import Result
from ..formats.wording import assumptions, confidence_of, counted, mistaken_confidence, value_of
from ..inputs import Number, exact_text
from ..intervals.budget import Budget
from ..plans.power import Power, least_difference, least_size

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class _PowerQuestion(Result):
    disagreement: Fraction
    delta: Fraction
    sides: int
    models: int
    digits: int
    method: str = "exact"

    def _words(self, headline: str, m: int, difference: str, power: str, rest: str, **values: str) -> Report:
        picked = "" if self.models == 2 else f", for a pair picked among ${self.models}$ models,"
        test = f"the {'two' if self.sides == 2 else 'one'}-sided exact McNemar test"
        return Report(
            headline=headline,
            claim=f"If two models disagree on a share ${exact_text(self.disagreement)}$ of all examples, and their "
            f"true errors differ by at least ${difference}$, then on {counted(m, 'example')} {test} at confidence "
            f"{confidence_of(self.delta)}{picked} names the better one with probability at least ${power}$.{rest}",
            assumptions=assumptions("zero-one", self.models),
            warnings=mistaken_confidence(self.delta),
            notes=["The models disagree where exactly one of them is wrong. A pilot test gives an estimate."],
            values={"Difference": difference, "Power": power, "M": str(m), "Delta": exact_text(self.delta), **values},
        )


@dataclass(frozen=True, kw_only=True)
class PowerResult(_PowerQuestion):
    """The chance of finding a difference. The other attributes echo the arguments.

    Attributes:
        power: The probability that the test names the better model.
    """

    power: Enclosure
    difference: Fraction
    m: int

    def _report(self) -> Report:
        return self._words(value_of("power", self.power), self.m, exact_text(self.difference), self.power.down(), "")


@dataclass(frozen=True, kw_only=True)
class PowerSize(_PowerQuestion):
    """The size of a test that is likely to find a difference. The other attributes echo the arguments.

    Attributes:
        least: The first m that has the power. A slightly larger one need not have it.
    """

    least: int
    difference: Fraction
    power: Fraction

    def _report(self) -> Report:
        rest = " This is false for every smaller $m$, and it can be false for a slightly larger one."
        given = exact_text(self.difference), exact_text(self.power)
        return self._words(f"least $m = {self.least}$", self.least, *given, rest, Least=str(self.least))


@dataclass(frozen=True, kw_only=True)
class PowerDifference(_PowerQuestion):
    """The least difference that a test is likely to find. The other attributes echo the arguments.

    Attributes:
        difference: The least difference at which the test has the power. Every larger one has it too.
    """

    difference: Enclosure
    m: int
    power: Fraction

    def _report(self) -> Report:
        headline = f"least {value_of('difference', self.difference)}"
        return self._words(headline, self.m, self.difference.up(), exact_text(self.power), "")


class _Options(TypedDict, total=False):
    delta: Number | None
    confidence: Number | None
    sides: int
    models: Number
    digits: Number


@overload
def comparison_power(
    *, disagreement: Number, difference: Number, m: Number, **options: "Unpack[_Options]"
) -> PowerResult: ...
@overload
def comparison_power(
    *, disagreement: Number, difference: Number, power: Number, **options: "Unpack[_Options]"
) -> PowerSize: ...
@overload
def comparison_power(
    *, disagreement: Number, m: Number, power: Number, **options: "Unpack[_Options]"
) -> PowerDifference: ...
def comparison_power(
    *,
    disagreement: Number,
    difference: Number | None = None,
    m: Number | None = None,
    power: Number | None = None,
    delta: Number | None = None,
    confidence: Number | None = None,
    sides: int = 2,
    models: Number = 2,
    digits: Number = 12,
) -> PowerResult | PowerSize | PowerDifference:
    """The chance that `compare_models` names the better of two models, under 0-1 loss.

    Give two of `difference`, `m` and `power`, and the third is found.

    Args:
        disagreement: The share of all examples on which exactly one of the two models is wrong.
        difference: By how much their true errors differ; at most `disagreement`.
        m: The number of test examples.
        power: The chance of naming the better model.
        delta: The δ of the comparison.
        confidence: In place of `delta`: δ = 1 − confidence.
        sides: The sides of the comparison. With 1, the better model is the one that is tested for.
        models: Among how many models the pair is picked.
        digits: How many significant digits to pin.

    Returns:
        A `PowerResult` for the power, a `PowerSize` for the least m, or a `PowerDifference` for the least difference.

    Assumes:
        The test examples are i.i.d., their number is fixed in advance, and the models are chosen without them.

    Raises:
        InputError: An argument is not valid, no test can do what is asked, or a limit is passed (`LimitError`).
        UndecidedError: The limit on precision or work was reached first.

    Example:
        >>> comparison_power(difference="2%", disagreement="10%", m=1319, delta=0.05).power.down(4)
        '0.6026'
        >>> comparison_power(difference="2%", disagreement="10%", power="80%", delta=0.05).least
        2043
    """
    if sum(given is None for given in (difference, m, power)) != 1:
        raise InputError("give exactly two of `difference`, `m` and `power`, and the third is found")
    rate, delta = inputs.probability(disagreement, "disagreement"), inputs.risk_of_test(delta, confidence)
    if rate == 0:
        raise InputError("`disagreement` must be above 0: models that never disagree have the same error")
    sides, models = inputs.choice(sides, "sides", (1, 2)), inputs.count(models, "models", 1, caps.MAX_MODELS)
    digits, tail = inputs.digit_count(digits), Budget(delta, sides).for_a_pair(models).risk
    echoed: dict[str, Any] = {
        "disagreement": rate,
        "delta": delta,
        "sides": sides,
        "models": max(2, models),
        "digits": digits,
    }
    gap = rate if difference is None else inputs.positive(difference, "difference")
    if gap > rate:
        raise InputError(f"`difference` must be at most `disagreement`, {exact_text(rate)}, not {exact_text(gap)}")
    target = None if power is None else inputs.open_probability(power, "power")
    if target is not None and target <= tail:
        raise InputError(f"`power` must be above {exact_text(tail)}, which is allowed with no difference at all")
    if m is None:
        assert target is not None
        return PowerSize(least=least_size(gap, rate, tail, target), difference=gap, power=target, **echoed)
    chance = Power(inputs.count(m, "m", 1, caps.MAX_POWER_M), gap, rate, tail)
    if target is None:
        return PowerResult(power=enclose_probability(chance, digits), difference=gap, m=chance.m, **echoed)
    if compare(chance, target) < 0:
        raise InputError(f"{chance.m} examples are too few for this power, even at a difference of {exact_text(rate)}")
    return PowerDifference(difference=least_difference(chance, target, digits), m=chance.m, power=target, **echoed)
