//! `tripbound beans`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, ValueEnum};
use tripbound::beans::{Claim, Formula, Method, Options, Piles, Question, Subject};
use tripbound::{Output, Result, ToOutput, files, run};

use crate::cli::flags::{Limits, Out, SolverChoice, named, usage};
use crate::cli::output::Style;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A row, a map, JSON, or positions and counts
    Auto,
    /// A case count, then for each case a pile count and `position count` lines
    Codejam,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormulaName {
    /// Move by move, over every order
    Moves,
    /// Firing counts, for larger games
    Firings,
}

#[derive(Clone, Copy, ValueEnum)]
enum QuestionName {
    /// Does the claimed game exist? Satisfiable if the claim is true
    Exists,
    /// Can a game end otherwise? Unsatisfiable if the claim is true
    Rival,
}

/// Play the bean game of Project Euler 334
#[derive(clap::Args)]
#[command(group = ArgGroup::new("source").args(["file", "piles", "euler", "sweep", "claim"]), after_help = "\
Examples:
  tripbound beans --euler 1500 --out euler.json
  tripbound beans --piles \"2 3\" --method simulate --trace
  tripbound beans --piles \"{0: 10, 5: 10}\" --method sat --dimacs beans.cnf --draw beans.svg
  tripbound beans --sweep 4 --bowls 3")]
pub struct Args {
    /// A file of piles, or - for standard input, which is also read if no piles are given
    file: Option<PathBuf>,
    /// The piles, as a file would hold them
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    piles: Option<String>,
    /// The first N bowls of Project Euler 334
    #[arg(long, value_name = "N")]
    euler: Option<usize>,
    /// Check that all three methods agree on every position of up to this many beans
    #[arg(long, value_name = "BEANS", conflicts_with_all = ["out", "dimacs", "draw", "trace", "format"])]
    sweep: Option<u64>,
    /// The adjacent bowls of a sweep
    #[arg(long, value_name = "N", default_value_t = 4, requires = "sweep")]
    bowls: usize,
    /// Put this certificate's claim to SAT, in place of the exact solver's
    #[arg(long, value_name = "CERTIFICATE", conflicts_with_all = ["out", "draw", "trace", "format"])]
    claim: Option<PathBuf>,
    /// How to read the piles
    #[arg(long, value_enum, default_value = "auto")]
    format: Format,
    /// How to play: exactly at any size, move by move, or exactly and then confirmed by SAT with a checked proof
    /// [default: exact, or simulate with --trace]
    #[arg(long, value_parser = named::<Method>(Method::ALL.iter().map(|method| method.name())))]
    method: Option<Method>,
    /// Show each move as a row of bowls
    #[arg(long)]
    trace: bool,
    /// The formula of SAT and of --dimacs [default: moves up to 8 beans, then firings]
    #[arg(long, value_enum)]
    formula: Option<FormulaName>,
    /// Write the formula as DIMACS
    #[arg(long, value_name = "FILE")]
    dimacs: Option<PathBuf>,
    /// Which question --dimacs writes
    #[arg(long, value_enum, default_value = "rival", requires = "dimacs")]
    question: QuestionName,
    /// Draw the start, the firing counts and the end as SVG
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverChoice,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Output> {
        self.limits.run(style, |control| Ok(run::beans(self.subject()?, &self.options(), control)?.output()))
    }

    fn options(&self) -> Options {
        let question = match self.question {
            QuestionName::Exists => Question::Exists,
            QuestionName::Rival => Question::Rival,
        };
        let mut options = Options::default();
        (options.method, options.trace, options.solver) = (self.method, self.trace, self.solver.solver);
        options.formula = self.formula.map(|name| match name {
            FormulaName::Moves => Formula::Moves,
            FormulaName::Firings => Formula::Firings,
        });
        options.dimacs = self.dimacs.clone().map(|path| (question, path));
        (options.draw, options.out, options.force) =
            (self.draw.clone(), self.out.out.clone(), self.out.force);
        options
    }

    fn subject(&self) -> Result<Subject> {
        if let Some(beans) = self.sweep {
            return Ok(Subject::Sweep { beans, bowls: self.bowls });
        }
        if let Some(path) = &self.claim {
            let claim =
                Claim::from_json(&files::read_text(path)?).map_err(|error| error.at(path.display()))?;
            return Ok(Subject::Claim(claim));
        }
        match (self.format, self.euler) {
            (Format::Codejam, Some(_)) => {
                Err(usage("a Code Jam file has its own games, so it takes no --euler"))
            }
            (Format::Codejam, None) => self.read(Piles::parse_codejam).map(Subject::Cases),
            (Format::Auto, Some(bowls)) => Piles::euler(bowls).map(Subject::Game),
            (Format::Auto, None) => self.read(Piles::parse).map(Subject::Game),
        }
    }

    fn read<T>(&self, parse: fn(&str) -> Result<T>) -> Result<T> {
        if let Some(text) = &self.piles {
            return parse(text).map_err(|error| error.at("--piles"));
        }
        if self.file.is_none() && io::stdin().is_terminal() {
            return Err(usage("no piles; give a file, --piles \"2 3\" or --euler 1500"));
        }
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        let place = if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() };
        parse(&files::read_text(path)?).map_err(|error| error.at(place))
    }
}
