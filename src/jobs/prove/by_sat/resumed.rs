//! Refuting one part in a resumed run, a case at a time, with a checkpoint before each.
//!
//! The proofs of the cases are joined into one proof of the part, which is checked like any other. So
//! nothing in a checkpoint is trusted, and a finished folder shows no trace of the cases.

use std::time::Duration;

use super::cases::Cases;
use super::{Prover, lemma, prefix_of};
use crate::base::draft;
use crate::base::error::reject;
use crate::base::scratch::Scratch;
use crate::formulas::Cnf;
use crate::formulas::river::Parts;
use crate::jobs::checked_solve::{CheckedSolve, Destination, Verdict};
use crate::jobs::folder::Checkpoints;
use crate::jobs::prove::runner::{Task, UnitEnd};
use crate::{Control, Error, Result};

/// A case has this many conflicts before it is split. With fewer, loading its formula takes most of its time.
const LEAST_CONFLICTS: u64 = 1000;

/// A case is split once this many runs have been lost in it. The first may have had little time left.
const MOST_RUNS_LOST: u32 = 2;

pub(super) struct ResumedPart<'a> {
    pub prover: &'a Prover<'a>,
    pub parts: &'a Parts,
    pub task: &'a Task<'a>,
    pub checkpoints: &'a Checkpoints,
    pub destination: Destination<'a>,
    /// A case that takes longer than this is split.
    pub time_a_case: Option<Duration>,
    /// Whether this run has yet to refute the case that it owes.
    pub must_advance: bool,
}

/// The limits of one attempt at a case.
struct Budget {
    control: Control,
    conflicts: Option<u64>,
}

impl ResumedPart<'_> {
    pub fn refute(mut self) -> Result<UnitEnd> {
        let Task { unit, control, .. } = *self.task;
        let (part, mut cases) = (self.parts.cnf(unit), self.read()?);
        while !cases.pending.is_empty() {
            if cases.next().runs_lost >= MOST_RUNS_LOST {
                cases.split_next(self.parts, control);
            }
            let Some(budget) = self.budget() else { return self.pause(&cases) };
            cases.next().runs_lost += 1;
            self.checkpoints.write(unit, &cases)?;
            if let Some(end) = self.attempt(&part, &mut cases, &budget)? {
                return Ok(end);
            }
        }
        self.checkpoints.write(unit, &cases)?;
        self.join(&part, &cases)
    }

    /// A checkpoint that has lost one of its proofs is of no use.
    fn read(&self) -> Result<Cases> {
        let unit = self.task.unit;
        let is_whole = |cases: &Cases| {
            (0..cases.lemmas.len()).all(|number| self.checkpoints.proof_path(unit, number).is_file())
        };
        let cases = self.checkpoints.read(unit)?.filter(is_whole);
        Ok(cases.unwrap_or_else(|| Cases::of_whole_part(prefix_of(self.parts, unit).map(<[_]>::to_vec))))
    }

    /// `None` once the run is over.
    fn budget(&self) -> Option<Budget> {
        let (control, most_work) = (self.task.control, self.prover.settings.work);
        if !control.stopped() && most_work.is_none_or(|most| self.task.work_of_the_run() < most) {
            let control = match self.time_a_case {
                Some(time) => control.clone().with_time(time),
                None => control.clone(),
            };
            return Some(Budget { control, conflicts: most_work.map(|most| most.max(LEAST_CONFLICTS)) });
        }
        // Past the limit, conflicts take the place of the clock.
        let goes_on = self.must_advance && self.prover.counts_conflicts() && !control.is_interrupted();
        goes_on.then(|| Budget { control: control.with_time_left(None), conflicts: Some(LEAST_CONFLICTS) })
    }

    /// Tries the next case. Returns how the part ends for this run, if it does.
    fn attempt(&mut self, part: &Cnf, cases: &mut Cases, budget: &Budget) -> Result<Option<UnitEnd>> {
        let scratch = Scratch::inside(draft::parent(self.destination.path))?;
        let proof = scratch.path().join("case.lrat.gz");
        let destination =
            if cases.is_whole_part() { self.destination } else { Destination { path: &proof, keep: true } };
        let guide = self.prover.guide(self.parts, cases.next().prefix.as_deref(), &budget.control);
        let solve = CheckedSolve {
            backend: &self.prover.backend,
            conflicts: budget.conflicts,
            control: &budget.control,
        };
        let (verdict, conflicts) = solve.run(&cases.next_formula(part)?, &guide, Some(destination))?;
        self.task.count_work(conflicts);
        cases.conflicts = cases.conflicts.saturating_add(conflicts);
        match verdict {
            Verdict::Refuted(..) if !cases.is_whole_part() => {
                let path = self.checkpoints.proof_path(self.task.unit, cases.lemmas.len());
                let against = cases.next().literals.clone();
                cases.lemmas.push(lemma::derive(part, &cases.lemmas, against, &proof, &path)?);
                cases.pending.pop();
                self.must_advance = false;
                Ok(None)
            }
            Verdict::Unknown => self.after_no_answer(cases, budget, conflicts),
            verdict => Ok(Some(UnitEnd::of_verdict(verdict, cases.conflicts, self.parts))),
        }
    }

    /// Splits the case if it has had a fair chance.
    fn after_no_answer(
        &mut self,
        cases: &mut Cases,
        budget: &Budget,
        conflicts: u64,
    ) -> Result<Option<UnitEnd>> {
        let control = self.task.control;
        if control.is_interrupted() {
            return Ok(Some(UnitEnd::Unfinished));
        }
        cases.next().runs_lost = 0;
        let is_out_of_time = budget.control.stopped();
        if !is_out_of_time && !self.prover.counts_conflicts() {
            // The solver itself failed.
            return self.pause(cases).map(Some);
        }
        let was_cut_short =
            control.stopped() || self.prover.counts_conflicts() && conflicts < LEAST_CONFLICTS;
        if is_out_of_time && was_cut_short {
            self.time_a_case = self.time_a_case.map(|time| time.saturating_mul(2));
        } else {
            cases.split_next(self.parts, &control.with_time_left(None));
        }
        Ok(None)
    }

    fn pause(&self, cases: &Cases) -> Result<UnitEnd> {
        if cases.is_whole_part() {
            self.checkpoints.remove(self.task.unit);
        } else {
            self.checkpoints.write(self.task.unit, cases)?;
        }
        Ok(UnitEnd::Unfinished)
    }

    /// The check cannot be resumed, so it has no time limit when it is the step that this run owes.
    fn join(&self, part: &Cnf, cases: &Cases) -> Result<UnitEnd> {
        let Task { unit, control, .. } = *self.task;
        let control = if self.must_advance { &control.with_time_left(None) } else { control };
        let proofs = (0..cases.lemmas.len()).map(|number| self.checkpoints.proof_path(unit, number));
        match lemma::join(part, proofs, &self.prover.backend.name(), self.destination, control) {
            Ok((refutation, proof)) => Ok(UnitEnd::Refuted { refutation, proof, conflicts: cases.conflicts }),
            Err(Error::Stopped) => Ok(UnitEnd::Unfinished),
            Err(Error::Rejected(cause)) => {
                self.checkpoints.remove(unit);
                reject!(
                    "the proofs of its cases do not join ({cause}), so it will start afresh. Either its checkpoint was \
                     damaged, or the solver takes RAT steps on the formula's variables: then use deeper ‹cubes› or more ‹time›"
                )
            }
            Err(error) => Err(error),
        }
    }
}
