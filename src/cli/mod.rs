//! The command line: it parses, calls the library, and prints. The program and the Python package both build it.

mod batch;
mod commands;
mod environment;
mod flags;
mod output;
mod progress;
mod watch;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

pub use environment::solver_variables;
use output::{Reply, Style};

/// An exact, SAT-backed solver for river crossings and the bean game, whose answers carry their evidence.
#[derive(Parser)]
#[command(name = "tripbound", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    style: Style,
}

const AFTER_HELP: &str = "\
Examples:
  tripbound solve --target 73
  tripbound score 2d7adbe9
  tripbound beans --euler 1500

Exit status: 0 answered, 1 evidence rejected, 2 bad usage or input, 3 undecided.";

#[derive(Subcommand)]
enum Command {
    Solve(commands::solve::Args),
    Score(commands::score::Args),
    CheckPlan(commands::check_plan::Args),
    Search(commands::search::Args),
    Design(commands::design::Args),
    Generate(commands::generate::Args),
    Prove(commands::prove::Args),
    Merge(commands::merge::Args),
    Verify(commands::verify::Args),
    Table(commands::table::Args),
    Export(commands::export::Args),
    Import(commands::import::Args),
    Beans(commands::beans::Args),
    Draw(commands::draw::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  tripbound completions bash")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// Runs the command in `arguments`, the first of which names the program, and returns the exit status.
pub fn run(arguments: &[OsString]) -> u8 {
    let Cli { command, style } = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            // The message quotes an argument, so it is made again from arguments that are safe to print.
            let safe = arguments.iter().map(|argument| tripbound::printable(&argument.to_string_lossy()));
            return Style::refuse_arguments(arguments, &Cli::try_parse_from(safe).err().unwrap_or(error));
        }
    };
    watch::start(style);
    let result = match command {
        Command::Solve(args) => args.run(style).map(Reply::from),
        Command::Score(args) => args.run(style),
        Command::CheckPlan(args) => args.run(style),
        Command::Search(args) => args.run(style).map(Reply::from),
        Command::Design(args) => args.run(style).map(Reply::from),
        Command::Generate(args) => args.run(style),
        Command::Prove(args) => args.run(style).map(Reply::from),
        Command::Merge(args) => args.run(style).map(Reply::from),
        Command::Verify(args) => args.run(style),
        Command::Table(args) => args.run(style),
        Command::Export(args) => args.run(style),
        Command::Import(args) => args.run(style).map(Reply::from),
        Command::Beans(args) => args.run(style).map(Reply::from),
        Command::Draw(args) => args.run(style),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tripbound", &mut script);
            Reply::raw(|out| out.write_all(&script))
        }
    };
    style.finish(result)
}
