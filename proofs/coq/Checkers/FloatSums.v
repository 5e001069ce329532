(** * Sums in machine floats

    The loop of Binomial/Ratio.v with every operation rounded in one direction, by the operations of the library
    Interval. An infinity or a NaN stands for "no bound". *)

From Coq Require Import Reals ZArith Lra Lia Psatz Floats.
From Interval Require Import Xreal Basic Interval Primitive_ops.
From Interval Require Generic_proof.
From Rigorous Require Import Basics Binomial.Ratio Checkers.Rationals Checkers.BigSums.
Module F := PrimitiveFloat.
Open Scope R_scope.

Definition double : F.precision := F.PtoP 53.

(** f is an upper, or a lower, bound on x. *)
Definition bounds (up : bool) (f : F.type) (x : R) : Prop :=
  (if up then F.valid_ub f else F.valid_lb f) = true /\
  match F.toX f with Xnan => True | Xreal b => on_side up b x end.

Definition is_positive (f : F.type) : bool := ((0 <? f) AND (f <? infinity))%float.

Lemma is_positive_real f : is_positive f = true -> exists b, F.toX f = Xreal b /\ 0 < b.
Proof.
  unfold is_positive, F.toX, F.toF. rewrite !ltb_spec.
  change (Prim2SF 0) with (S754_zero false). change (Prim2SF infinity) with (S754_infinity false).
  destruct (Prim2SF f) as [[|] | [|] | | [|] m e]; try easy. intros _. eexists. split; [reflexivity |].
  apply Generic_proof.FtoR_Rpos.
Qed.

(** ** Directed operations. Products and quotients are of numbers that are not negative. *)

Definition add (up : bool) (x y : F.type) := if up then F.add_UP double x y else F.add_DN double x y.
Definition sub (up : bool) (x y : F.type) := if up then F.sub_UP double x y else F.sub_DN double x y.
Definition mul (up : bool) (x y : F.type) :=
  if up then F.mul_UP double x y else if is_positive x AND is_positive y then F.mul_DN double x y else 0%float.
Definition div (up : bool) (x y : F.type) :=
  if up then (if is_positive y then F.div_UP double x y else nan)
  else if is_positive x AND is_positive y then F.div_DN double x y else 0%float.
Definition of_Z (up : bool) (z : Z) := if up then F.fromZ_UP double z else F.fromZ_DN double z.

Lemma bounds_above f X x : F.valid_ub f = true /\ le_upper X (F.toX f) -> (forall b, X = Xreal b -> x <= b) ->
  bounds true f x.
Proof.
  intros [valid above] H. split; [easy |]. destruct (F.toX f), X as [| b]; try easy.
  specialize (H b eq_refl). simpl in *. lra.
Qed.

Lemma bounds_below f X x : F.valid_lb f = true /\ le_lower (F.toX f) X -> (forall b, X = Xreal b -> b <= x) ->
  bounds false f x.
Proof.
  intros [valid below] H. split; [easy |]. unfold le_lower in below. destruct (F.toX f), X as [| b]; try easy.
  specialize (H b eq_refl). simpl in *. lra.
Qed.

Lemma zero_below x : 0 <= x -> bounds false 0%float x.
Proof. intros. split; [reflexivity |]. change (F.toX 0%float) with (Xreal 0). easy. Qed.

Local Ltac both_real x y := destruct (F.toX x), (F.toX y); try easy; intros ? [= <-]; simpl in *.

Lemma add_sound up x y X Y : bounds up x X -> bounds up y Y -> bounds up (add up x y) (X + Y).
Proof.
  intros [Vx Hx] [Vy Hy]. destruct up.
  - apply (bounds_above _ _ _ (F.add_UP_correct double x y Vx Vy)). both_real x y. lra.
  - apply (bounds_below _ _ _ (F.add_DN_correct double x y Vx Vy)). both_real x y. lra.
Qed.

Lemma sub_sound up x y X Y : bounds (negb up) x X -> bounds up y Y -> bounds (negb up) (sub (negb up) x y) (X - Y).
Proof.
  intros [Vx Hx] [Vy Hy]. destruct up.
  - apply (bounds_below _ _ _ (F.sub_DN_correct double x y Vx Vy)). both_real x y. lra.
  - apply (bounds_above _ _ _ (F.sub_UP_correct double x y Vx Vy)). both_real x y. lra.
Qed.

(** An upper bound on a number that is not negative is not negative. Interval 4.6 and 4.11 state that differently. *)
Local Ltac not_negative x bound :=
  destruct bound as [? ?]; hnf; destruct (F.toX x); simpl in *; repeat split; (easy || lra).

Lemma mul_sound up x y X Y : 0 <= X -> 0 <= Y -> bounds up x X -> bounds up y Y -> bounds up (mul up x y) (X * Y).
Proof.
  intros HX HY Hx Hy. destruct up; unfold mul.
  - eapply bounds_above; [apply F.mul_UP_correct; left; split; [not_negative x Hx | not_negative y Hy] |].
    destruct Hx as [_ Hx], Hy as [_ Hy]. both_real x y. nra.
  - destruct (is_positive x AND is_positive y) eqn:E; [| apply zero_below; nra].
    apply and_true in E as [(a & Ea & Ha)%is_positive_real (b & Eb & Hb)%is_positive_real].
    eapply bounds_below; [apply F.mul_DN_correct; left; unfold F.is_non_neg_real; rewrite Ea, Eb; lra |].
    destruct Hx as [_ Hx], Hy as [_ Hy]. rewrite Ea, Eb in *. intros ? [= <-]. simpl in *. nra.
Qed.

Lemma div_sound up x y X Y : 0 <= X -> 0 < Y -> bounds up x X -> bounds (negb up) y Y -> bounds up (div up x y) (X / Y).
Proof.
  intros HX HY Hx [_ Hy]. name_quotient X Y r Er. assert (0 <= r) by nra. destruct up; unfold div.
  - destruct (is_positive y) eqn:E; [| now split]. apply is_positive_real in E as (b & Eb & Hb).
    eapply bounds_above.
    { apply F.div_UP_correct. left. split; [not_negative x Hx | unfold F.is_pos_real; now rewrite Eb]. }
    destruct Hx as [_ Hx]. rewrite Eb in *. destruct (F.toX x) as [| a]; [easy |]. simpl in *. unfold Xdiv'.
    destruct (is_zero b); [easy |]. intros ? [= <-]. name_quotient a b c Ec. nra.
  - destruct (is_positive x AND is_positive y) eqn:E; [| now apply zero_below].
    apply and_true in E as [(a & Ea & Ha)%is_positive_real (b & Eb & Hb)%is_positive_real].
    eapply bounds_below.
    { apply F.div_DN_correct. first [right; right; left | right]. (* four cases in Interval 4.6, and two in 4.11 *)
      split; red; rewrite ?Ea, ?Eb; (easy || lra). }
    destruct Hx as [_ Hx]. rewrite Ea, Eb in *. simpl in *. unfold Xdiv'.
    destruct (is_zero b); [easy |]. intros ? [= <-]. name_quotient a b c Ec. nra.
Qed.

Lemma of_Z_sound up z : bounds up (of_Z up z) (IZR z).
Proof.
  destruct up.
  - apply (bounds_above _ _ _ (F.fromZ_UP_correct double z)). intros ? [= <-]. lra.
  - apply (bounds_below _ _ _ (F.fromZ_DN_correct double z)). intros ? [= <-]. lra.
Qed.

(** ** To and from rationals *)

Definition of_fraction (up : bool) (n d : bigZ) : F.type :=
  div up (of_Z up (BigZ.to_Z n)) (of_Z (negb up) (BigZ.to_Z d)).

Lemma of_fraction_sound up n d : 0 <= whole n -> 0 < whole d -> bounds up (of_fraction up n d) (whole n / whole d).
Proof. intros. apply div_sound; assumption || apply of_Z_sound. Qed.

(** A long fraction is rounded first, as its terms may be past the range of floats. *)
Definition of_rational (up : bool) (x : bigQ) : F.type :=
  if (length_of x <? 62)%Z then of_fraction up (fst (fraction x)) (snd (fraction x))
  else let scale := power_of_two (Z.max 0 (60 + Z.min 900 (zeros_of x))) in
       of_fraction up (round up (x * BigQ.Qz scale)) scale.

Lemma of_rational_sound up x : 0 <= val x -> bounds up (of_rational up x) (val x).
Proof.
  intros Hx. unfold of_rational. destruct (length_of x <? 62)%Z.
  { destruct (fraction_spec x) as [positive E].
    replace (val x) with (whole (fst (fraction x)) / whole (snd (fraction x))) by (rewrite E; field; lra).
    apply of_fraction_sound; nra. }
  generalize (60 + Z.min 900 (zeros_of x))%Z. intros e. set (scale := power_of_two _).
  assert (positive : 0 < whole scale).
  { unfold scale. rewrite power_of_two_spec by lia. apply IZR_lt, Z.pow_pos_nonneg; lia. }
  destruct (round_spec up (x * BigQ.Qz scale)) as [side near%Rabs_def2]. rewrite val_mul, val_Qz in *.
  set (n := round _ _) in *. clearbody n scale.
  assert (0 <= whole n) by (apply IZR_le; enough (-1 < BigZ.to_Z n)%Z by lia; apply lt_IZR; fold (whole n); nra).
  destruct (of_fraction_sound up n scale) as [valid bound]; try assumption. split; [exact valid |].
  destruct (F.toX _); [exact I |]. revert bound. name_quotient (whole n) (whole scale) y Ey.
  destruct up; unfold on_side in *; nra.
Qed.

Definition to_rational (f : F.type) : option bigQ :=
  match F.toF f with
  | Float false m e =>
      let scale := BigQ.Qz (power_of_two (Z.abs e)) in
      Some (if (e <? 0)%Z then int (Zpos m) / scale else int (Zpos m) * scale)%bigQ
  | _ => None
  end.

Lemma to_rational_sound up f x r : to_rational f = Some r -> bounds up f x -> on_side up (val r) x.
Proof.
  unfold to_rational, bounds, F.toX. destruct (F.toF f) as [| | [|] m e]; try discriminate. intros [= <-] [_ H].
  replace (val _) with (FtoR F.radix false m e); [assumption |].
  destruct e; cbn [Z.ltb Z.compare Z.abs FtoR]; push_val; rewrite val_Qz, power_of_two_spec by easy.
  - simpl. ring.
  - now rewrite mult_IZR.
  - reflexivity.
Qed.

(** ** The loop *)

Definition float_step (up : bool) (unit r top bottom : F.type) := add up unit (mul up r (div up top bottom)).
Definition float_loop (up : bool) := loop (float_step up) (add up) (sub (negb up)).

(** The same two loops with the operations written out, which runs several times faster. *)
Definition fast_loop (up : bool) := ltac:(
  let loops := eval cbv beta iota delta [float_loop loop float_step add sub mul div is_positive negb
    F.add_UP F.add_DN F.sub_UP F.sub_DN F.mul_UP F.mul_DN F.div_UP F.div_DN]
    in (if up then float_loop true else float_loop false) in exact loops).

Lemma fast_loop_eq up : fast_loop up = float_loop up.
Proof. now destruct up. Qed.

(** The loop runs in units of the starting value, so only its growth has to fit into a float. *)
Definition float_sum : summation := fun up m k n odds r =>
  let r := larger (int 1) r in
  let alpha := of_rational up odds in
  let growth := fast_loop up (Z.to_nat n) (of_rational up (BigQ.inv r)) alpha 1%float
    (mul up alpha (of_Z up (k + 1))) (of_Z (negb up) (m - k)) 1%float in
  option_map (BigQ.mul r) (to_rational growth).

Lemma one_bounds up x : on_side up 1 x -> bounds up 1%float x.
Proof.
  intros H. split; [now destruct up |]. change 1%float with (F.fromZ 1). now rewrite F.fromZ_correct.
Qed.

Lemma float_sum_sound : sound_summation float_sum.
Proof.
  intros up m k n p odds r0 r' Hp Hk Hn Hm Hodds Hr0. unfold float_sum. set (r := larger _ _).
  assert (1 <= val r /\ on_side up (val r) (ratio m k p)) as [r_positive Hr].
  { pose proof (ratio_at_least_1 m k p Hp ltac:(lia)). unfold r. push_val. unfold Rmax.
    destruct Rle_dec, up; unfold on_side in *; lra. }
  clearbody r. rewrite fast_loop_eq. destruct (to_rational _) as [growth |] eqn:E; [| easy].
  intros E'. replace r' with (r * growth)%bigQ by (unfold option_map in E'; congruence). rewrite val_mul.
  assert (0 < / val r /\ val r * / val r = 1) as [U_positive inverse] by (split; [apply Rinv_0_lt_compat | field]; lra).
  assert (0 < val odds) by (rewrite Hodds; apply Rdiv_lt_0_compat; lra).
  apply (to_rational_sound up _ (/ val r * ratio m (k + n) p)) in E.
  { replace (ratio m (k + n) p) with (val r * (/ val r * ratio m (k + n) p)) by (field; lra).
    destruct up; apply Rmult_le_compat_l; (easy || lra). }
  rewrite <- (Z2Nat.id n) at 2 by easy.
  apply (loop_sound _ _ _ (bounds up) (bounds up) (bounds (negb up))) with (B := 1);
    rewrite <- ?Hodds, ?Rmult_1_r, ?Rmult_1_l; try (lia || lra).
  - intros ? ? ? ? U X A B ? ? ? ? ? ? ?. replace (X * A / B) with (X * (A / B)) by (field; lra).
    apply add_sound, mul_sound, div_sound; try assumption. now apply Rle_mult_inv_pos.
  - apply add_sound.
  - apply sub_sound.
  - rewrite <- val_inv in *. apply of_rational_sound. lra.
  - apply of_rational_sound. lra.
  - apply one_bounds. destruct up; simpl; lra.
  - rewrite <- plus_IZR. apply mul_sound; [lra | apply IZR_le; lia | apply of_rational_sound; lra | apply of_Z_sound].
  - rewrite <- minus_IZR. apply of_Z_sound.
  - apply one_bounds. destruct up; unfold on_side in *; nra.
Qed.

(** For tails below the range of floats: sum 2^depth pieces, so that the growth of each fits. *)
Fixpoint split_sum (depth : nat) : summation :=
  match depth with
  | O => float_sum
  | S depth => fun up m k n odds r =>
      match split_sum depth up m k (n / 2)%Z odds r with
      | Some half => split_sum depth up m (k + n / 2)%Z (n - n / 2)%Z odds half
      | None => None
      end
  end.

Lemma split_sum_sound depth : sound_summation (split_sum depth).
Proof.
  induction depth as [| depth IH]; [exact float_sum_sound |].
  intros up m k n p odds r r' Hp Hk Hn Hm Hodds Hr. cbn [split_sum].
  assert (0 <= n / 2 <= n)%Z by (Z.div_mod_to_equations; lia).
  destruct (split_sum depth up m k (n / 2)%Z odds r) as [half |] eqn:E; [| discriminate].
  replace (k + n)%Z with (k + n / 2 + (n - n / 2))%Z by lia. apply IH; try (assumption || lia).
  revert E. apply IH; assumption || lia.
Qed.
