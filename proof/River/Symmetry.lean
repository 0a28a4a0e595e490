import River.Fold
import River.Renaming

/-!
# The symmetry argument

Among the shortest crossings of one length, over all instances, take the least in dictionary order.
It is sorted. For suppose that a node holds `j` but not `i < j`, and that no earlier node tells the
two apart. Swapping them keeps the earlier nodes and makes this one smaller.

So a search may take sorted nodes only: `exists_sorted`.
-/

namespace River

variable {people boat trips i j q node : Nat} {allowed : Nat → Prop} {v : Nat → Nat}

theorem mem_history : node ∈ history v q ↔ ∃ r, r < q ∧ v r = node := by
  induction q <;> grind [history]

theorem alike_history :
    alike (history v q) i j = true ↔ ∀ r, r < q → (v r).testBit i = (v r).testBit j := by
  simp [alike, mem_history]

/-- What the test `sorted` says. -/
theorem sorted_iff {earlier : List Nat} : sorted people earlier node = true ↔
    ∀ j, j < people → ∀ i, i < j → alike earlier i j = true →
      node.testBit j = true → node.testBit i = true := by
  simp only [sorted, List.all_eq_true, List.mem_range]
  grind

/-- Of two numbers, the smaller lacks the highest bit in which they differ. -/
theorem lt_of_highest_bit {a b : Nat} (ha : a.testBit j = false) (hb : b.testBit j = true)
    (above : ∀ k, j < k → a.testBit k = b.testBit k) : a < b := by
  induction j generalizing a b with
  | zero =>
    have halves : a / 2 = b / 2 := Nat.eq_of_testBit_eq fun k => by
      simpa only [Nat.testBit_succ] using above (k + 1) (by omega)
    simp only [Nat.testBit_zero, decide_eq_false_iff_not, decide_eq_true_eq] at ha hb
    omega
  | succ j ih =>
    rw [Nat.testBit_succ] at ha hb
    have halves : a / 2 < b / 2 := ih ha hb fun k hk => by
      simpa only [Nat.testBit_succ] using above (k + 1) (by omega)
    omega

/-- Trading a person for an earlier one makes a node smaller. -/
theorem rename_lt_self (h : node < 2 ^ people) (before : i < j) (hj : j < people)
    (lacks : node.testBit i = false) (holds : node.testBit j = true) :
    rename people i j node < node := by
  refine lt_of_highest_bit (by grind [testBit_rename, swap]) holds fun k above => ?_
  rcases Nat.lt_or_ge k people with within | beyond
  · grind [testBit_rename, swap]
  · rw [testBit_beyond rename_lt beyond, testBit_beyond h beyond]

/-- An entry is sorted if no swap that keeps the entries before it makes it smaller. -/
theorem sorted_of_swaps (nodes : ∀ r, r ≤ q → v r < 2 ^ people)
    (least : ∀ i j, i < people → j < people → (∀ r, r < q → rename people i j (v r) = v r) →
      v q ≤ rename people i j (v q)) :
    sorted people (history v q) (v q) = true := by
  rw [sorted_iff]
  intro j hj i before alike holds
  refine (Bool.not_eq_false _).mp fun lacks => ?_
  have smaller : rename people i j (v q) < v q :=
    rename_lt_self (nodes q (Nat.le_refl q)) before hj lacks holds
  have kept (r : Nat) (hr : r < q) : rename people i j (v r) = v r :=
    rename_of_alike (nodes r (by omega)) (alike_history.mp alike r hr)
  exact Nat.not_le.mpr smaller (least i j (by omega) hj kept)

/-- The least crossing is sorted. -/
theorem Least.sorted (least : Least people boat trips v)
    (h : Shortest people boat allowed trips v) : Sorted people trips v := fun q hq =>
  sorted_of_swaps (fun _ hr => h.lt (Nat.le_trans hr hq))
    fun _ _ hi hj => least _ _ (h.rename hi hj) q hq

/-- In any set of sequences, some member has the smallest entry at position `q`. -/
theorem exists_smallest_at (member : (Nat → Nat) → Prop) (q : Nat) (h : member v) :
    ∃ u, member u ∧ ∀ w, member w → u q ≤ w q := by
  induction entry : v q using Nat.strongRecOn generalizing v with
  | ind _ ih =>
    by_cases beaten : ∃ w, member w ∧ w q < v q
    · obtain ⟨w, hw, smaller⟩ := beaten
      exact ih _ (entry ▸ smaller) hw rfl
    · exact ⟨v, h, fun w hw => Nat.le_of_not_lt fun smaller => beaten ⟨w, hw, smaller⟩⟩

/-- In any set of sequences, some member is least in dictionary order on the first positions. -/
theorem exists_least (member : (Nat → Nat) → Prop) (h : member v) (length : Nat) :
    ∃ u, member u ∧ ∀ w, member w → ∀ q, q < length → (∀ r, r < q → w r = u r) → u q ≤ w q := by
  induction length with
  | zero => exact ⟨v, h, nofun⟩
  | succ length ih =>
    obtain ⟨u, hu, least⟩ := ih
    obtain ⟨best, ⟨hbest, agrees⟩, smallest⟩ :=
      exists_smallest_at (fun w => member w ∧ ∀ r, r < length → w r = u r) length
        ⟨hu, fun _ _ => rfl⟩
    refine ⟨best, hbest, fun w hw q hq same => ?_⟩
    have shared (r : Nat) (hr : r < q) : w r = u r := (same r hr).trans (agrees r (by omega))
    rcases Nat.lt_succ_iff_lt_or_eq.mp hq with earlier | rfl
    · exact agrees q earlier ▸ least w hw q earlier shared
    · exact smallest w ⟨hw, shared⟩

/-- **The symmetry argument.** If some instance takes so many trips, then one does whose shortest
crossing is sorted throughout. -/
theorem exists_sorted {forbidden : Group people → Prop} (h : Takes boat forbidden trips) :
    ∃ allowed v, Shortest people boat allowed trips v ∧ Sorted people trips v ∧
      Least people boat trips v := by
  obtain ⟨v, shortest⟩ := h.exists_shortest
  obtain ⟨u, ⟨allowed, hu⟩, first⟩ :=
    exists_least (fun w => ∃ allowed, Shortest people boat allowed trips w) ⟨_, shortest⟩
      (trips + 1)
  have least : Least people boat trips u :=
    fun other w hw q hq => first w ⟨other, hw⟩ q (Nat.lt_succ_of_le hq)
  exact ⟨allowed, u, hu, least.sorted hu, least⟩

end River
