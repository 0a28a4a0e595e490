//! A wide window: the part of a stem that lies in one band, and the search for a longer route through it.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::open_route::{Heads, OpenRoute};
use super::region::{Node, Region};
use crate::Result;
use crate::base::random::Random;
use crate::engines::band::Band;
use crate::engines::neighbours::Neighbours;
use crate::engines::window::Context;
use crate::engines::window::crossing::{Crossing, Cut};
use crate::rules::river::Group;

/// The temperature at which a route changes freely, and that at which it has stopped changing.
pub(super) const HOT: u32 = 40;
pub(super) const COLD: u32 = 10;

/// Heads that have not met within this many sweeps go back to where they last did.
const MOST_SWEEPS_APART: usize = 40;

/// The steps between two checks of the clock.
const STEPS_PER_POLL: usize = 1 << 14;

/// A step costs this much, and one more for this many nodes of the route.
const COST_PER_MOVE: usize = 16;
const ROUTE_NODES_PER_COST: usize = 64;

pub(super) struct WideWindow<'a> {
    crossing: &'a Crossing,
    context: &'a Context<'a>,
    /// From the kept node before the route to the kept node after it.
    positions: RangeInclusive<usize>,
    region: Region,
    /// The nodes of the band that the kept part leaves to the route.
    pub usable: usize,
}

impl<'a> WideWindow<'a> {
    /// `None` if the stem has no trip in `band`, or leaves less than a quarter of either size usable.
    pub fn new(crossing: &'a Crossing, band: Band, context: &'a Context, cost: &mut u64) -> Option<Self> {
        let positions = positions_in(crossing, band)?;
        let nodes = crossing.nodes();
        let kept = [&nodes[..=*positions.start()], &nodes[*positions.end()..crossing.way_back()]].concat();
        let region = Region::new(context.graph, &kept, &nodes[positions.clone()], band);
        *cost += region.cost;

        let mut usable = 0;
        for size in band.sizes() {
            let of_size = Group::all(context.graph.people()).filter(|node| node.len() == size).map(Node::of);
            let usable_of_size = of_size.clone().filter(|&node| region.is_usable(node)).count();
            if 4 * usable_of_size < of_size.count() {
                return None;
            }
            usable += usable_of_size;
        }
        Some(Self { crossing, context, positions, region, usable })
    }

    /// Cools the route from `hottest` over about `steps` steps. Gives the last of the longest crossings on the way,
    /// unless it met none as long as the old one.
    pub fn anneal(
        self,
        hottest: u32,
        steps: usize,
        random: &mut Random,
        cost: &mut u64,
    ) -> Result<Option<Crossing>> {
        let Self { crossing, context, positions, region, usable } = self;
        // The crossing with a new route, unless that makes a shortcut.
        let checked = |route: &[Node], cost: &mut u64| {
            let rerouted = with_route(crossing, &positions, route, context.graph);
            rerouted.is_shortest(context, cost).then_some(rerouted)
        };
        // Three whole routes: the longest that has passed the check, the last, and the last as long as the longest.
        // Routes of equal length are many, so only that one is checked, at the end.
        let mut best: Vec<_> = crossing.nodes()[positions.clone()].iter().copied().map(Node::of).collect();
        let mut last = best.clone();
        let mut last_tie = Vec::new();
        let mut improved = None;

        let mut open = OpenRoute::new(region, &best, fixed_nodes(crossing, context.graph));
        if !open.cut(&last, random) {
            return Ok(None);
        }
        let mut steps_apart = 0;
        for (temperature, steps) in cooling_schedule(hottest, steps) {
            for step in 0..steps {
                if step % STEPS_PER_POLL == 0 {
                    context.control.check()?;
                }
                match open.step(temperature, random) {
                    Heads::Met => last = open.route(),
                    Heads::Apart if steps_apart < MOST_SWEEPS_APART * usable => {
                        steps_apart += 1;
                        continue;
                    }
                    Heads::Apart => open.restore(&last),
                }
                steps_apart = 0;
                if last.len() == best.len() {
                    last_tie.clone_from(&last);
                } else if last.len() > best.len() {
                    if let Some(longer) = checked(&last, cost) {
                        best.clone_from(&last);
                        improved = Some(longer);
                    } else {
                        last.clone_from(&best);
                        open.restore(&last);
                    }
                }
                if !open.cut(&last, random) {
                    return Ok(improved);
                }
            }
            *cost += (steps * (COST_PER_MOVE + best.len() / ROUTE_NODES_PER_COST)) as u64;
        }
        let tie = if last_tie.len() == best.len() { checked(&last_tie, cost) } else { None };
        Ok(tie.or(improved))
    }
}

/// Each temperature from `hottest` down, and its share of the steps. The cooling is geometric: the temperature falls
/// by the same factor in the same time.
fn cooling_schedule(hottest: u32, steps: usize) -> impl Iterator<Item = (u32, usize)> {
    let share = |temperature: u32| 1.0 / f64::from(temperature);
    let total: f64 = (COLD..=hottest).map(share).sum();
    let steps_at = move |temperature| (steps as f64 * share(temperature) / total) as usize;
    (COLD..=hottest).rev().map(move |temperature| (temperature, steps_at(temperature)))
}

/// The part of the stem in which the band's trips outnumber the others by the most, and one more node at each end.
/// It is a maximum subarray, found in one pass.
fn positions_in(crossing: &Crossing, band: Band) -> Option<RangeInclusive<usize>> {
    let (mut start, mut lead) = (0, 0);
    let mut best = None;
    for (at, &[from, to]) in crossing.nodes()[..=crossing.fork()].array_windows().enumerate() {
        lead += if band.holds_trip(from, to) { 1 } else { -1 };
        if lead <= 0 {
            (start, lead) = (at + 1, 0);
        } else {
            best = best.max(Some((lead, start, at + 1)));
        }
    }
    let (_, start, end) = best?;
    let (first, last) = (start.saturating_sub(1), crossing.fork().min(end + 1));
    let frees_a_node = last - first > 1;
    frees_a_node.then_some(first..=last)
}

/// Where a connected set of complements touches the path twice, the two places must stay as close as they are. These
/// are the nodes between such places.
fn fixed_nodes(crossing: &Crossing, graph: &Neighbours) -> FxHashSet<Node> {
    let path = &crossing.nodes()[..crossing.way_back()];
    let position: FxHashMap<Group, usize> = path.iter().copied().zip(0..).collect();
    let complements =
        path.iter().map(|&node| graph.complement(node)).filter(|node| !position.contains_key(node));
    let mut unseen: FxHashSet<_> = complements.clone().collect();
    let mut fixed = FxHashSet::default();
    for first in complements {
        if !unseen.remove(&first) {
            continue;
        }
        let mut stack = vec![first];
        let mut touched = Vec::new();
        while let Some(node) = stack.pop() {
            for next in graph.of(node) {
                if unseen.remove(next) {
                    stack.push(*next);
                }
                touched.extend(position.get(next).copied());
            }
        }
        if let (Some(&low), Some(&high)) = (touched.iter().min(), touched.iter().max()) {
            fixed.extend((low + 1..high).map(|at| Node::of(path[at])));
        }
    }
    fixed
}

/// The walk of `crossing` with `route` at these positions of its stem.
fn with_route(
    crossing: &Crossing,
    positions: &RangeInclusive<usize>,
    route: &[Node],
    graph: &Neighbours,
) -> Crossing {
    let (from, to) = (*positions.start(), *positions.end());
    let more_nodes = route.len() - (to - from + 1);
    let cut = Cut { from, to, gain: 2 * more_nodes as i32, in_stem: true };
    let inner: Vec<_> = route[1..route.len() - 1].iter().map(|node| node.group()).collect();
    Crossing::new(crossing.rerouted([(cut, &inner[..])].into_iter()), graph)
}
