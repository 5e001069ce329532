"""Coq proves a whole table of results in one run, and refutes a false rank, step or sum of risks."""

from dataclasses import replace
from fractions import Fraction

import claim_lists
import pytest
from mutating import changed

import rigorous
from rigorous import coq
from rigorous.certificates.lists import Item, results_certificate
from rigorous.coq.script import joined

pytestmark = pytest.mark.usefixtures("needs_coq")


def script(certificate):
    return coq.script_for(certificate["claim"], certificate["evidence"])


def test_coq_proves_tables_and_refutes_their_neighbours():
    paired, separate = claim_lists.paired_counts(), claim_lists.separate_counts()
    scripts = [script(each) for each in (paired, separate, claim_lists.scores(True), claim_lists.scores(False))]
    for certificate, path, new, name in [
        (paired, ("items", 1, "ranks"), [1, 2], "all_ranks"),
        (paired, ("ranking", "paired", "models"), 4, "all_ranks"),
        (separate, ("items", 0, "ranks"), [1, 1], "all_ranks"),
        (separate, ("delta",), "0.0499", "risks"),
    ]:
        whole = script(changed(certificate, ("claim", *path), new))
        (false,) = (each for each in whole.theorems if each.name == name)
        scripts.append(replace(whole, theorems=(replace(false, statement=f"~ ({false.statement})"),)))
    proved = coq.prove(joined([each.numbered(n) for n, each in enumerate(scripts)])).statements
    assert "holm_rejects 1.0 0.07 6 tests" in proved["all_ranks_0"]
    assert len(proved) == 2 * 5 + 2 * 4 + 4


def test_the_kept_table_names_its_cells_in_comments_alone(tmp_path):
    claim = rigorous.error_bound(accuracy="94%", m=400, delta=0.05).certificate()["claim"]
    certificate = results_certificate([Item('big " *)\nAxiom é', claim, "math")], Fraction("0.05"))
    assert rigorous.check_certificate(certificate, coq=True, keep=tmp_path / "proof")
    text = (tmp_path / "proof" / "Claim.v").read_text("ascii")
    assert "(* big <U+0022> <U+002A><U+0029><U+000A>Axiom <U+00E9>, math *)\nTheorem upper_limit_0" in text
