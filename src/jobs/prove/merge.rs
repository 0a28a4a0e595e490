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

/// What came of [`run::merge`](crate::run::merge).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// What the whole shows, or which units it lacks.
    pub assessment: Assessment,
    /// The folder that holds it.
    pub folder: PathBuf,
}

/// Joins the folders of shards into `out`, together with what `out` holds unless `force` is set.
///
/// ```
/// use tripbound::prove::{By, ByEnumeration, Settings, Shard};
/// use tripbound::{Control, run};
///
/// let (folder, control) = (tempfile::tempdir()?, Control::default());
/// let halves = [folder.path().join("first"), folder.path().join("second")];
/// for (index, half) in (1..).zip(&halves) {
///     let mut settings = Settings::new(6, 2, By::Enumeration(ByEnumeration::default()), half);
///     settings.shard = Some(Shard::new(index, 2)?);
///     run::prove(&settings, &control)?;
/// }
/// let merged = run::merge(&halves, &folder.path().join("whole"), false, &control)?;
/// assert_eq!(merged.assessment.bound().and_then(|bound| bound.most_trips()), Some(19));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::Input`] if the ledgers are of different problems or versions, or `out` is being written.
/// [`Error::Rejected`] if a shard is damaged, or two disagree. [`Error::Stopped`] if `control` stops the check
/// of the shards. On any error, `out` stays as it was.
pub fn merge(shards: &[impl AsRef<Path>], out: &Path, force: bool, control: &Control) -> Result<Merged> {
    let shards = read_shards(shards, force.then_some(out))?;
    let folder = Folder::take(out)?;
    let held = if force { None } else { folder.proof()? };
    let mut header = shards[0].ledger.header.clone();
    header.witness = shards.iter().any(|shard| shard.ledger.header.witness);
    let ledger = folder.resumed(held.as_ref().map(|held| held.ledger.clone()), header)?;
    let witness = if force { None } else { witness_in(out)? };
    folder.require_size(witness.as_ref(), ledger.header.size())?;
    let problem = Problem::of(&ledger.header, control).map_err(|error| error.at(shards[0].path.display()))?;

    let mut joined = Joined { ledger, witness, proofs: BTreeMap::new(), firsthand: Firsthand::default() };
    let damaged = held.map(|held| joined.keep_sound_proofs(&held, &problem, control)).transpose()?;
    for shard in &shards {
        joined.add(shard, &problem, control).map_err(|error| error.at(shard.path.display()))?;
    }
    if let Some((_, error)) =
        damaged.into_iter().flatten().find(|(unit, _)| !joined.proofs.contains_key(unit))
    {
        return Err(error);
    }
    joined.offer(best_finding(&joined.ledger)?);
    let Joined { ledger, witness, proofs, firsthand } = joined;
    let assessment = Assessment::of(&problem, &ledger, witness.clone(), &firsthand, control)?;
    folder.install(&Contents { ledger: Some(ledger), witness, proofs })?;
    Ok(Merged { assessment, folder: out.to_owned() })
}

/// There is at least one, and all claim the same. None may be the folder that is to be `erased`.
fn read_shards(paths: &[impl AsRef<Path>], erased: Option<&Path>) -> Result<Vec<ProofFolder>> {
    let erased = erased.and_then(|folder| folder.canonicalize().ok());
    let mut shards: Vec<ProofFolder> = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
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

struct Joined {
    ledger: Ledger,
    witness: Option<Certificate>,
    proofs: BTreeMap<usize, PathBuf>,
    firsthand: Firsthand,
}

impl Joined {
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
