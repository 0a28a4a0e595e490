//! `tripbound import`.

use std::path::PathBuf;

use tripbound::{Output, Result, ToOutput, import, run};

use crate::cli::flags::{Converter, Limits, Out};
use crate::cli::output::Style;

/// Turn another solver's model, LRAT or DRAT proof into checked evidence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound import sat.cnf model.txt --out certificate.json
  tripbound import unsat.cnf unsat.lrat --out proof
  tripbound import cubes/manifest.json cubes --out proof-by-cubes

A model becomes a certificate file, and a proof becomes a folder. `verify` checks either.
Either file may be compressed, a pipe, or - for standard input.")]
pub struct Args {
    /// The CNF, iCNF or manifest that `export` or `design --dimacs` wrote
    cnf: PathBuf,
    /// The solver's output, its proof, or a folder with an answer for each cube
    answer: PathBuf,
    #[command(flatten)]
    converter: Converter,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        let mut options = import::Options::new(self.cnf, self.answer);
        (options.out, options.force) = (self.out.out, self.out.force);
        options.drat_trim = self.converter.drat_trim;
        self.limits.run(style, |control| Ok(run::import(&options, control)?.output()))
    }
}
