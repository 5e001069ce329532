(** * The tactic [by_computation]

    It proves a claim of Statements.v about rational numbers, or its negation, by running the claim's checker. Each
    real must be written as a decimal with a point, or as [Q2R] of a rational. *)

From Coq Require Import Reals ZArith QArith Lra Lia.
From Rigorous Require Export Statements.
From Rigorous Require Import Checkers.Verdict Checkers.Rationals Checkers.Sizes Checkers.Epsilon Checkers.Delta.
From Rigorous Require Import Checkers.Counts.
Open Scope R_scope.

Local Notation big := BigQ.of_Q.

(** A question in numbers that a checker can compute with. *)
Record setting := { s : sides; t : edge; N : Z; range : option (Q * Q) }.

Definition question_of (x : setting) : question :=
  match range x with
  | None => every_p (s x) (t x) (N x)
  | Some (A, B) => p_between (Q2R A) (Q2R B) (s x) (t x) (N x)
  end.

Definition low (x : setting) : bigQ := match range x with None => int 0 | Some (A, _) => big A end.
Definition high (x : setting) : bigQ := match range x with None => int 1 | Some (_, B) => big B end.

Lemma question_of_eq x : question_of x = p_between (val (low x)) (val (high x)) (s x) (t x) (N x).
Proof. unfold question_of, low, high. destruct (range x) as [[A B] |]; now push_val. Qed.

(** The checkers are sound for sensible inputs, and say nothing about others. *)
Definition given (b : bool) (v : unit -> verdict) : verdict := if b then v tt else Unknown.
Local Notation "'GIVEN' b 'THEN' v" := (given b (fun _ => v)) (at level 90).

Definition sensible (x : setting) : bool :=
  (1 <=? N x)%Z AND no_more (int 0) (low x) AND no_more (low x) (high x) AND no_more (high x) (int 1).
Local Notation positive x := (less (int 0) (big x)).
Local Notation proper_risk x := (less (int 0) (big x) AND less (big x) (int 1)).

Local Ltac from_checker sound :=
  match goal with |- decides (GIVEN ?b THEN _) _ => destruct b eqn:tests; [| exact I] end;
  unfold given, sensible in *; read_tests; rewrite ?question_of_eq, <- !val_of_Q; apply sound; push_val; lia || lra.

Theorem holds_claim x eps delta m : decides
  (GIVEN sensible x AND positive eps AND proper_risk delta AND (1 <=? m)%Z
   THEN decide_holds (s x) (t x) (N x) (low x) (high x) (big eps) (big delta) m)
  (holds (question_of x) (Q2R eps) (Q2R delta) m).
Proof. from_checker decide_holds_sound. Qed.

Theorem fails_claim x eps delta m : decides
  (GIVEN sensible x AND positive eps AND proper_risk delta AND (1 <=? m)%Z
   THEN opposite (decide_holds (s x) (t x) (N x) (low x) (high x) (big eps) (big delta) m))
  (fails (question_of x) (Q2R eps) (Q2R delta) m).
Proof. from_checker decide_fails_sound. Qed.

Theorem least_claim x eps delta n : decides
  (GIVEN sensible x AND positive eps AND proper_risk delta AND (1 <=? n)%Z
   THEN decide_least (s x) (t x) (N x) (low x) (high x) (big eps) (big delta) n)
  (least (question_of x) (Q2R eps) (Q2R delta) n).
Proof. from_checker decide_least_sound. Qed.

Theorem safe_from_claim x eps delta n : decides
  (GIVEN sensible x AND positive eps AND proper_risk delta AND (1 <=? n)%Z
   THEN decide_safe_from (s x) (t x) (N x) (low x) (high x) (big eps) (big delta) n)
  (safe_from (question_of x) (Q2R eps) (Q2R delta) n).
Proof. from_checker decide_safe_from_sound. Qed.

Theorem sizes_claim x eps delta n n' : decides
  (GIVEN sensible x AND positive eps AND proper_risk delta AND (1 <=? n)%Z AND (1 <=? n')%Z
   THEN decide_sizes (s x) (t x) (N x) (low x) (high x) (big eps) (big delta) n n')
  (least (question_of x) (Q2R eps) (Q2R delta) n /\ safe_from (question_of x) (Q2R eps) (Q2R delta) n').
Proof. from_checker decide_sizes_sound. Qed.

Theorem epsilon_claim x m delta lower upper : decides
  (GIVEN sensible x AND proper_risk delta AND (1 <=? m)%Z
   THEN decide_epsilon (s x) (N x) (low x) (high x) m (big delta) (big lower) (big upper))
  (lies_in (least_epsilon (question_of x) m (Q2R delta)) (Q2R lower) (Q2R upper)).
Proof. from_checker decide_epsilon_sound. Qed.

Theorem delta_claim from_left x m eps lower upper p1 p2 : decides
  (GIVEN sensible x AND positive eps AND (1 <=? m)%Z
   THEN decide_delta (s x) (t x) (N x) (low x) (high x) m (big eps) from_left (big lower) (big upper) (big p1) (big p2))
  (lies_in (worst_risk (question_of x) m (Q2R eps)) (Q2R lower) (Q2R upper) /\
   reached (approach from_left) (question_of x) m (Q2R eps) (Q2R lower) (Q2R upper) (Q2R p1) (Q2R p2)).
Proof. from_checker decide_delta_sound. Qed.

Theorem limits_claim sides models m k delta low1 low2 high1 high2 : decides
  (GIVEN (1 <=? models)%Z AND (0 <=? k)%Z AND (k <=? m)%Z AND proper_risk delta
   THEN decide_limits sides models m k (big delta) (big low1) (big low2) (big high1) (big high2))
  (lies_in (clopper_pearson_low sides models m k (Q2R delta)) (Q2R low1) (Q2R low2) /\
   lies_in (clopper_pearson_high sides models m k (Q2R delta)) (Q2R high1) (Q2R high2)).
Proof. from_checker decide_limits_sound. Qed.

Ltac setting_of q :=
  lazymatch q with
  | every_p ?s ?t ?N => constr:(Build_setting s t N None)
  | p_between (Q2R ?A) (Q2R ?B) ?s ?t ?N => constr:(Build_setting s t N (Some (A, B)))
  end.

(** A number that occurs twice must be the same twice. Otherwise no case matches, and the tactic fails at once. *)
Ltac by_computation :=
  let claim := lazymatch goal with |- ~ ?claim => claim | |- ?claim => claim end in
  lazymatch claim with
  | holds ?q (Q2R ?eps) (Q2R ?delta) ?m => let x := setting_of q in settle (holds_claim x eps delta m)
  | fails ?q (Q2R ?eps) (Q2R ?delta) ?m => let x := setting_of q in settle (fails_claim x eps delta m)
  | least ?q (Q2R ?eps) (Q2R ?delta) ?n => let x := setting_of q in settle (least_claim x eps delta n)
  | safe_from ?q (Q2R ?eps) (Q2R ?delta) ?n => let x := setting_of q in settle (safe_from_claim x eps delta n)
  | least ?q (Q2R ?eps) (Q2R ?delta) ?n /\ safe_from ?q (Q2R ?eps) (Q2R ?delta) ?n' =>
      let x := setting_of q in settle (sizes_claim x eps delta n n')
  | lies_in (least_epsilon ?q ?m (Q2R ?delta)) (Q2R ?lower) (Q2R ?upper) =>
      let x := setting_of q in settle (epsilon_claim x m delta lower upper)
  | lies_in (worst_risk ?q ?m (Q2R ?eps)) (Q2R ?lower) (Q2R ?upper) /\
    reached ?how ?q ?m (Q2R ?eps) (Q2R ?lower) (Q2R ?upper) (Q2R ?p1) (Q2R ?p2) =>
      let from_left := lazymatch how with at_or_right_of => false | at_or_beside => true end in
      let x := setting_of q in settle (delta_claim from_left x m eps lower upper p1 p2)
  | lies_in (clopper_pearson_low ?s ?N ?m ?k (Q2R ?delta)) (Q2R ?low1) (Q2R ?low2) /\
    lies_in (clopper_pearson_high ?s ?N ?m ?k (Q2R ?delta)) (Q2R ?high1) (Q2R ?high2) =>
      settle (limits_claim s N m k delta low1 low2 high1 high2)
  | _ => fail "this is no claim that by_computation knows"
  end.
