(** * The tactics for the claims of ListStatements.v. Each also proves the negation of a false claim. *)
From Coq Require Import Reals ZArith QArith Qreals List Lra Lia.
From Rigorous Require Export ListStatements.
From Rigorous Require Import Statements Holdout.WorstCase Checkers.Verdict Gaffke.GaffkeStatements Gaffke.LimitCheck.
Export ListNotations.
Open Scope list_scope.

(** Reducing each partial sum keeps the numbers short. *)
Definition sum_of (risks : list Q) : Q := fold_right (fun x rest => Qred (x + rest)) 0%Q risks.

Lemma risks_claim risks delta : decides (if Qle_bool (sum_of risks) delta then Yes else No) (risks_within risks delta).
Proof.
  assert (Same : (sum_of risks == fold_right Qplus 0 risks)%Q).
  { unfold sum_of. induction risks as [|x rest IH]; cbn [fold_right]; [easy | now rewrite Qred_correct, IH]. }
  destruct Qle_bool eqn:Order; simpl; unfold risks_within; rewrite <- Same, <- Qle_bool_iff, Order; easy.
Qed.

Fixpoint decide_holm (width delta : Q) (left : Z) (tests : list test) : verdict :=
  match tests with
  | [] => Yes
  | (_, tally) :: rest =>
      compare_statistic Strict width tally 0 (rational_share One left delta) ALSO
      decide_holm width delta (left - 1) rest
  end.

Lemma holm_claim width delta left tests :
  decides (if Qlt_le_dec 0 width then decide_holm width delta left tests else Unknown)
    (holm_rejects width delta left tests).
Proof.
  destruct Qlt_le_dec as [Wide%Qlt_Rlt|]; [|exact I]. revert left.
  induction tests as [|[pair tally] rest IH]; intros n; [exact I|]. apply both_decides; [|apply IH].
  apply (decides_iff _ _ _ (compare_statistic_sound Strict width tally 0 _ Wide)).
  rewrite rational_share_value, RMicromega.Q2R_0. unfold share. now rewrite Rmult_1_r.
Qed.

Lemma ranks_claim (found printed : list (Z * Z)) : decides
  (if list_eq_dec (ltac:(decide equality; apply Z.eq_dec) : forall x y : Z * Z, {x = y} + {x <> y}) found printed
   then Yes else No) (found = printed).
Proof. now destruct list_eq_dec. Qed.

Ltac list_checker claim :=
  lazymatch claim with
  | risks_within ?risks ?delta => constr:(risks_claim risks delta)
  | holm_rejects ?width ?delta ?left ?tests => constr:(holm_claim width delta left tests)
  | ?found = ?printed => constr:(ranks_claim found printed)
  | ?P /\ ?Q => let p := list_checker P in let q := list_checker Q in constr:(both_decides _ _ _ _ p q)
  end.

(** The tests get a name, since each copy of them costs time. *)
Ltac by_listing :=
  let tests := fresh "tests" in
  try lazymatch goal with
  | |- ~ (let x := ?data in @?claim x) => pose (tests := data); change (~ claim tests)
  | |- let x := ?data in @?claim x => pose (tests := data); change (claim tests)
  end;
  cbv beta;
  let claim := lazymatch goal with |- ~ ?claim => claim | |- ?claim => claim end in
  let sound := list_checker claim in
  settle sound.

(** By hand: three wins and no loss have the p-value 1/8. *)
Example three_wins : let tests : list test := [(1, 2, [((-1)%Q, 3)])]%Z in
  holm_rejects 1 0.25 2 tests /\ ranks (by_tests tests) [1; 2]%Z = [(1, 1); (2, 2)]%Z.
Proof. by_listing. Qed.

Example not_among_three : ~ holm_rejects 1 0.25 3 [(1, 2, [((-1)%Q, 3)])]%Z /\ ~ risks_within [0.1; 0.2]%Q 0.25.
Proof. split; by_listing. Qed.
