//! The released calls for designing.

use std::path::Path;

use crate::base::files::Compression;
use crate::jobs::design::{DesignFolder, Designed, Options, climb};
use crate::jobs::exchange::header::design;
use crate::rules::design::Space;
use crate::{Control, Result};

#[doc(hidden)]
#[deprecated = "use `run::design`"]
pub fn run(options: &Options, folder: Option<&DesignFolder>, control: &Control) -> Result<Designed> {
    options.space.validate()?;
    let mut designed = climb(options, folder, control)?;
    designed.failures.pop().map_or(Ok(designed), Err)
}

impl DesignFolder {
    #[deprecated = "use `run::design`, with the option `proof`"]
    pub fn take(path: &Path, overwrite: bool, keep_proof: bool) -> Result<Self> {
        Self::lock(path, "‹proof›", keep_proof)?.replacing(overwrite)
    }

    #[deprecated = "use `run::design`, with the option `proof`"]
    pub fn store(self, designed: Designed) -> Result<bool> {
        if !self.would_store(&designed) {
            return Ok(false);
        }
        self.write(&designed.design, designed.refuted, designed.seed).map(|_| true)
    }
}

#[deprecated = "use `export::Exported`"]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Exported {
    pub variables: usize,
    pub clauses: usize,
    pub horizon: usize,
}

#[doc(hidden)]
#[deprecated = "use `run::export`"]
pub fn export(space: &Space, trips: u32, horizon: Option<usize>, path: &Path) -> Result<Exported> {
    let question = design::question(space, trips, horizon)?;
    let formula = design::dimacs(&question)?;
    formula.save(path, Compression::of_name(path))?;
    Ok(Exported {
        variables: formula.variable_count(),
        clauses: formula.clause_count(),
        horizon: question.horizon,
    })
}
