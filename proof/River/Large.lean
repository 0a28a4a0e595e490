import River.Distance
import River.Headcount

/-!
# The large-node bound

Two neighbours cover everyone and share someone, so one of them holds more than half of the people.
Every second node of a walk is therefore *large*.
-/

namespace River

variable {people boat trips a b : Nat} {allowed : Nat → Prop} {v : Nat → Nat}

def large (people node : Nat) : Bool := people < 2 * headcount people node

/-- The nodes at `length` positions, from `first` on. -/
def stretch (v : Nat → Nat) (first length : Nat) : List Nat := (List.range' first length).map v

theorem mem_stretch {first length node : Nat} :
    node ∈ stretch v first length ↔ ∃ p, (first ≤ p ∧ p < first + length) ∧ v p = node := by
  simp [stretch, List.mem_range'_1]

theorem Adjacent.one_large (h : Adjacent people boat a b) :
    large people a = true ∨ large people b = true := by
  have sum := headcount_add people a b
  have shared := h.2.1
  rw [h.1, headcount_everyone] at sum
  simp only [large, decide_eq_true_eq]
  omega

/-- Half of the nodes after position `p` are large, rounded up if `v p` is not. -/
theorem Shortest.large_bound (h : Shortest people boat allowed trips v) {p length : Nat}
    (fits : p + length ≤ trips) :
    (length + (!large people (v p)).toNat) / 2 ≤
      (stretch v (p + 1) length).countP (large people) := by
  induction length generalizing p with
  | zero => cases large people (v p) <;> simp
  | succ length ih =>
    have rest := @ih (p + 1) (by omega)
    have one := (h.adjacent p (by omega)).one_large
    rw [stretch, List.range'_succ, List.map_cons, List.countP_cons, ← stretch]
    grind [Bool.toNat_le]

end River
