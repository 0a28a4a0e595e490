//! What to prove, and what came of it.

use std::path::PathBuf;

use super::Shard;
use crate::Result;
use crate::base::error::refuse;
use crate::engines::bitset::{Instructions, Size};
use crate::engines::sat::{Solver, SolverCommand, Unanswered};
use crate::evidence::Certificate;
use crate::evidence::bound::Bound;
use crate::evidence::verify::Assessment;
use crate::formulas::river::{Encoding, Pruning};
use crate::rules::river::{Instance, River};

/// What to prove, and where to put it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// 2 to 12.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// The method of the upper bound.
    pub by: By,
    /// The proof folder. One that holds the same problem is resumed.
    pub out: PathBuf,
    /// Start afresh even if the folder holds a proof.
    pub force: bool,
    /// Settle only whether some instance takes this many trips or more.
    pub target: Option<u32>,
    /// Run only this share of the units.
    pub shard: Option<Shard>,
    /// Start no further unit after this many nodes or conflicts.
    pub work: Option<u64>,
    /// A witness to start from.
    pub start: Option<Instance>,
    /// Whether to search for a witness first.
    pub search: bool,
    /// Seeds that search, and the estimate of an enumeration.
    pub seed: u64,
    /// Of that search, and of an enumeration. The fastest available by default.
    pub instructions: Instructions,
}

/// How to show that no instance takes more trips.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum By {
    /// Cube and conquer, with a checked LRAT proof for every cube.
    Sat(BySat),
    /// Exhaustive search over canonical lollipops.
    Enumeration(ByEnumeration),
}

/// The settings of a proof by SAT.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BySat {
    /// The solver, unless there is a command.
    pub solver: Solver,
    /// An outside solver.
    pub command: Option<SolverCommand>,
    /// The formula.
    pub encoding: Encoding,
    /// Whether the folded formula breaks symmetry.
    pub symmetry: bool,
    /// The depth of the cubes, chosen by size if `None`.
    pub cubes: Option<usize>,
    /// Check each proof and record its hash, but do not keep it.
    pub omit_proofs: bool,
}

impl Default for BySat {
    fn default() -> Self {
        let (solver, encoding) = Default::default();
        Self { solver, command: None, encoding, symmetry: true, cubes: None, omit_proofs: false }
    }
}

/// The settings of an enumeration.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ByEnumeration {
    /// If `None`: that of the folder which is resumed, or else the newest.
    pub pruning: Option<Pruning>,
    /// Run even if the estimated cost is hopeless.
    pub run_anyway: bool,
}

impl Job {
    /// The whole proof of the maximum, with seed 1.
    pub fn new(people: usize, boat: usize, by: By, out: impl Into<PathBuf>) -> Self {
        Self {
            people,
            boat,
            by,
            out: out.into(),
            force: false,
            target: None,
            shard: None,
            work: None,
            start: None,
            search: true,
            seed: 1,
            instructions: Instructions::Best,
        }
    }

    pub(super) fn size(&self) -> Result<Size> {
        Size::new(self.people, self.boat)
    }

    /// The witness that was given, or else the instance with nothing forbidden.
    pub(super) fn start(&self) -> Result<Certificate> {
        let Size { people, boat } = self.size()?;
        let instance = self.start.clone().map_or_else(|| Instance::open(people), Ok)?;
        if instance.people() != people {
            refuse!(
                "the start is for {} people, not {people}; give another, or change ‹people›",
                instance.people()
            );
        }
        Ok(Certificate::new(&River::new(instance, boat)?))
    }
}

/// What came of a [`Job`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The best instance: the lower bound.
    pub witness: Certificate,
    /// How far the upper bound got.
    pub end: End,
    /// The folder that holds them: the job's own, or the partial one beside it.
    pub folder: PathBuf,
    /// The nodes or conflicts of this run.
    pub work: u64,
    /// The runs of an outside solver that ended with no answer.
    pub unanswered: Option<Unanswered>,
}

/// How a [`Job`] ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum End {
    /// The units ran, to the end or to a limit, and this is what the folder shows.
    Ran(Box<Assessment>),
    /// This share is done, and others are missing.
    ShardFinished(Shard),
    /// The witness reaches the target, so there is nothing to refute.
    TargetReached,
    /// A solver that gives no proofs refuted every part of this share, or was stopped. Nothing of that is
    /// stored. There is a bound if it refuted all the parts that there are.
    Unproved(Option<Bound>),
    /// A limit came before the first unit.
    NotBegun,
    /// The enumeration would take more than a core-month.
    #[non_exhaustive]
    Declined {
        /// The trips that it would enumerate from.
        threshold: u32,
        /// Its nodes, by sampling.
        nodes: f64,
        /// Its seconds on one core, by sampling.
        core_seconds: f64,
    },
}

impl Outcome {
    /// Whether the job did all that it was asked to.
    pub fn is_answer(&self) -> bool {
        match &self.end {
            End::Ran(assessment) => assessment.bound().is_some(),
            End::ShardFinished(_) | End::TargetReached => true,
            End::Unproved(_) | End::NotBegun | End::Declined { .. } => false,
        }
    }
}
