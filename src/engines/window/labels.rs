//! How soon the placed part of a crossing brings the boat to each node.
//!
//! Invariant: a node's arrival is the soonest by any walk that starts at a placed node, at that node's own
//! arrival, and passes allowed nodes only. Once every position is placed, no allowed node cuts short exactly
//! when the crossing is a shortest one.

use crate::engines::neighbours::Neighbours;
use crate::formulas::river::window::{Arrival, Label};
use crate::rules::river::Group;

/// Some allowed node cuts the crossing short. The labels mean nothing until they backtrack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shortcut;

/// A state to which the labels can backtrack.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint(usize);

pub(super) struct Labels<'a> {
    pub graph: &'a Neighbours<'a>,
    pub trips: u32,
    /// The cost so far, of these labels and of the search that reads them.
    pub cost: u64,
    labels: Vec<Label>,
    /// Each label that has changed, as it was.
    trail: Vec<(Group, Label)>,
    /// Allowed nodes whose new arrival has yet to be propagated to their neighbours.
    queue: Vec<Group>,
}

impl<'a> Labels<'a> {
    /// For a crossing of `trips` trips, with nothing placed and only `pinned` allowed.
    pub fn new(graph: &'a Neighbours<'a>, pinned: &[Group], trips: u32) -> Self {
        let mut labels = vec![Label { arrival: Arrival::NEVER, allowed: false }; graph.node_count()];
        for &side in pinned {
            labels[side.index()].allowed = true;
            labels[graph.complement(side).index()].allowed = true;
        }
        let cost = labels.len() as u64 / 4;
        Self { graph, trips, cost, labels, trail: Vec::new(), queue: Vec::new() }
    }

    #[inline]
    pub fn of(&self, node: Group) -> Label {
        self.labels[node.index()]
    }

    /// False only if placing `node` with this arrival makes a shortcut, through itself or its complement.
    #[inline]
    pub fn fits(&self, node: Group, arrival: Arrival) -> bool {
        !self.of(node).arrival.or(arrival).cuts_short(self.trips)
            && !self.of(self.graph.complement(node)).arrival.cuts_short(self.trips)
    }

    /// Allows the split of each node, and brings the boat to the node at its arrival.
    pub fn place(&mut self, nodes: impl IntoIterator<Item = (Group, Arrival)>) -> Result<(), Shortcut> {
        self.queue.clear();
        for (node, arrival) in nodes {
            self.allow(node, arrival)?;
            self.allow(self.graph.complement(node), Arrival::NEVER)?;
        }
        let mut propagated = 0;
        while let Some(&node) = self.queue.get(propagated) {
            propagated += 1;
            let onward = self.of(node).arrival.onward();
            let neighbours = self.graph.of(node);
            self.cost += neighbours.len() as u64;
            for &next in neighbours {
                let label = self.of(next);
                self.set(next, Label { arrival: label.arrival.or(onward), ..label })?;
            }
        }
        Ok(())
    }

    #[inline]
    fn allow(&mut self, node: Group, arrival: Arrival) -> Result<(), Shortcut> {
        self.set(node, Label { arrival: self.of(node).arrival.or(arrival), allowed: true })
    }

    #[inline]
    fn set(&mut self, node: Group, label: Label) -> Result<(), Shortcut> {
        let before = std::mem::replace(&mut self.labels[node.index()], label);
        if before != label {
            self.trail.push((node, before));
            if label.allowed && label.arrival != Arrival::NEVER {
                if label.arrival.cuts_short(self.trips) {
                    return Err(Shortcut);
                }
                self.queue.push(node);
            }
        }
        Ok(())
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.trail.len())
    }

    pub fn backtrack(&mut self, checkpoint: Checkpoint) {
        for &(node, label) in self.trail[checkpoint.0..].iter().rev() {
            self.labels[node.index()] = label;
        }
        self.trail.truncate(checkpoint.0);
    }
}
