//! The warm start of a design: simulated annealing over its choices. No claim rests on it.

mod anneal;
mod scorer;

pub(crate) use anneal::{Annealing, simplified};
pub(crate) use scorer::{Rating, Scorer, Workspace};
