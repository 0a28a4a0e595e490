//! The graph on the usable nodes of one lollipop, with every set in a word.

use super::MOST_NODES;
use super::degrees::Degrees;
use super::word::Word;
use crate::engines::bitset::{Block, Graph, Nodes};
use crate::engines::lollipop::Growth;

pub(super) struct Table<B> {
    pub rows: [Row; MOST_NODES],
    /// What each node adds to the degrees: 1 for each of its neighbours.
    pub adds: [Degrees<B>; MOST_NODES],
    /// The nodes that hold more than half of the people.
    pub large: Word,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Row {
    pub neighbours: Word,
    /// The nodes whose complements are beside this node, and so are touched by its layer.
    pub touches: Word,
    /// As in [`Growth::rivals`].
    pub rivals: Word,
    /// If this node is in layer d, no layer after d + 2 holds these. `lollipop-1` leaves it empty.
    pub brings_near: Word,
}

/// The usable nodes of `set`, each as the bit of its rank among the usable nodes.
#[inline(always)]
pub(super) fn pack<N: Nodes>(usable: &N, set: N) -> Word {
    N::one_copy(
        #[inline(always)]
        || {
            let (mut packed, mut filled) = (0, 0);
            for index in 0..N::WORDS {
                packed |= N::Block::extract(set.word(index), usable.word(index)).wrapping_shl(filled);
                filled += usable.word(index).count_ones();
            }
            Word(packed)
        },
    )
}

impl<B: Block> Table<B> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            rows: [Row::default(); MOST_NODES],
            adds: [Degrees::one_for(Word::EMPTY); MOST_NODES],
            large: Word::EMPTY,
        }
    }

    #[inline(always)]
    pub fn fill<N: Nodes<Block = B>>(&mut self, graph: &Graph<N>, growth: &Growth<N>) {
        let usable = &growth.usable;
        self.large = pack(usable, graph.large());
        for (rank, node) in usable.iter().enumerate() {
            let neighbours = pack(usable, graph.neighbours(node));
            let touches = pack(usable, graph.complements_beside(node));
            let rivals = pack(usable, growth.rivals(graph, node));
            self.rows[rank] = Row { neighbours, touches, rivals, brings_near: Word::EMPTY };
            self.adds[rank] = Degrees::one_for(neighbours);
        }
    }

    /// **Rule.** Fills `brings_near`, and returns the same set for the last layer of `growth`.
    ///
    /// A complement that is allowed but not yet reached *waits*. A neighbour of it in layer d puts it within
    /// d + 1, and so puts all its other neighbours within d + 2.
    #[inline(always)]
    pub fn mark_waiting<N: Nodes<Block = B>>(&mut self, graph: &Graph<N>, growth: &Growth<N>) -> Word {
        let beside_reached = growth.beside_reached();
        let mut brought_near = Word::EMPTY;
        for waiting in (growth.allowed - growth.beside_older[0]).iter() {
            let neighbours = pack(&growth.usable, graph.neighbours(waiting));
            for node in neighbours.iter() {
                self.rows[node].brings_near |= neighbours;
            }
            brought_near |= neighbours.only_if(beside_reached.has(waiting));
        }
        brought_near
    }

    /// The nodes with a neighbour in `nodes`.
    #[inline(always)]
    pub fn beside(&self, nodes: Word) -> Word {
        let mut beside = Word::EMPTY;
        for node in nodes.iter() {
            beside |= self.rows[node].neighbours;
        }
        beside
    }
}
