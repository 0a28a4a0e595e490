//! The four strategies of Thomas's write-up (thomash.fr, "IBM Ponder This challenge - May 2019").
//!
//! We depart from it in running on the folded graph, and in cutting the run into episodes: a batch of
//! samples, or all from one restart to the next. Each has its own seed, and they are tallied in order,
//! so the result does not depend on which thread ran which.

use rand::prelude::*;

use super::Strategy;
use super::tally::Tally;
use crate::Control;
use crate::base::parallel;
use crate::base::random::{self, Random};
use crate::engines::bitset::{Graph, Nodes};
use crate::rules::river::{Group, Instance};

/// The write-up restarts after this many steps without a gain. A batch of samples is as long.
const PATIENCE: u64 = 10_000;

pub(super) fn run<N: Nodes>(graph: &Graph<N>, tally: &mut Tally) {
    let (options, control) = (tally.options, tally.control);
    let batch = 8 * rayon::current_num_threads();
    for first in (0..).step_by(batch) {
        let budget = tally.work_left();
        let play = |index| {
            let random = random::stream(options.seed, first + index as u64);
            let mut episode = Episode { graph, control, random, budget, scored: 0, gains: Vec::new() };
            let whole = episode.play(options.strategy).is_some();
            (episode, whole)
        };
        for (episode, whole) in parallel::map(batch, &play) {
            let (before, left) = (tally.work, tally.work_left());
            for &(scored, trips, allowed) in episode.gains.iter().take_while(|gain| gain.0 <= left) {
                tally.work = before + scored;
                tally.offer(trips, || graph.instance(allowed), || options.strategy.name().into());
                if tally.reached_target() {
                    return;
                }
            }
            tally.work = before + episode.scored.min(left);
            if !whole || tally.work_left() == 0 {
                return;
            }
        }
    }
}

struct Episode<'a, N> {
    graph: &'a Graph<N>,
    control: &'a Control,
    random: Random,
    budget: u64,
    scored: u64,
    /// How many instances had been scored at each gain, with its trips and allowed nodes.
    gains: Vec<(u64, u32, N)>,
}

impl<N: Nodes> Episode<'_, N> {
    /// Returns `None`, as each method below does, if a limit cut the episode short.
    fn play(&mut self, strategy: Strategy) -> Option<()> {
        match strategy {
            Strategy::Uniform => (0..PATIENCE).try_for_each(|_| self.sample(0.5)),
            Strategy::Biased => (0..PATIENCE).try_for_each(|_| {
                let probability = self.random.random();
                self.sample(probability)
            }),
            _ => self.grow(strategy == Strategy::GrowMinimise),
        }
    }

    /// The trips of an instance, and 0 if it has no crossing.
    fn score(&mut self, allowed: N) -> Option<u32> {
        if self.scored >= self.budget || self.scored.is_multiple_of(1024) && self.control.stopped() {
            return None;
        }
        self.scored += 1;
        let trips = self.graph.trips(allowed).unwrap_or(0);
        if trips > self.gains.last().map_or(0, |gain| gain.1) {
            self.gains.push((self.scored, trips, allowed));
        }
        Some(trips)
    }

    fn sample(&mut self, probability: f64) -> Option<()> {
        let mut allowed = N::empty();
        for side in Instance::splits(self.graph.size.people) {
            if !self.random.random_bool(probability) {
                allowed.insert(side);
            }
        }
        self.score(allowed | self.graph.complements(allowed)).map(drop)
    }

    fn grow(&mut self, minimise: bool) -> Option<()> {
        let mut allowed = self.graph.all_nodes();
        let (mut best, mut best_trips) = (allowed, self.score(allowed)?);
        let mut idle = 0;
        while idle < PATIENCE {
            idle += 1;
            let split = self.allowed_split(allowed);
            allowed = allowed - self.graph.split(split);
            match self.score(allowed)? {
                0 => allowed = best,
                trips if trips > best_trips => {
                    if minimise {
                        allowed = self.minimised(allowed, trips)?;
                    }
                    (best, best_trips, idle) = (allowed, trips, 0);
                }
                _ => {}
            }
        }
        Some(())
    }

    /// A uniformly random split of `allowed`, which holds at least the start.
    fn allowed_split(&mut self, allowed: N) -> Group {
        loop {
            let side = Group::from_bits(self.random.next_u32()) & self.graph.everyone();
            if allowed.has(side) {
                return side;
            }
        }
    }

    fn minimised(&mut self, mut allowed: N, trips: u32) -> Option<N> {
        let mut forbidden: Vec<_> =
            Instance::splits(self.graph.size.people).filter(|&side| !allowed.has(side)).collect();
        forbidden.shuffle(&mut self.random);
        for side in forbidden {
            let more = allowed | self.graph.split(side);
            if self.score(more)? >= trips {
                allowed = more;
            }
        }
        Some(allowed)
    }
}
