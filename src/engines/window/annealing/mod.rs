//! Annealing: wide windows, each of which frees all that a stem has in one band. `docs/ladder.md` gives the method.
//!
//! A narrow window keeps the order of the crossing, and has little more room than its old route took. A wide one has
//! all of its band, and its route is turned round and reordered as it goes.
//!
//! Invariant: what a lap gives depends on the seed and the laps before it, never on the clock or the threads.

mod arms;
mod ground;
#[cfg(test)]
mod tests;
mod trial;
mod wide;

use rand::prelude::*;
use rayon::prelude::*;

use super::crossing::Crossing;
use super::{LOOKS_A_STEP, Rung, Setting};
use crate::Result;
use crate::base::random::{self, Random};
use crate::engines::band::Band;
use crate::engines::gain::Source;
use trial::{PILOT_EFFORT, Trial, main_bands};

/// The trials of a lap, which run side by side.
const TRIALS: usize = 4;

/// The annealing's work for each step of the narrow windows' work.
const SHARE: u64 = 4;

pub(crate) struct Annealing<'a> {
    setting: &'a Setting<'a>,
    boat: usize,
    random: Random,
    /// Each lap has half as much again as the last.
    effort: usize,
    /// The most trips that a skeleton has come to, and its band.
    favourite: Option<(u32, Band)>,
    /// Whether the last gain was made from a skeleton. Most trials start as that one did.
    afresh: bool,
    looks: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Skeleton(Band),
    Best,
}

impl<'a> Annealing<'a> {
    /// With fewer people a stem does not keep to bands. With more seats every band touches "everyone".
    pub fn suits(people: usize, boat: usize) -> bool {
        people >= 9 && (2..people.div_ceil(2)).contains(&boat)
    }

    /// For a river that it [suits](Self::suits), and that forbids and pins nothing.
    pub fn new(setting: &'a Setting<'a>, boat: usize, seed: u64) -> Self {
        let random = random::stream(seed, 1);
        Self { setting, boat, random, effort: PILOT_EFFORT, favourite: None, afresh: true, looks: 0 }
    }

    /// The steps of work so far.
    pub fn work(&self) -> u64 {
        self.looks / LOOKS_A_STEP
    }

    pub fn is_due(&self, windows_work: u64) -> bool {
        self.work() <= SHARE * windows_work
    }

    /// Makes a few trials, and gives the longest result unless it is shorter than `best`. One of the same length
    /// is new ground for the narrow windows.
    pub fn lap(&mut self, best: &Crossing) -> Result<Option<Rung>> {
        let (setting, boat, effort, starts) = (self.setting, self.boat, self.effort, self.starts());
        let mut trials =
            starts.map(|_| Trial { setting, effort, random: Random::from_rng(&mut self.random), looks: 0 });
        let run = |(trial, start): (&mut Trial, Start)| match start {
            Start::Skeleton(band) => trial.afresh(band, boat),
            Start::Best => trial.again(best).map(Some),
        };
        let results =
            trials.par_iter_mut().zip(starts).with_max_len(1).map(run).collect::<Result<Vec<_>>>()?;
        self.looks += trials.iter().map(|trial| trial.looks).sum::<u64>();
        self.effort = effort.saturating_add(effort / 2);

        let (mut most, mut rung) = (best.trips(), None);
        for (start, result) in starts.into_iter().zip(results) {
            let Some((crossing, band)) = result else { continue };
            let (trips, afresh) = (crossing.trips(), start != Start::Best);
            if afresh && self.favourite.is_none_or(|(most, _)| trips > most) {
                self.favourite = Some((trips, band));
            }
            if trips > most {
                (most, self.afresh) = (trips, afresh);
            }
            if trips == most {
                let how = format!("{} annealed, in {band}", if afresh { "a new stem" } else { "the stem" });
                rung = Some(Rung { crossing, by: Source::Search, how });
            }
        }
        Ok(rung)
    }

    /// Skeletons go through each main band until one has a result, and then through the favourite.
    fn starts(&self) -> [Start; TRIALS] {
        let bands = match self.favourite {
            None => main_bands(self.setting.graph.people()).collect(),
            Some((_, band)) => vec![band; if self.afresh { TRIALS - 1 } else { 1 }],
        };
        std::array::from_fn(|number| bands.get(number).map_or(Start::Best, |&band| Start::Skeleton(band)))
    }
}
