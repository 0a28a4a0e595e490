//! `tripbound beans`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, ValueEnum};
use itertools::Itertools;
use tripbound::bean_sat::{self, Formula, Question};
use tripbound::beans::{self, Certificate, Claim, Outcome, Piles};
use tripbound::render::{self, confirmed, show_trace};
use tripbound::{Control, Error, Output, Result, Status, ToOutput, draw, files};

use crate::flags::{Limits, Out, SolverChoice, usage};
use crate::output::Style;
use crate::picture;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    /// By runs with holes: exact at any size
    Exact,
    /// The plain game, move by move
    Simulate,
    /// The exact answer, confirmed by SAT with a checked proof
    Sat,
}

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
    /// How to play [default: exact, or simulate with --trace]
    #[arg(long, value_enum)]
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
        self.draw.as_deref().into_iter().try_for_each(picture::require_svg)?;
        let files = [&self.out.out, &self.dimacs, &self.draw].into_iter().flatten().collect_vec();
        files.iter().try_for_each(|path| files::check_writable(path, self.out.force))?;
        if !files.iter().all_unique() {
            return Err(usage("--out, --dimacs and --draw name the same file; give each its own"));
        }
        if self.trace && self.method() != Method::Simulate {
            return Err(usage("--trace shows the plain game; use --method simulate"));
        }
        let has_extras = !files.is_empty() || self.trace || self.euler.is_some();
        if self.format == Format::Codejam && has_extras {
            return Err(usage(
                "a Code Jam file has many games, so it takes no --out, --dimacs, --draw, --trace or --euler",
            ));
        }
        self.limits.run(style, |control| match (self.sweep, &self.claim, self.format) {
            (Some(most), ..) => self.sweep(most, control),
            (_, Some(path), _) => self.judge(path, control),
            (.., Format::Codejam) => self.cases(&self.read(Piles::parse_codejam)?, control),
            (.., Format::Auto) => {
                self.game(self.euler.map_or_else(|| self.read(Piles::parse), Piles::euler)?, control)
            }
        })
    }

    fn method(&self) -> Method {
        self.method.unwrap_or(if self.trace { Method::Simulate } else { Method::Exact })
    }

    fn chosen_formula(&self) -> Option<Formula> {
        self.formula.map(|name| match name {
            FormulaName::Moves => Formula::Moves,
            FormulaName::Firings => Formula::Firings,
        })
    }

    fn formula(&self, piles: &Piles) -> Formula {
        self.chosen_formula().unwrap_or(Formula::for_piles(piles))
    }

    fn read<T>(&self, parse: fn(&str) -> Result<T>) -> Result<T> {
        if let Some(text) = &self.piles {
            return parse(text).map_err(|error| error.at("--piles"));
        }
        if self.file.is_none() && std::io::IsTerminal::is_terminal(&std::io::stdin()) {
            return Err(usage("no piles; give a file, --piles \"2 3\" or --euler 1500"));
        }
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        let place = if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() };
        parse(&files::read_text(path)?).map_err(|error| error.at(place))
    }

    fn play(&self, piles: &Piles) -> Result<Outcome> {
        if self.method() == Method::Simulate { beans::simulate(piles) } else { Ok(beans::exact(piles)) }
    }

    fn check_by_sat(&self, claim: &Claim, control: &Control) -> Result<()> {
        bean_sat::check(claim, self.formula(claim.piles()), self.solver.solver, control)
    }

    fn game(&self, piles: Piles, control: &Control) -> Result<Output> {
        let traced = self.trace.then(|| beans::trace(&piles)).transpose()?;
        let outcome = self.play(&piles)?;
        let claim = || Claim::new(piles.clone(), outcome.clone());
        let mut output = render::game(&piles, &outcome);
        output.field("method", self.method().to_possible_value().map(|value| value.get_name().to_owned()));
        if self.method() == Method::Sat {
            confirmed(&mut output, self.formula(&piles), self.check_by_sat(&claim(), control))?;
        }
        if let Some((_, trace)) = traced {
            show_trace(&mut output, &trace);
        }
        if self.dimacs.is_some() {
            self.export(&claim(), &mut output)?;
        }
        if let Some(path) = &self.draw {
            files::write_text(path, &draw::beans(&piles, &outcome))?;
            output.wrote("Picture", "picture", path);
        }
        if let Some(path) = &self.out.out {
            Certificate::check(claim())?.write(path)?;
            output.wrote("Certificate", "certificate", path);
        }
        output.end = Some(outcome);
        Ok(output)
    }

    fn export(&self, claim: &Claim, output: &mut Output) -> Result<()> {
        let Some(path) = &self.dimacs else { return Ok(()) };
        let question = match self.question {
            QuestionName::Exists => Question::Exists,
            QuestionName::Rival => Question::Rival,
        };
        bean_sat::export(claim, self.formula(claim.piles()), question, path)?;
        output.wrote("Formula", "dimacs", path);
        Ok(())
    }

    fn cases(&self, cases: &[Piles], control: &Control) -> Result<Output> {
        let (mut output, mut moves) = (Output::default(), Vec::new());
        for (case, piles) in (1..).zip(cases) {
            let in_case = |error: Error| error.at(format!("case {case}"));
            let outcome = self.play(piles).map_err(in_case)?;
            moves.push(outcome.moves().to_string());
            if self.method() == Method::Sat && output.status == Status::Answered {
                match self.check_by_sat(&Claim::new(piles.clone(), outcome), control) {
                    Err(Error::Stopped) => output.status = Status::Undecided,
                    other => other.map_err(in_case)?,
                }
            }
        }
        let mut lines = (1..).zip(&moves).map(|(case, moves)| format!("Case #{case}: {moves}"));
        (output.verdict, output.more_verdicts) = (lines.next().unwrap_or_default(), lines.collect());
        output.field("cases", moves.iter().map(|moves| serde_json::json!({ "moves": moves })).collect_vec());
        Ok(output)
    }

    fn judge(&self, path: &Path, control: &Control) -> Result<Output> {
        let claim = Claim::from_json(&files::read_text(path)?).map_err(|error| error.at(path.display()))?;
        let mut output = Output::new("The claim is true.");
        self.export(&claim, &mut output)?;
        confirmed(&mut output, self.formula(claim.piles()), self.check_by_sat(&claim, control))?;
        if output.status == Status::Undecided {
            output.verdict = "Undecided.".into();
        }
        Ok(output)
    }

    fn sweep(&self, most: u64, control: &Control) -> Result<Output> {
        let (mut output, positions) = match bean_sat::sweep(
            most,
            self.bowls,
            self.chosen_formula(),
            self.solver.solver,
            control,
        ) {
            Err(Error::Stopped) => (Error::Stopped.output(), None),
            swept => {
                let (all, bowls) = (swept?, self.bowls);
                let verdict = format!(
                    "Exact, simulate and SAT agree on all {all} positions of up to {most} beans in {bowls} bowls."
                );
                (Output::new(verdict), Some(all))
            }
        };
        output.field("positions", positions);
        Ok(output)
    }
}
