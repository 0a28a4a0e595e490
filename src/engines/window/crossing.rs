//! A crossing as a closed walk in the folded graph, and the ways to cut a window out of it.
//!
//! Invariant: the walk is a lollipop. Up to its fork it comes back the way it went, and the rest is a cycle.

use std::ops::Range;

use super::Context;
use super::labels::Labels;
use crate::engines::neighbours::Neighbours;
use crate::formulas::river::window::Arrival;
use crate::rules::river::Group;

#[derive(Clone, Debug)]
pub(crate) struct Crossing {
    /// From "everyone" back to "everyone".
    nodes: Vec<Group>,
    /// The last position of the stem.
    fork: usize,
}

/// The positions strictly between `from` and `to` are freed, for a route that adds `gain` trips in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cut {
    pub from: usize,
    pub to: usize,
    /// Even, and maybe 0 or negative.
    pub gain: i32,
    /// It lies in the stem, so the route is walked twice and makes half of the gain each time.
    pub in_stem: bool,
}

impl Cut {
    /// How much later the node at `to` comes.
    pub fn shift(self) -> isize {
        let times_walked = if self.in_stem { 2 } else { 1 };
        self.gain as isize / times_walked
    }

    /// How many nodes the route has, unless the cut is too narrow for one.
    pub fn slots(self) -> Option<usize> {
        (self.to - self.from - 1).checked_add_signed(self.shift()).filter(|&slots| slots > 0)
    }

    pub fn freed(self) -> Range<usize> {
        self.from + 1..self.to
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.from < other.to && other.from < self.to
    }
}

impl Crossing {
    /// Makes a lollipop of a shortest crossing, whose two halves join as soon as they can.
    pub fn new(mut nodes: Vec<Group>, graph: &Neighbours) -> Self {
        let trips = nodes.len() - 1;
        let joins = |&layer: &usize| graph.adjacent(nodes[layer], nodes[trips - layer - 1]);
        let fork = (0..trips / 2).rfind(joins).unwrap_or(0);
        for layer in 0..=fork {
            nodes[trips - layer] = nodes[layer];
        }
        Self { nodes, fork }
    }

    pub fn nodes(&self) -> &[Group] {
        &self.nodes
    }

    pub fn trips(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    /// The last position of the first half.
    pub(super) fn depth(&self) -> usize {
        self.trips() as usize / 2
    }

    pub(super) fn fork(&self) -> usize {
        self.fork
    }

    /// The position at which the cycle ends, and the way back along the stem begins.
    pub(super) fn way_back(&self) -> usize {
        self.mirror(self.fork)
    }

    /// The position as far from the end as this one is from the start.
    pub(super) fn mirror(&self, position: usize) -> usize {
        self.trips() as usize - position
    }

    /// Goes round the cycle the other way.
    pub(super) fn reverse(&mut self) {
        self.nodes.reverse();
    }

    /// The nodes at `positions`, as they arrive `shift` positions later in a crossing of `trips` trips.
    pub(super) fn shifted(
        &self,
        positions: Range<usize>,
        shift: isize,
        trips: u32,
    ) -> impl Iterator<Item = (Group, Arrival)> {
        let arrival = move |position: usize| Arrival::on_crossing((position as isize + shift) as u32, trips);
        positions.map(move |position| (self.nodes[position], arrival(position)))
    }

    /// Whether it is a shortest crossing of the instance that allows its splits and the pinned ones.
    pub(super) fn is_shortest(&self, context: &Context, cost: &mut u64) -> bool {
        let mut labels = Labels::new(context.graph, context.pinned, self.trips());
        let placed = labels.place(self.shifted(0..self.way_back(), 0, self.trips()));
        *cost += labels.cost;
        placed.is_ok()
    }

    /// The walk with each route in its cut. The cuts must not overlap.
    pub(super) fn rerouted<'a>(&self, routes: impl Iterator<Item = (Cut, &'a [Group])>) -> Vec<Group> {
        let mut splices = Vec::new();
        for (cut, route) in routes {
            splices.push((cut.freed(), route.to_vec()));
            if cut.in_stem {
                let freed = self.mirror(cut.to) + 1..self.mirror(cut.from);
                splices.push((freed, route.iter().rev().copied().collect()));
            }
        }
        splices.sort_by_key(|(freed, _)| freed.start);
        let mut nodes = Vec::new();
        let mut copied = 0;
        for (freed, route) in splices {
            nodes.extend(&self.nodes[copied..freed.start]);
            nodes.extend(route);
            copied = freed.end;
        }
        nodes.extend(&self.nodes[copied..]);
        nodes
    }
}
