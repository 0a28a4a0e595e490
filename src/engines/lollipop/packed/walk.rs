//! The search of the look ahead: along the stem a node at a time, and then once round the cycle.
//!
//! The neighbours of each head leave the later nodes, so what it walks has no chord.

use super::Packed;
use super::capacity::Fork;
use super::later::{Later, Touched};
use super::table::Row;
use super::word::Word;
use crate::engines::bitset::Block;
use crate::engines::lollipop::demand::Demand;
use crate::formulas::river::Pruning;

/// What the stem so far asks of the layers to come. Both sets are empty under `lollipop-1`.
#[derive(Clone, Copy, Default)]
pub(super) struct Dues {
    /// Some layer to come holds each of these.
    pub owed: Word,
    /// No layer but the next two holds any of these.
    pub brought_near: Word,
}

impl<B: Block> Packed<'_, B> {
    /// Whether the stem can fork into two of `next`, or go on through one of them.
    pub(super) fn stem(&mut self, next: Word, later: &Later<B>, dues: Dues, demand: Demand) -> bool {
        B::enter(
            #[inline(always)]
            || {
                if self.stopped() || self.fork(next, later, demand.if_cycle()) {
                    return true;
                }
                for head in next.iter() {
                    if self.through(head, later, dues, demand.after_stem_node()) {
                        return true;
                    }
                }
                false
            },
        )
    }

    /// Whether the stem can go on through `head`, with `demand` left after it.
    #[inline(always)]
    fn through(&mut self, head: usize, parent: &Later<B>, dues: Dues, demand: Demand) -> bool {
        self.visited += 1;
        let (table, row) = (&self.table, self.table.rows[head]);
        let next = parent.nodes & row.neighbours;
        if next.is_empty() {
            return false;
        }
        let needed = demand.either_way();
        let conflicts = conflicts_on_stem(head, row, parent.touched) | dues.brought_near;
        let dues = Dues { owed: dues.owed - Word::alone(head), brought_near: row.brings_near };
        let mut later = Later { touched: parent.touched.after(row.touches), ..*parent };
        later.charge_for_next(next);
        let Some(beside_next) = later.peel_word(table, next, conflicts, Word::EMPTY, needed) else {
            return false;
        };
        if self.pruning != Pruning::Lollipop1
            && !(can_pay_word(dues.owed, next | later.nodes) && later.enough_large(table, next, needed))
        {
            return false;
        }
        // With one way on, nothing multiplies the work below, and the old capacity will do.
        let has_room = next.len() == 1 || later.can_hold(table, beside_next, Fork::MayBeAhead, needed);
        has_room && self.stem(next, &later, dues, demand)
    }

    /// Whether two of `next` can be the ends of a cycle with `needed` later nodes.
    #[inline(always)]
    fn fork(&mut self, next: Word, later: &Later<B>, needed: u32) -> bool {
        later.capacity >= needed
            && next.iter().any(|first| self.arc(first, next.above(first), later, 0, needed))
    }

    /// Whether the cycle, now at `head` after `taken` later nodes, can come round to one of `ends`.
    /// It must take at least `needed` later nodes in all, and an even number, so that it is odd.
    pub(super) fn arc(
        &mut self,
        head: usize,
        ends: Word,
        parent: &Later<B>,
        taken: u32,
        needed: u32,
    ) -> bool {
        B::enter(
            #[inline(always)]
            || {
                self.visited += 1;
                let row = self.table.rows[head];
                let closes = ends.meets(row.neighbours) && taken.is_multiple_of(2) && taken >= needed;
                if closes || self.stopped() {
                    return true;
                }
                let ends = ends - row.neighbours - Word::alone(head);
                let next = parent.nodes & row.neighbours;
                if ends.is_empty() || next.is_empty() {
                    return false;
                }
                let table = &self.table;
                let after_next = needed.saturating_sub(taken + 1);
                let conflicts = conflicts_on_cycle(head, row, parent.touched, taken);
                let mut later = *parent;
                let peeled = later.peel_word(table, next, conflicts, table.beside(ends), after_next);
                let Some(beside_outside) = peeled else { return false };
                later.can_hold(table, beside_outside, Fork::Behind, after_next)
                    && next.iter().any(|node| self.arc(node, ends, &later, taken + 1, needed))
            },
        )
    }
}

/// **Rule.** The nodes that no layer from d + 2 on holds, if the stem has `head` in layer d and `touched`
/// is as of layer d - 1.
///
/// A node touched by layer d - 3 and by `head` has a complement that would put `head` within d - 1. And if
/// `head` is touched by layer d - 1, its own complement puts its rivals within d + 1.
#[inline(always)]
fn conflicts_on_stem(head: usize, row: Row, touched: Touched) -> Word {
    (row.touches & touched.by_third_last) | row.rivals.only_if(touched.by_last.has(head))
}

/// **Rule.** The same for a `head` on the cycle, whose first layer still to come is d.
///
/// The way back runs down the layers, so all that is known is that the first head is in layer d, and that
/// later nodes are in d + 1 or beyond. A conflict so needs a touch by layer d - 3 in the first case, and by
/// d - 2 in the second.
#[inline(always)]
fn conflicts_on_cycle(head: usize, row: Row, touched: Touched, taken: u32) -> Word {
    let touched = if taken == 0 { touched.by_third_last } else { touched.by_second_last };
    (row.touches & touched) | row.rivals.only_if(touched.has(head))
}

/// **Rule.** False if an owed node is no longer among those `left`. There is then no tight completion.
#[inline(always)]
fn can_pay_word(owed: Word, left: Word) -> bool {
    (owed - left).is_empty()
}
