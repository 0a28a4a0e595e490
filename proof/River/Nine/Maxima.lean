import River.Nine.Soundness
import River.Witnesses

/-!
# The maximum for 9 people and a boat for 4

The search takes minutes, so it is run under `Shards/Nine/`, where the theorem is stated too.
-/

namespace River

/-- The step from the run's result to the theorem. -/
theorem maximum_9_4_if_run (refuted : Nine.search 115 = true) : IsMaximum 9 4 113 :=
  Nine.isMaximum_of_search witness_9_4 refuted

/-- The search can fail: at a threshold that the witness passes, it returns false. -/
theorem Nine.search_fails_9_4 : Nine.search 91 = false := by native_decide

end River
