//! The calls that `run::search` replaces.

use super::report::Report;
use crate::jobs::search::{Found, Options};
use crate::{Control, Result};

#[doc(hidden)]
#[deprecated = "use `run::search`"]
pub fn run(options: &Options, control: &Control) -> Result<Found> {
    crate::run::search(options, control)
}

#[doc(hidden)]
#[deprecated = "use `run::search`"]
pub fn search(options: &Options, control: &Control) -> Result<Report> {
    let Found { certificate, gains, work, .. } = run(options, control)?;
    Ok(Report { gains, work: Some(work), ..Report::of(certificate) }.aiming_at(options.target))
}
