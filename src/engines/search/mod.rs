//! Heuristic searches for instances that take many trips. What they return is a lower bound only.
//!
//! The same options, with a work budget, give the same instance whatever the number of threads.

mod beam;
mod cycle_first;
mod preference;
mod tally;
mod trial_and_error;

use std::path::PathBuf;

use crate::base::error::{past_limit, refuse};
use crate::base::files::OutFile;
pub use crate::engines::bitset::Instructions;
use crate::engines::bitset::{self, Graph, Job, Nodes, Size};
use crate::engines::ferry;
use crate::engines::gain::Gain;
use crate::rules::river::{Instance, River};
use crate::{Control, Result};
pub(crate) use cycle_first::skeleton;
use tally::{OnGain, Tally};

/// The most people of a search or a climb.
pub(crate) const MAX_PEOPLE: usize = 16;

/// How to search. All but the beams are from Thomas's write-up, "IBM Ponder This challenge - May 2019".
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
        }
    }

    /// The strategy that runs at this size, which is never `Beam`.
    pub(crate) fn for_size(self, people: usize, boat: usize) -> Self {
        match self {
            // A large boat takes the people of a middling cycle straight to the start, so there is no room for a stem.
            Self::Beam if people <= Size::MAX_PEOPLE && boat > 4 => Self::StemFirst,
            Self::Beam if people <= 8 || people <= 10 && boat == 2 => Self::StemFirst,
            Self::Beam => Self::CycleFirst,
            other => other,
        }
    }
}

impl std::str::FromStr for Strategy {
    type Err = crate::Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::ALL.iter().find(|strategy| strategy.name() == name) {
            Some(&strategy) => Ok(strategy),
            None => refuse!(
                "no strategy {name:?}; use beam, stem-first, cycle-first, uniform, biased, grow or grow-minimise"
            ),
        }
    }
}

/// What to search for. With no target, no work budget and no time limit, a search may never end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// 2 to 16. Past 12, only the cycle-first beam runs.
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
    /// Once the job is a second old, write the certificate of each gain here, over any file of that name.
    /// The last one is still the caller's to write.
    pub save_to: Option<PathBuf>,
    /// The same, in place of `save_to`, for a file that must not replace one which appears during the job.
    pub out: Option<OutFile>,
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
            save_to: None,
            out: None,
        }
    }

    /// Where each gain is written, if anywhere.
    pub(crate) fn file_for_gains(&self) -> Option<OutFile> {
        self.out.clone().or_else(|| self.save_to.as_deref().map(OutFile::replacing))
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
    let (open, strategy) =
        (River::new(Instance::open(people)?, boat)?, options.strategy.for_size(people, boat));
    if strategy != Strategy::CycleFirst && people > Size::MAX_PEOPLE {
        past_limit!(
            "{} searches for at most {} people; use the default strategy",
            strategy.name(),
            Size::MAX_PEOPLE
        );
    }
    if options.width == 0 || options.memory == 0 {
        refuse!("the beam needs room; give ‹width› and ‹memory› of at least 1");
    }
    let start = if strategy == Strategy::CycleFirst { ferry::plainest(&open) } else { open.clone() };
    let mut tally = Tally::new(start, options, on_gain, control);
    // Forbidding splits cannot make a crossing where there is none, nor lengthen one of a single trip.
    if tally.trips > Some(1) {
        control.in_pool(|| {
            match strategy {
                Strategy::CycleFirst => cycle_first::run(&open, &mut tally),
                _ => bitset::dispatch(Size::new(people, boat)?, options.instructions, InBitSets(&mut tally)),
            }
            Ok(())
        })?;
    }
    let Tally { river, trips, gains, work, work_to_best, .. } = tally;
    assert_eq!(river.trips(), trips, "the fast scorer agrees with the reference");
    Ok(Found { river, trips, gains, work, work_to_best })
}

struct InBitSets<'a, 'b>(&'a mut Tally<'b>);

impl Job for InBitSets<'_, '_> {
    type Output = ();

    fn run<N: Nodes>(self, graph: &Graph<N>) {
        match self.0.options.strategy {
            Strategy::Beam | Strategy::StemFirst => beam::run(graph, self.0),
            _ => trial_and_error::run(graph, self.0),
        }
    }
}
