(** * Exchanging laws for finite ones

    Independent laws can be exchanged, one at a time, for finite ones with the same means, so that a given event
    becomes no less likely. So every bound for finite laws carries over, and a strict bound stays strict.

    There is no measure theory here. A law enters through three properties of its integral, which Hull.v proves. *)
From Coq Require Import Reals List Lra.
From Rigorous Require Import Laws Gaffke.GaffkeStatements Gaffke.Expectation.
Import ListNotations.
Open Scope R_scope.

Definition unit_valued {T} (f : T -> R) : Prop := forall x, 0 <= f x <= 1.

(** E f stands for the expectation of f(X), where X has its values in D and the mean mu. *)
Record integral (D : R -> Prop) (mu : R) (E : (R -> R) -> R) : Prop := {
  integral_not_negative : forall f, unit_valued f -> 0 <= E f;
  (** It is monotone and concave. *)
  integral_mixes : forall weights g h, law_on D weights -> (forall a, unit_valued (g a)) -> unit_valued h ->
    (forall x, average weights (fun a => g a x) <= h x) -> average weights (fun a => E (g a)) <= E h;
  (** The mean of the random point (X, f(X)) lies in the convex hull of its values. *)
  integral_in_hull : forall f, unit_valued f -> exists L, (law_on D L /\ EX L = mu) /\ E f <= average L f }.

(** E f(X_1, ..., X_m), for independent X_i with these integrals. *)
Fixpoint nested (Es : list ((R -> R) -> R)) (f : list R -> R) : R :=
  match Es with
  | [] => f []
  | E :: rest => E (fun x => nested rest (fun xs => f (x :: xs)))
  end.

Lemma average_unit_valued D L f : law_on D L -> unit_valued f -> 0 <= average L f <= 1.
Proof.
  intros HL Hf. rewrite <- (average_const D L 0 HL), <- (average_const D L 1 HL).
  split; apply (average_le D); try easy; intros x _; apply Hf.
Qed.

Section Exchange.
  Variable D : R -> Prop.

  Lemma nested_unit_valued means Es : Forall2 (integral D) means Es ->
    forall f, unit_valued f -> 0 <= nested Es f <= 1.
  Proof.
    induction 1 as [|mu E means Es [Sign _ Hull] _ IH]; intros f Hf; simpl; [apply Hf|].
    assert (Inner : unit_valued (fun x => nested Es (fun xs => f (x :: xs)))) by (intros x; apply IH; intros xs; auto).
    split; [auto|]. destruct (Hull _ Inner) as (L & [HL _] & Below).
    pose proof (average_unit_valued D L _ HL Inner). lra.
  Qed.

  Lemma nested_mixes weights means Es : law_on D weights -> Forall2 (integral D) means Es ->
    forall g, (forall a, unit_valued (g a)) ->
    average weights (fun a => nested Es (g a)) <= nested Es (fun xs => average weights (fun a => g a xs)).
  Proof.
    intros Weights. induction 1 as [|mu E means Es [_ Mixes _] HEs IH]; intros g Hg; simpl; [lra|].
    apply (Mixes weights (fun a x => nested Es (fun xs => g a (x :: xs)))); [easy|..].
    - intros a x. apply (nested_unit_valued means); [easy|]. intros xs. apply Hg.
    - intros x. apply (nested_unit_valued means); [easy|]. intros xs.
      apply (average_unit_valued D); [easy|]. intros a. apply Hg.
    - intros x. apply (IH (fun a xs => g a (x :: xs))). intros a xs. apply Hg.
  Qed.

  Lemma expect_exchange L laws : forall g : R -> list R -> R,
    expect laws (fun xs => average L (fun a => g a xs)) = average L (fun a => expect laws (g a)).
  Proof.
    induction laws as [|L' laws IH]; intros g; simpl; [easy|].
    rewrite (average_exchange L L'). apply average_ext. intros x. apply (IH (fun a xs => g a (x :: xs))).
  Qed.

  Theorem finite_laws_reach means Es : Forall2 (integral D) means Es -> forall f, unit_valued f ->
    exists laws, Forall (law_on D) laws /\ map EX laws = means /\ nested Es f <= expect laws f.
  Proof.
    induction 1 as [|mu E means Es [_ _ Hull] HEs IH]; intros f Hf; [exists []; simpl; auto with real|].
    destruct (Hull (fun x => nested Es (fun xs => f (x :: xs)))) as (L & [HL <-] & First).
    { intros x. apply (nested_unit_valued means); [easy|]. intros xs. apply Hf. }
    destruct (IH (fun xs => average L (fun x => f (x :: xs)))) as (laws & Hlaws & Means & Rest).
    { intros xs. apply (average_unit_valued D); [easy|]. intros x. apply Hf. }
    exists (L :: laws). simpl. rewrite Means. repeat split; auto.
    rewrite (expect_exchange L laws (fun x xs => f (x :: xs))) in Rest.
    pose proof (nested_mixes L means Es HL HEs (fun x xs => f (x :: xs)) (fun x xs => Hf (x :: xs))). lra.
  Qed.
End Exchange.
