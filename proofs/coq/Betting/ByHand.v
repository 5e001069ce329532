(** * The definitions of BettingStatements.v, on values that are known by hand *)
From Coq Require Import Reals QArith List Lra Psatz.
From Rigorous Require Import Laws Statements Gaffke.GaffkeStatements Gaffke.Expectation.
From Rigorous Require Import Betting.BettingStatements Betting.Check.
Import ListNotations.
Open Scope R_scope.

Example wealth_of_a_win_and_a_loss : wealth (1 / 2) [2; -1] = 1.
Proof. simpl. lra. Qed.

(** The lemma's hypotheses can hold with a positive mean: these are 1/2 and -1/2. *)
Example one_mean_may_be_positive :
  let laws := [[(2, 1 / 2); (-1, 1 / 2)]; [(0, 1 / 2); (-1, 1 / 2)]] in
  Forall (law_on (fun z => -1 <= z)) laws /\ total (map EX laws) <= 0 /\ 0 < EX (hd [] laws).
Proof. split; [repeat (apply Forall_cons || apply Forall_nil || split); simpl; lra | unfold EX; simpl; lra]. Qed.

(** Its bound is reached, at t = 1/4. *)
Example the_lemma_is_sharp :
  chance [[(3, 1 / 4); (-1, 3 / 4)]] (fun zs => exists bet, 0 <= bet <= 1 /\ 1 / (1 / 4) <= wealth bet zs) = 1 / 4.
Proof.
  unfold chance. simpl.
  destruct (indicator_cases (exists bet, 0 <= bet <= 1 /\ 1 / (1 / 4) <= (1 + bet * 3) * 1)) as [[_ ->] | [[] _]].
  - indicators; [|lra]. match goal with Wins : exists _, _ |- _ => destruct Wins end. lra.
  - exists 1. lra.
Qed.

(** The hypotheses of the coverage can hold, with unequal means and with weight left over. *)
Example two_groups_and_an_empty_one :
  let weights := [1 / 2; 1 / 4] in let laws := [coin (1 / 2); coin 1] in
  proper_weights weights /\ Forall (law_on (fun x => 0 <= x <= 1)) laws /\
  weighted_mean (combine weights (map EX laws)) 1 = 3 / 4.
Proof. repeat (apply Forall_cons || apply Forall_nil || split); unfold weighted_mean, EX; simpl; lra. Qed.

(** Two successes of two, at t = 1/4: staking all shows 1/2, which is Clopper and Pearson's limit, and no more. *)
Example two_successes : bet_limits 0.0 1.0 0.5 (share One 1 0.25) (rows_of [(0.5, 1, 2%positive)]%Q) 1.0 0.0 0.5 1.0.
Proof. by_betting. Qed.

Example and_no_more : ~ bet_limits 0.0 1.0 0.5 (share One 1 0.25) (rows_of [(0.5, 1, 2%positive)]%Q) 1.0 0.0 0.501 1.0.
Proof. by_betting. Qed.

(** Its mirror image in the range [-1, 1], with the weights capped at half their size. *)
Example two_failures :
  bet_limits (Q2R (-1)) 1.0 0.25 (share One 1 0.25) (rows_of [(0.5, -1, 2%positive)]%Q) 0.0 1.0 (Q2R (-1)) 0.5.
Proof. by_betting. Qed.
