//! The type that the released way to export a scenario returns. Its methods are among the deprecated calls.

use crate::formulas::Cnf;

#[doc(hidden)]
pub struct Export {
    pub(crate) comments: Vec<String>,
    pub(crate) cnf: Cnf,
}
