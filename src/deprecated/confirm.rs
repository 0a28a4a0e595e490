//! [`crate::bean_sat`], with a limit as a value and not as [`crate::Error::Stopped`].

use crate::base::error::unless_stopped;
use crate::beans::Claim;
pub use crate::jobs::bean_sat::{Formula, Question, export};
use crate::{Control, Result, Solver, bean_sat};

/// [`bean_sat::check`]. Returns false if `control` stopped it.
pub fn confirm(claim: &Claim, formula: Formula, solver: Solver, control: &Control) -> Result<bool> {
    Ok(unless_stopped(bean_sat::check(claim, formula, solver, control))?.is_some())
}

/// [`bean_sat::sweep`]. Returns `None` if `control` stopped it.
pub fn sweep(
    beans: u64,
    bowls: usize,
    formula: Option<Formula>,
    solver: Solver,
    control: &Control,
) -> Result<Option<usize>> {
    unless_stopped(bean_sat::sweep(beans, bowls, formula, solver, control))
}
