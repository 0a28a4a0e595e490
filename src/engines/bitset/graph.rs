//! Neighbourhoods in the folded graph, and the fast scorer.
//!
//! The neighbours of a node are the complements of what is left when a crew is taken out of it. Taking
//! one person out of every node of a set is a shift and a mask, so a whole layer moves at once.

use super::nodes::PersonPass;
use super::{Block, Nodes, Size};
use crate::rules::river::{Group, Instance};

#[derive(Clone)]
pub(crate) struct Graph<N> {
    pub size: Size,
    rows: Vec<Row<N>>,
    large: N,
}

#[derive(Clone)]
struct Row<N> {
    alone: N,
    split: N,
    neighbours: N,
    complements_beside: N,
}

impl<N: Nodes> Graph<N> {
    pub fn new(size: Size) -> Self {
        let size = Size { boat: size.boat.min(size.people), ..size };
        let boat = size.plain_boat();
        let set = |nodes: &[Group]| {
            let mut set = N::empty();
            nodes.iter().for_each(|&node| set.insert(node));
            set
        };
        let row = |node: Group| {
            let neighbours = set(&boat.neighbours(size.people, node));
            Row {
                alone: set(&[node]),
                split: set(&[node, node.complement(size.people)]),
                neighbours,
                complements_beside: neighbours.complements(size.people),
            }
        };
        let large: Vec<_> = Group::all(size.people).filter(|node| 2 * node.len() > size.people).collect();
        Self { size, rows: Group::all(size.people).map(row).collect(), large: set(&large) }
    }

    #[inline(always)]
    pub fn everyone(&self) -> Group {
        Group::everyone(self.size.people)
    }

    pub fn all_nodes(&self) -> N {
        self.rows.iter().fold(N::empty(), |all, row| all | row.alone)
    }

    /// The nodes that hold more than half of the people. Every edge has one at an end.
    #[inline(always)]
    pub fn large(&self) -> N {
        self.large
    }

    #[inline(always)]
    pub fn alone(&self, node: Group) -> N {
        self.rows[node.index()].alone
    }

    /// `node` and its complement, which are allowed or forbidden together.
    #[inline(always)]
    pub fn split(&self, node: Group) -> N {
        self.rows[node.index()].split
    }

    #[inline(always)]
    pub fn neighbours(&self, node: Group) -> N {
        self.rows[node.index()].neighbours
    }

    /// The complements of the neighbours of `node`.
    #[inline(always)]
    pub fn complements_beside(&self, node: Group) -> N {
        self.rows[node.index()].complements_beside
    }

    #[inline(always)]
    pub fn complements(&self, set: N) -> N {
        N::one_copy(
            #[inline(always)]
            || set.complements(self.size.people),
        )
    }

    /// **Rule.** How many layers a closing cycle has two nodes in, at least. An odd closed walk takes
    /// everyone across, so its 2c + 1 trips must have seats for them all.
    pub fn cycle_layers(&self) -> usize {
        (self.size.people.div_ceil(self.size.boat) / 2).max(1)
    }

    /// The nodes with a neighbour in `set`.
    #[inline(always)]
    pub fn next_to(&self, set: N) -> N {
        N::one_copy(
            #[inline(always)]
            || self.spread(set),
        )
    }

    #[inline(always)]
    fn spread(&self, set: N) -> N {
        let mut left = N::empty();
        for _ in 0..self.size.boat {
            let mut pass = OneLeaves { from: set | left, left: N::empty() };
            N::for_each_person(&mut pass);
            left = pass.left;
        }
        self.complements(left)
    }

    /// The nodes with at least one, and with at least two, neighbours in `set`.
    #[inline(never)]
    pub fn next_to_one_and_two(&self, set: &N) -> (N, N) {
        N::Block::enter(
            #[inline(always)]
            || {
                let ways = match self.size.boat {
                    2 => count_crews::<N, 2>(*set, 2),
                    seats => count_crews::<N, { Size::MAX_PEOPLE }>(*set, seats),
                };
                (self.complements(ways.one), self.complements(ways.two))
            },
        )
    }

    /// The fewest trips when exactly the nodes in `allowed` may be used.
    #[inline(never)]
    pub fn trips(&self, allowed: N) -> Option<u32> {
        N::Block::enter(
            #[inline(always)]
            || {
                let mut layer = self.alone(self.everyone()) & allowed;
                let mut unseen = allowed - layer;
                let mut depth = 0;
                while !layer.is_empty() {
                    let next = self.next_to(layer);
                    if !(next & layer).is_empty() {
                        return Some(2 * depth + 1);
                    }
                    layer = next & unseen;
                    unseen = unseen - next;
                    depth += 1;
                }
                None
            },
        )
    }

    /// Whether forbidding any one split of `allowed` leaves no crossing.
    pub fn needs_every_split(&self, allowed: N) -> bool {
        let splits = allowed.iter().filter(|node| node.has(0));
        splits.map(|node| allowed - self.split(node)).all(|fewer| self.trips(fewer).is_none())
    }

    pub fn instance(&self, allowed: N) -> Instance {
        Instance::allowing(self.size.people, allowed.iter())
    }
}

/// What is left of the nodes in `from` when any one person leaves.
struct OneLeaves<N> {
    from: N,
    left: N,
}

impl<N: Nodes> PersonPass<N> for OneLeaves<N> {
    #[inline(always)]
    fn visit(&mut self, without: impl Fn(N) -> N) {
        self.left = self.left | without(self.from);
    }
}

/// A count for each node that stops at two.
#[derive(Clone, Copy)]
struct Ways<N> {
    one: N,
    two: N,
}

impl<N: Nodes> Ways<N> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { one: self.one | other.one, two: self.two | other.two | (self.one & other.one) }
    }
}

/// `by_crew[k]` counts the ways to get each node from `set` by taking out k + 1 of the people visited so far.
struct CrewsLeave<N, const SEATS: usize> {
    set: N,
    seats: usize,
    by_crew: [Ways<N>; SEATS],
}

impl<N: Nodes, const SEATS: usize> PersonPass<N> for CrewsLeave<N, SEATS> {
    #[inline(always)]
    fn visit(&mut self, without: impl Fn(N) -> N) {
        for crew in (1..self.seats).rev() {
            let smaller = self.by_crew[crew - 1];
            self.add(crew, Ways { one: without(smaller.one), two: without(smaller.two) });
        }
        self.add(0, Ways { one: without(self.set), two: N::empty() });
    }
}

impl<N: Nodes, const SEATS: usize> CrewsLeave<N, SEATS> {
    #[inline(always)]
    fn add(&mut self, crew: usize, more: Ways<N>) {
        let ways = &mut self.by_crew[crew];
        // A boat for two is worth a copy of the sum for each person.
        if const { SEATS == 2 } {
            *ways = ways.plus(more);
        } else {
            N::one_copy(
                #[inline(always)]
                || *ways = ways.plus(more),
            );
        }
    }
}

#[inline(always)]
fn count_crews<N: Nodes, const SEATS: usize>(set: N, seats: usize) -> Ways<N> {
    let none = Ways { one: N::empty(), two: N::empty() };
    let mut pass = CrewsLeave { set, seats, by_crew: [none; SEATS] };
    N::for_each_person(&mut pass);
    let mut total = none;
    for crew in 0..seats {
        total = total.plus(pass.by_crew[crew]);
    }
    total
}
