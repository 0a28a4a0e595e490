//! Bounding the later nodes of a lollipop by the large ones among them. `lollipop-1` does without it.
//!
//! **Lemma.** Let a lollipop be on its stem up to the last layer, and have m later nodes, l of them large.
//! Then m <= 2l, and m < 2l if its next layer holds no large node.
//!
//! The first part is [`twice_the_large`](crate::engines::lollipop::Growth::twice_the_large). For the second,
//! count the m + 1 edges after the last layer. No edge joins two small nodes, so each has an end at one of
//! the l. These have 2l ends, or 2l + 1 if the fork is among them. But then the whole cycle is after the
//! last layer, and being odd, it has an edge that takes up two.

use super::later::Later;
use super::table::Table;
use super::word::Word;
use crate::engines::bitset::Block;

impl<B: Block> Later<B> {
    /// **Rule.** False if the lemma leaves room for fewer than `needed` later nodes.
    ///
    /// Here only large rivals are paired, and each pair costs the lollipop two nodes.
    #[inline(always)]
    pub fn enough_large(&mut self, table: &Table<B>, next: Word, needed: u32) -> bool {
        let mut loose = self.nodes & table.large;
        let large = loose.len() - self.lost_to_rivals(table, &mut loose);
        2 * large >= needed + u32::from(!next.meets(table.large))
    }
}
