"""Limits on a weighted mean of independent bounded values, by the best bet in hindsight.

Statement
    Fix 0 < t < 1.
    (a) Let Zᵢ ≥ −1 be bounded and independent, with means mᵢ and Σ mᵢ ≤ 0. Put W(λ) = Π (1 + λZᵢ). The probability
        that W(λ) ≥ 1/t for some λ in [0, 1] is at most t. Ming, Shen and Wang (arXiv:2603.10329v1) prove the case
        in which every mᵢ ≤ 0.
    (b) Let xᵢ in [0, 1] be independent, with any means μᵢ. Fix weights cᵢ > 0 and a cap h > 0, and put
        uᵢ = min(1, cᵢ/h) and W(λ, r) = Π (1 + λuᵢ(xᵢ/r − 1)). Let R be the greatest r > 0 with W(λ, r) ≥ 1/t for some
        λ in [0, 1], or else 0. Then R h Σ uᵢ > Σ cᵢμᵢ with probability at most t. If the cᵢ total less than 1 and the
        rest of the weight has any mean in [0, 1], the same limit holds for the whole. Upper limits come from 1 − xᵢ.
    (c) Put x̄ = Σ uᵢxᵢ / Σ uᵢ. For r ≥ x̄, every W(λ, r) ≤ 1. Wherever W(λ, r) > 1, it falls strictly as r rises. So
        the sign of R − r is that of max W(λ, r) − 1/t, for every r > 0; one λ can prove R ≥ r; R falls with t; and
        R = 0 only if every xᵢ = 0.
    (d) log W is concave in λ. So with g its derivative at λ, max log W ≤ log W(λ, r) + max(g(1 − λ), −gλ).
    (e) Replace an xᵢ = (1 − p)a + pb, with a and b in [0, 1], by a and b with the counts 1 − p and p. That keeps x̄
        and does not raise any W(λ, r), so it does not raise R. (c) and (d) hold for such counts too.

Argument
    (a) Let 0 ≤ a < b < 1, and let G ≥ 0 be a bounded function that falls in each Zᵢ. We have
        1 + bZᵢ = (1 + aZᵢ)(1 + (b − a)Yᵢ), where Yᵢ = Zᵢ/(1 + aZᵢ) rises with Zᵢ. Reweight the law by W(a). The Zᵢ
        stay independent, and Yᵢ gets the mean mᵢ/(1 + amᵢ) ≤ mᵢ. Chebyshev's association inequality, in one variable
        after another, gives E[G W(b)] ≤ E[G W(a)] Π (1 + (b − a)mᵢ) ≤ E[G W(a)], as 1 + y ≤ eʸ and Σ mᵢ ≤ 0.
        Now take bets 0 = λ₀ < … < λₖ < 1 and a level K > 1. Let Gⱼ be 1 if W(λ₀), …, W(λⱼ) are all below K, and
        otherwise 0. It falls in each Zᵢ, since the factors of W are not negative. So
        K E[Gⱼ − Gⱼ₊₁] ≤ E[(Gⱼ − Gⱼ₊₁) W(λⱼ₊₁)] ≤ E[Gⱼ W(λⱼ)] − E[Gⱼ₊₁ W(λⱼ₊₁)]. The sum over j is at most
        E[W(0)] = 1. Let the bets fill the rationals, and let K rise to 1/t. W is continuous, so the claim follows.
    (b) Put ρ = Σ uᵢμᵢ / Σ uᵢ. As huᵢ ≤ cᵢ, ρ h Σ uᵢ ≤ Σ cᵢμᵢ, so a miss needs R > ρ. If ρ = 0, every xᵢ is 0 and so
        is R. Otherwise Zᵢ = uᵢ(xᵢ/ρ − 1) ≥ −1 have means that total 0, and R > ρ gives W(λ, ρ) ≥ 1/t by (c). Use (a).
    (c) W ≤ exp(λ Σ uᵢ(xᵢ/r − 1)), which is at most 1 for r ≥ x̄. If W > 1, then λ > 0, every factor is positive and
        some xᵢ > 0, whose factor falls strictly. That factor, and W(½, r), grow without bound as r falls to 0.
    (d), (e) The logarithm of a factor is concave in λ and in xᵢ.

Not checked by machine
    (c), (d) and (e), beyond the identities below. (a) and (b) are proved in Coq, in proofs/coq: for finite laws as
    `best_bet` in Betting/BestBet.v and `bet_coverage` in Betting/Coverage.v, and for every law in AllLaws/Betting.v.
    The tests add up the chance of a miss on small laws.

Used by
    rigorous/intervals/betting.py, where h is the third greatest weight, rigorous/intervals/wealth.py and
    rigorous/checker.py.
"""

from fractions import Fraction
from itertools import product
from math import prod

from sympy import diff, log, symbols

from rigorous.symbolic.checks import Check, Identity, Instances

_BETS = [Fraction(j, 8) for j in range(9)]


def _chance_to_win(means: tuple[Fraction, ...], level: int) -> Fraction:
    """For 0-1 values with these means, and bets in eighths against their true average."""
    r, chance = sum(means) / len(means), Fraction(0)
    for xs in product((0, 1), repeat=len(means)):
        if any(prod(1 + bet * (x / r - 1) for x in xs) >= level for bet in _BETS):
            chance += prod(mean if x else 1 - mean for x, mean in zip(xs, means, strict=True))
    return chance


def checks() -> list[Check]:
    a, b, z, m, u, x, r = symbols("a b z m u x r", positive=True)
    laws = [(means, level) for means in product(_BETS[1::3], repeat=3) for level in (2, 8)]
    laws.append(((Fraction(1, 2),), 2))  # the bound is reached
    factor = 1 + a * u * (x / r - 1)
    return [
        Identity("from one bet to the next", (1 + a * z) * (1 + (b - a) * z / (1 + a * z)), 1 + b * z),
        Identity("Y rises with Z", diff(z / (1 + a * z), z), 1 / (1 + a * z) ** 2),
        Identity("reweighting lowers the mean", m - m / (1 + a * m), a * m**2 / (1 + a * m)),
        Identity("concave in the bet", diff(log(1 + a * z), a, 2), -((z / (1 + a * z)) ** 2)),
        Identity("concave in the value", diff(log(factor), x, 2), -((a * u / r / factor) ** 2)),
        Instances("the chance to win", laws, lambda means, k: (_chance_to_win(means, k), Fraction(1, k)), equal=False),
    ]
