(** * The rules of expectation, for Lebesgue's integral

    These are the hypotheses of Hull.v, and Tonelli's theorem. The arithmetic in this file is MathComp's. *)
From Rigorous Require Import AllLaws.AllLawsStatements AllLaws.Exchange.
From Rigorous Require AllLaws.Hull.
Import Order.TTheory GRing.Theory Num.Def Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Definition borel d (T : measurableType d) (f : T -> Real) : Prop := measurable_fun setT f.

Section Expectation.
  Variable W : probability_space.
  Implicit Types f g : W -> Real.
  Local Notation P := (measure_on W).

  Definition is_integrable f : Prop := P.-integrable setT (EFin \o f).
  Definition Ex f : Real := fine (\int[P]_w (f w)%:E)%E.

  Lemma Pr_finite (A : set W) : measurable A -> P A = (Pr W A : Real)%:E.
  Proof.
    move=> mA; rewrite fineK // ge0_fin_numE // (@le_lt_trans _ _ (P setT)) //; last by rewrite total_mass ltey.
    by apply: le_measure; rewrite ?inE.
  Qed.

  Lemma Ex_finite f : is_integrable f -> (\int[P]_w (f w)%:E)%E = (Ex f)%:E.
  Proof. by move=> If; rewrite /Ex fineK //; exact: (integral_fune_fin_num measurableT If). Qed.

  Lemma has_meanP f mu : has_mean f mu <-> is_integrable f /\ Ex f = mu.
  Proof. by split=> -[If Mean]; split=> //; [rewrite /Ex Mean | rewrite Ex_finite // Mean]. Qed.

  Lemma integrable_borel f : is_integrable f -> borel f.
  Proof. by case=> /EFin_measurable_fun. Qed.

  Lemma Ex_const (c : Real) : is_integrable (fun _ => c) /\ Ex (fun _ => c) = c.
  Proof.
    have Const (e : \bar Real) : (\int[P]_w e)%E = e by rewrite (integral_cst P measurableT e) total_mass mule1.
    split; last by rewrite /Ex Const.
    by split; [apply/EFin_measurable_fun; exact: (measurable_fun_cst c) | rewrite /= Const ltey].
  Qed.

  Lemma Ex_linear a f g : is_integrable f -> is_integrable g ->
    is_integrable (fun w => a * f w + g w) /\ Ex (fun w => a * f w + g w) = a * Ex f + Ex g.
  Proof.
    move=> If Ig; have Iaf : is_integrable (fun w => a * f w) := integrablerM measurableT a If.
    split; first exact: (integrableD measurableT Iaf Ig).
    have := integralD_EFin measurableT Iaf Ig; have := integralM measurableT If a.
    rewrite /= (Ex_finite If) (Ex_finite Ig) => Scale Sum.
    have Both : (\int[P]_w (a * f w + g w)%:E)%E = (a%:E * (Ex f)%:E + (Ex g)%:E)%E by rewrite -Scale; exact: Sum.
    by rewrite {1}/Ex Both.
  Qed.

  Lemma Ex_not_negative f : is_integrable f -> (forall w, 0 <= f w) -> 0 <= Ex f.
  Proof. by move=> If Sign; rewrite -lee_fin -Ex_finite //; apply: integral_ge0 => w _; rewrite lee_fin. Qed.

  Lemma Ex_le f g : is_integrable f -> is_integrable g -> (forall w, f w <= g w) -> Ex f <= Ex g.
  Proof.
    move=> If Ig Below; have [Igap Gap] := Ex_linear (-1) If Ig.
    rewrite -subr_ge0 addrC -mulN1r -Gap; apply: Ex_not_negative => // w.
    by rewrite mulN1r addrC subr_ge0.
  Qed.

  Lemma Ex_indicator (A : set W) : measurable A -> Ex (\1_A) = Pr W A.
  Proof. by move=> mA; rewrite /Ex integral_indic // setIT. Qed.

  Lemma abs_integrable f : is_integrable f -> is_integrable (fun w => `|f w|).
  Proof. by move=> If; exact: (integrable_abse measurableT If). Qed.

  Lemma between_integrable f g (top : Real) : borel f -> is_integrable g ->
    (forall w, g w <= f w) -> (forall w, f w <= top) -> is_integrable f.
  Proof.
    move=> mf Ig Above Below; have [Ibound _] := Ex_linear 1 (abs_integrable Ig) (Ex_const `|top|).1.
    apply: (le_integrable measurableT _ _ Ibound); first exact/EFin_measurable_fun.
    move=> w _ /=; rewrite lee_fin mul1r [leRHS]ger0_norm ?addr_ge0 // ler_norml; apply/andP; split.
    - by rewrite ler_oppl (@le_trans _ _ `|g w|) ?ler_addl // -normrN (le_trans _ (ler_norm _)) // ler_opp2.
    - by rewrite (le_trans (Below w)) // (le_trans (ler_norm _)) // ler_addr.
  Qed.

  Lemma unit_integrable f : borel f -> unit_valued f -> is_integrable f.
  Proof.
    by move=> mf Unit; apply: (@between_integrable _ _ 1 mf (Ex_const 0).1) => w; apply/RleP; case: (Unit w).
  Qed.

  Lemma Ex_unit f : borel f -> unit_valued f -> Rle 0 (Ex f) /\ Rle (Ex f) 1.
  Proof.
    move=> mf Unit; have If := unit_integrable mf Unit; have [I1 One] := Ex_const 1.
    split; apply/RleP; [apply: Ex_not_negative | rewrite -[leRHS]One; apply: Ex_le] => // w.
    all: by apply/RleP; case: (Unit w).
  Qed.

  Lemma almost_surely_zero f : is_integrable f -> Ex (fun w => `|f w|) = 0 ->
    exists N, [/\ measurable N, P N = 0%E & forall w, ~ N w -> f w = 0].
  Proof.
    move=> If Zero; have : (\int[P]_w `|(EFin \o f) w|)%E = 0%E by rewrite /= (Ex_finite (abs_integrable If)) Zero.
    move=> /(ae_eq_integral_abs P measurableT If.1)[N [mN Null Inside]].
    by exists N; split=> // w; apply: contra_notP => Nonzero; apply: Inside => /= /(_ Logic.I) [].
  Qed.

  Lemma Ex_faithful f g : is_integrable f -> is_integrable g -> (forall w, 0 <= f w) -> Ex f = 0 ->
    (forall w, f w = 0 -> 0 < g w) -> 0 < Ex g.
  Proof.
    move=> If Ig Sign Zero Positive; have [|N [mN Null Outside]] := almost_surely_zero If.
      by rewrite -[RHS]Zero; congr Ex; apply/funext => w; rewrite ger0_norm.
    have -> : Ex g = Ex (fun w => `|g w|).
      congr fine; apply: ae_eq_integral => //; [exact: Ig.1 | exact: (abs_integrable Ig).1 |].
      by exists N; split=> // w /=; apply: contra_notP => /Outside/Positive/gtr0_norm ->.
    rewrite lt_neqAle (Ex_not_negative (abs_integrable Ig)) // andbT.
    (* Otherwise g too is almost surely 0, and two null sets cover everything. *)
    apply/eqP => /esym/(almost_surely_zero Ig)[N' [mN' Null' Outside']].
    have := null_set_setU mN mN' Null Null'; rewrite (_ : N `|` N' = setT) ?total_mass.
      by move=> [] /eqP; rewrite oner_eq0.
    apply/seteqP; split=> // w _; apply: contrapT => /not_orP[/Outside/Positive + /Outside' Vanishes].
    by rewrite Vanishes ltxx.
  Qed.

  (** Take functions below F whose means tend to the supremum. Their pointwise supremum reaches it. *)
  Lemma best_below (F : W -> Real) : (forall w, 0 <= F w) -> (forall w, F w <= 1) ->
    exists G, [/\ is_integrable G, forall w, G w <= F w &
      forall g, is_integrable g -> (forall w, g w <= F w) -> Ex g <= Ex G].
  Proof.
    move=> F0 F1; pose S := [set Ex g | g in [set g | is_integrable g /\ forall w, g w <= F w]].
    have Sup : has_sup S.
      split; first by exists (Ex (fun _ => 0)), (fun _ => 0) => //; split=> //; exact: (Ex_const 0).1.
      exists (Ex (fun _ => 1)) => _ [g [Ig Below] <-]; apply: Ex_le => //; first exact: (Ex_const 1).1.
      by move=> w; exact: le_trans (Below w) (F1 w).
    have /choice[gs Near] n : exists g, [/\ is_integrable g, forall w, g w <= F w & sup S - n.+1%:R^-1 < Ex g].
      have Small : 0 < n.+1%:R^-1 :> Real by rewrite invr_gt0 ltr0n.
      by have [_ [g [Ig Below] <-] ?] := sup_adherent Small Sup; exists g.
    pose G w := sups (gs^~ w) 0%N.
    have Bound w : ubound (sdrop (gs^~ w) 0%N) (F w) by move=> _ [n _ <-]; case: (Near n).
    have Below w : G w <= F w by apply: sup_le_ub (Bound w); exists (gs 0%N w), 0%N.
    have Above n w : gs n w <= G w by apply: sup_ub; [exists (F w); exact: Bound | exists n].
    have IG : is_integrable G.
      apply: (@between_integrable _ (gs 0%N) 1) => //; [|by case: (Near 0%N) | by move=> w; exact: le_trans (F1 w)].
      apply: measurable_fun_sups => [w _|n]; first by exists (F w) => _ [n _ <-]; case: (Near n).
      by case: (Near n) => /integrable_borel.
    exists G; split=> // g Ig gF; apply: (@le_trans _ _ (sup S)); first by apply: sup_upper_bound => //; exists g.
    rewrite leNgt; apply/negP => /ltr_add_invr[n]; rewrite -ltr_subr_addr.
    case: (Near n) => In _ Close /lt_trans/(_ Close).
    by rewrite ltNge (Ex_le In IG (Above n)).
  Qed.

  (** The inner integral of f(X) is an integral in the sense of Exchange.v, and no integrable g <= f(X) beats it. *)
  Theorem integral_exists (values : R -> Prop) (X : W -> Real) : is_integrable X -> (forall w, values (X w)) ->
    exists2 E, Exchange.integral values (Ex X) E &
      forall (f : R -> R) g, unit_valued f -> is_integrable g -> (forall w, Rle (g w) (f (X w))) -> Rle (Ex g) (E f).
  Proof.
    move=> IX Values.
    have /choice[inner Inner] (F : W -> Real) : exists G, unit_valued F -> is_integrable G /\
        (forall w, Rle (G w) (F w)) /\ forall g, is_integrable g -> (forall w, Rle (g w) (F w)) -> Rle (Ex g) (Ex G).
      have [Unit|] := pselect (unit_valued F); last by exists F.
      have [w|w|G [IG Below Best]] := @best_below F; try by apply/RleP; case: (Unit w).
      exists G => _; split=> //; split=> [w|g Ig gF]; apply/RleP; first exact: Below.
      by apply: Best => // w; exact/RleP.
    exists (fun f : R -> R => Ex (inner (fun w => f (X w)))).
    - apply: (Hull.inner_is_integral W is_integrable Ex Ex_const Ex_linear _ inner Inner) => //.
      move=> f g If Ig Sign Zero Positive; apply/RltP; apply: (Ex_faithful If Ig) => // w; first exact/RleP.
      by move=> /Positive/RltP.
    - by move=> f g Unit; apply: (Inner (fun w => f (X w)) (fun w => Unit (X w))).2.2.
  Qed.

  Lemma is_sigma_finite : sigma_finite setT P.
  Proof.
    exists (fun _ => setT); last by move=> _; rewrite total_mass ltey.
    by apply/seteqP; split=> // w _; exists 0%N.
  Qed.
End Expectation.

(** ** The product of two spaces *)

Section Product.
  Variables V W : probability_space.
  Let both := [the {measure set _ -> \bar Real} of product_measure1 (measure_on V) (is_sigma_finite W)].

  Lemma product_mass : both setT = 1%E.
  Proof. by rewrite /both /= -setMTT product_measure1E // !total_mass mule1. Qed.

  Definition product : probability_space := Build_probability_space _ _ both product_mass.

  Lemma Pr_rectangle (A : set V) (B : set W) : measurable A -> measurable B ->
    Pr product (A `*` B) = Rmult (Pr V A) (Pr W B).
  Proof. by move=> mA mB; rewrite {1}/Pr /= product_measure1E // !Pr_finite. Qed.

  Theorem tonelli (g : product -> Real) : borel g -> unit_valued g ->
    let inside v := Ex (fun w => g (v, w)) in is_integrable inside /\ Ex g = Ex inside.
  Proof.
    move=> mg Unit inside; have Section v : borel (fun w => g (v, w)) by exact: measurable_fun_prod1.
    have mG : measurable_fun setT (EFin \o g) by exact/EFin_measurable_fun.
    have Sign z : (0 <= (EFin \o g) z)%E by rewrite /= lee_fin; apply/RleP; case: (Unit z).
    have Inside : fubini_F (measure_on W) (EFin \o g) = EFin \o inside.
      by apply/funext => v; exact: (Ex_finite (unit_integrable (Section v) (fun w => Unit (v, w)))).
    split.
    - apply: unit_integrable => [|v]; last exact: (Ex_unit (Section v) (fun w => Unit (v, w))).
      apply/EFin_measurable_fun; rewrite -Inside.
      exact: (measurable_fun_fubini_tonelli_F (is_sigma_finite W) _ mG Sign).
    - by congr fine; have := @fubini_tonelli1 _ _ _ _ _ (measure_on V) _ (is_sigma_finite W) _ mG Sign; rewrite Inside.
  Qed.
End Product.
