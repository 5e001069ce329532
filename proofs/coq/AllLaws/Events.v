(** * Failure, rejection and a missed mean are Borel events *)
From Coq Require Import Lra.
From Rigorous Require Import AllLaws.AllLawsStatements AllLaws.Integrals.
From Rigorous Require Gaffke.Coverage.
Import Order.TTheory numFieldTopology.Exports numFieldNormedType.Exports.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma reciprocal_is_borel (R : realType) : measurable_fun setT ((GRing.inv : R -> R) \_ [set x : R | 0 < x])%R.
Proof.
  have Open := @open_gt R 0%R; apply/(measurable_restrict _ (open_measurable Open) measurableT) => //.
  apply: open_continuous_measurable_fun => // x; rewrite inE /= => Positive.
  by apply: inv_continuous; rewrite gt_eqF.
Qed.

Section Borel.
  Context d (T : measurableType d).
  Implicit Types (f g : T -> Real) (xs ys : T -> list R).

  (** ** Arithmetic *)

  Lemma borel_ext f g : borel f -> (forall z, f z = g z) -> borel g.
  Proof. by move=> + /funext <-. Qed.

  Lemma borel_const (c : Real) : borel (fun _ : T => c).
  Proof. exact: (measurable_fun_cst c). Qed.

  Lemma borel_add f g : borel f -> borel g -> borel (fun z => f z + g z).
  Proof. exact: (@measurable_funD _ T Real). Qed.

  Lemma borel_mul f g : borel f -> borel g -> borel (fun z => f z * g z).
  Proof. exact: (@measurable_funM _ T Real). Qed.

  Lemma borel_opp f : borel f -> borel (fun z => - f z).
  Proof. exact: (@measurable_funN _ T Real). Qed.

  Lemma borel_sub f g : borel f -> borel g -> borel (fun z => f z - g z).
  Proof. by move=> mf /borel_opp; exact: borel_add. Qed.

  Lemma borel_inv f : borel f -> exists2 g, borel g & forall z, 0 < f z -> g z = / f z.
  Proof.
    move=> mf; eexists; first exact: (measurable_fun_comp (@reciprocal_is_borel Real) mf).
    by move=> z /RltP Positive; rewrite /= patchT ?inE // RinvE // gt_eqF.
  Qed.

  Lemma measurable_ext (A B : set T) : measurable A -> (forall z, A z <-> B z) -> measurable B.
  Proof. by move=> + /predeqP <-. Qed.

  Lemma measurable_preimage f B : borel f -> borel_set B -> measurable [set z | B (f z)].
  Proof. by move=> /(_ measurableT B) + mB => /(_ mB); rewrite setTI. Qed.

  Lemma measurable_lt f g : borel f -> borel g -> measurable [set z | f z < g z].
  Proof.
    move=> mf mg; have := measurable_preimage (borel_sub mg mf) (open_measurable (@open_gt Real 0)).
    by move/measurable_ext; apply=> z /=; split=> [/RltP/Rminus_gt | /Rlt_Rminus/RltP].
  Qed.

  Lemma measurable_le f g : borel f -> borel g -> measurable [set z | f z <= g z].
  Proof. by move=> mf mg; apply: (measurable_ext (measurableC (measurable_lt mg mf))) => z; rewrite /setC /=; lra. Qed.

  Lemma borel_if c f g : borel c -> borel f -> borel g -> borel (fun z : T => if Rlt_dec 0 (c z) then f z else g z).
  Proof.
    move=> /(measurable_lt (borel_const 0)) mc mf mg.
    have Choice : borel (indic [set z | 0 < c z]) by exact: (@measurable_fun_indic _ T Real).
    apply: (borel_ext (borel_add mg (borel_mul Choice (borel_sub mf mg)))) => z; rewrite indicE.
    case: Rlt_dec => Sign /=; [rewrite mem_set // | rewrite memNset //].
    - by change (g z + 1 * (f z - g z) = f z); lra.
    - by change (g z + 0 * (f z - g z) = g z); lra.
  Qed.

  (** ** Lists of a fixed length, with Borel entries *)

  Inductive borel_list : (T -> list R) -> Prop :=
    | borel_nil : borel_list (fun _ => nil)
    | borel_cons f xs : borel f -> borel_list xs -> borel_list (fun z => f z :: xs z).

  Lemma sample_is_borel m (X : nat -> T -> Real) : (forall i, (i < m)%N -> borel (X i)) ->
    borel_list (fun z => mkseq (fun i => X i z) m).
  Proof.
    move=> mX; have : all (fun i => i < m)%N (iota 0 m) by apply/allP => i; rewrite mem_iota.
    rewrite /mkseq; elim: (iota 0 m) => [_|i rest IH /andP[/mX First /IH Rest]]; first exact: borel_nil.
    exact: (borel_cons First Rest).
  Qed.

  Lemma borel_map (h : R -> R) xs : (forall f, borel f -> borel (fun z => h (f z))) -> borel_list xs ->
    borel_list (fun z => List.map h (xs z)).
  Proof. by move=> Keeps; elim=> [|f ys /Keeps mf _ IH] /=; [exact: borel_nil | exact: (borel_cons mf IH)]. Qed.

  Lemma borel_mean xs : borel_list xs -> borel (fun z => mean (xs z)).
  Proof.
    move=> mxs; have [Sum [n Length]] : borel (fun z => Laws.total (xs z)) /\ exists n, forall z, length (xs z) = n.
      elim: mxs => [|f ys mf _ [Sum [n Length]]]; first by split; [exact: (borel_const 0) | exists 0%N].
      by split; [exact: (borel_add mf Sum) | exists n.+1 => z /=; rewrite Length].
    by apply: (borel_ext (borel_mul Sum (borel_const (/ INR n)))) => z; rewrite /mean Length.
  Qed.

  (** The recursion follows that of [race], with a case for the sign of each first entry. *)
  Lemma borel_race xs : borel_list xs -> forall ys, borel_list ys ->
    borel (fun z => race (positives (xs z)) (positives (ys z))).
  Proof.
    elim=> [|a rest ma _ Without_a] ys.
      elim=> [|b others mb _ Without_b]; first exact: (borel_const 1).
      by apply: (borel_ext (borel_if mb (borel_const 0) Without_b)) => z; rewrite /positives /=; case: Rlt_dec.
    elim=> [|b others mb mothers Without_b].
      by apply: (borel_ext (borel_const 1)) => z; case: (positives (_ :: _)).
    have [g mg Inverse] := borel_inv (borel_add ma mb); have {}Without_a := Without_a _ (borel_cons mb mothers).
    have Both := borel_mul (borel_add (borel_mul ma Without_b) (borel_mul mb Without_a)) mg.
    apply: (borel_ext (borel_if ma (borel_if mb Both Without_b) Without_a)) => z.
    rewrite /positives /=; case: (Rlt_dec _ (a z)) => Ha //; case: (Rlt_dec _ (b z)) => Hb //=.
    by rewrite Inverse //; exact: Rplus_lt_0_compat.
  Qed.

  Lemma borel_statistic top mu xs : borel_list xs -> borel (fun z => statistic top (xs z) mu).
  Proof.
    move=> /(borel_cons (borel_const top)) /(@borel_map (Rminus^~ mu) _ (fun f mf => borel_sub mf (borel_const mu))).
    by move=> Shifted; exact: (borel_race Shifted (borel_map borel_opp Shifted)).
  Qed.

  (** The limit is below mu exactly when the statistic rejects some mu - 1/n. *)
  Lemma measurable_upper_miss top t mu xs : borel_list xs -> mu <= top -> t < 1 ->
    measurable [set z | gaffke_upper top t (xs z) < mu].
  Proof.
    move=> mxs Hmu Ht; pose nu n := mu - / INR n.+1.
    have Below n : nu n < mu by have := Rinv_0_lt_compat _ (lt_0_INR _ (PeanoNat.Nat.lt_0_succ n)); rewrite /nu; lra.
    have Crossing z n := (Coverage.upper_limit_crossing top t (xs z) (nu n) Ht (Rlt_le_trans _ _ _ (Below n) Hmu)).1.
    have Rejected n := measurable_le (borel_statistic top (nu n) mxs) (borel_const t).
    apply: (measurable_ext (bigcupT_measurable _ Rejected)) => z; split.
    - by move=> [n _ /Crossing Limit]; exact: Rle_lt_trans (Below n).
    - move=> /Rlt_Rminus/archimed_cor1[[|n] [Close /ssrnat.ltP Positive]] //.
      by exists n => //; apply/Crossing; rewrite /nu; lra.
  Qed.

  Lemma measurable_lower_miss bottom t mu xs : borel_list xs -> bottom <= mu -> t < 1 ->
    measurable [set z | mu < gaffke_lower bottom t (xs z)].
  Proof.
    move=> /(borel_map borel_opp) Mirror /Ropp_le_contravar Hmu Ht.
    by apply: (measurable_ext (measurable_upper_miss Mirror Hmu Ht)) => z; rewrite /gaffke_lower /=; lra.
  Qed.

  Lemma measurable_failure s t eps mu xs : borel_list xs -> measurable [set z | misses s t eps mu (xs z)].
  Proof.
    move=> /borel_mean/(borel_sub (borel_const mu)) Error; have Gap : borel (fun z => gap s (mu - mean (xs z))).
      case: s => //=; apply: (borel_ext (borel_if Error Error (borel_opp Error))) => z; rewrite /Rabs.
      by case: Rlt_dec => ? /=; case: Rcase_abs => ? /=; lra.
    case: t; rewrite /misses /=.
    - by apply: (measurable_ext (measurable_lt (borel_const eps) Gap)) => z /=; case: Rlt_dec.
    - by apply: (measurable_ext (measurable_le (borel_const eps) Gap)) => z /=; case: Rle_dec.
  Qed.
End Borel.

(** ** The events *)

Lemma failure_is_borel s t eps mu : borel_event (misses s t eps mu).
Proof. by move=> d T m X /sample_is_borel; exact: measurable_failure. Qed.

Lemma rejection_is_borel top mu t : borel_event (fun xs => statistic top xs mu <= t).
Proof. by move=> d T m X /sample_is_borel/(borel_statistic top mu)/measurable_le; apply; exact: borel_const. Qed.

Lemma upper_miss_is_borel top mu t : mu <= top -> t < 1 -> borel_event (fun xs => gaffke_upper top t xs < mu).
Proof. by move=> Hmu Ht d T m X /sample_is_borel mX; exact: (measurable_upper_miss mX). Qed.

Lemma lower_miss_is_borel bottom mu t : bottom <= mu -> t < 1 -> borel_event (fun xs => mu < gaffke_lower bottom t xs).
Proof. by move=> Hmu Ht d T m X /sample_is_borel mX; exact: (measurable_lower_miss mX). Qed.

Lemma miss_is_borel bottom top mu t : bottom <= mu <= top -> t < 1 ->
  borel_event (fun xs => ~ gaffke_lower bottom t xs <= mu <= gaffke_upper top t xs).
Proof.
  move=> [Low High] Ht d T m X mX.
  have := measurableU _ _ (upper_miss_is_borel High Ht mX) (lower_miss_is_borel Low Ht mX).
  by move/measurable_ext; apply=> z; rewrite /happens /setU /=; lra.
Qed.

Theorem borel_events : events_are_borel.
Proof.
  exact: conj failure_is_borel (conj rejection_is_borel (conj upper_miss_is_borel
    (conj lower_miss_is_borel miss_is_borel))).
Qed.
