//! The calls that `run::beans` replaces.

use std::path::Path;

use crate::base::error::unless_stopped;
use crate::beans::Claim;
use crate::jobs::beans::sat;
use crate::{Control, Result, Solver};

#[doc(hidden)]
#[deprecated = "use `run::beans`"]
pub mod bean_sat {
    use super::{Claim, Control, Path, Result, Solver, sat};
    pub use crate::beans::{Formula, Question};

    pub fn check(claim: &Claim, formula: Formula, solver: Solver, control: &Control) -> Result<()> {
        sat::check(claim, formula, solver, control)
    }

    pub fn export(claim: &Claim, formula: Formula, question: Question, path: &Path) -> Result<()> {
        sat::export(claim, formula, question, path)
    }

    pub fn sweep(
        beans: u64,
        bowls: usize,
        formula: Option<Formula>,
        solver: Solver,
        control: &Control,
    ) -> Result<usize> {
        sat::sweep(beans, bowls, formula, solver, control)
    }
}

#[doc(hidden)]
#[deprecated = "use `run::beans`"]
pub mod confirm {
    pub use super::bean_sat::{Formula, Question, export};
    use super::{Claim, Control, Result, Solver, sat, unless_stopped};

    pub fn confirm(claim: &Claim, formula: Formula, solver: Solver, control: &Control) -> Result<bool> {
        Ok(unless_stopped(sat::check(claim, formula, solver, control))?.is_some())
    }

    pub fn sweep(
        beans: u64,
        bowls: usize,
        formula: Option<Formula>,
        solver: Solver,
        control: &Control,
    ) -> Result<Option<usize>> {
        unless_stopped(sat::sweep(beans, bowls, formula, solver, control))
    }
}
