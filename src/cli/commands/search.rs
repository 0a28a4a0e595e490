//! `tripbound search`, and the flags that it shares with `solve`.

use tripbound::search::{self, Strategy};
use tripbound::{Output, Result, ToOutput, run};

use crate::cli::flags::{Limits, Out, Size, Vectors, named};
use crate::cli::output::Style;

/// Look for a long shortest crossing by a heuristic search alone
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound search --target 79
  tripbound search --strategy grow-minimise --work 100000 --seed 7
  tripbound search --people 9 --target 125 --out nine.json
  tripbound search --people 14 --boat 10 --strategy small-sets")]
pub struct Args {
    #[command(flatten, next_help_heading = "What to look for")]
    size: Size,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    out: Out,
    #[command(flatten, next_help_heading = "Limits")]
    limits: Limits,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten, next_help_heading = "Tuning the search")]
    tuning: Tuning,
}

#[derive(clap::Args)]
pub struct Target {
    /// Stop at K trips or more
    #[arg(long = "target", id = "target", value_name = "K")]
    pub trips: Option<u32>,
}

#[derive(clap::Args)]
pub struct Budget {
    /// Stop after N steps: a budget that does not depend on the clock [default: stop after 30 seconds]
    #[arg(long, value_name = "N")]
    work: Option<u64>,
    /// Seeds every random choice. With --work it names the result
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(clap::Args)]
pub struct Tuning {
    /// How to search
    #[arg(long, default_value = "beam", value_parser = named::<Strategy>(Strategy::ALL.iter().map(|strategy| strategy.name())))]
    strategy: Strategy,
    /// The beam's width in its first run
    #[arg(long, value_name = "N", default_value_t = search::Options::new(8, 2).width)]
    width: usize,
    /// The most memory that the beam may take
    #[arg(long, value_name = "MIB", default_value_t = search::Options::new(8, 2).memory)]
    memory: usize,
    #[command(flatten)]
    vectors: Vectors,
}

/// Copies the shared flags into `options`.
pub fn set(options: &mut search::Options, target: &Target, budget: &Budget, tuning: &Tuning, out: &Out) {
    options.target = target.trips;
    options.work = budget.work;
    options.seed = budget.seed;
    options.strategy = tuning.strategy;
    options.width = tuning.width;
    options.memory = tuning.memory;
    options.instructions = tuning.vectors.instructions();
    options.out.clone_from(&out.out);
    options.force = out.force;
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        let (people, boat) = self.size.of(None);
        let mut options = search::Options::new(people, boat);
        set(&mut options, &self.target, &self.budget, &self.tuning, &self.out);
        self.limits.run_for_best(options.default_time(), style, |control| {
            Ok(run::search(&options, control)?.output())
        })
    }
}
