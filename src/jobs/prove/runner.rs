//! Running units on all cores, and recording each as it finishes.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::End;
use super::workspace::Workspace;
use crate::base::error::unless_stopped;
use crate::base::random;
use crate::evidence::Certificate;
use crate::evidence::ledger::{Ledger, ProofFile, Record};
use crate::evidence::lrat::Refutation;
use crate::evidence::problem::Problem;
use crate::evidence::verify::Assessment;
use crate::evidence::verify::assessment::Firsthand;
use crate::formulas::river::Findings;
use crate::{Control, Progress, Result};

/// One unit that is to be run.
pub(super) struct Task<'a> {
    pub unit: usize,
    /// It is the first of a resumed run, so it must get further even if the time has run out.
    pub must_advance: bool,
    pub control: &'a Control,
    /// The nodes or conflicts of the whole run.
    work: &'a AtomicU64,
}

impl Task<'_> {
    pub fn count_work(&self, work: u64) {
        self.control.report(Progress::Work(self.work.fetch_add(work, Ordering::Relaxed) + work));
    }

    pub fn work_of_the_run(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }
}

/// How one unit ended.
pub(super) enum UnitEnd {
    Refuted {
        refutation: Refutation,
        proof: ProofFile,
        conflicts: u64,
    },
    /// By a solver that gives no proofs. That is not recorded.
    SaidRefuted,
    /// This run searched the whole of it.
    Searched(Findings),
    /// This run searched the rest of it, and has only a checkpoint's word for the beginning.
    Resumed(Findings),
    /// It holds this instance, which makes the other units pointless.
    Decisive(Box<Certificate>),
    Unfinished,
}

/// What the units of one run came to.
#[derive(Default)]
pub(super) struct Tally {
    pub firsthand: Firsthand,
    pub said_refuted: usize,
    pub decisive: Option<Certificate>,
    done: usize,
}

impl Tally {
    /// Returns the unit's record, if it has one.
    fn add(&mut self, unit: usize, end: UnitEnd) -> Option<Record> {
        self.done += usize::from(!matches!(end, UnitEnd::Unfinished));
        match end {
            UnitEnd::Refuted { refutation, proof, conflicts } => {
                self.firsthand.refutations.insert(unit, refutation);
                return Some(Record::of_proof(unit, conflicts, proof));
            }
            UnitEnd::Searched(findings) => {
                let record = Record::of_search(unit, &findings);
                self.firsthand.findings.insert(unit, findings);
                return Some(record);
            }
            UnitEnd::Resumed(findings) => return Some(Record::of_search(unit, &findings)),
            UnitEnd::SaidRefuted => self.said_refuted += 1,
            UnitEnd::Decisive(witness) => self.decisive = Some(*witness),
            UnitEnd::Unfinished => {}
        }
        None
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no unit panics")
}

impl Workspace<'_> {
    fn share(&self, units: usize) -> impl Iterator<Item = usize> {
        (0..units).filter(|&unit| self.settings.shard.is_none_or(|shard| shard.holds(unit)))
    }

    /// Those of this shard's `units` that the ledger lacks.
    pub fn pending(&self, units: usize) -> Vec<usize> {
        let is_recorded =
            |unit| self.ledger.as_ref().is_some_and(|ledger| ledger.records.contains_key(&unit));
        self.share(units).filter(|&unit| !is_recorded(unit)).collect()
    }

    /// Runs the pending ones of `units`. A decisive unit or an error stops the others.
    pub fn run_units(
        &mut self,
        units: usize,
        control: &Control,
        run: impl Fn(&Task) -> Result<UnitEnd> + Sync,
    ) -> Result<Tally> {
        let (mut pending, checkpoints, begun) =
            (self.pending(units), self.checkpoints(), self.begun_units()?);
        // In a random order the units done so far are a fair sample, so the time left can be told.
        pending.shuffle(&mut random::stream(0, 0));
        pending.sort_by_key(|unit| !begun.contains(unit));
        let total = self.share(units).count();
        let tally = Tally { done: total - pending.len(), ..Tally::default() };
        control.report(Progress::Units { done: tally.done, total });

        let (control, work) = (&control.branch(), &AtomicU64::new(self.work));
        let (folder, most_work, is_resumed) = (&self.folder.path, self.settings.work, self.is_resumed);
        let task = |(place, unit)| Task { unit, must_advance: is_resumed && place == 0, control, work };
        let may_start = |task: &Task| {
            let has_time = !control.stopped() || task.must_advance && !control.is_interrupted();
            has_time && most_work.is_none_or(|most| task.work_of_the_run() < most)
        };
        let shared: Mutex<(Tally, Option<&mut Ledger>)> = Mutex::new((tally, self.ledger.as_mut()));
        let run_and_record = |task: Task| {
            let end = run(&task)?;
            let (tally, ledger) = &mut *lock(&shared);
            if let Some((record, ledger)) = tally.add(task.unit, end).zip(ledger.as_mut()) {
                ledger.append(folder, record)?;
                checkpoints.iter().for_each(|checkpoints| checkpoints.remove(task.unit));
            }
            if tally.decisive.is_some() {
                control.interrupt();
            }
            control.report(Progress::Units { done: tally.done, total });
            Ok(())
        };
        let run_or_stop_all = |task| run_and_record(task).inspect_err(|_| control.interrupt());
        let tasks = pending.into_iter().enumerate().map(task).take_while(may_start);
        control.in_pool(|| tasks.par_bridge().try_for_each(run_or_stop_all))?;
        let (tally, _) = shared.into_inner().expect("no unit panics");
        self.work = work.load(Ordering::Relaxed);
        Ok(tally)
    }

    /// What the folder now shows. The proofs of earlier runs are checked once the last unit is in.
    pub fn conclude(&self, problem: &Problem, mut firsthand: Firsthand, control: &Control) -> Result<End> {
        let proof = self.proof().expect("the proof has begun");
        let assessed = match self.settings.shard {
            _ if proof.ledger.is_finished() => unless_stopped(proof.assess(problem, &mut firsthand, control)),
            Some(shard) if self.pending(proof.ledger.header.units).is_empty() => {
                return Ok(End::ShardFinished(shard));
            }
            _ => Ok(None),
        };
        let assessment = match assessed.map_err(|error| error.at(proof.path.display()))? {
            Some(assessment) => assessment,
            None => Assessment::undecided(&proof.ledger, proof.witness)?,
        };
        Ok(End::Ran(Box::new(assessment)))
    }
}
