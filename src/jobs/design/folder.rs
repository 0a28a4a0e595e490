//! Writing a design's folder. Nothing in it changes until the whole result is on the disk beside it.

use std::fs;
use std::path::{Path, PathBuf};

use super::Designed;
use crate::base::draft::{Batch, Scratch};
use crate::base::error::refuse;
use crate::base::files::{self, Written};
use crate::base::{key_lines, versioned};
use crate::evidence::design::{Design, Standing};
use crate::evidence::ledger::{CERTIFICATE_FILE, Ledger};
use crate::evidence::verify::design::{DESIGN_FILE, PROOF_FILE, Refuted, Stored};
use crate::jobs::checked_solve::Destination;
use crate::jobs::folder::Folder;
use crate::{Error, Result};

/// A folder that is locked for one design's evidence.
#[doc(hidden)]
pub struct DesignFolder {
    /// Where the proof waits. It is first, so that it goes before an empty folder is removed.
    _scratch: Scratch,
    draft: PathBuf,
    folder: Folder,
    /// The option that named it, for messages.
    option: &'static str,
    keep_proof: bool,
    held_evidence: bool,
    overwrite: bool,
}

impl DesignFolder {
    const FILES: [&str; 3] = [PROOF_FILE, CERTIFICATE_FILE, DESIGN_FILE];

    /// Refuses a folder that holds another kind of proof. Without `keep_proof`, it will only record that the proof
    /// was checked.
    pub(crate) fn lock(path: &Path, option: &'static str, keep_proof: bool) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            refuse!("{} is a file, and a proof is a folder; give another {option}", path.display());
        }
        let folder = Folder::take(path)?;
        if Ledger::exists_in(path) {
            refuse!("{} holds a proof that is not a design's; give another {option}", path.display());
        }
        let held_evidence = folder.holds_evidence()? || path.join(DESIGN_FILE).exists();
        Self::FILES.iter().try_for_each(|name| files::check_writable(&path.join(name), true))?;
        let scratch = Scratch::inside(path)?;
        let draft = scratch.path().join(PROOF_FILE);
        Ok(Self { _scratch: scratch, draft, folder, option, keep_proof, held_evidence, overwrite: false })
    }

    /// Refuses a folder that holds evidence, unless `overwrite` is true.
    pub(crate) fn replacing(self, overwrite: bool) -> Result<Self> {
        if self.held_evidence && !overwrite {
            let (path, option) = (self.path().display(), self.option);
            refuse!("{path} holds evidence; give ‹force› to overwrite it, or another {option}");
        }
        Ok(Self { overwrite, ..self })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.folder.path
    }

    /// Whether `path` is one of the files that it will write.
    pub fn would_write(&self, path: &Path) -> bool {
        let real = |folder: &Path| folder.canonicalize().ok();
        Self::FILES.iter().any(|name| path.ends_with(name))
            && real(crate::base::draft::parent(path)) == real(&self.folder.path)
    }

    pub(crate) fn destination(&self) -> Destination<'_> {
        Destination { path: &self.draft, keep: self.keep_proof }
    }

    /// A result replaces evidence only if it is closed by a checked proof, or by a puzzle that needs no rule.
    /// A solver's word closes nothing here.
    pub(crate) fn would_store(&self, designed: &Designed) -> bool {
        let design = &designed.design;
        let needs_no_proof = design.bound.is_none() && design.standing() == Standing::FewestRules;
        designed.refuted.is_some() || needs_no_proof || design.witness.is_some() && !self.held_evidence
    }

    /// Stores `design`, with the proof that waits at [`DesignFolder::destination`] if it is `refuted`.
    pub(crate) fn write(self, design: &Design, refuted: Option<Refuted>, seed: u64) -> Result<Written> {
        let (folder, has_proof) = (self.path(), refuted.is_some() && self.keep_proof);
        let mut batch = Batch::for_folder(folder)?;
        if has_proof {
            fs::rename(&self.draft, batch.file(PROOF_FILE)).map_err(Error::io(folder))?;
        }
        if let Some(witness) = &design.witness {
            witness.certificate().write(&batch.file(CERTIFICATE_FILE))?;
        }
        let stored = Stored {
            format: Stored::format_of(&design.space).into(),
            version: versioned::VERSION.into(),
            space: design.space.clone(),
            target: design.target,
            seed,
            witness: design.witness.is_some(),
            refuted,
        };
        files::write_text(&batch.file(DESIGN_FILE), &key_lines::to_string(&stored))?;
        if !self.overwrite {
            return Ok(Written::new(folder, batch.publish_sparing()?));
        }
        batch.publish()?;
        for (name, is_current) in [(PROOF_FILE, has_proof), (CERTIFICATE_FILE, stored.witness)] {
            let path = folder.join(name);
            if !is_current && path.exists() {
                fs::remove_file(&path).map_err(Error::io(&path))?;
            }
        }
        Ok(Written::new(folder, None))
    }
}
