//! The upper bound by SAT: cube and conquer, with every part's proof checked before it is recorded.
//!
//! A first run gives each part to the solver whole. A resumed run splits a part that takes too long:
//! `cases` says how, `resumed` says when, and `lemma` joins the proofs.

mod cases;
mod lemma;
mod resumed;

use std::sync::Arc;

use super::runner::{Task, UnitEnd};
use super::workspace::Workspace;
use super::{BySat, End, Settings};
use crate::base::error::refuse;
use crate::engines::sat::Backend;
use crate::evidence::Certificate;
use crate::evidence::bound::Bound;
use crate::evidence::problem::Problem;
use crate::formulas::Lit;
use crate::formulas::river::{Parts, Question};
use crate::jobs::checked_solve::{CheckedSolve, Destination, Verdict};
use crate::rules::river::prefixes::{self, Prefix};
use crate::rules::river::{Boat, Group};
use crate::{Control, Result};
use resumed::ResumedPart;

/// A resumed run gives one case at most one part in this many of its time, so that it has time to split it.
const CASES_A_RUN: u32 = 3;

pub(super) struct Prover<'a> {
    settings: &'a Settings,
    by: &'a BySat,
    pub backend: Backend,
}

impl<'a> Prover<'a> {
    pub fn new(settings: &'a Settings, by: &'a BySat, control: &Control) -> Result<Self> {
        if by.command.is_some() && settings.work.is_some() {
            refuse!("the conflicts of an outside solver cannot be counted; give ‹time› in place of ‹work›");
        }
        Ok(Self { settings, by, backend: Backend::new(by.solver, by.command.as_ref(), control)? })
    }

    /// Refutes two trips more than the witness takes. A model is a better witness, and starts it again.
    pub fn run(&self, workspace: &mut Workspace, control: &Control) -> Result<End> {
        while !workspace.meets_target() {
            let setting_up = workspace.setting_up(control);
            setting_up.check()?;
            let parts = Arc::new(self.parts(&workspace.witness, &setting_up)?);
            let problem = Problem::Sat(Arc::clone(&parts));
            let header = problem.header(true);
            if self.backend.gives_proofs() || workspace.ledger.is_some() {
                workspace.begin(header.clone())?;
            }
            // The check of a finished proof cannot be resumed, so it has no limit when nothing else is left.
            let checking = if workspace.pending(parts.count()).is_empty() { &setting_up } else { control };
            let checkpoints =
                workspace.checkpoints().filter(|_| workspace.is_resumed && self.backend.gives_proofs());
            let (folder, time_a_case) =
                (workspace.folder, control.time_left().map(|left| left / CASES_A_RUN));
            let tally = workspace.run_units(parts.count(), control, |task| {
                let path = &header.proof_path(&folder.path, task.unit);
                let destination = Destination { path, keep: !self.by.omit_proofs };
                let end = match &checkpoints {
                    Some(checkpoints) => {
                        let (prover, parts, must_advance) = (self, &*parts, task.must_advance);
                        ResumedPart {
                            prover,
                            parts,
                            task,
                            checkpoints,
                            destination,
                            time_a_case,
                            must_advance,
                        }
                        .refute()
                    }
                    None => self.refute_whole(&parts, task, destination),
                };
                end.map_err(|error| error.at(Parts::name(parts.depth, task.unit)))
            })?;
            match (tally.decisive, &workspace.ledger) {
                (Some(better), _) => {
                    workspace.raise(better)?;
                    workspace.save()?;
                    // A better witness is a step further, so the limit holds from here on.
                    workspace.is_resumed &= !control.stopped();
                }
                (None, Some(ledger)) if self.backend.gives_proofs() || ledger.is_finished() => {
                    return workspace.conclude(&problem, tally.firsthand, checking);
                }
                (None, ledger) => {
                    let refuted =
                        tally.said_refuted + ledger.as_ref().map_or(0, |ledger| ledger.records.len());
                    let bound = (refuted == parts.count()).then(|| Bound::on_solvers_word(&parts.question));
                    return Ok(End::Unproved(bound));
                }
            }
        }
        Ok(End::TargetReached)
    }

    /// The formula for the target, or else for two trips more than `witness` takes, cut into parts.
    pub fn parts(&self, witness: &Certificate, control: &Control) -> Result<Parts> {
        let Settings { people, boat, target, .. } = *self.settings;
        let trips = target.unwrap_or(witness.trips().map_or(1, |trips| trips + 2));
        let mut question = Question::new(self.by.encoding, people, boat, trips);
        question.symmetry &= self.by.symmetry;
        let depth = match self.by.cubes {
            Some(depth) => depth,
            None if question.symmetry => default_depth(&question, &Boat::new(boat)?, control)?,
            None => 0,
        };
        Parts::new(&question, depth, control)
    }

    fn refute_whole(&self, parts: &Parts, task: &Task, destination: Destination) -> Result<UnitEnd> {
        let (verdict, conflicts) = self.solve(parts, task.unit, Some(destination), task.control)?;
        task.count_work(conflicts);
        Ok(UnitEnd::of_verdict(verdict, conflicts, parts))
    }

    /// Gives one part to the solver. Also returns the conflicts spent.
    pub fn solve(
        &self,
        parts: &Parts,
        part: usize,
        destination: Option<Destination>,
        control: &Control,
    ) -> Result<(Verdict, u64)> {
        let solve = CheckedSolve { backend: &self.backend, conflicts: self.settings.work, control };
        solve.run(&parts.cnf(part), &self.guide(parts, prefix_of(parts, part), control), destination)
    }

    /// The conflicts of an outside solver can be neither counted nor limited.
    pub fn counts_conflicts(&self) -> bool {
        self.by.command.is_none()
    }

    /// An outside solver takes no guide.
    fn guide(&self, parts: &Parts, prefix: Option<&[Group]>, control: &Control) -> Vec<Vec<Lit>> {
        prefix
            .filter(|_| self.by.command.is_none())
            .map_or(Vec::new(), |prefix| guide(parts, prefix, control))
    }
}

impl UnitEnd {
    fn of_verdict(verdict: Verdict, conflicts: u64, parts: &Parts) -> Self {
        match verdict {
            Verdict::Refuted(refutation, proof) => Self::Refuted { refutation, proof, conflicts },
            Verdict::SaidRefuted => Self::SaidRefuted,
            Verdict::Unknown => Self::Unfinished,
            Verdict::Satisfied(model) => {
                let witness = Certificate::new(&parts.formula.family().decode(&model));
                assert!(
                    witness.trips() >= Some(parts.question.trips),
                    "a model takes the trips that its formula asks for"
                );
                Self::Decisive(Box::new(witness))
            }
        }
    }
}

/// The canonical prefix that a part stands for. The cover has none, nor has a formula with no symmetry breaking.
fn prefix_of(parts: &Parts, part: usize) -> Option<&[Group]> {
    match part.checked_sub(1) {
        Some(cube) => Some(&parts.cubes[cube]),
        None if parts.depth == 0 && parts.question.symmetry => Some(&[]),
        None => None,
    }
}

/// The least depth with enough cubes to keep the cores busy and each proof small.
fn default_depth(question: &Question, boat: &Boat, control: &Control) -> Result<usize> {
    let enough = match question.people {
        ..=5 => 1,
        6 => 4,
        7 => 100,
        _ => 4000,
    };
    for (depth, level) in
        prefixes::by_length(question.people, boat, control).take(question.depth() + 1).enumerate()
    {
        if level?.len() >= enough {
            return Ok(depth);
        }
    }
    Ok(0)
}

/// Longer prefixes for the solver to refute on its way to `cube`, as assumptions.
pub(super) fn guide(parts: &Parts, cube: &[Group], control: &Control) -> Vec<Vec<Lit>> {
    longer_prefixes(parts, cube, control).iter().map(|prefix| parts.formula.following(prefix)).collect()
}

/// The extensions of `prefix`, down to the first length that has enough. Each comes before those that it extends.
fn longer_prefixes(parts: &Parts, prefix: &[Group], control: &Control) -> Vec<Prefix> {
    const ENOUGH: usize = 30;
    let (people, boat) = (parts.question.people, &parts.formula.family().base.boat);
    let mut all: Vec<Prefix> = Vec::new();
    let mut level = vec![prefix.to_vec()];
    for _ in prefix.len()..parts.question.depth() {
        if level.len() >= ENOUGH || control.stopped() {
            break;
        }
        level = level.iter().flat_map(|prefix| prefixes::extensions(people, boat, prefix)).collect();
        all.extend(level.iter().cloned());
    }
    all.sort_by(|first, second| second.cmp(first));
    all
}
