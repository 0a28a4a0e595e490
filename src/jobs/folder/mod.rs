//! Writing a proof folder.
//!
//! Invariant: taking a folder changes no evidence. It changes in two ways only. A finished unit is added,
//! or [`Folder::install`] swaps in contents that were validated and built beside it.

mod checkpoints;
mod lock;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::base::draft::{self, Scratch};
use crate::base::error::refuse;
use crate::base::{files, leftovers};
use crate::evidence::Certificate;
use crate::evidence::ledger::{CERTIFICATE_FILE, Header, LEDGER_FILE, Ledger, OPTIMAL_FILE};
use crate::evidence::verify::design;
use crate::evidence::verify::folder::{ProofFolder, holds_proof_files, witness_in};
use crate::{Error, Result};
pub(crate) use checkpoints::Checkpoints;
use lock::Lock;

/// A proof folder that this process alone is writing, or that it only reads.
pub(crate) struct Folder {
    pub path: PathBuf,
    lock: Option<Lock>,
    made: Made,
}

/// The folders that were made on the way to a path, innermost first. Those left empty are removed again.
struct Made(Vec<PathBuf>);

impl Drop for Made {
    fn drop(&mut self) {
        let _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}

/// All the evidence of a proof folder.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub ledger: Option<Ledger>,
    pub witness: Option<Certificate>,
    /// Where each proof that the ledger keeps lies now.
    pub proofs: BTreeMap<usize, PathBuf>,
}

impl From<ProofFolder> for Contents {
    fn from(folder: ProofFolder) -> Self {
        let proofs = folder.ledger.kept_units().map(|unit| (unit, folder.proof_path(unit))).collect();
        Self { ledger: Some(folder.ledger), witness: folder.witness, proofs }
    }
}

fn require_no_file(path: &Path) -> Result<()> {
    if path.exists() && !path.is_dir() {
        refuse!("{} is a file, and a proof is a folder; give another ‹out›", path.display());
    }
    Ok(())
}

impl Folder {
    /// Locks the folder, making it if need be, and removes the drafts that a killed run left there.
    pub fn take(path: &Path) -> Result<Self> {
        require_no_file(path)?;
        let end = draft::followed(path)?;
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let made = Made(end.ancestors().take_while(is_missing).map(Path::to_owned).collect());
        files::create_folder(&end)?;
        let lock = Some(Lock::take(path)?);
        for stale in files::list(path)?.into_iter().filter(|entry| draft::is_draft(entry)) {
            fs::remove_file(&stale).or_else(|_| fs::remove_dir_all(&stale)).map_err(Error::io(&stale))?;
        }
        Ok(Self { path: path.to_owned(), lock, made })
    }

    /// A folder that will not be written. It need not exist, and another run may be writing it.
    pub fn to_read(path: &Path) -> Result<Self> {
        require_no_file(path)?;
        Ok(Self { path: path.to_owned(), lock: None, made: Made(Vec::new()) })
    }

    /// The folder in which a proof that is to replace this one is built: `NAME.partial`, beside it.
    pub fn partial(&self) -> Result<Self> {
        let [beside, inside] = self.partial_paths()?;
        match Self::take(&beside) {
            Err(Error::Io { .. }) => Self::take(&inside),
            taken => taken,
        }
    }

    pub fn partial_to_read(&self) -> Result<Self> {
        let [beside, inside] = self.partial_paths()?;
        Self::to_read(if inside.exists() { &inside } else { &beside })
    }

    /// The second is for a folder whose parent is closed to us, as that of a home folder is.
    fn partial_paths(&self) -> Result<[PathBuf; 2]> {
        let real = self.path.canonicalize().map_err(Error::io(&self.path))?;
        let named =
            if self.path.file_name().is_some() && !self.path.is_symlink() { &self.path } else { &real };
        Ok([named.components().as_path().with_added_extension("partial"), self.path.join(".partial")])
    }

    /// Whether anything here would be lost by starting afresh.
    pub fn holds_evidence(&self) -> Result<bool> {
        Ok(Ledger::exists_in(&self.path)
            || self.path.join(CERTIFICATE_FILE).exists()
            || design::is_in(&self.path)
            || self.holds_proof_files()?)
    }

    pub fn holds_proof_files(&self) -> Result<bool> {
        Ok(self.path.exists() && holds_proof_files(&files::list(&self.path)?))
    }

    /// The folder as a proof, if it has a ledger. A design's folder is refused, since its files have the same names.
    pub fn proof(&self) -> Result<Option<ProofFolder>> {
        if design::is_in(&self.path) {
            return Err(self.holds_another("a design", "a proof with a ledger"));
        }
        Ledger::exists_in(&self.path).then(|| ProofFolder::read(&self.path)).transpose()
    }

    pub fn contents(&self) -> Result<Contents> {
        match self.proof()? {
            Some(proof) => Ok(proof.into()),
            None => Ok(Contents { witness: witness_in(&self.path)?, ..Contents::default() }),
        }
    }

    /// The refusal to mix what `held` describes with what is `wanted`.
    pub fn holds_another(&self, held: &str, wanted: &str) -> Error {
        Error::Input(format!(
            "{} holds another problem ({held}), not this one ({wanted}); give another ‹out›, or ‹force› to overwrite it",
            self.path.display()
        ))
    }

    /// The ledger to go on with: the records of `held` under `header`, which must claim the same.
    pub fn resumed(&self, held: Option<Ledger>, mut header: Header) -> Result<Ledger> {
        let Some(held) = held else { return Ok(Ledger::new(header)) };
        if !held.header.claims_the_same(&header) {
            return Err(self.holds_another(&held.header.describe(), &header.describe()));
        }
        header.witness |= held.header.witness;
        Ok(Ledger { header, records: held.records })
    }

    /// Refuses a witness here that is not of this size.
    pub fn require_size(&self, witness: Option<&Certificate>, (people, boat): (usize, usize)) -> Result<()> {
        match witness.map(Certificate::river) {
            Some(river) if (river.people(), river.boat()) != (people, boat) || !river.boat.is_plain() => {
                let held = format!("a certificate for {} people, boat {}", river.people(), river.boat());
                Err(self.holds_another(&held, &format!("{people} people, boat {boat}, no rules on the boat")))
            }
            _ => Ok(()),
        }
    }

    /// Makes `contents` the folder's evidence, and leaves other files alone. Every file is on the disk
    /// before the first is moved in. The ledger is the last to come, and what it replaces goes after it.
    pub fn install(&self, contents: &Contents) -> Result<()> {
        self.lock.as_ref().expect("only a folder that was taken is written").require_held()?;
        let scratch = Scratch::inside(&self.path)?;
        let mut staged = Vec::new();
        let mut stage = |destination: PathBuf, write: &dyn Fn(&Path) -> std::io::Result<()>| {
            let copy = scratch.path().join(staged.len().to_string());
            write(&copy).and_then(|()| File::open(&copy)?.sync_all()).map_err(Error::io(&destination))?;
            staged.push((copy, destination));
            Ok::<_, Error>(())
        };
        let mut outdated = self.evidence_files();
        outdated.extend(Checkpoints::outdated(&self.path, contents.ledger.as_ref())?);
        if let Some(ledger) = &contents.ledger {
            for (&unit, source) in &contents.proofs {
                let destination = ledger.header.proof_path(&self.path, unit);
                outdated.remove(&destination);
                if *source != destination {
                    stage(destination, &|copy| fs::copy(source, copy).map(drop))?;
                }
            }
        }
        for (name, text) in [
            (CERTIFICATE_FILE, contents.witness.as_ref().map(Certificate::to_json)),
            (OPTIMAL_FILE, contents.ledger.as_ref().and_then(Ledger::optimal_list)),
            (LEDGER_FILE, contents.ledger.as_ref().map(Ledger::text)),
        ] {
            let (destination, Some(text)) = (self.path.join(name), text) else { continue };
            outdated.remove(&destination);
            if !fs::read(&destination).is_ok_and(|old| old == text.as_bytes()) {
                stage(destination, &|copy| fs::write(copy, &text))?;
            }
        }
        leftovers::unbroken(|| {
            staged.iter().try_for_each(|(copy, path)| fs::rename(copy, path).map_err(Error::io(path)))?;
            draft::sync_names(&self.path);
            // In this order an outdated ledger goes before the certificate and the cubes that it names.
            outdated.iter().rev().try_for_each(|path| fs::remove_file(path).map_err(Error::io(path)))
        })
    }

    /// The files that are evidence now. A proof that no ledger names may be the user's own.
    fn evidence_files(&self) -> BTreeSet<PathBuf> {
        let named = [LEDGER_FILE, OPTIMAL_FILE, CERTIFICATE_FILE].map(|name| self.path.join(name));
        let proofs = Ledger::read(&self.path).map_or(Vec::new(), |ledger| {
            ledger.kept_units().map(|unit| ledger.header.proof_path(&self.path, unit)).collect()
        });
        let of_a_design = [design::DESIGN_FILE, design::PROOF_FILE].map(|name| self.path.join(name));
        let of_a_design = design::is_in(&self.path).then_some(of_a_design).into_iter().flatten();
        named.into_iter().chain(proofs).chain(of_a_design).filter(|path| path.exists()).collect()
    }

    /// Puts a folder with `contents` in the place of a file, once the folder is whole.
    pub fn replace_file(file: &Path, contents: &Contents) -> Result<()> {
        let file = draft::followed(file)?;
        let scratch = Scratch::inside(draft::parent(&file))?;
        let built = scratch.path().join("folder");
        Self::take(&built)?.install(contents)?;
        leftovers::unbroken(|| fs::remove_file(&file).and_then(|()| fs::rename(&built, &file)))
            .map_err(Error::io(&file))
    }

    /// Removes the evidence, and the folder too if nothing else is there.
    pub fn discard(mut self) -> Result<()> {
        self.made.0 = vec![self.path.clone()];
        self.install(&Contents::default())
    }
}
