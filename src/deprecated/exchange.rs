//! Formulas out to other solvers, and their answers back in as checked evidence.

use std::io::{self, Write};
use std::path::Path;

use crate::base::compression::Compression;
use crate::base::error::unless_stopped;
pub use crate::jobs::exchange::*;
use crate::{Control, Report, Result};

/// [`Import::run`], with its result as a [`Report`].
pub fn import(
    formula: &Path,
    answer: &Path,
    out: Option<&Path>,
    force: bool,
    control: &Control,
) -> Result<Report> {
    let import = Import { out: out.map(Path::to_owned), force, ..Import::new(formula, answer) };
    let Some(Imported { people, boat, evidence, unused }) = unless_stopped(import.run(control))? else {
        // The limit came before the formula had told its size.
        return Ok(Report::empty(0, 0).stopped());
    };
    let report = match evidence {
        Gathered::Model(certificate) => Report::of(*certificate),
        Gathered::Proof(assessment) => Report::of_folder(*assessment),
        Gathered::Scenario(answer) => {
            let what = if answer.refuted { "proof" } else { "model" };
            Report::empty(people, boat).noting(format!("The {what} is true of the scenario's formula."))
        }
        Gathered::Nothing => Report { answered: false, ..Report::empty(people, boat) },
    };
    let note = |unused: &Unused| format!("{} gives no evidence: {:?}.", unused.file.display(), unused.why);
    Ok(unused.iter().map(note).fold(report, Report::noting))
}

fn gzip_if(gzip: bool) -> Compression {
    if gzip { Compression::Gzip } else { Compression::None }
}

impl Export {
    /// [`Export::stream`], plain or with gzip.
    pub fn write(&self, out: &mut dyn Write, gzip: bool) -> io::Result<()> {
        self.stream(out, gzip_if(gzip))
    }

    /// [`Export::save`], plain or with gzip.
    pub fn write_file(&self, path: &Path, gzip: bool) -> Result<()> {
        self.save(path, gzip_if(gzip))
    }

    /// [`Export::save_parts`], plain or with gzip.
    pub fn write_folder(&self, folder: &Path, gzip: bool) -> Result<()> {
        self.save_parts(folder, gzip_if(gzip))
    }
}
