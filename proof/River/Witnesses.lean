import River.Scorer

/-!
# The witnesses

An instance that takes the most trips, for each number of people and size of boat. The numbers are
those of the certificates in `results/`, and Lean scores each one again.
-/

namespace River

theorem witness_3_2 : Attained 3 2 3 := attained_of_scores 0x0 (by native_decide)
theorem witness_3_3 : Attained 3 3 1 := attained_of_scores 0x0 (by native_decide)
theorem witness_3_4 : Attained 3 4 1 := attained_of_scores 0x0 (by native_decide)

theorem witness_4_2 : Attained 4 2 5 := attained_of_scores 0x00 (by native_decide)
theorem witness_4_3 : Attained 4 3 3 := attained_of_scores 0x00 (by native_decide)
theorem witness_4_4 : Attained 4 4 1 := attained_of_scores 0x00 (by native_decide)

theorem witness_5_2 : Attained 5 2 9 := attained_of_scores 0x46ff (by native_decide)
theorem witness_5_3 : Attained 5 3 5 := attained_of_scores 0x0fff (by native_decide)
theorem witness_5_4 : Attained 5 4 3 := attained_of_scores 0x0000 (by native_decide)

theorem witness_6_2 : Attained 6 2 19 := attained_of_scores 0x4b79b3ed (by native_decide)
theorem witness_6_3 : Attained 6 3 9 := attained_of_scores 0x47deffff (by native_decide)
theorem witness_6_4 : Attained 6 4 5 := attained_of_scores 0x777effff (by native_decide)

theorem witness_7_2 : Attained 7 2 37 :=
  attained_of_scores 0x4ef7b7eeb73f9dfb (by native_decide)
theorem witness_7_3 : Attained 7 3 17 :=
  attained_of_scores 0x4fbf7ff9ff7fffef (by native_decide)
theorem witness_7_4 : Attained 7 4 9 :=
  attained_of_scores 0x4f7fdffeffffffff (by native_decide)

theorem witness_8_2 : Attained 8 2 81 :=
  attained_of_scores 0x4ef7d7eef7f77e9bbd3f77f9bfec6efd (by native_decide)
theorem witness_8_3 : Attained 8 3 45 :=
  attained_of_scores 0x76ffffbeefcf97f7fff99ffdfcf39ff7 (by native_decide)
theorem witness_8_4 : Attained 8 4 31 :=
  attained_of_scores 0x7ffcffffefb7ffedf99fffebfe7fffd7 (by native_decide)

theorem witness_9_4 : Attained 9 4 113 :=
  attained_of_scores 0x7ffffefafefcfeb5fff8fbf5fde7f5effefce9bdfb8bd977fc87cb978bf7777f
    (by native_decide)

end River
