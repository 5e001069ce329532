(** * Table 2 holds for every law on [0, 1] *)
From Rigorous Require Import AllLaws.TwoSidesStatements AllLaws.TwoSides.
From Rigorous Require TwoSides.Table.

Theorem table_2 : table_2_for_every_law.
Proof. by move=> eps delta first safe /TwoSides.Table.table_2; exact: exact_sizes_carry_over. Qed.
