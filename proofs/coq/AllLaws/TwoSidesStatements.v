(** * Two sides, small margins and Table 2, for every law: what the theorems say

    These are the bounds on failure of TwoSides/TwoSidesStatements.v and TwoSides/TableStatements.v, which explain the
    notation. TwoSides.v and Table.v have the proofs. *)
From Rigorous Require Export AllLaws.AllLawsStatements TwoSides.TwoSidesStatements TwoSides.TableStatements.
Open Scope R_scope.

(** Theorem 2. *)
Definition two_sides_bound_for_all : Prop :=
  forall t m eps w beta beta', (1 <= m)%Z -> 0 < eps -> width t m eps w -> one_side_at_most t m eps beta ->
    0 <= beta' ->
    (forall k, (0 <= k <= m - w)%Z ->
      exists p, 0 <= p <= 1 /\ at_most m k p <= beta /\ at_least m (k + w) p <= beta') ->
    at_most_for_all Two t m eps (beta + beta').

(** Its corollary, B(c) + B(w - c). *)
Definition two_margins_bound_for_all : Prop :=
  forall t m eps w beta beta', (1 <= m)%Z -> 1 <= IZR m * eps -> width t m eps w ->
    zero_one_at_most t m eps beta -> zero_one_at_most t m (IZR w / IZR m - eps) beta' ->
    at_most_for_all Two t m eps (beta + beta').

(** The corollary of Theorem 3. *)
Definition climbing_bound_for_all : Prop :=
  forall t m eps w delta beta, (1 <= m)%Z -> 0 < eps -> width t m eps w -> one_side_at_most t m eps beta ->
    climbs m eps w delta beta (delta / 2) -> holds_for_all Two t 1 eps delta m.

(** Theorem 4. *)
Definition small_margin_bound_for_all : Prop :=
  forall t m eps beta, (1 <= m)%Z -> 0 < IZR m * eps <= 1 -> zero_one_at_most t m (1 / IZR m) beta ->
    at_most_for_all One t m eps (1 - IZR m * eps * (1 - beta)).

(** With one or two examples, (1 - eps)^m is still a bound. *)
Definition small_sample_bound_for_all : Prop :=
  forall t m eps, (1 <= m <= 2)%Z -> 0 < IZR m * eps < 1 -> at_most_for_all One t m eps ((1 - eps) ^ Z.to_nat m).

(** [first] is the least size that holds for every law, and [safe] is the least size from which all do. *)
Definition exact_sizes_for_all (eps delta : R) (first safe : Z) : Prop :=
  holds_for_all Two Strict 1 eps delta first /\
  (forall m, (1 <= m < first)%Z -> fails_for_some Two Strict 1 eps delta m) /\
  (forall m, (safe <= m)%Z -> holds_for_all Two Strict 1 eps delta m) /\
  ((1 < safe)%Z -> fails_for_some Two Strict 1 eps delta (safe - 1)).

Definition table_2_for_every_law : Prop :=
  forall eps delta first safe, List.In (eps, delta, (first, safe)) cells ->
    exact_sizes_for_all (Q2R eps) (Q2R delta) first safe.
