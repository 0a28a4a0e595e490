import River.Growth
import River.Small.Search
import River.Small.Sets

/-!
# The search over small sets is sound

By growth, an instance may be taken to have more people than the pool. Follow the sorted sets of its
shortest crossing down the search tree. Each lies in the pool and passes every test, and the
crossing's first trip leads to them. So the search returns false if the crossing is long enough.
-/

namespace River.Small

variable {job : Job} {people boat trips p q n : Nat} {allowed : Nat → Prop} {v : Nat → Nat}

/-- A sorted set takes people who are not named in their order, so a small one stays in the pool. -/
theorem lt_of_sorted {named left set : Nat} {earlier : List Nat} (hs : set < 2 ^ people)
    (small : headcount people set < left) (before : ∀ x ∈ earlier, x < 2 ^ named)
    (order : sorted people earlier set = true) : set < 2 ^ (named + left) := by
  refine Nat.lt_pow_two_of_testBit _ fun j beyond => (Bool.not_eq_true _).mp fun holds => ?_
  have hj : j < people := Nat.lt_of_not_le fun outside => by
    simp [testBit_beyond hs outside] at holds
  refine Nat.not_le.mpr small (headcount_of_run (first := named) (by omega) fun i unnamed hi => ?_)
  refine sorted_iff.mp order j hj i (by omega) (List.all_eq_true.mpr fun x hx => ?_) holds
  rw [testBit_beyond (before x hx) unnamed, testBit_beyond (before x hx) (by omega)]
  rfl

/-- A crossing that the search must not refute. -/
structure Long (job : Job) (people boat : Nat) (allowed : Nat → Prop) (trips : Nat)
    (v : Nat → Nat) : Prop extends Shortest people boat allowed trips v where
  seats : boat + job.left = people
  roomy : job.left ≤ boat
  pool : job.left ≤ job.pool ∧ job.pool ≤ people
  long : job.threshold ≤ trips

/-- The sets at positions 2 to `n + 1`, latest first. -/
abbrev path (people : Nat) (v : Nat → Nat) (n : Nat) : List Nat :=
  history (fun r => away people v (r + 2)) n

theorem getLastD_path {other : Nat} : (path people v (n + 1)).getLastD other = away people v 2 := by
  induction n generalizing other with
  | zero => rfl
  | succ n ih => rw [path, history, List.getLastD_cons, ih]

namespace Long

variable (l : Long job people boat allowed trips v)
include l

theorem beside_iff (late : 2 ≤ p) (before : p < q) (early : q + 2 ≤ trips)
    (hp : away people v p < 2 ^ job.pool) (hq : away people v q < 2 ^ job.pool) :
    job.beside (away people v p) (away people v q) = true ↔ Adjacent people boat (v p) (v q) := by
  have small_p := away_small l.toShortest l.seats late (by omega)
  have small_q := away_small l.toShortest l.seats (by omega) early
  rw [adjacent_away l.toShortest (by omega) (by omega), Job.beside,
    ← headcount_of_lt hp l.pool.2, ← headcount_of_lt hq l.pool.2]
  grind [l.seats, l.roomy]

theorem compatible (late : 2 ≤ p) (before : p < q) (early : q + 3 ≤ trips)
    (hp : away people v p < 2 ^ job.pool) (hq : away people v q < 2 ^ job.pool) :
    job.compatible p (away people v p) q (away people v q) = true := by
  have h := l.toShortest
  have beside := l.beside_iff late before (by omega) hp hq
  unfold Job.compatible
  split
  next following => exact beside.mpr (following ▸ h.adjacent p (by omega))
  split
  next chord =>
    have w := (h.walk (q := p) (by omega)).step (beside.mp chord) (h.stays q (by omega))
    have same := h.same_parity (by omega) w
    have other := h.other_parity (by omega) w
    have long := l.long
    exact decide_eq_true (by omega)
  next =>
    refine decide_eq_true fun inside => ?_
    have small := away_small h l.seats late (by omega)
    rw [← headcount_of_lt hp l.pool.2, ← headcount_of_lt hq l.pool.2]
    exact not_inside h (by omega) early (away_lt h (by omega)) (h.closed _ (h.stays p (by omega)))
      (Nat.le_trans (Nat.le_of_lt small) l.roomy) inside

theorem follows (before : n + 1 < q) (early : q + 3 ≤ trips)
    (named : ∀ x ∈ path people v n, x < 2 ^ job.pool) (hq : away people v q < 2 ^ job.pool) :
    job.follows q (away people v q) (n + 1) (path people v n) = true := by
  induction n with
  | zero => rfl
  | succ n ih =>
    obtain ⟨head, rest⟩ := List.forall_mem_cons.mp named
    exact Bool.and_eq_true_iff.mpr
      ⟨l.compatible (by omega) before early head hq, ih (by omega) rest⟩

/-- If the first crew is not small, then it splits each set that is past the second trip. -/
theorem splits (large : job.left ≤ headcount people (v 1)) (late : 3 ≤ q) (early : q + 3 ≤ trips) :
    v 1 &&& away people v q ≠ away people v q ∧ v 1 &&& away people v q ≠ 0 := by
  have h := l.toShortest
  have fits := (first_crew h (by omega)).1
  have small := away_small h l.seats (q := q) (by omega) (by omega)
  have sizes := headcount_complement people (v 1)
  have seats := l.seats
  have ok := h.stays 1 (by omega)
  have crew : v 1 < 2 ^ people := h.lt (by omega)
  refine ⟨fun inside => ?_, fun apart => ?_⟩
  · have := not_inside h late early crew ok fits inside
    omega
  · have set := away_lt h (q := q) (by omega)
    have := not_inside h late early (complement_lt crew) (h.closed _ ok) (by omega)
      (node_ext (Nat.and_lt_two_pow _ set) set fun i hi => by
        have outside := congrArg (·.testBit i) apart
        simp only [Nat.testBit_and, testBit_complement, Nat.zero_testBit] at outside ⊢
        grind)
    omega

theorem has_first_trip (early : n + 5 ≤ trips)
    (named : ∀ x ∈ path people v (n + 1), x < 2 ^ job.pool) :
    job.noFirstTrip (path people v (n + 1)) ≠ true := by
  intro refuted
  have second := named (away people v 2) (mem_history.mpr ⟨0, by omega, rfl⟩)
  obtain ⟨_, holds, more⟩ := first_crew l.toShortest (by omega)
  -- The search sees only that part of the crew which is in the pool.
  have part {x : Nat} (hx : x < 2 ^ job.pool) : v 1 % 2 ^ job.pool &&& x = v 1 &&& x :=
    node_ext (Nat.and_lt_two_pow _ hx) (Nat.and_lt_two_pow _ hx) fun i hi => by simp [hi]
  simp only [Job.noFirstTrip, getLastD_path, Bool.and_eq_true, List.all_eq_true, List.mem_range,
    Bool.or_eq_true, List.any_eq_true, decide_eq_true_eq] at refuted
  obtain ⟨full, crews⟩ := refuted
  rw [← headcount_of_lt second l.pool.2] at full
  obtain lacks | ⟨set, listed, later, whole⟩ :=
    crews (v 1 % 2 ^ job.pool) (Nat.mod_lt _ (Nat.two_pow_pos _))
  · exact lacks ((part second).trans holds)
  · rw [part (named set listed)] at whole
    obtain ⟨r, hr, rfl⟩ := mem_history.mp listed
    have past : r ≠ 0 := fun zero => later (by rw [zero])
    have splits := l.splits (q := r + 2) (by omega) (by omega) (by omega)
    exact whole.elim splits.1 splits.2

theorem not_refuted {steps : Nat}
    (order : ∀ n, n + 2 ≤ trips → sorted people (path people v n) (away people v (n + 2)) = true)
    (nonempty : 1 ≤ n + steps) (early : n + steps + 4 ≤ trips)
    (named : ∀ x ∈ path people v n, x < 2 ^ job.pool) :
    explore job job.sets steps (n + 2) (path people v n) ≠ true := by
  induction steps generalizing n with
  | zero =>
    obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one.mpr nonempty
    exact l.has_first_trip (by omega) named
  | succ steps ih =>
    intro refuted
    simp only [explore, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at refuted
    obtain ⟨spare, tried⟩ := refuted
    have h := l.toShortest
    have small := away_small h l.seats (q := n + 2) (by omega) (by omega)
    have pooled := lt_of_sorted (away_lt h (by omega)) small spare (order n (by omega))
    rw [Nat.sub_add_cancel l.pool.1] at pooled
    rw [headcount_of_lt pooled l.pool.2] at small
    have listed : away people v (n + 2) ∈ job.sets := by
      simp [Job.sets, pooled, small, away_ne_zero h (q := n + 2) (by omega) (by omega)]
    have follows := l.follows (n := n) (by omega) (by omega) named pooled
    have sorted : sorted job.pool (path people v n) (away people v (n + 2)) = true :=
      sorted_iff.mpr fun j hj =>
        sorted_iff.mp (order n (by omega)) j (Nat.lt_of_lt_of_le hj l.pool.2)
    refine ih (n := n + 1) (by omega) (by omega) (List.forall_mem_cons.mpr ⟨pooled, named⟩) ?_
    have next := tried _ listed
    rwa [Nat.add_one_sub_one, follows, sorted] at next

end Long

/-- If the search returns true, every instance of `2 * left` people or more is below the threshold. -/
theorem search_sound {left pool threshold : Nat} (refuted : search left pool threshold = true)
    (h : Attained people boat trips) (seats : boat + left = people) (somebody : 0 < people)
    (roomy : left ≤ boat) : trips < threshold := by
  refine Nat.lt_of_not_le fun long => ?_
  simp only [search, Bool.and_eq_true, decide_eq_true_eq] at refuted
  obtain ⟨⟨enough, five⟩, refuted⟩ := refuted
  obtain ⟨_, takes⟩ := h.grow somebody (by omega) pool
  obtain ⟨_, shortest⟩ := takes.exists_shortest
  obtain ⟨allowed, v, shortest, order⟩ := exists_sorted_away shortest
  have l : Long ⟨left, pool, threshold⟩ (people + pool) (boat + pool) allowed trips v :=
    ⟨shortest, by simp only; omega, by simp only; omega, by simp only; omega, long⟩
  exact l.not_refuted (n := 0) order (by omega) (by omega) nofun refuted

/-- A witness of one size, and one run, give the maximum for that size and each larger one. -/
theorem isMaximum_of_search {fewest most : Nat} (left pool : Nat)
    (witness : Attained fewest boat most)
    (sizes : boat + left = fewest ∧ 0 < fewest ∧ left ≤ boat)
    (refuted : search left pool (most + 2) = true) (people : Nat) (enough : fewest ≤ people) :
    IsMaximum people (people - left) most := by
  obtain ⟨more, rfl⟩ := Nat.exists_eq_add_of_le enough
  rw [show fewest + more - left = boat + more by omega]
  refine isMaximum_of_bound (witness.grow (by omega) (by omega) more) fun _ attained => ?_
  exact search_sound refuted attained (by omega) (by omega) (by omega)

end River.Small
