(** * What the theorems about every loss in [0, 1] say

    These are the notions of Statements.v, with any laws on [0, 1] in place of the law of a 0-1 loss. BoundedLoss.v has
    the theorems. The laws are finite; the folder AllLaws lifts that. *)
From Coq Require Import Reals List.
From Rigorous Require Import Statements Laws Gaffke.GaffkeStatements.
Open Scope R_scope.

(** The laws of m independent losses in [0, 1], each with the true mean mu. They need not be the same. *)
Definition losses (m : Z) (mu : R) (laws : list law) : Prop :=
  length laws = Z.to_nat m /\ Forall (fun L => unit_law L /\ EX L = mu) laws.

(** P(mu - mean > eps) with one side, and P(|mu - mean| > eps) with two; with >= if [Inclusive]. *)
Definition bounded_failure (s : sides) (t : edge) (eps mu : R) (laws : list law) : R :=
  chance laws (fun xs => beyond t eps (gap s (mu - mean xs)) = true).

(** N P(failure) < delta for all such laws. *)
Definition holds_bounded (s : sides) (t : edge) (N : Z) (eps delta : R) (m : Z) : Prop :=
  forall mu laws, losses m mu laws -> IZR N * bounded_failure s t eps mu laws < delta.

(** N P(failure) >= delta for m draws from some one law. *)
Definition fails_bounded (s : sides) (t : edge) (N : Z) (eps delta : R) (m : Z) : Prop :=
  exists L, unit_law L /\ IZR N * bounded_failure s t eps (EX L) (repeat L (Z.to_nat m)) >= delta.

(** With one side and m eps >= 1, some 0-1 loss fails at least as often as the given losses. *)
Definition zero_one_is_worst : Prop :=
  forall t m eps mu laws, (1 <= m)%Z -> 1 <= IZR m * eps -> losses m mu laws ->
    exists p, 0 <= p <= 1 /\ bounded_failure One t eps mu laws <= failure One t (Z.to_nat m) eps p.

(** ** The claims of certificates *)

(** Every size below [necessary] fails, and every size from [sufficient] on holds. *)
Definition bounded_size (s : sides) (t : edge) (N : Z) (eps delta : R) (necessary sufficient : Z) : Prop :=
  (forall m, (1 <= m < necessary)%Z -> fails_bounded s t N eps delta m) /\
  (forall m, (sufficient <= m)%Z -> holds_bounded s t N eps delta m).

(** The supremum of min(1, N P(failure)) over the laws is in [lower, upper]. *)
Definition bounded_delta (s : sides) (t : edge) (N m : Z) (eps lower upper : R) : Prop :=
  (forall delta, delta < lower -> fails_bounded s t N eps delta m) /\
  (forall mu laws, losses m mu laws -> Rmin 1 (IZR N * bounded_failure s t eps mu laws) <= upper).

(** The infimum of the eps that hold is in [lower, upper]. *)
Definition bounded_epsilon (s : sides) (t : edge) (N m : Z) (delta lower upper : R) : Prop :=
  (forall eps, 0 < eps < lower -> fails_bounded s t N eps delta m) /\
  (forall eps, upper < eps -> holds_bounded s t N eps delta m).
