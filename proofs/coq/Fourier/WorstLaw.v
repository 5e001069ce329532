(** * Theorem 5.2: the worst finite law lies between two maxima over laws on a grid *)
From Coq Require Import Reals List Lra Lia Psatz Classical.
From Rigorous Require Import Laws Fourier.LawStatements Fourier.Averages Fourier.Rounding.
Import ListNotations.
Open Scope R_scope.

(** ** The maxima and the supremum exist *)

Lemma finite_maximum {T} (P : T -> Prop) (f : T -> R) (candidates : list T) :
  (exists x, P x) -> (forall x, P x -> In x candidates) -> exists best, P best /\ forall x, P x -> f x <= f best.
Proof.
  intros [some Hsome] Hall.
  enough (exists best, P best /\ forall x, In x candidates -> P x -> f x <= f best) as (best & ? & ?) by eauto.
  clear Hall. induction candidates as [|y rest (best & Hbest & IH)]; [now exists some|].
  destruct (classic (P y /\ f best < f y)) as [[Hy Hbetter] | Hno]; [exists y | exists best];
    (split; [easy|]); intros x [<- | Hx] HP; try specialize (IH x Hx HP); try lra.
  apply Rnot_lt_le. tauto.
Qed.

(** Every way to give the points weights from a list. *)
Fixpoint weighings (weights points : list R) : list law :=
  match points with
  | [] => [[]]
  | p :: rest => flat_map (fun w => map (cons (p, w)) (weighings weights rest)) weights
  end.

Lemma grid_law_is_listed k l L : (1 <= l)%nat -> grid_law k l L -> In L (weighings (grid l) (grid k)).
Proof.
  intros [Hstep Hone]%unit_step [[[Hatoms Hmass%Req_le] <-] Hparts].
  assert (Hpositive : forall L' : law, Forall (fun atom => 0 <= fst atom <= 1 /\ 0 <= snd atom) L' ->
    0 <= average L' (fun _ => 1)) by (induction 1; simpl; lra).
  induction Hparts as [|[x w] L [n Hw] _ IH]; [now left|].
  apply Forall_cons_iff in Hatoms as [[_ Hw0] Hatoms]. specialize (Hpositive L Hatoms).
  rewrite average_cons in Hmass. cbn [snd] in *. apply in_flat_map. exists w. split.
  - rewrite Hw. apply (in_map (fun i => INR i / INR l)), in_seq. assert (n <= l)%nat by (apply INR_le; nra). lia.
  - apply in_map, IH; [easy | lra].
Qed.

(** Round the values down, and then the weights. *)
Lemma grid_law_above k l m epsilon L : (1 <= k)%nat -> (1 <= l)%nat -> (1 <= m)%nat -> unit_law L ->
  exists L', grid_law k l L' /\ shortfall L m epsilon <= shortfall L' m (epsilon - 1 / INR k - 1 / INR l).
Proof.
  intros Hk Hl Hm HL. destruct (lemma_5_1_repaired L k m epsilon HL Hk Hm) as (_ & Hlaw & _ & Hvalues).
  destruct (lemma_5_2_repaired (grid k) (rounded_down k L) l) as [(up & down & Hrounded) Hweights];
    [now apply grid_is_subdivision | split; [easy | apply gathered_values] | easy |].
  exists down. split; [split; apply Hrounded|]. specialize (Hweights up down m (epsilon - 1 / INR k) Hm Hrounded). lra.
Qed.

Lemma grid_maximum_exists k l m epsilon : (1 <= k)%nat -> (1 <= l)%nat -> exists M, grid_maximum k l m epsilon M.
Proof.
  intros Hk Hl.
  destruct (finite_maximum (grid_law k l) (fun L => shortfall L m epsilon) (weighings (grid l) (grid k)))
    as (best & Hbest & Hmax).
  - destruct (grid_law_above k l 1 0 (coin 0)) as (L & HL & _); eauto. apply coin_is_unit_law. lra.
  - intros L. now apply grid_law_is_listed.
  - exists (shortfall best m epsilon). split; eauto.
Qed.

Theorem theorem_5_2_repaired : Theorem_5_2_repaired.
Proof.
  intros k l m epsilon Hk Hl Hm _.
  destruct (grid_maximum_exists k l m (epsilon + 1 / INR k + 1 / INR l) Hk Hl) as [low Hlow].
  destruct (grid_maximum_exists k l m (epsilon - 1 / INR k - 1 / INR l) Hk Hl) as [high Hhigh].
  set (reached p := exists L, unit_law L /\ shortfall L m epsilon = p).
  assert (Hbound : is_upper_bound reached high).
  { intros p (L & HL & <-). destruct (grid_law_above k l m epsilon L) as (L' & HL'%Hhigh & Hle); (easy || lra). }
  destruct (proj1 Hlow) as (L & [[HL _] _] & Elow).
  assert (Hreached : reached (shortfall L m epsilon)) by now exists L.
  destruct (completeness reached) as [delta Hdelta]; [now exists high | eauto |].
  exists delta, low, high. do 3 (split; [easy|]). split; [|now apply Hdelta].
  apply Rle_trans with (shortfall L m epsilon); [|now apply Hdelta]. rewrite <- Elow.
  destruct (unit_step k Hk), (unit_step l Hl). apply (shortfall_in_order _ _ _ 0); try (easy || lra).
  all: intros f _; now right.
Qed.

(** ** One draw: the supremum is 1 - epsilon, and a coin reaches it *)

Lemma shortfall_of_one L epsilon : shortfall L 1 epsilon = average L (fun x => if_le epsilon (EX L - x)).
Proof. apply average_ext. intros x. unfold mean. simpl. do 2 f_equal. field. Qed.

(** Markov's inequality for 1 - X. *)
Lemma markov L epsilon : unit_law L -> 0 < epsilon <= 1 -> 0 <= shortfall L 1 epsilon <= 1 - epsilon.
Proof.
  intros HL Hepsilon. rewrite shortfall_of_one. set (event x := if_le epsilon (EX L - x)).
  assert (0 <= EX L <= 1) by now apply average_between.
  assert (0 <= average L event <= 1) by (apply average_between; [easy|]; intros; unfold event; by_cases; lra).
  destruct (Rle_dec epsilon (EX L)).
  - assert (Hmarkov : average L (fun x => (1 - EX L + epsilon) * event x + x) <= average L (fun _ => 1))
      by (apply average_le; [easy|]; intros; unfold event; by_cases; lra).
    rewrite average_plus, average_scale, average_const in Hmarkov by easy. fold (EX L) in Hmarkov.
    split; [lra|]. apply (Rmult_le_reg_l (1 - EX L + epsilon)); nra.
  - apply average_between; [easy|]. intros. unfold event. by_cases; lra.
Qed.

Lemma coin_shortfall epsilon : 0 < epsilon <= 1 -> shortfall (coin epsilon) 1 epsilon = 1 - epsilon.
Proof. intros Hepsilon. rewrite shortfall_of_one, coin_mean. simpl. by_cases; lra. Qed.

(** m = 1 and epsilon = 1/2: every delta above 1/2 is a strict bound, and 1/2 is not. *)
Lemma no_least_strict_bound delta : ~ least_strict_bound 1 (1 / 2) delta.
Proof.
  intros [Hbounds Hleast]. specialize (Hbounds (coin (1 / 2)) (coin_is_unit_law (1 / 2) ltac:(lra))).
  rewrite coin_shortfall in Hbounds by lra. enough (delta <= (delta + 1 / 2) / 2) by lra.
  apply Hleast. intros L HL. pose proof (markov L (1 / 2) HL). lra.
Qed.

Theorem theorem_5_2_is_false : ~ Theorem_5_2_as_printed.
Proof.
  intros H. destruct (H 1%nat 1%nat 1%nat (1 / 2)) as (delta & _ & _ & []%no_least_strict_bound & _); (lia || lra).
Qed.

Theorem theorem_5_2_with_weak_signs_only_is_false : ~ Theorem_5_2_with_weak_signs_only.
Proof.
  intros H. destruct (H 1%nat 1%nat 1%nat (1 / 2)) as (delta & _ & _ & []%no_least_strict_bound & _); (lia || lra).
Qed.

(** m = 1 and epsilon = 1: the supremum is 0, so nothing is strictly below it. *)
Theorem theorem_5_2_with_supremum_only_is_false : ~ Theorem_5_2_with_supremum_only.
Proof.
  intros H.
  destruct (H 4%nat 4%nat 1%nat 1) as (delta & low & high & [_ Hleast] & [(L & [[HL _] _] & <-) _] & _ & Hlt & _);
    try (lia || lra).
  assert (delta <= 0) by (apply Hleast; intros p (L' & HL' & <-); pose proof (markov L' 1 HL'); lra).
  assert (0 <= shortfall L 1 (1 + 1 / INR 4 + 1 / INR 4)); [|lra].
  rewrite shortfall_of_one. apply (average_between L 0 1 _ HL). intros. by_cases; lra.
Qed.
