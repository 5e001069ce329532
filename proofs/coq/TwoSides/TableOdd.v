(** * The odd cells of Table 2 pass their test. This computes for some minutes. *)
From Coq Require Import List.
From Rigorous Require Import TwoSides.TableStatements TwoSides.TableCheck.

Lemma odd_cells_pass : forallb cell_test (alternate true cells) = true.
Proof. vm_cast_no_check (eq_refl true). Qed.
