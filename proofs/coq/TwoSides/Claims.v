(** * A certificate's claim about every loss, from a claim about 0-1 loss and a test

    The lower end comes from 0-1 loss, and the upper end from the tests of Blocks.v. *)
From Coq Require Import Reals ZArith QArith List Lra Lia.
From Rigorous Require Import Statements Holdout.Failure Checkers.Verdict Checkers.Rationals Checkers.Claims.
From Rigorous Require Import Gaffke.BoundedStatements Gaffke.BoundedLoss TwoSides.Margins.
From Rigorous Require Export TwoSides.Check TwoSides.Blocks.
Export ListNotations.
Open Scope list_scope.
Open Scope R_scope.

(** Prove that a test comes out true, or that it does not. *)
Ltac by_testing :=
  lazymatch goal with
  | |- ~ _ => apply Bool.not_true_iff_false; vm_cast_no_check (eq_refl false)
  | |- _ => vm_cast_no_check (eq_refl true)
  end.

Theorem holds_from {s t N eps delta m beta how} : block_test true s t N eps delta (Block m m beta how) = true ->
  holds_bounded s t N (Q2R eps) (Q2R delta) m.
Proof. intros Passed. apply (block_test_sound true _ _ _ _ _ _ m Passed). simpl. lia. Qed.

Theorem bounded_size_from {s t N eps delta necessary sufficient blocks} :
  least (every_p s t N) (Q2R eps) (Q2R delta) necessary -> blocks_test s t N eps delta sufficient blocks = true ->
  bounded_size s t N (Q2R eps) (Q2R delta) necessary sufficient.
Proof.
  intros [_ Smaller] Passed. split; [|now apply blocks_test_sound with blocks].
  intros m Hm. now apply fails_for_some_loss, Smaller.
Qed.

Theorem fails_from {s t N eps delta m} : fails (every_p s t N) eps delta m -> fails_bounded s t N eps delta m.
Proof. apply fails_for_some_loss. Qed.

Lemma lower_delta s t N m eps lower ceiling : lies_in (worst_risk (every_p s t N) m eps) lower ceiling ->
  forall delta, delta < lower -> fails_bounded s t N eps delta m.
Proof.
  intros [[x Hx] Low] delta Small. specialize (Low x Hx). apply fails_for_some_loss, fails_not_holds. intros Holds.
  enough (x <= delta) by lra. apply Hx. intros v (p & Hp & ->).
  eapply Rle_trans; [apply Rmin_r | now apply Rlt_le, Holds].
Qed.

Theorem bounded_delta_from {strictly s t N m eps lower upper ceiling beta how} :
  lies_in (worst_risk (every_p s t N) m (Q2R eps)) lower ceiling ->
  block_test strictly s t N eps upper (Block m m beta how) = true -> bounded_delta s t N m (Q2R eps) lower (Q2R upper).
Proof.
  intros Low Passed. split; [now apply lower_delta with ceiling|]. intros mu laws Losses.
  pose proof (block_test_sound _ _ _ _ _ _ _ m Passed ltac:(simpl; lia) mu laws Losses) as Bound. clear Passed.
  eapply Rle_trans; [apply Rmin_r | destruct strictly; simpl in Bound; lra].
Qed.

Theorem bounded_delta_up_to_one s t N m eps lower ceiling :
  lies_in (worst_risk (every_p s t N) m eps) lower ceiling -> bounded_delta s t N m eps lower 1.0.
Proof. intros Low. split; [now apply lower_delta with ceiling|]. intros. eapply Rle_trans; [apply Rmin_l | lra]. Qed.

(** If the upper end holds under either edge, every larger eps holds under both. *)
Theorem bounded_epsilon_from {s t t' N m delta lower upper ceiling beta how} :
  lies_in (least_epsilon (every_p s t N) m (Q2R delta)) lower ceiling ->
  block_test true s t' N upper delta (Block m m beta how) = true ->
  bounded_epsilon s t N m (Q2R delta) lower (Q2R upper).
Proof.
  intros [[x Hx] Low] Passed. specialize (Low x Hx). split; intros eps Heps.
  - apply fails_for_some_loss, fails_not_holds. intros Holds. pose proof (proj1 Hx eps (proj1 Heps) Holds). lra.
  - intros mu laws Losses. eapply Rle_lt_trans; [|apply (holds_from Passed mu laws Losses)].
    apply and_true in Passed as [HN%Z.leb_le%IZR_le _]. apply Rmult_le_compat_l; [lra|].
    apply (smaller_event _ _ _ m); [easy|]. destruct t, t'; simpl; intros; lra.
Qed.

(** The conditions are not idle. At m = 2 and eps = 1/2, one side fails with a chance that comes near 1/4, and reaches
    it only under ">=". Two sides double that only where both can fail. *)
Example conditions_by_hand :
  let test strictly s t delta := block_test strictly s t 1 0.5 delta (Block 2 2 0.25 EachSide) in
  [test true One Strict 0.25; test true One Inclusive 0.25; test false One Inclusive 0.25; test true One Strict 0.24;
   test true Two Strict 0.25; test false Two Inclusive 0.25; test false Two Inclusive 0.5]%Q
  = [true; false; true; false; true; false; true].
Proof. now vm_compute. Qed.
