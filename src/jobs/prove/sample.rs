//! Refuting a random sample of deep subtrees by SAT: a cross-check of the enumeration, and the price of a
//! full checked proof.

use std::time::Instant;

use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::by_sat::guide;
use crate::base::error::refuse;
use crate::base::random;
use crate::engines::bitset::Size;
use crate::engines::sat::{Backend, Solver, SolverCommand};
use crate::evidence::Certificate;
use crate::formulas::river::{Encoding, Parts, Question};
use crate::jobs::checked_solve::{CheckedSolve, Verdict};
use crate::rules::river::prefixes::{self, Prefix};
use crate::{Control, Result};

/// The options of [`run::sample`](crate::run::sample).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// 2 to 12.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// The trips to refute.
    pub target: u32,
    /// The length of the prefixes.
    pub depth: usize,
    /// How many to draw.
    pub count: usize,
    /// Chooses them.
    pub seed: u64,
    /// The solver, unless there is a command.
    pub solver: Solver,
    /// An outside solver.
    pub command: Option<SolverCommand>,
    /// The most conflicts of one subtree.
    pub conflicts: Option<u64>,
}

/// What came of [`run::sample`](crate::run::sample).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SampleOutcome {
    /// What was asked.
    pub sample: Sample,
    /// What was found.
    pub end: Sampled,
}

/// Refutes a target below random canonical prefixes, and estimates the cost of them all. The proofs are
/// checked, and dropped.
///
/// ```
/// use tripbound::prove::{Sample, Sampled};
/// use tripbound::{Control, run};
///
/// // Three prefixes of 4 trips, for 6 people and a boat for 2, against 21 trips.
/// let outcome = run::sample(&Sample::new(6, 2, 21, 4, 3), &Control::default())?;
/// assert!(matches!(outcome.end, Sampled::Refuted { .. }));
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Input`](crate::Error::Input) if the solver gives no proofs, or there are too few such prefixes.
/// [`Error::Limit`](crate::Error::Limit) if the formula is too large.
/// [`Error::Rejected`](crate::Error::Rejected) if a solver's answer is false.
pub fn sample(options: &Sample, control: &Control) -> Result<SampleOutcome> {
    Ok(SampleOutcome { sample: options.clone(), end: options.refute(control)? })
}

/// What a [`Sample`] found. It is never an upper bound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Sampled {
    /// A subtree reaches the target.
    Witness(Box<Certificate>),
    /// A limit came when only this many were refuted.
    Unfinished(usize),
    /// All were refuted. The figures are for every prefix of that depth, and weigh each sample by the
    /// product of the branchings above it.
    #[non_exhaustive]
    Refuted {
        /// How many there are.
        subtrees: f64,
        /// Their time on one core.
        core_seconds: f64,
        /// The size of their proofs.
        proof_bytes: f64,
    },
}

impl Sample {
    /// With seed 1 and the default solver.
    pub fn new(people: usize, boat: usize, target: u32, depth: usize, count: usize) -> Self {
        Self {
            people,
            boat,
            target,
            depth,
            count,
            seed: 1,
            solver: Solver::default(),
            command: None,
            conflicts: None,
        }
    }

    /// Draws the prefixes, and refutes them on all threads.
    fn refute(&self, control: &Control) -> Result<Sampled> {
        let size = Size::new(self.people, self.boat)?;
        let backend = Backend::new(self.solver, self.command.as_ref(), control)?;
        if !backend.gives_proofs() {
            refuse!("a sample measures proofs, and this command writes none; add {{proof}} to it");
        }
        let parts =
            Parts::new(&Question::new(Encoding::Folded, size.people, size.boat, self.target), 0, control)?;
        let chosen = self.draw(size, parts.question.depth(), control)?;
        let solve = CheckedSolve { backend: &backend, conflicts: self.conflicts, control };
        let refute = |(prefix, weight): &(Prefix, f64)| {
            let started = Instant::now();
            let mut cnf = parts.formula.cnf().clone();
            parts.formula.following(prefix).into_iter().for_each(|step| cnf.clause([step]));
            let (verdict, _) = solve.run(&cnf, &guide(&parts, prefix, control), None)?;
            Ok((verdict, *weight, started.elapsed().as_secs_f64()))
        };
        let pending = chosen.par_iter().with_max_len(1).filter(|_| !control.stopped());
        let outcomes: Vec<_> = control.in_pool(|| pending.map(refute).collect())?;

        let (mut refuted, mut subtrees, mut core_seconds, mut proof_bytes) = (0, 0.0, 0.0, 0.0);
        for (verdict, weight, seconds) in outcomes {
            match verdict {
                Verdict::Satisfied(model) => {
                    return Ok(Sampled::Witness(Box::new(Certificate::new(
                        &parts.formula.family().decode(&model),
                    ))));
                }
                Verdict::Refuted(_, proof) => {
                    refuted += 1;
                    subtrees += weight;
                    core_seconds += weight * seconds;
                    proof_bytes += weight * proof.bytes as f64;
                }
                Verdict::SaidRefuted | Verdict::Unknown => {}
            }
        }
        Ok(if refuted < self.count {
            Sampled::Unfinished(refuted)
        } else {
            Sampled::Refuted { subtrees, core_seconds, proof_bytes }
        })
    }

    /// The prefixes, each with the number of prefixes that it stands for.
    fn draw(&self, size: Size, max_depth: usize, control: &Control) -> Result<Vec<(Prefix, f64)>> {
        let (mut random, mut chosen, mut draws) = (random::stream(self.seed, 0), Vec::new(), 0);
        while chosen.len() < self.count && !control.stopped() {
            draws += 1;
            if self.depth > max_depth || draws > 1000 * (chosen.len() + 1) {
                refuse!("prefixes of depth {} are too rare to sample; use a smaller ‹cubes›", self.depth);
            }
            chosen.extend((0..self.depth).try_fold((Prefix::new(), 1.0), |(prefix, weight), _| {
                let longer = prefixes::extensions(size.people, &size.plain_boat(), &prefix);
                Some((longer.choose(&mut random)?.clone(), weight * longer.len() as f64))
            }));
        }
        Ok(chosen.into_iter().map(|(prefix, weight)| (prefix, weight / draws as f64)).collect())
    }
}
