//! The four strategies of Thomas's write-up (thomash.fr, "IBM Ponder This challenge - May 2019").
//!
//! We depart from it in running on the folded graph, and in cutting the run into episodes: a batch of
//! samples, or all from one restart to the next. Each has its own seed, and they are counted in order,
//! so the result does not depend on which thread ran which.

use rand::prelude::*;

use super::Strategy;
use super::incumbent::Incumbent;
use crate::Control;
use crate::base::parallel;
use crate::base::random::{self, Random};
use crate::engines::bitset::{Graph, Nodes};
use crate::rules::river::{Group, Instance};

/// The write-up restarts after this many steps without a gain. A batch of samples is as long.
const PATIENCE: u64 = 10_000;

pub(super) fn run<N: Nodes>(graph: &Graph<N>, incumbent: &mut Incumbent) {
    let (options, control) = (incumbent.options, incumbent.control);
    let batch = 8 * rayon::current_num_threads();
    for first in (0..).step_by(batch) {
        let budget = incumbent.work_left();
        let play = |index| {
            let random = random::stream(options.seed, first + index as u64);
            let mut episode = Episode { graph, control, random, budget, scored: 0, gains: Vec::new() };
            let end = episode.play(options.strategy);
            (episode, end)
        };
        for (episode, end) in parallel::map(batch, &play) {
            let (work_before, work_left) = (incumbent.work, incumbent.work_left());
            for gain in episode.gains.iter().take_while(|gain| gain.scored <= work_left) {
                incumbent.work = work_before + gain.scored;
                incumbent.offer(
                    gain.trips,
                    || graph.instance(gain.allowed),
                    || options.strategy.name().into(),
                );
                if incumbent.reached_target() {
                    return;
                }
            }
            incumbent.work = work_before + episode.scored.min(work_left);
            if end.is_err() || incumbent.work_left() == 0 {
                return;
            }
        }
    }
}

/// The work budget or the clock has ended an episode early.
struct LimitReached;

/// An instance that took more trips than any before it in its episode.
struct EpisodeGain<N> {
    /// How many instances had been scored by then.
    scored: u64,
    trips: u32,
    allowed: N,
}

struct Episode<'a, N> {
    graph: &'a Graph<N>,
    control: &'a Control,
    random: Random,
    budget: u64,
    scored: u64,
    gains: Vec<EpisodeGain<N>>,
}

impl<N: Nodes> Episode<'_, N> {
    fn play(&mut self, strategy: Strategy) -> Result<(), LimitReached> {
        if matches!(strategy, Strategy::Grow | Strategy::GrowMinimise) {
            return self.grow(strategy == Strategy::GrowMinimise);
        }
        for _ in 0..PATIENCE {
            let probability = if strategy == Strategy::Biased { self.random.random() } else { 0.5 };
            self.sample(probability)?;
        }
        Ok(())
    }

    /// The trips of an instance, and 0 if it has no crossing.
    fn score(&mut self, allowed: N) -> Result<u32, LimitReached> {
        let is_time_to_poll = self.scored.is_multiple_of(1024);
        if self.scored >= self.budget || (is_time_to_poll && self.control.stopped()) {
            return Err(LimitReached);
        }
        self.scored += 1;
        let trips = self.graph.trips(allowed).unwrap_or(0);
        if trips > self.gains.last().map_or(0, |gain| gain.trips) {
            self.gains.push(EpisodeGain { scored: self.scored, trips, allowed });
        }
        Ok(trips)
    }

    /// Scores an instance that forbids each split with this probability.
    fn sample(&mut self, probability: f64) -> Result<(), LimitReached> {
        let mut allowed = N::empty();
        for side in Instance::splits(self.graph.size.people) {
            if !self.random.random_bool(probability) {
                allowed.insert(side);
            }
        }
        self.score(allowed | self.graph.complements(allowed))?;
        Ok(())
    }

    fn grow(&mut self, minimise: bool) -> Result<(), LimitReached> {
        let mut allowed = self.graph.all_nodes();
        let (mut best, mut best_trips) = (allowed, self.score(allowed)?);
        let mut steps_without_gain = 0;
        while steps_without_gain < PATIENCE {
            steps_without_gain += 1;
            let split = self.allowed_split(allowed);
            allowed = allowed - self.graph.split(split);
            match self.score(allowed)? {
                0 => allowed = best,
                trips if trips > best_trips => {
                    if minimise {
                        allowed = self.minimised(allowed, trips)?;
                    }
                    (best, best_trips) = (allowed, trips);
                    steps_without_gain = 0;
                }
                _ => {}
            }
        }
        Ok(())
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

    /// Allows again, in random order, every split that `trips` trips do not need.
    fn minimised(&mut self, mut allowed: N, trips: u32) -> Result<N, LimitReached> {
        let mut forbidden: Vec<_> =
            Instance::splits(self.graph.size.people).filter(|&side| !allowed.has(side)).collect();
        forbidden.shuffle(&mut self.random);
        for side in forbidden {
            let more = allowed | self.graph.split(side);
            if self.score(more)? >= trips {
                allowed = more;
            }
        }
        Ok(allowed)
    }
}
