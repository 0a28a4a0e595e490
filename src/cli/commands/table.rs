//! `tripbound table`.

use tripbound::table::{self, Table};
use tripbound::{Result, ToOutput, run};

use crate::cli::output::{Reply, Style, complain};

/// Say what is known of the most trips for any number of people and any boat, and how
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound table
  tripbound table --people 11 --boat 5
  tripbound table --people 100 --boat 96 --json
  tripbound table --boat 2 --csv

It quotes the project's records and theorems, needs no files, and checks nothing.")]
pub struct Args {
    /// Only this many people [default: every size that the project has stored]
    #[arg(long, value_name = "N")]
    people: Option<usize>,
    /// Only a boat with this many seats
    #[arg(long, value_name = "SEATS")]
    boat: Option<usize>,
    /// Print the rows as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a grid of people against boats, in Markdown
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    grid: bool,
    /// Print a picture of how the stored records grow, as SVG
    #[arg(long, conflicts_with_all = ["json", "csv", "grid", "people", "boat"])]
    svg: bool,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        let mut options = table::Options::default();
        (options.people, options.boat) = (self.people, self.boat);
        let table = run::table(&options)?;
        let text = if self.csv {
            table.to_csv()
        } else if self.grid {
            table.to_grid()
        } else if self.svg {
            table::growth_picture()
        } else {
            return Ok(table.output().into());
        };
        if !style.quiet {
            complain(Table::CAVEAT);
        }
        Reply::raw(|out| out.write_all(text.as_bytes()))
    }
}
