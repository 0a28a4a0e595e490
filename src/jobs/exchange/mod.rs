//! Formulas out to other solvers, and their answers back in as checked evidence.

pub(crate) mod export;
pub(crate) mod formula;
pub(crate) mod header;
pub(crate) mod import;
