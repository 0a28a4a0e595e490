import River.Nine.Maxima
import Shards.Nine.Run

/-!
# With 9 people and a boat for 4, the maximum is 113

The run is a module of its own, so that an edit to a proof does not discard it.
-/

theorem River.maximum_9_4 : IsMaximum 9 4 113 := maximum_9_4_if_run search_9_4
