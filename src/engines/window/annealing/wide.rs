//! A wide window: the part of a stem that lies in one band, and the search for a longer route through it.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arms::{Arms, Heads};
use super::ground::{Ground, Node};
use crate::Result;
use crate::base::random::Random;
use crate::engines::band::Band;
use crate::engines::neighbours::Neighbours;
use crate::engines::window::Setting;
use crate::engines::window::crossing::{Crossing, Cut};
use crate::rules::river::Group;

/// The heat at which a route melts, and that at which it has frozen.
pub(super) const HOT: u32 = 40;
pub(super) const COLD: u32 = 10;

/// Heads that have not met within this many steps for each usable node go back to where they last did.
const PATIENCE: usize = 40;

/// Steps between two looks at the clock.
const STEPS_A_POLL: usize = 1 << 14;

/// A step takes about as long as this many looks at a neighbour, and one more for this many nodes of the route.
const LOOKS_A_STEP: usize = 16;
const NODES_A_LOOK: usize = 64;

pub(super) struct Wide<'a> {
    crossing: &'a Crossing,
    setting: &'a Setting<'a>,
    /// From the kept node before the route to the kept node after it.
    positions: RangeInclusive<usize>,
    ground: Ground,
    /// The nodes of the band that the kept part leaves to the route.
    pub usable: usize,
}

impl<'a> Wide<'a> {
    /// `None` if the stem has no trip in `band`, or leaves less than a quarter of either size usable.
    pub fn new(crossing: &'a Crossing, band: Band, setting: &'a Setting, looks: &mut u64) -> Option<Self> {
        let (nodes, positions) = (crossing.nodes(), positions_in(crossing, band)?);
        let kept = [&nodes[..=*positions.start()], &nodes[*positions.end()..crossing.way_back()]].concat();
        let ground = Ground::new(setting.graph, &kept, &nodes[positions.clone()], band);
        *looks += ground.looks;

        let usable_of = |size| {
            let of_size = Group::all(setting.graph.people()).filter(|node| node.len() == size).map(Node::of);
            let usable = of_size.clone().filter(|&node| ground.is_usable(node)).count();
            (4 * usable >= of_size.count()).then_some(usable)
        };
        let usable =
            usable_of(band.small)? + if band.large == band.small { 0 } else { usable_of(band.large)? };
        Some(Self { crossing, setting, positions, ground, usable })
    }

    /// Cools the route from `hot` over about `steps` steps. Gives the last of the longest crossings on the way,
    /// unless it met none as long as the old one.
    pub fn anneal(
        self,
        hot: u32,
        steps: usize,
        random: &mut Random,
        looks: &mut u64,
    ) -> Result<Option<Crossing>> {
        let Self { crossing, setting, positions, ground, usable } = self;
        let mut best: Vec<_> = crossing.nodes()[positions.clone()].iter().copied().map(Node::of).collect();
        let mut arms = Arms::new(ground, &best, held(crossing, setting.graph));
        let (mut last, mut gained, mut apart) = (best.clone(), None, 0);
        // The last route as long as the best. There are many, so only one is checked.
        let mut level = Vec::new();
        if !arms.cut(&last, random) {
            return Ok(None);
        }
        for (heat, steps) in schedule(hot, steps) {
            for step in 0..steps {
                if step % STEPS_A_POLL == 0 {
                    setting.control.check()?;
                }
                if arms.step(heat, random) == Heads::Met {
                    last = arms.route();
                } else if apart < PATIENCE * usable {
                    apart += 1;
                    continue;
                } else {
                    arms.lay(&last);
                }
                if last.len() > best.len() {
                    let longer = with_route(crossing, &positions, &last, setting.graph);
                    if longer.is_shortest(setting, looks) {
                        (best, gained) = (last.clone(), Some(longer));
                    } else {
                        last.clone_from(&best);
                        arms.lay(&last);
                    }
                } else if last.len() == best.len() {
                    level.clone_from(&last);
                }
                apart = 0;
                if !arms.cut(&last, random) {
                    return Ok(gained);
                }
            }
            *looks += (steps * (LOOKS_A_STEP + best.len() / NODES_A_LOOK)) as u64;
        }
        let level =
            (level.len() == best.len()).then(|| with_route(crossing, &positions, &level, setting.graph));
        Ok(level.filter(|level| level.is_shortest(setting, looks)).or(gained))
    }
}

/// Each heat from `hot` down, and its share of the steps. The heat falls by the same factor in the same time.
fn schedule(hot: u32, steps: usize) -> impl Iterator<Item = (u32, usize)> {
    let share = |heat: u32| 1.0 / f64::from(heat);
    let all: f64 = (COLD..=hot).map(share).sum();
    (COLD..=hot).rev().map(move |heat| (heat, (steps as f64 * share(heat) / all) as usize))
}

/// The part of the stem in which the band's trips outnumber the others by the most, and one more node at each end.
fn positions_in(crossing: &Crossing, band: Band) -> Option<RangeInclusive<usize>> {
    let (mut start, mut lead, mut best) = (0, 0, None);
    for (at, &[from, to]) in crossing.nodes()[..=crossing.fork()].array_windows().enumerate() {
        lead += if band.holds_trip(from, to) { 1 } else { -1 };
        if lead <= 0 {
            (start, lead) = (at + 1, 0);
        } else {
            best = best.max(Some((lead, start, at + 1)));
        }
    }
    let (_, start, end) = best?;
    Some(start.saturating_sub(1)..=crossing.fork().min(end + 1)).filter(|all| all.end() - all.start() > 1)
}

/// The nodes that lie between two which connected complements join. Those two must stay as close as they are.
fn held(crossing: &Crossing, graph: &Neighbours) -> FxHashSet<Node> {
    let path = &crossing.nodes()[..crossing.way_back()];
    let position: FxHashMap<_, _> = path.iter().copied().zip(0..).collect();
    let complements =
        path.iter().map(|&node| graph.complement(node)).filter(|node| !position.contains_key(node));
    let (mut unseen, mut held): (FxHashSet<_>, FxHashSet<_>) =
        (complements.clone().collect(), Default::default());
    for first in complements {
        let (mut reached, mut touched) = (Vec::from_iter(unseen.take(&first)), Vec::new());
        while let Some(node) = reached.pop() {
            reached.extend(graph.of(node).iter().filter_map(|next| unseen.take(next)));
            touched.extend(graph.of(node).iter().filter_map(|next| position.get(next).copied()));
        }
        if let (Some(&low), Some(&high)) = (touched.iter().min(), touched.iter().max()) {
            held.extend((low + 1..high).map(|at: usize| Node::of(path[at])));
        }
    }
    held
}

/// The walk of `crossing` with `route` at these positions of its stem.
fn with_route(
    crossing: &Crossing,
    positions: &RangeInclusive<usize>,
    route: &[Node],
    graph: &Neighbours,
) -> Crossing {
    let (from, to) = (*positions.start(), *positions.end());
    let cut = Cut { from, to, gain: 2 * (route.len() - (to - from + 1)) as i32, in_stem: true };
    let inner: Vec<_> = route[1..route.len() - 1].iter().map(|node| node.group()).collect();
    Crossing::new(crossing.rerouted([(cut, &inner[..])].into_iter()), graph)
}
