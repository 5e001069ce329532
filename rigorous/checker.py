"""Check certificates of hold-out bounds:  python -I -S checker.py FILE...

This file stands alone. It uses integers, fractions, and decimal's +, × and ÷ rounded in a stated direction.
docs/certificate-format.md gives the format and the rules. X is Bin(m, p), and F(k; m, p) = P(X ≤ k).
Exit status: 0 proved; 1 the evidence does not prove the claim; 2 not a certificate, or past a limit; 3 out of work.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal, localcontext
from fractions import Fraction
from itertools import product
from math import ceil, factorial, floor, isqrt, lcm, prod
from typing import Any, NamedTuple

MAX_BYTES = 4 * 2**20
MAX_M = 10**8  # for a claim about every p
MAX_CELLS = 1000
MAX_SAMPLE = 4000  # examples behind Gaffke's limits, or listed values behind the best bet's
MAX_AT_ENDS = 100_000  # or any number, if only so many are at the ends of the range and the others are equal
MAX_WAVE_TERMS = 30_000
MAX_WORK = 4 * 10**7  # a unit is about one term of a sum
MAX_WORK_OF_LIST = 10 * MAX_WORK  # what a list of claims starts with
MAX_WORK_PER_CELL = 3 * 10**5  # what each cell of a table adds to the work that is left, once it is proved
MAX_HALVINGS = 100  # in the search for one p
NEGLIGIBLE = Decimal("1e-1000")  # a smaller tail would be slow to write as a fraction
DIGITS = (19, 38, 76, 228, 1235)  # a comparison tries these precisions, and then exact fractions

LEMMAS = {
    "checker_bounds": "the bounds on a tail, on a block of k and on exp that this file computes with",
    "worst_case": "the supremum over p is the maximum of h(k); ties; the union bound over models",
    "step_bounds": "the sign of h(k + 1) - h(k) on a block of k",
    "one_side_falls": "with one side, the supremum never rises with m",
    "two_sides_scale": "with two sides and m * epsilon fixed, the supremum never falls as m rises",
    "least_epsilon": "the epsilon that hold form a half-line",
    "gaffke_inequality": "Gaffke's statistic is a valid p-value for a bounded mean, and his limits cover that mean",
    "checker_race": "the bounds on Gaffke's statistic that this file computes with",
    "best_bet": "the limits that any bet shows cover a weighted mean of independent bounded values",
    "gaffke_reduction": "for m * epsilon >= 1 and one side, no loss in [0, 1] is worse than 0-1 loss",
    "two_sides": "the tests for every loss in [0, 1], with two sides or with m * epsilon < 1",
    "rank_ranges": "Holm's method on Gaffke's p-values, and the ranks that follow from it or from intervals",
    "paired_difference": "Gaffke's statistic on the differences tests which of two models is better",
    "binomial_facts": "how F(k; m, p) changes with p and with m; in particular it falls as either rises",
    "checker_range": "the bounds on a block of k, on a block of m and on a large m, for p in a range",
    "range_worst_case": "the supremum over a range of p is reached at one of its ends, or is some h(k)",
    "range_epsilon": "the epsilon that hold on a range of p form a half-line",
    "checker_wave": "the bounds on pi, on a cosine, on the wave and on a cell that this file computes with",
    "least_beta": "a beta is valid exactly if the wave stays in two bands",
    "trapezoid_series": "two bounds on the wave's second derivative",
}
REJECTED, UNREADABLE, OUT_OF_WORK = 1, 2, 3


class Refusal(Exception):
    def __init__(self, reason: str, status: int = REJECTED) -> None:
        super().__init__(reason)
        self.status = status


def require(condition: bool, reason: str, status: int = REJECTED) -> None:
    if not condition:
        raise Refusal(reason, status)


class Work:
    """Every loop pays before it starts, so no file can keep the checker busy for long."""

    left = MAX_WORK

    def spend(self, units: int, number: Fraction = Fraction(0)) -> None:
        """Pay for a loop, and for arithmetic on a number that may be long."""
        self.left -= units + (number.numerator + number.denominator).bit_length() ** 2 // 100_000
        require(self.left >= 0, "the check would pass the checker's limit on work", OUT_OF_WORK)


# Binomial tails (proofs/checker_bounds.py). Every decimal here is non-negative.


def rounded(digits: int, up: bool) -> Any:
    return localcontext(Context(digits, ROUND_CEILING if up else ROUND_FLOOR, MIN_EMIN, MAX_EMAX, 1, 0, [], []))


def walk(k: int, stop: int, m: int, p: Fraction, digits: int, up: bool, work: Work) -> tuple[Decimal, Decimal]:
    """Lower or upper bounds on P(X = stop) and on P(stop ≤ X < k), both in units of P(X = k)."""
    work.spend((k - stop + 50) * (1 + digits // 35), p)
    with rounded(digits, up):
        odds, term, total = Decimal(p.denominator - p.numerator) / p.numerator, Decimal(1), Decimal(0)
        for i in range(k, stop, -1):
            term = term * odds * i / (m - i + 1)
            total += term
    return term, total


def mass_below(k: int, m: int, p: Fraction, digits: int, up: bool, work: Work) -> Decimal:
    """A lower or upper bound on P(X < k)/P(X = k). The masses rise up to `stop`, which is at most mp."""
    stop = max(0, min(k, floor(m * p)) - isqrt(floor(5 * digits * m * p * (1 - p))) - 2 * digits)
    term, total = walk(k, stop, m, p, digits, up, work)
    with rounded(digits, up):
        return total + stop * term if up else total


def tail_bound(k: int, m: int, p: Fraction, digits: int, up: bool, work: Work) -> Decimal:
    """A lower or upper bound on F(k; m, p)."""
    if not (0 <= k < m and 0 < p < 1):
        return Decimal(k >= m or (k >= 0 and p == 0))
    below, above = mass_below(k, m, p, digits, up, work), mass_below(m - k, m, 1 - p, digits, not up, work)
    with rounded(digits, up):
        tail = 1 + below
    with rounded(digits, not up):
        whole = tail + above
    with rounded(digits, up):
        return tail / whole


def tail_exactly(k: int, m: int, p: Fraction, work: Work) -> Fraction:
    if not (0 <= k < m and 0 < p < 1):
        return Fraction(k >= m or (k >= 0 and p == 0))
    hit, miss, bits = p.numerator, p.denominator - p.numerator, p.denominator.bit_length()
    work.spend(m * bits * (m * bits + k * (bits + 30)) // 80_000)
    term = total = miss**m
    for i in range(k):
        term = term * (m - i) * hit // ((i + 1) * miss)
        total += term
    return Fraction(total, p.denominator**m)


def compare(tails: Sequence[tuple[int, Fraction]], m: int, level: Fraction, work: Work) -> int:
    """The sign of Σ F(k; m, p) − level, over the pairs (k, p). Python compares a decimal with a fraction exactly."""
    for digits, up in product(DIGITS, (True, False)):
        work.spend(200, level)
        with rounded(digits, up):
            bound = sum(tail_bound(k, m, p, digits, up, work) for k, p in tails)
        if bound < level if up else bound > level:
            return -1 if up else 1
    exact = sum(tail_exactly(k, m, p, work) for k, p in tails)
    return (exact > level) - (exact < level)


def moment(j: int, slope: Fraction, up: bool) -> Fraction:
    """A lower or upper bound on ∫₀¹ v^j (1 − v)^(2 − j) exp(slope · v) dv, for slope ≤ 4."""
    x = Fraction(ceil(slope * 2**64) if up else floor(slope * 2**64), 2**64)
    terms = [x**n * Fraction(factorial(n + j) * factorial(2 - j), factorial(n) * factorial(n + 3)) for n in range(9)]
    return sum(terms[:8], 2 * terms[8] if up else Fraction(0))


# The worst case over p.


def require_partition(blocks: Iterable[Sequence[Any]], first: int, last: int, name: str) -> None:
    for block in blocks:
        require(first == block[0] <= block[1] <= last, f"the blocks of {name} have a gap or an overlap at {first}")
        first = block[1] + 1
    require(first == last + 1, f"the blocks of {name} stop before {first}")


class Profile:
    """h(k) = P(X ≤ k) + P(X ≥ k + w) at p = (k + c)/m, for 0 ≤ k ≤ last, where c = mε (proofs/worst_case.py)."""

    def __init__(self, m: int, c: Fraction, sides: int, inclusive: bool, work: Work) -> None:
        require(m <= MAX_M, f"the checker handles m up to {MAX_M}, not {m}", UNREADABLE)
        work.spend(100, c)
        self.m, self.c, self.inclusive, self.work = m, c, inclusive, work
        self.w = m + 1 if sides == 1 else ceil(2 * c) if inclusive else floor(2 * c) + 1
        self.last = max(-1, ceil(m - c) - 1)

    def p(self, k: int) -> Fraction:
        return (k + self.c) / self.m

    def compare(self, first: int, last: int, level: Fraction) -> int:
        """The sign of H − level, where H is at least h on the block, and is h(first) if first = last."""
        require(0 <= first <= last <= self.last, f"k = {last} is out of range at m = {self.m}")
        if self.w == 1:
            return (level < 1) - (level > 1)
        return compare([(last, self.p(first)), (self.m - first - self.w, 1 - self.p(last))], self.m, level, self.work)

    def moves(self, first: int, last: int, sign: int) -> bool:
        """True only if h(k + 1) − h(k) has this sign for all first ≤ k < last (proofs/step_bounds.py)."""
        m, c, w = self.m, self.c, self.w
        if not 0 <= first < last <= self.last or w == 1 or first + w <= m < last - 1 + w:
            return False
        self.work.spend(4000 + 4 * c.denominator.bit_length(), c)
        lower = self.least_integral(first, last, 1, sign * (c - 1), sign * c)
        if first + w > m:
            return lower is not None and lower > 0
        upper = self.least_integral(first, last, w, sign * (w - c), sign * (w - c - 1))
        if lower is None or upper is None or max(lower, upper) <= 0:
            return False
        if min(lower, upper) >= 0:
            return True
        # The step has the sign of lower + ρ(k) · upper, and shrink · ρ(last − 1) ≤ ρ(k) ≤ ρ(first)/shrink.
        shrink = 1 - (w - 1) * (Fraction(w + 2, 2) - c) * (1 / (first + c) - 1 / (last - 1 + c))
        if lower > 0:
            inverse_ratio = walk(first + w, first + 1, m, self.p(first), DIGITS[0], False, self.work)[0]
            return shrink > 0 and inverse_ratio > -upper / (lower * shrink)
        return walk(last - 1 + w, last, m, self.p(last - 1), DIGITS[0], True, self.work)[0] < shrink * upper / -lower

    def least_integral(self, first: int, last: int, t: int, start: Fraction, end: Fraction) -> Fraction | None:
        """A lower bound on I_t over the block, for the linear weight with W(0) = start and W(1) = end."""
        m, c = self.m, self.c
        corners = list(product((0, 1), (first + c, last + c)))
        left, right = ([(t - 1 - c - v) / x for v, x in corners], [(t + 1 - c - v) / (m - x) for v, x in corners])
        least, most = min(left) + min(right), max(left) + max(right)
        if least < -4 or most > 4:
            return None
        moments = [(moment(j, least, False), moment(j, most, True)) for j in range(3)]
        bounds = []
        for pivot in ((m - first - c) / (m + 1), (m - last + 1 - c) / (m + 1)):
            factors = (start * pivot, end * pivot - start * (1 - pivot), -end * (1 - pivot))
            bounds.append(sum((min(f * a, f * b) for f, (a, b) in zip(factors, moments, strict=True)), Fraction(0)))
        return min(bounds)

    def require_holds(self, cover: Sequence[Any], level: Fraction, skipped: Sequence[Any] = ()) -> None:
        """max h ≤ level, and strictly so for "≥ ε". A k with a higher neighbour is not where h is greatest."""
        blocks = sorted([*cover, *skipped], key=lambda block: block[0]) if skipped else cover
        require_partition(blocks, 0, self.last, f"k at m = {self.m}")
        for first, last, rule in cover:
            if rule == "below":
                proved = self.compare(first, last, level) < (0 if self.inclusive else 1)
            else:
                proved = self.moves(first, last + 1, 1) if rule == "rises" else self.moves(first - 1, last, -1)
            require(proved, f"'{rule}' is not shown for k from {first} to {last} at m = {self.m}")

    def require_holds_outside(self, bands: Sequence[Sequence[int]], cover: Sequence[Any], level: Fraction) -> None:
        """The same outside some bands of k. No step may lead into one."""
        bands = [band for band in bands if band[0] <= band[1]]
        for (first, last, rule), (start, end) in product(cover, bands):
            leads_in = (last + 1, rule) == (start, "rises") or (first - 1, rule) == (end, "falls")
            require(not leads_in, f"the block from {first} to {last} leans on the band")
        self.require_holds(cover, level, bands)

    def require_fails(self, k: int | None, level: Fraction) -> None:
        """h(k) ≥ level, and strictly so for "> ε"."""
        proved = k is not None and self.compare(k, k, level) > (-1 if self.inclusive else 0)
        require(proved, f"k = {k} does not show a failure at m = {self.m}")


# The same for p in a range (proofs/checker_range.py). These claims need no evidence: blocks are found by halving.


def throughout(first: int, last: int, test: Callable[[int, int], bool]) -> bool:
    """Whether first, ..., last splits into blocks that pass. For a single integer, the test must decide."""
    if first > last or test(first, last):
        return True
    middle = (first + last) // 2
    return first < last and throughout(first, middle, test) and throughout(middle + 1, last, test)


class Ranged(Profile):
    """A profile for p in [low, high]. The supremum is the value at an end, or an h(k) (proofs/range_worst_case.py)."""

    def __init__(self, m: int, c: Fraction, low: Fraction, high: Fraction, claim: dict[str, Any], work: Work) -> None:
        super().__init__(m, c, claim["sides"], claim["inclusive"], work)
        self.low, self.high, self.sides = low, high, claim["sides"]

    def value(self, p: Fraction, level: Fraction) -> int:
        """The sign of P(failure) − level at p."""
        edges = [(self.m * q - self.c, q) for q in (p, 1 - p)[: self.sides]]
        return compare([(floor(x) if self.inclusive else ceil(x) - 1, q) for x, q in edges], self.m, level, self.work)

    def ceiling(self, first: int, last: int, level: Fraction) -> int:
        """As `compare`, with the sharper bound that c ≥ 1 allows."""
        m, c, size = self.m, self.c, self.m + last - first
        if c < 1:
            return self.compare(first, last, level)
        tails = [(last, (last + c) / size), (m - first - self.w, (m - first - c) / size)]
        return compare(tails, size, level, self.work)

    def below(self, level: Fraction, left: Fraction, right: Fraction, ties: Sequence[bool], glance: bool) -> bool:
        """Whether the values at left and right, and the h(k) between them, are below the level.

        `ties` says whether a value, and whether an h(k), may equal it. A glance tries only the likeliest k.
        """
        m, c = self.m, self.c
        spans = [(left, right, self.high), (1 - right, 1 - left, 1 - self.low)][: self.sides]
        counts = {(max(0, ceil(m * a - c)), min(floor(m * b - c), ceil(m * end - c) - 1)) for a, b, end in spans}
        likeliest = (floor(m / Fraction(2) - 2 * c / 3), (m - self.w) // 2)[: self.sides]
        guesses = {min(max(first, k), last) for first, last in counts for k in likeliest if first <= last}

        def test(first: int, last: int) -> bool:
            return self.ceiling(first, last, level) < ties[1]

        return (
            all(test(k, k) for k in sorted(guesses))
            and all(self.value(p, level) < ties[0] for p in sorted({left, right}))
            and (glance or all(throughout(first, last, test) for first, last in counts))
        )

    def holds(self, level: Fraction, glance: bool = False) -> bool:
        return self.below(level, self.low, self.high, (False, not self.inclusive), glance)


def error_range(claim: dict[str, Any]) -> tuple[Fraction, Fraction, str]:
    low, high = map(Fraction, claim["error_range"])
    require(low <= high <= 1, "the error range is out of order, or goes past 1")
    return low, high, "p in [{}, {}]".format(*claim["error_range"])


def prove_range_delta(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    m, c, models = claim["m"], claim["m"] * Fraction(claim["epsilon"]), claim["models"]
    (lower, upper), (left, right), (low, high, p) = ends(claim["delta"]), ends(claim["p"]), error_range(claim)
    require(c > 0, "epsilon must be positive")
    h, left, right = Ranged(m, c, low, high, claim, work), max(left, low), min(right, high)
    reached = left <= right and not h.below(lower / models, left, right, (False, False), glance=False)
    require(reached, "the lower end is not reached at p")
    covered = upper == 1 or h.below(upper / models, low, high, (True, True), glance=False)
    require(covered, "the supremum is above the upper end")
    require("holds" not in claim or h.holds(upper / models), "the upper end itself does not hold")
    supremum = f"the supremum over {p} of min(1, {failure(claim, claim['epsilon'])})"
    return (
        f"With m = {m}, {supremum} is {within(claim['delta'])}. "
        f"So is its value, or its limit from one side within the range, at a p that is {within(claim['p'])}."
    ) + at_upper_end(claim, "delta", f"every {p}")


def prove_range_epsilon(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    """Both strictnesses have one infimum (proofs/range_epsilon.py)."""
    m, level, (lower, upper), (low, high, p) = claim["m"], risk(claim), ends(claim["epsilon"]), error_range(claim)
    fails = lower == 0 or not Ranged(m, m * lower, low, high, claim | {"inclusive": True}, work).holds(level)
    require(fails, "the infimum is below the lower end")
    require(upper > 0 or "holds" not in claim, "epsilon must be positive")
    passes = Ranged(m, m * upper, low, high, at_the_edge(claim), work).holds(level)
    require(passes, "the infimum is above the upper end")
    holds = f"{failure(claim, 'epsilon')} < {claim['delta']} for every {p}"
    infimum = f"With m = {m}, the infimum of the positive epsilon for which {holds} is {within(claim['epsilon'])}."
    return infimum + at_upper_end(claim, "epsilon", f"every {p}")


def prove_range_size(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    epsilon, level, least, (low, high, p) = Fraction(claim["epsilon"]), risk(claim), claim["least"], error_range(claim)
    require(epsilon > 0, "epsilon must be positive")
    require(claim.get("necessary", least) == least, "necessary must equal least")

    def all_hold(first: int, last: int) -> bool:
        work.spend(100, epsilon)
        c = first * epsilon
        return (first == last or c >= 1) and Ranged(last, c, low * first / last, high, claim, work).holds(level)

    def all_fail(first: int, last: int) -> bool:
        if first == last:
            return not all_hold(first, last)
        c, start = max(last * epsilon, Fraction(1)), low * last / first
        return start <= high and not Ranged(first, c, start, high, claim, work).holds(level, glance=True)

    require(all_hold(least, least), f"m = {least} fails")
    require(throughout(1, least - 1, all_fail), f"an m below {least} holds")
    holds, safe = f"{failure(claim, claim['epsilon'])} < {claim['delta']} for every {p}", ""
    if safe_from := claim.get("safe_from"):
        variance = min(Fraction(1, 4), high + epsilon, 1 - low + epsilon)
        far = ceil(2 * variance * ceil(2 / level).bit_length() / epsilon**2)
        require(far <= MAX_M, f"the checker handles m up to {MAX_M}, and this claim needs larger ones", UNREADABLE)
        require(safe_from == 1 or all_fail(safe_from - 1, safe_from - 1), f"m = {safe_from - 1} holds")
        require(throughout(safe_from, far, all_hold), f"an m from {safe_from} on fails")
        safe = f" The least m from which every larger one does so too is {safe_from}."
    return f"The least m that gives {holds} is {least}.{safe}"


# The Fourier wave (proofs/checker_wave.py).


class Wave:
    """The partial sum g = f_{λ,N} of the paper's section 5. An integer stands for that multiple of 1/`one`."""

    def __init__(self, lambda_: Fraction, terms: int, bits: int, work: Work) -> None:
        self.lambda_, self.terms, self.bits, self.work = lambda_, terms, bits, work
        self.one, self.pi, self.cost = 2**bits, 0, (terms + 4 * bits) * (1 + bits**2 // 100_000)
        work.spend(self.cost)
        for k in range(bits, 0, -1):  # Euler's series
            self.pi = 2 * self.one + self.pi * k // (2 * k + 1)

    def cosines(self, u: Fraction) -> tuple[Fraction, Fraction]:
        """Σ cos(πnu)/n² over the odd n ≤ 2N + 1, and a bound on its error, for |u| ≤ 1."""
        self.work.spend(self.cost)
        one, cosine, square = self.one, self.one, floor(self.pi * u) ** 2
        for k in range(self.bits, 0, -1):  # Taylor's series
            cosine = one - (cosine * square >> 2 * self.bits) // (2 * k * (2 * k - 1))
        factor, b, previous, size = 4 * cosine**2 // one - 2 * one, 0, 0, 0
        for n in range(2 * self.terms + 1, 0, -2):  # Clenshaw's recurrence
            b, previous = one // (n * n) + (factor * b >> self.bits) - previous, b
            size += abs(b)
        return Fraction((b - previous) * cosine, one**2), (2 * self.terms + 2 + Fraction(280 * size, one)) / one

    def distance(self, y: Fraction, centre: int) -> tuple[Fraction, Fraction]:
        """Lower and upper bounds on |g(y) − centre|, for y in [0, 1/2]."""
        (left, left_error), (right, right_error) = self.cosines(y - self.lambda_), self.cosines(y + self.lambda_)
        value = abs(2 * (left - right) / (Fraction(self.pi, self.one) ** 2 * self.lambda_) - centre)
        return value - (left_error + right_error) / self.lambda_, value + (left_error + right_error) / self.lambda_

    def stays(self, centre: int, radius: Fraction, start: Fraction, end: Fraction) -> bool:
        """Whether |g − centre| ≤ radius on all of [start, end]. Cells are halved until either answer is proved."""
        cells = [(start, end, self.distance(start, centre), self.distance(end, centre))]
        while cells:
            a, b, at_a, at_b = cells.pop()
            if max(at_a[0], at_b[0]) > radius:
                return False
            count, away = self.terms + 1, max(a - self.lambda_, self.lambda_ - b)
            curvature = min(Fraction(16 * count**2), 1 / (self.lambda_ * max(away, Fraction(1, 4 * count))))
            if max(at_a[1], at_b[1]) + curvature * (b - a) ** 2 / 8 > radius:
                require((b - a) * self.one > 1, "an end of beta is too near the least beta")
                at_middle = self.distance((a + b) / 2, centre)
                cells += [((a + b) / 2, b, at_middle, at_b), (a, (a + b) / 2, at_a, at_middle)]
        return True


# The claims. Each function proves one, and returns it in words.


def ends(enclosure: dict[str, str]) -> tuple[Fraction, Fraction]:
    """The narrowest interval that the enclosure of a probability claims."""
    lower, upper = Fraction(enclosure["lower"]), Fraction(enclosure["upper"])
    inner = (Fraction(enclosure["exact"]),) * 2 if "exact" in enclosure else (lower, upper)
    require(lower <= inner[0] <= inner[1] <= upper <= 1, "an enclosure is out of order, or goes past 1")
    return inner[0], inner[1]


def within(enclosure: dict[str, str]) -> str:
    return f"exactly {enclosure['exact']}" if "exact" in enclosure else "in [{lower}, {upper}]".format(**enclosure)


def risk(claim: dict[str, Any]) -> Fraction:
    require(0 < Fraction(claim["delta"]) < 1, "delta must lie strictly between 0 and 1")
    return Fraction(claim["delta"]) / int(claim["models"])


def times(claim: dict[str, Any]) -> str:
    return f"{claim['models']} * " if claim["models"] > 1 else ""


def failure(claim: dict[str, Any], epsilon: str) -> str:
    gap, relation = "|p - X/m|" if claim["sides"] == 2 else "p - X/m", ">=" if claim["inclusive"] else ">"
    return f"{times(claim)}P({gap} {relation} {epsilon})"


def at_upper_end(claim: dict[str, Any], name: str, laws: str) -> str:
    """In words, the field `holds`: the upper end of the named enclosure holds itself."""
    at = claim | {name: claim[name].get("exact", claim[name]["upper"])}
    return f" Also, {failure(at, at['epsilon'])} < {at['delta']} for {laws}." if "holds" in claim else ""


def at_the_edge(claim: dict[str, Any]) -> dict[str, Any]:
    """Every epsilon above one that holds for "> epsilon" holds too. Only `holds` asks for more."""
    return claim | {"inclusive": claim["inclusive"] and "holds" in claim}


def prove_delta(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    m, c, k, models = claim["m"], claim["m"] * Fraction(claim["epsilon"]), evidence["k"], claim["models"]
    (lower, upper), (left, right) = ends(claim["delta"]), ends(claim["p"])
    require(c > 0, "epsilon must be positive")
    h = Profile(m, c, claim["sides"], claim["inclusive"], work)
    h.inclusive = at_the_edge(claim)["inclusive"]  # w is now fixed, and the upper end may be the supremum itself
    require(0 < upper < 1 or "holds" not in claim, "delta must lie strictly between 0 and 1")
    if upper < 1:
        h.require_holds(evidence["cover"], upper / models)
    if h.last < 0:
        require(lower == 0, "the probability of failure is 0")
    else:
        require(k is not None and h.compare(k, k, lower / models) >= 0, f"k = {k} does not reach the lower end")
        require(left <= h.p(k) <= right, f"p is not the one of k = {k}")
    return (
        f"With m = {m}, the supremum over p of min(1, {failure(claim, claim['epsilon'])}) is {within(claim['delta'])}. "
        f"So is its value, or its limit from the right, at a p that is {within(claim['p'])}."
    ) + at_upper_end(claim, "delta", "every p")


def prove_epsilon(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    """Both strictnesses have one infimum (proofs/least_epsilon.py)."""
    m, level, (lower, upper) = claim["m"], risk(claim), ends(claim["epsilon"])
    require(lower > 0, "epsilon must be positive")
    Profile(m, m * lower, claim["sides"], True, work).require_fails(evidence["k"], level)
    Profile(m, m * upper, claim["sides"], at_the_edge(claim)["inclusive"], work).require_holds(evidence["cover"], level)
    holds = f"{failure(claim, 'epsilon')} < {claim['delta']} for every p"
    infimum = f"With m = {m}, the infimum of the epsilon for which {holds} is {within(claim['epsilon'])}."
    return infimum + at_upper_end(claim, "epsilon", "every p")


def prove_size(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    """Blocks of m rest on proofs/one_side_falls.py and proofs/two_sides_scale.py."""
    epsilon, level, sides, least = Fraction(claim["epsilon"]), risk(claim), claim["sides"], claim["least"]
    safe_from, larger = claim.get("safe_from"), evidence.get("larger")
    require(epsilon > 0, "epsilon must be positive")
    require(claim.get("necessary", least) == least, "necessary must equal least")
    require((larger is not None) == (sides == 2 and safe_from is not None), "'larger' goes with safe_from at two sides")
    require(safe_from in (None, least) or (sides == 2 and safe_from > least), "safe_from does not go with least")

    def profile(m: int, scale: int, sides: int = sides) -> Profile:
        return Profile(m, scale * epsilon, sides, claim["inclusive"], work)

    require_partition(evidence["smaller"], 1, least - 1, "smaller m")
    profile(least, least).require_holds(evidence["cover"], level)
    for first, last, k in evidence["smaller"]:
        profile(first if sides == 2 else last, last).require_fails(k, level)
    if larger is not None:
        start = larger["one_side_from"]
        require_partition(larger["blocks"], claim["safe_from"], start - 1, "larger m")
        if safe_from != least:
            profile(claim["safe_from"] - 1, claim["safe_from"] - 1).require_fails(larger["k"], level)
        for first, last, cover in larger["blocks"]:
            profile(last, first).require_holds(cover, level)
        profile(start, start, sides=1).require_holds(larger["cover"], level / 2)
    holds = f"{failure(claim, claim['epsilon'])} < {claim['delta']} for every p"
    safe = "" if safe_from is None else f" The least m from which every larger one does so too is {safe_from}."
    return f"The least m that gives {holds} is {least}.{safe}"


def prove_table(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    cells, rows, columns = claim["cells"], claim["epsilon"], claim["delta"]
    require(len(cells) <= MAX_CELLS, f"the table has more than {MAX_CELLS} cells", UNREADABLE)
    prove, each = (prove_size, evidence["cells"]) if evidence else (prove_range_size, [{}] * len(cells))
    require(0 < len(cells) == len(rows) * len(columns) == len(each), "the cells do not fill the table")
    pairs = [(cell["epsilon"], cell["delta"]) for cell in cells]
    require(pairs == list(product(rows, columns)), "the cells do not follow the rows and columns")
    lines = []
    for cell, own in zip(cells, each, strict=True):
        lines.append(prove(claim | cell, own, work))
        work.left += MAX_WORK_PER_CELL
    return "\n".join(lines)


def prove_bound(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    m, k, level = claim["m"], claim["errors"], risk(claim) / claim["sides"]
    most = claim.get("most_errors", k)
    require(k <= most <= m, "there are more errors than examples, or than most_errors")

    def require_root(k: int, lower: Fraction, upper: Fraction, name: str) -> None:
        """[lower, upper] holds the p with F(k; m, p) = level, which is taken as 1 for k = m."""
        if k == m:
            require(upper == 1, f"'{name}' does not enclose the limit")
        else:
            proved = compare([(k, lower)], m, level, work) >= 0 >= compare([(k, upper)], m, level, work)
            require(proved, f"'{name}' does not enclose the limit")

    lower, upper = ends(claim["low"])
    require_root(m - k if claim["sides"] == 2 else m, 1 - upper, 1 - lower, "low")  # the mirror image; 0 with one side
    require_root(most, *ends(claim["high"]), "high")
    share = "Clopper-Pearson limit at delta = {delta} (sides = {sides}, models = {models})".format(**claim)
    fewest = "The" if most == k else f"With {k} errors, the"
    low = f" {fewest} lower one is {within(claim['low'])}." if claim["sides"] == 2 else ""
    return f"With {most} errors in m = {m}, the upper {share} is {within(claim['high'])}.{low}"


# Tests that pass with at most k errors. F falls as p rises, so one p stands for all that are worse, or better.


def keeps_out(claim: dict[str, Any], k: int, m: int, work: Work) -> bool:
    require(0 < Fraction(claim["max_error"]) <= 1, "max_error must lie in (0, 1]")
    return compare([(k, Fraction(claim["max_error"]))], m, risk(claim), work) <= 0


def lets_in(claim: dict[str, Any], k: int, m: int, work: Work) -> bool:
    good, power = Fraction(claim["good_error"]), Fraction(claim["power"])
    require(good < Fraction(claim["max_error"]) <= 1, "good_error < max_error <= 1 must hold")
    require(0 < power < 1, "power must lie strictly between 0 and 1")
    return compare([(k, good)], m, power, work) >= 0


def seldom(claim: dict[str, Any], k: object) -> str:
    return f"{times(claim)}P(X <= {k}) <= {claim['delta']} for every p >= {claim['max_error']}"


def often(k: object, power: str, good: str) -> str:
    return f"P(X <= {k}) >= {power} for every p <= {good}"


def require_least(claim: dict[str, Any], work: Work) -> None:
    k, least = claim["errors"], claim["least"]
    require(keeps_out(claim, k, least, work), f"m = {least} is not enough")
    require(not keeps_out(claim, k, least - 1, work), f"m = {least - 1} is enough")


NEEDS = {
    "good_enough": ("power",),
    "pass_chance": ("good_error",),
    "meets_power": ("good_error", "power"),
    "most": ("good_error", "power", "least"),
}


def require_complete(claim: dict[str, Any]) -> None:
    for name, needs in NEEDS.items():
        require(name not in claim or set(needs) <= set(claim), f"{name} needs {' and '.join(needs)}", UNREADABLE)


def prove_good_model(claim: dict[str, Any], m: int, work: Work) -> str:
    """The optional fields, on what passes the test."""
    require_complete(claim)
    k, said = claim["errors"], ""
    if "good_enough" in claim:
        (lower, upper), power = ends(claim["good_enough"]), Fraction(claim["power"])
        proved = 0 < power < 1 and compare([(k, lower)], m, power, work) >= 0 >= compare([(k, upper)], m, power, work)
        require(proved, "'good_enough' does not enclose the greatest p")
        said += f" With m = {m}, the greatest q with {often(k, claim['power'], 'q')} is {within(claim['good_enough'])}."
    if "pass_chance" in claim:
        (lower, upper), tail = ends(claim["pass_chance"]), [(k, Fraction(claim["good_error"]))]
        proved = tail[0][1] <= 1 and compare(tail, m, lower, work) >= 0 >= compare(tail, m, upper, work)
        require(proved, "'pass_chance' does not enclose the chance")
        said += f" The least P(X <= {k}) over p <= {claim['good_error']} is {within(claim['pass_chance'])}."
    if "meets_power" in claim:
        require(lets_in(claim, k, m, work) == claim["meets_power"], "the verdict on power is wrong")
        require(claim["meets_power"] or not keeps_out(claim, k + 1, m, work), f"{k + 1} errors can be allowed")
        verdict = "That k" if claim["meets_power"] else f"No k with {seldom(claim, 'k')}"
        said += f" {verdict} has {often('k', claim['power'], claim['good_error'])}."
    if "most" in claim:
        least, most = claim["least"], claim["most"]
        proved = least <= most and lets_in(claim, k, most, work) and not lets_in(claim, k, most + 1, work)
        require(proved, f"m = {most} is not the last that meets both risks")
        said += f" With k = {k}, the m that meet both risks are those from {least} to {most}."
    return said


def prove_demonstrate(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    require_least(claim, work)
    sizes = f"The m with {seldom(claim, claim['errors'])} are those from {claim['least']} on."
    return sizes + prove_good_model(claim, claim["least"], work)


def prove_allowance(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    k, m = claim["errors"], claim["m"]
    require(keeps_out(claim, k, m, work), f"{k} errors are too many")
    require(not keeps_out(claim, k + 1, m, work), f"{k + 1} errors can be allowed")
    said = f"With m = {m}, the greatest k with {seldom(claim, 'k')} is {k}." + prove_good_model(claim, m, work)
    if "least" not in claim:
        return said
    require_least(claim, work)
    return f"{said} The least m that allows {k} is {claim['least']}."


def prove_plan(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    """Each step says: from m on the good model needs k errors allowed, and with those the bad one needs a larger m."""
    m = 1
    for k, larger in evidence["steps"]:
        require(not lets_in(claim, k - 1, m, work), f"fewer than {k} errors may do from m = {m} on")
        require(not keeps_out(claim, k, larger - 1, work), f"m = {larger - 1} may do with {k} errors")
        m = larger
    k = claim["errors"]
    require(m == claim["least"], f"the steps lead to m = {m}")
    require_least(claim, work)
    require(lets_in(claim, k, m, work), "the good model passes too seldom")
    both = f"{seldom(claim, 'k')} and {often('k', claim['power'], claim['good_error'])}"
    return f"The least m for which some k has both {both} is {m}, with k = {k}." + prove_good_model(claim, m, work)


def prove_fourier(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    """A β is valid exactly if g stays in two bands (proofs/least_beta.py)."""
    lambda_, alpha, terms, half = Fraction(claim["lambda"]), Fraction(claim["alpha"]), claim["terms"], Fraction(1, 2)
    require(0 < lambda_ <= half and 0 < alpha <= half, "lambda and alpha must lie in (0, 1/2]")
    require(terms <= MAX_WAVE_TERMS, f"the checker handles up to {MAX_WAVE_TERMS} terms, not {terms}", UNREADABLE)

    def valid(beta: Fraction) -> bool:
        bits = 64 + (terms**2 + 1).bit_length() + sum(x.denominator.bit_length() for x in (lambda_, alpha, beta))
        g = Wave(lambda_, terms, bits, work)
        return g.stays(1, 2 * beta, alpha, half) and g.stays(0, 1 + 2 * beta, Fraction(0), alpha)

    lower, upper = ends(claim["beta"])
    require(valid(upper), "the least beta is above the upper end")
    require(not valid(lower), "the least beta is not above the lower end")
    return (
        "With lambda = {lambda}, N = {terms} and alpha = {alpha}, the least beta that gives ".format(**claim)
        + f"theta(x) <= f(x + alpha)/2 + 1/2 + beta for every x in [-1, 1 - 2 alpha] is {within(claim['beta'])}. "
        "Here theta is the unit step, and f is the partial sum of the trapezoid wave's series."
    )


# The same for every loss in [0, 1]. A 0-1 loss is one, and gives the lower end (proofs/gaffke_reduction.py).

EVERY_LOSS = "every loss in [0, 1], where p is its mean and X its sum on m examples"


def live_sides(claim: dict[str, Any], epsilon: Fraction) -> int:
    """How many sides can fail under one law."""
    return int(claim["sides"]) if 2 * epsilon < 1 or (2 * epsilon == 1 and claim["inclusive"]) else 1


def require_one_side(m: int, c: Fraction, beta: Fraction, cover: Sequence[Any], work: Work) -> None:
    """One side fails with a chance of at most beta, at this size or a smaller one (proofs/two_sides.py)."""
    if c >= 1:
        require(beta < 1, "a bound on one side must be below 1")
        Profile(m, c, 1, False, work).require_holds(cover, beta)
    elif m <= 2:
        require((1 - c / m) ** m <= beta, f"one side can fail too often at m = {m}")
    else:
        require_one_side(m, Fraction(1), 1 - (1 - beta) / c, cover, work)


def require_means(h: Profile, a: Fraction, theta: Fraction, r: Fraction, counts: Sequence[int]) -> None:
    """Each k between the two counts has a p with F(k; m, p) ≤ a and P(X ≥ k + w) + θ(E(X − k)₊ − c) ≤ r."""
    m, shift = h.m, Fraction(0)

    def tail(k: int, p: Fraction, up: bool = True) -> Fraction:
        bound = tail_bound(k, m, p, DIGITS[0], up, h.work)
        return Fraction(bound) if bound > NEGLIGIBLE else Fraction(NEGLIGIBLE if up else 0)

    def other_tail(k: int, p: Fraction) -> Fraction:
        if theta == 0:
            return tail(m - k - h.w, 1 - p)
        excess = m * p - k + k * (1 - p) * tail(k, p) - (m - k) * p * tail(k - 1, p, up=False)
        return tail(m - k - h.w, 1 - p) + theta * (excess - h.c)

    def has_mean(first: int, last: int) -> bool:
        """Look for one p for the whole block, starting from the shift that served the last one."""
        nonlocal shift
        centre, low, high, stride = (h.p(first) + h.p(last)) / 2, Fraction(0), Fraction(1), Fraction(1, 64 * m)
        p = min(max(low, centre + shift), high)
        for _ in range(MAX_HALVINGS):
            h.work.spend(200, a + theta + r)
            too_low, too_high = tail(last, p) > a, other_tail(first, p) > r
            if too_low == too_high:
                shift = shift if too_low else p - centre
                return not too_low
            if too_low:
                low, p = p, min((p + high) / 2, p + stride)
            else:
                high, p = p, max((low + p) / 2, p - stride)
            stride *= 2
        return False

    require(throughout(counts[0], counts[1], has_mean), f"the two tails are not both small enough at m = {m}")


def require_sizes(claim: dict[str, Any], first: int, last: int, test: dict[str, Any], work: Work) -> None:
    """From first to last, N · P(failure) ≤ δ for every loss, and < δ with `holds` (proofs/two_sides.py)."""
    epsilon, level = Fraction(claim["epsilon"]), Fraction(claim["delta"]) / claim["models"]
    require(epsilon > 0, "epsilon must be positive")
    c, rule, sides = first * epsilon, test.get("rule", "each-side"), live_sides(claim, epsilon)
    beta, other = Fraction(test.get("beta", level / sides)), Fraction(test.get("other", 0))
    require(rule == "each-side" or (claim["sides"] == 2 and c >= 1), f"'{rule}' needs two sides and m * epsilon >= 1")
    require(rule in ("each-side", "margins") or first == last, f"'{rule}' is for one size")
    if rule == "forty-four":
        applies = last == 44 and 8 * epsilon >= 1 and 10 * level >= 1 and not claim["inclusive"]
        require(applies, "the theorem on m = 44 does not apply")
        return
    require_one_side(last, c, beta, test["cover"], work)
    h = Profile(last, c, 2, claim["inclusive"], work)
    if rule == "climb":
        a = level / 2
        for theta, reached in test.get("steps", ()):
            require(a > 0, "a step must start above 0")
            require_means(h, a, Fraction(theta), level - Fraction(reached), (0, last - 1))
            a = Fraction(reached)
        require(a > beta, f"the steps do not pass beta at m = {last}")
        return
    total = sides * beta if rule == "each-side" else beta + other
    unreached = rule == "each-side" and beta > 0 and not claim["inclusive"]
    fits = total < level or (total == level and (unreached or "holds" not in claim))
    require(fits, f"the bound is too large for m from {first} to {last}")
    far = Profile(last, h.w - c, 1, False, work)
    if rule == "margins":
        require_one_side(last, far.c, other, test.get("other_cover", ()), work)
    elif rule == "means":
        top = last - h.w  # the count k of the upper tail is top − k of `far`
        low, high = test.get("band", (0, top))
        cover = test.get("other_cover", ())
        unneeded = max([top, *(block[1] for block in cover)]) + 1, far.last
        far.require_holds_outside([(top - high, top - low), unneeded], cover, other)
        require_means(h, beta, Fraction(0), other, (low, high))


def prove_bounded_delta(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    m, epsilon, k, (lower, upper) = claim["m"], Fraction(claim["epsilon"]), evidence["k"], ends(claim["delta"])
    require(epsilon > 0, "epsilon must be positive")
    require(0 < upper < 1 or "holds" not in claim, "delta must lie strictly between 0 and 1")
    if upper < 1:
        require_sizes(claim | {"delta": upper}, m, m, evidence, work)
    h = Profile(m, m * epsilon, claim["sides"], claim["inclusive"], work)
    reached = lower == 0 if k is None else h.compare(k, k, lower / claim["models"]) >= 0
    require(reached, f"k = {k} does not reach the lower end")
    supremum = f"the supremum of min(1, {failure(claim, claim['epsilon'])}) over {EVERY_LOSS}"
    return f"With m = {m}, {supremum}, is {within(claim['delta'])}." + at_upper_end(claim, "delta", "every such loss")


def prove_bounded_epsilon(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    m, (lower, upper) = claim["m"], ends(claim["epsilon"])
    require(lower > 0, "epsilon must be positive")
    Profile(m, m * lower, claim["sides"], True, work).require_fails(evidence["k"], risk(claim))
    require_sizes(at_the_edge(claim) | {"epsilon": upper, "holds": True}, m, m, evidence, work)
    holds = f"{failure(claim, 'epsilon')} < {claim['delta']} for {EVERY_LOSS}"
    infimum = f"With m = {m}, the infimum of the epsilon for which {holds}, is {within(claim['epsilon'])}."
    return infimum + at_upper_end(claim, "epsilon", "every such loss")


def onward(claim: dict[str, Any], evidence: dict[str, Any]) -> int:
    """The size from which each side holds at its share of delta. Blocks lead up to it."""
    epsilon, safe_from, least = Fraction(claim["epsilon"]), claim["safe_from"], claim["least"]
    require(epsilon > 0, "epsilon must be positive")
    require(claim["necessary"] <= safe_from, "necessary is above safe_from")
    is_open = least is None and claim["necessary"] < safe_from
    require(is_open or least == claim["necessary"], "least does not go with the other sizes")
    require(least is None or "sufficient" not in claim, "sufficient goes with an open bracket")
    start = int(max(safe_from, evidence.get("one_side_from", safe_from), ceil(1 / epsilon)))
    require_partition(evidence.get("blocks", ()), safe_from, start - 1, "larger m")
    return start


def first_proved(claim: dict[str, Any], evidence: dict[str, Any]) -> int | None:
    """The size below safe_from that is claimed to hold, if there is one."""
    m = claim.get("sufficient", claim["least"])
    if m is None or m >= claim["safe_from"]:
        return None
    require("first" in evidence, f"nothing shows that m = {m} holds")
    return int(m)


def prove_bounded_size(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    necessary, safe_from, epsilon = claim["necessary"], claim["safe_from"], Fraction(claim["epsilon"])
    onward(claim, evidence)
    alone = claim | {"sides": 1, "models": claim["models"] * live_sides(claim, epsilon)}
    sizes = ("necessary", claim, necessary), ("safe_from", alone, evidence.get("one_side_from", safe_from))
    for name, options, m in sizes:
        prove_size(options | {"least": m, "necessary": m, "safe_from": None}, evidence[name], work)
    blocks = list(evidence.get("blocks", ()))
    if early := first_proved(claim, evidence):
        blocks.append((early, early, evidence["first"]))
    for first, last, test in blocks:
        require_sizes(claim | {"holds": True}, first, last, test, work)
    holds = f"{failure(claim, claim['epsilon'])} < {claim['delta']} for {EVERY_LOSS}"
    said = f"Every m from {safe_from} on gives {holds}. No m below {necessary} does."
    if early:
        said += f" The size {early} does."
    if late := claim.get("last_failure"):
        h = Profile(late, late * epsilon, claim["sides"], claim["inclusive"], work)
        h.require_fails(evidence.get("k"), risk(claim))
        said += f" The size {late} does not."
    return said


# Gaffke's limits (proofs/gaffke_inequality.py).

SAMPLES = f"up to {MAX_SAMPLE} examples, or more if all are equal but for up to {MAX_AT_ENDS} at the ends of the range"


def compare_race(entries: Sequence[int], level: Fraction, work: Work) -> int:
    """The sign of K(entries) − level (proofs/checker_race.py)."""
    ahead, behind = [a for a in entries if a > 0], [-b for b in entries if b < 0]
    steps, length = len(ahead) * len(behind), max(map(abs, entries)).bit_length()
    depth = level.denominator.bit_length() - level.numerator.bit_length()

    def race(one: Any, divide: Callable[[Any, int], Any]) -> Any:
        row = [one] + [0] * len(behind)
        for a in ahead:
            for j, b in enumerate(behind, 1):
                row[j] = divide(a * row[j - 1] + b * row[j], a + b)
        return row[-1]

    for bits in (depth + 100, depth + 800):
        work.spend(steps * (1 + bits * (length + 60) // 50_000))
        least = race(1 << bits, int.__floordiv__)
        if not least <= level * 2**bits <= least + len(entries):
            return 1 if least > level * 2**bits else -1
    work.spend(steps * (10 + (steps * length) ** 2 // 100_000))
    exact = race(1, Fraction)
    return int(exact > level) - int(exact < level)


def race_bound(a: int, r: int, others: Counter[int], digits: int, up: bool, work: Work) -> Decimal:
    """A lower or upper bound on K of r entries a, and of n entries −b for each b with the count n in `others`."""
    work.spend((r + 200) * (10 + digits**2 // 15_000), Fraction(a + max(others)))
    with rounded(digits, up):
        shares = [(Decimal(a) / (a + b), n) for b, n in others.items()]
        mass, total, sums = Decimal(1), Decimal(0), [(Decimal(b) / (a + b), n, Decimal(0)) for b, n in others.items()]
        for bit in reversed(range(others.total().bit_length())):  # decimal's ** need not round as it is told
            mass = prod((p for p, n in shares if n >> bit & 1), start=mass * mass)
        for k in range(1, r + 1):
            total, sums = total + mass, [(q, n, q * (g + mass)) for q, n, g in sums]
            mass = sum((n * g for _, n, g in sums), Decimal(0)) / k
    return total


def compare_tally(entries: Counter[int], level: Fraction, work: Work) -> int:
    """As `compare_race`, from counts. Up to three values take no step for each pair (proofs/checker_race.py)."""
    ahead, behind = (Counter({side * x: n for x, n in entries.items() if side * x > 0}) for side in (1, -1))
    if not (ahead and behind):
        return -1 if behind else 1
    if len(ahead) == len(behind) == 1:
        (a, r), (b, n) = *ahead.items(), *behind.items()
        return compare([(r - 1, Fraction(b, a + b))], r + n - 1, level, work)
    if len(ahead) + len(behind) == 3:
        equal, others, target, sign = (ahead, behind, level, 1) if len(ahead) == 1 else (behind, ahead, 1 - level, -1)
        depth = floor(1 / (1 - target)).bit_length() // 3
        for digits, up in product((depth + 38, depth + 266), (True, False)):
            bound = race_bound(min(equal), equal.total(), others, digits, up, work)
            if bound < target if up else bound > target:
                return -sign if up else sign
    require(entries.total() <= MAX_SAMPLE + 1, "Gaffke's statistic is too near its threshold", OUT_OF_WORK)
    return compare_race(list(entries.elements()), level, work)


def is_checkable(values: Sequence[Fraction], counts: Sequence[int], bottom: Fraction, top: Fraction) -> bool:
    inside = [n for x, n in zip(values, counts, strict=True) if bottom < x < top]
    three_values = len(counts) <= 3 and len(inside) <= 1
    return sum(counts) <= MAX_SAMPLE or (three_values and sum(counts) - sum(inside) <= MAX_AT_ENDS)


def compare_statistic(tally: Sequence[tuple[Fraction, int]], mean: Fraction, level: Fraction, work: Work) -> int:
    """The sign of K − level, where K has the entry x − mean as often as the tally lists x."""
    scale = mean.denominator
    for x, _ in tally:
        scale = lcm(scale, x.denominator)
        work.spend(20, Fraction(scale))
    entries: Counter[int] = Counter()
    for x, n in tally:
        entries[int((x - mean) * scale)] += n
    return compare_tally(entries, level, work)


def prove_gaffke(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    counts, level, (bottom, top) = claim["counts"], risk(claim) / claim["sides"], map(Fraction, claim["range"])
    require(0 < len(counts) == len(claim["values"]), "each value needs one count")
    require(len(counts) <= MAX_SAMPLE, f"the checker handles {SAMPLES}", UNREADABLE)
    values = [Fraction(value) for value in claim["values"]]
    require(is_checkable(values, counts, bottom, top), f"the checker handles {SAMPLES}", UNREADABLE)
    require(bottom < top and bottom <= min(values) and max(values) <= top, "the range does not hold the values")

    def order(end: Fraction, mean: Fraction, sign: int) -> int:
        tally = [(sign * x, n) for x, n in zip((end, *values), (1, *counts), strict=True)]
        return compare_statistic(tally, sign * mean, level, work)

    said = []
    for name, end, sign in (("low", bottom, -1), ("high", top, 1)):
        lower, upper = Fraction(claim[name]["lower"]), Fraction(claim[name]["upper"])
        inner, outer = (Fraction(claim[name]["exact"]),) * 2 if "exact" in claim[name] else (lower, upper)[::sign]
        require(lower <= min(inner, outer) and max(inner, outer) <= upper, "an enclosure is out of order")
        if claim["sides"] == 2 or not inner == outer == end:
            proved = order(end, inner, sign) >= 0 and (sign * (outer - end) >= 0 or order(end, outer, sign) <= 0)
            require(proved, f"'{name}' does not enclose the limit")
            said.append(f" The {'upper' if sign > 0 else 'lower'} one is {within(claim[name])}.")
    require(len(said) <= claim["sides"], "with one side, the other limit must be the end of the range")
    share = "delta = {delta} (sides = {sides}, models = {models})".format(**claim)
    data = f"the {sum(counts)} listed values in [{', '.join(claim['range'])}]"
    return f"Gaffke's limits on the mean, from {data}, at {share}." + ("".join(said) or " The range holds them.")


# The best bet's limits on a weighted mean (proofs/best_bet.py).


def reaches(powers: Sequence[tuple[Fraction, int]], goal: Fraction, work: Work) -> bool:
    """Whether Π xⁿ ≥ goal, over the pairs (x, n). No x is negative."""
    places = max(n for _, n in powers).bit_length()
    for digits, up in product(DIGITS, (False, True)):
        for x, _ in powers:
            work.spend((5 + places) * (1 + digits // 35), x)
        with rounded(digits, up):
            bases, bound = [(Decimal(x.numerator) / x.denominator, n) for x, n in powers], Decimal(1)
            for place in reversed(range(places)):  # by squaring, as decimal's own power may not round as it is told
                bound = prod((x for x, n in bases if n >> place & 1), start=bound * bound)
        if bound < goal if up else bound >= goal:
            return not up
    work.spend(sum(n * (x.numerator + x.denominator).bit_length() for x, n in powers) ** 2 // 100_000)
    return prod(x**n for x, n in powers) >= goal


def weighted_rows(claim: dict[str, Any], work: Work) -> tuple[list[tuple[Fraction, Fraction, int]], Fraction]:
    """Each (weight, value, count), and the sum of the capped weights, if the claim keeps the rules of its kind."""
    counts, cap, (bottom, top) = claim["counts"], Fraction(claim["cap"]), span(claim)
    require(0 < len(counts) == len(claim["values"]) == len(claim["weights"]), "each value needs one weight and count")
    small = len(counts) <= MAX_SAMPLE and sum(counts) <= MAX_M
    require(small, f"the checker handles {MAX_SAMPLE} weighted values, counted {MAX_M} times in all", UNREADABLE)
    rows = list(zip(map(Fraction, claim["weights"]), map(Fraction, claim["values"]), counts, strict=True))
    total = kept = Fraction(0)
    for weight, x, n in rows:
        require(bottom < top and bottom <= x <= top, "the range does not hold the values")
        total, kept = total + n * weight, kept + n * min(weight, cap)
        work.spend(20, total)
        work.spend(20, kept)
    require(min(cap, *(row[0] for row in rows)) > 0, "the cap and the weights must be positive")
    require(total <= 1, "the weights add up to more than 1")
    require(max(map(Fraction, claim["bets"])) <= 1, "a bet must lie in [0, 1]")
    low, high = outer_limits(claim)
    require(claim["sides"] == 2 or low <= bottom or high >= top, "with one side, one limit must be an end of the range")
    return rows, kept


def prove_best_bet(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    (rows, kept), cap, goal = weighted_rows(claim, work), Fraction(claim["cap"]), claim["sides"] / risk(claim)
    for name, end, sign, bet in zip(("low", "high"), span(claim), (1, -1), map(Fraction, claim["bets"]), strict=True):
        if sign * (reach := Fraction(claim[name]) - end) > 0:
            scale, powers = kept / reach, []
            for weight, x, n in rows:
                powers.append((1 + bet * min(weight, cap) / cap * ((x - end) * scale - 1), n))
                work.spend(50, powers[-1][0])
            require(reaches(powers, goal, work), f"the bet does not show '{name}'")
    share = "delta = {delta} (sides = {sides}, models = {models})".format(**claim)
    data = f"the {sum(claim['counts'])} listed values in [{', '.join(claim['range'])}], with weights capped at"
    limits = f"The listed bets show the limits [{claim['low']}, {claim['high']}] on the weighted mean"
    return f"{limits}, from {data} {claim['cap']}, at {share}."


# Lists of claims, and the ranks of a table of results (proofs/rank_ranges.py).

INTERVALS = ("bound", "gaffke", "best-bet")  # their `low` and `high` miss with a chance of at most their risk


def groups_of(claim: dict[str, Any]) -> list[list[int]]:
    """The places of each group's items, if the list is one whose items can be ranked."""
    items, groups = claim["items"], dict[str | None, list[int]]()
    require(all("ranks" in item for item in items), "a ranking needs every item's ranks")
    kinds = {(item.get("group"), item["claim"]["kind"]) for item in items}
    require(len(kinds) == len(dict(kinds)), "the items of a group are not of one kind")
    require(all(item["claim"]["sides"] == 2 for item in items), "a ranking needs two sides")
    require(len({(item["name"], item.get("group")) for item in items}) == len(items), "an item is repeated")
    for place, item in enumerate(items):
        groups.setdefault(item.get("group"), []).append(place)
    return list(groups.values())


def higher_wins(claim: dict[str, Any], place: int) -> bool:
    """A claim of the kind `bound` counts errors, even in a table of scores."""
    return bool(claim["ranking"]["higher_is_better"] and claim["items"][place]["claim"]["kind"] != "bound")


def span(claim: dict[str, Any]) -> list[Fraction]:
    return [Fraction(end) for end in claim.get("range", (0, 1))]


def outer_limits(claim: dict[str, Any]) -> tuple[Fraction, Fraction]:
    if claim["kind"] == "best-bet":
        return Fraction(claim["low"]), Fraction(claim["high"])
    return Fraction(claim["low"]["lower"]), Fraction(claim["high"]["upper"])


def size_and_total(claim: dict[str, Any]) -> tuple[int, Fraction]:
    require(claim["kind"] != "best-bet", "a paired test needs a plain mean")
    if claim["kind"] == "bound":
        require("most_errors" not in claim, "a paired test needs exact counts")
        return claim["m"], Fraction(claim["errors"])
    require(len(claim["values"]) == len(claim["counts"]), "each value needs one count")
    pairs = zip(claim["values"], claim["counts"], strict=True)
    return sum(claim["counts"]), sum((Fraction(x) * n for x, n in pairs), Fraction(0))


def paired_tests(claim: dict[str, Any]) -> tuple[int, Fraction, list[tuple[int, int, list[tuple[Fraction, int]]]]]:
    """The number of hypotheses, the greatest possible difference, and the rejections, if they fit their cells."""
    items, groups, ranking, tests = claim["items"], groups_of(claim), claim["ranking"], []
    models, (bottom, top) = ranking["paired"]["models"], span(items[0]["claim"])
    require(all(span(item["claim"]) == [bottom, top] for item in items), "paired tests need one range")
    require(models >= len({item["name"] for item in items}), "models must count every model that is shown")
    cells, width = [size_and_total(item["claim"]) for item in items], top - bottom
    graded = [any(bottom < Fraction(x) < top for x in item["claim"].get("values", ())) for item in items]
    for better, worse, listed in ranking["paired"]["rejections"]:
        require(better != worse and max(better, worse) < len(items), "a rejection needs two items")
        require(items[better].get("group") == items[worse].get("group"), "a rejection spans two groups")
        tally = [(Fraction(x), n) for x, n in listed]
        (m, total), (other_m, other_total) = cells[better], cells[worse]
        lead = total - other_total if higher_wins(claim, better) else other_total - total
        fits = m == other_m >= sum(n for _, n in tally) and 0 < lead == -sum(x * n for x, n in tally)
        at_ends = all(abs(x) == width for x, _ in tally)
        possible = at_ends or ((graded[better] or graded[worse]) and all(abs(x) <= width for x, _ in tally))
        require(fits and possible, f"the differences do not fit {better} and {worse}")
        small = at_ends or sum(n for _, n in tally) <= MAX_SAMPLE
        require(small, f"the checker handles a paired test of up to {MAX_SAMPLE} differences", UNREADABLE)
        tests.append((better, worse, tally))
    require(len({test[:2] for test in tests}) == len(tests), "a rejection is repeated")
    return len(groups) * models * (models - 1), width, tests


def prove_ranks(claim: dict[str, Any], work: Work) -> str:
    items, groups, delta = claim["items"], groups_of(claim), Fraction(claim["delta"])
    if "paired" in claim["ranking"]:
        family, width, tests = paired_tests(claim)
        for done, (better, worse, tally) in enumerate(tests):
            rejected = compare_statistic([(width, 1), *tally], Fraction(0), delta / (family - done), work) <= 0
            require(rejected, f"Holm's method does not reject at step {done + 1}, for the items {better} and {worse}")
        shown = [test[:2] for test in tests]
        said = f"The ranks follow from {len(tests)} rejections by Holm's method, among {family} hypotheses"
        said += f", from the listed differences, at a further risk of {claim['delta']}."
    else:
        limits = [outer_limits(item["claim"]) for item in items]
        apart = [(i, j) for group in groups for i, j in product(group, group) if limits[i][1] < limits[j][0]]
        shown = [(j, i) if higher_wins(claim, i) else (i, j) for i, j in apart]
        said = "The ranks follow from the limits that are apart."
    wins, defeats = Counter(pair[0] for pair in shown), Counter(pair[1] for pair in shown)
    for group in groups:
        for i in group:
            require(items[i]["ranks"] == [1 + defeats[i], len(group) - wins[i]], f"the ranks of item {i} do not follow")
    return f"{said} Fewer errors, or {'higher' if claim['ranking']['higher_is_better'] else 'lower'} means, rank first."


def risks_of(claim: dict[str, Any], evidence: dict[str, Any]) -> list[Fraction]:
    """The items' risks, or none if each claim stands alone. It refuses a list whose parts do not go together."""
    items = claim["items"]
    require(len(items) <= MAX_CELLS, f"the list has more than {MAX_CELLS} items", UNREADABLE)
    require(0 < len(items) == len(evidence["items"]), "each item needs its evidence")
    for place, (item, own) in enumerate(zip(items, evidence["items"], strict=True)):
        require_claim(item["claim"], own, f"item {place}", [kind for kind in KINDS if kind != "list"])
    require("ranking" in claim or not any("ranks" in item for item in items), "ranks need a ranking")
    if "delta" not in claim:
        require("ranking" not in claim, "a ranking needs delta")
        return []
    require(0 < Fraction(claim["delta"]) < 1, "delta must lie strictly between 0 and 1")
    kinds = INTERVALS if "ranking" in claim else (*INTERVALS, "allowance")
    require(all(item["claim"]["kind"] in kinds for item in items), "only limits have risks to add up")
    return [risk(item["claim"]) for item in items]


def prove_list(claim: dict[str, Any], evidence: dict[str, Any], work: Work) -> str:
    risks, lines, total = risks_of(claim, evidence), [], Fraction(0)
    work.left += MAX_WORK_OF_LIST - MAX_WORK
    for own_risk in risks:
        work.spend(1, total := total + own_risk)
    require(not risks or total <= Fraction(claim["delta"]), "the risks add up to more than delta")
    for item, own in zip(claim["items"], evidence["items"], strict=True):
        name = ", ".join(json.dumps(item[key]) for key in ("name", "group") if key in item)
        ranks = " Its ranks are {} to {}.".format(*item["ranks"]) if "ranks" in item else ""
        try:
            lines.append(f"{name}: {KINDS[item['claim']['kind']].prove(item['claim'], own, work)}{ranks}")
        except Refusal as refusal:
            raise Refusal(f"in {name}, {refusal}", refusal.status) from None
        work.left += MAX_WORK_PER_CELL
    if risks:
        lines.append(f"The risks of these {len(risks)} claims add up to at most {claim['delta']}.")
    return "\n".join([*lines, prove_ranks(claim, work)] if "ranking" in claim else lines)


# Format 1. A shape is a test, a list of one shape, a tuple of shapes, or an object; "?" marks an optional field.


def whole(least: int, most: int = 10**18) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and least <= value <= most


def among(*options: object) -> Callable[[Any], bool]:
    return lambda value: any(type(value) is type(option) and value == option for option in options)


def number(value: Any) -> bool:
    pattern = r"[0-9]+(/[1-9][0-9]*|(\.[0-9]+)?(e-?[0-9]{1,4})?)"
    return type(value) is str and len(value) <= 1000 and re.fullmatch(pattern, value) is not None


def signed(value: Any) -> bool:
    return type(value) is str and number(value.removeprefix("-"))


def witness(value: Any) -> bool:
    return value is None or whole(0)(value)


def text(value: Any) -> bool:
    return type(value) is str


def anything(value: Any) -> bool:
    return True


ENCLOSURE = {"lower": number, "upper": number, "exact?": number}
SIGNED_ENCLOSURE = dict.fromkeys(ENCLOSURE, signed)
COVER = [(whole(0), whole(0), among("rises", "falls", "below"))]
PEAK = {"k": witness, "cover": COVER}
LARGER = {"k": witness, "blocks": [(whole(1), whole(1), COVER)], "one_side_from": whole(1), "cover": COVER}
SIZES = {"smaller": [(whole(1), whole(1), whole(0))], "cover": COVER, "larger?": LARGER}
CELL = {"epsilon": number, "delta": number, "least": whole(1), "safe_from?": whole(1)}
LOSS = {"models": whole(1, 10**100), "loss": among("zero-one")}
SIDES = {**LOSS, "sides": among(1, 2)}
EVENT = {**SIDES, "inclusive": among(False, True)}
COMMON = {"kind": anything}
HOLDS = {"holds?": among(True)}
RULES = among("each-side", "margins", "means", "climb", "forty-four")
SECOND_SIDE = {"other?": number, "other_cover?": COVER, "band?": (whole(0), whole(-1)), "steps?": [(number, number)]}
TEST = {"rule?": RULES, "beta?": number, "cover": COVER, **SECOND_SIDE}
PASS = {**LOSS, "max_error": number, "errors": whole(0), "delta": number, "good_enough?": ENCLOSURE}
POWER = {"pass_chance?": ENCLOSURE, "meets_power?": among(False, True), "most?": whole(1)}
ITEM = {"name": text, "group?": text, "ranks?": (whole(1), whole(1)), "claim": anything}
PAIRED = {"models": whole(1, 10**100), "rejections": [(whole(0), whole(0), [(signed, whole(1))])]}
RANKING = {"higher_is_better": among(False, True), "paired?": PAIRED}
COMMON_LEMMAS = ("checker_bounds", "worst_case", "step_bounds", "binomial_facts")  # the first, and all that it cites
SIZE_LEMMAS = (*COMMON_LEMMAS, "one_side_falls", "two_sides_scale")
GAFFKE_LEMMAS = ("gaffke_inequality", "gaffke_reduction", "two_sides")
RANK_LEMMAS = ("paired_difference", "rank_ranges")
RANGE_LEMMAS = (*COMMON_LEMMAS, "two_sides_scale", "range_worst_case", "checker_range")
BOUNDED = {**EVENT, "loss": among("bounded")}


class Kind(NamedTuple):
    prove: Callable[[dict[str, Any], dict[str, Any], Work], str]
    lemmas: tuple[str, ...]
    evidence: dict[str, Any]
    claim: dict[str, Any]


# fmt: off
KINDS = {
    "delta": Kind(prove_delta, COMMON_LEMMAS, PEAK,
        {**EVENT, **HOLDS, "m": whole(1), "epsilon": number, "delta": ENCLOSURE, "p": ENCLOSURE}),
    "epsilon": Kind(prove_epsilon, (*COMMON_LEMMAS, "least_epsilon"), PEAK,
        {**EVENT, **HOLDS, "m": whole(1), "delta": number, "epsilon": ENCLOSURE}),
    "size": Kind(prove_size, SIZE_LEMMAS, SIZES,
        {**EVENT, "epsilon": number, "delta": number, "least": whole(1), "safe_from": whole(1), "necessary": whole(1)}),
    "table": Kind(prove_table, SIZE_LEMMAS, {"cells": [SIZES]},
        {**EVENT, "epsilon": [number], "delta": [number], "cells": [CELL]}),
    "bound": Kind(prove_bound, COMMON_LEMMAS, {},
        {**SIDES, "errors": whole(0), "most_errors?": whole(0), "m": whole(1), "delta": number,
         "low": ENCLOSURE, "high": ENCLOSURE}),
    "demonstrate": Kind(prove_demonstrate, COMMON_LEMMAS, {}, {**PASS, "power?": number, "least": whole(1)}),
    "allowance": Kind(prove_allowance, COMMON_LEMMAS, {},
        {**PASS, **POWER, "good_error?": number, "power?": number, "m": whole(1), "least?": whole(1)}),
    "plan": Kind(prove_plan, COMMON_LEMMAS, {"steps": [(whole(0), whole(1))]},
        {**PASS, **POWER, "good_error": number, "power": number, "least": whole(1)}),
    "fourier": Kind(prove_fourier, ("checker_wave", "least_beta", "trapezoid_series"), {},
        {"lambda": number, "terms": whole(0), "alpha": number, "beta": {"lower": number, "upper": number}}),
    "gaffke": Kind(prove_gaffke, (*COMMON_LEMMAS, "gaffke_inequality", "checker_race"), {},
        {**SIDES, "loss": among("bounded"), "values": [signed], "counts": [whole(1)], "range": (signed, signed),
         "delta": number, "low": SIGNED_ENCLOSURE, "high": SIGNED_ENCLOSURE}),
    "best-bet": Kind(prove_best_bet, ("best_bet",), {},
        {**SIDES, "loss": among("bounded"), "weights": [number], "values": [signed], "counts": [whole(1)],
         "range": (signed, signed), "delta": number, "cap": number, "bets": (number, number),
         "low": signed, "high": signed}),
    "bounded-delta": Kind(prove_bounded_delta, (*SIZE_LEMMAS, *GAFFKE_LEMMAS), {**PEAK, **TEST},
        {**BOUNDED, **HOLDS, "m": whole(1), "epsilon": number, "delta": ENCLOSURE}),
    "bounded-epsilon": Kind(prove_bounded_epsilon, (*SIZE_LEMMAS, "least_epsilon", *GAFFKE_LEMMAS), {**PEAK, **TEST},
        {**BOUNDED, **HOLDS, "m": whole(1), "delta": number, "epsilon": ENCLOSURE}),
    "bounded-size": Kind(prove_bounded_size, (*SIZE_LEMMAS, *GAFFKE_LEMMAS),
        {"necessary": SIZES, "safe_from": SIZES, "one_side_from?": whole(1), "first?": TEST, "k?": whole(0),
         "blocks?": [(whole(1), whole(1), TEST)]},
        {**BOUNDED, "epsilon": number, "delta": number, "least": witness,
         "safe_from": whole(1), "necessary": whole(1), "sufficient?": whole(1), "last_failure?": whole(1)}),
    "list": Kind(prove_list, (*COMMON_LEMMAS, "gaffke_inequality", "checker_race", *RANK_LEMMAS),
        {"items": [anything]}, {"items": [ITEM], "delta?": number, "ranking?": RANKING}),
}
for name, prove, more in (
    ("delta", prove_range_delta, ()),
    ("epsilon", prove_range_epsilon, ("least_epsilon", "range_epsilon")),
    ("size", prove_range_size, ()),
    ("table", prove_table, ()),
):
    KINDS[f"range-{name}"] = Kind(prove, RANGE_LEMMAS + more, {}, KINDS[name].claim | {"error_range": (number, number)})
# fmt: on


def require_shape(value: Any, shape: Any, where: str) -> None:
    if isinstance(shape, dict):
        require(type(value) is dict, f"{where} is not an object", UNREADABLE)
        for name in value:
            known = not name.endswith("?") and (name in shape or f"{name}?" in shape)
            require(known, f"{where} has the unknown field {name[:40]!a}", UNREADABLE)
            require_shape(value[name], shape.get(name, shape.get(f"{name}?")), f"{where}.{name}")
        for name in shape:
            require(name in value or name.endswith("?"), f"{where} lacks the field '{name}'", UNREADABLE)
    elif isinstance(shape, list | tuple):
        require(type(value) is list, f"{where} is not a list", UNREADABLE)
        shapes = shape if isinstance(shape, tuple) else shape * len(value)
        require(len(value) == len(shapes), f"{where} does not have {len(shapes)} items", UNREADABLE)
        for index, item in enumerate(value):
            require_shape(item, shapes[index], f"{where}[{index}]")
    else:
        require(shape(value), f"{where} is malformed or past a limit", UNREADABLE)


def require_claim(claim: Any, evidence: Any, where: str, kinds: Iterable[str]) -> None:
    require(type(claim) is dict and among(*kinds)(claim.get("kind")), "there is no claim of a known kind", UNREADABLE)
    require_shape(claim, COMMON | KINDS[claim["kind"]].claim, f"{where}.claim")
    require_shape(evidence, KINDS[claim["kind"]].evidence, f"{where}.evidence")


def lemmas_of(claim: dict[str, Any]) -> tuple[str, ...]:
    """A list rests on what its items do, and on more only if it has ranks."""
    kinds = [item["claim"]["kind"] for item in claim.get("items", ())]
    if not kinds or "ranking" in claim:
        kinds.append(claim["kind"])
    return tuple(dict.fromkeys(lemma for kind in kinds for lemma in KINDS[kind].lemmas))


def losses_of(claim: dict[str, Any]) -> set[str | None]:
    return {item["claim"].get("loss") for item in claim.get("items", [{"claim": claim}])}


def parse(data: bytes) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        require(len(dict(pairs)) == len(pairs), "an object repeats a field", UNREADABLE)
        return dict(pairs)

    require(len(data) <= MAX_BYTES, f"the file is longer than {MAX_BYTES} bytes", UNREADABLE)
    try:  # 200 digits are past every limit, and more would be slow to read
        return json.loads(data.decode("utf-8-sig"), object_pairs_hook=without_repeats, parse_int=lambda s: int(s[:200]))
    except (ValueError, RecursionError):
        raise Refusal("the file is not JSON, or is nested too deeply", UNREADABLE) from None


def read(data: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
    """The claim and the evidence, if the file has the shape of format 1."""
    whole_file = parse(data)
    require(type(whole_file) is dict and among(1)(whole_file.get("format")), "'format' is not 1", UNREADABLE)
    require_shape(whole_file, dict.fromkeys(("format", "claim", "evidence"), anything), "file")
    require_claim(whole_file["claim"], whole_file["evidence"], "file", KINDS)
    return whole_file["claim"], whole_file["evidence"]


def check(data: bytes) -> tuple[dict[str, Any], str, tuple[str, ...]]:
    """The claim, the claim in words, and the lemmas assumed. It raises Refusal unless the whole claim is proved."""
    claim, evidence = read(data)
    return claim, KINDS[claim["kind"]].prove(claim, evidence, Work()), lemmas_of(claim)


def complain(message: str) -> None:
    """An error that escaped would give status 1, so a message that cannot be written is dropped."""
    try:
        if sys.stderr is not None:
            print(re.sub("[^ -~]", "?", message), file=sys.stderr)
    except OSError:
        sys.stderr = None


def main(paths: Sequence[str]) -> int:
    statuses = [0 if paths else UNREADABLE]
    if not paths:
        complain("usage: python -I -S checker.py FILE...")
    for path in paths:
        try:
            with open(path, "rb") as file:
                claim, words, lemmas = check(file.read(MAX_BYTES + 1))
            law = ", for X ~ Bin(m, p)" if losses_of(claim) == {"zero-one"} else ""
            print(f"{path!a}: valid. Proved{law}:\n{words}\nLemmas assumed:")
            print(*(f"  proofs/{name}.py: {LEMMAS[name]}" for name in lemmas), sep="\n")
        except (Refusal, OSError) as refusal:
            complain(f"{path!a}: NOT PROVED: {refusal}")
            statuses.append(refusal.status if isinstance(refusal, Refusal) else UNREADABLE)
        except MemoryError:
            complain(f"{path!a}: NOT PROVED: there is not enough memory")
            statuses.append(OUT_OF_WORK)
    return min(filter(None, statuses), default=0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
