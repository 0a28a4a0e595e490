//! The window at the start of a crossing: keep the cycle and most of the stem, and grow the rest again by the beam.
//!
//! A window in the middle has only the room that its old route leaves. This one has all that the kept part leaves, and
//! no length is asked of it. A short regrowth is cheap, so it is far wider than a whole run can be.
//!
//! Invariant: what a lap gives depends on the seed and the laps before it, never on the clock or the threads.

use std::cmp::Reverse;

use rand::prelude::*;

use super::lollipop::Lollipop;
use super::run::{Plan, Run};
use super::taste::Taste;
use super::{ELITE, GENERATION, GROWTH};
use crate::base::parallel;
use crate::base::random::{self, Random};
use crate::engines::neighbours::Neighbours;
use crate::rules::river::Group;
use crate::{Control, Result};

/// A run's width times its layers: in the first lap for each layer of the crossing, and at most. The most takes
/// about 50 MB a thread.
const FIRST_EFFORT_A_LAYER: usize = 24;
const MOST_EFFORT: usize = 1 << 20;

const NARROWEST: usize = 4;

/// A run frees at least this many nodes, since with fewer the beam only finds the old route again. It frees at most
/// half of a stem that has more, since it would seldom make up what it gave away.
const FEWEST_FREED: usize = 30;

pub(crate) struct Regrowth<'a> {
    graph: &'a Neighbours<'a>,
    control: &'a Control,
    random: Random,
    /// Those of the last runs that lost nothing.
    tastes: Vec<Taste>,
    /// A run's width times its layers.
    effort: usize,
    pub work: u64,
}

/// A shortest crossing of the instance that allows just its splits.
pub(crate) struct Regrown {
    pub nodes: Vec<Group>,
    pub how: String,
}

impl<'a> Regrowth<'a> {
    /// `graph` is that of a river which forbids nothing.
    pub fn new(graph: &'a Neighbours<'a>, seed: u64, control: &'a Control) -> Self {
        let random = random::stream(seed, 1);
        Self { graph, control, random, tastes: Vec::new(), effort: 0, work: 0 }
    }

    /// Whether the next lap on `nodes` would leave its work at about `windows_work` or less. So it gets half of the
    /// work, and a short climb is not all spent on one lap that it cannot finish.
    pub fn is_due(&self, nodes: &[Group], windows_work: u64) -> bool {
        let lap = GENERATION * self.effort_for(nodes) * Run::steps_a_stem(self.graph);
        self.work + lap as u64 <= windows_work
    }

    fn effort_for(&self, nodes: &[Group]) -> usize {
        self.effort.max(FIRST_EFFORT_A_LAYER * (nodes.len() / 2).max(good_length(self.graph)))
    }

    /// Regrows the shortest crossing `nodes` several times. Gives the longest result, if that is a gain.
    pub fn lap(&mut self, nodes: &[Group]) -> Result<Option<Regrown>> {
        let (old, graph, control) = (Lollipop::of_crossing(nodes), self.graph, self.control);
        self.effort = self.effort_for(nodes);
        let plans: Vec<_> = (0..GENERATION).map(|_| self.plan(&old)).collect();
        let runs = parallel::map(GENERATION, &|number| {
            let run = Run::new(plans[number].clone(), graph, |_| control.stopped());
            (run.best_within(u64::MAX).map(|(lollipop, _)| lollipop), run.work)
        });
        control.check()?;
        self.work += runs.iter().map(|(_, work)| work).sum::<u64>();
        self.effort = MOST_EFFORT.min(self.effort + self.effort / GROWTH);

        let finished = plans.into_iter().zip(runs).filter_map(|(plan, (grown, _))| Some((plan, grown?)));
        let no_shorter = finished.filter(|(_, grown)| grown.height() >= old.height());
        // Of equals, the one that kept the least changes the most.
        let best = no_shorter.max_by_key(|(plan, grown)| (grown.height(), Reverse(plan.start.height())));
        let Some((Plan { start, taste, width }, grown)) = best else { return Ok(None) };
        self.tastes.insert(0, taste);
        self.tastes.truncate(ELITE);
        let how = format!("the first {} trips grown again, at width {width}", old.height() - start.height());
        Ok((grown.height() > old.height()).then(|| Regrown { nodes: grown.crossing(), how }))
    }

    fn plan(&mut self, old: &Lollipop) -> Plan {
        let Self { graph, random, .. } = self;
        let (length, kept) = (old.stem.len(), draw_kept(&old.stem, random));
        let layers = length.max(good_length(graph)) - kept;
        let taste = match self.tastes.choose(random).filter(|_| random.random()) {
            Some(good) => good.nudged(random),
            None => Taste::draw(graph, random),
        };
        Plan { start: old.first_part(kept), taste, width: (self.effort / layers).max(NARROWEST) }
    }
}

/// About as far as the beam grows any stem, however short the old one was.
fn good_length(graph: &Neighbours) -> usize {
    graph.node_count() / 16
}

/// How much of `stem` to keep. A good stem fills one *band*, a pair of sizes between which it alternates, and then
/// moves on to another. The bands hardly touch, so it mostly keeps whole ones.
fn draw_kept(stem: &[Group], random: &mut Random) -> usize {
    let most = stem.len().saturating_sub(FEWEST_FREED);
    let choices = most.min(stem.len() / 2)..=most;
    let leaves_a_band = |&at: &usize| at >= 2 && stem[at].len() != stem[at - 2].len();
    match choices.clone().filter(leaves_a_band).choose(random).filter(|_| random.random_ratio(3, 4)) {
        Some(at) => at + 1,
        None => random.random_range(choices),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::river::{Instance, River};

    #[test]
    fn a_regrown_crossing_is_a_shortest_one_and_longer_than_the_old() {
        for (people, boat) in [(9, 2), (10, 2), (9, 3), (9, 4)] {
            let open = River::new(Instance::open(people).unwrap(), boat).unwrap();
            let (graph, control) = (Neighbours::new(&open), Control::default());
            let mut regrowth = Regrowth::new(&graph, 1, &control);
            // The first stem that a narrow beam finishes is a short one. The very shortest may have no room at all.
            let mut random = random::stream(1, 0);
            let first_finished = |_| {
                let (start, taste) =
                    (Lollipop::draw(people, boat, &mut random), Taste::draw(&graph, &mut random));
                let run = Run::new(Plan { start, taste, width: 1 }, &graph, |_| false);
                (0..=run.work).find_map(|work| run.best_within(work)).filter(|(found, _)| found.height() > 3)
            };
            let mut nodes = (0..100).find_map(first_finished).unwrap().0.crossing();
            let first = nodes.len();
            for _ in 0..3 {
                assert_eq!(Lollipop::of_crossing(&nodes).crossing(), nodes);
                let Some(regrown) = regrowth.lap(&nodes).unwrap() else { continue };
                assert!(regrown.nodes.len() > nodes.len());
                nodes = regrown.nodes;
                let river = open.with_instance(Instance::allowing(people, nodes.iter().copied()));
                assert_eq!(river.trips(), Some(nodes.len() as u32 - 1), "{people} people, boat {boat}");
                assert!(nodes.windows(2).all(|trip| graph.adjacent(trip[0], trip[1])));
            }
            assert!(nodes.len() > first, "{people} people, boat {boat}");
        }
    }
}
