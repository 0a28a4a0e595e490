//! Heuristic searches for instances that take many trips. What they return is a lower bound only.
//!
//! The same options, with a work budget, give the same instance whatever the number of threads.

pub use crate::jobs::search::*;
use crate::{Control, Report, Result};

/// [`run`], with its result as a [`Report`].
pub fn search(options: &Options, control: &Control) -> Result<Report> {
    let Found { certificate, gains, work } = run(options, control)?;
    Ok(Report { gains, work: Some(work), ..Report::of(certificate) }.aiming_at(options.target))
}
