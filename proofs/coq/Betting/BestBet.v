(** * The best-bet lemma

    On an event that lower values favour, a greater bet has no greater expected wealth. "No bet so far has won" is such
    an event. So pass through the bets in ascending order, and pay for each win out of the wealth at that bet. A finite
    law has finitely many outcomes, so finitely many bets are enough. *)
From Coq Require Import Reals List Lra Psatz Classical.
From Coquelicot Require Import Hierarchy.
From Rigorous Require Import Laws Gaffke.GaffkeStatements Gaffke.Expectation Betting.BettingStatements.
Import ListNotations.
Open Scope R_scope.

Notation playable := (fun z : R => -1 <= z).

(** Each entry of the first list is at least -1, and at most its partner in the second. *)
Notation below := (Forall2 (fun y z : R => -1 <= y <= z)).

Lemma below_itself zs : Forall playable zs -> below zs zs.
Proof. induction 1; constructor; [lra | easy]. Qed.

Lemma wealth_rises bet ys zs : 0 <= bet <= 1 -> below ys zs -> 0 <= wealth bet ys <= wealth bet zs.
Proof.
  intros Hbet. induction 1 as [|y z ys zs Hy _ IH]; simpl; [lra|].
  assert (0 <= 1 + bet * y <= 1 + bet * z) by nra. nra.
Qed.

Lemma wealth_not_negative bet zs : 0 <= bet <= 1 -> Forall playable zs -> 0 <= wealth bet zs.
Proof. intros Hbet Hzs. now apply (wealth_rises bet zs zs), below_itself. Qed.

Lemma wealth_without_a_bet zs : wealth 0 zs = 1.
Proof. induction zs as [|z zs IH]; simpl; [|rewrite IH]; ring. Qed.

Lemma average_scale L c f : average L (fun x => c * f x) = c * average L f.
Proof. induction L as [|atom L IH]; simpl; [|rewrite IH]; ring. Qed.

Lemma expect_scale laws c f : expect laws (fun xs => c * f xs) = c * expect laws f.
Proof. rewrite (expect_ext _ _ (fun xs => c * f xs + 0 * f xs)), expect_linear by (intros; ring). ring. Qed.

(** ** One variable *)

Section OneLaw.
  Variables (L : law) (G : R -> R).
  Hypothesis HL : law_on playable L.
  Hypothesis G_falls : forall y z, -1 <= y <= z -> 0 <= G z <= G y.

  (** Chebyshev's association inequality. *)
  Lemma association : average L (fun z => z * G z) <= EX L * average L G.
  Proof.
    set (m := EX L). assert (Hm : -1 <= m) by (rewrite <- (average_const _ L (-1) HL); now apply (average_le playable)).
    enough (Bound : average L (fun z => 1 * (z * G z) + - m * G z) <= average L (fun z => - m * G m + G m * z)).
    { rewrite average_linear, (average_line _ _ _ _ HL) in Bound. fold m in Bound. lra. }
    apply (average_le playable); [easy|]. intros z Hz.
    destruct (Rle_dec z m); [pose proof (G_falls z m ltac:(lra)) | pose proof (G_falls m z ltac:(lra))]; nra.
  Qed.

  Lemma raise_one_bet a b : 0 <= a <= b -> b <= 1 ->
    average L (fun z => (1 + b * z) * G z) <= exp ((b - a) * EX L) * average L (fun z => (1 + a * z) * G z).
  Proof.
    intros Ha Hb.
    assert (Sign : forall c, 0 <= c <= 1 -> 0 <= average L (fun z => (1 + c * z) * G z)).
    { intros c Hc. rewrite <- (average_const _ L 0 HL). apply (average_le playable); [easy|]. intros z Hz.
      apply Rmult_le_pos; [nra | apply (G_falls z z); lra]. }
    assert (Line : forall c,
      average L (fun z => (1 + c * z) * G z) = 1 * average L G + c * average L (fun z => z * G z)).
    { intros c. rewrite <- average_linear. apply average_ext. intros; ring. }
    pose proof (Sign 0 ltac:(lra)) as At0. pose proof (Sign a ltac:(lra)) as AtA. pose proof association as Slope.
    pose proof (exp_ineq1_le ((b - a) * EX L)). rewrite !Line in *.
    set (e := average L G) in *. set (q := average L (fun z => z * G z)) in *. set (m := EX L) in *.
    assert (q <= m * (1 * e + a * q)); [|nra].
    destruct (Rle_dec 0 m), (Rle_dec 0 q); try nra; assert (0 <= m * q) by nra; nra.
  Qed.
End OneLaw.

(** ** A greater bet, on an event that lower values favour *)

Definition falls (g : list R -> R) : Prop := forall ys zs, below ys zs -> 0 <= g zs <= g ys.

Lemma expected_wealth_not_negative laws g bet : Forall (law_on playable) laws -> falls g -> 0 <= bet <= 1 ->
  0 <= expect laws (fun zs => g zs * wealth bet zs).
Proof.
  intros Hlaws Hg Hbet. rewrite <- (expect_const _ laws 0 Hlaws). apply (expect_le playable); [easy|]. intros zs _ Hzs.
  apply Rmult_le_pos; [now apply (Hg zs zs), below_itself | now apply wealth_not_negative].
Qed.

Lemma falls_in_the_rest g z : falls g -> -1 <= z -> falls (fun zs => g (z :: zs)).
Proof. intros Hg Hz ys zs Below. apply Hg. constructor; [lra | easy]. Qed.

Lemma raise_the_bet a b laws : 0 <= a <= b -> b <= 1 -> Forall (law_on playable) laws -> forall g, falls g ->
  expect laws (fun zs => g zs * wealth b zs)
  <= exp ((b - a) * total (map EX laws)) * expect laws (fun zs => g zs * wealth a zs).
Proof.
  intros Ha Hb. induction 1 as [|L laws HL Hlaws IH]; intros g Hg; [simpl; rewrite Rmult_0_r, exp_0; lra|].
  set (G bet z := expect laws (fun zs => g (z :: zs) * wealth bet zs)).
  assert (First : forall bet,
    expect (L :: laws) (fun zs => g zs * wealth bet zs) = average L (fun z => (1 + bet * z) * G bet z)).
  { intros bet. apply average_ext. intros z. unfold G. rewrite <- expect_scale. apply expect_ext. intros; simpl; ring. }
  rewrite !First. simpl total. rewrite Rmult_plus_distr_l, exp_plus, (Rmult_comm (exp _) (exp _)), Rmult_assoc.
  set (growth := exp ((b - a) * total (map EX laws))) in *.
  apply Rle_trans with (growth * average L (fun z => (1 + b * z) * G a z)).
  - rewrite <- average_scale. apply (average_le playable); [easy|]. intros z Hz.
    assert (G b z <= growth * G a z) by now apply (IH (fun zs => g (z :: zs))), falls_in_the_rest.
    assert (0 <= 1 + b * z) by nra. nra.
  - apply Rmult_le_compat_l; [left; apply exp_pos|]. apply raise_one_bet; try easy. intros y z Hy. split.
    + apply (expected_wealth_not_negative laws (fun zs => g (z :: zs))); [easy | | lra].
      apply falls_in_the_rest; [easy | lra].
    + apply (expect_le playable); [easy|]. intros zs _ Hzs.
      apply Rmult_le_compat_r; [apply wealth_not_negative; [lra | easy]|].
      apply Hg. constructor; auto using below_itself.
Qed.

(** ** Finitely many bets *)

(** The bets ascend from a, and do not pass 1. *)
Fixpoint ascending (a : R) (bets : list R) : Prop :=
  match bets with [] => True | b :: rest => a <= b <= 1 /\ ascending b rest end.

Lemma insert_bet b bets : forall a, a <= b <= 1 -> ascending a bets ->
  exists more, ascending a more /\ forall c, In c more <-> In c (b :: bets).
Proof.
  induction bets as [|c bets IH]; intros a Hb Sorted; [now exists [b]|]. destruct Sorted as [Hc Sorted].
  destruct (Rle_dec b c); [exists (b :: c :: bets); simpl; intuition|].
  destruct (IH c ltac:(lra) Sorted) as (more & ? & Same). exists (c :: more). split; [easy|].
  intros d. simpl in *. rewrite Same. tauto.
Qed.

Lemma sort_bets bets : exists sorted, ascending 0 sorted /\ forall b, In b bets -> 0 <= b <= 1 -> In b sorted.
Proof.
  induction bets as [|b bets (sorted & Sorted & All)]; [now exists []|].
  destruct (classic (0 <= b <= 1)) as [Hb | Hb].
  - destruct (insert_bet b sorted 0 Hb Sorted) as (more & ? & Same). exists more. split; [easy|].
    intros c. rewrite Same. simpl. intros [? | ?]; auto.
  - exists sorted. split; [easy|]. intros c [<- | ?]; [tauto | auto].
Qed.

Section Game.
  Variables (t : R) (laws : list law).
  Hypotheses (Ht : 0 < t) (Hlaws : Forall (law_on playable) laws) (Means : total (map EX laws) <= 0).

  Lemma greater_bet_is_no_better a b g : 0 <= a <= b -> b <= 1 -> falls g ->
    expect laws (fun zs => g zs * wealth b zs) <= expect laws (fun zs => g zs * wealth a zs).
  Proof.
    intros Ha Hb Hg. pose proof (raise_the_bet a b laws Ha Hb Hlaws g Hg).
    pose proof (expected_wealth_not_negative laws g a Hlaws Hg ltac:(lra)).
    assert (exp ((b - a) * total (map EX laws)) <= 1); [|nra].
    assert ((b - a) * total (map EX laws) <= 0) as [Less | ->] by nra; rewrite <- exp_0; [|lra].
    left. now apply exp_increasing.
  Qed.

  Lemma wins_are_paid_for bets : forall a g, 0 <= a <= 1 -> ascending a bets -> falls g ->
    expect laws (fun zs => g zs * indicator (Exists (fun b => 1 / t <= wealth b zs) bets))
    <= t * expect laws (fun zs => g zs * wealth a zs).
  Proof.
    induction bets as [|b bets IH]; intros a g Ha Sorted Hg.
    - rewrite (expect_ext _ _ (fun _ => 0)), (expect_const playable); [|easy|].
      + pose proof (expected_wealth_not_negative laws g a Hlaws Hg Ha). nra.
      + intros zs _. indicators; [easy | ring].
    - destruct Sorted as [Hb Sorted]. set (waiting zs := g zs * indicator (wealth b zs < 1 / t)).
      assert (Falls : falls waiting).
      { intros ys zs Below. pose proof (Hg ys zs Below). pose proof (wealth_rises b ys zs ltac:(lra) Below).
        unfold waiting. indicators; lra. }
      specialize (IH b waiting ltac:(lra) Sorted Falls).
      pose proof (greater_bet_is_no_better a b g ltac:(lra) ltac:(lra) Hg).
      enough (Step : expect laws (fun zs =>
          1 * (g zs * indicator (Exists (fun b => 1 / t <= wealth b zs) (b :: bets))) + t * (waiting zs * wealth b zs))
        <= expect laws (fun zs =>
          1 * (waiting zs * indicator (Exists (fun b => 1 / t <= wealth b zs) bets)) + t * (g zs * wealth b zs))).
      { rewrite !expect_linear in Step. nra. }
      apply (expect_le playable); [easy|]. intros zs _ Hzs. destruct (Hg zs zs (below_itself zs Hzs)) as [Sign _].
      pose proof (Exists_cons (fun b => 1 / t <= wealth b zs) b bets) as Either. simpl in Either.
      assert (Paid : 1 / t <= wealth b zs -> 1 <= t * wealth b zs) by (assert (t * (1 / t) = 1) by (field; lra); nra).
      unfold waiting. destruct (Rle_lt_dec (1 / t) (wealth b zs)) as [Won | Lost].
      + specialize (Paid Won). indicators; nra.
      + apply Rlt_not_le in Lost as NotWon. indicators; lra || tauto.
  Qed.

  Lemma finitely_many_bets bets :
    chance laws (fun zs => exists bet, In bet bets /\ 0 <= bet <= 1 /\ 1 / t <= wealth bet zs) <= t.
  Proof.
    destruct (sort_bets bets) as (sorted & Sorted & All).
    assert (Falls : falls (fun _ => 1)) by (intros ? ? ?; lra).
    pose proof (wins_are_paid_for sorted 0 _ ltac:(lra) Sorted Falls) as Paid. cbv beta in Paid.
    rewrite !expect_scale, (expect_ext _ _ _ (fun zs _ => wealth_without_a_bet zs)), (expect_const _ _ 1 Hlaws) in Paid.
    apply Rle_trans with (chance laws (fun zs => Exists (fun b => 1 / t <= wealth b zs) sorted)); [|unfold chance; lra].
    apply (chance_le playable); [easy|]. intros zs _ _ (bet & ? & ? & ?). apply Exists_exists. eauto.
  Qed.
End Game.

(** ** Every bet *)

(** What holds from some point on for each outcome does so for all of them at once. *)
Lemma chance_in_the_limit {T} (eventually : (T -> Prop) -> Prop) {is_filter : Filter eventually} laws :
  forall (E : list R -> Prop) (F : T -> list R -> Prop),
  (forall xs, eventually (fun s => E xs <-> F s xs)) -> eventually (fun s => chance laws E = chance laws (F s)).
Proof.
  unfold chance. induction laws as [|L laws IH]; intros E F Same; simpl.
  - generalize (Same []). apply filter_imp. intros s Iff. indicators; tauto.
  - induction L as [|[x w] L IHL]; simpl; [now apply filter_forall|].
    generalize (filter_and _ _ IHL (IH _ _ (fun xs => Same (x :: xs)))). apply filter_imp. now intros s [-> ->].
Qed.

Definition with_enough_bets (P : list R -> Prop) : Prop := exists bets, forall more, incl bets more -> P more.

Lemma with_enough_bets_is_filter : Filter with_enough_bets.
Proof.
  constructor.
  - now exists [].
  - intros P Q [A HA] [B HB]. exists (A ++ B). intros more [? ?]%incl_app_inv. auto.
  - intros P Q Implies [A HA]. exists A. auto.
Qed.

Theorem best_bet : best_bet_lemma.
Proof.
  intros t laws Ht Hlaws Means. set (wins bet zs := 0 <= bet <= 1 /\ 1 / t <= wealth bet zs).
  destruct (@chance_in_the_limit _ _ with_enough_bets_is_filter laws (fun zs => exists bet, wins bet zs)
    (fun bets zs => exists bet, In bet bets /\ wins bet zs)) as [bets Same].
  - intros zs. destruct (classic (exists bet, wins bet zs)) as [[bet Wins] | None]; [exists [bet] | exists []].
    + intros more Has. split; intros _; exists bet; auto using in_eq.
    + intros more _. split; [easy | intros (bet & _ & Wins); eauto].
  - unfold wins in Same. rewrite (Same bets (incl_refl _)). now apply finitely_many_bets.
Qed.
