//! One trial of the annealing: where it starts, and the wide windows that it anneals.
//!
//! Its length is given in *sweeps*. A sweep is one step for each node that the window can use.

use rand::prelude::*;

use super::wide::{COLD, HOT, WideWindow};
use crate::Result;
use crate::base::random::Random;
use crate::engines::band::Band;
use crate::engines::search::skeleton;
use crate::engines::window::Context;
use crate::engines::window::crossing::Crossing;

/// The length of a *pilot*: a brief annealing, which tells a good skeleton from a poor one.
pub(super) const PILOT_SWEEPS: usize = 100;

/// The pilots of a trial get a quarter of its sweeps, while they are no more than this many.
const MOST_PILOTS: usize = 16;

/// The sweeps stop at this many times the usable nodes. More trials then gain more than longer ones.
const MOST_SWEEPS_PER_NODE: usize = 64;

const COST_PER_SKELETON: u64 = 500_000;

/// Only this many bands from the middle are large enough to carry most of a stem.
const MAIN_BANDS: usize = 3;

/// A route that fills its band needs a higher temperature to change than one that is still growing.
const HOTTEST: u32 = 3 * HOT;

pub(super) fn main_bands(people: usize) -> impl Iterator<Item = Band> {
    Band::all(people).take(MAIN_BANDS)
}

/// A crossing, and the band that holds most of it.
pub(super) struct Annealed {
    pub crossing: Crossing,
    pub band: Band,
}

pub(super) struct Trial<'a> {
    context: &'a Context<'a>,
    sweeps: usize,
    random: Random,
    pub cost: u64,
}

impl<'a> Trial<'a> {
    pub fn new(context: &'a Context<'a>, sweeps: usize, random: Random) -> Self {
        Self { context, sweeps, random, cost: 0 }
    }

    /// Anneals `crossing` again, from a random temperature.
    pub fn reheat(&mut self, crossing: &Crossing) -> Result<Annealed> {
        let trips_in = |band: &Band| {
            let trips = crossing.nodes().array_windows();
            trips.filter(|&&[from, to]| band.holds_trip(from, to)).count()
        };
        let band = Band::all(self.context.graph.people()).max_by_key(trips_in).expect("there is a band");
        let temperature = self.random.random_range(COLD..=HOTTEST);
        let crossing = self.anneal(crossing.clone(), band, temperature, self.sweeps)?;
        Ok(Annealed { crossing, band })
    }

    /// Anneals a new skeleton through `band`, if it finds one. With sweeps to spare it takes the best of several
    /// pilots, of which every fourth goes through any main band.
    pub fn restart(&mut self, band: Band, boat: usize) -> Result<Option<Annealed>> {
        let graph = self.context.graph;
        let pilots = (self.sweeps / 4 / PILOT_SWEEPS).clamp(1, MOST_PILOTS);
        let mut starts = Vec::new();
        for pilot in 1..=pilots {
            self.context.control.check()?;
            self.cost += COST_PER_SKELETON;
            let any_band = main_bands(graph.people()).choose(&mut self.random).expect("there is a band");
            let band = if pilot.is_multiple_of(4) { any_band } else { band };
            let Some(nodes) = skeleton(graph, boat, band, &mut self.random) else { continue };
            let mut crossing = Crossing::new(nodes, graph);
            if pilots > 1 {
                crossing = self.anneal(crossing, band, HOT, PILOT_SWEEPS)?;
            }
            starts.push(Annealed { crossing, band });
        }
        let Some(Annealed { crossing, band }) = starts.into_iter().max_by_key(|start| start.crossing.trips())
        else {
            return Ok(None);
        };
        let crossing = self.anneal(crossing, band, HOT, self.sweeps)?;
        Ok(Some(Annealed { crossing, band }))
    }

    /// Anneals the `first` band from `temperature`, and then every other.
    fn anneal(
        &mut self,
        mut crossing: Crossing,
        first: Band,
        temperature: u32,
        sweeps: usize,
    ) -> Result<Crossing> {
        let Self { context, random, cost, .. } = self;
        let others = Band::all(context.graph.people()).filter(|&band| band != first);
        for band in [first].into_iter().chain(others) {
            context.control.check()?;
            let Some(window) = WideWindow::new(&crossing, band, context, cost) else { continue };
            let steps = window.usable * sweeps.min(MOST_SWEEPS_PER_NODE * window.usable);
            if let Some(annealed) = window.anneal(temperature, steps, random, cost)? {
                crossing = annealed;
            }
        }
        Ok(crossing)
    }
}
