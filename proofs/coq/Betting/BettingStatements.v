(** * The best bet, and its limits on a weighted mean: the definitions

    Ming, Shen and Wang (arXiv:2603.10329) prove the case of the lemma in which every mean is at most 0. Here it is
    proved in BestBet.v, and the coverage of the limits in Coverage.v. ByHand.v guards the definitions. The laws are
    finite; [chance] and [law_on] are those of Gaffke/GaffkeStatements.v. *)
From Coq Require Import Reals QArith List.
From Rigorous Require Import Laws Gaffke.GaffkeStatements.
Import ListNotations.
Open Scope R_scope.

(** ** The lemma *)

(** The product of the 1 + bet z. *)
Definition wealth (bet : R) (zs : list R) : R := fold_right (fun z rest => (1 + bet * z) * rest) 1 zs.

(** The bet may be chosen after the data are seen. Only the sum of the means is restricted. *)
Definition best_bet_lemma : Prop :=
  forall t laws, 0 < t -> Forall (law_on (fun z => -1 <= z)) laws -> total (map EX laws) <= 0 ->
    chance laws (fun zs => exists bet, 0 <= bet <= 1 /\ 1 / t <= wealth bet zs) <= t.

(** ** The limits *)

(** A row is a pair (weight, value). *)
Definition row : Type := R * R.

Definition proper_weights (weights : list R) : Prop := Forall (Rlt 0) weights /\ total weights <= 1.

(** The weight that the rows leave over goes to the value [other], as that of an empty group does. *)
Definition weighted_mean (rows : list row) (other : R) : R :=
  total (map (fun row => fst row * snd row) rows) + (1 - total (map fst rows)) * other.

(** The bet shows the limit at the risk t, with the weights capped at h. [depth x] is how far x lies inside one end of
    the range. A limit at that end needs no bet. *)
Definition shows (depth : R -> R) (h t : R) (rows : list row) (bet limit : R) : Prop :=
  let kept := total (map (fun row => Rmin (fst row) h) rows) in
  let gain row := Rmin (fst row) h / h * (depth (snd row) * (kept / depth limit) - 1) in
  depth limit <= 0 \/ (0 <= bet <= 1 /\ 1 / t <= wealth bet (map gain rows)).

Definition shows_lower (bottom : R) := shows (fun x => x - bottom).
Definition shows_upper (top : R) := shows (fun x => top - x).

(** The rows are independent, with any means. The range, the cap and the weights are fixed. On each side, the chance
    that any bet shows any limit that misses the weighted mean of the true means is at most t. *)
Definition bet_limits_cover : Prop :=
  forall bottom top h t weights laws other, 0 < h -> 0 < t -> proper_weights weights -> length weights = length laws ->
    Forall (law_on (fun x => bottom <= x <= top)) laws -> bottom <= other <= top ->
    let theta := weighted_mean (combine weights (map EX laws)) other in
    let too_high xs := exists bet low, shows_lower bottom h t (combine weights xs) bet low /\ theta < low in
    let too_low xs := exists bet high, shows_upper top h t (combine weights xs) bet high /\ high < theta in
    chance laws too_high <= t /\ chance laws too_low <= t /\ chance laws (fun xs => too_high xs \/ too_low xs) <= 2 * t.

(** ** What a certificate claims *)

(** Each (weight, value, count) stands for that many rows. Their order does not matter: see [shows_in_any_order]. *)
Definition rows_of (tally : list (Q * Q * positive)) : list row :=
  flat_map (fun '(weight, value, count) => repeat (Q2R weight, Q2R value) (Pos.to_nat count)) tally.

Definition bet_limits (bottom top h t : R) (rows : list row) (low_bet high_bet low high : R) : Prop :=
  proper_weights (map fst rows) /\ shows_lower bottom h t rows low_bet low /\ shows_upper top h t rows high_bet high.
