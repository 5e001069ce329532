(** * What the theorems about every law say

    The other statement files speak of laws with finitely many values. Here a loss is any random variable, on any
    probability space, and its mean is a Lebesgue integral. Measures and integrals are those of MathComp-Analysis;
    the numbers are still the reals of Coq's standard library. Each heading names the file with the theorems. *)
From Coq Require Export Reals.
From mathcomp Require Export all_ssreflect ssralg ssrnum.
From mathcomp.classical Require Export boolp classical_sets functions.
From mathcomp.analysis Require Export reals ereal signed topology normedtype sequences measure lebesgue_measure numfun
  lebesgue_integral Rstruct.
From Rigorous Require Export Statements Laws Gaffke.GaffkeStatements Gaffke.BoundedStatements.
Open Scope classical_set_scope.
Open Scope R_scope.

(** ** Probability *)

(** R, as MathComp-Analysis knows it. Its measurable sets are the Borel sets. *)
Notation Real := real_realType.

(** A set of outcomes with a sigma-algebra, and a measure of total mass 1. [display] only steers the printing. *)
Record probability_space := {
  display : measure_display;
  outcomes :> measurableType display;
  measure_on : {measure set outcomes -> \bar Real}%R;
  total_mass : measure_on setT = 1%E }.

(** [fine] reads a finite extended real as a real, and [%:E] or [EFin] does the opposite. *)
Definition Pr (W : probability_space) (A : set W) : R := fine (measure_on W A).

Definition borel_set (B : set Real) : Prop := measurable B.

(** X is measurable and integrable, and its integral is mu. *)
Definition has_mean {W : probability_space} (X : W -> Real) (mu : R) : Prop :=
  (measure_on W).-integrable setT (EFin \o X) /\ (\int[measure_on W]_w (X w)%:E = mu%:E)%E.

(** X_0, ..., X_(m-1) are independent: P(every X_i is in B_i) is the product of the P(X_i is in B_i). *)
Definition independent {W : probability_space} (m : nat) (X : nat -> W -> R) : Prop :=
  forall B : nat -> set R, (forall i, borel_set (B i)) ->
    Pr W [set w | forall i, (i < m)%N -> B i (X i w)] = \big[Rmult/1]_(i < m) Pr W [set w | B i (X i w)].

(** They all have the law of X_0. *)
Definition identically_distributed {W : probability_space} (m : nat) (X : nat -> W -> R) : Prop :=
  forall i B, (i < m)%N -> borel_set B -> Pr W [set w | B (X i w)] = Pr W [set w | B (X 0%N w)].

(** They are independent, with their values in [values], and X_i has the mean mu_i. Their laws may differ. *)
Definition with_means {W : probability_space} (values : R -> Prop) (mu : nat -> R) (m : nat) (X : nat -> W -> R) :=
  independent m X /\ forall i, (i < m)%N -> (forall w, values (X i w)) /\ has_mean (X i) (mu i).

(** The same, with any means in the set [means]. *)
Definition observations {W : probability_space} (values means : R -> Prop) (m : nat) (X : nat -> W -> R) : Prop :=
  independent m X /\ forall i, (i < m)%N -> (forall w, values (X i w)) /\ exists2 mu, has_mean (X i) mu & means mu.

(** The outcomes at which the list X_0, ..., X_(m-1) has the property E, and their probability.
    [mkseq f m] is the list f 0, ..., f (m - 1). *)
Definition happens {T : Type} (m : nat) (X : nat -> T -> R) (E : list R -> Prop) : set T :=
  [set w | E (mkseq (fun i => X i w) m)].
Definition chance_of {W : probability_space} (m : nat) (X : nat -> W -> R) (E : list R -> Prop) : R :=
  Pr W (happens m X E).

(** The set of outcomes with E is measurable whenever the X_i are. So its probability has the usual meaning. *)
Definition borel_event (E : list R -> Prop) : Prop :=
  forall d (T : measurableType d) m (X : nat -> T -> Real),
    (forall i, (i < m)%N -> measurable_fun setT (X i)) -> measurable (happens m X E).

(** ** The lifting theorem (Lifting.v) *)

(** Some finite laws, with values in the same set and with the same means, make a given event at least as likely. *)
Definition finite_laws_are_worst : Prop :=
  forall (W : probability_space) values mu m (X : nat -> W -> R) E, with_means values mu m X -> borel_event E ->
    exists laws, [/\ List.Forall (law_on values) laws, List.map EX laws = mkseq mu m &
                     chance_of m X E <= chance laws E].

(** ** Planning, as in BoundedStatements.v (Planning.v) *)

(** m independent losses in [0, 1], each with the true mean mu. *)
Definition any_losses {W : probability_space} (m : Z) (mu : R) (X : nat -> W -> R) : Prop :=
  observations (fun x => 0 <= x <= 1) (fun x => x = mu) (Z.to_nat m) X.

(** mu - mean > eps with one side, and |mu - mean| > eps with two; with >= if [Inclusive]. *)
Definition misses (s : sides) (t : edge) (eps mu : R) (xs : list R) : Prop :=
  beyond t eps (gap s (mu - mean xs)) = true.
Definition any_failure {W : probability_space} (s : sides) (t : edge) (m : Z) (eps mu : R) (X : nat -> W -> R) : R :=
  chance_of (Z.to_nat m) X (misses s t eps mu).

(** P(failure) <= bound for all such losses. *)
Definition at_most_for_all (s : sides) (t : edge) (m : Z) (eps bound : R) : Prop :=
  forall (W : probability_space) mu (X : nat -> W -> R), any_losses m mu X -> any_failure s t m eps mu X <= bound.

(** N P(failure) < delta for all such losses. *)
Definition holds_for_all (s : sides) (t : edge) (N : Z) (eps delta : R) (m : Z) : Prop :=
  forall (W : probability_space) mu (X : nat -> W -> R), any_losses m mu X ->
    IZR N * any_failure s t m eps mu X < delta.

(** N P(failure) >= delta for some such losses, which even share one law. *)
Definition fails_for_some (s : sides) (t : edge) (N : Z) (eps delta : R) (m : Z) : Prop :=
  exists (W : probability_space) mu (X : nat -> W -> R),
    any_losses m mu X /\ identically_distributed (Z.to_nat m) X /\ IZR N * any_failure s t m eps mu X >= delta.

(** With one side and m eps >= 1, some 0-1 loss fails at least as often as the given losses. *)
Definition zero_one_is_worst_of_all : Prop :=
  forall (W : probability_space) t m eps mu (X : nat -> W -> R), (1 <= m)%Z -> 1 <= IZR m * eps -> any_losses m mu X ->
    exists p, 0 <= p <= 1 /\ any_failure One t m eps mu X <= failure One t (Z.to_nat m) eps p.

(** Every size below [necessary] fails, and every size from [sufficient] on holds. *)
Definition size_for_all (s : sides) (t : edge) (N : Z) (eps delta : R) (necessary sufficient : Z) : Prop :=
  (forall m, (1 <= m < necessary)%Z -> fails_for_some s t N eps delta m) /\
  (forall m, (sufficient <= m)%Z -> holds_for_all s t N eps delta m).

(** The supremum of min(1, N P(failure)) is in [lower, upper]. *)
Definition delta_for_all (s : sides) (t : edge) (N m : Z) (eps lower upper : R) : Prop :=
  (forall delta, delta < lower -> fails_for_some s t N eps delta m) /\
  (forall (W : probability_space) mu (X : nat -> W -> R), any_losses m mu X ->
    Rmin 1 (IZR N * any_failure s t m eps mu X) <= upper).

(** The infimum of the eps that hold is in [lower, upper]. *)
Definition epsilon_for_all (s : sides) (t : edge) (N m : Z) (delta lower upper : R) : Prop :=
  (forall eps, 0 < eps < lower -> fails_for_some s t N eps delta m) /\
  (forall eps, upper < eps -> holds_for_all s t N eps delta m).

(** What `rigorous check --coq` proves about finite laws holds for all laws. *)
Definition claims_carry_over : Prop :=
  forall s t N, (0 <= N)%Z ->
    (forall eps delta m, holds_bounded s t N eps delta m -> holds_for_all s t N eps delta m) /\
    (forall eps delta m, fails_bounded s t N eps delta m -> fails_for_some s t N eps delta m) /\
    (forall eps delta low high, bounded_size s t N eps delta low high -> size_for_all s t N eps delta low high) /\
    (forall m eps low high, bounded_delta s t N m eps low high -> delta_for_all s t N m eps low high) /\
    (forall m delta low high, bounded_epsilon s t N m delta low high -> epsilon_for_all s t N m delta low high).

(** ** Gaffke's inequality and his limits, as in GaffkeStatements.v (Limits.v) *)

Definition gaffke_inequality_for_all : Prop :=
  forall (W : probability_space) top mu t m (X : nat -> W -> R), mu <= top -> 0 <= t ->
    observations (fun x => x <= top) (fun x => mu <= x) m X -> chance_of m X (fun xs => statistic top xs mu <= t) <= t.

(** One limit needs the values to be bounded on its own side only. *)
Definition upper_limit_covers_all : Prop :=
  forall (W : probability_space) top mu t m (X : nat -> W -> R), mu <= top -> 0 <= t < 1 ->
    observations (fun x => x <= top) (fun x => mu <= x) m X ->
    chance_of m X (fun xs => gaffke_upper top t xs < mu) <= t.

Definition lower_limit_covers_all : Prop :=
  forall (W : probability_space) bottom mu t m (X : nat -> W -> R), bottom <= mu -> 0 <= t < 1 ->
    observations (fun x => bottom <= x) (fun x => x <= mu) m X ->
    chance_of m X (fun xs => mu < gaffke_lower bottom t xs) <= t.

Definition limits_cover_all : Prop :=
  forall (W : probability_space) bottom top mu t m (X : nat -> W -> R), bottom <= mu <= top -> 0 <= t < 1 ->
    observations (fun x => bottom <= x <= top) (fun x => x = mu) m X ->
    chance_of m X (fun xs => ~ gaffke_lower bottom t xs <= mu <= gaffke_upper top t xs) <= 2 * t.

(** ** The sets above are measurable (Events.v) *)

Definition events_are_borel : Prop :=
  (forall s t eps mu, borel_event (misses s t eps mu)) /\
  (forall top mu t, borel_event (fun xs => statistic top xs mu <= t)) /\
  (forall top mu t, mu <= top -> t < 1 -> borel_event (fun xs => gaffke_upper top t xs < mu)) /\
  (forall bottom mu t, bottom <= mu -> t < 1 -> borel_event (fun xs => mu < gaffke_lower bottom t xs)) /\
  (forall bottom top mu t, bottom <= mu <= top -> t < 1 ->
    borel_event (fun xs => ~ gaffke_lower bottom t xs <= mu <= gaffke_upper top t xs)).

(** ** The hypotheses can be met with any law, and the definitions agree on finite ones (Copies.v, FiniteLaws.v) *)

Definition bounded_variables_have_means : Prop :=
  forall (W : probability_space) (X : W -> Real) bottom top,
    measurable_fun setT X -> (forall w, bottom <= X w <= top) -> exists mu, has_mean X mu.

(** There are m independent copies of any random variable that has a mean. *)
Definition copies_exist : Prop :=
  forall (V : probability_space) (Y : V -> R) (values : R -> Prop) mu m, (forall v, values (Y v)) -> has_mean Y mu ->
    exists (W : probability_space) (X : nat -> W -> R), observations values (fun x => x = mu) m X /\
      forall i B, (i < m)%N -> borel_set B -> Pr W [set w | B (X i w)] = Pr V [set v | B (Y v)].

(** For a finite law on [0, 1], some such copies give each Borel event the probability that Laws.v adds up. *)
Definition finite_laws_agree : Prop :=
  forall L m, unit_law L -> exists (W : probability_space) (X : nat -> W -> R),
    [/\ observations (fun x => 0 <= x <= 1) (fun x => x = EX L) m X, identically_distributed m X &
        forall E, borel_event E -> chance_of m X E = chance (List.repeat L m) E].
