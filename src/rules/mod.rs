//! The rules of each puzzle, with plain solvers written straight from them. Every claim is about these.

pub mod beans;
pub(crate) mod design;
pub(crate) mod presentation;
pub(crate) mod puzzle;
pub mod river;
#[cfg(test)]
pub(crate) mod samples;
pub(crate) mod scenario;
