//! Windows: free a few positions of a shortest crossing, keep the rest, and ask for a longer route through them.
//! `docs/ladder.md` gives the method. Nothing here is trusted: a gain counts once the plain search has scored it.
//!
//! Invariant: what a lap gives depends on the seed and the laps before it, never on the clock or the threads.

mod annealing;
mod candidates;
mod crossing;
mod labels;
mod merge;
mod route;
mod stretch;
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
pub(crate) use walker::Rung;
use walker::{Habit, Walker};

/// A step of work is this many looks at a neighbour.
const LOOKS_A_STEP: u64 = 128;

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
pub(crate) struct Setting<'a> {
    pub graph: &'a Neighbours<'a>,
    /// Splits that stay allowed, whatever the crossing.
    pub pinned: &'a [Group],
    pub step: WindowStep,
    /// The most positions that a window frees. Otherwise that grows while windows are easy.
    pub widest: Option<usize>,
    pub backend: &'a Backend,
    pub control: &'a Control,
}

/// The walkers of a climb. A small graph has several, each on a crossing of its own. A large one has a single
/// walker, whose crossing is long enough for every thread to work on.
pub(crate) struct Walkers<'a> {
    setting: &'a Setting<'a>,
    walkers: Vec<Walker>,
    /// Each walker's rounds in a lap, and the fewest stretches of a round.
    rounds: usize,
    stretches: usize,
}

impl<'a> Walkers<'a> {
    /// `start` is a shortest crossing of an instance that allows the pinned splits, as its folded nodes.
    pub fn new(start: Vec<Group>, seed: u64, setting: &'a Setting<'a>) -> Self {
        let (count, habit, rounds, stretches) = match setting.graph.node_count() {
            ..=512 => (4, Habit::Roaming, 8, 1),
            _ => (1, Habit::Returning, 1, 8),
        };
        let start = Crossing::new(start, setting.graph);
        let walker = |number: u64| Walker::new(start.clone(), habit, random::stream(seed, !number));
        Self { setting, walkers: (0..count).map(walker).collect(), rounds, stretches }
    }

    /// Puts every walker on this shortest crossing.
    pub fn jump_to(&mut self, crossing: &Crossing) {
        self.walkers.iter_mut().for_each(|walker| walker.jump_to(crossing));
    }

    /// The last crossing of the most trips that a walker has had.
    pub fn best(&self) -> &Crossing {
        let best = self.walkers.iter().map(|walker| &walker.best).max_by_key(|crossing| crossing.trips());
        best.expect("there is a walker")
    }

    /// A few rounds of every walker, and their rungs, the lowest first. After an error no lap may follow.
    pub fn lap(&mut self) -> Result<Vec<Rung>> {
        let walk = |walker: &mut Walker| -> Result<Vec<Rung>> {
            (0..self.rounds).filter_map(|_| walker.round(self.stretches, self.setting).transpose()).collect()
        };
        let rungs = self.walkers.par_iter_mut().with_max_len(1).map(walk).collect::<Result<Vec<_>>>()?;
        let mut rungs: Vec<_> = rungs.into_iter().flatten().collect();
        rungs.sort_by_key(|rung| rung.crossing.trips());
        Ok(rungs)
    }

    /// The steps of work so far.
    pub fn work(&self) -> u64 {
        self.walkers.iter().map(|walker| walker.looks).sum::<u64>() / LOOKS_A_STEP
    }
}
