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
mod wide;

use rand::prelude::*;
use rayon::prelude::*;

use super::crossing::Crossing;
use super::{LOOKS_A_STEP, Rung, Setting};
use crate::Result;
use crate::base::random::{self, Random};
use crate::engines::band::Band;
use crate::engines::gain::Source;
use crate::engines::search::skeleton;
use wide::{COLD, HOT, Wide};

/// The tries of a lap, which run side by side.
const TRIES: usize = 4;

/// Only this many bands from the middle are large enough to carry most of a stem.
const MAIN_BANDS: usize = 3;

/// A window's steps for each usable node, in the first lap. Each lap has half as many again.
const FIRST_EFFORT: usize = 100;

/// The effort stops at this many times the usable nodes. More tries then gain more than longer ones.
const MOST_EFFORT_A_NODE: usize = 32;

/// Drawing a skeleton takes about this many looks at a neighbour.
const LOOKS_A_TRY: u64 = 500_000;

/// The annealing's work for each step of the narrow windows' work.
const SHARE: u64 = 4;

pub(crate) struct Annealing<'a> {
    setting: &'a Setting<'a>,
    boat: usize,
    random: Random,
    effort: usize,
    /// The most trips that a skeleton has come to, and its band.
    favourite: Option<(u32, Band)>,
    /// Whether the last gain was made from a skeleton. Most tries start as that one did.
    afresh: bool,
    looks: u64,
}

/// One try, which anneals `band` and then every other.
struct Try {
    /// Whether it starts from a new skeleton, or else from the best crossing.
    afresh: bool,
    band: Band,
    random: Random,
    looks: u64,
}

impl<'a> Annealing<'a> {
    /// With fewer people a stem does not keep to bands. With more seats every band touches "everyone".
    pub fn suits(people: usize, boat: usize) -> bool {
        people >= 9 && (2..people.div_ceil(2)).contains(&boat)
    }

    /// For a river that it [suits](Self::suits), and that forbids and pins nothing.
    pub fn new(setting: &'a Setting<'a>, boat: usize, seed: u64) -> Self {
        let random = random::stream(seed, 1);
        Self { setting, boat, random, effort: FIRST_EFFORT, favourite: None, afresh: true, looks: 0 }
    }

    /// The steps of work so far.
    pub fn work(&self) -> u64 {
        self.looks / LOOKS_A_STEP
    }

    pub fn is_due(&self, windows_work: u64) -> bool {
        self.work() <= SHARE * windows_work
    }

    /// Makes a few tries, and gives the longest result if it is longer than `best`.
    pub fn lap(&mut self, best: &Crossing) -> Result<Option<Rung>> {
        let mut tries = self.plan(best);
        let run = |one: &mut Try| self.run(one, best);
        let results = tries.par_iter_mut().with_max_len(1).map(run).collect::<Result<Vec<_>>>()?;
        self.effort = self.effort.saturating_add(self.effort / 2);

        let (mut trips, mut rung) = (best.trips(), None);
        for (Try { afresh, band, looks, .. }, result) in tries.into_iter().zip(results) {
            self.looks += looks;
            let Some(crossing) = result else { continue };
            if afresh && self.favourite.is_none_or(|(most, _)| crossing.trips() > most) {
                self.favourite = Some((crossing.trips(), band));
            }
            if crossing.trips() > trips {
                (trips, self.afresh) = (crossing.trips(), afresh);
                let how = format!("{} annealed, in {band}", if afresh { "a new stem" } else { "the stem" });
                rung = Some(Rung { crossing, by: Source::Search, how });
            }
        }
        Ok(rung)
    }

    /// Skeletons go through each main band until one has a result, and then through the favourite.
    fn plan(&mut self, best: &Crossing) -> Vec<Try> {
        let bands = || Band::all(self.setting.graph.people());
        let trips_in = |band: &Band| {
            best.nodes().array_windows().filter(|&&[from, to]| band.holds_trip(from, to)).count()
        };
        let own = bands().max_by_key(trips_in).expect("there is a band");
        let fresh = match self.favourite {
            None => bands().take(MAIN_BANDS).collect(),
            Some((_, band)) => vec![band; if self.afresh { TRIES - 1 } else { 1 }],
        };
        let plan = |number| Try {
            afresh: number < fresh.len(),
            band: fresh.get(number).copied().unwrap_or(own),
            random: Random::from_rng(&mut self.random),
            looks: 0,
        };
        (0..TRIES).map(plan).collect()
    }

    /// `None` if it found no skeleton.
    fn run(&self, one: &mut Try, best: &Crossing) -> Result<Option<Crossing>> {
        let (setting, Try { afresh, band: first, random, looks }) = (self.setting, one);
        *looks += LOOKS_A_TRY;
        let (mut crossing, hot) = if *afresh {
            let Some(nodes) = skeleton(setting.graph, self.boat, *first, random) else { return Ok(None) };
            (Crossing::new(nodes, setting.graph), HOT)
        } else {
            (best.clone(), random.random_range(COLD..=HOT))
        };
        for band in [*first].into_iter().chain(Band::all(setting.graph.people()).filter(|band| band != first))
        {
            setting.control.check()?;
            let Some(wide) = Wide::new(&crossing, band, setting, looks) else { continue };
            let steps = wide.usable * self.effort.min(MOST_EFFORT_A_NODE * wide.usable);
            crossing = wide.anneal(hot, steps, random, looks)?.unwrap_or(crossing);
        }
        Ok(Some(crossing))
    }
}
