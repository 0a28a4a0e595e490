//! `tripbound import`.

use std::path::PathBuf;

use tripbound::{Result, exchange};

use crate::flags::{Limits, Out};
use crate::output::{Output, Style};
use crate::render;

/// Turn another solver's model or LRAT proof into checked evidence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound import sat.cnf model.txt --out certificate.json
  tripbound import unsat.cnf unsat.lrat --out proof
  tripbound import cubes/manifest.json cubes --out proof-by-cubes

A model becomes a certificate file, and a proof becomes a folder. `verify` checks either.")]
pub struct Args {
    /// The CNF, iCNF or manifest that `export` wrote
    cnf: PathBuf,
    /// The solver's output, an LRAT proof, or a folder with an answer for each cube
    answer: PathBuf,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        let out = self.out.out.as_deref();
        if out.is_some_and(|out| !out.is_dir()) {
            self.out.file()?;
        }
        let (control, _display) = self.limits.start(None, style);
        let report = exchange::import(&self.cnf, &self.answer, out, self.out.force, &control)?;
        let mut output = render::report(&report);
        if let Some(path) = out.filter(|_| report.answered || !report.missing_units.is_empty()) {
            output.wrote("Evidence", "out", path);
        }
        Ok(output)
    }
}
