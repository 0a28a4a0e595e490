//! One trial of a lap: where it starts, and the wide windows that it anneals.

use rand::prelude::*;

use super::wide::{COLD, HOT, Wide};
use crate::Result;
use crate::base::random::Random;
use crate::engines::band::Band;
use crate::engines::search::skeleton;
use crate::engines::window::Setting;
use crate::engines::window::crossing::Crossing;

/// The *effort* is a window's steps for each usable node. This much tells a good skeleton from a poor one.
pub(super) const PILOT_EFFORT: usize = 100;

/// The effort stops at this many times the usable nodes. More trials then gain more than longer ones.
const MOST_EFFORT_A_NODE: usize = 64;

/// The pilots of a trial get a quarter of its effort, while they are no more than this many.
const MOST_PILOTS: usize = 16;

/// Drawing a skeleton takes about this many looks at a neighbour.
const LOOKS_A_SKELETON: u64 = 500_000;

/// Only this many bands from the middle are large enough to carry most of a stem.
const MAIN_BANDS: usize = 3;

/// A full band melts at a higher heat than one that is filling.
const HOTTEST: u32 = 3 * HOT;

pub(super) fn main_bands(people: usize) -> impl Iterator<Item = Band> {
    Band::all(people).take(MAIN_BANDS)
}

pub(super) struct Trial<'a> {
    pub setting: &'a Setting<'a>,
    pub effort: usize,
    pub random: Random,
    pub looks: u64,
}

impl Trial<'_> {
    /// Anneals `crossing` from any heat. Gives the result, and the band that holds most of it.
    pub fn again(&mut self, crossing: &Crossing) -> Result<(Crossing, Band)> {
        let trips_in = |band: &Band| {
            crossing.nodes().array_windows().filter(|&&[from, to]| band.holds_trip(from, to)).count()
        };
        let band = Band::all(self.setting.graph.people()).max_by_key(trips_in).expect("there is a band");
        let hot = self.random.random_range(COLD..=HOTTEST);
        Ok((self.anneal(crossing.clone(), band, hot, self.effort)?, band))
    }

    /// Anneals a new skeleton through `band`, if it finds one. With effort to spare it takes the best of several
    /// *pilots*, which are skeletons annealed briefly. One in four of those may go through another band.
    pub fn afresh(&mut self, band: Band, boat: usize) -> Result<Option<(Crossing, Band)>> {
        let graph = self.setting.graph;
        let (pilots, mut starts) = ((self.effort / 4 / PILOT_EFFORT).clamp(1, MOST_PILOTS), Vec::new());
        for pilot in 0..pilots {
            self.setting.control.check()?;
            self.looks += LOOKS_A_SKELETON;
            let other = main_bands(graph.people()).choose(&mut self.random);
            let band = other.filter(|_| pilot % 4 == 3).unwrap_or(band);
            let Some(nodes) = skeleton(graph, boat, band, &mut self.random) else { continue };
            let start = Crossing::new(nodes, graph);
            starts
                .push((if pilots > 1 { self.anneal(start, band, HOT, PILOT_EFFORT)? } else { start }, band));
        }
        let Some((start, band)) = starts.into_iter().max_by_key(|(start, _)| start.trips()) else {
            return Ok(None);
        };
        Ok(Some((self.anneal(start, band, HOT, self.effort)?, band)))
    }

    /// Anneals the `first` band, and then every other.
    fn anneal(&mut self, mut crossing: Crossing, first: Band, hot: u32, effort: usize) -> Result<Crossing> {
        let Self { setting, random, looks, .. } = self;
        let others = Band::all(setting.graph.people()).filter(|&band| band != first);
        for band in [first].into_iter().chain(others) {
            setting.control.check()?;
            let Some(wide) = Wide::new(&crossing, band, setting, looks) else { continue };
            let steps = wide.usable * effort.min(MOST_EFFORT_A_NODE * wide.usable);
            crossing = wide.anneal(hot, steps, random, looks)?.unwrap_or(crossing);
        }
        Ok(crossing)
    }
}
