//! The upper bound by SAT: cube and conquer, with every part's proof checked before it is recorded.

use super::runner::Unit;
use super::workspace::Workspace;
use super::{BySat, End, Job};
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

pub(super) struct Prover<'a> {
    job: &'a Job,
    settings: &'a BySat,
    pub backend: Backend,
}

impl<'a> Prover<'a> {
    pub fn new(job: &'a Job, settings: &'a BySat, control: &Control) -> Result<Self> {
        if settings.command.is_some() && job.work.is_some() {
            refuse!("the conflicts of an outside solver cannot be counted; give ‹time› in place of ‹work›");
        }
        Ok(Self {
            job,
            settings,
            backend: Backend::new(settings.solver, settings.command.as_ref(), control)?,
        })
    }

    /// Refutes two trips more than the witness takes. A model is a better witness, and starts it again.
    pub fn run(&self, workspace: &mut Workspace, control: &Control) -> Result<End> {
        while !workspace.meets_target() {
            control.check()?;
            let trips = self.job.target.unwrap_or(workspace.witness.trips().map_or(1, |trips| trips + 2));
            let problem = Problem::Sat(Box::new(self.parts(trips, control)?));
            let Problem::Sat(parts) = &problem else { unreachable!("it was just made") };
            let (header, folder, units) = (problem.header(true), workspace.folder, control.branch());
            if self.backend.gives_proofs() || workspace.ledger.is_some() {
                workspace.begin(header.clone())?;
            }
            let ran = workspace.run_units(parts.count(), &units, |part| {
                let destination = Destination {
                    path: &header.proof_path(&folder.path, part),
                    keep: !self.settings.omit_proofs,
                };
                self.solve(parts, part, destination, &units)
            })?;
            match (ran.decisive, &workspace.ledger) {
                (Some(better), _) => workspace.raise(better).and_then(|()| workspace.save())?,
                (None, Some(ledger)) if self.backend.gives_proofs() || ledger.is_finished() => {
                    return workspace.conclude(&problem, ran.firsthand, control);
                }
                (None, ledger) => {
                    let refuted = ran.said_refuted + ledger.as_ref().map_or(0, |ledger| ledger.records.len());
                    return Ok(End::Unproved(
                        (refuted == parts.count()).then(|| Bound::on_solvers_word(&parts.question)),
                    ));
                }
            }
        }
        Ok(End::TargetReached)
    }

    fn parts(&self, trips: u32, control: &Control) -> Result<Parts> {
        let mut question = Question::new(self.settings.encoding, self.job.people, self.job.boat, trips);
        question.symmetry &= self.settings.symmetry;
        let depth = match self.settings.cubes {
            Some(depth) => depth,
            None if question.symmetry => default_depth(&question, &Boat::new(self.job.boat)?, control)?,
            None => 0,
        };
        Parts::new(&question, depth, control)
    }

    fn solve(&self, parts: &Parts, part: usize, destination: Destination, control: &Control) -> Result<Unit> {
        let guide = match part.checked_sub(1) {
            _ if self.settings.command.is_some() => Vec::new(),
            Some(cube) => guide(parts, &parts.cubes[cube], control),
            None if parts.depth == 0 && parts.question.symmetry => guide(parts, &[], control),
            None => Vec::new(),
        };
        let solve = CheckedSolve { backend: &self.backend, conflicts: self.job.work, control };
        let outcome = solve.run(&parts.cnf(part), &guide, Some(destination));
        Ok(match outcome.map_err(|error| error.at(Parts::name(parts.depth, part)))? {
            (Verdict::Refuted(refutation, proof), conflicts) => {
                Unit::Refuted { refutation, proof, conflicts }
            }
            (Verdict::SaidRefuted, _) => Unit::SaidRefuted,
            (Verdict::Unknown, _) => Unit::Undone,
            (Verdict::Satisfied(model), _) => {
                let witness = Certificate::new(&parts.formula.family().decode(&model));
                assert!(
                    witness.trips() >= Some(parts.question.trips),
                    "a model takes the trips that its formula asks for"
                );
                Unit::Decisive(Box::new(witness))
            }
        })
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

/// Longer prefixes for the solver to refute on its way to `cube`, each before the ones that it extends.
pub(super) fn guide(parts: &Parts, cube: &[Group], control: &Control) -> Vec<Vec<Lit>> {
    const ENOUGH: usize = 30;
    let (people, boat) = (parts.question.people, &parts.formula.family().base.boat);
    let mut all: Vec<Prefix> = Vec::new();
    let mut level = vec![cube.to_vec()];
    for _ in cube.len()..parts.question.depth() {
        if level.len() >= ENOUGH || control.stopped() {
            break;
        }
        level = level.iter().flat_map(|prefix| prefixes::extensions(people, boat, prefix)).collect();
        all.extend(level.iter().cloned());
    }
    all.sort_by(|first, second| second.cmp(first));
    all.iter().map(|prefix| parts.formula.following(prefix)).collect()
}
