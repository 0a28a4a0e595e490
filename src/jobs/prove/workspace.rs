//! The folder that a proof is being made in, with the best witness so far.
//!
//! Invariant: nothing is written before [`Workspace::begin`] or [`Workspace::close`], and by then the
//! folder is known to be for this problem. The only ledger that is ever dropped is an unfinished one that
//! can never finish, because the witness beats its claim, or one in a partial folder of our own.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use super::{End, Outcome, Settings};
use crate::base::error::refuse;
use crate::engines::sat::Unanswered;
use crate::evidence::Certificate;
use crate::evidence::ledger::{CERTIFICATE_FILE, Claim, Header, Ledger};
use crate::evidence::verify::assessment::require_to_agree;
use crate::evidence::verify::folder::{ProofFolder, witness_in};
use crate::jobs::folder::{Checkpoints, Contents, Folder};
use crate::jobs::search;
use crate::{Control, Error, Result};

pub(super) struct Workspace<'a> {
    pub settings: &'a Settings,
    pub folder: &'a Folder,
    /// The ledger that is on the disk, unless it is to be dropped.
    pub ledger: Option<Ledger>,
    pub witness: Certificate,
    /// The nodes or conflicts of this run.
    pub work: u64,
    /// Whether an earlier run has left its witness here. This run must then get further, whatever its time.
    pub is_resumed: bool,
    /// The certificate's file as this run last saw it.
    certificate_file: Option<Vec<u8>>,
    /// Where this run has moved certificates that something else wrote here meanwhile.
    set_aside: Vec<PathBuf>,
    /// Whether an unfinished ledger of another problem may be dropped.
    is_partial: bool,
}

impl<'a> Workspace<'a> {
    /// Reads the folder, and takes the best of its witness, `start` and a search.
    pub fn open(
        settings: &'a Settings,
        folder: &'a Folder,
        is_partial: bool,
        start: Certificate,
        control: &Control,
    ) -> Result<Self> {
        let size = (settings.people, settings.boat);
        let certificate_file = fs::read(folder.path.join(CERTIFICATE_FILE)).ok();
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
            let wanted = format!("{} people, boat {}, all instances", settings.people, settings.boat);
            return Err(folder.holds_another(&header.describe(), &wanted));
        }
        folder.require_size(stored.as_ref(), size)?;

        let is_resumed = stored.is_some();
        let has_had_its_search = is_resumed && ledger.as_ref().is_some_and(|ledger| !ledger.is_finished());
        // The search cannot be resumed, so it must not take the whole time of a second run too.
        let time = control.time_left().map(|left| if is_resumed { left / 2 } else { left });
        let search = || search_for_witness(settings, &control.with_time_left(time));
        let found = (settings.search && !has_had_its_search).then(search).transpose()?;
        // Of equals the last is taken, so a stored witness stays.
        let witness =
            [Some(start.clone()), found, stored].into_iter().flatten().max_by_key(Certificate::trips);
        let mut workspace = Self {
            settings,
            folder,
            ledger,
            witness: start,
            work: 0,
            is_resumed,
            certificate_file,
            set_aside: Vec::new(),
            is_partial,
        };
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
        self.settings.target.is_some_and(|target| self.witness.trips() >= Some(target))
    }

    /// The control for the steps around the units. A resumed run must get past them, whatever its time.
    pub fn setting_up(&self, control: &Control) -> Control {
        if self.is_resumed { control.with_time_left(None) } else { control.clone() }
    }

    /// Takes a ledger with `header`, which goes on from the one here. It writes nothing.
    pub fn adopt(&mut self, header: Header) -> Result<()> {
        self.ledger
            .take_if(|held| self.is_partial && !held.is_finished() && !held.header.claims_the_same(&header));
        self.ledger = Some(self.folder.resumed(self.ledger.clone(), header)?);
        Ok(())
    }

    /// Adopts `header`, and writes the ledger and the witness.
    pub fn begin(&mut self, header: Header) -> Result<()> {
        self.adopt(header)?;
        self.save()
    }

    /// Those of the ledger's claim, once there is one.
    pub fn checkpoints(&self) -> Option<Checkpoints> {
        self.ledger.as_ref().map(|ledger| Checkpoints::new(&self.folder.path, &ledger.header))
    }

    /// The pending units that have a checkpoint.
    pub fn begun_units(&self) -> Result<BTreeSet<usize>> {
        let Some((checkpoints, ledger)) = self.checkpoints().zip(self.ledger.as_ref()) else {
            return Ok(BTreeSet::new());
        };
        let all = checkpoints.units()?;
        Ok(self.pending(ledger.header.units).into_iter().filter(|unit| all.contains(unit)).collect())
    }

    /// The folder as it stands, once it has begun.
    pub fn proof(&self) -> Option<ProofFolder> {
        let (path, witness) = (self.folder.path.clone(), Some(self.witness.clone()));
        Some(ProofFolder { path, ledger: self.ledger.clone()?, witness })
    }

    /// A certificate that something else has written here during the run is kept under another name.
    pub fn save(&mut self) -> Result<()> {
        let path = self.folder.path.join(CERTIFICATE_FILE);
        if let Some(found) =
            fs::read(&path).ok().filter(|found| Some(found) != self.certificate_file.as_ref())
        {
            let mut names =
                (2..).map(|number: u64| self.folder.path.join(format!("certificate-{number}.json")));
            let aside = names.find(|name| !name.exists()).expect("some name is free");
            fs::write(&aside, found).map_err(Error::io(&aside))?;
            self.set_aside.push(aside);
        }
        let alone = || Contents { witness: Some(self.witness.clone()), ..Contents::default() };
        self.folder.install(&self.proof().map_or_else(alone, Contents::from))?;
        self.certificate_file = Some(self.witness.to_json().into());
        Ok(())
    }

    pub fn close(mut self, end: End, unanswered: Option<Unanswered>) -> Result<Outcome> {
        // What an earlier run left unfinished in a partial folder is no part of this answer.
        self.ledger.take_if(|_| self.is_partial && matches!(end, End::TargetReached));
        self.save()?;
        Ok(Outcome {
            partly_done: self.begun_units()?.len(),
            out: self.settings.out.clone(),
            set_aside: self.set_aside,
            witness: self.witness,
            end,
            folder: self.folder.path.clone(),
            work: self.work,
            unanswered,
        })
    }
}

/// A search of fixed work, so that every shard finds the same.
fn search_for_witness(settings: &Settings, control: &Control) -> Result<Certificate> {
    // Enough for the beam to find the maximum at every size that can be proved.
    let work = Some(if settings.people < 8 || settings.boat > 2 { 300_000 } else { 40_000_000 });
    let Settings { people, boat, seed, target, instructions, .. } = *settings;
    let options = search::Options { seed, target, work, instructions, ..search::Options::new(people, boat) };
    Ok(search::run(&options, control)?.certificate)
}
