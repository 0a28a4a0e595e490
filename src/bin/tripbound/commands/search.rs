//! `tripbound search`.

use tripbound::{Result, search};

use crate::flags::{Limits, Out, Searching, Size};
use crate::output::{Output, Style};
use crate::render;

/// Run a heuristic search alone
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound search --target 79
  tripbound search --strategy grow-minimise --work 100000 --seed 7
  tripbound search --people 9 --target 125 --out nine.json")]
pub struct Args {
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        let out = self.out.file()?;
        let (control, _display) = self.limits.start(self.searching.default_time(), style);
        let report = search::search(&self.searching.options(self.size.of(None)), &control)?;
        let mut output = render::report(&report);
        if let Some((path, certificate)) = out.zip(report.certificate) {
            certificate.write(path)?;
            output.wrote("Certificate", "certificate", path);
        }
        Ok(output)
    }
}
