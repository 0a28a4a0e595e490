//! What came of a proof.

use std::path::PathBuf;

use super::Shard;
use crate::engines::sat::Unanswered;
use crate::evidence::Certificate;
use crate::evidence::bound::Bound;
use crate::evidence::verify::Assessment;

/// What came of [`run::prove`](crate::run::prove).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The best instance: the lower bound.
    pub witness: Certificate,
    /// How far the upper bound got.
    pub end: End,
    /// The folder that holds them: the one that was asked for, or the partial one beside it.
    pub folder: PathBuf,
    /// The nodes or conflicts of this run.
    pub work: u64,
    /// The unfinished units that have a checkpoint, from which the next run goes on.
    pub partly_done: usize,
    /// The folder that was asked for.
    pub(crate) out: PathBuf,
    /// Where the run has put certificates that something else wrote to the folder meanwhile.
    pub(crate) set_aside: Vec<PathBuf>,
    /// The runs of an outside solver that ended with no answer.
    pub unanswered: Option<Unanswered>,
}

/// How a run ended.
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
    /// The upper bound, if the run came to one.
    pub fn bound(&self) -> Option<&Bound> {
        match &self.end {
            End::Ran(assessment) => assessment.bound(),
            End::Unproved(bound) => bound.as_ref(),
            _ => None,
        }
    }

    /// Whether the run did all that it was asked to.
    pub fn is_answer(&self) -> bool {
        match &self.end {
            End::Ran(assessment) => assessment.bound().is_some(),
            End::ShardFinished(_) | End::TargetReached => true,
            End::Unproved(_) | End::NotBegun | End::Declined { .. } => false,
        }
    }
}
