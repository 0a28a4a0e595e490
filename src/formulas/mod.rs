//! Questions about the rules, written as clauses. Each formula has a page under `encodings/`.

pub(crate) mod beans;
mod cnf;
mod counting;
pub(crate) mod dense;
pub(crate) mod design;
pub(crate) mod dimacs;
pub(crate) mod river;
pub(crate) mod scenario;

pub(crate) use cnf::{Cnf, Lit, Model};
