//! The cost of an enumeration, by stratified sampling of its tree.
//!
//! A *sample* goes down the pruned tree a layer at a time. It sorts the nodes of a layer into *strata* of
//! nodes that look alike, and keeps only a few of each stratum. Each has a weight: how many nodes it stands
//! for. Two nodes become one by adding their weights and keeping either with a chance in proportion to its
//! weight, so the weighted sum over a sample is an unbiased estimate of the sum over the tree.
//!
//! With one stratum of one node this is Knuth's random path. That nearly always misses the rare nodes with
//! much room left, below which most of the tree lies. Here they have strata of their own.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Continue};
use std::time::{Duration, Instant};

use rand::prelude::*;
use rayon::prelude::*;

use super::children::Viable;
use super::exhaust::Branch;
use super::{Children, Enumeration, Exhaust, Growth, Layer, PartlySearched, Step};
use crate::base::random::{self, Random};
use crate::engines::bitset::{self, Graph, Nodes, OnGraph};
use crate::formulas::river::{Pruning, Units};
use crate::rules::river::Group;
use crate::{Control, Error, Result};

/// A full estimate takes this many samples, as wide as this much work in nodes allows. If even narrow ones
/// take more than that, it takes fewer.
const SAMPLES: u64 = 16;
const LEAST_SAMPLES: u64 = 4;
const WORK: u64 = 30_000_000;
const MOST_WIDTH: u64 = 16;

/// A rough one takes up to this many of this width. It ends once it has done this much work, or one part in
/// this many of the work that it estimates.
const ROUGH_SAMPLES: u64 = 8;
const ROUGH_WIDTH: usize = 2;
const ROUGH_WORK: f64 = 2e6;
const ROUGH_SHARE: f64 = 100.0;

/// A sample of a vast tree would take too long. So each time that it has done its share of the work again, its
/// strata become twice as wide and it looks at half as many children, up to this many times.
const MOST_COARSENINGS: u64 = 4;

/// A step that takes longer than this may have been interrupted by the system.
const SUSPICIOUS_TIME: Duration = Duration::from_micros(300);

/// A large boat gives a node millions of children, so only about this many of each kind are looked at.
const MOST_CHILDREN: u64 = 32;

/// Making a child is about as much work as visiting this many nodes of the look ahead.
const NODES_A_CHILD: u64 = 4;

/// Listing this many children is about as much work as visiting a node.
const LISTED_A_NODE: u64 = 16;

/// What one sample says of the whole.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub nodes: f64,
    pub core_seconds: f64,
    /// What the sample itself took, in nodes.
    work: u64,
}

/// A part of the tree that is still to be searched.
pub(crate) struct Subtree<'a> {
    prefix: &'a [Group],
    children: Children,
    /// What comes before the end of this path is done.
    path: &'a [Branch],
}

impl<'a> Subtree<'a> {
    pub const WHOLE: Self = Self { prefix: &[], children: Children::All, path: &[] };

    pub fn left_of(units: &'a Units, unit: usize, searched: Option<&'a PartlySearched>) -> Self {
        let path = searched.map_or(&[][..], |searched| &searched.path);
        Self { prefix: &units.prefixes[unit], children: Children::of_unit(units, unit), path }
    }
}

/// Which sample to take.
#[derive(Clone, Copy)]
struct Draw {
    /// The most nodes that it keeps of a stratum.
    width: usize,
    /// Its share of the work.
    work: u64,
    seed: u64,
    /// Samples with different numbers are independent.
    number: u64,
}

impl Enumeration {
    /// The mean of a few narrow samples of `subtrees`, in a fraction of a second for up to 9 people. `None` if
    /// `control` stopped the first.
    pub fn rough_cost(self, subtrees: &[Subtree], seed: u64, control: &Control) -> Option<Cost> {
        let (mut total, mut samples) = (Cost::default(), 0.0);
        for number in 0..ROUGH_SAMPLES {
            let Some(cost) = self.sample(
                subtrees,
                Draw { width: ROUGH_WIDTH, work: ROUGH_WORK as u64 / 4, seed, number },
                control,
            ) else {
                break;
            };
            total.nodes += cost.nodes;
            total.core_seconds += cost.core_seconds;
            total.work += cost.work;
            samples += 1.0;
            if total.work as f64 > ROUGH_WORK.min(total.nodes / samples / ROUGH_SHARE) {
                break;
            }
        }
        let Cost { nodes, core_seconds, work } = total;
        (samples > 0.0).then_some(Cost { nodes: nodes / samples, core_seconds: core_seconds / samples, work })
    }

    /// Independent samples of `subtrees`, taken on all threads. If `control` stops them there are fewer.
    pub fn costs(self, subtrees: &[Subtree], seed: u64, control: &Control) -> Result<Vec<Cost>> {
        let work = WORK / SAMPLES;
        // A sample whose cost chose the width would bias the mean, so this one is not among them.
        let pilot = self
            .sample(subtrees, Draw { width: 1, work, seed, number: SAMPLES }, control)
            .ok_or(Error::Stopped)?;
        let width = (work / pilot.work.max(1)).clamp(1, MOST_WIDTH) as usize;
        let samples = (WORK / pilot.work.max(1)).clamp(LEAST_SAMPLES, SAMPLES);
        let sample = |number| self.sample(subtrees, Draw { width, work, seed, number }, control);
        control.in_pool(|| Ok((0..samples).into_par_iter().filter_map(sample).collect()))
    }

    /// `None` if `control` stopped it.
    fn sample(self, subtrees: &[Subtree], draw: Draw, control: &Control) -> Option<Cost> {
        if self.size.boat >= self.size.people {
            return Some(Cost::default());
        }
        bitset::dispatch(
            self.size,
            self.instructions,
            Sampling { enumeration: self, subtrees, draw, control },
        )
    }
}

struct Sampling<'a> {
    enumeration: Enumeration,
    subtrees: &'a [Subtree<'a>],
    draw: Draw,
    control: &'a Control,
}

impl OnGraph for Sampling<'_> {
    type Output = Option<Cost>;

    fn run<N: Nodes>(self, graph: &Graph<N>) -> Option<Cost> {
        let Enumeration { threshold, pruning, .. } = self.enumeration;
        let mut ignore = |_, _| threshold;
        let mut exhaust = Exhaust::with_pruning(pruning, graph, self.control, threshold, &mut ignore);
        let random = random::stream(self.draw.seed, self.draw.number);
        let mut sample = Sample {
            graph,
            strata: BTreeMap::new(),
            pruning,
            draw: self.draw,
            random,
            cost: Cost::default(),
        };
        for subtree in self.subtrees {
            if let Some(growth) = Growth::along(graph, subtree.prefix) {
                sample.add(Weighted { growth, weight: 1.0, children: subtree.children, path: subtree.path });
            }
        }
        while let Some((_, stratum)) = sample.strata.pop_first() {
            for node in stratum {
                sample.visit(node, &mut exhaust);
                self.control.check().ok()?;
            }
        }
        Some(sample.cost)
    }
}

/// Nodes that are taken to have subtrees of about one size. Strata are visited in this order, so by depth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stratum {
    depth: u16,
    on_stem: bool,
    /// Whether the whole of its subtree is to be searched.
    is_whole: bool,
    /// How many later nodes it has room for, and how many large ones are left, both rounded.
    room: usize,
    large: usize,
}

/// Keeps the five highest bits, less `coarsenings`, so that large instances have few strata.
fn rounded(count: usize, coarsenings: u32) -> usize {
    let dropped = (count | 1).ilog2().saturating_sub(4 - coarsenings);
    count >> dropped << dropped
}

/// A node of the tree that stands for `weight` nodes.
struct Weighted<'a, N: Nodes> {
    growth: Growth<N>,
    weight: f64,
    children: Children,
    path: &'a [Branch],
}

struct Sample<'a, N: Nodes> {
    graph: &'a Graph<N>,
    /// The nodes still to be visited.
    strata: BTreeMap<Stratum, Vec<Weighted<'a, N>>>,
    pruning: Pruning,
    draw: Draw,
    random: Random,
    cost: Cost,
}

impl<'a, N: Nodes> Sample<'a, N> {
    fn coarsenings(&self) -> u32 {
        (self.cost.work / self.draw.work).min(MOST_COARSENINGS) as u32
    }

    /// If the node's stratum is full, it becomes one with the lightest there.
    fn add(&mut self, node: Weighted<'a, N>) {
        let later = node.growth.later();
        let room = match self.pruning {
            Pruning::Lollipop1 | Pruning::Lollipop2 => later.len(),
            Pruning::Lollipop3 => node.growth.room_by_shares(self.graph),
        };
        let stratum = Stratum {
            depth: node.growth.depth,
            on_stem: matches!(node.growth.last, Layer::Stem(_)),
            is_whole: node.children == Children::All && node.path.is_empty(),
            room: rounded(room, self.coarsenings()),
            large: rounded((later & self.graph.large()).len(), self.coarsenings()),
        };
        let kept = self.strata.entry(stratum).or_default();
        if kept.len() < self.draw.width {
            return kept.push(node);
        }
        let lightest = kept.iter_mut().min_by(|one, other| one.weight.total_cmp(&other.weight));
        let lightest = lightest.expect("a full stratum has a node");
        let weight = lightest.weight + node.weight;
        if self.random.random::<f64>() * weight < node.weight {
            *lightest = node;
        }
        lightest.weight = weight;
    }

    /// Counts the cost of a node, and adds its children.
    fn visit(&mut self, mut node: Weighted<'a, N>, exhaust: &mut Exhaust<N>) {
        let viable = if let Some(branch) = node.path.first() {
            exhaust.narrow(&mut node.growth);
            branch.viable()
        } else {
            let ((growth, viable, nodes), seconds) = timed(|| {
                let (mut growth, before) = (node.growth, exhaust.visited());
                let viable = exhaust.prune(&mut growth).among(node.children);
                (growth, viable, exhaust.visited() - before)
            });
            node.growth = growth;
            self.cost.core_seconds += node.weight * seconds;
            self.cost.nodes += node.weight * nodes as f64;
            self.cost.work += nodes;
            viable
        };
        self.add_children(&node, Viable { cycle: false, ..viable });
        self.add_children(&node, Viable { stem: false, ..viable });
    }

    /// Adds every `step`-th child of one kind, from a random first, with `step` times the weight.
    fn add_children(&mut self, parent: &Weighted<'a, N>, kind: Viable) {
        let mut count = 0u64;
        for_each_child(self.graph, parent, kind, &mut |_| count += 1);
        if count == 0 {
            return;
        }
        self.cost.work += count / LISTED_A_NODE;
        let step = count.div_ceil(MOST_CHILDREN >> self.coarsenings());
        let mut to_skip = self.random.random_range(0..step);
        for_each_child(self.graph, parent, kind, &mut |layer| {
            if to_skip == 0 {
                self.add_child(parent, layer, parent.weight * step as f64);
                to_skip = step;
            }
            to_skip -= 1;
        });
    }

    fn add_child(&mut self, parent: &Weighted<'a, N>, layer: Layer, weight: f64) {
        let ((step, growth), seconds) = timed(|| {
            let mut growth = parent.growth;
            (growth.push(self.graph, layer), growth)
        });
        self.cost.core_seconds += weight * seconds;
        self.cost.work += NODES_A_CHILD;
        if step == Step::Open {
            let path = match parent.path {
                [branch, below @ ..] if branch.layer == layer => below,
                _ => &[],
            };
            self.add(Weighted { growth, weight, children: Children::All, path });
        }
    }
}

/// The children of one kind that are not done.
#[inline(never)]
fn for_each_child<N: Nodes>(
    graph: &Graph<N>,
    parent: &Weighted<N>,
    kind: Viable,
    visit: &mut dyn FnMut(Layer),
) {
    let _: ControlFlow<()> = parent.growth.try_each_child(graph, kind, |layer| {
        if parent.path.first().is_none_or(|branch| layer >= branch.layer) {
            visit(layer);
        }
        Continue(())
    });
}

/// The result of `step`, and its seconds. An interruption would count as often as the node's weight, so a
/// suspicious time is taken again.
fn timed<T>(mut step: impl FnMut() -> T) -> (T, f64) {
    let mut run = || {
        let started = Instant::now();
        (step(), started.elapsed())
    };
    let (result, mut time) = run();
    if time > SUSPICIOUS_TIME {
        time = time.min(run().1);
    }
    (result, time.as_secs_f64())
}
