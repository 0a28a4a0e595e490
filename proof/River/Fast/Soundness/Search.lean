import River.Fast.Soundness.State
import River.Plain.Soundness

/-!
# The fast search is sound, and its shards cover every case

Follow a sorted shortest crossing that reaches the threshold down the search tree of its own shard.
The state follows it all the way, so no bound ends its branch, and the plain search gets it. That
search is sound, so the shard returns false.
-/

namespace River.Fast

variable {people boat threshold shards shard trips q : Nat} {allowed : Nat → Prop} {v : Nat → Nat}
  {c : Crossing people boat} {s : State} {head : UInt8}

theorem finish_sound (hs : Sorted people c.trips c.v) (f : c.Follows s) (hq : s.q ≤ c.trips)
    (atHead : head.toNat = c.v s.q)
    (refuted : finish (job people boat threshold shards shard) s head = true) :
    c.trips < threshold := by
  rw [finish, f.earlier, atHead] at refuted
  exact Plain.explore_sound c.shortest hs hq (Plain.within_history c.shortest hq) refuted

theorem Crossing.cycle_fits (c : Crossing people boat) :
    0 < cycleLayers people boat ∧ 2 * (c.fork + cycleLayers people boat) < c.trips := by
  have any := c.lollipop.cycle
  have small := c.shortest.long_cycle c.lollipop
  grind [cycleLayers]

/-- The search never refutes a crossing that reaches the threshold, in that crossing's shard. -/
theorem explore_keeps (hs : Sorted people c.trips c.v) (long : threshold ≤ c.trips)
    (mine : shardOf shards (history c.v (cut + 1)) = shard) {fuel : Nat}
    (stops : s.q + fuel = threshold / 2 - cycleLayers people boat)
    (f : c.Follows s) (atHead : head.toNat = c.v s.q) :
    explore (job people boat threshold shards shard) fuel s head ≠ true := by
  induction fuel generalizing s head with
  | zero => exact fun refuted => Nat.not_lt.mpr long (finish_sound hs f (by omega) atHead refuted)
  | succ fuel ih =>
    unfold explore
    extract_lets t usable next taken reached later layers need peeled child
    have odd := c.shortest.odd
    have ⟨_, _⟩ := c.cycle_fits
    have half : 2 * s.q ≤ c.trips := by omega
    have path : head.toNat :: s.earlier = history c.v (s.q + 1) := by rw [atHead, f.earlier]; rfl
    have inShard : ¬ (s.q = cut && shardOf shards (head.toNat :: s.earlier) != shard) := by
      simp +contextual [path, mine]
    -- The sets are right about the crossing.
    have covered : c.Covered s.q usable := f.usable.dropShortcuts atHead half f.touched₂
    have isNext : next.holds (c.v (s.q + 1)) = true := by
      simp [next, t, job, tables, atHead, covered (s.q + 1) ⟨by omega, by omega, by omega⟩,
        c.byte (p := s.q + 1) (by omega), c.shortest.adjacent s.q (by omega)]
    have ok (node : Nat) (member : taken.holds node = true) : c.allowed node := by
      simp [taken, t, job, tables, atHead] at member
      exact member.elim (f.waiting node) fun same => same.2 ▸ c.shortest.stays s.q (by omega)
    have r : c.Reached s.q reached := by
      simp only [Crossing.Reached, Crossing.Touched, reached, NodeSet.holds_inter, Bool.and_eq_true]
      exact ⟨fun _ member => f.touched _ member.2, fun _ member => ok _ member.1⟩
    have before : c.Outlook s.q next later s.touched :=
      ⟨isNext, (covered.dropNext atHead half).dropRivals r, f.touched⟩
    -- So no bound ends the branch.
    have hlayers : layers = threshold / 2 - (s.q + 1) := rfl
    have hneed : need = layers + cycleLayers people boat := rfl
    have after : c.Outlook s.q next peeled s.touched := before.peel (by omega) (by omega)
    have fits : Ahead c.trips c.fork (s.q + 1) (s.q + 1 + need) := ⟨by omega, by omega, by omega⟩
    have some : ¬ next.isEmpty = true := by grind [NodeSet.isEmpty_iff]
    have counts : countsAllow t next later need = true := Crossing.countsAllow_stretch fits before
    have room : mayHold t next peeled s.touched need = true := Crossing.mayHold_stretch fits after
    -- And the crossing's next node is tried, with a state that follows it.
    have follows : c.Follows child := {
      earlier := path
      usable := after.later
      waiting := fun node member => ok node (by simp_all [child])
      touched := (f.touched.addHead atHead half).addRelays r
      touched₁ := f.touched
      touched₂ := f.touched₁
      alike := f.alike.after head }
    have atNext := c.toNat_byte (p := s.q + 1) (by omega)
    have inOrder := follows.alike.not_unsorted (node := .ofNat (c.v (s.q + 1)))
      (by rw [atNext, follows.earlier]; exact hs _ (show s.q + 1 ≤ _ by omega))
    rw [if_neg (by exact inShard), if_neg some, counts, room]
    intro refuted
    have tried := NodeSet.of_all refuted isNext
    rw [inOrder] at tried
    exact ih (show s.q + 1 + fuel = _ by omega) follows atNext tried

/-- If every shard returns true, every sorted shortest crossing is below the threshold. -/
theorem search_sound (few : people ≤ 8) (three : 3 ≤ threshold) (some : 0 < shards)
    (refuted : ∀ shard, shard < shards → search people boat threshold shards shard = true)
    (h : Shortest people boat allowed trips v) (hs : Sorted people trips v) :
    trips < threshold := by
  refine Nat.lt_of_not_le fun long => ?_
  obtain ⟨fork, lollipop⟩ := h.exists_lollipop (by omega)
  let c : Crossing people boat := ⟨allowed, trips, fork, v, h, lollipop, few⟩
  have atStart : (UInt8.ofNat (everyone people)).toNat = v 0 :=
    h.first ▸ c.toNat_byte (Nat.zero_le _)
  exact explore_keeps (c := c) hs long rfl (Nat.zero_add _) c.follows_start atStart
    (refuted _ (Nat.mod_lt _ some))

theorem isMaximum_of_shards {most : Nat} (witness : Attained people boat most)
    (refuted : ∀ shard, shard < shards → search people boat (most + 2) shards shard = true)
    (sizes : people ≤ 8 ∧ 0 < most ∧ 0 < shards := by decide) : IsMaximum people boat most :=
  isMaximum_of witness fun _ _ _ h hs _ => search_sound sizes.1 (by omega) sizes.2.2 refuted h hs

theorem isMaximum_of_search {most : Nat} (witness : Attained people boat most)
    (refuted : search people boat (most + 2) = true) (sizes : people ≤ 8 ∧ 0 < most := by decide) :
    IsMaximum people boat most :=
  isMaximum_of_shards witness (fun _ only => Nat.lt_one_iff.mp only ▸ refuted)
    ⟨sizes.1, sizes.2, Nat.one_pos⟩

end River.Fast
