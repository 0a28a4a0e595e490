//! The folded graph in bit sets: the fast path under every search and the enumeration.
//!
//! A node is the set of people on the boat's bank. Two nodes are one trip apart exactly when they cover
//! everyone and share a crew. A crossing is an odd closed walk through the node "everyone", so it takes
//! 2d + 1 trips for the first breadth-first depth d that has an edge inside its layer.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod block;
mod graph;
mod nodes;
mod portable;
#[cfg(test)]
mod tests;

pub(crate) use block::Block;
pub(crate) use graph::Graph;
pub(crate) use nodes::{Bits, Nodes};

use crate::Result;
use crate::base::error::past_limit;
use crate::rules::river::Boat;

/// The number of people and of seats, within the limits of the bit sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub people: usize,
    pub boat: usize,
}

impl Size {
    pub const MAX_PEOPLE: usize = 12;

    pub fn new(people: usize, boat: usize) -> Result<Self> {
        if !(2..=Self::MAX_PEOPLE).contains(&people) {
            past_limit!("{people} people is past the limit of proving; use 2 to {}", Self::MAX_PEOPLE);
        }
        Boat::new(boat)?;
        Ok(Self { people, boat })
    }

    pub fn plain_boat(self) -> Boat {
        Boat::new(self.boat).expect("a size has a valid boat")
    }
}

/// Which instructions the bit sets use. The results are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    /// AVX2 where the processor has it, and the portable path elsewhere.
    #[default]
    Best,
    /// The portable path.
    Portable,
}

/// A job that is generic over the width and the instructions of its bit sets.
pub(crate) trait OnGraph {
    type Output;
    fn run<N: Nodes>(self, graph: &Graph<N>) -> Self::Output;
}

/// Runs `job` on the narrowest bit sets that hold the graph.
pub(crate) fn dispatch<J: OnGraph>(size: Size, instructions: Instructions, job: J) -> J::Output {
    match instructions {
        #[cfg(target_arch = "x86_64")]
        Instructions::Best if avx2::available() => with_block::<avx2::Avx2, J>(size, job),
        _ => with_block::<portable::Portable, J>(size, job),
    }
}

fn with_block<B: Block, J: OnGraph>(size: Size, job: J) -> J::Output {
    match size.people {
        ..=8 => job.run(&Graph::<Bits<B, 1>>::new(size)),
        9 => job.run(&Graph::<Bits<B, 2>>::new(size)),
        10 => job.run(&Graph::<Bits<B, 4>>::new(size)),
        11 => job.run(&Graph::<Bits<B, 8>>::new(size)),
        _ => job.run(&Graph::<Bits<B, 16>>::new(size)),
    }
}
