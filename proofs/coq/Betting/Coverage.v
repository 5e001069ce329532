(** * The best bet's limits cover the weighted mean

    A bet that shows a limit past the true value also wins at the true value, where the lemma applies. *)
From Coq Require Import Reals List Permutation Lra Psatz Classical.
From Coquelicot Require Import Hierarchy.
From Rigorous Require Import Laws Gaffke.GaffkeStatements Gaffke.Expectation Gaffke.ListSums.
From Rigorous Require Import Betting.BettingStatements Betting.BestBet.
Import ListNotations.
Open Scope R_scope.

Lemma weights_of_rows {T} (weights : list R) : forall xs : list T,
  length weights = length xs -> map fst (combine weights xs) = weights.
Proof. induction weights; intros [|x xs] [=]; simpl; f_equal; auto. Qed.

(** Each variable is changed by a function of its own weight. *)
Lemma expect_of_rows (change : row -> R) weights : forall laws f, length weights = length laws ->
  expect laws (fun xs => f (map change (combine weights xs)))
  = expect (map (fun '(c, L) => image (fun x => change (c, x)) L) (combine weights laws)) f.
Proof.
  induction weights as [|c weights IH]; intros [|L laws] f [= ]; simpl; [easy|].
  rewrite average_image. apply average_ext. intros x. now apply (IH laws (fun zs => f (change (c, x) :: zs))).
Qed.

Section OneSide.
  (** Both sides at once: the slope is 1 for the lower limit, and -1 for the upper one. *)
  Variables (offset slope h t : R).
  Hypotheses (Hh : 0 < h) (Ht : 0 < t).

  Let depth x := offset + slope * x.
  Let inside x := 0 <= depth x.
  Let kept weights := total (map (fun c => Rmin c h) weights).
  Let gain scale (row : row) := Rmin (fst row) h / h * (depth (snd row) * scale - 1).
  Let gain_laws scale weights laws := map (fun '(c, L) => image (fun x => gain scale (c, x)) L) (combine weights laws).

  (** The sum of c E depth(X). *)
  Let true_depth weights laws := sum (fun row => fst row * depth (snd row)) (combine weights (map EX laws)).

  Lemma capped_weight c : 0 < c -> 0 < Rmin c h <= c /\ 0 < Rmin c h / h <= 1.
  Proof.
    intros Hc. assert (Rmin c h / h * h = Rmin c h) by (field; lra). unfold Rmin in *. destruct Rle_dec; nra.
  Qed.

  Lemma kept_not_negative weights : Forall (Rlt 0) weights -> 0 <= kept weights.
  Proof. unfold kept. induction 1 as [|c ? Hc]; simpl; [|pose proof (capped_weight c Hc)]; lra. Qed.

  Lemma mean_is_inside L : law_on inside L -> inside (EX L).
  Proof.
    intros HL. unfold inside, depth. rewrite <- (average_line _ _ _ _ HL), <- (average_const _ L 0 HL).
    now apply (average_le inside).
  Qed.

  Lemma true_depth_not_negative weights : Forall (Rlt 0) weights -> forall laws, Forall (law_on inside) laws ->
    0 <= true_depth weights laws.
  Proof.
    unfold true_depth. induction 1 as [|c weights Hc _ IH]; intros ? [|L laws HL Hlaws]; simpl; try lra.
    apply mean_is_inside in HL. specialize (IH laws Hlaws). unfold inside in HL. nra.
  Qed.

  Lemma gain_rises less more c x : 0 <= less <= more -> 0 < c -> inside x -> -1 <= gain less (c, x) <= gain more (c, x).
  Proof.
    unfold gain, inside. simpl. intros Scales [_ Stake]%capped_weight Hx.
    assert (0 <= depth x * less <= depth x * more) by nra. nra.
  Qed.

  Lemma gains_rise less more weights : 0 <= less <= more -> Forall (Rlt 0) weights -> forall xs, Forall inside xs ->
    below (map (gain less) (combine weights xs)) (map (gain more) (combine weights xs)).
  Proof. intros Scales. induction 1; intros ? []; simpl; constructor; auto using gain_rises. Qed.

  Lemma gains_are_fair scale weights : 0 <= scale -> Forall (Rlt 0) weights ->
    forall laws, Forall (law_on inside) laws -> length weights = length laws ->
    Forall (law_on playable) (gain_laws scale weights laws) /\
    h * total (map EX (gain_laws scale weights laws)) <= scale * true_depth weights laws - kept weights.
  Proof.
    intros Hscale. unfold gain_laws, true_depth, kept.
    induction 1 as [|c weights Hc _ IH]; intros ? [|L laws HL Hlaws] [= ]; simpl; [split; [easy | lra]|].
    destruct (IH laws) as [Playable Means]; try easy. split.
    - constructor; [|easy]. apply (law_on_image inside); [|easy].
      intros x Hx. apply (gain_rises scale scale); lra || easy.
    - assert (Mean : h * EX (image (fun x => gain scale (c, x)) L) = Rmin c h * (depth (EX L) * scale - 1)).
      { unfold EX at 1. rewrite average_image.
        rewrite (average_ext _ _ (fun x => Rmin c h / h * (offset * scale - 1) + Rmin c h / h * slope * scale * x)).
        - rewrite (average_line _ _ _ _ HL). unfold depth. field. lra.
        - intros x. unfold gain, depth. simpl. ring. }
      pose proof (capped_weight c Hc). pose proof (Rmult_le_pos _ _ (mean_is_inside L HL) Hscale). nra.
  Qed.

  Variables (weights : list R) (laws : list law).
  Hypotheses (Hweights : Forall (Rlt 0) weights) (Hlaws : Forall (law_on inside) laws).
  Hypothesis Lengths : length weights = length laws.

  Let passes d xs := exists bet limit, shows depth h t (combine weights xs) bet limit /\ d < depth limit.

  Lemma seldom_past_a_positive_depth d : 0 < d -> true_depth weights laws <= d -> chance laws (passes d) <= t.
  Proof.
    intros Hd Deeper. pose proof (kept_not_negative weights Hweights) as Kept.
    set (scale := kept weights / d). assert (Scale : scale * d = kept weights) by (unfold scale; field; lra).
    destruct (gains_are_fair scale weights ltac:(nra) Hweights laws Hlaws Lengths) as [Playable Means].
    eapply Rle_trans; [|apply (best_bet t _ Ht Playable); assert (0 <= scale) by nra; nra].
    unfold chance at 2, gain_laws. rewrite <- (expect_of_rows (gain scale)) by easy.
    apply (chance_le inside); [easy|]. intros xs Length Hxs (bet & limit & [? | [Hbet Wins]] & Past); [lra|].
    exists bet. split; [easy|]. eapply Rle_trans; [exact Wins|].
    rewrite <- (map_map fst (fun c => Rmin c h)), weights_of_rows by congruence. fold (kept weights).
    apply wealth_rises; [easy|]. apply (gains_rise (kept weights / depth limit) scale); try easy.
    assert (kept weights / depth limit * depth limit = kept weights) by (field; lra).
    assert (0 <= kept weights / depth limit) by nra. nra.
  Qed.

  (** The true depth may be 0. There are finitely many outcomes, so those that pass it all pass a greater one. *)
  Lemma seldom_past d : true_depth weights laws <= d -> chance laws (passes d) <= t.
  Proof.
    intros Deeper. pose proof (true_depth_not_negative weights Hweights laws Hlaws).
    assert (Right : at_right d (Rlt d)) by now exists (mkposreal 1 Rlt_0_1).
    assert (Same : at_right d (fun e => chance laws (passes d) = chance laws (passes e))).
    { apply (chance_in_the_limit (at_right d)). intros xs.
      assert (Nearer : forall e, d < e -> passes e xs -> passes d xs).
      { intros e He (bet & limit & ? & ?). exists bet, limit. split; [easy | lra]. }
      destruct (classic (passes d xs)) as [(bet & limit & Shows & Past) | Short].
      - apply (locally_open _ _ (open_lt (depth limit))); [|easy]. intros e ? ?.
        split; intros _; now exists bet, limit.
      - apply filter_imp with (2 := Right). intros e He. split; [easy | now apply Nearer]. }
    destruct (filter_ex _ (filter_and _ _ Same Right)) as (e & -> & He). apply seldom_past_a_positive_depth; lra.
  Qed.

  Lemma one_limit_covers other : total weights <= 1 -> inside other ->
    chance laws (passes (depth (weighted_mean (combine weights (map EX laws)) other))) <= t.
  Proof.
    intros Total Other. apply seldom_past. unfold true_depth.
    rewrite <- (weights_of_rows weights (map EX laws)) in Total by now rewrite map_length.
    set (rows := combine _ _) in *.
    assert (Line : sum (fun row => fst row * depth (snd row)) rows
      = offset * total (map fst rows) + slope * total (map (fun row => fst row * snd row) rows)).
    { clear. unfold depth. induction rows as [|row rows IH]; simpl; [|rewrite IH]; ring. }
    rewrite Line. unfold weighted_mean, inside, depth in *. nra.
  Qed.
End OneSide.

Lemma shows_ext depth depth' h t rows bet limit :
  (forall x, depth x = depth' x) -> shows depth h t rows bet limit -> shows depth' h t rows bet limit.
Proof.
  intros Same. unfold shows. rewrite Same.
  erewrite (map_ext (fun row => _ * (depth _ * _ - 1))); [exact (fun same => same)|].
  intros. cbv beta. now rewrite Same.
Qed.

Theorem bet_coverage : bet_limits_cover.
Proof.
  intros bottom top h t weights laws other Hh Ht [Positive Total] Lengths Hlaws Other theta too_high too_low.
  assert (Wider : forall D : R -> Prop, (forall x, bottom <= x <= top -> D x) -> Forall (law_on D) laws).
  { intros D Inside. revert Hlaws. apply Forall_impl. intros L. now apply law_on_wider. }
  assert (Lower : chance laws too_high <= t).
  { eapply Rle_trans; [|apply (one_limit_covers (- bottom) 1 h t Hh Ht weights laws Positive) with (other := other)];
      try easy; try (try apply Wider; intros; lra).
    apply (chance_le _ _ _ _ Hlaws). intros xs _ _ (bet & low & Shows & Misses). exists bet, low.
    split; [revert Shows; apply shows_ext; intros; ring | unfold theta in Misses; lra]. }
  assert (Upper : chance laws too_low <= t).
  { eapply Rle_trans; [|apply (one_limit_covers top (-1) h t Hh Ht weights laws Positive) with (other := other)];
      try easy; try (try apply Wider; intros; lra).
    apply (chance_le _ _ _ _ Hlaws). intros xs _ _ (bet & high & Shows & Misses). exists bet, high.
    split; [revert Shows; apply shows_ext; intros; ring | unfold theta in Misses; lra]. }
  pose proof (chance_union _ laws _ too_high too_low Hlaws (fun xs either => either)). repeat split; lra.
Qed.

Theorem shows_in_any_order depth h t rows rows' bet limit :
  Permutation rows rows' -> shows depth h t rows bet limit -> shows depth h t rows' bet limit.
Proof.
  intros Same. unfold shows. rewrite !total_as_sum, !sum_map, (sum_permute _ _ _ Same).
  assert (Wealth : forall gain, wealth bet (map gain rows) = wealth bet (map gain rows')); [|now rewrite Wealth].
  intros gain. induction Same; simpl; congruence || ring.
Qed.
