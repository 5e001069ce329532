"""The post on a finite hypothesis space: Hoeffding's inequality with the union bound, and its example."""

from collections.abc import Iterator
from fractions import Fraction

from flint import arb

from ..arithmetic.balls import ball
from ..arithmetic.quantity import compare, enclose_probability
from ..binomial.tail import Tail
from ..inputs import exact_text
from . import definitions
from .evidence import DIGITS, at_most, enclosed, on_cases, steps
from .verdicts import About, Evidence, Finding, Repair

PRINTED_EXAMPLE = Fraction("0.003539520")
REPAIRED_EXAMPLE = Fraction("0.003958411")

_HOEFFDING = (
    "Hoeffding's inequality bounds each hypothesis's probability by 2·exp(−2Nε²), and the union bound adds them."
)


def _radius(size: int, models: int, delta: Fraction) -> arb:
    return (ball(2 * models / delta).log() / (2 * size)).sqrt()


def _hoeffding_holds(about: About) -> Evidence:
    def test(size: int, epsilon: Fraction) -> Iterator[bool | None]:
        yield at_most(ball(definitions.supremum(size, epsilon, 2)), 2 * ball(-2 * size * epsilon**2).exp())

    statement = "with the mean loss as empirical risk, one hypothesis's worst case is at most 2·exp(−2Nε²)"
    return on_cases(about, statement, test, size=range(1, 11), epsilon=steps(5)[1:-1])


def bound() -> Finding:
    argument = f"Take the empirical risk to be the mean loss. {_HOEFFDING} Solving for ε gives the second form."
    return Finding(argument=argument, evidence=[_hoeffding_holds("printed")])


def empirical_risk() -> Finding:
    size, risk, epsilon = 10, Fraction(1, 2), Fraction(1, 2)
    # The sum of the losses is an integer, and only 0 and 1 are within 1/2 of the risk.
    probability = definitions.upper_tail(2, size, risk)
    ceiling = 2 * ball(-2 * size * epsilon**2).exp()
    holds = at_most(ball(probability), ceiling)
    values = {"size": size, "risk": risk, "epsilon": epsilon, "probability": probability, "bound": enclosed(ceiling)}
    statement = "the bound holds for one hypothesis, with the sum of the losses as empirical risk"
    return Finding(
        repair=Repair("Divide the sum by N, as the rest of the post does.", slight=True),
        argument=_HOEFFDING,
        evidence=[Evidence("printed", "certified", statement, holds, values), _hoeffding_holds("repaired")],
    )


def confidence() -> Finding:
    size, risk, delta = 10, Fraction(1, 2), Fraction(1, 20)
    radius = _radius(size, 1, delta)
    covered = [k for k in range(size + 1) if at_most(ball(risk - Fraction(k, size)), radius)]
    probability = definitions.upper_tail(min(covered), size, risk)
    values = {"size": size, "risk": risk, "delta": delta, "probability_at_least": probability}
    statement = "for one hypothesis, the bound on the risk holds with probability at most 1 − δ"
    return Finding(
        repair=Repair('Read "at least 1 − δ".', slight=True),
        argument=f"{_HOEFFDING} So the bound fails with probability at most δ.",
        evidence=[
            Evidence("printed", "certified", statement, probability <= 1 - delta, values),
            _hoeffding_holds("repaired"),
        ],
    )


def example() -> Finding:
    size, models, errors, delta = 10**6, 10**6, 1000, Fraction(1, 20)

    def is_value(about: About, number: Fraction) -> Evidence:
        value = ball(Fraction(errors, size)) + _radius(size, models, delta)
        holds = at_most(abs(value - ball(number)), ball(Fraction(1, 10**9)))
        statement = "the formula gives this number, to nine decimals"
        return Evidence(about, "certified", statement, holds, {"number": number, "formula": enclosed(value)})

    tail = Tail(errors, size, PRINTED_EXAMPLE)
    still_safe = "the conclusion stands by the exact binomial tail: at the printed risk, P(X ≤ 1000) < δ/10⁶"
    values = {"probability": enclose_probability(tail, DIGITS)}
    return Finding(
        repair=Repair(f"The formula's value is {exact_text(REPAIRED_EXAMPLE)}, rounded up.", slight=True),
        evidence=[
            is_value("printed", PRINTED_EXAMPLE),
            is_value("repaired", REPAIRED_EXAMPLE),
            Evidence("context", "certified", still_safe, compare(tail, delta / models) < 0, values),
        ],
    )
