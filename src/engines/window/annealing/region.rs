//! The part of the graph round a wide window: what is allowed there, and which nodes its route may take.
//!
//! The *path* is the kept part of the crossing and the route so far. A *complement* is a node that is allowed only
//! because its complement is on the path. The route keeps to one rule, which holds in whatever order its nodes come:
//! a complement beside the path is a *leaf*, with no other allowed neighbour. So the route adds dead ends only.
//!
//! The kept part need not keep to the rule. Complements may then join up behind it and make a shortcut, so a route
//! counts only once the labels have accepted it.

use std::ops::Range;

use crate::engines::band::Band;
use crate::engines::neighbours::Neighbours;
use crate::rules::river::Group;

const COST_PER_LISTED_EDGE: u64 = 4;

/// A node in 16 bits, which halves the time to search and reverse a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node(u16);

impl Node {
    pub fn of(group: Group) -> Self {
        Self(group.bits().try_into().expect("a climb has at most 16 people"))
    }

    pub fn group(self) -> Group {
        Group::from_bits(self.0.into())
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// How many of the neighbours in its list are allowed, and how many are on the path.
    allowed_beside: u16,
    path_beside: u16,
    /// The exclusive or of those on the path. If there are two, it gives each from the other.
    path_xor: u16,
    on_path: bool,
    is_candidate: bool,
}

/// Where a node's neighbours are listed. The candidates among them come first.
#[derive(Clone, Default)]
struct List {
    all: Range<u32>,
    candidates: u32,
}

pub(super) struct Region {
    everyone: Node,
    cells: Vec<Cell>,
    lists: Vec<List>,
    neighbours: Vec<Node>,
    /// The cost of making the lists.
    pub cost: u64,
}

impl Region {
    /// With only `kept` on the path. `old` is the route that was there, between two kept nodes.
    pub fn new(graph: &Neighbours, kept: &[Group], old: &[Group], band: Band) -> Self {
        let is_candidate = candidates(graph, kept, old, band);
        // An edge matters if both ends may come to be allowed, and one of them to be on the path or beside it.
        let mut may_be_allowed = vec![false; graph.node_count()];
        let mut may_touch_path = vec![false; graph.node_count()];
        let candidates = Group::all(graph.people()).filter(|node| is_candidate[node.index()]);
        for node in candidates.chain(kept.iter().copied()) {
            may_be_allowed[node.index()] = true;
            may_be_allowed[graph.complement(node).index()] = true;
            may_touch_path[node.index()] = true;
            for next in graph.of(node) {
                may_touch_path[next.index()] = true;
            }
        }
        let mut region = Self {
            everyone: Node::of(graph.everyone()),
            cells: is_candidate
                .iter()
                .map(|&is_candidate| Cell { is_candidate, ..Cell::default() })
                .collect(),
            lists: vec![List::default(); graph.node_count()],
            neighbours: Vec::new(),
            cost: 0,
        };
        for node in Group::all(graph.people()).filter(|node| may_be_allowed[node.index()]) {
            let matters = |next: &&Group| {
                may_be_allowed[next.index()] && (may_touch_path[node.index()] || may_touch_path[next.index()])
            };
            let (candidates, others): (Vec<Group>, Vec<Group>) =
                graph.of(node).iter().filter(matters).partition(|next| is_candidate[next.index()]);
            let start = region.neighbours.len() as u32;
            region.neighbours.extend(candidates.iter().chain(&others).map(|&next| Node::of(next)));
            let end = region.neighbours.len() as u32;
            region.lists[node.index()] = List { all: start..end, candidates: candidates.len() as u32 };
            region.cost += COST_PER_LISTED_EDGE * graph.of(node).len() as u64;
        }
        for &node in kept {
            region.add(Node::of(node));
        }
        region
    }

    #[inline]
    fn complement(&self, node: Node) -> Node {
        Node(node.0 ^ self.everyone.0)
    }

    #[inline]
    fn beside(&self, node: Node) -> &[Node] {
        let all = &self.lists[node.index()].all;
        &self.neighbours[all.start as usize..all.end as usize]
    }

    /// The candidates beside `node`.
    #[inline]
    pub fn candidates_beside(&self, node: Node) -> &[Node] {
        &self.beside(node)[..self.lists[node.index()].candidates as usize]
    }

    #[inline]
    pub fn is_on_path(&self, node: Node) -> bool {
        self.cells[node.index()].on_path
    }

    /// Whether a route could take `node` while the path is as it is, away from its ends.
    pub fn is_usable(&self, node: Node) -> bool {
        self.cells[node.index()].is_candidate && self.path_beside(node) == 0 && self.may_take(node)
    }

    /// Whether `node` stays allowed when it is not on the path.
    #[inline]
    pub fn has_complement_on_path(&self, node: Node) -> bool {
        self.is_on_path(self.complement(node))
    }

    #[inline]
    pub fn path_beside(&self, node: Node) -> u16 {
        self.cells[node.index()].path_beside
    }

    /// The other of the two nodes of the path that are beside `node`.
    #[inline]
    pub fn other_beside(&self, node: Node, one: Node) -> Node {
        Node(self.cells[node.index()].path_xor ^ one.0)
    }

    /// Whether every complement beside the path is still a leaf once the path takes `node`, which is not on it.
    #[inline]
    pub fn may_take(&self, node: Node) -> bool {
        let cell = |node: Node| self.cells[node.index()];
        let is_complement = |node| !self.is_on_path(node) && self.has_complement_on_path(node);
        // A complement beside `node` must have had no allowed neighbour.
        let would_be_no_leaf = |&next: &Node| is_complement(next) && cell(next).allowed_beside > 0;
        let is_beside_a_complement = cell(node).allowed_beside > cell(node).path_beside;
        if is_beside_a_complement && self.beside(node).iter().any(would_be_no_leaf) {
            return false;
        }
        // The complement of `node` becomes allowed too. It must spoil no leaf, and be one if it is beside the path.
        let complement = self.complement(node);
        let is_leaf = |&next: &Node| is_complement(next) && cell(next).path_beside > 0;
        match cell(complement) {
            Cell { on_path: true, .. } | Cell { allowed_beside: 0, .. } => true,
            Cell { path_beside: 0, .. } => !self.beside(complement).iter().any(is_leaf),
            Cell { allowed_beside, .. } => allowed_beside == 1,
        }
    }

    #[inline]
    pub fn add(&mut self, node: Node) {
        self.set(node, true);
    }

    #[inline]
    pub fn remove(&mut self, node: Node) {
        self.set(node, false);
    }

    #[inline(always)]
    fn set(&mut self, node: Node, on_path: bool) {
        let complement = self.complement(node);
        let change = if on_path { 1 } else { -1 };
        // A split stays allowed while either of its sides is on the path.
        let split_changes = !self.is_on_path(complement);
        let Self { cells, lists, neighbours, .. } = self;
        let beside = |node: Node| {
            let all = &lists[node.index()].all;
            &neighbours[all.start as usize..all.end as usize]
        };
        cells[node.index()].on_path = on_path;
        for next in beside(node) {
            let cell = &mut cells[next.index()];
            cell.allowed_beside = cell.allowed_beside.wrapping_add_signed(change * i16::from(split_changes));
            cell.path_beside = cell.path_beside.wrapping_add_signed(change);
            cell.path_xor ^= node.0;
        }
        if split_changes {
            for next in beside(complement) {
                let cell = &mut cells[next.index()];
                cell.allowed_beside = cell.allowed_beside.wrapping_add_signed(change);
            }
        }
    }
}

/// For each node, whether the route may take it. Those are the nodes of `band` and of the `old` route, unless they
/// are kept, or are beside a kept node other than the route's two ends.
fn candidates(graph: &Neighbours, kept: &[Group], old: &[Group], band: Band) -> Vec<bool> {
    let mut is_candidate: Vec<_> = Group::all(graph.people()).map(|node| band.holds(node)).collect();
    for node in old {
        is_candidate[node.index()] = true;
    }
    let ends = [old[0], old[old.len() - 1]];
    for node in kept {
        is_candidate[node.index()] = false;
        if !ends.contains(node) {
            for next in graph.of(*node) {
                is_candidate[next.index()] = false;
            }
        }
    }
    is_candidate
}
