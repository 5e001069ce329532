(** * The best bet, for every law *)
From Rigorous Require Import AllLaws.BettingStatements AllLaws.Lifting.
From Rigorous Require Gaffke.Expectation Betting.BestBet Betting.Coverage.

Lemma inside_carries_over (W : probability_space) values mu m (X : nat -> W -> R) E bound : with_means values mu m X ->
  (forall laws, length laws = m -> List.Forall (law_on values) laws -> List.map EX laws = mkseq mu m ->
    chance laws E <= bound) ->
  inside_at_most values m X E bound.
Proof.
  move=> Observed Finite F Borel Inside; have [laws [Laws Means Below]] := lifting Observed Borel.
  have Length : length laws = m by rewrite -(List.map_length EX) Means length_mkseq.
  apply: Rle_trans Below (Rle_trans _ _ _ _ (Finite _ Length Laws Means)).
  by apply: (Expectation.chance_le values) => //; rewrite Length.
Qed.

Theorem best_bet : best_bet_lemma_for_all.
Proof.
  move=> W t mu m X values Ht /inside_carries_over Carry Sum; apply: Carry => laws _ Laws Means.
  by apply: BestBet.best_bet; rewrite ?Means.
Qed.

Theorem bet_coverage : bet_limits_cover_all.
Proof.
  move=> W bottom top h t weights mu X other values m Hh Ht Proper /inside_carries_over Carry Other /=.
  split; apply: Carry => laws Length Laws <-.
  all: by have [? [? ?]] := Betting.Coverage.bet_coverage _ _ _ _ _ _ _ Hh Ht Proper (esym Length) Laws Other.
Qed.
