//! Writing a design's folder. Nothing in it changes until the whole result is on the disk beside it.

use std::fs;
use std::path::{Path, PathBuf};

use super::Designed;
use crate::base::draft::{Batch, Scratch};
use crate::base::error::refuse;
use crate::base::{files, key_lines, versioned};
use crate::evidence::ledger::{CERTIFICATE_FILE, Ledger};
use crate::evidence::verify::design::{DESIGN_FILE, FORMAT, PROOF_FILE, Stored};
use crate::jobs::checked_solve::Destination;
use crate::jobs::folder::Folder;
use crate::{Error, Result};

/// A folder that is locked for one design's evidence.
pub struct DesignFolder {
    /// Where the proof waits. It is first, so that it goes before an empty folder is removed.
    _scratch: Scratch,
    draft: PathBuf,
    folder: Folder,
    keep_proof: bool,
    held_evidence: bool,
}

impl DesignFolder {
    const FILES: [&str; 3] = [PROOF_FILE, CERTIFICATE_FILE, DESIGN_FILE];

    /// Refuses a folder that holds evidence, unless `overwrite` is true and that is a design's.
    /// Without `keep_proof`, the folder only records that the proof was checked.
    pub fn take(path: &Path, overwrite: bool, keep_proof: bool) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            refuse!("{} is a file, and a proof is a folder; give another ‹proof›", path.display());
        }
        let folder = Folder::take(path)?;
        if Ledger::exists_in(path) {
            refuse!("{} holds a proof that is not a design's; give another ‹proof›", path.display());
        }
        let held_evidence = folder.holds_evidence()? || path.join(DESIGN_FILE).exists();
        if held_evidence && !overwrite {
            refuse!("{} holds evidence; give ‹force› to overwrite it, or another ‹proof›", path.display());
        }
        Self::FILES.iter().try_for_each(|name| files::check_writable(&path.join(name), true))?;
        let scratch = Scratch::inside(path)?;
        Ok(Self {
            draft: scratch.path().join(PROOF_FILE),
            _scratch: scratch,
            folder,
            keep_proof,
            held_evidence,
        })
    }

    /// Whether `path` is one of the files that it will write.
    pub fn would_write(&self, path: &Path) -> bool {
        let real = |folder: &Path| folder.canonicalize().ok();
        Self::FILES.iter().any(|name| path.ends_with(name))
            && real(crate::base::draft::parent(path)) == real(&self.folder.path)
    }

    pub(super) fn destination(&self) -> Destination<'_> {
        Destination { path: &self.draft, keep: self.keep_proof }
    }

    /// Stores the result of the run that was given this folder, and says whether it did. A result with no
    /// proof replaces no evidence.
    pub fn store(self, designed: Designed) -> Result<bool> {
        let Designed { design, refuted, seed, .. } = designed;
        let is_open = refuted.is_none() && design.standing() != super::Standing::FewestRules;
        if is_open && (self.held_evidence || design.witness.is_none()) {
            return Ok(false);
        }
        let has_proof = refuted.is_some() && self.keep_proof;
        let (mut batch, witness) = (Batch::for_folder(&self.folder.path)?, design.witness.is_some());
        if has_proof {
            fs::rename(&self.draft, batch.file(PROOF_FILE)).map_err(Error::io(&self.folder.path))?;
        }
        design
            .witness
            .iter()
            .try_for_each(|witness| witness.certificate().write(&batch.file(CERTIFICATE_FILE)))?;
        let (format, version) = (FORMAT.into(), versioned::VERSION.into());
        let stored =
            Stored { format, version, space: design.space, target: design.target, seed, witness, refuted };
        files::write_text(&batch.file(DESIGN_FILE), &key_lines::to_string(&stored))?;
        batch.publish()?;
        for (name, is_current) in [(PROOF_FILE, has_proof), (CERTIFICATE_FILE, witness)] {
            let path = self.folder.path.join(name);
            if !is_current && path.exists() {
                fs::remove_file(&path).map_err(Error::io(&path))?;
            }
        }
        Ok(true)
    }
}
