(** * The best bet, for every law: what the theorems say

    These are the statements of Betting/BettingStatements.v, which explains the notation. Their events speak of some
    bet and some limit. Here they are not shown to be measurable: the bound is on every Borel event inside them, such as
    that a given Borel rule for the bet and the limit misses. Betting.v has the proofs. *)
From Rigorous Require Export AllLaws.AllLawsStatements Betting.BettingStatements.
Open Scope R_scope.

(** Each Borel event that implies E, for m values in [values], has a probability of at most [bound]. *)
Definition inside_at_most {W : probability_space} (values : R -> Prop) (m : nat) (X : nat -> W -> R)
    (E : list R -> Prop) (bound : R) : Prop :=
  forall F, borel_event F -> (forall xs, length xs = m -> List.Forall values xs -> F xs -> E xs) ->
    chance_of m X F <= bound.

Definition best_bet_lemma_for_all : Prop :=
  forall (W : probability_space) t mu m (X : nat -> W -> R), let values z := -1 <= z in
    0 < t -> with_means values mu m X -> Laws.total (mkseq mu m) <= 0 ->
    inside_at_most values m X (fun zs => exists bet, 0 <= bet <= 1 /\ 1 / t <= wealth bet zs) t.

Definition bet_limits_cover_all : Prop :=
  forall (W : probability_space) bottom top h t weights mu (X : nat -> W -> R) other,
    let values x := bottom <= x <= top in let m := length weights in
    0 < h -> 0 < t -> proper_weights weights -> with_means values mu m X -> bottom <= other <= top ->
    let rows := List.combine weights in
    let theta := weighted_mean (rows (mkseq mu m)) other in
    let too_high xs := exists bet low, shows_lower bottom h t (rows xs) bet low /\ theta < low in
    let too_low xs := exists bet high, shows_upper top h t (rows xs) bet high /\ high < theta in
    [/\ inside_at_most values m X too_high t, inside_at_most values m X too_low t &
        inside_at_most values m X (fun xs => too_high xs \/ too_low xs) (2 * t)].
