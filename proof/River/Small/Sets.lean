import River.Headcount
import River.Lollipop
import River.Symmetry

/-!
# With a large boat, a shortest crossing is a path of small sets

Let a full boat leave `left` people behind, and look at the bank without the boat. A set of `left`
people or more is one trip from the start. A set that lies properly inside a possible first crew is
two trips from it. A shortest crossing has neither, except near its ends.
-/

namespace River.Small

variable {people boat left trips q x y : Nat} {allowed : Nat → Prop} {v : Nat → Nat}

/-- The people on the bank without the boat, after `q` trips. -/
def away (people : Nat) (v : Nat → Nat) (q : Nat) : Nat := complement people (v q)

/-- Two sets are one trip apart when they are disjoint, and everyone else makes a crew. -/
theorem adjacent_complements (hx : x < 2 ^ people) (hy : y < 2 ^ people) :
    Adjacent people boat (complement people x) (complement people y) ↔
      x &&& y = 0 ∧ headcount people x + headcount people y < people ∧
        people ≤ headcount people x + headcount people y + boat := by
  have covers : complement people x ||| complement people y = everyone people ↔ x &&& y = 0 := by
    simp only [Nat.eq_iff_testBit_eq, Nat.testBit_or, Nat.testBit_and, testBit_complement,
      testBit_everyone, Nat.zero_testBit]
    exact forall_congr' fun i => by grind [testBit_beyond hx (i := i), testBit_beyond hy (i := i)]
  rw [Adjacent, ← covers]
  refine and_congr_right fun all => ?_
  have sizes := headcount_add people (complement people x) (complement people y)
  rw [all, headcount_everyone] at sizes
  have := headcount_complement people x
  have := headcount_complement people y
  omega

/-- The start is beside each crew. -/
theorem adjacent_start (hx : x < 2 ^ people) :
    Adjacent people boat (everyone people) x ↔
      1 ≤ headcount people x ∧ headcount people x ≤ boat := by
  have covers := or_eq_everyone (everyone_lt people) hx fun i hi => by simp [hi]
  have crew : headcount people (everyone people &&& x) = headcount people x :=
    headcount_congr fun i hi => by simp [hi]
  simp [Adjacent, covers, crew]

variable (h : Shortest people boat allowed trips v)
include h

theorem away_lt (hq : q ≤ trips) : away people v q < 2 ^ people :=
  complement_lt (h.lt hq)

theorem adjacent_away {p : Nat} (hp : p ≤ trips) (hq : q ≤ trips) :
    Adjacent people boat (v p) (v q) ↔ away people v p &&& away people v q = 0 ∧
      headcount people (away people v p) + headcount people (away people v q) < people ∧
      people ≤ headcount people (away people v p) + headcount people (away people v q) + boat := by
  rw [← adjacent_complements (away_lt h hp) (away_lt h hq)]
  simp [away]

theorem walk_start : Walk people boat allowed (everyone people) 0 (everyone people) :=
  .nil (h.first ▸ h.stays 0 (Nat.zero_le trips))

/-- Only the start and the goal leave nobody on the other bank. -/
theorem away_ne_zero (late : 1 ≤ q) (early : q < trips) : away people v q ≠ 0 := by
  intro empty
  have home : v q = everyone people := by
    rw [← complement_complement people (v q)]
    exact (congrArg (complement people) empty).trans (Nat.xor_zero _)
  have far := h.far (t := 0) (Nat.le_of_lt early) (by rw [home]; exact walk_start h)
  omega

/-- Past the first trip and before the last, each set is small. -/
theorem away_small (seats : boat + left = people) (late : 2 ≤ q) (early : q + 2 ≤ trips) :
    headcount people (away people v q) < left := by
  refine Nat.lt_of_not_le fun large => ?_
  have sizes := headcount_complement people (v q)
  have onward := (adjacent_away h (p := q) (q := q + 1) (by omega) (by omega)).mp
    (h.adjacent q (by omega))
  rw [← away] at sizes
  have crew := (adjacent_start (boat := boat) (h.lt (q := q) (by omega))).mpr (by omega)
  have far := h.far (p := q) (by omega) ((walk_start h).step crew (h.stays q (by omega)))
  omega

/-- Past the second trip, and as far from the end, no set lies properly inside an allowed set that
the boat can seat. -/
theorem not_inside (late : 3 ≤ q) (early : q + 3 ≤ trips) (hx : x < 2 ^ people) (ok : allowed x)
    (fits : headcount people x ≤ boat) (inside : x &&& away people v q = away people v q) :
    headcount people x ≤ headcount people (away people v q) := by
  refine Nat.le_of_not_lt fun properly => ?_
  have out : Adjacent people boat (everyone people) x := (adjacent_start hx).mpr (by omega)
  have sizes := headcount_complement people x
  have disjoint : complement people x &&& away people v q = 0 := Nat.eq_of_testBit_eq fun i => by
    have within := congrArg (·.testBit i) inside
    simp only [Nat.testBit_and, testBit_complement, Nat.zero_testBit] at within ⊢
    grind [testBit_beyond hx (i := i)]
  have back := (adjacent_complements (boat := boat) (complement_lt hx)
    (away_lt h (q := q) (by omega))).mpr ⟨disjoint, by omega⟩
  simp only [away, complement_complement] at back
  have far := h.far (p := q) (by omega)
    (((walk_start h).step out ok).step back (h.stays q (by omega)))
  omega

/-- The first crew fits the boat, and holds the set at position 2 and someone more. -/
theorem first_crew (long : 2 ≤ trips) :
    headcount people (v 1) ≤ boat ∧ v 1 &&& away people v 2 = away people v 2 ∧
      headcount people (away people v 2) < headcount people (v 1) := by
  have out := h.first ▸ h.adjacent 0 (by omega)
  have back := h.adjacent 1 long
  have sizes := headcount_complement people (v 1)
  have crew := (adjacent_away h (by omega) long).mp back
  refine ⟨((adjacent_start out.right_lt).mp out).2, ?_, by grind [away]⟩
  refine node_ext (Nat.and_lt_two_pow _ (away_lt h long)) (away_lt h long) fun i hi => ?_
  have covers := back.covers hi
  simp only [away, Nat.testBit_and, testBit_complement]
  grind

/-- The symmetry argument, for the sets from position 2 on. The first trip is left out of the order,
since it would name everyone. -/
theorem exists_sorted_away : ∃ allowed v, Shortest people boat allowed trips v ∧
    ∀ n, n + 2 ≤ trips →
      sorted people (history (fun n => away people v (n + 2)) n) (away people v (n + 2)) = true := by
  obtain ⟨_, ⟨allowed, u, hu, rfl⟩, least⟩ := exists_least
    (fun sets => ∃ allowed w, Shortest people boat allowed trips w ∧
      sets = fun n => away people w (n + 2)) ⟨_, _, h, rfl⟩ trips
  refine ⟨allowed, u, hu, fun n hn => ?_⟩
  refine sorted_of_swaps (v := fun n => away people u (n + 2)) (fun r _ => away_lt hu (by omega))
    fun i j hi hj => ?_
  simpa only [away, rename_complement hi hj, Function.comp] using
    least _ ⟨_, _, hu.rename hi hj, rfl⟩ n (by omega)

end River.Small
