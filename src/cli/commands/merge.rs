//! `tripbound merge`.

use std::path::PathBuf;

use tripbound::{Output, Result, ToOutput, run};

use crate::cli::flags::Limits;
use crate::cli::output::Style;

/// Join the folders of shards into one proof, and say what is missing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound prove --people 6 --method enumerate --shard 1/2 --out half-1
  tripbound prove --people 6 --method enumerate --shard 2/2 --out half-2
  tripbound merge half-1 half-2 --out whole")]
pub struct Args {
    /// The folders that `prove --shard` wrote
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The folder to join them into. Units that it already holds are kept
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Overwrite what is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        self.limits
            .run(style, |control| Ok(run::merge(&self.shards, &self.out, self.force, control)?.output()))
    }
}
