import River.Small.Soundness
import River.Witnesses

/-!
# The maxima for a boat that leaves up to 4 people behind

Each theorem joins the witness of its smallest size to one run of the search over small sets.
-/

namespace River

open Small

theorem maximum_leaving_1 : ∀ people, 3 ≤ people → IsMaximum people (people - 1) 3 :=
  isMaximum_of_search (left := 1) (pool := 1) witness_3_2 (by decide) (by native_decide)

theorem maximum_leaving_2 : ∀ people, 4 ≤ people → IsMaximum people (people - 2) 5 :=
  isMaximum_of_search (left := 2) (pool := 5) witness_4_2 (by decide) (by native_decide)

theorem maximum_leaving_3 : ∀ people, 6 ≤ people → IsMaximum people (people - 3) 9 :=
  isMaximum_of_search (left := 3) (pool := 9) witness_6_3 (by decide) (by native_decide)

theorem maximum_leaving_4 : ∀ people, 8 ≤ people → IsMaximum people (people - 4) 31 :=
  isMaximum_of_search (left := 4) (pool := 15) witness_8_4 (by decide) (by native_decide)

/-! The search can fail: at a threshold that has a witness, it returns false. -/

theorem Small.search_fails_2 : search 2 5 5 = false := by native_decide
theorem Small.search_fails_3 : search 3 9 9 = false := by native_decide
theorem Small.search_fails_4 : search 4 15 31 = false := by native_decide

end River
