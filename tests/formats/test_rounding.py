"""Every printed number lies on the safe side of its true value, in every format.

The true value is the same answer to many more digits. A printed number stands for the value that it agrees with up to
its last digit, so the words around it may change.
"""

import csv
import html
import re
from decimal import Decimal
from fractions import Fraction as F
from functools import cache, partial
from typing import NamedTuple

import oracle
import pytest

import rigorous
from rigorous import InputError

UP, DOWN, EITHER = "up", "down", "either"
FINE = 24
NUMBER = re.compile(r"(?<![\w.])(-?[0-9]+\.[0-9]+(?:e-?[0-9]+)?)(%?)")
# What stands before a number that is the named end, whatever the value's own safe side.
ENDS = {DOWN: r"(\[|(?i:lower)\W*)$", UP: r"(\[[^][]*, *|(?i:upper)\W*)$"}
FAILS_BELOW = r"([δεβ] <|below) *$"


class Value(NamedTuple):
    truth: object  # a narrow enclosure, or a fraction
    side: str  # of a number that stands alone
    but_after: str = "(?!)"  # words that turn the side
    needed: bool = True

    @property
    def ends(self):
        return (self.truth,) * 2 if isinstance(self.truth, F) else (F(self.truth.lower), F(self.truth.upper))


def from_latex(text):
    text = re.sub(r"\\hfil\\penalty50\\hfilneg(\{\})?|\\ensuremath", "", text)
    text = re.sub(r" *\\times 10\^\{(-?[0-9]+)\}", r"e\1", text)
    for command, symbol in {"delta": "δ", "varepsilon": "ε", "beta": "β", "le": "≤", "ge": "≥"}.items():
        text = re.sub(rf"\\{command}\b", symbol, text)
    return re.sub(r"[$\\{}]", "", text)


def macros_of(result):
    found = re.findall(r"\\newcommand\{\\x(\w+)\}(.*)%", result.to_latex(macros="x"))
    return {name: from_latex(body) for name, body in found}


def from_csv(text):
    header, *rows = csv.reader(text.splitlines())
    return "\n".join(f"{name} {cell}" for row in rows for name, cell in zip(header, row, strict=True))


def formats_of(result):
    """Each format that the result has, as plain words."""
    found = {
        "text": result.to_text(),
        "latex": from_latex(result.to_latex()),
        "markdown": result.to_markdown().replace("\\", ""),
        "json": result.to_json(),
    }
    if page := result._repr_html_():
        found["html"] = html.unescape(re.sub("<[^>]*>", " ", page))
    for name, write in {
        "macros": lambda: from_latex(result.to_latex(macros="x")),
        "csv": lambda: from_csv(result.to_csv()),
    }.items():
        try:
            found[name] = write()
        except InputError:
            continue
    return {name: text.replace("−", "-") for name, text in found.items()}


def printed(text, value):
    """The numbers that stand for the value, each with the words before it."""
    for match in NUMBER.finditer(text):
        number = Decimal(match[1])
        _, figures, exponent = number.as_tuple()
        shown, unit = (part / (100 if match[2] else 1) for part in (F(number), F(10) ** exponent))
        if len(figures) >= 3 and abs(shown - value.ends[0]) <= 2 * unit:
            yield shown, text[max(0, match.start() - 60) : match.start()]


def check_sides(text, value):
    """How many numbers in the text stand for the value."""
    found = list(printed(text, value))
    for shown, before in found:
        side = {UP: DOWN, DOWN: UP}[value.side] if re.search(value.but_after, before) else value.side
        if value.side == EITHER or value.but_after != "(?!)":
            side = next((end for end, words in ENDS.items() if re.search(words, before)), side)
        elif re.search(r'"(lower|upper)": "$', before):
            side = DOWN if "lower" in before[-10:] else UP
        assert side != UP or shown >= value.ends[1], f"{before}{float(shown)} is too low"
        assert side != DOWN or shown <= value.ends[0], f"{before}{float(shown)} is too high"
    return len(found)


def least(name):
    """A least δ, ε or β: larger values hold too."""
    return lambda result: [Value(getattr(result, name), UP, FAILS_BELOW)]


def bracket(name):
    """The ends are two values, and the lower one need not be printed."""

    def values(result):
        lower, upper = F(getattr(result, name).lower), F(getattr(result, name).upper)
        if upper - lower < upper / 10**20:
            return least(name)(result)
        return [Value(lower, DOWN, needed=False), Value(upper, UP)]

    return values


def limits(result):
    rows = [result, *(result.comparison or getattr(result, "columns", ()))]
    ends = [(end, side) for row in rows for end, side in ((row.low, DOWN), (row.high, UP)) if end.exact is None]
    complements = [Value(1 - F(end.lower), UP if side == DOWN else DOWN, needed=False) for end, side in ends]
    return [Value(end, side) for end, side in ends] + complements


def with_place(values):
    return lambda result: [*values(result), Value(result.p, EITHER, needed=False)]


def probability(result):
    return [Value(result.probability, EITHER)]


def coverage(result):
    return [Value(result.coverage, DOWN, r"(at most|≤) *$")]


def fourier(result):
    names = ("a_plus", "b_plus", "a_minus", "b_minus")
    listed = [Value(getattr(row, name), EITHER) for row in result.coefficients or () for name in names]
    return [*least("beta")(result), Value(result.closed_form_beta, UP, needed=False), *listed]


def tail_by_paper(result):
    return [*bracket("probability")(result), Value(result.beta, UP, needed=False)]


SCORES = {"a": ["0.31", "0.52", "0.13", "0.74"] * 20, "b": ["0.61", "0.92", "0.43", "0.84"] * 20}
LOSSES = {"a": [1] * 7 + [0] * 90, "b": [1] * 19 + [0] * 78}
PAPER = {"method": "paper", "lambda_": "0.05", "terms": 20}
delta, epsilon = partial(rigorous.least_delta, 47, "0.11"), partial(rigorous.least_epsilon, 47, "0.07")
bound, mean = partial(rigorous.error_bound, 7, 97, "0.05"), partial(rigorous.mean_bound, delta="0.05")

QUESTIONS = {
    "delta": (delta, with_place(least("delta"))),
    "delta, tiny": (partial(rigorous.least_delta, 900, "0.17", inclusive=True, models=3), least("delta")),
    "delta, exact": (partial(rigorous.least_delta, 7, "1/3", sides=1), with_place(least("delta"))),
    "delta, range": (partial(delta, error_range=(0, "0.2")), least("delta")),
    "delta, bounded": (partial(delta, loss="bounded"), bracket("delta")),
    "delta, closed": (partial(delta, loss="bounded", sides=1), bracket("delta")),
    "delta, hoeffding": (partial(delta, method="hoeffding"), bracket("delta")),
    "epsilon": (partial(epsilon, sides=1), least("epsilon")),
    "epsilon, inclusive": (partial(epsilon, sides=1, inclusive=True), least("epsilon")),
    "epsilon, paper": (partial(epsilon, method="paper", grid=13), bracket("epsilon")),
    "epsilon, bounded": (partial(rigorous.least_epsilon, 47, "0.9", loss="bounded"), bracket("epsilon")),
    "epsilon, closed": (partial(epsilon, loss="bounded", sides=1, method="gaffke"), bracket("epsilon")),
    "epsilon, hoeffding": (partial(epsilon, method="hoeffding"), bracket("epsilon")),
    "bound": (bound, limits),
    "bound, one side": (partial(bound, sides=1), limits),
    "bound, tiny": (partial(rigorous.error_bound, 3, 10**10, "0.05"), limits),
    "bound, compared": (partial(bound, compare=True), limits),
    "mean, errors": (partial(mean, LOSSES, loss_column=["a", "b"]), limits),
    "mean, accuracy": (partial(mean, LOSSES, score_column="b", sides=1), limits),
    "mean, scores": (partial(mean, SCORES, score_column=["a", "b"], loss="bounded"), limits),
    "mean, negative": (partial(mean, {"a": [-7, -5, -8] * 30}, loss_column="a", range=(-9, 2), compare=True), limits),
    "tail": (partial(rigorous.binomial_tail, 11, 97, "0.2"), probability),
    "tail, exact": (partial(rigorous.binomial_tail, 2, 7, "1/3"), probability),
    "mean tail": (partial(rigorous.mean_tail, "uniform", 7, "0.1"), probability),
    "mean tail, paper": (partial(rigorous.mean_tail, "uniform", 7, "0.1", **PAPER), tail_by_paper),
    "coverage": (partial(rigorous.worst_coverage, 13, "wilson", "0.05"), with_place(coverage)),
    "fourier": (partial(rigorous.fourier_constants, "0.1", 3), fourier),
    "fourier, listed": (partial(rigorous.fourier_constants, "0.1", 1, epsilon="0.23"), fourier),
}


@cache
def true_values(name):
    ask, values = QUESTIONS[name]
    return values(ask(digits=FINE))


@cache
def answer(name, digits):
    return QUESTIONS[name][0](digits=digits)


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_number_is_on_its_safe_side(name):
    for digits in (5, 8, 12):  # several, since rounding to nearest is right half of the time
        for form, text in formats_of(answer(name, digits)).items():
            for value in true_values(name):
                count = check_sides(text, value)
                assert count or not value.needed or form in ("macros", "csv", "json"), f"{form} lacks {value}"


MACROS = {
    "delta": {"Delta": ("delta", UP)},
    "epsilon": {"Epsilon": ("epsilon", UP)},
    "bound": {"Low": ("low", DOWN), "High": ("high", UP)},
    "mean": {"Low": ("low", DOWN), "High": ("high", UP)},
    "tail": {"Lower": ("probability", DOWN), "Upper": ("probability", UP)},
    "mean tail": {"Lower": ("probability", DOWN), "Upper": ("probability", UP)},
    "coverage": {"Coverage": ("coverage", DOWN)},
    "fourier": {"Beta": ("beta", UP)},
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_macro_is_the_safe_end(name):
    result = answer(name, 5)
    macros = macros_of(result)
    for macro, (field, side) in MACROS[name.partition(",")[0]].items():
        shown, enclosure = F(macros[macro].replace("−", "-")), getattr(result, field)
        excess = shown - F(enclosure.upper) if side == UP else F(enclosure.lower) - shown
        assert 0 <= excess <= abs(shown) / 1000, macro


@pytest.mark.parametrize("name", [name for name in QUESTIONS if name.startswith(("delta", "epsilon"))])
def test_no_guarantee_is_stated_with_the_lower_end_of_a_bracket(name):
    result, field = answer(name, 5), name.partition(",")[0]
    enclosure = getattr(result, field)
    guarantee = r"(P\([^()]*\) *[<≤]|δ ≤) *$" if field == "delta" else r"(P\([^()]*[>≥]|ε [>≤]) *$"
    for text in formats_of(result).values():
        for shown, before in printed(text, Value(F(enclosure.lower), DOWN)):
            assert shown >= enclosure.upper or not re.search(guarantee, before), before


@pytest.mark.parametrize("options", [{}, {"loss": "bounded"}, {"loss": "bounded", "method": "gaffke"}], ids=str)
@pytest.mark.parametrize("inclusive", [False, True])
def test_a_macro_holds_where_the_least_value_is_a_short_decimal(inclusive, options):
    m, margin, risk = 2, F(9, 10), F(1, 100)
    options = {"sides": 1, "inclusive": inclusive, **options}
    assert oracle.worst_case(m, margin, 1, inclusive)[0] == risk
    assert oracle.holds(m, margin, F(macros_of(rigorous.least_delta(m, margin, **options))["Delta"]), 1, inclusive)
    assert oracle.holds(m, F(macros_of(rigorous.least_epsilon(m, risk, **options))["Epsilon"]), risk, 1, inclusive)


def test_a_union_bound_just_below_one_rules_out_no_delta_that_holds():
    models = int(1 / F(rigorous.least_delta(400, "0.17", digits=FINE).delta.upper))
    rough, fine = (rigorous.least_delta(400, "0.17", models=models, digits=digits) for digits in (5, FINE))
    assert fine.delta.upper < rough.delta.upper == 1
    assert check_sides(rough.to_text(), *least("delta")(fine))


SIZES = {
    "size": partial(rigorous.sample_size, "0.0003", "0.05"),
    "size, bounded": partial(rigorous.sample_size, "0.0003", "0.05", loss="bounded"),
    "table": partial(rigorous.size_table, "0.0003", "0.05", safe_from=True),
    "table, bounded": partial(rigorous.size_table, "0.0003", "0.05", loss="bounded"),
    "demonstrate": partial(rigorous.demonstration_size, "3e-7", "0.05"),
}


@pytest.mark.parametrize("name", SIZES)
def test_a_size_keeps_every_digit_and_its_name(name):
    result = SIZES[name]()
    holder, formats = getattr(result, "cells", [result])[0], formats_of(result)
    for field in ("least", "safe_from", "necessary"):
        if size := getattr(holder, field, None):
            for form, text in formats.items():
                assert re.search(rf"\b{size}\b", text), form
                label = field.title().replace("_", "") if form == "macros" else field
                named = (
                    re.findall(rf"(?m)(?:newcommandx|^){label} ?([0-9]+)", text) if form in ("macros", "csv") else []
                )
                assert set(named) <= {str(size)}, form


@pytest.mark.parametrize("size", [11, 23, 37])
def test_an_audits_witness_is_rounded_down(size):
    result = rigorous.audit_table(f"epsilon,delta,m\n0.1,0.05,{size}\n")
    p = result.cells[0].witness.p
    truth = oracle.probability(oracle.failing_counts(size, F(1, 10), p, 2, False), size, p)
    for form, text in formats_of(result).items():
        assert check_sides(text, Value(truth, DOWN)), form


@pytest.mark.parametrize("name", ["delta, exact", "coverage", "fourier"])
def test_a_plots_labels_are_on_the_safe_side(name):
    text = pytest.importorskip("matplotlib.text")
    figure = rigorous.plot(answer(name, 12))
    labels = "\n".join(label.get_text() for label in figure.findobj(text.Text))
    assert check_sides(labels, true_values(name)[0])
