//! The search for hard puzzles, many and all different. No answer rests on it: the job solves each find again.

mod fingerprint;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use fingerprint::Fingerprint;
pub(crate) use search::{Find, Found, Searcher};
