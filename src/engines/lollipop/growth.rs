//! A lollipop, grown from "everyone" one breadth-first layer at a time.
//!
//! Some shortest crossing of any instance is a lollipop: a stem with one node in each layer, then a cycle
//! with two in each, the last two adjacent. Forbidding every split off it leaves the trips as they are.
//! Allowing a node allows its complement too, so distances are kept for complements as well.
//!
//! Invariant: with only the splits of the lollipop so far allowed, each of its nodes is exactly as far
//! from "everyone" as its layer says, and no layer up to the last has an edge inside it.

use serde::{Deserialize, Serialize};

use crate::engines::bitset::{Block, Graph, Nodes};
use crate::rules::river::Group;
use crate::rules::river::renaming::Classes;

/// The lollipop's nodes in one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Layer {
    Stem(Group),
    Cycle(Group, Group),
}

impl Layer {
    /// The heads of the two branches, which on the stem are the same node.
    #[inline(always)]
    pub fn heads(self) -> [Group; 2] {
        match self {
            Self::Stem(node) => [node, node],
            Self::Cycle(first, second) => [first, second],
        }
    }
}

/// What adding a layer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The lollipop can grow further.
    Open,
    /// The new layer has an edge inside it, so the shortest crossing is known.
    Closed { trips: u32 },
    /// A complement opened a shortcut or closed the walk in an earlier layer.
    Broken,
}

pub(super) const UNREACHED: u16 = u16::MAX;

/// The first `depth` layers of a lollipop. A node is *reached* if it is allowed and within `depth`.
#[derive(Clone, Copy)]
pub(crate) struct Growth<N: Nodes> {
    pub depth: u16,
    pub last: Layer,
    pub(super) classes: Classes,
    /// The lollipop's nodes and their complements.
    pub allowed: N,
    pub(super) lollipop: N,
    /// A superset of the nodes that any later layer can hold.
    pub usable: N,
    /// The neighbours of allowed nodes that a walk of even, and of odd, length up to `depth` reaches.
    pub beside_parity: [N; 2],
    /// The neighbours of allowed nodes within `depth - 1`, and within `depth - 2`, of "everyone".
    pub beside_older: [N; 2],
    /// For each allowed node within `depth` of "everyone", its distance.
    pub(super) distance: N::Labels,
}

impl<N: Nodes> Growth<N> {
    /// The lollipop of "everyone" alone. The boat must not hold everyone.
    pub fn new(graph: &Graph<N>) -> Self {
        let everyone = graph.everyone();
        let mut growth = Self {
            depth: 0,
            last: Layer::Stem(everyone),
            classes: Classes::one(graph.size.people),
            allowed: graph.split(everyone),
            lollipop: graph.alone(everyone),
            usable: graph.all_nodes() - graph.split(everyone),
            beside_parity: [graph.neighbours(everyone), N::empty()],
            beside_older: [graph.alone(everyone), N::empty()],
            distance: N::labels(UNREACHED),
        };
        growth.set_distance(everyone, 0);
        growth
    }

    /// The lollipop whose stem so far is `stem`, if that can be completed as far as the invariant shows.
    pub fn along(graph: &Graph<N>, stem: &[Group]) -> Option<Self> {
        let mut growth = Self::new(graph);
        let mut extend = |&node: &Group| {
            growth.next(graph).has(node) && growth.push(graph, Layer::Stem(node)) == Step::Open
        };
        stem.iter().all(&mut extend).then_some(growth)
    }

    /// The usable nodes that can be in the next layer.
    #[inline(always)]
    pub fn next(&self, graph: &Graph<N>) -> N {
        self.usable & self.beside_heads(graph)
    }

    /// The usable nodes that can be in a layer after the next: those with no neighbour reached so far.
    #[inline(always)]
    pub fn later(&self) -> N {
        self.usable - self.beside_reached()
    }

    #[inline(always)]
    pub(super) fn beside_reached(&self) -> N {
        self.beside_parity[0] | self.beside_parity[1]
    }

    #[inline(always)]
    fn beside_heads(&self, graph: &Graph<N>) -> N {
        let [first, second] = self.last.heads();
        graph.neighbours(first) | graph.neighbours(second)
    }

    /// Adds a layer of usable neighbours of the heads. Only after [`Step::Open`] does the invariant hold.
    #[inline(never)]
    pub fn push(&mut self, graph: &Graph<N>, layer: Layer) -> Step {
        N::Block::enter(
            #[inline(always)]
            || self.add_layer(graph, layer),
        )
    }

    #[inline(always)]
    fn add_layer(&mut self, graph: &Graph<N>, layer: Layer) -> Step {
        let [first, second] = layer.heads();
        let added = (graph.split(first) | graph.split(second)) - self.allowed;
        self.allowed = self.allowed | added;
        self.lollipop = self.lollipop | graph.alone(first) | graph.alone(second);
        if !self.keeps_earlier_layers(graph, added) {
            return Step::Broken;
        }

        self.depth += 1;
        self.last = layer;
        self.classes = self.classes.after(first).after(second);
        let within_depth = self.beside_reached() | self.beside_older[0];
        // The layer of the whole graph holds the heads, and any complements that are just as far.
        let whole_layer = (self.allowed & within_depth) - self.beside_older[0];
        let mut beside_layer = N::empty();
        for node in whole_layer.iter() {
            self.set_distance(node, self.depth);
            beside_layer = beside_layer | graph.neighbours(node);
        }
        if !(beside_layer & whole_layer).is_empty() {
            return Step::Closed { trips: 2 * u32::from(self.depth) + 1 };
        }

        let beside_three_back = self.beside_older[1];
        self.beside_older = [within_depth, self.beside_older[0]];
        let parity = usize::from(self.depth % 2);
        self.beside_parity[parity] = self.beside_parity[parity] | beside_layer;
        let must_stay_forbidden = self.shortcuts_to_heads(graph, beside_three_back) | self.early_closings();
        self.usable = self.usable - self.too_near() - graph.complements(must_stay_forbidden);
        Step::Open
    }

    /// **Rule.** No later layer holds one of these nodes.
    ///
    /// Each is beside a node within `depth - 1`, so taking it would put it within `depth`.
    #[inline(always)]
    fn too_near(&self) -> N {
        self.beside_older[0]
    }

    /// **Rule.** No completion allows one of these nodes, so none holds its complement.
    ///
    /// Each is beside a head and beside a node within `depth - 3`. It would put that head within `depth - 1`.
    #[inline(always)]
    fn shortcuts_to_heads(&self, graph: &Graph<N>, beside_three_back: N) -> N {
        self.beside_heads(graph) & beside_three_back
    }

    /// **Rule.** No completion allows one of these nodes, so none holds its complement.
    ///
    /// Each is beside an even walk and an odd walk of at most `depth` trips. It would join them into a
    /// crossing of at most 2 * depth + 1 trips, and a completion takes more.
    #[inline(always)]
    fn early_closings(&self) -> N {
        self.beside_parity[0] & self.beside_parity[1]
    }
}
