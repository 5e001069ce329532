(** * An inner integral has the three properties that Exchange.v needs

    The main one is that the mean of a random point in the plane lies in the convex hull of its values, and not only in
    the closure of that. This is what keeps "< delta" strict. The integral is abstract here; Integrals.v supplies it. *)
From Coq Require Import Reals List Lra Psatz Classical FunctionalExtensionality.
From Rigorous Require Import Laws Gaffke.GaffkeStatements Gaffke.Expectation AllLaws.Exchange.
Import ListNotations.
Open Scope R_scope.

(** ** Points (u t, v t) in the plane *)

Section Plane.
  Variables (T : Type) (u v : T -> R).

  (** The points lie in a half-plane a u + b v >= 0, and those on its edge lie on one side of the origin. *)
  Definition separated : Prop := exists a b a' b',
    (forall t, 0 <= a * u t + b * v t) /\ forall t, a * u t + b * v t = 0 -> 0 < a' * u t + b' * v t.

  Section Below_the_origin.
    (** No point, and no chord, meets the axis u = 0 at or above the origin. *)
    Hypothesis Points : forall t, u t = 0 -> v t < 0.
    Hypothesis Chords : forall l r, u l < 0 -> 0 < u r -> u r * v l - u l * v r < 0.

    (** The greatest slope to a point on the right gives a line through the origin with no point above it. *)
    Lemma supporting_line l r : u l < 0 < u r -> exists s, forall t, v t <= s * u t.
    Proof.
      intros [Hl Hr]. set (slopes s := exists t, 0 < u t /\ v t = s * u t).
      assert (Slope : forall t, u t <> 0 -> v t = v t / u t * u t) by (intros; now field).
      assert (Right : forall t, 0 < u t -> slopes (v t / u t)) by (intros t Ht; exists t; split; [|apply Slope]; lra).
      assert (Left : forall t, u t < 0 -> is_upper_bound slopes (v t / u t)).
      { intros t Ht s (t' & Ht' & Hs). specialize (Chords t t' Ht Ht'). rewrite Hs, (Slope t) in Chords by lra.
        assert (0 < - u t * u t') by nra. set (q := v t / u t) in *. nra. }
      destruct (completeness slopes) as (s & Upper & Least); [eexists; apply (Left l Hl) | eauto |].
      exists s. intros t. destruct (Rtotal_order (u t) 0) as [Sign | [Sign | Sign]].
      - specialize (Least _ (Left t Sign)). rewrite (Slope t) by lra. set (q := v t / u t) in *. nra.
      - specialize (Points t Sign). rewrite Sign. lra.
      - specialize (Upper _ (Right t Sign)). rewrite (Slope t) by lra. set (q := v t / u t) in *. nra.
    Qed.

    Lemma below_is_separated : separated.
    Proof.
      destruct (classic (exists r, 0 < u r)) as [[r Hr] | No_right].
      2: { exists (-1), 0, 0, (-1). split; intros t; [|specialize (Points t); lra].
           destruct (Rlt_dec 0 (u t)); [exfalso; eauto | lra]. }
      destruct (classic (exists l, u l < 0)) as [[l Hl] | No_left].
      2: { exists 1, 0, 0, (-1). split; intros t; [|specialize (Points t); lra].
           destruct (Rlt_dec (u t) 0); [exfalso; eauto | lra]. }
      destruct (supporting_line l r (conj Hl Hr)) as [s Below].
      (* The line has no points on both sides of the origin, since their chord would pass through it. *)
      destruct (classic (exists t, 0 < u t /\ v t = s * u t)) as [(r' & Hr' & On_line) | None];
        [exists s, (-1), 1, 0 | exists s, (-1), (-1), 0].
      all: split; intros t; [specialize (Below t); lra|]; intros Edge; assert (V : v t = s * u t) by lra.
      all: destruct (Rtotal_order (u t) 0) as [Sign | [Sign | Sign]];
        [| specialize (Points t Sign); rewrite Sign in V |]; try lra.
      - specialize (Chords t r' Sign Hr'). rewrite On_line, V in Chords. lra.
      - exfalso. eauto.
    Qed.
  End Below_the_origin.

  Lemma point_or_chord : ~ separated ->
    (exists t, u t = 0 /\ 0 <= v t) \/ exists l r, u l < 0 < u r /\ 0 <= u r * v l - u l * v r.
  Proof.
    intros Not_separated. apply NNPP. intros Neither.
    apply Not_separated, below_is_separated; intros; apply Rnot_le_lt; intro; apply Neither; eauto 6.
  Qed.
End Plane.

(** ** The inner integral *)

Section Inner_integral.
  (** [I] is the expectation, on the functions that are [integrable]. *)
  Variables (T : Type) (integrable : (T -> R) -> Prop) (I : (T -> R) -> R).
  Hypothesis Const : forall c, integrable (fun _ => c) /\ I (fun _ => c) = c.
  Hypothesis Linear : forall a f g, integrable f -> integrable g ->
    integrable (fun t => a * f t + g t) /\ I (fun t => a * f t + g t) = a * I f + I g.

  (** If h >= 0 has the mean 0, then it is almost surely 0. So what is positive there has a positive mean. *)
  Hypothesis Faithful : forall h k, integrable h -> integrable k -> (forall t, 0 <= h t) -> I h = 0 ->
    (forall t, h t = 0 -> 0 < k t) -> 0 < I k.

  (** Among the integrable functions below F, [inner F] has the greatest mean. *)
  Variable inner : (T -> R) -> T -> R.
  Hypothesis Inner : forall F, unit_valued F -> integrable (inner F) /\ (forall t, inner F t <= F t) /\
    forall g, integrable g -> (forall t, g t <= F t) -> I g <= I (inner F).

  Lemma average_inside weights (g : R -> T -> R) : (forall a, integrable (g a)) ->
    let mixed t := average weights (fun a => g a t) in integrable mixed /\ I mixed = average weights (fun a => I (g a)).
  Proof.
    intros Hg. induction weights as [|[a w] weights [Rest Mean]]; simpl; [apply Const|].
    rewrite <- Mean. now apply Linear.
  Qed.

  Lemma centred_is_not_separated f g : integrable f -> integrable g ->
    ~ separated T (fun t => f t - I f) (fun t => g t - I g).
  Proof.
    intros Hf Hg (a & b & a' & b' & Half_plane & Edge).
    assert (Centred : forall a b, let h t := a * (f t - I f) + b * (g t - I g) in integrable h /\ I h = 0).
    { clear - Const Linear Hf Hg. intros a b h. destruct (Const (- a * I f - b * I g)) as [H0 I0].
      destruct (Linear b _ _ Hg H0) as [H1 I1]. destruct (Linear a _ _ Hf H1) as [H2 I2].
      replace h with (fun t => a * f t + (b * g t + (- a * I f - b * I g))) by (extensionality t; unfold h; ring).
      split; [exact H2 | rewrite I2, I1, I0; ring]. }
    destruct (Centred a b) as [Hh Ih], (Centred a' b') as [Hk Ik].
    pose proof (Faithful _ _ Hh Hk Half_plane Ih Edge). lra.
  Qed.

  Variables (D : R -> Prop) (X : T -> R).
  Hypotheses (Integrable : integrable X) (Values : forall t, D (X t)).

  (** A law on one or two values of X does as well as X. *)
  Lemma two_values_suffice f g : integrable g -> (forall t, g t <= f (X t)) ->
    exists L, (law_on D L /\ EX L = I X) /\ I g <= average L f.
  Proof.
    intros Hg Below.
    destruct (point_or_chord _ _ _ (centred_is_not_separated X g Integrable Hg)) as [(t & U & V) | (l & r & U & V)].
    - exists [(X t, 1)]. specialize (Below t). unfold law_on, EX. simpl. repeat split; try lra.
      apply Forall_cons; [simpl; split; [apply Values | lra] | apply Forall_nil].
    - set (w := (X r - I X) / (X r - X l)).
      assert (Weight : w * (X r - X l) = X r - I X) by (unfold w; field; lra). clearbody w.
      assert (0 <= w <= 1) by nra. exists [(X l, w); (X r, 1 - w)]. unfold law_on, EX. simpl. repeat split; try lra.
      + repeat (apply Forall_cons; [simpl; split; [apply Values | lra]|]). apply Forall_nil.
      + pose proof (Below l). pose proof (Below r). enough (I g <= w * g l + (1 - w) * g r) by nra.
        apply (Rmult_le_reg_r (X r - X l)); [lra|]. replace (I X) with (X r - w * (X r - X l)) in V by lra. lra.
  Qed.

  Theorem inner_is_integral : integral D (I X) (fun f => I (inner (fun t => f (X t)))).
  Proof.
    pose proof (fun f (Hf : unit_valued f) => Inner (fun t => f (X t)) (fun t => Hf (X t))) as Best. split.
    - intros f Hf. rewrite <- (proj2 (Const 0)) at 1. apply (Best f Hf); [apply Const | intros; apply Hf].
    - intros weights g h Weights Hg Hh Below.
      destruct (average_inside weights (fun a => inner (fun t => g a (X t)))) as [Mixed <-]; [intros; now apply Best|].
      apply (Best h Hh); [exact Mixed|]. intros t.
      eapply Rle_trans; [|apply Below]. apply (average_le D); [easy|]. intros a _. apply (Best _ (Hg a)).
    - intros f Hf. destruct (Best f Hf) as (Hg & Below & _).
      now apply two_values_suffice.
  Qed.
End Inner_integral.
