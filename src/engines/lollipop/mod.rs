//! The pruned search over lollipops: the shapes that a shortest crossing takes in the folded graph.
//!
//! Each pruning rule is one function, with its lemma above it, and `docs/enumeration.md` lists them all.
//! A *completion* is a closed lollipop that starts with the layers so far. To read the search in order:
//!
//! 1. `growth` adds a layer, and `distances` follows the complements that come with it.
//! 2. `children` lists the layers that can come next.
//! 3. `usable` and `bypass` drop nodes that no completion holds.
//! 4. `demand` says how many nodes a completion needs, and `room` and `shares` how many it can have.
//! 5. `packed` looks ahead once the usable nodes fit in a word.
//! 6. `exhaust` puts these together, and `unit` runs it on one unit.
//! 7. `estimate` samples the same tree, to tell its size.

mod bypass;
mod children;
mod demand;
mod distances;
mod estimate;
mod exhaust;
mod growth;
mod packed;
mod room;
mod shares;
#[cfg(test)]
mod tests;
mod unit;
mod usable;

pub(crate) use children::Children;
pub(crate) use estimate::{Cost, Subtree};
pub(crate) use exhaust::Exhaust;
pub(crate) use growth::{Growth, Layer, Step};
pub(crate) use unit::{Enumeration, PartlySearched, Stop, UnitSearch};
