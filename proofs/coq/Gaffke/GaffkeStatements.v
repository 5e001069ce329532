(** * Gaffke's statistic, his inequality and his limits on a mean: the definitions

    The inequality was first proved by N. Vlassis and P. S. Thomas (arXiv:2607.08415). Here it is proved in
    Inequality.v, and the coverage of the limits in Coverage.v. KnownValues.v guards the definitions.

    One fact about these definitions is on paper, in proofs/gaffke_inequality.py: that the recursion [race] computes
    the probability that its comment names. No theorem relies on it. The laws are finite here; the folder AllLaws
    lifts that. *)
From Coq Require Import Reals QArith List.
From Coquelicot Require Rbar Lub.
From Rigorous Require Import Laws.
Import ListNotations.
Open Scope R_scope.

(** ** Probability *)

(** 1 if P is true, and 0 if not. [sig_not_dec] comes with the standard library's reals. *)
Definition indicator (P : Prop) : R := if ClassicalDedekindReals.sig_not_dec P then 1 else 0.

(** The probability of an event about independent X_1, ..., X_m with the given laws. *)
Definition chance (laws : list law) (event : list R -> Prop) : R :=
  expect laws (fun xs => indicator (event xs)).

(** L is a probability law whose values lie in the set D. *)
Definition law_on (D : R -> Prop) (L : law) : Prop :=
  Forall (fun atom => D (fst atom) /\ 0 <= snd atom) L /\ average L (fun _ => 1) = 1.

(** ** The statistic *)

(** P(sum of a_i E_i >= sum of b_j E'_j), for positive a_i and b_j and independent standard exponentials. Of the two
    first runners, b E' ends first with chance a / (a + b), and the other starts afresh, as it has no memory. *)
Fixpoint race (A : list R) : list R -> R :=
  fix against (B : list R) : R :=
    match A, B with
    | _, [] => 1
    | [], _ :: _ => 0
    | a :: A', b :: B' => (a * against B' + b * race A' B) / (a + b)
    end.

Definition positives (l : list R) : list R := filter (fun x => if Rlt_dec 0 x then true else false) l.

(** P(sum of l_i E_i >= 0), for entries of any sign. *)
Definition K (l : list R) : R := race (positives l) (positives (map Ropp l)).

(** Gaffke's p-value for "the mean is at least mu", from a sample xs of values that cannot pass top. *)
Definition statistic (top : R) (xs : list R) (mu : R) : R := K (map (fun x => x - mu) (top :: xs)).

(** It is a valid p-value, for independent observations whose laws need not be the same. *)
Definition gaffke_inequality : Prop :=
  forall top mu t laws, mu <= top -> 0 <= t ->
    Forall (fun L => law_on (fun x => x <= top) L /\ mu <= EX L) laws ->
    chance laws (fun xs => statistic top xs mu <= t) <= t.

(** ** The limits *)

(** The upper limit at the risk t < 1 is the supremum of the means that the statistic does not reject. *)
Definition gaffke_upper (top t : R) (xs : list R) : R :=
  Rbar.real (Lub.Lub_Rbar (fun mu => mu <= top /\ t < statistic top xs mu)).

(** The lower limit is its mirror image. *)
Definition gaffke_lower (bottom t : R) (xs : list R) : R := - gaffke_upper (- bottom) t (map Ropp xs).

(** Each limit misses the true mean mu with probability at most t. *)
Definition limits_cover : Prop :=
  forall bottom top mu t laws, bottom <= mu <= top -> 0 <= t < 1 ->
    Forall (fun L => law_on (fun x => bottom <= x <= top) L /\ EX L = mu) laws ->
    chance laws (fun xs => gaffke_upper top t xs < mu) <= t /\
    chance laws (fun xs => mu < gaffke_lower bottom t xs) <= t /\
    chance laws (fun xs => ~ gaffke_lower bottom t xs <= mu <= gaffke_upper top t xs) <= 2 * t.

(** The sample that has each rational value as often as its count says. *)
Definition sample (tally : list (Q * Z)) : list R :=
  flat_map (fun entry => repeat (Q2R (fst entry)) (Z.to_nat (snd entry))) tally.
