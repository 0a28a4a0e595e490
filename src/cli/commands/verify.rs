//! `tripbound verify`.

use std::path::PathBuf;

use tripbound::{Result, ToOutput, run, verify};

use crate::cli::flags::Limits;
use crate::cli::output::{Reply, Style, print};

/// Check certificates and proof folders from the rules alone, with no solver and no search
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound verify results/people-8-boat-2 --json
  tripbound verify results/people-6-boat-2 --strict
  tripbound verify results

An enumeration, or a proof that was left out, is only a record: its bound is not re-checked, and the verdict says so.")]
pub struct Args {
    /// Certificates, proof folders, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print what they show about the river as a Markdown table. Designs have one if they are alone
    #[arg(long, conflicts_with = "json")]
    table: bool,
    /// Exit 3 if any bound was not re-checked
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        let mut options = verify::Options::default();
        options.strict = self.strict;
        let checked = self.limits.run(style, |control| run::verify(&self.paths, &options, control))?;
        if !self.table {
            return Ok(checked.output().into());
        }
        let (table, status) = checked.into_table()?;
        print(|out| out.write_all(table.as_bytes()))?;
        Ok(Reply::Written(status))
    }
}
