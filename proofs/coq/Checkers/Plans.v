(** * Claims about pass-or-fail tests, and the tactic [plan_by_computation] *)

From Coq Require Import Reals ZArith QArith Lra Lia Psatz.
From Rigorous Require Export Statements PlanStatements.
From Rigorous Require Import Basics Binomial.Law Binomial.Slopes Holdout.WorstCase.
From Rigorous Require Import Checkers.Verdict Checkers.Rationals Checkers.Counts.
Open Scope R_scope.

Lemma cdf_falls_with_m m n k p : 0 <= p <= 1 -> (m <= n)%nat -> cdf n k p <= cdf m k p.
Proof.
  intros Hp. induction 1 as [| n _ IH]; [lra |]. rewrite cdf_one_more_trial. pose proof (pmf_nonneg n k p Hp). nra.
Qed.

Lemma at_most_monotone m n k l p : 0 <= p <= 1 -> (m <= n)%Z -> (k <= l)%Z -> at_most n k p <= at_most m l p.
Proof.
  intros Hp Hm Hk. rewrite !at_most_cdf.
  apply Rle_trans with (cdf (Z.to_nat m) k p); [apply cdf_falls_with_m | apply cdf_rises_with_k]; assumption || lia.
Qed.

Lemma at_most_falls m k p q : 0 <= p <= q -> q <= 1 -> at_most m k q <= at_most m k p.
Proof. intros. rewrite !at_most_cdf. now apply cdf_falls_with_p. Qed.

(** ** The good model *)

Definition decide_lets_in (good power : bigQ) (m k : Z) : verdict := opposite (decide_cdf Inclusive m k good power).

Lemma decide_lets_in_sound good power m k : 0 <= val good <= 1 -> (0 <= m)%Z ->
  decides (decide_lets_in good power m k) (lets_in (val good) (val power) m k).
Proof.
  intros Hgood Hm. eapply decides_iff; [now apply opposite_decides, decide_cdf_sound |].
  simpl. rewrite <- at_most_cdf. split.
  - intros often p Hp. pose proof (at_most_falls m k p (val good)). lra.
  - intros all. specialize (all (val good)). lra.
Qed.

Lemma lets_in_monotone good power m n k l : good <= 1 -> (m <= n)%Z -> (k <= l)%Z ->
  lets_in good power n k -> lets_in good power m l.
Proof.
  intros Hgood Hm Hk all p Hp. specialize (all p Hp). pose proof (at_most_monotone m n k l p ltac:(lra) Hm Hk). lra.
Qed.

Lemma pass_chance_sound good lower upper m k : 0 <= val good <= 1 -> (0 <= m)%Z ->
  decides (decide_lets_in good lower m k ALSO decide_cdf Strict m k good upper)
    (pass_chance (val good) (val lower) (val upper) m k).
Proof.
  intros Hgood Hm. apply both_decides; [now apply decide_lets_in_sound |].
  rewrite at_most_cdf. now apply (decide_cdf_sound Strict).
Qed.

(** At [upper] the chance is at most the power, and from there it falls strictly. *)
Definition decide_past (power upper : bigQ) (m k : Z) : verdict :=
  if is_yes (decide_cdf Strict m k upper power) then Yes else Unknown.

Lemma good_enough_sound power lower upper m k : 0 <= val lower <= 1 -> 0 <= val upper <= 1 -> (0 <= k < m)%Z ->
  decides (decide_lets_in lower power m k ALSO decide_past power upper m k)
    (good_enough (val power) (val lower) (val upper) m k).
Proof.
  intros Hlower Hupper Hk. apply both_decides; [apply decide_lets_in_sound; lia || easy |].
  unfold decide_past. destruct is_yes eqn:seldom; [| exact I]. intros p Hp. rewrite at_most_cdf.
  pose proof (is_yes_true _ _ seldom (decide_cdf_sound Strict m k upper power ltac:(lia) Hupper)) as low.
  pose proof (cdf_falls_strictly (Z.to_nat m) k (val upper) p ltac:(lia) ltac:(lra) ltac:(lra)). simpl in low. lra.
Qed.

(** ** Both models *)

Section Plans.
Variables (N : Z) (bad delta good power : bigQ).
Hypotheses (HN : (1 <= N)%Z) (Hbad : 0 <= val bad <= 1) (Hgood : 0 <= val good <= 1).

Definition decide_keeps_out (m k : Z) : verdict := decide_cdf Strict m k bad (delta / int N).
Local Notation decide_good := (decide_lets_in good power).
Local Notation decide_good_sound m k := (decide_lets_in_sound good power m k Hgood).

Lemma decide_keeps_out_sound m k : (0 <= m)%Z -> decides (decide_keeps_out m k) (keeps_out N (val bad) (val delta) m k).
Proof.
  intros Hm. apply IZR_le in HN as many. eapply decides_iff; [now apply decide_cdf_sound |].
  unfold keeps_out, within. rewrite <- at_most_cdf, val_div, val_int. name_quotient (val delta) (IZR N) level E. split.
  - intros seldom p Hp. pose proof (at_most_falls m k (val bad) p ltac:(lra) ltac:(lra)). nra.
  - intros all. specialize (all (val bad) ltac:(lra)). nra.
Qed.

(** A smaller test, or one that allows more errors, keeps the bad model out no better. *)
Lemma keeps_out_monotone m n k l : (m <= n)%Z -> (k <= l)%Z ->
  keeps_out N (val bad) (val delta) m l -> keeps_out N (val bad) (val delta) n k.
Proof.
  intros Hm Hk all p Hp. apply IZR_le in HN as many. specialize (all p Hp).
  pose proof (at_most_monotone m n k l p ltac:(lra) Hm Hk). nra.
Qed.

Definition decide_least_test (n k : Z) : verdict := decide_keeps_out n k ALSO opposite (decide_keeps_out (n - 1) k).

Theorem decide_least_test_sound n k : (1 <= n)%Z ->
  decides (decide_least_test n k) (least_test N (val bad) (val delta) n k).
Proof.
  intros Hn. eapply decides_iff; [apply both_decides; [| apply opposite_decides]; apply decide_keeps_out_sound; lia |].
  split; [| intros all; rewrite (all n), (all (n - 1)%Z); lia]. intros [enough smaller] m Hm. split.
  - intros kept. apply Z.nlt_ge. intros ?. apply smaller. revert kept. apply keeps_out_monotone; lia.
  - intros ?. revert enough. apply keeps_out_monotone; lia.
Qed.

Definition decide_allowance (m k : Z) : verdict := decide_keeps_out m k ALSO opposite (decide_keeps_out m (k + 1)).

Theorem decide_allowance_sound m k : (0 <= m)%Z ->
  decides (decide_allowance m k) (most_errors N (val bad) (val delta) m k).
Proof.
  intros Hm. eapply decides_iff; [apply both_decides; [| apply opposite_decides]; now apply decide_keeps_out_sound |].
  split; intros [enough more]; (split; [assumption |]).
  - intros l Hl kept. apply more. revert kept. apply keeps_out_monotone; lia.
  - apply more. lia.
Qed.

Let meets := meets_both N (val bad) (val delta) (val good) (val power).
Definition decide_meets (m k : Z) : verdict := decide_keeps_out m k ALSO decide_good m k.

Lemma decide_meets_sound m k : (0 <= m)%Z -> decides (decide_meets m k) (meets m k).
Proof. intros Hm. apply both_decides; [now apply decide_keeps_out_sound | now apply decide_lets_in_sound]. Qed.

(** Proposes, by bisection, the fewest errors in (low, high] that let the good model in. Nothing rests on it. *)
Fixpoint fewest_errors (fuel : nat) (m low high : Z) : Z :=
  match fuel with
  | O => high
  | S fuel =>
      let middle := ((low + high) / 2)%Z in
      if (middle =? low)%Z then high
      else if is_no (decide_good m middle) then fewest_errors fuel m middle high else fewest_errors fuel m low middle
  end.

(** From size a on the good model needs k errors allowed, and up to size b those are too many for the bad one. *)
Definition excludes (k a b : Z) : bool := is_no (decide_good a (k - 1)) AND is_no (decide_keeps_out b k).

Lemma excludes_sound k a b m l : (0 <= a)%Z -> excludes k a b = true -> (a <= m <= b)%Z -> ~ meets m l.
Proof.
  intros Ha [too_few too_many]%and_true Hm [kept let_in]. destruct (Z_lt_le_dec l k).
  - apply (is_no_true _ _ too_few (decide_good_sound a _ Ha)).
    revert let_in. apply lets_in_monotone; lia || easy.
  - apply (is_no_true _ _ too_many (decide_keeps_out_sound b _ ltac:(lia))).
    revert kept. apply keeps_out_monotone; lia.
Qed.

Definition needed (most m : Z) : Z := fewest_errors 64 m (-1) most.
Opaque needed.

Definition decide_no_plan (most m : Z) : verdict :=
  let k := needed most m in if excludes k m m then Yes else if is_yes (decide_meets m k) then No else Unknown.

Theorem decide_no_plan_sound most m : (0 <= m)%Z ->
  decides (decide_no_plan most m) (no_plan N (val bad) (val delta) (val good) (val power) m).
Proof.
  intros Hm. unfold decide_no_plan. cbv zeta. destruct excludes eqn:passed.
  { intros l. apply (excludes_sound _ m m m l Hm passed). lia. }
  destruct (is_yes _) eqn:found; [| exact I].
  intros none. apply (none _ (is_yes_true _ _ found (decide_meets_sound m _ Hm))).
Qed.

Definition decide_plan (n k : Z) : verdict :=
  decide_meets n k ALSO walk Z.double (fun a b => excludes (needed k a) a b) (decide_no_plan k) (n - 1) 0.

Theorem decide_plan_sound n k : (0 <= n)%Z ->
  decides (decide_plan n k) (least_plan N (val bad) (val delta) (val good) (val power) n k).
Proof.
  intros Hn. unfold decide_plan. apply both_decides; [now apply decide_meets_sound |].
  apply (walk_sound _ _ _ _ (fun m => forall l, ~ meets m l)).
  - intros a b m Ha _ passed Hm l. exact (excludes_sound _ a b m l Ha passed Hm).
  - intros m [Hm _]. now apply decide_no_plan_sound.
Qed.

Definition decide_plan_sizes (first last k : Z) : verdict :=
  (decide_keeps_out first k ALSO opposite (decide_keeps_out (first - 1) k)) ALSO
  decide_good last k ALSO opposite (decide_good (last + 1) k).

Theorem decide_plan_sizes_sound first last k : (1 <= first <= last)%Z ->
  decides (decide_plan_sizes first last k) (plan_sizes N (val bad) (val delta) (val good) (val power) first last k).
Proof.
  intros Hn. pose proof (fun m n H => keeps_out_monotone m n k k H (Z.le_refl k)) as larger.
  pose proof (fun m n H => lets_in_monotone (val good) (val power) m n k k (proj2 Hgood) H (Z.le_refl k)) as smaller.
  eapply decides_iff.
  { apply both_decides; (apply both_decides; [| apply opposite_decides]);
      [apply decide_keeps_out_sound | apply decide_keeps_out_sound | apply (decide_good_sound _ _) ..]; lia. }
  split.
  - intros [[kept early] [let_in late]] m Hm. split; [intros [here_kept here_in] | intros ?]; split.
    + apply Z.nlt_ge. intros ?. apply early, (larger m); [lia | easy].
    + apply Z.nlt_ge. intros ?. apply late, (smaller _ m); [lia | easy].
    + now apply (larger first).
    + now apply (smaller _ last).
  - intros all. destruct (proj2 (all first ltac:(lia)) ltac:(lia)) as [kept _].
    destruct (proj2 (all last ltac:(lia)) ltac:(lia)) as [_ let_in]. split; (split; [easy | intros also]).
    + enough (first <= first - 1 <= last)%Z by lia. apply all; [lia |].
      split; [easy | apply (smaller _ last); lia || easy].
    + enough (first <= last + 1 <= last)%Z by lia. apply all; [lia |].
      split; [apply (larger first); lia || easy | easy].
Qed.

End Plans.

(** ** Claims in rational numbers *)

Local Notation big := BigQ.of_Q.
Local Notation rate p := (no_more (int 0) (big p) AND no_more (big p) (int 1)).
Local Notation "'GIVEN' b 'THEN' v" := (if b then v else Unknown) (at level 90, only parsing).

Local Ltac from_checker sound :=
  match goal with |- decides (if ?b then _ else _) _ => destruct b eqn:tests; [| exact I] end;
  read_tests; rewrite <- !val_of_Q; apply sound; push_val; lia || lra.

Theorem least_test_claim N bad delta n k : decides
  (GIVEN (1 <=? N)%Z AND (1 <=? n)%Z AND rate bad THEN decide_least_test N (big bad) (big delta) n k)
  (least_test N (Q2R bad) (Q2R delta) n k).
Proof. from_checker decide_least_test_sound. Qed.

Theorem allowance_claim N bad delta m k : decides
  (GIVEN (1 <=? N)%Z AND (0 <=? m)%Z AND rate bad THEN decide_allowance N (big bad) (big delta) m k)
  (most_errors N (Q2R bad) (Q2R delta) m k).
Proof. from_checker decide_allowance_sound. Qed.

Theorem lets_in_claim good power m k : decides
  (GIVEN (0 <=? m)%Z AND rate good THEN decide_lets_in (big good) (big power) m k) (lets_in (Q2R good) (Q2R power) m k).
Proof. from_checker decide_lets_in_sound. Qed.

Theorem no_plan_claim N bad delta good power m : decides
  (GIVEN (1 <=? N)%Z AND (0 <=? m)%Z AND rate bad AND rate good
   THEN decide_no_plan N (big bad) (big delta) (big good) (big power) m m)
  (no_plan N (Q2R bad) (Q2R delta) (Q2R good) (Q2R power) m).
Proof. from_checker decide_no_plan_sound. Qed.

Theorem plan_claim N bad delta good power n k : decides
  (GIVEN (1 <=? N)%Z AND (0 <=? n)%Z AND rate bad AND rate good
   THEN decide_plan N (big bad) (big delta) (big good) (big power) n k)
  (least_plan N (Q2R bad) (Q2R delta) (Q2R good) (Q2R power) n k).
Proof. from_checker decide_plan_sound. Qed.

Theorem plan_sizes_claim N bad delta good power first last k : decides
  (GIVEN (1 <=? N)%Z AND (1 <=? first)%Z AND (first <=? last)%Z AND rate bad AND rate good
   THEN decide_plan_sizes N (big bad) (big delta) (big good) (big power) first last k)
  (plan_sizes N (Q2R bad) (Q2R delta) (Q2R good) (Q2R power) first last k).
Proof. from_checker decide_plan_sizes_sound. Qed.

Theorem pass_chance_claim good lower upper m k : decides
  (GIVEN (0 <=? m)%Z AND rate good
   THEN (decide_lets_in (big good) (big lower) m k ALSO decide_cdf Strict m k (big good) (big upper)))
  (pass_chance (Q2R good) (Q2R lower) (Q2R upper) m k).
Proof. from_checker pass_chance_sound. Qed.

Theorem good_enough_claim power lower upper m k : decides
  (GIVEN (0 <=? k)%Z AND (k <? m)%Z AND rate lower AND rate upper
   THEN (decide_lets_in (big lower) (big power) m k ALSO decide_past (big power) (big upper) m k))
  (good_enough (Q2R power) (Q2R lower) (Q2R upper) m k).
Proof. from_checker good_enough_sound. Qed.

Ltac plan_by_computation :=
  let claim := lazymatch goal with |- ~ ?claim => claim | |- ?claim => claim end in
  lazymatch claim with
  | least_test ?N (Q2R ?bad) (Q2R ?delta) ?n ?k => settle (least_test_claim N bad delta n k)
  | most_errors ?N (Q2R ?bad) (Q2R ?delta) ?m ?k => settle (allowance_claim N bad delta m k)
  | lets_in (Q2R ?good) (Q2R ?power) ?m ?k => settle (lets_in_claim good power m k)
  | no_plan ?N (Q2R ?bad) (Q2R ?delta) (Q2R ?good) (Q2R ?power) ?m => settle (no_plan_claim N bad delta good power m)
  | least_plan ?N (Q2R ?bad) (Q2R ?delta) (Q2R ?good) (Q2R ?power) ?n ?k =>
      settle (plan_claim N bad delta good power n k)
  | plan_sizes ?N (Q2R ?bad) (Q2R ?delta) (Q2R ?good) (Q2R ?power) ?first ?last ?k =>
      settle (plan_sizes_claim N bad delta good power first last k)
  | pass_chance (Q2R ?good) (Q2R ?lower) (Q2R ?upper) ?m ?k => settle (pass_chance_claim good lower upper m k)
  | good_enough (Q2R ?power) (Q2R ?lower) (Q2R ?upper) ?m ?k => settle (good_enough_claim power lower upper m k)
  end.

(** By hand: with no errors allowed, a fair coin passes two tosses with chance 1/4, and one toss with chance 1/2. *)
Example two_tosses : least_plan 1 0.5 0.25 0.0 0.9 2 0 /\ most_errors 1 0.5 0.25 2 0.
Proof. split; plan_by_computation. Qed.

(** At p = 0.1, two and three examples pass with the chances 0.81 and 0.729, and four with 0.6561. *)
Example a_good_coin : least_test 1 0.5 0.25 2 0 /\ pass_chance 0.1 0.81 0.81 2 0 /\ good_enough 0.81 0.1 0.1 2 0 /\
  plan_sizes 1 0.5 0.25 0.1 0.7 2 3 0 /\ no_plan 1 0.5 0.25 0.1 0.7 1.
Proof. do 4 (split; [plan_by_computation |]). plan_by_computation. Qed.
