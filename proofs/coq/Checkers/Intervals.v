(** * Intervals of any precision, from the library Interval *)
From Coq Require Import Reals QArith Qreals Lra.
From Interval Require Import Xreal Interval Float_full Specific_ops Specific_bigint.
Open Scope R_scope.

Module F := SpecificFloat BigIntRadix2.
Module I := FloatIntervalFull F.
Module J := IntervalExt I.

Definition encloses (X : I.type) (x : R) : Prop := contains (I.convert X) (Xreal x).
Strategy expand [encloses]. (* or else the kernel starts to compute X when it checks a proof *)

(** True only if every number in X is below every number in Y. *)
Definition surely_less (prec : I.precision) (X Y : I.type) : bool :=
  match I.sign_strict (I.sub prec Y X) with Xgt => true | _ => false end.

Lemma surely_less_sound prec X Y x y : surely_less prec X Y = true -> encloses X x -> encloses Y y -> x < y.
Proof.
  unfold surely_less. intros Hless Hx Hy. pose proof (I.sign_strict_correct (I.sub prec Y X)) as Hsign.
  destruct I.sign_strict; try discriminate.
  destruct (Hsign (Xreal (y - x))) as [_ Hpos]; [now apply J.sub_correct | simpl in Hpos; lra].
Qed.

Definition of_Q (prec : I.precision) (q : Q) : I.type :=
  I.div prec (I.fromZ prec (Qnum q)) (I.fromZ prec (Zpos (Qden q))).

Lemma of_Q_sound prec q : encloses (of_Q prec q) (Q2R q).
Proof. apply J.div_correct; apply I.fromZ_correct. Qed.
