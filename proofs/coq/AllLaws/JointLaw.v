(** * Independent variables are determined by their laws

    Two samples that give each box B_0 x ... x B_(m-1) the same probability do so for each Borel event. This is the
    uniqueness of a measure on sequences, given its values on a generating class that is closed under intersection. *)
From Rigorous Require Import AllLaws.AllLawsStatements AllLaws.Integrals AllLaws.Events.
Set Implicit Arguments.
Unset Strict Implicit.

Section Boxes.
  Variable m : nat.

  Definition box (B : nat -> set R) : set (nat -> Real) := [set x | forall i, (i < m)%N -> B i (x i)].
  Definition boxes : set (set (nat -> Real)) := [set box B | B in [set B | forall i, borel_set (B i)]].
  Let sequences := [the measurableType _ of salgebraType boxes].

  Lemma box_is_measurable d (T : measurableType d) (X : nat -> T -> Real) B :
    (forall i, (i < m)%N -> borel (X i)) -> (forall i, borel_set (B i)) -> measurable [set z | box B (X^~ z)].
  Proof.
    move=> mX mB; apply: (@bigcap_measurable _ _ (fun i => [set z | B i (X i z)]) (fun i => i < m)%N) => i /mX mXi.
    exact: measurable_preimage.
  Qed.

  Lemma boxes_meet : setI_closed boxes.
  Proof.
    move=> _ _ [A mA <-] [B mB <-]; exists (fun i => A i `&` B i).
      by move=> i; exact: (measurableI _ _ (mA i) (mB i)).
    by apply/seteqP; split=> x; [move=> In; split=> i /In[] | move=> [InA InB] i ?; split; auto].
  Qed.

  Lemma everything_is_a_box : boxes setT.
  Proof. by exists (fun _ => setT); [move=> _; exact: measurableT | apply/seteqP; split]. Qed.

  Lemma entry_is_borel i : (i < m)%N -> borel (fun x : sequences => x i).
  Proof.
    move=> Hi _ B mB; rewrite setTI; apply: sub_sigma_algebra.
    exists (fun j => if j == i then B else setT); first by move=> j; case: ifP => // _; exact: measurableT.
    apply/seteqP; split=> x; first by move/(_ i Hi); rewrite eqxx.
    by move=> In j _; case: eqP => // ->.
  Qed.

  Lemma sequence_is_measurable d (T : measurableType d) (X : nat -> T -> Real) :
    (forall i, (i < m)%N -> borel (X i)) -> measurable_fun setT (fun z => X^~ z : sequences).
  Proof.
    move=> mX; apply: (@measurability _ _ _ sequences _ _ boxes) => // _ [_ [B mB <-] <-].
    by rewrite setTI; exact: box_is_measurable.
  Qed.

  Theorem same_joint_law (V W : probability_space) (X : nat -> V -> Real) (Y : nat -> W -> Real) E :
    (forall i, (i < m)%N -> borel (X i)) -> (forall i, (i < m)%N -> borel (Y i)) ->
    independent m X -> independent m Y ->
    (forall i B, (i < m)%N -> borel_set B -> Pr V [set v | B (X i v)] = Pr W [set w | B (Y i w)]) ->
    borel_event E -> chance_of m X E = chance_of m Y E.
  Proof.
    move=> mX mY IndX IndY Same /(_ _ sequences m (fun i x => x i) entry_is_borel) mE; congr fine.
    pose of_X := [the measure _ _ of pushforward (measure_on V) (sequence_is_measurable mX)].
    pose of_Y := [the measure _ _ of pushforward (measure_on W) (sequence_is_measurable mY)].
    apply: (@measure_unique _ _ sequences boxes (fun _ => setT) erefl boxes_meet _ _ of_X of_Y _ _ _ mE).
    - by move=> _; exact: everything_is_a_box.
    - by apply/seteqP; split=> // x _; exists 0%N.
    - move=> _ [B mB <-]; rewrite /= /pushforward !Pr_finite; try exact: box_is_measurable.
      congr EFin; apply: etrans (IndX B mB) (etrans _ (esym (IndY B mB))).
      by apply: eq_bigr => i _; exact: Same.
    - by move=> _; rewrite /= /pushforward preimage_setT total_mass ltey.
  Qed.
End Boxes.
