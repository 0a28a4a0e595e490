//! `tripbound generate`.

use tripbound::generate::{Options, Theme};
use tripbound::{Result, Status, ToOutput, run};

use super::design::FormName;
use crate::cli::flags::{Limits, Out, named};
use crate::cli::output::{Reply, Style, complain, print};

/// Make many different puzzles as JSON lines, each with its question, its fewest trips and a best plan
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound generate --count 3 --people 6 --min-trips 13
  tripbound generate --count 100 --seed 7 --min-trips 21 --unsolvable 0.2 --out set.jsonl
  tripbound generate --count 20 --min-trips 15 --max-trips 25 --forms one-guardian,boat-pair --themes circus

If the search finds too few, or --time runs out, it keeps what it found and exits with status 3.")]
pub struct Args {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: u64,
    /// Seeds every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many people cross, from 3 to 12
    #[arg(long, value_name = "N", default_value_t = 8)]
    people: usize,
    /// Seats in the boat
    #[arg(long, value_name = "SEATS", default_value_t = 2)]
    boat: usize,
    /// Each puzzle takes K trips or more [default: more than with no rules]
    #[arg(long, value_name = "K")]
    min_trips: Option<u32>,
    /// Each puzzle takes K trips or fewer, and the puzzles spread over the range
    #[arg(long, value_name = "K")]
    max_trips: Option<u32>,
    /// At most R rules, not counting who rows [default: as many as people]
    #[arg(long, value_name = "R")]
    rules: Option<usize>,
    /// The forms that a rule may have
    #[arg(long, value_enum, value_delimiter = ',', default_value = "one-guardian")]
    forms: Vec<FormName>,
    /// This fraction of the puzzles, from 0 to 1, have no crossing
    #[arg(long, value_name = "FRACTION", default_value_t = 0.0)]
    unsolvable: f64,
    /// The themes that casts come from [default: all]
    #[arg(long, alias = "theme", value_delimiter = ',', value_parser = named::<Theme>(Theme::ALL.iter().map(|theme| theme.name())))]
    themes: Vec<Theme>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        let (options, out) = (self.options(), self.out.reserve()?);
        // A progress display would be mixed up with lines on the same terminal.
        let display = Style { quiet: style.quiet || out.is_none(), ..style };
        self.limits.run_for_best(None, display, |control| {
            let mut puzzles = run::generate(&options, control)?;
            if let Some(file) = &out {
                return Ok(puzzles.write_file(file)?.output().into());
            }
            print(|out| puzzles.write_lines(out))?;
            let summary = puzzles.summary().output();
            if summary.status != Status::Answered {
                summary.to_string().lines().for_each(complain);
            }
            Ok(Reply::Written(summary.status))
        })
    }

    fn options(&self) -> Options {
        let mut options = Options::new(self.people, self.count);
        (options.seed, options.boat, options.rules) = (self.seed, self.boat, self.rules);
        (options.min_trips, options.max_trips) = (self.min_trips, self.max_trips);
        options.unsolvable = self.unsolvable;
        options.forms = self.forms.iter().map(|&name| name.into()).collect();
        if !self.themes.is_empty() {
            options.themes = self.themes.iter().copied().collect();
        }
        options
    }
}
