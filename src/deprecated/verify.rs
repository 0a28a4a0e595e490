//! The calls that `run::verify` replaces.

use std::path::{Path, PathBuf};

use super::report::Report;
use crate::evidence::verify::{self, Shown};
use crate::{Control, Result};

#[deprecated = "use `Shown`"]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verified {
    River(Box<Report>),
    Beans(crate::beans::Certificate),
    Scenario(Box<crate::scenario::Certificate>),
    Design(Box<crate::design::Design>),
}

#[doc(hidden)]
#[deprecated = "use `run::verify`"]
pub fn find(path: &Path) -> Result<Vec<PathBuf>> {
    verify::find(path)
}

#[doc(hidden)]
#[deprecated = "use `run::verify`"]
pub fn check(path: &Path, control: &Control) -> Result<Shown> {
    verify::check(path, control)
}

#[doc(hidden)]
#[deprecated = "use `run::verify`"]
pub fn verify(path: &Path, control: &Control) -> Result<Verified> {
    Ok(match check(path, control)? {
        Shown::River(certificate) => Verified::River(Box::new(Report::of(*certificate))),
        Shown::Folder(assessment) => Verified::River(Box::new(Report::of_folder(*assessment))),
        Shown::Beans(certificate) => Verified::Beans(certificate),
        Shown::Scenario(certificate) => Verified::Scenario(certificate),
        Shown::Design(design) => Verified::Design(design),
    })
}
