import json
from dataclasses import replace
from fractions import Fraction

import pytest
from best_bets import TIE, claim_of, clusters, groups, moved_inward

import rigorous
from rigorous import checker, coq
from rigorous.certificates.lists import Item, list_certificate, results_certificate


def test_the_theorems_that_the_manual_names(needs_coq):
    names = ["BestBet.best_bet", "Coverage.bet_coverage", "Coverage.shows_in_any_order", "ByHand.the_lemma_is_sharp"]
    proof = coq.prove_library([f"Betting.{name}" for name in names])
    assert "exists bet" in proof.statements["Betting.BestBet.best_bet"]
    assert all(axiom.startswith(("Classical", "Functional")) for axiom in proof.axioms)


def test_coq_proves_benchmarks_and_ties_and_refutes_each_limit_moved_inward(needs_coq):
    true = [
        claim_of(groups(range(218, 275))),
        claim_of(clusters(200, -1), shares=3),
        claim_of(groups([10**7, 10**7 + 1, 3], 0.01)),
        claim_of(groups([5, 6, 7], 0), sides=1),
    ]
    false = [moved_inward(claim, name) for claim in true[:3] for name in ("low", "high")]
    long = claim_of(groups([20, 30, 40]), digits=100)
    true += [long, TIE]
    false += [moved_inward(long, "low", Fraction(1, 10**99)), moved_inward(TIE, "low", Fraction(1, 10**1300))]
    false += [TIE | change for change in ({"sides": 2}, {"models": 2}, {"cap": "0.49"}, {"bets": ["0.99", "0"]})]
    scripts = [coq.script_for(claim, {}) for claim in true + false]
    theorems = [replace(script.theorems[0], name=f"limits{n}") for n, script in enumerate(scripts)]
    # Python would refuse these before Coq sees them.
    for n, (old, new) in enumerate([("[(0.5,", "[(0.51,"), ("[(", "[(0, 1, 1%positive); ("), ("\n1.0 ", "\n1.01 ")]):
        tie = theorems[len(true) - 1].statement
        assert old in tie
        theorems.append(replace(theorems[0], name=f"rule{n}", statement=tie.replace(old, new)))
    theorems[len(true) :] = [replace(each, statement=f"~ ({each.statement})") for each in theorems[len(true) :]]
    assert len(coq.prove(coq.Script(scripts[0].imports, tuple(theorems))).statements) == 6 + 15


def test_coq_proves_a_ranked_list_and_one_of_several_kinds(needs_coq, cli, tmp_path):
    items = [
        Item(name, claim_of(groups([40, 50, 60], accuracy), shares=2), ranks=(rank, rank))
        for name, accuracy, rank in (("weak", 0.2, 2), ("strong", 0.9, 1))
    ]
    pair = rigorous.compare_models(m=60, only_a_wrong=2, only_b_wrong=11, delta=0.05).certificate()["claim"]
    count = rigorous.error_bound(errors=3, m=50, delta=0.05).certificate()["claim"]
    ranked, mixed = tmp_path / "ranked.json", tmp_path / "mixed.json"
    ranked.write_text(json.dumps(results_certificate(items, Fraction(1, 20), higher_is_better=True)))
    mixed.write_text(json.dumps(list_certificate([Item("a", pair), Item("b", TIE), Item("c", count)])))
    assert cli("check --coq --format json", ranked, mixed).json["valid"]


def test_a_broken_rule_is_refused_before_coq_starts():
    with pytest.raises(checker.Refusal, match="with one side"):
        coq.script_for(TIE | {"high": "0.99"}, {})
