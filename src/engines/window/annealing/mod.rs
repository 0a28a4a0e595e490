//! Simulated annealing of wide windows, each of which frees all that a stem has in one band. `docs/ladder.md` gives
//! the method.
//!
//! A narrow window keeps the order of the crossing, and has little more room than its old route took. A wide one has
//! all of its band, and its route is turned round and reordered as it goes.
//!
//! Invariant: what an iteration gives depends on the seed and the iterations before it, never on the clock or the
//! threads.

mod open_route;
mod region;
#[cfg(test)]
mod tests;
mod trial;
mod wide;

use rand::prelude::*;
use rayon::prelude::*;

use super::crossing::Crossing;
use super::{COST_PER_STEP, Context, Improvement};
use crate::Result;
use crate::base::random::{self, Random};
use crate::engines::band::Band;
use crate::engines::gain::Source;
use trial::{Annealed, PILOT_SWEEPS, Trial, main_bands};

/// The trials of an iteration, which run side by side.
const TRIALS: usize = 4;

/// The annealing's work for each step of the narrow windows' work.
const WORK_PER_WINDOW_STEP: u64 = 4;

pub(crate) struct Annealing<'a> {
    context: &'a Context<'a>,
    boat: usize,
    random: Random,
    /// The length of a trial. Each iteration has half as many again as the last.
    sweeps: usize,
    /// The most trips that a trial from a skeleton has come to, and its band.
    best_restart: Option<(u32, Band)>,
    /// Whether the last gain was made from a skeleton. Most trials start as that one did.
    restarts_pay: bool,
    cost: u64,
}

/// What a trial anneals.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    /// A new, short crossing through this band.
    Skeleton(Band),
    /// The best crossing so far.
    Best,
}

impl<'a> Annealing<'a> {
    /// With fewer people a stem does not keep to bands. With more seats every band touches "everyone".
    pub fn suits(people: usize, boat: usize) -> bool {
        people >= 9 && boat >= 2 && boat < people.div_ceil(2)
    }

    /// For a river that it [suits](Self::suits), and that forbids and pins nothing.
    pub fn new(context: &'a Context<'a>, boat: usize, seed: u64) -> Self {
        let random = random::stream(seed, 1);
        Self { context, boat, random, sweeps: PILOT_SWEEPS, best_restart: None, restarts_pay: true, cost: 0 }
    }

    /// The steps of work so far.
    pub fn work(&self) -> u64 {
        self.cost / COST_PER_STEP
    }

    /// Whether it is behind its share, now that the narrow windows have done `windows_work`.
    pub fn is_due(&self, windows_work: u64) -> bool {
        self.work() <= WORK_PER_WINDOW_STEP * windows_work
    }

    /// Makes a few trials, and gives the longest result unless it is shorter than `best`. One of the same length
    /// is a new start for the narrow windows.
    pub fn iterate(&mut self, best: &Crossing) -> Result<Option<Improvement>> {
        let starts = self.starts();
        let mut trials =
            starts.map(|_| Trial::new(self.context, self.sweeps, Random::from_rng(&mut self.random)));
        let run = |(trial, start): (&mut Trial, Start)| match start {
            Start::Skeleton(band) => trial.restart(band, self.boat),
            Start::Best => trial.reheat(best).map(Some),
        };
        let results: Vec<_> =
            trials.par_iter_mut().zip(starts).with_max_len(1).map(run).collect::<Result<_>>()?;
        self.cost += trials.iter().map(|trial| trial.cost).sum::<u64>();
        self.sweeps = self.sweeps.saturating_add(self.sweeps / 2);

        let mut most_trips = best.trips();
        let mut longest = None;
        for (start, result) in starts.into_iter().zip(results) {
            let Some(Annealed { crossing, band }) = result else { continue };
            let trips = crossing.trips();
            let is_restart = start != Start::Best;
            if is_restart && self.best_restart.is_none_or(|(most, _)| trips > most) {
                self.best_restart = Some((trips, band));
            }
            if trips > most_trips {
                most_trips = trips;
                self.restarts_pay = is_restart;
            }
            if trips == most_trips {
                let stem = if is_restart { "a new stem" } else { "the stem" };
                let how = format!("{stem} annealed, in {band}");
                longest = Some(Improvement { crossing, by: Source::Search, how });
            }
        }
        Ok(longest)
    }

    /// Skeletons go through each main band until one has a result, and then through the band that has done best.
    /// The trials that are left start from the best crossing.
    fn starts(&self) -> [Start; TRIALS] {
        let bands = match self.best_restart {
            None => main_bands(self.context.graph.people()).collect(),
            Some((_, band)) if self.restarts_pay => vec![band; TRIALS - 1],
            Some((_, band)) => vec![band],
        };
        let mut starts = [Start::Best; TRIALS];
        for (start, band) in starts.iter_mut().zip(bands) {
            *start = Start::Skeleton(band);
        }
        starts
    }
}
