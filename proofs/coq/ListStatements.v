(** * What the theorems about a table of results say

    Each cell has a theorem of its own, on Clopper and Pearson's limits or on Gaffke's. These definitions join them.
    That the union bound and Holm's method then keep the confidence is on paper, in proofs/rank_ranges.py. *)
From Coq Require Import Reals QArith List.
From Rigorous Require Import Gaffke.GaffkeStatements.
Import ListNotations.

(** The cells' risks add up to at most delta. *)
Definition risks_within (risks : list Q) (delta : Q) : Prop := (fold_right Qplus 0 risks <= delta)%Q.

(** A paired test of "the first model is no better than the second". The tally holds the differences of their losses,
    which cannot pass [width]. Differences of 0 do not count, and may be left out. *)
Definition p_value (width : Q) (tally : list (Q * Z)) : R := statistic (Q2R width) (sample tally) 0.

(** A test names the better model and the worse one, by the numbers of their cells. *)
Definition test : Type := Z * Z * list (Q * Z).

(** Holm's method rejects these tests in turn, while [left] hypotheses are not yet rejected. *)
Fixpoint holm_rejects (width delta : Q) (left : Z) (tests : list test) : Prop :=
  match tests with
  | [] => True
  | (_, tally) :: rest => (p_value width tally <= Q2R delta / IZR left)%R /\ holm_rejects width delta (left - 1) rest
  end.

Definition how_many {A : Type} (is_one : A -> bool) (l : list A) : Z := Z.of_nat (length (filter is_one l)).

(** The best and the worst rank of each member of a group, given who is shown to be better than whom. *)
Definition ranks {A : Type} (better : A -> A -> bool) (group : list A) : list (Z * Z) :=
  let size := Z.of_nat (length group) in
  map (fun x => (1 + how_many (fun y => better y x) group, size - how_many (better x) group)%Z) group.

Definition by_tests (tests : list test) (i j : Z) : bool :=
  existsb (fun '(better, worse, _) => (better =? i) && (worse =? j))%Z%bool tests.

(** For intervals (lower limit, upper limit): the first lies wholly below the second, or wholly above it. *)
Definition lower_apart (x y : Q * Q) : bool := negb (Qle_bool (fst y) (snd x)).
Definition higher_apart (x y : Q * Q) : bool := lower_apart y x.

Example ranks_by_hand : ranks lower_apart [(0, 1); (1, 3); (2, 4)]%Q = [(1, 2); (1, 3); (2, 3)]%Z /\
  ranks (by_tests [(7, 5, [])]%Z) [5; 6; 7]%Z = [(2, 3); (1, 3); (1, 2)]%Z.
Proof. easy. Qed.
