import River.Nodes

/-!
# Counting the people in a node

How `headcount` behaves under union, complement and a change in the number of people.
-/

namespace River

variable {people fewer a b node : Nat}

theorem headcount_succ :
    headcount (people + 1) node = headcount people node + (node.testBit people).toNat := by
  simp only [headcount, List.range_succ, List.countP_append]
  grind

theorem headcount_mono (within : ∀ i, i < people → a.testBit i = true → b.testBit i = true) :
    headcount people a ≤ headcount people b :=
  List.countP_mono_left fun i hi => within i (List.mem_range.mp hi)

theorem headcount_congr (same : ∀ i, i < people → a.testBit i = b.testBit i) :
    headcount people a = headcount people b :=
  List.countP_congr fun i hi => by rw [same i (List.mem_range.mp hi)]

theorem headcount_pos : 0 < headcount people node ↔ ∃ i, i < people ∧ node.testBit i = true := by
  simp [headcount]

theorem headcount_everyone : headcount people (everyone people) = people :=
  (List.countP_eq_length.mpr (by simp)).trans List.length_range

/-- Sizes add up to the union and the intersection. -/
theorem headcount_add (people a b : Nat) : headcount people a + headcount people b =
    headcount people (a ||| b) + headcount people (a &&& b) := by
  unfold headcount
  induction List.range people <;> grind

theorem headcount_complement (people node : Nat) :
    headcount people (complement people node) + headcount people node = people := by
  rw [headcount, headcount, Nat.add_comm]
  refine Eq.trans ?_ ((List.length_eq_countP_add_countP node.testBit).symm.trans List.length_range)
  exact congrArg _ (List.countP_congr fun i hi => by simp [List.mem_range.mp hi])

/-- People who are not in the node do not count. -/
theorem headcount_of_lt (h : node < 2 ^ fewer) (more : fewer ≤ people) :
    headcount people node = headcount fewer node := by
  induction more with
  | refl => rfl
  | step beyond ih => simp [headcount_succ, testBit_beyond h beyond, ih]

/-- A node that holds `length` people in a row holds at least that many. -/
theorem headcount_of_run {first length : Nat} (fits : first + length ≤ people)
    (holds : ∀ i, first ≤ i → i < first + length → node.testBit i = true) :
    length ≤ headcount people node := by
  induction people generalizing length with
  | zero => omega
  | succ people ih =>
    have same := @ih length
    have shorter := @ih (length - 1)
    have last := holds people
    rw [headcount_succ]
    grind

end River
