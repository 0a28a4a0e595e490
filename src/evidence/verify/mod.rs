//! The checker. It runs no solver and no search.
//!
//! What it must trust:
//! - for a certificate: the rules;
//! - for a scenario's certificate: the rules and, if it has teams, one lemma on renaming;
//! - for a bean certificate: the least-action principle;
//! - for a SAT proof: also the encoder, the cover of the cubes, and the LRAT checker.
//!
//! An enumeration, or a proof that was left out, it cannot check. It gives such a bound as recorded.

pub(crate) mod assessment;
mod certificate;
pub(crate) mod design;
mod find;
pub(crate) mod folder;
mod scenario;

use std::path::Path;

use super::bound::Bound;
use super::design::Design;
use super::{Certificate, bean_certificate, scenario_certificate};
use crate::base::{draft, files, versioned};
use crate::rules::beans;
use crate::{Control, Error, Result};
pub use assessment::{Assessment, Summary, Upper};
pub use find::find;
use folder::ProofFolder;

/// What a piece of evidence was found to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shown {
    /// A river certificate.
    River(Box<Certificate>),
    /// A proof folder.
    Folder(Box<Assessment>),
    /// A bean certificate.
    Beans(bean_certificate::Certificate),
    /// The certificate of a puzzle in the general model.
    Scenario(Box<scenario_certificate::Certificate>),
    /// The folder of a design.
    Design(Box<Design>),
}

impl Shown {
    /// Its upper bound, if it has one.
    pub fn bound(&self) -> Option<&Bound> {
        match self {
            Self::Folder(folder) => folder.bound(),
            Self::Design(design) => design.bound.as_ref(),
            Self::River(_) | Self::Beans(_) | Self::Scenario(_) => None,
        }
    }

    /// Whether it has a bound that this run could not check.
    pub fn is_only_recorded(&self) -> bool {
        self.bound().is_some_and(|bound| !bound.basis().is_checked())
    }
}

/// Checks one certificate file or one proof folder. False or damaged evidence is [`Error::Rejected`].
pub(crate) fn check(path: &Path, control: &Control) -> Result<Shown> {
    if design::is_in(path) {
        return check(&path.join(design::DESIGN_FILE), control);
    }
    if path.is_dir() {
        return Ok(Shown::Folder(Box::new(ProofFolder::read(path)?.verify(control)?)));
    }
    let text = files::read_text(path).map_err(Error::into_rejection)?;
    let check = || match versioned::format_of(&text)? {
        format if format.starts_with(beans::FORMAT_FAMILY) => {
            bean_certificate::Certificate::from_json(&text).map(Shown::Beans)
        }
        format if format.starts_with(scenario_certificate::FORMAT_FAMILY) => {
            Ok(Shown::Scenario(Box::new(scenario_certificate::Certificate::from_json(&text, control)?)))
        }
        format if format.starts_with(design::FORMAT_FAMILY) => {
            Ok(Shown::Design(Box::new(design::check(&text, draft::parent(path), control)?)))
        }
        _ => Ok(Shown::River(Box::new(Certificate::from_json_within(&text, control)?))),
    };
    check().map_err(|error: Error| error.at(path.display()))
}
