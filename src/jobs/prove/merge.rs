//! Joining the folders of shards into one. Every shard is checked before anything is written.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

use super::by_enumeration::best_finding;
use crate::base::error::{refuse, reject};
use crate::evidence::Certificate;
use crate::evidence::ledger::Ledger;
use crate::evidence::problem::Problem;
use crate::evidence::verify::Assessment;
use crate::evidence::verify::assessment::Firsthand;
use crate::evidence::verify::folder::{ProofFolder, witness_in};
use crate::jobs::folder::{Contents, Folder};
use crate::{Control, Error, Result};

/// Joins `shards` into the folder `out`, together with what `out` holds unless `force` is set, and says
/// what the whole shows. Refuses ledgers of different problems or versions. Rejects a damaged shard, and
/// repeats that disagree. On any error, [`Error::Stopped`] included, `out` stays as it was.
pub fn join(shards: &[PathBuf], out: &Path, force: bool, control: &Control) -> Result<Assessment> {
    let shards = read_shards(shards, force.then_some(out))?;
    let folder = Folder::take(out)?;
    let held = if force { None } else { folder.proof()? };
    let mut header = shards[0].ledger.header.clone();
    header.witness = shards.iter().any(|shard| shard.ledger.header.witness);
    let ledger = folder.resumed(held.as_ref().map(|held| held.ledger.clone()), header)?;
    let witness = if force { None } else { witness_in(out)? };
    folder.require_size(witness.as_ref(), ledger.header.size())?;
    let problem = Problem::of(&ledger.header, control).map_err(|error| error.at(shards[0].path.display()))?;

    let mut merged = Merged { ledger, witness, proofs: BTreeMap::new(), firsthand: Firsthand::default() };
    let damaged = held.map(|held| merged.keep_sound_proofs(&held, &problem, control)).transpose()?;
    for shard in &shards {
        merged.add(shard, &problem, control).map_err(|error| error.at(shard.path.display()))?;
    }
    if let Some((_, error)) =
        damaged.into_iter().flatten().find(|(unit, _)| !merged.proofs.contains_key(unit))
    {
        return Err(error);
    }
    merged.offer(best_finding(&merged.ledger)?);
    let Merged { ledger, witness, proofs, firsthand } = merged;
    let assessment = Assessment::of(&problem, &ledger, witness.clone(), &firsthand, control)?;
    folder.install(&Contents { ledger: Some(ledger), witness, proofs })?;
    Ok(assessment)
}

/// There is at least one, and all claim the same. None may be the folder that is to be `erased`.
fn read_shards(paths: &[PathBuf], erased: Option<&Path>) -> Result<Vec<ProofFolder>> {
    let erased = erased.and_then(|folder| folder.canonicalize().ok());
    let mut shards: Vec<ProofFolder> = Vec::new();
    for path in paths {
        if !Ledger::exists_in(path) {
            refuse!("{} holds no ledger; give the folders that shards wrote", path.display());
        }
        if erased.is_some() && path.canonicalize().ok() == erased {
            refuse!(
                "‹force› would erase {}, which is also an input; drop ‹force› or give another ‹out›",
                path.display()
            );
        }
        let shard = ProofFolder::read(path)?;
        if let Some(first) =
            shards.first().filter(|first| !first.ledger.header.claims_the_same(&shard.ledger.header))
        {
            refuse!(
                "{} ({}) and {} ({}) are different problems or versions; run every shard with the same options and release",
                first.path.display(),
                first.ledger.header.describe(),
                path.display(),
                shard.ledger.header.describe()
            );
        }
        shards.push(shard);
    }
    if shards.is_empty() {
        refuse!("nothing to merge; give the folders that shards wrote");
    }
    Ok(shards)
}

struct Merged {
    ledger: Ledger,
    witness: Option<Certificate>,
    proofs: BTreeMap<usize, PathBuf>,
    firsthand: Firsthand,
}

impl Merged {
    /// Checks the proofs that the output folder holds. Returns those that fail, for a shard to replace.
    fn keep_sound_proofs(
        &mut self,
        held: &ProofFolder,
        problem: &Problem,
        control: &Control,
    ) -> Result<Vec<(usize, Error)>> {
        let Problem::Sat(parts) = problem else { return Ok(Vec::new()) };
        let mut damaged = Vec::new();
        for (unit, checked) in held.check_proofs(parts, held.ledger.kept_units().collect(), control)? {
            match checked {
                Ok(refutation) => {
                    self.firsthand.refutations.insert(unit, refutation);
                    self.proofs.insert(unit, held.proof_path(unit));
                }
                Err(error @ Error::Rejected(_)) => damaged.push((unit, error)),
                Err(error) => return Err(error),
            }
        }
        Ok(damaged)
    }

    fn add(&mut self, shard: &ProofFolder, problem: &Problem, control: &Control) -> Result<()> {
        let mut checked = Firsthand::default();
        shard.assess(problem, &mut checked, control)?;
        self.firsthand.refutations.append(&mut checked.refutations);
        for (&unit, record) in &shard.ledger.records {
            // Two proofs of one part may differ, and both be right. The first that is kept is taken.
            if record.kept_proof().is_some()
                && let Entry::Vacant(place) = self.proofs.entry(unit)
            {
                place.insert(shard.proof_path(unit));
                self.ledger.records.insert(unit, record.clone());
            }
            if self.ledger.records.entry(unit).or_insert_with(|| record.clone()) != record
                && record.proof.is_none()
            {
                reject!("unit {unit} disagrees with an earlier ledger; run it again on both machines");
            }
        }
        self.offer(shard.witness.clone());
        Ok(())
    }

    fn offer(&mut self, witness: Option<Certificate>) {
        self.witness = [witness, self.witness.take()].into_iter().flatten().max_by_key(Certificate::trips);
    }
}
