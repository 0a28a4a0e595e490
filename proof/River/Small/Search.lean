import River.Graph

/-!
# The search over small sets

Let a full boat leave `left` people behind. This search names a node by the set on the bank
*without* the boat. Past the first trip and before the last, a shortest crossing holds only *small*
sets, of fewer than `left` people, and whether two of them are one trip apart does not depend on the
number of people. So one search serves every number of people.

It grows a path of small sets from position 2 on. Each is sorted, so a person is named only when a
set first needs one. The search draws on a `pool` of people, and gives false if that may be too few.
-/

namespace River.Small

/-- What stays the same throughout one run. -/
structure Job where
  (left pool threshold : Nat)

/-- The small sets of the pool, but for the empty one, which is the start. -/
def Job.sets (job : Job) : List Nat :=
  (List.range (2 ^ job.pool)).filter fun set => set ≠ 0 ∧ headcount job.pool set < job.left

/-- Two small sets are one trip apart if they are disjoint, and the boat seats everyone else. -/
def Job.beside (job : Job) (x y : Nat) : Bool :=
  x &&& y = 0 ∧ job.left ≤ headcount job.pool x + headcount job.pool y

/-- Whether a long enough shortest crossing may have `x` at position `p`, and `y` at a later `q`. -/
def Job.compatible (job : Job) (p x q y : Nat) : Bool :=
  if p + 1 = q then job.beside x y
  -- A chord may not be a shortcut, nor close a crossing below the threshold.
  else if job.beside x y then p % 2 = q % 2 ∧ job.threshold ≤ p + 1 + q
  -- A set that lies properly inside an allowed small set is two trips from the start.
  else x &&& y = y → headcount job.pool x ≤ headcount job.pool y

/-- Whether `set` may be at position `q`, after the sets `earlier`, which are latest first. -/
def Job.follows (job : Job) (q set : Nat) : (p : Nat) → (earlier : List Nat) → Bool
  | _, [] => true
  | p, x :: before => job.compatible p x q set && job.follows q set (p - 1) before

/-- True only if no first trip leads to the `path`. The first crew holds the set at position 2 and
someone more. If that makes `left` people, then a later set may lie neither in the crew nor among
those who stay: it would be two trips from the start. -/
def Job.noFirstTrip (job : Job) (path : List Nat) : Bool :=
  let second := path.getLastD 0
  headcount job.pool second + 1 = job.left &&
    (List.range (2 ^ job.pool)).all fun crew =>
      crew &&& second ≠ second ||
        path.any fun set => set ≠ second ∧ (crew &&& set = set ∨ crew &&& set = 0)

/-- True only if no long enough crossing has the sorted sets `earlier` at positions 2 to `q - 1`.
It tries `steps` more of them, each from `sets`. -/
def explore (job : Job) (sets : List Nat) : (steps q : Nat) → (earlier : List Nat) → Bool
  | 0, _, earlier => job.noFirstTrip earlier
  | steps + 1, q, earlier =>
    -- The pool must still have `left` people who are not named.
    earlier.all (· < 2 ^ (job.pool - job.left)) &&
      sets.all fun set =>
        !(job.follows q set (q - 1) earlier && sorted job.pool earlier set) ||
          explore job sets steps (q + 1) (set :: earlier)

/-- True only if no instance of `2 * left` people or more, with a boat for all but `left` of them,
takes `threshold` trips or more. The path covers positions 2 to `threshold - 3`. -/
def search (left pool threshold : Nat) : Bool :=
  let job : Job := { left, pool, threshold }
  left ≤ pool && 5 ≤ threshold && explore job job.sets (threshold - 4) 2 []

end River.Small
