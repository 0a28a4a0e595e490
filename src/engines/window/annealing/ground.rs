//! What is allowed round a wide window, and which nodes its route may take.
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
    /// Of the neighbours in its list: how many are allowed, how many are on the path, and the exclusive or of those.
    allowed_beside: u16,
    path_beside: u16,
    path_xor: u16,
    on_path: bool,
    is_candidate: bool,
}

/// Where a node's neighbours are listed. The first `ways` of them are candidates.
#[derive(Clone, Default)]
struct List {
    all: Range<u32>,
    ways: u32,
}

pub(super) struct Ground {
    everyone: Node,
    cells: Vec<Cell>,
    lists: Vec<List>,
    neighbours: Vec<Node>,
    /// The neighbours looked at to make the lists.
    pub looks: u64,
}

impl Ground {
    /// With only `kept` on the path. The candidates are the nodes of `band` and of the `old` route, whose first and
    /// last nodes are kept, unless they are beside some other kept node.
    pub fn new(graph: &Neighbours, kept: &[Group], old: &[Group], band: Band) -> Self {
        let nodes = Group::all(graph.people());
        let mut is_candidate: Vec<_> = nodes.clone().map(|node| band.holds(node)).collect();
        old.iter().for_each(|node| is_candidate[node.index()] = true);
        for &node in kept {
            is_candidate[node.index()] = false;
            if node != old[0] && node != old[old.len() - 1] {
                graph.of(node).iter().for_each(|next| is_candidate[next.index()] = false);
            }
        }
        // An edge matters if both ends may come to be allowed, and one of them to be on the path or beside it.
        let (mut may_be_allowed, mut is_close) =
            (vec![false; graph.node_count()], vec![false; graph.node_count()]);
        for node in nodes.clone().filter(|node| is_candidate[node.index()]).chain(kept.iter().copied()) {
            may_be_allowed[node.index()] = true;
            may_be_allowed[graph.complement(node).index()] = true;
            graph.of(node).iter().chain([&node]).for_each(|close| is_close[close.index()] = true);
        }
        let (mut lists, mut neighbours, mut looks) =
            (vec![List::default(); graph.node_count()], Vec::new(), 0);
        for node in nodes.filter(|node| may_be_allowed[node.index()]) {
            let matters = |next: &&Group| {
                may_be_allowed[next.index()] && (is_close[node.index()] || is_close[next.index()])
            };
            let (ways, others): (Vec<Group>, Vec<Group>) =
                graph.of(node).iter().filter(matters).partition(|next| is_candidate[next.index()]);
            let start = neighbours.len() as u32;
            neighbours.extend(ways.iter().chain(&others).map(|&next| Node::of(next)));
            lists[node.index()] = List { all: start..neighbours.len() as u32, ways: ways.len() as u32 };
            looks += 4 * graph.of(node).len() as u64;
        }
        let cells =
            is_candidate.into_iter().map(|is_candidate| Cell { is_candidate, ..Cell::default() }).collect();
        let mut ground = Self { everyone: Node::of(graph.everyone()), cells, lists, neighbours, looks };
        kept.iter().for_each(|&node| ground.add(Node::of(node)));
        ground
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
    pub fn ways(&self, node: Node) -> &[Node] {
        &self.beside(node)[..self.lists[node.index()].ways as usize]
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

    /// Whether the rule of leaves lets the path take `node`, which is not on it.
    #[inline]
    pub fn may_take(&self, node: Node) -> bool {
        let (complement, cell) = (self.complement(node), |node: Node| self.cells[node.index()]);
        let is_complement = |node| !self.is_on_path(node) && self.has_complement_on_path(node);
        let would_be_no_leaf = |&next: &Node| is_complement(next) && cell(next).allowed_beside > 0;
        let is_leaf = |&next: &Node| is_complement(next) && cell(next).path_beside > 0;
        if cell(node).allowed_beside > cell(node).path_beside
            && self.beside(node).iter().any(would_be_no_leaf)
        {
            return false;
        }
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
        let (complement, change) = (self.complement(node), if on_path { 1 } else { -1 });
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
