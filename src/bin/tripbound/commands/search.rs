//! `tripbound search`.

use tripbound::render::{self, Stance};
use tripbound::{Output, Result, search};

use crate::flags::{Limits, Out, Searching, Size};
use crate::output::Style;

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
        let mut options = self.searching.options(self.size.of(None));
        options.out = self.out.reserve()?;
        self.limits.run_for_best(self.searching.default_time(), style, |control| {
            let search::Found { certificate, gains, work, .. } = search::run(&options, control)?;
            let is_settled = options.target.is_none_or(|target| certificate.trips() >= Some(target));
            let mut output = render::certificate(
                &certificate,
                if is_settled { Stance::BestFound } else { Stance::Undecided },
            );
            render::gains(&mut output, &gains);
            render::recorded_maximum(&mut output, &certificate);
            output.field("work", work);
            if let Some(out) = &options.out {
                output.wrote_file("Certificate", "certificate", &out.write(|path| certificate.write(path))?);
            }
            Ok(output)
        })
    }
}
