(** * The checker for the best bet's limits

    Each limit is one product of rational powers. Intervals compare it with 1/t, and exact rationals settle a tie. *)
From Coq Require Import Reals QArith Qreals List Lra Lia.
From Interval Require Import Xreal Interval.
From Rigorous Require Import Laws Statements Checkers.Verdict Checkers.Rationals Checkers.Intervals.
From Rigorous Require Import Gaffke.ListSums Betting.BettingStatements.
Export ListNotations. (* for the theorems of certificates *)
Open Scope list_scope.
Open Scope R_scope.

(** ** A product of powers *)

Definition product {T} (times : T -> T -> T) (one : T) (read : bigQ -> T) (powers : list (bigQ * positive)) : T :=
  fold_right (fun power rest => times (Pos.iter_op times (snd power) (read (fst power))) rest) one powers.

Definition real_product (powers : list (bigQ * positive)) : R :=
  fold_right (fun power rest => val (fst power) ^ Pos.to_nat (snd power) * rest) 1 powers.

Lemma product_sound {T} (stands_for : T -> R -> Prop) times one read powers :
  (forall X Y x y, stands_for X x -> stands_for Y y -> stands_for (times X Y) (x * y)) ->
  stands_for one 1 -> (forall x, stands_for (read x) (val x)) ->
  stands_for (product times one read powers) (real_product powers).
Proof.
  intros Times One Read.
  assert (Power : forall n X x, stands_for X x -> stands_for (Pos.iter_op times n X) (x ^ Pos.to_nat n)).
  { induction n as [n IH | n IH |]; intros X x HX.
    - rewrite Pos2Nat.inj_xI, <- tech_pow_Rmult, pow_sqr. simpl. auto.
    - rewrite Pos2Nat.inj_xO, pow_sqr. simpl. auto.
    - now rewrite pow_1. }
  induction powers; simpl; auto.
Qed.

Definition to_interval (prec : I.precision) (x : bigQ) : I.type := of_Q prec (BigQ.to_Q x).

Definition in_intervals (bits : positive) (goal : bigQ) (powers : list (bigQ * positive)) : verdict :=
  let prec := F.PtoP bits in
  let found := product (I.mul prec) (I.fromZ prec 1) (to_interval prec) powers in
  if surely_less prec (to_interval prec goal) found then Yes
  else if surely_less prec found (to_interval prec goal) then No else Unknown.

Lemma in_intervals_sound bits goal powers : decides (in_intervals bits goal powers) (val goal <= real_product powers).
Proof.
  unfold in_intervals. set (prec := F.PtoP bits). set (found := product _ _ _ _).
  assert (Read : forall x, encloses (to_interval prec x) (val x)) by (intros; apply of_Q_sound).
  assert (Found : encloses found (real_product powers)).
  { apply (product_sound encloses); [apply J.mul_correct | apply I.fromZ_correct | exact Read]. }
  destruct (surely_less prec _ found) eqn:Above; [left; exact (surely_less_sound _ _ _ _ _ Above (Read goal) Found)|].
  destruct (surely_less prec found _) eqn:Below; [|exact I].
  apply Rlt_not_le. exact (surely_less_sound _ _ _ _ _ Below Found (Read goal)).
Qed.

Definition yes_if (test : bool) : verdict := if test then Yes else No.

Lemma at_most_decides x y : decides (yes_if (no_more x y)) (val x <= val y).
Proof. case no_more_spec; simpl; lra. Qed.

(** The exact product is tried only if it has at most a million bits. *)
Definition exactly (goal : bigQ) (powers : list (bigQ * positive)) : verdict :=
  let bits x := Z.log2 (Qnum (BigQ.to_Q x) + Zpos (Qden (BigQ.to_Q x))) in
  if (fold_right (fun power rest => bits (fst power) * Zpos (snd power) + rest) 0 powers <=? 10 ^ 6)%Z
  then yes_if (no_more goal (product BigQ.mul (int 1) (fun x => x) powers)) else Unknown.

Lemma exactly_sound goal powers : decides (exactly goal powers) (val goal <= real_product powers).
Proof.
  unfold exactly. destruct Z.leb; [|exact I].
  rewrite <- (product_sound (fun X x => val X = x) BigQ.mul (int 1) (fun x => x));
    [apply at_most_decides | intros ? ? ? ? <- <-; apply val_mul | apply val_int | easy].
Qed.

Definition or_else (v : verdict) (w : unit -> verdict) : verdict := match v with Unknown => w tt | _ => v end.

Lemma or_else_decides v w P : decides v P -> decides w P -> decides (or_else v (fun _ => w)) P.
Proof. now destruct v. Qed.

(** The precisions are about 38, 228 and 1235 digits, as in the Python checker. *)
Definition reaches (goal : bigQ) (powers : list (bigQ * positive)) : verdict :=
  or_else (in_intervals 128 goal powers) (fun _ => or_else (in_intervals 760 goal powers) (fun _ =>
  or_else (in_intervals 4104 goal powers) (fun _ => exactly goal powers))).

Lemma reaches_sound goal powers : decides (reaches goal powers) (val goal <= real_product powers).
Proof. do 3 (apply or_else_decides; [apply in_intervals_sound|]). apply exactly_sound. Qed.

(** ** The rows *)

Notation big := BigQ.of_Q.

Definition add_up (f : bigQ -> bigQ) (tally : list (Q * Q * positive)) : bigQ :=
  fold_right (fun '(weight, _, count) rest => BigQ.red (int (Zpos count) * f (big weight) + rest)) (int 0) tally.

Lemma add_up_value f g tally : (forall c, val (f c) = g (val c)) ->
  val (add_up f tally) = total (map (fun row => g (fst row)) (rows_of tally)).
Proof.
  intros Same. rewrite total_as_sum, sum_map. induction tally as [|[[c x] n] tally IH]; [apply val_int|].
  cbn [add_up rows_of fold_right flat_map]. fold (add_up f tally) (rows_of tally).
  rewrite sum_app, sum_repeat, INR_IPR. push_val. now rewrite IH, Same, val_of_Q.
Qed.

Definition check_weights (tally : list (Q * Q * positive)) : verdict :=
  yes_if (forallb (fun '(weight, _, _) => less (int 0) (big weight)) tally) ALSO
  yes_if (no_more (add_up (fun c => c) tally) (int 1)).

Lemma check_weights_sound tally : decides (check_weights tally) (proper_weights (map fst (rows_of tally))).
Proof.
  apply both_decides.
  - induction tally as [|[[c x] n] tally IH]; [constructor|].
    cbn [forallb rows_of flat_map]. fold (rows_of tally). rewrite map_app, map_repeat.
    case less_spec; push_val; intros Sign.
    + eapply decides_iff; [exact IH|]. rewrite Forall_app. split; [split; [now apply Forall_repeat | easy] | easy].
    + destruct (Pos2Nat.is_succ n) as [? ->]. intros Hc%Forall_inv. simpl in Hc. lra.
  - eapply decides_iff; [apply at_most_decides|]. now rewrite (add_up_value _ (fun c => c)), val_int.
Qed.

Lemma wealth_of_rows bet gain factor tally :
  (forall c x, val (factor (big c) (big x)) = 1 + bet * gain (Q2R c, Q2R x)) ->
  real_product (map (fun '(c, x, count) => (factor (big c) (big x), count)) tally)
  = wealth bet (map gain (rows_of tally)).
Proof.
  intros Same. induction tally as [|[[c x] n] tally IH]; [easy|]. simpl. rewrite IH, Same.
  induction (Pos.to_nat n) as [|k IHk]; simpl; [|rewrite <- IHk]; ring.
Qed.

(** ** The limits *)

Definition check_limit (depth : bigQ -> bigQ) (h t : bigQ) (tally : list (Q * Q * positive)) (bet limit : bigQ) :=
  if no_more (depth limit) (int 0) then Yes else
  let scale := BigQ.red (add_up (fun c => smaller c h) tally / depth limit) in
  let factor c x := (int 1 + bet * (smaller c h / h * (depth x * scale - int 1)))%bigQ in
  (yes_if (no_more (int 0) bet) ALSO yes_if (no_more bet (int 1))) ALSO
  reaches (int 1 / t) (map (fun '(c, x, count) => (factor (big c) (big x), count)) tally).

Lemma check_limit_sound depth real_depth h t tally bet limit : (forall x, val (depth x) = real_depth (val x)) ->
  decides (check_limit depth h t tally bet limit)
    (shows real_depth (val h) (val t) (rows_of tally) (val bet) (val limit)).
Proof.
  intros Depth. unfold check_limit, shows. case no_more_spec; rewrite Depth, val_int; intros Inside; [now left|].
  eapply decides_iff; [apply both_decides; [apply both_decides; apply at_most_decides | apply reaches_sound]|].
  set (gain := fun row : R * R => _ * (real_depth _ * _ - 1)).
  set (scale := BigQ.red _).
  rewrite (wealth_of_rows (val bet) gain (fun c x => int 1 + bet * (smaller c h / h * (depth x * scale - int 1)))%bigQ).
  - push_val. lra.
  - intros c x. unfold gain, scale. push_val.
    now rewrite !Depth, val_of_Q, (add_up_value _ (fun c => Rmin c (val h))) by (intros; apply val_smaller).
Qed.

Definition check_limits (bottom top h : Q) (s : sides) (N : Z) (delta : Q) tally (low_bet high_bet low high : Q) :=
  let t := (big delta / (int N * int match s with One => 1%Z | Two => 2%Z end))%bigQ in
  check_weights tally ALSO
  check_limit (fun x => x - big bottom)%bigQ (big h) t tally (big low_bet) (big low) ALSO
  check_limit (fun x => big top - x)%bigQ (big h) t tally (big high_bet) (big high).

Theorem check_limits_sound bottom top h s N delta tally low_bet high_bet low high :
  decides (check_limits bottom top h s N delta tally low_bet high_bet low high)
    (bet_limits (Q2R bottom) (Q2R top) (Q2R h) (share s N (Q2R delta)) (rows_of tally)
      (Q2R low_bet) (Q2R high_bet) (Q2R low) (Q2R high)).
Proof.
  unfold check_limits. set (t := BigQ.div _ _).
  replace (share s N (Q2R delta)) with (val t) by (unfold t; push_val; now destruct s). rewrite <- !val_of_Q.
  apply both_decides; [apply check_weights_sound|].
  apply both_decides; apply check_limit_sound; intros; apply val_sub.
Qed.

(** Prove [bet_limits] of rational numbers, or its negation. *)
Ltac by_betting :=
  lazymatch goal with
  | |- context [bet_limits (Q2R ?bottom) (Q2R ?top) (Q2R ?h) (share ?s ?N (Q2R ?delta)) (rows_of ?tally)
                  (Q2R ?low_bet) (Q2R ?high_bet) (Q2R ?low) (Q2R ?high)] =>
      settle (check_limits_sound bottom top h s N delta tally low_bet high_bet low high)
  end.
