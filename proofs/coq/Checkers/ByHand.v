(** * The claims of Statements.v, on cases that can be worked by hand

    With eps = 0.9 and a small m, only a test without errors can fail, and the supremum is 0.1^m. *)

From Coq Require Import Reals QArith.
From Rigorous Require Import Checkers.Claims.
Open Scope R_scope.

(** "> 0.9" comes near 0.01 at m = 2 and never reaches it; ">= 0.9" reaches it at p = 0.9. *)
Example strict_holds_at_a_tie : least (every_p One Strict 1) 0.9 0.01 2 /\ safe_from (every_p One Strict 1) 0.9 0.01 2.
Proof. by_computation. Qed.

Example inclusive_fails_at_a_tie : least (every_p One Inclusive 1) 0.9 0.01 3.
Proof. by_computation. Qed.

Example supremum_of_two_examples : lies_in (worst_risk (every_p One Strict 1) 2 0.9) 0.01 0.01 /\
  reached at_or_right_of (every_p One Strict 1) 2 0.9 0.01 0.01 0.9 0.9.
Proof. by_computation. Qed.

Example infimum_of_two_examples : lies_in (least_epsilon (every_p One Strict 1) 2 0.01) 0.9 0.9.
Proof. by_computation. Qed.

(** One error in two examples: P(X <= 1) = 1 - 0.9^2 at p = 0.9, and that is half of 0.38. *)
Example limits_of_one_error : lies_in (clopper_pearson_low Two 1 2 1 0.38) 0.1 0.1 /\
  lies_in (clopper_pearson_high Two 1 2 1 0.38) 0.9 0.9.
Proof. by_computation. Qed.
