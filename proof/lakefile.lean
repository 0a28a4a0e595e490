import Lake
open Lake DSL

package river where
  leanOptions := #[⟨`autoImplicit, false⟩]

/-- The C flags that suit this processor. `check` gets them from `c-flags`, and passes them in. -/
def processorFlags : Array String :=
  (((get_config? cFlags).getD "").splitOn " ").toArray.filter (· ≠ "")

/- `River` holds the proofs and the searches, and `Shards` the long runs. They form one library
because Lake links a module against the whole of any other library that it imports: an edit to
any proof would then discard every finished shard. -/
lean_lib River where
  globs := #[.submodules `River, .submodules `Shards]
  precompileModules := true
  moreLeancArgs := #["-O3"] ++ processorFlags

lean_lib Audit where
  roots := #[`Expected, `Audit]
