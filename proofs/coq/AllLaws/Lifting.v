(** * Finite laws are the worst

    Independent variables may be replaced by copies on a product space (JointLaw.v). There Tonelli's theorem bounds the
    probability by nested inner integrals, which Exchange.v replaces by finite sums. *)
From Coq Require Import Lra.
From Rigorous Require Import AllLaws.AllLawsStatements Gaffke.Expectation AllLaws.Exchange AllLaws.Integrals
  AllLaws.Events AllLaws.JointLaw AllLaws.Copies.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma indicator_is_unit T (E : T -> Prop) : unit_valued (fun x => indicator (E x)).
Proof. by move=> x; case: (indicator_cases (E x)) => -[_ ->]; lra. Qed.

(** A probability is the mean of a Borel function. *)
Lemma chance_as_mean (W : probability_space) m (X : nat -> W -> Real) E :
  (forall i, (i < m)%N -> borel (X i)) -> borel_event E ->
  let g (w : W) : Real := indicator (E (mkseq (X^~ w) m)) in borel g /\ chance_of m X E = Ex g.
Proof.
  move=> mX /(_ _ _ _ _ mX) mE g; have -> : g = (\1_(happens m X E))%R.
    apply/funext => w; rewrite /g indicE.
    by case: (indicator_cases (E (mkseq (X^~ w) m))) => -[? ->]; [rewrite mem_set | rewrite memNset].
  by split; [exact: measurable_fun_indic | rewrite Ex_indicator].
Qed.

Lemma below_nested (W : probability_space) (values : R -> Prop) mu m (X : nat -> W -> Real) :
  (forall i, (i < m)%N -> (forall w, values (X i w)) /\ has_mean (X i) (mu i)) ->
  exists2 Es, List.Forall2 (Exchange.integral values) (mkseq mu m) Es &
    forall f, unit_valued f -> let g z : Real := f (mkseq (copies W m X ^~ z) m) in borel g -> Ex g <= nested Es f.
Proof.
  elim: m mu X => [|m IH] mu X Each.
    by exists nil => [|f _ /= _]; [constructor | rewrite (Ex_const W (f nil)).2; exact: Rle_refl].
  have [Es Integrals Rest] := IH (fun i => mu i.+1) (fun i => X i.+1) (fun i => Each i.+1).
  have [Values /has_meanP[IX Mean]] := Each 0%N isT; have [E Integral Best] := integral_exists IX Values.
  exists (E :: Es) => [|f Unit g mg]; first by rewrite mkseq_cons -Mean; constructor.
  have [Inside ->] := tonelli mg (fun z => Unit _).
  apply: Best Inside _ => [x|w]; first exact: (nested_unit_valued _ _ _ Integrals _ (fun xs => Unit _)).
  have Split z : g (w, z) = f (X 0%N w :: mkseq (copies W m (fun i => X i.+1) ^~ z) m) by rewrite /g mkseq_cons.
  rewrite (funext Split); apply: (Rest _ (fun xs => Unit (_ :: xs))).
  exact: (borel_ext (measurable_fun_prod1 w mg) Split).
Qed.

Theorem lifting : finite_laws_are_worst.
Proof.
  move=> W values mu m X E [Independent Each] Borel.
  have mX i : (i < m)%N -> borel (X i) by move=> /Each[_ /has_meanP[/integrable_borel]].
  have mcopies i (Hi : (i < m)%N) := @copy_is_borel W m X i (mX i Hi).
  rewrite (same_joint_law mX mcopies Independent (copies_are_independent mX)) //; last first.
    by move=> i B /mX mXi mB; rewrite copy_has_the_law.
  have [mg ->] := chance_as_mean mcopies Borel; have [Es Integrals Below] := below_nested Each.
  have [laws [Laws [Means Reached]]] := finite_laws_reach _ _ _ Integrals _ (indicator_is_unit E).
  by exists laws; split=> //; exact: Rle_trans (Below _ (indicator_is_unit E) mg) Reached.
Qed.

Lemma length_mkseq T (f : nat -> T) m : length (mkseq f m) = m.
Proof. exact: size_mkseq. Qed.

Lemma Forall_mkseq T (P : T -> Prop) m f : (forall i, (i < m)%N -> P (f i)) -> List.Forall P (mkseq f m).
Proof.
  elim: m f => [|m IH] f Each; first by constructor.
  by rewrite mkseq_cons; constructor; [exact: Each | apply: IH => i; exact: (Each i.+1)].
Qed.

Corollary lifting_observations (W : probability_space) values means m (X : nat -> W -> R) E :
  observations values means m X -> borel_event E ->
  exists laws, [/\ length laws = m, List.Forall (fun L => law_on values L /\ means (EX L)) laws &
                   chance_of m X E <= chance laws E].
Proof.
  move=> [Independent Each] Borel; pose mu i : R := Ex (X i).
  have Mean i : (i < m)%N -> has_mean (X i) (mu i) /\ means (mu i).
    by move=> /Each[_ [nu /[dup] /has_meanP[_ <-]]].
  have [|laws [Laws Means Below]] := @lifting W values mu m X E _ Borel.
    by split=> // i Hi; split; [exact: (Each i Hi).1 | exact: (Mean i Hi).1].
  exists laws; split=> //; first by rewrite -(List.map_length EX) Means length_mkseq.
  apply: (List.Forall_and Laws); apply/(List.Forall_map EX means); rewrite Means.
  by apply: Forall_mkseq => i /Mean[].
Qed.

(** So a bound for all finite laws is one for all laws. *)
Corollary bound_carries_over (W : probability_space) values means m (X : nat -> W -> R) E bound :
  observations values means m X -> borel_event E ->
  (forall laws, List.Forall (fun L => law_on values L /\ means (EX L)) laws -> chance laws E <= bound) ->
  chance_of m X E <= bound.
Proof.
  move=> Observed Borel Finite; have [laws [_ /Finite Bound Below]] := lifting_observations Observed Borel.
  exact: Rle_trans Below Bound.
Qed.
