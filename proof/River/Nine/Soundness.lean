import River.Fast.Soundness.Pairs
import River.Large
import River.Nine.Search
import River.Plain.Soundness
import River.Small.Sets

/-!
# The search for 9 people is sound

Follow a sorted shortest crossing that reaches the threshold down the search tree. At position `q`,
the usable set holds each of its nodes that is more than `q` trips from both ends. So no count ends
its branch, and the plain search gets it. That search is sound, so the run returns false.
-/

namespace River.Nine

open Fast Small

variable {threshold trips p q r : Nat} {allowed : Nat → Prop} {v : Nat → Nat}
  {usable later dropped : NodeSet}

theorem byteOf_lt (node : Nat) : byteOf node < 256 := by
  grind [byteOf]

theorem toNat_byteOf (node : Nat) : (UInt8.ofNat (byteOf node)).toNat = byteOf node :=
  UInt8.toNat_ofNat_of_lt' (byteOf_lt node)

theorem nodeAt_byteOf : ∀ node, node < 512 → 5 ≤ headcount 9 node → nodeAt (byteOf node) = node := by
  decide +kernel

theorem plainTable_job : (job threshold).plainTable = Plain.neighbourTable 9 4 := by
  simp only [job]

theorem holds_row {related : Nat → Nat → Bool} {a b : Nat} :
    ((Table.ofTest related).get (.ofNat (byteOf a))).holds (byteOf b) =
      related (byteOf a) (byteOf b) := by
  rw [Table.holds_get, toNat_byteOf, decide_eq_true (byteOf_lt b), Bool.true_and]

/-- The set holds each node of the crossing that is more than `q` trips from both ends. -/
def Covers (trips : Nat) (v : Nat → Nat) (q : Nat) (usable : NodeSet) : Prop :=
  ∀ p, q < p → p + q < trips → usable.holds (byteOf (v p)) = true

variable (h : Shortest 9 4 allowed trips v)
include h

theorem large_node (late : 2 ≤ p) (early : p + 2 ≤ trips) : 5 ≤ headcount 9 (v p) := by
  have small := away_small h (left := 5) rfl late early
  have sizes := headcount_complement 9 (v p)
  rw [away] at small
  omega

theorem decodes (late : 2 ≤ p) (early : p + 2 ≤ trips) : nodeAt (byteOf (v p)) = v p :=
  nodeAt_byteOf _ (h.lt (by omega)) (large_node h late early)

theorem inside_crew {set : Nat} (late : 3 ≤ p) (early : p + 3 ≤ trips) (hs : set < 2 ^ 9)
    (ok : allowed set) (fits : headcount 9 set ≤ 4) : inside (v p) set = false :=
  decide_eq_false fun ⟨within, properly⟩ =>
    Nat.not_le.mpr properly (not_inside h late early hs ok fits within)

theorem inside_away (late : 3 ≤ p) (early : p + 3 ≤ trips) (hq : 2 ≤ q ∧ q + 2 ≤ trips) :
    inside (v p) (complement 9 (v q)) = false :=
  inside_crew h late early (away_lt h (by omega)) (h.closed _ (h.stays q (by omega)))
    (Nat.le_of_lt_succ (away_small h (left := 5) rfl hq.1 hq.2))

theorem no_rivals (hp : 3 ≤ p ∧ p + 3 ≤ trips) (hq : 3 ≤ q ∧ q + 3 ≤ trips) :
    rival (nodeAt (byteOf (v p))) (nodeAt (byteOf (v q))) = false := by
  rw [decodes h (by omega) (by omega), decodes h (by omega) (by omega), rival,
    inside_away h hp.1 hp.2 (by omega), inside_away h hq.1 hq.2 (by omega)]
  rfl

theorem no_chord (after : q + 1 < p) (early : p + q + 1 < trips) : ¬ Adjacent 9 4 (v q) (v p) := by
  intro chord
  have far := h.far (p := p) (by omega) ((h.walk (by omega)).step chord (h.stays p (by omega)))
  omega

theorem holds_neighbours (hp : 2 ≤ p ∧ p + 2 ≤ trips) (hq : 2 ≤ q ∧ q + 2 ≤ trips) :
    ((job threshold).neighbours.get (.ofNat (byteOf (v p)))).holds (byteOf (v q)) =
      decide (Adjacent 9 4 (v p) (v q)) := by
  simp only [job, holds_row, decodes h hp.1 hp.2, decodes h hq.1 hq.2]

/-- Only mirrored positions have the same byte. -/
theorem mirrored_bytes (late : 2 ≤ p) (before : p < r) (early : r + 2 ≤ trips)
    (same : byteOf (v p) = byteOf (v r)) : p + r = trips ∧ v p = v r := by
  have nodes : v p = v r := by
    rw [← decodes h late (by omega), same, decodes h (by omega) early]
  exact ⟨h.mirrored before (by omega) nodes, nodes⟩

/-- The nodes before and after a later one are different, usable and beside it. -/
theorem not_leaf (late : 3 ≤ q) (covers : Covers trips v q usable) (after : q + 1 < p)
    (early : p + q + 1 < trips) :
    (newLeaves (job threshold).neighbours usable later dropped).holds (byteOf (v p)) = false := by
  obtain ⟨p, rfl⟩ : ∃ before, p = before + 1 := ⟨p - 1, by omega⟩
  have odd := h.odd
  have differ : byteOf (v p) ≠ byteOf (v (p + 2)) := fun same => by
    have := (mirrored_bytes h (by omega) (by omega) (by omega) same).1
    omega
  have two := countP_le_size (path := [byteOf (v p), byteOf (v (p + 2))]) (by simpa using differ)
    ((job threshold).neighbours.get (.ofNat (byteOf (v (p + 1)))) ∩ usable)
  rw [List.countP_cons_of_pos, List.countP_cons_of_pos, List.countP_nil] at two
  · rw [newLeaves, NodeSet.holds_filter, decide_eq_false (Nat.not_lt.mpr two), Bool.and_false]
  · rw [NodeSet.holds_inter, covers _ (by omega) (by omega), holds_neighbours h (by omega) (by omega),
      decide_eq_true (h.adjacent (p + 1) (by omega)), Bool.and_true]
  · rw [NodeSet.holds_inter, covers _ (by omega) (by omega), holds_neighbours h (by omega) (by omega),
      decide_eq_true (h.adjacent p (by omega)).symm, Bool.and_true]

/-- Both counts find room for the positions from `q + 2` to just past the middle. -/
theorem room {need : Nat} (late : 3 ≤ q) (two : 2 ≤ need) (middle : 2 * (q + need) < trips)
    (covers : Covers trips v (q + 1) later) :
    need ≤ later.size ∧ hasRoom (job threshold) later need = true := by
  let path := stretch (byteOf ∘ v) (q + 2) need
  have distinct : path.Nodup := by
    refine List.pairwise_map.mpr (List.Pairwise.imp_of_mem ?_ List.pairwise_lt_range')
    intro p r hp hr before same
    rw [List.mem_range'_1] at hp hr
    obtain ⟨mirror, nodes⟩ := mirrored_bytes h (by omega) before (by omega) same
    exact h.ne_succ (p := p) (by omega) (by omega) (by rw [nodes, show r = p + 1 by omega])
  have all : path.countP later.holds = need := by
    refine (List.countP_eq_length.mpr fun node member => ?_).trans (by simp [path, stretch])
    obtain ⟨p, hp, rfl⟩ := mem_stretch.mp member
    exact covers p (by omega) (by omega)
  refine ⟨all ▸ countP_le_size distinct later, ?_⟩
  simp only [hasRoom, job]
  refine pairs_of_path distinct (fun node member _ other listed => ?_) (Nat.le_of_eq all.symm)
  obtain ⟨p, hp, rfl⟩ := mem_stretch.mp member
  obtain ⟨r, hr, rfl⟩ := mem_stretch.mp listed
  exact no_rivals h (by omega) (by omega)

variable (hs : Sorted 9 trips v) (long : threshold ≤ trips)
include hs

theorem of_allNext {test : Nat → Bool} (early : q < trips)
    (all : allNext (job threshold) (history v q) (v q) test = true) : test (v (q + 1)) = true := by
  rw [allNext, plainTable_job] at all
  have next := List.all_eq_true.mp all _ (Plain.mem_neighbourTable.mpr (h.adjacent q early))
  rwa [← history, hs _ early, Bool.not_true, Bool.false_or] at next

include long

/-- The search never refutes a crossing that reaches the threshold. -/
theorem explore_keeps {fuel : Nat} {before : NodeSet} (late : 3 ≤ q)
    (stops : q + fuel + 1 = threshold / 2) (covers : Covers trips v q usable) :
    explore (job threshold) fuel q (history v q) before usable (.ofNat (byteOf (v q))) ≠ true := by
  have odd := h.odd
  induction fuel generalizing q before usable with
  | zero =>
    rw [explore, toNat_byteOf, decodes h (by omega) (by omega), finish, plainTable_job]
    exact fun refuted => Nat.not_lt.mpr long
      (Plain.explore_sound h hs (by omega) (Plain.within_history h (by omega)) refuted)
  | succ fuel ih =>
    unfold explore
    extract_lets kept next later need peeled path
    have covered : Covers trips v q kept := fun p after early => by
      simp only [kept, NodeSet.holds_diff, covers p after early, job, holds_row]
      rw [no_rivals h (by omega) (by omega)]
      rfl
    have isNext : next.holds (byteOf (v (q + 1))) = true := by
      rw [NodeSet.holds_inter, covered _ (by omega) (by omega),
        holds_neighbours h (by omega) (by omega), decide_eq_true (h.adjacent q (by omega))]
      rfl
    have isLater : Covers trips v (q + 1) later := fun p after early => by
      rw [NodeSet.holds_diff, NodeSet.holds_inter, covered p (by omega) (by omega),
        holds_neighbours h (by omega) (by omega), decide_eq_false (no_chord h after early)]
      rfl
    have isPeeled : Covers trips v (q + 1) peeled := fun p after early => by
      rw [NodeSet.holds_diff, isLater p after early, not_leaf h late covered after early]
      rfl
    have needed : need = threshold / 2 - q := rfl
    have filled : next.isEmpty = false := Bool.eq_false_iff.mpr fun empty =>
      Bool.false_ne_true ((NodeSet.isEmpty_iff.mp empty _).symm.trans isNext)
    have enough := (room h (threshold := threshold) (need := need) late (by omega) (by omega) isLater).1
    have paired := (room h (threshold := threshold) (need := need) late (by omega) (by omega) isPeeled).2
    have walked : path = history v (q + 1) := by
      simp only [path, toNat_byteOf, decodes h (p := q) (by omega) (by omega), history]
    rw [filled, decide_eq_false (Nat.not_lt.mpr enough), paired, walked]
    intro refuted
    have child := NodeSet.of_all refuted isNext
    rw [toNat_byteOf, decodes h (by omega) (by omega), hs _ (by omega), Bool.not_true,
      Bool.and_false, Bool.false_or] at child
    exact ih (by omega) (by omega) isPeeled child

theorem search_keeps : search threshold ≠ true := by
  intro refuted
  simp only [search, Bool.and_eq_true, decide_eq_true_eq, ← h.first] at refuted
  obtain ⟨nine, refuted⟩ := refuted
  have first := of_allNext h hs (q := 0) (by omega) refuted
  have second := of_allNext h hs (q := 1) (by omega) first
  have third := of_allNext h hs (q := 2) (by omega) second
  rw [decide_eq_false (Nat.not_lt.mpr (large_node h (by omega) (by omega))), Bool.false_or] at third
  refine explore_keeps h hs long (q := 3) (by omega) (by omega) (fun p after early => ?_) third
  have crew := inside_crew h (p := p) (by omega) (by omega) (h.lt (q := 1) (by omega))
    (h.stays 1 (by omega)) (first_crew h (by omega)).1
  simp [usableAfter, byteOf_lt, decodes h (p := p) (by omega) (by omega), crew,
    no_chord h (q := 2) after early, inside_away h (p := p) (q := 2) (by omega) (by omega) (by omega)]

omit h hs long in
theorem isMaximum_of_search {most : Nat} (witness : Attained 9 4 most)
    (refuted : search (most + 2) = true) : IsMaximum 9 4 most :=
  isMaximum_of witness fun _ _ _ h hs _ =>
    Nat.lt_of_not_le fun long => search_keeps h hs long refuted

end River.Nine
