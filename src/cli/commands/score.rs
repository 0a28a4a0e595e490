//! `tripbound score`.

use std::path::{Path, PathBuf};

use tripbound::scenario::{BatchLine, Recent};
use tripbound::{Control, Output, Puzzle, Result, ToOutput, run, score};

use crate::cli::batch;
use crate::cli::flags::{Limits, Out, Size};
use crate::cli::output::{Reply, Style};

/// Give a puzzle's fewest trips or least time, one best plan, and the number of best plans
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound score 7787fb5e8b7edf7fbdbf3ffa7ff6fde7
  tripbound score puzzles/missionaries.toml --boat 3 --out missionaries.json
  tripbound score puzzles/bridge-and-torch.toml
  tripbound score puzzles/japanese-family.toml --explain
  tripbound score puzzles/wolf-goat-cabbage.toml --question
  tripbound score 2d7adbe9 --sets
  tripbound score --batch puzzles/plans/batch.jsonl")]
pub struct Args {
    /// A hex number; a file of hex, sets, a puzzle or a certificate; a result folder; or - for standard input
    #[arg(required_unless_present = "batch")]
    instance: Option<String>,
    #[command(flatten)]
    size: Size,
    /// Print the forbidden splits and the boat as a list of sets, which `score` reads back, and nothing else
    #[arg(long, conflicts_with_all = ["out", "json"])]
    sets: bool,
    /// Say why it is hard: the forced trips, the dead ends, the difficulty, and the trips without each rule
    #[arg(long, conflicts_with = "sets")]
    explain: bool,
    /// Print the puzzle as a question in plain sentences, with the form of the answer, and solve nothing
    #[arg(long, conflicts_with_all = ["sets", "explain", "out"])]
    question: bool,
    /// Read JSON lines, each with a `puzzle` and any `id`, and print one JSON object for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["instance", "sets", "out"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        let mut options = score::Options::default();
        (options.explain, options.out, options.force) = (self.explain, self.out.out.clone(), self.out.force);
        self.limits.run(style, |control| {
            if let Some(path) = &self.batch {
                return self.score_batch(path, &options, control);
            }
            let puzzle = self.size.puzzle(self.instance.as_ref().expect("clap requires one"))?;
            if self.sets {
                let sets = puzzle.river()?.to_sets();
                return Reply::raw(|out| out.write_all(sets.as_bytes()));
            }
            Ok(self.answer(&puzzle, &options, control)?.into())
        })
    }

    fn answer(&self, puzzle: &Puzzle, options: &score::Options, control: &Control) -> Result<Output> {
        Ok(match self.question {
            true => puzzle.question()?.output(),
            false => run::score(puzzle, options, control)?.output(),
        })
    }

    fn score_batch(&self, path: &Path, options: &score::Options, control: &Control) -> Result<Reply> {
        let mut recent = Recent::default();
        let mut score = |line: &BatchLine| {
            let answer = || {
                let puzzle = line.puzzle(self.size.people, self.size.boat)?;
                let mut output = self.answer(&puzzle, options, control)?;
                output.warn_of(puzzle.warnings());
                output.keep_verdict_only();
                Ok(output)
            };
            recent.try_get_or(line, answer).cloned()
        };
        batch::run(path, |text, number| BatchLine::answer(text, number, control, &mut score))
    }
}
