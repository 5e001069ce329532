"""The theorem for a certificate of the best bet's limits. It is decided by proofs/coq/Betting/Check.v."""

from ..checker import Work, weighted_rows
from .script import Script, Theorem, listed, rational, real
from .terms import SIDES, Claim, delta_of

_PER_LINE = 2  # triples of a weight, a value and a count


def betting_script(claim: Claim) -> Script:
    rows, _ = weighted_rows(claim, Work())
    tally = listed([f"({rational(weight)}, {rational(x)}, {count}%positive)" for weight, x, count in rows], _PER_LINE)
    share = f"(share {SIDES[claim['sides']]} {claim['models']} {delta_of(claim)})"
    setting = " ".join(map(real, [*claim["range"], claim["cap"]]))
    found = " ".join(map(real, [*claim["bets"], claim["low"], claim["high"]]))
    statement = f"bet_limits {setting} {share} (rows_of\n  {tally}%Q)\n{found}"
    imports = ("Statements", "Betting.BettingStatements", "Betting.Check")
    return Script(imports, (Theorem("limits", statement, "by_betting."),))
