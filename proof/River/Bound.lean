import River.Symmetry

/-!
# A maximum is a witness and a bound

The bound need only hold of sorted shortest crossings. Their lengths are odd, so it is enough to
refute two trips more than the witness takes.
-/

namespace River

variable {people boat most : Nat}

/-- Some instance takes exactly that many trips. -/
def Attained (people boat trips : Nat) : Prop :=
  ∃ forbidden : Group people → Prop, Takes boat forbidden trips

theorem isMaximum_of_bound (witness : Attained people boat most)
    (bound : ∀ trips, Attained people boat trips → trips < most + 2) :
    IsMaximum people boat most := by
  refine ⟨witness, fun forbidden trips takes => ?_⟩
  obtain ⟨_, best⟩ := witness
  have below := bound trips ⟨forbidden, takes⟩
  have most_odd := (fold.mp best.1).1
  have trips_odd := (fold.mp takes.1).1
  omega

theorem isMaximum_of (witness : Attained people boat most)
    (bound : ∀ allowed trips v, Shortest people boat allowed trips v → Sorted people trips v →
      Least people boat trips v → trips < most + 2) :
    IsMaximum people boat most :=
  isMaximum_of_bound witness fun trips ⟨_, takes⟩ =>
    have ⟨allowed, v, shortest, sorted, least⟩ := exists_sorted takes
    bound allowed trips v shortest sorted least

end River
