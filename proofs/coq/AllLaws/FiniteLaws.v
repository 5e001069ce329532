(** * A finite law is a law

    Its sums are Lebesgue's integrals. So the two definitions of probability agree, and a counterexample stays one. *)
From Coq Require Import Lra.
From Rigorous Require Import AllLaws.AllLawsStatements AllLaws.Exchange AllLaws.Integrals AllLaws.Events AllLaws.Copies
  AllLaws.Lifting.
Import Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.

Section Atoms.
  Variable L : law.
  Hypothesis Unit : unit_law L.

  (** The outcome n stands for the n-th atom of L. Those past its end have no weight. *)
  Let atom n := nth (0, 0) L n.
  Local Notation as_measure f := [the {measure set nat -> \bar Real}%R of f].
  Let weight n := as_measure (mscale (`|(atom n).2 : Real|%:nng)%R (as_measure (@dirac _ _ n Real))).
  Let weights := as_measure (msum weight (size L)).

  Lemma atom_is_valid n : 0 <= (atom n).1 <= 1 /\ 0 <= (atom n).2.
  Proof. by rewrite /atom; elim: Unit.1 n => [|a rest Valid _ IH] [|n] //=; lra. Qed.

  Lemma average_as_sum (f : R -> Real) : average L f = (\sum_(n < size L) ((atom n).2 : Real) * f (atom n).1)%R.
  Proof. by rewrite /atom; elim: (L) => [|a rest IH]; rewrite ?big_ord0 // big_ord_recl /= IH. Qed.

  Lemma integral_is_average (f : R -> Real) : (forall n, 0 <= f (atom n).1) ->
    (\int[weights]_n (f (atom n).1)%:E = (average L f : Real)%:E)%E.
  Proof.
    move=> Sign; have {}Sign n : setT n -> (0 <= (f (atom n).1)%:E)%E by rewrite lee_fin => _; exact/RleP.
    rewrite ge0_integral_measure_sum // average_as_sum -sumEFin; apply: eq_bigr => n _.
    rewrite ge0_integral_mscale // integral_dirac // indicT mul1e /= ger0_norm //.
    exact/RleP/(atom_is_valid n).2.
  Qed.

  Lemma weights_add_up : weights setT = 1%E.
  Proof.
    rewrite -[LHS]mul1e -integral_cst //.
    by apply: etrans (@integral_is_average (fun _ => 1) (fun _ => Rle_0_1)) _; rewrite Unit.2.
  Qed.

  Definition atoms : probability_space := Build_probability_space _ _ weights weights_add_up.
  Definition value (n : atoms) : Real := (atom n).1.

  Lemma Ex_is_average (f : R -> Real) : (forall n, 0 <= f (value n)) -> Ex (fun n => f (value n)) = average L f.
  Proof. by move=> Sign; rewrite /Ex integral_is_average. Qed.

  Lemma value_is_unit : unit_valued value.
  Proof. by move=> n; exact: (atom_is_valid n).1. Qed.

  Lemma value_has_mean : has_mean value (EX L).
  Proof.
    apply/has_meanP; split; first exact: (unit_integrable _ value_is_unit).
    exact: (@Ex_is_average id (fun n => (value_is_unit n).1)).
  Qed.

  Lemma Ex_is_expect m f : unit_valued f ->
    let g z : Real := f (mkseq (copies atoms m (fun _ => value) ^~ z) m) in
    borel g -> Ex g = expect (List.repeat L m) f.
  Proof.
    elim: m f => [|m IH] f Bounded g mg; first exact: (Ex_const atoms (f nil)).2.
    have [_ ->] := tonelli mg (fun z => Bounded _).
    have Inside n : Ex (fun z => g (n, z)) = expect (List.repeat L m) (fun xs => f (value n :: xs)).
      have Split z : g (n, z) = f (value n :: mkseq (copies atoms m (fun _ => value) ^~ z) m) by rewrite /g mkseq_cons.
      rewrite (funext Split); apply: (IH _ (fun xs => Bounded (_ :: xs))).
      exact: (borel_ext (measurable_fun_prod1 n mg) Split).
    rewrite (funext Inside); apply: (@Ex_is_average (fun x => expect _ (fun xs => f (x :: xs)))) => n.
    by rewrite -Inside; exact: (Ex_unit (measurable_fun_prod1 n mg) (fun z => Bounded _)).1.
  Qed.
End Atoms.

Theorem finite_law_is_a_law : finite_laws_agree.
Proof.
  move=> L m Unit; pose X (_ : nat) := @value L Unit; have mX i : borel (X i) by [].
  exists (power (atoms Unit) m), (copies _ m X); split.
  - exact: (copies_are_observations _ (@value_is_unit L Unit) (value_has_mean Unit)).
  - by move=> i B _ mB; rewrite !copy_has_the_law.
  - move=> E Borel; have mcopies i (_ : (i < m)%N) := @copy_is_borel _ m X i (mX i).
    by have [mg ->] := chance_as_mean mcopies Borel; exact: (Ex_is_expect (indicator_is_unit E)).
Qed.
