//! Looking ahead once the usable nodes fit in a word: a quick test of whether a completion could exist.
//!
//! It searches a relaxation: chordless lollipops in the usable graph that hold no two nodes in conflict.
//! Every real completion is one, so "no" is final, while "yes" only sends the exact search a layer on.
//!
//! A node is *touched* by layer s if its complement is beside a node within s of "everyone". Taking it
//! allows that complement, which brings the complement's neighbours within s + 2. So a touched node is in
//! *conflict* with each of its rivals that would lie in a layer after s + 2.

mod capacity;
mod degrees;
mod large;
mod later;
mod table;
mod walk;
mod word;

use later::{Later, Touched};
use table::{Table, pack};
use walk::Dues;

use super::demand::Demand;
use super::{Growth, Layer};
use crate::Control;
use crate::engines::bitset::{Block, Graph, Nodes};
use crate::formulas::river::Pruning;

/// The most usable nodes that the look ahead can take on.
pub(super) const MOST_NODES: usize = 64;

/// About a millisecond of work. Tests poll more often, so that their short look aheads can be stopped too.
const NODES_BETWEEN_POLLS: u64 = if cfg!(test) { 1 << 8 } else { 1 << 14 };

pub(super) struct Packed<'a, B> {
    table: Table<B>,
    pruning: Pruning,
    control: &'a Control,
    visited: u64,
    next_poll: u64,
    was_stopped: bool,
}

impl<'a, B: Block> Packed<'a, B> {
    pub fn new(pruning: Pruning, control: &'a Control) -> Self {
        Self {
            table: Table::empty(),
            pruning,
            control,
            visited: 0,
            next_poll: NODES_BETWEEN_POLLS,
            was_stopped: false,
        }
    }

    /// Nodes of the search tree visited so far.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// Whether a look ahead has been cut short, so that its "yes" and its count of nodes mean nothing.
    pub fn was_stopped(&self) -> bool {
        self.was_stopped
    }

    /// **Rule.** False only if no completion of `growth` meets the demand and holds the `owed` nodes.
    /// At most [`MOST_NODES`] may be usable. If it is stopped, it says yes.
    #[inline(always)]
    pub fn may_complete<N: Nodes<Block = B>>(
        &mut self,
        graph: &Graph<N>,
        growth: &Growth<N>,
        owed: N,
        demand: Demand,
    ) -> bool {
        let usable = &growth.usable;
        self.table.fill(graph, growth);
        let touched = Touched {
            by_last: pack(usable, graph.complements(growth.beside_reached())),
            by_second_last: pack(usable, graph.complements(growth.beside_older[0])),
            by_third_last: pack(usable, graph.complements(growth.beside_older[1])),
        };
        let later = Later::new(&self.table, pack(usable, growth.later()), touched);
        let [left, right] = growth.last.heads();
        let firsts = pack(usable, graph.neighbours(left));
        if let Layer::Cycle(..) = growth.last {
            let ends = pack(usable, graph.neighbours(right));
            return firsts.iter().any(|first| self.arc(first, ends, &later, 0, demand.if_cycle()));
        }
        let mut dues = Dues::default();
        if self.pruning != Pruning::Lollipop1 {
            dues = Dues { owed: pack(usable, owed), brought_near: self.table.mark_waiting(graph, growth) };
        }
        self.stem(firsts, &later, dues, demand)
    }

    #[inline(always)]
    fn stopped(&mut self) -> bool {
        self.visited >= self.next_poll && self.poll()
    }

    #[cold]
    fn poll(&mut self) -> bool {
        self.next_poll = self.visited + NODES_BETWEEN_POLLS;
        self.was_stopped = self.control.stopped();
        self.was_stopped
    }
}
