import River.Fast.Agreement.Sets
import River.Fast.Bounds

/-!
# Of two nodes in conflict, count one

Let a path hold no node twice, and no two nodes in conflict. Each pair that `pairOff` takes out of
the pool then has at most one node on the path. So the path has at most half of the nodes taken out,
and at most all of the others: `pairsAllow_of_path`.
-/

namespace River.Fast

variable {people boat need : Nat} {path : List Nat} {pool touched : NodeSet}
  {related : Nat → Nat → Bool}

/-- A set is no smaller than the part of a path that it holds. -/
theorem countP_le_size (distinct : path.Nodup) (set : NodeSet) :
    path.countP set.holds ≤ set.size := by
  rw [NodeSet.size_eq, List.countP_eq_length_filter, List.countP_eq_length_filter]
  exact List.Nodup.length_le_of_subset (distinct.filter _) fun node member => by
    grind [NodeSet.lt_of_holds]

/-- Counting with one node left out. -/
theorem countP_without (distinct : path.Nodup) (test : Nat → Bool) (node : Nat) :
    path.countP test = path.countP (fun other => test other && other != node) +
      if node ∈ path ∧ test node = true then 1 else 0 := by
  induction path <;> grind

/-- `pairOff` changes nothing, or takes out the node and one rival. -/
theorem pairOff_cases (related : Nat → Nat → Bool) (pool : NodeSet) (node : UInt8) :
    let rest := pairOff (.ofTest fun a b => b = a) (.ofTest related) pool node
    rest.holds = pool.holds ∨ ∃ rival, pool.holds node.toNat = true ∧ pool.holds rival = true ∧
      related node.toNat rival = true ∧
      rest.holds = fun other => (pool.holds other && other != node.toNat) && other != rival := by
  unfold pairOff
  extract_lets self others rest
  cases idle : self.isEmpty || others.isEmpty
  · obtain ⟨present, contested⟩ := Bool.or_eq_false_iff.mp idle
    obtain ⟨_, member, -⟩ := NodeSet.first_spec present
    obtain ⟨rival, beside, first⟩ := NodeSet.first_spec contested
    simp [self, others] at member beside
    refine .inr ⟨rival, member.2.2 ▸ member.1, beside.1, beside.2.2, funext fun other => ?_⟩
    simp only [rest, NodeSet.holds_diff, NodeSet.holds_onlyIf, NodeSet.holds_union, idle, first]
    simp only [self, NodeSet.holds_inter, Table.holds_get]
    grind
  · exact .inl (funext fun other => by simp only [rest, idle]; simp)

/-- The count, for any relation of conflict. -/
theorem pairs_of_path (distinct : path.Nodup)
    (peaceful : ∀ node ∈ path, touched.holds node = true → ∀ rival ∈ path, related node rival = false)
    (long : need ≤ path.countP pool.holds) :
    (pool ∩ touched).fold pool (pairOff (.ofTest fun a b => b = a) (.ofTest related))
      (fun single => decide (2 * need ≤ pool.size + single.size)) = true := by
  -- At most half of what has left the pool is on the path.
  let good (single : NodeSet) :=
    2 * path.countP pool.holds + single.size ≤ pool.size + 2 * path.countP single.holds
  refine NodeSet.fold_spec good (· = true) (by simp [good, Nat.add_comm]) ?_ ?_
  · intro node contested single before
    simp only [good, NodeSet.size_eq] at before ⊢
    obtain same | ⟨rival, here, there, conflict, less⟩ := pairOff_cases related single node
    · rwa [same]
    · have both (list : List Nat) (distinct : list.Nodup) :=
        (countP_without distinct single.holds node.toNat).trans
          (congrArg (· + _) (countP_without distinct _ rival))
      have onPath := both path distinct
      have inAll := both (List.range 256) List.nodup_range
      have notBoth : ¬ (node.toNat ∈ path ∧ rival ∈ path) := fun ⟨one, other⟩ =>
        Bool.false_ne_true ((peaceful _ one (by simp_all) _ other).symm.trans conflict)
      have nodeListed := List.mem_range.mpr (NodeSet.lt_of_holds here)
      have rivalListed := List.mem_range.mpr (NodeSet.lt_of_holds there)
      rw [← less] at onPath inAll
      generalize List.range 256 = all at *
      grind
  · intro single half
    have rest := countP_le_size distinct single
    exact decide_eq_true (by omega)

theorem pairsAllow_of_path (distinct : path.Nodup)
    (peaceful : ∀ node ∈ path, touched.holds node = true →
      ∀ rival ∈ path, ¬ Adjacent people boat (complement people node) rival)
    (long : need ≤ path.countP pool.holds) :
    pairsAllow (tables people boat) pool touched need = true := by
  have pairs := pairs_of_path (touched := touched)
    (related := fun a b => Adjacent people boat (complement people a) b) distinct
    (fun node member reached rival other => decide_eq_false (peaceful node member reached rival other))
    long
  simp only [pairsAllow, tables, pairs, Bool.or_true]

end River.Fast
