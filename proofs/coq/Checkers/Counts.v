(** * Claims about an observed count: Clopper and Pearson's limits *)

From Coq Require Import Reals ZArith Lra Lia Psatz.
From Rigorous Require Import Statements Basics Binomial.Law Binomial.Slopes Holdout.WorstCase.
From Rigorous Require Import Checkers.Verdict Checkers.Rationals Checkers.Tails Checkers.Enclosures.
From Rigorous Require Export Binomial.ClopperPearson.
Open Scope R_scope.

Definition decide_cdf (how : edge) (m k : Z) (p level : bigQ) : verdict := decide_tails how m k (-1) p level.

Lemma decide_cdf_sound how m k p level : (0 <= m)%Z -> 0 <= val p <= 1 ->
  decides (decide_cdf how m k p level) (within how (cdf (Z.to_nat m) k (val p)) (val level)).
Proof.
  intros Hm Hp. pose proof (decide_tails_sound how m k (-1) p level Hm Hp) as sound.
  unfold tails in sound. now rewrite (cdf_negative _ _ (-1)), Rplus_0_r in sound by lia.
Qed.

(** ** The p with P(X <= k) = level, or 1 if k = m *)

Definition root (m k : Z) (level p : R) : Prop :=
  if (k =? m)%Z then p = 1 else 0 <= p <= 1 /\ cdf (Z.to_nat m) k p = level.

Definition root_above (m k : Z) (level a : bigQ) : bool :=
  no_more a (int 1) AND
  if orb (k =? m)%Z (no_more a (int 0)) then true else is_no (decide_cdf Inclusive m k a level).

Definition root_below (m k : Z) (level b : bigQ) : bool :=
  if no_more (int 1) b then true else (k <? m)%Z AND no_more (int 0) b AND is_yes (decide_cdf Strict m k b level).

Definition decide_root (m k : Z) (level : bigQ) := enclose (root_above m k level) (root_below m k level).

Lemma root_exists m k level : (0 <= k <= m)%Z -> 0 < level < 1 -> exists p, root m k level p.
Proof.
  intros Hk Hlevel. unfold root. case Z.eqb_spec; intros Hkm; [now exists 1 |].
  destruct (IVT (fun p => level - cdf (Z.to_nat m) k p) 0 1) as (p & Hp & E);
    rewrite ?cdf_at_0, ?cdf_at_1 by lia; try lra.
  - apply (continuity_minus (fun _ => level)); [now apply continuity_const | apply cdf_continuous].
  - exists p. lra.
Qed.

Lemma decide_root_sound m k level lower upper : (0 <= k <= m)%Z -> 0 < val level < 1 ->
  decides (decide_root m k level lower upper) (lies_in (root m k (val level)) (val lower) (val upper)).
Proof.
  intros Hk Hlevel. apply enclose_sound; [now apply root_exists | |]; unfold root.
  - intros a x [Ha%no_more_true test]%and_true. revert test. case Z.eqb_spec; intros Hkm; push_val; [lra |].
    case no_more_spec; push_val; intros Ha0 test [Hx E]; [lra |]. apply Rnot_lt_le. intros smaller.
    apply (is_no_true _ _ test (decide_cdf_sound Inclusive m k a level ltac:(lia) ltac:(lra))).
    rewrite <- E. apply cdf_falls_strictly; lia || lra.
  - intros b x. unfold root_below. case no_more_spec; push_val; intros Hb test; [destruct (k =? m)%Z; lra |].
    read_tests. case Z.eqb_spec; [lia |]. intros _ [Hx E]. apply Rnot_lt_le. intros larger.
    pose proof (is_yes_true _ _ test (decide_cdf_sound Strict m k b level ltac:(lia) ltac:(lra))) as low.
    pose proof (cdf_falls_strictly (Z.to_nat m) k (val b) x ltac:(lia) ltac:(lra) ltac:(lra)). simpl in low. lra.
Qed.

(** ** Limits *)

Section Limits.
Variables (s : sides) (N m k : Z) (delta : bigQ).

Let level : bigQ := delta / (int N * int match s with One => 1 | Two => 2 end).

(** The lower limit is the mirror image of the upper one for the other count. *)
Let other : Z := match s with One => m | Two => m - k end.

Definition decide_limits (low1 low2 high1 high2 : bigQ) : verdict :=
  decide_root m other level (int 1 - low2) (int 1 - low1) ALSO decide_root m k level high1 high2.

Theorem decide_limits_sound low1 low2 high1 high2 : (1 <= N)%Z -> (0 <= k <= m)%Z -> 0 < val delta < 1 ->
  decides (decide_limits low1 low2 high1 high2)
    (lies_in (clopper_pearson_low s N m k (val delta)) (val low1) (val low2) /\
     lies_in (clopper_pearson_high s N m k (val delta)) (val high1) (val high2)).
Proof.
  intros HN Hk Hdelta. assert (E : val level = share s N (val delta))
    by (unfold level, share; destruct s; now push_val).
  assert (Hlevel : 0 < val level < 1).
  { rewrite E. unfold share. to_reals HN. set (parts := _ * _). assert (1 <= parts) by (unfold parts; destruct s; lra).
    name_quotient (val delta) parts x Ex. split; nra. }
  apply both_decides; (eapply decides_iff; [apply decide_root_sound; [unfold other; destruct s; lia | assumption] |]).
  - assert (mirror : forall p, clopper_pearson_low s N m k (val delta) p <-> root m other (val level) (1 - p)).
    { intros p. unfold clopper_pearson_low, root, other. rewrite at_least_cdf, E by assumption.
      destruct s; repeat case Z.eqb_spec; intros; lia || lra. }
    assert (twice : forall p, 1 - (1 - p) = p) by (intros; ring). rewrite !val_sub, val_int.
    split; intros [[x Hx] inside]; (split; [exists (1 - x) | intros y Hy; specialize (inside (1 - y))]);
      rewrite ?mirror, ?twice in *; try assumption; specialize (inside Hy); lra.
  - assert (same : forall p, clopper_pearson_high s N m k (val delta) p <-> root m k (val level) p).
    { intros p. unfold clopper_pearson_high, root. now rewrite at_most_cdf, E. }
    unfold lies_in. now setoid_rewrite same.
Qed.

End Limits.
