(** * Gaffke's inequality, and the coverage of his limits, for every law *)
From Rigorous Require Import AllLaws.AllLawsStatements AllLaws.Events AllLaws.Lifting.
From Rigorous Require Gaffke.Inequality Gaffke.Coverage.

Theorem gaffke : gaffke_inequality_for_all.
Proof.
  move=> W top mu t m X Hmu Ht /bound_carries_over; apply; first exact: rejection_is_borel.
  by move=> laws; exact: Inequality.gaffke.
Qed.

Theorem upper_limit_covers : upper_limit_covers_all.
Proof.
  move=> W top mu t m X Hmu Ht /bound_carries_over; apply; first exact: upper_miss_is_borel Hmu Ht.2.
  by move=> laws; exact: Coverage.upper_limit_covers.
Qed.

Theorem lower_limit_covers : lower_limit_covers_all.
Proof.
  move=> W bottom mu t m X Hmu Ht /bound_carries_over; apply; first exact: lower_miss_is_borel Hmu Ht.2.
  by move=> laws; exact: Coverage.lower_limit_covers.
Qed.

Theorem coverage : limits_cover_all.
Proof.
  move=> W bottom top mu t m X Hmu Ht /bound_carries_over; apply; first exact: miss_is_borel Hmu Ht.2.
  by move=> laws /(Coverage.coverage bottom top mu t laws Hmu Ht)[_ []].
Qed.
