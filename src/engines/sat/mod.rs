//! SAT solvers behind one trait: two that are built in, and any that is a program. Nothing here knows a puzzle.

pub(crate) mod answer;
mod backend;
#[cfg(feature = "cadical")]
mod cadical;
mod command;
pub(crate) mod dialect;
pub(crate) mod drat_steps;
mod drat_trim;
mod engine;
mod outside;
mod process;
pub(crate) mod proof_kind;
mod solver;
#[cfg(test)]
mod tests;
mod varisat;

pub(crate) use backend::Backend;
pub use command::SolverCommand;
pub(crate) use drat_trim::DratTrim;
pub(crate) use engine::{Answer, Engine};
pub(crate) use outside::Outside;
pub use outside::Unanswered;
pub use solver::Solver;
