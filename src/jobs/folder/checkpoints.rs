//! Checkpoints: what has been done of the units that are not finished.
//!
//! A checkpoint is no evidence. The checker never reads one, and without it a unit just starts afresh. Its
//! name holds the hash of its claim, so it is never taken for that of another problem.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::error::reject;
use crate::base::{digest, files, versioned};
use crate::evidence::ledger::{Header, Ledger};
use crate::{Error, Result};

const FORMAT: &str = "tripbound-checkpoint/1";

/// The checkpoints of one claim in one folder.
pub(crate) struct Checkpoints {
    folder: PathBuf,
    claim: String,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: String,
    state: T,
    check: String,
}

fn short_hash(value: &impl Serialize) -> String {
    digest::of_text(&versioned::one_line(value))[..8].into()
}

/// The claim and the unit in the name of a checkpoint or of one of its proofs.
fn named_by(path: &Path) -> Option<(&str, usize)> {
    let name = path.file_name()?.to_str()?.strip_prefix("checkpoint-")?;
    let mut parts = name.strip_suffix(".json").or(name.strip_suffix(".lrat.gz"))?.split('-');
    let claim = parts.next().filter(|claim| claim.len() == 8 && hex::decode(claim).is_ok())?;
    Some((claim, parts.next()?.parse().ok()?))
}

impl Checkpoints {
    pub fn new(folder: &Path, header: &Header) -> Self {
        Self { folder: folder.into(), claim: short_hash(&header.claim) }
    }

    /// The files in `folder` that belong to no unfinished unit of `ledger`.
    pub(super) fn outdated(folder: &Path, ledger: Option<&Ledger>) -> Result<Vec<PathBuf>> {
        let is_outdated = |(claim, unit): (&str, usize)| {
            ledger.is_none_or(|ledger| {
                claim != short_hash(&ledger.header.claim) || ledger.records.contains_key(&unit)
            })
        };
        Ok(files::list(folder)?.into_iter().filter(|path| named_by(path).is_some_and(is_outdated)).collect())
    }

    fn path(&self, unit: usize) -> PathBuf {
        self.folder.join(format!("checkpoint-{}-{unit}.json", self.claim))
    }

    /// Where the checkpoint of `unit` keeps its proof with this number. They are numbered from 0 with no gap.
    pub fn proof_path(&self, unit: usize, number: usize) -> PathBuf {
        self.folder.join(format!("checkpoint-{}-{unit}-{number}.lrat.gz", self.claim))
    }

    /// The units that have one.
    pub fn units(&self) -> Result<BTreeSet<usize>> {
        let entries = if self.folder.is_dir() { files::list(&self.folder)? } else { Vec::new() };
        let unit_of =
            |path: &PathBuf| named_by(path).map(|(_, unit)| unit).filter(|&unit| *path == self.path(unit));
        Ok(entries.iter().filter_map(unit_of).collect())
    }

    pub fn read<T: Serialize + DeserializeOwned>(&self, unit: usize) -> Result<Option<T>> {
        let path = self.path(unit);
        let read = || {
            let text = files::read_text(&path).map_err(Error::into_rejection)?;
            let Stored { state, check, .. } = versioned::parse(&text, &[FORMAT])?;
            if check != self.checksum(unit, &state) {
                reject!("the checkpoint fails its checksum");
            }
            Ok(Some(state))
        };
        match read() {
            Err(Error::Io { source, .. }) if source.kind() == std::io::ErrorKind::NotFound => Ok(None),
            Err(Error::Rejected(cause)) => {
                reject!("{}: {cause}; delete it, and unit {unit} starts afresh", path.display())
            }
            read => read.map_err(|error| error.at(path.display())),
        }
    }

    pub fn write(&self, unit: usize, state: &impl Serialize) -> Result<()> {
        let stored = Stored { format: FORMAT.into(), state, check: self.checksum(unit, state) };
        files::write_text(&self.path(unit), &(versioned::one_line(&stored) + "\n"))
    }

    fn checksum(&self, unit: usize, state: &impl Serialize) -> String {
        short_hash(&(&self.claim, unit, state))
    }

    /// What cannot be removed now is outdated, and goes when the folder is next written.
    pub fn remove(&self, unit: usize) {
        let proofs = (0..).map(|number| self.proof_path(unit, number));
        let _ = [self.path(unit)].into_iter().chain(proofs).try_for_each(fs::remove_file);
    }
}
