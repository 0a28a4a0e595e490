//! `tripbound check-plan`.

use std::path::{Path, PathBuf};

use tripbound::scenario::{PlanChecker, Recent};
use tripbound::{Control, Output, Result, files, render};

use crate::batch;
use crate::flags::{Limits, Size, usage};
use crate::output::{Reply, Style};

/// Check a plan that someone else wrote: name its first illegal trip, or say how far it is from the best
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tripbound check-plan puzzles/wolf-goat-cabbage.toml puzzles/plans/wolf-goat-cabbage.txt
  tripbound check-plan --batch puzzles/plans/batch.jsonl

Exit status: 0 if the plan is legal and reaches the goal, 1 if not, and 2 if it cannot be read.
With --batch: 0 if every line got a verdict, and 2 if any got an error.")]
pub struct Args {
    /// A puzzle file, or any other instance that `score` takes. With --batch, that of the lines that give none
    #[arg(required_unless_present = "batch")]
    puzzle: Option<String>,
    /// A file with one trip a line or a JSON list of lists of names, or - for standard input
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    plan: Option<PathBuf>,
    /// Read JSON lines, each with a `puzzle`, a `plan` and any `id`, and print one JSON object for each
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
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
        self.limits.run(style, |control| match self.batch {
            Some(_) => self.check_batch(other, control),
            None => self.check_one(other, control).map(Reply::from),
        })
    }

    fn checker(&self, control: &Control) -> Result<Option<PlanChecker>> {
        self.puzzle
            .as_ref()
            .map(|puzzle| PlanChecker::for_input(&self.size.read_any(puzzle)?, control))
            .transpose()
    }

    fn check_one(&self, path: &Path, control: &Control) -> Result<Output> {
        // A short plan may stand in the argument itself, as a hex number may.
        let in_place = path.to_str().filter(|text| text.starts_with('[') && !path.exists());
        let text = in_place.map_or_else(|| files::read_text(path), |text| Ok(text.into()))?;
        let checker = self.checker(control)?.expect("clap requires a puzzle");
        let place = if in_place.is_some() || path == Path::new("-") {
            "the plan".into()
        } else {
            path.to_string_lossy()
        };
        Ok(render::plan_check(&checker.check(&text, control).map_err(|error| error.at(place))?))
    }

    fn check_batch(&self, path: &Path, control: &Control) -> Result<Reply> {
        let (common, mut recent) =
            (self.checker(control)?.map(|checker| (checker, Vec::new())), Recent::default());
        batch::run(path, control, |line| {
            let prepare = || {
                let input = line.input(self.size.people, self.size.boat)?;
                Ok((PlanChecker::for_input(&input, control)?, input.warnings().to_vec()))
            };
            let (checker, warnings) = match common.as_ref().filter(|_| !line.has_puzzle()) {
                Some(common) => common,
                None => batch::recalled(recent.get_or(line, || batch::kept(prepare())))?,
            };
            let mut output = render::plan_check(&checker.check_json(&line.plan()?, control)?);
            warnings.iter().for_each(|warning| output.note(warning));
            Ok(output)
        })
    }
}
