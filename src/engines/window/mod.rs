//! Windows: free a few positions of a shortest crossing, keep the rest, and ask for a longer route through them.
//! `docs/ladder.md` gives the method. Nothing here is trusted: a gain counts once the plain search has scored it.
//!
//! Invariant: what an iteration gives depends on the seed and the iterations before it, never on the clock or the
//! threads. Work is therefore measured by a *cost*, whose unit is one visit to a neighbour of a node.

mod annealing;
mod candidates;
mod crossing;
mod labels;
mod merge;
mod route;
mod segment;
#[cfg(test)]
mod tests;
mod walker;

use rayon::prelude::*;

use crate::base::error::refuse;
use crate::base::random;
use crate::engines::neighbours::Neighbours;
use crate::engines::sat::Backend;
use crate::rules::river::Group;
use crate::{Control, Result};
pub(crate) use annealing::Annealing;
pub(crate) use crossing::Crossing;
pub(crate) use walker::Improvement;
use walker::{Restart, Walker};

/// The cost that counts as one step of the job's work budget.
const COST_PER_STEP: u64 = 128;

/// A graph of up to this many nodes has crossings too short to share out among threads.
const SMALL_GRAPH: usize = 512;

/// What looks for a route through a window's candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowStep {
    /// A short depth-first search, and then the SAT solver if that did not decide the window. From 9 people on,
    /// with a boat for fewer than half of them and no puzzle, wide windows are annealed too.
    #[default]
    Both,
    /// The SAT solver alone.
    Sat,
    /// The depth-first search alone.
    Search,
}

impl WindowStep {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Both, Self::Sat, Self::Search];

    /// Its name on the command line and in certificates.
    pub fn name(self) -> &'static str {
        match self {
            Self::Both => "both",
            Self::Sat => "sat",
            Self::Search => "search",
        }
    }
}

impl std::str::FromStr for WindowStep {
    type Err = crate::Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::ALL.iter().find(|step| step.name() == name) {
            Some(&step) => Ok(step),
            None => refuse!("no window step {name:?}; use both, sat or search"),
        }
    }
}

/// What all the windows of a climb share.
pub(crate) struct Context<'a> {
    pub graph: &'a Neighbours<'a>,
    /// Splits that stay allowed, whatever the crossing.
    pub pinned: &'a [Group],
    pub step: WindowStep,
    /// The most positions that a window frees. Otherwise that grows while windows are easy.
    pub widest: Option<usize>,
    pub backend: &'a Backend,
    pub control: &'a Control,
}

/// The local searches of a climb. A small graph has several, each on a crossing of its own. A large one has a
/// single walker, whose crossing is long enough for every thread to work on.
pub(crate) struct Walkers<'a> {
    context: &'a Context<'a>,
    walkers: Vec<Walker>,
    schedule: Schedule,
}

/// How the work of one iteration is shared out.
struct Schedule {
    walkers: u64,
    restart: Restart,
    rounds_per_walker: usize,
    fewest_segments_per_round: usize,
}

impl<'a> Walkers<'a> {
    /// `start` is a shortest crossing of an instance that allows the pinned splits, as its folded nodes.
    pub fn new(start: Vec<Group>, seed: u64, context: &'a Context<'a>) -> Self {
        let schedule = if context.graph.node_count() <= SMALL_GRAPH {
            Schedule {
                walkers: 4,
                restart: Restart::Never,
                rounds_per_walker: 8,
                fewest_segments_per_round: 1,
            }
        } else {
            Schedule {
                walkers: 1,
                restart: Restart::FromBest,
                rounds_per_walker: 1,
                fewest_segments_per_round: 8,
            }
        };
        let start = Crossing::new(start, context.graph);
        // The other searches of a job number their random streams up from 0.
        let stream = |number| random::stream(seed, u64::MAX - number);
        let walker = |number| Walker::new(start.clone(), schedule.restart, stream(number));
        Self { context, walkers: (0..schedule.walkers).map(walker).collect(), schedule }
    }

    /// Puts every walker on this shortest crossing.
    pub fn jump_to(&mut self, crossing: &Crossing) {
        for walker in &mut self.walkers {
            walker.jump_to(crossing);
        }
    }

    /// The last crossing of the most trips that a walker has had.
    pub fn best(&self) -> &Crossing {
        let best = self.walkers.iter().map(|walker| &walker.best).max_by_key(|crossing| crossing.trips());
        best.expect("there is a walker")
    }

    /// Runs a few rounds of every walker, and gives their improvements, the shortest first. After an error no
    /// iteration may follow.
    pub fn iterate(&mut self) -> Result<Vec<Improvement>> {
        let walk = |walker: &mut Walker| {
            let mut improvements = Vec::new();
            for _ in 0..self.schedule.rounds_per_walker {
                improvements.extend(walker.round(self.schedule.fewest_segments_per_round, self.context)?);
            }
            Ok(improvements)
        };
        let of_each: Vec<_> = self.walkers.par_iter_mut().with_max_len(1).map(walk).collect::<Result<_>>()?;
        let mut improvements: Vec<_> = of_each.into_iter().flatten().collect();
        improvements.sort_by_key(|improvement| improvement.crossing.trips());
        Ok(improvements)
    }

    /// The steps of work so far.
    pub fn work(&self) -> u64 {
        self.walkers.iter().map(|walker| walker.cost).sum::<u64>() / COST_PER_STEP
    }
}
