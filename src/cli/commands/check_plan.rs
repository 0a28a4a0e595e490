//! `tripbound check-plan`.

use std::path::{Path, PathBuf};

use tripbound::check_plan::{Batch, Options};
use tripbound::{Control, Result, Status, ToOutput, files, run};

use crate::cli::batch;
use crate::cli::flags::{Limits, Size, usage};
use crate::cli::output::{Reply, Style, as_flag, complain};

/// Check a plan that someone else wrote: name its first illegal trip, or say how far it is from the best
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound check-plan puzzles/wolf-goat-cabbage.toml puzzles/plans/wolf-goat-cabbage.txt
  tripbound check-plan --batch puzzles/plans/batch.jsonl

Exit status: 0 if the plan is legal and reaches the goal, or the answer rightly says that there is no solution;
1 if not; and 2 if it cannot be read for certain, and so is not judged.
With --batch: 0 if every line got a verdict, and 2 if any did not.")]
pub struct Args {
    /// A puzzle file, or any other instance that `score` takes. With --batch, that of the lines that give none
    #[arg(required_unless_present = "batch")]
    puzzle: Option<String>,
    /// A file with the plan as numbered trips, lines of names, a table or a JSON list, or - for standard input
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    plan: Option<PathBuf>,
    /// Read JSON lines, each with a `puzzle`, a `plan` and any `id`, and print one JSON object for each
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// Where a text holds plans that differ, judge the last. Without this, such a text is not judged
    #[arg(long)]
    last: bool,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    limits: Limits,
}

impl Args {
    pub fn run(self, style: Style) -> Result<Reply> {
        let other = self.batch.as_ref().or(self.plan.as_ref()).expect("clap requires one");
        if self.puzzle.as_deref() == Some("-") && other == Path::new("-") {
            return Err(usage(
                "the puzzle and the plan cannot both come from standard input; put one in a file",
            ));
        }
        let mut options = Options::default();
        options.last = self.last;
        self.limits.run(style, |control| match self.batch {
            Some(_) => self.check_batch(other, options, style, control),
            None => self.check_one(other, options, style, control),
        })
    }

    fn check_one(&self, path: &Path, mut options: Options, style: Style, control: &Control) -> Result<Reply> {
        // A short plan may stand in the argument itself, as a hex number may.
        let in_place = path.to_str().filter(|text| text.starts_with('[') && !path.exists());
        let text = in_place.map_or_else(|| files::read_text(path), |text| Ok(text.into()))?;
        let is_file = in_place.is_none() && path != Path::new("-");
        options.source = Some(if is_file { path.to_string_lossy().into() } else { "the plan".into() });
        let puzzle = self.size.puzzle(self.puzzle.as_ref().expect("clap requires a puzzle"))?;
        let mut output = run::check_plan(&puzzle, &text, &options, control)?.output();
        if output.status == Status::Error {
            output.spell_options(as_flag);
            complain(&output.verdict);
            if !style.json {
                return Ok(Reply::Written(Status::Error));
            }
        }
        Ok(output.into())
    }

    fn check_batch(&self, path: &Path, options: Options, style: Style, control: &Control) -> Result<Reply> {
        let puzzle = self.puzzle.as_ref().map(|puzzle| self.size.puzzle(puzzle)).transpose()?;
        let mut batch = Batch::new(puzzle.as_ref(), self.size.people, self.size.boat, options, control)?;
        let reply = batch::run(path, |text, number| batch.answer(text, number, control))?;
        if !style.quiet {
            complain(&batch.tally().to_string());
        }
        Ok(reply)
    }
}
