import River.Bound
import River.Plain.Search

/-!
# The plain search is sound

Follow a sorted shortest crossing down the search tree. All that the search marks is allowed, so
whatever the flood finds is a real walk. No shortcut is one, and no crossing is shorter than ours.
So if the search returns true, our crossing is below the threshold: `search_sound`.
-/

namespace River.Plain

variable {people boat threshold trips head q a b : Nat} {allowed : Nat → Prop} {v : Nat → Nat}
  {marks : Array Bool}

theorem mem_neighbourTable :
    b ∈ (neighbourTable people boat).getD a [] ↔ Adjacent people boat a b := by
  by_cases ha : a < 2 ^ people
  · simpa [neighbourTable, ha] using Adjacent.right_lt
  · simpa [neighbourTable, ha] using mt Adjacent.left_lt ha

/-- Only allowed nodes are marked. -/
def Within (marks : Array Bool) (allowed : Nat → Prop) : Prop :=
  ∀ node, marks.getD node false = true → allowed node

theorem within_empty {size : Nat} : Within (Array.replicate size false) allowed := by
  intro node
  by_cases inside : node < size <;> simp [inside]

theorem Within.allow (within : Within marks allowed) (ok : allowed head)
    (ok' : allowed (complement people head)) : Within (allow people marks head) allowed := by
  intro node
  have old := within node
  simp only [Plain.allow, Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at old ⊢
  grind

/-- Marking the first nodes of a crossing marks only allowed nodes. -/
theorem within_history {size : Nat} (h : Shortest people boat allowed trips v) (hq : q ≤ trips) :
    Within ((history v q).foldl (allow people) (Array.replicate size false)) allowed := by
  refine List.foldlRecOn (motive := (Within · allowed)) _ _ within_empty ?_
  intro marks within node member
  obtain ⟨r, before, rfl⟩ := mem_history.mp member
  have ok := h.stays r (by omega)
  exact within.allow ok (h.closed _ ok)

/-- Each node of the next layer is marked, and beside one of this layer. -/
theorem of_mem_nextLayer {table : Array (List Nat)} {before layer : List Nat} :
    ∀ b ∈ nextLayer table marks before layer,
      marks.getD b false = true ∧ ∃ a ∈ layer, b ∈ table.getD a [] := by
  let Good (next : List Nat) :=
    ∀ b ∈ next, marks.getD b false = true ∧ ∃ a ∈ layer, b ∈ table.getD a []
  refine List.foldlRecOn (motive := Good) _ _ nofun fun next good a ha => ?_
  refine List.foldlRecOn (motive := Good) _ _ good fun next good b hb => ?_
  grind

/-- What a finding claims, with `head` at position `q`. -/
def Finding.Holds (people boat : Nat) (allowed : Nat → Prop) (head q : Nat) : Finding → Prop
  | .shortcut => ∃ t, t < q ∧ t % 2 = q % 2 ∧ Walk people boat allowed (everyone people) t head
  | .crossing t => t % 2 = 1 ∧ Walk people boat allowed (everyone people) t (everyone people)
  | .nothing => True

theorem flood_sound (within : Within marks allowed) {fuel t : Nat} {before layer : List Nat}
    (walks : ∀ node ∈ layer, Walk people boat allowed (everyone people) t node) :
    Finding.Holds people boat allowed head q
      (flood (neighbourTable people boat) marks (everyone people) head q fuel t before layer) := by
  fun_induction flood with
  | case1 | case2 => trivial
  | case3 _ t _ _ _ sooner => exact ⟨t, sooner.1, sooner.2.1, walks _ sooner.2.2⟩
  | case4 _ _ _ _ _ _ closes => exact ⟨closes.1, walks _ closes.2⟩
  | case5 _ _ _ _ _ _ _ ih =>
    refine ih fun b hb => ?_
    obtain ⟨marked, a, ha, beside⟩ := of_mem_nextLayer b hb
    exact (walks a ha).step (mem_neighbourTable.mp beside) (within b marked)

theorem examine_sound (h : Shortest people boat allowed trips v) (hq : q ≤ trips)
    (within : Within marks allowed) :
    Finding.Holds people boat allowed (v q) q
      (examine people (neighbourTable people boat) marks (v q) q) := by
  simp only [examine]
  split
  next home => exact ⟨home.2, by simpa only [home.1] using h.walk hq⟩
  next => exact flood_sound within (by simpa [h.first] using h.walk (Nat.zero_le trips))

theorem explore_sound (h : Shortest people boat allowed trips v) (hs : Sorted people trips v)
    {fuel : Nat} (hq : q ≤ trips) (within : Within marks allowed)
    (refuted :
      explore people threshold (neighbourTable people boat) fuel marks (history v q) (v q) q) :
    trips < threshold := by
  induction fuel generalizing marks q with
  | zero => contradiction
  | succ fuel ih =>
    have within := within.allow (h.stays q hq) (h.closed _ (h.stays q hq))
    have holds := examine_sound h hq within
    simp only [explore] at refuted
    split at refuted <;> rename_i found <;> rw [found] at holds
    · -- A shortest crossing has no shortcut.
      obtain ⟨t, sooner, parity, w⟩ := holds
      exact absurd (h.same_parity hq w parity) (Nat.not_le.mpr sooner)
    · -- The crossing that was found is below the threshold, and ours is no longer.
      exact Nat.lt_of_le_of_lt (h.minimal _ holds.2 holds.1) (of_decide_eq_true refuted)
    · -- Our crossing goes on, and its next node is among those tried.
      have unfinished : q < trips := Nat.lt_of_le_of_ne hq fun finished => by
        simp [examine, finished, h.last, h.odd] at found
      have next := List.all_eq_true.mp refuted _ (mem_neighbourTable.mpr (h.adjacent q unfinished))
      rw [← history, hs _ unfinished] at next
      exact ih unfinished within next

/-- If the search returns true, every sorted shortest crossing is below the threshold. -/
theorem search_sound (refuted : search people boat threshold = true)
    (h : Shortest people boat allowed trips v) (hs : Sorted people trips v) :
    trips < threshold := by
  rw [search, ← h.first] at refuted
  exact explore_sound h hs (Nat.zero_le trips) within_empty refuted

theorem isMaximum_of_search {most : Nat} (witness : Attained people boat most)
    (refuted : search people boat (most + 2) = true) : IsMaximum people boat most :=
  isMaximum_of witness fun _ _ _ h hs _ => search_sound refuted h hs

end River.Plain
