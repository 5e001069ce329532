(** * A checker for a block of sizes and every loss in [0, 1], with one side or two

    A block names its sizes, a bound beta on one side, and the argument that leads from there. All are proposals. *)
From Coq Require Import Reals ZArith QArith Qreals List Lra Lia Psatz.
From Rigorous Require Import Statements Basics Holdout.Failure Holdout.OneSideFalls.
From Rigorous Require Import Checkers.Verdict Checkers.Rationals Checkers.Peaks.
From Rigorous Require Import Gaffke.BoundedStatements Gaffke.BoundedLoss.
From Rigorous Require Import TwoSides.TwoSidesStatements TwoSides.Margins TwoSides.Check TwoSides.LastCell.
Import ListNotations.
Open Scope R_scope.

Local Notation big := BigQ.of_Q.

Lemma below_test_sound t m eps beta : zero_one_test t m eps beta = true ->
  val beta < 1 /\ forall p, 0 <= p <= 1 -> failure One t (Z.to_nat m) (val eps) p < val beta.
Proof.
  unfold zero_one_test. intros Passed. read_tests. split; [easy|]. intros p Hp.
  refine (is_yes_true _ _ Passed (decide_below_sound One t m eps _ _ _ _ _ _ _ _) p _);
    push_val; auto using proper_positive; lra.
Qed.

(** ** One side, for the sizes m <= n with m eps >= c *)

Definition side_test (n : Z) (c beta : bigQ) : bool :=
  if no_more (int n) c then no_more (int 0) beta
  else if no_more (int 1) c then zero_one_test Strict n (c / int n)%bigQ beta
  else if (n =? 1)%Z then no_more (int 1 - c)%bigQ beta
  else if (n =? 2)%Z then no_more ((int 1 - c / int 2) * (int 1 - c / int 2))%bigQ beta
  else zero_one_test Strict n (int 1 / int n)%bigQ (int 1 - (int 1 - beta) / c)%bigQ.

Lemma side_test_sound n c beta m eps : side_test n c beta = true -> (1 <= m <= n)%Z -> 0 < val c <= IZR m * eps ->
  side_bound m eps (val beta).
Proof.
  intros Passed Hm Hc. pose proof (IZR_le _ _ (proj1 Hm)). pose proof (IZR_le _ _ (proj2 Hm)).
  destruct (quotient_exists (val c) (IZR m)) as (e & _ & Same); [lra|]. apply (side_bound_wider m eps e); [nra|].
  revert Passed. unfold side_test. case no_more_spec; rewrite val_int; intros Large.
  { intros Passed. read_tests. apply side_past_one; easy || nra. }
  case no_more_spec; rewrite val_int; intros Wide.
  { intros [_ Below]%below_test_sound. push_val. apply side_by_reduction; [easy | lra |].
    apply (smaller_size m n e (val c / IZR n)); [easy | lra | rewrite <- Same; right; field; lra | easy]. }
  case Z.eqb_spec; intros Hn1; [|case Z.eqb_spec; intros Hn2].
  1, 2: intros Passed; read_tests; apply side_by_small_sample; [lia | lra |];
    assert (m = 1 \/ m = 2 /\ n = 2)%Z as [-> | [-> ?]] by lia; simpl; lia || nra.
  intros [Small Below]%below_test_sound. push_val.
  replace (val beta) with (1 - IZR m * e * (1 - (1 - (1 - val beta) / val c))) by (rewrite <- Same; field; lra).
  apply side_by_small_margin; [easy | lra | easy |].
  apply (smaller_size m n _ (1 / IZR n)); [easy | right; field; lra | right; field; lra | easy].
Qed.

(** How many sides can fail for one mean. *)
Definition live_sides (s : sides) (t : edge) (eps : bigQ) : Z :=
  match s, t with
  | One, _ => 1
  | Two, Strict => if less (int 2 * eps)%bigQ (int 1) then 2 else 1
  | Two, Inclusive => if no_more (int 2 * eps)%bigQ (int 1) then 2 else 1
  end.

Lemma live_sides_enough s t eps : enough_sides s t (val eps) (live_sides s t eps).
Proof.
  unfold enough_sides, live_sides. destruct s; [auto|].
  destruct t; [case less_spec | case no_more_spec]; push_val; auto; right; (split; [easy|]); right; simpl; lra.
Qed.

(** ** Blocks *)

Inductive argument := EachSide | BothTails (how : plan) | FortyFour.
Record block := Block { first_size : Z; last_size : Z; side_level : Q; argued_by : argument }.

Section Blocks.
  (** The risk must be below delta if [strictly], and otherwise at most delta. *)
  Variables (strictly : bool) (s : sides) (t : edge) (N : Z) (eps delta : Q).

  Definition risk_within (m : Z) : Prop := forall mu laws, losses m mu laws ->
    let risk := IZR N * bounded_failure s t (Q2R eps) mu laws in
    if strictly then risk < Q2R delta else risk <= Q2R delta.

  Definition fits (x : bigQ) : bool := (if strictly then less else no_more) (int N * x)%bigQ (big delta).

  Lemma fits_sound x m : (1 <= N)%Z -> fits x = true ->
    (forall mu laws, losses m mu laws -> bounded_failure s t (Q2R eps) mu laws <= val x) -> risk_within m.
  Proof.
    unfold fits, risk_within. intros HN%IZR_le Passed Bound mu laws Losses%Bound. destruct strictly; read_tests; nra.
  Qed.

  Definition each_side_fits (beta : bigQ) : bool :=
    let all := (int (live_sides s t (big eps)) * beta)%bigQ in
    if fits all then true
    else match t with Strict => less (int 0) beta AND no_more (int N * all)%bigQ (big delta) | Inclusive => false end.

  Lemma each_side_fits_sound beta m : (1 <= N)%Z -> (1 <= m)%Z -> side_bound m (Q2R eps) (val beta) ->
    each_side_fits beta = true -> risk_within m.
  Proof.
    intros HN Hm [Most Below]. pose proof (live_sides_enough s t (big eps)) as Sides. rewrite val_of_Q in Sides.
    unfold each_side_fits. set (count := live_sides _ _ _) in *. clearbody count. cbv zeta.
    assert (1 <= IZR count) by (destruct Sides as [-> | [-> _]]; lra). destruct fits eqn:Fits.
    - intros _. apply (fits_sound _ m HN Fits). intros mu laws Losses. push_val.
      destruct (by_each_side s t count m _ mu laws Sides Hm Losses) as (nu & others & Others%(Most t) & Bound). nra.
    - clear Fits. intros Passed mu laws Losses. apply IZR_le in HN.
      destruct (by_each_side s t count m _ mu laws Sides Hm Losses) as (nu & others & Others & Bound).
      destruct t; [|easy]. read_tests. apply Below in Others; [|easy].
      assert (bounded_failure s Strict (Q2R eps) mu laws < IZR count * val beta) by nra. destruct strictly; simpl; nra.
  Qed.

  Let level : Q := delta / inject_Z N.

  Lemma holds_at_level m : (1 <= N)%Z -> holds_bounded s t 1 (Q2R eps) (Q2R level) m -> risk_within m.
  Proof.
    intros HN Holds mu laws Losses%Holds. revert Losses. unfold level. rewrite Q2R_div by (unfold Qeq; simpl; lia).
    replace (Q2R (inject_Z N)) with (IZR N) by (unfold Q2R; simpl; lra). apply IZR_le in HN.
    name_quotient (Q2R delta) (IZR N) x Ex. destruct strictly; simpl; nra.
  Qed.

  Definition block_test (b : block) : bool :=
    let (first, last, beta, how) := b in
    let c := (int first * big eps)%bigQ in
    (1 <=? N)%Z AND (1 <=? first)%Z AND less (int 0) (big eps) AND
    match how, s, t with
    | EachSide, _, _ => each_side_fits (big beta) AND side_test last c (big beta)
    | BothTails (Margins beta'), Two, _ =>
        let e := (c / int last)%bigQ in
        no_more (int 1) c AND fits (big beta + big beta')%bigQ AND zero_one_test Strict last e (big beta) AND
        zero_one_test Strict last (int (width_of t last e) / int last - e)%bigQ (big beta')
    | BothTails how, Two, _ => (last <=? first)%Z AND two_sides_test t eps level first beta how
    | FortyFour, Two, Strict =>
        (44 <=? first)%Z AND (last <=? 44)%Z AND no_more (big 0.125) (big eps) AND no_more (big 0.1) (big level)
    | _, _, _ => false
    end.

  Theorem block_test_sound b m : block_test b = true -> (first_size b <= m <= last_size b)%Z -> risk_within m.
  Proof.
    destruct b as [first last beta how]. unfold block_test. cbn [first_size last_size]. cbv zeta.
    intros [HN%Z.leb_le [Hfirst%Z.leb_le [Heps%less_true Passed]%and_true]%and_true]%and_true Hm.
    rewrite val_int, val_of_Q in Heps. pose proof (IZR_le _ _ Hfirst).
    pose proof (IZR_le _ _ (proj1 Hm)). pose proof (IZR_le _ _ (proj2 Hm)).
    pose proof (fun x => fits_sound x m HN) as By_bound. pose proof (holds_at_level m HN) as By_level.
    destruct how as [|how|].
    - apply and_true in Passed as [Fits Side]. apply (each_side_fits_sound (big beta)); [easy | lia | | easy].
      apply (side_test_sound _ _ _ m _ Side); [lia | push_val; split; nra].
    - destruct how as [beta' | beta' | path], s; try easy.
      2, 3: apply and_true in Passed as [?%Z.leb_le Holds%two_sides_test_sound]; apply By_level;
        now replace m with first by lia.
      apply and_true in Passed as [Wide%no_more_true [Fits [Near Far]%and_true]%and_true].
      apply (By_bound _ Fits). intros mu laws. apply below_test_sound in Near as [_ Near], Far as [_ Far].
      set (e := (_ / int last)%bigQ) in *. pose proof (width_of_sound t last e) as Hw. set (w := width_of _ _ _) in *.
      assert (IZR last * val e = IZR first * Q2R eps) by (unfold e; push_val; field; lra). clearbody w e. push_val.
      apply (by_margins t m last _ (val e) w); easy || lia || (split; nra).
    - destruct s, t; try easy. read_tests. apply By_level. replace m with 44%Z by lia. intros mu laws Losses.
      pose proof (last_cell mu laws Losses).
      pose proof (wider_margin Two Strict 44 (Q2R eps) 0.125 mu laws Losses). lra.
  Qed.
End Blocks.

(** ** Every size from n on *)

Section Sizes.
  Variables (s : sides) (t : edge) (N : Z) (eps delta : Q).

  (** Each side holds at its share of delta, and then it does at every larger size. *)
  Definition onward_test (n : Z) : bool :=
    let share := (big delta / int (N * live_sides s t (big eps)))%bigQ in
    (1 <=? N)%Z AND (1 <=? n)%Z AND no_more (int 1) (int n * big eps)%bigQ AND zero_one_test t n (big eps) share.

  Lemma onward_test_sound n m : onward_test n = true -> (n <= m)%Z -> holds_bounded s t N (Q2R eps) (Q2R delta) m.
  Proof.
    unfold onward_test. pose proof (live_sides_enough s t (big eps)) as Sides. set (count := live_sides _ _ _) in *.
    clearbody count. intros Passed Hm. read_tests. apply below_test_sound in Passed as [Small Below]. push_val.
    pose proof (IZR_le _ _ Hm). pose proof (IZR_le 1 n ltac:(easy)). assert (0 < Q2R eps) by nra.
    assert (1 <= IZR (N * count)) by (apply IZR_le; destruct Sides as [|[]]; lia).
    apply (holds_for_every_loss s t N count); [easy | lia | lia | nra |]. intros p Hp. unfold risk. simpl.
    revert Small Below. name_quotient (Q2R delta) (IZR (N * count)) part E. intros Small Below.
    enough (failure One t (Z.to_nat m) (Q2R eps) p < part) by nra.
    pose proof (Below 0 ltac:(lra)). pose proof (failure_bounds One t (Z.to_nat n) (Q2R eps) 0 ltac:(lra)).
    apply one_side_falls with (m := n); easy || lia || lra.
  Qed.

  Fixpoint blocks_test (n : Z) (blocks : list block) : bool :=
    match blocks with
    | [] => onward_test n
    | b :: rest => (first_size b <=? n)%Z AND block_test true s t N eps delta b AND blocks_test (last_size b + 1) rest
    end.

  Theorem blocks_test_sound blocks : forall n, blocks_test n blocks = true ->
    forall m, (n <= m)%Z -> holds_bounded s t N (Q2R eps) (Q2R delta) m.
  Proof.
    induction blocks as [|b rest IH]; intros n Passed m Hm; [now apply (onward_test_sound n)|].
    cbn [blocks_test] in Passed. apply and_true in Passed as [?%Z.leb_le [Here Rest]%and_true].
    destruct (Z_le_gt_dec m (last_size b)); [apply (block_test_sound true _ _ _ _ _ b m Here) | apply (IH _ Rest)]; lia.
  Qed.
End Sizes.
