(** * What a bound at one size and margin says of smaller sizes, wider margins and the other edge *)
From Coq Require Import Reals ZArith List Lra Lia Psatz.
From Rigorous Require Import Statements Laws Basics Binomial.Law Holdout.Failure Holdout.Blocks.
From Rigorous Require Import Gaffke.GaffkeStatements Gaffke.BoundedStatements Gaffke.ListSums Gaffke.Expectation
  Gaffke.ZeroOne Gaffke.BoundedLoss.
From Rigorous Require Import TwoSides.TwoSidesStatements TwoSides.BothTails TwoSides.SmallMargin.
Open Scope R_scope.

Lemma smaller_event s t t' m eps eps' mu laws : losses m mu laws -> (forall x, before t eps x -> before t' eps' x) ->
  bounded_failure s t eps mu laws <= bounded_failure s t' eps' mu laws.
Proof.
  intros Losses Inside. apply (chance_le _ _ _ _ (losses_are_laws _ _ _ Losses)). intros xs _ _.
  rewrite !beyond_before. apply Inside.
Qed.

Lemma wider_margin s t m eps eps' mu laws : losses m mu laws -> eps' <= eps ->
  bounded_failure s t eps mu laws <= bounded_failure s t eps' mu laws.
Proof. intros Losses Wider. apply (smaller_event _ _ _ m); [easy|]. destruct t; simpl; intros; lra. Qed.

(** With finitely many samples, "> eps" is as likely as "> eps'" for every eps' that is a little larger. *)
Lemma a_little_wider m eps cap mu laws : losses m mu laws -> eps < cap ->
  exists eps', eps < eps' < cap /\ too_low Strict eps mu laws <= too_low Strict eps' mu laws.
Proof.
  intros Losses Room. unfold too_low. destruct (failure_as_closed_event Strict eps mu laws) as (next & Wider & ->).
  simpl in Wider. pose proof (Rmin_l next cap). pose proof (Rmin_r next cap).
  pose proof (Rmin_glb_lt _ _ _ Wider Room). exists ((eps + Rmin next cap) / 2). split; [lra|].
  apply (chance_le _ _ _ _ (losses_are_laws _ _ _ Losses)). intros xs _ _. rewrite beyond_before. simpl. lra.
Qed.

(** ** One side *)

Lemma low_by_peaks t m eps beta : (1 <= m)%Z -> 1 <= IZR m * eps -> 0 <= beta ->
  (forall k p, (0 <= k < m)%Z -> IZR m * p = IZR k + IZR m * eps -> p <= 1 -> cdf (Z.to_nat m) k p <= beta) ->
  one_side_at_most t m eps beta.
Proof.
  intros Hm Wide Hbeta Peaks mu laws Losses. pose proof (IZR_le _ _ Hm).
  eapply Rle_trans; [|apply (too_low_is_rare m eps mu laws beta Hm Wide Losses Hbeta)].
  - apply (chance_le _ _ _ _ (losses_are_laws _ _ _ Losses)). intros xs _ _. rewrite beyond_before.
    destruct t; simpl; lra.
  - intros k Hk Hp. apply Peaks; [lia | | easy]. rewrite INR_to_nat, <- INR_IZR_INZ by lia. field. lra.
Qed.

(** [zero_one_below m eps beta]: under "> eps", every 0-1 loss fails less often than beta. *)
Definition zero_one_below (m : Z) (eps beta : R) : Prop :=
  forall p, 0 <= p <= 1 -> failure One Strict (Z.to_nat m) eps p < beta.

(** Both edges have one supremum. *)
Lemma either_edge t m eps beta : (1 <= m)%Z -> 1 <= IZR m * eps -> zero_one_below m eps beta ->
  zero_one_at_most t m eps beta.
Proof.
  intros Hm Wide Below p Hp. pose proof (IZR_le _ _ Hm). rewrite <- failure_of_coin.
  assert (Bound : zero_one_at_most Strict m eps beta) by (intros q Hq; now apply Rlt_le, Below).
  apply (low_by_peaks t m eps beta Hm Wide (zero_one_nonneg _ _ _ _ Bound)).
  - intros k q Hk. apply (peak_at_most Strict); easy || nra.
  - split; [apply repeat_length|]. apply Forall_repeat. auto using coin_is_unit_law, coin_mean.
Qed.

Lemma smaller_size m n eps e beta : (1 <= m <= n)%Z -> 1 <= IZR m * eps -> IZR n * e <= IZR m * eps ->
  zero_one_below n e beta -> zero_one_below m eps beta.
Proof.
  intros Hm Wide Margin Below p Hp. pose proof (IZR_le _ _ (proj1 Hm)). pose proof (IZR_le _ _ (proj2 Hm)).
  eapply Rle_lt_trans; [now apply (failure_of_larger_size One Strict m n eps e) | apply Below].
  name_quotient (IZR m * p) (IZR n) q Mean. split; nra.
Qed.

(** beta bounds one side. Under "> eps" a positive bound is not reached. *)
Definition side_bound (m : Z) (eps beta : R) : Prop :=
  (forall t, one_side_at_most t m eps beta) /\
  (0 < beta -> forall mu laws, losses m mu laws -> too_low Strict eps mu laws < beta).

Lemma side_bound_wider m eps eps' beta : eps' <= eps -> side_bound m eps' beta -> side_bound m eps beta.
Proof.
  intros Wider [Most Below]. split; [intros t | intros Positive]; intros mu laws Losses.
  - eapply Rle_trans; [apply (wider_margin _ _ m _ eps') | apply Most]; easy.
  - eapply Rle_lt_trans; [apply (wider_margin _ _ m _ eps') | apply Below]; easy.
Qed.

Lemma side_past_one m eps beta : (1 <= m)%Z -> 1 <= eps -> 0 <= beta -> side_bound m eps beta.
Proof.
  intros Hm Large Hbeta. pose proof (IZR_le _ _ Hm).
  assert (Never : forall t, one_side_at_most t m eps 0).
  { intros t. apply low_by_peaks; [easy | nra | lra |]. intros k p Hk Mean Hp. pose proof (IZR_le _ _ (proj1 Hk)).
    replace p with 1 by nra. rewrite cdf_at_1 by lia. lra. }
  split; [intros t mu laws Losses%(Never t) | intros Positive mu laws Losses%(Never Strict)]; lra.
Qed.

Lemma side_by_reduction m eps beta : (1 <= m)%Z -> 1 <= IZR m * eps -> zero_one_below m eps beta ->
  side_bound m eps beta.
Proof.
  intros Hm Wide Below. split; [auto using one_side_from_zero_one, either_edge|]. intros _ mu laws Losses.
  destruct (zero_one_loss_is_worst Strict m eps mu laws Hm Wide Losses) as (p & Hp%Below & ?). unfold too_low. lra.
Qed.

(** For m eps < 1, from a bound f that falls as the margin grows. *)
Lemma side_by_falling (f : R -> R) m eps beta : (1 <= m)%Z -> 0 < eps < 1 / IZR m -> f eps <= beta ->
  (forall t e, 0 < IZR m * e < 1 -> one_side_at_most t m e (f e)) ->
  (forall e, eps < e -> IZR m * e < 1 -> f e < f eps) -> side_bound m eps beta.
Proof.
  intros Hm Small Hbeta Bound Falls. pose proof (IZR_le _ _ Hm). revert Small.
  name_quotient 1 (IZR m) cap Ecap. intros Small. split; [intros t | intros _]; intros mu laws Losses.
  - pose proof (Bound t eps ltac:(split; nra) mu laws Losses). lra.
  - destruct (a_little_wider m eps cap mu laws Losses (proj2 Small)) as (e & He & Same).
    pose proof (Bound Strict e ltac:(split; nra) mu laws Losses). pose proof (Falls e (proj1 He) ltac:(nra)). lra.
Qed.

Lemma side_by_small_margin m eps b : (1 <= m)%Z -> 0 < IZR m * eps < 1 -> b < 1 -> zero_one_below m (1 / IZR m) b ->
  side_bound m eps (1 - IZR m * eps * (1 - b)).
Proof.
  intros Hm Small Hb Below. pose proof (IZR_le _ _ Hm).
  apply (side_by_falling (fun e => 1 - IZR m * e * (1 - b))); [easy | | lra | |].
  - name_quotient 1 (IZR m) cap Ecap. split; nra.
  - intros t e He. apply small_margin; [easy | lra |]. apply either_edge; [easy | right; field; lra | easy].
  - intros e He _. assert (IZR m * eps < IZR m * e) by nra. nra.
Qed.

Lemma side_by_small_sample m eps beta : (1 <= m <= 2)%Z -> 0 < IZR m * eps < 1 -> (1 - eps) ^ Z.to_nat m <= beta ->
  side_bound m eps beta.
Proof.
  intros Hm Small Hbeta. apply (side_by_falling (fun e => (1 - e) ^ Z.to_nat m)); try easy.
  2: intros t e He mu laws Losses; apply (small_sample t m e Hm He); now exists mu, laws.
  all: assert (m = 1 \/ m = 2)%Z as [-> | ->] by lia; intros; simpl; nra.
Qed.

(** ** Two sides *)

Lemma by_each_side s t count m eps mu laws : enough_sides s t eps count -> (1 <= m)%Z -> losses m mu laws ->
  exists nu others, losses m nu others /\ bounded_failure s t eps mu laws <= IZR count * too_low t eps nu others.
Proof.
  intros Sides Hm Losses. pose proof (losses_mirror _ _ _ Losses) as Mirrored.
  pose proof (two_sides_split t m eps mu laws Hm Losses) as Split. set (others := map _ laws) in *. unfold too_low.
  assert (0 <= bounded_failure One t eps mu laws) by now apply (chance_nonneg m mu).
  destruct s; [exists mu, laws; split; [easy|]; destruct Sides as [-> | [-> _]]; lra|].
  destruct Sides as [-> | [-> [|Large]]]; [|easy|].
  - destruct (Rle_dec (bounded_failure One t eps mu laws) (bounded_failure One t eps (1 - mu) others));
      [exists (1 - mu), others | exists mu, laws]; (split; [easy | lra]).
  - pose proof (small_mean_never_fails t m eps _ _ Losses). pose proof (small_mean_never_fails t m eps _ _ Mirrored).
    destruct (Rle_dec mu (1 / 2)); [exists (1 - mu), others | exists mu, laws];
      (split; [easy|]); destruct t; simpl before in *; lra.
Qed.

(** B(c) + B(w - c), taken at the size n, also bounds every smaller size whose margin m eps is at least c. *)
Lemma by_margins t m n eps e w beta beta' mu laws : (1 <= m <= n)%Z -> 1 <= IZR n * e <= IZR m * eps ->
  width t n e w -> zero_one_below n e beta -> zero_one_below n (IZR w / IZR n - e) beta' -> losses m mu laws ->
  bounded_failure Two t eps mu laws <= beta + beta'.
Proof.
  intros Hm Wide Hw Near Far Losses. pose proof (IZR_le _ _ (proj1 Hm)). pose proof (IZR_le _ _ (proj2 Hm)).
  destruct (quotient_exists (IZR n * e) (IZR m)) as (e' & _ & Same); [lra|].
  assert (2 * (IZR n * e) <= IZR w) by (destruct Hw as [?%beyond_before _], t; simpl in *; lra).
  assert (IZR m * (IZR w / IZR m - e') = IZR w - IZR m * e') by (field; lra).
  assert (IZR n * (IZR w / IZR n - e) = IZR w - IZR n * e) by (field; lra).
  eapply Rle_trans; [apply (wider_margin _ _ m _ e'); easy || nra|].
  apply (two_margins t m e' w); [easy | lra | unfold width; now rewrite <- Same | | | easy].
  - apply either_edge, (smaller_size m n _ e); easy || lra.
  - apply either_edge, (smaller_size m n _ (IZR w / IZR n - e)); easy || lra.
Qed.
