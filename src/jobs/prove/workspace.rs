//! The folder that a proof is being made in, with the best witness so far.
//!
//! Invariant: nothing is written before [`Workspace::begin`] or [`Workspace::close`], and by then the
//! folder is known to be for this problem. The only ledger that is ever dropped is an unfinished one that
//! can never finish, because the witness beats its claim, or one in a partial folder of our own.

use super::{End, Job, Outcome};
use crate::base::error::refuse;
use crate::engines::sat::Unanswered;
use crate::evidence::Certificate;
use crate::evidence::ledger::{Claim, Header, Ledger};
use crate::evidence::verify::assessment::require_to_agree;
use crate::evidence::verify::folder::{ProofFolder, witness_in};
use crate::jobs::folder::{Contents, Folder};
use crate::jobs::search;
use crate::{Control, Result};

pub(super) struct Workspace<'a> {
    pub job: &'a Job,
    pub folder: &'a Folder,
    /// The ledger that is on the disk, unless it is to be dropped.
    pub ledger: Option<Ledger>,
    pub witness: Certificate,
    /// The nodes or conflicts of this run.
    pub work: u64,
    /// Whether an unfinished ledger of another problem may be dropped.
    is_partial: bool,
}

impl<'a> Workspace<'a> {
    /// Reads the folder, and takes the best of its witness, `start` and a search.
    pub fn open(
        job: &'a Job,
        folder: &'a Folder,
        is_partial: bool,
        start: Certificate,
        control: &Control,
    ) -> Result<Self> {
        let size = (job.people, job.boat);
        let (mut ledger, mut stored) = match folder.proof()? {
            Some(proof) => {
                proof.ledger.kept_units().try_for_each(|unit| proof.require_recorded_file(unit))?;
                (Some(proof.ledger), proof.witness)
            }
            None if folder.holds_proof_files()? && !is_partial => refuse!(
                "{} holds parts of a proof, but no ledger; give another ‹out›, or ‹force› to overwrite them",
                folder.path.display()
            ),
            None => (None, witness_in(&folder.path)?),
        };
        if is_partial && !ledger.as_ref().is_some_and(Ledger::is_finished) {
            ledger.take_if(|ledger| ledger.header.size() != size);
            stored.take_if(|stored| folder.require_size(Some(stored), size).is_err());
        }
        if let Some(header) = ledger.as_ref().map(|ledger| &ledger.header)
            && (header.size() != size
                || matches!(&header.claim, Claim::Sat { question, .. } if question.is_restricted()))
        {
            let wanted = format!("{} people, boat {}, all instances", job.people, job.boat);
            return Err(folder.holds_another(&header.describe(), &wanted));
        }
        folder.require_size(stored.as_ref(), size)?;

        // A run that resumes has had its search.
        let resumes = stored.is_some() && ledger.as_ref().is_some_and(|ledger| !ledger.is_finished());
        let found = (job.search && !resumes).then(|| search_for_witness(job, control)).transpose()?;
        // Of equals the last is taken, so a stored witness stays.
        let witness =
            [Some(start.clone()), found, stored].into_iter().flatten().max_by_key(Certificate::trips);
        let mut workspace = Self { job, folder, ledger, witness: start, work: 0, is_partial };
        workspace.raise(witness.expect("there is a start"))?;
        Ok(workspace)
    }

    /// Takes a witness that is no worse than the last.
    pub fn raise(&mut self, witness: Certificate) -> Result<()> {
        if let Some(ledger) = &self.ledger {
            require_to_agree(ledger, Some(&witness)).map_err(|error| error.at(self.folder.path.display()))?;
        }
        self.ledger.take_if(|ledger| {
            matches!(&ledger.header.claim, Claim::Sat { question, .. } if witness.trips() >= Some(question.trips))
        });
        self.witness = witness;
        Ok(())
    }

    pub fn meets_target(&self) -> bool {
        self.job.target.is_some_and(|target| self.witness.trips() >= Some(target))
    }

    /// Writes the witness and a ledger with `header`, which goes on from the one here.
    pub fn begin(&mut self, header: Header) -> Result<()> {
        self.ledger
            .take_if(|held| self.is_partial && !held.is_finished() && !held.header.claims_the_same(&header));
        self.ledger = Some(self.folder.resumed(self.ledger.clone(), header)?);
        self.save()
    }

    /// The folder as it stands, once it has begun.
    pub fn proof(&self) -> Option<ProofFolder> {
        let (path, witness) = (self.folder.path.clone(), Some(self.witness.clone()));
        Some(ProofFolder { path, ledger: self.ledger.clone()?, witness })
    }

    pub fn save(&self) -> Result<()> {
        let alone = || Contents { witness: Some(self.witness.clone()), ..Contents::default() };
        self.folder.install(&self.proof().map_or_else(alone, Contents::from))
    }

    pub fn close(mut self, end: End, unanswered: Option<Unanswered>) -> Result<Outcome> {
        // What an earlier run left unfinished in a partial folder is no part of this answer.
        self.ledger.take_if(|_| self.is_partial && matches!(end, End::TargetReached));
        self.save()?;
        Ok(Outcome {
            witness: self.witness,
            end,
            folder: self.folder.path.clone(),
            work: self.work,
            unanswered,
        })
    }
}

/// A search of fixed work, so that every shard finds the same.
fn search_for_witness(job: &Job, control: &Control) -> Result<Certificate> {
    // Enough for the beam to find the maximum at every size that can be proved.
    let work = Some(if job.people < 8 || job.boat > 2 { 300_000 } else { 40_000_000 });
    let Job { people, boat, seed, target, instructions, .. } = *job;
    let options = search::Options { seed, target, work, instructions, ..search::Options::new(people, boat) };
    Ok(search::run(&options, control)?.certificate)
}
