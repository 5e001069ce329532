(** * The rules of expectation and probability, for finite laws *)
From Coq Require Import Reals List Lra Psatz Classical.
From Rigorous Require Import Laws Gaffke.GaffkeStatements.
Import ListNotations.
Open Scope R_scope.

(** ** One law *)

Lemma average_ext L f g : (forall x, f x = g x) -> average L f = average L g.
Proof. intros Same. induction L as [|atom L IH]; simpl; [easy | now rewrite Same, IH]. Qed.

Lemma average_linear L p q f g : average L (fun x => p * f x + q * g x) = p * average L f + q * average L g.
Proof. induction L as [|atom L IH]; simpl; [|rewrite IH]; ring. Qed.

Lemma average_exchange L L' (g : R -> R -> R) :
  average L (fun a => average L' (g a)) = average L' (fun x => average L (fun a => g a x)).
Proof.
  induction L as [|[a w] L IH]; simpl.
  - induction L' as [|atom L' IH']; simpl; [|rewrite <- IH']; ring.
  - rewrite IH, <- (Rmult_1_l (average L' (fun x => average L _))), <- average_linear. apply average_ext. intros; ring.
Qed.

Lemma average_line D L a b : law_on D L -> average L (fun x => a + b * x) = a + b * EX L.
Proof.
  intros [_ Total]. rewrite (average_ext _ _ (fun x => a * 1 + b * x)) by (intros; ring).
  rewrite (average_linear L a b (fun _ => 1) (fun x => x)), Total. unfold EX. ring.
Qed.

Lemma average_const D L a : law_on D L -> average L (fun _ => a) = a.
Proof.
  intros HL. rewrite (average_ext _ _ (fun x => a + 0 * x)), (average_line D) by (easy || (intros; ring)). ring.
Qed.

Lemma average_le D L f g : law_on D L -> (forall x, D x -> f x <= g x) -> average L f <= average L g.
Proof.
  intros [Atoms _] Below. induction Atoms as [|[x w] L [Hx Hw] _ IH]; simpl in *; [lra|].
  specialize (Below x Hx). nra.
Qed.

Lemma law_on_wider (D D' : R -> Prop) L : (forall x, D x -> D' x) -> law_on D L -> law_on D' L.
Proof. intros Wider [Atoms Total]. split; [|easy]. revert Atoms. apply Forall_impl. intuition. Qed.

Lemma mean_in_range bottom top L : law_on (fun x => bottom <= x <= top) L -> bottom <= EX L <= top.
Proof.
  intros HL. rewrite <- (average_const _ L bottom HL), <- (average_const _ L top HL).
  split; apply (average_le _ _ _ _ HL); intros; lra.
Qed.

(** A law whose mean is the greatest possible value has all its weight there. *)
Lemma average_at_top top L f : law_on (fun x => x <= top) L -> top <= EX L -> average L f = f top.
Proof.
  intros HL Mean.
  assert (Slack : average L (fun x => top + -1 * x) <= 0) by (rewrite (average_line _ _ _ _ HL); lra).
  rewrite <- (average_const _ L (f top) HL). destruct HL as [Atoms _]. clear Mean. revert Slack.
  apply (@proj2 (0 <= average L (fun x => top + -1 * x))).
  induction Atoms as [|[x w] L [Hx Hw] _ [Sign IH]]; simpl in *; [lra|].
  split; [nra|]. intros Slack. rewrite IH by nra.
  assert (w * (top - x) = 0) as [-> | AtTop]%Rmult_integral by nra; [|replace x with top by lra]; ring.
Qed.

(** The law of h(X). *)
Definition image (h : R -> R) (L : law) : law := map (fun atom => (h (fst atom), snd atom)) L.

Lemma average_image h L f : average (image h L) f = average L (fun x => f (h x)).
Proof. induction L as [|atom L IH]; simpl; [easy | now rewrite IH]. Qed.

Lemma law_on_image (D D' : R -> Prop) h L : (forall x, D x -> D' (h x)) -> law_on D L -> law_on D' (image h L).
Proof.
  intros Into [Atoms Total]. split; [|now rewrite average_image].
  apply Forall_map. revert Atoms. apply Forall_impl. simpl. intuition.
Qed.

Lemma mean_of_mirror D c L : law_on D L -> EX (image (fun x => c - x) L) = c - EX L.
Proof.
  intros HL. unfold EX at 1. rewrite average_image, (average_ext _ _ (fun x => c + -1 * x)) by (intros; ring).
  rewrite (average_line D) by easy. ring.
Qed.

(** ** Independent laws *)

Lemma expect_ext laws : forall f g,
  (forall xs, length xs = length laws -> f xs = g xs) -> expect laws f = expect laws g.
Proof.
  induction laws as [|L laws IH]; intros f g Same; simpl; [auto|].
  apply average_ext. intros x. apply IH. intros xs Length. apply Same. simpl. auto.
Qed.

Lemma expect_linear laws p q : forall f g,
  expect laws (fun xs => p * f xs + q * g xs) = p * expect laws f + q * expect laws g.
Proof.
  induction laws as [|L laws IH]; intros f g; simpl; [easy|].
  rewrite <- average_linear. apply average_ext. intros x. apply IH.
Qed.

Lemma expect_const D laws a : Forall (law_on D) laws -> expect laws (fun _ => a) = a.
Proof. induction 1 as [|L laws HL _ IH]; simpl; [easy|]. rewrite IH. now apply (average_const D). Qed.

Lemma expect_le D laws : Forall (law_on D) laws -> forall f g,
  (forall xs, length xs = length laws -> Forall D xs -> f xs <= g xs) -> expect laws f <= expect laws g.
Proof.
  induction 1 as [|L laws HL _ IH]; intros f g Below; simpl; [now apply Below|].
  apply (average_le D); [easy|]. intros x Hx. apply IH. intros xs Length Hxs. apply Below; simpl; auto.
Qed.

Lemma expect_image h laws : forall f, expect (map (image h) laws) f = expect laws (fun xs => f (map h xs)).
Proof.
  induction laws as [|L laws IH]; intros f; simpl; [easy|].
  rewrite average_image. apply average_ext. intros x. apply IH.
Qed.

Lemma expect_at_top top laws : Forall (fun L => law_on (fun x => x <= top) L /\ top <= EX L) laws ->
  forall f, expect laws f = f (repeat top (length laws)).
Proof.
  induction 1 as [|L laws [HL Mean] _ IH]; intros f; simpl; [easy|]. now rewrite (average_at_top top), IH.
Qed.

(** ** Events *)

Lemma indicator_cases P : (P /\ indicator P = 1) \/ (~ P /\ indicator P = 0).
Proof. unfold indicator. destruct ClassicalDedekindReals.sig_not_dec, (classic P); tauto. Qed.

(** Split the goal by whether each event in it is true. *)
Ltac indicators :=
  repeat match goal with |- context [indicator ?P] => destruct (indicator_cases P) as [[? ->] | [? ->]] end.

Lemma chance_le D laws (E F : list R -> Prop) : Forall (law_on D) laws ->
  (forall xs, length xs = length laws -> Forall D xs -> E xs -> F xs) -> chance laws E <= chance laws F.
Proof.
  intros Hlaws Inside. apply (expect_le D); [easy|]. intros xs Length Hxs.
  specialize (Inside xs Length Hxs). indicators; lra || tauto.
Qed.

Lemma chance_union D laws (E F G : list R -> Prop) : Forall (law_on D) laws ->
  (forall xs, E xs -> F xs \/ G xs) -> chance laws E <= chance laws F + chance laws G.
Proof.
  intros Hlaws Inside. rewrite <- (Rmult_1_l (chance laws F)), <- (Rmult_1_l (chance laws G)).
  unfold chance. rewrite <- expect_linear. apply (expect_le D); [easy|]. intros xs _ _.
  specialize (Inside xs). indicators; lra || tauto.
Qed.

Lemma chance_impossible D laws (E : list R -> Prop) : Forall (law_on D) laws ->
  (forall xs, length xs = length laws -> Forall D xs -> ~ E xs) -> chance laws E <= 0.
Proof.
  intros Hlaws Never. rewrite <- (expect_const D laws 0 Hlaws). apply (expect_le D); [easy|]. intros xs Length Hxs.
  specialize (Never xs Length Hxs). indicators; lra || tauto.
Qed.

Lemma chance_image h laws E : chance (map (image h) laws) E = chance laws (fun xs => E (map h xs)).
Proof. apply expect_image. Qed.
