//! Heuristic searches for instances that take many trips. What they return is a lower bound only.
//!
//! The same options, with a work budget, give the same instance whatever the number of threads.

mod beam;
mod tally;
mod taste;
mod write_up;

use crate::certificate::{Certificate, Recipe, SearchRecipe};
use crate::error::refuse;
pub use crate::fold::Instructions;
use crate::fold::{self, Graph, Job, Nodes, Size};
use crate::report::{Gain, Report};
use crate::river::River;
use crate::{Control, Result};
use tally::Tally;

/// How to search. All but the beam are from Thomas's write-up, "IBM Ponder This challenge - May 2019".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Grow the most promising paths a layer at a time, and complete them exactly.
    #[default]
    Beam,
    /// Forbid each split with probability 1/2.
    Uniform,
    /// Forbid each split with a probability drawn afresh for each sample.
    Biased,
    /// Forbid one more random split at a time, falling back to the best when no crossing is left.
    Grow,
    /// As `Grow`, and after each gain allow again every split that the score does not need.
    GrowMinimise,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Beam, Self::Uniform, Self::Biased, Self::Grow, Self::GrowMinimise];

    /// Its name on the command line and in certificates.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beam => "beam",
            Self::Uniform => "uniform",
            Self::Biased => "biased",
            Self::Grow => "grow",
            Self::GrowMinimise => "grow-minimise",
        }
    }
}

impl std::str::FromStr for Strategy {
    type Err = crate::Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::ALL.iter().find(|strategy| strategy.name() == name) {
            Some(&strategy) => Ok(strategy),
            None => refuse!("no strategy {name:?}; use beam, uniform, biased, grow or grow-minimise"),
        }
    }
}

/// What to search for. With no target, no work budget and no time limit, a search may never end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// 2 to 12.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// The beam by default.
    pub strategy: Strategy,
    /// Seeds every random choice.
    pub seed: u64,
    /// Stop at this many trips or more.
    pub target: Option<u32>,
    /// Stop after about this many steps: instances scored, or paths extended.
    pub work: Option<u64>,
    /// The beam's width in its first run. Each later run is a quarter wider.
    pub width: usize,
    /// The most memory that the beam may take, in MiB. It caps the width.
    pub memory: usize,
    /// The fastest available by default.
    pub instructions: Instructions,
}

impl Options {
    /// A beam search with seed 1, no target and no work budget.
    pub fn new(people: usize, boat: usize) -> Self {
        let (strategy, instructions) = Default::default();
        Self {
            people,
            boat,
            strategy,
            seed: 1,
            target: None,
            work: None,
            width: 16,
            memory: 512,
            instructions,
        }
    }

    /// The options that find the instance of `recipe` again.
    pub(crate) fn replaying(people: usize, boat: usize, seed: u64, recipe: &SearchRecipe) -> Result<Self> {
        let SearchRecipe { ref strategy, work, width, memory } = *recipe;
        Ok(Self {
            strategy: strategy.parse()?,
            seed,
            work: Some(work),
            width,
            memory,
            ..Self::new(people, boat)
        })
    }
}

/// The best instance of a search, before it is certified.
pub(crate) struct Found {
    pub river: River,
    pub gains: Vec<Gain>,
    /// All the work done, which may be more than the recipe needs.
    pub work: u64,
    pub recipe: SearchRecipe,
}

/// Searches until the target, the work budget or `control` says to stop, and certifies the best instance.
pub fn search(options: &Options, control: &Control) -> Result<Report> {
    let found = find(options, control)?;
    let recipe = Recipe { search: Some(found.recipe), ..Recipe::new(options.seed) };
    let mut report = Report::of(Certificate::new(&found.river).found_by(recipe)).aiming_at(options.target);
    (report.gains, report.work) = (found.gains, Some(found.work));
    Ok(report)
}

pub(crate) fn find(options: &Options, control: &Control) -> Result<Found> {
    let size = Size::new(options.people, options.boat)?;
    if options.width == 0 || options.memory == 0 {
        refuse!("the beam needs room; give --width and --memory of at least 1");
    }
    let tally = control.in_pool(|| fold::dispatch(size, options.instructions, Search { options, control }));
    let river = River::new(tally.instance, size.boat)?;
    assert_eq!(river.trips(), tally.trips, "the fast scorer agrees with the reference");
    let Options { strategy, width, memory, .. } = *options;
    let recipe = SearchRecipe { strategy: strategy.name().into(), work: tally.work_to_best, width, memory };
    Ok(Found { river, gains: tally.gains, work: tally.work, recipe })
}

struct Search<'a> {
    options: &'a Options,
    control: &'a Control,
}

impl<'a> Job for Search<'a> {
    type Output = Tally<'a>;

    fn run<N: Nodes>(self, graph: &Graph<N>) -> Tally<'a> {
        let mut tally = Tally::new(graph, self.options, self.control);
        // Forbidding splits cannot make a crossing where there is none, nor lengthen one of a single trip.
        if tally.trips > Some(1) {
            match self.options.strategy {
                Strategy::Beam => beam::run(graph, &mut tally),
                _ => write_up::run(graph, &mut tally),
            }
        }
        tally
    }
}
