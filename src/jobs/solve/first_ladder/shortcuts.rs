//! The splits that would cut short the kept part of a path, each on its own.
//!
//! This only narrows the ladder's local moves. A wrong answer could cost a gain, but never reaches a result.

use std::collections::VecDeque;

use crate::formulas::river::Family;
use crate::rules::river::Group;

pub(super) struct Shortcuts {
    people: usize,
    neighbours: Vec<Vec<Group>>,
    pinned: Vec<Group>,
    free: Vec<Group>,
}

/// Walks through some allowed nodes of the folded graph.
#[derive(Clone)]
struct Walks<'a> {
    graph: &'a Shortcuts,
    allowed: Vec<bool>,
    /// For each node, the trips of the shortest known even walk to it, and of the shortest odd one.
    fewest: Vec<[Option<u32>; 2]>,
}

impl Shortcuts {
    pub fn new(family: &Family) -> Self {
        let people = family.people();
        let neighbours = Group::all(people).map(|node| family.neighbours(node)).collect();
        Self { people, neighbours, pinned: family.pinned_allowed.clone(), free: family.free_splits() }
    }

    /// `kept` is nodes of one crossing, each with the trips made on arriving there.
    pub fn of(&self, kept: &[(u32, Group)]) -> Vec<Group> {
        let nodes = self.neighbours.len();
        let mut walks = Walks { graph: self, allowed: vec![false; nodes], fewest: vec![[None; 2]; nodes] };
        for &side in self.pinned.iter().chain(kept.iter().map(|(_, node)| node)) {
            walks.allow(side);
        }
        for &(trips, node) in kept {
            walks.arrive(node, trips);
        }
        let cuts_short = |&side: &Group| {
            let mut more = walks.clone();
            more.allow(side);
            kept.iter().any(|&(trips, node)| more.fewest[node.index()][trips as usize % 2] < Some(trips))
        };
        self.free.iter().copied().filter(|side| !walks.allowed[side.index()]).filter(cuts_short).collect()
    }
}

impl Walks<'_> {
    fn allow(&mut self, side: Group) {
        let nodes = [side, side.complement(self.graph.people)];
        for node in nodes {
            self.allowed[node.index()] = true;
        }
        for (node, parity) in itertools::iproduct!(nodes, 0..2) {
            let beside = self.graph.neighbours[node.index()].iter();
            if let Some(nearest) = beside.filter_map(|from| self.fewest[from.index()][parity]).min() {
                self.arrive(node, nearest + 1);
            }
        }
    }

    fn arrive(&mut self, node: Group, trips: u32) {
        let mut queue = VecDeque::from([(node, trips)]);
        while let Some((node, trips)) = queue.pop_front() {
            let known = &mut self.fewest[node.index()][trips as usize % 2];
            if known.is_none_or(|known| trips < known) {
                *known = Some(trips);
                let onward =
                    self.graph.neighbours[node.index()].iter().filter(|next| self.allowed[next.index()]);
                queue.extend(onward.map(|&next| (next, trips + 1)));
            }
        }
    }
}
