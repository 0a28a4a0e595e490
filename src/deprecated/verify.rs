//! The checker. It runs no solver and no search.
//!
//! A certificate it checks from the rules alone, and a SAT proof against a formula that it makes again. An
//! enumeration, or a proof that was left out, it cannot check: the [`crate::Basis`] of such a bound says so.

use std::path::Path;

pub use crate::evidence::verify::{Assessment, Shown, Summary, Upper, find};
use crate::{Control, Report, Result, beans, run};

/// [`Shown`], with the river's cases as one [`Report`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verified {
    /// A river certificate or a proof folder.
    River(Box<Report>),
    /// A bean certificate.
    Beans(beans::Certificate),
    /// The certificate of a puzzle in the general model.
    Scenario(Box<crate::scenario::Certificate>),
    /// The folder of a design.
    Design(Box<crate::design::Design>),
}

#[doc(hidden)]
#[deprecated = "use `run::verify`"]
pub fn check(path: &Path, control: &Control) -> Result<Shown> {
    run::verify(path, control)
}

#[doc(hidden)]
#[deprecated = "use `run::verify`"]
pub fn verify(path: &Path, control: &Control) -> Result<Verified> {
    Ok(match run::verify(path, control)? {
        Shown::River(certificate) => Verified::River(Box::new(Report::of(*certificate))),
        Shown::Folder(assessment) => Verified::River(Box::new(Report::of_folder(*assessment))),
        Shown::Beans(certificate) => Verified::Beans(certificate),
        Shown::Scenario(certificate) => Verified::Scenario(certificate),
        Shown::Design(design) => Verified::Design(design),
    })
}
