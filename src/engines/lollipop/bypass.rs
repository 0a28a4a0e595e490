//! What tightness asks of a stem. From `lollipop-2` on, the search keeps only the tight completions.
//!
//! Let u, x, w follow each other on the stem. A *bypass* of x is any other node beside both u and w.
//!
//! **Lemma.** If a tight completion allows a bypass of x, then the complement of x is on its lollipop.
//!
//! Suppose that it is not, and forbid the split of x. The lollipop loses x alone. The bypass stays allowed:
//! it is not the complement of x, since only "everyone" is beside both sides of a split, and w is not
//! "everyone". So a crossing goes through the bypass in place of x, and the instance was not tight.
//!
//! No maximum is lost, since every instance with a crossing contains a tight one with at least its trips.

use super::{Growth, Layer};
use crate::engines::bitset::{Block, Graph, Nodes};
use crate::rules::river::Group;

impl<N: Nodes> Growth<N> {
    /// **Rule.** Drops the complements of the bypasses of each x whose own complement is neither on the
    /// lollipop nor usable. By the lemma, those bypasses stay forbidden.
    ///
    /// Returns the *owed* nodes: the complement of each x that has an allowed bypass, unless it is on the
    /// lollipop already. By the lemma, every tight completion holds them.
    #[inline(never)]
    pub(super) fn drop_bypasses(&mut self, graph: &Graph<N>) -> N {
        N::Block::enter(
            #[inline(always)]
            || {
                let Layer::Stem(head) = self.last else { return N::empty() };
                let inner = self.lollipop - graph.alone(graph.everyone()) - graph.alone(head);
                let (mut owed, mut must_stay_forbidden) = (N::empty(), N::empty());
                for node in (inner - graph.complements(self.lollipop)).iter() {
                    let complement = node.complement(graph.size.people);
                    let bypasses = self.bypasses(graph, node);
                    if !(bypasses & self.allowed).is_empty() {
                        owed = owed | graph.alone(complement);
                    }
                    if !self.usable.has(complement) {
                        must_stay_forbidden = must_stay_forbidden | bypasses;
                    }
                }
                self.usable = self.usable - graph.complements(must_stay_forbidden);
                owed
            },
        )
    }

    /// **Rule.** False if an owed node is no longer usable. There is then no tight completion.
    #[inline(always)]
    pub(super) fn can_pay(&self, owed: N) -> bool {
        (owed - self.usable).is_empty()
    }

    /// The bypasses of `node`, which is on the stem and is neither of its ends.
    #[inline(always)]
    fn bypasses(&self, graph: &Graph<N>, node: Group) -> N {
        let mut on_stem = (graph.neighbours(node) & self.lollipop).iter();
        let (one, other) = on_stem.next().zip(on_stem.next()).expect("an inner node has two neighbours");
        (graph.neighbours(one) & graph.neighbours(other)) - graph.alone(node)
    }
}
