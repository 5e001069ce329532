(** * Two sides and small margins, for every law *)
From Rigorous Require Import AllLaws.TwoSidesStatements AllLaws.Planning.
From Rigorous Require TwoSides.BothTails TwoSides.SmallMargin.

Theorem two_sides : two_sides_bound_for_all.
Proof. by move=> t m eps w beta beta' *; apply: at_most_carries_over; exact: (BothTails.two_sides t m eps w). Qed.

Theorem two_margins : two_margins_bound_for_all.
Proof. by move=> t m eps w beta beta' *; apply: at_most_carries_over; exact: (BothTails.two_margins t m eps w). Qed.

Theorem climbing : climbing_bound_for_all.
Proof.
  by move=> t m eps w delta beta *; apply: holds_carries_over => //; exact: (BothTails.climbing t m eps w delta beta).
Qed.

Theorem small_margin : small_margin_bound_for_all.
Proof. by move=> t m eps beta *; apply: at_most_carries_over; exact: SmallMargin.small_margin. Qed.

Theorem small_sample : small_sample_bound_for_all.
Proof.
  move=> t m eps Hm Narrow; apply: at_most_carries_over => mu laws Losses.
  by apply: (SmallMargin.small_sample t m eps Hm Narrow).1; exists mu, laws.
Qed.

Theorem exact_sizes_carry_over eps delta first safe :
  exact_sizes eps delta first safe -> exact_sizes_for_all eps delta first safe.
Proof.
  have Holds := holds_carries_over Z.le_0_1; have Fails := fails_carries_over.
  by move=> [First [Smaller [Larger Before]]]; split; [|split; [|split]]; auto.
Qed.
