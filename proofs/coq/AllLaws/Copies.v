(** * Independent copies, on a power of one probability space *)
From Rigorous Require Import AllLaws.AllLawsStatements AllLaws.Exchange AllLaws.Integrals AllLaws.Events
  AllLaws.JointLaw.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma mkseq_cons T (f : nat -> T) m : mkseq f m.+1 = f 0%N :: mkseq (fun i => f i.+1) m.
Proof. by rewrite /mkseq /= -[1%N]addn0 iotaDl -map_comp. Qed.

Section Power.
  Variable W : probability_space.

  (** An outcome of [power m] holds m independent outcomes of W, and a last one that is not used. *)
  Fixpoint power m : probability_space := if m is n.+1 then product W (power n) else W.

  Fixpoint draw m (i : nat) : power m -> W :=
    if m is n.+1 return power m -> W then fun z => if i is j.+1 then @draw n j z.2 else z.1 else id.

  (** X_i, read on the i-th of these outcomes. *)
  Definition copies m (X : nat -> W -> Real) (i : nat) (z : power m) : Real := X i (@draw m i z).
  Arguments copies : clear implicits.

  Lemma draw_is_measurable m i : measurable_fun setT (@draw m i).
  Proof.
    elim: m i => [|m IH] i; first exact: measurable_fun_id.
    have [First Rest] := (prod_measurable_funP (@id (W * power m))).1 (@measurable_fun_id _ _ setT).
    by case: i => [|i]; [exact: First | exact: (measurable_fun_comp (IH i) Rest)].
  Qed.

  Lemma copy_is_borel m X i : borel (X i) -> borel (copies m X i).
  Proof. by move=> mX; exact: (measurable_fun_comp mX (@draw_is_measurable m i)). Qed.

  Lemma Pr_everything (V : probability_space) : Pr V setT = 1.
  Proof. by rewrite /Pr total_mass. Qed.

  Lemma Pr_draw m i (A : set W) : measurable A -> Pr (power m) (@draw m i @^-1` A) = Pr W A.
  Proof.
    move=> mA; elim: m i => [|m IH] [|i] //.
    - rewrite -[RHS]Rmult_1_r -(Pr_everything (power m)) -Pr_rectangle //.
      by congr Pr; apply/seteqP; split=> z // [].
    - rewrite -(IH i) -[RHS]Rmult_1_l -(Pr_everything W) -Pr_rectangle //.
        by congr Pr; apply/seteqP; split=> z // [].
      by rewrite -[_ @^-1` _]setTI; exact: draw_is_measurable.
  Qed.

  Lemma copy_has_the_law m X i B : borel (X i) -> borel_set B ->
    Pr (power m) [set z | B (copies m X i z)] = Pr W [set w | B (X i w)].
  Proof. by move=> mX mB; exact: (Pr_draw m i (measurable_preimage mX mB)). Qed.

  Lemma Pr_box m X B : (forall i, (i < m)%N -> borel (X i)) -> (forall i, borel_set (B i)) ->
    Pr (power m) [set z | box m B (copies m X ^~ z)] = \big[Rmult/1]_(i < m) Pr W [set w | B i (X i w)].
  Proof.
    elim: m X B => [|m IH] X B mX mB.
      by rewrite big_ord0 -(Pr_everything W); congr Pr; apply/seteqP; split.
    have Rest i : (i < m)%N -> borel (X i.+1) by exact: (mX i.+1).
    rewrite big_ord_recl -(IH (fun i => X i.+1) (fun i => B i.+1)) // -Pr_rectangle.
    - congr Pr; apply/seteqP; split=> z; last by move=> [First Others] [|i] //; exact: Others.
      by move=> In; split=> [|i]; [exact: (In 0%N) | exact: (In i.+1)].
    - exact: (measurable_preimage (mX 0%N isT)).
    - by apply: box_is_measurable => // i /Rest; exact: (@copy_is_borel m (fun i => X i.+1)).
  Qed.

  Theorem copies_are_independent m X : (forall i, (i < m)%N -> borel (X i)) -> independent m (copies m X).
  Proof.
    move=> mX B mB; apply: etrans (Pr_box mX mB) _.
    by apply: eq_bigr => i _; rewrite copy_has_the_law //; exact: mX.
  Qed.

  (** The integral of a function of one outcome is the same on the power. *)
  Lemma integral_draw m i (f : W -> \bar Real) : measurable_fun setT f -> (forall w, 0 <= f w)%E ->
    (\int[measure_on (power m)]_z f (@draw m i z) = \int[measure_on W]_w f w)%E.
  Proof.
    move=> mf Sign; rewrite -(integral_pushforward (@draw_is_measurable m i)) //.
    apply: eq_measure_integral => A mA _; rewrite /= /pushforward !Pr_finite ?Pr_draw //.
    by rewrite -[_ @^-1` _]setTI; exact: draw_is_measurable.
  Qed.

  Lemma copy_has_the_mean m X i mu : has_mean (X i) mu -> has_mean (copies m X i) mu.
  Proof.
    move=> [[mX Finite] Mean]; split; first split.
    - exact: (measurable_fun_comp mX (@draw_is_measurable m i)).
    - by rewrite (@integral_draw m i (abse \o (EFin \o X i))) //; [exact: measurable_fun_comp mX | move=> w /=].
    - rewrite -Mean integralE [RHS]integralE; congr (_ - _)%E.
      + exact: (integral_draw m i (emeasurable_fun_funepos mX) (funepos_ge0 _)).
      + exact: (integral_draw m i (emeasurable_fun_funeneg mX) (funeneg_ge0 _)).
  Qed.

  Theorem copies_are_observations (Y : W -> Real) (values : R -> Prop) mu m :
    (forall w, values (Y w)) -> has_mean Y mu -> observations values (fun x => x = mu) m (copies m (fun _ => Y)).
  Proof.
    move=> Values Mean; have /has_meanP[/integrable_borel mY _] := Mean.
    split=> [|i _]; first exact: copies_are_independent.
    by split=> [z|]; [exact: Values | exists mu => //; exact: copy_has_the_mean].
  Qed.
End Power.
Arguments copies : clear implicits.

Theorem bounded_has_mean : bounded_variables_have_means.
Proof.
  move=> W X bottom top mX Range; exists (Ex X); apply/has_meanP; split=> //.
  apply: (@between_integrable _ _ _ top mX (Ex_const W bottom).1) => w; apply/RleP; by case: (Range w).
Qed.

Theorem every_law_has_copies : copies_exist.
Proof.
  move=> V Y values mu m Values Mean; have /has_meanP[/integrable_borel mY _] := Mean.
  exists (power V m), (copies V m (fun _ => Y)); split; first exact: copies_are_observations.
  by move=> i B _; exact: copy_has_the_law.
Qed.
