(** * The planning theorems, for every law *)
From Coq Require Import Lra.
From Rigorous Require Import AllLaws.AllLawsStatements AllLaws.Events AllLaws.Lifting AllLaws.FiniteLaws.
From Rigorous Require Gaffke.BoundedLoss.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma finite_laws_fail_as_often (W : probability_space) s t m eps mu (X : nat -> W -> R) : any_losses m mu X ->
  exists2 laws, losses m mu laws & any_failure s t m eps mu X <= bounded_failure s t eps mu laws.
Proof. by move=> /lifting_observations/(_ (@failure_is_borel s t eps mu))[laws [Length Laws Below]]; exists laws. Qed.

Theorem at_most_carries_over s t m eps bound :
  (forall mu laws, losses m mu laws -> bounded_failure s t eps mu laws <= bound) -> at_most_for_all s t m eps bound.
Proof. by move=> Finite W mu X /(finite_laws_fail_as_often s t eps)[laws /Finite]; lra. Qed.

Theorem holds_carries_over s t N eps delta m : (0 <= N)%Z ->
  holds_bounded s t N eps delta m -> holds_for_all s t N eps delta m.
Proof.
  move=> /IZR_le HN Holds W mu X /(finite_laws_fail_as_often s t eps)[laws /Holds Small Below].
  exact: Rle_lt_trans (Rmult_le_compat_l _ _ _ HN Below) Small.
Qed.

Theorem fails_carries_over s t N eps delta m : fails_bounded s t N eps delta m -> fails_for_some s t N eps delta m.
Proof.
  move=> [L [Unit Fails]]; have [W [X [Losses Identical Same]]] := finite_law_is_a_law (Z.to_nat m) Unit.
  by exists W, (EX L), X; rewrite /any_failure Same //; exact: failure_is_borel.
Qed.

Theorem every_claim_carries_over : claims_carry_over.
Proof.
  move=> s t N HN; have Holds := holds_carries_over HN; have Fails := fails_carries_over.
  split; [|split; [|split; [|split]]]; auto.
  - by move=> eps delta low high [Below Above]; split; auto.
  - move=> m eps low high [Below Above]; split; first by auto.
    move=> W mu X /(finite_laws_fail_as_often s t eps)[laws /Above Bound Less]; apply: Rle_trans Bound.
    exact/Rle_min_compat_l/Rmult_le_compat_l/Less/IZR_le.
  - by move=> m delta low high [Below Above]; split; auto.
Qed.

Theorem zero_one_loss_is_worst : zero_one_is_worst_of_all.
Proof.
  move=> W t m eps mu X Hm Wide /(finite_laws_fail_as_often One t eps)[laws Losses Below].
  have [p [Hp Worse]] := BoundedLoss.zero_one_loss_is_worst t m eps mu laws Hm Wide Losses.
  by exists p; lra.
Qed.
