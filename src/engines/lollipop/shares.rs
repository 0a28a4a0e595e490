//! Bounding the later nodes by sharing them out among the large ones. Only `lollipop-3` uses this.
//!
//! No edge joins two small nodes, so each small node of a lollipop has two large neighbours on it. Count every
//! later node as two halves, and let a small one pass a half to each of those. A large node then holds 2 halves,
//! and 1 more for each small neighbour on the lollipop. So it holds at most its *share*: 4 for a *hub*, which
//! is beside a small later node, and else 2. The sum of the shares bounds the halves.
//!
//! Each rule below lowers that sum. It *pledges* parts of the shares of some nodes, of which enough are
//! sure to stay unused. A node that is off the lollipop leaves its whole share unused, so no node may pledge
//! more than its share in all.
//!
//! It matters most for an odd number of people. The large nodes of the least size then have no small
//! neighbour, and a long stem runs through those, past many hubs that it could never use.

use super::Growth;
use crate::engines::bitset::{Block, Graph, Nodes};
use crate::rules::river::Group;

impl<N: Nodes> Growth<N> {
    /// **Rule.** No completion has more later nodes than this.
    ///
    /// The shares may fall short by two halves. The fork has a third neighbour, and a small node may pass a
    /// half to the next layer. If two small nodes do so, the fork is not a later node.
    #[inline(never)]
    pub(super) fn room_by_shares(&self, graph: &Graph<N>) -> usize {
        N::Block::enter(
            #[inline(always)]
            || {
                let large = self.later() & graph.large();
                let beside_small = graph.next_to(self.later() - large);
                let hubs = large & beside_small;
                let shortfall = 1 + usize::from(!(self.next(graph) & beside_small).is_empty());
                let mut halves = 2 * large.len() + 2 * hubs.len() + shortfall;
                let mut shares = Shares { graph, hubs, pledged: N::labels(0), open: large };
                halves -= self.unused_by_rivals(&mut shares, large);
                halves -= shares.unused_by_hubs(large - hubs);
                halves -= shares.unused_by_hubs(hubs);
                halves -= shares.unused_by_stars(large - hubs);
                halves / 2
            },
        )
    }

    /// **Rule.** A node touched by the second last layer and one of its rivals pledge the same number of halves.
    ///
    /// One of the two is off the lollipop, so that many are unused.
    #[inline(always)]
    fn unused_by_rivals(&self, shares: &mut Shares<N>, large: N) -> usize {
        let mut unused = 0;
        for node in (large & shares.graph.complements(self.beside_older[0])).iter() {
            for rival in (self.rivals(shares.graph, node) & shares.open).iter() {
                let halves = shares.left(node).min(shares.left(rival));
                if halves == 0 {
                    break;
                }
                shares.pledge(node, halves);
                shares.pledge(rival, halves);
                unused += halves;
            }
        }
        unused
    }
}

/// What the large later nodes have not yet pledged.
struct Shares<'a, N: Nodes> {
    graph: &'a Graph<N>,
    /// The nodes whose share is 4.
    hubs: N,
    pledged: N::Labels,
    /// The nodes with something left.
    open: N,
}

impl<'a, N: Nodes> Shares<'a, N> {
    #[inline(always)]
    fn left(&self, node: Group) -> usize {
        let share = if self.hubs.has(node) { 4 } else { 2 };
        share - usize::from(self.pledged.as_ref().as_flattened()[node.index()])
    }

    #[inline(always)]
    fn pledge(&mut self, node: Group, halves: usize) {
        self.pledged.as_mut().as_flattened_mut()[node.index()] += halves as u16;
        if self.left(node) == 0 {
            self.open = self.open - self.graph.alone(node);
        }
    }

    /// **Rule.** A hub and a neighbour among `spokes` pledge a half each, and one of the two halves is unused.
    ///
    /// If both are on the lollipop, the hub has one small neighbour fewer there. No pair comes twice for one hub.
    #[inline(always)]
    fn unused_by_hubs(&mut self, spokes: N) -> usize {
        let mut unused = 0;
        for hub in (self.hubs & self.open).iter() {
            for spoke in (self.graph.neighbours(hub) & spokes & self.open).iter().take(self.left(hub)) {
                self.pledge(hub, 1);
                self.pledge(spoke, 1);
                unused += 1;
            }
        }
        unused
    }

    /// **Rule.** A centre whose share is 2 pledges j halves, and j + 2 of its neighbours pledge one each. Then j
    /// halves are unused.
    ///
    /// If the centre is off the lollipop, its own are. If it is on it, at most two of those neighbours are on it too.
    #[inline(always)]
    fn unused_by_stars(&mut self, centres: N) -> usize {
        let mut unused = 0;
        for centre in (centres & self.open).iter() {
            let spokes = self.graph.neighbours(centre) & self.open;
            let halves = spokes.len().saturating_sub(2).min(self.left(centre));
            if halves > 0 {
                self.pledge(centre, halves);
                for spoke in spokes.iter().take(halves + 2) {
                    self.pledge(spoke, 1);
                }
                unused += halves;
            }
        }
        unused
    }
}
