import Expected

/-!
# The audit

`check` imports each module that it has built, and calls `Audit.run` with a list from `Expected`.
The audit prints the theorems with their axioms, or else fails with every fault that it found:

- An expected theorem is missing, says something else, or rests on other runs.
- A theorem is named like those that are reported, but is not expected.
- A declaration, used or not, rests on an axiom that is neither standard nor an expected run. An
  axiom is judged by what it says, and its name counts for nothing.
- A module imports more than Lean's prelude. It could then add an axiom by a program.
-/

open Lean Meta

namespace Audit

def isStandard (name : Name) : Bool :=
  [``propext, ``Classical.choice, ``Quot.sound].contains name

/-- The maxima, and the runs which show that a search can fail. -/
def isReported : Name → Bool
  | .str _ last => last.startsWith "maximum_" || last.startsWith "search_fails_"
  | _ => false

def isOurs (module : Name) : Bool := [`River, `Shards].contains module.getRoot

/-- The axiom by which `native_decide` assumes `value = result`. -/
def nativeAxiom (value : Expr) (result : Bool) : Expr :=
  let decision := mkApp2 (mkConst ``instDecidableEqBool) value (toExpr result)
  returns (mkApp2 (mkConst ``Decidable.decide) (returns value result) decision) true

/-- The run whose result the axiom assumes, if it has just the form that `native_decide` gives. -/
def runOf (assumed : Name) : MetaM (Option Run) := OptionT.run do
  let type := (← getConstInfo assumed).type
  let_expr Eq _ decision _ := type | failure
  let_expr Decidable.decide proposition _ := decision | failure
  let_expr Eq _ value returned := proposition | failure
  let result := returned.isConstOf ``Bool.true
  guard (type == nativeAxiom value result)
  let .const function _ := value.getAppFn | failure
  match function, ← value.getAppArgs.toList.mapM evalNat, result with
  | `River.scores, [people, boat, _, trips], true => return .witness people boat trips
  | _, arguments, _ => return .search function arguments result

/-- The axioms that a declaration rests on: the standard ones, and the rest. -/
def axiomsOf (name : Name) : MetaM (Array Name × Array Name) :=
  return (← collectAxioms name).qsort Name.lt |>.partition isStandard

/-- What is wrong with one expected theorem, if anything. -/
def claimFault (claim : Claim) : MetaM (Option MessageData) := do
  let some (.thmInfo found) := (← getEnv).find? claim.name
    | return m!"{claim.name} is missing"
  unless found.type == claim.statement do
    return m!"{claim.name} should state {claim.statement}, but states {found.type}"
  let runs ← (← axiomsOf claim.name).2.toList.mapM runOf
  unless runs.isPerm (claim.runs.map some) do
    return m!"{claim.name} does not rest on just the runs that are expected of it"
  return none

/-- What is wrong with one of our modules. -/
def moduleFaults (claims : List Claim) (module : Name) (data : ModuleData) :
    MetaM (Array MessageData) := do
  let expectedRuns := (claims.flatMap (·.runs)).map some
  let mut faults := #[]
  for imported in data.imports.map (·.module) do
    unless imported == `Init || isOurs imported do
      faults := faults.push m!"{module} imports {imported}, which is not part of the proof"
  for name in data.constNames do
    if isReported name && !claims.any (·.name == name) then
      faults := faults.push m!"{name} is not listed in Expected.lean"
    for assumed in (← axiomsOf name).2 do
      unless expectedRuns.contains (← runOf assumed) do
        let says := (← getConstInfo assumed).type
        faults := faults.push m!"{name} rests on {assumed}, which is not an expected run: {says}"
  return faults

def printTheorem (name : Name) : MetaM Unit := do
  let (standard, runs) ← axiomsOf name
  IO.println s!"theorem {name} : {← ppExpr (← getConstInfo name).type}"
  unless standard.isEmpty do
    IO.println s!"    {", ".intercalate (standard.toList.map toString)}"
  for run in runs do
    IO.println s!"    {run}"

def run (claims : List Claim) : MetaM Unit := do
  let header := (← getEnv).header
  let mut faults := (← claims.filterMapM claimFault).toArray
  for module in header.moduleNames, data in header.moduleData do
    if isOurs module then
      faults := faults ++ (← moduleFaults claims module data)
  unless faults.isEmpty do
    throwError MessageData.joinSep faults.toList "\n"
  ((claims.map (·.name)).toArray.qsort Name.lt).forM printTheorem

end Audit
