//! Heuristic searches for instances that take many trips. What they return is a lower bound only.
//!
//! The same options, with a work budget, give the same instance whatever the number of threads.

mod cycle_first;
mod incumbent;
mod noise;
mod small_sets;
mod stem_first;
mod stem_weights;
mod trial_and_error;

use std::path::PathBuf;
use std::time::Duration;

use crate::base::error::{past_limit, refuse};
pub use crate::engines::bitset::Instructions;
use crate::engines::bitset::{self, Graph, Nodes, OnGraph, Size};
use crate::engines::construct;
use crate::engines::gain::Gain;
use crate::rules::river::{Instance, River};
use crate::{Control, Result};
pub(crate) use cycle_first::skeleton;
use incumbent::{Incumbent, OnGain};

/// The most people of a search or a climb.
pub(crate) const MAX_PEOPLE: usize = 16;

/// How to search. The four that forbid splits at random are from Thomas's write-up, "IBM Ponder This challenge - May 2019".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The beam that suits the size: stem first for few people or a large boat, and else cycle first.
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
    /// Grow the most promising paths from the start a layer at a time, and complete them exactly.
    StemFirst,
    /// Lay the closing cycle, and grow the most promising paths from it back to the start.
    CycleFirst,
    /// List every path of small sets, and so find the maximum. It needs a boat that leaves at most 4 people behind, and
    /// seats at least half of the people, rounded down.
    SmallSets,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[
        Self::Beam,
        Self::Uniform,
        Self::Biased,
        Self::Grow,
        Self::GrowMinimise,
        Self::StemFirst,
        Self::CycleFirst,
        Self::SmallSets,
    ];

    /// Its name on the command line and in certificates.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beam => "beam",
            Self::Uniform => "uniform",
            Self::Biased => "biased",
            Self::Grow => "grow",
            Self::GrowMinimise => "grow-minimise",
            Self::StemFirst => "stem-first",
            Self::CycleFirst => "cycle-first",
            Self::SmallSets => "small-sets",
        }
    }

    /// The strategy that runs at this size, which is never `Beam`.
    pub(crate) fn for_size(self, people: usize, boat: usize) -> Self {
        match self {
            // A large boat takes the people of a middling cycle straight to the start, so there is no room for a stem.
            Self::Beam if people <= Size::MAX_PEOPLE && boat > 4 => Self::StemFirst,
            Self::Beam if people <= 8 || (people <= 10 && boat == 2) => Self::StemFirst,
            Self::Beam => Self::CycleFirst,
            other => other,
        }
    }

    fn uses_bit_sets(self) -> bool {
        !matches!(self, Self::CycleFirst | Self::SmallSets)
    }

    fn check_size(self, people: usize, boat: usize) -> Result<()> {
        if self.uses_bit_sets() && people > Size::MAX_PEOPLE {
            past_limit!(
                "{} searches for at most {} people; use the default strategy",
                self.name(),
                Size::MAX_PEOPLE
            );
        }
        let fewest_seats = people.saturating_sub(small_sets::MOST_LEFT_BEHIND).max(people / 2);
        if self == Self::SmallSets && boat < fewest_seats {
            past_limit!(
                "small-sets needs a boat for at least {fewest_seats} of {people} people; use the default strategy"
            );
        }
        Ok(())
    }
}

impl std::str::FromStr for Strategy {
    type Err = crate::Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::ALL.iter().find(|strategy| strategy.name() == name) {
            Some(&strategy) => Ok(strategy),
            None => refuse!(
                "no strategy {name:?}; use beam, stem-first, cycle-first, small-sets, uniform, biased, grow or grow-minimise"
            ),
        }
    }
}

/// What to search for. With no target, no work budget and no time limit, a search may never end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// 2 to 16. Past 12, only the cycle-first beam and the search of small sets run.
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
    /// The beam's width in its first run. Each later run is wider.
    pub width: usize,
    /// The most memory that the beam may take, in MiB. It caps the width.
    pub memory: usize,
    /// The fastest available by default.
    pub instructions: Instructions,
    /// Write the certificate to this file: at the end, and at each gain once the job is a second old.
    pub out: Option<PathBuf>,
    /// Overwrite that file if it exists.
    pub force: bool,
    /// With no `out`: write just the gains here, over any file of that name. The last is the caller's to write.
    pub save_to: Option<PathBuf>,
}

impl Options {
    /// A beam search with seed 1, no target and no work budget.
    pub fn new(people: usize, boat: usize) -> Self {
        Self {
            people,
            boat,
            strategy: Strategy::default(),
            seed: 1,
            target: None,
            work: None,
            width: 16,
            memory: 512,
            instructions: Instructions::default(),
            out: None,
            force: false,
            save_to: None,
        }
    }

    /// The time to give a job whose user gave none: 30 seconds, unless it has a work budget.
    pub fn default_time(&self) -> Option<Duration> {
        self.work.is_none().then_some(Duration::from_secs(30))
    }
}

/// The best instance of a search, before it is certified.
pub(crate) struct Found {
    pub river: River,
    pub trips: Option<u32>,
    pub gains: Vec<Gain>,
    pub work: u64,
    /// The least budget that finds it again.
    pub work_to_best: u64,
}

pub(crate) fn check_people(people: usize) -> Result<()> {
    if !(2..=MAX_PEOPLE).contains(&people) {
        past_limit!("{people} people is past the limit of solving and searching; use 2 to {MAX_PEOPLE}");
    }
    Ok(())
}

#[cfg(test)]
pub(crate) fn find(options: &Options, control: &Control) -> Result<Found> {
    find_showing(options, &|_, _| {}, control)
}

/// Shows each gain to `on_gain`, with the least budget that finds it again.
pub(crate) fn find_showing(options: &Options, on_gain: &OnGain, control: &Control) -> Result<Found> {
    let Options { people, boat, .. } = *options;
    check_people(people)?;
    let open = River::new(Instance::open(people)?, boat)?;
    let strategy = options.strategy.for_size(people, boat);
    strategy.check_size(people, boat)?;
    if options.width == 0 || options.memory == 0 {
        refuse!("the beam needs room; give ‹width› and ‹memory› of at least 1");
    }
    let start = if strategy.uses_bit_sets() { open.clone() } else { construct::plainest(&open) };
    let mut incumbent = Incumbent::new(start, options, on_gain, control);
    // Forbidding splits cannot make a crossing where there is none, nor lengthen one of a single trip.
    if incumbent.trips > Some(1) {
        control.in_pool(|| {
            match strategy {
                Strategy::CycleFirst => cycle_first::run(&open, &mut incumbent),
                Strategy::SmallSets => small_sets::run(&mut incumbent),
                _ => bitset::dispatch(
                    Size::new(people, boat)?,
                    options.instructions,
                    InBitSets(&mut incumbent),
                ),
            }
            Ok(())
        })?;
    }
    let Incumbent { river, trips, gains, work, work_to_best, .. } = incumbent;
    assert_eq!(river.trips(), trips, "the fast scorer agrees with the reference");
    Ok(Found { river, trips, gains, work, work_to_best })
}

struct InBitSets<'a, 'b>(&'a mut Incumbent<'b>);

impl OnGraph for InBitSets<'_, '_> {
    type Output = ();

    fn run<N: Nodes>(self, graph: &Graph<N>) {
        match self.0.options.strategy {
            Strategy::Beam | Strategy::StemFirst => stem_first::run(graph, self.0),
            _ => trial_and_error::run(graph, self.0),
        }
    }
}
