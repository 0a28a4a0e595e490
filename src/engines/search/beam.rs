//! The stem-first beam: a search over lollipop stems, with exact completion. Recipes depend on its every step.
//!
//! Each layer keeps the stems that leave the most room, plus Gumbel noise. A stem with few usable nodes
//! left goes to the exhaustive search instead, which closes it in the best way there is. Each run starts
//! afresh, a quarter wider than the last until the memory cap, and with another [`Preference`].
//!
//! Invariant: a layer's outcome depends only on the layer before it, and a layer that was interrupted is
//! dropped whole. So the thread count never shows, and the work done names the result.

use rayon::prelude::*;

use super::preference::Preference;
use super::tally::Tally;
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

/// What a stretch of work cost, and the best crossing that it closed.
struct Yield<N> {
    work: u64,
    best: Option<(u32, N)>,
}

impl<N> Yield<N> {
    const NONE: Self = Self { work: 0, best: None };

    fn join(self, later: Self) -> Self {
        let trips = |best: &Option<(u32, N)>| best.as_ref().map(|best| best.0);
        let best = if trips(&later.best) > trips(&self.best) { later.best } else { self.best };
        Self { work: self.work + later.work, best }
    }
}

struct Run<'a, N> {
    graph: &'a Graph<N>,
    control: &'a Control,
    width: usize,
    preference: Preference<N>,
}

pub(super) fn run<N: Nodes>(graph: &Graph<N>, tally: &mut Tally) {
    let bytes_a_stem = 2 * size_of::<Growth<N>>() + 16 * size_of::<Child>();
    let widest = (tally.bytes_for_stems() / bytes_a_stem).clamp(1, u32::MAX as usize);
    let mut width = tally.options.width.min(widest);
    let mut random = random::stream(tally.options.seed, 0);
    let mut last_to_gain = None;
    while !tally.finished() {
        let preference = Preference::draw(graph, last_to_gain.as_ref(), &mut random);
        let (run, before) = (Run { graph, control: tally.control, width, preference }, tally.trips);
        // A run that never had to choose has seen all that a wider one would.
        if !run.sweep(tally) {
            return;
        }
        if tally.trips > before {
            last_to_gain = Some(run.preference);
        }
        width = widest.min(width + width.div_ceil(4));
    }
}

impl<N: Nodes> Run<'_, N> {
    /// One run from "everyone" to the last layer. Returns whether the width ever cut a stem off.
    fn sweep(&self, tally: &mut Tally) -> bool {
        // Growing these two as needed would leave freed blocks behind, past the memory cap.
        let [mut stems, mut longer] = [(); 2].map(|()| Vec::with_capacity(self.width.min(RESERVED_STEMS)));
        stems.push(Growth::new(self.graph));
        let mut crowded = false;
        while !stems.is_empty() && !tally.finished() {
            let threshold = tally.trips.map_or(1, |trips| trips + 2);
            let mut children = Vec::new();
            let mut total = Yield::NONE;
            for (batch, parents) in stems.chunks(BATCH).enumerate() {
                let expand = |index| self.expand(&parents[index], (batch * BATCH + index) as u32, threshold);
                for (more, outcome) in parallel::map(parents.len(), &expand) {
                    children.extend(more);
                    total = total.join(outcome);
                }
                if children.len() > 4 * self.width {
                    crowded |= self.keep_best(&mut children);
                }
            }
            crowded |= self.keep_best(&mut children);
            // Some children turn out unable to close. The next best take their places.
            longer.clear();
            let mut waiting = children.as_slice();
            while longer.len() < self.width && !waiting.is_empty() {
                let (chosen, rest) =
                    waiting.split_at(waiting.len().min(self.width - longer.len()).min(BATCH));
                longer.par_extend(
                    chosen.par_iter().map(|child| self.grown(&stems[child.parent as usize], child.head)),
                );
                let first = longer.len() - chosen.len();
                longer.extract_if(first.., |stem| stem.usable.is_empty()).for_each(drop);
                waiting = if self.control.stopped() { &[] } else { rest };
            }
            if self.control.stopped() {
                break;
            }
            std::mem::swap(&mut stems, &mut longer);
            tally.work += total.work;
            if let Some((trips, allowed)) = total.best {
                tally.offer(
                    trips,
                    || self.graph.instance(allowed),
                    || format!("beam of width {}", self.width),
                );
            }
        }
        crowded
    }

    fn keep_best(&self, children: &mut Vec<Child>) -> bool {
        children.par_sort_unstable();
        children.dedup_by_key(|child| child.key);
        let crowded = children.len() > self.width;
        children.truncate(2 * self.width);
        crowded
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
    fn expand(&self, stem: &Growth<N>, parent: u32, threshold: u32) -> (Vec<Child>, Yield<N>) {
        N::Block::enter(
            #[inline(always)]
            || {
                let mut children = Vec::new();
                if self.control.stopped() {
                    return (children, Yield::NONE);
                }
                if stem.usable.len() <= COMPLETE_AT {
                    return (children, self.complete(stem, threshold));
                }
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
                                let (rank, key) = self.preference.rank(self.graph, &child);
                                children.push(Child { rank, key, parent, head: layer.heads()[0] });
                            }
                        }
                    },
                );
                let closes_higher =
                    2 * u32::from(stem.depth) + 3 >= threshold && self.graph.cycle_layers() == 1;
                (children, Yield { work, best: if closes_higher { self.triangle(stem) } else { None } })
            },
        )
    }

    fn complete(&self, stem: &Growth<N>, threshold: u32) -> Yield<N> {
        let mut best = None;
        let mut found = |trips, allowed| {
            best = Some((trips, allowed));
            trips + 2
        };
        let mut exhaust = Exhaust::new(self.graph, self.control, threshold, &mut found);
        // Only an interrupt breaks, and the caller then drops the layer.
        let _ = exhaust.search(&mut stem.clone(), Children::All);
        Yield { work: exhaust.visited(), best }
    }

    /// Closes the stem in its next layer. A large boat can use up every node before completion takes over.
    fn triangle(&self, stem: &Growth<N>) -> Option<(u32, N)> {
        let next = stem.next(self.graph);
        next.iter().find_map(|first| {
            let second = (next & self.graph.neighbours(first)).iter().next()?;
            let mut closed = *stem;
            match closed.push(self.graph, Layer::Cycle(first, second)) {
                Step::Closed { trips } => Some((trips, closed.allowed)),
                Step::Open | Step::Broken => None,
            }
        })
    }
}
