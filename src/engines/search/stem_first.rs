//! The stem-first beam: a search over lollipop stems, with exact completion. Recipes depend on its every step.
//!
//! Each layer keeps the stems that leave the most room, plus Gumbel noise. A stem with few usable nodes
//! left goes to the exhaustive search instead, which closes it in the best way there is. Each run starts
//! afresh, a quarter wider than the last until the memory cap, and with other [`StemWeights`].
//!
//! Invariant: a layer's outcome depends only on the layer before it, and a layer that was interrupted is
//! dropped whole. So the thread count never shows, and the work done names the result.

use rayon::prelude::*;

use super::incumbent::Incumbent;
use super::stem_weights::StemWeights;
use crate::Control;
use crate::base::{parallel, random};
use crate::engines::bitset::{Block, Graph, Nodes};
use crate::engines::lollipop::{Children, Exhaust, Growth, Layer, Step};
use crate::rules::river::Group;

/// A stem with this many usable nodes or fewer is completed exactly.
const COMPLETE_AT: usize = 46;

/// Parents whose children are ranked before the worst children are dropped, which bounds the memory.
const BATCH: usize = 1 << 13;

/// The most stems to reserve room for ahead of need.
const RESERVED_STEMS: usize = 1 << 16;

/// A stem that is one node longer than `parent`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    /// Least is best.
    rank: i32,
    /// Stands for the head and the usable nodes. Stems that share both have much the same future.
    key: u64,
    parent: u32,
    head: Group,
}

/// A lollipop that has closed.
struct Closed<N> {
    trips: u32,
    allowed: N,
}

/// What comes of extending some stems.
struct Expansion<N> {
    children: Vec<Child>,
    /// The first of the longest crossings that closed.
    best: Option<Closed<N>>,
    work: u64,
}

impl<N> Expansion<N> {
    const NONE: Self = Self { children: Vec::new(), best: None, work: 0 };

    fn append(&mut self, later: Self) {
        let trips = |best: &Option<Closed<N>>| best.as_ref().map(|closed| closed.trips);
        if trips(&later.best) > trips(&self.best) {
            self.best = later.best;
        }
        self.children.extend(later.children);
        self.work += later.work;
    }
}

/// The beam of one run.
struct StemBeam<'a, N> {
    graph: &'a Graph<N>,
    control: &'a Control,
    width: usize,
    weights: StemWeights<N>,
    /// Whether a layer has had more stems than the width.
    has_overflowed: bool,
}

pub(super) fn run<N: Nodes>(graph: &Graph<N>, incumbent: &mut Incumbent) {
    let bytes_per_stem = 2 * size_of::<Growth<N>>() + 16 * size_of::<Child>();
    let widest = (incumbent.bytes_for_stems() / bytes_per_stem).clamp(1, u32::MAX as usize);
    let mut width = incumbent.options.width.min(widest);
    let mut random = random::stream(incumbent.options.seed, 0);
    let mut last_to_gain = None;
    while !incumbent.finished() {
        let weights = StemWeights::draw(graph, last_to_gain.as_ref(), &mut random);
        let mut beam = StemBeam { graph, control: incumbent.control, width, weights, has_overflowed: false };
        let trips_before = incumbent.trips;
        beam.search(incumbent);
        // A run that never had to choose has seen all that a wider one would.
        if !beam.has_overflowed {
            return;
        }
        if incumbent.trips > trips_before {
            last_to_gain = Some(beam.weights);
        }
        width = widest.min(width + width.div_ceil(4));
    }
}

impl<N: Nodes> StemBeam<'_, N> {
    /// One run from "everyone" to the last layer.
    fn search(&mut self, incumbent: &mut Incumbent) {
        // Growing these two as needed would leave freed blocks behind, past the memory cap.
        let mut stems = Vec::with_capacity(self.width.min(RESERVED_STEMS));
        let mut longer = Vec::with_capacity(self.width.min(RESERVED_STEMS));
        stems.push(Growth::new(self.graph));
        while !stems.is_empty() && !incumbent.finished() {
            let threshold = incumbent.trips.map_or(1, |trips| trips + 2);
            let layer = self.expand_all(&stems, threshold);
            self.grow_best(&stems, &layer.children, &mut longer);
            if self.control.stopped() {
                return;
            }
            std::mem::swap(&mut stems, &mut longer);
            incumbent.work += layer.work;
            if let Some(Closed { trips, allowed }) = layer.best {
                let how = || format!("beam of width {}", self.width);
                incumbent.offer(trips, || self.graph.instance(allowed), how);
            }
        }
    }

    /// The best children of `stems` in order, and the best crossing of at least `threshold` trips that they close.
    fn expand_all(&mut self, stems: &[Growth<N>], threshold: u32) -> Expansion<N> {
        let mut layer = Expansion::NONE;
        for (batch, parents) in stems.chunks(BATCH).enumerate() {
            let expand = |index| self.expand(&parents[index], (batch * BATCH + index) as u32, threshold);
            for expansion in parallel::map(parents.len(), &expand) {
                layer.append(expansion);
            }
            if layer.children.len() > 4 * self.width {
                self.keep_best(&mut layer.children);
            }
        }
        self.keep_best(&mut layer.children);
        layer
    }

    /// Sorts `children`, and keeps twice the width of them, since some will turn out unable to close.
    fn keep_best(&mut self, children: &mut Vec<Child>) {
        children.par_sort_unstable();
        children.dedup_by_key(|child| child.key);
        self.has_overflowed |= children.len() > self.width;
        children.truncate(2 * self.width);
    }

    /// Fills `longer` with the first of `children` that can still close, up to the width.
    fn grow_best(&self, stems: &[Growth<N>], children: &[Child], longer: &mut Vec<Growth<N>>) {
        longer.clear();
        let mut waiting = children;
        while longer.len() < self.width && !waiting.is_empty() && !self.control.stopped() {
            let grown_before = longer.len();
            let count = (self.width - grown_before).min(BATCH).min(waiting.len());
            let (chosen, rest) = waiting.split_at(count);
            let grow = |child: &Child| self.grown(&stems[child.parent as usize], child.head);
            longer.par_extend(chosen.par_iter().map(grow));
            longer.extract_if(grown_before.., |stem| stem.usable.is_empty()).for_each(drop);
            waiting = rest;
        }
    }

    /// The stem one node longer, with nothing usable if it can no longer close.
    fn grown(&self, parent: &Growth<N>, head: Group) -> Growth<N> {
        N::Block::enter(
            #[inline(always)]
            || {
                let mut stem = *parent;
                stem.push(self.graph, Layer::Stem(head));
                stem.peel(self.graph, usize::MAX);
                if !stem.flood(self.graph) {
                    stem.usable = N::empty();
                }
                stem
            },
        )
    }

    /// The ranked children of a stem or, if it has few usable nodes, its best completion.
    fn expand(&self, stem: &Growth<N>, parent: u32, threshold: u32) -> Expansion<N> {
        N::Block::enter(
            #[inline(always)]
            || {
                if self.control.stopped() {
                    return Expansion::NONE;
                }
                if stem.usable.len() <= COMPLETE_AT {
                    return self.complete(stem, threshold);
                }
                let mut children = Vec::new();
                let mut work = 1;
                stem.for_each_stem(
                    self.graph,
                    #[inline(always)]
                    |layer| {
                        work += 1;
                        let mut child = *stem;
                        if child.push(self.graph, layer) == Step::Open {
                            child.peel(self.graph, 1);
                            if !child.next(self.graph).is_empty() {
                                let (rank, key) = self.weights.rank(self.graph, &child);
                                children.push(Child { rank, key, parent, head: layer.heads()[0] });
                            }
                        }
                    },
                );
                let trips_by_triangle = 2 * u32::from(stem.depth) + 3;
                let triangle_would_gain = self.graph.cycle_layers() == 1 && trips_by_triangle >= threshold;
                let best = if triangle_would_gain { self.triangle(stem) } else { None };
                Expansion { children, best, work }
            },
        )
    }

    fn complete(&self, stem: &Growth<N>, threshold: u32) -> Expansion<N> {
        let mut best = None;
        let mut found = |trips, allowed| {
            best = Some(Closed { trips, allowed });
            trips + 2
        };
        let mut exhaust = Exhaust::new(self.graph, self.control, threshold, &mut found);
        // Only an interrupt breaks, and the caller then drops the layer.
        let _ = exhaust.search(&mut stem.clone(), Children::All);
        Expansion { work: exhaust.visited(), best, children: Vec::new() }
    }

    /// Closes the stem in its next layer. A large boat can use up every node before completion takes over.
    fn triangle(&self, stem: &Growth<N>) -> Option<Closed<N>> {
        let next = stem.next(self.graph);
        next.iter().find_map(|first| {
            let second = (next & self.graph.neighbours(first)).iter().next()?;
            let mut closed = *stem;
            match closed.push(self.graph, Layer::Cycle(first, second)) {
                Step::Closed { trips } => Some(Closed { trips, allowed: closed.allowed }),
                Step::Open | Step::Broken => None,
            }
        })
    }
}
