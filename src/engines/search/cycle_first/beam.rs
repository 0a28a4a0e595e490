//! One run of the beam, on one thread.
//!
//! The stems of a run make a tree, and share one table of [`Heights`], which moves from each stem to the next by way
//! of their last common node. So a stem takes 8 bytes a layer, whatever the number of people.

use std::ops::ControlFlow;

use super::heights::{Checkpoint, Height, Heights};
use super::lollipop::Lollipop;
use super::weights::Weights;
use crate::engines::neighbours::Neighbours;
use crate::rules::river::Group;

/// Beside the best of all, a layer keeps one part in this many of the width for each size of head. Stems that move
/// on to other sizes lose room at first, but only they can reach "everyone".
const PARTS_OF_WIDTH: usize = 10;

/// The most children of one stem that compete, which bounds the memory with a large boat.
const MOST_CHILDREN: usize = 16;

/// Trying a child takes a step of work, and one more for this many neighbours.
const NEIGHBOURS_PER_STEP: usize = 32;

/// The steps of work between two checks of the limits.
const STEPS_PER_POLL: u64 = 1000;

/// A stem, as its head and the index of the rest in the layer before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    parent: u32,
    head: Group,
}

/// A stem that competes for the next layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    /// Least is best.
    rank: i64,
    /// A hash that stems with the same future share.
    key: u64,
    link: Link,
}

/// A stem that ends at "everyone", and the work that the run had done by the end of its layer.
struct Ending {
    work: u64,
    layer: usize,
    link: Link,
}

/// The heights of one stem of the tree.
struct Cursor<'a> {
    heights: Heights<'a>,
    /// For each layer of that stem: its index there, and the state of the heights once its head was taken.
    stem: Vec<(u32, Checkpoint)>,
}

pub(super) struct Plan {
    pub start: Lollipop,
    pub weights: Weights,
    pub width: usize,
}

pub(super) struct CycleBeam {
    pub plan: Plan,
    pub work: u64,
    layers: Vec<Vec<Link>>,
    /// The shortest first.
    endings: Vec<Ending>,
}

impl CycleBeam {
    /// The most bytes that a run takes for each unit of width: a path passes at most an eighth of a large graph.
    pub fn bytes_per_width(graph: &Neighbours) -> usize {
        let stems = 2 + graph.people() / PARTS_OF_WIDTH;
        stems * (size_of::<Link>() * graph.node_count() / 8 + size_of::<Child>() * MOST_CHILDREN)
    }

    /// Grows the plan's start until no stem is left, or until `must_stop` says so of the work done. The layer that
    /// is unfinished then is dropped.
    pub fn run(plan: Plan, graph: &Neighbours, must_stop: impl Fn(u64) -> bool) -> Self {
        let mut heights = Heights::new(graph, plan.weights.node_values());
        let mut first_layer = Vec::new();
        if plan.start.lay(&mut heights) {
            first_layer.push(Link { parent: 0, head: plan.start.head() });
        }
        let work_to_start = 1 + graph.node_count() as u64 / 32 + u64::from(plan.start.height());
        let mut beam = Self { plan, work: work_to_start, layers: vec![first_layer], endings: Vec::new() };
        let mut cursor = Cursor { stem: vec![(0, heights.checkpoint())], heights };
        while !beam.is_exhausted() {
            if beam.add_layer(&mut cursor, &must_stop).is_break() {
                break;
            }
        }
        beam
    }

    /// Whether it went on until no stem was left.
    pub fn is_exhausted(&self) -> bool {
        self.layers.last().is_some_and(Vec::is_empty)
    }

    fn add_layer(&mut self, cursor: &mut Cursor, must_stop: &impl Fn(u64) -> bool) -> ControlFlow<()> {
        let graph = cursor.heights.graph;
        let layer = self.layers.len();
        let height = self.plan.start.height() + layer as Height;
        let mut children: Vec<Child> = Vec::new();
        let mut ending = None;
        let mut work = self.work;
        let mut next_poll = 0;
        for (parent, stem) in (0..).zip(&self.layers[layer - 1]) {
            self.move_to(layer - 1, parent, cursor);
            let heights = &mut cursor.heights;
            let at_parent = heights.checkpoint();
            let first_child = children.len();
            for &head in graph.of(stem.head) {
                if !heights.may_take(head, height) {
                    continue;
                }
                if work >= next_poll {
                    if must_stop(work) {
                        return ControlFlow::Break(());
                    }
                    next_poll = work + STEPS_PER_POLL;
                }
                let onward = graph.of(head);
                work += 1 + (onward.len() / NEIGHBOURS_PER_STEP) as u64;
                if heights.take(head, height) {
                    let link = Link { parent, head };
                    let next_nodes =
                        onward.iter().filter(|&&next| heights.may_take(next, height + 1)).count();
                    if head == graph.everyone() {
                        ending = Some(link);
                    } else if next_nodes > 0 {
                        let (rank, key) = self.plan.weights.rank(heights.room, head, next_nodes);
                        children.push(Child { rank, key, link });
                    }
                }
                heights.backtrack(at_parent);
            }
            if children.len() > first_child + MOST_CHILDREN {
                children[first_child..].sort_unstable();
                children.truncate(first_child + MOST_CHILDREN);
            }
        }
        self.work = work;
        if let Some(link) = ending {
            self.endings.push(Ending { work, layer, link });
        }
        self.layers.push(best_of(children, self.plan.width));
        ControlFlow::Continue(())
    }

    /// Moves the cursor to the stem with this index in this layer.
    fn move_to(&self, layer: usize, index: u32, cursor: &mut Cursor) {
        if let Some(&(held, checkpoint)) = cursor.stem.get(layer)
            && held == index
        {
            cursor.stem.truncate(layer + 1);
            cursor.heights.backtrack(checkpoint);
            return;
        }
        let Link { parent, head } = self.layers[layer][index as usize];
        self.move_to(layer - 1, parent, cursor);
        let taken = cursor.heights.take(head, self.plan.start.height() + layer as Height);
        assert!(taken, "this stem was taken before");
        cursor.stem.push((index, cursor.heights.checkpoint()));
    }

    /// The longest finished lollipop that the run had within `work`, and the work that it had done by then.
    pub fn best_within(&self, work: u64) -> Option<(Lollipop, u64)> {
        let ending = self.endings.iter().rfind(|ending| ending.work <= work)?;
        let mut link = ending.link;
        let mut heads = vec![link.head];
        for layer in self.layers[1..ending.layer].iter().rev() {
            link = layer[link.parent as usize];
            heads.push(link.head);
        }
        let mut lollipop = self.plan.start.clone();
        lollipop.stem.extend(heads.iter().rev());
        Some((lollipop, ending.work))
    }
}

/// The children that make the next layer, with those of one parent together.
fn best_of(mut children: Vec<Child>, width: usize) -> Vec<Link> {
    children.sort_unstable();
    children.dedup_by_key(|child| child.key);
    let share_of_size = (width / PARTS_OF_WIDTH).max(2);
    let mut kept_of_size = [0; u32::BITS as usize];
    let mut kept = Vec::new();
    for (place, Child { link, .. }) in children.into_iter().enumerate() {
        let size = link.head.len();
        if place < width || kept_of_size[size] < share_of_size {
            kept_of_size[size] += 1;
            kept.push(link);
        }
    }
    kept.sort_unstable();
    kept.shrink_to_fit();
    kept
}
