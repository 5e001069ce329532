(** * Table 2 holds for every loss in [0, 1] *)
From Coq Require Import List.
From Rigorous Require Import TwoSides.TableStatements TwoSides.TableCheck TwoSides.TableOdd TwoSides.TableEven.

Theorem table_2 : table_2_for_every_loss.
Proof.
  intros eps delta first safe Member%in_alternate. apply cell_test_sound. destruct Member as [Member | Member].
  - exact (proj1 (forallb_forall _ _) odd_cells_pass _ Member).
  - exact (proj1 (forallb_forall _ _) even_cells_pass _ Member).
Qed.
