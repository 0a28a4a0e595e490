//! Formulas, their text formats, and two solvers behind one trait. Nothing here knows a puzzle.

mod answer;
#[cfg(feature = "cadical")]
mod cadical;
mod cnf;
mod counting;
pub(crate) mod dimacs;
mod engine;
mod solver;
#[cfg(test)]
mod tests;
mod varisat;

pub(crate) use answer::read_answer;
pub(crate) use cnf::{Cnf, Lit, Model};
pub(crate) use engine::{Answer, Engine};
pub use solver::Solver;
