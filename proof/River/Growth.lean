import River.Bound
import River.Large

/-!
# One more person and one more seat

Let the boat seat half of the people, rounded down, or more. Add a person and a seat. In each allowed
split, put the newcomer with the majority, and forbid every other split. The folded graph is the
same as before, so the new instance takes as many trips as the old: `Attained.grow`.
-/

namespace River

variable {people boat trips a b node : Nat} {forbidden : Group people → Prop}

/-- Whether the node holds more than half of the people, or just half with person 0 among them. -/
def majority (people node : Nat) : Bool :=
  people < 2 * headcount people node + (node.testBit 0).toNat

theorem majority_complement (somebody : 0 < people) :
    majority people (complement people node) = !majority people node := by
  have sizes := headcount_complement people node
  simp only [majority, testBit_complement, decide_eq_true somebody]
  cases node.testBit 0 <;> grind

/-- The node, with the newcomer added if it is the majority. -/
def enlarge (people node : Nat) : Nat :=
  nodeWhere (fun i => if i = people then majority people node else node.testBit i) (people + 1)

theorem enlarge_lt : enlarge people node < 2 ^ (people + 1) :=
  nodeWhere_lt _ _

theorem testBit_enlarge {i : Nat} (hi : i < people) :
    (enlarge people node).testBit i = node.testBit i := by
  simp [enlarge, Nat.ne_of_lt hi, Nat.lt_succ_of_lt hi]

theorem testBit_newcomer : (enlarge people node).testBit people = majority people node := by
  simp [enlarge]

theorem enlarge_injective (ha : a < 2 ^ people) (hb : b < 2 ^ people)
    (same : enlarge people a = enlarge people b) : a = b :=
  node_ext ha hb fun i hi => by rw [← testBit_enlarge hi, same, testBit_enlarge hi]

theorem enlarge_everyone (somebody : 0 < people) :
    enlarge people (everyone people) = everyone (people + 1) :=
  node_ext enlarge_lt (everyone_lt _) fun i hi => by
    simp only [enlarge, majority, testBit_nodeWhere, testBit_everyone, headcount_everyone]
    grind

theorem enlarge_complement (somebody : 0 < people) :
    enlarge people (complement people node) = complement (people + 1) (enlarge people node) :=
  node_ext enlarge_lt (complement_lt enlarge_lt) fun i hi => by
    simp only [enlarge, testBit_nodeWhere, testBit_complement, majority_complement somebody]
    grind

/-- The newcomer is in the crew between two majorities, and in no other. -/
theorem crew_enlarge : headcount (people + 1) (enlarge people a &&& enlarge people b) =
    headcount people (a &&& b) + (majority people a && majority people b).toNat := by
  rw [headcount_succ, Nat.testBit_and, testBit_newcomer, testBit_newcomer]
  exact congrArg (· + _) (headcount_congr fun i hi => by simp [testBit_enlarge hi])

theorem Adjacent.enlarge (h : Adjacent people boat a b) :
    Adjacent (people + 1) (boat + 1) (enlarge people a) (enlarge people b) := by
  refine ⟨or_eq_everyone enlarge_lt enlarge_lt fun i hi => ?_, ?_⟩
  · rcases Nat.lt_succ_iff_lt_or_eq.mp hi with old | rfl
    · rw [testBit_enlarge old, testBit_enlarge old, h.covers old]
    · rw [testBit_newcomer, testBit_newcomer]
      grind [h.one_large, large, majority]
  · rw [crew_enlarge]
    grind [h.2, Bool.toNat_le]

/-- The new seat opens no new trip. Two majorities already share someone, and any other crew lies
in a minority, for which the old boat has room. -/
theorem Adjacent.of_enlarge (somebody : 0 < people) (roomy : people ≤ 2 * boat + 1)
    (ha : a < 2 ^ people) (hb : b < 2 ^ people)
    (h : Adjacent (people + 1) (boat + 1) (River.enlarge people a) (River.enlarge people b)) :
    Adjacent people boat a b := by
  have covers : a ||| b = everyone people := or_eq_everyone ha hb fun i hi => by
    simpa only [testBit_enlarge hi] using h.covers (Nat.lt_succ_of_lt hi)
  have crew := h.2
  have sizes := headcount_add people a b
  have in_a : headcount people (a &&& b) ≤ headcount people a := headcount_mono (by grind)
  have in_b : headcount people (a &&& b) ≤ headcount people b := headcount_mono (by grind)
  have tie (both : (a &&& b).testBit 0 = true) : 0 < headcount people (a &&& b) :=
    headcount_pos.mpr ⟨0, somebody, both⟩
  rw [crew_enlarge, majority, majority] at crew
  rw [covers, headcount_everyone] at sizes
  rw [Nat.testBit_and] at tie
  refine ⟨covers, ?_⟩
  generalize a.testBit 0 = first_a, b.testBit 0 = first_b at crew tie
  cases first_a <;> cases first_b <;> grind [Bool.toNat]

/-- The instance that allows the enlarged nodes and no others. -/
def Enlarged (forbidden : Group people → Prop) (group : Group (people + 1)) : Prop :=
  ¬ ∃ a, a < 2 ^ people ∧ Allowed forbidden a ∧ members (people + 1) (enlarge people a) = group

theorem Allowed.enlarge (somebody : 0 < people) (ha : a < 2 ^ people) (ok : Allowed forbidden a) :
    Allowed (Enlarged forbidden) (enlarge people a) := by
  refine ⟨not_not_intro ⟨a, ha, ok, rfl⟩, not_not_intro ⟨_, complement_lt ha, ok.complement, ?_⟩⟩
  funext person
  simp [members, enlarge_complement somebody]

theorem Allowed.of_enlarged (h : node < 2 ^ (people + 1))
    (ok : Allowed (Enlarged forbidden) node) :
    ∃ a, a < 2 ^ people ∧ Allowed forbidden a ∧ River.enlarge people a = node := by
  obtain ⟨a, ha, old, same⟩ := Classical.not_not.mp ok.1
  exact ⟨a, ha, old, node_ext enlarge_lt h fun i hi => congrFun same ⟨i, hi⟩⟩

theorem Walk.enlarge (somebody : 0 < people)
    (w : Walk people boat (Allowed forbidden) (everyone people) trips node) :
    Walk (people + 1) (boat + 1) (Allowed (Enlarged forbidden)) (everyone (people + 1)) trips
      (enlarge people node) := by
  induction w with
  | nil ok => exact enlarge_everyone somebody ▸ .nil (ok.enlarge somebody (everyone_lt _))
  | step _ adjacent ok ih => exact ih.step adjacent.enlarge (ok.enlarge somebody adjacent.right_lt)

theorem Walk.of_enlarged (somebody : 0 < people) (roomy : people ≤ 2 * boat + 1)
    (w : Walk (people + 1) (boat + 1) (Allowed (Enlarged forbidden)) (everyone (people + 1)) trips
      node) :
    ∃ a, River.enlarge people a = node ∧
      Walk people boat (Allowed forbidden) (everyone people) trips a := by
  induction w with
  | nil ok =>
    obtain ⟨a, ha, old, same⟩ := ok.of_enlarged (everyone_lt _)
    obtain rfl := enlarge_injective ha (everyone_lt _) (same.trans (enlarge_everyone somebody).symm)
    exact ⟨_, same, .nil old⟩
  | step _ adjacent ok ih =>
    obtain ⟨a, rfl, w⟩ := ih
    obtain ⟨b, hb, old, rfl⟩ := ok.of_enlarged adjacent.right_lt
    exact ⟨b, rfl, w.step (adjacent.of_enlarge somebody roomy w.end_lt hb) old⟩

theorem crosses_enlarged (somebody : 0 < people) (roomy : people ≤ 2 * boat + 1) :
    Crosses (boat + 1) (Enlarged forbidden) trips ↔ Crosses boat forbidden trips := by
  rw [fold, fold]
  refine and_congr_right fun _ => ⟨fun w => ?_, fun w => ?_⟩
  · obtain ⟨a, same, w⟩ := w.of_enlarged somebody roomy
    rw [← enlarge_everyone somebody] at same
    rwa [enlarge_injective w.end_lt (everyone_lt _) same] at w
  · simpa only [enlarge_everyone somebody] using w.enlarge somebody

/-- **Growth.** With a large boat, adding as many seats as people loses no number of trips. -/
theorem Attained.grow (h : Attained people boat trips) (somebody : 0 < people)
    (roomy : people ≤ 2 * boat + 1) (more : Nat) :
    Attained (people + more) (boat + more) trips := by
  induction more with
  | zero => exact h
  | succ more ih =>
    obtain ⟨forbidden, takes⟩ := ih
    have same (t : Nat) := crosses_enlarged (boat := boat + more) (trips := t)
      (forbidden := forbidden) (by omega) (by omega)
    exact ⟨Enlarged forbidden, (same _).mpr takes.1,
      fun t fewer => mt (same t).mp (takes.2 t fewer)⟩

end River
