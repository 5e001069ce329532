(** * An interval around f_{lambda,N} at a rational point

    Intervals that run through a three-term recurrence grow exponentially. So the sum is taken in integers, by
    Clenshaw's recurrence, in which a rounding error is no worse than an error of the same size in one coefficient.
    Intervals give pi and one cosine for each sum. *)
From Coq Require Import Reals ZArith QArith Qreals Lra Lia Psatz.
From Bignums Require Import BigZ.
From Coquelicot Require Import Rcomplements.
From Interval Require Import Xreal Interval Float_full Specific_ops Specific_bigint.
From Rigorous Require Import Fourier.WaveStatements Fourier.Calculus Fourier.Waves.
From Rigorous Require Export Checkers.Intervals.
Open Scope R_scope.

(** Shows that an expression in intervals encloses the same expression in reals. *)
Ltac enclose :=
  unfold encloses;
  repeat lazymatch goal with
  | |- contains (I.convert (I.add _ _ _)) _ => apply J.add_correct
  | |- contains (I.convert (I.sub _ _ _)) _ => apply J.sub_correct
  | |- contains (I.convert (I.mul _ _ _)) _ => apply J.mul_correct
  | |- contains (I.convert (I.div _ _ _)) _ => apply J.div_correct
  | |- contains (I.convert (I.neg _)) _ => apply J.neg_correct
  | |- contains (I.convert (I.abs _)) _ => apply J.abs_correct
  | |- contains (I.convert (I.cos _ _)) _ => apply J.cos_correct
  | |- contains (I.convert (I.pi _)) _ => apply I.pi_correct
  | |- contains (I.convert (I.fromZ _ _)) _ => apply I.fromZ_correct
  | |- contains (I.convert (of_Q _ _)) _ => apply of_Q_sound
  | |- _ => assumption
  end.

Notation real b := (IZR (BigZ.to_Z b)).

Lemma quotient_error a b : (0 < b)%Z -> 0 <= IZR a / IZR b - IZR (a / b) <= 1.
Proof.
  intros Hb. pose proof (IZR_lt _ _ Hb). destruct (Z.mod_pos_bound a b Hb) as [Hlow%IZR_le Hhigh%IZR_lt].
  rewrite Z.mod_eq, minus_IZR, mult_IZR in Hlow, Hhigh by lia.
  assert (IZR a = IZR b * (IZR a / IZR b)) by (field; lra). nra.
Qed.

Section Clenshaw.
  (** Numbers are multiples of 1/one, where one = 2^shift. [factor] stands for 2 cos(2 pi u). *)
  Variables shift one factor : bigZ.

  (** Adds the terms k, k - 1, ..., 0, where n = 2k + 1. It returns the sum over cos(pi u), and adds to [size] all
      that [factor] was multiplied by. *)
  Fixpoint descend (k : nat) (n b1 b2 size : bigZ) : bigZ * bigZ :=
    let b := (one / (n * n) + BigZ.shiftr (factor * b1) shift - b2)%bigZ in
    let size := (size + BigZ.abs b1)%bigZ in
    match k with
    | O => (b - b1, size)%bigZ
    | S k => descend k (n - 2)%bigZ b b1 size
    end.

  Hypothesis Hshift : (0 <= BigZ.to_Z shift)%Z.
  Hypothesis Hone : BigZ.to_Z one = (2 ^ BigZ.to_Z shift)%Z.
  Variable u : R.
  Let cosine (n : R) := cos (PI * n * u).
  Let exact_factor := 4 * (cos (PI * u) * cos (PI * u)) - 2.
  Let slip := Rabs (real factor / real one - exact_factor).

  Lemma cosine_recurrence n : cosine (n + 2) = exact_factor * cosine n - cosine (n - 2).
  Proof.
    unfold cosine, exact_factor. replace (PI * (n + 2) * u) with (PI * n * u + 2 * (PI * u)) by ring.
    replace (PI * (n - 2) * u) with (PI * n * u - 2 * (PI * u)) by ring. rewrite cos_plus, cos_minus, cos_2a_cos. ring.
  Qed.

  Lemma step_error k n b1 b2 : real n = odd_number k ->
    let b := (one / (n * n) + BigZ.shiftr (factor * b1) shift - b2)%bigZ in
    Rabs (real one * (cosine (odd_number k) / odd_number k ^ 2)
          + (real b1 * cosine (odd_number k + 2) - real b2 * cosine (odd_number k))
          - (real b * cosine (odd_number k) - real b1 * cosine (odd_number k - 2))) <= 2 + slip * Rabs (real b1).
  Proof.
    intros Hn b. pose proof (odd_number_ge_1 k) as Hodd.
    assert (Hpositive : (0 < BigZ.to_Z one)%Z) by (rewrite Hone; lia).
    assert (Hsquare : (0 < BigZ.to_Z n * BigZ.to_Z n)%Z) by (apply lt_IZR; rewrite mult_IZR, Hn; nra).
    pose proof (quotient_error (BigZ.to_Z one) _ Hsquare) as Hterm.
    pose proof (quotient_error (BigZ.to_Z factor * BigZ.to_Z b1) _ Hpositive) as Hproduct.
    rewrite mult_IZR in Hterm, Hproduct. rewrite Hn in Hterm.
    assert (Hslip : Rabs ((real factor / real one - exact_factor) * real b1) <= slip * Rabs (real b1))
      by (rewrite Rabs_mult; now right).
    assert (Hb : Rabs (real one / (odd_number k * odd_number k) + exact_factor * real b1 - real b2 - real b)
                 <= 2 + slip * Rabs (real b1)).
    { unfold b. rewrite BigZ.spec_sub, BigZ.spec_add, BigZ.spec_div, BigZ.spec_shiftr, !BigZ.spec_mul.
      rewrite Z.shiftr_div_pow2, <- Hone, minus_IZR, plus_IZR by easy. rewrite Rabs_le_between in *. lra. }
    pose proof (abs_cos_le_1 (PI * odd_number k * u)) as Hcosine. rewrite <- (Rmult_1_r (2 + _)).
    eapply Rle_trans; [|apply (Rmult_le_compat _ _ _ _ (Rabs_pos _) (Rabs_pos _) Hb Hcosine)].
    rewrite <- Rabs_mult, cosine_recurrence. right. f_equal. unfold cosine. field. apply IZR_lt in Hpositive. lra.
  Qed.

  Lemma descend_error k : forall n b1 b2 size, real n = odd_number k ->
    let result := descend k n b1 b2 size in
    Rabs (real one * triangle_sum k u + (real b1 * cosine (odd_number k + 2) - real b2 * cosine (odd_number k))
          - real (fst result) * cos (PI * u)) <= 2 * (INR k + 1) + slip * (real (snd result) - real size).
  Proof.
    induction k as [|k IH]; intros n b1 b2 size Hn; pose proof (step_error _ n b1 b2 Hn) as Hstep;
      cbn [descend fst snd]; cbv zeta in *; set (b := (_ - b2)%bigZ) in *.
    - replace (cos (PI * u)) with (cosine (odd_number 0)) by (unfold cosine, odd_number; simpl; f_equal; ring).
      replace (cosine (odd_number 0 - 2)) with (cosine (odd_number 0)) in Hstep
        by (unfold cosine, odd_number; rewrite <- cos_neg; simpl; f_equal; ring).
      rewrite (BigZ.spec_sub b), BigZ.spec_add, BigZ.spec_abs, minus_IZR, plus_IZR, abs_IZR.
      unfold triangle_sum, cosine in *. cbn [sum_f_R0 INR]. rewrite Rabs_le_between in *. lra.
    - specialize (IH (n - 2)%bigZ b b1 (size + BigZ.abs b1)%bigZ).
      rewrite BigZ.spec_sub, minus_IZR, BigZ.spec_add, BigZ.spec_abs, plus_IZR, abs_IZR, Hn in IH.
      change (BigZ.to_Z 2) with 2%Z in IH.
      replace (odd_number (S k) - 2) with (odd_number k) in * by (rewrite odd_number_next; ring).
      specialize (IH eq_refl). rewrite <- odd_number_next in IH. rewrite S_INR.
      unfold triangle_sum, cosine in *. cbn [sum_f_R0]. rewrite Rabs_le_between in *. lra.
  Qed.
End Clenshaw.

Section Evaluate.
  Variable bits : positive.
  Let prec := F.PtoP bits.
  Let whole := I.fromZ prec.
  Let big (b : bigZ) := I.fromZ prec (BigZ.to_Z b).

  (** An integer near 2^shift X. Nothing rests on how near it is. *)
  Definition scaled_guess (shift : bigZ) (X : I.type) : bigZ :=
    match I.midpoint X with Float mantissa exponent => BigZ.shiftl mantissa (exponent + shift) | Fnan => 0%bigZ end.

  Definition triangle_interval (N : nat) (u : Q) : I.type :=
    let shift := BigZ.of_Z (Zpos bits) in
    let one := BigZ.of_Z (2 ^ Zpos bits) in
    let cosine := I.cos prec (I.mul prec (I.pi prec) (of_Q prec u)) in
    let exact_factor := I.sub prec (I.mul prec (whole 4) (I.mul prec cosine cosine)) (whole 2) in
    let factor := scaled_guess shift exact_factor in
    let result := descend shift one factor N (BigZ.of_Z (2 * Z.of_nat N + 1)) 0 0 0 in
    let slip := I.abs (I.sub prec (I.div prec (big factor) (big one)) exact_factor) in
    let error := I.add prec (whole (2 * (Z.of_nat N + 1))) (I.mul prec slip (big (snd result))) in
    let sum := I.mul prec (big (fst result)) cosine in
    I.div prec (I.join (I.sub prec sum error) (I.add prec sum error)) (big one).

  Lemma triangle_interval_sound N u : encloses (triangle_interval N u) (triangle_sum N (Q2R u)).
  Proof.
    unfold triangle_interval. cbv zeta. set (factor := scaled_guess _ _). clearbody factor.
    set (shift := BigZ.of_Z (Zpos bits)). set (one := BigZ.of_Z (2 ^ _)). set (n := BigZ.of_Z (2 * _ + 1)).
    assert (Hshift : BigZ.to_Z shift = Zpos bits) by apply BigZ.spec_of_Z.
    assert (Hone : BigZ.to_Z one = (2 ^ BigZ.to_Z shift)%Z) by (rewrite Hshift; apply BigZ.spec_of_Z).
    assert (Hn : real n = odd_number N).
    { unfold n, odd_number. now rewrite BigZ.spec_of_Z, plus_IZR, mult_IZR, <- INR_IZR_INZ. }
    assert (0 < real one) by (apply IZR_lt; lia).
    pose proof (descend_error shift one factor ltac:(lia) Hone (Q2R u) N n 0 0 0 Hn) as Herror. cbv zeta in Herror.
    change (BigZ.to_Z 0) with 0%Z in Herror. apply Rabs_le_between in Herror.
    replace (triangle_sum N (Q2R u)) with (real one * triangle_sum N (Q2R u) / real one) by (field; lra).
    unfold big, whole. enclose. eapply J.join_correct; [enclose | enclose |].
    rewrite mult_IZR, plus_IZR, <- INR_IZR_INZ. lra.
  Qed.

  Definition partial_sum_interval (lambda : Q) (N : nat) (y : Q) : I.type :=
    I.mul prec (I.div prec (whole 2) (I.mul prec (I.mul prec (I.pi prec) (I.pi prec)) (of_Q prec lambda)))
      (I.sub prec (triangle_interval N (y - lambda)) (triangle_interval N (y + lambda))).

  Theorem partial_sum_interval_sound lambda N y :
    encloses (partial_sum_interval lambda N y) (partial_sum (Q2R lambda) N (Q2R y)).
  Proof.
    rewrite partial_sum_by_cosines, <- Q2R_minus, <- Q2R_plus. replace (PI ^ 2) with (PI * PI) by ring.
    unfold partial_sum_interval, whole. enclose; apply triangle_interval_sound.
  Qed.
End Evaluate.
