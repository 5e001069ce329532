(** * What the theorems about pass-or-fail tests say

    A test of m examples passes with at most k errors. [at_most m k p], from Statements.v, is the chance that a model
    with true error p passes. *)

From Coq Require Import Reals ZArith.
From Rigorous Require Import Statements.
Open Scope R_scope.

(** Each of N models with a true error of [bad] or more passes with a chance of at most delta/N. *)
Definition keeps_out (N : Z) (bad delta : R) (m k : Z) : Prop :=
  forall p, bad <= p <= 1 -> IZR N * at_most m k p <= delta.

(** A model with a true error of [good] or less passes with a chance of at least [power]. *)
Definition lets_in (good power : R) (m k : Z) : Prop := forall p, 0 <= p <= good -> at_most m k p >= power.

(** With k errors allowed, the sizes that keep the bad model out are those from n on. *)
Definition least_test (N : Z) (bad delta : R) (n k : Z) : Prop :=
  forall m, (0 <= m)%Z -> keeps_out N bad delta m k <-> (n <= m)%Z.

(** k is the most errors that a test of m examples may allow. *)
Definition most_errors (N : Z) (bad delta : R) (m k : Z) : Prop :=
  keeps_out N bad delta m k /\ forall l, (k < l)%Z -> ~ keeps_out N bad delta m l.

Definition meets_both (N : Z) (bad delta good power : R) (m k : Z) : Prop :=
  keeps_out N bad delta m k /\ lets_in good power m k.

(** No test of m examples meets both risks, whatever errors it allows. *)
Definition no_plan (N : Z) (bad delta good power : R) (m : Z) : Prop :=
  forall l, ~ meets_both N bad delta good power m l.

Definition least_plan (N : Z) (bad delta good power : R) (n k : Z) : Prop :=
  meets_both N bad delta good power n k /\ forall m, (0 <= m <= n - 1)%Z -> no_plan N bad delta good power m.

(** With k errors allowed, the sizes that meet both risks are those from [first] to [last]. *)
Definition plan_sizes (N : Z) (bad delta good power : R) (first last k : Z) : Prop :=
  forall m, (0 <= m)%Z -> meets_both N bad delta good power m k <-> (first <= m <= last)%Z.

(** A model with the true error [good] passes with a chance in [lower, upper], and no better model with less. *)
Definition pass_chance (good lower upper : R) (m k : Z) : Prop := lets_in good lower m k /\ at_most m k good <= upper.

(** The greatest true error that passes with a chance of at least [power] is in [lower, upper]. *)
Definition good_enough (power lower upper : R) (m k : Z) : Prop :=
  lets_in lower power m k /\ forall p, upper < p <= 1 -> at_most m k p < power.
