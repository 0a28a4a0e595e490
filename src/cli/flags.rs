//! Flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use tripbound::search::Instructions;
use tripbound::{Control, Encoding, Puzzle, Result, Solver, SolverCommand, files};

use crate::cli::output::{Style, warn};
use crate::cli::progress::Display;
use crate::cli::watch::{self, Overrun};

#[derive(Args, Clone, Copy)]
pub struct Size {
    /// How many people cross [default: 8, or what the input implies]
    #[arg(long, value_name = "N")]
    pub people: Option<usize>,
    /// Seats in the boat [default: 2, or what the input says]
    #[arg(long, value_name = "SEATS")]
    pub boat: Option<usize>,
}

impl Size {
    /// Reads an argument that names a puzzle, and warns of what may not mean what its writer thinks.
    pub fn puzzle(self, argument: &str) -> Result<Puzzle> {
        let puzzle = Puzzle::read(argument, self.people, self.boat)?;
        puzzle.warnings().iter().for_each(|text| warn(text));
        Ok(puzzle)
    }

    /// The people and seats of `puzzle`, or else of the flags.
    pub fn of(self, puzzle: Option<&Puzzle>) -> (usize, usize) {
        Puzzle::size_of(puzzle, self.people, self.boat)
    }
}

#[derive(Args)]
pub struct Limits {
    /// Stop after this long, and keep the best so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

impl Limits {
    /// Runs `job` on the chosen threads, with the clock, Ctrl-C and the progress display at work. If it is
    /// still running a second after it should have stopped, the answer is "undecided".
    pub fn run<T: Send>(&self, style: Style, job: impl FnOnce(&Control) -> Result<T> + Send) -> Result<T> {
        self.watch(self.time, Overrun::GiveUp, style, job)
    }

    /// As [`Limits::run`], for a job that has a best so far to write, and so is always waited for.
    pub fn run_for_best<T: Send>(
        &self,
        default_time: Option<Duration>,
        style: Style,
        job: impl FnOnce(&Control) -> Result<T> + Send,
    ) -> Result<T> {
        self.watch(self.time.or(default_time), Overrun::Wait, style, job)
    }

    fn watch<T: Send>(
        &self,
        time: Option<Duration>,
        overrun: Overrun,
        style: Style,
        job: impl FnOnce(&Control) -> Result<T> + Send,
    ) -> Result<T> {
        let display = Display::new(style.quiet);
        let control = Control::default()
            .with_threads(self.threads.unwrap_or(0).into())
            .with_observer(display.observer());
        let control = time.into_iter().fold(control, Control::with_time);
        watch::during(&control, overrun, display, || control.in_pool(|| job(&control)))
    }
}

#[derive(Args)]
pub struct Vectors {
    /// Use no vector instructions. The result is the same
    #[arg(long)]
    portable: bool,
}

impl Vectors {
    pub fn instructions(&self) -> Instructions {
        if self.portable { Instructions::Portable } else { Instructions::Best }
    }
}

pub fn named<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = tripbound::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

#[derive(Args)]
pub struct SolverChoice {
    /// The SAT solver
    #[arg(long, default_value = Solver::default().name(), value_parser = named::<Solver>(["varisat", "cadical"]))]
    pub solver: Solver,
}

/// A solver that is built in, or a command.
#[derive(Args)]
pub struct AnySolver {
    /// The SAT solver: cadical, varisat, or a command such as 'kissat -q {cnf} {proof}'
    #[arg(long, value_name = "NAME or COMMAND", default_value = Solver::default().name())]
    solver: String,
    #[command(flatten)]
    converter: Converter,
}

impl AnySolver {
    pub fn read(&self) -> Result<(Solver, Option<SolverCommand>)> {
        let (solver, command) = Solver::or_command(&self.solver)?;
        Ok(match &self.converter.drat_trim {
            Some(program) => (solver, command.map(|command| command.with_drat_trim(program))),
            None => (solver, command),
        })
    }
}

#[derive(Args)]
pub struct Converter {
    /// The program that turns DRAT into LRAT [default: drat-trim, from the path]
    #[arg(long, value_name = "PATH")]
    pub drat_trim: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EncodingName {
    /// The tuned formula, on the folded graph
    Folded,
    /// Bounded reachability straight from the rules
    Plain,
}

#[derive(Args)]
pub struct FormulaChoice {
    /// The formula
    #[arg(long, value_enum, default_value = "folded")]
    encoding: EncodingName,
    /// Leave symmetry breaking out of the folded formula
    #[arg(long)]
    pub no_symmetry: bool,
    /// Cut the formula into cubes: the canonical path prefixes of this many trips
    #[arg(long, value_name = "DEPTH")]
    pub cubes: Option<usize>,
}

impl FormulaChoice {
    pub fn encoding(&self) -> Encoding {
        match self.encoding {
            EncodingName::Folded => Encoding::Folded,
            EncodingName::Plain => Encoding::Plain,
        }
    }
}

#[derive(Args)]
pub struct Out {
    /// Where to write the result
    #[arg(long, value_name = "PATH")]
    pub out: Option<PathBuf>,
    /// Overwrite what is there
    #[arg(long)]
    pub force: bool,
}

impl Out {
    /// The file to write, if any. It replaces none that appears during the job, unless that is forced.
    pub fn reserve(&self) -> Result<Option<files::OutFile>> {
        self.out.as_deref().map(|path| files::OutFile::reserve(path, self.force)).transpose()
    }
}

pub fn usage(message: impl Into<String>) -> tripbound::Error {
    tripbound::Error::Input(message.into())
}
