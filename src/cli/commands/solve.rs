//! `tripbound solve`.

use std::path::{Path, PathBuf};

use tripbound::solve::{self, Problem, ReplayOptions, WindowStep};
use tripbound::{Certificate, Output, Result, ToOutput, run};

use super::search::{self, Budget, Target, Tuning};
use crate::cli::flags::{AnySolver, Limits, Out, Size, named};
use crate::cli::output::Style;

/// Find forbidden splits that make the shortest crossing long, and write a certificate
///
/// A beam search gives a start, and local search raises it. A SAT solver decides the steps that local search leaves
/// open, and for up to 7 people it ends the climb by showing that no instance takes more.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound solve --target 73
  tripbound solve --people 6 --no-search
  tripbound solve --people 13 --target 1701
  tripbound solve --people 5 --target 9 --fewest-forbidden

Without --out, the certificate is named for its people, boat and trips, and never replaces a better one.
A long run writes each gain at once, so that --from can resume it after a crash.")]
pub struct Args {
    #[command(flatten, next_help_heading = "What to look for")]
    size: Size,
    #[command(flatten)]
    target: Target,
    /// Start from this instance, in place of the beam search
    #[arg(long, value_name = "INSTANCE")]
    from: Option<String>,
    #[command(flatten)]
    out: Out,

    #[command(flatten, next_help_heading = "Limits")]
    limits: Limits,
    #[command(flatten)]
    budget: Budget,

    #[command(flatten, next_help_heading = "Making a puzzle harder")]
    rules: Rules,

    #[command(flatten, next_help_heading = "Choosing the method")]
    method: Method,
    #[command(flatten, next_help_heading = "Tuning the beam search")]
    tuning: Tuning,

    /// Start from this instance for fewer people, lifted to --people
    #[arg(long, hide = true, value_name = "INSTANCE", requires = "people", conflicts_with_all = ["from", "puzzle"])]
    lift: Option<String>,
    /// Give the lifted instance's boat a seat for each newcomer
    #[arg(long, hide = true, requires = "lift")]
    add_seats: bool,
}

#[derive(clap::Args)]
struct Rules {
    /// Keep this puzzle's people, boat and rules, and add forbidden splits
    #[arg(long, value_name = "FILE")]
    puzzle: Option<String>,
    /// Pin the split with this set on one bank as allowed. May be repeated
    #[arg(long, value_name = "SET")]
    allow: Vec<String>,
    /// Pin the split with this set on one bank as forbidden. May be repeated
    #[arg(long, value_name = "SET")]
    forbid: Vec<String>,
    /// Find the fewest forbidden splits that force the target
    #[arg(long, requires = "target")]
    fewest_forbidden: bool,
}

#[derive(clap::Args)]
struct Method {
    /// Find this certificate's instance again, from the seed and the work that it records
    #[arg(long, value_name = "CERTIFICATE", conflicts_with_all = [
        "people", "boat", "from", "no_search", "puzzle", "allow", "forbid", "fewest_forbidden", "target", "work", "seed",
        "strategy", "width", "memory", "solver", "lift", "window_step", "window",
    ])]
    replay: Option<PathBuf>,
    /// Use SAT alone
    #[arg(long)]
    no_search: bool,
    #[command(flatten)]
    solver: AnySolver,
    /// What looks for a longer route through a window, which is a few freed trips of the crossing: SAT, a depth-first
    /// search, or a short search and then SAT, with annealing for the wide windows of a long crossing
    #[arg(long, value_name = "STEP", default_value = "both", conflicts_with = "no_search",
          value_parser = named::<WindowStep>(WindowStep::ALL.iter().map(|step| step.name())))]
    window_step: WindowStep,
    /// The most positions that a window frees [default: more while windows are easy]
    #[arg(long, value_name = "N")]
    window: Option<usize>,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        if let Some(path) = &self.method.replay {
            return self.replay(path, style);
        }
        let mut options = solve::Options::of(&self.problem()?)?;
        search::set(&mut options.search, &self.target, &self.budget, &self.tuning, &self.out);
        options.fewest_forbidden = self.rules.fewest_forbidden;
        options.use_search = !self.method.no_search;
        (options.solver, options.command) = self.method.solver.read()?;
        options.window_step = self.method.window_step;
        options.window = self.method.window;
        options.out_folder = Some(PathBuf::new());
        let default_time = options.search.default_time();
        self.limits.run_for_best(default_time, style, |control| Ok(run::solve(&options, control)?.output()))
    }

    fn replay(&self, path: &Path, style: Style) -> Result<Output> {
        let certificate = Certificate::read(path)?;
        let mut options = ReplayOptions::default();
        (options.out, options.force) = (self.out.out.clone(), self.out.force);
        self.limits
            .run_for_best(None, style, |control| Ok(run::replay(&certificate, &options, control)?.output()))
    }

    fn problem(&self) -> Result<Problem> {
        let read = |argument: &Option<String>, size: Size| {
            argument.as_deref().map(|text| size.puzzle(text)).transpose()
        };
        let mut problem = Problem::default();
        (problem.people, problem.boat) = (self.size.people, self.size.boat);
        problem.puzzle = read(&self.rules.puzzle, self.size)?;
        let (people, boat) = problem.size();
        problem.start = read(&self.from, Size { people, boat })?;
        problem.lift = read(&self.lift, Size { people: None, boat })?;
        problem.add_seats = self.add_seats;
        (problem.allow, problem.forbid) = (self.rules.allow.clone(), self.rules.forbid.clone());
        Ok(problem)
    }
}
