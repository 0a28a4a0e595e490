import Lean

/-!
# What the audit expects

This file lists each theorem that `check` reports, with its statement and the runs that it rests on.
It imports none of the proofs and builds the statements as terms, so no notation or instance of
theirs can change what is expected.
-/

open Lean

namespace Audit

/-- One use of `native_decide`. Lean runs a function, and then assumes the result as an axiom. -/
inductive Run
  /-- `River.scores people boat hex trips = true`, for any instance `hex`. -/
  | witness (people boat trips : Nat)
  /-- `function arguments = result`. -/
  | search (function : Name) (arguments : List Nat) (result : Bool)
  deriving BEq

structure Claim where
  name : Name
  statement : Expr
  runs : List Run

def call (function : Name) (arguments : List Nat) : Expr :=
  mkAppN (mkConst function) (arguments.map mkNatLit).toArray

/-- `value = result`, in `Bool`. -/
def returns (value : Expr) (result : Bool) : Expr :=
  mkApp3 (mkConst ``Eq [1]) (mkConst ``Bool) value (toExpr result)

/-- `IsMaximum people boat most`, from a witness and those searches. -/
def maximum (people boat most : Nat) (searches : List Run) : Claim where
  name := .str `River s!"maximum_{people}_{boat}"
  statement := call `River.IsMaximum [people, boat, most]
  runs := .witness people boat most :: searches

def byPlainSearch (people boat most : Nat) : Claim :=
  maximum people boat most [.search `River.Plain.search [people, boat, most + 2] true]

def byFastSearch (people boat most : Nat) (shards := 1) : Claim :=
  maximum people boat most <| (List.range shards).map fun shard =>
    .search `River.Fast.search [people, boat, most + 2, shards, shard] true

/-- `∀ number : Nat, hypothesis number → conclusion number`. -/
def forEach (hypothesis conclusion : Expr → Expr) : Expr :=
  mkForall `number .default Nat.mkType <|
    mkForall `hypothesis .default (hypothesis (.bvar 0)) (conclusion (.bvar 1))

/-- `∀ people, fewest ≤ people → IsMaximum people (people - left) most`. -/
def leaving (left fewest most pool : Nat) : Claim where
  name := .str `River s!"maximum_leaving_{left}"
  statement := forEach (mkNatLE (mkNatLit fewest)) fun people =>
    mkApp3 (mkConst `River.IsMaximum) people (mkNatSub people (mkNatLit left)) (mkNatLit most)
  runs := [.witness fewest (fewest - left) most,
    .search `River.Small.search [left, pool, most + 2] true]

/-- `(∀ shard, shard < 32 → Fast.search 8 2 83 32 shard = true) → IsMaximum 8 2 81`. -/
def ifShards : Claim where
  name := `River.maximum_8_2_if_shards
  statement :=
    let below (shard : Expr) :=
      mkApp4 (mkConst ``LT.lt [0]) Nat.mkType (mkConst ``instLTNat) shard (mkNatLit 32)
    let refuted := forEach below fun shard =>
      returns (mkApp (call `River.Fast.search [8, 2, 83, 32]) shard) true
    mkForall `refuted .default refuted (call `River.IsMaximum [8, 2, 81])
  runs := [.witness 8 2 81]

/-- `Nine.search 115 = true → IsMaximum 9 4 113`. -/
def ifRun : Claim where
  name := `River.maximum_9_4_if_run
  statement := mkForall `refuted .default (returns (call `River.Nine.search [115]) true)
    (call `River.IsMaximum [9, 4, 113])
  runs := [.witness 9 4 113]

/-- `function arguments = false`: a search gives false where it must. -/
def fails (name function : Name) (arguments : List Nat) : Claim where
  name
  statement := returns (call function arguments) false
  runs := [.search function arguments false]

/-- The theorems under `River`. -/
def quickClaims : List Claim := [
  byPlainSearch 3 2 3, byPlainSearch 3 3 1, byPlainSearch 3 4 1,
  byPlainSearch 4 2 5, byPlainSearch 4 3 3, byPlainSearch 4 4 1,
  byPlainSearch 5 2 9, byPlainSearch 5 3 5, byPlainSearch 5 4 3,
  byPlainSearch 6 2 19, byPlainSearch 6 3 9, byPlainSearch 6 4 5,
  byPlainSearch 7 2 37, byPlainSearch 7 3 17, byPlainSearch 7 4 9,
  ifShards, byFastSearch 8 3 45, byFastSearch 8 4 31, ifRun,
  leaving (left := 1) (fewest := 3) (most := 3) (pool := 1),
  leaving (left := 2) (fewest := 4) (most := 5) (pool := 5),
  leaving (left := 3) (fewest := 6) (most := 9) (pool := 9),
  leaving (left := 4) (fewest := 8) (most := 31) (pool := 15),
  fails `River.search_fails_6_2 `River.Plain.search [6, 2, 19],
  fails `River.search_fails_7_2 `River.Plain.search [7, 2, 37],
  fails `River.Fast.search_fails_6_2 `River.Fast.search [6, 2, 19, 1, 0],
  fails `River.Fast.search_fails_7_2 `River.Fast.search [7, 2, 37, 1, 0],
  fails `River.Fast.search_fails_8_2 `River.Fast.search [8, 2, 81, 1000, 302],
  fails `River.Fast.search_fails_8_3 `River.Fast.search [8, 3, 45, 1, 0],
  fails `River.Fast.search_fails_8_4 `River.Fast.search [8, 4, 31, 1, 0],
  fails `River.Nine.search_fails_9_4 `River.Nine.search [91],
  fails `River.Small.search_fails_2 `River.Small.search [2, 5, 5],
  fails `River.Small.search_fails_3 `River.Small.search [3, 9, 9],
  fails `River.Small.search_fails_4 `River.Small.search [4, 15, 31]]

/-- Those, and the theorems under `Shards`. -/
def fullClaims : List Claim := quickClaims ++ [
  byFastSearch 8 2 81 (shards := 32),
  maximum 9 4 113 [.search `River.Nine.search [115] true]]

end Audit
