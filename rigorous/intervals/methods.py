"""The methods by name, and the two limits that each gives."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, Literal, TypeAlias

from .. import inputs, limits
from ..arithmetic.enclosure import GUARD_DIGITS, Enclosure
from ..arithmetic.precision import bits_for, ladder
from ..binomial.inverse import lower_limit, pinned, upper_limit
from ..errors import InputError, LimitError, UndecidedError
from ..gaffke import statistic as gaffke
from ..holdout.infimum import infimum
from ..holdout.statement import Statement
from ..plans.demonstration import most_wrong
from . import ceilings
from .ceilings import Ceiling
from .sample import Sample

LimitMethod: TypeAlias = Literal[
    "exact", "clopper-pearson", "convex-order", "kl", "bernstein", "empirical-bernstein", "paper", "hoeffding", "gaffke"
]

UNIT = (Fraction(0), Fraction(1))
# For each loss, its methods. The first is the default.
METHODS = {
    "zero-one": ("exact", "convex-order", "kl", "bernstein", "paper", "hoeffding", "gaffke"),
    "bounded": ("convex-order", "kl", "bernstein", "hoeffding", "gaffke"),
}
_ALIASES = {"clopper-pearson": "exact", "empirical-bernstein": "bernstein"}
_CEILINGS = {
    "convex-order": ceilings.convex_order,
    "kl": ceilings.kl,
    "bernstein": ceilings.bernstein,
    "hoeffding": ceilings.hoeffding,
}


@dataclass(frozen=True)
class MethodLimits:
    """The limits `low` and `high` that one `method` gives."""

    method: str
    low: Enclosure
    high: Enclosure


@dataclass(frozen=True, kw_only=True)
class LimitOptions:
    """Everything that is fixed before the results are seen."""

    delta: Fraction
    sides: int
    models: int
    loss: str
    method: str
    digits: int
    looks: int | None = None
    anytime: bool | None = None
    population: int | None = None

    @staticmethod
    def parse(
        delta: Fraction, sides: object, models: object, loss: str, method: object, digits: object
    ) -> "LimitOptions":
        name = METHODS[loss][0] if method is None else _ALIASES.get(str(method), str(method))
        if name in METHODS["zero-one"] and name not in METHODS[loss]:
            raise InputError(f"method {method} needs 0-1 loss; for a bounded one use {' or '.join(METHODS[loss])}")
        return LimitOptions(
            delta=delta,
            sides=inputs.choice(sides, "sides", (1, 2)),
            models=inputs.count(models, "models", 1, limits.MAX_MODELS),
            loss=loss,
            method=inputs.choice(name, "method", METHODS[loss]),
            digits=inputs.digit_count(digits),
        )

    def sampled(self, looks: object, anytime: object, population: object, compare: bool) -> "LimitOptions":
        """With a way of drawing the test set other than i.i.d. with m fixed."""
        planned = None if looks is None else inputs.count(looks, "looks", 1, limits.MAX_LOOKS)
        always, lot = inputs.flag(anytime, "anytime"), inputs.population(population, None)
        if always and (planned or lot):
            raise InputError(f"give either `anytime` or `{'looks' if planned else 'population'}`, not both")
        if always or lot:
            name = "anytime" if always else "population"
            if self.loss != "zero-one":
                raise InputError(f"`{name}` is for results that are 0 or 1")
            if compare or self.method not in ("exact", "gaffke"):
                raise InputError(f"`{name}` has a method of its own, so leave out `method` and `compare`")
        return replace(self, looks=planned, anytime=always or None, population=lot)

    def options(self) -> dict[str, Any]:
        """The fields, for a result to echo."""
        return {field.name: getattr(self, field.name) for field in fields(LimitOptions)}

    @property
    def tail(self) -> Fraction:
        """The part of δ that one limit of one model may use at one look."""
        return self.delta / (self.sides * self._shares)

    @property
    def _shares(self) -> int:
        return self.models * (self.looks or 1)


def limits_of(
    sample: Sample,
    options: LimitOptions,
    method: str,
    span: tuple[Fraction, Fraction] = UNIT,
    higher_is_better: bool = False,
) -> MethodLimits:
    """The limits, on the scale of `span`. With one side, the limit on the harmless side is the span's end."""
    (least, most), digits, tail = span, options.digits, options.tail
    low, high = Enclosure.of_rational(least, digits), Enclosure.of_rational(most, digits)
    from_count = method in ("exact", "gaffke") and options.loss == "zero-one"
    if options.sides == 2 or higher_is_better:
        if from_count:
            low = _count_limit(sample, options, upper=False)
        elif method == "gaffke":
            low = gaffke.lower_limit(distinct_values(sample), least, tail, digits)
        else:
            low = enclose(_ceiling(sample.mirrored(), options, method), most, least, digits)
    if options.sides == 2 or not higher_is_better:
        if from_count:
            high = _count_limit(sample, options, upper=True)
        elif method == "gaffke":
            high = gaffke.upper_limit(distinct_values(sample), most, tail, digits)
        else:
            high = enclose(_ceiling(sample, options, method), least, most, digits)
    return MethodLimits(method, low, high)


def _count_limit(sample: Sample, options: LimitOptions, upper: bool) -> Enclosure:
    """A limit on a rate. The lower one is 1 less the upper limit on the opposite results."""
    counted, digits, lot = sample if upper else sample.mirrored(), options.digits, options.population
    if options.anytime:  # one event covers both sides, so δ is not split between them
        ceiling = partial(ceilings.anytime, counted, options.delta / options.models)
        return enclose(ceiling, *(UNIT if upper else UNIT[::-1]), digits)
    if lot is not None:
        inputs.population(lot, sample.m)
        most = Fraction(most_wrong(int(counted.total), sample.m, lot, options.tail, strict=True), lot)
        return Enclosure.of_rational(most if upper else 1 - most, digits)
    return (upper_limit if upper else lower_limit)(int(sample.total), sample.m, options.tail, digits)


def distinct_values(sample: Sample) -> gaffke.Values:
    if sample.distinct is None:
        raise LimitError(f"`method='gaffke'` takes up to {limits.MAX_DISTINCT} distinct values; round them")
    return sample.distinct()


def comparison(
    sample: Sample, options: LimitOptions, span: tuple[Fraction, Fraction] = UNIT, higher_is_better: bool = False
) -> tuple[MethodLimits, ...]:
    """Every method that suits the loss, but for any that is left undecided."""
    found = []
    for method in METHODS[options.loss]:
        with suppress(UndecidedError, *[LimitError] * (method == "gaffke")):
            found.append(limits_of(sample, options, method, span, higher_is_better))
    return tuple(found)


def _ceiling(sample: Sample, options: LimitOptions, method: str) -> Callable[[int], Ceiling]:
    if method != "paper":
        return partial(_CEILINGS[method], sample, options.tail)
    statement = Statement(sides=options.sides, models=options._shares)
    return lambda bits: ceilings.plus_epsilon(
        sample, _epsilon(sample.m, options.delta, statement, bits * 3 // 10 - 2).epsilon
    )


# Both sides of every column use the same ε.
_epsilon = lru_cache(maxsize=4)(infimum)


def enclose(ceiling: Callable[[int], Ceiling], start: Fraction, end: Fraction, digits: int) -> Enclosure:
    """Enclose start + (end − start) · limit. With end < start, a limit on 1 − X becomes a lower limit on X.

    Where the digits cannot be pinned, as for a limit such as 10^−1000000, the enclosure is wider.
    """
    first_bits = bits_for(max(12, digits))
    for bits in ladder(first_bits, 4 * first_bits):
        found = ceiling(bits)
        low, high = sorted(start + (end - start) * p for p in (found.low, found.high))
        if (high - low) * 10 ** (digits + GUARD_DIGITS + 1) > min(abs(low), abs(high)):
            continue
        if low == high:
            return Enclosure.of_rational(low, digits)
        if found.side is not None:
            with suppress(UndecidedError):
                return pinned((low, high), digits, _rescaled(found.side, start, end))
        if Enclosure.between(low, high, digits).spans_at_most(1):
            break
    return Enclosure.between(low, high, digits)


def _rescaled(side: Callable[[Fraction], int], start: Fraction, end: Fraction) -> Callable[[Fraction], int]:
    return lambda value: side((value - start) / (end - start)) * (1 if end > start else -1)
