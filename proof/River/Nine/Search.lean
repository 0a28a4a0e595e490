import River.Fast.Search

/-!
# The search for 9 people and a boat for 4

Past the first trip, the bank without the boat holds a *small* set, of at most 4 people. So each node
is the larger side of its split, and there are 256 of those: the sets and tables of the fast search
fit them. The search grows a walk, keeps the set of nodes that are still *usable*, and ends a branch
when they cannot take the walk past the middle of a long enough crossing.
-/

namespace River.Nine

open Fast

/-- The byte of a node: that side of its split which lacks the last person. -/
def byteOf (node : Nat) : Nat := if node < 256 then node else 511 - node

/-- The larger side of the split that a byte names. -/
@[inline] def nodeAt (byte : Nat) : Nat := if 5 ≤ Word.count byte.toUInt64 then byte else 511 - byte

/-- Whether the people whom `node` lacks are some of `set`, but not all. Past the second trip, a
shortest crossing has no such node if `set` is allowed and fits the boat. -/
def inside (node set : Nat) : Bool :=
  set &&& complement 9 node = complement 9 node ∧ headcount 9 (complement 9 node) < headcount 9 set

/-- Two nodes are *rivals* if the small set of one lies properly inside that of the other. -/
def rival (a b : Nat) : Bool := inside a (complement 9 b) || inside b (complement 9 a)

/-- What stays the same throughout one run. The tables and sets hold bytes. -/
structure Job where
  threshold : Nat
  (alone neighbours rivals : Table)
  /-- The nodes whose small sets lie inside others, so that every pair of rivals has one. -/
  inner : NodeSet
  plainTable : Array (List Nat)

def job (threshold : Nat) : Job where
  threshold
  alone := .ofTest fun a b => b = a
  neighbours := .ofTest fun a b => Adjacent 9 4 (nodeAt a) (nodeAt b)
  rivals := .ofTest fun a b => rival (nodeAt a) (nodeAt b)
  inner := .ofTest fun a => 5 < headcount 9 (nodeAt a)
  plainTable := Plain.neighbourTable 9 4

/-- Those of `later` that have fewer than two usable neighbours. Only a neighbour of a node that has
just been `dropped` can have become one. -/
@[inline] def newLeaves (neighbours : Table) (usable later dropped : NodeSet) : NodeSet :=
  (later ∩ addRows .empty neighbours dropped).filter fun node =>
    (neighbours.get node ∩ usable).size < 2

/-- Whether `need` of the nodes are left, if two rivals count as one. -/
@[inline] def hasRoom (job : Job) (later : NodeSet) (need : Nat) : Bool :=
  let alone := job.alone
  let rivals := job.rivals
  (later ∩ job.inner).fold later (pairOff alone rivals) fun single =>
    2 * need ≤ later.size + single.size

/-- Hands the walk to the plain search. -/
def finish (job : Job) (q : Nat) (earlier : List Nat) (head : Nat) : Bool :=
  let marks := earlier.foldl (Plain.allow 9) (Array.replicate 512 false)
  Plain.explore 9 job.threshold job.plainTable 1024 marks earlier head q

/-- From this position on, few people are alike, and the test for a sorted node no longer pays. -/
@[inline] def sortedUntil : Nat := 11

/-- True only if no sorted shortest crossing, of `job.threshold` trips or more, has `head` at position
`q` after the nodes `earlier`. It is `usable` from here on, and `before` was usable a trip ago. -/
def explore (job : @& Job) : (fuel q : Nat) → (earlier : @& List Nat) →
    (before usable : @& NodeSet) → (head : UInt8) → Bool
  | 0, q, earlier, _, _, head => finish job q earlier (nodeAt head.toNat)
  | fuel + 1, q, earlier, before, usable, head =>
    let usable := usable \ job.rivals.get head
    let next := usable ∩ job.neighbours.get head
    let later := usable \ next
    -- The positions from `q + 2` to just past the middle hold different nodes.
    let need := job.threshold / 2 - q
    if next.isEmpty || later.size < need then true else
    let later := later \ newLeaves job.neighbours usable later (before \ usable)
    if !hasRoom job later need then true else
    let path := nodeAt head.toNat :: earlier
    next.all fun node =>
      (q < sortedUntil && !sorted 9 path (nodeAt node.toNat)) ||
        explore job fuel (q + 1) path usable later node

/-- Whether `test` holds of each sorted node that may follow `head` and the nodes `earlier`. -/
def allNext (job : Job) (earlier : List Nat) (head : Nat) (test : Nat → Bool) : Bool :=
  (job.plainTable.getD head []).all fun node => !sorted 9 (head :: earlier) node || test node

/-- The nodes that are not too near the start, after the nodes `first` and `second`. -/
def usableAfter (first second : Nat) : NodeSet := .ofTest fun byte =>
  let node := nodeAt byte
  !(Adjacent 9 4 second node || inside node first || inside node (complement 9 second))

/-- True only if no instance of 9 people with a boat for 4 takes `threshold` trips or more. -/
def search (threshold : Nat) : Bool :=
  let job := job threshold
  let start := everyone 9
  9 ≤ threshold &&
    allNext job [] start fun first =>
    allNext job [start] first fun second =>
    allNext job [first, start] second fun third =>
      headcount 9 third < 5 ||
        explore job (threshold / 2 - 4) 3 [second, first, start] (.ofTest fun _ => true)
          (usableAfter first second) (.ofNat (byteOf third))

end River.Nine
